"""Keeping Python's garbage collector out of the way of the tools that read code."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Nearly all that they make stays alive, and looking through it for garbage takes a sixth of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000, 1_000)  # What survives one collection is hardly ever looked at again.
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def skip_last_collection() -> None:
    """For a command that runs no user's code, and so leaves no open file for Python to find as it exits."""
    atexit.register(gc.freeze)
