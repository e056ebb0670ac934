"""The Java behaviour that DuckDB's functions lack. SQL calls each function here as `hive_NAME`.

Any NULL argument gives NULL. Decimals travel as text.
"""

import math
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal
from typing import Any, TypeVar

from mrcore import jvm
from mrcore.errors import NumberFormatException
from mrcore.native import wrap
from mrport.verify.hive.errors import QueryFailed, Refused
from mrport.verify.hive.regex import compile_java, matches

REGISTRY: dict[str, Callable[..., Any]] = {}
MAX_STRING = 2**28

_F = TypeVar("_F", bound=Callable[..., Any])
_EXACT = Context(prec=800, rounding=ROUND_HALF_UP)
_NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"


def udf(function: _F) -> _F:
    REGISTRY[f"hive_{function.__name__.rstrip('_')}"] = function
    return function


def fits(number: int, bits: int) -> bool:
    return number == wrap(number, bits)


# Numbers and their text


@udf
def double_text(number: float) -> str:
    return jvm.double_text(number)


@udf
def float_text(number: float) -> str:
    return jvm.float_text(number)


@udf
def decimal_text(number: str, trim: bool) -> str:
    """DuckDB leaves out the zero before the point when a type has no room for one."""
    exact = Decimal(number)
    return f"{exact.normalize(_EXACT) if trim else exact:f}"


@udf
def parse_integer(text: str, bits: int) -> int | None:
    """Hive drops a fraction, but takes no spaces and no exponent."""
    match = re.fullmatch(r"([+-]?)(?=\.?[0-9])0*+([0-9]{0,19})(?:\.[0-9]*)?", text)
    if not match:
        return None
    number = int(f"{match[1]}0{match[2]}")
    return number if fits(number, bits) else None


@udf
def parse_double(text: str) -> float | None:
    try:
        return jvm.parse_double(text)
    except NumberFormatException:
        return None


@udf
def parse_decimal(text: str, precision: int, scale: int) -> str | None:
    if not re.fullmatch(rf"{_NUMBER}(?:[eE][+-]?[0-9]{{1,2}})?", text):
        return None
    return _fit(Decimal(text), precision, scale)


def _fit(number: Decimal, precision: int, scale: int) -> str | None:
    limit = 10 ** (precision - scale)
    if number.copy_abs() >= limit:
        return None
    rounded = _rounded(number, scale)
    return f"{rounded:f}" if rounded.copy_abs() < limit else None


def _rounded(number: Decimal, digits: int, to_even: bool = False) -> Decimal:
    return number.quantize(Decimal(f"1e{-digits}"), ROUND_HALF_EVEN if to_even else ROUND_HALF_UP, _EXACT)


@udf
def double_to_integer(number: float, bits: int) -> int:
    """Java saturates at the bounds of an int or a long, and then drops high bits."""
    bound = 1 << max(bits, 32) - 1
    return 0 if math.isnan(number) else wrap(int(max(-bound, min(number, bound - 1))), bits)


@udf
def decimal_arithmetic(operator: str, left: str, right: str, precision: int, scale: int) -> str | None:
    if operator in "/%" and not Decimal(right):
        return None
    operations = {
        "+": _EXACT.add,
        "-": _EXACT.subtract,
        "*": _EXACT.multiply,
        "/": _EXACT.divide,
        "%": _EXACT.remainder,
    }
    return _fit(operations[operator](Decimal(left), Decimal(right)), precision, scale)


@udf
def divide(left: int, right: int) -> int:
    if not right:
        raise QueryFailed(f"{left} DIV 0: division by zero")
    return wrap(abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1), 64)


@udf
def round_double(number: float, digits: int, to_even: bool) -> float:
    """Hive rounds the digits that Java prints, so 1.005 goes up. The result is never -0.0."""
    if not math.isfinite(number):
        return number
    return float(_rounded(Decimal(jvm.double_text(number)), digits, to_even)) + 0.0


