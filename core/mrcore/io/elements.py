"""The loops over the elements of array and map Writables."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from mrcore import native
from mrcore.errors import IOException
from mrcore.io.data import DataInput, DataOutput


def read_count(source: DataInput) -> int:
    count = source.read_int()
    if count < 0:
        raise IOException(f"Read a negative number of elements, {count}")
    return count


def read_new(cls: Any, source: DataInput, conf: Any = None) -> Any:
    item = cls()
    if conf is not None and hasattr(item, "set_conf"):
        item.set_conf(conf)
    item.read_fields(source)
    return item


def write_all(values: Iterable[Any], out: DataOutput) -> None:
    for value in values:
        value.write(out)


def read_all(cls: Any, count: int, source: DataInput) -> list[Any]:
    return [read_new(cls, source) for _ in range(count)]


def write_entries(entries: list[Any], numbers: dict[type, int], own: dict[type, int], out: DataOutput) -> None:
    """Each key and value stands behind the number of its class."""
    out.write_int(len(entries))
    for entry in entries:
        for item in entry:
            out.write_byte(numbers.get(type(item)) or own[type(item)])
            item.write(out)


def read_entries(owner: Any, classes: dict[int, type], own: dict[int, type], source: DataInput) -> None:
    conf = owner._conf
    for _ in range(read_count(source)):
        key = read_new(_next_class(owner, classes, own, source), source, conf)
        owner._store(key, read_new(_next_class(owner, classes, own, source), source, conf))


def _next_class(owner: Any, classes: dict[int, type], own: dict[int, type], source: DataInput) -> Any:
    number = source.read_byte()
    cls = classes.get(number) or own.get(number)
    if cls is None:
        raise IOException(f"A {type(owner).__name__} has an entry of class number {number}, which it never named")
    return cls


def bucket_of(key: Any, buckets: int) -> int:
    """In Java's HashMap."""
    code = native.wrap(key.hash_code(), 32)
    return (code ^ code >> 16 & 0xFFFF) & buckets - 1


def by_bucket(entries: dict[Any, Any], buckets: int) -> list[tuple[Any, Any]]:
    """And within a bucket, as they were put."""
    pairs = list(entries.items())
    count = len(pairs)
    places = [bucket_of(pairs[index][0], buckets) * count + index for index in range(count)]
    places.sort()
    return [pairs[place % count] for place in places]
