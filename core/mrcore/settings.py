"""The settings that a job has in either API."""

from __future__ import annotations

from typing import Any, ClassVar

from mrcore import reflection
from mrcore.checks import check_class
from mrcore.conf import Configuration
from mrcore.conf.values import IntegerRanges
from mrcore.errors import ClassMismatchError, IllegalArgumentException
from mrcore.fs import FileSystem, Path, PathLike
from mrcore.fs.filesystem import qualified_in
from mrcore.io import LongWritable, RawComparator, Text, WritableComparator
from mrcore.status import JobPriority

NAME = "mapreduce.job.name"
WORKING_DIR = "mapreduce.job.working.dir"
PRIORITY = "mapreduce.job.priority"
OUTPUT_FILTER = "mapreduce.client.output.filter"
REDUCES = "mapreduce.job.reduces"
OUTPUT_KEY = "mapreduce.job.output.key.class"
OUTPUT_VALUE = "mapreduce.job.output.value.class"
MAP_OUTPUT_KEY = "mapreduce.map.output.key.class"
MAP_OUTPUT_VALUE = "mapreduce.map.output.value.class"
SORT_COMPARATOR = "mapreduce.job.output.key.comparator.class"
GROUPING_COMPARATOR = "mapreduce.job.output.group.comparator.class"
COMBINER_COMPARATOR = "mapreduce.job.combiner.group.comparator.class"


class JobView:
    """Reads a job's settings."""

    def _settings(self) -> Configuration:
        raise NotImplementedError

    def get_job_name(self) -> str:
        return self._settings().get(NAME, "")

    def get_num_reduce_tasks(self) -> int:
        return self._settings().get_int(REDUCES, 1)

    def get_output_key_class(self) -> Any:
        return self._settings().get_class(OUTPUT_KEY, LongWritable)

    def get_output_value_class(self) -> Any:
        return self._settings().get_class(OUTPUT_VALUE, Text)

    def get_map_output_key_class(self) -> Any:
        return self._settings().get_class(MAP_OUTPUT_KEY) or self.get_output_key_class()

    def get_map_output_value_class(self) -> Any:
        return self._settings().get_class(MAP_OUTPUT_VALUE) or self.get_output_value_class()

    def get_sort_comparator(self) -> RawComparator:
        return self._comparator(SORT_COMPARATOR) or WritableComparator.get(self.get_map_output_key_class())

    def get_grouping_comparator(self) -> RawComparator:
        return self._comparator(GROUPING_COMPARATOR) or self.get_sort_comparator()

    def get_combiner_key_grouping_comparator(self) -> RawComparator:
        return self._comparator(COMBINER_COMPARATOR) or self.get_sort_comparator()

    def _comparator(self, key: str) -> RawComparator | None:
        cls = self._settings().get_class(key, None, RawComparator)
        return reflection.new_instance(cls, self._settings()) if cls else None

    def get_max_map_attempts(self) -> int:
        return self._settings().get_int("mapreduce.map.maxattempts", 4)

    def get_max_reduce_attempts(self) -> int:
        return self._settings().get_int("mapreduce.reduce.maxattempts", 4)

    def get_jar(self) -> str | None:
        return self._settings().get("mapreduce.job.jar")

    def get_working_directory(self) -> Path:
        return qualified_in(self._settings(), self._settings().get(WORKING_DIR, "."))

    def get_user(self) -> str | None:
        return self._settings().get("mapreduce.job.user.name")

    def get_queue_name(self) -> str:
        return self._settings().get("mapreduce.job.queuename", "default")

    def get_job_priority(self) -> JobPriority:
        name = self._settings().get_trimmed(PRIORITY, "DEFAULT")
        known = (priority for priority in JobPriority if name in (priority.name, str(priority.value)))
        return next(known, JobPriority.UNDEFINED_PRIORITY)

    def get_profile_enabled(self) -> bool:
        return self._settings().get_boolean("mapreduce.task.profile", False)

    def get_profile_params(self) -> str | None:
        return self._settings().get("mapreduce.task.profile.params")

    def get_profile_task_range(self, is_map: bool) -> IntegerRanges:
        return self._settings().get_range(f"mapreduce.task.profile.{'maps' if is_map else 'reduces'}", "0-2")


