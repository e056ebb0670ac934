"""What the stock mappers and reducers do to one record."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import Any

from mrcore import native
from mrcore.conf import Configuration
from mrcore.errors import IllegalArgumentException
from mrcore.io import values
from mrcore.io.values import LongWritable
from mrcore.lib import copies, fields

PATTERN = "mapreduce.mapper.regex"
GROUP = "mapreduce.mapper.regexmapper..group"

Write = Callable[[Any, Any], None]


def _is_blank(byte: int) -> bool:
    """StringTokenizer's delimiters, which leave out the vertical tab."""
    return byte in (32, 9, 10, 12, 13)


def count_tokens(line: Any, one: Any, write: Write) -> None:
    data = fields.printed_bytes(line)
    start = 0
    for end in range(len(data) + 1):
        if end == len(data) or _is_blank(data[end]):
            if start < end:
                write(values.new_text(native.cut(data, start, end)), copies.snapshot(one))
            start = end + 1


def total(numbers: Iterable[Any]) -> int:
    result = 0
    for value in numbers:
        result += value.get()
    return result


class MatchCounter:
    """Emits one group of each match of a Java pattern, with a count of 1."""

    def __init__(self, conf: Configuration) -> None:
        from mrcore.lib import regex

        if PATTERN not in conf:
            raise IllegalArgumentException(f"RegexMapper needs a pattern in {PATTERN}")
        self.pattern = conf[PATTERN]
        self.group = conf.get_int(GROUP, 0)
        self.matches = regex.matches
        self.compiled = regex.compile_java(self.pattern, groups=[self.group])
        if not 0 <= self.group <= self.compiled.groups:
            raise IllegalArgumentException(f"No group {self.group} in the pattern {self.pattern!r}")

    def count(self, line: Any, write: Write) -> None:
        text = str(line)
        found: list[re.Match[str]] = list(
            self.compiled.finditer(text) if text.isascii() else self.matches(self.pattern, text)
        )
        for match in found:
            if not match[0]:  # Java goes on differently after an empty match.
                found = list(self.matches(self.pattern, text))
                break
        for match in found:
            part = match[self.group]
            if part is None:
                raise IllegalArgumentException(f"Group {self.group} of {self.pattern!r} took no part in a match")
            write(values.new_text(part.encode()), LongWritable(1))
