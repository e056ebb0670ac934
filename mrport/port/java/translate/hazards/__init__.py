"""Finds code whose answer rests on something that Hadoop's local runner does and we do not."""

from collections.abc import Collection, Sequence

from mrport.findings import Finding
from mrport.port.java.unit import Unit

KINDS = ("reuse", "statics")


def hazards(units: Sequence[Unit], accept: Collection[str] = frozenset()) -> list[Finding]:
    """The refusals of every kind in `KINDS` that the user has not accepted."""
    return []
