"""Lets a function of commons-lang be written for strings whose indexes are Java's."""

import functools
from collections.abc import Callable
from typing import Any

from mrcore import utf16

Function = Callable[..., Any]
PASSED_ON = object()


def _each(change: Callable[[str], str], value: Any) -> Any:
    if isinstance(value, list):
        return [_each(change, item) for item in value]
    return change(str(value)) if isinstance(value, str) or hasattr(value, "sub_sequence") else value


def on_units(absent: object = None) -> Callable[[Function], Any]:
    """A static method that is given UTF-16 units for any CharSequence. It gives `absent` if the first is null."""

    def decorate(function: Function) -> Any:
        @functools.wraps(function)
        def call(text: Any, *rest: Any) -> Any:
            if type(text) is str and text.isascii() and all(map(_is_plain, rest)):
                return function(text, *rest)
            if text is None and absent is not PASSED_ON:
                return absent
            return _each(utf16.joined, function(*_each(utf16.units, [text, *rest])))

        return staticmethod(call)

    return decorate


def _is_plain(value: object) -> bool:
    return value.isascii() if type(value) is str else value is None or isinstance(value, int)
