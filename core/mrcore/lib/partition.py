"""The partitioners and the key-field comparator. Each API adds its own base class."""

from __future__ import annotations

import bisect
import functools
import itertools
from collections.abc import Callable
from typing import Any

from mrcore import native
from mrcore.conf import Configurable, Configuration
from mrcore.errors import IllegalArgumentException, IOException
from mrcore.fs import Path, PathLike
from mrcore.io import BinaryComparable, Text, WritableUtils
from mrcore.jvm import string_hash
from mrcore.lib import fields
from mrcore.lib.fields import Field, KeyFields, hash_range, printed_bytes
from mrcore.settings import ConfView
from mrcore.task.order import Order, PreparedComparator, object_order
from mrcore.task.serializers import Serializer, serializer_for

FIELD_SEPARATOR = "mapreduce.map.output.key.field.separator"
_LEADING_FIELDS = "num.key.fields.for.partition"
_POSITIVE = 0x7FFFFFFF
_REHASH_SEED = 1591267453


def _key_fields(conf: Configuration, chosen: list[Field]) -> KeyFields:
    return KeyFields(chosen, (conf.get(FIELD_SEPARATOR) or "\t").encode())


def _content(written: bytes) -> bytes:
    """A Text's bytes, less the length before them."""
    return written[WritableUtils.decode_vint_size(written[0]) :]


class KeyFieldComparing(PreparedComparator, Configurable):
    COMPARATOR_OPTIONS = "mapreduce.partition.keycomparator.options"
    _fields = KeyFields([], b"\t")

    def __init__(self) -> None:
        super().__init__(Text)

    def set_conf(self, conf: Configuration, /) -> None:
        super().set_conf(conf)
        self._fields = _key_fields(conf, fields.parse_options(conf.get(self.COMPARATOR_OPTIONS, "")))

    def _compare_written(self, first: bytes, second: bytes) -> int:
        return self._fields.compare_keys(_content(first), _content(second), 0)

    def _order(self, keys: Serializer) -> Order:
        prepare = self._fields.prepare if keys.kind is Text else lambda raw: self._prepare_written(keys.written(raw))
        return Order(prepare, self._fields.compare, fields.sort_keys)

    def _prepare_written(self, written: bytes) -> fields.Token:
        return self._fields.prepare(_content(written))


class KeyFieldPartitioning(Configurable):
    PARTITIONER_OPTIONS = "mapreduce.partition.keypartitioner.options"
    _hash: Callable[[bytes], int] | None = None

    def set_conf(self, conf: Configuration, /) -> None:
        super().set_conf(conf)
        if _LEADING_FIELDS in conf:
            count = conf.get_int(_LEADING_FIELDS, 0)
            chosen = [Field(1, 1, count, 0, "")] if count > 0 else []
        else:
            chosen = fields.parse_options(conf.get(self.PARTITIONER_OPTIONS, ""))
        self._fields = _key_fields(conf, chosen)
        overridden = type(self).hash_code is not KeyFieldPartitioning.hash_code
        self._hash = None if not chosen else self._hash_by_hook if overridden else self._fields.hash_code

    def get_partition(self, key: Any, value: Any, num_partitions: int | None = None, /) -> int:
        """get_partition(key, value, partitions), or get_partition(a hash, partitions)."""
        if num_partitions is None:
            code, num_partitions = key, value
        else:
            code = self._hash(printed_bytes(key)) if self._hash else _string_hash(str(key))
        partition: int = (code & _POSITIVE) % num_partitions
        return partition

    def hash_code(self, data: bytes, start: int, end: int, current: int, /) -> int:
        """Continue a hash from `start` to `end`, inclusive."""
        return native.wrap(hash_range(data, start, end + 1, current), 32)

    def _hash_by_hook(self, key: bytes) -> int:
        code = 0
        for start, end in self._fields.ranges(key):
            code = self.hash_code(key, start, end - 1, code)
        return code


def _string_hash(text: str) -> int:
    """String.hashCode."""
    return hash_range(text.encode(), 0, len(text), 0) if text.isascii() else string_hash(text)


