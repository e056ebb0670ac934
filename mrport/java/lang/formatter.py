"""java.util.Formatter and its format strings."""

from __future__ import annotations

import math
import re
from functools import lru_cache
from typing import Any, NamedTuple, Self

from mrcore import jvm
from mrport.java.lang import errors, objects, strings
from mrport.java.lang.builders import StringBuilder
from mrport.java.lang.characters import Character
from mrport.java.lang.floats import Double
from mrport.java.lang.integers import Long
from mrport.java.lang.locales import Locale

_SPECIFIER = re.compile(r"%(?:([0-9]+)\$)?([-#+ 0,(<]*)([0-9]+)?(?:\.([0-9]+))?([tT])?([a-zA-Z%])")
_FLAG_ORDER = "-#+ 0,(<"
# For each conversion, the flags that it may not have, in the order in which Java looks.
_BAD_FLAGS = {"b": "#+ 0,(", "h": "#+ 0,(", "s": "+ 0,(", "c": "#+ 0,(", "d": "#", "o": ",", "x": ","}
_BAD_FLAGS |= {"e": ",", "f": "", "g": "#", "a": "(,", "t": "#+ 0,("}
_DATE_LETTERS = "HIklMSLNpzZsQBbhAaCYyjmdeRTrDFc"


class Specifier(NamedTuple):
    text: str
    position: int
    """Of its argument, from 0."""
    flags: str
    width: int | None
    precision: int | None
    conversion: str
    """In lower case."""
    is_upper: bool
    is_plain: bool
    """Whether it is just `%s`, `%d`, `%f` or the like of `%.2f`."""


def format_text(*arguments: Any) -> str:
    """Takes `[locale,] pattern, values...`."""
    has_locale = not isinstance(arguments[0], str) and len(arguments) > 1
    pattern, values = arguments[has_locale], arguments[1 + has_locale :]
    template = _python_template(pattern, *map(type, values))
    if template and (text := template % values).isascii():  # Java's widths count UTF-16 units.
        return text
    pieces = [piece if isinstance(piece, str) else _filled(piece, values) for piece in parse(pattern)]
    return strings.joined("".join(pieces))


@lru_cache(maxsize=256)
def _python_template(pattern: str, *kinds: type) -> str | None:
    """The pattern for Python's `%`, if that gives Java's text for values of these classes."""
    pieces = parse(pattern)
    specifiers = [piece for piece in pieces if isinstance(piece, Specifier)]
    if len(specifiers) != len(kinds) or not all(map(_is_pythons, specifiers, kinds)):
        return None
    return "".join(piece.replace("%", "%%") if isinstance(piece, str) else piece.text for piece in pieces)


def _is_pythons(specifier: Specifier, kind: type) -> bool:
    if kind is int or kind is Long:
        return bool(re.fullmatch(r"%[-0]?[0-9]*d|%-?([1-9][0-9]*)?s", specifier.text))
    return kind is str and bool(re.fullmatch(r"%-?([1-9][0-9]*)?s", specifier.text))


@lru_cache(maxsize=256)
def parse(pattern: str) -> tuple[str | Specifier, ...]:
    pieces: list[str | Specifier] = []
    at, last, ordinary = 0, -1, -1
    while (start := pattern.find("%", at)) >= 0:
        match = _SPECIFIER.match(pattern, start)
        if not match:
            raise errors.UnknownFormatConversionException(f"Conversion = '{pattern[start + 1 : start + 2] or '%'}'")
        specifier = _specifier(match)
        pieces.append(pattern[at:start])
        if specifier.conversion in "%n":
            pieces.append(_justified(specifier, "%") if specifier.conversion == "%" else "\n")
        else:
            if "<" not in specifier.flags:
                ordinary += not match[1]
                last = int(match[1]) - 1 if match[1] else ordinary
            pieces.append(specifier._replace(position=last))
        at = match.end()
    return tuple(filter(None, [*pieces, pattern[at:]]))


def _specifier(match: re.Match[str]) -> Specifier:
    position, flags, width, precision, is_date, letter = match.groups()
    if position and not int(position):
        raise errors.Unsupported(f"the format {match[0]} counts its arguments from 0")
    for at, flag in enumerate(flags):
        if flag in flags[:at]:
            raise errors.DuplicateFormatFlagsException(f"Flags = '{flag}'")
    if is_date and precision:
        raise errors.IllegalFormatPrecisionException(str(int(precision)))
    if letter not in (_DATE_LETTERS if is_date else "bBhHsScCdoxXeEfgGaA%n"):
        raise errors.UnknownFormatConversionException(f"Conversion = '{'t' * bool(is_date)}{letter}'")
    flags = "".join(sorted(flags, key=_FLAG_ORDER.index))
    size = (width or "") + (f".{int(precision)}" if precision else "")
    text = f"%{flags}{f'{int(position)}$' if position and '<' not in flags else ''}{size}{is_date or ''}{letter}"
    letter = is_date or letter
    is_plain = bool(re.fullmatch(r"%([sd]|(\.[1-9])?f)", text))
    numbers = (int(one) if one else None for one in (width, precision))
    specifier = Specifier(text, 0, flags, next(numbers), next(numbers), letter.lower(), letter.isupper(), is_plain)
    _check(specifier)
    return specifier


