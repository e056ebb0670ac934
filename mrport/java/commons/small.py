"""ObjectUtils, BooleanUtils, WordUtils, RandomStringUtils and Validate."""

from __future__ import annotations

import re
import string
from collections.abc import Callable, Sized
from typing import Any, TypeVar

from mrport.java import lang, util
from mrport.java.lang import Character, strings
from mrport.java.lang.errors import UnknownMessage
from mrport.java.lang.formatter import format_text

T = TypeVar("T")


class ObjectUtils:
    @staticmethod
    def compare(first: object, second: object, null_is_greater: bool = False) -> int:
        if first is second:
            return 0
        if first is None or second is None:
            return 1 if (first is None) == null_is_greater else -1
        return lang.compare(first, second)

    @staticmethod
    def first_non_null(values: list[T] | None) -> T | None:
        return next((one for one in values or () if one is not None), None)

    @staticmethod
    def is_empty(value: object) -> bool:
        is_measured = isinstance(value, str | list | bytearray | util.AbstractCollection | util.AbstractMap)
        if value is not None and not is_measured and (isinstance(value, Sized) or hasattr(value, "is_present")):
            raise lang.Unsupported(f"ObjectUtils.isEmpty is not supported for a {type(value).__name__}")
        if isinstance(value, lang.CharSequence):
            return not str(value)
        return value is None or (isinstance(value, Sized) and not len(value))


class BooleanUtils:
    @staticmethod
    def to_boolean_object(text: str | None, *, takes_digits: bool = False) -> bool | None:
        word = text.lower() if text and text.isascii() else ""
        if word in ("true", "yes", "on", "y", "t") or (takes_digits and word == "1"):
            return True
        return False if word in ("false", "no", "off", "n", "f") or (takes_digits and word == "0") else None


def _at_word_starts(text: str | None, delimiters: list[str] | None, change: Callable[[str], str]) -> str | None:
    if not text or delimiters == []:
        return text
    units, is_start = list(strings.units(text)), True
    for at, unit in enumerate(units):
        is_delimiter = Character.is_whitespace(unit) if delimiters is None else unit in delimiters
        units[at] = change(unit) if is_start and not is_delimiter else unit
        is_start = is_delimiter
    return strings.from_chars(units)


class WordUtils:
    @staticmethod
    def capitalize(text: str | None, delimiters: list[str] | None = None) -> str | None:
        return _at_word_starts(text, delimiters, Character.to_title_case)

    @staticmethod
    def uncapitalize(text: str | None, delimiters: list[str] | None = None) -> str | None:
        return _at_word_starts(text, delimiters, Character.to_lower_case)

    @staticmethod
    def capitalize_fully(text: str | None, delimiters: list[str] | None = None) -> str | None:
        return WordUtils.capitalize(strings.to_lower_case(text), delimiters) if text and delimiters != [] else text


class RandomStringUtils:
    """Java's generator has no seed here, so any draw is one that it might make."""

    ALPHABETIC, NUMERIC = string.ascii_letters, string.digits
    ALPHANUMERIC = ALPHABETIC + NUMERIC
    ASCII = "".join(map(chr, range(32, 127)))

    @staticmethod
    def random(count: int, chars: str | list[str] | None) -> str:
        if count < 0:
            raise lang.IllegalArgumentException(f"Requested random string length {count} is less than 0.")
        if not chars or re.search("[\ud800-\U0010ffff]", "".join(chars)):
            raise lang.Unsupported("RandomStringUtils is supported only for a given set of ordinary characters")
        source = util.SecureRandom()
        return "".join([chars[source.next_int(len(chars))] for _ in range(count)])


class Validate:
    @staticmethod
    def that(holds: bool, value: T, error: type[Exception], *message: Any) -> T:
        if not holds:
            text = format_text(*message) if message[1:] else message[0] if message else None
            raise error(UnknownMessage("The validated value is not valid") if text is None else text)
        return value
