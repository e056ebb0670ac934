"""Guesses at a user's order: which fields of a raw key it goes by, and in which direction.

A guess spells each key as bytes, which sort without a call to the user's code. It only ever proposes an order. The
user's comparator then confirms that with one call for each key, or refutes it, so a wrong guess costs only time.
"""

from __future__ import annotations

import enum
from typing import NamedTuple

from mrcore import native
from mrcore.errors import IOException
from mrcore.io.data import DataInput
from mrcore.task.table import Numbers


class Shape(enum.IntEnum):
    FIXED = 0
    COUNTED = 1
    """Bytes behind their count, which takes `size` bytes, or is of variable length if that is 1."""
    VARIABLE = 2
    """An integer of variable length."""
    REST = 3


class Reading(enum.IntEnum):
    UNSIGNED = 0
    SIGNED = 1
    FLOATING = 2


# Compiled, these are C integers.
_FIXED, _COUNTED, _VARIABLE = Shape.FIXED.value, Shape.COUNTED.value, Shape.VARIABLE.value
_UNSIGNED, _SIGNED, _FLOATING = Reading.UNSIGNED.value, Reading.SIGNED.value, Reading.FLOATING.value


class Field(NamedTuple):
    shape: Shape
    size: int = 0


class Column(NamedTuple):
    field: int
    reading: Reading
    descending: bool


class Guess(NamedTuple):
    fields: tuple[Field, ...]
    """As they are written."""
    columns: tuple[Column, ...]
    """As they are compared."""


def _numbers(given: list[int]) -> Numbers:
    numbers = Numbers(0)
    for number in given:
        numbers.append(number)
    return numbers


class Speller:
    def __init__(self, guess: Guess) -> None:
        needed = guess.fields[: max([column.field + 1 for column in guess.columns], default=0)]
        self.shapes = _numbers([field.shape for field in needed])
        self.sizes = _numbers([field.size for field in needed])
        self.starts, self.ends, self.numbers = Numbers(len(needed)), Numbers(len(needed)), Numbers(len(needed))
        self.fields = _numbers([column.field for column in guess.columns])
        self.readings = _numbers([column.reading for column in guess.columns])
        self.masks = _numbers([0xFF * column.descending for column in guess.columns])
        self.source = DataInput()
        self.spare = bytearray()

    def spelled(self, raw: bytes) -> bytes:
        native.clear(self.spare)
        self.spell(raw, self.spare)
        return native.cut(self.spare, 0, len(self.spare))

    def spell(self, raw: bytes, out: bytearray) -> None:
        """Append a key's spelling. One that is laid out otherwise has an empty one."""
        try:
            self._find_fields(raw)
        except IOException:
            return
        for column in range(self.fields.size):
            field, reading, start = self.fields.items[column], self.readings.items[column], len(out)
            if self.shapes.items[field] == _VARIABLE:
                native.append_int(out, self.numbers.items[field], 8)
            else:
                native.append(out, raw, self.starts.items[field], self.ends.items[field])
            if reading != _UNSIGNED:
                negative = reading == _FLOATING and native.int_at(out, start, 1) < 0
                native.flip(out, start, len(out) if negative else start + 1, 0xFF if negative else 0x80)
            elif self.shapes.items[field] != _FIXED:
                native.append_int(out, 0, 1)  # So that a shorter string comes first.
            if self.masks.items[column]:
                native.flip(out, start, len(out), 0xFF)

    def _find_fields(self, raw: bytes) -> None:
        source = self.source
        source._data, source._position = raw, 0
        for field in range(self.shapes.size):
            shape, size = self.shapes.items[field], self.sizes.items[field]
            if shape == _VARIABLE:
                self.numbers.items[field] = source._take_vlong()
                continue
            if shape == _COUNTED:
                size = source._take_vlong() if size == 1 else source._take_int(size)
            elif shape != _FIXED:
                size = len(raw) - source._position
            self.starts.items[field] = source._claim(size)
            self.ends.items[field] = source._position
