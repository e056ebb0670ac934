"""Rewrites a Java pattern for Python's engine, which backtracks in the same way."""

import math
from typing import NamedTuple

from mrcore.lib.regex import scanning, sets
from mrcore.lib.regex.scanning import CASE_INSENSITIVE, DOTALL, MULTILINE, UNICODE_CASE, UNIX_LINES, Scanner
from mrcore.lib.regex.sets import Set

MAX_DEPTH = 100
BOUNDARY = r"(?u:\b)"
_ENDS = r"[\n\r\x85\u2028\u2029]"
_NOT_IN_CRLF = r"(?!(?<=\r)\n)"
_COUNTS = {"*": (0, math.inf), "+": (1, math.inf), "?": (0, 1.0)}
_FLAGS = {
    "d": UNIX_LINES,
    "i": CASE_INSENSITIVE,
    "x": scanning.COMMENTS,
    "m": MULTILINE,
    "s": DOTALL,
    "u": UNICODE_CASE,
    "U": scanning.UNICODE_CLASSES | UNICODE_CASE,
}


class Piece(NamedTuple):
    source: str
    least: int
    """The fewest characters that it can match."""
    groups: frozenset[int] = frozenset()
    is_rigid: bool = True
    """Whether it has no alternatives, and repeats nothing a varying number of times."""
    looped: frozenset[int] = frozenset()
    """Its groups that are rigid and repeated. Java has a shortcut for those, which acts oddly within another loop."""
    sticky: frozenset[int] = frozenset()
    """Its groups that Java does not unset when it backtracks out of them."""


