"""Calendar, which is always Gregorian."""

from __future__ import annotations

import copy
import time
from typing import Any

from mrcore.errors import IllegalArgumentException
from mrport.java import lang
from mrport.java.lang.errors import UnknownMessage
from mrport.java.text.locales import require_english
from mrport.java.time.date import Date, era_year
from mrport.java.time.days import DAY_MILLIS, MONTHS, WEEKDAYS, civil_date, civil_day, iso_day, weekday
from mrport.java.time.zones import TimeZone

ERA, YEAR, MONTH, WEEK_OF_YEAR, WEEK_OF_MONTH, DATE, DAY_OF_YEAR, DAY_OF_WEEK, DAY_OF_WEEK_IN_MONTH = range(9)
AM_PM, HOUR, HOUR_OF_DAY, MINUTE, SECOND, MILLISECOND, ZONE_OFFSET, DST_OFFSET = range(9, 17)
_COUNT = 17
_LEAST = (0, 1, 0, 1, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, -46_800_000, 0)
_MOST = (1, 292_278_994, 11, 53, 6, 31, 366, 7, 6, 1, 11, 23, 59, 59, 999, 50_400_000, 7_200_000)
_MILLIS = {HOUR: 3_600_000, HOUR_OF_DAY: 3_600_000, MINUTE: 60_000, SECOND: 1000, MILLISECOND: 1}
_WEEKS = (WEEK_OF_YEAR, WEEK_OF_MONTH, DAY_OF_WEEK_IN_MONTH)
_UNSET, _COMPUTED = 0, 1


