"""ZoneId and ZoneOffset."""

from __future__ import annotations

import re
from typing import ClassVar

from mrport.java import lang
from mrport.java.lang.errors import UnknownMessage
from mrport.java.time.amounts import Value
from mrport.java.time.errors import DateTimeException, ZoneRulesException
from mrport.java.time.zones import Rules, TimeZone, offset_text, region_rules


class ZoneId(Value):
    def __init__(self, name: str, rules: Rules) -> None:
        self.id, self.rules = name, rules

    @staticmethod
    def of(name: str) -> ZoneId:
        if len(name) <= 1 or name[0] in "+-":
            return ZoneOffset.of(name)
        if found := re.fullmatch("(UTC|GMT|UT)([+-].*)?", name):
            offset = ZoneOffset.of(found[2] or "Z")
            return ZoneId(found[1] + offset.id * bool(offset.total_seconds), offset.rules)
        if rules := region_rules(name):
            return ZoneId(name, rules)
        if re.fullmatch("[A-Za-z][A-Za-z0-9~/._+-]+", name):
            raise ZoneRulesException(f"Unknown time-zone ID: {name}")
        raise DateTimeException(f"Invalid ID for region-based ZoneId, invalid format: {name}")

    @staticmethod
    def system_default() -> ZoneId:
        return ZoneId.of_time_zone(TimeZone.get_default())

    @staticmethod
    def of_time_zone(zone: TimeZone) -> ZoneId:
        if zone.id in ("EST", "MST", "HST"):
            return ZoneOffset(zone.get_raw_offset() // 1000)
        return ZoneId.of(getattr(zone.rules.region, "key", zone.id))

    def _key(self) -> str:
        return self.id

    def hash_code(self) -> int:
        return lang.hash_code(self.id)

    def __str__(self) -> str:
        return self.id


class ZoneOffset(ZoneId):
    UTC: ClassVar[ZoneOffset]

    def __init__(self, total_seconds: int) -> None:
        if abs(total_seconds) > 64_800:
            raise DateTimeException(UnknownMessage("Zone offset not in valid range: -18:00 to +18:00"))
        text = offset_text(total_seconds, ":") + f":{abs(total_seconds) % 60:02}" * bool(total_seconds % 60)
        super().__init__(text if total_seconds else "Z", Rules(None, total_seconds))
        self.total_seconds = total_seconds

    @staticmethod
    def of(name: str) -> ZoneOffset:
        found = re.fullmatch(r"Z|([+-])(?:([0-9])|([0-9]{2})(?:(:?)([0-9]{2})(?:\4([0-9]{2}))?)?)", name)
        if not found:
            raise DateTimeException(UnknownMessage(f"Invalid ID for ZoneOffset: {name}"))
        return ZoneOffset.of_parts(
            *(int(f"{found[1] or ''}{part or 0}") for part in (found[2] or found[3], found[5], found[6]))
        )

    @staticmethod
    def of_parts(hours: int, minutes: int = 0, seconds: int = 0) -> ZoneOffset:
        if max(abs(minutes), abs(seconds)) > 59 or min(hours, minutes, seconds) < 0 < max(hours, minutes, seconds):
            raise DateTimeException(UnknownMessage("Zone offset minutes or seconds not in valid range"))
        return ZoneOffset(hours * 3600 + minutes * 60 + seconds)

    def compare_to(self, other: ZoneOffset) -> int:
        return other.total_seconds - self.total_seconds

    def hash_code(self) -> int:
        return self.total_seconds


ZoneOffset.UTC = ZoneOffset(0)
