"""The Markdown tables, which are printed a row at a time."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median

from racing.cases import Case
from racing.sides import HADOOP, Side
from racing.track import Cost, Track

MISSING = "none"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")


def seconds(costs: Sequence[Cost]) -> str:
    return f"{median(cost.seconds for cost in costs):.2f}" if costs else MISSING


def ratio(above: Sequence[Cost], below: Sequence[Cost]) -> float:
    """The median of the rounds' ratios."""
    return median(a.seconds / b.seconds for a, b in zip(above, below, strict=True))


def peak_megabytes(costs: Iterable[Cost]) -> float:
    return max((cost.memory for cost in costs), default=0) / 1e6


def is_present(case: Case) -> bool:
    return not isinstance(case.source, Path) or case.source.exists()


def print_races(track: Track, cases: Sequence[Case], sides: Sequence[Side]) -> None:
    print_heading("Job", "Input MB", "Hadoop", *(side.title for side in sides), "Hadoop MB", "mrport MB")
    for case in filter(is_present, cases):
        theirs, *ours = track.race([(case, side) for side in (HADOOP, *sides)])
        times = [seconds(costs) + (f" ({ratio(theirs, costs):.1f}x)" if theirs and costs else "") for costs in ours]
        peaks = peak_megabytes(theirs), max(map(peak_megabytes, ours))
        print_row(case.name, f"{track.megabytes(case):.3g}", seconds(theirs), *times, *(f"{p:.0f}" for p in peaks))
