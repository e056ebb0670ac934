"""Instant and ZonedDateTime."""

from __future__ import annotations

import time
from typing import Any, ClassVar

from mrport.java import lang
from mrport.java.time.amounts import Nanos
from mrport.java.time.errors import DateTimeException, exact
from mrport.java.time.fields import SECOND, ChronoField, ChronoUnit
from mrport.java.time.local import LocalDateTime, Temporal
from mrport.java.time.offsets import ZoneId, ZoneOffset


class Instant(Nanos, Temporal):
    _iso = "ISO_INSTANT"
    EPOCH: ClassVar[Instant]

    def __init__(self, nanos: int) -> None:
        super().__init__(nanos)
        if not -31_557_014_167_219_200 <= self.seconds <= 31_556_889_864_403_199:
            raise DateTimeException("Instant exceeds minimum or maximum instant")

    @staticmethod
    def present() -> Instant:
        return Instant(time.time_ns())

    @staticmethod
    def of_epoch_second(seconds: int, nanos: int = 0) -> Instant:
        return Instant(seconds * SECOND + nanos)

    @staticmethod
    def of_epoch_milli(millis: int) -> Instant:
        return Instant(millis * 10**6)

    @classmethod
    def _within(cls, other: Any) -> Any:
        return other.instant

    instant = property(lambda self: self)

    def to_epoch_milli(self) -> int:
        return exact(self.nanos // 10**6)

    def _moved(self, count: int, unit: ChronoUnit) -> Instant:
        return Instant(self.nanos + count * unit.fixed_nanos())

    def truncated_to(self, unit: ChronoUnit) -> Instant:
        return Instant(self.nanos - self.nanos % unit.fixed_nanos())

    def until(self, end: Any, unit: ChronoUnit) -> int:
        if unit is ChronoUnit.MILLIS:
            return exact(Instant.from_(end).to_epoch_milli() - self.to_epoch_milli())
        return super().until(end, unit)

    def at_zone(self, zone: ZoneId) -> ZonedDateTime:
        return ZonedDateTime(self, zone)

    def __str__(self) -> str:
        local = LocalDateTime.of_wall(self.nanos)
        return f"{local.date}T{local.time.with_seconds()}Z"


Instant.EPOCH = Instant(0)


class ZonedDateTime(Temporal):
    _iso = "ISO_ZONED_DATE_TIME"

    def __init__(self, instant: Instant, zone: ZoneId) -> None:
        self.instant, self.zone, self.offset = instant, zone, ZoneOffset(zone.rules.at(instant.seconds)[0])
        self.local = LocalDateTime.of_wall(instant.nanos + self.offset.total_seconds * SECOND)
        self.date, self.time = self.local.date, self.local.time

    @staticmethod
    def of(*parts: Any) -> ZonedDateTime:
        return ZonedDateTime.of_local(parts[0] if len(parts) == 2 else LocalDateTime.of(*parts[:-1]), parts[-1])

    @staticmethod
    def of_local(local: LocalDateTime, zone: ZoneId, preferred: int | None = None) -> ZonedDateTime:
        """A wall time that is skipped or repeated has the offset from before the change."""
        before, after = zone.rules.around(local.wall // SECOND)
        offset = after if after == preferred and after < before else before
        return ZonedDateTime(Instant(local.wall - offset * SECOND), zone)

    @classmethod
    def _within(cls, other: Any) -> Any:
        zone = other.zone or other.offset
        return zone and other.instant and ZonedDateTime(other.instant, zone)

    def _key(self) -> int:
        return int(self.instant.nanos)

    def with_local(self, local: LocalDateTime, zone: ZoneId | None = None) -> ZonedDateTime:
        return ZonedDateTime.of_local(local, zone or self.zone, self.offset.total_seconds)

    def _moved(self, count: int, unit: ChronoUnit) -> ZonedDateTime:
        if unit.is_date_based():
            return self.with_local(self.local.plus(count, unit))
        return ZonedDateTime(self.local.plus(count, unit).at_zone(self.offset).instant, self.zone)

    def with_(self, field: ChronoField, value: int) -> ZonedDateTime:
        if field in (ChronoField.INSTANT_SECONDS, ChronoField.OFFSET_SECONDS):
            raise lang.Unsupported(f"setting the {field} of a ZonedDateTime is not supported")
        return self.with_local(self.local.with_(field, value))

    def truncated_to(self, unit: ChronoUnit) -> ZonedDateTime:
        return self.with_local(self.local.truncated_to(unit))

    def until(self, end: Any, unit: ChronoUnit) -> int:
        last = ZonedDateTime.from_(end).instant.at_zone(self.zone)
        return self.local.until(last.local, unit) if unit.is_date_based() else super().until(last, unit)

    def compare_to(self, other: ZonedDateTime) -> int:
        order = self.instant.compare_to(other.instant) or self.local.compare_to(other.local)
        return int(order or lang.compare(self.zone.id, other.zone.id))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ZonedDateTime) and (self.instant, self.zone) == (other.instant, other.zone)

    __hash__ = Temporal.__hash__

    def hash_code(self) -> int:
        return int(
            self.local.hash_code() ^ self.offset.hash_code() ^ lang.Integer.rotate_left(self.zone.hash_code(), 3)
        )

    def __str__(self) -> str:
        return f"{self.local}{self.offset}" + ("" if self.zone == self.offset else f"[{self.zone}]")
