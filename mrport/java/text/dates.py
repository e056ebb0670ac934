"""SimpleDateFormat."""

from __future__ import annotations

import copy
import functools
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from mrcore.errors import IllegalArgumentException
from mrport.java import lang
from mrport.java.lang.errors import UnknownMessage
from mrport.java.text import locales
from mrport.java.text.parsing import ParseException, ParsePosition, read_integer
from mrport.java.time import calendars as c
from mrport.java.time.calendars import Calendar
from mrport.java.time.date import Date, wall_millis
from mrport.java.time.days import MONTHS, WEEKDAYS
from mrport.java.time.zones import NAMED_ZONES, TimeZone, offset_text

_WEEK_YEAR = -1
_FIELDS = {
    "G": c.ERA,
    "y": c.YEAR,
    "Y": _WEEK_YEAR,
    "M": c.MONTH,
    "L": c.MONTH,
    "w": c.WEEK_OF_YEAR,
    "W": c.WEEK_OF_MONTH,
    "d": c.DATE,
    "D": c.DAY_OF_YEAR,
    "F": c.DAY_OF_WEEK_IN_MONTH,
    "E": c.DAY_OF_WEEK,
    "u": c.DAY_OF_WEEK,
    "a": c.AM_PM,
    "H": c.HOUR_OF_DAY,
    "k": c.HOUR_OF_DAY,
    "K": c.HOUR,
    "h": c.HOUR,
    "m": c.MINUTE,
    "s": c.SECOND,
    "S": c.MILLISECOND,
    "z": c.ZONE_OFFSET,
    "Z": c.ZONE_OFFSET,
    "X": c.ZONE_OFFSET,
}
_NAMES = {c.ERA: ("BC", "AD"), c.MONTH: MONTHS, c.DAY_OF_WEEK: ("", *WEEKDAYS), c.AM_PM: ("AM", "PM")}
_PLAIN = {c.YEAR: 1970, c.MONTH: 0, c.DATE: 1, c.HOUR_OF_DAY: 0, c.MINUTE: 0, c.SECOND: 0, c.MILLISECOND: 0}
_DATE_STYLES = ("EEEE, MMMM d, y", "MMMM d, y", "MMM d, y", "M/d/yy")
_TIME_STYLES = ("h:mm:ss a zzzz", "h:mm:ss a z", "h:mm:ss a", "h:mm a")
_OFFSETS = {
    "GMT": re.compile(r"([+-])([0-9]{1,2}):([0-9]{2})"),
    1: re.compile(r"([+-])([0-9]{2})()"),
    2: re.compile(r"([+-])([0-9]{2})([0-9]{2})"),
    3: re.compile(r"([+-])([0-9]{2}):([0-9]{2})"),
}


class Item(NamedTuple):
    letter: str
    """Empty for literal text."""
    text: str
    is_number: bool


@functools.lru_cache(maxsize=256)
def compile_pattern(pattern: str) -> tuple[Item, ...]:
    items = []
    for found in re.finditer(r"([A-Za-z])\1*|''|'((?:[^']|'')*+)'|[^A-Za-z']+|'", pattern):
        letter, text = found[1] or "", found[0]
        if text == "'":
            raise IllegalArgumentException("Unterminated quote")
        if letter and letter not in _FIELDS:
            raise IllegalArgumentException(f"Illegal pattern character '{letter}'")
        if letter == "X" and len(text) > 3:
            raise IllegalArgumentException(f"invalid ISO 8601 format: length={len(text)}")
        if letter == "z" and len(text) > 3:
            raise lang.Unsupported("the long names of time zones, zzzz, are not supported in a date format")
        is_number = letter not in "GEazZX" and (letter not in "ML" or len(text) < 3)
        items.append(Item(letter, (found[2] or text).replace("''", "'"), is_number))
    return tuple(items)


@functools.lru_cache(maxsize=256)
def _plain_form(pattern: str) -> re.Pattern[str] | None:
    """For the usual pattern, of distinct numbers and no short year: what matches a date that is written as expected."""
    items = compile_pattern(pattern)
    letters = [item.letter for item in items if item.letter]
    if len(set(letters)) < len(letters) or not letters:
        return None
    form = ""
    for place, (letter, text, is_number) in enumerate(items, 1):
        if letter and (not is_number or letter not in "yMdHmsS" or text in ("y", "yy")):
            return None
        digits = f"[0-9]{{{len(text)}}}" if place < len(items) and items[place].is_number else r"[0-9]{1,6}(?![\dE])"
        form += f"(?P<{letter}>{digits})" if letter else re.escape(text)
    return re.compile(form + "".join(f"(?P<{letter}>)" for letter in "yMdHmsS" if letter not in letters))


class DateFormatSymbols:
    def __init__(self, locale: object = "en_US") -> None:
        locales.require_english(locale, "DateFormatSymbols")

    def get_months(self) -> list[str]:
        return [*MONTHS, ""]

    def get_weekdays(self) -> list[str]:
        return ["", *WEEKDAYS]

    def get_short_months(self) -> list[str]:
        return [name[:3] for name in self.get_months()]

    def get_short_weekdays(self) -> list[str]:
        return [name[:3] for name in self.get_weekdays()]