class Calendar:
    """Each field has a stamp that says when it was set: where fields disagree, the latest decide."""

    java_name = "java.util.GregorianCalendar"
    ERA, YEAR, MONTH, WEEK_OF_YEAR, WEEK_OF_MONTH, DATE, DAY_OF_YEAR, DAY_OF_WEEK, DAY_OF_WEEK_IN_MONTH = range(9)
    AM_PM, HOUR, HOUR_OF_DAY, MINUTE, SECOND, MILLISECOND, ZONE_OFFSET, DST_OFFSET, FIELD_COUNT = range(9, 18)
    DAY_OF_MONTH = DATE
    SUNDAY, MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY = range(1, 8)
    JANUARY, FEBRUARY, MARCH, APRIL, MAY, JUNE, JULY, AUGUST, SEPTEMBER, OCTOBER, NOVEMBER, DECEMBER = range(12)
    AM, PM = BC, AD = 0, 1
    SHORT, LONG = 1, 2

    def __init__(self, *given: Any) -> None:
        """Calendar([zone][, locale]), which is at the present, or Calendar(year, month, day[, hour ...])."""
        self.time_zone, self.lenient = TimeZone.get_default(), True
        self.first_day_of_week = self.minimal_days_in_first_week = 1
        self._fields: list[int] = []
        self._stamps: list[int] = []
        self._is_stale = False
        self._millis: int | None = time.time_ns() // 10**6
        if given and isinstance(given[0], int):
            self.clear()
            self.set(*given, *[0] * (6 - len(given)))
            return
        for one in given:
            if isinstance(one, TimeZone):
                self.time_zone = one
            else:
                require_english(one, "a Calendar")

    def get_time_in_millis(self) -> int:
        if self._millis is None:
            self._resolve()
        assert self._millis is not None
        return self._millis

    def set_time_in_millis(self, millis: int) -> None:
        self._millis, self._fields, self._is_stale = millis, [], False

    def get_time(self) -> Date:
        return Date(self.get_time_in_millis())

    def set_time(self, date: Date) -> None:
        self.set_time_in_millis(date.get_time())

    def set_time_zone(self, zone: TimeZone) -> None:
        """As in Java, a `set` that comes next keeps the other fields as they were in the old zone."""
        self._spread()
        self.time_zone, self._is_stale = zone, True

    def set_first_day_of_week(self, day: int) -> None:
        self._count_weeks(day, self.minimal_days_in_first_week)

    def set_minimal_days_in_first_week(self, days: int) -> None:
        self._count_weeks(self.first_day_of_week, days)

    def _count_weeks(self, *rule: int) -> None:
        if rule == (self.first_day_of_week, self.minimal_days_in_first_week):
            return
        self._spread()
        self.first_day_of_week, self.minimal_days_in_first_week = rule
        other = self.clone()
        other.lenient = True
        other.clear(WEEK_OF_MONTH)
        other.clear(WEEK_OF_YEAR)
        for field in (WEEK_OF_MONTH, WEEK_OF_YEAR):
            if self._stamps[field] == _COMPUTED:
                self._fields[field] = other.get(field)

    def get(self, field: int) -> int:
        if self._millis is None:
            self._resolve()
        if self._is_stale or not self._fields:
            self._fields, self._is_stale = [], False
            self._spread()
        if field >= ZONE_OFFSET:
            self.time_zone.saving_at(0)  # Which fails for the few zones where it would be wrong.
        return self._fields[lang.index(field)]

    def set(self, *values: int) -> None:
        """set(field, value) or set(year, month, day[, hour, minute[, second]])."""
        self._spread()
        fields = (YEAR, MONTH, DATE, HOUR_OF_DAY, MINUTE, SECOND)
        for field, value in [values] if len(values) == 2 else zip(fields, values, strict=False):
            self._fields[lang.index(field)] = value
            self._stamps[field] = max(*self._stamps, _COMPUTED) + 1
        self._millis = None

    def clear(self, field: int | None = None) -> None:
        if field is None:
            self._fields, self._stamps = [0] * _COUNT, [_UNSET] * _COUNT
        else:
            self._spread()
            self._fields[lang.index(field)] = self._stamps[field] = _UNSET
        self._millis = None

    def is_set(self, field: int) -> bool:
        self._spread()
        return self._stamps[lang.index(field)] != _UNSET

    def _spread(self) -> None:
        if not self._fields:
            millis = self.get_time_in_millis()
            self._fields, self._stamps = self._fields_at(millis, *self.time_zone.offsets(millis)), [_COMPUTED] * _COUNT

    def _fields_at(self, millis: int, offset: int, saving: int) -> list[int]:
        days, clock = divmod(millis + offset, DAY_MILLIS)
        year, month, day = civil_date(days)
        hour, new_year = clock // 3_600_000, civil_day(year, 1, 1)
        week = (days - self._first_week(new_year)) // 7 + 1
        if week < 1:
            week = (days - self._first_week(civil_day(year - 1, 1, 1))) // 7 + 1
        elif week > 51 and days >= self._first_week(civil_day(year + 1, 1, 1)):
            week = 1
        weeks = week, (days - self._first_week(days - day + 1)) // 7 + 1
        within = day, days - new_year + 1, weekday(days) + 1, (day + 6) // 7
        hours = hour // 12, hour % 12, hour, clock // 60_000 % 60, clock // 1000 % 60, clock % 1000
        return [int(year > 0), era_year(year), month - 1, *weeks, *within, *hours, offset - saving, saving]

    def _first_week(self, start: int) -> int:
        """The day on which week 1 begins, for a month or year that begins on `start`."""
        first = _on_or_after(start, self.first_day_of_week)
        return first - 7 if first - start >= self.minimal_days_in_first_week else first

    def _resolve(self) -> None:
        given, stamps = self._fields, self._stamps
        wall = self._day() * DAY_MILLIS + self._clock()
        offset = self.time_zone.wall_offset(wall)
        if stamps[ZONE_OFFSET] > _COMPUTED or stamps[DST_OFFSET] > _COMPUTED:
            saving = self.time_zone.offsets(wall - offset)[1]
            standard = given[ZONE_OFFSET] if stamps[ZONE_OFFSET] > _COMPUTED else offset - saving
            saving = given[DST_OFFSET] if stamps[DST_OFFSET] > _COMPUTED else saving
            offset = standard + saving
            fields = self._fields_at(wall - offset, offset, saving)
        else:
            fields = self._fields_at(wall - offset, *self.time_zone.offsets(wall - offset))
        for field in () if self.lenient else range(_COUNT):
            in_range = _LEAST[field] <= given[field] <= _MOST[field]
            if stamps[field] > _COMPUTED and not (in_range and given[field] == fields[field]):
                raise IllegalArgumentException(UnknownMessage(f"Field {field} of a strict Calendar is {given[field]}"))
        self._stamps = [_COMPUTED] * _COUNT
        self._millis, self._fields, self._is_stale = lang.long64(wall - offset), fields, False

    def _both(self, first: int, second: int) -> int:
        return self._stamps[first] and self._stamps[second] and max(self._stamps[first], self._stamps[second])

    def _clock(self) -> int:
        fields, stamps = self._fields, self._stamps
        is_whole = stamps[HOUR_OF_DAY] and stamps[HOUR_OF_DAY] >= self._both(HOUR, AM_PM)
        hour = fields[HOUR_OF_DAY] if is_whole else fields[HOUR] + 12 * fields[AM_PM]
        return ((hour * 60 + fields[MINUTE]) * 60 + fields[SECOND]) * 1000 + fields[MILLISECOND]

    def _deciding_field(self) -> int:
        stamps = self._stamps
        ranks = {DATE: stamps[DATE], **{week: self._both(week, DAY_OF_WEEK) for week in _WEEKS}}
        ranks[DAY_OF_YEAR] = stamps[DAY_OF_YEAR]
        if not any(ranks.values()):
            ranks |= {week: stamps[week] for week in _WEEKS}
            ranks[DAY_OF_WEEK_IN_MONTH] = max(stamps[DAY_OF_WEEK_IN_MONTH], stamps[DAY_OF_WEEK])
        latest = [field for field, rank in ranks.items() if rank == max(ranks.values())]
        if DATE in latest:
            return DATE
        in_month = [field for field in _WEEKS[1:] if field in latest]
        if any(stamps[field] >= stamps[WEEK_OF_YEAR] for field in in_month):
            return max(in_month, key=stamps.__getitem__)
        return DAY_OF_YEAR if DAY_OF_YEAR in latest else WEEK_OF_YEAR

    def _day(self) -> int:
        fields, stamps, deciding = self._fields, self._stamps, self._deciding_field()
        year = fields[YEAR] if stamps[YEAR] else 1970
        if stamps[ERA] and fields[ERA] != 1:
            if fields[ERA]:
                raise IllegalArgumentException("Invalid era")
            year = 1 - year
        month, count = fields[MONTH] + 1, fields[deciding] if stamps[deciding] else 1
        if deciding in (DATE, DAY_OF_YEAR):
            return civil_day(year, month, count) if deciding == DATE else civil_day(year, 1, 1) + count - 1
        wanted = fields[DAY_OF_WEEK] if stamps[DAY_OF_WEEK] else self.first_day_of_week
        if deciding == DAY_OF_WEEK_IN_MONTH:
            start = civil_day(year, month + (count < 0), 1)
            return _on_or_after(start + 7 * (count - (count >= 0)), wanted)
        start = self._first_week(civil_day(year, month if deciding == WEEK_OF_MONTH else 1, 1))
        return _on_or_after(start, wanted) + 7 * (count - 1)

    def _year(self) -> int:
        return self.get(YEAR) if self.get(ERA) else 1 - self.get(YEAR)

    def _month_length(self, year: int, month: int) -> int:
        return civil_date(civil_day(year, month + 2, 1) - 1)[2]

    def _move_month(self, year: int, month: int) -> None:
        day, era = self.get(DATE), self.get(ERA)
        self.set(YEAR, era_year(year))
        self.set(MONTH, month)
        if era != (year > 0):
            self.set(ERA, 1 - era)
        if day > self._month_length(year, month):
            self.set(DATE, self._month_length(year, month))

    def add(self, field: int, amount: int) -> None:
        if not amount:
            return
        if not 0 <= field < ZONE_OFFSET:
            raise IllegalArgumentException
        if field in _MILLIS:
            self.set_time_in_millis(self.get_time_in_millis() + amount * _MILLIS[field])
        elif field in (YEAR, MONTH):
            years, month = divmod(self.get(MONTH) + amount * (12 if field == YEAR else 1), 12)
            self._move_month(self._year() + years, month)
        elif field == ERA:
            self.set(ERA, min(max(self.get(ERA) + amount, 0), 1))
        else:
            self._add_wall(amount * DAY_MILLIS * (14 if field in _WEEKS else 1 if field == AM_PM else 2) // 2)

    def _add_wall(self, span: int) -> None:
        """The clock's reading is kept across a change of offset, unless that would change the day."""
        millis, offset_at = self.get_time_in_millis() + span, self.time_zone.get_offset
        self.get(ERA)
        offset = self._fields[ZONE_OFFSET] + self._fields[DST_OFFSET]
        kept = millis + offset - offset_at(millis)
        is_same_day = (kept + offset_at(kept)) // DAY_MILLIS == (millis + offset) // DAY_MILLIS
        self.set_time_in_millis(kept if is_same_day else millis)

    def roll(self, field: int, amount: int | bool) -> None:
        amount = (1 if amount else -1) if isinstance(amount, bool) else amount
        if not amount:
            return
        if field not in (YEAR, MONTH, DATE, DAY_OF_YEAR, MINUTE, SECOND, MILLISECOND):
            raise lang.Unsupported(f"Calendar.roll is not supported for field {field}")
        least = _LEAST[field]
        value = least + (self.get(field) + amount - least) % (self.get_actual_maximum(field) - least + 1)
        self.set(field, value)
        if field == MONTH and self._fields[DATE] > (length := self._month_length(self._fields[YEAR], value)):
            self.set(DATE, length)

    def get_minimum(self, field: int) -> int:
        return _LEAST[lang.index(field)]

    def get_maximum(self, field: int) -> int:
        return _MOST[lang.index(field)]

    def get_actual_minimum(self, field: int) -> int:
        return self.get_minimum(field)

    def get_actual_maximum(self, field: int) -> int:
        other = self.clone()
        other.lenient = True
        year, month = other._year(), other.get(MONTH)
        new_year, next_year = civil_day(year, 1, 1), civil_day(year + 1, 1, 1)
        first, length = civil_day(year, month + 1, 1), self._month_length(year, month)
        return {
            DATE: length,
            DAY_OF_YEAR: next_year - new_year,
            WEEK_OF_YEAR: (self._first_week(next_year) - self._first_week(new_year)) // 7,
            WEEK_OF_MONTH: (first + length - 1 - self._first_week(first)) // 7 + 1,
            DAY_OF_WEEK_IN_MONTH: (length - (other.get(DATE) - 1) % 7 + 6) // 7,
        }.get(field, self.get_maximum(field))

    def get_week_year(self) -> int:
        week, month = self.get(WEEK_OF_YEAR), self.get(MONTH)
        return self._year() + (week == 1 and month == 11) - (week > 51 and month == 0)

    def set_week_date(self, year: int, week: int, day_of_week: int) -> None:
        if not 1 <= day_of_week <= 7:
            raise IllegalArgumentException(f"invalid dayOfWeek: {day_of_week}")
        day = _on_or_after(self._first_week(civil_day(year, 1, 1)), day_of_week) + 7 * (week - 1)
        if not self.lenient and (min(year, week) < 1 or day >= self._first_week(civil_day(year + 1, 1, 1))):
            raise IllegalArgumentException
        year, month, date = civil_date(day)
        self.set(ERA, int(year > 0))
        self.set(era_year(year), month - 1, date)
        self._stamps[WEEK_OF_YEAR] = self._stamps[DAY_OF_WEEK] = _COMPUTED  # They need not agree with the date.
        self.get_time_in_millis()

    def is_leap_year(self, year: int) -> bool:
        return year % 4 == 0 if year < 1583 else iso_day(year, 3, 1) - iso_day(year, 2, 1) == 29

    def get_display_name(self, field: int, style: int, locale: object) -> str | None:
        require_english(locale, "a Calendar's names")
        if style not in (1, 2) or field == ERA:
            raise lang.Unsupported("Calendar.getDisplayName is supported for SHORT and LONG names, but not of eras")
        names = {MONTH: MONTHS, DAY_OF_WEEK: ("", *WEEKDAYS), AM_PM: ("AM", "PM")}.get(field)
        return names[self.get(field)][: 3 if style == 1 else None] if names else None

    def clone(self) -> Calendar:
        other = copy.copy(self)
        other._fields, other._stamps = self._fields.copy(), self._stamps.copy()
        return other

    def _peek(self) -> int:
        """The time, without settling the fields."""
        other = self.clone()
        other.lenient = True
        return other.get_time_in_millis()

    def compare_to(self, other: Calendar) -> int:
        gap = self._peek() - other._peek()
        return (gap > 0) - (gap < 0)

    def before(self, other: object) -> bool:
        return isinstance(other, Calendar) and self.compare_to(other) < 0

    def after(self, other: object) -> bool:
        return isinstance(other, Calendar) and self.compare_to(other) > 0

    def _key(self) -> tuple[object, ...]:
        return self._peek(), self.lenient, self.first_day_of_week, self.minimal_days_in_first_week, self.time_zone

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Calendar) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def hash_code(self) -> int:
        return self.time_zone.hash_code()

    def __str__(self) -> str:
        raise lang.Unsupported("the text of a Calendar is not supported; use its getTime()")


def _on_or_after(day: int, day_of_week: int) -> int:
    return day + (day_of_week - 1 - weekday(day)) % 7
