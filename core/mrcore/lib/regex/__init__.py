"""Java's regular expressions on Python's engine."""

import re
from collections.abc import Container, Iterator
from functools import cache, cached_property, lru_cache

from mrcore.lib.regex import sets
from mrcore.lib.regex.parsing import BOUNDARY, Parser
from mrcore.lib.regex.scanning import BadPattern, PatternError
from mrcore.utf16 import is_narrow, joined, units

__all__ = ["BadPattern", "PatternError", "Regex", "compile_java", "compiled", "matches", "split"]


class Regex:
    """A Java pattern, ready to match."""

    def __init__(self, pattern: str, flags: int) -> None:
        parser = Parser(joined(pattern), flags)
        try:
            whole = parser.whole()
            self.python = re.compile(whole.source, re.ASCII)
            """Right for any ASCII text. `prepared` gives what is right for other text."""
        except (re.error, OverflowError, RecursionError) as error:
            raise parser.unsupported(str(getattr(error, "msg", error))) from None
        self.pattern = pattern
        self.flags = parser.flags
        self.names = parser.names
        self.doubtful = parser.doubtful
        self.can_be_empty = whole.least == 0
        self._is_narrow, self._sees_halves = parser.is_narrow, parser.sees_halves
        self._has_boundary = BOUNDARY in whole.source

    def prepared(self, text: str, *, may_split: bool = True) -> tuple[re.Pattern[str], str]:
        """An engine and a spelling of the text, with surrogate pairs either split or joined, that act as Java does."""
        if text.isascii():
            return self.python, text
        text, engine, by_units = joined(text), self.python, self._is_narrow and may_split
        if self._has_boundary and _word_classes().doubtful.search(text):
            if _word_classes().stray_marks.search(text):
                raise self.refusal(f"{self.pattern!r} seeks the ends of words among marks that follow no letter")
            engine, by_units = self._with_java_words, by_units and not _word_classes().wide.search(text)
        if self._sees_halves and not by_units and not is_narrow(text):
            raise self._halving(text)
        return engine, units(text) if by_units else text

    @cached_property
    def _with_java_words(self) -> re.Pattern[str]:
        return re.compile(self.python.pattern.replace(BOUNDARY, _word_classes().boundary), re.ASCII)

    def after(self, match: re.Match[str]) -> int:
        """Where the next search starts. Unlike `finditer`, Java moves on by one UTF-16 unit after an empty match."""
        start, end = match.span()
        if start == end and match.string[end : end + 1] > "\uffff":
            raise self._halving(match.string[end])
        return end + (start == end)

    def readable(self, group: int) -> int:
        """The group, if its text is known to be Java's."""
        if group in self.doubtful:
            raise self.refusal(
                f"Java may fill group {group} of {self.pattern!r} differently, because of the loop or lookaround "
                "that it is in"
            )
        return group

    def refusal(self, reason: str) -> BaseException:
        """What is raised for a text in which Java's match is not known."""
        return PatternError(reason)

    def _halving(self, text: str) -> BaseException:
        return self.refusal(f"{self.pattern!r} can match within {max(text)!r}, which Java would cut in two")

    def find_all(self, engine: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
        """Takes what `prepared` gave."""
        start = 0
        while start <= len(text) and (match := engine.search(text, start)):
            yield match
            start = self.after(match)

    def split(self, subject: str, limit: int = 0) -> list[str]:
        """String.split. With no limit it drops the empty pieces at the end."""
        engine, text = self.prepared(subject)
        if self.can_be_empty:
            pieces = self._pieces(engine, text, limit)
        else:
            pieces = [text] if limit == 1 else engine.split(text, max(limit - 1, 0))[:: engine.groups + 1]
        while limit == 0 and text and pieces and not pieces[-1]:
            pieces.pop()
        return pieces if text is subject else list(map(joined, pieces))

    def _pieces(self, engine: re.Pattern[str], text: str, limit: int) -> list[str]:
        pieces: list[str] = []
        start = 0
        for match in self.find_all(engine, text):
            if len(pieces) + 1 == limit:
                break
            if match.end():
                pieces.append(text[start : match.start()])
                start = match.end()
        return [*pieces, text[start:]]


class _WordClasses:
    """For `\\b`, a word is made of letters, digits and `_`, and of the marks that follow a letter or a digit."""

    def __init__(self) -> None:
        marks, bases = sets.tabled("Mn"), sets.tabled("L Nd")
        mark, word = sets.source(marks), sets.source(sets.union(bases, sets.of("_")))
        carrier = sets.source(sets.intersection(sets.union(bases, marks), (0, 0x10000)))
        left, right = f"(?:(?<={word})|(?<={carrier}{mark}))", f"(?:(?={word})|(?<={carrier})(?={mark}))"
        self.boundary = f"(?>{left}(?!{right})|(?!{left}){right})"
        wide = sets.intersection(sets.union(bases, marks), sets.WIDE)
        self.wide = re.compile(sets.source(wide))
        self.doubtful = re.compile(sets.source(sets.union(sets.tabled("Mn Nl No Cn"), wide)))
        """What Python's own `\\b` may take otherwise."""
        self.stray_marks = re.compile(f"(?<!{carrier}){mark}{{2}}|{sets.source(sets.intersection(marks, sets.WIDE))}")


_word_classes = cache(_WordClasses)


@lru_cache(maxsize=512)
def compiled(pattern: str, flags: int = 0) -> Regex:
    return Regex(pattern, flags)


def compile_java(pattern: str, text: str = "", groups: Container[int] = ()) -> re.Pattern[str]:
    """The engine for this text, for a caller that will read these groups."""
    regex = compiled(pattern)
    for group in regex.doubtful:
        if group in groups:
            regex.readable(group)
    return regex.prepared(text, may_split=False)[0]


def matches(pattern: str, subject: str) -> Iterator[re.Match[str]]:
    """Matches whose places count Python's characters."""
    return compiled(pattern).find_all(compile_java(pattern, subject), subject)


def split(pattern: str, subject: str) -> list[str]:
    return compiled(pattern).split(subject)
