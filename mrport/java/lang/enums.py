"""The base of translated enums."""

import enum
from typing import Any, Self

from mrport.java.lang import classes
from mrport.java.lang.errors import ClassCastException, IllegalArgumentException, NullPointerException


class Enum(enum.Enum):
    """A constant is assigned its constructor's arguments, as a tuple, or `auto()`. Its value becomes its ordinal."""

    def __new__(cls, *arguments: Any) -> Self:
        member = object.__new__(cls)
        member._value_ = len(cls.__members__)
        return member

    def __init__(self, *arguments: Any) -> None:
        pass

    def __str__(self) -> str:
        return self._name_

    def enum_name(self) -> str:
        """`name()`, as called through an interface."""
        return self._name_

    def ordinal(self) -> int:
        ordinal: int = self._value_
        return ordinal

    def compare_to(self, other: Self) -> int:
        difference = self._value_ - other._value_
        if type(other) is not type(self):
            raise ClassCastException()
        return int(difference)

    @classmethod
    def values(cls) -> list[Self]:
        return list(cls)

    @classmethod
    def value_of(cls, name: str | None) -> Self:
        if name is None:
            raise NullPointerException("Name is null")
        if name not in cls.__members__:
            raise IllegalArgumentException(f"No enum constant {classes.get_canonical_name(cls)}.{name}")
        return cls[name]
