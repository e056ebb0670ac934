"""The process that runs one job.

It holds the job's modules as they stood at submit, and forks a fresh process from them for each attempt. It
outlives a driver that is killed just long enough to stop the tasks and remove their files.
"""

from __future__ import annotations

import collections
import contextlib
import functools
import gc
import os
import signal
import time
from collections.abc import Callable, Generator, Iterator, Sequence

import attrs

from mrcore import flow
from mrcore.counters import Counters
from mrcore.engines import groups, inherited, processes, worker
from mrcore.settings import ConfView
from mrcore.spec import TIMEOUT, JobSpec
from mrcore.task.failure import whereabouts
from mrcore.task.tasks import Task, TaskResult

_POLL_SECONDS = 0.1
_GRACE_SECONDS = 1.2  # For a stopped task's end hook.
_HOOK_SECONDS = 0.25  # For a committer's hook, in a job that was stopped.


def coordinate(spec: JobSpec, engine: Callable[[int, processes.Outbox], flow.Engine], driver: int, pipe: int) -> None:
    outbox = take_charge(pipe)
    outbox.send(flow.run_job(spec, engine(driver, outbox)))


def take_charge(pipe: int) -> processes.Outbox:
    """Ready a new process to fork attempts and to outlive its parent."""
    gc.freeze()  # Collections in the tasks would otherwise copy every page of the driver's objects.
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)  # Filters often reset it, and a dead driver must not be fatal.
    groups.leave_terminal()
    return processes.Outbox(pipe)


class Stoppable(flow.Engine):
    """An engine in a child process. It stops when it is signalled, or when its parent is gone."""

    def __init__(self, parent: int, outbox: processes.Outbox) -> None:
        self._parent, self._outbox = parent, outbox
        self._stopped = False
        processes.handle_stop_signals(self._stop)

    def _stop(self, number: int, frame: object) -> None:
        self._stopped = True

    def _check_wanted(self) -> None:
        if self._stopped or os.getppid() != self._parent:
            raise flow.JobKilled("it was stopped")

    @contextlib.contextmanager
    def interruptible(self) -> Iterator[None]:
        previous = signal.signal(signal.SIGALRM, lambda number, frame: self._check_wanted())
        signal.setitimer(signal.ITIMER_REAL, _HOOK_SECONDS, _HOOK_SECONDS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, previous)

    def announce(self, publication: flow.Publication) -> None:
        self._outbox.queue(publication)


@attrs.frozen
class _Try:
    task: Task
    deaths: tuple[int | None, ...] = ()
    """For each earlier attempt, the record that it died on, if that is known."""

    @property
    def number(self) -> int:
        return len(self.deaths)


@attrs.define
class _Running:
    work: _Try
    child: groups.Group
    last_active: float
    beat: worker.Heartbeat = attrs.Factory(worker.Heartbeat)
    result: TaskResult | worker.Failure | worker.Interrupted | None = None
    timed_out: bool = False

    def update(self) -> None:
        for message in self.child.receive():
            if isinstance(message, worker.Heartbeat):
                if message != self.beat:
                    self.beat, self.last_active = message, time.monotonic()
            elif not isinstance(self.result, worker.Failure):
                self.result = message


