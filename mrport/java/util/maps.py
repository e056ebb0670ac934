"""What all maps share: Map's methods, entries, and the three views."""

from __future__ import annotations

import copy
from collections import abc
from typing import Any, Self

from mrcore.errors import (
    IllegalArgumentException,
    IllegalStateException,
    NoSuchElementException,
    UnsupportedOperationException,
)
from mrcore.native import wrap
from mrport.java import lang
from mrport.java.util.containers import AbstractCollection, Generic, contains, contains_all, same
from mrport.java.util.iterators import Iterator, check_writable
from mrport.java.util.objects import hash_code as hash_of

ABSENT: Any = object()


class Entry(Generic):
    """A subclass defines `get_key` and `get_value`."""

    __slots__ = ()
    get_key: Any
    get_value: Any

    def set_value(self, value: Any) -> Any:
        raise UnsupportedOperationException

    def __eq__(self, other: Any) -> bool:
        if not hasattr(other, "get_key"):
            return False
        return same(self.get_key(), other.get_key()) and same(self.get_value(), other.get_value())

    def hash_code(self) -> int:
        return hash_of(self.get_key()) ^ hash_of(self.get_value())

    def __hash__(self) -> int:
        return self.hash_code()

    def __str__(self) -> str:
        return f"{lang.to_string(self.get_key())}={lang.to_string(self.get_value())}"


class SimpleImmutableEntry(Entry):
    __slots__ = ("_key", "_value")

    def __init__(self, key: Any, value: Any = ABSENT) -> None:
        """With one argument, a copy of that entry."""
        self._key, self._value = (key.get_key(), key.get_value()) if value is ABSENT else (key, value)

    def get_key(self) -> Any:
        return self._key

    def get_value(self) -> Any:
        return self._value


class SimpleEntry(SimpleImmutableEntry):
    __slots__ = ()

    def set_value(self, value: Any) -> Any:
        previous, self._value = self._value, value
        return previous


