"""A controller framework that keeps the contract between generation, status and conditions."""

from kubesettle.controller.cache import Cache
from kubesettle.controller.definition import Controller, Permission
from kubesettle.controller.election import Election
from kubesettle.controller.endings import Stalled, Waiting
from kubesettle.controller.manager import running
from kubesettle.controller.run import Run
from kubesettle.controller.snapshot import Snapshot

__all__ = [
    "Cache",
    "Controller",
    "Election",
    "Permission",
    "Run",
    "Snapshot",
    "Stalled",
    "Waiting",
    "running",
]
