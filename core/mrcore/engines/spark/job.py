"""The Spark engine, as the driver sees it.

The coordinator cannot share the Spark context, so threads of the driver run its request and follow the tasks.
"""

from __future__ import annotations

import collections
import contextlib
import os
import pickle
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import Any

from py4j.protocol import Py4JError
from pyspark.accumulators import AddingAccumulatorParam

from mrcore import flow
from mrcore.counters import Totals
from mrcore.engines import processes
from mrcore.engines.local import LocalJob
from mrcore.engines.spark import stages
from mrcore.engines.spark.course import SparkCourse
from mrcore.engines.spark.messages import News, Report, Request, Verdict
from mrcore.engines.spark.session import Session, settings_in
from mrcore.ids import TaskID
from mrcore.spec import JobSpec

_POLL_SECONDS = 0.05
_PATIENCE_SECONDS = 30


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
        self._inbox: collections.deque[News] = collections.deque()
        self._finished: dict[TaskID | None, Report] = {}
        self._requests: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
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
        if request := self._requests.get():
            described = {"spark.jobGroup.id": str(self._spec.id), "spark.job.description": self._spec.name}
            try:
                news = self._session.context.accumulator(self._inbox, AddingAccumulatorParam[Any](collections.deque()))
                verdict = stages.run(self._session, request, news, settings_in(self._spec.conf) | described)
            except Exception as error:  # Such as a full disk, or a context that the program has stopped.
                verdict = Verdict(
                    failure="it could not be sent to Spark: " + traceback.format_exception_only(error)[-1]
                )
            self._verdict = verdict

    def _follow(self) -> None:
        try:
            self._until(lambda: self._coordinator.request)
            if request := self._coordinator.request:
                self._requests.put(request)
                self._answer(request)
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
        failure, patience = None, time.monotonic() + _PATIENCE_SECONDS
        while not (failure or self._coordinator.outcome):
            self._runner.join(_POLL_SECONDS)
            verdict = self._verdict  # Its news came before it.
            failure = self._read_news(request) or (verdict and verdict.failure)
            if verdict and not failure:
                return _reply(verdict, request.reply_to)
            if time.monotonic() > patience:
                patience = float("inf")
                self._mention_waiting()
            self._coordinator.update()
        return _reply(Verdict(list(self._finished.values()), failure or "it was stopped"), request.reply_to)

    def _read_news(self, request: Request) -> str | None:
        """Gives the first failure."""
        while self._inbox:
            news = self._inbox.popleft()
            if news.notice and news.notice not in self._session.noticed:
                self._session.noticed.add(news.notice)
                _show(f"{news.notice}\n".encode(), sys.stderr)
            if news.report.task not in self._finished:
                _show(news.output, sys.stdout)
                _show(news.errors, sys.stderr)
            if news.report.failure:
                return news.report.failure
            self._finished[news.report.task] = news.report
        if len(self._finished) != len(self.progress.counters):
            self.progress = self._progress(request)
        return None

    def _progress(self, request: Request) -> flow.Progress:
        counters: list[Totals] = [report.results[-1].counters for report in self._finished.values()]
        maps = sum(1 for task in self._finished if task and task.is_map())
        shares = maps / max(request.order.maps, 1), (len(counters) - maps) / max(request.order.reducers, 1)
        return flow.Progress(*shares, counters)

    def _mention_waiting(self) -> None:
        context = self._session.context
        with contextlib.suppress(Py4JError, AttributeError):  # A stopped context has lost its attributes.
            tracker = context.statusTracker()
            stages = filter(None, map(tracker.getStageInfo, tracker.getActiveStageIds()))
            if not self._finished and not any(stage.numActiveTasks for stage in stages):
                _show(
                    f"Job {self._spec.name} is waiting for {context.master} to give it executors\n".encode(), sys.stderr
                )

    def _cancel(self) -> None:
        if self._verdict is None:
            with contextlib.suppress(Py4JError, AttributeError):
                self._session.context.cancelJobGroup(str(self._spec.id))


def _reply(verdict: Verdict, path: str) -> None:
    with contextlib.suppress(FileNotFoundError):  # The coordinator has gone, and its folder with it.
        with open(draft := f"{path}.draft", "wb") as file:
            pickle.dump(verdict, file)
        os.rename(draft, path)


def _show(data: bytes, stream: Any) -> None:
    if data:
        with contextlib.suppress(OSError, ValueError):
            print(data.decode(errors="replace"), end="", file=stream, flush=True)
