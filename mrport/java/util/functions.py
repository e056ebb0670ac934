"""The combinators of java.util.function, whose values are plain callables."""

from collections.abc import Callable
from typing import Any

from mrport.java.lang import unbox
from mrport.java.util.containers import same

Function = Callable[..., Any]


def identity(item: Any) -> Any:
    return item


def and_then(first: Function, second: Function) -> Function:
    unbox(second)
    return lambda *arguments: second(first(*arguments))


def each(first: Function, second: Function) -> Function:
    """A consumer's `andThen`."""
    unbox(second)
    return lambda *arguments: (first(*arguments), second(*arguments))


def both(first: Function, second: Function) -> Function:
    unbox(second)
    return lambda *arguments: first(*arguments) and second(*arguments)


def either(first: Function, second: Function) -> Function:
    unbox(second)
    return lambda *arguments: first(*arguments) or second(*arguments)


def negate(test: Function) -> Function:
    unbox(test)
    return lambda *arguments: not test(*arguments)


def equal_to(target: Any) -> Function:
    return lambda item: same(target, item)


def min_by(compare: Function) -> Function:
    return lambda a, b: a if compare(a, b) <= 0 else b


def max_by(compare: Function) -> Function:
    return lambda a, b: a if compare(a, b) >= 0 else b
