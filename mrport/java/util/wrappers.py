"""Maps and collections that stand in front of another: the unmodifiable ones, and Hadoop's maps."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from mrcore.errors import IllegalArgumentException
from mrport.java import lang
from mrport.java.util.containers import AbstractCollection, contains, refuse
from mrport.java.util.hashed import LinkedHashMap
from mrport.java.util.iterators import iterator
from mrport.java.util.maps import ABSENT, AbstractMap, AbstractSet, KeySet, SimpleEntry, SimpleImmutableEntry


class UnmodifiableCollection(AbstractCollection):
    _frozen = True
    clear = update = refuse
    discard: Any = refuse

    def __init__(self, items: Any) -> None:
        self._items = lang.unbox(items)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Any:
        return iter(self._items)

    def __contains__(self, item: object) -> bool:
        return contains(self._items, item)

    def iterator(self) -> Any:
        return iterator(iter(self))


class UnmodifiableSet(UnmodifiableCollection, AbstractSet):
    pass


class ReadOnlyMap(AbstractMap):
    """`Collections.emptyMap` and `singletonMap`, which refuse only a call that would change something."""

    __setitem__ = _remove_at = refuse

    def __init__(self, source: Any) -> None:
        self._source = source = as_map(source)
        self._walk, self._version = source._walk, source._version  # type: ignore[method-assign]
        self._key_at, self._value_at = source._key_at, source._value_at

    def __len__(self) -> int:
        return len(self._source)

    def get(self, key: Any, default: Any = None) -> Any:
        return self._source.get(key, default)

    def pop(self, key: Any, default: Any = ABSENT) -> Any:
        return refuse() if self._frozen or key in self else default

    def clear(self) -> None:
        if self._frozen or self:
            refuse()

    def _entry_at(self, place: Any) -> SimpleImmutableEntry:
        return SimpleImmutableEntry(self._key_at(place), self._value_at(place))


class UnmodifiableMap(ReadOnlyMap):
    _frozen = True


class ImmutableMap(UnmodifiableMap):
    """What `Map.of` gives. Java's order differs from run to run, so this keeps the order given."""

    def __init__(self, pairs: Iterable[tuple[Any, Any]], complaint: str = "duplicate key") -> None:
        source = LinkedHashMap()
        for key, value in pairs:
            if source.put(lang.unbox(key), lang.unbox(value)) is not None and complaint:
                raise IllegalArgumentException(f"{complaint}: {lang.to_string(key)}")
        super().__init__(source)

    def get(self, key: Any, default: Any = None) -> Any:
        return super().get(lang.unbox(key), default)


def map_of(*keys_and_values: Any) -> ImmutableMap:
    return ImmutableMap(zip(keys_and_values[::2], keys_and_values[1::2], strict=True))


def map_of_entries(entries: Iterable[Any]) -> ImmutableMap:
    return ImmutableMap((entry.get_key(), entry.get_value()) for entry in entries)


def set_of(items: Iterable[Any], *, may_repeat: bool = False) -> KeySet:
    return KeySet(ImmutableMap(((item, True) for item in items), "" if may_repeat else "duplicate element"))


class _WritableEntry(SimpleEntry):
    def __init__(self, owner: Any, key: Any) -> None:
        super().__init__(key, owner.get(key))
        self._owner = owner

    def get_value(self) -> Any:
        return self._owner.get(self._key, self._value)

    def set_value(self, value: Any) -> Any:
        super().set_value(value)
        return self._owner.put(self._key, value)


class _WritableMap(AbstractMap):
    """Its places are entries."""

    _key_at = staticmethod(_WritableEntry.get_key)
    _value_at = staticmethod(SimpleEntry.get_value)

    def __init__(self, owner: Any) -> None:
        self._owner = owner
        self.get, self.clear = owner.get, owner.clear

    def __getattr__(self, name: str) -> Any:
        return getattr(self._owner, name)

    def __len__(self) -> int:
        return len(self._owner)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._owner.put(key, value)

    def pop(self, key: Any, default: Any = ABSENT) -> Any:
        return default if (value := self._owner.remove(key)) is None else value

    def _version(self) -> int:
        return len(self._owner)

    def _walk(self) -> Iterator[Any]:
        return (_WritableEntry(self._owner, key) for key in self._owner)

    def _entry_at(self, entry: Any) -> Any:
        return entry

    def _remove_at(self, entry: Any) -> None:
        self._owner.remove(entry.get_key())


def as_map(source: Any) -> Any:
    """Gives a MapWritable all of Map's methods, and views that write through. Any other map has them."""
    return source if isinstance(source, AbstractMap | dict) else _WritableMap(lang.unbox(source))
