"""The few members of Hadoop's classes that mean something else to translated code than they do in our API."""

from __future__ import annotations

import array
import enum
from collections.abc import Mapping
from typing import Any, TypeVar

from mrcore.errors import IllegalArgumentException
from mrcore.fs import Path
from mrcore.io import BytesWritable, DoubleWritable, FloatWritable, IntWritable, LongWritable, Text, WritableComparator
from mrcore.io.arrays import TYPE_CODES
from mrport.java import lang, util

_Constant = TypeVar("_Constant", bound=enum.Enum)
_WITH_COMPARATORS = (Text, BytesWritable, IntWritable, LongWritable, FloatWritable, DoubleWritable)
_MARKER_BITS = (0, 0x3080, 0xE2080, 0x3C82080, 0xFA082080, 0x82082080)
"""What UTF-8's own bits add up to, by the count of bytes after the first."""


def printable(item: Any) -> Any:
    """A key or value for a text format, which prints it by `str` and leaves out None."""
    return lang.to_string(item) if isinstance(item, (bool, float, list)) else item


def hash_map(entries: Mapping[str, str]) -> Any:
    made: util.HashMap[Any, Any] = util.HashMap()
    for key, value in entries.items():
        made[key] = value
    return made


def constant(kind: type[_Constant], name: str) -> _Constant:
    """An enum's `valueOf`."""
    if lang.unbox(name) not in kind.__members__:
        raise IllegalArgumentException(f"No enum constant {kind.__name__}.{name}")
    return kind[name]


def comparator_for(key_class: Any) -> Any:
    """Hadoop gives a built-in key's own comparator, which jobs call on one field of a larger key."""
    return key_class.Comparator() if key_class in _WITH_COMPARATORS else WritableComparator.get(key_class)


def typed(values: Any, primitive: str) -> Any:
    """An array as ArrayPrimitiveWritable takes it. A list of ints would not say how wide they are."""
    return array.array(TYPE_CODES[primitive], values)


def untyped(values: Any) -> Any:
    """The array in an ArrayPrimitiveWritable."""
    if not isinstance(values, array.array):
        return values
    return bytearray(values) if values.typecode == TYPE_CODES["byte"] else values.tolist()


def local_path(url: Any) -> Path:
    if url.protocol != "file" or url.host:
        raise lang.Unsupported(f"the job loads its configuration from {url}, and only a local file is supported")
    return Path(url.to_uri())


def next_code_point(buffer: Any) -> int:
    """`Text.bytesToCodePoint`, which trusts the first byte to say how many follow."""
    first = buffer.get("B")
    if 0x80 <= first < 0xC0:
        return -1
    following = sum(first >= least for least in (0xC0, 0xE0, 0xF0, 0xF8, 0xFC))
    code = first
    for _ in range(following):
        code = (code << 6) + buffer.get("B")
    return lang.int32(code - _MARKER_BITS[following])
