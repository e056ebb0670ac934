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

    def __init_subclass__(cls) -> None:
        # cloudpickle makes an enum's constants anew without their fields, but it keeps the class's own attributes.
        cls._fields_ = [vars(member) for member in cls]  # type: ignore[attr-defined]

    def __getattr__(self, name: str) -> Any:
        fields = {} if name.endswith("_") and name.startswith("_") else self._fields_[self._value_]
        if name not in fields:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return fields[name]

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
