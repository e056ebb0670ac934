"""The enums of java.time."""

from __future__ import annotations

import itertools
from typing import Any, Self

from mrport.java import lang
from mrport.java.lang.errors import UnknownMessage
from mrport.java.time.errors import DateTimeException, UnsupportedTemporalTypeException

SECOND = 10**9
DAY = 86_400 * SECOND
_MONTH_LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


class _Titled(lang.Enum):
    def __str__(self) -> str:
        return self.name.title().replace("_", "")


class ChronoUnit(_Titled):
    """A unit is a number of nanoseconds, or else of months."""

    NANOS, MICROS, MILLIS, SECONDS, MINUTES, HOURS = 1, 10**3, 10**6, SECOND, 60 * SECOND, 3600 * SECOND
    HALF_DAYS, DAYS, WEEKS = DAY // 2, DAY, 7 * DAY
    MONTHS, YEARS, DECADES, CENTURIES, MILLENNIA = (0, 1), (0, 12), (0, 120), (0, 1200), (0, 12000)

    def __init__(self, nanos: int, months: int = 0) -> None:
        self.nanos, self.months = nanos, months

    def is_time_based(self) -> bool:
        return 0 < self.nanos < DAY

    def is_date_based(self) -> bool:
        return not self.is_time_based()

    def require(self, is_supported: bool) -> None:
        if not is_supported:
            raise UnsupportedTemporalTypeException(UnknownMessage(f"Unsupported unit: {self}"))

    def fixed_nanos(self) -> int:
        self.require(0 < self.nanos <= DAY)
        return self.nanos


class ChronoField(_Titled):
    """Each has its least and greatest values. One that is read off the clock also has its unit, in nanoseconds."""

    NANO_OF_SECOND, NANO_OF_DAY = (0, SECOND - 1, 1), (0, DAY - 1, 1)
    MICRO_OF_SECOND, MICRO_OF_DAY = (0, 999_999, 10**3), (0, DAY // 10**3 - 1, 10**3)
    MILLI_OF_SECOND, MILLI_OF_DAY = (0, 999, 10**6), (0, DAY // 10**6 - 1, 10**6)
    SECOND_OF_MINUTE, SECOND_OF_DAY = (0, 59, SECOND), (0, 86_399, SECOND)
    MINUTE_OF_HOUR, MINUTE_OF_DAY = (0, 59, 60 * SECOND), (0, 1439, 60 * SECOND)
    HOUR_OF_AMPM, CLOCK_HOUR_OF_AMPM = (0, 11, 3600 * SECOND), (1, 12, 3600 * SECOND)
    HOUR_OF_DAY, CLOCK_HOUR_OF_DAY, AMPM_OF_DAY = (0, 23, 3600 * SECOND), (1, 24, 3600 * SECOND), (0, 1, DAY // 2)
    DAY_OF_WEEK, DAY_OF_MONTH, DAY_OF_YEAR = (1, 7), (1, 31), (1, 366)
    EPOCH_DAY, MONTH_OF_YEAR = (-365_243_219_162, 365_241_780_471), (1, 12)
    YEAR_OF_ERA, YEAR = (1, 10**9), (-999_999_999, 999_999_999)
    INSTANT_SECONDS, OFFSET_SECONDS = (-(2**63), 2**63 - 1), (-64_800, 64_800)

    def __init__(self, least: int, most: int, nanos: int = 0) -> None:
        self.least, self.most, self.nanos = least, most, nanos

    def __str__(self) -> str:
        return super().__str__().replace("Ampm", "AmPm")

    def check(self, value: int) -> int:
        if not self.least <= value <= self.most:
            raise DateTimeException(UnknownMessage(f"Invalid value for {self}: {value}"))
        return value

    def on_clock(self, nanos: int) -> int:
        return (nanos // self.nanos - self.least) % (self.most - self.least + 1) + self.least

    def unsupported(self) -> UnsupportedTemporalTypeException:
        return UnsupportedTemporalTypeException(f"Unsupported field: {self}")


class TextStyle(lang.Enum):
    FULL, FULL_STANDALONE, SHORT, SHORT_STANDALONE, NARROW, NARROW_STANDALONE = None, None, 3, 3, 1, 1

    def __init__(self, length: int | None) -> None:
        self.length = length


class _Cyclic(lang.Enum):
    @classmethod
    def of(cls, value: int) -> Self:
        if not 1 <= value <= len(cls):
            raise DateTimeException(f"Invalid value for {'MonthOfYear' if len(cls) == 12 else 'DayOfWeek'}: {value}")
        return list(cls)[value - 1]

    def get_value(self) -> int:
        return self.ordinal() + 1

    def plus(self, count: int) -> Self:
        return self.of((self.ordinal() + count) % len(type(self)) + 1)

    def minus(self, count: int) -> Self:
        return self.plus(-count)

    def get_display_name(self, style: TextStyle, locale: Any) -> str:
        from mrport.java.text.locales import require_english

        require_english(locale, "the name of a day or month")
        return self.name.title()[: style.length]


class DayOfWeek(_Cyclic):
    MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = range(7)


class Month(_Cyclic):
    JANUARY, FEBRUARY, MARCH, APRIL, MAY, JUNE, JULY, AUGUST, SEPTEMBER, OCTOBER, NOVEMBER, DECEMBER = range(12)

    def length(self, is_leap: bool) -> int:
        return _MONTH_LENGTHS[self.ordinal()] + (is_leap and self.ordinal() == 1)

    def first_day_of_year(self, is_leap: bool) -> int:
        return 1 + sum(month.length(is_leap) for month in itertools.islice(Month, self.ordinal()))
