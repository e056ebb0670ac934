"""Sorted runs: writing them and reading them back.

A run is a series of blocks, each behind its size. A block holds entries: the size of a raw key, the size of
its packed values, the key and the values. A key with many values spans several entries, so that no block is
much larger than BLOCK or one record.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, BinaryIO

from mrcore import native
from mrcore.task.guess import Guess
from mrcore.task.order import Order
from mrcore.task.serializers import Serializer

BLOCK = 1 << 16


class Entries:
    """A cursor over entries in key order. After `advance`, `key` has the values in `packed[start:end]`.

    Under an order, `token` is the prepared key. `guess` is one at the user's order that may hold for these keys.
    """

    def __init__(self, order: Order | None, empty: bool) -> None:
        self.order = order
        self.empty = empty
        self.key = b""
        self.token: Any = None
        self.guess: Guess | None = None
        self.packed: Any = b""
        self.start = self.end = 0

    def advance(self) -> bool:
        return False

    def show(self, other: Entries) -> None:
        """Take on another cursor's entry."""
        self.key, self.token, self.packed = other.key, other.token, other.packed
        self.start, self.end = other.start, other.end


def packed_values(entries: Entries, values: Serializer) -> list[bytes]:
    """The current entry's values, each on its own."""
    found = []
    start = entries.start
    while start < entries.end:
        stop = values.after(entries.packed, start)
        found.append(bytes(entries.packed[start:stop]))
        start = stop
    return found


class RunWriter:
    def __init__(self, file: BinaryIO, values: Serializer) -> None:
        self.file = file
        self.values = values
        self.block = bytearray()
        self.key = b""
        self.header = 0  # Where the block's last entry starts.
        self.widest = 0
        self.guess: Guess | None = None

    def add(self, key: bytes, packed: Any, start: int, end: int) -> None:
        while start < end:
            stop = end if end - start <= BLOCK else self._boundary(packed, start)
            if not len(self.block) or len(key) != len(self.key) or native.compare(key, self.key):
                self.key = key
                self.header = len(self.block)
                native.append_int(self.block, len(key) << 32, 8)
                native.append(self.block, key, 0, len(key))
            native.append(self.block, packed, start, stop)
            native.put_int(self.block, self.header + 4, len(self.block) - self.header - 8 - len(key), 4)
            if len(self.block) >= BLOCK:
                self.flush()
            start = stop

    def _boundary(self, packed: Any, start: int) -> int:
        """The first place between two values that is a block or more past `start`."""
        if self.values.width:
            return start + BLOCK
        stop = start
        while stop < start + BLOCK:
            stop = self.values.after(packed, stop)
        return stop

    def copy(self, entries: Entries) -> None:
        self.guess = entries.guess
        while entries.advance():
            self.add(entries.key, entries.packed, entries.start, entries.end)

    def flush(self) -> None:
        if len(self.block):
            self.file.write(native.int_bytes(len(self.block), 4))
            self.file.write(self.block)
            self.widest = max(self.widest, len(self.block))
            native.clear(self.block)


class RunReader(Entries):
    def __init__(self, blocks: Iterator[bytes], order: Order | None) -> None:
        Entries.__init__(self, order, False)
        self.blocks = blocks
        self.prepare = order.prepare if order else None
        self.size = 0

    def advance(self) -> bool:
        if self.end == self.size:
            self.packed = next(self.blocks, b"")
            self.size = len(self.packed)
            self.end = 0
            if not self.size:
                return False
        self.start = self.end + 8 + native.int_at(self.packed, self.end, 4)
        self.key = native.cut(self.packed, self.end + 8, self.start)
        self.end = self.start + native.int_at(self.packed, self.end + 4, 4)
        if self.prepare is not None:
            self.token = self.prepare(self.key)
        return True
