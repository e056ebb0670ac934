"""The exceptions of java.time."""

from mrcore.errors import RuntimeException
from mrport.java import lang


class DateTimeException(RuntimeException):
    java_name = "java.time.DateTimeException"


class DateTimeParseException(DateTimeException):
    java_name = "java.time.format.DateTimeParseException"


class UnsupportedTemporalTypeException(DateTimeException):
    java_name = "java.time.temporal.UnsupportedTemporalTypeException"


class ZoneRulesException(DateTimeException):
    java_name = "java.time.zone.ZoneRulesException"


def unparsed(text: object, why: str = "") -> DateTimeParseException:
    return DateTimeParseException(lang.errors.UnknownMessage(f"Text '{text}' could not be parsed{why and ': '}{why}"))


def exact(value: int, bits: int = 64) -> int:
    if not -(1 << bits - 1) <= value < 1 << bits - 1:
        raise lang.ArithmeticException("long overflow" if bits == 64 else "integer overflow")
    return value


def toward_zero(value: int, divisor: int) -> int:
    """Division, of numbers of any size."""
    return abs(value) // abs(divisor) * (-1 if (value < 0) != (divisor < 0) else 1)
