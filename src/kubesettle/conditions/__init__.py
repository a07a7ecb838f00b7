"""Conditions and their roll-ups, after Cluster API's v1beta2 model. Pure: no I/O, no clock."""

from kubesettle.conditions.making import condition
from kubesettle.conditions.polarity import Gate, Priority
from kubesettle.conditions.sources import mirror
from kubesettle.conditions.summary import summarize

__all__ = ["Gate", "Priority", "condition", "mirror", "summarize"]
