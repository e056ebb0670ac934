"""The table of commands."""

from typing import Annotated

import typer

from mrport.cli.cat import cat
from mrport.cli.check import check
from mrport.cli.compare import compare
from mrport.cli.demo import demo
from mrport.cli.options import Accept, Encoding, WithJobArguments
from mrport.cli.port import port
from mrport.cli.run import run
from mrport.cli.scan import scan

app = typer.Typer(
    help="Run Hadoop jobs in Python, in the old API or the new, and prove that two of them agree.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

app.command()(demo)


@app.command("run", context_settings={"allow_interspersed_args": False})
def describe_run(
    job: Annotated[str, typer.Argument(metavar="JOB", help="A .py or .java job in either API, or a .hql script.")],
    arguments: Annotated[
        list[str] | None,
        typer.Argument(metavar="ARG", help="Given to the job as they are, -D included."),
    ] = None,
    engine: Annotated[
        str | None,
        typer.Option(
            metavar="local|inline|spark", help="local uses a process per core, inline suits debuggers, spark a cluster."
        ),
    ] = None,
    master: Annotated[str | None, typer.Option(metavar="URL", help="Spark's master. Implies --engine spark.")] = None,
    workers: Annotated[str | None, typer.Option(metavar="N", help="How many tasks run at once locally.")] = None,
    mount: Annotated[
        list[str] | None, typer.Option(metavar="FROM=TO", help="Let the local path TO stand for the address FROM.")
    ] = None,
    main: Annotated[str | None, typer.Option(metavar="CLASS", help="The Java class to run, among several.")] = None,
    encoding: Encoding = None,
    accept: Accept = None,
) -> None:
    """Run a job, and exit with its status. Java is translated, and needs no JVM."""
    # `main` comes here only for --help, but a program that embeds `app` may come to run a job.
    given = {"--engine": engine, "--master": master, "--workers": workers, "--main": main, "--encoding": encoding}
    options = [f"{name}={value}" for name, value in given.items() if value is not None]
    options += [f"--mount={each}" for each in mount or ()] + [f"--accept={each}" for each in accept or ()]
    raise typer.Exit(run([*options, "--", job, *(arguments or ())]))


app.command(cls=WithJobArguments)(compare)
app.command(cls=WithJobArguments)(check)
app.command(cls=WithJobArguments)(port)
app.command()(scan)
app.command()(cat)
