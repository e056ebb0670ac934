"""The part of a hashed map that every lookup runs: a dict that tells keys apart as Java does."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any
from weakref import WeakValueDictionary

from mrcore.io.writable import Writable
from mrport.java.lang import Character, Long, equals, hash_code

_PLAIN = (str, int, Long, Character)
_END = object()


class Key:
    """Stands in a dict for a key that Python would treat otherwise.

    It keeps the hash that the key had when it was put, so one that changes afterwards is lost just as in Java.
    """

    __slots__ = ("code", "key")

    def __init__(self, key: Any) -> None:
        self.key = key
        self.code: int = key.hash_code() if isinstance(key, Writable) else 0 if key is None else hash_code(key)

    def __hash__(self) -> int:
        return self.code

    def __eq__(self, sought: object) -> bool:
        if not isinstance(sought, Key):
            return False
        other: Key = sought
        if other.code != self.code:
            return False
        if other.key is self.key:
            return True
        return other.key == self.key if isinstance(other.key, Writable) else equals(other.key, self.key)

    def __reduce__(self) -> tuple[type, tuple[Any]]:
        return Key, (self.key,)


def key_of(token: Any) -> Any:
    return token.key if type(token) is Key else token


def blank(cls: Any) -> Any:
    return cls.__new__(cls)


def reduced(item: object, fields: str) -> tuple[Any, ...]:
    """For `__reduce__`, which would miss these fields of a compiled class."""
    state = {**getattr(item, "__dict__", {}), **{name: getattr(item, name) for name in fields.split()}}
    return blank, (type(item),), (None, state)


class _Farewells(dict[Any, list[Any]]):
    """The values that each token had when it was removed from one dict. Only the dict's entries keep this alive."""


_FAREWELLS: WeakValueDictionary[int, _Farewells] = WeakValueDictionary()


def remove(data: dict[Any, Any], token: Any) -> None:
    value, farewells = data.pop(token), _FAREWELLS.get(id(data))
    if farewells is not None:
        farewells.setdefault(token, []).append(value)


class Cell:
    """An entry, which shows later changes to its key's value until the key is removed."""

    __slots__ = ("_data", "_farewells", "_life", "_token", "_value")

    def __init__(self, data: dict[Any, Any], token: Any) -> None:
        self._data = data
        self._token = token
        self._value = data.get(token)
        farewells = _FAREWELLS.get(id(data))
        self._farewells = _FAREWELLS.setdefault(id(data), _Farewells()) if farewells is None else farewells
        self._life = len(self._farewells.get(token, ()))

    def get_key(self) -> Any:
        return key_of(self._token)

    def get_value(self) -> Any:
        last = self._farewells.get(self._token, ())
        return last[self._life] if len(last) > self._life else self._data.get(self._token, self._value)

    def set_value(self, value: Any) -> Any:
        previous, self._value = self.get_value(), value
        last: Any = self._farewells.get(self._token, ())
        if len(last) > self._life:
            last[self._life] = value
        elif self._token in self._data:
            self._data[self._token] = value
        return previous


class Store:
    """The dict's keys are called tokens. Keys of the first plain class that it meets are their own."""

    def __init__(self) -> None:
        self._data: dict[Any, Any] = {}
        self._kind: type | None = None
        self._removals = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self, "_data _kind _removals")

    def _token(self, key: Any) -> Any:
        if self._kind is None and type(key) in _PLAIN:
            self._kind = type(key)
        return key if type(key) is self._kind else Key(key)

    def _version(self) -> int:
        return len(self._data) + 2 * self._removals

    def _unchanged(self, tokens: Iterator[Any], interrupted: Callable[[], BaseException]) -> Iterator[Any]:
        """AbstractMap's `_places`, without a call for each one."""
        size, removals, token = len(self._data), self._removals, next(tokens, _END)
        for ahead in tokens:
            yield token
            if len(self._data) != size or self._removals != removals:
                raise interrupted()
            token = ahead
        if token is not _END:
            yield token

    def _pairs(self, tokens: Iterator[Any]) -> Iterator[tuple[Any, Any]]:
        for token in tokens:
            yield key_of(token), self._data[token]

    def _value_at(self, token: Any) -> Any:
        return self._data[token]

    def get(self, key: Any, default: Any = None) -> Any:
        return self._data.get(key if type(key) is self._kind else self._token(key), default)

    def put(self, key: Any, value: Any) -> Any:
        token = key if type(key) is self._kind else self._token(key)
        previous = self._data.get(token)
        self._data[token] = value
        return previous

    def __setitem__(self, key: Any, value: Any) -> None:
        self._data[key if type(key) is self._kind else self._token(key)] = value

    def __contains__(self, key: Any) -> bool:
        return (key if type(key) is self._kind else self._token(key)) in self._data

    def __len__(self) -> int:
        return len(self._data)
