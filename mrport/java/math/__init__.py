"""java.math."""

from mrport.java.math.decimals import BigDecimal
from mrport.java.math.integer import BigInteger
from mrport.java.math.rounding import MathContext, RoundingMode

__all__ = ["BigDecimal", "BigInteger", "MathContext", "RoundingMode"]
