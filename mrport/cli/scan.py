"""`mrport scan`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import attrs
import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mrport.cli import terminal
from mrport.cli.options import AsJson, Language, guarded, print_json
from mrport.findings import Finding, in_order
from mrport.scan.report import LANGUAGES, Job, Scan, Status, Target

_CELLS = {Status.PORTS: ("yes", "green"), Status.BLOCKED: ("no", "yellow"), Status.NOT_NEEDED: ("not needed", "dim")}
_TARGETS = {"java": "Java", "python": "Python"}


def scan(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A folder, a .java file or a .py file.")],
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="That of the Java files, as for javac. The default is UTF-8.")
    ] = None,
    to: Annotated[
        Language | None, typer.Option(help="Try only this port of each Java job. java is much the quicker.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the jobs in a tree: their API, whether they port, and what blocks them or is broken already.

    Runs none of their code. Exits with 0 if the tree could be read, whatever is in it.
    """
    from mrport.scan import tree  # The parsers take a while to load.

    with guarded("scan", as_json):
        found = tree.scan(path, encoding, [to.value] if to else LANGUAGES)
    if as_json:
        print_json(attrs.asdict(found))
    else:
        _show(terminal.console(), found, path if path.is_dir() else path.parent)


def _show(out: Console, found: Scan, root: Path) -> None:
    if found.jobs:
        out.print(_table(found.jobs, root))
    for heading, findings in _sections(found):
        if findings:
            out.print(Text(f"\n{heading}", "bold"))
        for line in _lines(findings):
            out.print(line, soft_wrap=True)
    broken = sum(bool(job.broken) for job in found.jobs)
    gap = "\n" * bool(found.jobs or found.unread)
    out.print(
        f"{gap}Jobs: {len(found.jobs):,}. Broken: {broken:,}. Files read: {found.files:,}. Lines: {found.lines:,}."
    )


def _table(jobs: tuple[Job, ...], root: Path) -> Table:
    table = terminal.table("Job", "API", "Files", *(f"To {name}" for name in _TARGETS.values()), "Broken")
    for job in jobs:
        file = Path(job.files[0])
        name = str(file.relative_to(root) if file.is_relative_to(root) else file)
        if job.language == "java" and job.name.rpartition(".")[2] != file.stem:
            name += f" ({job.name})"
        table.add_row(
            terminal.plain(name) + Text("" if job.runs else " (no driver)", "dim"),
            job.api,
            str(len(job.files)),
            *(_cell(job.targets.get(target)) for target in _TARGETS),
            Text("yes", "red") if job.broken else "",
        )
    return table


def _cell(target: Target | None) -> Text:
    return Text(*_CELLS[target.status]) if target else Text()


def _sections(found: Scan) -> Iterator[tuple[str, tuple[Finding, ...]]]:
    """Jobs share files, so each finding is shown once, under the first heading that has it."""
    sections = {"Broken already": [one for job in found.jobs for one in job.broken]}
    for target, name in _TARGETS.items():
        targets = (job.targets[target] for job in found.jobs if target in job.targets)
        sections[f"What blocks a port to {name}"] = [one for each in targets for one in each.blockers]
    sections["Missing classes"] = [one for job in found.jobs for one in job.missing]
    sections["Not read"] = list(found.unread)
    shown: set[Finding] = set()
    for heading, findings in sections.items():
        yield heading, in_order(set(findings) - shown)
        shown.update(findings)


def _lines(findings: tuple[Finding, ...]) -> Iterator[Text]:
    """What is said alike of several whole files is said once."""
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.reason, finding.place if finding.line else ""), []).append(finding)
    for first, *others in groups.values():
        more = f" and {len(others):,} more" if others and not first.line else ""
        yield terminal.plain(f"{first.place}{more}: {first.reason}")
        if first.remedy:
            yield terminal.plain(f"    {first.remedy}", "dim")