class _Mismatch(Exception):
    pass


class SimpleDateFormat:
    java_name = "java.text.SimpleDateFormat"
    FULL, LONG, MEDIUM, SHORT = range(4)
    DEFAULT = MEDIUM

    def __init__(self, pattern: str = "M/d/yy, h:mm a", locale: object = "en_US") -> None:
        self._locale = lang.unbox(locale)
        self.apply_pattern(pattern)
        self.calendar = Calendar()
        self._made = self.calendar.get_time_in_millis()
        self._century: tuple[int, int] | None = None

    @staticmethod
    def styled(date: int | None, time: int | None, locale: object = "en_US") -> SimpleDateFormat:
        locales.require_english(locale, "a date format's style")
        if not {date, time} <= {None, 0, 1, 2, 3}:
            raise IllegalArgumentException(UnknownMessage("Illegal date or time style"))
        parts = [styles[style] for styles, style in ((_DATE_STYLES, date), (_TIME_STYLES, time)) if style is not None]
        return SimpleDateFormat((" 'at' " if {date, time} <= {0, 1} else ", ").join(parts))

    def apply_pattern(self, pattern: str) -> None:
        self.pattern, self._items = pattern, compile_pattern(lang.unbox(pattern))
        if not locales.is_english(self._locale):
            is_local = any(
                item.letter not in "ZX" and (item.letter in "YwW" or not item.is_number) for item in self._items
            )
            (locales.require_english if is_local else locales.require_same_digits)(
                self._locale, f"the format {pattern}"
            )

    def set_lenient(self, lenient: bool) -> None:
        self.calendar.lenient = lenient

    def set_2_digit_year_start(self, date: Date) -> None:
        self._century = date.get_time(), date.field(0) + 1900

    def _century_start(self) -> tuple[int, int]:
        """The instant and the year from which two-digit years count."""
        if self._century is None:
            start = Calendar()
            start.set_time_in_millis(self._made)
            start.add(c.YEAR, -80)
            self._century = start.get_time_in_millis(), start.get(c.YEAR)
        return self._century

    def format(self, date: Any) -> str:
        if not isinstance(date, Date | int | float) or isinstance(date, bool):
            raise IllegalArgumentException("Cannot format given Object as a Date")
        millis = date.get_time() if isinstance(date, Date) else lang.to_long(date) if isinstance(date, float) else date
        self.calendar.set_time_in_millis(millis)
        return "".join(
            [self._field_text(letter, len(text), number) if letter else text for letter, text, number in self._items]
        )

    def _field_text(self, letter: str, width: int, is_number: bool) -> str:
        calendar, field = self.calendar, _FIELDS[letter]
        if field == c.ZONE_OFFSET:
            return _zone_text(letter, width, calendar.time_zone, calendar.get_time_in_millis())
        value = calendar.get_week_year() if field == _WEEK_YEAR else calendar.get(field)
        if not is_number:
            return _NAMES[field][value][: 3 if width < 4 else None]
        if letter in "yY":
            value = lang.rem(value, 100) if width == 2 else value
        elif letter in "MLkhu":
            value = value + 1 if letter in "ML" else value - (letter == "u") or {"k": 24, "h": 12, "u": 7}[letter]
        return str(value).zfill(width + (value < 0))

    def parse(self, text: str, position: ParsePosition | None = None) -> Date | None:
        calendar, form = self.calendar, _plain_form(self.pattern)
        if form and position is None and calendar.lenient and (found := form.match(lang.unbox(text))):
            year, month, day, *clock, millis = found.group(*"yMdHmsS")
            wall = wall_millis(int(year or 1970), int(month or 1) - 1, int(day or 1), *[int(one or 0) for one in clock])
            return Date(_settle(calendar, wall + int(millis or 0)))
        reading = _Reading(self, lang.unbox(text), position.index if position else 0)
        try:
            date = Date(reading.read(self._items))
        except _Mismatch:
            if position is None:
                raise ParseException(f'Unparseable date: "{text}"', reading.at) from None
            position.error_index = reading.at
            return None
        if position:
            position.index = reading.at
        return date

    def clone(self) -> SimpleDateFormat:
        other = copy.copy(self)
        other.calendar = self.calendar.clone()
        return other


def _settle(calendar: Calendar, wall: int) -> int:
    calendar.set_time_in_millis(lang.long64(wall - calendar.time_zone.wall_offset(wall)))
    return calendar.get_time_in_millis()


def _zone_text(letter: str, width: int, zone: TimeZone, millis: int) -> str:
    if letter == "z":
        return zone.name_at(millis)
    seconds = lang.div(zone.get_offset(millis), 1000)
    if letter == "Z":
        return offset_text(seconds, "")
    return offset_text(seconds, ":" * (width == 3))[: 3 if width == 1 else None] if seconds else "Z"