def _check(specifier: Specifier) -> None:
    flags, width, precision, conversion = specifier.flags, specifier.width, specifier.precision, specifier.conversion
    is_number = conversion in "doxefga"
    if precision is not None and conversion in "c%n":
        raise errors.IllegalFormatPrecisionException(str(precision))
    if width is not None and conversion == "n":
        raise errors.IllegalFormatWidthException(str(width))
    if conversion in "%n" and flags not in ("", "-" * (conversion == "%")):
        raise _illegal_flags(specifier)
    _forbid(specifier, "#" if conversion in "bh" else _BAD_FLAGS["c"] if conversion == "c" else "")
    if width is None and ("-" in flags or ("0" in flags and is_number)):
        raise errors.MissingFormatWidthException(specifier.text)
    if is_number and ({"+", " "} <= set(flags) or {"-", "0"} <= set(flags)):
        raise _illegal_flags(specifier)
    if precision is not None and conversion in "dox":
        raise errors.IllegalFormatPrecisionException(str(precision))
    _forbid(specifier, _BAD_FLAGS.get(conversion, ""))


def _illegal_flags(specifier: Specifier) -> Exception:
    shown = re.sub("^-?", r"\g<0>^", specifier.flags) if specifier.is_upper else specifier.flags
    return errors.IllegalFormatFlagsException(f"Flags = '{shown}'")


def _forbid(specifier: Specifier, flags: str) -> None:
    for flag in flags:
        if flag in specifier.flags:
            letter = specifier.text[-1] if specifier.conversion == "t" else specifier.conversion
            raise errors.FormatFlagsConversionMismatchException(f"Conversion = {letter}, Flags = {flag}")


def _filled(specifier: Specifier, values: tuple[Any, ...]) -> str:
    if not 0 <= specifier.position < len(values):
        raise errors.MissingFormatArgumentException(f"Format specifier '{specifier.text}'")
    value, conversion = values[specifier.position], specifier.conversion
    if specifier.is_plain and (text := _plain(specifier, value)):
        return text
    if conversion in "sbh" or value is None:
        text = _general(specifier, value)
    elif conversion == "c":
        text = _character(value)
    elif conversion in "dox":
        text = _integer(specifier, value)
    elif conversion == "t":
        from mrport.java.lang.moments import moment_text

        text = moment_text(specifier.text[-1], value)
    else:
        text = _floating(specifier, value)
    return _justified(specifier, strings.to_upper_case(text) if specifier.is_upper else text)


def _plain(specifier: Specifier, value: Any) -> str | None:
    """The commonest cases, by a short way."""
    if specifier.conversion != "f":
        return str(value) if type(value) is (int if specifier.conversion == "d" else str) else None
    if not (isinstance(value, float) and 1e-3 <= abs(value) < 1e7):
        return None
    shortest, places = float.__repr__(value), specifier.precision or 6
    spare = len(shortest) - shortest.index(".") - 1 - places
    if spare <= 0:
        return shortest + "0" * -spare
    return None if spare == 1 and shortest[-1] == "5" else float.__format__(value, f".{places}f")


def _justified(specifier: Specifier, text: str) -> str:
    if specifier.width is None:
        return text
    padding = " " * (specifier.width - strings.length(text))
    return text + padding if "-" in specifier.flags else padding + text


def _general(specifier: Specifier, value: Any) -> str:
    if specifier.conversion == "s" and specifier.flags:
        _forbid(specifier, "#")
    if specifier.conversion == "b":
        value = value is not None and value is not False
    elif specifier.conversion == "h" and value is not None:
        value = f"{objects.hash_code(value) & 0xFFFFFFFF:x}"
    text = objects.to_string(value)
    return text if specifier.precision is None else strings.units(text)[: specifier.precision]


def _mismatch(conversion: str, value: Any) -> Exception:
    from mrport.java.lang import classes

    return errors.IllegalFormatConversionException(f"{conversion} != {classes.get_name(classes.class_of(value))}")


