"""Old-API jobs and classes as new-API ones that give the old answers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, overload

import attrs

import mapred
import mapreduce
from mapred import _bind as old
from mapred.conf import MAP_RUNNER
from mapred.context import collector_for
from mapred.tasks import map_all, reduce_all
from mapreduce.input import SourceReader
from mapreduce.output import SinkWriter
from mrcore import reflection
from mrcore.checks import check_class
from mrcore.conf import Configuration
from mrcore.errors import ClassMismatchError
from mrcore.fs import FileSystem
from mrcore.lib import outputs
from mrcore.spec import NEW_KEYS, NEW_MAPPER, NEW_REDUCER, OLD_KEYS
from mrcore.task.attempt import Attempt

__all__ = ["adapt"]


class _Adapter:
    legacy: ClassVar[type[Any]]
    """The old class."""

    def _make_legacy(self, conf: Configuration) -> Any:
        return reflection.new_instance(self.legacy, conf)

    def _start_legacy(self, attempt: Attempt) -> Any:
        """The old class's instance in a task, which finds the job's classes where the old API keeps them."""
        outputs.watch(attempt)
        _restore_old_classes(attempt.conf)
        return self._make_legacy(attempt.conf)


def _restore_old_classes(conf: Configuration) -> list[str]:
    """Put an adapted job's classes back under their old keys, which at submit would have meant old stages."""
    keys = [key for key in attrs.astuple(OLD_KEYS) if _KEPT + key in conf and key not in conf]
    for key in keys:
        conf.set_class(key, conf.get_class(_KEPT + key))
    return keys


class _TaskAdapter(_Adapter):
    def setup(self, context: Any, /) -> None:
        self._task = self._start_legacy(context._attempt)
        self._output = collector_for(context.write)
        self._reporter = mapred.Reporter(context._attempt)

    def cleanup(self, context: Any, /) -> None:
        self._task.close()

    def _run_directly(self, loop: Callable[..., None], context: Any) -> None:
        """In the old API's own loop, which saves a call for each record."""
        self.setup(context)
        try:
            loop(context._attempt.guard(self._task), context._records, self._output, self._reporter)
        finally:
            self.cleanup(context)


class _Mapper(_TaskAdapter, mapreduce.Mapper[Any, Any, Any, Any]):
    def setup(self, context: Any, /) -> None:
        old.publish_split(context._attempt)
        super().setup(context)

    def map(self, key: Any, value: Any, context: Any, /) -> None:
        self._task.map(key, value, self._output, self._reporter)

    def run(self, context: Any, /) -> None:
        if type(self).map is _Mapper.map and type(context) is mapreduce.MapContext:
            self._run_directly(map_all, context)
        else:
            super().run(context)


class _MapRunnable(_Adapter, mapreduce.Mapper[Any, Any, Any, Any]):
    def run(self, context: Any, /) -> None:
        attempt = context._attempt
        old.publish_split(attempt)
        reader = old.TaskReader(context._records)
        self._start_legacy(attempt).run(reader, collector_for(context.write), mapred.Reporter(attempt))


class _Reducer(_TaskAdapter, mapreduce.Reducer[Any, Any, Any, Any]):
    def setup(self, context: Any, /) -> None:
        context._records.anchor()
        super().setup(context)

    def reduce(self, key: Any, values: Any, context: Any, /) -> None:
        self._task.reduce(key, values, self._output, self._reporter)

    def run(self, context: Any, /) -> None:
        if type(self).reduce is _Reducer.reduce and type(context) is mapreduce.ReduceContext:
            self._run_directly(reduce_all, context)
        else:
            super().run(context)


class _Partitioner(_Adapter, mapreduce.Partitioner[Any, Any], mapreduce.Configurable):
    def __init__(self) -> None:
        self._partitioner = self.legacy()

    def set_conf(self, conf: Configuration, /) -> None:
        super().set_conf(conf)
        reflection.configure(self._partitioner, conf)

    def get_partition(self, key: Any, value: Any, num_partitions: int, /) -> int:
        partition: int = self._partitioner.get_partition(key, value, num_partitions)
        return partition


class _Reader(SourceReader[Any, Any]):
    def __init__(self, input_format: mapred.InputFormat[Any, Any]) -> None:
        self._format = input_format

    def initialize(self, split: Any, context: mapreduce.TaskAttemptContext, /) -> None:
        self._source = old.open_reader(self._format, split, context._attempt)


class _InputFormat(_Adapter, mapreduce.InputFormat[Any, Any]):
    def get_splits(self, context: mapreduce.JobContext, /) -> Sequence[mapreduce.InputSplit]:
        job = mapred.JobConf.view(context.get_configuration())
        restored = _restore_old_classes(job)
        try:
            return list(self._make_legacy(job).get_splits(job, old.SPLIT_HINT))
        finally:
            for key in restored:
                job.unset(key)

    def create_record_reader(self, split: Any, context: mapreduce.TaskAttemptContext, /) -> _Reader:
        return _Reader(self._make_legacy(context.get_configuration()))


