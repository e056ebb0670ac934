"""Comparators.

Java overloads `compare`: it takes two objects, or two byte ranges. Here the first is `compare(a, b)` and the
second `compare_raw(b1, s1, l1, b2, s2, l2)`. A subclass may also spell the second `compare`, with six
parameters or with `*args`.
"""

from __future__ import annotations

import functools
import inspect
from typing import Any, ClassVar

from mrcore.errors import ClassMismatchError
from mrcore.io.data import DataInput, byte_range
from mrcore.io.utils import WritableUtils
from mrcore.io.values import BinaryComparable, BooleanWritable, Floating, Integral, LongWritable, Text, byte_difference
from mrcore.io.writable import hash_bytes, to_bytes
from mrcore.reflection import accepts


class RawComparator:
    """Orders keys by their written bytes."""

    _foreign: ClassVar = {"compare_to": "compare(self, a, b)"}

    def __class_getitem__(cls, parameters: object) -> type:
        return cls

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        compare = cls.__dict__.get("compare")
        if cls.__module__ != __name__ and inspect.isfunction(compare) and accepts(compare, 7):
            if "compare_raw" not in cls.__dict__:
                cls.compare_raw = compare  # type: ignore[method-assign]
            if not accepts(compare, 3):
                cls.compare = _either(compare, super(cls, cls).compare)  # type: ignore[method-assign, misc]

    def compare(self, *operands: Any) -> int:
        if len(operands) == 2:
            first, second = map(to_bytes, operands)
            operands = first, 0, len(first), second, 0, len(second)
        return self.compare_raw(*operands)

    def compare_raw(self, b1: bytes, s1: int, l1: int, b2: bytes, s2: int, l2: int, /) -> int:
        raise NotImplementedError(f"{type(self).__name__} must define compare")

    def __call__(self, a: Any, b: Any, /) -> int:
        """As a Comparator, for sorting objects in memory."""
        return self.compare(a, b)


def _either(on_bytes: Any, on_objects: Any) -> Any:
    def compare(self: Any, *operands: Any) -> Any:
        return (on_objects if len(operands) == 2 else on_bytes)(self, *operands)

    return compare


class WritableComparator(RawComparator):
    """Orders keys by `compare_to`, until a subclass overrides one form of `compare`."""

    _key_class: type | None = None
    _conf: Any = None

    def __init__(self, key_class: type | None = None, *options: Any, create_instances: bool = True) -> None:
        """WritableComparator([key class[, conf][, create_instances]]). Instances are always made when needed."""
        self._key_class = key_class
        self._conf = options[0] if len(options) == 2 else None

    def set_conf(self, conf: Any, /) -> None:
        self._conf = conf

    def get_conf(self) -> Any:
        return self._conf

    @staticmethod
    def define(key_class: type, comparator: WritableComparator) -> None:
        """Make a comparator the default for a class of keys."""
        if key_class.__module__ == LongWritable.__module__:
            raise ClassMismatchError(f"{key_class.__name__}'s order is fixed; give the job a sort comparator instead")
        # Kept on the class, so that it travels with it to other processes.
        key_class._comparator = (key_class, comparator)  # type: ignore[attr-defined]

    @staticmethod
    def get(key_class: type, conf: object = None) -> WritableComparator:
        owner, comparator = getattr(key_class, "_comparator", (None, None))
        return comparator if comparator and owner is key_class else WritableComparator(key_class)

    def get_key_class(self) -> type | None:
        return self._key_class

    def new_key(self) -> Any:
        if self._key_class is None:
            raise ClassMismatchError(f"{type(self).__name__} needs its key class: call super().__init__(KeyClass)")
        return self._key_class()

    def compare(self, *operands: Any) -> int:
        if len(operands) == 2:
            result: int = operands[0].compare_to(operands[1])
            return result
        return WritableComparator.compare_raw(self, *operands)

    def compare_raw(self, b1: bytes, s1: int, l1: int, b2: bytes, s2: int, l2: int, /) -> int:
        first, second = self.new_key(), self.new_key()
        first.read_fields(DataInput(byte_range(b1, s1, l1)))
        second.read_fields(DataInput(byte_range(b2, s2, l2)))
        return self.compare(first, second)

    @staticmethod
    def compare_bytes(b1: bytes, s1: int, l1: int, b2: bytes, s2: int, l2: int) -> int:
        return byte_difference(bytes(b1[s1 : s1 + l1]), bytes(b2[s2 : s2 + l2]))

    @staticmethod
    def hash_bytes(data: bytes, first: int | None = None, length: int | None = None) -> int:
        """hash_bytes(data, length) or hash_bytes(data, offset, length)."""
        return hash_bytes(byte_range(data, 0, first) if length is None else byte_range(data, first or 0, length))

    @staticmethod
    def read_unsigned_short(data: bytes, start: int) -> int:
        return _at(data, start, 2).read_unsigned_short()

    @staticmethod
    def read_int(data: bytes, start: int) -> int:
        return _at(data, start, 4).read_int()

    @staticmethod
    def read_long(data: bytes, start: int) -> int:
        return _at(data, start, 8).read_long()

    @staticmethod
    def read_float(data: bytes, start: int) -> float:
        return _at(data, start, 4).read_float()

    @staticmethod
    def read_double(data: bytes, start: int) -> float:
        return _at(data, start, 8).read_double()

    @staticmethod
    def read_vlong(data: bytes, start: int) -> int:
        return _at(data, start, 9).read_vlong()

    read_vint = read_vlong


def _at(data: bytes, start: int, size: int) -> DataInput:
    return DataInput(bytes(data[start : start + size]))


class NaturalComparator(WritableComparator):
    """A key class's own order. Its byte method ignores a subclass's object method, as Hadoop's built-ins do."""

    natural_class: type

    def __init__(self) -> None:
        super().__init__(self.natural_class)

    def compare(self, *operands: Any) -> int:
        if len(operands) == 2:
            return super().compare(*operands)
        return NaturalComparator.compare_raw(self, *operands)

    def compare_raw(self, b1: bytes, s1: int, l1: int, b2: bytes, s2: int, l2: int, /) -> int:
        # Jobs call these on one field of a larger key. Hadoop's ignore the lengths only for numbers.
        kind = self.natural_class
        if issubclass(kind, (BinaryComparable, BooleanWritable)):
            n1, n2 = _length_size(kind, b1, s1), _length_size(kind, b2, s2)
            return self.compare_bytes(b1, s1 + n1, l1 - n1, b2, s2 + n2, l2 - n2)
        if issubclass(kind, (Integral, Floating)):
            l1, l2 = min(len(b1) - s1, 9), min(len(b2) - s2, 9)
        return WritableComparator(kind).compare_raw(b1, s1, l1, b2, s2, l2)


def _length_size(kind: type, data: bytes, start: int) -> int:
    """How many bytes stand before the content."""
    if issubclass(kind, Text):
        return WritableUtils.decode_vint_size(data[start])
    return 0 if issubclass(kind, BooleanWritable) else 4


@functools.cache
def natural_comparator(key_class: type) -> type[NaturalComparator]:
    """The class that Hadoop calls, for example, Text.Comparator."""
    members = {"natural_class": key_class, "__module__": __name__, "__qualname__": f"{key_class.__name__}.Comparator"}
    return type("Comparator", (NaturalComparator,), members)


class DecreasingComparator(WritableComparator):
    """LongWritable.DecreasingComparator."""

    def __init__(self) -> None:
        super().__init__(LongWritable)

    def compare(self, *operands: Any) -> int:
        return -super().compare(*operands) if len(operands) == 2 else super().compare(*operands)
