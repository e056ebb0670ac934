"""Sorts with Java's results: natively where the order is known to be total, and otherwise by Java's own steps."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from mrcore.io import IntWritable, LongWritable, Text
from mrport.java import lang
from mrport.java.util.comparators import NATURAL, ByKeys, Comparator
from mrport.java.util.iterators import check_writable, disturb
from mrport.java.util.lists import refill

_TOTALLY_ORDERED = (Text, IntWritable, LongWritable)


def sort(items: Any, comparator: Comparator | None = None) -> None:
    check_writable(items)
    if (size := len(items)) > 1:
        ordered = in_order(list(items), comparator)
        if len(items) != size:
            raise lang.ConcurrentModificationException
        refill(items, ordered)
    if isinstance(items, list):  # A LinkedList sorts by `set`, which its loops allow.
        disturb(items)


def in_order(items: list[Any], comparator: Comparator | None = None) -> list[Any]:
    """It may reorder the list that it is given."""
    comparator = NATURAL if comparator is None else comparator
    if len(items) < 2:
        return items
    if isinstance(comparator, ByKeys) and (ordered := _by_keys(items, comparator)) is not None:
        return ordered
    from mrport.java.util.timsort import TimSort

    return TimSort(items, lang.compare if comparator == NATURAL else comparator).sorted()


def _by_keys(items: list[Any], comparator: ByKeys) -> list[Any] | None:
    if len(comparator.steps) == 1 and comparator.steps[0][0] is None and _ranks(items) is items:
        items.sort(reverse=comparator.steps[0][1])
        return items
    places = list(range(len(items)))
    for key, descending in reversed(comparator.steps):
        if (ranks := _ranks(_keys(items, key))) is None:
            return None
        places.sort(key=ranks.__getitem__, reverse=descending)
    return [items[place] for place in places]


def _keys(items: list[Any], key: Callable[[Any], Any] | None) -> list[Any]:
    try:
        return items if key is None else list(map(key, items))
    except Exception:  # Java asks for a later key only at a tie. If it would throw, its own steps will too.
        return []


def _ranks(keys: list[Any]) -> list[Any] | None:
    """Values that Python puts in the order that Java gives the keys, if there are such."""
    if len(set(map(type, keys))) != 1:
        return None
    if isinstance(keys[0], int) or type(keys[0]) in _TOTALLY_ORDERED:
        return keys
    if isinstance(keys[0], str):
        is_plain = all(map(str.isascii, keys))
        return keys if is_plain else [key.encode("utf-16-be", "surrogatepass") for key in keys]
    if isinstance(keys[0], float):
        total = sum(keys)
        return keys if total == total and 0.0 not in keys else list(map(_double_rank, keys))
    return None


def _double_rank(value: float) -> tuple[bool, float, bool]:
    """NaN is the greatest, and -0.0 is less than 0.0."""
    return (True, 0.0, False) if value != value else (False, value, value == 0 and str(float(value))[0] != "-")
