"""Job: defining a job, submitting it and following it."""

from __future__ import annotations

import copy
import enum
from collections.abc import Iterable
from typing import Any, Self

from mapreduce.context import JobContext
from mapreduce.input import InputFormat
from mapreduce.output import OutputFormat
from mapreduce.tasks import Mapper, Partitioner, Reducer
from mrcore import cache, settings
from mrcore.conf import Configuration
from mrcore.driver import JobControls, Submission
from mrcore.errors import ClassMismatchError, IllegalStateException
from mrcore.fs import PathLike
from mrcore.ids import JobID
from mrcore.io import RawComparator
from mrcore.spec import NEW_KEYS
from mrcore.status import JobPriority, JobStatus, State, TaskStatusFilter


class Job(JobContext, settings.JobSettings, JobControls):
    OUTPUT_FILTER = settings.OUTPUT_FILTER
    TaskStatusFilter = TaskStatusFilter

    class JobState(enum.Enum):
        DEFINE = enum.auto()
        RUNNING = enum.auto()

        def __str__(self) -> str:
            return self.name

    def __init__(self, conf: Configuration | None = None, name: str | None = None) -> None:
        """The job takes a copy of `conf`: change its settings through `get_configuration()`."""
        if conf is not None and not isinstance(conf, Configuration):
            raise ClassMismatchError(f"A Job is made from a Configuration, then a name; not from {conf!r}")
        super().__init__(Configuration() if conf is None else copy.copy(conf))
        self._submission: Submission | None = None
        if name is not None:
            self.set_job_name(name)

    @classmethod
    def get_instance(cls, conf: Configuration | None = None, name: str | None = None) -> Job:
        return cls(conf, name)

    def _editable(self) -> Configuration:
        if self._submission:
            raise IllegalStateException("Job in state RUNNING instead of DEFINE")
        return self._conf

    def _submitted(self) -> Submission:
        if not self._submission:
            raise IllegalStateException("Job in state DEFINE instead of RUNNING")
        return self._submission

    def set_input_format_class(self, cls: type) -> None:
        self._set_role(NEW_KEYS.input_format, cls, InputFormat, "set_input_format_class")

    def set_mapper_class(self, cls: type) -> None:
        self._set_role(NEW_KEYS.mapper, cls, Mapper, "set_mapper_class")

    def set_partitioner_class(self, cls: type) -> None:
        self._set_role(NEW_KEYS.partitioner, cls, Partitioner, "set_partitioner_class")

    def set_combiner_class(self, cls: type) -> None:
        self._set_role(NEW_KEYS.combiner, cls, Reducer, "set_combiner_class")

    def set_reducer_class(self, cls: type) -> None:
        self._set_role(NEW_KEYS.reducer, cls, Reducer, "set_reducer_class")

    def set_output_format_class(self, cls: type) -> None:
        self._set_role(NEW_KEYS.output_format, cls, OutputFormat, "set_output_format_class")

    def set_sort_comparator_class(self, cls: type[RawComparator]) -> None:
        self._set_role(settings.SORT_COMPARATOR, cls, RawComparator, "set_sort_comparator_class")

    def set_grouping_comparator_class(self, cls: type[RawComparator]) -> None:
        self._set_role(settings.GROUPING_COMPARATOR, cls, RawComparator, "set_grouping_comparator_class")

    def set_combiner_key_grouping_comparator_class(self, cls: type[RawComparator]) -> None:
        self._set_role(settings.COMBINER_COMPARATOR, cls, RawComparator, "set_combiner_key_grouping_comparator_class")

    def add_cache_file(self, entry: PathLike) -> None:
        """Tasks can open it by its last name, or by the name after a #."""
        cache.FILES.add(self._editable(), entry)

    def add_cache_archive(self, entry: PathLike) -> None:
        """Tasks find it unpacked, in a folder with its last name, or with the name after a #."""
        cache.ARCHIVES.add(self._editable(), entry)

    def set_cache_files(self, entries: Iterable[PathLike]) -> None:
        cache.FILES.set(self._editable(), entries)

    def set_cache_archives(self, entries: Iterable[PathLike]) -> None:
        cache.ARCHIVES.set(self._editable(), entries)

    def add_file_to_class_path(self, entry: PathLike) -> None:
        cache.FILES.add_to_class_path(self._editable(), entry)

    def add_archive_to_class_path(self, entry: PathLike) -> None:
        cache.ARCHIVES.add_to_class_path(self._editable(), entry)

    def create_symlink(self) -> None:
        """Links are always made."""
        self._editable()

    def set_job_setup_cleanup_needed(self, needed: bool) -> None:
        self._editable().set_boolean("mapreduce.job.committer.setup.cleanup.needed", needed)

    def set_cancel_delegation_token_upon_job_completion(self, cancel: bool) -> None:
        self._editable().set_boolean("mapreduce.job.complete.cancel.delegation.tokens", cancel)

    def set_priority(self, priority: JobPriority) -> None:
        self._conf.set(settings.PRIORITY, priority.name)

    def set_priority_as_integer(self, priority: int) -> None:
        self._conf.set_int(settings.PRIORITY, priority)

    def get_priority(self) -> JobPriority:
        return self.get_job_priority()

    @staticmethod
    def set_task_output_filter(conf: Configuration, chosen: Any) -> None:
        """Tasks print straight to the terminal, whatever the filter."""
        conf.set_enum(settings.OUTPUT_FILTER, chosen)

    @staticmethod
    def get_task_output_filter(conf: Configuration) -> Any:
        return conf.get_enum(settings.OUTPUT_FILTER, TaskStatusFilter.FAILED)

    def submit(self) -> None:
        """Start the job and return. Settings that cannot work raise here."""
        self._submission = Submission(self._editable())

    def wait_for_completion(self, verbose: bool = True) -> bool:
        """Run the job. If a task fails, this says why on standard error and returns False."""
        if not self._submission:
            self.submit()
        return self._submitted().wait(verbose=verbose).successful

    def monitor_and_print_job(self) -> bool:
        return self._submitted().wait(verbose=True).successful

    def get_job_id(self) -> JobID | None:
        return self._submission.spec.id if self._submission else None

    def get_status(self) -> JobStatus:
        return self._submitted().status()

    def get_job_state(self) -> State:
        return self._submitted().state()

    def get_start_time(self) -> int:
        return self.get_status().get_start_time()

    def get_finish_time(self) -> int:
        return self.get_status().get_finish_time()

    def get_task_reports(self, kind: object) -> list[object]:
        """None, as from Hadoop's local runner."""
        return []

    def is_uber(self) -> bool:
        return False

    def close(self) -> None:
        """The job runs on."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