class _Committer(mapreduce.OutputCommitter):
    """Calls an old committer, with the old API's context."""

    def __init__(self, legacy: mapred.OutputCommitter, context: mapred.TaskAttemptContext) -> None:
        self._legacy, self._context = legacy, context

    def setup_job(self, context: Any, /) -> None:
        self._legacy.setup_job(self._context)

    def commit_job(self, context: Any, /) -> None:
        self._legacy.commit_job(self._context)

    def abort_job(self, context: Any, state: Any, /) -> None:
        self._legacy.abort_job(self._context, int(state))

    def setup_task(self, context: Any, /) -> None:
        self._legacy.setup_task(self._context)

    def needs_task_commit(self, context: Any, /) -> bool:
        return self._legacy.needs_task_commit(self._context)

    def commit_task(self, context: Any, /) -> None:
        self._legacy.commit_task(self._context)

    def abort_task(self, context: Any, /) -> None:
        self._legacy.abort_task(self._context)

    def _keeps_files(self) -> bool:
        return self._legacy._keeps_files()


class _OutputFormat(_Adapter, mapreduce.OutputFormat[Any, Any]):
    def check_output_specs(self, context: mapreduce.JobContext, /) -> None:
        job = mapred.JobConf.view(context.get_configuration())
        self._make_legacy(job).check_output_specs(FileSystem(job), job)

    def get_output_committer(self, context: mapreduce.TaskAttemptContext, /) -> mapreduce.OutputCommitter:
        legacy, old_context = old.committer(context._attempt)
        return _Committer(legacy, old_context) if legacy else super().get_output_committer(context)

    def get_record_writer(self, context: mapreduce.TaskAttemptContext, /) -> SinkWriter[Any, Any]:
        job, reporter = mapred.JobConf.view(context.get_configuration()), mapred.Reporter(context._attempt)
        output_format = self._make_legacy(job)
        if outputs.SIDE_NAME not in job:
            return SinkWriter(old.open_writer(output_format, context._attempt))
        # The new MultipleOutputs names its files by a setting that old formats ignore.
        name = mapred.FileOutputFormat.get_unique_name(job, job[outputs.SIDE_NAME])
        return SinkWriter(old.as_sink(output_format.get_record_writer(FileSystem(job), job, name, reporter), reporter))


_KEPT = "mrport.adapters."
_ADAPTERS: dict[type, type[_Adapter]] = {
    mapred.Mapper: _Mapper,
    mapred.MapRunnable: _MapRunnable,
    mapred.Reducer: _Reducer,
    mapred.Partitioner: _Partitioner,
    mapred.InputFormat: _InputFormat,
    mapred.OutputFormat: _OutputFormat,
}
_DEFAULTS = {
    OLD_KEYS.input_format: mapred.TextInputFormat,
    OLD_KEYS.mapper: mapred.IdentityMapper,
    OLD_KEYS.reducer: mapred.IdentityReducer,
    OLD_KEYS.output_format: mapred.TextOutputFormat,
}


@overload
def adapt(legacy: mapred.JobConf, /) -> mapreduce.Job: ...
@overload
def adapt(legacy: type, role: type | None = None, /) -> type[Any]: ...
def adapt(legacy: mapred.JobConf | type, role: type | None = None, /) -> mapreduce.Job | type[Any]:
    """A Job for a JobConf, or a new-API class for an old mapper, reducer, partitioner or format.

    A class that is both a Mapper and a Reducer needs its `role`, such as `mapred.Mapper`.
    """
    if isinstance(legacy, mapred.JobConf):
        return _adapt_job(legacy)
    roles = [base for base in _ADAPTERS if isinstance(legacy, type) and issubclass(legacy, base)]
    roles = [base for base in roles if role is None or base.__name__ == role.__name__]
    if len(roles) > 1:
        raise ClassMismatchError(f"{legacy.__name__} has several roles; write adapt({legacy.__name__}, mapred.Mapper)")
    if not roles:
        kinds = ", ".join(base.__name__ for base in _ADAPTERS)
        raise ClassMismatchError(f"adapt takes a JobConf, or a subclass of mapred's {kinds}; not {legacy!r}")
    check_class(legacy, roles[0], "adapt")
    # A class that claimed to live in mapred would be refused as one of the old API.
    module = __name__ if legacy.__module__.partition(".")[0] == "mapred" else legacy.__module__
    members = {"legacy": legacy, "__module__": module, "__qualname__": f"adapt({legacy.__qualname__})"}
    return type(legacy.__name__, (_ADAPTERS[roles[0]],), members)


def _adapt_job(legacy: mapred.JobConf) -> mapreduce.Job:
    """Every role is filled, since the old defaults split and name files differently from the new ones."""
    conf = Configuration(legacy)
    for old_key, new_key in zip(attrs.astuple(OLD_KEYS), attrs.astuple(NEW_KEYS), strict=True):
        cls = conf.get_class(old_key, None if new_key in conf else _DEFAULTS.get(old_key))
        conf.unset(old_key)
        if cls:
            conf.set_class(_KEPT + old_key, cls)
        if cls and cls is not mapred.HashPartitioner:
            conf.set_class(new_key, adapt(cls, old.BASES[old_key]))
    if runner := conf.get_class(MAP_RUNNER):
        conf.set_class(NEW_KEYS.mapper, adapt(runner, mapred.MapRunnable))
    conf.unset(NEW_MAPPER)
    conf.unset(NEW_REDUCER)
    return mapreduce.Job.get_instance(conf)
