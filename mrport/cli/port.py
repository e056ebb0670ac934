"""`mrport port`."""

import os
import sys
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import attrs
import typer
from rich.console import Console
from rich.text import Text

from mrport.cli import terminal, view
from mrport.cli.options import (
    Accept,
    AsJson,
    Classpath,
    Encoding,
    Html,
    Input,
    JobArguments,
    Language,
    Mounts,
    Timeout,
    guarded,
    parse_trial,
    print_json,
)
from mrport.cli.terminal import counted
from mrport.findings import Finding
from mrport.garbage import collecting_seldom
from mrport.port import folders
from mrport.port.changes import parse_changes
from mrport.port.result import Port
from mrport.printing import printable
from mrport.report import target
from mrport.verify import compare as comparing
from mrport.verify.errors import UsageError
from mrport.verify.hadoop.side import JavaJob, JavaOptions, parse_classpath
from mrport.verify.judge import Comparison
from mrport.verify.scratch import Trial
from mrport.verify.sides import open_side
from mrport.verify.verdict import Leeway


class Api(StrEnum):
    NEW = "new"
    KEEP = "keep"


def port(
    context: typer.Context,
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="A .py or .java job, or a folder of them.")],
    arguments: JobArguments = None,
    output: Annotated[Path | None, typer.Option("-o", "--output", metavar="DIR", help="Where to write.")] = None,
    to: Annotated[Language, typer.Option(help="The language to write.")] = Language.PYTHON,
    api: Annotated[Api, typer.Option(help="The API to write. keep leaves a job in its own.")] = Api.NEW,
    diff: Annotated[bool, typer.Option("--diff", help="Print the changes instead of writing them.")] = False,
    sample: Input = None,
    main: Annotated[
        str | None,
        typer.Option(
            metavar="JOB", help="Of a folder's jobs: the .py file that --input runs, or the Java class to port."
        ),
    ] = None,
    classpath: Classpath = None,
    encoding: Encoding = None,
    accept: Accept = None,
    mounts: Mounts = None,
    timeout: Timeout = None,
    html: Html = None,
    as_json: AsJson = False,
) -> None:
    """Write a job in Python and the new API, keeping its answers. With --input, also compare it with its source.

    Exits with 0 if everything was ported, and with 1 if anything was refused, in which case nothing is written.
    """
    with guarded("port", as_json):
        trial = parse_trial(context, sample or [], arguments or [], timeout, mounts)
        is_java = to is Language.JAVA or folders.is_java(source)
        java = JavaOptions(main, parse_classpath(classpath or ()), encoding) if is_java else None
        if not is_java and (classpath or encoding):
            raise UsageError("--classpath and --encoding are for Java, and there is none")
        if accept and not (is_java and to is Language.PYTHON):
            raise UsageError("--accept is for translating Java into Python")
        _check_options(source, output, diff, bool(sample), bool(arguments or mounts or (main and not java)))
        if html:
            target.check(html, trial, made=filter(None, [output]))
        result = _ported(source, java, to, api is Api.KEEP, parse_changes(accept or ()))
        destination = None if diff or result.findings else output
        if destination:
            folders.check_destination(result, destination)
        if destination and html:
            target.check(html, trial, made=[destination / name for name in result.origins])
        job = None
        if sample and not result.findings:
            job, java = _driver_of(result, source, java) if java else (_job_of(result, source, main), None)
            result = attrs.evolve(result, comparison=_compare(result, source, job, java, trial))
        if destination:
            folders.write(result, destination)
        if html:
            from mrport.report import page

            page.write_port(html, result, source, destination, job)
    if as_json:
        print_json(_as_json(result, destination))
    else:
        _show(result, destination, diff)
    raise typer.Exit(1 if result.findings else result.comparison.verdict.exit_status if result.comparison else 0)


def _check_options(source: Path, output: Path | None, diff: bool, runs: bool, has_job: bool) -> None:
    if not output and not diff:
        raise UsageError("give -o DIR to write the port, or --diff to see it")
    if has_job and not runs:
        raise UsageError("a job's arguments, --mount and --main are for the run that --input asks for")
    if output and not diff and source.is_dir() and output.resolve().is_relative_to(source.resolve()):
        raise UsageError(f"{output} is inside {source}; choose a folder outside it")


