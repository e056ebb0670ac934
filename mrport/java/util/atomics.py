"""The atomics. A translated task has one thread, so they are plain holders."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from mrport.java import lang
from mrport.java.util.containers import Generic


class _Atomic(Generic):
    _value: Any

    def get(self) -> Any:
        return self._value

    def set(self, value: Any) -> None:
        self._value = value

    def get_and_set(self, value: Any) -> Any:
        previous, self._value = self._value, value
        return previous

    def _holds(self, expected: Any) -> bool:
        return bool(self._value == expected)

    def compare_and_set(self, expected: Any, value: Any) -> bool:
        if matches := self._holds(expected):
            self._value = value
        return matches

    def compare_and_exchange(self, expected: Any, value: Any) -> Any:
        return self.get_and_set(value) if self._holds(expected) else self._value

    def get_and_update(self, change: Callable[[Any], Any]) -> Any:
        return self.get_and_set(change(self._value))

    def update_and_get(self, change: Callable[[Any], Any]) -> Any:
        self._value = change(self._value)
        return self._value

    def get_and_accumulate(self, other: Any, combine: Callable[[Any, Any], Any]) -> Any:
        return self.get_and_set(combine(self._value, other))

    def accumulate_and_get(self, other: Any, combine: Callable[[Any, Any], Any]) -> Any:
        self._value = combine(self._value, other)
        return self._value

    def __str__(self) -> str:
        return lang.to_string(self._value)


class AtomicBoolean(_Atomic):
    def __init__(self, value: bool = False) -> None:
        self._value = value


class AtomicReference(_Atomic):
    def __init__(self, value: Any = None) -> None:
        self._value = value

    def _holds(self, expected: Any) -> bool:
        if isinstance(expected, str | int | float) and not isinstance(expected, bool) and expected == self._value:
            raise lang.Unsupported("compareAndSet on equal strings or boxes, which Java compares by identity")
        return self._value is expected


class _AtomicNumber(_Atomic):
    _wrap: Callable[[int], int]

    def __init__(self, value: int = 0) -> None:
        self._value = value

    def add_and_get(self, step: int) -> int:
        self._value = value = self._wrap(self._value + step)
        return value

    def get_and_add(self, step: int) -> Any:
        return self.get_and_set(self._wrap(self._value + step))

    def increment_and_get(self) -> int:
        return self.add_and_get(1)

    def decrement_and_get(self) -> int:
        return self.add_and_get(-1)

    def get_and_increment(self) -> Any:
        return self.get_and_add(1)

    def get_and_decrement(self) -> Any:
        return self.get_and_add(-1)

    def int_value(self) -> int:
        return lang.int32(self._value)

    def long_value(self) -> int:
        return int(self._value)

    def float_value(self) -> float:
        return lang.float32(self._value)

    def double_value(self) -> float:
        return float(self._value)


class AtomicInteger(_AtomicNumber):
    _wrap = staticmethod(lang.int32)


class AtomicLong(_AtomicNumber):
    _wrap = staticmethod(lang.long64)
