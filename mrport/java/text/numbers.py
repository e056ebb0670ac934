"""DecimalFormat."""

from __future__ import annotations

import copy
import functools
import math
import re
from decimal import Decimal
from typing import Any, Self

from mrcore.errors import IllegalArgumentException
from mrport.java import lang
from mrport.java.lang.errors import UnknownMessage
from mrport.java.math import BigDecimal, BigInteger, MathContext, RoundingMode
from mrport.java.text import locales
from mrport.java.text.parsing import ParseException, ParsePosition

_AFFIX = r"(?:[^#0,.;']|'[^']*')*"
_SUBPATTERN = rf"({_AFFIX})([#0,.]*)((?:E0+)?)({_AFFIX})"
_PATTERN = re.compile(rf"{_SUBPATTERN}(?:;{_SUBPATTERN})?")
_NUMBER = re.compile(r"([#,]*)([0,]*)(?:(\.)(0*)(#*))?")
_UNBOUNDED = 2**31 - 1
_HALVES = (RoundingMode.HALF_UP, RoundingMode.HALF_DOWN, RoundingMode.HALF_EVEN)


class DecimalFormatSymbols:
    def __init__(self, locale: object = "en_US") -> None:
        locales.require_same_digits(locale, "a number format")
        self.decimal_separator, self.grouping_separator, self.minus_sign, self.percent = ".,-%"
        self.infinity, self.nan, self.exponent_separator = "∞", "NaN", "E"
        self.currency_symbol = "$" if str(locale) == "en_US" else "¤"


@functools.lru_cache(maxsize=256)
def split_pattern(pattern: str) -> tuple[Any, ...]:
    """The positive prefix, digits, exponent and suffix, and then the negative ones."""
    found = _PATTERN.fullmatch(pattern)
    if not found or not found[2] or "¤¤" in pattern or "E" in re.sub("'[^']*'", "", found[4][:1]):
        raise lang.Unsupported(f"the number format {pattern!r} is malformed, or of a kind that is not supported")
    number = found[2]
    if "0" not in number and "." in number:  # `#.##` means `0.##`, and `.##` means `.0#`.
        number = re.sub(r"#(,*)\.", r"0\1.", number) if "#" in number.partition(".")[0] else number.replace("#", "0", 1)
    marks = re.findall("[%‰]", re.sub("'[^']*'", "", found[1] + found[4]))
    if not _NUMBER.fullmatch(number) or number.partition(".")[0].endswith(",") or len(marks) > 1:
        raise IllegalArgumentException(UnknownMessage(f'Malformed pattern "{pattern}"'))
    multiplier = {"%": 100, "‰": 1000}[marks[0]] if marks else 1
    has_negative = any(found.groups()[4:]) and (found[5], found[8]) != (found[1], found[4])
    affixes = found[1], found[4], *((found[5], found[8]) if has_negative else (f"-{found[1]}", found[4]))
    return number, len(found[3][1:]), multiplier, affixes