class _Reading:
    """One text being parsed. `fields` is in the order in which they were last read."""

    def __init__(self, owner: SimpleDateFormat, text: str, at: int) -> None:
        self.owner, self.text, self.at = owner, text, at
        self.fields: dict[int, int] = {}
        self.is_ambiguous = False

    def read(self, items: Sequence[Item]) -> int:
        for place, (letter, text, is_number) in enumerate(items, 1):
            if not letter:
                self._literal(text)
                continue
            start = self.at
            while self.text[self.at : self.at + 1] in (" ", "\t"):
                self.at += 1
            if is_number:
                abuts = place < len(items) and items[place].is_number
                self._number(letter, len(text), start + len(text) if abuts else len(self.text))
            elif letter in "zZX":
                self._zone(letter, len(text))
            else:
                self.at = start  # Blanks are not skipped before a name.
                self._name(_FIELDS[letter])
        try:
            millis = self._instant()
            if self.is_ambiguous and millis < self.owner._century_start()[0]:
                self.fields |= {year: self.fields[year] + 100 for year in self.fields.keys() & {c.YEAR, _WEEK_YEAR}}
                millis = self._instant()
        except IllegalArgumentException:
            raise _Mismatch from None
        return millis

    def _set(self, field: int, value: int) -> None:
        self.fields.pop(field, None)
        self.fields[field] = value

    def _literal(self, text: str) -> None:
        for letter in text:
            if not self.text.startswith(letter, self.at):
                raise _Mismatch
            self.at += 1

    def _number(self, letter: str, width: int, end: int) -> None:
        found = read_integer(self.text, self.at, end) if end <= len(self.text) else None
        if not found:
            raise _Mismatch
        value, after = found
        if letter in "yY":
            if width <= 2 and after - self.at == 2 and self.text[self.at : after].isdecimal():
                start = self.owner._century_start()[1]
                self.is_ambiguous = value == start % 100
                value = start + (value - start) % 100
        elif letter in "ML":
            value -= 1
        elif letter in "kh":
            most = 24 if letter == "k" else 12
            if not self.owner.calendar.lenient and not 1 <= value <= most:
                self.at = after
                raise _Mismatch
            value = 0 if value == most else value
        elif letter == "u":
            value = value % 7 + 1 if 1 <= value <= 7 else value
        self._set(_FIELDS[letter], value)
        self.at = after

    def _takes(self, name: str) -> bool:
        if name and self.text[self.at : self.at + len(name)].lower() == name.lower():
            self.at += len(name)
            return True
        return False

    def _name(self, field: int) -> None:
        for length in (None, 3):
            for value, name in enumerate(_NAMES[field]):
                if self._takes(name[:length]):
                    return self._set(field, value)
        raise _Mismatch

    def _zone(self, letter: str, width: int) -> None:
        if letter == "X":
            is_zero = self.text.startswith("Z", self.at) and self._takes("Z")
            return self._offset(None if is_zero else _OFFSETS[width])
        if self._takes("GMT"):
            return self._offset(_OFFSETS["GMT"] if self.text.startswith(("+", "-"), self.at) else None)
        return self._zone_name() if self.text[self.at : self.at + 2].isalpha() else self._offset(_OFFSETS[2])

    def _offset(self, form: re.Pattern[str] | None) -> None:
        minutes = 0
        if form:
            found = form.match(self.text, self.at)
            if not found or int(found[2]) > 23 or int(found[3] or 0) > 59:
                raise _Mismatch
            minutes, self.at = int(found[1] + "1") * (int(found[2]) * 60 + int(found[3] or 0)), found.end()
        self._set(c.ZONE_OFFSET, minutes * 60_000)
        self._set(c.DST_OFFSET, 0)

    def _zone_name(self) -> None:
        """As in Java, the format keeps the zone that it has read."""
        calendar = self.owner.calendar
        for zone in (calendar.time_zone, TimeZone.get_default(), *map(TimeZone.get_time_zone, NAMED_ZONES.values())):
            for is_summer, name in enumerate(zone.names):
                if self._takes(name):
                    calendar.set_time_zone(zone)
                    if len(set(zone.names)) > 1:
                        self.fields.pop(c.ZONE_OFFSET, None)
                        self._set(c.DST_OFFSET, zone.get_dst_savings() * is_summer)
                    return
        raise lang.Unsupported(f"the name of the time zone in the date {self.text!r} is not one that mrport knows")

    def _instant(self) -> int:
        calendar, fields = self.owner.calendar, self.fields
        if calendar.lenient and fields.keys() <= _PLAIN.keys():
            *parts, millis = (_PLAIN | fields).values()
            return _settle(calendar, wall_millis(*parts) + millis)
        calendar.clear()
        for field, value in fields.items():
            if field != _WEEK_YEAR:
                calendar.set(field, value)
        if [field for field in fields if field in (c.YEAR, _WEEK_YEAR)][-1:] == [_WEEK_YEAR]:
            day = fields.get(c.DAY_OF_WEEK, calendar.first_day_of_week)
            if not 1 <= day <= 7:
                raise lang.Unsupported(f"the date {self.text!r} has a week year and no real day of the week")
            calendar.set_week_date(fields[_WEEK_YEAR], fields.get(c.WEEK_OF_YEAR, 1), day)
        return calendar.get_time_in_millis()
