"""Mapper, Reducer and Partitioner."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, ClassVar, Generic, TypeAlias

from mapreduce.context import K1, K2, V1, V2, MapContext, ReduceContext, Values
from mrcore.reflection import runs
from mrcore.task.table import hash_partition

_OLD_HOOKS = {"configure": "setup(self, context)", "close": "cleanup(self, context)"}


class Mapper(Generic[K1, V1, K2, V2]):
    """Passes each record through, until `map` is overridden."""

    Context: TypeAlias = MapContext[Any, Any, Any, Any]
    _foreign: ClassVar = _OLD_HOOKS | {"reduce": "map(self, key, value, context), or subclass Reducer,"}

    def setup(self, context: MapContext[K1, V1, K2, V2], /) -> None:
        pass

    def map(self, key: K1, value: V1, context: MapContext[K1, V1, K2, V2], /) -> None:
        context.write(key, value)  # type: ignore[arg-type]

    def cleanup(self, context: MapContext[K1, V1, K2, V2], /) -> None:
        pass

    def run(self, context: MapContext[K1, V1, K2, V2], /) -> None:
        self.setup(context)
        try:
            if type(context) is MapContext:
                _map_all(context._attempt.guard(self), context)
            else:
                for key, value in _records(context):
                    self.map(key, value, context)
        finally:
            self.cleanup(context)


def _map_all(mapper: Any, context: MapContext[Any, Any, Any, Any]) -> None:
    if runs(mapper.map, _IDENTITY_MAP):
        context._records.pour(context.write)
    else:
        for key, value in context:
            mapper.map(key, value, context)


def _records(context: MapContext[K1, V1, Any, Any]) -> Iterator[tuple[K1, V1]]:
    """The records of a context that the user wrapped or made."""
    while context.next_key_value():
        yield context.get_current_key(), context.get_current_value()


class Reducer(Generic[K1, V1, K2, V2]):
    """Passes each record through, until `reduce` is overridden."""

    Context: TypeAlias = ReduceContext[Any, Any, Any, Any]
    _foreign: ClassVar = _OLD_HOOKS | {"map": "reduce(self, key, values, context), or subclass Mapper,"}

    def setup(self, context: ReduceContext[K1, V1, K2, V2], /) -> None:
        pass

    def reduce(self, key: K1, values: Values[V1], context: ReduceContext[K1, V1, K2, V2], /) -> None:
        for value in values:
            context.write(key, value)  # type: ignore[arg-type]

    def cleanup(self, context: ReduceContext[K1, V1, K2, V2], /) -> None:
        pass

    def run(self, context: ReduceContext[K1, V1, K2, V2], /) -> None:
        self.setup(context)
        try:
            if type(context) is ReduceContext:
                _reduce_all(context._attempt.guard(self), context)
            else:
                while context.next_key():
                    self.reduce(context.get_current_key(), context.get_values(), context)
        finally:
            self.cleanup(context)


def _reduce_all(reducer: Any, context: ReduceContext[Any, Any, Any, Any]) -> None:
    groups = context._records
    if runs(reducer.reduce, _IDENTITY_REDUCE):
        groups.pour(context.write)
    else:
        while groups.next_key():
            reducer.reduce(groups.key, groups, context)


_IDENTITY_MAP, _IDENTITY_REDUCE = Mapper.map, Reducer.reduce


class Partitioner(Generic[K2, V2]):
    _required = ("get_partition",)
    _foreign: ClassVar = {"configure": "set_conf(self, conf)"}

    def get_partition(self, key: K2, value: V2, num_partitions: int, /) -> int:
        raise NotImplementedError


class HashPartitioner(Partitioner[K2, V2]):
    def get_partition(self, key: Any, value: V2, num_partitions: int, /) -> int:
        return hash_partition(key, num_partitions)
