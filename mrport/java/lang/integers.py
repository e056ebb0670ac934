"""Integer, Long, Short, Byte and Boolean."""

import re
from typing import Any, ClassVar

from mrcore import native
from mrport.java.lang import objects, parsing, strings
from mrport.java.lang.errors import NumberFormatException
from mrport.java.lang.kinds import Kind
from mrport.java.lang.objects import Box
from mrport.java.lang.operators import div, rem

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


class _Integral:
    """The static methods that differ only by the number of bits."""

    __slots__ = ()
    SIZE: ClassVar[int]

    @classmethod
    def _parse(cls, text: str, radix: int) -> int:
        value = parsing.parse_long(text, radix) if cls.SIZE == 64 else parsing.parse_int(text, radix)
        if value != native.wrap(value, cls.SIZE):
            raise NumberFormatException(f'Value out of range. Value:"{text}" Radix:{radix}')
        return value

    @classmethod
    def decode(cls, text: str) -> Any:
        """Takes hexadecimal and octal too."""
        sign, prefix, digits = re.findall(r"(?s)\A([-+]?)(0[xX]|#|0(?=.)|)(.*)", text)[0]
        if not text or digits.startswith(("+", "-")):
            raise NumberFormatException("Sign character in wrong position" if text else "Zero length string")
        parse = parsing.parse_long if cls.SIZE == 64 else parsing.parse_int
        value = parse(sign.strip("+") + digits, {"": 10, "0": 8}.get(prefix, 16))
        if value != native.wrap(value, cls.SIZE):
            raise NumberFormatException(f"Value {value} out of range from input {text}")
        return cls(value) if issubclass(cls, int) else value

    @classmethod
    def parse_unsigned(cls, text: str | None, radix: int = 10) -> int:
        if text is not None and text.startswith("-"):
            raise NumberFormatException(f"Illegal leading minus sign on unsigned string {text}.")
        value = parsing.parse_integer(text, radix, 0, 2**64 if cls.SIZE == 64 else 2**63)
        if value >> cls.SIZE:
            raise NumberFormatException(f"String value {text} exceeds range of unsigned int.")
        return native.wrap(value, cls.SIZE)

    @staticmethod
    def to_string(value: int, radix: int = 10) -> str:
        if radix == 10 or not 2 <= radix <= 36:
            return f"{value:d}"
        rest, last = divmod(abs(value), radix)
        return "-" * (value < 0) + (_Integral.to_string(rest, radix) if rest else "") + DIGITS[last]

    @classmethod
    def unsigned(cls, value: int) -> int:
        return value & (1 << cls.SIZE) - 1

    @classmethod
    def to_unsigned_string(cls, value: int, radix: int = 10) -> str:
        return cls.to_string(cls.unsigned(value), radix)

    @classmethod
    def to_hex_string(cls, value: int) -> str:
        return f"{cls.unsigned(value):x}"

    @classmethod
    def to_octal_string(cls, value: int) -> str:
        return f"{cls.unsigned(value):o}"

    @classmethod
    def to_binary_string(cls, value: int) -> str:
        return f"{cls.unsigned(value):b}"

    @staticmethod
    def hash_code(value: int) -> int:
        return int(value)

    @classmethod
    def compare(cls, a: int, b: int) -> int:
        return a - b if cls.SIZE < 32 else -1 if a < b else 1 if a > b else 0

    @classmethod
    def compare_unsigned(cls, a: int, b: int) -> int:
        return cls.compare(cls.unsigned(a), cls.unsigned(b))

    @classmethod
    def divide_unsigned(cls, a: int, b: int) -> int:
        return native.wrap(div(cls.unsigned(a), cls.unsigned(b)), cls.SIZE)

    @classmethod
    def remainder_unsigned(cls, a: int, b: int) -> int:
        return native.wrap(rem(cls.unsigned(a), cls.unsigned(b)), cls.SIZE)

    @staticmethod
    def signum(value: int) -> int:
        return (value > 0) - (value < 0)

    @classmethod
    def count_bits(cls, value: int) -> int:
        return cls.unsigned(value).bit_count()

    @classmethod
    def highest_one_bit(cls, value: int) -> int:
        return native.wrap(1 << cls.unsigned(value).bit_length() >> 1, cls.SIZE)

    @classmethod
    def lowest_one_bit(cls, value: int) -> int:
        return native.wrap(value & -value, cls.SIZE)

    @classmethod
    def number_of_leading_zeros(cls, value: int) -> int:
        return cls.SIZE - cls.unsigned(value).bit_length()

    @classmethod
    def number_of_trailing_zeros(cls, value: int) -> int:
        return (value & -value).bit_length() - 1 if value else cls.SIZE

    @classmethod
    def rotate_left(cls, value: int, distance: int) -> int:
        shifted = cls.unsigned(value) << distance % cls.SIZE
        return native.wrap(shifted | shifted >> cls.SIZE, cls.SIZE)

    @classmethod
    def rotate_right(cls, value: int, distance: int) -> int:
        return cls.rotate_left(value, -distance)

    @classmethod
    def reverse(cls, value: int) -> int:
        return native.wrap(int(cls.to_binary_string(value).zfill(cls.SIZE)[::-1], 2), cls.SIZE)

    @classmethod
    def reverse_bytes(cls, value: int) -> int:
        return int.from_bytes(cls.unsigned(value).to_bytes(cls.SIZE // 8, "little"), signed=True)


class Integer(_Integral, metaclass=Kind):
    SIZE = 32
    MIN_VALUE = -(2**31)
    MAX_VALUE = 2**31 - 1
    parse_int = staticmethod(parsing.parse_int)

    @staticmethod
    def holds(value: object) -> bool:
        return type(value) is int


class Long(_Integral, Box, int):
    __slots__ = ()
    SIZE = 64
    MIN_VALUE = -(2**63)
    MAX_VALUE = 2**63 - 1
    parse_long = staticmethod(parsing.parse_long)

    @staticmethod
    def hash_code(value: int) -> int:
        return objects.fold(value)


class Short(_Integral, Box, int):
    __slots__ = ()
    SIZE = 16
    MIN_VALUE = -(2**15)
    MAX_VALUE = 2**15 - 1

    @classmethod
    def parse_short(cls, text: str, radix: int = 10) -> int:
        return cls._parse(text, radix)


class Byte(_Integral, Box, int):
    __slots__ = ()
    SIZE = 8
    MIN_VALUE = -128
    MAX_VALUE = 127

    @classmethod
    def parse_byte(cls, text: str, radix: int = 10) -> int:
        return cls._parse(text, radix)


class Boolean(metaclass=Kind):
    @staticmethod
    def holds(value: object) -> bool:
        return type(value) is bool

    @staticmethod
    def parse_boolean(text: str | None) -> bool:
        return strings.equals_ignore_case("true", text)

    @staticmethod
    def compare(a: bool, b: bool) -> int:
        return a - b
