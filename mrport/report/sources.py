"""The source files of the two sides, and which stands beside which."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from attrs import frozen

from mrport.port.result import Port
from mrport.report.text import near
from mrport.verify.errors import UsageError
from mrport.verify.hadoop.side import JavaJob
from mrport.verify.sides import Side
from mrport.verify.sides.saved import SavedOutput
from mrport.verify.sources import own_sources


@frozen
class File:
    name: str
    text: str
    flagged: frozenset[int] = frozenset()
    """The lines that were refused, or never reached."""

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()


Pair = tuple[File | None, File | None]


def files_of(side: Side, path: Path) -> dict[Path, File]:
    """By their real paths, with the job's own first. Saved output has none."""
    if isinstance(side, SavedOutput):
        return {}
    if isinstance(side, JavaJob):
        units = sorted(side.program.units, key=lambda unit: unit.path != side.script)
        contents = {unit.path.resolve(): unit.source.utf8 for unit in units}
    else:
        contents = {each: each.read_bytes() for each in _reached(path)}
    return {
        each: File(near(str(each)), content.decode("utf-8-sig", "surrogateescape"))
        for each, content in contents.items()
    }


def _reached(path: Path) -> list[Path]:
    try:
        return [source.path for source in own_sources(path)] if path.suffix.lower() == ".py" else [path.resolve()]
    except UsageError:  # It does not parse, and the page shows that failure beside it.
        return [path.resolve()]


def pair_sides(a: Sequence[File], b: Sequence[File]) -> list[Pair]:
    """The jobs' own files, then namesakes such as `TeamScore.java` and `team_score.py`, then the rest."""
    pairs: list[Pair] = list(zip_longest(a[:1], b[:1]))
    waiting: dict[str, list[File]] = {}
    for file in b[1:]:
        waiting.setdefault(_stem(file), []).append(file)
    for file in a[1:]:
        namesakes = waiting.get(_stem(file))
        pairs.append((file, namesakes.pop(0) if namesakes else None))
    return pairs + [(None, file) for files in waiting.values() for file in files]


def _stem(file: File) -> str:
    return Path(file.name).stem.replace("_", "").lower()


def pair_port(port: Port, job: str | None) -> list[Pair]:
    """The files that were refused, or else those that changed, with the job that was run first."""
    refused: dict[str, set[int]] = {}
    for finding in port.findings:
        refused.setdefault(finding.file, set()).add(finding.line)
    files = sorted(port.files, key=lambda file: file.name != job)
    if refused:
        return [(File(f.name, f.source, frozenset(refused[f.name])), None) for f in files if f.name in refused]
    return [(File(f.name, f.source), File(f.ported_name, f.ported)) for f in files if f.changed]
