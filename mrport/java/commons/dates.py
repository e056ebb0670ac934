"""DateUtils, DateFormatUtils and FastDateFormat."""

from __future__ import annotations

import re
from typing import Any

from mrport.java import lang
from mrport.java.text import SimpleDateFormat
from mrport.java.time import Calendar, Date, TimeZone

_QUOTED = re.compile("'[^']*'")
_OWN_WAY = re.compile(r"[^GyMdHhmsSEaDKkZ\W\d_]|Z{2}|(?<!y)(y|yyy)(?!y)")
"""The letters and widths that FastDateFormat may print otherwise than SimpleDateFormat."""


def _calendar(date: Date) -> Calendar:
    if date is None:
        raise lang.Unsupported("DateUtils is given null, for which its versions throw different exceptions")
    made = Calendar()
    made.set_time(date)
    return made


class DateUtils:
    @staticmethod
    def add(date: Date, field: int, amount: int) -> Date:
        calendar = _calendar(date)
        calendar.add(field, amount)
        return calendar.get_time()

    @staticmethod
    def is_same_day(first: Date | Calendar, second: Date | Calendar) -> bool:
        one, other = (when if isinstance(when, Calendar) else _calendar(when) for when in (first, second))
        return all(one.get(field) == other.get(field) for field in (Calendar.ERA, Calendar.YEAR, Calendar.DAY_OF_YEAR))


def check_pattern(pattern: str) -> None:
    if found := _OWN_WAY.search(_QUOTED.sub(" ", pattern)):
        raise lang.Unsupported(f"{found[0]} in a FastDateFormat is not supported. Use a SimpleDateFormat")


class FastDateFormat:
    def __init__(self, pattern: str, zone: TimeZone | None = None) -> None:
        check_pattern(pattern)
        self.pattern, self._format = pattern, SimpleDateFormat(pattern)
        if zone is not None:
            self._format.calendar.set_time_zone(zone)

    def format(self, when: Any) -> str:
        return str(self._format.format(Date(when) if isinstance(when, int) else lang.unbox(when)))
