"""TreeMap and TreeSet, with their views."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Any, NamedTuple, Self

from mrcore.errors import IllegalArgumentException, NoSuchElementException
from mrport.java import lang
from mrport.java.util import comparators
from mrport.java.util.iterators import check_writable
from mrport.java.util.maps import ABSENT, AbstractMap, Entry, KeySet, MapIterator, MapSet, SimpleImmutableEntry
from mrport.java.util.redblack import Node, Tree, neighbour


class _Bound(NamedTuple):
    key: Any
    inclusive: bool


class _NodeEntry(Entry):
    __slots__ = ("_node",)

    def __init__(self, node: Node) -> None:
        self._node = node

    def get_key(self) -> Any:
        return self._node.key

    def get_value(self) -> Any:
        return self._node.value

    def set_value(self, value: Any) -> Any:
        previous, self._node.value = self._node.value, value
        return previous


def _snapshot(node: Node | None) -> Entry | None:
    return None if node is None else SimpleImmutableEntry(node.key, node.value)


def _key(node: Node | None) -> Any:
    return None if node is None else node.key


class NavigableMap(AbstractMap):
    """A range of a tree, in either direction. Its places are nodes."""

    _key_at = staticmethod(attrgetter("key"))
    _value_at = staticmethod(attrgetter("value"))
    _bounds: tuple[_Bound | None, _Bound | None] = (None, None)
    """The low and the high, in the tree's own order."""
    _descending = False

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def _view(self, **changes: Any) -> NavigableMap:
        view = NavigableMap(self._tree)
        vars(view).update(
            {"_bounds": self._bounds, "_descending": self._descending, "_frozen": self._frozen}, **changes
        )
        return view

    def _is_beyond(self, key: Any, high: bool, *, closed: bool = False) -> bool:
        if (bound := self._bounds[high]) is None:
            return False
        sign = self._tree.compare(key, bound.key)
        return (sign > 0) == high if sign else not (bound.inclusive or closed)

    def _is_within(self, key: Any, *, closed: bool = False) -> bool:
        return not (self._is_beyond(key, False, closed=closed) or self._is_beyond(key, True, closed=closed))

    def _unless_beyond(self, node: Node | None, high: bool) -> Any:
        return None if node is None or self._is_beyond(node.key, high) else node

    def _end(self, last: bool) -> Any:
        high = last != self._descending
        bound = self._bounds[high]
        node = self._tree.end(high) if bound is None else self._tree.nearest(bound.key, not high, bound.inclusive)
        return self._unless_beyond(node, not high)

    def _nearest(self, key: Any, after: bool, inclusive: bool) -> Any:
        upwards = after != self._descending
        if self._is_beyond(key, not upwards):
            return self._end(not after)
        return self._unless_beyond(self._tree.nearest(key, upwards, inclusive), upwards)

    def _find(self, key: Any) -> Any:
        if key is None and self._tree.is_natural:
            raise lang.NullPointerException
        return self._tree.find(key) if self._bounds is NavigableMap._bounds or self._is_within(key) else None

    def _version(self) -> int:
        return self._tree.changes

    def _walk(self) -> Iterator[Node]:
        return self._walk_from(self._end(False))

    def _walk_from(self, node: Node | None) -> Iterator[Node]:
        upwards = not self._descending
        bound = self._bounds[upwards]
        fence = bound and self._tree.nearest(bound.key, upwards, not bound.inclusive)
        last_key = ABSENT if fence is None else fence.key
        while node is not None and node.key is not last_key:
            yield node
            node = neighbour(node, upwards)

    def _entry_at(self, node: Node) -> Entry | None:
        return _snapshot(node) if self._frozen else _NodeEntry(node)

    def _remove_at(self, node: Node) -> Iterator[Node] | None:
        takes_successor = node.left is not None and node.right is not None
        self._tree.delete(node)
        return self._walk_from(node) if takes_successor and not self._descending else None

    def __len__(self) -> int:
        return self._tree.size if self._bounds is NavigableMap._bounds else sum(1 for _ in self._walk())

    def is_empty(self) -> bool:
        """Quicker than the size of a range, which has to be counted."""
        return self._end(False) is None

    def get(self, key: Any, default: Any = None) -> Any:
        node = self._find(key)
        return default if node is None else node.value

    def put(self, key: Any, value: Any) -> Any:
        check_writable(self)
        if not self._is_within(key):
            raise IllegalArgumentException("key out of range")
        return self._tree.put(key, value)

    __setitem__ = put

    def pop(self, key: Any, default: Any = ABSENT) -> Any:
        check_writable(self)
        if (node := self._find(key)) is None:
            return default
        value = node.value
        self._tree.delete(node)
        return value

    def clear(self) -> None:
        check_writable(self)
        self.values().remove_if(lambda _: True)

    def comparator(self) -> Any:
        own = None if self._tree.is_natural else self._tree.compare
        return comparators.reverse_order(own) if self._descending else own

    def _end_key(self, last: bool) -> Any:
        if (node := self._end(last)) is None:
            raise NoSuchElementException
        return node.key

    def _poll(self, last: bool) -> Entry | None:
        check_writable(self)
        if (entry := _snapshot(node := self._end(last))) is not None:
            self._tree.delete(node)
        return entry

    def first_key(self) -> Any:
        return self._end_key(False)

    def last_key(self) -> Any:
        return self._end_key(True)

    def first_entry(self) -> Entry | None:
        return _snapshot(self._end(False))

    def last_entry(self) -> Entry | None:
        return _snapshot(self._end(True))

    def poll_first_entry(self) -> Entry | None:
        return self._poll(False)

    def poll_last_entry(self) -> Entry | None:
        return self._poll(True)

    def lower_entry(self, key: Any) -> Entry | None:
        return _snapshot(self._nearest(key, False, False))

    def floor_entry(self, key: Any) -> Entry | None:
        return _snapshot(self._nearest(key, False, True))

    def ceiling_entry(self, key: Any) -> Entry | None:
        return _snapshot(self._nearest(key, True, True))

    def higher_entry(self, key: Any) -> Entry | None:
        return _snapshot(self._nearest(key, True, False))

    def lower_key(self, key: Any) -> Any:
        return _key(self._nearest(key, False, False))

    def floor_key(self, key: Any) -> Any:
        return _key(self._nearest(key, False, True))

    def ceiling_key(self, key: Any) -> Any:
        return _key(self._nearest(key, True, True))

    def higher_key(self, key: Any) -> Any:
        return _key(self._nearest(key, True, False))

    def _narrowed(self, first: _Bound | None, last: _Bound | None) -> NavigableMap:
        for name, bound in (("fromKey", first), ("toKey", last)):
            if bound and not self._is_within(bound.key, closed=not bound.inclusive):
                raise IllegalArgumentException(f"{name} out of range")
        low, high = (last, first) if self._descending else (first, last)
        low, high = low or self._bounds[0], high or self._bounds[1]
        ends = [bound.key for bound in (low, high) if bound]
        if self._tree.compare(ends[0], ends[-1]) > 0 and len(ends) == 2:
            raise IllegalArgumentException("fromKey > toKey")
        return self._view(_bounds=(low, high))

    def head_map(self, last: Any, inclusive: bool = False) -> NavigableMap:
        return self._narrowed(None, _Bound(last, inclusive))

    def tail_map(self, first: Any, inclusive: bool = True) -> NavigableMap:
        return self._narrowed(_Bound(first, inclusive), None)

    def sub_map(self, *ends: Any) -> NavigableMap:
        """Two keys, or each followed by whether it is included."""
        first, has_first, last, has_last = ends if len(ends) == 4 else (ends[0], True, ends[1], False)
        return self._narrowed(_Bound(first, has_first), _Bound(last, has_last))

    def descending_map(self) -> NavigableMap:
        return self._view(_descending=not self._descending)

    def unmodifiable(self) -> NavigableMap:
        return self._view(_frozen=True)

    def key_set(self) -> NavigableSet:
        return NavigableSet(self)

    navigable_key_set = key_set

    def descending_key_set(self) -> NavigableSet:
        return NavigableSet(self.descending_map())


