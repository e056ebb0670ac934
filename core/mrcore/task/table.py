"""Map output in memory.

A table numbers the distinct keys, and logs each value with its key's number. So only distinct keys are ever
sorted, and a key's values stay in the order in which they came. Everything lies in a few flat buffers: with an
object for each key, most of the time went to cache misses. For the same reason keys are looked up in batches, so
that the misses that remain overlap.
"""

from __future__ import annotations

from typing import Any

from mrcore import native
from mrcore.task.order import Order
from mrcore.task.serializers import Serializer

_KEY_OVERHEAD = 80  # Memory that a distinct key takes besides its bytes.
_TOKEN_OVERHEAD = 400  # More, under a user's order, for the objects that are compared.
_LOW_31_BITS = 0x7FFFFFFF
_BATCH = 32
_SEED = hash(b"seed")


class Numbers:
    """A growing array of 64-bit integers: `items[:size]`."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.store = bytearray(8 * size + 8)
        self.items = native.numbers(self.store)

    def append(self, number: int) -> None:
        if 8 * self.size == len(self.store):
            self.store = native.doubled(self.store)
            self.items = native.numbers(self.store)
        self.items[self.size] = number
        self.size += 1


class Table:
    """Key `n` is `key_bytes[bounds[n]:bounds[n + 1]]`, and its values take `sizes[n]` bytes.

    The same bytes in two partitions are two keys. `log` holds each packed value, followed by its key's number.
    """

    def __init__(self, keys: Serializer, values: Serializer, order: Order | None, partitions: int) -> None:
        self.keys = keys
        self.values = values
        self.order = order
        self.key_bytes = bytearray()
        self.bounds = Numbers(1)
        self.sizes = Numbers(0)
        self.given = Numbers(0)  # The partition that each key came with.
        self.members = [Numbers(0) for _ in range(partitions)]  # The keys of each partition.
        self.slots = Numbers(64)  # Open addressing. A slot is 0, or a key's hash above its number plus one.
        self.log = bytearray()
        self.records = 0
        self.memory = 0  # Until `settle`, it takes the waiting keys to be new.
        self.waiting = 0
        self.waiting_keys = [b""] * _BATCH
        self.codes, self.partitions, self.ends = Numbers(_BATCH), Numbers(_BATCH), Numbers(_BATCH)
        self.settled = 0  # How much of the log has its numbers.

    def successor(self) -> Table:
        """An empty table to follow this one. It takes over the slots, since it is likely to need as many."""
        table = Table(self.keys, self.values, self.order, len(self.members))
        table.slots, self.slots = self.slots, table.slots
        slots = table.slots.items
        for index in range(table.slots.size):
            slots[index] = 0
        return table

    def add(self, key: bytes, value: Any, partition: int) -> int:
        """Hold a record, and give the value's written size. A partition of -1 goes by the key's hash."""
        before = len(self.log)
        written = self.values.pack(self.log, value)
        end, index = len(self.log), self.waiting
        native.append_int(self.log, 0, 4)
        self.waiting_keys[index] = key
        self.codes.items[index] = (native.scatter(key, _SEED) ^ partition * 40503) & _LOW_31_BITS
        self.partitions.items[index] = partition
        self.ends.items[index] = end
        self.waiting += 1
        self.records += 1
        self.memory += 4 + 2 * (end - before) + self._memory_for(len(key))  # Sorting copies the values.
        if self.waiting == _BATCH:
            self.settle()
        return written

    def _memory_for(self, size: int) -> int:
        return size + _KEY_OVERHEAD if self.order is None else 3 * size + _KEY_OVERHEAD + _TOKEN_OVERHEAD

    def settle(self) -> None:
        """Find the numbers of the keys that wait."""
        if native.is_compiled():
            self._expect_waiting()
        for index in range(self.waiting):
            key, end = self.waiting_keys[index], self.ends.items[index]
            number = self._number_of(key, self.codes.items[index], self.partitions.items[index])
            native.put_int(self.log, end, number, 4)
            self.sizes.items[number] += end - self.settled
            self.settled = end + 4
            self.waiting_keys[index] = b""
        self.waiting = 0

    def _expect_waiting(self) -> None:
        """Each step of a look-up needs the one before, so each is started for the whole batch."""
        slots, codes, mask = self.slots.items, self.codes.items, self.slots.size - 1
        for index in range(self.waiting):
            native.expect_item(slots, codes[index] & mask)
        for index in range(self.waiting):
            number = self._likely_number(codes[index])
            native.expect_item(self.bounds.items, number)
            native.expect_item(self.sizes.items, number)
        for index in range(self.waiting):
            native.expect_byte(self.key_bytes, self.bounds.items[self._likely_number(codes[index])])

    def _likely_number(self, code: int) -> int:
        slot = self.slots.items[code & self.slots.size - 1]
        return (slot & _LOW_31_BITS) - 1 if slot >> 31 == code and slot else 0

    def key(self, number: int) -> bytes:
        return native.cut(self.key_bytes, self.bounds.items[number], self.bounds.items[number + 1])

    def expect_keys(self, numbers: Numbers, index: int) -> None:
        """Start to fetch the keys that come a little after `numbers[index]`."""
        if native.is_compiled() and index + 16 < numbers.size:
            native.expect_item(self.bounds.items, max(numbers.items[index + 16], 0))
            native.expect_byte(self.key_bytes, self.bounds.items[max(numbers.items[index + 8], 0)])

    def _number_of(self, key: bytes, code: int, partition: int) -> int:
        slots, bounds, mask = self.slots.items, self.bounds.items, self.slots.size - 1
        place = code & mask
        while slots[place]:
            number = (slots[place] & _LOW_31_BITS) - 1
            if (
                slots[place] >> 31 == code
                and bounds[number + 1] - bounds[number] == len(key)
                and native.stands_at(self.key_bytes, bounds[number], key)
                and (partition < 0 or self.given.items[number] == partition)
            ):
                self.memory -= self._memory_for(len(key))
                return number
            place = (place + 1) & mask
        number = self.sizes.size
        slots[place] = code << 31 | (number + 1)
        self._add_key(key, partition)
        return number

    def _add_key(self, key: bytes, partition: int) -> None:
        self.given.append(partition)
        if partition < 0:
            partition = _hash_partition(self.keys.hash_code(key), len(self.members))
        members = self.members[partition]
        members.append(self.sizes.size)
        self.sizes.append(0)
        native.append(self.key_bytes, key, 0, len(key))
        self.bounds.append(len(self.key_bytes))
        if 2 * self.sizes.size > self.slots.size:
            self._grow()

    def _grow(self) -> None:
        old, self.slots = self.slots, Numbers(2 * self.slots.size)
        slots, mask = self.slots.items, self.slots.size - 1
        for index in range(old.size):
            if old.items[index]:
                place = old.items[index] >> 31 & mask
                while slots[place]:
                    place = (place + 1) & mask
                slots[place] = old.items[index]


def _hash_partition(hash_code: int, count: int) -> int:
    return (hash_code & _LOW_31_BITS) % count


def hash_partition(key: Any, count: int) -> int:
    return _hash_partition(native.wrap(key.hash_code(), 32), count)
