"""LocalDate, LocalTime and LocalDateTime."""

from __future__ import annotations

from calendar import isleap
from typing import TYPE_CHECKING, Any, ClassVar, Self

from mrport.java import lang
from mrport.java.lang.errors import UnknownMessage
from mrport.java.lang.objects import fold
from mrport.java.time.amounts import Value
from mrport.java.time.date import Timestamp
from mrport.java.time.days import iso_date, iso_day
from mrport.java.time.errors import DateTimeException, UnsupportedTemporalTypeException, exact, toward_zero
from mrport.java.time.fields import DAY, SECOND, ChronoField, ChronoUnit, DayOfWeek, Month

if TYPE_CHECKING:
    from mrport.java.time.offsets import ZoneId

F = ChronoField


class Temporal(Value):
    """`date`, `time`, `instant` and `zone` are those that it has."""

    date: Any = None
    time: Any = None
    instant: Any = None
    zone: Any = None
    offset: Any = None
    _iso: ClassVar[str]

    @classmethod
    def from_(cls, other: Any) -> Self:
        found = cls._within(lang.unbox(other))
        if found is None:
            raise DateTimeException(UnknownMessage(f"Unable to obtain {cls.__name__} from {type(other).__name__}"))
        return found  # type: ignore[no-any-return]

    @classmethod
    def _within(cls, other: Any) -> Any:
        raise NotImplementedError

    @classmethod
    def now(cls, zone: ZoneId | None = None) -> Self:
        from mrport.java.time import instants, offsets

        return cls.from_(instants.Instant.present().at_zone(zone or offsets.ZoneId.system_default()))

    @classmethod
    def parse(cls, text: object, formatter: Any = None) -> Self:
        from mrport.java.time.formats import DateTimeFormatter

        return (formatter or getattr(DateTimeFormatter, cls._iso)).parse(text, cls)  # type: ignore[no-any-return]

    def format(self, formatter: Any) -> str:
        return str(formatter.format(self))

    def get_long(self, field: ChronoField) -> int:
        if field.nanos and self.time:
            return field.on_clock(self.time.nano_of_day)
        if self.instant and field.nanos and field.name.endswith("OF_SECOND"):
            return field.on_clock(self.instant.nano)
        if self.instant and field is F.INSTANT_SECONDS:
            return int(self.instant.seconds)
        if self.offset and field is F.OFFSET_SECONDS:
            return int(self.offset.total_seconds)
        if self.date and (name := _DATE_FIELDS.get(field)):
            return int(getattr(self.date, name))
        raise field.unsupported()

    def get(self, field: ChronoField) -> int:
        if field.most >= 2**31:
            raise UnsupportedTemporalTypeException(UnknownMessage(f"{field} needs getLong"))
        return self.get_long(field)

    def plus(self, amount: Any, unit: ChronoUnit | None = None) -> Any:
        return self._moved(amount, unit) if unit else amount.add_to(self)

    def minus(self, amount: Any, unit: ChronoUnit | None = None) -> Any:
        return self.plus(-amount if unit else amount.negated(), unit)

    def _moved(self, count: int, unit: ChronoUnit) -> Any:
        raise NotImplementedError

    def nanos_until(self, end: Any) -> int:
        return int(self.from_(end)._key() - self._key())

    def until(self, end: Any, unit: ChronoUnit) -> int:
        return exact(toward_zero(self.nanos_until(end), unit.fixed_nanos()))


_DATE_FIELDS = {
    **{field: field.name.lower() for field in (F.DAY_OF_MONTH, F.DAY_OF_YEAR, F.EPOCH_DAY, F.YEAR, F.YEAR_OF_ERA)},
    F.MONTH_OF_YEAR: "month_value",
    F.DAY_OF_WEEK: "weekday_number",
}


