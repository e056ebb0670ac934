"""Rewrites a Java pattern for Python's engine, which backtracks in the same way."""

from typing import NamedTuple

from mrcore.lib.regex import scanning, sets
from mrcore.lib.regex.scanning import CASE_INSENSITIVE, DOTALL, MULTILINE, UNICODE_CASE, UNIX_LINES, Scanner
from mrcore.lib.regex.sets import Set

MAX_DEPTH = 100
BOUNDARY = r"(?u:\b)"
_ENDS = r"[\n\r\x85\u2028\u2029]"
_NOT_IN_CRLF = r"(?!(?<=\r)\n)"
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
    captures: int = 0
    """How many groups it has."""
    is_rigid: bool = True
    """Whether it has no alternatives, and repeats nothing a varying number of times."""
    may_skip: bool = False
    """Whether it can match without setting all its groups."""
    leaks: bool = False
    """Whether Java keeps a group that it captured even after backtracking out of it."""


class Parser(Scanner):
    def __init__(self, pattern: str, flags: int) -> None:
        super().__init__(pattern, flags)
        self.names: dict[str, int] = {}
        self.groups = 0
        self.is_narrow = True
        """Whether nothing in it can match a character above U+FFFF, or half of one."""
        self.sees_halves = False
        """Whether it looks at places that may lie between the halves of such a character."""
        self._depth = 0
        self._behind: list[Set] | None = None

    def whole(self) -> Piece:
        if self.flags & scanning.CANON_EQ:
            raise self.unsupported("canonical equivalence")
        piece = self._either(self._branches())
        if self.take(r"\)"):
            raise self.bad("a ) that closes nothing")
        return piece

    def _branches(self) -> list[Piece]:
        branches = [self._sequence()]
        while self.take(r"\|"):
            branches.append(self._sequence())
        return branches

    def _either(self, branches: list[Piece]) -> Piece:
        if len(branches) > 1 and any(branch.leaks for branch in branches):
            raise self.unsupported("a group in a lookaround or an atomic group, in an alternative")
        piece = _combined("|", branches, min(branch.least for branch in branches))
        return piece if len(branches) == 1 else piece._replace(is_rigid=False, may_skip=piece.captures > 0)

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
        return Piece(f"(?{'i' * bool(self.flags & CASE_INSENSITIVE)}:\\{self.names[name] if name else number})", 0)

    def _group(self) -> Piece:
        flags, behind = self.flags, self._behind
        opening = self._opening()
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
        if opening in ("", "?:"):
            return body._replace(source=f"({opening}{body.source})", captures=body.captures + (not opening))
        if body.captures and not (opening in ("?=", "?>") and not body.may_skip):
            raise self.unsupported("a group in a lookbehind or a negative lookahead, or an optional one in a lookahead")
        if opening.startswith("?<"):
            return self._lookbehind(opening, branches, seen)
        return Piece(
            f"({opening}{body.source})", body.least * (opening == "?>"), body.captures, leaks=body.captures > 0
        )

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

    def _lookbehind(self, opening: str, branches: list[Piece], seen: list[Set]) -> Piece:
        """Python takes only one length at a time. Java steps back by chars, where Python does by characters."""
        wide = {sets.intersection(members, sets.WIDE) for members in seen} - {()}
        self.sees_halves |= bool(wide) and (wide != {sets.WIDE} or any(branch.least > 1 for branch in branches))
        parts = [f"({opening}{branch.source})" for branch in branches]
        return Piece(f"(?>{('|' if opening == '?<=' else '').join(parts)})", 0)

    def _repeated(self, piece: Piece) -> Piece:
        match = self.take(r"[*+?]|\{([0-9]{1,9})(?:,([0-9]{0,9}))?\}")
        if not match:
            return piece
        count, manner = match[0], self.take("[?+]?")
        least = int(match[1]) if match[1] else int(count == "+")
        if match[2] and int(match[2]) < least:
            raise self.bad("a repetition that runs backwards")
        if not least and count not in "*?" and match[2] in (None, "0"):
            raise self.unsupported("a repetition of no times")
        is_possessive, is_optional = bool(manner and manner[0] == "+"), count in ("?", "{0,1}")
        if piece.leaks or (not piece.least and not is_optional and (piece.captures or least > 1 or match[2])):
            raise self.unsupported("a repeated group that can match nothing, or that captures within a lookaround")
        # Java keeps what such groups captured in a round that it gave up.
        has_inner_groups = piece.captures > (source.startswith("(") and not source.startswith("(?"))
        if (is_possessive and piece.captures) or (has_inner_groups and piece.is_rigid and not is_optional):
            raise self.unsupported("a group that is repeated possessively, or within a repeated group of fixed length")
        is_rigid = piece.is_rigid and match[1] is not None and match[2] in (None, match[1])
        piece = piece._replace(is_rigid=is_rigid, may_skip=piece.may_skip or (piece.captures > 0 and not least))
        source = piece.source
        if source.startswith(r"(?:\r\n|"):  # A repeated \R never gives back half of a CRLF.
            source = f"(?>{source})"
        if is_possessive:
            return piece._replace(source=f"(?>(?>{source}){count})", least=piece.least * least)
        source = source if piece.least else f"(?:{source})"
        return piece._replace(source=f"{source}{count}{manner[0] if manner else ''}", least=piece.least * least)


def _combined(separator: str, pieces: list[Piece], least: int) -> Piece:
    source = separator.join(piece.source for piece in pieces)
    captures, is_rigid = sum(piece.captures for piece in pieces), all(piece.is_rigid for piece in pieces)
    return Piece(
        source, least, captures, is_rigid, any(piece.may_skip for piece in pieces), any(piece.leaks for piece in pieces)
    )
