"""Scanner."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterator
from typing import Any, Self

from mrcore import utf16
from mrcore.errors import IllegalStateException, IOException, NoSuchElementException, NumberFormatException
from mrport.java import lang
from mrport.java.io.file import File
from mrport.java.io.inputs import FileInputStream
from mrport.java.io.nio import FilePath, Files
from mrport.java.io.readers import InputStreamReader, Reader, StringReader
from mrport.java.lang import parsing
from mrport.java.lang.errors import UnknownMessage

_BLANKS = re.compile("[\t-\r\x1c- \u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000]+")
_LINE_END = re.compile("\r\n|[\n\r\u2028\u2029\x85]")
_NUMERAL = r"(?:\d+|(?!0)\d{1,3}(?:,\d{3})+)"
_DECIMAL = rf"[-+]?(?:{_NUMERAL}|{_NUMERAL}\.\d*|\.\d+)(?:[eE][-+]?\d+)?"
_FLOATING = rf"{_DECIMAL}|[-+]?(?:NaN|Infinity|∞|0[xX][0-9a-fA-F]*\.[0-9a-fA-F]+(?:[pP][-+]?[0-9]+)?)"


def _plain(token: str, form: str) -> str:
    if not re.fullmatch(form, token):
        raise NumberFormatException
    return re.sub(r"\d", lambda digit: str(int(digit[0])), token).replace(",", "").replace("∞", "Infinity")


def _integer(bits: int, token: str, radix: int) -> int:
    digits = _plain(token, rf"[-+]?(?:[\da-zA-Z]+|{_NUMERAL})")
    return parsing.parse_integer(digits, radix, -(1 << bits - 1), 1 << bits - 1)


def _big(name: str, form: str, token: str, radix: int) -> Any:
    from mrport.java import math

    return getattr(math, name)(_plain(token, form), *[radix] * (name == "BigInteger"))


_KINDS: dict[str, Callable[[str, int], Any]] = {
    **{
        name: functools.partial(_integer, bits)
        for name, bits in (("byte", 8), ("short", 16), ("int", 32), ("long", 64))
    },
    "token": lambda token, radix: utf16.joined(token),
    "double": lambda token, radix: parsing.parse_double(_plain(token, _FLOATING)),
    "float": lambda token, radix: parsing.parse_float(_plain(token, _FLOATING)),
    "boolean": lambda token, radix: _plain(token.lower(), "true|false") == "true",
    "BigInteger": functools.partial(_big, "BigInteger", rf"[-+]?(?:[\da-zA-Z]+|{_NUMERAL})"),
    "BigDecimal": functools.partial(_big, "BigDecimal", _DECIMAL),
}


class Scanner:
    """With a delimiter of its own it reads all of its source at once, since a match might reach any distance."""

    java_name = "java.util.Scanner"

    def __init__(self, source: Any, *charset: Any) -> None:
        if isinstance(source, File | FilePath):
            if charset and isinstance(source, File) and not isinstance(charset[0], str):
                raise lang.Unsupported("a Scanner of a File and a Charset is not supported; give it a FileInputStream")
            is_file = isinstance(source, File)
            stream = FileInputStream(source) if is_file else Files.new_input_stream(source)  # type: ignore[arg-type]
            source = InputStreamReader(stream, *charset, strict=is_file)
        elif not isinstance(source, Reader):
            source = StringReader(source) if isinstance(source, str) else InputStreamReader(source, *charset)
        self._source: Reader | None = source
        self._text, self._at, self._is_closed = "", 0, False
        self._own: Any = None
        self.reset()

    def reset(self) -> Self:
        self._delimiter, self._own, self.radix = _BLANKS, None, 10
        return self

    def use_delimiter(self, pattern: Any) -> Self:
        self._own = _regex(pattern)
        self._is_prepared = False
        return self

    def use_radix(self, radix: int) -> Self:
        if not 2 <= radix <= 36:
            raise lang.IllegalArgumentException(f"radix:{radix}")
        self.radix = radix
        return self

    def _read(self) -> str:
        try:
            return self._source.read_some() if self._source else ""
        except IOException as error:
            raise lang.Unsupported(f"a Scanner could not read on, and Java would hide that: {error}") from error

    def _grow(self) -> bool:
        more = self._read()
        self._text += more
        return bool(more)

    def _begin(self) -> None:
        if self._is_closed:
            raise IllegalStateException("Scanner closed")
        if self._own:
            if not self._is_prepared:
                rest = self._text[self._at :] + "".join(iter(self._read, ""))
                (self._delimiter, self._text), self._at, self._is_prepared = self._own.prepared(rest), 0, True
        elif self._at > 8192:
            self._text, self._at = self._text[self._at :], 0

    def _token(self) -> tuple[int, int] | None:
        self._begin()
        while True:
            skipped = self._delimiter.match(self._text, self._at)
            start = skipped.end() if skipped else self._at
            after = self._delimiter.search(self._text, start)
            if after and after.end() == start:  # An empty delimiter does not end an empty token.
                after = self._delimiter.search(self._text, start + 1)
            if (after and start < len(self._text)) or not self._grow():
                return (start, after.start() if after else len(self._text)) if start < len(self._text) else None

    def has_next(self, kind: str = "token", radix: int | None = None) -> bool:
        span = self._token()
        try:
            return span is not None and _KINDS[kind](self._text[span[0] : span[1]], radix or self.radix) is not None
        except NumberFormatException:
            return False

    def next(self, kind: str = "token", radix: int | None = None) -> Any:
        span = self._token()
        if span is None:
            skipped = self._delimiter.match(self._text, self._at)
            self._at = skipped.end() if skipped else self._at
            raise NoSuchElementException
        self._at, end = span
        try:
            value = _KINDS[kind](self._text[self._at : end], radix or self.radix)
        except NumberFormatException:
            raise lang.InputMismatchException(UnknownMessage(f"{self._text[self._at : end]!r} is no {kind}")) from None
        self._at = end
        return value

    def has_next_matching(self, pattern: Any) -> bool:
        span = self._token()
        return span is not None and bool(re.fullmatch(*_regex(pattern).prepared(self._text[span[0] : span[1]])))

    def next_matching(self, pattern: Any) -> Any:
        if (span := self._token()) and not self.has_next_matching(pattern):
            self._at = span[0]
            raise lang.InputMismatchException
        return self.next()

    def has_next_line(self) -> bool:
        self._begin()
        return self._at < len(self._text) or self._grow()

    def next_line(self) -> str:
        if not self.has_next_line():
            raise NoSuchElementException("No line found")
        start = searched = self._at
        while True:
            end = _LINE_END.search(self._text, searched)
            searched = max(len(self._text) - 1, start)
            if (end and (end[0] != "\r" or end.end() < len(self._text))) or not self._grow():
                self._at = end.end() if end else len(self._text)
                return utf16.joined(self._text[start : end.start() if end else None])

    def skip(self, pattern: Any) -> Self:
        if self._find(pattern, None) is None:
            raise NoSuchElementException
        return self

    def find_in_line(self, pattern: Any) -> str | None:
        return self._find(pattern, _LINE_END)

    def _find(self, pattern: Any, bound: re.Pattern[str] | None) -> str | None:
        """At the position, or anywhere before a bound."""
        self._begin()
        self._text += "".join(iter(self._read, ""))
        regex = _regex(pattern)
        if not self._text.isascii():
            raise lang.Unsupported("Scanner's skip and findInLine are supported for ASCII text only")
        end = bound and bound.search(self._text, self._at)
        if end and end.start() == self._at:
            return None
        found = (regex.python.search if bound else regex.python.match)(
            self._text[self._at : end.start() if end else None]
        )
        self._at += found.end() if found else 0
        return found and found[0]  # type: ignore[no-any-return]

    def __iter__(self) -> Iterator[str]:
        while self.has_next():
            yield self.next()

    def close(self) -> None:
        source, self._source, self._is_closed = self._source, None, True
        if source:
            source.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _regex(pattern: Any) -> Any:
    from mrport.java.regex import patterns

    return patterns.compiled(pattern) if isinstance(pattern, str) else patterns.compiled(str(pattern), pattern.flags())
