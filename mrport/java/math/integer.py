"""BigInteger."""

from __future__ import annotations

import math
import re
import string
from decimal import Decimal
from typing import Any, ClassVar

from mrcore.errors import NumberFormatException
from mrport.java import lang
from mrport.java.lang.errors import UnknownMessage

_MOST_BITS = 2**31 - 1
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71)


def digits_of(value: int) -> str:
    """`str`, without its limit of 4,300 digits."""
    return str(value) if value.bit_length() < 2000 else str(Decimal(value))


def parse_digits(text: str, radix: int = 10) -> int:
    if not 2 <= radix <= 36:
        raise NumberFormatException("Radix out of range")
    if text in ("", "+", "-"):
        raise NumberFormatException("Zero length BigInteger")
    if not re.fullmatch(r"[+-]?[\da-zA-Z]+", text) or max(text) > "\uffff" or not _are_digits(text.lstrip("+-"), radix):
        raise NumberFormatException(UnknownMessage(f'For input string: "{text}"'))
    digits, value = text.lstrip("+-"), 0
    for start in range(0, len(digits), 600):
        piece = digits[start : start + 600]
        value = value * radix ** len(piece) + int(piece, radix)
    return -value if text[0] == "-" else value


def _are_digits(text: str, radix: int) -> bool:
    return all(int(digit, 36) < radix for digit in set(text))


def fitting(value: int, bits: int, complaint: str) -> int:
    if not -(1 << bits - 1) <= value < 1 << bits - 1:
        raise lang.ArithmeticException(complaint)
    return value


def nearest_float(numerator: int, denominator: int = 1) -> float:
    """Rounded once, to 32 bits: a sticky bit keeps the rounding to a double from making a tie."""
    shift = 40 - numerator.bit_length() + denominator.bit_length()
    scaled, rest = divmod(abs(numerator) << max(shift, 0), denominator << max(-shift, 0))
    size = math.ldexp(scaled | bool(rest), min(-shift, 900))
    return lang.float32(-size if numerator < 0 else size)