class AbstractMap(Generic):
    """A subclass has the Python protocol, and a walk over the *places* of its entries, which may be any objects."""

    __slots__ = ()
    _frozen = False
    _looks_ahead = True
    """Whether an iterator has already found the next entry when it gives one."""
    get: Any
    pop: Any
    clear: Any
    __len__: Any
    __setitem__: Any
    _walk: Any
    _key_at: Any
    _value_at: Any
    _entry_at: Any
    _remove_at: Any
    """Gives a new walk if the removal spoils the one under way."""

    def _version(self) -> int:
        """Differs after any change that an iterator cannot bear."""
        return 0

    def _interrupted(self) -> BaseException:
        return lang.ConcurrentModificationException()

    def _places(self) -> abc.Iterator[Any]:
        walk, version = self._walk(), self._version
        if not self._looks_ahead:
            yield from walk
            return
        expected, place = version(), next(walk, ABSENT)
        for ahead in walk:
            yield place
            if version() != expected:
                raise self._interrupted()
            place = ahead
        if place is not ABSENT:
            yield place

    def __iter__(self) -> abc.Iterator[Any]:
        return map(self._key_at, self._places())

    def __contains__(self, key: object) -> bool:
        return self.get(key, ABSENT) is not ABSENT

    def __getitem__(self, key: Any) -> Any:
        if (value := self.get(key, ABSENT)) is ABSENT:
            raise KeyError(key)
        return value

    def __delitem__(self, key: Any) -> None:
        if self.pop(key, ABSENT) is ABSENT:
            raise KeyError(key)

    def items(self) -> abc.Iterator[tuple[Any, Any]]:
        key_at, value_at = self._key_at, self._value_at
        return ((key_at(place), value_at(place)) for place in self._places())

    def key_set(self) -> Any:
        return KeySet(self)

    def keys(self) -> Any:
        return self.key_set()

    def values(self) -> Values:
        return Values(self)

    def entry_set(self) -> EntrySet:
        return EntrySet(self)

    def put(self, key: Any, value: Any) -> Any:
        previous = self.get(key)
        self[key] = value
        return previous

    def put_all(self, other: Any) -> None:
        check_writable(self)
        for key, value in other.items():
            self[key] = value

    def put_if_absent(self, key: Any, value: Any) -> Any:
        check_writable(self)
        if (previous := self.get(key)) is None:
            self[key] = value
        return previous

    def contains_value(self, value: Any) -> bool:
        return value in self.values()

    def _holds(self, key: Any, value: Any) -> bool:
        return same(value, self._peek(key))

    def _peek(self, key: Any) -> Any:
        """The value or ABSENT, without counting as an access."""
        return self.get(key, ABSENT)

    def remove_pair(self, key: Any, value: Any) -> bool:
        check_writable(self)
        if found := self._holds(key, value):
            self.pop(key, None)
        return found

    def replace(self, key: Any, value: Any) -> Any:
        check_writable(self)
        if (previous := self.get(key, ABSENT)) is ABSENT:
            return None
        self._assign(key, value)
        return previous

    def replace_pair(self, key: Any, previous: Any, value: Any) -> bool:
        check_writable(self)
        if found := self._holds(key, previous):
            self._assign(key, value)
        return found

    def _visit(self) -> abc.Iterator[Any]:
        """The entries for `forEach` and `replaceAll`, which mind a change even at the last one."""
        expected = self._version()
        yield from self.entry_set()
        if self._version() != expected:
            raise self._interrupted()

    def for_each(self, action: abc.Callable[[Any, Any], object]) -> None:
        for entry in self._visit():
            action(entry.get_key(), entry.get_value())

    def replace_all(self, change: abc.Callable[[Any, Any], Any]) -> None:
        check_writable(self)
        for entry in self._visit():
            entry.set_value(change(entry.get_key(), entry.get_value()))

    def _before_compute(self) -> None:
        check_writable(self)

    def _add_computed(self, key: Any, value: Any) -> None:
        self[key] = value

    def _assign(self, key: Any, value: Any) -> None:
        """Gives a new value to a key that is there."""
        self[key] = value

    def _call(self, function: abc.Callable[..., Any], *arguments: Any) -> Any:
        expected = self._version()
        result = function(*arguments)
        if self._version() != expected:
            raise self._interrupted()
        return result

    def _settle(self, key: Any, previous: Any, value: Any) -> Any:
        if value is None:
            self.pop(key, None)
        elif previous is None and key not in self:
            self._add_computed(key, value)
        else:
            self._assign(key, value)
        return value

    def compute(self, key: Any, function: abc.Callable[[Any, Any], Any]) -> Any:
        self._before_compute()
        previous = self.get(key)
        return self._settle(key, previous, self._call(function, key, previous))

    def compute_if_absent(self, key: Any, function: abc.Callable[[Any], Any]) -> Any:
        self._before_compute()
        if (value := self.get(key)) is None and (value := self._call(function, key)) is not None:
            self._settle(key, None, value)
        return value

    def compute_if_present(self, key: Any, function: abc.Callable[[Any, Any], Any]) -> Any:
        check_writable(self)
        previous = self._peek(key)
        if previous is None or previous is ABSENT:
            return None
        return self._settle(key, previous, self._call(function, key, previous))

    def merge(self, key: Any, value: Any, function: abc.Callable[[Any, Any], Any]) -> Any:
        if value is None:
            check_writable(self)
            raise lang.NullPointerException
        self._before_compute()
        previous = self.get(key)
        return self._settle(key, previous, value if previous is None else self._call(function, previous, value))

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, AbstractMap) or len(other) != len(self):
            return False
        try:
            return other is self or all(same(value, other.get(key, ABSENT)) for key, value in self.items())
        except (lang.ClassCastException, lang.NullPointerException):
            return False

    def hash_code(self) -> int:
        return wrap(sum(hash_of(key) ^ hash_of(value) for key, value in self.items()), 32)

    def __hash__(self) -> int:
        return self.hash_code()

    def __str__(self) -> str:
        def text(item: Any) -> str:
            return "(this Map)" if item is self else lang.to_string(item)

        return f"{{{', '.join(f'{text(key)}={text(value)}' for key, value in self.items())}}}"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({{{', '.join(f'{key!r}: {value!r}' for key, value in self.items())}}})"


