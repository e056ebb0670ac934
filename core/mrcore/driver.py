"""Submitting a job, and following it to its end."""

from __future__ import annotations

import atexit
import contextlib
import copy
import itertools
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Protocol

import attrs

from mrcore import engines, flow, redaction
from mrcore.conf import Configuration
from mrcore.counters import Counters, Totals, user_totals
from mrcore.engines.inline import InlineJob
from mrcore.engines.local import START_METHOD, WORKERS, LocalJob
from mrcore.errors import IllegalArgumentException
from mrcore.ids import JobID
from mrcore.settings import ConfView
from mrcore.spec import JobSpec
from mrcore.status import JobStatus, State

ENGINE = "mrport.engine"
_ENVIRONMENT = {
    ENGINE: "MRPORT_ENGINE",
    WORKERS: "MRPORT_WORKERS",
    START_METHOD: "MRPORT_START_METHOD",
    "spark.master": "MRPORT_MASTER",
}
_POLL_SECONDS = 0.1


class EngineJob(Protocol):
    outcome: flow.Outcome | None
    progress: flow.Progress

    def wait(self, seconds: float) -> None:
        """Wait up to so long for news. Several threads may do so at once."""

    def update(self) -> None:
        """Bring `outcome` and `progress` up to date, without waiting."""

    def kill(self) -> None:
        """Start to stop the job."""


def _spark_job(spec: JobSpec) -> EngineJob:
    from mrcore.engines.spark import session

    current = session.session_for(session.settings_in(spec.conf))  # It says so if pyspark is missing.
    from mrcore.engines.spark.job import SparkJob

    return SparkJob(spec, current)


_ENGINES: dict[str, Callable[[JobSpec], EngineJob]] = {"local": LocalJob, "inline": InlineJob, "spark": _spark_job}


@attrs.frozen
class JobReport:
    name: str
    failure: str | None
    output: str | None
    reducers: int
    counters: Totals
    spec: JobSpec = attrs.field(repr=False, eq=False)

    @property
    def successful(self) -> bool:
        return self.failure is None

    @property
    def user_counters(self) -> Totals:
        return user_totals(self.counters)


preparers: list[Callable[[Configuration], None]] = []
"""Each is called with a job's private configuration, at submit."""
listeners: list[Callable[[JobReport], None]] = []
"""Each is called in the driver, when a job is seen to have ended."""

_numbers = itertools.count(1)
_unfinished: list[Submission] = []
# One job starts at a time. A fork would inherit, for ever, the locks that another thread's submit holds.
_starting = threading.RLock()


class Submission:
    """A submitted job. Any thread may ask about it."""

    def __init__(self, job_conf: Configuration) -> None:
        conf = copy.copy(job_conf)
        for key, variable in _ENVIRONMENT.items():
            if os.environ.get(variable):
                conf.set_if_unset(key, os.environ[variable])
        if engines.is_spark_submit():
            conf.set_if_unset(ENGINE, "spark")
        for prepare in preparers:
            prepare(conf)
        engine = conf.get_trimmed(ENGINE, "local")
        if engine not in _ENGINES:
            raise IllegalArgumentException(f"{ENGINE} must be one of {', '.join(_ENGINES)}, not {engine!r}")
        self._lock = threading.RLock()
        self._report: JobReport | None = None
        self._prints_failure = True
        self._started, self._finished = _now(), 0
        with _starting:
            self.spec = JobSpec.from_conf(conf, JobID(f"local{os.getpid()}", next(_numbers)))
            self._job = _ENGINES[engine](self.spec)
            _unfinished.append(self)
        _swap_termination(signal.SIG_DFL, _terminate)

    def report(self, seconds: float = 0.0) -> JobReport | None:
        """How the job ended, waiting up to so long. None while it runs."""
        if seconds and self._report is None:
            self._job.wait(seconds)
        with self._lock:
            if self._report is None:
                self._job.update()
                if self._job.outcome and self._report is None:  # A signal handler may have got there first.
                    self._finish(self._job.outcome)
            return self._report

    def _finish(self, outcome: flow.Outcome) -> None:
        spec = self.spec
        failure = outcome.failure and redaction.masked(f"Job {spec.name} failed: {outcome.failure}")
        output = spec.output.place() if spec.output else None
        self._finished = _now()
        self._report = JobReport(spec.name, failure, output, spec.reducers, outcome.counters, spec)
        if failure and self._prints_failure and not outcome.killed:
            _say(f"{failure}\n")
        for listener in listeners:
            listener(self._report)
        _forget(self)

    def wait(self, *, verbose: bool = False, prints_failure: bool = True) -> JobReport:
        """Wait for the end. If the wait is interrupted, as by Ctrl-C, the job is stopped first."""
        self._prints_failure = prints_failure
        live = verbose and _has_terminal()
        try:
            while (report := self.report(_POLL_SECONDS)) is None:
                if _ended_by_interrupt():
                    self._job.kill()
                if live and (progress := self._job.progress) != flow.Progress():
                    _say(f"{self.spec.name:.30}: map {progress.map:.0%} reduce {progress.reduce:.0%}")
        except BaseException:
            self.kill()
            raise
        finally:
            if live:
                _say("")
        if verbose and report.successful:
            _say(f"Job {report.name} completed successfully\n{self.counters()}\n")
        return report

    def kill(self) -> None:
        """Stop the job, and wait until its processes and files are gone."""
        self._job.kill()
        while self.report(_POLL_SECONDS) is None:
            pass

    def state(self) -> State:
        if self.report() is None or (outcome := self._job.outcome) is None:
            return State.RUNNING
        return State.KILLED if outcome.killed else State.FAILED if outcome.failure else State.SUCCEEDED

    def is_successful(self) -> bool:
        return self.state() is State.SUCCEEDED

    def was_killed(self) -> bool:
        return self.state() is State.KILLED

    def failure(self) -> str:
        report = self.report()
        return (report and report.failure) or ""

    def progress(self) -> flow.Progress:
        return flow.Progress(1.0, 1.0) if self.is_successful() else self._job.progress

    def counters(self) -> Counters:
        """While the job runs, these include what its running tasks have counted so far."""
        counters, report = Counters(sys.maxsize), self.report()
        for totals in [report.counters] if report else self._job.progress.counters:
            counters.add(totals)
        return counters

    def status(self) -> JobStatus:
        state, progress, job = self.state(), self.progress(), ConfView(self.spec.conf)
        return JobStatus(
            id=self.spec.id,
            name=job.get_job_name(),
            user=job.get_user() or "",
            queue=job.get_queue_name(),
            priority=job.get_job_priority(),
            state=state,
            mapped=progress.map,
            reduced=progress.reduce,
            started=self._started,
            finished=self._finished,
            failure=self.failure(),
        )


