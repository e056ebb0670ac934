"""java.util.Date, and its heirs in java.sql."""

from __future__ import annotations

import copy
import re
import time
from typing import Self

from mrcore import jvm
from mrcore.errors import IllegalArgumentException, NumberFormatException
from mrport.java import lang
from mrport.java.lang.errors import UnknownMessage
from mrport.java.time.days import DAY_MILLIS, MONTHS, WEEKDAYS, civil_date, civil_day, weekday
from mrport.java.time.zones import TimeZone


def wall_millis(year: int, month: int, day: int, hour: int = 0, minute: int = 0, second: int = 0) -> int:
    """Months count from 0, and everything may carry."""
    return civil_day(year, month + 1, day) * DAY_MILLIS + ((hour * 60 + minute) * 60 + second) * 1000


def wall_fields(wall: int) -> list[int]:
    """The inverse, followed by the milliseconds."""
    days, millis = divmod(wall, DAY_MILLIS)
    year, month, day = civil_date(days)
    return [year, month - 1, day, millis // 3_600_000, millis // 60_000 % 60, millis // 1000 % 60, millis % 1000]


def _instant(wall: int) -> int:
    return wall - TimeZone.get_default().wall_offset(wall)


def era_year(year: int) -> int:
    return year if year > 0 else 1 - year


class Date:
    java_name = "java.util.Date"

    def __init__(self, *when: int) -> None:
        """Date(), Date(millis) or Date(year since 1900, month, day[, hour, minute[, second]])."""
        self.millis = 0
        if len(when) > 1:
            self.set_time(_instant(wall_millis(when[0] + 1900, *when[1:])))
        else:
            self.set_time(when[0] if when else time.time_ns() // 10**6)

    @staticmethod
    def utc(year: int, *rest: int) -> int:
        return wall_millis(year + 1900, *rest)

    def get_time(self) -> int:
        return self.millis

    def set_time(self, millis: int) -> None:
        self.millis = millis

    def _wall(self) -> int:
        return self.millis + TimeZone.get_default().get_offset(self.millis)

    def field(self, place: int) -> int:
        """By its place among the constructor's arguments."""
        value = wall_fields(self._wall())[place]
        return value if place else era_year(value) - 1900

    def set_field(self, place: int, value: int) -> None:
        *fields, millis = wall_fields(self._wall())
        fields[place] = value if place else value + 1900
        self.millis = _instant(wall_millis(*fields) + millis)

    def get_day(self) -> int:
        return weekday(self._wall() // DAY_MILLIS)

    def get_timezone_offset(self) -> int:
        return lang.div(self.millis - self._wall(), 60_000)

    def compare_to(self, other: Date) -> int:
        return (self.millis > other.get_time()) - (self.millis < other.get_time())

    def before(self, other: Date) -> bool:
        return self.millis < other.get_time()

    def after(self, other: Date) -> bool:
        return self.millis > other.get_time()

    def clone(self) -> Self:
        return copy.copy(self)

    def epoch_nanos(self) -> int:
        return self.millis * 10**6

    def hash_code(self) -> int:
        return lang.int32(self.get_time() ^ self.get_time() >> 32)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Date) and self.get_time() == other.get_time()

    def __hash__(self) -> int:
        return hash(self.get_time())

    def to_gmt_string(self) -> str:
        year, month, day, hour, minute, second, _ = wall_fields(self.millis)
        return f"{day} {MONTHS[month][:3]} {era_year(year)} {hour:02}:{minute:02}:{second:02} GMT"

    def __str__(self) -> str:
        year, month, day, hour, minute, second, _ = wall_fields(self._wall())
        clock = f"{hour:02}:{minute:02}:{second:02} {TimeZone.get_default().name_at(self.millis)}"
        return f"{WEEKDAYS[self.get_day()][:3]} {MONTHS[month][:3]} {day:02} {clock} {era_year(year)}"

    def _iso_text(self) -> str:
        year, month, day, *_ = wall_fields(self._wall())
        return f"{era_year(year):04}-{month + 1:02}-{day:02}"


def _number(text: str) -> int:
    try:
        return jvm.parse_integer(text, 32)
    except NumberFormatException as error:
        raise NumberFormatException(UnknownMessage(error)) from None


def _sql_day(text: str | None, complaint: str) -> tuple[int, int, int]:
    found = re.fullmatch(r"([^-]{4})-([^-]{1,2})-(..?)", text or "", re.DOTALL)
    if found:
        year, month, day = (_number(part) for part in found.groups())
        if 1 <= month <= 12 and 1 <= day <= 31:
            return year - 1900, month - 1, day
    raise IllegalArgumentException(*filter(None, [complaint]))


class SqlDate(Date):
    java_name = "java.sql.Date"

    @staticmethod
    def value_of(text: str) -> SqlDate:
        return SqlDate(*_sql_day(text, ""))

    def field(self, place: int) -> int:
        return super().field(self._dated(place))

    def set_field(self, place: int, value: int) -> None:
        super().set_field(self._dated(place), value)

    def _dated(self, place: int) -> int:
        if place > 2:
            raise IllegalArgumentException
        return place

    def epoch_nanos(self) -> int:
        raise lang.UnsupportedOperationException

    def __str__(self) -> str:
        return self._iso_text()


class Timestamp(Date):
    """`millis` holds whole seconds, and `nanos` the rest."""

    java_name = "java.sql.Timestamp"

    def __init__(self, *when: int) -> None:
        super().__init__(*when[:6])
        if len(when) > 6:
            self.set_nanos(when[6])

    @staticmethod
    def value_of(text: str | None) -> Timestamp:
        complaint = "Timestamp format must be yyyy-mm-dd hh:mm:ss[.fffffffff]"
        day, _, clock = (text or "").strip(jvm.BLANKS).partition(" ")
        date, found = (
            _sql_day(day, complaint),
            re.fullmatch(r"([^:]*):([^:]*):([^.]+)(?:\.(.{1,9}))?", clock, re.DOTALL),
        )
        if not found:
            raise IllegalArgumentException(complaint)
        numbers = (*found.groups()[:3], (found[4] or "").ljust(9, "0"))
        return Timestamp(*date, *(_number(number) for number in numbers))

    @staticmethod
    def of_epoch_nanos(nanos: int) -> Timestamp:
        stamp = Timestamp(nanos // 10**6)
        stamp.set_nanos(nanos % 10**9)
        return stamp

    def get_time(self) -> int:
        return self.millis + self.nanos // 10**6

    def set_time(self, millis: int) -> None:
        self.millis, self.nanos = millis - millis % 1000, millis % 1000 * 10**6

    def set_nanos(self, nanos: int) -> None:
        if not 0 <= nanos < 10**9:
            raise IllegalArgumentException("nanos > 999999999 or < 0")
        self.nanos = nanos

    def epoch_nanos(self) -> int:
        return self.millis * 10**6 + self.nanos

    def compare_to(self, other: Date) -> int:
        theirs = other.epoch_nanos() if isinstance(other, Timestamp) else other.get_time() * 10**6
        return (self.epoch_nanos() > theirs) - (self.epoch_nanos() < theirs)

    def before(self, other: Date) -> bool:
        return self.get_time() < other.get_time()

    def after(self, other: Date) -> bool:
        return self.get_time() > other.get_time()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Timestamp) and self.compare_to(other) == 0

    __hash__ = Date.__hash__

    def __str__(self) -> str:
        hour, minute, second = wall_fields(self._wall())[3:6]
        return f"{self._iso_text()} {hour:02}:{minute:02}:{second:02}.{f'{self.nanos:09}'.rstrip('0') or 0}"
