"""`mrport compare`."""

from pathlib import Path
from typing import Annotated

import attrs
import typer

from mrport.cli import terminal, view
from mrport.cli.options import (
    AsJson,
    Classpath,
    Encoding,
    Html,
    IgnoreOrder,
    Input,
    JobArguments,
    Mains,
    Mounts,
    Timeout,
    Tolerance,
    guarded,
    parse_java,
    parse_tolerance,
    parse_trial,
    print_json,
    side_path,
)
from mrport.report import target
from mrport.verify import compare as comparing
from mrport.verify.errors import UsageError
from mrport.verify.inputs import is_below
from mrport.verify.sides import open_sides
from mrport.verify.variation import Variation
from mrport.verify.verdict import Leeway


def compare(
    context: typer.Context,
    a: Annotated[str, typer.Argument(metavar="A", help="A job, a Java tree, or a folder of saved output.")],
    b: Annotated[str, typer.Argument(metavar="B", help="Another.")],
    arguments: JobArguments = None,
    source: Input = None,
    ignore_order: IgnoreOrder = False,
    tolerance: Tolerance = None,
    vary: Annotated[
        str, typer.Option(metavar="CHOICES", help="Run both with splits=BYTES, combiner=never|often, values=reversed.")
    ] = "",
    vary_b: Annotated[str | None, typer.Option(metavar="CHOICES", help="The same, for B alone.")] = None,
    input_as: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Show the input to the jobs under this relative path.")
    ] = None,
    mounts: Mounts = None,
    mains: Mains = None,
    classpath: Classpath = None,
    encoding: Encoding = None,
    timeout: Timeout = None,
    html: Html = None,
    as_json: AsJson = False,
) -> None:
    """Run two jobs on one input, and give a verdict on their output and counters.

    Exits with 0 if they agree, 1 if they differ, and 2 if nothing was shown.
    """
    with guarded("compare", as_json), terminal.progress() as progress:
        paths = [side_path(context, name) for name in (a, b)]
        side_a, side_b = open_sides(paths, parse_java(mains, classpath, encoding))
        leeway = Leeway(ignore_order, parse_tolerance(tolerance))
        trial = parse_trial(context, source or [], arguments or [], timeout, mounts)
        if input_as and not (is_below(input_as) and input_as.name):
            raise UsageError(f"--input-as takes a path below the current folder, not {input_as}")
        trial = attrs.evolve(trial, variation=Variation.parse(vary), place=input_as)
        own = None if vary_b is None else Variation.parse(f"{vary},{vary_b}")
        if html:
            target.check(html, trial, sides=paths)
        comparison = comparing.compare(side_a, side_b, trial, leeway, progress, vary_b=own)
        if html:
            from mrport.report import page

            page.write_comparison(html, comparison, paths, [side_a, side_b], [a, b])
    if as_json:
        print_json(attrs.asdict(comparison))
    else:
        view.show(terminal.console(), comparison, a, b)
    raise typer.Exit(comparison.verdict.exit_status)
