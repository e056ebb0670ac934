"""Time zones' rules, from the system's database, and java.util.TimeZone."""

from __future__ import annotations

import copy
import functools
import os
import re
import time
from datetime import UTC, datetime, timedelta, tzinfo

from mrport.java import lang

_EPOCH = datetime(1970, 1, 1)
_SECOND = timedelta(seconds=1)
_FOUR_CENTURIES = 146_097 * 86_400
_YEAR_1900, _YEAR_1000, _YEAR_9000 = -2_208_988_800, -30_610_224_000, 221_845_392_000
_SHORT_IDS = """ACT Australia/Darwin AET Australia/Sydney AGT America/Argentina/Buenos_Aires ART Africa/Cairo
    AST America/Anchorage BET America/Sao_Paulo BST Asia/Dhaka CAT Africa/Harare CNT America/St_Johns
    CST America/Chicago CTT Asia/Shanghai EAT Africa/Addis_Ababa ECT Europe/Paris IET America/Indiana/Indianapolis
    IST Asia/Kolkata JST Asia/Tokyo MIT Pacific/Apia NET Asia/Yerevan NST Pacific/Auckland PLT Asia/Karachi
    PNT America/Phoenix PRT America/Puerto_Rico PST America/Los_Angeles SST Pacific/Guadalcanal
    VST Asia/Ho_Chi_Minh EST Etc/GMT+5 MST Etc/GMT+7 HST Etc/GMT+10"""
_ALIASES = dict(re.findall(r"(\S+)\s+(\S+)", _SHORT_IDS))
_PLAIN = ("UTC", "GMT", "Etc/UTC", "Etc/GMT")

_defaults: dict[str, TimeZone | None] = {}
_travels_with_job = ("_defaults",)

NAMED_ZONES = {
    ("UTC", "UTC"): "UTC",
    ("GMT", "GMT"): "GMT",
    ("EST", "EDT"): "America/New_York",
    ("CST", "CDT"): "America/Chicago",
    ("MST", "MDT"): "America/Denver",
    ("PST", "PDT"): "America/Los_Angeles",
    ("CET", "CEST"): "Europe/Paris",
    ("JST", "JDT"): "Asia/Tokyo",
}
"""The names that can be parsed whatever the format's own zone is, and the zones that Java takes them for."""
_SUMMER_NAMES = {
    **dict(NAMED_ZONES.keys()),
    **{name: name.replace("ST", "DT") for name in ("AKST", "AST", "NST", "IST", "KST", "NZST")},
    **{name: name.replace("ST", "DT") for name in ("AEST", "ACST", "AWST")},
    **{name: name[:-1] + "ST" for name in ("EET", "WET", "HKT", "PKT", "WAT", "CAT", "EAT")},
    "GMT": "BST",
    "MSK": "MSD",
    "SAST": "SAST",
}


class Rules:
    """Offsets are in seconds. `region` is None for a fixed offset."""

    def __init__(self, region: tzinfo | None, offset: int = 0) -> None:
        self.region, self.fixed = region, offset

    def at(self, second: int) -> tuple[int, int]:
        """The whole offset at an instant, and the part of it that is daylight saving."""
        if self.region is None:
            return self.fixed, 0
        moment = _moment(second).replace(tzinfo=UTC).astimezone(self.region)
        return _seconds(moment.utcoffset()), _seconds(moment.dst())

    def around(self, wall_second: int) -> tuple[int, int]:
        """The offsets before and after the change that a wall time falls in. They are the same if there is none."""
        if self.region is None:
            return self.fixed, self.fixed
        wall = _moment(wall_second)
        return _seconds(self.region.utcoffset(wall)), _seconds(self.region.utcoffset(wall.replace(fold=1)))


def _moment(second: int) -> datetime:
    """One with the same offset that Python can hold."""
    if second > _YEAR_9000:
        second = _YEAR_9000 + (second - _YEAR_9000) % _FOUR_CENTURIES
    return _EPOCH + timedelta(seconds=max(second, _YEAR_1000))


def _seconds(span: timedelta | None) -> int:
    return span // _SECOND if span else 0


@functools.lru_cache(maxsize=1024)
def region_rules(name: str) -> Rules | None:
    if name in _PLAIN:
        return Rules(None)
    import zoneinfo

    if not re.fullmatch(r"(?!GMT[+-])[A-Z][\w+-]*(/[\w+-]+)*", name) or name in ("Factory", "ROC", *_ALIASES):
        return None
    try:
        return Rules(zoneinfo.ZoneInfo(name))
    except (zoneinfo.ZoneInfoNotFoundError, OSError, ValueError):
        # Some systems leave out the older names, and one that is missing must not pass for GMT.
        if not _has_old_names():
            raise lang.Unsupported(f"this machine's time zone database may lack {name}; pip install tzdata") from None
        return None