@collecting_seldom()
def _ported(source: Path, java: JavaOptions | None, to: Language, keep_api: bool, accept: frozenset[str]) -> Port:
    """Each porter takes a while to load."""
    if not java:
        from mrport.port import tree

        return tree.port(source, keep_api)
    if to is Language.JAVA:
        from mrport.port.java.upgrade import files as upgrading

        return upgrading.port(source, java, keep_api)
    from mrport.port.java.translate import files as translating

    return translating.port(source, java, keep_api, accept)


def _driver_of(result: Port, source: Path, java: JavaOptions) -> tuple[str, JavaOptions]:
    """The file of the class that --input runs, and the options that name that class."""
    job = JavaJob.open(source, java)
    return Path(os.path.relpath(job.script, result.root)).as_posix(), attrs.evolve(java, main=job.main)


def _job_of(result: Port, source: Path, main: str | None) -> str:
    if not source.is_dir():
        return source.name
    names = [file.name for file in result.files]
    if main:
        for path in (source / main, Path(main)):
            if path.is_file() and path.resolve().is_relative_to(source.resolve()):
                return path.resolve().relative_to(source.resolve()).as_posix()
        raise UsageError(f"--main takes a file of {source}, and {main} is not one")
    scripts = [file.name for file in result.files if "__main__" in file.source] or names
    if len(scripts) != 1:
        raise UsageError(f"say with --main which job --input should run: {', '.join(scripts[:10]) or 'none was found'}")
    return scripts[0]


def _compare(result: Port, source: Path, job: str, java: JavaOptions | None, trial: Trial) -> Comparison:
    ported = next((name for name, origin in result.origins.items() if origin == job), job)
    # A Java tree is a side as a whole, so that its classes are found wherever they lie.
    names = ["" if name.endswith(".java") and source.is_dir() else name for name in (job, ported)]
    with tempfile.TemporaryDirectory(prefix="mrport-") as scratch, terminal.progress() as progress:
        folder = Path(scratch, result.root.resolve().name or "port")  # A package may import itself by name.
        folders.write(result, folder)
        old, new = (open_side(root / name, java) for root, name in zip((result.root, folder), names, strict=True))
        return comparing.compare(old, new, trial, Leeway(), progress)


def _as_json(result: Port, destination: Path | None) -> dict[str, object]:
    fields = attrs.asdict(result) | {"root": str(result.root), "output": destination and str(destination)}
    return ({"verdict": result.comparison.verdict} if result.comparison else {}) | fields


def _show(result: Port, destination: Path | None, diff: bool) -> None:
    out = Console(stderr=True, markup=False, emoji=False, highlight=False) if diff else terminal.console()
    for file in result.files if diff else ():
        _print_diff("".join(file.diff()), file.encoding)
    alike: dict[str, list[Finding]] = {}
    for note in result.notes:
        alike.setdefault(note.reason, []).append(note)
    for first, *others in alike.values():
        more = f" and {len(others):,} more" * bool(others)
        _show_finding(out, first, terminal.plain(f"Note: {result.root / first.place}{more}: ", "dim"))
    for finding in result.findings:
        _show_finding(out, finding, terminal.plain(f"{result.root / finding.place}: ", "bold"))
    out.print(terminal.plain(_summary(result, destination)), soft_wrap=True)
    if result.comparison:
        view.show(out, result.comparison, "the source", "its port")


def _print_diff(text: str, encoding: str) -> None:
    """In the file's own bytes, so that it can be applied; but a terminal gets nothing that could steer it."""
    if sys.stdout.isatty():
        terminal.console()
        for line in text.splitlines():
            print(printable(line.expandtabs(4)))
    else:
        sys.stdout.buffer.write(text.encode(encoding.removesuffix("-sig")))
        sys.stdout.buffer.flush()


def _show_finding(out: Console, finding: Finding, place: Text) -> None:
    out.print(Text.assemble(place, terminal.plain(finding.reason)), soft_wrap=True)
    if finding.remedy:
        out.print(terminal.plain(f"    {finding.remedy}"), soft_wrap=True)


def _summary(result: Port, destination: Path | None) -> str:
    if result.findings:
        return f"Refused: {counted(len(result.findings), 'place')} could not be ported safely, so nothing was written."
    changed = sum(file.changed for file in result.files)
    if not destination:
        return f"{counted(changed, 'file')} would change."
    copied = len(result.files) + len(result.copies) - changed
    return f"Ported {counted(changed, 'file')}{f' and copied {copied:,}' * bool(copied)} to {destination}."
