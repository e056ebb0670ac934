"""What a program has set within the standard library, where that can change a task's answer.

The job's modules are not run again on the other side, so neither is a line such as `getcontext().prec = 50`.
"""

import functools
import importlib
import sys
from collections.abc import Callable, Iterator
from typing import Any

_DIALECT = (
    "delimiter",
    "doublequote",
    "escapechar",
    "lineterminator",
    "quotechar",
    "quoting",
    "skipinitialspace",
    "strict",
)


def settings() -> Iterator[Callable[[], object]]:
    """Calls that repeat it all. They can be pickled, and import only what this process has."""
    yield _call("sys", "setrecursionlimit", sys.getrecursionlimit())
    yield _call("sys", "set_int_max_str_digits", sys.get_int_max_str_digits())
    if decimal := sys.modules.get("decimal"):
        yield _call("decimal", "setcontext", decimal.getcontext())
    if csv := sys.modules.get("csv"):
        yield _call("csv", "field_size_limit", csv.field_size_limit())
        for name in csv.list_dialects():
            yield _call(
                "csv", "register_dialect", name, **{key: getattr(csv.get_dialect(name), key) for key in _DIALECT}
            )
    if calendar := sys.modules.get("calendar"):
        yield _call("calendar", "setfirstweekday", calendar.firstweekday())
    if locale := sys.modules.get("locale"):
        for category in (locale.LC_COLLATE, locale.LC_MONETARY, locale.LC_NUMERIC, locale.LC_TIME):
            if (chosen := locale.setlocale(category)) != "C":
                yield _call("locale", "setlocale", category, chosen)


def _call(module: str, function: str, /, *arguments: object, **options: object) -> Callable[[], object]:
    return functools.partial(_repeat, module, function, arguments, options)


def _repeat(module: str, function: str, arguments: tuple[Any, ...], options: dict[str, Any]) -> None:
    getattr(importlib.import_module(module), function)(*arguments, **options)
