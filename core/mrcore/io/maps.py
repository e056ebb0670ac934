"""Writables that hold maps. They have Java's Map methods, and also work as Python mappings."""

from __future__ import annotations

import bisect
from collections.abc import Iterator
from typing import Any

from mrcore.errors import IllegalArgumentException, NoSuchElementException
from mrcore.io.data import DataInput, DataOutput
from mrcore.io.elements import bucket_of, by_bucket, read_entries, write_entries
from mrcore.io.names import java_name, loaded_class
from mrcore.io.writable import Writable, to_bytes
from mrcore.iterators import Entry
from mrcore.native import wrap

# These have the numbers from -127 up. Any other class is numbered from 1, and named before the entries.
_NUMBERED = (
    "ArrayWritable BooleanWritable BytesWritable FloatWritable IntWritable LongWritable MapWritable MD5Hash "
    "NullWritable ObjectWritable SortedMapWritable Text TwoDArrayWritable VIntWritable VLongWritable"
)
_NUMBERS: dict[type, int] = {}
_CLASSES: dict[int, type] = {}


def number_classes(namespace: dict[str, Any]) -> None:
    """The package calls this once it has loaded them all."""
    for number, name in enumerate(_NUMBERED.split(), -127):
        _NUMBERS[namespace[name]], _CLASSES[number] = number, namespace[name]


class AbstractMapWritable(Writable):
    """A subclass keeps the entries, and defines `items`, `get`, `remove`, `clear`, `size` and `_store`."""

    _conf: Any = None

    def __init__(self, other: Any = None) -> None:
        """Empty, or with copies of another's entries, or with those of a dict."""
        self._own_numbers: dict[type, int] = {}
        self.clear()
        if other is None:
            return
        if isinstance(other, AbstractMapWritable):
            self._read(DataInput(to_bytes(other)), list(other._own_numbers))
        else:
            self.put_all(other)

    def items(self) -> list[tuple[Any, Any]]:
        raise NotImplementedError

    def get(self, key: Any, default: Any = None) -> Any:
        raise NotImplementedError

    def remove(self, key: Any) -> Any:
        raise NotImplementedError

    def clear(self) -> None:
        raise NotImplementedError

    def size(self) -> int:
        raise NotImplementedError

    def _store(self, key: Any, value: Any) -> Any:
        raise NotImplementedError

    def set_conf(self, conf: Any, /) -> None:
        self._conf = conf

    def get_conf(self) -> Any:
        return self._conf

    def add_to_map(self, cls: type) -> None:
        if cls in _NUMBERS or cls in self._own_numbers:
            return
        if not issubclass(cls, Writable):
            raise IllegalArgumentException(f"A {type(self).__name__} holds Writables, not {cls.__name__}")
        if len(self._own_numbers) == 127:
            raise IndexError("adding an additional class would exceed the maximum number allowed")
        self._own_numbers[cls] = len(self._own_numbers) + 1

    def put(self, key: Any, value: Any) -> Any:
        """Gives the value that the key had, or None."""
        if type(key) not in _NUMBERS or type(value) not in _NUMBERS:
            self.add_to_map(type(key))
            self.add_to_map(type(value))
        return self._store(key, value)

    def put_all(self, other: Any) -> None:
        for key, value in other.items():
            self.put(key, value)

    def put_if_absent(self, key: Any, value: Any) -> Any:
        return self.get(key) if key in self else self.put(key, value)

    def get_or_default(self, key: Any, default: Any) -> Any:
        return self.get(key, default)

    def contains_key(self, key: Any) -> bool:
        return self.get(key) is not None

    def contains_value(self, value: Any) -> bool:
        return value in self.values()

    def is_empty(self) -> bool:
        return not self.size()

    def keys(self) -> list[Any]:
        return [key for key, _ in self.items()]

    def key_set(self) -> list[Any]:
        return self.keys()

    def values(self) -> list[Any]:
        return [value for _, value in self.items()]

    def entry_set(self) -> list[Entry]:
        return [tuple.__new__(Entry, pair) for pair in self.items()]  # Entry(...) would take twice as long.

    def write(self, out: DataOutput, /) -> None:
        own = self._own_numbers
        out.write_byte(len(own))
        for cls, number in own.items():
            out.write_byte(number)
            out.write_utf(java_name(cls))
        write_entries(self.items(), _NUMBERS, own, out)

    def read_fields(self, source: DataInput, /) -> None:
        self._read(source, [])

    def _read(self, source: DataInput, known: list[type]) -> None:
        own: dict[int, type] = {}
        self._own_numbers = {}
        for _ in range(source.read_byte()):
            number = source.read_byte()
            own[number] = _class_named(source.read_utf(), known, self._conf)
            self.add_to_map(own[number])
        self.clear()
        read_entries(self, _CLASSES, own, source)

    def equals(self, other: object, /) -> bool:
        if not isinstance(other, AbstractMapWritable) or _is_sorted(other) != _is_sorted(self):
            return False
        return self.size() == other.size() and all(other.get(key) == value for key, value in self.items())

    def hash_code(self) -> int:
        return wrap(sum(key.hash_code() ^ value.hash_code() for key, value in self.items()), 32)

    def to_string(self) -> str:
        return f"{{{', '.join(map(str, self.entry_set()))}}}"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({{{', '.join(f'{key!r}: {value!r}' for key, value in self.items())}}})"

    def __getitem__(self, key: Any) -> Any:
        value = self.get(key)
        if value is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        self.put(key, value)

    def __delitem__(self, key: Any) -> None:
        if self.remove(key) is None:
            raise KeyError(key)

    def __contains__(self, key: Any) -> bool:
        return self.contains_key(key)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.keys())

    def __len__(self) -> int:
        return self.size()


