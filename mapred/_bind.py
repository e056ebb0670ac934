"""Old-API classes in the core's roles: this module is a `mrcore.roles.Api`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from mapred.committer import FileOutputCommitter, OutputCommitter, TaskAttemptContext
from mapred.conf import COMMITTER, MAP_RUNNER, JobConf
from mapred.context import Reporter, collector_for
from mapred.input import InputFormat, RecordReader, as_source
from mapred.output import OutputFormat, RecordWriter
from mapred.tasks import HashPartitioner, JobConfigurable, Mapper, MapRunnable, Partitioner, Reducer, reduce_all
from mrcore import reflection, roles
from mrcore.conf import Configuration
from mrcore.formats.access import fill, sink_within
from mrcore.formats.outputs import output_path
from mrcore.formats.splits import FileSplit, InputSplit
from mrcore.fs import FileSystem, Path
from mrcore.lib.outputs import watch
from mrcore.records import CallSink, Sink, Source
from mrcore.spec import OLD_KEYS
from mrcore.task.attempt import Attempt
from mrcore.task.groups import Groups

BASES = {
    OLD_KEYS.input_format: InputFormat,
    OLD_KEYS.mapper: Mapper,
    MAP_RUNNER: MapRunnable,
    OLD_KEYS.partitioner: Partitioner,
    OLD_KEYS.combiner: Reducer,
    OLD_KEYS.reducer: Reducer,
    OLD_KEYS.output_format: OutputFormat,
    COMMITTER: OutputCommitter,
}
SPLIT_HINT = 1  # Hadoop's local runner forces it.


def splits(conf: Configuration) -> Sequence[InputSplit]:
    job = JobConf.view(conf)
    input_format: InputFormat[Any, Any] = job.get_input_format()
    return input_format.get_splits(job, SPLIT_HINT)


def publish_split(attempt: Attempt) -> None:
    """Set map.input.file and its companions, which only old mappers see."""
    if isinstance(attempt.split, FileSplit):
        attempt.conf.set("mapreduce.map.input.file", str(attempt.split.get_path()))
        attempt.conf.set_long("mapreduce.map.input.start", attempt.split.get_start())
        attempt.conf.set_long("mapreduce.map.input.length", attempt.split.get_length())


def open_input(attempt: Attempt) -> Source:
    return open_reader(JobConf.view(attempt.conf).get_input_format(), attempt.split, attempt)


def open_reader(input_format: InputFormat[Any, Any], split: Any, attempt: Attempt) -> Source:
    publish_split(attempt)
    return as_source(input_format.get_record_reader(split, JobConf.view(attempt.conf), Reporter(attempt)))


class TaskReader(RecordReader[Any, Any]):
    """A task's input as a MapRunnable gets it."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def next(self, key: Any, value: Any, /) -> bool:
        found = self._source.step()
        if found:
            fill(key, self._source.key)
            fill(value, self._source.value)
        return found

    def create_key(self) -> Any:
        return self._source.reader.create_key()

    def create_value(self) -> Any:
        return self._source.reader.create_value()

    def get_pos(self) -> int:
        position: int = self._source.reader.get_pos()
        return position

    def get_progress(self) -> float:
        return self._source.progress()

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        return self._source


def run_mapper(attempt: Attempt, source: Source, sink: Sink) -> None:
    watch(attempt)
    job = JobConf.view(attempt.conf)
    runner = reflection.new_instance(job.get_map_runner_class(), job)
    runner.run(TaskReader(source), collector_for(sink.write), Reporter(attempt))


def partitioner(conf: Configuration) -> Callable[[Any, Any, int], int] | None:
    cls = JobConf.view(conf).get_partitioner_class()
    return None if cls is HashPartitioner else reflection.new_instance(cls, conf).get_partition


def run_combiner(attempt: Attempt, groups: Groups, sink: Sink) -> None:
    _reduce(JobConf.view(attempt.conf).get_combiner_class(), attempt, groups, sink)


def run_reducer(attempt: Attempt, groups: Groups, sink: Sink) -> None:
    _reduce(JobConf.view(attempt.conf).get_reducer_class(), attempt, groups, sink)


def _reduce(cls: type[Reducer[Any, Any, Any, Any]], attempt: Attempt, groups: Groups, sink: Sink) -> None:
    watch(attempt)
    reducer = reflection.new_instance(cls, attempt.conf)
    output, reporter = collector_for(sink.write), Reporter(attempt)
    groups.anchor()
    try:
        reduce_all(attempt.guard(reducer), groups, output, reporter)
    finally:
        reducer.close()


def check_output(conf: Configuration) -> Path | None:
    job = JobConf.view(conf)
    job.get_output_format().check_output_specs(FileSystem(job), job)
    return output_path(job)


def committer(attempt: Attempt) -> tuple[OutputCommitter | None, TaskAttemptContext]:
    found = JobConf.view(attempt.conf).get_output_committer()
    return None if type(found) is FileOutputCommitter else found, TaskAttemptContext(attempt)


def open_output(attempt: Attempt) -> Sink:
    return open_writer(JobConf.view(attempt.conf).get_output_format(), attempt)


def open_writer(output_format: OutputFormat[Any, Any], attempt: Attempt) -> Sink:
    job, reporter = JobConf.view(attempt.conf), Reporter(attempt)
    name = f"part-{attempt.id.task.number:05}"
    return as_sink(output_format.get_record_writer(FileSystem(job), job, name, reporter), reporter)


def as_sink(writer: RecordWriter[Any, Any], reporter: Reporter) -> Sink:
    return sink_within(writer) or CallSink(writer.write, lambda: writer.close(reporter))


def _configure(instance: object, conf: Configuration) -> None:
    if isinstance(instance, JobConfigurable):
        instance.configure(JobConf.view(conf))


roles.apis[False] = sys.modules[__name__]
reflection.configurers.append(_configure)
reflection.java_packages["org.apache.hadoop.mapred"] = "mapred"
