"""A comparison, as the terminal shows it. The verdict comes last, where it cannot scroll away."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from mrport.cli.terminal import plain, table
from mrport.printing import printable
from mrport.verify.counters import CounterRow
from mrport.verify.diff.samples import SHOWN, Row, shared_start
from mrport.verify.judge import Comparison, Summary
from mrport.verify.verdict import Verdict

_COLOURS = ("green", "red", "yellow")  # By exit status.


def show(out: Console, comparison: Comparison, name_a: str, name_b: str) -> None:
    show_evidence(out, comparison, name_a, name_b)
    show_verdict(out, comparison.verdict, comparison.reason)


def show_evidence(out: Console, comparison: Comparison, name_a: str, name_b: str) -> None:
    _show_side(out, "A", name_a, comparison.a)
    _show_side(out, "B", name_b, comparison.b)
    for found in comparison.differences[:SHOWN]:
        out.print()
        say(out, plain(found.name, "bold"), plain(f": {found.detail}"))
        if found.rows and found.verdict is Verdict.DIFFERENT:
            out.print(_records(found.rows))
    if (more := len(comparison.differences) - SHOWN) > 0:
        say(out, f"\n{more:,} more differ; --json lists them all.")
    if comparison.counters:
        out.print("", _counters("User counter", comparison.counters))
    if comparison.record_counters and comparison.verdict.exit_status:
        out.print("", _counters("Record counter (not judged)", comparison.record_counters))
    if comparison.printed:
        out.print("\nThe drivers printed different text, which does not decide the verdict:")
        out.print(_records(comparison.printed))
    out.print()
    show_notes(out, comparison.notes)


def show_notes(out: Console, notes: Sequence[str]) -> None:
    for note in notes:
        say(out, plain(f"Note: {note}", "dim"))


def show_verdict(out: Console, verdict: Verdict, reason: str) -> None:
    say(out, Text(verdict.value, f"bold {_COLOURS[verdict.exit_status]}"), plain(f": {reason}"))


def say(out: Console, *pieces: Text | str) -> None:
    """One line, left unbroken so that paths can be copied and phrases searched for."""
    out.print(Text.assemble(*pieces), soft_wrap=True)


def _show_side(out: Console, label: str, name: str, side: Summary) -> None:
    records = "succeeded" if side.records is None else f"{side.records:,} record{'s' * (side.records != 1)}"
    state = Text("failed", "red") if side.failure else Text(records)
    say(out, Text(f"{label}  ", "bold"), plain(name), ": ", state)
    for line in (side.failure or "").splitlines():
        say(out, "   ", plain(line.expandtabs(4)))


def _records(rows: Sequence[Row]) -> Table:
    numbered = rows[0].line is not None
    grid = table(*["Line"] * numbered, "A", "B")
    for row in rows:
        cells = _record(row.a, row.b, row.a_times), _record(row.b, row.a, row.b_times)
        grid.add_row(*[str(row.line)] * numbered, *cells)
    return grid


def _record(own: str | None, other: str | None, times: int) -> Text:
    """The record, with the stretch in which it departs from the other picked out."""
    if own is None:
        return Text("(none)", "dim")
    text, against = (printable(record.replace("\t", " → ")) for record in (own, other or ""))
    start = shared_start(text, against)
    end = len(text) - shared_start(text[start:][::-1], against[start:][::-1])
    cell = Text(text) if text else Text("(empty line)", "dim")
    cell.stylize("bold red", start, end)
    return cell.append(f"  ({times:,} times)", "dim") if times > 1 else cell


def _counters(heading: str, rows: Sequence[CounterRow]) -> Table:
    grid = table(heading, "A", "B", numeric=True)
    for row in rows:
        name = f"{row.group}: {row.name}" + (f", in the job that wrote {row.job}" if row.job else "")
        values = ("-" if value is None else f"{value:,}" for value in (row.a, row.b))
        grid.add_row(plain(name), *values, style="bold red" if row.differs else None)
    return grid
