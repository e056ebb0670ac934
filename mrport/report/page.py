"""The page for each command. The templates hold the words, and the limits on lists."""

import shlex
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import jinja2
from attrs import evolve, frozen
from markupsafe import Markup

from mrcore.redaction import masked
from mrport.findings import Finding
from mrport.port.result import Port
from mrport.report import sources, target, text
from mrport.report.chart import chart
from mrport.report.listings import lay_out
from mrport.verify.judge import Comparison
from mrport.verify.sides import Side
from mrport.verify.verdict import Verdict

if TYPE_CHECKING:
    from mrport.verify.check.report import Report, Unreached


@frozen
class _Headline:
    word: str
    tone: str
    reason: str

    @staticmethod
    def of(verdict: Verdict, reason: str) -> "_Headline":
        return _Headline(verdict.value, ("good", "bad", "unsure")[verdict.exit_status], reason)


def write_comparison(
    path: Path, comparison: Comparison, paths: Sequence[Path], sides: Sequence[Side], names: Sequence[str] = ()
) -> None:
    """`names` are what to call the sides, if not by their paths."""
    a, b = (list(sources.files_of(side, each).values()) for side, each in zip(sides, paths, strict=True))
    headline = _Headline.of(comparison.verdict, comparison.reason)
    pairs = sources.pair_sides(a, b)
    _write(path, "compare", headline, names or paths, pairs, comparison=comparison, notes=comparison.notes)


def write_check(path: Path, report: "Report", paths: Sequence[Path], sides: Sequence[Side]) -> None:
    # A search that stops at a difference has not tried to reach the rest.
    unreached = () if report.counterexample else report.unreached
    a, *b = (
        _flagged(
            sources.files_of(side, each), [missed for missed in unreached if missed.side == label or not sides[1:]]
        )
        for label, side, each in zip("AB", sides, paths, strict=False)
    )
    comparison = report.counterexample and report.counterexample.comparison
    notes = tuple(dict.fromkeys((*report.notes, *(comparison.notes if comparison else ()))))
    headline, pairs = _Headline.of(report.verdict, report.reason), sources.pair_sides(a, b[0] if b else [])
    _write(path, "check", headline, paths, pairs, report=report, comparison=comparison, notes=notes)


def _flagged(files: dict[Path, sources.File], unreached: Iterable["Unreached"]) -> list[sources.File]:
    lines = {Path(missed.file).resolve(): frozenset(missed.lines) for missed in unreached}
    return [evolve(file, flagged=lines.get(path, frozenset())) for path, file in files.items()]


def write_port(path: Path, port: Port, source: Path, output: Path | None, job: str | None) -> None:
    """`job` is the file that was compared with its port, if any was."""
    pairs, comparison = sources.pair_port(port, job), port.comparison
    if port.findings:
        reason = f"{text.counted(len(port.findings), 'place')} could not be ported safely, so nothing was written."
        headline = _Headline("refused", "bad", reason)
    elif comparison:
        headline = _Headline.of(comparison.verdict, comparison.reason)
    else:
        headline = _Headline("not compared", "plain", "No job was run, so nothing shows that the answers agree.")
    facts = {"port": port, "job": job, "output": output, "changed": len(pairs), "remarks": _by_reason(port.notes)}
    notes = comparison.notes if comparison else ()
    _write(path, "port", headline, [source], pairs, comparison=comparison, notes=notes, **facts)


def _by_reason(notes: Iterable[Finding]) -> list[list[Finding]]:
    alike: dict[tuple[str, str], list[Finding]] = {}
    for note in notes:
        alike.setdefault((note.reason, note.remedy), []).append(note)
    return list(alike.values())


def _write(
    path: Path,
    command: str,
    headline: _Headline,
    paths: Sequence[object],
    pairs: Sequence[sources.Pair],
    **facts: object,
) -> None:
    listings, unlisted = lay_out(pairs, is_port=command == "port")
    template = _environment().get_template(f"{command}.html")
    page = template.render(
        facts,
        command=command,
        headline=headline,
        names=[text.near(str(each)) for each in paths],
        listings=listings,
        unlisted=unlisted,
        command_line=shlex.join(["mrport", *sys.argv[1:]]),
    )
    target.write(path, page)


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("mrport.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["chart"] = chart
    environment.filters |= {
        "attribute": lambda words: Markup.escape(text.spelled(text.clipped(masked(words), text.LONGEST_LINE))),
        "command": lambda line: shlex.join(text.near(text.masked(word)) for word in shlex.split(line)),
        "counted": text.counted,
        "near": lambda words: text.near(str(words)),
        "record": text.record,
    }
    return environment


def _shown(value: object) -> Markup:
    """Everything that a template prints passes through here, so none can forget to escape or to clip."""
    if isinstance(value, Markup):
        return value
    return text.visible(f"{value:,}" if isinstance(value, int) else text.clipped(masked(str(value))))
