"""What the processes of a job on Spark tell each other."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import attrs

from mrcore.ids import TaskID
from mrcore.shipping.sources import Sources
from mrcore.task.tasks import TaskResult


@attrs.frozen
class Surroundings:
    """What tasks take from the driver's process, besides its modules."""

    folder: str
    path_folder: str | None
    """Where relative Paths start, if the driver has moved that."""
    search_path: Sequence[str]
    arguments: Sequence[str]
    variables: Mapping[str, str]
    umask: int


@attrs.frozen
class Order:
    """A job, as every task gets it. Only a supervisor opens the snapshot."""

    snapshot: bytes
    sources: Sources
    surroundings: Surroundings
    our_modules: Sequence[str]
    """Those that the driver has imported."""
    maps: int
    reducers: int
    local_dirs: str | None


@attrs.frozen
class Assignment:
    """One map task."""

    number: int
    rank: int
    """Its place in input order."""
    split: bytes


@attrs.frozen
class Request:
    """From the coordinator to the driver."""

    order: Order
    assignments: Sequence[Assignment]
    cached: Sequence[str]
    """The coordinator's copies of the cache's entries."""
    board: str | None
    """Its folder. A job with no output has none."""
    reply_to: str


@attrs.frozen
class Report:
    """How a task ended on one executor."""

    task: TaskID | None = None
    tag: str = ""
    """That of its work folder."""
    results: Sequence[TaskResult] = ()
    """The last one counts. Any before it found bad records."""
    failure: str | None = None


@attrs.frozen
class News:
    """Sent to the driver as a task ends. It may come twice, so nothing but progress is counted from it."""

    report: Report
    output: str
    errors: str
    notice: str | None


@attrs.frozen
class Yield:
    """What a task of the last stage returns."""

    reports: Sequence[Report]
    """Its own, and those of the maps that report through it."""
    inputs: int = 0
    """A checksum of the whole output of the map attempts that it read from."""


@attrs.frozen
class Verdict:
    """From the driver to the coordinator."""

    reports: Sequence[Report] = ()
    failure: str | None = None