@udf
def round_exact(number: str, digits: int, to_even: bool) -> str:
    return f"{_rounded(Decimal(number), digits, to_even):f}"


@udf
def power(base: float, exponent: float) -> float:
    if abs(base) == 1 and not math.isfinite(exponent):
        return math.nan
    try:
        return math.pow(base, exponent)
    except (OverflowError, ValueError):
        if base < 0 and not exponent.is_integer():
            return math.nan
        return math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf


@udf
def variance(numbers: list[float], is_sample: bool) -> float | None:
    """Step for step as one Hive task works it out, since the last digits depend on the steps."""
    total = spread = 0.0
    for count, number in enumerate(numbers, 1):
        total += number
        if count > 1:
            gap = count * number - total
            spread += gap * gap / (count * (count - 1))
    return spread / max(1, len(numbers) - is_sample) if numbers else None


@udf
def percentile(numbers: list[int], share: float) -> float | None:
    if not 0 <= share <= 1:
        raise QueryFailed(f"percentile takes a share from 0 to 1, not {share}")
    if not numbers:
        return None
    numbers.sort()
    place = (len(numbers) - 1) * share
    low, high = math.floor(place), math.ceil(place)
    if numbers[low] == numbers[high]:
        return float(numbers[low])
    return (high - place) * numbers[low] + (place - low) * numbers[high]


# Strings


@udf
def substr(text: str, start: int, length: int) -> str:
    size = _units(text)
    if length <= 0 or abs(start) > size:
        return ""
    return _slice(text, start - 1 if start > 0 else size + start if start else 0, length)


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _slice(text: str, first: int, length: int) -> str:
    """In UTF-16 units. Half of a pair comes out as `?`."""
    piece = text.encode("utf-16-le")[2 * first : 2 * (first + length)]
    return piece.decode("utf-16-le", "surrogatepass").encode(errors="replace").decode()


@udf
def upper(text: str) -> str:
    return text.upper()


@udf
def lower(text: str) -> str:
    return text.lower()


@udf
def locate(needle: str, text: str, start: int) -> int:
    if start < 1 or start - 1 > len(text):
        return 0
    return text.find(needle, start - 1) + 1 if needle else 1


