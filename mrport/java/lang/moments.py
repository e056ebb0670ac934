"""Formatter's `%t` conversions."""

from typing import Any

from mrport.java import lang, time
from mrport.java.lang import classes
from mrport.java.lang.errors import IllegalFormatConversionException, Unsupported
from mrport.java.text import SimpleDateFormat

_PATTERNS = {
    "H": "HH",
    "I": "hh",
    "k": "H",
    "l": "h",
    "M": "mm",
    "S": "ss",
    "L": "SSS",
    "N": "SSS000000",
    "z": "Z",
    "Z": "zzz",
    "B": "MMMM",
    "b": "MMM",
    "h": "MMM",
    "A": "EEEE",
    "a": "EEE",
    "Y": "yyyy",
    "y": "yy",
    "j": "DDD",
    "m": "MM",
    "d": "dd",
    "e": "d",
    "R": "HH:mm",
    "T": "HH:mm:ss",
    "r": "hh:mm:ss a",
    "D": "MM/dd/yy",
    "F": "yyyy-MM-dd",
    "c": "EEE MMM dd HH:mm:ss zzz yyyy",
    "p": "a",
    "C": "yyyy",
}


def moment_text(letter: str, value: Any) -> str:
    millis, zone = _moment(letter, value)
    if letter in "sQ":
        return str(millis if letter == "Q" else lang.div(millis, 1000))
    form = SimpleDateFormat(_PATTERNS[letter])
    form.calendar.set_time_zone(zone)
    text: str = form.format(time.Date(millis))
    return text.lower() if letter == "p" else text[:-2] if letter == "C" else text


def _moment(letter: str, value: Any) -> tuple[int, Any]:
    if isinstance(value, time.Calendar):
        return value.clone().get_time_in_millis(), value.time_zone
    if isinstance(value, lang.Long | time.Date):
        return value.get_time() if isinstance(value, time.Date) else int(value), time.TimeZone.get_default()
    if type(value).__module__.startswith(time.__name__):
        raise Unsupported(f"the format %t{letter} is not supported for java.time's classes. Use a DateTimeFormatter")
    raise IllegalFormatConversionException(f"{letter} != {classes.get_name(classes.class_of(value))}")
