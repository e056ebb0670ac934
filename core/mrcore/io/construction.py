"""Quicker ways to make instances of compiled classes. Plain classes need none; `construction.pxd` has the C."""

from collections.abc import Callable
from typing import Any


def make_with(kind: type, maker: Callable[[Any, Any], Any], blank_maker: Callable[[Any], Any]) -> None:
    """Have `kind(argument)` be `maker(kind, argument)`, and `kind()` be `blank_maker(kind)`, which pack no arguments.

    A module has one pair of makers. Other calls, and subclasses, go the usual way.
    """


def recycle(kind: type) -> None:
    """Keep the memory of a few dead instances for new ones. The classes of a module share it, if of one size."""


def allocate_as_object(kind: type) -> None:
    """For a class without C fields: give its Python subclasses the quick attributes that `object` gives its own."""