class JobControls:
    """What a driver can ask of its job, in either API."""

    def _submitted(self) -> Submission:
        raise NotImplementedError

    def is_complete(self) -> bool:
        return self._submitted().report() is not None

    def is_successful(self) -> bool:
        return self._submitted().is_successful()

    def setup_progress(self) -> float:
        return self._submitted().status().get_setup_progress()

    def map_progress(self) -> float:
        return self._submitted().progress().map

    def reduce_progress(self) -> float:
        return self._submitted().progress().reduce

    def cleanup_progress(self) -> float:
        return self._submitted().status().get_cleanup_progress()

    def get_counters(self) -> Counters:
        return self._submitted().counters()

    def get_failure_info(self) -> str:
        return self._submitted().failure()

    def kill_job(self) -> None:
        self._submitted().kill()

    def is_retired(self) -> bool:
        return False

    # Hadoop's local runner keeps no web pages and no record of single tasks either.

    def get_tracking_url(self) -> str:
        return ""

    get_history_url = get_job_file = get_tracking_url

    def get_task_completion_events(self, start: int = 0, count: int = 10) -> list[object]:
        return []

    def get_task_diagnostics(self, attempt: object) -> list[str]:
        return []


def _now() -> int:
    return time.time_ns() // 10**6


def _has_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def _say(text: str) -> None:
    """Write in place of the line of progress."""
    print("\r\x1b[K" * _has_terminal() + text, end="", file=sys.stderr, flush=True)


def _forget(job: Submission) -> None:
    with contextlib.suppress(ValueError):
        _unfinished.remove(job)
    if not _unfinished:
        _swap_termination(_terminate, signal.SIG_DFL)


def _swap_termination(old: Callable[..., None] | signal.Handlers, new: Callable[..., None] | signal.Handlers) -> None:
    """A handler that the program has set stays. Without ours, coordinators see that the driver is gone."""
    if threading.current_thread() is threading.main_thread() and signal.getsignal(signal.SIGTERM) == old:
        signal.signal(signal.SIGTERM, new)


def _terminate(number: int, frame: object) -> None:
    """Die of SIGTERM as usual, but only once nothing is left of the jobs."""
    try:
        _kill_all()
    finally:
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)


def _kill_all() -> None:
    jobs = list(_unfinished)
    for job in jobs:
        job._job.kill()
    for job in jobs:
        job.kill()


def _ended_by_interrupt() -> bool:
    """Whether Ctrl-C has ended the main thread, so that the program only waits for its jobs."""
    return isinstance(getattr(sys, "last_value", None), KeyboardInterrupt) and not threading.main_thread().is_alive()


@atexit.register
def wait_for_all() -> None:
    """A driver that submits a job and ends still gets its output, as on Hadoop."""
    try:
        while _unfinished and not _ended_by_interrupt():
            job = _unfinished[0]
            job.wait()
            _forget(job)
    finally:
        _kill_all()


def _after_fork() -> None:
    global _starting
    _starting = threading.RLock()
    _unfinished.clear()


os.register_at_fork(after_in_child=_after_fork)
