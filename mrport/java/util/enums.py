"""EnumMap and EnumSet."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Self

from mrcore.errors import IllegalArgumentException
from mrport.java import lang
from mrport.java.util.hashed import HashedMap
from mrport.java.util.maps import MapSet
from mrport.java.util.tables import Chain


class EnumMap(HashedMap):
    _looks_ahead = False

    def __init__(self, source: Any) -> None:
        """`source` is the enum, or a map to copy."""
        super().__init__(Chain())
        if isinstance(source, type):
            self._kind = source
        else:
            self._kind = source._kind if isinstance(source, EnumMap) else _enum_of(source, "Specified map is empty")
            self.put_all(source)

    def _version(self) -> int:
        return 0

    def _walk(self) -> Iterator[Any]:
        constants: Any = self._kind
        return (constant for constant in constants if constant in self._data)

    def put(self, key: Any, value: Any) -> Any:
        return super().put(lang.cast(lang.unbox(key), self._kind), value)

    __setitem__ = _add_computed = put

    def clone(self) -> EnumMap:
        return EnumMap(self)


def _enum_of(constants: Iterable[Any], complaint: str) -> type:
    for constant in constants:
        return type(lang.unbox(constant))
    raise IllegalArgumentException(complaint)


class EnumSet(MapSet):
    def __init__(self, enum: Any, constants: Iterable[Any] = ()) -> None:
        super().__init__(EnumMap(enum))
        self.update(constants)

    @classmethod
    def all_of(cls, enum: Any) -> Self:
        return cls(enum, enum)

    @classmethod
    def of(cls, *constants: Any) -> Self:
        return cls.copy_of(constants)

    @classmethod
    def copy_of(cls, source: Any) -> Self:
        return cls(
            source._map._kind if isinstance(source, EnumSet) else _enum_of(source, "Collection is empty"), source
        )

    @classmethod
    def complement_of(cls, source: EnumSet) -> Self:
        enum = source._map._kind
        return cls(enum, (constant for constant in enum if constant not in source))

    @classmethod
    def range(cls, first: Any, last: Any) -> Self:
        if first.ordinal() > last.ordinal():
            raise IllegalArgumentException(f"{first} > {last}")
        return cls(type(first), first.values()[first.ordinal() : last.ordinal() + 1])
