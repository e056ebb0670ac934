"""Dates as days since 1970, in any year."""

from datetime import date

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
DAY_MILLIS = 86_400_000

_EPOCH = date(1970, 1, 1).toordinal()
_CYCLE = 146_097  # The days in 400 years.
_CUTOVER = date(1582, 10, 15).toordinal() - _EPOCH
_JULIAN_ZERO = -719_470  # The first of March of the year 0.


def iso_day(year: int, month: int, day: int) -> int:
    """The month and the day may be out of range, and then carry."""
    years, month = divmod(month - 1, 12)
    cycles, year = divmod(year + years - 1, 400)
    return date(year + 1, month + 1, 1).toordinal() + cycles * _CYCLE + day - 1 - _EPOCH


def iso_date(day: int) -> tuple[int, int, int]:
    cycles, rest = divmod(day + _EPOCH - 1, _CYCLE)
    found = date.fromordinal(rest + 1)
    return found.year + 400 * cycles, found.month, found.day


def civil_day(year: int, month: int, day: int) -> int:
    """As `iso_day`, but Julian before October 1582, as the classes of java.util are."""
    if (gregorian := iso_day(year, month, day)) >= _CUTOVER:
        return gregorian
    years, month = divmod(month - 3, 12)
    return _JULIAN_ZERO + (year + years) * 1461 // 4 + (153 * month + 2) // 5 + day - 1


def civil_date(day: int) -> tuple[int, int, int]:
    if day >= _CUTOVER:
        return iso_date(day)
    year = (4 * (day - _JULIAN_ZERO) + 3) // 1461
    rest = day - _JULIAN_ZERO - year * 1461 // 4
    month = (5 * rest + 2) // 153
    return year + (month > 9), (month + 2) % 12 + 1, rest - (153 * month + 2) // 5 + 1


def weekday(day: int) -> int:
    """Sunday is 0."""
    return (day + 4) % 7
