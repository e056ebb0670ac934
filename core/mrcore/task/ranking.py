"""Sorting the numbers of a table's keys.

Under a user's order, different keys may tie. `ties` are then the places of those that tie with the one before.
"""

from __future__ import annotations

from typing import Any

from mrcore import native
from mrcore.io.writable import CheckedComparison
from mrcore.task.guess import Guess, Speller
from mrcore.task.table import Numbers, Table


def sort_by_bytes(data: bytearray, bounds: Numbers, members: Numbers) -> None:
    """Sort by `data[bounds[n]:bounds[n + 1]]`, a few bytes at a time: those that tie go on to the next few.

    The bytes and the number are packed in one integer, so each round is a plain sort of integers. Eight more bytes
    must follow the last key.
    """
    number_bits = int.bit_length(bounds.size)
    width = min((60 - number_bits) // 8, 6)
    items = members.items
    waiting = Numbers(3)  # The start, end and depth of each range.
    waiting.items[1] = members.size
    while waiting.size:
        waiting.size = top = waiting.size - 3
        start, end, depth = waiting.items[top], waiting.items[top + 1], waiting.items[top + 2]
        if native.is_compiled() and top >= 24:
            _expect(data, bounds.items, items, waiting.items[top - 24], waiting.items[top - 12])
        ascending = True
        for index in range(start, end):
            if native.is_compiled() and index + 18 < end:
                _expect(data, bounds.items, items, index + 16, index + 8)
            items[index] |= _digit(data, bounds.items, items[index], depth, width) << number_bits
            ascending = ascending and (index == start or items[index - 1] < items[index])
        if not ascending:
            native.sort(items, start, end)
        while start < end:
            digit, first = items[start] >> number_bits, start
            while start < end and items[start] >> number_bits == digit:
                items[start] ^= digit << number_bits
                start += 1
            if start - first > 1 and digit & 7 > width:
                waiting.append(first)
                waiting.append(start)
                waiting.append(depth + width)


def _expect(data: bytearray, bounds: memoryview, items: memoryview, later: int, sooner: int) -> None:
    """Start to fetch the bounds of the two keys at one place, and the bytes of the two at another."""
    for index in range(2):
        native.expect_item(bounds, items[later + index])
        native.expect_byte(data, bounds[items[sooner + index]])


def _digit(data: bytearray, bounds: memoryview, number: int, depth: int, width: int) -> int:
    """`width` bytes of a key, padded with zeros; then three bits that put a shorter key first."""
    at = bounds[number] + depth
    left = bounds[number + 1] - at
    taken, one = min(left, width), 1
    digit = native.int_at(data, at, 8) >> (64 - 8 * width) & (one << 8 * width) - 1
    padding = 8 * (width - taken)
    return digit >> padding << padding << 3 | min(left, width + 1)


def sort_by_guess(table: Table, guess: Guess) -> None:
    speller, data, bounds = Speller(guess), bytearray(), Numbers(1)
    for number in range(table.sizes.size):
        speller.spell(table.key(number), data)
        bounds.append(len(data))
    native.append_int(data, 0, 8)
    for members in table.members:
        sort_by_bytes(data, bounds, members)


def confirmed_ties(table: Table, members: Numbers) -> Numbers | None:
    """None, unless the keys already stand as a stable sort by the user's order would leave them."""
    assert table.order is not None
    prepare, comparison = table.order.prepare, CheckedComparison(table.order.compare)
    ties, items, last = Numbers(0), members.items, None
    for index in range(members.size):
        table.expect_keys(members, index)
        token = prepare(table.key(items[index]))
        if index:
            sign = comparison.ordering(last, token, items[index - 1] < items[index])
            if sign > 0 or (sign == 0 and items[index - 1] > items[index]):
                return None
            if sign == 0:
                ties.append(index)
        last = token
    return ties


class _Key:
    """Sorts by the user's order and then by arrival, however the keys stand at first."""

    comparison: CheckedComparison
    token: Any
    number: int

    def against(self, other: _Key) -> int:
        return self.comparison.ordering(self.token, other.token, self.number < other.number)

    def __lt__(self, other: Any) -> bool:
        sign = self.against(other)
        return sign < 0 if sign else self.came_before(other)

    def came_before(self, other: _Key) -> bool:
        return self.number < other.number

    def __eq__(self, other: Any) -> bool:
        return self.against(other) == 0


def _key(comparison: CheckedComparison, token: Any, number: int) -> _Key:
    key = _Key.__new__(_Key)
    key.comparison, key.token, key.number = comparison, token, number
    return key


def sort_by_order(table: Table, members: Numbers) -> Numbers:
    """Gives the ties. The sort adapts to what order there is, so even a guess that is partly right saves calls."""
    order = table.order
    assert order is not None
    comparison = CheckedComparison(order.compare)
    numbers = [members.items[index] for index in range(members.size)]
    tokens = [order.prepare(table.key(number)) for number in numbers]
    sortable = order.sort_keys(tokens) if order.sort_keys else None
    if sortable is None:
        sortable = [_key(comparison, tokens[index], numbers[index]) for index in range(members.size)]
    places = sorted(range(members.size), key=sortable.__getitem__)
    ties = Numbers(0)
    for index in range(members.size):
        members.items[index] = numbers[places[index]]
        if index and sortable[places[index - 1]] == sortable[places[index]]:
            ties.append(index)
    return ties
