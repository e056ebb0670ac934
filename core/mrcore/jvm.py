"""Java's number parsing and printing, as on JDK 17."""

import functools
import math
import re
import struct
from array import array

from mrcore import native
from mrcore.errors import NumberFormatException

BLANKS = "".join(map(chr, range(0x21)))  # What String.trim removes.

_DECIMAL = r"[+-]?(?:NaN|Infinity|((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)[fFdD]?)"
_HEXADECIMAL = r"([+-]?0[xX](?:[0-9a-fA-F]+\.?[0-9a-fA-F]*|\.[0-9a-fA-F]+)[pP][+-]?[0-9]+)[fFdD]?"


def parse_integer(text: str, bits: int, radix: int = 10) -> int:
    """Integer.parseInt for 32 bits, Long.parseLong for 64."""
    digits = text[1:] if text.startswith(("+", "-")) else text
    try:
        # int() alone would also take blanks, underscores and a 0x prefix.
        value = int(text, radix) if all(int(digit, radix) < radix for digit in digits) else None
    except ValueError:
        value = None
    if value is None or value != native.wrap(value, bits):
        raise NumberFormatException(f'For input string: "{text}"')
    return value


def parse_double(text: str) -> float:
    trimmed = text.strip(BLANKS)
    if match := re.fullmatch(_DECIMAL, trimmed):
        return float(trimmed[: match.end(1)] if match[1] else trimmed)
    if match := re.fullmatch(_HEXADECIMAL, trimmed):
        try:
            return float.fromhex(match[1])
        except OverflowError:
            return -math.inf if trimmed[0] == "-" else math.inf
    if re.match(r"[+-]?[0-9]*\.[0-9]*\.", trimmed):
        raise NumberFormatException("multiple points")
    raise NumberFormatException(f'For input string: "{trimmed}"' if trimmed else "empty String")


def string_hash(text: str, code: int = 0) -> int:
    """String.hashCode, as unsigned."""
    units = memoryview(text.encode("utf-16", "surrogatepass")[2:]).cast("H")
    return functools.reduce(lambda total, unit: (31 * total + unit) & 0xFFFFFFFF, units, code)


def to_float(value: float) -> float:
    """The nearest 32-bit float."""
    return array("f", (value,))[0]


def float_bits(value: float) -> int:
    """Float.floatToIntBits."""
    return 0x7FC00000 if value != value else int.from_bytes(struct.pack(">f", to_float(value)), signed=True)


def double_text(value: float) -> str:
    """Double.toString."""
    if 1e-3 <= abs(value) < 1e7:
        return repr(float(value))
    return _number_text(value, precision=53, least_exponent=-1074)


def float_text(value: float) -> str:
    """Float.toString."""
    value = to_float(value)
    fraction, power = math.frexp(value)
    if not 1e-3 <= abs(value) < 1e7 or abs(fraction) == 0.5:
        return _number_text(value, precision=24, least_exponent=-149)
    # At this scale at most one whole number is within half a unit in the last place, and at the next there is one.
    scale, margin = _float_scale(power)
    if abs(round(value * scale) - value * scale) >= margin:
        scale *= 10
    return repr(round(value * scale) / scale)


@functools.cache
def _float_scale(power: int) -> tuple[float, float]:
    """The greatest power of ten that keeps the gap between such floats within 1, and half the gap at that scale."""
    scale = 10.0 ** (len(str(1 << 24 - power)) - 1)
    return scale, math.ldexp(scale, power - 25)


def formatting_digits(value: float) -> tuple[str, int]:
    """The digits that Formatter rounds, for a finite value that is not negative, and the first one's power of ten."""
    if value == 0:
        return "0", 0
    power = math.frexp(value)[1] - 1
    return _digits(value, power, min(53, power + 1075), two_digits=True)


