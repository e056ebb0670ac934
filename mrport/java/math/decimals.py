"""BigDecimal, as an integer and a scale. Python's Decimal differs in its signed zero and in the scales of results."""

from __future__ import annotations

import math
import re
from decimal import Decimal
from typing import Any, ClassVar

from mrcore.errors import NumberFormatException
from mrport.java import lang
from mrport.java.lang.errors import UnknownMessage
from mrport.java.math.integer import BigInteger, digits_of, fitting, nearest_float, parse_digits
from mrport.java.math.rounding import MathContext, RoundingMode

_TEXT = re.compile(r"([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:[eE]([+-]?\d+))?")
_UNLIMITED = MathContext.UNLIMITED
_MOST_PLACES = 10**7


def _ten_to(power: int) -> int:
    if power > _MOST_PLACES:
        raise lang.Unsupported(f"a BigDecimal of more than {_MOST_PLACES:,} digits is not supported")
    value: int = 10**power
    return value


def _parse(text: str) -> tuple[int, int]:
    found = _TEXT.fullmatch(text)
    if not found or max(text) > "\uffff":
        raise NumberFormatException(UnknownMessage(f"{text!r} is not a decimal number"))
    sign, whole, fraction, exponent = found.groups()
    power = parse_digits(exponent) if exponent else 0
    if not (-(2**31) <= power < 2**31 and -(2**31) <= len(fraction) - power < 2**31):
        raise NumberFormatException(UnknownMessage("Exponent overflow."))
    digits = sign + whole + fraction
    return int(digits) if len(digits) < 600 else parse_digits(digits), len(fraction) - power


