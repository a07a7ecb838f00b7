"""An asynchronous Kubernetes client that speaks plain dicts."""

from kubesettle.client.api import Client
from kubesettle.client.config import Config, load_config

__all__ = ["Client", "Config", "load_config"]