def _number_text(value: float, precision: int, least_exponent: int) -> str:
    if value != value:
        return "NaN"
    sign = "-" if math.copysign(1, value) < 0 else ""
    if math.isinf(value):
        return sign + "Infinity"
    if value == 0:
        return sign + "0.0"
    power = math.frexp(value)[1] - 1
    digits, exponent = _digits(abs(value), power, min(precision, power - least_exponent + 1))
    digits = digits.rstrip("0")
    if not -3 <= exponent < 7:
        return f"{sign}{digits[0]}.{digits[1:] or 0}E{exponent}"
    if exponent < 0:
        return f"{sign}0.{'0' * (-exponent - 1)}{digits}"
    return f"{sign}{digits[: exponent + 1].ljust(exponent + 1, '0')}.{digits[exponent + 1 :] or 0}"


def _digits(value: float, power: int, precision: int, two_digits: bool = False) -> tuple[str, int]:
    """The decimal digits of a positive value, and the first one's power of ten.

    JDK 17 does not always print the shortest digits, so this follows its rules: whole numbers below 2**63
    are printed in full, less the digits that their precision cannot hold.
    """
    # The JDK's long division gives the shortest digits, unless it meets the narrow gap below a power of two.
    if precision == 53 and not value.is_integer() and math.frexp(value)[0] != 0.5:
        mantissa, _, tens = repr(float(value)).partition("e")
        whole, _, part = mantissa.partition(".")
        digits = (whole + part).lstrip("0")
        return digits, len(digits) - len(part) - 1 + int(tens or 0)
    if power > 62 or not value.is_integer():
        return _generated_digits(value, power, precision, two_digits)
    spare_bits = power - precision - 1
    unit = 10 ** (len(str(1 << spare_bits)) - 1) if spare_bits > 1 else 1
    digits = str((int(value) + unit // 2) // unit * unit)
    return digits, len(digits) - 1


def _generated_digits(value: float, power: int, precision: int, two_digits: bool) -> tuple[str, int]:
    """Long division, until the digits so far are within half a unit in the last place of the value."""
    logarithm = (math.ldexp(value, -power) - 1.5) * 0.289529654 + 0.176091259 + power * 0.301029995663981
    exponent = math.floor(logarithm)  # An estimate, which may be one too high.
    rest, divisor, margin, word = _scaled(value, power, precision, exponent)
    whole, number, place = divisor * 10, 0, exponent + 1
    near_below = near_above = False
    while not (near_below or near_above):
        digit, rest = divmod(rest, divisor)
        rest, margin, number, place = rest * 10, margin * 10, number * 10 + digit, place - 1
        if word:
            margin = native.wrap(margin, word)
            near_below = rest < margin or margin <= 0
            near_above = native.wrap(rest + margin, word) > whole or margin <= 0
        else:
            near_below, near_above = rest < margin, rest + margin >= whole
        if place == exponent and (two_digits or not -3 <= exponent - (digit == 0 and not near_above) < 8):
            near_below = near_above = False  # Scientific notation gets a second digit.
    excess = native.wrap(2 * rest - whole, word) if word else 2 * rest - whole
    if near_above and (not near_below or excess > 0 or (excess == 0 and number % 2)):
        number += 1
    return str(number), place + len(str(number)) - 1


def _scaled(value: float, power: int, precision: int, exponent: int) -> tuple[int, int, int, int]:
    """Integers in the ratio value : 10**exponent : half a unit in the last place, and the word size.

    The JDK divides in 32 or 64 bits when the numbers fit, and its overflows there reach the digits.
    A word size of 0 means unbounded.
    """
    numerator = value.as_integer_ratio()[0]
    odd = numerator // (numerator & -numerator)
    fives_up, fives_down = max(0, -exponent), max(0, exponent)
    twos = (
        fives_up + power - odd.bit_length() + 1,
        fives_down,
        fives_up + power - precision - (odd == 1),  # The gap below a power of two is half as wide.
    )
    value_twos, divisor_twos, margin_twos = (count - min(twos) for count in twos)
    bits = max(
        odd.bit_length() + value_twos + _bits_of_fives(fives_up), divisor_twos + 1 + _bits_of_fives(fives_down + 1)
    )
    word = 32 if bits < 32 else 64 if bits < 64 else 0
    return odd * 5**fives_up << value_twos, 5**fives_down << divisor_twos, 5**fives_up << margin_twos, word


def _bits_of_fives(count: int) -> int:
    power: int = 5**count
    return power.bit_length() if count else 0
