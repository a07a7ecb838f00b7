"""Two operators after Agent Substrate's. WorkerPool is the one that `kubesettle demo` runs."""

from kubesettle.demo.pool import pools

from .template import templates

__all__ = ["pools", "templates"]