class TreeMap(NavigableMap):
    def __init__(self, source: Any = None) -> None:
        """`source` is a comparator, or a map whose entries are put in their natural order."""
        self._tree = _tree(source if callable(source) else None)
        if source is not None and not callable(source):
            self.put_all(source)

    @classmethod
    def copy_of(cls, source: Any) -> Self:
        """With the order of a sorted map."""
        twin = cls(source.comparator())
        twin._tree.fill(list(source.items()))
        return twin

    def __len__(self) -> int:
        return self._tree.size

    def put(self, key: Any, value: Any) -> Any:
        return self._tree.put(key, value)

    __setitem__ = put

    def put_all(self, other: Any) -> None:
        if not self._tree.size and isinstance(other, NavigableMap) and other.comparator() == self.comparator():
            self._tree.fill(list(other.items()))
        else:
            super().put_all(other)

    def clear(self) -> None:
        self._tree.fill(())

    def clone(self) -> Self:
        twin = type(self).__new__(type(self))
        twin.__setstate__(self.__getstate__())
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """Flat, since pickle would go down the nodes by recursion."""
        return {**vars(self), "_tree": (self.comparator(), list(self.items()))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        comparator, pairs = state["_tree"]
        vars(self).update(state, _tree=_tree(comparator))
        self._tree.fill(pairs)


def _tree(comparator: Callable[[Any, Any], int] | None) -> Tree:
    return Tree(lang.compare, True) if comparator is None else Tree(comparator)


class NavigableSet(KeySet):
    def _over(self, source: NavigableMap) -> NavigableSet:
        return NavigableSet(source)

    def comparator(self) -> Any:
        return self._map.comparator()

    def is_empty(self) -> Any:
        return self._map.is_empty()

    def first(self) -> Any:
        return self._map.first_key()

    def last(self) -> Any:
        return self._map.last_key()

    def lower(self, item: Any) -> Any:
        return self._map.lower_key(item)

    def floor(self, item: Any) -> Any:
        return self._map.floor_key(item)

    def ceiling(self, item: Any) -> Any:
        return self._map.ceiling_key(item)

    def higher(self, item: Any) -> Any:
        return self._map.higher_key(item)

    def poll_first(self) -> Any:
        return (entry := self._map.poll_first_entry()) and entry.get_key()

    def poll_last(self) -> Any:
        return (entry := self._map.poll_last_entry()) and entry.get_key()

    def head_set(self, last: Any, inclusive: bool = False) -> NavigableSet:
        return self._over(self._map.head_map(last, inclusive))

    def tail_set(self, first: Any, inclusive: bool = True) -> NavigableSet:
        return self._over(self._map.tail_map(first, inclusive))

    def sub_set(self, *ends: Any) -> NavigableSet:
        return self._over(self._map.sub_map(*ends))

    def descending_set(self) -> NavigableSet:
        return self._over(self._map.descending_map())

    def descending_iterator(self) -> MapIterator:
        return self.descending_set().iterator()

    def unmodifiable(self) -> NavigableSet:
        return NavigableSet(self._map.unmodifiable())


class TreeSet(NavigableSet, MapSet):
    def __init__(self, source: Any = None) -> None:
        """`source` is a comparator, or elements to put in their natural order."""
        self._map: Any = TreeMap(source if callable(source) else None)
        if source is not None and not callable(source):
            self.update(source)

    @classmethod
    def copy_of(cls, source: NavigableSet) -> Self:
        twin = cls(source.comparator())
        twin.update(source)
        return twin

    def _over(self, source: NavigableMap) -> NavigableSet:
        view = TreeSet()
        view._map = source
        return view

    def update(self, items: Iterable[Any]) -> None:
        is_alike = isinstance(items, NavigableSet) and items.comparator() == self.comparator()
        if is_alike and isinstance(self._map, TreeMap) and not self._map:
            self._map._tree.fill([(item, True) for item in items])
        else:
            super().update(items)

    def clone(self) -> Self:
        twin = copy.copy(self)
        twin._map = TreeMap.copy_of(self._map)
        return twin
