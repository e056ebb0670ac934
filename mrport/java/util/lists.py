"""List's methods, for a plain list or any class with its protocol, and the lists that are views."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self

from mrcore.errors import IllegalArgumentException, NoSuchElementException
from mrport.java import lang
from mrport.java.util.containers import AbstractCollection, contains, index_of, refuse
from mrport.java.util.iterators import ListIterator, check_writable, disturb, iterate


def with_capacity(capacity: int) -> list[Any]:
    if capacity < 0:
        raise IllegalArgumentException(f"Illegal Capacity: {capacity}")
    return []


def _checked(items: Any, at: int, *, to_add: bool = False) -> int:
    size = len(items)
    if 0 <= at < size + to_add:
        return at
    if isinstance(items, Vector) or (type(items) is FixedList and not to_add):
        raise lang.ArrayIndexOutOfBoundsException(f"Index {at} out of bounds for length {size}")
    if to_add or isinstance(items, deque):
        raise lang.IndexOutOfBoundsException(f"Index: {at}, Size: {size}")
    raise lang.IndexOutOfBoundsException(f"Index {at} out of bounds for length {size}")


def get(items: Any, at: int) -> Any:
    return items[_checked(items, at)]


def replace(items: Any, at: int, item: Any) -> Any:
    """Java's `set`."""
    check_writable(items)
    previous = get(items, at)
    items[at] = item
    return previous


def insert(items: Any, at: int, item: Any) -> None:
    check_writable(items)
    items.insert(_checked(items, at, to_add=True), item)


def insert_all(items: Any, at: int, others: Iterable[Any]) -> bool:
    check_writable(items)
    _checked(items, at, to_add=True)
    added = list(others)
    if isinstance(items, list):
        items[at:at] = added
    else:
        for place, item in enumerate(added, at):
            items.insert(place, item)
    return bool(added)


def remove_at(items: Any, at: int) -> Any:
    check_writable(items)
    item = get(items, at)
    del items[at]
    disturb(items)
    return item


def last_index_of(items: Any, item: Any) -> int:
    from_end = index_of(reversed(items), item)
    return -1 if from_end < 0 else len(items) - 1 - from_end


def refill(items: Any, contents: list[Any]) -> None:
    """Sets every element, as the algorithms that reorder a list do."""
    if isinstance(items, list):
        items[:] = contents
    elif isinstance(items, deque):
        items.clear()
        items.extend(contents)
    else:
        for at, item in enumerate(contents):
            items[at] = item


def replace_all(items: Any, change: Callable[[Any], Any]) -> None:
    check_writable(items)
    for at in range(len(items)):
        items[at] = change(items[at])
    if isinstance(items, list):
        disturb(items)