def _has_old_names() -> bool:
    import zoneinfo

    try:
        return bool(zoneinfo.ZoneInfo("US/Pacific"))
    except zoneinfo.ZoneInfoNotFoundError:
        return False


def _system_zone() -> str:
    name = os.environ.get("TZ", "").lstrip(":") or os.path.realpath("/etc/localtime")
    name = name.rpartition("zoneinfo/")[2].removeprefix("posix/")
    if region_rules(_ALIASES.get(name, name)):
        return name
    if time.daylight:
        raise lang.Unsupported(f"the time zone {name} has no name that Java knows; set TZ to one such as Europe/Paris")
    return f"GMT{offset_text(-time.timezone, ':')}" if time.timezone else "GMT"


def offset_text(seconds: int, separator: str) -> str:
    hours, minutes = divmod(abs(seconds) // 60, 60)
    return f"{'-' if seconds < 0 else '+'}{hours:02}{separator}{minutes:02}"


class TimeZone:
    """Offsets are in milliseconds."""

    def __init__(self, name: str, rules: Rules) -> None:
        self.id, self.rules = name, rules

    @staticmethod
    def get_time_zone(zone: object) -> TimeZone:
        """From a name or a ZoneId. A name that means nothing is GMT."""
        name = str(lang.unbox(zone))
        if not isinstance(zone, str):
            name = "UTC" if name == "Z" else f"GMT{name}" if name[0] in "+-" else name
        if rules := region_rules(_ALIASES.get(name, name)):
            return TimeZone(name, rules)
        found = re.fullmatch(r"GMT([+-])([0-9]{1,2}?)(?::?([0-9]{2}))?", name)
        if not found or int(found[2]) > 23 or int(found[3] or 0) > 59:
            return TimeZone("GMT", Rules(None))
        seconds = int(found[2]) * 3600 + int(found[3] or 0) * 60
        text = offset_text(seconds, ":")[1:]
        return TimeZone(f"GMT{found[1]}{text}", Rules(None, -seconds if found[1] == "-" else seconds))

    @staticmethod
    def get_default() -> TimeZone:
        _defaults["zone"] = zone = _defaults.get("zone") or TimeZone.get_time_zone(_system_zone())
        return zone

    @staticmethod
    def set_default(zone: TimeZone | None) -> None:
        _defaults["zone"] = zone

    def offsets(self, millis: int) -> tuple[int, int]:
        """The whole offset, and the part of it that is daylight saving."""
        if self.rules.region is not None and millis < _YEAR_1900 * 1000:  # Java's tables start there.
            return self.get_raw_offset(), 0
        whole, saving = self.rules.at(millis // 1000)
        return whole * 1000, saving * 1000

    def wall_offset(self, wall: int) -> int:
        """A wall time that is skipped or repeated is taken as standard time."""
        if self.rules.region is None:
            return self.rules.fixed * 1000
        offset = min(self.rules.around(wall // 1000)) * 1000
        return self.get_raw_offset() if wall - offset < _YEAR_1900 * 1000 else offset

    def get_offset(self, millis: int) -> int:
        return self.offsets(millis)[0]

    def _seasons(self) -> list[int]:
        """The offsets of a winter and a summer under the latest rules."""
        return [self.rules.at(second)[0] for second in (4_102_444_800, 4_118_083_200)]

    def get_raw_offset(self) -> int:
        return min(self._seasons()) * 1000

    def get_dst_savings(self) -> int:
        return max(self._seasons()) * 1000 - self.get_raw_offset()

    def use_daylight_time(self) -> bool:
        return self.get_dst_savings() != 0

    def saving_at(self, millis: int) -> int:
        if self.id in ("Europe/Dublin", "Eire", "Africa/Casablanca", "Africa/El_Aaiun", "Africa/Windhoek"):
            raise lang.Unsupported(f"Java and the system disagree on when {self.id} is in daylight saving time")
        return self.offsets(millis)[1]

    @functools.cached_property
    def names(self) -> tuple[str, str]:
        """Its short names, in standard and in daylight saving time."""
        region = self.rules.region
        if region is None or self.id in ("EST", "MST", "HST"):
            return (self.id.removeprefix("Etc/"),) * 2
        winter = min((datetime(2100, month, 1) for month in (1, 7)), key=lambda day: _seconds(region.utcoffset(day)))
        name = region.tzname(winter) or ""
        if name not in _SUMMER_NAMES:
            raise lang.Unsupported(f"the name that Java gives the time zone {self.id} is not known")
        return name, _SUMMER_NAMES[name]

    def name_at(self, millis: int) -> str:
        return self.names[self.saving_at(millis) != 0]

    def clone(self) -> TimeZone:
        return copy.copy(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TimeZone) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def hash_code(self) -> int:
        raise lang.Unsupported("the hash code of a TimeZone or a Calendar, which orders a HashMap, is not known")

    def __str__(self) -> str:
        raise lang.Unsupported("the text of a TimeZone is not supported; use its getID()")