def _character(value: Any) -> str:
    if isinstance(value, Character):
        return value
    if not isinstance(value, int) or isinstance(value, bool) or getattr(value, "SIZE", 32) == 64:
        raise _mismatch("c", value)
    if not 0 <= value <= 0x10FFFF:
        raise errors.IllegalFormatCodePointException(f"Code point = {value & 0xFFFFFFFF:#x}")
    return chr(value)


def _integer(specifier: Specifier, value: Any) -> str:
    flags, conversion = specifier.flags, specifier.conversion
    if type(value).__name__ == "BigInteger":
        value = int(str(value))
    elif not isinstance(value, int) or isinstance(value, bool):
        raise _mismatch(conversion, value)
    elif conversion != "d":
        _forbid(specifier, "( +")
        value &= (1 << getattr(value, "SIZE", 32)) - 1
    prefix = {"o": "0", "x": "0x"}[conversion] if "#" in flags else ""
    return _signed(specifier, value < 0, format(abs(value), ",d" if "," in flags else conversion), prefix)


def _signed(specifier: Specifier, is_negative: bool, digits: str, prefix: str = "", *, pads: bool = True) -> str:
    flags = specifier.flags
    if is_negative:
        before, after = "()" if "(" in flags else ("-", "")
    else:
        before, after = "+" if "+" in flags else " " if " " in flags else "", ""
    if pads and "0" in flags:
        digits = digits.rjust((specifier.width or 0) - len(before + prefix + after), "0")
    return before + prefix + digits + after


def _floating(specifier: Specifier, value: Any) -> str:
    if isinstance(value, float):
        is_negative = math.copysign(1, value) < 0
        if not math.isfinite(value):
            return "NaN" if value != value else _signed(specifier, is_negative, "Infinity", pads=False)
        if specifier.conversion == "a":
            return _signed(specifier, is_negative, _hexadecimal(abs(value), specifier), "0x")
        digits, exponent = jvm.formatting_digits(abs(value))
    elif type(value).__name__ == "BigDecimal" and specifier.conversion == "f":
        mantissa, _, power = str(value).partition("E")
        whole, _, part = mantissa.lstrip("-").partition(".")
        is_negative, digits, exponent = mantissa[0] == "-", whole + part, len(whole) - 1 + int(power or 0)
    elif type(value).__name__ == "BigDecimal":
        raise errors.Unsupported(f"the format {specifier.text} is not supported for a BigDecimal")
    else:
        raise _mismatch(specifier.conversion, value)
    return _signed(specifier, is_negative, _decimal(specifier, digits, exponent))


def _decimal(specifier: Specifier, digits: str, exponent: int) -> str:
    """Java rounds the digits that it would print, half up. `exponent` is the first one's power of ten."""
    places = 6 if specifier.precision is None else specifier.precision
    if specifier.conversion == "f":
        return _pointed(specifier, _rounded(digits, exponent + 1 + places), places)
    count = places + 1 if specifier.conversion == "e" else max(places, 1)
    number = _rounded(digits, count)
    if len(str(number)) > count:
        number, exponent = number // 10, exponent + 1
    if specifier.conversion == "g" and -4 <= exponent < count:
        return _pointed(specifier, number, count - 1 - exponent)
    return f"{_pointed(specifier, number, count - 1)}e{exponent:+03d}"


def _rounded(digits: str, count: int) -> int:
    """The first `count` digits as a number."""
    return 0 if count < 0 else int(digits[:count].ljust(count, "0") or 0) + (digits[count : count + 1] >= "5")


def _pointed(specifier: Specifier, number: int, places: int) -> str:
    whole, part = divmod(number, 10**places)
    text = f"{whole:,}" if "," in specifier.flags else str(whole)
    return f"{text}.{part:0{places}}" if places else text + "." * ("#" in specifier.flags)


def _hexadecimal(value: float, specifier: Specifier) -> str:
    if specifier.precision is not None or "0" in specifier.flags:
        raise errors.Unsupported(f"the format {specifier.text} is supported only with no precision and no zeros")
    return Double.to_hex_string(value).removeprefix("0x")


class Formatter:
    java_name = "java.util.Formatter"

    def __init__(self, out: Any = None, locale: Locale | None = None) -> None:
        """Takes something to append to, or a locale, or both."""
        self._out: Any = StringBuilder() if out is None or isinstance(out, Locale) else out
        self._is_closed = False

    def out(self) -> Any:
        if self._is_closed:
            raise errors.FormatterClosedException()
        return self._out

    def format(self, *arguments: Any) -> Self:
        self.out().append(format_text(*arguments))
        return self

    def __str__(self) -> str:
        return objects.to_string(self.out())

    def flush(self) -> None:
        if hasattr(self.out(), "flush"):
            self._out.flush()

    def close(self) -> None:
        if not self._is_closed and hasattr(self._out, "close"):
            self._out.close()
        self._is_closed = True
