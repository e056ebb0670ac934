"""What new-API code sees of its job and task."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, Generic, Protocol, Self, TypeVar

from mrcore.records import Sink, Source
from mrcore.spec import NEW_KEYS
from mrcore.task.attempt import Attempt
from mrcore.task.groups import Groups
from mrcore.task.scopes import AttemptScope, JobScope

K1 = TypeVar("K1")
V1 = TypeVar("V1")
K2 = TypeVar("K2")
V2 = TypeVar("V2")
V_co = TypeVar("V_co", covariant=True)


class Values(Protocol[V_co]):
    """A key's values. They can be read once: `iterator()` always gives the same iterator, as on Hadoop."""

    def __iter__(self) -> Iterator[V_co]: ...
    def __next__(self) -> V_co: ...
    def iterator(self) -> Self: ...
    def has_next(self) -> bool: ...
    def next(self) -> V_co: ...


class JobContext(JobScope):
    def get_input_format_class(self) -> Any:
        from mapreduce.input import TextInputFormat

        return self._conf.get_class(NEW_KEYS.input_format, TextInputFormat)

    def get_mapper_class(self) -> Any:
        from mapreduce.tasks import Mapper

        return self._conf.get_class(NEW_KEYS.mapper, Mapper)

    def get_partitioner_class(self) -> Any:
        from mapreduce.tasks import HashPartitioner

        return self._conf.get_class(NEW_KEYS.partitioner, HashPartitioner)

    def get_combiner_class(self) -> Any:
        return self._conf.get_class(NEW_KEYS.combiner)

    def get_reducer_class(self) -> Any:
        from mapreduce.tasks import Reducer

        return self._conf.get_class(NEW_KEYS.reducer, Reducer)

    def get_output_format_class(self) -> Any:
        from mapreduce.output import TextOutputFormat

        return self._conf.get_class(NEW_KEYS.output_format, TextOutputFormat)


class TaskAttemptContext(AttemptScope, JobContext):
    pass


JobContextImpl, TaskAttemptContextImpl = JobContext, TaskAttemptContext


class TaskInputOutputContext(TaskAttemptContext, Generic[K1, V1, K2, V2]):
    __slots__ = ("write",)  # A slot is found sooner than other attributes.
    write: Callable[[K2, V2], None]
    """Emit a record. Its content is taken at once, so the objects may be reused."""

    def __init__(self, attempt: Attempt, records: Source | Groups, sink: Sink) -> None:
        super().__init__(attempt)
        self._records = records
        self._sink = sink
        self.write = sink.write  # Straight to compiled code: this is the hottest call in a job.

    def get_output_committer(self) -> Any:
        from mapreduce.committer import FileOutputCommitter

        return self._attempt.committer or FileOutputCommitter(None, self)

    def next_key_value(self) -> bool:
        return self._records.step()

    def get_current_key(self) -> K1:
        key: K1 = self._records.key
        return key

    def get_current_value(self) -> V1:
        value: V1 = self._records.value
        return value


class MapContext(TaskInputOutputContext[K1, V1, K2, V2]):
    _records: Source

    def get_input_split(self) -> Any:
        """The task's InputSplit: a FileSplit, for the built-in formats."""
        return self._attempt.split

    def __iter__(self) -> Iterator[tuple[K1, V1]]:
        """The records that are still to come."""
        return self._records


class ReduceContext(TaskInputOutputContext[K1, V1, K2, V2]):
    _records: Groups

    def next_key(self) -> bool:
        return self._records.next_key()

    def get_values(self) -> Values[V1]:
        return self._records


# For annotations that do not care about the types, or about which kind of task it is.
Context = TaskInputOutputContext[Any, Any, Any, Any]
