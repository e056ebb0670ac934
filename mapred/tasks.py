"""Mapper, Reducer, Partitioner and MapRunnable."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from mapred.context import K1, K2, V1, V2, OutputCollector, Reporter, Values
from mrcore import reflection
from mrcore.records import Source
from mrcore.task.groups import Groups
from mrcore.task.table import hash_partition

if TYPE_CHECKING:
    from mapred.conf import JobConf
    from mapred.input import RecordReader


class JobConfigurable:
    def configure(self, job: JobConf, /) -> None:
        pass


class MapReduceBase(JobConfigurable):
    def close(self) -> None:
        pass


class _Task(JobConfigurable):
    """What Mapper and Reducer share. It is not MapReduceBase, so that a class may list the two in either order."""

    _foreign: ClassVar = {
        "setup": "configure(self, job)",
        "cleanup": "close(self)",
        "run": "a MapRunnable, or the per-record method,",
    }

    def close(self) -> None:
        pass


class Mapper(_Task, Generic[K1, V1, K2, V2]):
    _required = ("map",)

    def map(self, key: K1, value: V1, output: OutputCollector[K2, V2], reporter: Reporter, /) -> None:
        raise NotImplementedError


class Reducer(_Task, Generic[K1, V1, K2, V2]):
    _required = ("reduce",)

    def reduce(self, key: K1, values: Values[V1], output: OutputCollector[K2, V2], reporter: Reporter, /) -> None:
        raise NotImplementedError


class IdentityMapper(MapReduceBase, Mapper[K1, V1, K1, V1]):
    def map(self, key: K1, value: V1, output: OutputCollector[K1, V1], reporter: Reporter, /) -> None:
        output.collect(key, value)


class IdentityReducer(MapReduceBase, Reducer[K1, V1, K1, V1]):
    def reduce(self, key: K1, values: Values[V1], output: OutputCollector[K1, V1], reporter: Reporter, /) -> None:
        for value in values:
            output.collect(key, value)


_IDENTITY_MAP, _IDENTITY_REDUCE = IdentityMapper.map, IdentityReducer.reduce


def map_all(mapper: Any, records: Iterable[Any], output: OutputCollector[Any, Any], reporter: Reporter) -> None:
    pairs = iter(records)
    if isinstance(pairs, Source) and reflection.runs(mapper.map, _IDENTITY_MAP):
        pairs.pour(output.collect)
    else:
        for key, value in pairs:
            mapper.map(key, value, output, reporter)


def reduce_all(reducer: Any, groups: Groups, output: OutputCollector[Any, Any], reporter: Reporter) -> None:
    if reflection.runs(reducer.reduce, _IDENTITY_REDUCE):
        groups.pour(output.collect)
    else:
        while groups.next_key():
            reducer.reduce(groups.key, groups, output, reporter)


class Partitioner(JobConfigurable, Generic[K2, V2]):
    _required = ("get_partition",)

    def get_partition(self, key: K2, value: V2, num_partitions: int, /) -> int:
        raise NotImplementedError


class HashPartitioner(Partitioner[K2, V2]):
    def get_partition(self, key: K2, value: V2, num_partitions: int, /) -> int:
        return hash_partition(key, num_partitions)


class MapRunnable(JobConfigurable, Generic[K1, V1, K2, V2]):
    """Owns a map task's loop."""

    _required = ("run",)

    def run(self, reader: RecordReader[K1, V1], output: OutputCollector[K2, V2], reporter: Reporter, /) -> None:
        raise NotImplementedError


class MapRunner(MapRunnable[K1, V1, K2, V2]):
    def configure(self, job: JobConf, /) -> None:
        self._mapper: Any = reflection.new_instance(job.get_mapper_class(), job)

    def get_mapper(self) -> Mapper[K1, V1, K2, V2]:
        mapper: Mapper[K1, V1, K2, V2] = self._mapper
        return mapper

    def run(self, reader: RecordReader[K1, V1], output: OutputCollector[K2, V2], reporter: Reporter, /) -> None:
        mapper = self._mapper
        guarded = reporter._attempt.guard(mapper) if type(reporter) is Reporter else mapper
        try:
            map_all(guarded, reader, output, reporter)
        finally:
            mapper.close()
