"""The Spark engine, as the driver sees it.

The coordinator cannot share the Spark context, so threads of the driver run its request and follow the tasks.
"""

from __future__ import annotations

import collections
import contextlib
import math
import os
import pickle
import queue
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from py4j.protocol import Py4JError
from pyspark.accumulators import AddingAccumulatorParam

from mrcore import flow
from mrcore.engines import processes
from mrcore.engines.local import LocalJob
from mrcore.engines.spark import stages
from mrcore.engines.spark.board import Board
from mrcore.engines.spark.course import SparkCourse
from mrcore.engines.spark.messages import Request, Verdict
from mrcore.engines.spark.news import Desk, show
from mrcore.engines.spark.session import Session, settings_in
from mrcore.fs import Path
from mrcore.redaction import is_secret, masked
from mrcore.spec import JobSpec

_POLL_SECONDS = 0.05
_PATIENCE_SECONDS = 30
_GONE = Py4JError, ConnectionError, AttributeError  # What a context raises once it is dead, or has been stopped.


class _Coordinator(LocalJob):
    request: Request | None = None

    def _engine(self, spec: JobSpec) -> Callable[[int, processes.Outbox], flow.Engine]:
        return SparkCourse

    def hear(self, message: Request | flow.Progress | flow.Publication | flow.Outcome) -> None:
        if isinstance(message, Request):
            self.request = message
        else:
            super().hear(message)


class SparkJob:
    def __init__(self, spec: JobSpec, session: Session) -> None:
        self.outcome: flow.Outcome | None = None
        self.progress = flow.Progress()
        self._spec, self._session = spec, session
        self._requests: queue.SimpleQueue[tuple[Request, Desk] | None] = queue.SimpleQueue()
        self._verdict: Verdict | None = None
        self._ended = threading.Event()
        self._coordinator = _Coordinator(spec)
        # Both start now, as no thread can once the program is waiting for its jobs at exit.
        self._runner = threading.Thread(target=self._run, name=f"{spec.id} on Spark", daemon=True)
        self._runner.start()
        threading.Thread(target=self._follow, name=f"{spec.id} followed", daemon=True).start()

    def wait(self, seconds: float) -> None:
        self._ended.wait(seconds)

    def update(self) -> None:
        pass

    def kill(self) -> None:
        self._coordinator.kill()

    def _run(self) -> None:
        if asked := self._requests.get():
            request, desk = asked
            described = {"spark.jobGroup.id": str(self._spec.id), "spark.job.description": masked(self._spec.name)}
            try:
                news = self._session.context.accumulator(desk.inbox, AddingAccumulatorParam[Any](collections.deque()))
                settings = {key: value for key, value in settings_in(self._spec.conf).items() if not is_secret(key)}
                verdict = stages.run(self._session, request, news, settings | described)
            except Exception as error:  # Such as a full disk, or a context that the program has stopped.
                verdict = Verdict(failure=f"it could not be sent to Spark: {type(error).__name__}: {error}")
            self._verdict = verdict

    def _follow(self) -> None:
        try:
            self._until(lambda: self._coordinator.request)
            if request := self._coordinator.request:
                self._answer(request)
        except BaseException:
            self.kill()  # Or the coordinator would wait for ever.
            raise
        finally:
            self._requests.put(None)
            self._cancel()
            self._until(lambda: False)
            self.outcome = self._coordinator.outcome
            self._ended.set()
        while self._runner.is_alive():  # Spark may have got the job only after it was cancelled.
            self._cancel()
            self._runner.join(_POLL_SECONDS)

    def _until(self, is_done: Callable[[], object]) -> None:
        """Or until the coordinator has ended."""
        while not self._coordinator.outcome and not is_done():
            self._coordinator.wait(_POLL_SECONDS)
            self._coordinator.update()

    def _answer(self, request: Request) -> None:
        board = Board(Path(request.board), self._spec.conf) if request.board else None
        desk, patience = Desk(request.order, board, self._session.noticed), time.monotonic() + _PATIENCE_SECONDS
        self._requests.put((request, desk))
        verdict = None
        while not (verdict or desk.failure or self._coordinator.outcome):
            self._runner.join(_POLL_SECONDS)
            verdict = self._verdict  # Its news came before it.
            desk.update()
            self.progress = desk.progress
            if time.monotonic() > patience and not desk.finished:
                patience = math.inf
                self._mention_waiting()
            self._coordinator.update()
        if desk.failure or not verdict or verdict.failure:
            verdict = Verdict(
                list(desk.finished.values()), desk.failure or (verdict and verdict.failure) or "it was stopped"
            )
        _reply(verdict, request.reply_to)

    def _mention_waiting(self) -> None:
        context = self._session.context
        with contextlib.suppress(*_GONE):
            tracker = context.statusTracker()
            active = filter(None, map(tracker.getStageInfo, tracker.getActiveStageIds()))
            if not any(stage.numActiveTasks for stage in active):
                show(f"Job {self._spec.name} is waiting for {context.master} to give it executors\n", sys.stderr)

    def _cancel(self) -> None:
        if self._verdict is None:
            with contextlib.suppress(*_GONE):
                self._session.context.cancelJobGroup(str(self._spec.id))


def _reply(verdict: Verdict, path: str) -> None:
    with contextlib.suppress(FileNotFoundError):  # The coordinator has gone, and its folder with it.
        with open(draft := f"{path}.draft", "wb") as file:
            pickle.dump(verdict, file)
        os.rename(draft, path)