@udf
def pad(text: str, length: int, filler: str, on_left: bool) -> str | None:
    if not filler:
        return None
    if length < 0:
        raise QueryFailed(f"cannot pad to the length {length}")
    if (missing := length - _units(text)) <= 0:
        return _slice(text, 0, length)
    padding = _slice(repeat(filler, missing // len(filler) + 1), 0, missing)
    return padding + text if on_left else text + padding


@udf
def repeat(text: str, times: int) -> str:
    if len(text) * times > MAX_STRING:
        raise Refused(f"a string of over {MAX_STRING:,} characters is not supported")
    return text * times


@udf
def join(items: list[str], separator: str) -> str:
    return separator.join(items)


@udf
def reverse(text: str) -> str:
    return text[::-1]


@udf
def replace(text: str, old: str, new: str) -> str:
    return text.replace(old, new)


@udf
def translate(text: str, old: str, new: str) -> str:
    return text.translate({ord(each): new[at : at + 1] for at, each in reversed(list(enumerate(old)))})


@udf
def ascii_(text: str) -> int:
    return wrap(text.encode()[0], 8) if text else 0


@udf
def find_in_set(needle: str, items: str) -> int:
    parts = items.split(",")
    return parts.index(needle) + 1 if needle in parts else 0


@udf
def substring_index(text: str, delimiter: str, count: int) -> str:
    if not (delimiter and count):
        return ""
    if len(delimiter) > 1 and re.search(rf"(?=({re.escape(delimiter)})).{{1,{len(delimiter) - 1}}}\1", text):
        raise Refused(f"substring_index is not supported where one {delimiter!r} overlaps another")
    parts = text.split(delimiter)
    return delimiter.join(parts[:count] if count > 0 else parts[count:])


@udf
def string_hash(text: str) -> int:
    code = 0
    for byte in text.encode():
        code = wrap(31 * code + wrap(byte, 8), 32)
    return code


# Regular expressions


@udf
def rlike(text: str, pattern: str) -> bool:
    return bool(pattern and compile_java(pattern, text).search(text))


@udf
def split(text: str, pattern: str) -> list[str]:
    pieces, start = [], 0
    for match in matches(pattern, text):
        if match.end():
            pieces.append(text[start : match.start()])
            start = match.end()
    return [*pieces, text[start:]]


@udf
def regexp_extract(text: str, pattern: str, group: int) -> str | None:
    match = compile_java(pattern, text, [group]).search(text)
    return _group(match, group) if match else ""


def _group(match: re.Match[str], group: int) -> str | None:
    if not 0 <= group <= match.re.groups:
        raise QueryFailed(f"the regular expression has no group {group}")
    return match[group]


@udf
def regexp_replace(text: str, pattern: str, replacement: str) -> str:
    if "$" in replacement:
        compile_java(pattern, groups=range(len(pattern)))
    pieces, start = [], 0
    for match in matches(pattern, text):
        pieces += [text[start : match.start()], _expand(replacement, match)]
        start = match.end()
    return "".join(pieces) + text[start:]


def _expand(replacement: str, match: re.Match[str]) -> str:
    def piece(token: re.Match[str]) -> str:
        if token[1]:
            return token[1]
        if not (digits := token[2]):
            raise QueryFailed(f"the replacement {replacement!r} has a stray {token[0]}")
        size = 2 if int(digits[:2]) <= match.re.groups else 1
        return (_group(match, int(digits[:size])) or "") + digits[size:]

    return re.sub(r"\\(.)|\$([0-9]+)|[\\$]", piece, replacement, flags=re.DOTALL)


@udf
def regex_fields(line: str, pattern: str) -> list[str] | None:
    match = compile_java(pattern, line, range(len(pattern))).fullmatch(line)
    return list(match.groups()) if match else None


@udf
def str_to_map(text: str, between: str, within: str) -> list[list[str]]:
    """Each entry is a key and, if it has one, a value. The last of a key's entries wins."""
    items = split(text, between)
    while text and items and not items[-1]:
        items.pop()
    entries = {}
    for item in items:
        cut = next((match for match in matches(within, item) if match.end()), None)
        entry = [item[: cut.start()], item[cut.end() :]] if cut else [item]
        entries[entry[0]] = entry
    return list(entries.values())


@udf
def map_field(text: str, between: str, within: str, null_text: str) -> list[list[str]]:
    """As a table stores a map. Here the first of a key's entries wins."""
    entries: dict[str, list[str]] = {}
    for item in text.split(between) if text else ():
        entry = item.split(within, 1)
        if entry[0] != null_text:
            entries.setdefault(entry[0], entry)
    return list(entries.values())


# Dates, as strings


def _moment(text: str) -> datetime | None:
    if not re.search("[0-9][-:]", text):
        return None
    # Older dates are on the Julian calendar in Java.
    if re.fullmatch(r"(1[6-9]|[2-8]\d)\d\d-\d\d-\d\d( \d\d:\d\d:\d\d(\.\d{1,9})?)?", text, re.ASCII):
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            pass
    raise Refused(f"the date {text!r} is not supported: Hive's versions agree only on a real yyyy-MM-dd[ HH:mm:ss]")


@udf
def date_part(text: str, part: str) -> int | None:
    moment = _moment(text)
    if moment is None or (part in ("hour", "minute", "second") and " " not in text):
        return None
    return int(getattr(moment, part))


@udf
def date_add(text: str, days: int) -> str | None:
    moment = _moment(text)
    return (moment + timedelta(days)).date().isoformat() if moment else None


@udf
def datediff(later: str, earlier: str) -> int | None:
    end, start = _moment(later), _moment(earlier)
    return (end.date() - start.date()).days if end and start else None
