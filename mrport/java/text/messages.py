"""MessageFormat, for placeholders that name no style, and Normalizer."""

from __future__ import annotations

import functools
import re
import unicodedata
from collections.abc import Sequence

from mrcore.errors import IllegalArgumentException
from mrport.java import lang
from mrport.java.lang import strings
from mrport.java.text.dates import SimpleDateFormat
from mrport.java.text.numbers import DecimalFormat
from mrport.java.time.date import Date


@functools.lru_cache(maxsize=256)
def split_message(pattern: str) -> tuple[str | int, ...]:
    pieces: list[str | int] = []
    for found in re.finditer(r"''|'((?:[^']|'')*+)'?|\{([0-9]{1,4})\}|[^'{]+|\{", pattern):
        if found[0] == "{":
            if "}" not in pattern[found.end() :] and "{" not in pattern[found.end() :]:
                raise IllegalArgumentException("Unmatched braces in the pattern.")
            raise lang.Unsupported(f"the message {pattern!r} has a placeholder other than the plain kind, {{0}}")
        pieces.append(int(found[2]) if found[2] else (found[0] if found[1] is None else found[1]).replace("''", "'"))
    return tuple(pieces)


class MessageFormat:
    def __init__(self, pattern: str) -> None:
        self._pieces = split_message(lang.unbox(pattern))

    def format(self, values: Sequence[object] | None) -> str:
        return "".join(piece if isinstance(piece, str) else _filled(piece, values or ()) for piece in self._pieces)


def _filled(place: int, values: Sequence[object]) -> str:
    if place >= len(values):
        return f"{{{place}}}"
    value = values[place]
    if isinstance(value, lang.Number):
        return DecimalFormat().format(value)
    return SimpleDateFormat().format(value) if isinstance(value, Date) else lang.to_string(value)


class NormalForm(lang.Enum):
    NFD, NFC, NFKD, NFKC = range(4)


def normalize(text: object, form: NormalForm) -> str:
    """A character that is newer than Java's Unicode is left as it is."""
    whole = strings.joined(str(lang.unbox(text)))
    if whole.isascii():
        return whole
    newer = "".join(letter for letter in set(whole) if not lang.Character.is_defined(ord(letter)))
    runs = re.split(f"([{newer}])", whole) if newer else [whole]
    return "".join(run if place % 2 else unicodedata.normalize(form.name, run) for place, run in enumerate(runs))  # type: ignore[arg-type]
