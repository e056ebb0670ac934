"""The measures that set one run against another, and their targets."""

from collections.abc import Sequence

import attrs

from racing import inputs, sides, tables
from racing.cases import RACES, Case, Input, resized
from racing.sides import NEW, Side
from racing.track import Entry, Track


@attrs.frozen
class Ratio:
    """How many times as long the first entry takes as the second."""

    title: str
    above: Entry
    below: Entry
    target: str = ""

    def measure(self, track: Track) -> tuple[str, str]:
        below, above = track.race([self.below, self.above])
        if not (above and below):
            return tables.MISSING, ""
        return f"{tables.ratio(above, below):.2f}x", f"{tables.seconds(above)} and {tables.seconds(below)}"

    @property
    def case(self) -> Case:
        return self.above[0]


@attrs.frozen
class Memory:
    title: str
    case: Case
    target: str = "at most 400 MB"

    def measure(self, track: Track) -> tuple[str, str]:
        (costs,) = track.race([(self.case, NEW)])
        return f"{tables.peak_megabytes(costs):.0f} MB" if costs else tables.MISSING, tables.seconds(costs)


def _duel(case: Case, above: Side, below: Side, target: str = "") -> Ratio:
    return Ratio(f"{case.name}: {above.title} against {below.title}", (case, above), (case, below), target)


_MAIN = _WORDS, _, _SORT = RACES["words"], RACES["weather"], RACES["sort"]
_SORT_2GB = resized(_SORT, 2000)
_TWINS = attrs.evolve(_SORT, name="two outputs of 1 GB", source=Input(inputs.shuffled_twins, 1000))

CHECKS: dict[str, Sequence[Ratio | Memory]] = {
    "small-job": [_duel(RACES["ncdc"], sides.HADOOP, side, "at least 10x") for side in (NEW, sides.RUN)],
    "adapted": [_duel(case, sides.ADAPTED, sides.OLD, "at most 1.15x") for case in _MAIN],
    "workers": [_duel(_WORDS, sides.ONE_WORKER, sides.TWO_WORKERS, "at least 1.7x")],
    "ten-times": [Ratio("sort: 2 GB against 200 MB", (_SORT_2GB, NEW), (resized(_SORT, 200), NEW), "at most 13x")],
    "memory": [
        Memory("sort of 2 GB: largest process", _SORT_2GB),
        Memory("2 GB under one key: largest process", resized(RACES["giant-key"], 2000)),
    ],
    "compare": [_duel(_TWINS, sides.COMPARE, sides.SORT_TWINS, "at most 2x")],
    "gnu-sort": [_duel(_SORT, NEW, sides.GNU_SORT)],
    "pyspark": [_duel(_WORDS, sides.SPARK, NEW)],
    "mrjob": [_duel(resized(_WORDS, 20), sides.MRJOB, NEW)],
    "plain": [_duel(case, sides.HADOOP, sides.PLAIN) for case in _MAIN],
}


def print_checks(track: Track, names: Sequence[str]) -> None:
    tables.print_heading("Measure", "Result", "Seconds", "Target")
    for check in (check for name in names for check in CHECKS[name] if tables.is_present(check.case)):
        tables.print_row(check.title, *check.measure(track), check.target)
