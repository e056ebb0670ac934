"""The Writable interfaces, and the Python behaviour that every Writable gets from them."""

from __future__ import annotations

import copy
from typing import Any, Self

from mrcore import native
from mrcore.errors import ClassMismatchError
from mrcore.io import construction
from mrcore.io.data import DataOutput

_LOW_32_BITS = 0xFFFFFFFF


def hash_bytes(data: bytes) -> int:
    """Hadoop's hash of Text and BytesWritable, which takes bytes as signed."""
    code = 1
    for byte in data:
        code = (31 * code + byte - 2 * (byte & 128)) & _LOW_32_BITS
    return code - 2 * (code >> 31 << 31)


def to_bytes(writable: Any) -> bytes:
    """What `write` writes."""
    out = DataOutput()
    writable.write(out)
    return bytes(out._buffer)


class CheckedComparison:
    """Calls a comparison, and refuses an answer that Java's compiler would have: it would sort wrongly."""

    def __init__(self, compare: Any) -> None:
        self.compare = compare

    def sign(self, a: Any, b: Any) -> int:
        sign = self.compare(a, b)
        if type(sign) is int:
            number = native.clamp(sign)
            return (number > 0) - (number < 0)
        if sign is None or type(sign).__name__.startswith("bool"):
            code = getattr(self.compare, "__code__", None)
            name = f"{code.co_filename}:{code.co_firstlineno}: {code.co_qualname}" if code else "A comparator"
            raise ClassMismatchError(f"{name} returned {sign!r}; it must return a negative number, 0 or a positive one")
        return -1 if sign < 0 else 0 if sign == 0 else 1

    def ordering(self, a: Any, b: Any, a_came_first: bool) -> int:
        """The sign by which a stable sort goes, which asks only whether the later one overtakes.

        That matters to a comparator that never returns zero, on purpose.
        """
        return -self.sign(b, a) if a_came_first else self.sign(a, b)


def _has_own_hash(kind: Any) -> bool:
    own = kind.__hash__
    return own is not None and own is not Writable.__hash__ and own is not WritableComparable.__hash__


def hashes_its_bytes(kind: Any) -> bool:
    return getattr(kind, "hash_code", None) is Writable.hash_code and not _has_own_hash(kind)


def _any_parameters(cls: type, parameters: object) -> type:
    return cls


class Writable:
    """A key or value. A subclass defines `write` and `read_fields`, and can be made without arguments."""

    __slots__ = ()
    __class_getitem__: Any = classmethod(_any_parameters)

    def write(self, out: Any, /) -> None:
        raise NotImplementedError(f"{type(self).__name__} must define write(self, out)")

    def read_fields(self, source: Any, /) -> None:
        raise NotImplementedError(f"{type(self).__name__} must define read_fields(self, source)")

    def equals(self, other: object, /) -> bool:
        return type(other) is type(self) and to_bytes(other) == to_bytes(self)

    def hash_code(self) -> int:
        """What partitions a key: the subclass's `__hash__` if it has one, else a hash of the written bytes."""
        return native.wrap(self.__hash__(), 32) if _has_own_hash(type(self)) else hash_bytes(to_bytes(self))

    def to_string(self) -> str:
        return self._default_text() if type(self).__str__ is Writable.__str__ else str(self)

    def _default_text(self) -> str:
        """What `to_string` and `__str__` give if a subclass overrides neither. One stands for the other."""
        return repr(self)

    def __eq__(self, other: object) -> bool:
        return self.equals(other)

    def __ne__(self, other: object) -> bool:  # Compiled, it would ignore a subclass's __eq__.
        return not self == other

    def __hash__(self) -> int:
        return native.wrap(self.hash_code(), 32)

    def __str__(self) -> str:
        return self._default_text() if type(self).to_string is Writable.to_string else self.to_string()

    def __repr__(self) -> str:
        fields = [f"{name}={value!r}" for name, value in getattr(self, "__dict__", {}).items()]
        return f"{type(self).__name__}({', '.join(fields)})"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __copy__(self) -> Self:
        # A shallow copy would share the fields that read_fields changes in place.
        return copy.deepcopy(self)


class WritableComparable(Writable):
    """A key. A subclass also defines `compare_to`."""

    __slots__ = ()

    def compare_to(self, other: Any, /) -> int:
        raise NotImplementedError(f"{type(self).__name__} must define compare_to(self, other)")

    def __lt__(self, other: Self) -> bool:
        return self.compare_to(other) < 0

    def __le__(self, other: Self) -> bool:
        return self.compare_to(other) <= 0

    def __gt__(self, other: Self) -> bool:
        return self.compare_to(other) > 0

    def __ge__(self, other: Self) -> bool:
        return self.compare_to(other) >= 0

    def __hash__(self) -> int:  # A compiled class that compares does not inherit it.
        return native.wrap(self.hash_code(), 32)


construction.allocate_as_object(Writable)
construction.allocate_as_object(WritableComparable)
