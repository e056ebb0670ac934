"""What the formats' parsers share."""

import re

from mrcore.errors import JavaException
from mrport.java import lang

_INTEGER = re.compile(r"-?\d+(E-?\d+)?|-?∞|NaN")


class ParseException(JavaException):
    java_name = "java.text.ParseException"

    def __init__(self, message: str | None, error_offset: int = 0) -> None:
        super().__init__(message)
        self.error_offset = error_offset


class ParsePosition:
    def __init__(self, index: int) -> None:
        self.index, self.error_index = index, -1

    def __str__(self) -> str:
        return f"java.text.ParsePosition[index={self.index},errorIndex={self.error_index}]"


def read_integer(text: str, start: int, end: int) -> tuple[int, int] | None:
    """A date's field, which Java reads as it does any number, and where it ends."""
    found = _INTEGER.match(text, start, end)
    if not found:
        return None
    if len(found[0]) < 10 and found[0].isdecimal():
        return int(found[0]), found.end()
    from mrport.java.text.numbers import DecimalFormat

    return lang.Number.int_value(DecimalFormat("#").parse(found[0])), found.end()
