"""The pieces of a DateTimeFormatter: how each is printed, and how it is read."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from mrcore.errors import IllegalArgumentException
from mrport.java import lang
from mrport.java.time.days import MONTHS, WEEKDAYS
from mrport.java.time.errors import DateTimeException
from mrport.java.time.fields import ChronoField as F
from mrport.java.time.offsets import ZoneId, ZoneOffset

ZONE = "zone"
_NUMBERS = {"M": F.MONTH_OF_YEAR, "L": F.MONTH_OF_YEAR, "d": F.DAY_OF_MONTH, "H": F.HOUR_OF_DAY, "K": F.HOUR_OF_AMPM}
_NUMBERS |= {"k": F.CLOCK_HOUR_OF_DAY, "h": F.CLOCK_HOUR_OF_AMPM, "m": F.MINUTE_OF_HOUR, "s": F.SECOND_OF_MINUTE}
_SIXTY = "[0-5][0-9]"


class Piece(NamedTuple):
    show: Callable[[Any], str]
    form: str
    """A regular expression with no groups."""
    field: object = None
    read: Callable[[str], Any] = int
    is_fixed_number: bool = False
    is_name: bool = False


def literal(text: str) -> Piece:
    return Piece(lambda value: text, re.escape(text))


def number(field: F, width: int) -> Piece:
    form = "[0-9]{1,19}" if width == 1 else f"[0-9]{{{width},3}}" if field is F.DAY_OF_YEAR else f"[0-9]{{{width}}}"
    is_fixed = width == (3 if field is F.DAY_OF_YEAR else 2)
    return Piece(lambda value: str(value.get_long(field)).zfill(width), form, field, int, is_fixed)


def year(field: F, width: int) -> Piece:
    if width == 2:
        return Piece(
            lambda value: f"{abs(value.get_long(field)) % 100:02}",
            "[0-9]{2}",
            field,
            lambda text: 2000 + int(text),
            True,
        )

    def show(value: Any) -> str:
        count = value.get_long(field)
        return ("-" if count < 0 else "+" * (width > 3 and count >= 10**width)) + str(abs(count)).zfill(width)

    positive = rf"\+[0-9]{{{width + 1},19}}|[0-9]{{{width}}}" if width > 3 else f"[0-9]{{{width},19}}"
    return Piece(show, f"-(?!0+(?![0-9]))[0-9]{{{width},19}}|{positive}", field)


def named(field: F, names: tuple[str, ...], width: int) -> Piece:
    cut = [name[: None if width == 4 else 3] for name in names]
    return Piece(
        lambda value: cut[value.get_long(field) - field.least],
        "|".join(cut),
        field,
        lambda text: cut.index(text) + field.least,
        is_name=True,
    )


def _nanos(text: str) -> int:
    return int(text.ljust(9, "0"))


def fraction(width: int) -> Piece:
    return Piece(
        lambda value: f"{value.get_long(F.NANO_OF_SECOND):09}"[:width],
        f"[0-9]{{{width}}}",
        F.NANO_OF_SECOND,
        _nanos,
        True,
    )


def offset(width: int, zero: str = "") -> Piece:
    """The forms of X, from `+01` to `+01:30:15`. `zero` is the text for no offset, if it has its own."""
    colon = ":" * (width in (3, 5))

    def show(value: Any) -> str:
        seconds = value.get_long(F.OFFSET_SECONDS)
        parts = ZoneOffset(seconds).id.replace("Z", "+00:00").split(":")[: 3 if width > 3 else 2]
        if not "".join(parts).strip("+-0"):
            parts[0] = "+00"
            if zero:
                return zero
        return colon.join(parts).removesuffix("00") if width == 1 else colon.join(parts)

    tail = f"(?:{_SIXTY})?+" if width == 1 else colon + _SIXTY + f"(?:{colon}{_SIXTY})?+" * (width > 3)
    return Piece(show, f"{zero}|" * bool(zero) + f"[+-][0-9]{{2}}{tail}", F.OFFSET_SECONDS, _read_offset)


def _read_offset(text: str) -> int:
    return ZoneOffset.of(text.upper()).total_seconds


def _zone_id(value: Any) -> str:
    if value.zone is None:
        raise DateTimeException(lang.errors.UnknownMessage("Unable to extract ZoneId"))
    return str(value.zone)


ZONE_ID = Piece(_zone_id, r"[A-Za-z][A-Za-z0-9_/+:-]*+|[+-][0-9:]++", ZONE, ZoneId.of)


def _lettered(letter: str, width: int) -> Piece:
    if letter in "yu" and width < 10:
        return year(F.YEAR if letter == "u" else F.YEAR_OF_ERA, width)
    if (letter in _NUMBERS and width < 3) or (letter == "D" and width < 4):
        return number(_NUMBERS.get(letter, F.DAY_OF_YEAR), width)
    if letter in "MLE" and width < 5:
        is_day = letter == "E"
        return (
            named(F.DAY_OF_WEEK, (*WEEKDAYS[1:], WEEKDAYS[0]), width)
            if is_day
            else named(F.MONTH_OF_YEAR, MONTHS, width)
        )
    if letter == "a" and width == 1:
        return named(F.AMPM_OF_DAY, ("AM", "PM"), 1)
    if letter == "S" and width < 10:
        return fraction(width)
    if letter in "Xx" and width < 6:
        return offset(width, "Z" * (letter == "X"))
    if letter == "Z" and width in (1, 2, 3, 5):
        return offset(5, "Z") if width == 5 else offset(2)
    if letter == "V" and width == 2:
        return ZONE_ID
    if letter in "CIJPRTUbfijlort":
        raise IllegalArgumentException(f"Unknown pattern letter: {letter}")
    raise lang.Unsupported(f"{letter * width} is not supported in the pattern of a DateTimeFormatter")


@functools.lru_cache(maxsize=256)
def compile_pattern(pattern: str) -> tuple[Piece, ...]:
    pieces = []
    for found in re.finditer(r"(?s)([A-Za-z])\1*|'((?:[^']|'')*+)'|.", pattern):
        if found[0] in ("[", "]", "{", "}", "#"):
            raise lang.Unsupported(f"{found[0]} is not supported in the pattern of a DateTimeFormatter")
        if found[0] == "'":
            raise IllegalArgumentException(f"Pattern ends with an incomplete string literal: {pattern}")
        text = found[0] if found[2] is None else found[2].replace("''", "'") or "'"
        pieces.append(_lettered(found[1], len(found[0])) if found[1] else literal(text))
    return tuple(pieces)
