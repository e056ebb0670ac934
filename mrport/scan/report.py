"""What a scan found, as plain data."""

from collections.abc import Iterable
from enum import StrEnum

from attrs import frozen

from mrport.findings import Finding, in_order

LANGUAGES = ("java", "python")
"""What a job can be ported to."""


class Status(StrEnum):
    PORTS = "ports"
    BLOCKED = "blocked"
    NOT_NEEDED = "not-needed"


@frozen
class Target:
    """What `mrport port --to` would say."""

    status: Status
    blockers: tuple[Finding, ...] = ()

    @classmethod
    def of(cls, blockers: Iterable[Finding]) -> "Target":
        found = in_order(blockers)
        return cls(Status.BLOCKED if found else Status.PORTS, found)


@frozen
class Job:
    name: str
    """A Java class's full name, or a Python file's."""
    language: str
    api: str
    """`old`, `new` or `both`."""
    runs: bool
    """False for tasks that no driver in the tree reaches, and for a file that does not parse."""
    files: tuple[str, ...]
    """Its own file, and then those that it reaches."""
    targets: dict[str, Target]
    broken: tuple[Finding, ...]
    """What is wrong with it as it stands."""
    missing: tuple[Finding, ...] = ()
    """Classes that must come from a jar, or from source that is not in the tree."""


@frozen
class Scan:
    jobs: tuple[Job, ...] = ()
    unread: tuple[Finding, ...] = ()
    """Files that could not be read or parsed, and that belong to no job."""
    files: int = 0
    lines: int = 0

    def __add__(self, other: "Scan") -> "Scan":
        jobs = sorted(self.jobs + other.jobs, key=lambda job: (job.files[0], job.name))
        return Scan(
            tuple(jobs), in_order(self.unread + other.unread), self.files + other.files, self.lines + other.lines
        )


def api_name(old: bool, new: bool) -> str:
    return "both" if old and new else "old" if old else "new"
