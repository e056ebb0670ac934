"""Where Java's hashed maps would keep each key, which decides the order of iteration and nothing else.

A bin is None or a list of slots, and a slot is a key's hash with its token.
"""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from mrport.java.lang import compare, float32, hash_code
from mrport.java.lang.strings import hash_code as hash_text
from mrport.java.util.redblack import Tree
from mrport.java.util.store import Key, key_of, reduced

Slot = tuple[int, Any]
_LONGEST_CHAIN = 8
_SHORTEST_TREE = 7
_FEWEST_BINS_WITH_TREES = 64
_MOST_BINS = 1 << 30
_32_BITS = 0xFFFFFFFF
_TOKEN = itemgetter(1)


def _power_of_two(least: int) -> int:
    return min(1 << max(least - 1, 0).bit_length(), _MOST_BINS)


def _code(token: Any) -> int:
    code: int = token.code if type(token) is Key else hash_text(token) if type(token) is str else hash_code(token)
    return code & _32_BITS


def _spread(token: Any) -> int:
    code = _code(token)
    return code ^ code >> 16


def _tokens(bins: Iterable[Any]) -> Iterator[Any]:
    # Each bin is copied as it is reached, since the iterator may remove from it.
    return map(_TOKEN, chain.from_iterable(map(tuple, filter(None, bins))))


def _compare_slots(a: Slot, b: Slot) -> int:
    if a[0] != b[0]:
        return -1 if a[0] ^ 0x80000000 < b[0] ^ 0x80000000 else 1
    x, y = key_of(a[1]), key_of(b[1])
    if type(x) is type(y) and (isinstance(x, str | int | float) or hasattr(x, "compare_to")):
        return compare(x, y) or -1
    return -1  # Java goes by identity hashes here, so any answer is one that it might give.


class TreeBin(list[Slot]):
    """A crowded bin. Java keeps it as a tree too, and the tree's shape moves slots about in the list."""

    def __init__(self, slots: Iterable[Slot]) -> None:
        super().__init__(slots)
        self.tree = Tree(_compare_slots)
        for slot in self:
            self.plant(slot)

    def plant(self, slot: Slot) -> Any:
        """Adds to the tree alone, and gives the slot under which it went."""
        parent = self.tree.search(slot, 0)
        self.tree.attach(parent, self.tree.sign > 0, slot, None)
        return parent and parent.key

    def uproot(self, slot: Slot) -> None:
        nodes = [self.tree.root]
        while (node := nodes.pop()).key != slot:
            sides = (
                (node.left, node.right)
                if node.key[0] == slot[0]
                else (node.left if _compare_slots(slot, node.key) < 0 else node.right,)
            )
            nodes += filter(None, sides)
        self.tree.delete(node)

    def is_too_small(self) -> bool:
        root = self.tree.root
        return root.right is None or root.left is None or root.left.left is None

    def lead_with_root(self) -> None:
        self.remove(self.tree.root.key)
        self.insert(0, self.tree.root.key)

    def __reduce__(self) -> tuple[type, tuple[list[Slot]]]:
        return TreeBin, (list(self),)


