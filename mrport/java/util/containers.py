"""Collection's methods, for Python's own lists and sets as well as for the classes here."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from mrcore.errors import UnsupportedOperationException
from mrport.java import lang
from mrport.java.lang.kinds import Kind
from mrport.java.util.iterators import check_writable, disturb, iterator


class Generic:
    """Lets a class take type arguments, in annotations and as a base."""

    __slots__ = ()

    def __class_getitem__(cls, parameters: object) -> type:
        return cls


class AbstractCollection(Generic):
    """A subclass defines `iterator`, `__iter__` and `__len__`. One that is not a list also has `add` and `discard`."""

    __slots__ = ()
    __iter__: Any
    __len__: Any

    def __contains__(self, item: object) -> bool:
        return index_of(self, item) >= 0

    def add(self, item: Any) -> bool:
        raise UnsupportedOperationException

    def discard(self, item: Any) -> bool:
        """Java's `remove(Object)`."""
        cursor = iterator(self)
        for other in cursor:
            if lang.equals(item, other):
                cursor.remove()
                return True
        return False

    def remove_if(self, test: Callable[[Any], bool]) -> bool:
        cursor, size = iterator(self), len(self)
        for item in cursor:
            if test(item):
                cursor.remove()
        return len(self) != size

    def __str__(self) -> str:
        return f"[{', '.join('(this Collection)' if item is self else lang.to_string(item) for item in self)}]"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self)!r})"


class AnyIterable(metaclass=Kind):
    """For `instanceof Iterable`, which no string or map is."""

    @staticmethod
    def holds(value: object) -> bool:
        return isinstance(value, list) or hasattr(value, "iterator")


def refuse(*_: object) -> NoReturn:
    """Stands for a method that a collection does not allow."""
    raise UnsupportedOperationException


def same(a: Any, b: Any) -> bool:
    """Java's `Objects.equals`."""
    return a is b or (a is not None and lang.equals(a, b))


def index_of(items: Iterable[Any], item: Any) -> int:
    return next((at for at, other in enumerate(items) if lang.equals(item, other)), -1)


def contains(items: Any, item: Any) -> bool:
    return index_of(items, item) >= 0 if type(items) is list else item in items


def contains_all(items: Any, others: Iterable[Any]) -> bool:
    return all(map(membership(items), others))


def membership(items: Any) -> Callable[[Any], bool]:
    """A test that stays quick for a long list of strings or ints."""
    if type(items) is list and len(items) > 8 and set(map(type, items)) in ({str}, {int}):
        kind, found = type(items[0]), set(items)
        return lambda item: type(item) is kind and item in found
    lang.unbox(items)
    return lambda item: contains(items, item)


def add(items: Any, item: Any) -> bool:
    if isinstance(items, list):
        return items.append(item) is not False  # type: ignore[func-returns-value]
    if type(items) is not set:
        return bool(items.add(item))
    size = len(items)
    items.add(item)
    return len(items) != size


def add_all(items: Any, others: Iterable[Any]) -> bool:
    check_writable(items)
    size = len(items)
    if hasattr(items, "extend"):
        items.extend(list(others))
    else:
        items.update(others)
    return len(items) != size


def remove(items: Any, item: Any) -> bool:
    check_writable(items)
    size = len(items)
    if not isinstance(items, list | deque):
        items.discard(item)
    elif (at := index_of(items, item)) >= 0:
        del items[at]
        disturb(items)
    return len(items) != size


def remove_if(items: Any, test: Callable[[Any], bool]) -> bool:
    check_writable(items)
    if not isinstance(items, list | deque):
        return bool(items.remove_if(test))
    size = len(items)
    kept = [item for item in list(items) if not test(item)]
    if len(items) != size:
        raise lang.ConcurrentModificationException
    items.clear()
    items.extend(kept)
    if len(kept) != size:
        disturb(items)
    return len(kept) != size


def remove_all(items: Any, others: Any) -> bool:
    check_writable(items)
    return bool(items.remove_all(others)) if hasattr(items, "remove_all") else remove_if(items, membership(others))


def retain_all(items: Any, others: Any) -> bool:
    is_kept = membership(others)
    return remove_if(items, lambda item: not is_kept(item))


def to_array(items: Any, array: list[Any]) -> list[Any]:
    found = list(items)
    if len(array) < len(found):
        return found
    array[: len(found) + 1] = [*found, None][: len(array)]
    return array