def _class_named(name: str, known: list[type], conf: Any) -> Any:
    return next((cls for cls in known if java_name(cls) == name), None) or loaded_class(name, conf)


def _is_sorted(item: object) -> bool:
    return isinstance(item, SortedMapWritable)


class MapWritable(AbstractMapWritable):
    """Entries come in the order of Java's HashMap: by bucket, and within a bucket as they were put."""

    _buckets = 16  # Never shrinks, even when the map is cleared.

    def clear(self) -> None:
        self._entries: dict[Any, Any] = {}

    def size(self) -> int:
        return len(self._entries)

    def get(self, key: Any, default: Any = None) -> Any:
        return self._entries.get(key, default)

    def remove(self, key: Any) -> Any:
        return self._entries.pop(key, None)

    def _store(self, key: Any, value: Any) -> Any:
        previous = self._entries.get(key)
        self._entries[key] = value
        if previous is None and len(self._entries) > 8:
            self._grow(key)
        return previous

    def _grow(self, key: Any) -> None:
        """A table doubles when three quarters full, and a small one also when a bucket gets a ninth entry."""
        if self._buckets < 64 and list(map(self._bucket, self._entries)).count(self._bucket(key)) > 8:
            self._buckets *= 2
        if 4 * len(self._entries) > 3 * self._buckets:
            self._buckets *= 2

    def _bucket(self, key: Any) -> int:
        return bucket_of(key, self._buckets)

    def items(self) -> list[tuple[Any, Any]]:
        return by_bucket(self._entries, self._buckets)

    def hash_code(self) -> int:
        return wrap(1 + super().hash_code(), 32)


class SortedMapWritable(AbstractMapWritable):
    """Entries come in the order of their keys' `compare_to`."""

    def clear(self) -> None:
        self._keys: list[Any] = []
        self._values: list[Any] = []

    def size(self) -> int:
        return len(self._keys)

    def _place(self, key: Any) -> tuple[int, bool]:
        place = bisect.bisect_left(self._keys, key)
        return place, place < len(self._keys) and key.compare_to(self._keys[place]) == 0

    def get(self, key: Any, default: Any = None) -> Any:
        place, found = self._place(key)
        return self._values[place] if found else default

    def remove(self, key: Any) -> Any:
        place, found = self._place(key)
        if not found:
            return None
        del self._keys[place]
        return self._values.pop(place)

    def _store(self, key: Any, value: Any) -> Any:
        place, found = self._place(key)
        if not found:
            self._keys.insert(place, key)
            self._values.insert(place, None)
        previous, self._values[place] = self._values[place], value
        return previous

    def items(self) -> list[tuple[Any, Any]]:
        return list(zip(self._keys, self._values, strict=True))

    def comparator(self) -> None:
        """None stands for the keys' own order."""

    def first_key(self) -> Any:
        return self._end(0)

    def last_key(self) -> Any:
        return self._end(-1)

    def _end(self, place: int) -> Any:
        if not self._keys:
            raise NoSuchElementException("The map is empty")
        return self._keys[place]

    def head_map(self, before: Any) -> SortedMapWritable:
        return self.sub_map(None, before)

    def tail_map(self, first: Any) -> SortedMapWritable:
        return self.sub_map(first, None)

    def sub_map(self, first: Any, before: Any) -> SortedMapWritable:
        """A new map, where Java gives a view."""
        part = SortedMapWritable()
        start, end = (None if key is None else self._place(key)[0] for key in (first, before))
        for key, value in self.items()[start:end]:
            part.put(key, value)
        return part