class Table:
    """HashMap's."""

    def __init__(self, capacity: int | None = None, load_factor: float = 0.75) -> None:
        self.bins: list[Any] = []
        self.size = 0
        self.load_factor = load_factor
        self.threshold = 0 if capacity is None else _power_of_two(capacity)
        """The size past which it grows. Until there are bins, how many to start with."""

    def walk(self) -> Iterator[Any]:
        return _tokens(self.bins)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self, "bins size threshold load_factor")

    def catch_up(self, tokens: dict[Any, Any]) -> None:
        """Adds those that were put since the table was last needed, which are the dict's last."""
        if len(tokens) > self.size:
            for token in list(islice(reversed(tokens), len(tokens) - self.size))[::-1] if self.size else tokens:
                self.add(token)

    def clear(self) -> None:
        self.bins = [None] * len(self.bins)
        self.size = 0

    def reserve(self, count: int) -> None:
        """What `putAll` does first."""
        if self.bins:
            while count > self.threshold:
                self.grow()
        elif count and (wanted := int(float32(float32(count / self.load_factor) + 1))) > self.threshold:
            self.threshold = _power_of_two(wanted)

    def add(self, token: Any) -> None:
        if not self.bins:
            self.grow()
        self._place((_spread(token), token), False)
        if self.size > self.threshold:
            self.grow()

    def before_compute(self) -> None:
        if self.size > self.threshold or not self.bins:
            self.grow()

    def add_computed(self, token: Any) -> None:
        """`merge` and its kin put a key at the head of its bin, and leave growing to the next call."""
        self._place((_spread(token), token), True)

    def _place(self, slot: Slot, at_head: bool) -> None:
        self.size += 1
        at = slot[0] & len(self.bins) - 1
        slots = self.bins[at]
        if not slots:
            self.bins[at] = [slot]
        elif type(slots) is TreeBin:
            self._add_to_tree(slots, slot)
        else:
            slots.insert(0 if at_head else len(slots), slot)
            if len(slots) + at_head > _LONGEST_CHAIN:
                self.relieve(at)

    def _add_to_tree(self, slots: TreeBin, slot: Slot) -> None:
        slots.insert(slots.index(slots.plant(slot)) + 1, slot)
        slots.lead_with_root()

    def relieve(self, at: int) -> None:
        if len(self.bins) < _FEWEST_BINS_WITH_TREES:
            self.grow()
        else:
            self.bins[at] = self._tree(self.bins[at])

    def _tree(self, slots: list[Slot]) -> TreeBin:
        tree = TreeBin(slots)
        tree.lead_with_root()
        return tree

    def remove(self, token: Any, by_iterator: bool) -> None:
        self.size -= 1
        slot = _spread(token), token
        at = slot[0] & len(self.bins) - 1
        slots = self.bins[at]
        slots.remove(slot)
        if type(slots) is TreeBin:
            self._remove_from_tree(at, slot, by_iterator)

    def _remove_from_tree(self, at: int, slot: Slot, by_iterator: bool) -> None:
        slots = self.bins[at]
        if not by_iterator and slots.is_too_small():
            self.bins[at] = list(slots)
            return
        slots.uproot(slot)
        if not by_iterator:
            slots.lead_with_root()

    def grow(self) -> None:
        count = len(self.bins)
        if not count:
            self.bins = [None] * (self.threshold or 16)
        else:
            self._double()
        doubled = 2 * self.threshold if count >= 16 else 0
        self.threshold = doubled or int(len(self.bins) * self.load_factor)

    def _double(self) -> None:
        count = len(self.bins)
        bins = self.bins + [None] * count
        for at in range(count):
            slots = bins[at]
            if not slots:
                continue
            if len(slots) > 1 or type(slots) is TreeBin:
                bins[at], bins[at + count] = self._split(slots, count)
            elif slots[0][0] & count:
                bins[at], bins[at + count] = None, slots
        self.bins = bins

    def _split(self, slots: list[Slot], bit: int) -> tuple[Any, Any]:
        low: list[Slot] = []
        high: list[Slot] = []
        for slot in slots:
            (high if slot[0] & bit else low).append(slot)
        if type(slots) is TreeBin:
            return self._part_of_tree(slots, low), self._part_of_tree(slots, high)
        return low or None, high or None

    def _part_of_tree(self, whole: list[Slot], part: list[Slot]) -> list[Slot]:
        if len(part) < _SHORTEST_TREE:
            return part
        return whole if len(part) == len(whole) else self._tree(part)


