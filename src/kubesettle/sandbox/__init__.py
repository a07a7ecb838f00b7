"""A real, throwaway Kubernetes control plane on loopback, with a simulated node."""

from kubesettle.sandbox.cluster import Sandbox
from kubesettle.sandbox.programs import find_program

__all__ = ["Sandbox", "find_program"]