class AbstractList(AbstractCollection):
    """What every list has that is not a plain one. A subclass defines `__len__` and `__getitem__`."""

    __slots__ = ()
    __getitem__: Any
    __setitem__: Any = refuse
    __delitem__: Any = refuse
    insert: Any = refuse

    def iterator(self) -> Any:
        return ListIterator(self)

    def __iter__(self) -> Iterator[Any]:
        return iterate(ListIterator(self))

    def append(self, item: Any) -> None:
        self.insert(len(self), item)

    def add(self, item: Any) -> bool:
        self.append(item)
        return True

    def extend(self, items: Iterable[Any]) -> None:
        insert_all(self, len(self), items)

    def clear(self) -> None:
        check_writable(self)
        for at in reversed(range(len(self))):
            del self[at]

    def sort(self) -> None:
        """For elements whose order in Python is Java's."""
        check_writable(self)
        if len(self) > 1:
            refill(self, sorted(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, List) and lang.equals(list(self), list(other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def hash_code(self) -> int:
        return lang.hash_code(list(self))

    def __hash__(self) -> int:
        return self.hash_code()


List = (list, AbstractList)


class NativeList:
    """Goes before a base that is built into Python, to keep Java's meaning of these."""

    __slots__ = ()
    __contains__: Any = AbstractList.__contains__
    __eq__: Any = AbstractList.__eq__
    __ne__: Any = AbstractList.__ne__
    __hash__: Any = AbstractList.__hash__
    __str__: Any = AbstractList.__str__


class ArrayList(NativeList, list[Any], AbstractList):  # type: ignore[misc]
    """For subclasses. `new ArrayList` itself is a plain list."""

    def __init__(self, source: int | Iterable[Any] = 0) -> None:
        super().__init__(with_capacity(source) if isinstance(source, int) else source)

    def add(self, item: Any) -> bool:
        """What a subclass's `append`, which stands for Java's `add`, calls through `super()`."""
        list.append(self, item)
        return True


class Vector(ArrayList):
    def __init__(self, source: int | Iterable[Any] = 0, increment: int = 0) -> None:
        super().__init__(source)

    def first_element(self) -> Any:
        return self._end(0)

    def last_element(self) -> Any:
        return self._end(-1)

    def _end(self, at: int) -> Any:
        if not self:
            raise NoSuchElementException
        return self[at]

    def set_size(self, size: int) -> None:
        self[lang.index(size) :] = [None] * (size - len(self))

    def index_from(self, item: Any, start: int) -> int:
        at = index_of(self[lang.index(start) :], item)
        return -1 if at < 0 else start + at

    def last_index_from(self, item: Any, start: int) -> int:
        if start >= len(self):
            raise lang.IndexOutOfBoundsException(f"{start} >= {len(self)}")
        return last_index_of(self[: max(start + 1, 0)], item)

    def copy_into(self, array: list[Any]) -> None:
        lang.System.arraycopy(list(self), 0, array, 0, len(self))

    def elements(self) -> Any:
        return _Elements(self)

    def clone(self) -> Self:
        twin = self.__class__.__new__(self.__class__)
        twin.extend(self)
        return twin


class _Elements(ListIterator):
    """An Enumeration does not mind changes."""

    def has_next(self) -> bool:
        return self._cursor < len(self._items)

    def next(self) -> Any:
        self._size = len(self._items)
        return super().next()


class Stack(Vector):
    def push(self, item: Any) -> Any:
        self.append(item)
        return item

    def peek(self) -> Any:
        if not self:
            raise lang.EmptyStackException
        return self[-1]

    def pop(self) -> Any:  # type: ignore[override]
        self.peek()
        disturb(self)
        return super().pop()

    def search(self, item: Any) -> int:
        return index_of(reversed(self), item) + 1 or -1


class ReadOnlyList(AbstractList):
    """`Collections.emptyList` and its kin, which refuse only a call that would change something."""

    def __init__(self, items: Any) -> None:
        self._items = lang.unbox(items)

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, at: int) -> Any:
        return get(self._items, at)

    def __iter__(self) -> Any:
        return iter(self._items)

    def __contains__(self, item: object) -> bool:
        return contains(self._items, item)


class FixedList(ReadOnlyList):
    """What `Arrays.asList` gives. It writes through to the array."""

    def __getitem__(self, at: int) -> Any:
        return self._items[at]

    def __setitem__(self, at: int, item: Any) -> None:
        self._items[at] = item


class UnmodifiableList(ReadOnlyList):
    _frozen = True


class ImmutableList(UnmodifiableList):
    """What `List.of` gives."""

    def __init__(self, items: Iterable[Any]) -> None:
        super().__init__(list(map(lang.unbox, items)))

    def __contains__(self, item: object) -> bool:
        return super().__contains__(lang.unbox(item))


class SubList(AbstractList):
    def __init__(self, whole: Any, start: int, end: int) -> None:
        if start < 0:
            raise lang.IndexOutOfBoundsException(f"fromIndex = {start}")
        if end > len(whole):
            raise lang.IndexOutOfBoundsException(f"toIndex = {end}")
        if start > end:
            raise IllegalArgumentException(f"fromIndex({start}) > toIndex({end})")
        self._whole, self._start, self._size = whole, start, end - start
        self._outside = len(whole) - self._size
        self._frozen = getattr(whole, "_frozen", False)

    def __len__(self) -> int:
        if len(self._whole) != self._outside + self._size:
            raise lang.ConcurrentModificationException
        return self._size

    def __getitem__(self, at: int) -> Any:
        return self._whole[self._start + _checked(self, at)]

    def __setitem__(self, at: int, item: Any) -> None:
        self._whole[self._start + _checked(self, at)] = item

    def __delitem__(self, at: int) -> None:
        del self._whole[self._start + _checked(self, at)]
        self._size -= 1

    def insert(self, at: int, item: Any) -> None:
        self._whole.insert(self._start + _checked(self, at, to_add=True), item)
        self._size += 1

    def clear(self) -> None:
        if not isinstance(self._whole, list):
            return super().clear()
        del self._whole[self._start : self._start + len(self)]
        self._size = 0
        return None