class BinaryPartitioning(Configurable):
    """Hashes the key's bytes from one offset to another, inclusive. A negative offset counts from the end."""

    LEFT_OFFSET_PROPERTY_NAME = "mapreduce.partition.binarypartitioner.left.offset"
    RIGHT_OFFSET_PROPERTY_NAME = "mapreduce.partition.binarypartitioner.right.offset"
    _left = _right = 0

    @classmethod
    def set_offsets(cls, conf: Configuration, left: int, right: int) -> None:
        cls.set_left_offset(conf, left)
        cls.set_right_offset(conf, right)

    @classmethod
    def set_left_offset(cls, conf: Configuration, offset: int) -> None:
        conf.set_int(cls.LEFT_OFFSET_PROPERTY_NAME, offset)

    @classmethod
    def set_right_offset(cls, conf: Configuration, offset: int) -> None:
        conf.set_int(cls.RIGHT_OFFSET_PROPERTY_NAME, offset)

    def set_conf(self, conf: Configuration, /) -> None:
        super().set_conf(conf)
        self._left = conf.get_int(self.LEFT_OFFSET_PROPERTY_NAME, 0)
        self._right = conf.get_int(self.RIGHT_OFFSET_PROPERTY_NAME, -1)

    def get_partition(self, key: Any, value: Any, num_partitions: int, /) -> int:
        data = key.get_bytes()
        size = len(data)
        if size and min(self._left, self._right) >= -size:
            start, last = self._left % size, self._right % size
        else:
            start, last = self._range_in_short(key, size)
        return (hash_range(data, start, last + 1, 1) & _POSITIVE) % num_partitions

    def _range_in_short(self, key: Any, size: int) -> tuple[int, int]:
        """Java's remainder keeps its sign, so an offset before the key's start may stay there."""
        if size:
            start, last = (at % size if at >= -size else -(-at % size) for at in (self._left, self._right))
            if start >= 0 or last < start:
                return start, last
        raise IOException(f"BinaryPartitioner cannot take bytes {self._left} to {self._right} of the key {key!r}")


def rehash_partition(key: Any, count: int) -> int:
    code: int = (key.hash_code() ^ _REHASH_SEED) & 0xFFFFFFFF
    code ^= code >> 20 ^ code >> 12
    return ((code ^ code >> 7 ^ code >> 4) & _POSITIVE) % count


class TotalOrderPartitioning(Configurable):
    """Sends a key to the reducer of its range. A file holds the keys at which the ranges after the first start."""

    DEFAULT_PATH = "_partition.lst"
    PARTITIONER_PATH = "mapreduce.totalorderpartitioner.path"
    MAX_TRIE_DEPTH = "mapreduce.totalorderpartitioner.trie.maxdepth"
    NATURAL_ORDER = "mapreduce.totalorderpartitioner.naturalorder"

    @classmethod
    def set_partition_file(cls, conf: Configuration, path: PathLike) -> None:
        conf.set(cls.PARTITIONER_PATH, str(Path(path)))

    @classmethod
    def get_partition_file(cls, conf: Configuration) -> str:
        return conf.get(cls.PARTITIONER_PATH, cls.DEFAULT_PATH)

    def set_conf(self, conf: Configuration, /) -> None:
        super().set_conf(conf)
        path = self.get_partition_file(conf)
        try:
            points = _read_points(conf, Path(path))
            self._token = self._token_maker(conf, points)
        except OSError as error:
            raise IllegalArgumentException(f"Can't read partitions file {path}: {error}") from None
        self._points = list(map(self._token, points))

    def _token_maker(self, conf: Configuration, points: list[Any]) -> Callable[[Any], Any]:
        """What turns a key into something that Python can order."""
        job = ConfView(conf)
        if len(points) != job.get_num_reduce_tasks() - 1:
            raise IOException(
                f"Wrong number of partitions in keyset: {len(points) + 1}, for {job.get_num_reduce_tasks()} reducers"
            )
        comparator, kind = job.get_sort_comparator(), job.get_map_output_key_class()
        for first, second in itertools.pairwise(points):
            if comparator.compare(first, second) >= 0:
                raise IOException(f"Split points are out of order: {first!r}, then {second!r}")
        if issubclass(kind, BinaryComparable) and conf.get_boolean(self.NATURAL_ORDER, True):
            if points != sorted(points, key=bytes):
                raise IOException(f"its keys are not in byte order; set {self.NATURAL_ORDER}=false")
            return BinaryComparable.get_bytes
        keys = serializer_for(kind, conf)
        return functools.cmp_to_key(comparator.compare) if object_order(comparator, keys) else keys.raw

    def get_partition(self, key: Any, value: Any, num_partitions: int, /) -> int:
        return bisect.bisect_right(self._points, self._token(key))


def _read_points(conf: Configuration, path: Path) -> list[Any]:
    from mrcore.formats.sequence.api import SequenceFile

    kind = ConfView(conf).get_map_output_key_class()
    with SequenceFile.Reader(path.get_file_system(conf), path, conf) as reader:
        if reader.get_key_class() is not kind:
            raise IOException(f"its keys are {reader.get_key_class().__name__}, but the map's are {kind.__name__}")
        return [key for key, _ in reader]