class MapIterator(Iterator):
    def __init__(self, source: AbstractMap, read: abc.Callable[[Any], Any]) -> None:
        self._map, self._read = source, read
        self._walk, self._expected = source._walk(), source._version()
        self._last = ABSENT
        self._look()

    def _look(self) -> None:
        self._ahead = next(self._walk, ABSENT) if self._map._looks_ahead else ABSENT

    def has_next(self) -> bool:
        if self._ahead is ABSENT:
            self._ahead = next(self._walk, ABSENT) if not self._map._looks_ahead else ABSENT
        return self._ahead is not ABSENT

    def next(self) -> Any:
        self._check()
        if not self.has_next():
            raise NoSuchElementException
        self._last = self._ahead
        self._look()
        return self._read(self._last)

    def remove(self) -> None:
        check_writable(self._map)
        if self._last is ABSENT:
            raise IllegalStateException
        self._check()
        walk = self._map._remove_at(self._last)
        if walk is not None and self._ahead is not ABSENT:
            self._walk = walk
            self._look()
        self._last, self._expected = ABSENT, self._map._version()

    def _check(self) -> None:
        if self._map._version() != self._expected:
            raise self._map._interrupted()


class AbstractSet(AbstractCollection):
    __slots__ = ()

    def update(self, items: abc.Iterable[Any]) -> None:
        for item in items:
            self.add(item)

    def remove_all(self, others: Any) -> bool:
        """Which side is asked matters if either has its own idea of equality."""
        if len(self) > len(others):
            return sum(map(self.discard, others)) > 0
        return self.remove_if(lambda item: contains(others, item))

    def __eq__(self, other: Any) -> bool:
        try:
            return isinstance(other, AbstractSet) and len(other) == len(self) and contains_all(self, other)
        except (lang.ClassCastException, lang.NullPointerException):
            return False

    def hash_code(self) -> int:
        return wrap(sum(map(hash_of, self)), 32)

    def __hash__(self) -> int:
        return self.hash_code()


class View(AbstractCollection):
    _reader: str
    """The name of the map's method that gives an element from a place."""

    def __init__(self, source: Any) -> None:
        self._map: Any = source

    @property
    def _frozen(self) -> bool:
        return bool(self._map._frozen)

    def __len__(self) -> int:
        return len(self._map)

    def __iter__(self) -> abc.Iterator[Any]:
        return map(getattr(self._map, self._reader), self._map._places())

    def iterator(self) -> MapIterator:
        return MapIterator(self._map, getattr(self._map, self._reader))

    def clear(self) -> None:
        self._map.clear()


class KeySet(View, AbstractSet):
    _reader = "_key_at"

    def __iter__(self) -> Any:
        return iter(self._map)

    def __contains__(self, key: object) -> bool:
        return key in self._map

    def discard(self, key: Any) -> bool:
        return self._map.pop(key, ABSENT) is not ABSENT


class MapSet(KeySet):
    """A set that is the keys of its own map."""

    def add(self, item: Any) -> bool:
        return self._map.put(item, True) is None

    def clone(self) -> Self:
        twin = copy.copy(self)
        twin._map = self._map.clone()
        return twin


class Values(View):
    _reader = "_value_at"

    update = AbstractSet.update


class EntrySet(View, AbstractSet):
    _reader = "_entry_at"

    def __contains__(self, entry: Any) -> bool:
        return hasattr(entry, "get_key") and self._map._holds(entry.get_key(), entry.get_value())

    def discard(self, entry: Any) -> bool:
        return hasattr(entry, "get_key") and self._map.remove_pair(entry.get_key(), entry.get_value())


def put(target: Any, key: Any, value: Any) -> Any:
    """Java's `put`, for a dict too."""
    if type(target) is not dict:
        return target.put(key, value)
    previous, target[key] = target.get(key), value
    return previous


def check_sizing(capacity: int, load_factor: float) -> None:
    if capacity < 0:
        raise IllegalArgumentException(f"Illegal initial capacity: {capacity}")
    if not load_factor > 0:
        raise IllegalArgumentException(f"Illegal load factor: {lang.float_text(load_factor)}")
