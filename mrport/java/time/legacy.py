"""`Date.parse`, which reads words and numbers in nearly any order."""

import re
from collections.abc import Iterator
from time import gmtime

from mrcore.errors import IllegalArgumentException
from mrport.java import lang
from mrport.java.time.date import Date, wall_millis
from mrport.java.time.days import MONTHS, WEEKDAYS

_ZONES = {"gmt": 0, "ut": 0, "utc": 0, "est": 5, "edt": 4, "cst": 6, "cdt": 5, "mst": 7, "mdt": 6, "pst": 8, "pdt": 7}
"""Hours behind UTC."""
_MONTHS = [name.lower() for name in MONTHS]
_WORDS = ["am", "pm", *(name.lower() for name in WEEKDAYS), *_MONTHS, *_ZONES]
_TOKEN = re.compile(r"[0-9]+|[A-Za-z]+|[^\0- ,]")


def parse(text: str | None) -> int:
    if text is None:
        raise IllegalArgumentException
    reading, mark = _Reading(), ""
    for token, following in _tokens(text):
        if token in "/:+-":
            mark = token
            continue
        if token.isascii() and token.isdigit():
            reading.number(lang.int32(int(token[-32:])), mark, following)
        else:
            reading.word(token.lower() if token.isascii() else "")
        mark = ""
    return reading.millis()


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    """Each with the character after it, and without the comments, which are in brackets."""
    depth = 0
    for found in _TOKEN.finditer(text):
        if found[0] == "(" or depth:
            depth += {"(": 1, ")": -1}.get(found[0], 0)
        else:
            yield found[0], text[found.end() : found.end() + 1]


def _require(holds: object) -> None:
    if not holds:
        raise IllegalArgumentException


class _Reading:
    def __init__(self) -> None:
        self.year: int | None = None
        self.month = self.day = self.hour = self.minute = self.second = -1
        self.minutes_behind = -1

    def number(self, value: int, mark: str, following: str) -> None:
        is_last = following <= " " or following == ","
        if mark == "+" or (mark == "-" and self.year is not None):
            _require(self.minutes_behind in (0, -1))
            minutes = value * 60 if value < 24 else value % 100 + value // 100 * 60
            self.minutes_behind = -minutes if mark == "+" else minutes
        elif value >= 70:
            _require(self.year is None and (is_last or following == "/"))
            self.year = value
        elif following == ":":
            self._fill(value, "hour", "minute")
        elif following == "/":
            self._fill(value - (self.month < 0), "month", "day")
        else:
            _require(is_last or following == "-")
            self._lone(value)

    def _fill(self, value: int, *fields: str) -> None:
        free = [name for name in fields if getattr(self, name) < 0]
        _require(free)
        setattr(self, free[0], value)

    def _lone(self, value: int) -> None:
        if self.hour >= 0 > self.minute:
            self.minute = value
        elif self.minute >= 0 > self.second:
            self.second = value
        elif self.day < 0:
            self.day = value
        else:
            _require(self.year is None and self.month >= 0)
            self.year = value

    def word(self, start: str) -> None:
        found = [word for word in _WORDS if word.startswith(start)]
        _require(len(start) > 1 and found)
        word = found[-1]
        if word in ("am", "pm"):
            _require(1 <= self.hour <= 12)
            self.hour = self.hour % 12 + 12 * (word == "pm")
        elif word in _MONTHS:
            self._fill(_MONTHS.index(word), "month")
        elif word in _ZONES:
            self.minutes_behind = 60 * _ZONES[word]

    def millis(self) -> int:
        year = self.year
        if year is None or self.month < 0 or self.day < 0:
            raise IllegalArgumentException
        if year < 100:
            earliest = gmtime().tm_year - 80
            year = earliest + (year - earliest) % 100
        clock = (max(one, 0) for one in (self.hour, self.minute, self.second))
        if self.minutes_behind == -1:
            return Date(year - 1900, self.month, self.day, *clock).get_time()
        return wall_millis(year, self.month, self.day, *clock) + self.minutes_behind * 60_000
