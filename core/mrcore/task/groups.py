"""Sorted entries as a reducer sees them: a key, and its values in one pass."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Self

from mrcore.counters import Counter
from mrcore.errors import NoSuchElementException, UnsupportedOperationException
from mrcore.io.writable import CheckedComparison
from mrcore.task.order import Order
from mrcore.task.runs import Entries
from mrcore.task.serializers import Serializer


class Groups:
    """`next_key` starts a group, and iterating gives its values. Hadoop has two rules for what a group is.

    By default a record joins the group if its key's bytes compare equal to its neighbour's. The key object
    advances with the values, and every record is counted.

    Once `anchor` is called, a record joins if its key object compares equal to the reducer's own, which stays
    put. Only the values that are read are counted.
    """

    def __init__(
        self, entries: Entries, keys: Serializer, values: Serializer, by_bytes: Order | None, by_objects: Order | None
    ) -> None:
        self.entries = entries
        self.keys = keys
        self.values = values
        self.by_objects = by_objects
        self.anchored = False
        self.groups = Counter()
        self.records = Counter()
        self.key: Any = None
        self.value: Any = None
        self.key_raw = b""
        self.more = False  # There is an unread record, at `position` in the current entry.
        self.inside = False  # It belongs to the current group.
        self.unseen = False  # `value` was read with the key, and is still to be handed out.
        self.started = False
        self.position = 0
        self.token: Any = None
        self.verdict = -1  # Whether this entry's records join the group, once that is known.
        self._use(by_bytes)

    def _use(self, order: Order | None) -> None:
        self.compare: Any = CheckedComparison(order.compare) if order else None
        self.prepare: Any = order.prepare if order else None
        merged_by = self.entries.order
        self.shares_tokens = bool(order and merged_by and merged_by.prepare == order.prepare)

    def anchor(self) -> None:
        self.anchored = True
        self._use(self.by_objects)

    def next_key(self) -> bool:
        if not self.started:
            self.started = True
            self._next_entry()
        while self.inside:
            self.records.value += not self.anchored
            self._step()
        self.unseen = False
        if not self.more:
            self.key = self.value = None
            return False
        self.groups.value += 1
        self.key_raw = self.entries.key
        self.key = self.keys.load(self.key_raw)
        if self.anchored:
            self.inside = True
            self.value = None
            self.verdict = -1
        else:
            self._read()
            self.unseen = True
        return True

    def step(self) -> bool:
        """Move to the next record, whatever its group."""
        self.unseen = False
        if self.inside:
            self._next_value()
            return True
        groups = self.groups.value
        found = self.next_key()
        self.groups.value = groups
        return found

    def pour(self, write: Callable[[Any, Any], object]) -> None:
        """What the identity reducer does, without its call for each key."""
        while self.next_key():
            while self.inside or self.unseen:
                write(self.key, self._next_value())

    def _next_entry(self) -> None:
        self.more = self.entries.advance()
        self.position = self.entries.start
        self.verdict = -1
        if self.more and self.compare is not None:
            self.token = self.entries.token if self.shares_tokens else self.prepare(self.entries.key)

    def _read(self) -> None:
        self.value = self.values.unpack(self.entries.packed, self.position)
        self.records.value += 1
        self._step()

    def _step(self) -> None:
        """Pass a record, and find whether the next one is in the same group."""
        self.position = self.values.after(self.entries.packed, self.position)
        if self.position < self.entries.end:
            if self.compare is None and not self.anchored:
                self.inside = True
            else:
                self.inside = self._joins(self.entries.key, self.token, True)
        else:
            raw, token = self.entries.key, self.token
            self._next_entry()
            self.inside = self.more and self._joins(raw, token, False)

    def _joins(self, last_raw: bytes, last_token: Any, same_entry: bool) -> bool:
        if self.compare is None:
            return self.keys.holds(self.key, self.entries.key) if self.anchored else last_raw == self.entries.key
        repeats = same_entry  # Whether the comparator would be asked what it was asked last.
        if self.anchored:
            repeats = self.keys.built_in and self.keys.holds(self.key, self.key_raw)
        if repeats and self.verdict >= 0:
            return self.verdict == 1
        # Asked even of identical keys, since some comparators never return zero, on purpose.
        joins = bool(self.compare.sign(self.key if self.anchored else last_token, self.token) == 0)
        if repeats:
            self.verdict = joins
        return joins

    def has_next(self) -> bool:
        return self.inside or self.unseen

    def next(self) -> Any:
        if not (self.inside or self.unseen):
            raise NoSuchElementException("iterate past last value")
        return self._next_value()

    def _next_value(self) -> Any:
        if self.unseen:
            self.unseen = False
        else:
            if not self.anchored:
                self.keys.refill(self.key, self.entries.key)
            self._read()
        return self.value

    def remove(self) -> None:
        raise UnsupportedOperationException("remove not implemented")

    def iterator(self) -> Self:
        return self

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        if not (self.inside or self.unseen):
            raise StopIteration
        return self._next_value()