class Pool(Stoppable):
    def __init__(self, spec: JobSpec, workers: int, parent: int, outbox: processes.Outbox) -> None:
        super().__init__(parent, outbox)
        self._job = ConfView(spec.conf)
        self._workers = workers
        self._timeout = spec.task_timeout
        self._shared_files = inherited.shared_files()
        self._running: list[_Running] = []
        self._reported = time.monotonic()
        if signal.getsignal(signal.SIGTSTP) != signal.SIG_IGN:
            signal.signal(signal.SIGTSTP, self._suspend)

    def _suspend(self, number: int, frame: object) -> None:
        """Ctrl-Z reaches only the terminal's own process group."""
        self._signal_all(signal.SIGSTOP)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        signal.signal(number, self._suspend)
        self._signal_all(signal.SIGCONT)
        for running in self._running:
            running.last_active = time.monotonic()

    def _signal_all(self, number: int) -> None:
        for running in self._running:
            running.child.signal_all(number)

    def schedule(self, tasks: Sequence[Task], counters: Counters) -> Generator[TaskResult, None, None]:
        waiting = collections.deque(map(_Try, tasks))
        try:
            while waiting or self._running:
                while waiting and len(self._running) < self._workers:
                    self._start(waiting.popleft())
                for ended in self._wait():
                    sequel = ended.result if isinstance(ended.result, TaskResult) else self._after_death(ended)
                    if isinstance(sequel, TaskResult):
                        yield sequel
                    else:
                        waiting.appendleft(sequel)
                self._report(tasks, len(tasks) - len(waiting) - len(self._running), counters)
            self._check_wanted()
        finally:
            self._stop_all()

    def _start(self, work: _Try) -> None:
        main = functools.partial(self._be_worker, work)
        inherited.freeze()
        self._running.append(_Running(work, groups.Group.start(main), time.monotonic()))

    def _be_worker(self, work: _Try, pipe: int) -> None:
        # So that each pipe breaks when the process at its other end dies.
        os.close(self._outbox.descriptor)
        while self._running:
            self._running.pop().child.close()
        worker.run_attempt(work.task, work.number, self._shared_files, pipe)

    def _wait(self) -> list[_Running]:
        """The attempts that end within a short wait."""
        ended = self._collect()
        self._check_wanted()
        for running in self._running:
            if 0 < self._timeout < time.monotonic() - running.last_active - worker.HEARTBEAT_SECONDS:
                running.timed_out = True
                running.child.signal_all(signal.SIGKILL)
        return ended

    def _collect(self) -> list[_Running]:
        processes.wait_for_any((running.child for running in self._running), _POLL_SECONDS)
        for running in self._running:
            running.update()
        ended = [running for running in self._running if running.child.status is not None]
        self._running = [running for running in self._running if running.child.status is None]
        return ended

    def _after_death(self, ended: _Running) -> _Try | TaskResult:
        """A task whose process died gets another attempt. One that raised would only raise again."""
        task, number = ended.work.task, ended.work.number
        if isinstance(ended.result, worker.Failure):
            raise flow.JobFailure(f"{task}: {ended.result.text}")
        deaths = (*ended.work.deaths, task.record_in_hand(number))
        if task.spec.has_committer and ended.result is None:
            with self.interruptible():
                task.abort(number)
        task.discard(number)
        place = "".join(f"\n  {name}: {text}" for name, text in whereabouts(task.attempt(number)).items())
        cause = f"its process {self._cause_of_death(ended)}"
        if result := task.blame_record(number, deaths, cause + place):
            return result
        most = self._job.get_max_map_attempts() if task.id.is_map() else self._job.get_max_reduce_attempts()
        if len(deaths) < most:
            return _Try(task, deaths)
        raise flow.JobFailure(f"{task}: {cause}, in attempt {len(deaths)} of {len(deaths)}{place}")

    def _cause_of_death(self, ended: _Running) -> str:
        if ended.timed_out:
            return f"made no progress for {self._timeout:g} seconds, the limit that {TIMEOUT} sets"
        if isinstance(ended.result, worker.Interrupted):
            return f"was stopped by {ended.result.signal_name}"
        return ended.child.cause_of_death()

    def _report(self, tasks: Sequence[Task], finished: int, counters: Counters) -> None:
        if time.monotonic() - self._reported >= _POLL_SECONDS:
            self._reported = time.monotonic()
            beats = [running.beat for running in self._running]
            done = (finished + sum(beat.progress for beat in beats)) / len(tasks)
            shares = (done, 0.0) if tasks[0].id.is_map() else (1.0, done)
            self._outbox.offer(flow.Progress(*shares, [counters.totals(), *(beat.counters for beat in beats)]))

    def _stop_all(self) -> None:
        deadline = time.monotonic() + _GRACE_SECONDS
        for running in self._running:
            running.child.signal(signal.SIGTERM)
        while self._running:
            if time.monotonic() > deadline:
                self._signal_all(signal.SIGKILL)
            self._collect()
