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
from mrcore.engines.spark.board import Board, Pulse
from mrcore.engines.spark.messages import Assignment, Order, Report, Surroundings
from mrcore.errors import HadoopError, format_exception
from mrcore.formats.splits import files_of
from mrcore.fs.path import home
from mrcore.ids import TaskType
from mrcore.shipping import apart, snapshot
from mrcore.shipping.owners import is_library_file
from mrcore.spec import JobSpec
from mrcore.task import tasks
from mrcore.task.attempt import Attempt
from mrcore.task.commit import Staging
from mrcore.task.tasks import HasRuns, Task

_BOARD_SECONDS = 0.5
_BOARD_SHARE = 0.01  # Of a task's time, on slow storage.
_ATTEMPTS_APART = 1000  # As Hadoop numbers attempts after a restart.
_ADVICE = "Put it on storage that the driver and every executor see at the same path"


@attrs.frozen
class Cargo:
    """What an order's snapshot holds."""

    spec: JobSpec
    staging: Staging | None
    shared: Sequence[object]
    """The classes of the splits."""


@attrs.frozen
class Duty:
    order: Order
    work: Assignment | int
    """A map, or the number of a reducer."""
    spills: Sequence[HasRuns]
    scratch: str
    cached: Sequence[str]
    libraries: Sequence[str]
    tries: int
    """How often Spark has tried this task before."""
    tag: str
    """Tells this try from every other."""

    @property
    def stand_in(self) -> str:
        """The working folder, where the executor does not have the driver's."""
        return os.path.join(self.scratch, "folder")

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
    if os.path.isdir(duty.stand_in) and (strays := ", ".join(sorted(os.listdir(duty.stand_in)))):
        print(f"{task}: {_executor()} cannot see the driver's folder, so these are not kept: {strays}", file=sys.stderr)


def _settle_in(driver: Surroundings, duty: Duty) -> None:
    home.folder = driver.path_folder
    try:
        os.chdir(driver.folder)
    except OSError:
        os.mkdir(duty.stand_in)
        os.chdir(duty.stand_in)
        home.folder = home.folder or driver.folder
    os.environ.update(driver.variables)
    time.tzset()
    sys.argv[:] = driver.arguments
    sys.path[:] = [
        *duty.libraries,
        *sys.path,
        *(path for path in driver.search_path if not is_library_file(path + os.sep)),
    ]
    os.umask(driver.umask)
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
        self._board = Board.within(task.staging, task.spec.conf) if task.staging else None
        self._next_visit = time.monotonic() + _BOARD_SECONDS

    def report(self, tag: str) -> Report:
        staging = self._task.staging and self._task.staging.tagged(tag)
        task = attrs.evolve(self._task, staging=staging)
        try:
            with self._tidying(task):
                self._check_paths()
                return Report(task.id, tag, list(self.see_through([task], Counters())))
        except flow.JobKilled:
            raise
        except (HadoopError, OSError) as error:
            return Report(task.id, failure=str(error) if isinstance(error, flow.JobFailure) else f"{task}: {error}")

    @contextlib.contextmanager
    def _tidying(self, task: Task) -> Iterator[None]:
        try:
            yield
        finally:
            if self._board and task.staging:
                self._board.withdraw(task.id)
                if not self._board.is_open():
                    self._board.close()
                    task.staging.discard_late_work()
            if task.links:
                task.links.keep_new_files()

    def _check_paths(self) -> None:
        task = self._task
        for path in files_of([task.split]):
            if not path.get_file_system(task.spec.conf).exists(path):
                raise flow.JobFailure(f"{task}: {_executor()} cannot see the input {path}. {_ADVICE}")
        if self._board and not self._board.is_open():
            raise flow.JobFailure(f"{task}: {_executor()} cannot see the output {task.spec.output}. {_ADVICE}")

    def _report(self, tasks: Sequence[Task], finished: int, counters: Counters) -> None:
        """Also stops a task whose job is over. Spark takes seconds to pass that on, and then kills without warning."""
        if self._board and (start := time.monotonic()) > self._next_visit:
            if not self._board.is_open():
                raise flow.JobFailure(f"{self._task}: the job's temporary output was removed while the task ran")
            for running in self._running:
                self._board.post(self._task.id, Pulse(running.beat.progress, running.beat.counters))
            self._next_visit = start + max(_BOARD_SECONDS, (time.monotonic() - start) / _BOARD_SHARE)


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
