"""Optional and its primitive kin."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Self

from mrcore.errors import NoSuchElementException
from mrport.java import lang
from mrport.java.util import functions, objects
from mrport.java.util.containers import Generic, same


class Optional(Generic):
    _box: Any = staticmethod(functions.identity)

    def __init__(self, value: Any = None) -> None:
        self._value = value

    @classmethod
    def of(cls, value: Any) -> Self:
        return cls(lang.unbox(value))

    def is_present(self) -> bool:
        return self._value is not None

    def is_empty(self) -> bool:
        return self._value is None

    def get(self) -> Any:
        return self.or_else_throw()

    def or_else(self, other: Any) -> Any:
        return other if self._value is None else self._value

    def or_else_get(self, supply: Callable[[], Any]) -> Any:
        return supply() if self._value is None else self._value

    def or_else_throw(self, supply: Callable[[], BaseException] | None = None) -> Any:
        if self._value is None:
            raise supply() if supply else NoSuchElementException("No value present")
        return self._value

    def or_(self, supply: Callable[[], Self]) -> Self:
        return lang.unbox(supply()) if self._value is None else self

    def if_present(self, action: Callable[[Any], object]) -> None:
        if self._value is not None:
            action(self._value)

    def if_present_or_else(self, action: Callable[[Any], object], otherwise: Callable[[], object]) -> None:
        if self._value is None:
            otherwise()
        else:
            action(self._value)

    def filter(self, test: Callable[[Any], bool]) -> Optional:
        return self if self._value is None or test(self._value) else Optional()

    def map(self, change: Callable[[Any], Any]) -> Optional:
        return self if self._value is None else Optional(change(self._value))

    def flat_map(self, change: Callable[[Any], Optional]) -> Optional:
        return self if self._value is None else lang.unbox(change(self._value))

    def to_list(self) -> list[Any]:
        return [] if self._value is None else [self._value]

    def _boxed(self) -> Any:
        return None if self._value is None else self._box(self._value)

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and same(self._boxed(), other._boxed())

    def hash_code(self) -> int:
        return objects.hash_code(self._boxed())

    def __hash__(self) -> int:
        return self.hash_code()

    def __str__(self) -> str:
        return type(self).__name__ + (".empty" if self._value is None else f"[{lang.to_string(self._boxed())}]")


class OptionalInt(Optional):
    _box = int


class OptionalLong(Optional):
    _box = lang.Long


class OptionalDouble(Optional):
    _box = float
