"""The hashed maps and sets. A dict holds the entries, and a table is brought up to date only when the order matters."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self

from mrcore.errors import IllegalArgumentException
from mrport.java import lang
from mrport.java.util.maps import ABSENT, AbstractMap, Entry, MapIterator, MapSet, SimpleEntry, check_sizing
from mrport.java.util.store import Cell, Store, key_of, remove
from mrport.java.util.tables import Chain, ConcurrentTable, OldTable, Table


class _LiveEntry(Cell, Entry):
    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return SimpleEntry, (self.get_key(), self.get_value())


class HashedMap(Store, AbstractMap):
    """Its places are the dict's tokens."""

    _key_at: Any = staticmethod(key_of)

    def __init__(self, table: Table) -> None:
        Store.__init__(self)
        self._table: Any = table

    def _order(self) -> Any:
        """The table, brought up to date."""
        self._table.catch_up(self._data)
        return self._table

    def _walk(self) -> Iterator[Any]:
        walk: Iterator[Any] = self._order().walk()
        return walk

    def _entry_at(self, token: Any) -> Entry:
        return _LiveEntry(self._data, token)

    def _remove_at(self, token: Any, by_iterator: bool = True) -> None:
        self._order().remove(token, by_iterator)
        self._removals += 1
        remove(self._data, token)

    def _peek(self, key: Any) -> Any:
        return self._data.get(self._token(key), ABSENT)

    def pop(self, key: Any, default: Any = ABSENT) -> Any:
        token = self._token(key)
        if (value := self._data.get(token, ABSENT)) is not ABSENT:
            self._remove_at(token, False)
            return value
        return default

    def __delitem__(self, key: Any) -> None:
        AbstractMap.__delitem__(self, key)

    def clear(self) -> None:
        self._order().clear()
        self._removals += len(self._data) + 1
        self._data = {}

    def put_all(self, other: Any) -> None:
        self._order().reserve(len(other))
        super().put_all(other)

    def _before_compute(self) -> None:
        self._order().before_compute()

    def _add_computed(self, key: Any, value: Any) -> None:
        token = self._token(key)
        self._order().add_computed(token)
        self._data[token] = value

    def _emptied(self, table: Table) -> Self:
        twin = copy.copy(self)
        HashedMap.__init__(twin, table)
        return twin


class HashMap(HashedMap):
    _grown_version = -1

    def __init__(self, source: Any = None, load_factor: float = 0.75) -> None:
        """`source` is a capacity, or a map to copy."""
        Store.__init__(self)
        if source is None:
            self._table = self._new_table(None, load_factor)
        elif isinstance(source, int):
            check_sizing(source, load_factor)
            self._table = self._new_table(source, load_factor)
        else:
            self._table = self._new_table(None, load_factor)
            self._copy(source)

    def _new_table(self, capacity: int | None, load_factor: float) -> Table:
        return Table(capacity, load_factor)

    def _places(self) -> Iterator[Any]:
        return self._unchanged(self._walk(), self._interrupted)

    def _before_compute(self) -> None:
        table = self._order()
        count = len(table.bins)
        table.before_compute()
        if 0 < count < len(table.bins):
            self._removals += 1
            self._grown_version = self._version()

    def _interrupted(self) -> BaseException:
        if self._version() == self._grown_version:
            return lang.Unsupported("A merge or compute made a HashMap grow in a loop over it, where Java repeats keys")
        return super()._interrupted()

    def __iter__(self) -> Iterator[Any]:
        return map(key_of, self._places())

    def items(self) -> Iterator[tuple[Any, Any]]:
        return self._pairs(self._places())

    def merge(self, key: Any, value: Any, function: Callable[[Any, Any], Any]) -> Any:
        """Takes the usual case, a key that is there and a table that need not grow, in few steps."""
        data, table, token = self._data, self._table, self._token(key)
        previous, size, removals = data.get(token), table.size, self._removals
        if previous is None or value is None or not size == len(data) <= table.threshold:
            return super().merge(key, value, function)
        merged = function(previous, value)
        if len(data) != size or self._removals != removals:
            raise self._interrupted()
        if merged is None:
            self._remove_at(token, False)
        else:
            data[token] = merged
        return merged

    def _copy(self, source: Any) -> None:
        self._table.reserve(len(source))
        for key, value in source.items():
            Store.put(self, key, value)

    def clone(self) -> Self:
        twin = self._emptied(self._new_table(None, self._table.load_factor))
        twin._copy(self)
        return twin


class LinkedHashMap(HashMap):
    def __init__(self, source: Any = None, load_factor: float = 0.75, access_order: bool = False) -> None:
        super().__init__(source, load_factor)
        self._access_order = access_order
        self._is_watched = access_order or type(self).remove_eldest_entry is not LinkedHashMap.remove_eldest_entry

    def _new_table(self, capacity: int | None, load_factor: float) -> Table:
        return Chain()

    def remove_eldest_entry(self, eldest: Any) -> bool:
        return False

    def get(self, key: Any, default: Any = None) -> Any:
        if self._access_order and key in self:
            self._touch(self._token(key))
        return Store.get(self, key, default)

    def _touch(self, token: Any) -> None:
        tokens = self._order().tokens
        if next(reversed(tokens)) != token:
            tokens.move_to_end(token)
            self._removals += 1

    def put(self, key: Any, value: Any) -> Any:
        size = len(self._data)
        previous = Store.put(self, key, value)
        if self._is_watched and len(self._data) > size:
            eldest = self._entry_at(next(self._walk()))
            if self.remove_eldest_entry(eldest):
                self.pop(eldest.get_key(), None)
        elif self._access_order:
            self._touch(self._token(key))
        return previous

    __setitem__ = _add_computed = put


