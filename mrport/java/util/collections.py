"""Collections' methods."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from mrcore.errors import IllegalArgumentException, NoSuchElementException
from mrport.java import lang
from mrport.java.util import containers, lists
from mrport.java.util.comparators import Comparator
from mrport.java.util.hashed import LinkedHashMap
from mrport.java.util.maps import AbstractSet, KeySet, MapSet
from mrport.java.util.wrappers import ReadOnlyMap


def greatest(items: Iterable[Any], comparator: Comparator | None = None) -> Any:
    return _extreme(items, comparator, 1)


def least(items: Iterable[Any], comparator: Comparator | None = None) -> Any:
    return _extreme(items, comparator, -1)


def _extreme(items: Iterable[Any], comparator: Comparator | None, direction: int) -> Any:
    if not (found := list(items)):
        raise NoSuchElementException
    compare, best = lang.compare if comparator is None else comparator, found[0]
    for item in found[1:]:
        if compare(item, best) * direction > 0:
            best = item
    return best


def reverse(items: Any) -> None:
    if len(items) > 1:
        lists.refill(items, list(items)[::-1])


def rotate(items: Any, distance: int) -> None:
    if len(items) and (distance := distance % len(items)):
        found = list(items)
        lists.refill(items, found[-distance:] + found[:-distance])


def shuffle(items: Any, random: Any = None) -> None:
    from mrport.java.util.random import ThreadLocalRandom

    random = ThreadLocalRandom() if random is None else random
    found = list(items) if isinstance(items, deque) else items
    for last in range(len(found) - 1, 0, -1):
        other = random.next_int(last + 1)
        found[last], found[other] = found[other], found[last]
    if found is not items:
        lists.refill(items, found)


def swap(items: Any, i: int, j: int) -> None:
    lists.replace(items, i, lists.replace(items, j, lists.get(items, i)))


def fill(items: Any, item: Any) -> None:
    lists.refill(items, [item] * len(items))


def copy(target: Any, source: Any) -> None:
    if len(source) > len(target):
        raise lang.IndexOutOfBoundsException("Source does not fit in dest")
    for at, item in enumerate(source):
        target[at] = item


def replace_all(items: Any, old: Any, new: Any) -> bool:
    places = [at for at, item in enumerate(items) if lang.equals(old, item)]
    for at in places:
        items[at] = new
    return bool(places)


def frequency(items: Iterable[Any], item: Any) -> int:
    return sum(lang.equals(item, other) for other in items)


def disjoint(first: Any, second: Any) -> bool:
    asked, walked = second, first
    if isinstance(first, AbstractSet) or (not isinstance(second, AbstractSet) and len(first) > len(second)):
        asked, walked = first, second
    return not any(map(containers.membership(asked), walked))


def add_all(items: Any, added: Iterable[Any]) -> bool:
    return sum(containers.add(items, item) for item in added) > 0


def index_of_sub_list(items: Any, part: Any) -> int:
    return _find(items, part, iter)


def last_index_of_sub_list(items: Any, part: Any) -> int:
    return _find(items, part, reversed)


def _find(items: Any, part: Any, direction: Callable[[range], Iterable[int]]) -> int:
    whole, sought = list(items), list(part)
    starts = direction(range(len(whole) - len(sought) + 1))
    return next((at for at in starts if lang.equals(sought, whole[at : at + len(sought)])), -1)


def n_copies(count: int, item: Any) -> lists.ReadOnlyList:
    if count < 0:
        raise IllegalArgumentException(f"List length = {count}")
    return lists.ReadOnlyList([item] * count)


def empty_map() -> ReadOnlyMap:
    return ReadOnlyMap(LinkedHashMap())


def empty_set() -> KeySet:
    return KeySet(empty_map())


def singleton_map(key: Any, value: Any) -> ReadOnlyMap:
    source = LinkedHashMap()
    source[key] = value
    return ReadOnlyMap(source)


def singleton(item: Any) -> KeySet:
    return KeySet(singleton_map(item, True))


def new_set_from_map(source: Any) -> MapSet:
    if len(source):
        raise IllegalArgumentException("Map is non-empty")
    return MapSet(source)
