"""Putting a table's records in order."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from mrcore import native
from mrcore.errors import ClassMismatchError
from mrcore.task import ranking
from mrcore.task.learning import learn
from mrcore.task.runs import Entries
from mrcore.task.table import Numbers, Table

if TYPE_CHECKING:
    from mrcore.task.guess import Guess

_FEWEST_TO_GUESS = 256  # Fewer keys are sorted as quickly as a guess is found.
_SAMPLED_PARTITIONS = 4
_SAMPLED_KEYS = 10_000
_STRIDE = 2_654_435_761  # A prime, so that it visits every key, and neighbours in the input are not taken together.


def in_order(table: Table, hashes_every_field: bool) -> Iterator[Entries]:
    """Each partition's entries. The table is used up."""
    order, guess, visits = table.order, None, table.members
    if order is None:
        native.append_int(table.key_bytes, 0, 8)
        for members in table.members:
            ranking.sort_by_bytes(table.key_bytes, table.bounds, members)
    else:
        if order.sort_keys is None and table.sizes.size >= _FEWEST_TO_GUESS:
            guess = learn(_samples(table), table, table.keys, order)
        if guess:
            ranking.sort_by_guess(table, guess)
        tied = [_ties(table, members, guess is not None) for members in table.members]
        if hashes_every_field:
            for members, ties in zip(table.members, tied, strict=True):
                _refuse_equal_keys(table, members, ties)
        visits = _visits(table, tied)
    store = _Store(table)
    return iter([_Sorted(table, each, store, guess) for each in visits])


def _samples(table: Table) -> list[list[int]]:
    """Numbers of keys from all over each of the largest partitions."""
    sizes = [members.size for members in table.members]
    samples = []
    for partition in sorted(range(len(sizes)), key=sizes.__getitem__)[-_SAMPLED_PARTITIONS:]:
        members = table.members[partition]
        if size := sizes[partition]:
            samples.append([members.items[index * _STRIDE % size] for index in range(min(size, _SAMPLED_KEYS))])
    return samples


def _ties(table: Table, members: Numbers, guessed: bool) -> Numbers:
    ties = ranking.confirmed_ties(table, members) if guessed else None
    return ranking.sort_by_order(table, members) if ties is None else ties


def _refuse_equal_keys(table: Table, members: Numbers, ties: Numbers) -> None:
    """Keys that are equal but hash differently met here by chance. Others like them went to different reducers."""
    for index in range(ties.size):
        place = ties.items[index]
        if index and ties.items[index - 1] == place - 1:
            continue
        first = table.keys.load(table.key(members.items[place - 1]))
        second = table.keys.load(table.key(members.items[place]))
        if hasattr(first, "compare_to") and first.compare_to(second) == 0:
            raise ClassMismatchError(
                f"{first!r} and {second!r} are one key by compare_to, yet may go to different reducers; "
                f"define {type(first).__name__}.hash_code from the fields that compare_to uses"
            )


def _visits(table: Table, tied: list[Numbers]) -> list[Numbers]:
    """What each partition reads in turn: `number` for all of a key's values, and `~number` for just its next.

    Where different keys tie, their values must come as they arrived.
    """
    arrivals: list[Any] = []
    for members, ties in zip(table.members, tied, strict=True):
        if ties.size and not arrivals:
            arrivals = [None] * table.sizes.size
        for index in range(ties.size):
            place = ties.items[index]
            number = members.items[place - 1]
            arrivals[number] = arrivals[members.items[place]] = arrivals[number] or Numbers(0)
    if not arrivals:
        return table.members
    at = 0
    while at < len(table.log):
        at = table.values.after(table.log, at) + 4
        number = native.int_at(table.log, at - 4, 4)
        shared = arrivals[number]
        if shared is not None:
            shared.append(~number)
    return [_interleaved(members, arrivals) for members in table.members]


def _interleaved(members: Numbers, arrivals: list[Any]) -> Numbers:
    visits, last = Numbers(0), None
    for place in range(members.size):
        shared = arrivals[members.items[place]]
        if shared is None:
            visits.append(members.items[place])
        elif shared is not last:
            for index in range(shared.size):
                visits.append(shared.items[index])
        last = shared
    return visits


class _Store:
    """Each key's values, side by side from `gathered[starts[n]]`. An only value stays at `log[~starts[n]]`."""

    def __init__(self, table: Table) -> None:
        self.gathered = bytearray()
        self._gather(table)

    def _gather(self, table: Table) -> None:
        self.starts = Numbers(table.sizes.size)
        log, starts, sizes = table.log, self.starts.items, table.sizes.items
        at, width = 0, table.values.width
        while at < len(log):
            end = at + width if width else table.values.after(log, at)
            if native.is_compiled() and width and end + 16 * (width + 4) < len(log):
                number = native.int_at(log, end + 16 * (width + 4), 4)
                native.expect_item(sizes, number)
                native.expect_item(starts, number)
            number = native.int_at(log, end, 4)
            size = sizes[number]
            if end - at == size:
                starts[number] = ~at
            else:
                if not starts[number]:  # Once a value is copied, it is above zero.
                    starts[number] = len(self.gathered)
                    native.extend(self.gathered, size)
                native.put(self.gathered, starts[number], log, at, end)
                starts[number] += end - at
            at = end + 4
        for number in range(self.starts.size):
            if starts[number] > 0:
                starts[number] -= sizes[number]


class _Sorted(Entries):
    def __init__(self, table: Table, visits: Numbers, store: _Store, guess: Guess | None) -> None:
        self.table = table
        self.visits = visits
        self.store = store
        self.next = 0
        Entries.__init__(self, None, self.visits.size == 0)
        self.guess = guess

    def advance(self) -> bool:
        if self.next == self.visits.size:
            return False
        if native.is_compiled() and self.next + 16 < self.visits.size:
            self._expect()
        visit = self.visits.items[self.next]
        self.next += 1
        number = visit if visit >= 0 else ~visit
        self.key = self.table.key(number)
        start = self.store.starts.items[number]
        self.packed = self.store.gathered if start >= 0 else self.table.log
        self.start = start if start >= 0 else ~start
        if visit >= 0:
            self.end = self.start + self.table.sizes.items[number]
        else:
            self.end = self.store.starts.items[number] = self.table.values.after(self.packed, self.start)
        return True

    def _expect(self) -> None:
        self.table.expect_keys(self.visits, self.next)
        number = max(self.visits.items[self.next + 16], 0)
        native.expect_item(self.store.starts.items, number)
        native.expect_item(self.table.sizes.items, number)
        start = self.store.starts.items[max(self.visits.items[self.next + 8], 0)]
        if start >= 0:
            native.expect_byte(self.store.gathered, start)
        else:
            native.expect_byte(self.table.log, ~start)
            native.expect_byte(self.table.log, ~start + 64)
