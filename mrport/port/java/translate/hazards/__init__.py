"""Finds code whose answer rests on something that Hadoop's local runner does and we do not."""

from collections.abc import Collection, Iterator, Sequence

from attrs import evolve

from mrport.findings import Finding, in_order
from mrport.port.changes import CHANGES
from mrport.port.java.code import Code
from mrport.port.java.program import Program
from mrport.port.java.tracing.tasks import tasks, trace
from mrport.port.java.translate.hazards import comparators, properties, reuse, statics
from mrport.port.java.unit import Unit


def _shared(code: Code) -> Iterator[Finding]:
    yield from statics.refusals(code)
    yield from properties.refusals(code)


_KINDS = {
    "reuse": (reuse.refusals, "to give each record a fresh object"),
    "statics": (_shared, "to keep each task's statics to itself, as a cluster does"),
}


def review(units: Sequence[Unit], accept: Collection[str] = frozenset()) -> tuple[list[Finding], list[Finding]]:
    """The refusals, but for the `CHANGES` accepted; and notes on code to which Hadoop itself gives two answers."""
    if not any(b"hadoop" in unit.source.data for unit in units):
        return [], []
    code = Code(Program(tuple(units)))
    refusals = [
        evolve(finding, remedy=f"{finding.remedy} Or pass --accept {kind}, {effect}.")
        for kind, (find, effect) in _KINDS.items()
        if kind not in accept
        for finding in find(code)
    ]
    refusals += comparators.refusals(code)
    if not set(CHANGES) <= set(accept):
        refusals += _unchecked(code)
    return list(in_order(refusals)), [] if "statics" in accept else list(in_order(statics.notes(code)))


def _unchecked(code: Code) -> Iterator[Finding]:
    for cls in tasks(code):
        if not trace(code, cls).is_whole:
            reason = f"{cls.name} is too intricate to check for reused objects and shared statics."
            yield code.finding(cls.node, reason, "Pass --accept reuse,statics, and compare the answers.")
