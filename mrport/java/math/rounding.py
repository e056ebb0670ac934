"""RoundingMode and MathContext."""

from __future__ import annotations

from typing import ClassVar

from mrcore.errors import IllegalArgumentException
from mrport.java import lang


class RoundingMode(lang.Enum):
    UP, DOWN, CEILING, FLOOR, HALF_UP, HALF_DOWN, HALF_EVEN, UNNECESSARY = range(8)

    @staticmethod
    def of(mode: RoundingMode | int) -> RoundingMode:
        """From itself, or from one of BigDecimal's old constants."""
        lang.unbox(mode)
        if isinstance(mode, RoundingMode):
            return mode
        if mode not in range(8):
            raise IllegalArgumentException("Invalid rounding mode")
        return list(RoundingMode)[mode]

    def divide(self, numerator: int, denominator: int) -> int:
        is_negative = (numerator < 0) != (denominator < 0)
        quotient, rest = divmod(abs(numerator), abs(denominator))
        if rest:
            quotient += self._goes_up(2 * rest - abs(denominator), quotient, is_negative)
        return -quotient if is_negative else quotient

    def _goes_up(self, past_half: int, quotient: int, is_negative: bool) -> bool:
        name = self._name_
        if name == "UNNECESSARY":
            raise lang.ArithmeticException("Rounding necessary")
        if not name.startswith("HALF"):
            return name in ("UP", "FLOOR" if is_negative else "CEILING")
        return past_half > 0 if past_half else name == "HALF_UP" or (name == "HALF_EVEN" and quotient % 2 == 1)


class MathContext:
    UNLIMITED: ClassVar[MathContext]
    DECIMAL32: ClassVar[MathContext]
    DECIMAL64: ClassVar[MathContext]
    DECIMAL128: ClassVar[MathContext]

    def __init__(self, precision: int, rounding_mode: RoundingMode = RoundingMode.HALF_UP) -> None:
        if precision < 0:
            raise IllegalArgumentException("Digits < 0")
        self.precision, self.rounding_mode = precision, RoundingMode.of(rounding_mode)

    def __str__(self) -> str:
        return f"precision={self.precision} roundingMode={self.rounding_mode}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MathContext) and str(self) == str(other)

    def __hash__(self) -> int:
        return self.precision


MathContext.UNLIMITED = MathContext(0)
MathContext.DECIMAL32, MathContext.DECIMAL64, MathContext.DECIMAL128 = (
    MathContext(digits, RoundingMode.HALF_EVEN) for digits in (7, 16, 34)
)
