"""What the driver learns of a job while it runs: progress, what tasks print, and the first failure."""

from __future__ import annotations

import collections
import contextlib
import sys
import time
from typing import TextIO

from mrcore import flow
from mrcore.engines.spark.board import Board, Pulse
from mrcore.engines.spark.messages import News, Order, Report
from mrcore.ids import TaskID

_BOARD_SECONDS = 0.5
_BOARD_SHARE = 0.05  # Of the driver's time, however many tasks run and however slow the storage is.


class Desk:
    def __init__(self, order: Order, board: Board | None, noticed: set[str]) -> None:
        self.inbox: collections.deque[News] = collections.deque()
        self.finished: dict[TaskID, Report] = {}
        self.failure: str | None = None
        self.progress = flow.Progress()
        self._order, self._board, self._noticed = order, board, noticed
        self._running: dict[TaskID, Pulse] = {}
        self._next_reading = 0.0

    def update(self) -> None:
        has_changed = bool(self.inbox)
        while self.inbox and not self.failure:
            self._take(self.inbox.popleft())
        if self._board and (start := time.monotonic()) > self._next_reading:
            self._running |= self._board.read()
            self._next_reading = start + max(_BOARD_SECONDS, (time.monotonic() - start) / _BOARD_SHARE)
            has_changed = True
        if has_changed:
            self._sum_up()

    def _take(self, news: News) -> None:
        if news.notice and news.notice not in self._noticed:
            self._noticed.add(news.notice)
            show(f"{news.notice}\n", sys.stderr)
        if news.report.task not in self.finished:
            show(news.output, sys.stdout)
            show(news.errors, sys.stderr)
        self.failure = news.report.failure
        if news.report.task and not self.failure:
            self.finished[news.report.task] = news.report

    def _sum_up(self) -> None:
        pulses = self._running | {task: Pulse(1.0, each.results[-1].counters) for task, each in self.finished.items()}
        mapped = sum(pulse.progress for task, pulse in pulses.items() if task.is_map()) / max(self._order.maps, 1)
        reduced = sum(pulse.progress for task, pulse in pulses.items() if not task.is_map()) / max(
            self._order.reducers, 1
        )
        self.progress = self.progress.then(
            flow.Progress(mapped, reduced, [pulse.counters for pulse in pulses.values()])
        )


def show(text: str, stream: TextIO) -> None:
    if text:
        with contextlib.suppress(OSError, ValueError):
            print(text, end="", file=stream, flush=True)
