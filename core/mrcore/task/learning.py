"""Finding a guess at a user's order, from how keys read themselves and how a few of them compare."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence

from mrcore.errors import IOException
from mrcore.io.data import DataInput
from mrcore.io.writable import CheckedComparison
from mrcore.task.guess import Column, Field, Guess, Reading, Shape, Speller
from mrcore.task.order import Order
from mrcore.task.serializers import Serializer
from mrcore.task.table import Table

_TRACED_KEYS = 16
_MOST_READS = 32
_PAIRS = 48

Verdict = tuple[bytes, bytes, int]
"""Two keys, and the sign of their comparison."""


def learn(samples: Sequence[Sequence[int]], table: Table, keys: Serializer, order: Order) -> Guess | None:
    """Each column is the one that best explains the order of keys that tie in the columns before it.

    A sample has the numbers of keys of one partition. As on Hadoop, keys of different ones are never compared.
    """
    traced = [table.key(number) for sample in samples for number in sample[: _TRACED_KEYS // len(samples)]]
    fields = (Field(Shape.REST),) if keys.built_in else _fields(traced, keys)
    guess, comparison = Guess(fields, ()), CheckedComparison(order.compare)
    while candidates := _candidates(guess):
        ties = (_ties(map(table.key, sample), Speller(guess)) for sample in samples)
        pairs = [pair for each in ties for pair in itertools.islice(each, _PAIRS // len(samples))]
        verdicts = [(a, b, comparison.sign(order.prepare(a), order.prepare(b))) for a, b in pairs]
        scores = {column: _explained(verdicts, Speller(Guess(fields, (column,)))) for column in candidates}
        if not scores[best := max(scores, key=scores.__getitem__)]:
            break
        guess = Guess(fields, (*guess.columns, best))
    return guess if guess.columns else None


def _candidates(guess: Guess) -> list[Column]:
    used = {column.field for column in guess.columns}
    return [
        Column(number, reading, descending)
        for number, field in enumerate(guess.fields)
        if number not in used
        for reading in _readings(field)
        for descending in (False, True)
    ]


def _readings(field: Field) -> list[Reading]:
    """The likeliest first."""
    if field.shape is Shape.FIXED and field.size in (4, 8):
        return [Reading.SIGNED, Reading.FLOATING, Reading.UNSIGNED]
    if field.shape is Shape.FIXED:
        return [Reading.SIGNED, Reading.UNSIGNED]
    return [Reading.SIGNED if field.shape is Shape.VARIABLE else Reading.UNSIGNED]


def _ties(sample: Iterator[bytes], speller: Speller) -> Iterator[tuple[bytes, bytes]]:
    latest: dict[int, bytes] = {}
    for raw in sample:
        if (code := hash(speller.spelled(raw))) in latest:
            yield latest[code], raw
        latest[code] = raw


def _explained(verdicts: list[Verdict], speller: Speller) -> int:
    """How many of the pairs it puts in order, or 0 if it gets any wrong."""
    spellings = [(speller.spelled(a), speller.spelled(b), sign) for a, b, sign in verdicts]
    decided = [sign == (-1 if a < b else 1) for a, b, sign in spellings if a != b]
    return len(decided) * all(decided)


class _Trace(DataInput):
    """A key's bytes, handed out only as they are asked for. `reads` has the size of the read at each position."""

    def __init__(self, raw: bytes) -> None:
        DataInput.__init__(self)
        self.raw = raw
        self.reads: dict[int, int] = {}

    def _refill(self, size: int) -> None:
        self.reads[self._position] = size
        self._data = self.raw[: self._position + size] if len(self.reads) < _MOST_READS else self.raw

    def end_of(self, field: Field, start: int) -> int | None:
        """Where the field ends, if the key read such a one from `start`."""
        if self.reads.get(start) != (field.size or 1):
            return None
        if field.shape is Shape.FIXED:
            return start + field.size
        source = DataInput(self.raw[start : start + (field.size if field.size > 1 else 9)])
        try:
            number = source.read_vlong() if field.size <= 1 else int.from_bytes(source.read_bytes(field.size))
        except IOException:
            return None
        after = start + source._position
        if field.shape is Shape.COUNTED:
            return after + number if number == 0 or self.reads.get(after) == number else None
        return after if after == start + 1 or self.reads.get(start + 1) == after - start - 1 else None


def _fields(sample: list[bytes], keys: Serializer) -> tuple[Field, ...]:
    """The fields that all these keys start with."""
    traces = [_Trace(raw) for raw in sample]
    for trace in traces:
        with contextlib.suppress(Exception):  # It is raised again when the key is read in earnest.
            keys.blank().read_fields(trace)
    fields: list[Field] = []
    starts = [0] * len(traces)
    while any(start < len(trace.raw) for trace, start in zip(traces, starts, strict=True)):
        for field in _shapes(traces[0].reads.get(starts[0], 0)):
            ends = [trace.end_of(field, start) for trace, start in zip(traces, starts, strict=True)]
            widest = max((end or 0) - start for start, end in zip(starts, ends, strict=True))
            # A flag before a one-byte read looks like a count of 0 or 1.
            if None not in ends and (field.shape is not Shape.COUNTED or widest > field.size + 1):
                break
        else:
            return (*fields, Field(Shape.REST))
        fields.append(field)
        starts = [end or 0 for end in ends]
    return tuple(fields)


def _shapes(size: int) -> Iterator[Field]:
    """What may start with a read of this size, the most telling first."""
    if size in (1, 2, 4):
        yield Field(Shape.COUNTED, size)
    if size == 1:
        yield Field(Shape.VARIABLE)
    if size:
        yield Field(Shape.FIXED, size)
