"""Key orders that need the user's code. Where an order is None, raw keys sort as bytes."""

import operator
from collections.abc import Callable
from typing import Any

import attrs

from mrcore.io import LongWritable, RawComparator, WritableComparator
from mrcore.io.compare import DecreasingComparator, NaturalComparator
from mrcore.io.data import byte_range
from mrcore.io.values import byte_difference
from mrcore.task.serializers import Serializer


@attrs.frozen
class Order:
    prepare: Callable[[bytes], Any]
    """Turns a raw key into the token that `compare` takes, once for all its comparisons."""
    compare: Callable[[Any, Any], int]
    sort_keys: Callable[[list[Any]], list[Any] | None] | None = None
    """For a batch of tokens, keys that sort and tie as they do without any call to `compare`, if there are such."""


class PreparedComparator(WritableComparator):
    """A built-in comparator whose byte method can work on prepared keys."""

    def _order(self, keys: Serializer) -> Order:
        raise NotImplementedError

    def _compare_written(self, first: bytes, second: bytes) -> int:
        raise NotImplementedError

    def compare(self, *operands: Any) -> int:
        if len(operands) == 2:
            return super().compare(*operands)
        return PreparedComparator.compare_raw(self, *operands)

    def compare_raw(self, b1: bytes, s1: int, l1: int, b2: bytes, s2: int, l2: int, /) -> int:
        return self._compare_written(byte_range(b1, s1, l1), byte_range(b2, s2, l2))


_INVERTED = bytes(range(255, -1, -1))
_DECREASING = Order(operator.methodcaller("translate", _INVERTED), byte_difference, list)


def byte_order(comparator: RawComparator, keys: Serializer) -> Order | None:
    """The order of a comparator's byte method, by which Hadoop sorts."""
    on_bytes = type(comparator).compare_raw
    if on_bytes is PreparedComparator.compare_raw:
        assert isinstance(comparator, PreparedComparator)
        return comparator._order(keys)
    if _is_decreasing(comparator, keys):
        return _DECREASING
    if on_bytes is NaturalComparator.compare_raw:
        assert isinstance(comparator, NaturalComparator)
        return _reading_as(comparator.natural_class, _own_order(keys), keys)
    if on_bytes is WritableComparator.compare_raw:  # It would read both keys and call the object method.
        assert isinstance(comparator, WritableComparator)
        return _reading_as(comparator.get_key_class(), object_order(comparator, keys), keys)
    if on_bytes is RawComparator.compare_raw:
        return object_order(comparator, keys)
    compare = comparator.compare_raw
    return Order(keys.written, lambda a, b: compare(a, 0, len(a), b, 0, len(b)))


def object_order(comparator: RawComparator, keys: Serializer) -> Order | None:
    """The order of a comparator's object method."""
    if type(comparator).compare in (WritableComparator.compare, NaturalComparator.compare, PreparedComparator.compare):
        return _own_order(keys)
    return Order(keys.load, comparator.compare)


def _is_decreasing(comparator: RawComparator, keys: Serializer) -> bool:
    return type(comparator) is DecreasingComparator and keys.kind is LongWritable


def _own_order(keys: Serializer) -> Order | None:
    return None if keys.built_in else Order(keys.load, keys.kind.compare_to)  # type: ignore[attr-defined]


def _reading_as(kind: type | None, order: Order | None, keys: Serializer) -> Order | None:
    """A comparator reads keys as the class that it names, which need not be the job's."""
    if kind is None or kind is keys.kind:
        return order
    reader = Serializer(kind, None)
    own = order is None or order == _own_order(keys)
    compare = order.compare if order and not own else kind.compare_to  # type: ignore[attr-defined]
    return Order(lambda raw: reader.load(keys.written(raw)), compare)
