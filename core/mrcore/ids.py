"""The names of jobs, tasks and attempts."""

from __future__ import annotations

import enum
import re
from typing import Any

import attrs

from mrcore import native
from mrcore.errors import IllegalArgumentException
from mrcore.io import Text


class TaskType(enum.Enum):
    MAP = "m"
    REDUCE = "r"
    JOB_SETUP = "s"
    JOB_CLEANUP = "c"
    TASK_CLEANUP = "t"

    def __str__(self) -> str:
        return self.name


class _ID:
    number: int

    def get_id(self) -> int:
        return self.number

    def to_string(self) -> str:
        return str(self)

    def equals(self, other: object) -> bool:
        return self == other

    def compare_to(self, other: Any) -> int:
        return int(self > other) - int(self < other)


def _fields(name: str, kind: str, tail: str) -> tuple[str, ...]:
    if match := re.fullmatch(f"{kind.lower()}_([^_]*)_([0-9]+){tail}", name):
        return match.groups()
    raise IllegalArgumentException(f"{kind} id {name!r} is not properly formed")


@attrs.frozen(order=True)
class JobID(_ID):
    identifier: str = ""
    number: int = 0

    @staticmethod
    def for_name(name: str) -> JobID:
        identifier, number = _fields(name, "Job", "")
        return JobID(identifier, int(number))

    def get_jt_identifier(self) -> str:
        return self.identifier

    def hash_code(self) -> int:
        return native.wrap(Text(self.identifier).hash_code() + self.number, 32)

    def __str__(self) -> str:
        return f"job_{self.identifier}_{self.number:04}"


def _as_type(kind: TaskType | bool) -> TaskType:
    """The old API says whether the task is a map."""
    return kind if isinstance(kind, TaskType) else TaskType.MAP if kind else TaskType.REDUCE


@attrs.frozen(order=True)
class TaskID(_ID):
    job: JobID = JobID()
    kind: TaskType = attrs.field(default=TaskType.REDUCE, converter=_as_type, order=list(TaskType).index)
    number: int = 0

    @staticmethod
    def for_name(name: str) -> TaskID:
        identifier, job, kind, number = _fields(name, "Task", "_([mrsct])_([0-9]+)")
        return TaskID(JobID(identifier, int(job)), TaskType(kind), int(number))

    def get_job_id(self) -> JobID:
        return self.job

    def get_task_type(self) -> TaskType:
        return self.kind

    def is_map(self) -> bool:
        return self.kind is TaskType.MAP

    def hash_code(self) -> int:
        return native.wrap(self.job.hash_code() * 524287 + self.number, 32)

    def __str__(self) -> str:
        return f"task{str(self.job).removeprefix('job')}_{self.kind.value}_{self.number:06}"


@attrs.frozen(order=True, init=False)
class TaskAttemptID(_ID):
    task: TaskID
    number: int

    def __init__(self, first: TaskID | str | None = None, *rest: Any) -> None:
        """TaskAttemptID(task, number), or TaskAttemptID(identifier, job number, type, task number, number)."""
        if isinstance(first, str):
            first = TaskID(JobID(first, rest[0]), rest[1], rest[2])
        self.__attrs_init__(first or TaskID(), rest[-1] if rest else 0)

    @staticmethod
    def for_name(name: str) -> TaskAttemptID:
        identifier, job, kind, task, number = _fields(name, "Attempt", "_([mrsct])_([0-9]+)_([0-9]+)")
        return TaskAttemptID(identifier, int(job), TaskType(kind), int(task), int(number))

    def get_task_id(self) -> TaskID:
        return self.task

    def get_job_id(self) -> JobID:
        return self.task.job

    def get_task_type(self) -> TaskType:
        return self.task.kind

    def is_map(self) -> bool:
        return self.task.is_map()

    def hash_code(self) -> int:
        return native.wrap(self.task.hash_code() * 5 + self.number, 32)

    def __str__(self) -> str:
        return f"attempt{str(self.task).removeprefix('task')}_{self.number}"
