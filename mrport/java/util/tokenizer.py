"""StringTokenizer and StringJoiner."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import islice
from typing import Self

from mrcore.errors import NoSuchElementException
from mrport.java import lang

_BLANKS = " \t\n\r\f"
_OTHER_SPACE = re.compile(r"[^\S \t\n\r\f]").search


def tokens(text: str, delimiters: str = _BLANKS) -> list[str]:
    """All that a StringTokenizer would give."""
    if delimiters == _BLANKS:
        # Python's own split is right unless the text has a space that Java does not know.
        if text.isascii():
            if not ("\x0b" in text or "\x1c" in text or "\x1d" in text or "\x1e" in text or "\x1f" in text):
                return text.split()
        elif not _OTHER_SPACE(text):
            return text.split()
    elif len(delimiters) == 1:
        parts = text.split(delimiters)
        return parts if all(parts) else list(filter(None, parts))
    return _token(delimiters, False).findall(text)


@lru_cache(maxsize=256)
def _token(delimiters: str, with_delimiters: bool) -> re.Pattern[str]:
    run = f"[^{re.escape(delimiters)}]+" if delimiters else ".+"
    return re.compile(f"{run}|." if with_delimiters else run, re.DOTALL)


class StringTokenizer:
    def __init__(self, text: str, delimiters: str = _BLANKS, with_delimiters: bool = False) -> None:
        self._with_delimiters = with_delimiters
        self._cut(text, delimiters)

    def _cut(self, text: str, delimiters: str) -> None:
        self._text, self._delimiters = text, delimiters
        self._left = _token(delimiters, True).findall(text) if self._with_delimiters else tokens(text, delimiters)
        self._left.reverse()
        self._total = len(self._left)

    def has_more_tokens(self) -> bool:
        return self._left != []

    def count_tokens(self) -> int:
        return len(self._left)

    def next_token(self, delimiters: str | None = None) -> str:
        if delimiters is not None and delimiters != self._delimiters:
            self._cut(self._rest(), delimiters)
        try:
            return self._left.pop()
        except IndexError:
            self._cut("", self._delimiters)
            raise NoSuchElementException from None

    def _rest(self) -> str:
        """The text after the last token that was taken."""
        matches = _token(self._delimiters, self._with_delimiters).finditer(self._text)
        taken = islice(matches, self._total - len(self._left))
        return self._text[max((match.end() for match in taken), default=0) :]

    # It is an Enumeration too.
    has_next = has_more_tokens
    next = next_token


class StringJoiner:
    def __init__(self, delimiter: object, prefix: object = "", suffix: object = "") -> None:
        self._delimiter, self._prefix, self._suffix = (str(lang.unbox(part)) for part in (delimiter, prefix, suffix))
        self._empty = self._prefix + self._suffix
        self._parts: list[str] = []

    def add(self, part: object) -> Self:
        self._parts.append("null" if part is None else str(part))
        return self

    def merge(self, other: StringJoiner) -> Self:
        return self.add(other._delimiter.join(other._parts)) if other._parts else self

    def set_empty_value(self, text: object) -> Self:
        self._empty = str(lang.unbox(text))
        return self

    def length(self) -> int:
        return lang.strings.length(str(self))

    def __str__(self) -> str:
        if not self._parts:
            return self._empty
        return lang.strings.joined(f"{self._prefix}{self._delimiter.join(self._parts)}{self._suffix}")
