"""Duration and Period."""

from __future__ import annotations

import re
from typing import Any, ClassVar

from mrport.java import lang
from mrport.java.lang.objects import fold
from mrport.java.time.errors import exact, toward_zero, unparsed
from mrport.java.time.fields import DAY, SECOND, ChronoUnit

_PART = "(?:([-+]?[0-9]+){})?"
_DURATION = (
    "([-+]?)P(?=.)"
    + _PART.format("D")
    + "(?:T(?=.)"
    + "".join(map(_PART.format, ("H", "M", "(?:[.,]([0-9]{0,9}))?S")))
    + ")?"
)
_PERIOD = "([-+]?)P(?=.)" + "".join(map(_PART.format, "YMWD"))


class Value:
    """Equal, and ordered, by `_key`."""

    def _key(self) -> Any:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and type(other) is type(self) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def is_before(self, other: Value) -> bool:
        return bool(self._key() < other._key())

    def is_after(self, other: Value) -> bool:
        return other.is_before(self)

    def is_equal(self, other: Value) -> bool:
        return not (self.is_before(other) or self.is_after(other))


class Nanos(Value):
    """What Duration and Instant share."""

    def __init__(self, nanos: int) -> None:
        self.nanos, self.seconds, self.nano = nanos, exact(nanos // SECOND), nanos % SECOND

    def _key(self) -> int:
        return self.nanos

    def compare_to(self, other: Nanos) -> int:
        return lang.compare(self.seconds, other.seconds) or self.nano - other.nano

    def hash_code(self) -> int:
        return lang.int32(fold(self.seconds) + 51 * self.nano)


class Duration(Nanos):
    ZERO: ClassVar[Duration]

    @staticmethod
    def of(amount: int, unit: ChronoUnit) -> Duration:
        return Duration(amount * unit.fixed_nanos())

    @staticmethod
    def between(start: Any, end: Any) -> Duration:
        return Duration(start.nanos_until(end))

    @staticmethod
    def parse(text: object) -> Duration:
        found = re.fullmatch(_DURATION, str(lang.unbox(text)), re.IGNORECASE | re.ASCII)
        if not found:
            raise unparsed(text)
        sizes = (DAY, 3600 * SECOND, 60 * SECOND, SECOND)
        nanos = sum(int(part or 0) * size for part, size in zip(found.groups()[1:], sizes, strict=False))
        nanos += int((found[6] or "").ljust(9, "0")) * (-1 if (found[5] or "").startswith("-") else 1)
        return Duration(nanos * int(f"{found[1]}1"))

    def to(self, unit: ChronoUnit) -> int:
        if unit.nanos >= SECOND:
            return toward_zero(self.seconds, unit.nanos // SECOND)
        return exact(toward_zero(self.nanos, unit.nanos))

    def plus(self, amount: Any, unit: ChronoUnit | None = None) -> Duration:
        return Duration(self.nanos + (Duration.of(amount, unit) if unit else amount).nanos)

    def minus(self, amount: Any, unit: ChronoUnit | None = None) -> Duration:
        return self.plus(-amount if unit else amount.negated(), unit)

    def multiplied_by(self, factor: int) -> Duration:
        return Duration(self.nanos * factor)

    def divided_by(self, divisor: int | Duration) -> Any:
        if isinstance(divisor, Duration):
            return exact(toward_zero(self.nanos, divisor.nanos))
        if not divisor:
            raise lang.ArithmeticException("Cannot divide by zero")
        return Duration(toward_zero(self.nanos, divisor))

    def negated(self) -> Duration:
        return Duration(-self.nanos)

    def abs(self) -> Duration:
        return Duration(abs(self.nanos))

    def is_zero(self) -> bool:
        return not self.nanos

    def is_negative(self) -> bool:
        return self.nanos < 0

    def add_to(self, temporal: Any) -> Any:
        moved = temporal.plus(self.seconds, ChronoUnit.SECONDS) if self.seconds else temporal
        return moved.plus(self.nano, ChronoUnit.NANOS) if self.nano else moved

    def __str__(self) -> str:
        minutes, nanos = divmod(abs(self.nanos), 60 * SECOND)
        seconds = f"{nanos // SECOND}.{nanos % SECOND:09}".rstrip("0").rstrip(".")
        parts = zip((str(minutes // 60), str(minutes % 60), seconds), "HMS", strict=True)
        return "PT" + ("".join("-" * (self.nanos < 0) + part + mark for part, mark in parts if part != "0") or "0S")


class Period(Value):
    ZERO: ClassVar[Period]

    def __init__(self, years: int = 0, months: int = 0, days: int = 0) -> None:
        self.years, self.months, self.days = (exact(part, 32) for part in (years, months, days))

    @staticmethod
    def between(start: Any, end: Any) -> Period:
        months = start.until(end, ChronoUnit.MONTHS)
        days = end.day_of_month - start.day_of_month
        if days < 0 < (end.year - start.year) * 12 + end.month_value - start.month_value:
            days = end.epoch_day - start.plus(months, ChronoUnit.MONTHS).epoch_day
        elif days > 0 and end.is_before(start):
            days -= end.length_of_month()
        return Period(0, months, days).normalized()

    @staticmethod
    def parse(text: object) -> Period:
        found = re.fullmatch(_PERIOD, str(lang.unbox(text)), re.IGNORECASE | re.ASCII)
        if not found:
            raise unparsed(text)
        years, months, weeks, days = (int(part or 0) for part in found.groups()[1:])
        return Period(years, months, weeks * 7 + days).multiplied_by(int(f"{found[1]}1"))

    def _key(self) -> tuple[int, int, int]:
        return self.years, self.months, self.days

    def to_total_months(self) -> int:
        return self.years * 12 + self.months

    def normalized(self) -> Period:
        years = toward_zero(self.to_total_months(), 12)
        return Period(years, self.to_total_months() - 12 * years, self.days)

    def plus(self, other: Period) -> Period:
        return Period(self.years + other.years, self.months + other.months, self.days + other.days)

    def minus(self, other: Period) -> Period:
        return self.plus(other.negated())

    def multiplied_by(self, factor: int) -> Period:
        return Period(*(part * factor for part in self._key()))

    def negated(self) -> Period:
        return self.multiplied_by(-1)

    def is_zero(self) -> bool:
        return not any(self._key())

    def is_negative(self) -> bool:
        return min(self._key()) < 0

    def add_to(self, temporal: Any) -> Any:
        if hasattr(temporal, "with_local"):
            return temporal.with_local(self.add_to(temporal.local))
        moved = temporal.plus(self.to_total_months(), ChronoUnit.MONTHS) if self.to_total_months() else temporal
        return moved.plus(self.days, ChronoUnit.DAYS) if self.days else moved

    def hash_code(self) -> int:
        return lang.int32(
            self.years + lang.Integer.rotate_left(self.months, 8) + lang.Integer.rotate_left(self.days, 16)
        )

    def __str__(self) -> str:
        return "P" + ("".join(f"{part}{mark}" for part, mark in zip(self._key(), "YMD", strict=True) if part) or "0D")


Duration.ZERO, Period.ZERO = Duration(0), Period()
