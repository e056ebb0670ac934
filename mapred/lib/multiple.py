"""MultipleInputs and MultipleOutputs."""

from __future__ import annotations

from typing import Any

from mapred import _bind
from mapred.conf import JobConf
from mapred.context import K1, K2, V1, V2, OutputCollector, Reporter, collector_for
from mapred.input import InputFormat, RecordReader
from mapred.lib._reading import splitter
from mapred.output import FileOutputFormat, OutputFormat
from mapred.tasks import Mapper
from mrcore import reflection
from mrcore.checks import check_class
from mrcore.errors import IllegalArgumentException
from mrcore.formats.splits import InputSplit
from mrcore.fs import FileSystem, PathLike
from mrcore.iterators import JavaIterator
from mrcore.lib import inputs, outputs
from mrcore.records import Sink
from mrcore.settings import StaticSettings
from mrcore.spec import OLD_KEYS

_NAMED = outputs.NamedOutputs("mo.namedOutputs", "mo.namedOutput", "mo.counters")
_COUNTER_GROUP = "org.apache.hadoop.mapred.lib.MultipleOutputs"


class MultipleInputs(StaticSettings):
    _job_class = JobConf

    @classmethod
    def add_input_path(cls, job: JobConf, path: PathLike, input_format: type, mapper: type | None = None) -> None:
        """Read a path with its own format, and with its own mapper or else the job's."""
        conf = cls._conf_of(job)
        check_class(input_format, InputFormat, "MultipleInputs.add_input_path")
        if mapper:
            check_class(mapper, Mapper, "MultipleInputs.add_input_path")
            job.set_mapper_class(DelegatingMapper)
        job.set_input_format(DelegatingInputFormat)
        inputs.add_route(conf, path, input_format, mapper)


class DelegatingInputFormat(InputFormat[K1, V1]):
    def get_splits(self, job: JobConf, num_splits: int, /) -> list[InputSplit]:
        mapper = job.get_mapper_class()
        return inputs.tagged_splits(job, None if mapper is DelegatingMapper else mapper, splitter(num_splits))

    def get_record_reader(self, split: Any, job: JobConf, reporter: Reporter, /) -> RecordReader[K1, V1]:
        input_format: InputFormat[K1, V1] = reflection.new_instance(split.get_input_format_class(), job)
        return input_format.get_record_reader(split.get_input_split(), job, reporter)


class DelegatingMapper(Mapper[K1, V1, K2, V2]):
    """Makes the split's mapper at the first record, so that the mapper of an empty file is never configured."""

    _mapper: Any = None

    def configure(self, job: JobConf, /) -> None:
        self._job = job

    def map(self, key: K1, value: V1, output: OutputCollector[K2, V2], reporter: Reporter, /) -> None:
        if self._mapper is None:
            self._mapper = reflection.new_instance(reporter.get_input_split().get_mapper_class(), self._job)
            if type(self) is DelegatingMapper:
                self.map = self._mapper.map  # type: ignore[method-assign]  # Later records skip this call.
        self._mapper.map(key, value, output, reporter)

    def close(self) -> None:
        if self._mapper is not None:
            self._mapper.close()


class MultipleOutputs(StaticSettings):
    """Writes files beside the job's parts. Any that are still open when the task ends are closed then."""

    _job_class = JobConf

    @classmethod
    def add_named_output(cls, job: JobConf, name: str, output_format: type, key_class: type, value_class: type) -> None:
        conf = cls._conf_of(job)
        check_class(output_format, OutputFormat, "MultipleOutputs.add_named_output")
        _NAMED.add(conf, name, output_format, key_class, value_class)

    @classmethod
    def add_multi_named_output(
        cls, job: JobConf, name: str, output_format: type, key_class: type, value_class: type
    ) -> None:
        """Declare an output with a file for each second name that `get_collector` is given."""
        cls.add_named_output(job, name, output_format, key_class, value_class)
        job.set_boolean(_NAMED.key(job, name, "multi"), True)

    @classmethod
    def get_named_outputs_list(cls, job: JobConf) -> list[str]:
        return _NAMED.names(job)

    @classmethod
    def is_multi_named_output(cls, job: JobConf, name: str) -> bool:
        return job.get_boolean(_NAMED.key(job, name, "multi"), False)

    @classmethod
    def get_named_output_format_class(cls, job: JobConf, name: str) -> Any:
        return job.get_class(_NAMED.key(job, name, "format"))

    @classmethod
    def get_named_output_key_class(cls, job: JobConf, name: str) -> Any:
        return job.get_class(_NAMED.key(job, name, "key"))

    @classmethod
    def get_named_output_value_class(cls, job: JobConf, name: str) -> Any:
        return job.get_class(_NAMED.key(job, name, "value"))

    @classmethod
    def set_counters_enabled(cls, job: JobConf, enabled: bool) -> None:
        """Count the records of each file, under its base name."""
        cls._conf_of(job).set_boolean(_NAMED.counters_key, enabled)

    @classmethod
    def get_counters_enabled(cls, job: JobConf) -> bool:
        return job.get_boolean(_NAMED.counters_key, False)

    def __init__(self, job: JobConf) -> None:
        self._job = JobConf.view(self._conf_of(job))
        self._files = outputs.SideFiles()
        self._collectors: dict[tuple[str, str | None], OutputCollector[Any, Any]] = {}
        outputs.close_with_task(job, self._files.close)

    def get_named_outputs(self) -> JavaIterator[str]:
        return JavaIterator(_NAMED.names(self._job))

    def get_collector(
        self, name: str, second: str | Reporter | None = None, reporter: Reporter | None = None, /
    ) -> OutputCollector[Any, Any]:
        """get_collector(name, reporter) for NAME-r-00000, or get_collector(name, X, reporter) for NAME_X-r-00000."""
        multi_name, reporter = (second, reporter) if isinstance(second, str) else (None, second or reporter)
        collector = self._collectors.get((name, multi_name))
        if collector is None:
            collector = self._collectors[name, multi_name] = collector_for(self._open(name, multi_name, reporter).write)
        return collector

    def _open(self, name: str, multi_name: str | None, reporter: Reporter | None) -> Sink:
        if self.is_multi_named_output(self._job, name):
            outputs.check_token(multi_name)
        elif multi_name is not None:
            raise IllegalArgumentException(f"Name output '{name}' has not been defined as multi")
        base, counter = f"{name}_{multi_name}" if multi_name else name, None
        if self.get_counters_enabled(self._job):
            if reporter is None:
                raise IllegalArgumentException("Counters are enabled, Reporter cannot be NULL")
            counter = reporter.get_counter(_COUNTER_GROUP, base)
        return self._files.open(base, lambda: self._create(name, base, reporter or Reporter.NULL), counter)

    def _create(self, name: str, base: str, reporter: Reporter) -> Sink:
        job = JobConf.view(_NAMED.conf_for(self._job, name, OLD_KEYS.output_format))
        file_name = FileOutputFormat.get_unique_name(job, base)
        writer = job.get_output_format().get_record_writer(FileSystem.get(job), job, file_name, reporter)
        return _bind.as_sink(writer, reporter)

    def close(self) -> None:
        self._files.close()
