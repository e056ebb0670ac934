"""Pairs of source files, laid out in rows within a fixed allowance of markup."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import Literal

from attrs import define, evolve, frozen
from markupsafe import Markup

from mrcore.redaction import masked_source
from mrport.report import highlight
from mrport.report.align import Match, align, changed_positions
from mrport.report.sources import File, Pair

_MOST_LINES = 6_000
_MOST_FILES = 40
_PAGE_BYTES = 700_000
_FILE_BYTES = 250_000
_CELL_BYTES = 100  # The tags around a line.
_CONTEXT = 4
_SHORTEST_FOLD = 4
_LONGEST_FOLD = 200


@frozen
class Cell:
    number: int
    code: Markup
    flagged: bool
    indent: int
    """A line that wraps goes on below its own start, or it would seem to leave its block."""


@frozen
class Row:
    cells: tuple[Cell | None, ...]
    changed: bool


@frozen
class Stretch:
    rows: Sequence[Row]
    folded: int = 0
    """How many lines are out of sight. A long fold has no rows to open."""


@frozen
class Pane:
    stretches: list[Stretch]
    is_cut: bool


@frozen
class Listing:
    """A `diff` has one pane with two cells to a row. In the other layouts each file has a pane to itself."""

    layout: Literal["diff", "apart", "shared"]
    files: Pair
    panes: Sequence[Pane | None]
    removed: int = 0
    added: int = 0


@frozen(slots=False)
class _Text:
    file: File

    @cached_property
    def lines(self) -> list[str]:
        # splitlines would also cut at a form feed, and so miscount.
        lines = re.split("\r\n|\r|\n", self.file.text, maxsplit=_MOST_LINES)
        return lines if lines[-1] and len(lines) <= _MOST_LINES else lines[:-1]

    @cached_property
    def styles(self) -> list[str]:
        return highlight.styles(self.lines, self.file.suffix)

    @property
    def is_cut(self) -> bool:
        return len(self.lines) == _MOST_LINES

    def is_flagged(self, index: int | None) -> bool:
        return index is not None and index + 1 in self.file.flagged

    def cell(self, index: int, changed: set[int]) -> Cell:
        line = self.lines[index]
        indent = len(line[: len(line) - len(line.lstrip())].expandtabs(4))
        return Cell(index + 1, highlight.markup(line, self.styles[index], changed), self.is_flagged(index), indent)


def lay_out(pairs: Sequence[Pair], is_port: bool = False) -> tuple[list[Listing], Sequence[Pair]]:
    """The listings that fit, and the pairs that do not."""
    layout, listings = _Layout(is_port), []
    # All are masked before any is listed, since one file may show that a word in another is a secret.
    for pair in [(_masked(a), _masked(b)) for a, b in pairs[:_MOST_FILES]]:
        if layout.spent < _PAGE_BYTES:
            listings.append(layout.listing(pair))
    return listings, pairs[len(listings) :]


def _masked(file: File | None) -> File | None:
    return file and evolve(file, text=masked_source(file.text))


@define
class _Layout:
    is_port: bool
    spent: int = 0

    def listing(self, pair: Pair) -> Listing:
        a, b = (_Text(file) if file else None for file in pair)
        if a and b and a.file == b.file:
            return Listing("shared", pair, [self._whole(a)])
        if a and b and a.file.suffix == b.file.suffix and (self.is_port or _are_related(a, b)):
            return self._diff(a, b)
        return Listing("apart", pair, [self._whole(text) if text else None for text in (a, b)])

    def _whole(self, text: _Text) -> Pane:
        matches = [(index,) for index in range(len(text.lines))]
        notable = [index for index in range(len(matches)) if text.is_flagged(index)]
        return self._pane([text], matches, notable if self.is_port else [])

    def _diff(self, a: _Text, b: _Text) -> Listing:
        matches: list[Match] = list(align(a.lines, b.lines))
        while (a.is_cut or b.is_cut) and matches and None in matches[-1]:
            matches.pop()  # Its partner may lie past the cut.
        changed = [_is_changed([a, b], match) for match in matches]
        notable = [row for row, (i, j) in enumerate(matches) if changed[row] or a.is_flagged(i) or b.is_flagged(j)]
        removed, added = (
            sum(c and m[side] is not None for c, m in zip(changed, matches, strict=True)) for side in (0, 1)
        )
        return Listing("diff", (a.file, b.file), [self._pane([a, b], matches, notable)], removed, added)

    def _pane(self, texts: list[_Text], matches: Sequence[Sequence[int | None]], notable: list[int]) -> Pane:
        limit, stretches = self.spent + _FILE_BYTES, []
        for is_folded, span in _spans(len(matches), notable):
            rows: list[Row] = []
            stretches.append(Stretch(rows, len(span) * is_folded))
            for place in () if is_folded and len(span) > _LONGEST_FOLD else span:
                if self.spent > limit:
                    return Pane(stretches, is_cut=True)
                rows.append(_row(texts, matches[place]))
                self.spent += sum(_CELL_BYTES + len(cell.code.encode()) for cell in rows[-1].cells if cell)
        return Pane(stretches, any(text.is_cut for text in texts))


def _are_related(a: _Text, b: _Text) -> bool:
    """Whether one looks like an edit of the other, so that a diff would help."""
    own, other = ({line for line in text.lines if line.strip()} for text in (a, b))
    return 3 * len(own & other) >= max(len(own), len(other))


def _spans(length: int, notable: list[int]) -> Iterator[tuple[bool, list[int]]]:
    """Runs of rows, and whether each is far enough from anything notable to fold."""
    close = {row + step for row in notable for step in range(-_CONTEXT, _CONTEXT + 1)}
    for is_far, run in groupby(range(length), lambda row: bool(notable) and row not in close):
        span = list(run)
        yield is_far and len(span) >= _SHORTEST_FOLD, span


def _lines(texts: list[_Text], match: Sequence[int | None]) -> list[str | None]:
    return [None if index is None else text.lines[index] for text, index in zip(texts, match, strict=True)]


def _is_changed(texts: list[_Text], match: Sequence[int | None]) -> bool:
    return len(set(_lines(texts, match))) > 1


def _row(texts: list[_Text], match: Sequence[int | None]) -> Row:
    lines, is_changed = _lines(texts, match), _is_changed(texts, match)
    marks = changed_positions(lines[0] or "", lines[-1] or "") if is_changed else (set(), set())
    cells = (None if at is None else text.cell(at, own) for text, at, own in zip(texts, match, marks, strict=False))
    return Row(tuple(cells), is_changed)
