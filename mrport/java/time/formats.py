"""DateTimeFormatter, which resolves what it reads as Java's default, smart style does."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self

from mrport.java import lang
from mrport.java.lang.errors import UnknownMessage
from mrport.java.text import locales
from mrport.java.time import patterns
from mrport.java.time.errors import DateTimeException, unparsed
from mrport.java.time.fields import ChronoField as F
from mrport.java.time.fields import ChronoUnit
from mrport.java.time.instants import Instant, ZonedDateTime
from mrport.java.time.local import LocalDate, LocalDateTime, LocalTime, Temporal
from mrport.java.time.offsets import ZoneId, ZoneOffset
from mrport.java.time.patterns import Piece


class Parsed(Temporal):
    def __init__(self, fields: dict[Any, Any], zone: ZoneId | None, is_strict: bool) -> None:
        self._fields, self.zone = fields, fields.pop(patterns.ZONE, zone)
        self.offset = ZoneOffset(fields[F.OFFSET_SECONDS]) if F.OFFSET_SECONDS in fields else None
        self.date, self.time = self._date(is_strict), self._time(is_strict)
        for field, value in fields.items():
            if (self.time if field.nanos else self.date) and self._resolved(field) != value:
                raise DateTimeException(UnknownMessage(f"Conflict found: {field} {value}"))
        if self.date and self.time:
            self.date = self.date.plus(self._extra_days, ChronoUnit.DAYS)
            if place := self.offset or self.zone:
                self.instant = LocalDateTime(self.date, self.time).at_zone(place).instant

    _extra_days = 0

    def _resolved(self, field: F) -> int:
        return super().get_long(field)

    def get_long(self, field: F) -> int:
        return int(self._fields[field]) if field in self._fields else self._resolved(field)

    def _date(self, is_strict: bool) -> LocalDate | None:
        fields = self._fields
        if F.YEAR_OF_ERA in fields and F.YEAR not in fields:
            fields[F.YEAR] = F.YEAR_OF_ERA.check(fields.pop(F.YEAR_OF_ERA))
        if {F.YEAR, F.MONTH_OF_YEAR, F.DAY_OF_MONTH} <= fields.keys():
            parts = map(fields.pop, (F.YEAR, F.MONTH_OF_YEAR, F.DAY_OF_MONTH))
            return LocalDate.of(*parts) if is_strict else LocalDate.clamped(*parts)
        if {F.YEAR, F.DAY_OF_YEAR} <= fields.keys():
            return LocalDate.of_year_day(fields.pop(F.YEAR), fields.pop(F.DAY_OF_YEAR))
        return None

    def _time(self, is_strict: bool) -> LocalTime | None:
        fields = self._fields
        for clock, plain in ((F.CLOCK_HOUR_OF_DAY, F.HOUR_OF_DAY), (F.CLOCK_HOUR_OF_AMPM, F.HOUR_OF_AMPM)):
            if clock in fields:
                record(fields, plain, clock.check(fields.pop(clock) or clock.most) % clock.most)
        if {F.AMPM_OF_DAY, F.HOUR_OF_AMPM} <= fields.keys():
            record(
                fields, F.HOUR_OF_DAY, 12 * fields.pop(F.AMPM_OF_DAY) + F.HOUR_OF_AMPM.check(fields.pop(F.HOUR_OF_AMPM))
            )
        parts = (F.HOUR_OF_DAY, F.MINUTE_OF_HOUR, F.SECOND_OF_MINUTE, F.NANO_OF_SECOND)
        present = [part in fields for part in parts]
        if not present[0] or present != sorted(present, reverse=True):
            for field in fields:
                if field.nanos:
                    field.check(fields[field])
            return None
        values = [fields.pop(part, 0) for part in parts]
        if values == [24, 0, 0, 0] and not is_strict:
            values[0], self._extra_days = 0, 1
        return LocalTime.of(*values)

    def __str__(self) -> str:
        raise lang.Unsupported("the text of a parsed TemporalAccessor is not supported")


def record(fields: dict[Any, Any], field: object, value: object) -> None:
    if fields.setdefault(field, value) != value:
        raise DateTimeException(f"Conflict found: {field}")


def _form(pieces: Sequence[Piece]) -> str:
    """Java never goes back, except to leave room for numbers of fixed width that follow with nothing between."""
    gives_way = [after.is_fixed_number for after in pieces[1:]] + [False]
    return "".join(
        f"({piece.form})" if gives else f"((?>{piece.form}))" for piece, gives in zip(pieces, gives_way, strict=False)
    )


class DateTimeFormatter:
    ISO_LOCAL_DATE: ClassVar[DateTimeFormatter]

    def __init__(self, pattern: str, locale: object = "en_US") -> None:
        self._pattern, self._pieces, self.zone = pattern, patterns.compile_pattern(lang.unbox(pattern)), None
        self._form = re.compile(_form(self._pieces))
        self.with_locale(locale)

    def __reduce__(self) -> tuple[Any, ...]:
        return DateTimeFormatter, (self._pattern,), {"zone": self.zone}

    def with_locale(self, locale: object) -> Self:
        if any(piece.is_name for piece in self._pieces):
            locales.require_english(locale, f"the format {self._pattern}")
        return self

    def with_zone(self, zone: Any) -> Self:
        other = copy.copy(self)
        other.zone = zone
        return other

    def format(self, value: Temporal) -> str:
        if self.zone and lang.unbox(value).instant:
            value = ZonedDateTime(value.instant, self.zone)
        elif self.zone:
            value = copy.copy(value)
            value.zone = self.zone
        return self._show(value)

    def _show(self, value: Temporal) -> str:
        return "".join([piece.show(value) for piece in self._pieces])

    def parse(self, text: object, kind: Any = None) -> Any:
        found = self._form.fullmatch(str(lang.unbox(text)))
        if not found:
            raise unparsed(text)
        try:
            parsed = self._resolve(found)
            return kind.from_(parsed) if kind else parsed
        except DateTimeException as error:
            raise unparsed(text, str(error)) from error

    def _resolve(self, found: re.Match[str], is_strict: bool = False) -> Parsed:
        fields: dict[Any, Any] = {}
        for piece, text in zip(self._pieces, found.groups(), strict=True):
            if piece.field and text is not None:
                record(fields, piece.field, piece.read(text))
        return Parsed(fields, self.zone, is_strict)


class _Standard(DateTimeFormatter):
    """One of the constants. In its layout each capital stands for a piece, and the rest is a regular expression."""

    def __init__(self, name: str, layout: str, show: Callable[[Any], str]) -> None:
        self._pattern, self._shown, self.zone = name, show, None
        self._pieces = tuple(_PIECES[letter] for letter in re.findall("[A-Z]", layout))
        self._form = re.compile(re.sub("[A-Z]", lambda found: f"({_PIECES[found[0]].form})", layout), re.IGNORECASE)
        setattr(DateTimeFormatter, name, self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _standard, (self._pattern, self.zone)

    def with_zone(self, zone: Any) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self), zone=zone)
        return other

    def _show(self, value: Temporal) -> str:
        return self._shown(value)

    def _resolve(self, found: re.Match[str], is_strict: bool = True) -> Parsed:
        if self._pattern != "ISO_INSTANT":
            return super()._resolve(found, True)
        if found.group(4, 5, 6) == ("23", "59", "60") or found[4] == "24":
            raise lang.Unsupported(f"the instant {found[0]} has a leap second or hour 24, which is not supported")
        parsed = super()._resolve(found, True)
        parsed._fields, parsed.date, parsed.time, parsed.offset = {}, None, None, None
        return parsed


def _standard(name: str, zone: ZoneId | None) -> DateTimeFormatter:
    formatter: DateTimeFormatter = getattr(DateTimeFormatter, name)
    return formatter.with_zone(zone)


_PIECES = {
    **dict(zip("YMDHNS", patterns.compile_pattern("uuuuMMddHHmmss"), strict=True)),
    "F": patterns.fraction(9)._replace(form="[0-9]{0,9}"),
    "B": patterns.year(F.YEAR, 4)._replace(form="[0-9]{4}"),
    "O": patterns.offset(5, "Z"),
    "L": patterns.offset(5, "Z")._replace(form="Z|[+-][0-9]{2}(?::[0-9]{2}){0,2}"),
    "C": patterns.offset(4, "Z")._replace(form="Z|[+-](?:[0-9]{2}){1,3}"),
    "R": patterns.ZONE_ID,
}


def _date(value: Any) -> str:
    return "-".join(_PIECES[letter].show(value) for letter in "YMD")


def _time(value: Any) -> str:
    clock = ":".join(_PIECES[letter].show(value) for letter in "HNS")
    return clock + f".{_PIECES['F'].show(value)}".rstrip("0").rstrip(".")


def _both(value: Any) -> str:
    return f"{_date(value)}T{_time(value)}"


def _place(value: Any, letter: str = "O") -> str:
    return _PIECES[letter].show(value) if value.offset else ""


def _region(value: Any) -> str:
    return f"[{value.zone}]" if value.offset and value.zone and not isinstance(value.zone, ZoneOffset) else ""


def _instant(value: Any) -> str:
    return str(Instant.of_epoch_second(value.get_long(F.INSTANT_SECONDS), value.get_long(F.NANO_OF_SECOND)))


_TIME = r"H:N(?::S(?:\.F)?)?"
_Standard("ISO_LOCAL_DATE", "Y-M-D", _date)
_Standard("ISO_DATE", "Y-M-DO?", lambda value: _date(value) + _place(value))
_Standard("BASIC_ISO_DATE", "BMDC?", lambda value: _date(value).replace("-", "") + _place(value, "C"))
_Standard("ISO_LOCAL_TIME", _TIME, _time)
_Standard("ISO_TIME", f"{_TIME}O?", lambda value: _time(value) + _place(value))
_Standard("ISO_LOCAL_DATE_TIME", f"Y-M-Dt{_TIME}", _both)
_Standard("ISO_OFFSET_DATE_TIME", f"Y-M-Dt{_TIME}L", lambda value: _both(value) + _PIECES["O"].show(value))
_Standard(
    "ISO_DATE_TIME", rf"Y-M-Dt{_TIME}(?:O(?:\[R\])?)?", lambda value: _both(value) + _place(value) + _region(value)
)
_Standard(
    "ISO_ZONED_DATE_TIME",
    rf"Y-M-Dt{_TIME}L(?:\[R\])?",
    lambda value: _both(value) + _PIECES["O"].show(value) + _region(value),
)
_Standard("ISO_INSTANT", r"Y-M-DtH:N:S(?:\.F)?O", _instant)
