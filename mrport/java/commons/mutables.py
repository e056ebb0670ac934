"""MutableInt and its kin."""

from __future__ import annotations

from typing import Any

from mrport.java import lang
from mrport.java.lang import Number


class MutableNumber:
    def __init__(self, value: Any = 0) -> None:
        self.set_value(value)

    def _fitted(self, value: Any) -> Any:
        """Any Number, as this class holds it."""
        raise NotImplementedError

    def get_value(self) -> Any:
        return self.value

    def set_value(self, value: Any) -> None:
        self.value = self._fitted(value)

    def add(self, amount: Any) -> Any:
        self.set_value(self.value + self._fitted(amount))
        return self.value

    def subtract(self, amount: Any) -> Any:
        self.set_value(self.value - self._fitted(amount))
        return self.value

    def get_and_add(self, amount: Any) -> Any:
        previous = self.value
        self.add(amount)
        return previous

    def int_value(self) -> int:
        return Number.int_value(self.value)

    def long_value(self) -> int:
        return Number.long_value(self.value)

    def float_value(self) -> float:
        return Number.float_value(self.value)

    def double_value(self) -> float:
        return float(self.value)

    def compare_to(self, other: MutableNumber) -> int:
        return lang.compare(self.get_value(), other.get_value())

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and lang.equals(self.value, other.value)

    def hash_code(self) -> int:
        return lang.hash_code(self.get_value())

    def __hash__(self) -> int:
        return self.hash_code()

    def __str__(self) -> str:
        return lang.to_string(self.value)


class MutableInt(MutableNumber):
    def _fitted(self, value: Any) -> int:
        return Number.int_value(value)


class MutableLong(MutableNumber):
    def _fitted(self, value: Any) -> int:
        return lang.long64(Number.long_value(value))

    def get_value(self) -> int:
        return lang.Long(self.value)


class MutableDouble(MutableNumber):
    def _fitted(self, value: Any) -> float:
        return Number.double_value(value)
