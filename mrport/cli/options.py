"""What the commands that give a verdict have in common."""

import json
import signal
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal, InvalidOperation
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from attrs import evolve
from typer.core import TyperCommand

from mrcore.redaction import masked
from mrport.printing import printable
from mrport.verify.errors import UsageError
from mrport.verify.fetching import Mirror, is_address
from mrport.verify.hadoop.side import JavaChoices
from mrport.verify.mounting import parse_mounts
from mrport.verify.scratch import DEFAULT_ARGUMENTS, Trial

_LONGEST_SECONDS = 1_000_000

JobArguments = Annotated[
    list[str] | None,
    typer.Argument(metavar="-- ARG", help="The jobs' arguments, if they are not {in} {out}."),
]
Input = Annotated[
    list[str] | None, typer.Option("--input", metavar="PATH", help="A file, a folder or a quoted glob, here or in S3.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object instead.")]
Html = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Also write a page to attach to a review.")]
IgnoreOrder = Annotated[bool, typer.Option("--ignore-order", help="Allow any order of records, and any parts.")]
Tolerance = Annotated[
    str | None,
    typer.Option(metavar="NUMBER", help="Allow numbers to differ by less than this. Keys must still be equal."),
]
Timeout = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="A job that runs for longer on one input has failed."),
]
Mounts = Annotated[
    list[str] | None,
    typer.Option(
        "--mount",
        metavar="FROM=TO",
        help="Show the jobs a copy of TO, or {in} or {out}, at the address FROM.",
    ),
]
Mains = Annotated[
    list[str] | None,
    typer.Option("--main", metavar="CLASS", help="A Java side's driver, if it has several. Twice: A's, then B's."),
]
Classpath = Annotated[
    list[str] | None, typer.Option("--classpath", metavar="JARS", help="Libraries for a Java side, as java takes them.")
]
Accept = Annotated[
    list[str] | None,
    typer.Option(
        metavar="reuse,statics",
        help="Translate Java that relies on reused objects, or on statics that tasks share. Its answer may change.",
    ),
]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="That of the Java source, if it is not UTF-8.")]


class Language(StrEnum):
    PYTHON = "python"
    JAVA = "java"


class WithJobArguments(TyperCommand):
    """Remembers what followed `--`, which the parser mixes in with any stray words before it."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta["job_arguments"] = args[args.index("--") + 1 :] if "--" in args else []
        return super().parse_args(ctx, args)


def parse_java(mains: list[str] | None, classpath: list[str] | None, encoding: str | None) -> JavaChoices:
    return JavaChoices(tuple(mains or ()), tuple(classpath or ()), encoding)


def parse_trial(
    context: typer.Context,
    sources: list[str],
    arguments: list[str],
    timeout: float | None,
    mounts: list[str] | None = None,
) -> Trial:
    if len(sources) > 1 or "" in sources:
        raise UsageError("give --input once, with a file, a folder or a glob")
    # Where the shell has expanded a glob, all but its first match arrive as arguments.
    if len(arguments) > len(context.meta["job_arguments"]):
        raise UsageError(
            f"unexpected argument {arguments[0]}: put quotes around a glob, and the jobs' arguments after --"
        )
    trial = Trial(
        sources[0] if sources else None,
        tuple(arguments) or DEFAULT_ARGUMENTS,
        timeout=seconds("--timeout", timeout),
        mounts=parse_mounts(mounts or ()),
    )
    return (
        evolve(trial, input=_mirror(context).input(trial.input)) if trial.input and is_address(trial.input) else trial
    )


def side_path(context: typer.Context, name: str) -> Path:
    return _mirror(context).saved_output(name) if is_address(name) else Path(name)


def _mirror(context: typer.Context) -> Mirror:
    """It lasts as long as the command."""
    if "mirror" not in context.meta:
        context.meta["mirror"] = context.with_resource(Mirror.temporary(context.meta["job_arguments"]))
    mirror: Mirror = context.meta["mirror"]
    return mirror


def seconds(option: str, given: float | None) -> float | None:
    if given is not None and not 0 < given <= _LONGEST_SECONDS:
        raise UsageError(f"{option} takes seconds, above 0 and up to {_LONGEST_SECONDS:,}, not {given:g}")
    return given


def parse_tolerance(text: str | None) -> Decimal | None:
    if text is None:
        return None
    try:
        if (tolerance := Decimal(text)).is_finite() and tolerance >= 0:
            return tolerance or None
    except InvalidOperation:
        pass
    raise UsageError(f"--tolerance takes a number that is not negative, such as 1e-6, not {text!r}")


def print_json(fields: Mapping[str, object]) -> None:
    print(json.dumps(_masked(fields), indent=2))


def _masked(value: object) -> object:
    if isinstance(value, Mapping):
        return {_masked(name): _masked(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_masked, value))
    return masked(value) if isinstance(value, str) else value


@contextmanager
def guarded(command: str, as_json: bool) -> Iterator[None]:
    """Exit with 2 if no verdict is reached, since 1 means `different`. Clean up after a signal."""
    stops = (signal.SIGTERM, signal.SIGHUP)
    handlers = [signal.signal(stop, lambda number, frame: sys.exit(128 + number)) for stop in stops]
    try:
        yield
    except (UsageError, OSError) as error:
        # javac counts a tab as one column. The indent keeps a user's text from passing for a line of ours.
        lines = masked(str(error)).replace("\t", " ").split("\n")
        print(f"mrport {command}:", "\n  ".join(map(printable, lines)), file=sys.stderr)
        if as_json:
            print_json({"error": str(error)})
        raise typer.Exit(2) from error
    except Exception as error:
        sys.stderr.write(masked(traceback.format_exc()))
        raise typer.Exit(2) from error
    finally:
        for stop, handler in zip(stops, handlers, strict=True):
            signal.signal(stop, handler)
