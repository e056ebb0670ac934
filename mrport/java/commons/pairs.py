"""commons-lang 3's Pair."""

from __future__ import annotations

from typing import Any

from mrport.java import lang
from mrport.java.commons.builders import CompareToBuilder


class Pair:
    def __init__(self, left: Any = None, right: Any = None) -> None:
        self.left, self.right = left, right

    def get_key(self) -> Any:
        return self.left

    def get_value(self) -> Any:
        return self.right

    def set_value(self, value: Any) -> Any:
        raise lang.UnsupportedOperationException

    def compare_to(self, other: Pair) -> int:
        return CompareToBuilder().append(self.left, other.left).append(self.right, other.right).comparison

    def __eq__(self, other: Any) -> bool:
        """It equals any Map.Entry with the same contents."""
        is_entry = hasattr(other, "get_key") and hasattr(other, "get_value")
        return is_entry and lang.equals(self.left, other.get_key()) and lang.equals(self.right, other.get_value())

    def hash_code(self) -> int:
        left, right = (0 if one is None else lang.hash_code(one) for one in (self.left, self.right))
        return left ^ right

    def __hash__(self) -> int:
        return self.hash_code()

    def __str__(self) -> str:
        return f"({lang.to_string(self.left)},{lang.to_string(self.right)})"


class ImmutablePair(Pair):
    java_name = "org.apache.commons.lang3.tuple.ImmutablePair"


class MutablePair(Pair):
    java_name = "org.apache.commons.lang3.tuple.MutablePair"

    def set_value(self, value: Any) -> Any:
        previous, self.right = self.right, value
        return previous