class _NullFreeMap(HashedMap):
    def _token(self, key: Any) -> Any:
        return Store._token(self, lang.unbox(key))

    def put(self, key: Any, value: Any) -> Any:
        return Store.put(self, key, lang.unbox(value))

    def __setitem__(self, key: Any, value: Any) -> None:
        self.put(key, value)

    def put_if_absent(self, key: Any, value: Any) -> Any:
        return super().put_if_absent(key, lang.unbox(value))

    def replace(self, key: Any, value: Any) -> Any:
        return super().replace(key, lang.unbox(value))

    def contains_value(self, value: Any) -> bool:
        return super().contains_value(lang.unbox(value))

    def key_enumeration(self) -> MapIterator:
        return MapIterator(_Enumerated(self), _LiveEntry.get_key)

    def elements(self) -> MapIterator:
        return MapIterator(_Enumerated(self), _LiveEntry.get_value)


class _Tolerant(AbstractMap):
    """A walk that bears removals. What it would make of an added key depends on links that are not kept here."""

    _order: Any
    _data: Any
    _removals: Any

    def _walk(self) -> Iterator[Any]:
        return (_LiveEntry(self._data, token) for token in self._order().walk() if token in self._data)

    def _version(self) -> int:
        return len(self._data) + int(self._removals)

    def _interrupted(self) -> BaseException:
        return lang.Unsupported("Adding to a ConcurrentHashMap or an enumerated Hashtable while going through it")


class _Enumerated(_Tolerant):
    def __init__(self, source: HashedMap) -> None:
        self._source = source

    def __getattr__(self, name: str) -> Any:
        return getattr(self._source, name)


class Hashtable(_NullFreeMap):
    def __init__(self, source: Any = 11, load_factor: float = 0.75) -> None:
        capacity = source if isinstance(source, int) else max(2 * len(source), 11)
        check_sizing(capacity, load_factor)
        super().__init__(OldTable(capacity, load_factor))
        if not isinstance(source, int):
            self.put_all(source)

    def _visit(self) -> Iterator[Any]:
        expected = self._version()
        for token in self._order().walk_up():
            yield self._entry_at(token)
            if self._version() != expected:
                raise self._interrupted()

    def clone(self) -> Self:
        twin = self._emptied(copy.copy(self._order()))
        twin._table.bins = [slots and list(slots) for slots in self._table.bins]
        twin._data, twin._kind = dict(self._data), self._kind
        return twin


def _counting_steps(method: Callable[..., Any]) -> Any:
    """These methods turn a long chain into a tree even when they find their key in it."""

    def counted(self: HashedMap, key: Any, *arguments: Any) -> Any:
        table = self._order()
        at = table.far_bin(self._token(key)) if table.has_long_chain and key in self else -1
        result = method(self, key, *arguments)
        if at >= 0:
            table.relieve(at)
        return result

    return counted


class _ConcurrentEntry(SimpleEntry):
    """A copy, whose new value is put in the map."""

    def __init__(self, owner: HashedMap, cell: Cell) -> None:
        super().__init__(cell)
        self._owner = owner

    def set_value(self, value: Any) -> Any:
        self._owner.put(self._key, value)
        return super().set_value(value)


class ConcurrentHashMap(_Tolerant, _NullFreeMap):
    """Its places are entries, since an iterator gives even one that was just removed."""

    _key_at = staticmethod(_LiveEntry.get_key)
    _value_at = staticmethod(_LiveEntry.get_value)  # type: ignore[assignment]

    def __init__(self, source: Any = None, load_factor: float = 0.75, concurrency: int = 1) -> None:
        if not isinstance(source, int):
            super().__init__(ConcurrentTable(16 if source is not None else None))
            if source is not None:
                self.put_all(source)
        elif source < 0 or concurrency <= 0 or not load_factor > 0:
            raise IllegalArgumentException
        else:
            super().__init__(ConcurrentTable(int(1 + lang.float32(max(source, concurrency) / load_factor))))

    def _entry_at(self, cell: Cell) -> Entry:
        return _ConcurrentEntry(self, cell)

    def _remove_at(self, place: Any, by_iterator: bool = True) -> None:
        token = place._token if by_iterator else place
        if token in self._data:
            super()._remove_at(token)

    def replace_all(self, change: Callable[[Any, Any], Any]) -> None:
        for key, value in self.items():
            self._assign(key, change(key, value))

    def _assign(self, key: Any, value: Any) -> None:
        Store.put(self, key, lang.unbox(value))

    put = _counting_steps(_NullFreeMap.put)
    put_if_absent = _counting_steps(_NullFreeMap.put_if_absent)
    compute = _counting_steps(AbstractMap.compute)
    compute_if_absent = _counting_steps(AbstractMap.compute_if_absent)
    merge = _counting_steps(AbstractMap.merge)

    def clear(self) -> None:
        super().clear()
        self._removals -= 1


class HashSet(MapSet):
    _map_class: type[HashMap] = HashMap

    def __init__(self, source: int | Iterable[Any] | None = None, load_factor: float = 0.75) -> None:
        """`source` is a capacity, or the elements."""
        if source is None or isinstance(source, int):
            self._map = self._map_class(source, load_factor)
        else:
            items = list(source)
            self._map = self._map_class(max(int(lang.float32(len(items) / 0.75)) + 1, 16))
            self.update(items)


class LinkedHashSet(HashSet):
    _map_class = LinkedHashMap
