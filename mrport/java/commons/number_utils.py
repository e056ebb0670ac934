"""NumberUtils."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from mrcore.errors import NumberFormatException
from mrport.java import lang
from mrport.java.commons.searching import Searching

_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?[dDfF]?|[0-9]+[lL]"


def _or_default(parse: Callable[[str], Any], zero: float) -> Any:
    def convert(text: str | None, default: float = zero) -> Any:
        try:
            return default if text is None else parse(text)
        except NumberFormatException:
            return default

    return staticmethod(convert)


class NumberUtils:
    to_byte, to_short = _or_default(lang.Byte.parse_byte, 0), _or_default(lang.Short.parse_short, 0)
    to_int, to_long = _or_default(lang.Integer.parse_int, 0), _or_default(lang.Long.parse_long, 0)
    to_float, to_double = _or_default(lang.Float.parse_float, 0.0), _or_default(lang.Double.parse_double, 0.0)
    string_to_int = to_int
    is_digits = staticmethod(Searching.is_numeric)

    @staticmethod
    def is_number(text: str | None) -> bool:
        """As in version 2."""
        return bool(re.fullmatch(rf"-?(?:0x[0-9a-fA-F]+|{_DECIMAL}|[0-9]*\.[0-9]+[lL]|[0-9]+\.[lL])", text or ""))

    @staticmethod
    def is_creatable(text: str | None) -> bool:
        is_octal = re.match(r"[+-]?0\d", text or "") and "." not in str(text)
        hexadecimal = "" if "." in str(text) else "0[xX][0-9a-fA-F]+|"
        return bool(re.fullmatch(r"[+-]?[0-7]+" if is_octal else rf"[+-]?(?:{hexadecimal}{_DECIMAL})", text or ""))

    @staticmethod
    def extreme(choose: Callable[[Any], Any], values: Any) -> Any:
        """The `min` or `max` of an array of integers."""
        if not values:
            raise lang.Unsupported("NumberUtils is asked for the least or greatest of no numbers")
        return choose(values)