class DecimalFormat:
    java_name = "java.text.DecimalFormat"

    def __init__(self, pattern: str = "#,##0.###", symbols: DecimalFormatSymbols | None = None) -> None:
        self.symbols = copy.copy(symbols) or DecimalFormatSymbols()
        self.rounding_mode = RoundingMode.HALF_EVEN
        self.parse_integer_only = self.parse_big_decimal = False
        self.apply_pattern(pattern)

    @staticmethod
    def get_instance(locale: object = "en_US") -> DecimalFormat:
        return DecimalFormat(symbols=DecimalFormatSymbols(locale))

    @staticmethod
    def get_integer_instance(locale: object = "en_US") -> DecimalFormat:
        made = DecimalFormat("#,##0", DecimalFormatSymbols(locale))
        made.parse_integer_only = True
        return made

    @staticmethod
    def get_percent_instance(locale: object = "en_US") -> DecimalFormat:
        return DecimalFormat("#,##0%", DecimalFormatSymbols(locale))

    @staticmethod
    def get_currency_instance(locale: object = "en_US") -> DecimalFormat:
        locales.require_english(locale, "a currency format")
        return DecimalFormat("¤#,##0.00", DecimalFormatSymbols(locale))

    def apply_pattern(self, pattern: str) -> None:
        number, self._exponent_digits, self.multiplier, self._affixes = split_pattern(lang.unbox(pattern))
        whole, point, fraction = number.partition(".")
        self.grouping_used = "," in whole
        self.grouping_size = len(whole.rpartition(",")[2]) if self.grouping_used else 0
        self.minimum_integer_digits, self.minimum_fraction_digits = whole.count("0"), fraction.count("0")
        self.maximum_integer_digits = len(whole.replace(",", "")) if self._exponent_digits else _UNBOUNDED
        self.maximum_fraction_digits = len(fraction)
        self.decimal_separator_always_shown = bool(point) and not (whole and fraction)
        self.set_decimal_format_symbols(self.symbols)

    def set_decimal_format_symbols(self, symbols: DecimalFormatSymbols) -> None:
        self.symbols = copy.copy(symbols)
        marks = {"''": "'", "-": symbols.minus_sign, "%": symbols.percent, "¤": symbols.currency_symbol}

        def expanded(affix: str) -> str:
            special = r"''|'((?:[^']|'')*)'|[-%¤]"
            return re.sub(special, lambda found: marks.get(found[0]) or found[1].replace("''", "'"), affix)

        self.positive_prefix, self.positive_suffix, self.negative_prefix, self.negative_suffix = map(
            expanded, self._affixes
        )

    def set_affix(self, place: int, text: str) -> None:
        quoted = text.replace("'", "''")
        self._affixes = (
            *self._affixes[:place],
            f"'{quoted}'" if text.strip("'") else quoted,
            *self._affixes[place + 1 :],
        )
        self.set_decimal_format_symbols(self.symbols)

    def get_decimal_format_symbols(self) -> DecimalFormatSymbols:
        return copy.copy(self.symbols)

    def set_minimum_integer_digits(self, count: int) -> None:
        self.minimum_integer_digits = max(count, 0)
        self.maximum_integer_digits = max(self.maximum_integer_digits, count)

    def set_maximum_integer_digits(self, count: int) -> None:
        self.maximum_integer_digits = max(count, 0)
        self.minimum_integer_digits = min(self.minimum_integer_digits, self.maximum_integer_digits)

    def set_minimum_fraction_digits(self, count: int) -> None:
        self.minimum_fraction_digits = max(count, 0)
        self.maximum_fraction_digits = max(self.maximum_fraction_digits, count)

    def set_maximum_fraction_digits(self, count: int) -> None:
        self.maximum_fraction_digits = max(count, 0)
        self.minimum_fraction_digits = min(self.minimum_fraction_digits, self.maximum_fraction_digits)

    def clone(self) -> Self:
        return copy.copy(self)

    def format(self, number: Any) -> str:
        if not isinstance(number, float) and not isinstance(number, lang.Number):
            raise IllegalArgumentException("Cannot format given Object as a Number")
        if isinstance(number, int | BigInteger | BigDecimal) or type(number).__name__.startswith("Atomic"):
            exact = number if isinstance(number, BigDecimal) else BigDecimal(_whole(number))
            exact = exact.multiply(BigDecimal(self.multiplier))
            return self._signed(exact.signum() < 0, self._text(self._rounded(exact, self.rounding_mode)))
        value = lang.Number.double_value(number) * self.multiplier
        if value != value:
            return self.symbols.nan
        return self._signed(math.copysign(1, value) < 0, self._double_text(value))

    def _signed(self, is_negative: bool, text: str) -> str:
        if is_negative:
            return self.negative_prefix + text + self.negative_suffix
        return self.positive_prefix + text + self.positive_suffix

    def _double_text(self, value: float) -> str:
        """Java rounds the digits that it would print, and looks at the exact value only to break a tie."""
        places, mode, size = self.maximum_fraction_digits, self.rounding_mode, abs(value)
        if mode is RoundingMode.HALF_EVEN and 1e-3 <= size < 1e7 and places < 8 and not self._exponent_digits:
            return self._fixed(*f"{size:.{places}f}".partition(".")[::2])
        if math.isinf(value):
            return self.symbols.infinity
        text = lang.double_text(value)
        printed = BigDecimal(text).strip_trailing_zeros()
        zeros = printed.scale - printed.precision()
        if not self._exponent_digits and zeros > places:
            return self._text(BigDecimal.ZERO)
        if mode in _HALVES:
            up, down = (self._rounded(printed, half) for half in _HALVES[:2])
            if up != down and zeros == places and "E" in text and not self._exponent_digits:
                return self._text(down if mode is RoundingMode.HALF_EVEN else up)  # It takes 5.0E-4 for no tie.
            printed = printed if up == down else BigDecimal(value)
        return self._text(self._rounded(printed, mode))

    def _rounded(self, value: BigDecimal, mode: RoundingMode) -> BigDecimal:
        if self._exponent_digits:
            return value.round(
                MathContext(min(self.maximum_integer_digits + self.maximum_fraction_digits, _UNBOUNDED), mode)
            )
        return value.set_scale(min(self.maximum_fraction_digits, value.scale), mode)

    def _text(self, value: BigDecimal) -> str:
        if self._exponent_digits:
            return self._scientific(value.abs().strip_trailing_zeros())
        return self._fixed(*value.abs().to_plain_string().partition(".")[::2])

    def _fixed(self, whole: str, fraction: str) -> str:
        whole = whole.lstrip("0").rjust(self.minimum_integer_digits, "0")
        whole = whole[max(len(whole) - self.maximum_integer_digits, 0) :]
        fraction = fraction.rstrip("0").ljust(self.minimum_fraction_digits, "0")
        if self.grouping_used and 0 < (size := self.grouping_size) < len(whole):
            ends = range(len(whole) % size or size, len(whole) + 1, size)
            whole = self.symbols.grouping_separator.join([whole[max(end - size, 0) : end] for end in ends])
        point = self.symbols.decimal_separator if fraction or self.decimal_separator_always_shown else ""
        return (whole if whole or fraction else "0") + point + fraction

    def _scientific(self, value: BigDecimal) -> str:
        digits, places = (
            (str(BigInteger(value.unscaled)), value.precision() - value.scale) if value.unscaled else ("", 0)
        )
        least, step = self.minimum_integer_digits, self.maximum_integer_digits
        if step > max(least, 1):  # Engineering notation: the exponent is a multiple of the step.
            exponent, least = (places - 1) // step * step, 1
        else:
            exponent = places - least
        count = places - exponent if digits else least
        digits = digits.ljust(max(self.minimum_integer_digits + self.minimum_fraction_digits, count), "0")
        point = self.symbols.decimal_separator if digits[count:] or self.decimal_separator_always_shown else ""
        exponent *= bool(value.unscaled)
        power = self.symbols.minus_sign * (exponent < 0) + str(abs(exponent)).zfill(self._exponent_digits)
        return digits[:count] + point + digits[count:] + self.symbols.exponent_separator + power

    def parse(self, text: str, position: ParsePosition | None = None) -> Any:
        start = position.index if position else 0
        value, end = self._read(lang.unbox(text), start)
        if position is None and value is None:
            raise ParseException(f'Unparseable number: "{text}"', end)
        if position:
            setattr(position, "error_index" if value is None else "index", end)
        return value

    def _read(self, text: str, start: int) -> tuple[Any, int]:
        if text.startswith(self.symbols.nan, start):
            return math.nan, start + len(self.symbols.nan)
        signs, at = _longest(text, start, {1: self.positive_prefix, -1: self.negative_prefix})
        found = self._number_form().match(text, at)
        if not signs or not found:
            return None, start
        suffixes = {1: self.positive_suffix, -1: self.negative_suffix}
        end = found.end("whole") if found["stray"] and not found["fraction"] else found.end()
        signs, end = _longest(text, end, {sign: suffixes[sign] for sign in signs})
        if len(signs) != 1:
            return None, end
        if found["infinity"]:
            return signs[0] * math.inf, end
        whole, exponent = (
            re.sub(r"\D", "", found["whole"]),
            (found["exponent"] or "0").replace(self.symbols.minus_sign, "-"),
        )
        if len(exponent) > 9:
            raise lang.Unsupported(f"the exponent of {text!r} is too large to be parsed as Java would")
        return self._boxed(Decimal(f"{'-' * (signs[0] < 0)}0{whole}.{found['fraction'] or ''}E{exponent}")), end

    def _number_form(self) -> re.Pattern[str]:
        symbols = self.symbols
        point = "(?!)" if self.parse_integer_only else re.escape(symbols.decimal_separator)
        group = re.escape(symbols.grouping_separator) if self.grouping_used else "(?!)"
        infinity, times, minus = map(re.escape, (symbols.infinity, symbols.exponent_separator, symbols.minus_sign))
        whole = rf"(?=(?:{group})*(?:{point})?\d)(?P<whole>(?:(?:{group})*\d)*)(?P<stray>(?:{group})*)"
        rest = rf"(?:{point}(?P<fraction>\d*))?(?:{times}(?P<exponent>{minus}?\d+))?"
        return re.compile(f"(?P<infinity>{infinity})|{whole}{rest}")

    def _boxed(self, value: Decimal) -> Any:
        if self.parse_big_decimal:
            return BigDecimal(str(value)).divide(BigDecimal(self.multiplier))
        is_minus_zero = not value and value.is_signed() and not self.parse_integer_only
        if -(2**63) <= value < 2**63 and value == value.to_integral_value() and not is_minus_zero:
            if int(value) % self.multiplier == 0:
                return lang.Long(int(value) // self.multiplier)
        elif self.multiplier == 1:
            return float(value)
        scaled = float(value) / self.multiplier
        is_whole = scaled == lang.to_long(scaled) and (scaled or math.copysign(1, scaled) > 0)
        return lang.Long(lang.to_long(scaled)) if is_whole or self.parse_integer_only else scaled


def _whole(number: Any) -> int:
    return number.value if isinstance(number, BigInteger) else lang.Number.long_value(number)


def _longest(text: str, at: int, affixes: dict[int, str]) -> tuple[list[int], int]:
    """The signs whose affixes match best, and where those end."""
    lengths = {sign: len(affix) for sign, affix in affixes.items() if text.startswith(affix, at)}
    longest = max(lengths.values(), default=0)
    return [sign for sign, length in lengths.items() if length == longest], at + longest