class BigInteger:
    java_name = "java.math.BigInteger"
    ZERO: ClassVar[BigInteger]
    ONE: ClassVar[BigInteger]
    TWO: ClassVar[BigInteger]
    TEN: ClassVar[BigInteger]
    __slots__ = ("value",)

    def __init__(self, value: Any, radix: int = 10) -> None:
        self.value: int = value if isinstance(value, int) else parse_digits(lang.unbox(value), radix)

    @staticmethod
    def of_bytes(data: bytes, sign: int | None = None) -> BigInteger:
        """Two's complement, or else a magnitude."""
        value = int.from_bytes(data, signed=sign is None)
        if not data if sign is None else abs(sign) > 1 or (value and not sign):
            raise NumberFormatException("Zero length BigInteger" if sign is None else "signum-magnitude mismatch")
        return BigInteger(value * (sign or 1))

    def add(self, other: BigInteger) -> BigInteger:
        return BigInteger(self.value + other.value)

    def subtract(self, other: BigInteger) -> BigInteger:
        return BigInteger(self.value - other.value)

    def multiply(self, other: BigInteger) -> BigInteger:
        return BigInteger(self.value * other.value)

    def divide_and_remainder(self, other: BigInteger) -> list[BigInteger]:
        if not other.value:
            raise lang.ArithmeticException("BigInteger divide by zero")
        quotient = abs(self.value) // abs(other.value) * self.signum() * other.signum()
        return [BigInteger(quotient), BigInteger(self.value - quotient * other.value)]

    def divide(self, other: BigInteger) -> BigInteger:
        return self.divide_and_remainder(other)[0]

    def remainder(self, other: BigInteger) -> BigInteger:
        return self.divide_and_remainder(other)[1]

    def mod(self, modulus: BigInteger) -> BigInteger:
        return self.mod_pow(BigInteger.ONE, modulus)

    def mod_inverse(self, modulus: BigInteger) -> BigInteger:
        return self.mod_pow(BigInteger(-1), modulus)

    def mod_pow(self, exponent: BigInteger, modulus: BigInteger) -> BigInteger:
        if modulus.value <= 0:
            raise lang.ArithmeticException("BigInteger: modulus not positive")
        try:
            return BigInteger(pow(self.value, exponent.value, modulus.value))
        except ValueError:
            raise lang.ArithmeticException("BigInteger not invertible.") from None

    def pow(self, exponent: int) -> BigInteger:
        if exponent < 0:
            raise lang.ArithmeticException("Negative exponent")
        _check_size((self.value.bit_length() - 1) * exponent)
        return BigInteger(self.value**exponent)

    def sqrt(self) -> BigInteger:
        if self.value < 0:
            raise lang.ArithmeticException("Negative BigInteger")
        return BigInteger(math.isqrt(self.value))

    def gcd(self, other: BigInteger) -> BigInteger:
        return BigInteger(math.gcd(self.value, other.value))

    def abs(self) -> BigInteger:
        return BigInteger(abs(self.value))

    def negate(self) -> BigInteger:
        return BigInteger(-self.value)

    def signum(self) -> int:
        return (self.value > 0) - (self.value < 0)

    def min(self, other: BigInteger) -> BigInteger:
        return self if self.value < other.value else other

    def max(self, other: BigInteger) -> BigInteger:
        return self if self.value > other.value else other

    def shift_left(self, count: int) -> BigInteger:
        _check_size(self.value and self.value.bit_length() + count)
        return BigInteger(self.value << count if count >= 0 else self.value >> -count)

    def shift_right(self, count: int) -> BigInteger:
        return self.shift_left(-count)

    def test_bit(self, place: int) -> bool:
        return bool(self.value & _bit(place))

    def set_bit(self, place: int) -> BigInteger:
        return BigInteger(self.value | _bit(place))

    def clear_bit(self, place: int) -> BigInteger:
        return BigInteger(self.value & ~_bit(place))

    def flip_bit(self, place: int) -> BigInteger:
        return BigInteger(self.value ^ _bit(place))

    def get_lowest_set_bit(self) -> int:
        return (self.value & -self.value).bit_length() - 1

    def bit_length(self) -> int:
        return max(self.value, ~self.value).bit_length()

    def bit_count(self) -> int:
        return max(self.value, ~self.value).bit_count()

    def is_probable_prime(self, certainty: int) -> bool:
        return certainty <= 0 or _is_prime(abs(self.value))

    def next_probable_prime(self) -> BigInteger:
        if self.value < 0:
            raise lang.ArithmeticException(f"start < 0: {self}")
        candidate = self.value + 1
        while not _is_prime(candidate):
            candidate += 1
        return BigInteger(candidate)

    def to_byte_array(self) -> bytearray:
        return bytearray(self.value.to_bytes(self.bit_length() // 8 + 1, signed=True))

    def to_string(self, radix: int = 10) -> str:
        if radix == 10 or not 2 <= radix <= 36 or not self.value:
            return str(self)
        rest, digits = abs(self.value), []
        while rest:
            rest, digit = divmod(rest, radix)
            digits.append((string.digits + string.ascii_lowercase)[digit])
        return "-" * (self.value < 0) + "".join(reversed(digits))

    def exact(self, bits: int) -> int:
        name = {8: "byte", 16: "short", 32: "int", 64: "long"}[bits]
        return fitting(self.value, bits, f"BigInteger out of {name} range")

    def int_value(self) -> int:
        return lang.int32(self.value & 0xFFFFFFFF)

    def long_value(self) -> int:
        return lang.long64(self.value & 0xFFFFFFFFFFFFFFFF)

    def float_value(self) -> float:
        return nearest_float(self.value)

    def double_value(self) -> float:
        return float(Decimal(self.value))

    def compare_to(self, other: BigInteger) -> int:
        return (self.value > other.value) - (self.value < other.value)

    def hash_code(self) -> int:
        size, code = abs(self.value), 0
        for shift in reversed(range(0, size.bit_length(), 32)):
            code = (31 * code + (size >> shift)) & 0xFFFFFFFF
        return lang.int32(code * self.signum())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BigInteger) and self.value == other.value

    def __hash__(self) -> int:
        return hash(self.value)

    def __str__(self) -> str:
        return digits_of(self.value)


BigInteger.ZERO, BigInteger.ONE, BigInteger.TWO, BigInteger.TEN = map(BigInteger, (0, 1, 2, 10))


def _check_size(bits: int) -> None:
    if bits > _MOST_BITS:
        raise lang.ArithmeticException("BigInteger would overflow supported range")


def _bit(place: int) -> int:
    if place < 0:
        raise lang.ArithmeticException("Negative bit address")
    return 1 << place


def _is_prime(number: int) -> bool:
    """Miller and Rabin's test, as in Java, but with fixed witnesses. They are a proof below 2**81."""
    if number < 2 or any(number % prime == 0 for prime in _WITNESSES):
        return number in _WITNESSES
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    powers = (pow(witness, number >> twos, number) for witness in _WITNESSES)
    return all(x == 1 or any(pow(x, 1 << step, number) == number - 1 for step in range(twos)) for x in powers)
