"""The process that sees one task through on an executor. It loads the job, and forks each attempt as locally."""

from __future__ import annotations

import contextlib
import os
import socket
import sys
import time
from collections.abc import Iterator, Sequence

import attrs

from mrcore import cache, flow
from mrcore.counters import Counters
from mrcore.engines import processes
from mrcore.engines.coordinator import Pool, take_charge
from mrcore.engines.spark.messages import Assignment, Order, Report, Surroundings
from mrcore.errors import HadoopError, format_exception
from mrcore.formats.splits import files_of
from mrcore.fs import Path
from mrcore.fs.path import home
from mrcore.ids import TaskType
from mrcore.shipping import apart, snapshot
from mrcore.shipping.owners import is_library_file
from mrcore.spec import JobSpec
from mrcore.task import tasks
from mrcore.task.attempt import Attempt
from mrcore.task.commit import Staging
from mrcore.task.spills import Spill
from mrcore.task.tasks import Task

_BEACON_SECONDS = 1.0
_ATTEMPTS_APART = 1000  # As Hadoop numbers attempts after a restart.
_ADVICE = "Put it on storage that the driver and every executor see at the same path"


@attrs.frozen
class Cargo:
    """What an order's snapshot holds."""

    spec: JobSpec
    staging: Staging | None
    shared: Sequence[object]
    """The classes of the splits."""


def beacon(staging: Staging) -> Path:
    """A file that exists while the job wants its tasks. An executor that finds it shares the output's storage."""
    return Path(staging.work_folder("_running"))


@attrs.frozen
class Duty:
    order: Order
    work: Assignment | int
    """A map, or the number of a reducer."""
    spills: Sequence[Spill]
    scratch: str
    cached: Sequence[str]
    libraries: Sequence[str]
    tries: int
    """How often Spark has tried this task before."""
    tag: str
    """Tells this try from every other."""

    def log(self, descriptor: int) -> str:
        return os.path.join(self.scratch, f"printed-{descriptor}")


def supervise(duty: Duty, worker: int, pipe: int) -> None:
    """Sends a Report, unless it is stopped from outside, after which it is for Spark to try again."""
    for descriptor in (1, 2):
        with open(duty.log(descriptor), "ab") as log:
            os.dup2(log.fileno(), descriptor)
    try:
        _settle_in(duty.order.surroundings, duty)
        task = _load(duty)
    except Exception as error:
        processes.send(pipe, Report(failure=f"{_executor()} cannot load the job:\n{format_exception(error).rstrip()}"))
        return
    outbox = take_charge(pipe)
    with contextlib.suppress(flow.JobKilled):
        outbox.send(_Supervisor(task, worker, outbox).report(duty.tag))


def _settle_in(driver: Surroundings, duty: Duty) -> None:
    home.folder = driver.path_folder
    try:
        os.chdir(driver.folder)
    except OSError:
        os.mkdir(stand_in := os.path.join(duty.scratch, "folder"))
        os.chdir(stand_in)
        home.folder = home.folder or driver.folder
    os.environ.update(driver.variables)
    sys.argv[:] = driver.arguments
    sys.path[:] = [
        *duty.libraries,
        *sys.path,
        *(path for path in driver.search_path if not is_library_file(path + os.sep)),
    ]
    sys.setrecursionlimit(driver.recursion_limit)
    duty.order.sources.install()
    tasks.wrappers.append(_naming_the_host)


def _load(duty: Duty) -> Task:
    cargo: Cargo = snapshot.loads(duty.order.snapshot)
    spec, work = cargo.spec, duty.work
    links = cache.link(spec.cached, duty.cached, spec.conf, duty.scratch) if spec.cached else None
    plan = flow.Plan(spec, duty.scratch, cargo.staging, links, Counters())
    if isinstance(work, Assignment):
        task = plan.task(TaskType.MAP, work.number, split=apart.load_one(work.split, cargo.shared))
    else:
        task = plan.task(TaskType.REDUCE, work, spills=duty.spills)
    return attrs.evolve(task, first_attempt=duty.tries * _ATTEMPTS_APART)


class _Supervisor(Pool):
    def __init__(self, task: Task, worker: int, outbox: processes.Outbox) -> None:
        super().__init__(task.spec, 1, worker, outbox)
        self._task = task
        self._looked = time.monotonic()

    def report(self, tag: str) -> Report:
        staging = self._task.staging
        task = attrs.evolve(self._task, staging=staging and staging.tagged(tag))
        try:
            self._check_paths()
            return Report(task.id, tag, list(self.see_through([task], Counters())))
        except flow.JobKilled:
            raise
        except (HadoopError, OSError) as error:
            return Report(task.id, failure=str(error) if isinstance(error, flow.JobFailure) else f"{task}: {error}")
        finally:
            if task.links:
                task.links.keep_new_files()
            if task.staging and not self._is_wanted():
                task.staging.discard_late_work()

    def _sees(self, path: Path) -> bool:
        return path.get_file_system(self._task.spec.conf).exists(path)

    def _is_wanted(self) -> bool:
        return not self._task.staging or self._sees(beacon(self._task.staging))

    def _check_paths(self) -> None:
        for path in files_of([self._task.split]):
            if not self._sees(path):
                raise flow.JobFailure(f"{self._task}: {_executor()} cannot see the input {path}. {_ADVICE}")
        if not self._is_wanted():
            raise flow.JobFailure(
                f"{self._task}: {_executor()} cannot see the output {self._task.spec.output}. {_ADVICE}"
            )

    def _check_wanted(self) -> None:
        """Spark takes seconds to pass on that a job is over, and then kills without warning."""
        super()._check_wanted()
        if time.monotonic() - self._looked > _BEACON_SECONDS:
            self._looked = time.monotonic()
            if not self._is_wanted():
                raise flow.JobFailure(f"{self._task}: the job's temporary output was removed while the task ran")


@contextlib.contextmanager
def _naming_the_host(task: Task, attempt: Attempt) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        error.add_note(
            f"If the driver has that file, {_executor()} cannot see it. {_ADVICE}, or in the distributed cache."
        )
        raise


def _executor() -> str:
    return f"the Spark executor on {socket.gethostname()}"
