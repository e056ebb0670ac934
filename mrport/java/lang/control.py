"""What Java's statements and `==` need where Python's own would behave otherwise."""

import itertools
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from mrport.java.lang import objects, throwables
from mrport.java.lang.errors import Throwable, Unsupported

T = TypeVar("T")


def exiting() -> bool:
    """Whether the program is on its way out, when Java runs no `finally`."""
    error = sys.exception()
    return error is not None and throwables.java_class(error) is None


@contextmanager
def closing(resource: T, /) -> Iterator[T]:
    """Java's try-with-resources. It skips None, and the block's own exception wins over one from `close`."""
    held: Any = resource
    try:
        yield resource
    except throwables.catching(Throwable) as error:
        try:
            if held is not None:
                held.close()
        except throwables.catching(Throwable) as second:
            throwables.add_suppressed(error, second)
        raise
    if held is not None:
        held.close()


def int_range(start: int, stop: int, step: int = 1, /) -> Iterable[int]:
    """`range`, for a loop whose `int` counter could overflow on its last step."""
    return _counted(range(start, stop, step), 32)


def long_range(start: int, stop: int, step: int = 1, /) -> Iterable[int]:
    return _counted(range(start, stop, step), 64)


def _counted(values: range, bits: int) -> Iterable[int]:
    if not values or -(1 << bits - 1) <= values[-1] + values.step < 1 << bits - 1:
        return values
    return itertools.chain(values, iter(_overflow, None))


def _overflow() -> int:
    raise Unsupported("a loop's counter overflows before it reaches its limit")


def same(a: object, b: object, /) -> bool:
    """`a == b` on objects that may be strings or boxes, whose identities are not kept."""
    if not isinstance(a, str | int | float) or not objects.equals(a, b):
        return a is b
    if isinstance(a, int) and -128 <= a <= 127:  # The JVM has one box for each of these.
        return True
    raise Unsupported("the job compares two equal strings or numbers with ==, which depends on the JVM. Use equals()")


def array_text(array: object, descriptor: str, /) -> str:
    """An array prints as its type and an arbitrary number, and not as its elements."""
    return "null" if array is None else f"{descriptor}@{objects.identity_hash_code(array):x}"