class ConfView(JobView):
    def __init__(self, conf: Configuration) -> None:
        self._conf = conf

    def _settings(self) -> Configuration:
        return self._conf


def job_path(conf: Configuration, path: PathLike) -> Path:
    """An input or output path in full, from the job's working directory."""
    fs = FileSystem.get(path, conf)
    return fs.make_qualified(Path(conf[WORKING_DIR], path) if WORKING_DIR in conf else path)


class JobSettings(JobView):
    """Changes a job's settings."""

    def _editable(self) -> Configuration:
        return self._settings()

    def _set_role(self, key: str, cls: type, base: type, setter: str) -> None:
        check_class(cls, base, f"{type(self).__name__}.{setter}")
        self._editable().set_class(key, cls)

    def set_job_name(self, name: str) -> None:
        self._editable().set(NAME, name)

    def set_num_reduce_tasks(self, count: int) -> None:
        if count < 0:
            raise IllegalArgumentException(f"The number of reduce tasks cannot be {count}")
        self._editable().set_int(REDUCES, count)

    def set_output_key_class(self, cls: type) -> None:
        self._editable().set_class(OUTPUT_KEY, cls)

    def set_output_value_class(self, cls: type) -> None:
        self._editable().set_class(OUTPUT_VALUE, cls)

    def set_map_output_key_class(self, cls: type) -> None:
        self._editable().set_class(MAP_OUTPUT_KEY, cls)

    def set_map_output_value_class(self, cls: type) -> None:
        self._editable().set_class(MAP_OUTPUT_VALUE, cls)

    def set_max_map_attempts(self, count: int) -> None:
        self._editable().set_int("mapreduce.map.maxattempts", count)

    def set_max_reduce_attempts(self, count: int) -> None:
        self._editable().set_int("mapreduce.reduce.maxattempts", count)

    def set_working_directory(self, folder: PathLike) -> None:
        self._editable().set(WORKING_DIR, str(Path(self.get_working_directory(), folder)))

    # The rest are for a cluster. They are kept in the configuration and change no answer.

    def set_user(self, user: str) -> None:
        self._editable().set("mapreduce.job.user.name", user)

    def set_jar_by_class(self, cls: type) -> None:
        """There is no jar: tasks get the job's modules from the driver."""
        self._editable()

    def set_jar(self, jar: str) -> None:
        self._editable().set("mapreduce.job.jar", jar)

    def set_speculative_execution(self, enabled: bool) -> None:
        self.set_map_speculative_execution(enabled)
        self.set_reduce_speculative_execution(enabled)

    def set_map_speculative_execution(self, enabled: bool) -> None:
        self._editable().set_boolean("mapreduce.map.speculative", enabled)

    def set_reduce_speculative_execution(self, enabled: bool) -> None:
        self._editable().set_boolean("mapreduce.reduce.speculative", enabled)

    def set_profile_enabled(self, enabled: bool) -> None:
        self._editable().set_boolean("mapreduce.task.profile", enabled)

    def set_profile_params(self, parameters: str) -> None:
        self._editable().set("mapreduce.task.profile.params", parameters)

    def set_profile_task_range(self, is_map: bool, tasks: str) -> None:
        self._editable().set(f"mapreduce.task.profile.{'maps' if is_map else 'reduces'}", tasks)


class StaticSettings:
    """A class whose static methods take a job, as its own API knows one."""

    _job_class: ClassVar[type[JobView]]

    @classmethod
    def _conf_of(cls, job: Any) -> Configuration:
        if isinstance(job, cls._job_class):
            return job._settings()
        ours, theirs = (kind.__module__.partition(".")[0] for kind in (cls._job_class, type(job)))
        mixed = isinstance(job, JobView) and theirs != ours
        raise ClassMismatchError(
            f"{cls.__name__} from {ours} takes a {ours} job, not a {type(job).__name__}"
            + mixed * f" from {theirs}; import {cls.__name__} from {theirs}"
        )
