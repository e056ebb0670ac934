"""Writing to the terminal without letting users' text become markup or control codes."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from mrport.printing import printable


def console() -> Console:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A record must not crash an ASCII terminal.
    return Console(markup=False, emoji=False, highlight=False)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style)


def table(*headings: str, numeric: bool = False) -> Table:
    """With `numeric`, every column but the first holds numbers."""
    columns = [
        Column(plain(heading), overflow="fold", justify="right" if numeric and place else "left")
        for place, heading in enumerate(headings)
    ]
    return Table(*columns, box=box.ROUNDED, border_style="dim")


@contextmanager
def progress() -> Iterator[Callable[[str], object]]:
    """A spinner that names the step in hand, if standard error is a terminal."""
    errors = Console(stderr=True)
    if errors.is_terminal:
        with errors.status("Starting") as status:
            yield status.update
    else:
        yield lambda step: None