class LocalDate(Temporal):
    _iso = "ISO_LOCAL_DATE"

    def __init__(self, epoch_day: int) -> None:
        self.epoch_day = F.EPOCH_DAY.check(epoch_day)
        self.year, self.month_value, self.day_of_month = iso_date(epoch_day)

    @staticmethod
    def of(year: int, month: int | Month, day: int) -> LocalDate:
        number = month.get_value() if isinstance(month, Month) else month
        date = LocalDate(iso_day(F.YEAR.check(year), F.MONTH_OF_YEAR.check(number), F.DAY_OF_MONTH.check(day)))
        if date.day_of_month != day:
            raise DateTimeException(UnknownMessage(f"Invalid date {year}-{number}-{day}"))
        return date

    @staticmethod
    def of_year_day(year: int, day: int) -> LocalDate:
        if F.DAY_OF_YEAR.check(day) > 365 + isleap(year):
            raise DateTimeException(f"Invalid date 'DayOfYear 366' as '{year}' is not a leap year")
        return LocalDate(iso_day(F.YEAR.check(year), 1, day))

    @staticmethod
    def clamped(year: int, month: int, day: int) -> LocalDate:
        """The last of the month, if it is too short."""
        length = Month.of(F.MONTH_OF_YEAR.check(month)).length(isleap(year))
        return LocalDate.of(year, month, min(F.DAY_OF_MONTH.check(day), length))

    @classmethod
    def _within(cls, other: Any) -> Any:
        return other.date

    date = property(lambda self: self)
    month = property(lambda self: Month.of(self.month_value))
    weekday_number = property(lambda self: (self.epoch_day + 3) % 7 + 1)
    day_of_week = property(lambda self: DayOfWeek.of(self.weekday_number))
    day_of_year = property(lambda self: self.epoch_day - iso_day(self.year, 1, 0))
    year_of_era = property(lambda self: max(self.year, 1 - self.year))

    def _key(self) -> int:
        return self.epoch_day

    def is_leap_year(self) -> bool:
        return isleap(self.year)

    def length_of_month(self) -> int:
        return int(self.month.length(self.is_leap_year()))

    def length_of_year(self) -> int:
        return 365 + self.is_leap_year()

    def _moved(self, count: int, unit: ChronoUnit) -> LocalDate:
        unit.require(unit.is_date_based())
        if not unit.months:
            return LocalDate(self.epoch_day + count * (unit.nanos // DAY))
        years, month = divmod(self.month_value - 1 + count * unit.months, 12)
        return LocalDate.clamped(self.year + years, month + 1, self.day_of_month)

    def with_(self, field: ChronoField, value: int) -> LocalDate:
        field.check(value)
        if field in (F.YEAR, F.YEAR_OF_ERA):
            year = 1 - value if field is F.YEAR_OF_ERA and self.year < 1 else value
            return LocalDate.clamped(year, self.month_value, self.day_of_month)
        if field is F.MONTH_OF_YEAR:
            return LocalDate.clamped(self.year, value, self.day_of_month)
        if field is F.DAY_OF_MONTH:
            return LocalDate.of(self.year, self.month_value, value)
        if field is F.DAY_OF_YEAR:
            return LocalDate.of_year_day(self.year, value)
        return LocalDate(self.epoch_day + value - self.get_long(field))

    def nanos_until(self, end: Any) -> int:
        raise UnsupportedTemporalTypeException("Unsupported unit: Seconds")

    def _packed(self) -> int:
        return (self.year * 12 + self.month_value) * 32 + self.day_of_month

    def until(self, end: Any, unit: ChronoUnit) -> int:
        last = LocalDate.from_(end)
        unit.require(unit.is_date_based())
        if unit.months:
            return toward_zero(last._packed() - self._packed(), 32 * unit.months)
        return toward_zero(last.epoch_day - self.epoch_day, unit.nanos // DAY)

    def at_time(self, *time: Any) -> LocalDateTime:
        return LocalDateTime(self, LocalTime.of(*time) if len(time) > 1 else time[0])

    def at_start_of_day(self, *zone: ZoneId) -> Any:
        start = self.at_time(LocalTime.MIDNIGHT)
        return start.at_zone(*zone) if zone else start

    def compare_to(self, other: LocalDate) -> int:
        return self.year - other.year or self.month_value - other.month_value or self.day_of_month - other.day_of_month

    def hash_code(self) -> int:
        return lang.int32(self.year & 0xFFFFF800 ^ (self.year << 11) + (self.month_value << 6) + self.day_of_month)

    def __str__(self) -> str:
        year = f"{self.year:04}" if 0 <= self.year <= 9999 else f"{self.year:+05}"
        return f"{year}-{self.month_value:02}-{self.day_of_month:02}"


class LocalTime(Temporal):
    _iso = "ISO_LOCAL_TIME"
    MIN: ClassVar[LocalTime]
    MIDNIGHT: ClassVar[LocalTime]
    NOON: ClassVar[LocalTime]
    MAX: ClassVar[LocalTime]

    def __init__(self, nano_of_day: int) -> None:
        self.nano_of_day = F.NANO_OF_DAY.check(nano_of_day)
        self.second_of_day, self.nano = divmod(nano_of_day, SECOND)
        self.hour, self.minute, self.second = (
            self.second_of_day // 3600,
            self.second_of_day // 60 % 60,
            self.second_of_day % 60,
        )

    @staticmethod
    def of(*parts: int) -> LocalTime:
        fields = F.HOUR_OF_DAY, F.MINUTE_OF_HOUR, F.SECOND_OF_MINUTE, F.NANO_OF_SECOND
        return LocalTime(sum(field.check(part) * field.nanos for field, part in zip(fields, parts, strict=False)))

    @classmethod
    def _within(cls, other: Any) -> Any:
        return other.time

    time = property(lambda self: self)

    def _key(self) -> int:
        return self.nano_of_day

    def _moved(self, count: int, unit: ChronoUnit) -> LocalTime:
        unit.require(unit.is_time_based())
        return LocalTime((self.nano_of_day + count * unit.nanos) % DAY)

    def with_(self, field: ChronoField, value: int) -> LocalTime:
        change = field.check(value) % (field.most + 1 - field.least) - self.get_long(field) % (
            field.most + 1 - field.least
        )
        nanos = self.nano_of_day + change * field.nanos
        return LocalTime(nanos - nanos % field.nanos if field.nanos < SECOND else nanos)

    def truncated_to(self, unit: ChronoUnit) -> LocalTime:
        return LocalTime(self.nano_of_day - self.nano_of_day % unit.fixed_nanos())

    def until(self, end: Any, unit: ChronoUnit) -> int:
        unit.require(unit.is_time_based())
        return super().until(end, unit)

    def compare_to(self, other: LocalTime) -> int:
        return self.is_after(other) - self.is_before(other)

    def hash_code(self) -> int:
        return fold(self.nano_of_day)

    def with_seconds(self) -> str:
        """With as many groups of three decimals as it needs."""
        fraction = f".{self.nano:09}".removesuffix("000").removesuffix("000") * bool(self.nano)
        return f"{self.hour:02}:{self.minute:02}:{self.second:02}{fraction}"

    def __str__(self) -> str:
        return self.with_seconds()[: None if self.second or self.nano else 5]


LocalTime.MIN = LocalTime.MIDNIGHT = LocalTime(0)
LocalTime.NOON, LocalTime.MAX = LocalTime(DAY // 2), LocalTime(DAY - 1)


class LocalDateTime(Temporal):
    _iso = "ISO_LOCAL_DATE_TIME"

    def __init__(self, date: LocalDate, time: LocalTime) -> None:
        self.date, self.time = lang.unbox(date), lang.unbox(time)

    @staticmethod
    def of(*parts: Any) -> LocalDateTime:
        return LocalDateTime(*parts) if len(parts) == 2 else LocalDate.of(*parts[:3]).at_time(*parts[3:])

    @staticmethod
    def of_wall(nanos: int) -> LocalDateTime:
        return LocalDateTime(LocalDate(nanos // DAY), LocalTime(nanos % DAY))

    @staticmethod
    def of_epoch_second(second: int, nano: int, offset: Any) -> LocalDateTime:
        return LocalDateTime.of_wall((second + offset.total_seconds) * SECOND + F.NANO_OF_SECOND.check(nano))

    @staticmethod
    def of_timestamp(stamp: Timestamp) -> LocalDateTime:
        year, month, *rest = map(stamp.field, range(6))
        return LocalDateTime.of(year + 1900, month + 1, *rest, stamp.nanos)

    def to_timestamp(self) -> Timestamp:
        date, time = self.date, self.time
        clock = time.hour, time.minute, time.second, time.nano
        return Timestamp(date.year - 1900, date.month_value - 1, date.day_of_month, *clock)

    @classmethod
    def _within(cls, other: Any) -> Any:
        return other.date and other.time and LocalDateTime(other.date, other.time)

    def _key(self) -> int:
        return int(self.date.epoch_day * DAY + self.time.nano_of_day)

    wall = property(_key)

    def _moved(self, count: int, unit: ChronoUnit) -> LocalDateTime:
        if unit.months:
            return LocalDateTime(self.date.plus(count, unit), self.time)
        if unit is ChronoUnit.HALF_DAYS:  # JDK 17 takes each 256 of them for one day.
            count -= 254 * toward_zero(count, 256)
        return LocalDateTime.of_wall(self.wall + count * unit.nanos)

    def with_(self, field: ChronoField, value: int) -> LocalDateTime:
        if field.nanos:
            return LocalDateTime(self.date, self.time.with_(field, value))
        return LocalDateTime(self.date.with_(field, value), self.time)

    def truncated_to(self, unit: ChronoUnit) -> LocalDateTime:
        return LocalDateTime(self.date, self.time.truncated_to(unit))

    def until(self, end: Any, unit: ChronoUnit) -> int:
        if unit.is_time_based():
            return super().until(end, unit)
        last = LocalDateTime.from_(end)
        is_short = last.date.is_after(self.date) and last.time.is_before(self.time)
        is_short_back = last.date.is_before(self.date) and last.time.is_after(self.time)
        return int(self.date.until(LocalDate(last.date.epoch_day - is_short + is_short_back), unit))

    def at_zone(self, zone: ZoneId) -> Any:
        from mrport.java.time.instants import ZonedDateTime

        return ZonedDateTime.of_local(self, zone)

    def compare_to(self, other: LocalDateTime) -> int:
        return int(self.date.compare_to(other.date) or self.time.compare_to(other.time))

    def hash_code(self) -> int:
        return int(self.date.hash_code() ^ self.time.hash_code())

    def __str__(self) -> str:
        return f"{self.date}T{self.time}"
