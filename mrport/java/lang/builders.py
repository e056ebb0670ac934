"""StringBuilder and StringBuffer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

from mrcore import native
from mrport.java.lang import objects, strings
from mrport.java.lang.errors import (
    IndexOutOfBoundsException,
    NegativeArraySizeException,
    StringIndexOutOfBoundsException,
)


class StringBuilder:
    """Pieces of UTF-16 text, joined only when something needs more than the last one."""

    __slots__ = ("_length", "_pieces")

    def __init__(self, start: Any = "", /) -> None:
        """Takes the first text, or a capacity."""
        self._pieces: list[str] = []
        self._length = 0
        if not isinstance(start, int):
            self.append(strings.text_of(start))
        elif start < 0:
            raise NegativeArraySizeException(str(start))

    def append(self, value: Any, /) -> Self:
        """A float that is not boxed, or an array of chars, must be given as text."""
        text = value if type(value) is str else objects.to_string(value)
        if not native.is_narrow(text):
            text = strings.units(text)
        self._pieces.append(text)
        self._length += len(text)
        return self

    def append_range(self, value: Any, start: int, end: int, /) -> Self:
        text = "".join(value) if type(value) is list else strings.units(objects.to_string(value))
        if not 0 <= start <= end <= len(text):
            raise IndexOutOfBoundsException(f"start {start}, end {end}, length {len(text)}")
        return self.append(text[start:end])

    def append_chars(self, chars: Sequence[str], offset: int, count: int, /) -> Self:
        return self.append_range(list(chars), offset, offset + count)

    def _units(self) -> str:
        if len(self._pieces) != 1:
            self._pieces = ["".join(self._pieces)]
        return self._pieces[0]

    def _tail(self, start: int) -> str:
        """The last piece, which is first made to reach back as far as `start`."""
        if self._pieces and start >= self._length - len(self._pieces[-1]):
            return self._pieces[-1]
        return self._units()

    def _splice(self, start: int, end: int, text: str) -> Self:
        tail, text = self._tail(start), strings.units(text)
        before = self._length - len(tail)
        self._pieces[-1] = tail[: start - before] + text + tail[end - before :]
        self._length += len(text) - (end - start)
        return self

    def __str__(self) -> str:
        text = self._units()
        return text if native.is_narrow(text) else strings.joined(text)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self),)

    def length(self) -> int:
        return self._length

    def ensure_capacity(self, capacity: int, /) -> None:
        """Room is made as it is needed."""

    def is_empty(self) -> bool:
        return self._length == 0

    def _check_index(self, at: int) -> None:
        if not 0 <= at < self._length:
            raise StringIndexOutOfBoundsException(f"index {at}, length {self._length}")

    def _check_range(self, start: int, end: int) -> None:
        if not 0 <= start <= end <= self._length:
            raise StringIndexOutOfBoundsException(f"start {start}, end {end}, length {self._length}")

    def char_at(self, at: int, /) -> str:
        self._check_index(at)
        return self._tail(at)[at - self._length]

    def set_char_at(self, at: int, char: str, /) -> None:
        self._check_index(at)
        self._splice(at, at + 1, char)

    def delete_char_at(self, at: int, /) -> Self:
        self._check_index(at)
        return self._splice(at, at + 1, "")

    def delete(self, start: int, end: int, /) -> Self:
        return self.replace(start, end, "")

    def replace(self, start: int, end: int, text: str, /) -> Self:
        self._check_range(start, min(end, self._length))
        return self._splice(start, min(end, self._length), text)

    def insert(self, at: int, value: Any, /) -> Self:
        if not 0 <= at <= self._length:
            raise StringIndexOutOfBoundsException(f"offset {at}, length {self._length}")
        return self._splice(at, at, objects.to_string(value))

    def set_length(self, length: int, /) -> None:
        if length < 0:
            raise StringIndexOutOfBoundsException(f"String index out of range: {length}")
        if length == 0:
            self._pieces, self._length = [], 0
        elif length > self._length:
            self.append("\0" * (length - self._length))
        else:
            self._splice(length, self._length, "")

    def reverse(self) -> Self:
        return self._splice(0, self._length, str(self)[::-1])

    def substring(self, start: int, end: int | None = None, /) -> str:
        stop = self._length if end is None else end
        self._check_range(start, stop)
        return strings.joined(self._units()[start:stop])

    def sub_sequence(self, start: int, end: int, /) -> str:
        return self.substring(start, end)

    def index_of(self, text: str, start: int = 0, /) -> int:
        return strings.index_of(self._units(), text, start)

    def last_index_of(self, text: str, start: int = 0x7FFFFFFF, /) -> int:
        return strings.last_index_of(self._units(), text, start)

    def compare_to(self, other: StringBuilder, /) -> int:
        return strings.compare_to(self._units(), strings.text_of(other))


class StringBuffer(StringBuilder):
    __slots__ = ()