class Parser(Scanner):
    def __init__(self, pattern: str, flags: int) -> None:
        super().__init__(pattern, flags)
        self.names: dict[str, int] = {}
        self.groups = 0
        self.doubtful: set[int] = set()
        """The groups whose text may not be Java's, although the match as a whole is."""
        self.is_narrow = True
        """Whether nothing in it can match a character above U+FFFF, or half of one."""
        self.sees_halves = False
        """Whether it looks at places that may lie between the halves of such a character."""
        self._depth = 0
        self._references: set[int] = set()
        self._behind: list[Set] | None = None

    def whole(self) -> Piece:
        if self.flags & scanning.CANON_EQ:
            raise self.unsupported("canonical equivalence")
        piece = self._either(self._branches())
        if self.take(r"\)"):
            raise self.bad("a ) that closes nothing")
        if self.doubtful & self._references:
            raise self.unsupported("a back reference to a group that Java may fill differently")
        return piece

    def _branches(self) -> list[Piece]:
        branches = [self._sequence()]
        while self.take(r"\|"):
            branches.append(self._sequence())
        return branches

    def _either(self, branches: list[Piece]) -> Piece:
        piece = _combined("|", branches, min(branch.least for branch in branches))
        return piece if len(branches) == 1 else self._optional(piece)._replace(is_rigid=False)

    def _optional(self, piece: Piece) -> Piece:
        self.doubtful |= piece.sticky
        return piece

    def _sequence(self) -> Piece:
        pieces = []
        while not self.take(r"(?=[|)]|\Z)"):
            if match := self.take(r"\(\?([idmsuxU]*)(?:-([idmsuxU]*))?\)"):
                self._set_flags(match[1], match[2])
            else:
                pieces.append(self._repeated(self._atom()))
        return _combined("", pieces, sum(piece.least for piece in pieces))

    def _set_flags(self, on: str, off: str | None) -> None:
        for letter in on:
            self.flags |= _FLAGS[letter]
        for letter in off or "":
            self.flags &= ~_FLAGS[letter]

    def _atom(self) -> Piece:
        if self.take(r"\("):
            return self._group()
        if self.take("[*+?]"):
            raise self.bad("a repetition of nothing")
        if self.take(r"\{"):
            raise self.unsupported("Java takes { only for a repetition")
        if match := self.take(r"[$^]|\\[AZzbB](?!\{g)"):
            return Piece(self._anchor(match[0][-1]), 0)
        if self.take(r"\\R"):
            return Piece(rf"(?:\r\n|{sets.source(sets.short('v', False))})", 1)
        if match := self.take(r"\\([1-9])|\\k<([a-zA-Z][a-zA-Z0-9]*)>"):
            return self._reference(int(match[1] or 0), match[2])
        if self.take(r"\."):
            ends = () if self.flags & DOTALL else sets.of("\n") if self.flags & UNIX_LINES else sets.LINE_ENDS
            return self._one_of(sets.inverse(ends))
        return self._one_of(self.bracketed() if self.take(r"\[") else self.member())

    def _one_of(self, members: Set) -> Piece:
        self.is_narrow &= not sets.intersection(members, sets.WIDE)
        if self._behind is not None:
            self._behind.append(members)
        return Piece(sets.source(members), 1)

    def _anchor(self, kind: str) -> str:
        is_unix, by_line = self.flags & UNIX_LINES, self.flags & MULTILINE and kind in "^$"
        if kind in "bB":
            if self.flags & scanning.UNICODE_CLASSES:
                word = sets.source(sets.short("w", True))
                self.is_narrow = False
                boundary = f"(?:(?<={word})(?!{word})|(?<!{word})(?={word}))"
            else:
                boundary = BOUNDARY
            self.sees_halves |= kind == "B"
            return boundary if kind == "b" else f"(?!{boundary})"
        if kind == "^" and by_line:
            return r"(?<![^\n])(?!\Z)" if is_unix else rf"(?:\A|(?<={_ENDS})){_NOT_IN_CRLF}(?!\Z)"
        if kind in "^Az":
            return r"\Z" if kind == "z" else r"\A"
        if is_unix:
            return r"(?![^\n])" if by_line else r"(?=\n?\Z)"
        return rf"(?={_ENDS}|\Z){_NOT_IN_CRLF}" if by_line else rf"(?=(?:\r\n|{_ENDS})?\Z){_NOT_IN_CRLF}"

    def _reference(self, number: int, name: str | None) -> Piece:
        if name and name not in self.names:
            raise self.bad("a reference to an unknown group")
        while not name and (digit := self.take("(?=([0-9]))")) and number * 10 + int(digit[1]) <= self.groups:
            self.take(".")
            number = number * 10 + int(digit[1])
        if self.flags & CASE_INSENSITIVE and self.flags & UNICODE_CASE:
            raise self.unsupported("a back reference that ignores Unicode's cases")
        self.sees_halves |= bool(self.flags & CASE_INSENSITIVE)
        number = self.names[name] if name else number
        self._references.add(number)
        return Piece(f"(?{'i' * bool(self.flags & CASE_INSENSITIVE)}:\\{number})", 0, is_rigid=False)

    def _group(self) -> Piece:
        flags, behind = self.flags, self._behind
        opening, number = self._opening(), self.groups
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise self.unsupported(f"groups nested more than {MAX_DEPTH} deep")
        if opening in ("?<=", "?<!"):
            self._behind = []
        branches = self._branches()
        if not self.take(r"\)"):
            raise self.bad("a group that is not closed")
        body, seen = self._either(branches), self._behind or []
        self.flags, self._behind, self._depth = flags, behind, self._depth - 1
        body = body._replace(source=f"({opening}{body.source})")
        if opening in ("", "?:"):
            return body if opening else body._replace(groups=body.groups | {number})
        if opening not in ("?=", "?>") or not body.is_rigid:
            self.doubtful |= body.groups
        if opening.startswith("?<"):
            body = body._replace(source=self._lookbehind(opening, branches, seen))
        if opening == "?>":
            return body._replace(sticky=body.groups)
        return body._replace(least=0, is_rigid=True, sticky=body.groups)

    def _opening(self) -> str:
        """What follows the group's `(` in Python."""
        if match := self.take(r"\?(?:[=!>]|<[=!])"):
            return match[0]
        if match := self.take(r"\?([idmsuxU]*)(?:-([idmsuxU]*))?:"):
            self._set_flags(match[1], match[2])
            return "?:"
        self.groups += 1
        if (match := self.take(r"(?:\?<([a-zA-Z][a-zA-Z0-9]*)>|(?!\?))")) and match[1] not in self.names:
            self.names |= {match[1]: self.groups} if match[1] else {}
            return ""
        raise self.unsupported("a kind of group that Java does not have, or a name used twice")

    def _lookbehind(self, opening: str, branches: list[Piece], seen: list[Set]) -> str:
        """Python takes only one length at a time. Java steps back by chars, where Python does by characters."""
        wide = {sets.intersection(members, sets.WIDE) for members in seen} - {()}
        self.sees_halves |= bool(wide) and (wide != {sets.WIDE} or any(branch.least > 1 for branch in branches))
        parts = [f"({opening}{branch.source})" for branch in branches]
        return f"(?>{('|' if opening == '?<=' else '').join(parts)})"

    def _repeated(self, piece: Piece) -> Piece:
        match = self.take(r"[*+?]|\{([0-9]{1,9})(,([0-9]{0,9}))?\}")
        if not match:
            return piece
        count, manner = match[0], (found[0] if (found := self.take("[?+]")) else "")
        least, most = _COUNTS.get(count) or (int(match[1]), float(match[3] or "inf") if match[2] else int(match[1]))
        if most < least:
            raise self.bad("a repetition that runs backwards")
        if most == 0 or (not piece.least and (least > 1 or 1 < most < math.inf)):
            raise self.unsupported("a counted repetition of what can match nothing")
        piece = self._looped(piece) if count not in ("?", "{0,1}") else self._optional(piece)
        # A repeated \R never gives back half of a CRLF.
        is_atomic = manner == "+" or piece.source.startswith(r"(?:\r\n|")
        source = f"(?>{piece.source})" if is_atomic else piece.source if piece.least else f"(?:{piece.source})"
        if manner == "+":
            self.doubtful |= piece.groups
        source = f"(?>{source}{count})" if manner == "+" else source + count + manner
        return piece._replace(source=source, least=piece.least * least, is_rigid=piece.is_rigid and least == most)

    def _looped(self, piece: Piece) -> Piece:
        """Notes the groups in which Java may keep what it captured in a round that it then gave up."""
        is_group = piece.source.startswith("(") and not piece.source.startswith("(?")
        own = frozenset({min(piece.groups)} if is_group else ())
        self.doubtful |= piece.sticky | piece.looped
        if not piece.least or piece.is_rigid:
            self.doubtful |= piece.groups - own if piece.least else piece.groups
        return piece._replace(looped=own if piece.is_rigid else frozenset())


def _combined(separator: str, pieces: list[Piece], least: int) -> Piece:
    return Piece(
        separator.join(piece.source for piece in pieces),
        least,
        frozenset(group for piece in pieces for group in piece.groups),
        all(piece.is_rigid for piece in pieces),
        frozenset(group for piece in pieces for group in piece.looped),
        frozenset(group for piece in pieces for group in piece.sticky),
    )
