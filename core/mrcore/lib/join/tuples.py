"""TupleWritable: the values that a join found for one key."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from mrcore import native
from mrcore.io.names import java_name, loaded_class
from mrcore.io.values import Text
from mrcore.io.writable import Writable
from mrcore.iterators import JavaIterator

_WORD = 64  # The positions that the first number holds. Each further eight take a byte.


class Tuple(Writable):
    """Each API has its subclass, since the class's name is written in files."""

    def __init__(self, values: Iterable[Any] = ()) -> None:
        """No position counts as present until `set_written`."""
        self._values = list(values)
        self._written = 0

    def has(self, position: int, /) -> bool:
        return bool(self._written >> position & 1)

    def get(self, position: int, /) -> Any:
        """The value from one source, or a blank one if that source lacks the key."""
        if position < 0:
            raise IndexError(f"A tuple has no position {position}")
        return self._values[position]

    def size(self) -> int:
        return len(self._values)

    def set_written(self, position: int, /) -> None:
        self._written |= bit(position)

    def clear_written(self, position: int | None = None, /) -> None:
        self._written &= 0 if position is None else ~bit(position)

    def _present(self) -> list[Any]:
        return [value for position, value in enumerate(self._values) if self._written >> position & 1]

    def iterator(self) -> JavaIterator[Any]:
        return JavaIterator(self._present())

    def __iter__(self) -> Iterator[Any]:
        return iter(self._present())

    def equals(self, other: object, /) -> bool:
        return isinstance(other, Tuple) and (self._written, self._present()) == (other._written, other._present())

    def hash_code(self) -> int:
        return native.wrap(self._written, 32)

    def write(self, out: Any, /) -> None:
        out.write_vlong(len(self._values))
        out.write_vlong(native.wrap(self._written, _WORD))
        out.write((self._written >> _WORD).to_bytes(_extra_bytes(len(self._values)), "little"))
        for value in self._values:
            Text.write_string(out, java_name(type(value)))
        for value in self._present():
            value.write(out)

    def read_fields(self, source: Any, /) -> None:
        size = source.read_vlong()
        self._written = source.read_vlong() % (1 << _WORD)
        self._written |= int.from_bytes(source.read_bytes(_extra_bytes(size)), "little") << _WORD
        self._values = [loaded_class(Text.read_string(source))() for _ in range(size)]
        for value in self._present():
            value.read_fields(source)

    def __str__(self) -> str:
        texts = [str(value) if self._written >> position & 1 else "" for position, value in enumerate(self._values)]
        return f"[{','.join(texts)}]"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self})"

    def __reduce__(self) -> tuple[Any, ...]:
        return joined, (type(self), self._values, self._written)


def bit(position: int) -> int:
    """A function, so that compiled callers shift a Python integer and not one of 32 bits."""
    return 1 << position


def joined(kind: Any, values: list[Any], written: int) -> Tuple:
    """A tuple that has the positions whose bits are set."""
    result: Tuple = kind.__new__(kind)
    result._values, result._written = values, written
    return result


def _extra_bytes(size: int) -> int:
    return max(size - _WORD + 7, 0) // 8
