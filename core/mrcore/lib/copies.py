"""Copying keys and values, for records that outlive the call that emitted them."""

from __future__ import annotations

import copy
from typing import Any

from mrcore import reflection
from mrcore.io import values
from mrcore.io.utils import WritableUtils
from mrcore.io.values import IntWritable, LongWritable, NullWritable, Text, Value
from mrcore.io.writable import Writable

_ATOMS = frozenset({str, int, float, bool, bytes, type(None)})


def _built_in_copy(item: Any) -> Any:
    """A copy of one of our own Writables that hold one value, or None."""
    kind = type(item)
    if kind is Text:
        text = item
        return values.new_text(text._data)
    if kind is IntWritable or kind is LongWritable:
        number = item
        return values.new_integral(kind, number._value)
    if kind is NullWritable:
        return item
    return kind(item._content()) if isinstance(item, Value) and kind.__module__ == Value.__module__ else None


def by_value(item: Any, conf: Any) -> Any:
    """A copy made as Hadoop makes one: of a Writable, only what it writes."""
    twin = _built_in_copy(item)
    if twin is not None:
        return twin
    if not isinstance(item, Writable):
        return copy.deepcopy(item)
    twin = reflection.new_instance(type(item), conf)
    WritableUtils.clone_into(twin, item)
    return twin


def snapshot(item: Any) -> Any:
    """A whole copy, for where Hadoop would pass the object itself."""
    twin = _built_in_copy(item)
    if twin is None and isinstance(item, Writable):
        twin = _flat_copy(item)
    return copy.deepcopy(item) if twin is None else twin


def _flat_copy(item: Any) -> Any:
    """A copy of a Writable whose fields are single values, or None. copy.deepcopy would take most of its job's time."""
    kind: Any = type(item)
    if hasattr(kind, "__deepcopy__") or hasattr(kind, "__setstate__"):
        return None
    recipe = item.__reduce_ex__(4)
    if recipe[1] != (kind,) or recipe[3:] != (None, None) or type(recipe[2]) is not dict:
        return None
    twin = kind.__new__(kind)
    fields = vars(twin)
    copies: dict[int, Any] = {}  # Two fields may be one object.
    for name, field in recipe[2].items():
        if type(field) in _ATOMS:
            fields[name] = field
        elif (duplicate := _built_in_copy(field)) is None:
            return None
        else:
            fields[name] = copies.setdefault(id(field), duplicate)
    return twin
