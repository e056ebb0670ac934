"""The part of a hashed map that every lookup runs: a dict that tells keys apart as Java does."""

from __future__ import annotations

from typing import Any

from mrport.java.lang import Character, Long, equals, hash_code

_PLAIN = (str, int, Long, Character)


class Key:
    """Stands in a dict for a key that Python would treat otherwise.

    It keeps the hash that the key had when it was put, so one that changes afterwards is lost just as in Java.
    """

    __slots__ = ("code", "key")

    def __init__(self, key: Any) -> None:
        self.key = key
        self.code = 0 if key is None else hash_code(key)

    def __hash__(self) -> int:
        return self.code

    def __eq__(self, sought: object) -> bool:
        if not isinstance(sought, Key):
            return False
        other: Key = sought
        if other.code != self.code:
            return False
        return other.key is self.key or (other.key is not None and equals(other.key, self.key))

    def __reduce__(self) -> tuple[type, tuple[Any]]:
        return Key, (self.key,)


def key_of(token: Any) -> Any:
    return token.key if type(token) is Key else token


class Store:
    """The dict's keys are called tokens. Keys of the first plain class that it meets are their own."""

    def __init__(self) -> None:
        self._data: dict[Any, Any] = {}
        self._kind: type | None = None
        self._removals = 0

    def _token(self, key: Any) -> Any:
        if self._kind is None and type(key) in _PLAIN:
            self._kind = type(key)
        return key if type(key) is self._kind else Key(key)

    def _version(self) -> int:
        return len(self._data) + 2 * self._removals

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