class BigDecimal:
    java_name = "java.math.BigDecimal"
    ZERO: ClassVar[BigDecimal]
    ONE: ClassVar[BigDecimal]
    TEN: ClassVar[BigDecimal]
    __slots__ = ("scale", "unscaled")
    unscaled: int
    scale: int

    def __init__(self, value: Any, scale: int = 0) -> None:
        if isinstance(value, int):
            self.unscaled, self.scale = value, fitting(scale, 32, "Underflow" if scale > 0 else "Overflow")
        elif isinstance(value, str):
            self.unscaled, self.scale = _parse(value)
        elif isinstance(value, float):
            if not math.isfinite(value):
                raise NumberFormatException("Infinite or NaN")
            numerator, denominator = value.as_integer_ratio()
            self.scale = denominator.bit_length() - 1
            self.unscaled = numerator * 5**self.scale
        else:
            self.unscaled, self.scale = value.value, scale

    @staticmethod
    def value_of(value: float) -> BigDecimal:
        return BigDecimal(lang.double_text(value))

    def _aligned(self, other: BigDecimal) -> tuple[int, int, int]:
        gap = self.scale - other.scale
        if gap >= 0:
            return self.unscaled, other.unscaled * _ten_to(gap), self.scale
        return self.unscaled * _ten_to(-gap), other.unscaled, other.scale

    def add(self, other: BigDecimal, context: MathContext = _UNLIMITED) -> BigDecimal:
        first, second, scale = self._aligned(other)
        return BigDecimal(first + second, scale).round(context)

    def subtract(self, other: BigDecimal, context: MathContext = _UNLIMITED) -> BigDecimal:
        return self.add(other.negate(), context)

    def multiply(self, other: BigDecimal, context: MathContext = _UNLIMITED) -> BigDecimal:
        return BigDecimal(self.unscaled * other.unscaled, self.scale + other.scale).round(context)

    def divide(self, other: BigDecimal, *how: Any) -> BigDecimal:
        """divide(other), divide(other, context), divide(other, mode) or divide(other, scale, mode)."""
        if how and not isinstance(how[0], MathContext):
            return self._divide_to(other, how[0] if len(how) == 2 else self.scale, RoundingMode.of(how[-1]))
        context, preferred = how[0] if how else _UNLIMITED, self._scale_of_quotient(other)
        if not self.unscaled:
            return BigDecimal(0, preferred)
        # An exact quotient has no more places than the divisor has bits.
        digits = context.precision or self.precision() + other.unscaled.bit_length()
        scale = preferred + digits - self.precision() + other.precision()
        if self._digits().rstrip("0") >= other._digits().rstrip("0"):
            scale -= 1
        quotient = self._divide_to(other, scale, context.rounding_mode if context.precision else RoundingMode.DOWN)
        if quotient.multiply(other).compare_to(self) == 0:
            return quotient._stripped(preferred)
        if not context.precision:
            raise lang.ArithmeticException("Non-terminating decimal expansion; no exact representable decimal result.")
        return quotient.round(context)

    def _scale_of_quotient(self, other: BigDecimal) -> int:
        if not other.unscaled:
            raise lang.ArithmeticException("Division by zero" if self.unscaled else "Division undefined")
        return self.scale - other.scale

    def _divide_to(self, other: BigDecimal, scale: int, mode: RoundingMode) -> BigDecimal:
        if not other.unscaled:
            raise lang.ArithmeticException(UnknownMessage("/ by zero"))
        numerator, denominator, _ = self._aligned(BigDecimal(other.unscaled, other.scale + scale))
        return BigDecimal(mode.divide(numerator, denominator), scale)

    def divide_to_integral_value(self, other: BigDecimal) -> BigDecimal:
        preferred = self._scale_of_quotient(other)
        whole = self._divide_to(other, 0, RoundingMode.DOWN)
        return whole.set_scale(preferred) if preferred > 0 or not whole.unscaled else whole._stripped(preferred)

    def remainder(self, other: BigDecimal) -> BigDecimal:
        return self.divide_and_remainder(other)[1]

    def divide_and_remainder(self, other: BigDecimal) -> list[BigDecimal]:
        whole = self.divide_to_integral_value(other)
        return [whole, self.subtract(whole.multiply(other))]

    def pow(self, exponent: int, context: MathContext = _UNLIMITED) -> BigDecimal:
        if not -999999999 * bool(context.precision) <= exponent <= 999999999:
            raise lang.ArithmeticException("Invalid operation")
        if not context.precision or not exponent:
            return BigDecimal(BigInteger(self.unscaled).pow(exponent).value, self.scale * exponent)
        length = len(str(abs(exponent)))
        if length > context.precision:
            raise lang.ArithmeticException("Invalid operation")
        # ANSI X3.274 rounds at each step, with a few digits to spare.
        working, power = MathContext(context.precision + length + 1, context.rounding_mode), BigDecimal.ONE
        for bit in f"{abs(exponent):b}":
            power = power.multiply(power, working)
            power = power.multiply(self, working) if bit == "1" else power
        return (BigDecimal.ONE.divide(power, working) if exponent < 0 else power).round(context)

    def sqrt(self, context: MathContext) -> BigDecimal:
        if self.unscaled < 0:
            raise lang.ArithmeticException("Attempted square root of negative BigDecimal")
        preferred = lang.div(self.scale, 2)
        scale = (self.scale + 1) // 2 + context.precision + 2
        square = self.set_scale(2 * scale).unscaled
        root = math.isqrt(square)
        if root * root != square:
            if not context.precision or context.rounding_mode is RoundingMode.UNNECESSARY:
                raise lang.ArithmeticException("Computed square root not exact.")
            root, scale = 10 * root + 1, scale + 1  # The 1 stands for all that follows, so that there is no false tie.
        shortest = BigDecimal(root, scale).round(context).strip_trailing_zeros()
        return shortest.add(BigDecimal(0, preferred), context) if root else BigDecimal(0, preferred)

    def round(self, context: MathContext = _UNLIMITED) -> BigDecimal:
        rounded = self
        while context.precision and (excess := rounded.precision() - context.precision) > 0:
            rounded = rounded.set_scale(rounded.scale - excess, context.rounding_mode)
        return rounded

    plus = round

    def set_scale(self, scale: int, mode: RoundingMode | int = RoundingMode.UNNECESSARY) -> BigDecimal:
        return self._divide_to(BigDecimal.ONE, scale, RoundingMode.of(mode))

    def _stripped(self, least_scale: int) -> BigDecimal:
        digits = self._digits()
        zeros = max(0, min(len(digits) - len(digits.rstrip("0")), self.scale - least_scale))
        return BigDecimal(self.unscaled // 10**zeros, self.scale - zeros)

    def strip_trailing_zeros(self) -> BigDecimal:
        return self._stripped(-(2**31)) if self.unscaled else BigDecimal.ZERO

    def scale_by_power_of_ten(self, power: int) -> BigDecimal:
        return BigDecimal(self.unscaled, self.scale - power)

    def move_point_right(self, places: int) -> BigDecimal:
        moved = self.scale_by_power_of_ten(places)
        return moved.set_scale(0) if moved.scale < 0 and places else moved

    def move_point_left(self, places: int) -> BigDecimal:
        return self.move_point_right(-places)

    def negate(self, context: MathContext = _UNLIMITED) -> BigDecimal:
        return BigDecimal(-self.unscaled, self.scale).round(context)

    def abs(self, context: MathContext = _UNLIMITED) -> BigDecimal:
        return BigDecimal(abs(self.unscaled), self.scale).round(context)

    def ulp(self) -> BigDecimal:
        return BigDecimal(1, self.scale)

    def signum(self) -> int:
        return (self.unscaled > 0) - (self.unscaled < 0)

    def _digits(self) -> str:
        return digits_of(abs(self.unscaled))

    def precision(self) -> int:
        return len(self._digits())

    def compare_to(self, other: BigDecimal) -> int:
        if self.scale == other.scale:
            return (self.unscaled > other.unscaled) - (self.unscaled < other.unscaled)
        return int(self.to_decimal().compare(other.to_decimal()))

    def min(self, other: BigDecimal) -> BigDecimal:
        return self if self.compare_to(other) <= 0 else other

    def max(self, other: BigDecimal) -> BigDecimal:
        return self if self.compare_to(other) >= 0 else other

    def to_decimal(self) -> Decimal:
        return Decimal(f"{digits_of(self.unscaled)}E{-self.scale}")

    def to_big_integer(self) -> BigInteger:
        return BigInteger(self.set_scale(0, RoundingMode.DOWN).unscaled)

    def to_big_integer_exact(self) -> BigInteger:
        return BigInteger(self.set_scale(0).unscaled)

    def exact(self, bits: int) -> int:
        return fitting(self.set_scale(0).unscaled, bits, "Overflow")

    def int_value(self) -> int:
        return self.to_big_integer().int_value()

    def long_value(self) -> int:
        return self.to_big_integer().long_value()

    def double_value(self) -> float:
        # JDK 17 divides where both numbers are exact, and else parses the text. Both round correctly.
        return float(self.to_decimal())

    def float_value(self) -> float:
        return nearest_float(*self._aligned(BigDecimal.ONE)[:2])

    def to_plain_string(self) -> str:
        return f"{self.to_decimal():f}"

    def to_engineering_string(self) -> str:
        return self.to_decimal().to_eng_string()

    def __str__(self) -> str:
        return str(self.to_decimal())

    def hash_code(self) -> int:
        return lang.int32(31 * BigInteger(self.unscaled).hash_code() + self.scale)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BigDecimal) and self.unscaled == other.unscaled and self.scale == other.scale

    def __hash__(self) -> int:
        return hash((self.unscaled, self.scale))


BigDecimal.ZERO, BigDecimal.ONE, BigDecimal.TEN = map(BigDecimal, (0, 1, 10))
