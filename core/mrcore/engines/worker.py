"""The process that runs one attempt, and then ends."""

from __future__ import annotations

import _thread
import os
import signal
import threading

import attrs

from mrcore.counters import Totals
from mrcore.engines import processes
from mrcore.engines.inherited import SharedFile, flush_writers
from mrcore.engines.interruption import Interruption
from mrcore.engines.printing import keep_lines_whole
from mrcore.task.attempt import Attempt
from mrcore.task.failure import describe_failure
from mrcore.task.tasks import Task, TaskResult

HEARTBEAT_SECONDS = 0.2


@attrs.frozen
class Heartbeat:
    """It changes whenever the task gets anything done."""

    progress: float = 0.0
    pulses: int = 0
    counters: Totals = attrs.Factory(dict)


@attrs.frozen
class Failure:
    text: str


@attrs.frozen
class Interrupted:
    """Whatever the attempt went on to do, it may have dropped the record that it had in hand."""

    signal_name: str


def run_attempt(task: Task, number: int, inherited: list[SharedFile], pipe: int) -> None:
    for file in inherited:
        file.reopen()
    keep_lines_whole()
    attempt, interruption, sending, pid = task.attempt(number), Interruption(), threading.Lock(), os.getpid()
    _thread.start_new_thread(_beat, (attempt, interruption, pipe, sending))  # A Thread would cost a short task dearly.
    result: TaskResult | Failure | Interrupted
    try:
        with interruption:
            result = task.run(attempt)
            flush_writers()
    except BaseException as error:
        result = Failure(describe_failure(error, attempt))
    if os.getpid() != pid:
        result = Failure("a process that the task forked went on to write the task's output; end it with os._exit")
    else:
        processes.flush_standard_streams()
        sending.acquire()
    processes.send(pipe, Interrupted(interruption.signal_name) if interruption.signal_name else result)


def _beat(attempt: Attempt, interruption: Interruption, pipe: int, sending: threading.Lock) -> None:
    never = threading.Lock()  # Not time.sleep, which a job's tests may have replaced.
    never.acquire()
    while not never.acquire(timeout=HEARTBEAT_SECONDS):
        interruption.insist()
        try:
            beat = Heartbeat(attempt.progress(), attempt.pulses, attempt.counters.totals())
        except Exception:  # The task added a counter meanwhile, or closed its input.
            continue
        with sending:
            try:
                processes.send(pipe, beat)
            except BrokenPipeError:  # The job is gone.
                os.killpg(0, signal.SIGKILL)
