"""The `mrport` command."""

import sys


def main() -> int:
    arguments = sys.argv[1:]
    if arguments[:1] == ["run"]:
        # Loading typer would take about as long as a small job does.
        from mrport.cli import run

        if not run.wants_help(arguments[1:]):
            return run.run(arguments[1:])
        arguments = ["run", "--help"]

    from mrport.garbage import collecting_seldom, skip_last_collection

    skip_last_collection()
    with collecting_seldom():
        from mrport.cli.app import app

    app(arguments, prog_name="mrport")
    return 0
