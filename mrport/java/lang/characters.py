"""Character. Its methods take a char or a code point."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from mrcore.lib import characters
from mrport.java.lang import strings, unicode
from mrport.java.lang.errors import IllegalArgumentException
from mrport.java.lang.integers import DIGITS
from mrport.java.lang.objects import Box

_Char = TypeVar("_Char", str, int)


def _char(given: str | int) -> str:
    """An int that is no code point acts as an unassigned one."""
    if isinstance(given, str):
        return given
    return chr(given) if 0 <= given <= 0x10FFFF else "\uffff"


def _category(given: str | int) -> str:
    return characters.category(_char(given))


def _test(name: str) -> Callable[[str | int], bool]:
    return lru_cache(maxsize=1 << 12)(lambda char: characters.has(name, _char(char)))


def _like(given: _Char, char: str) -> _Char:
    if isinstance(given, str):
        return char
    return ord(char) if 0 <= given <= 0x10FFFF else given


class Character(Box, str):
    __slots__ = ()

    is_alphabetic = staticmethod(_test("Alphabetic"))
    is_ideographic = staticmethod(_test("Ideographic"))
    is_lower_case = staticmethod(_test("LowerCase"))
    is_upper_case = staticmethod(_test("UpperCase"))
    is_mirrored = staticmethod(_test("Mirrored"))
    is_identifier_ignorable = staticmethod(_test("IdentifierIgnorable"))
    is_java_identifier_start = staticmethod(_test("JavaIdentifierStart"))
    is_java_identifier_part = staticmethod(_test("JavaIdentifierPart"))
    is_unicode_identifier_start = staticmethod(_test("UnicodeIdentifierStart"))
    is_unicode_identifier_part = staticmethod(_test("UnicodeIdentifierPart"))

    @staticmethod
    def hash_code(char: str) -> int:
        return ord(char)

    @staticmethod
    def compare(a: str, b: str) -> int:
        return ord(a) - ord(b)

    @staticmethod
    def get_type(char: str | int) -> int:
        return characters.CATEGORIES.index(_category(char))

    @staticmethod
    def is_defined(char: str | int) -> bool:
        return _category(char) != "Cn"

    @staticmethod
    def is_digit(char: str | int) -> bool:
        return char.isdigit() if type(char) is str and char.isascii() else _category(char) == "Nd"

    @staticmethod
    def is_letter(char: str | int) -> bool:
        return char.isalpha() if type(char) is str and char.isascii() else _category(char)[0] == "L"

    @staticmethod
    def is_letter_or_digit(char: str | int) -> bool:
        if type(char) is str and char.isascii():
            return char.isalnum()
        return Character.is_letter(char) or Character.is_digit(char)

    @staticmethod
    def is_title_case(char: str | int) -> bool:
        return _category(char) == "Lt"

    @staticmethod
    def is_whitespace(char: str | int) -> bool:
        return _char(char) in strings.WHITESPACE

    @staticmethod
    def is_space_char(char: str | int) -> bool:
        return _category(char)[0] == "Z"

    @staticmethod
    def is_iso_control(char: str | int) -> bool:
        return _category(char) == "Cc"

    @staticmethod
    def to_lower_case(char: _Char) -> _Char:
        return _like(char, characters.lower(_char(char)))

    @staticmethod
    def to_upper_case(char: _Char) -> _Char:
        return _like(char, characters.upper(_char(char)))

    @staticmethod
    def to_title_case(char: _Char) -> _Char:
        plain = _char(char)
        is_own = len(plain.title()) == 1 and plain.title() != plain.upper()
        return _like(char, plain.title() if is_own else characters.upper(plain))

    @staticmethod
    def digit(char: str | int, radix: int) -> int:
        return unicode.digit(_char(char), radix)

    @staticmethod
    def for_digit(digit: int, radix: int) -> str:
        return DIGITS[digit] if 2 <= radix <= 36 and 0 <= digit < radix else "\0"

    @staticmethod
    def get_numeric_value(char: str | int) -> int:
        """-2 for a fraction, and -1 for no number."""
        plain = _char(char)
        if "0" <= plain <= "9":
            return int(plain)
        if not characters.has("Numeric", plain):
            return -1
        value = unicodedata.numeric(plain, None)
        if value is None:
            return unicode.letter_value(plain)
        return int(value) if value.is_integer() and 0 <= value < 2**31 else -2

    @staticmethod
    def to_string(code: Any) -> str:
        if not 0 <= code <= 0x10FFFF:
            raise IllegalArgumentException(f"Not a valid Unicode code point: 0x{code & 0xFFFFFFFF:X}")
        return chr(code)

    @staticmethod
    def to_code_point(high: str, low: str) -> int:
        return (ord(high) - 0xD800 << 10) + ord(low) - 0xDC00 + 0x10000
