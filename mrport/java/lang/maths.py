"""Math and StrictMath, which give NaN or an infinity where Python raises."""

import math
from collections.abc import Callable
from typing import Any

from mrcore import native
from mrport.java.lang import approximations, objects
from mrport.java.lang.errors import ArithmeticException
from mrport.java.lang.floats import Float
from mrport.java.lang.operators import to_int, to_long


def _total(function: Callable[[float], float], pole: float | None = None, *, odd: bool = False) -> Any:
    """The function with NaN outside its domain, -Infinity at its pole, and an infinity where it overflows."""

    def total(x: float) -> float:
        try:
            return function(x)
        except ValueError:
            return -math.inf if x == pole else math.nan
        except OverflowError:
            return math.copysign(math.inf, x) if odd else math.inf

    return staticmethod(total)


def _whole(function: Callable[[float], int]) -> Any:
    return staticmethod(lambda x: math.copysign(function(x), x) if abs(x) < 2.0**52 else x)


def _half_up(x: float) -> float:
    if not abs(x) < 2.0**52:
        return x
    below = math.floor(x)
    return float(below + (x >= below + 0.5))


class StrictMath:
    PI = math.pi
    E = math.e
    sqrt = _total(math.sqrt)
    floor = _whole(math.floor)
    ceil = _whole(math.ceil)
    rint = _whole(round)
    asin = staticmethod(approximations.asin)
    acos = staticmethod(approximations.acos)
    atan = staticmethod(approximations.atan)
    atan2 = staticmethod(approximations.atan2)
    cbrt = staticmethod(approximations.cbrt)
    cosh = staticmethod(approximations.cosh)
    exp = staticmethod(approximations.exp)
    log = staticmethod(approximations.log)
    hypot = staticmethod(approximations.hypot)

    @staticmethod
    def round(x: float) -> int:
        return to_long(_half_up(x))

    @staticmethod
    def round_float(x: float) -> int:
        return to_int(_half_up(x))

    @staticmethod
    def max(a: float, b: float) -> float:
        """Of floating values: NaN wins, and 0.0 beats -0.0."""
        return a if a > b else b if b > a or objects.compare_numbers(a, b) < 0 else a

    @staticmethod
    def min(a: float, b: float) -> float:
        if a != a or b != b:
            return math.nan
        return a if a < b else b if b < a or objects.compare_numbers(a, b) > 0 else a

    @staticmethod
    def signum(x: float) -> float:
        return 1.0 if x > 0 else -1.0 if x < 0 else x

    @staticmethod
    def to_radians(degrees: float) -> float:
        return degrees * 0.017453292519943295

    @staticmethod
    def to_degrees(radians: float) -> float:
        return radians * 57.29577951308232

    @staticmethod
    def exact(value: int, bits: int, message: str | None = None) -> int:
        """The value, which must fit in so many bits."""
        if value != native.wrap(value, bits):
            raise ArithmeticException(message or ("integer overflow" if bits == 32 else "long overflow"))
        return value

    @staticmethod
    def abs_exact(value: int, bits: int) -> int:
        box = "Integer" if bits == 32 else "Long"
        return Math.exact(abs(value), bits, f"Overflow to represent absolute value of {box}.MIN_VALUE")

    @staticmethod
    def ieee_remainder(a: float, b: float) -> float:
        return math.nan if b == 0 or math.isinf(a) else math.remainder(a, b)

    @staticmethod
    def scalb(x: float, power: int) -> float:
        try:
            return math.ldexp(x, power)
        except OverflowError:
            return math.copysign(math.inf, x)

    @staticmethod
    def get_exponent(x: float, most: int = 1023) -> int:
        if not math.isfinite(x):
            return most + 1
        return max(math.frexp(x)[1] - 1, -most) if x else -most

    @staticmethod
    def float_ulp(x: float) -> float:
        return max(math.ulp(x) * 2.0**29, Float.MIN_VALUE) if x == x else x

    @staticmethod
    def float_after(x: float, towards: float) -> float:
        if x == towards or x != x or towards != towards:
            return x + towards if x != towards else towards
        if x == 0:
            return math.copysign(Float.MIN_VALUE, towards)
        return Float.int_bits_to_float(Float.float_to_int_bits(x) + (1 if (towards > x) == (x > 0) else -1))

    @staticmethod
    def fma(a: float, b: float, c: float) -> float:
        from fractions import Fraction

        if not (math.isfinite(a) and math.isfinite(b) and a and b):
            return a * b + c
        if not math.isfinite(c):
            return c
        exact = Fraction(a) * Fraction(b) + Fraction(c)
        try:
            return float(exact)
        except OverflowError:
            return math.inf if exact > 0 else -math.inf


class Math(StrictMath):
    """HotSpot has code of its own for these. Its last digit may not be ours, as the translator notes."""

    exp = _total(math.exp)
    log = _total(math.log, 0)
    log10 = staticmethod(approximations.log10)
    log1p = _total(math.log1p, -1)
    expm1 = _total(math.expm1)
    sin = _total(math.sin)
    cos = _total(math.cos)
    tan = _total(math.tan)
    sinh = _total(math.sinh, odd=True)
    tanh = _total(math.tanh)

    @staticmethod
    def pow(x: float, y: float) -> float:
        if y == 2:
            return x * x
        if abs(x) == 1 and not math.isfinite(y):
            return math.nan
        try:
            return math.pow(x, y)
        except (ValueError, OverflowError):
            if x < 0 and y % 1:
                return math.nan
            return math.copysign(math.inf, x) if y % 2 == 1 else math.inf
