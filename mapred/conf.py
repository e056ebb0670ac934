"""JobConf: a Configuration with the old API's setters."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable
from typing import Any

import mapred
from mrcore import reflection, settings
from mrcore.conf import Configuration
from mrcore.fs import Path, PathLike
from mrcore.io import RawComparator
from mrcore.spec import NEW_MAPPER, NEW_REDUCER, OLD_KEYS
from mrcore.status import JobPriority

MAP_RUNNER = "mapred.map.runner.class"
COMMITTER = "mapred.output.committer.class"


def _setting(key: str, default: Any) -> tuple[Callable[[Configuration], Any], Callable[[Configuration, Any], None]]:
    """The getter and setter of a plain setting, of the default's type."""
    kind = {bool: "_boolean", int: "_long"}.get(type(default), "")

    def get(self: Configuration) -> Any:
        return getattr(self, f"get{kind}")(key, default)

    def put(self: Configuration, value: Any) -> None:
        getattr(self, f"set{kind}")(key, value)

    return get, put


class JobConf(Configuration, settings.JobSettings):
    DEFAULT_QUEUE_NAME = "default"
    DISABLED_MEMORY_LIMIT = -1
    MAPRED_LOCAL_DIR_PROPERTY = "mapreduce.cluster.local.dir"
    MAPRED_TASK_JAVA_OPTS = "mapred.child.java.opts"
    MAPRED_MAP_TASK_JAVA_OPTS = "mapreduce.map.java.opts"
    MAPRED_REDUCE_TASK_JAVA_OPTS = "mapreduce.reduce.java.opts"

    def __init__(self, source: Configuration | type | PathLike | bool = True, example_class: object = None) -> None:
        """JobConf(), JobConf(a class), JobConf(conf) or JobConf(an XML file). It takes a copy of a conf."""
        Configuration.__init__(self, source if isinstance(source, (Configuration, bool)) else True)
        if not isinstance(source, (Configuration, bool, type)):
            self.add_resource(source)

    def _settings(self) -> Configuration:
        return self

    def set_input_format(self, cls: type) -> None:
        self._set_role(OLD_KEYS.input_format, cls, mapred.InputFormat, "set_input_format")

    def set_mapper_class(self, cls: type) -> None:
        self._set_role(OLD_KEYS.mapper, cls, mapred.Mapper, "set_mapper_class")

    def set_map_runner_class(self, cls: type) -> None:
        self._set_role(MAP_RUNNER, cls, mapred.MapRunnable, "set_map_runner_class")

    def set_partitioner_class(self, cls: type) -> None:
        self._set_role(OLD_KEYS.partitioner, cls, mapred.Partitioner, "set_partitioner_class")

    def set_combiner_class(self, cls: type) -> None:
        self._set_role(OLD_KEYS.combiner, cls, mapred.Reducer, "set_combiner_class")

    def set_reducer_class(self, cls: type) -> None:
        self._set_role(OLD_KEYS.reducer, cls, mapred.Reducer, "set_reducer_class")

    def set_output_format(self, cls: type) -> None:
        self._set_role(OLD_KEYS.output_format, cls, mapred.OutputFormat, "set_output_format")

    def set_output_committer(self, cls: type) -> None:
        self._set_role(COMMITTER, cls, mapred.OutputCommitter, "set_output_committer")

    def set_output_key_comparator_class(self, cls: type[RawComparator]) -> None:
        self._set_role(settings.SORT_COMPARATOR, cls, RawComparator, "set_output_key_comparator_class")

    def set_output_value_grouping_comparator(self, cls: type[RawComparator]) -> None:
        self._set_role(settings.GROUPING_COMPARATOR, cls, RawComparator, "set_output_value_grouping_comparator")

    def set_combiner_key_grouping_comparator(self, cls: type[RawComparator]) -> None:
        self._set_role(settings.COMBINER_COMPARATOR, cls, RawComparator, "set_combiner_key_grouping_comparator")

    def set_key_field_comparator_options(self, options: str) -> None:
        """Sort by fields of the key, given as to `sort`: "-k2,2nr -k1,1"."""
        self.set_output_key_comparator_class(mapred.KeyFieldBasedComparator)
        self.set(mapred.KeyFieldBasedComparator.COMPARATOR_OPTIONS, options)

    def get_key_field_comparator_option(self) -> str | None:
        return self.get(mapred.KeyFieldBasedComparator.COMPARATOR_OPTIONS)

    def set_key_field_partitioner_options(self, options: str) -> None:
        self.set_partitioner_class(mapred.KeyFieldBasedPartitioner)
        self.set(mapred.KeyFieldBasedPartitioner.PARTITIONER_OPTIONS, options)

    def get_key_field_partitioner_option(self) -> str | None:
        return self.get(mapred.KeyFieldBasedPartitioner.PARTITIONER_OPTIONS)

    def set_num_map_tasks(self, count: int) -> None:
        """A hint, which is not taken: Hadoop's local runner ignores it too."""
        self.set_int("mapreduce.job.maps", count)

    def set_map_output_compressor_class(self, codec: type) -> None:
        self.set_compress_map_output(True)
        self.set_class("mapreduce.map.output.compress.codec", codec)

    def set_queue_name(self, name: str) -> None:
        self.set("mapreduce.job.queuename", name)

    def set_job_priority(self, priority: JobPriority) -> None:
        self.set(settings.PRIORITY, priority.name)

    def set_job_priority_as_integer(self, priority: int) -> None:
        self.set_int(settings.PRIORITY, priority)

    def get_input_format(self) -> Any:
        return reflection.new_instance(self.get_class(OLD_KEYS.input_format, mapred.TextInputFormat), self)

    def get_mapper_class(self) -> Any:
        return self.get_class(OLD_KEYS.mapper, mapred.IdentityMapper)

    def get_map_runner_class(self) -> Any:
        return self.get_class(MAP_RUNNER, mapred.MapRunner)

    def get_partitioner_class(self) -> Any:
        return self.get_class(OLD_KEYS.partitioner, mapred.HashPartitioner)

    def get_combiner_class(self) -> Any:
        return self.get_class(OLD_KEYS.combiner)

    def get_reducer_class(self) -> Any:
        return self.get_class(OLD_KEYS.reducer, mapred.IdentityReducer)

    def get_output_format(self) -> Any:
        return reflection.new_instance(self.get_class(OLD_KEYS.output_format, mapred.TextOutputFormat), self)

    def get_output_key_comparator(self) -> RawComparator:
        return self.get_sort_comparator()

    def get_output_value_grouping_comparator(self) -> RawComparator:
        return self.get_grouping_comparator()

    def get_num_map_tasks(self) -> int:
        return self.get_int("mapreduce.job.maps", 1)

    def get_output_committer(self) -> Any:
        return reflection.new_instance(self.get_class(COMMITTER, mapred.FileOutputCommitter), self)

    def get_map_output_compressor_class(self, default: type) -> Any:
        return self.get_class("mapreduce.map.output.compress.codec", default)

    def get_job_priority_as_integer(self) -> int:
        number: int = self.get_job_priority().value
        return number if number >= 0 else self.get_int(settings.PRIORITY, 0)

    def get_speculative_execution(self) -> bool:
        return self.get_map_speculative_execution() or self.get_reduce_speculative_execution()

    def get_map_speculative_execution(self) -> bool:
        return self.get_boolean("mapreduce.map.speculative", True)

    def get_reduce_speculative_execution(self) -> bool:
        return self.get_boolean("mapreduce.reduce.speculative", True)

    def get_local_dirs(self) -> list[str]:
        return self.get_trimmed_strings(self.MAPRED_LOCAL_DIR_PROPERTY, tempfile.gettempdir())

    def get_local_path(self, name: str) -> Path:
        """A place for a local file, whose folder exists."""
        path = Path(self.get_local_dirs()[0], name)
        os.makedirs(path.get_parent() or path, exist_ok=True)
        return path

    get_use_new_mapper, set_use_new_mapper = _setting(NEW_MAPPER, False)
    get_use_new_reducer, set_use_new_reducer = _setting(NEW_REDUCER, False)

    # The rest are for a cluster. They are kept in the configuration and change no answer.

    get_compress_map_output, set_compress_map_output = _setting("mapreduce.map.output.compress", False)
    get_num_tasks_to_execute_per_jvm, set_num_tasks_to_execute_per_jvm = _setting("mapreduce.job.jvm.numtasks", 1)
    get_keep_failed_task_files, set_keep_failed_task_files = _setting(
        "mapreduce.task.files.preserve.failedtasks", False
    )
    get_keep_task_files_pattern, set_keep_task_files_pattern = _setting(
        "mapreduce.task.files.preserve.filepattern", None
    )
    get_session_id, set_session_id = _setting("session.id", "")
    get_max_task_failures_per_tracker, set_max_task_failures_per_tracker = _setting(
        "mapreduce.job.maxtaskfailures.per.tracker", 3
    )
    get_max_map_task_failures_percent, set_max_map_task_failures_percent = _setting(
        "mapreduce.map.failures.maxpercent", 0
    )
    get_max_reduce_task_failures_percent, set_max_reduce_task_failures_percent = _setting(
        "mapreduce.reduce.failures.maxpercent", 0
    )
    get_map_debug_script, set_map_debug_script = _setting("mapreduce.map.debug.script", None)
    get_reduce_debug_script, set_reduce_debug_script = _setting("mapreduce.reduce.debug.script", None)
    get_job_end_notification_uri, set_job_end_notification_uri = _setting("mapreduce.job.end-notification.url", None)
    get_memory_for_map_task, set_memory_for_map_task = _setting("mapreduce.map.memory.mb", 1024)
    get_memory_for_reduce_task, set_memory_for_reduce_task = _setting("mapreduce.reduce.memory.mb", 1024)
