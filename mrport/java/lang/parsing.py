"""Parsing numbers, with a short path for plain ASCII digits."""

import math

from mrcore import jvm, native
from mrport.java.lang import strings
from mrport.java.lang.errors import NullPointerException, NumberFormatException, UnknownMessage


def parse_int(text: str, radix: int = 10, /) -> int:
    if radix == 10 and _is_small_integer(text, 9):
        return int(text)
    return parse_integer(text, radix, -(2**31), 2**31)


def parse_long(text: str, radix: int = 10, /) -> int:
    if radix == 10 and _is_small_integer(text, 18):
        return int(text)
    return parse_integer(text, radix, -(2**63), 2**63)


def _is_small_integer(text: str, most: int) -> bool:
    if text is None or not 0 < len(text) <= most:
        return False
    return native.is_digits(text[1:] if text[0] in "+-" else text)


def parse_integer(text: str | None, radix: int, least: int, beyond: int, /) -> int:
    if text is None:
        raise NumberFormatException("Cannot parse null string")
    if not 2 <= radix <= 36:
        bound = "less than Character.MIN_RADIX" if radix < 2 else "greater than Character.MAX_RADIX"
        raise NumberFormatException(f"radix {radix} {bound}")
    digits = text[1:] if text.startswith(("+", "-")) else text
    value = _magnitude(digits, radix)
    if value is not None and least <= (value := -value if text[0] == "-" else value) < beyond:
        return value
    raise NumberFormatException(f'For input string: "{text}"' + ("" if radix == 10 else f" under radix {radix}"))


def _magnitude(digits: str, radix: int) -> int | None:
    """None if it is no number, or far too large for a long."""
    if radix == 10 and digits.isascii() and len(digits) < 20:
        return int(digits) if digits.isdigit() else None
    from mrport.java.lang import unicode

    value = 0
    for char in strings.units(digits):
        digit = unicode.digit(char, radix)
        if digit < 0 or value >> 64:
            return None
        value = value * radix + digit
    return value if digits else None


def parse_double(text: str, /) -> float:
    if text is None:
        raise NullPointerException(UnknownMessage("the number's text is null"))
    if native.is_decimal(text):
        try:
            return float(text)
        except ValueError:
            pass
    return jvm.parse_double(text)


def parse_float(text: str, /) -> float:
    wide = parse_double(text)
    narrow = native.narrow(wide)
    if narrow == wide or native.double_bits(wide) & _BELOW_HALF_A_FLOAT or wide != wide:
        return narrow
    return _rounded_once(text, wide)


_BELOW_HALF_A_FLOAT = 0xFFFFFFF


def _rounded_once(text: str, wide: float) -> float:
    """The double may lie just between two floats, where only the digits that it lost can say which is nearer."""
    from fractions import Fraction

    text = strings.trim(text).lower()
    if "x" in text:
        digits, _, power = text.rstrip("fd").partition("p")
        whole, _, part = digits.partition(".")
        exact = Fraction(int(whole + part, 16), 16 ** len(part)) * Fraction(2) ** int(power)
    else:
        exact = Fraction(text.rstrip("fd"))
    return native.narrow(wide if exact == wide else math.nextafter(wide, math.inf if exact > wide else -math.inf))
