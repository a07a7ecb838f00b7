"""The `kubesettle` command."""

from kubesettle.cli.app import main

__all__ = ["main"]
