"""Judging the programs is most of a scan, so it is shared among forks, which inherit the typed trees."""

import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from mrport.scan.report import Job

_WORTH_FORKING = 16  # Programs.
_MOST_WORKERS = 8

_inherited: list[Callable[[], Job]] = []


def answers(questions: Sequence[Callable[[], Job]]) -> list[Job]:
    if len(questions) < _WORTH_FORKING or sys.platform != "linux":
        return [ask() for ask in questions]
    workers = min(len(os.sched_getaffinity(0)), _MOST_WORKERS)
    with ProcessPoolExecutor(workers, get_context("fork"), _inherited.extend, (questions,)) as pool:
        return list(pool.map(_ask, range(len(questions)), chunksize=2))


def _ask(index: int) -> Job:
    return _inherited[index]()
