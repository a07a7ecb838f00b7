"""A declarative operator: it installs the guestbook from a channel, and keeps it so."""

from pathlib import Path

from kubesettle import Column, Resource
from kubesettle.declarative import AddonStatus, Declarative, PatchableSpec


class Guestbook(
    Resource[PatchableSpec, AddonStatus],
    group="addons.example.com",
    version="v1",
    columns=[Column("Version", ".status.version")],
): ...


guestbooks = Declarative(Guestbook, Path(__file__).parent / "channels", operator_version="1.0.0")
