"""The local engine, as the driver sees it: a coordinator process, started by fork or by spawn."""

from __future__ import annotations

import functools
import math
import os
import signal
import sys
import time
from collections.abc import Callable

from mrcore import flow
from mrcore.conf import Configuration
from mrcore.engines import inherited, processes
from mrcore.engines.coordinator import Pool, coordinate
from mrcore.errors import IllegalArgumentException
from mrcore.spec import JobSpec

WORKERS = "mrport.workers"
START_METHOD = "mrport.start.method"
_STOP_SECONDS = 1.7  # For the coordinator to stop the tasks and remove their files.
_REMOTE_STOP_SECONDS = 20


class LocalJob:
    def __init__(self, spec: JobSpec) -> None:
        main = functools.partial(coordinate, spec, self._engine(spec), os.getpid())
        if _start_method(spec.conf) == "fork":
            with inherited.writers_flushed():
                self._child = processes.Child.fork(main)
        else:
            from mrcore.engines.spawn import spawn

            self._child = spawn(main, spec.conf)
        self.outcome: flow.Outcome | None = None
        self.progress = flow.Progress()
        self._spec = spec
        self._last_word: flow.Outcome | None = None
        self._publication: flow.Publication | None = None
        self._deadline = math.inf

    def _engine(self, spec: JobSpec) -> Callable[[int, processes.Outbox], flow.Engine]:
        """What makes the engine, in the coordinator."""
        return functools.partial(Pool, spec, _workers(spec.conf))

    def wait(self, seconds: float) -> None:
        processes.wait_for_any([self._child], seconds)

    def hear(self, message: flow.Progress | flow.Publication | flow.Outcome) -> None:
        if isinstance(message, flow.Progress):
            self.progress = self.progress.then(message)
        elif isinstance(message, flow.Publication):
            self._publication = message
        else:
            self._last_word = message

    def update(self) -> None:
        for message in self._child.receive():
            self.hear(message)
        if self._child.status is not None:
            self.outcome = self.outcome or self._last_word or self._after_death()
        elif time.monotonic() > self._deadline:
            self._child.signal(signal.SIGKILL)

    def _after_death(self) -> flow.Outcome:
        if outcome := flow.salvage(self._spec, self._publication):
            return outcome
        if self._deadline < math.inf:
            return flow.Outcome({}, "it was stopped", killed=True)
        return flow.Outcome({}, f"its coordinator {self._child.cause_of_death()}")

    def kill(self) -> None:
        patience = _REMOTE_STOP_SECONDS if self._spec.output and self._spec.output.is_remote() else _STOP_SECONDS
        self._deadline = min(self._deadline, time.monotonic() + patience)
        self._child.signal(signal.SIGTERM)


def _workers(conf: Configuration) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = conf.get_int(WORKERS, cores)
    if count < 1:
        raise IllegalArgumentException(f"{WORKERS} must be at least 1, not {count}")
    return count


def _start_method(conf: Configuration) -> str:
    """The setting, else what the program chose for multiprocessing, else what is safe on this system."""
    multiprocessing = sys.modules.get("multiprocessing")
    chosen = multiprocessing.get_start_method(allow_none=True) if multiprocessing else None
    method = conf.get_trimmed(START_METHOD) or chosen or ("fork" if sys.platform == "linux" else "spawn")
    if method not in ("fork", "spawn", "forkserver"):
        raise IllegalArgumentException(f"{START_METHOD} must be fork or spawn, not {method!r}")
    return method
