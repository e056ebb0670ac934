"""Giving a key's values in another order than the input's, as Hadoop is free to do, and recording their order.

A tape holds what reached one task's combiners or reducer, in batches of records whose sort keys tie. A batch is its
number of records, and then for each the sizes of its key and its value, and the two as they write themselves. Numbers
are 32-bit big-endian.
"""

import contextlib
import operator
import os
import struct
from collections.abc import Callable, Iterator
from typing import BinaryIO

from mrcore.errors import IllegalArgumentException
from mrcore.io.writable import CheckedComparison
from mrcore.task.attempt import Attempt
from mrcore.task.order import Order
from mrcore.task.runs import Entries, RunWriter, packed_values
from mrcore.task.serializers import Serializer

VALUE_ORDER = "mrport.value.order"
RECORD, REPLAY = "mrport.arrival.record", "mrport.arrival.replay"
"""Folders of one job's tapes."""

Tied = list[tuple[bytes, bytes]]
ORDERS: dict[str, Callable[[Tied], Tied]] = {
    "reversed": lambda records: records[::-1],
    "rotated": lambda records: records[1:] + records[:1],
}
_COUNT, _SIZES = struct.Struct(">i"), struct.Struct(">ii")


class Reordering:
    """One task's. Only records whose sort keys tie change places. They are held in memory meanwhile."""

    def __init__(self, attempt: Attempt, order: Order | None) -> None:
        self._order = order
        name = attempt.conf.get_trimmed(VALUE_ORDER, "")
        if name and name not in ORDERS:
            raise IllegalArgumentException(f"{VALUE_ORDER} must be {' or '.join(ORDERS)}, not {name!r}")
        self._arrange = ORDERS.get(name, list)
        task = f"{'m' if attempt.id.task.is_map() else 'r'}-{attempt.id.task.number}"
        self._record, replay = (
            (folder := attempt.conf.get_raw(key)) and f"{folder}/{task}" for key in (RECORD, REPLAY)
        )
        self._theirs = read_tape(replay) if replay else iter(())
        self.is_wanted = bool(name or self._record)

    def write(self, entries: Entries, keys: Serializer, values: Serializer, writer: RunWriter) -> None:
        with open(self._record or os.devnull, "ab") as tape:
            for tied in map(self._arrange, _ties(entries, values, self._order)):
                for key, value in self._replayed(tied, keys, values, tape) if self._record else tied:
                    writer.add(key, value, 0, len(value))

    def _replayed(self, tied: Tied, keys: Serializer, values: Serializer, tape: BinaryIO) -> Tied:
        """In the other side's order, if its next batch has just these records. The order is recorded either way."""
        spelled = {key: keys.written(key) for key in dict(tied)}
        written = [(spelled[key], values.written_value(value)) for key, value in tied]
        theirs = next(self._theirs, None)
        if theirs and sorted(theirs) == sorted(written):
            held = dict(zip(written, tied, strict=True))
            written, tied = theirs, [held[record] for record in theirs]
        tape.write(_COUNT.pack(len(written)))
        tape.writelines(_SIZES.pack(len(key), len(value)) + key + value for key, value in written)
        return tied


def read_tape(path: str) -> Iterator[Tied]:
    """A task that was given no records has none."""
    with contextlib.suppress(FileNotFoundError), open(path, "rb") as tape:
        while count := tape.read(_COUNT.size):
            yield [_read_record(tape) for _ in range(*_COUNT.unpack(count))]


def _read_record(tape: BinaryIO) -> tuple[bytes, bytes]:
    key_size, value_size = _SIZES.unpack(tape.read(_SIZES.size))
    return tape.read(key_size), tape.read(value_size)


def _ties(entries: Entries, values: Serializer, order: Order | None) -> Iterator[Tied]:
    prepare, compare = (order.prepare, CheckedComparison(order.compare).sign) if order else (bytes, operator.ne)
    tied: Tied = []
    last = None
    while entries.advance():
        token = prepare(entries.key)
        if tied and compare(last, token):
            yield tied
            tied = []
        tied += [(entries.key, value) for value in packed_values(entries, values)]
        last = token
    if tied:
        yield tied
