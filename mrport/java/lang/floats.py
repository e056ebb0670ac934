"""Double and Float."""

import math
import struct
import sys

from mrcore import jvm, native
from mrport.java.lang import objects, parsing
from mrport.java.lang.kinds import Kind
from mrport.java.lang.objects import Box


class _Floating:
    __slots__ = ()
    POSITIVE_INFINITY = math.inf
    NEGATIVE_INFINITY = -math.inf
    NaN = math.nan

    @staticmethod
    def compare(a: float, b: float) -> int:
        return objects.compare_numbers(float(a), float(b))


class Double(_Floating, metaclass=Kind):
    MAX_VALUE = sys.float_info.max
    MIN_NORMAL = sys.float_info.min
    MIN_VALUE = 5e-324
    parse_double = staticmethod(parsing.parse_double)
    double_to_long_bits = staticmethod(objects.double_bits)
    long_bits_to_double = staticmethod(native.bits_double)

    @staticmethod
    def holds(value: object) -> bool:
        return type(value) is float

    @staticmethod
    def hash_code(value: float) -> int:
        return objects.hash_code(float(value))

    @staticmethod
    def to_hex_string(value: float) -> str:
        if not math.isfinite(value):
            return jvm.double_text(value)
        digits, _, power = float(value).hex().partition("p")
        whole, _, part = digits.partition(".")
        return f"{whole}.{part.rstrip('0') or 0}p{int(power)}"


class Float(_Floating, Box, float):
    __slots__ = ()
    MAX_VALUE = 2.0**128 - 2.0**104
    MIN_NORMAL = 2.0**-126
    MIN_VALUE = 2.0**-149
    parse_float = staticmethod(parsing.parse_float)
    float_to_int_bits = staticmethod(jvm.float_bits)
    hash_code = staticmethod(jvm.float_bits)

    def __str__(self) -> str:
        return jvm.float_text(self)

    @staticmethod
    def int_bits_to_float(bits: int) -> float:
        value: float = struct.unpack("f", struct.pack("i", bits))[0]
        return value

    @staticmethod
    def to_hex_string(value: float) -> str:
        if 0 < abs(value) < Float.MIN_NORMAL:
            return Double.to_hex_string(math.ldexp(value, 126 - 1022)).replace("p-1022", "p-126")
        return Double.to_hex_string(value)
