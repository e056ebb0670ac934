"""Java into Python that gives the same answers, or the reasons why that cannot be done."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from mrport.findings import in_order
from mrport.port.java.declarations import SourceClass
from mrport.port.java.translate.declarations.report import Report, missing, unreadable
from mrport.port.java.translate.declarations.spelling import module_names
from mrport.port.java.translate.result import Translation
from mrport.port.java.unit import Unit

__all__ = ["module_names", "translate"]

_FRAMES = 10_000  # Code may nest 100 deep, and each level takes the translator a score of calls.


def translate(
    units: Sequence[Unit],
    main: SourceClass | None,
    accept: frozenset[str] = frozenset(),
    names: Mapping[Unit, str] | None = None,
) -> Translation:
    """One module for each file, that of `main` first. A file with a `main` method runs it as a script."""
    # The tables are read without the rest, which is slow to load.
    from mrport.port.java.translate.declarations.program import beyond_python, modules
    from mrport.port.java.translate.hazards import review

    units = sorted(units, key=lambda unit: not main or unit is not main.unit)
    if not units or unreadable(units):
        return Translation((), in_order(unreadable(units)))
    report = Report(missing(units))
    made = []
    with _deep_stack():
        with report.guarding(units[0], units[0].root):
            refusals, notes = review(units, accept)
            report.findings += refusals
            report.notes += notes
        with report.guarding(units[0], units[0].root):
            made = modules(units, main, names or module_names(units), report)
    findings = in_order([*report.findings, *filter(None, map(beyond_python, made))])
    return Translation(() if findings else tuple(made), findings, in_order(report.notes))


@contextmanager
def _deep_stack() -> Iterator[None]:
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual, _FRAMES))
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)