class ConcurrentTable(Table):
    """ConcurrentHashMap's, as one thread fills it."""

    def __init__(self, capacity: int | None = None) -> None:
        super().__init__(capacity)
        self.has_long_chain = False

    def reserve(self, count: int) -> None:
        wanted = _power_of_two(count + count // 2 + 1)
        if not self.bins:
            self.threshold = max(self.threshold, wanted)
            self.grow()
        while wanted > self.threshold:
            self.grow()

    def add(self, token: Any) -> None:
        if not self.bins:
            self.grow()
        slot = _spread(token) & 0x7FFFFFFF, token
        self._place(slot, False)
        self.has_long_chain |= len(self.bins[slot[0] & len(self.bins) - 1]) >= _LONGEST_CHAIN
        while self.size >= self.threshold:
            self.grow()

    def before_compute(self) -> None:
        if not self.bins:
            self.grow()

    def add_computed(self, token: Any) -> None:
        self.add(token)

    def far_bin(self, token: Any) -> int:
        """The key's bin if the key is far down a chain, and otherwise -1."""
        code = _spread(token) & 0x7FFFFFFF
        at = code & len(self.bins) - 1
        return at if type(self.bins[at]) is list and self.bins[at].index((code, token)) + 1 >= _LONGEST_CHAIN else -1

    def _add_to_tree(self, slots: TreeBin, slot: Slot) -> None:
        slots.plant(slot)
        slots.insert(0, slot)

    def relieve(self, at: int) -> None:
        if len(self.bins) < _FEWEST_BINS_WITH_TREES:
            self.reserve(2 * len(self.bins))
        else:
            super().relieve(at)

    def _tree(self, slots: list[Slot]) -> TreeBin:
        return TreeBin(slots)

    def remove(self, token: Any, by_iterator: bool) -> None:
        self.size -= 1
        slot = _spread(token) & 0x7FFFFFFF, token
        at = slot[0] & len(self.bins) - 1
        slots = self.bins[at]
        slots.remove(slot)
        if type(slots) is TreeBin and slots.is_too_small():
            self.bins[at] = list(slots)
        elif type(slots) is TreeBin:
            slots.uproot(slot)

    def grow(self) -> None:
        super().grow()
        self.threshold = len(self.bins) - len(self.bins) // 4

    def _split(self, slots: list[Slot], bit: int) -> tuple[Any, Any]:
        if type(slots) is TreeBin:
            return super()._split(slots, bit)
        run = len(slots) - 1  # The last run that stays together is kept, and the rest are pushed in front of it.
        while run and not (slots[run - 1][0] ^ slots[run][0]) & bit:
            run -= 1
        return super()._split(slots[:run][::-1] + slots[run:], bit)


class OldTable(Table):
    """Hashtable's."""

    def __init__(self, capacity: int, load_factor: float) -> None:
        super().__init__(None, load_factor)
        self._allocate(max(capacity, 1))

    def _allocate(self, count: int) -> None:
        self.bins = [None] * count
        self.threshold = int(float32(count * self.load_factor))

    def walk(self) -> Iterator[Any]:
        return _tokens(reversed(self.bins))

    def walk_up(self) -> Iterator[Any]:
        return _tokens(self.bins)

    def reserve(self, count: int) -> None:
        pass

    def before_compute(self) -> None:
        pass

    def add(self, token: Any) -> None:
        if self.size >= self.threshold:
            self.grow()
        self.size += 1
        self._push((_code(token) & 0x7FFFFFFF, token))

    def add_computed(self, token: Any) -> None:
        self.add(token)

    def _push(self, slot: Slot) -> None:
        at = slot[0] % len(self.bins)
        self.bins[at] = [slot, *(self.bins[at] or ())]

    def remove(self, token: Any, by_iterator: bool) -> None:
        self.size -= 1
        code = _code(token) & 0x7FFFFFFF
        self.bins[code % len(self.bins)].remove((code, token))

    def grow(self) -> None:
        old = self.bins
        self._allocate(2 * len(old) + 1)
        for slot in chain.from_iterable(filter(None, reversed(old))):
            self._push(slot)


class Chain(Table):
    """LinkedHashMap's."""

    def __init__(self) -> None:
        super().__init__()
        self.tokens: OrderedDict[Any, None] = OrderedDict()

    def walk(self) -> Iterator[Any]:
        """Copies ever longer stretches, so that a peek at the eldest is quick and the iterator may remove."""
        tokens, total, done = self.tokens, self.size, 0
        while done < total:
            start = max(done - (total - len(tokens)), 0)
            stretch = list(islice(tokens, start, start + 3 * done + 2))
            yield from stretch
            done += len(stretch) or total

    def clear(self) -> None:
        self.tokens, self.size = OrderedDict(), 0

    def reserve(self, count: int) -> None:
        pass

    def before_compute(self) -> None:
        pass

    def add(self, token: Any) -> None:
        self.tokens[token] = None
        self.size += 1

    def remove(self, token: Any, by_iterator: bool) -> None:
        del self.tokens[token]
        self.size -= 1
