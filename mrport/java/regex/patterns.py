"""Pattern, Matcher and MatchResult."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, Self

from mrcore.lib.regex import BadPattern, PatternError, Regex, scanning
from mrport.java.lang import strings
from mrport.java.lang.errors import (
    IllegalArgumentException,
    IllegalStateException,
    IndexOutOfBoundsException,
    PatternSyntaxException,
    UnknownMessage,
    Unsupported,
)
from mrport.java.regex import replacements


class _Regex(Regex):
    """Fails where no `catch` can take it for a bad record."""

    def refusal(self, reason: str) -> BaseException:
        return Unsupported(reason)


@lru_cache(maxsize=512)
def compiled(pattern: str, flags: int = 0) -> Regex:
    if flags >> 9:
        raise IllegalArgumentException(f"Unknown flag 0x{flags & 0xFFFFFFFF:x}")
    try:
        return _Regex(pattern, flags)
    except BadPattern as error:
        raise PatternSyntaxException(UnknownMessage(error)) from None
    except PatternError as error:
        raise Unsupported(str(error)) from None


class Pattern:
    java_name = "java.util.regex.Pattern"
    UNIX_LINES = scanning.UNIX_LINES
    CASE_INSENSITIVE = scanning.CASE_INSENSITIVE
    COMMENTS = scanning.COMMENTS
    MULTILINE = scanning.MULTILINE
    LITERAL = scanning.LITERAL
    DOTALL = scanning.DOTALL
    UNICODE_CASE = scanning.UNICODE_CASE
    UNICODE_CHARACTER_CLASS = scanning.UNICODE_CLASSES

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self._regex = compiled(pattern, flags)

    def pattern(self) -> str:
        return self._regex.pattern

    __str__ = pattern

    def flags(self) -> int:
        return self._regex.flags

    def matcher(self, text: Any) -> Matcher:
        return Matcher(self, text)

    def matches(self, text: Any) -> bool:
        return self.matcher(text).matches()

    def is_found_in(self, text: Any) -> bool:
        return self.matcher(text).find()

    def split(self, text: Any, limit: int = 0) -> list[str]:
        return self._regex.split(strings.text_of(text), limit)

    @staticmethod
    def quote(text: str) -> str:
        return r"\Q" + text.replace(r"\E", r"\E\\E\Q") + r"\E"


class MatchResult:
    __slots__ = ("_match", "_offset", "_regex")

    def __init__(self, regex: Regex, match: re.Match[str] | None, offset: int) -> None:
        self._regex = regex
        self._match = match
        self._offset = offset  # Where the text that was searched starts in the whole.

    def group_count(self) -> int:
        return self._regex.python.groups

    def _found(self, absence: str = "No match available") -> re.Match[str]:
        if self._match is None:
            raise IllegalStateException(absence)
        return self._match

    def _number(self, group: int | str) -> int:
        if isinstance(group, str):
            if group not in self._regex.names:
                raise IllegalArgumentException(f"No group with name <{group}>")
            return self._regex.readable(self._regex.names[group])
        if not 0 <= group <= self._regex.python.groups:
            raise IndexOutOfBoundsException(f"No group {group}")
        return self._regex.readable(group) if self._regex.doubtful else group

    def group(self, group: int | str = 0) -> Any:
        text = self._found("No match found")[self._number(group)]
        return text if text is None or text.isascii() else strings.joined(text)

    def start(self, group: int | str = 0) -> int:
        return self._place(self._found().start(self._number(group)))

    def end(self, group: int | str = 0) -> int:
        return self._place(self._found().end(self._number(group)))

    def _place(self, at: int) -> int:
        text = self._found().string
        return at if at < 0 else self._offset + (at if strings.length(text) == len(text) else strings.length(text[:at]))


class Matcher(MatchResult):
    __slots__ = ("_appended", "_engine", "_next", "_pattern", "_source", "_text", "_whole")
    java_name = "java.util.regex.Matcher"

    def __init__(self, pattern: Pattern, text: Any) -> None:
        self._pattern = pattern
        self._regex = pattern._regex
        self.reset(text)

    def reset(self, text: Any = ...) -> Self:
        if text is not ...:
            self._source = text
        self._whole = self._source if type(self._source) is str else strings.text_of(self._source)
        self._search(self._whole, 0)
        return self

    def _search(self, text: str, offset: int) -> None:
        self._engine, self._text = self._regex.prepared(text)
        self._match = None
        self._offset = offset
        self._next = self._appended = 0

    def pattern(self) -> Pattern:
        return self._pattern

    def region(self, start: int, end: int) -> Self:
        size = strings.length(self.reset()._whole)
        for name, is_wrong in (("start", not 0 <= start <= size), ("end", not 0 <= end <= size)):
            if is_wrong:
                raise IndexOutOfBoundsException(name)
        if start > end:
            raise IndexOutOfBoundsException("start > end")
        self._search(strings.substring(self._whole, start, end), start)
        return self

    def region_start(self) -> int:
        return self._offset

    def region_end(self) -> int:
        return self._offset + strings.length(self._text)

    def matches(self) -> bool:
        return self._took(self._engine.fullmatch(self._text))

    def looking_at(self) -> bool:
        return self._took(self._engine.match(self._text))

    def find(self, start: int | None = None) -> bool:
        if start is not None:
            self._skip_to(start)
        elif self._match:
            self._next = self._regex.after(self._match)
        if self._next > len(self._text):
            self._match = None
            return False
        return self._took(self._engine.search(self._text, self._next))

    def _took(self, match: re.Match[str] | None) -> bool:
        if self._source is not self._whole and str(self._source) != self._whole:
            raise Unsupported("a Matcher's text was changed while it was in use")
        if match is None and self._match:
            self._next = self._match.end()  # Java forgets that the last match was empty, but not where it ended.
        self._match = match
        return match is not None

    def _skip_to(self, start: int) -> None:
        if not 0 <= start <= strings.length(self.reset()._whole):
            raise IndexOutOfBoundsException("Illegal start index")
        if strings.length(self._text) == len(self._text):
            self._next = start
            return
        before = strings.substring(self._text, 0, start)
        if not self._text.startswith(before):
            raise Unsupported("a search starts between the two halves of a character")
        self._next = len(before)

    def to_match_result(self) -> MatchResult:
        return MatchResult(self._regex, self._match, self._offset)

    def results(self) -> Iterator[MatchResult]:
        while self.find():
            yield self.to_match_result()

    def append_replacement(self, builder: Any, replacement: str) -> Self:
        text = replacements.expanded(self._regex, self._found(), replacement)
        builder.append_range(self._whole, self._appended, self.start()).append(text)
        self._appended = self.end()
        return self

    def append_tail(self, builder: Any) -> Any:
        return builder.append(strings.substring(self._whole, self._appended))

    def replace_all(self, replacement: str | Callable[[MatchResult], str]) -> str:
        return self._replaced(replacement, len(self.reset()._text) + 1)

    def replace_first(self, replacement: str | Callable[[MatchResult], str]) -> str:
        return self.reset()._replaced(replacement, 1)

    def _replaced(self, replacement: str | Callable[[MatchResult], str], most: int) -> str:
        pieces: list[str] = []
        start = 0
        while len(pieces) < most and self.find():
            match, text = self._found(), replacement(self) if callable(replacement) else replacement
            pieces.append(self._text[start : match.start()] + replacements.expanded(self._regex, match, text))
            start = match.end()
        if most > 1:
            self._match = None
        return strings.joined("".join(pieces) + self._text[start:])

    @staticmethod
    def quote_replacement(text: str) -> str:
        return text.replace("\\", r"\\").replace("$", r"\$")
