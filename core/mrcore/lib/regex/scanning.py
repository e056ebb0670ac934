"""Reads the parts of a Java pattern that stand for one character: literals, escapes and classes."""

import re

from mrcore.errors import IllegalArgumentException
from mrcore.lib.regex import sets
from mrcore.lib.regex.sets import Set

UNIX_LINES, CASE_INSENSITIVE, COMMENTS, MULTILINE, LITERAL, DOTALL, UNICODE_CASE, CANON_EQ, UNICODE_CLASSES = (
    1 << bit for bit in range(9)
)
_CONTROLS = {"t": 9, "n": 10, "f": 12, "r": 13, "a": 7, "e": 27}
_NUMBERED = (
    (r"0([0-3][0-7]{2}|[0-7]{1,2})", 8),
    (r"x([0-9a-fA-F]{2})", 16),
    (r"x\{0*((?:10|[0-9a-fA-F])?[0-9a-fA-F]{1,4})\}", 16),
    (r"u([0-9a-fA-F]{4})", 16),
)


class PatternError(IllegalArgumentException):
    """A pattern is wrong, or would not mean here what it means in Java."""


class BadPattern(PatternError):
    """One that Java rejects too."""


class Scanner:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self.flags = flags | (UNICODE_CASE if flags & UNICODE_CLASSES else 0)
        self._text = _quoted(pattern) if flags & LITERAL else re.sub(r"(?s)\\Q(.*?)(?:\\E|\Z)|\\.", _unquoted, pattern)
        self._at = 0

    def bad(self, reason: str) -> PatternError:
        if self.flags & COMMENTS:  # Java skips blanks in more places than we do, so it may not mind.
            return self.unsupported(reason)
        return BadPattern(f"the regular expression {self.pattern!r} is not supported: Java too rejects {reason}")

    def unsupported(self, reason: str) -> PatternError:
        return PatternError(f"the regular expression {self.pattern!r} is not supported: {reason}")

    def take(self, expected: str, *, skips: bool = True) -> re.Match[str] | None:
        """Moves past what comes next, if it matches."""
        if skips and self.flags & COMMENTS:
            self.take(r"(?:[ \t-\r]|#[^\n\r\x85\u2028\u2029]*)*", skips=False)
        match = re.compile(expected, re.DOTALL).match(self._text, self._at)
        self._at = match.end() if match else self._at
        return match

    def member(self, *, in_class: bool = False) -> Set:
        """A character or a named class, and within brackets a range too."""
        first = self._character()
        if isinstance(first, tuple):
            return first
        is_range = in_class and bool(self.take(r"-(?![\[\]])"))
        last = self._character() if is_range else first
        if isinstance(last, tuple):
            raise self.unsupported("a range that ends in a class")
        if last < first:
            raise self.bad("a range that runs backwards")
        if not self.flags & CASE_INSENSITIVE:
            return first, last + 1
        if self.flags & UNICODE_CASE and not is_range and first == 0xDF:
            raise self.unsupported("a sharp s whose case is ignored")
        return sets.caseless(first, last, is_range, bool(self.flags & UNICODE_CASE))

    def _character(self) -> int | Set:
        match = self.take(".")
        if not match:
            raise self.bad("a class that is not closed")
        return self._escape() if match[0] == "\\" else ord(match[0])

    def _escape(self) -> int | Set:
        is_unicode = bool(self.flags & UNICODE_CLASSES)
        if match := self.take(r"u([dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})", skips=False):
            return ord(bytes.fromhex(match[1] + match[2]).decode("utf-16-be"))
        for form, radix in _NUMBERED:
            if match := self.take(form, skips=False):
                return int(match[1], radix)
        if match := self.take(r"[dDsSwWhHV]|v(?!-)|[pP](?:\{([^}]+)\}|([A-Z]))", skips=False):
            name, letter = match[1] or match[2], match[0][0]
            is_caseless = bool(self.flags & CASE_INSENSITIVE)
            members = sets.named(name, is_caseless, is_unicode) if name else sets.short(letter.lower(), is_unicode)
            if members is None:
                raise self.unsupported(f"the class {name}")
            return sets.inverse(members) if letter.isupper() else members
        if match := self.take(r"[tnfrae]|c([@-\[\]-~])|[^0-9A-Za-z]", skips=False):
            return ord(match[1]) ^ 64 if match[1] else _CONTROLS.get(match[0], ord(match[0]))
        if match := self.take("[GNXcpPvb]", skips=False):
            raise self.unsupported(f"the escape \\{match[0]}")
        raise self.bad("an unknown escape")

    def bracketed(self) -> Set:
        """The rest of a class whose `[` has been read."""
        is_negated = self.take(r"\^", skips=False)
        members = self._operand(is_first=True)
        while self.take("&&"):
            members = sets.intersection(members, self._operand(is_first=False))
        self.take(r"\]")
        return sets.inverse(members) if is_negated else members

    def _operand(self, *, is_first: bool) -> Set:
        parts: list[Set] = []
        has_nested = False
        while not self.take(r"(?=&&)" if is_first and not parts else r"(?=&&|\])"):
            if self.take(r"\["):
                has_nested = True
                parts.append(self.bracketed())
            elif not is_first and (has_nested or self.take("(?=&)")):
                raise self.unsupported("more after an intersection")
            else:
                parts.append(self.member(in_class=True))
        if not parts:
            raise self.unsupported("an intersection with nothing")
        return sets.union(*parts)


def _quoted(text: str) -> str:
    return "".join(rf"\x{{{ord(char):x}}}" for char in text)


def _unquoted(match: re.Match[str]) -> str:
    return match[0] if match[1] is None else _quoted(match[1])
