"""The two stages of a job, in one of Spark's Python workers."""

from __future__ import annotations

import contextlib
import functools
import gc
import importlib
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import attrs
from pyspark import TaskContext

from mrcore.conf import Configuration
from mrcore.engines import processes
from mrcore.engines.spark import bootstrap, shuffle
from mrcore.engines.spark.messages import Assignment, News, Order, Report, Yield
from mrcore.engines.spark.supervisor import Duty, supervise
from mrcore.task import commit
from mrcore.task.spills import Spill
from mrcore.task.tasks import HasRuns

MOST_PRINTED = 1 << 16
"""How many bytes of each of a task's standard streams are sent to the driver."""


@attrs.frozen
class Work:
    order: Order
    libraries: Sequence[bootstrap.Library]
    """Those of the job's own code."""
    cached: Sequence[tuple[str, str]]
    """For each entry of the cache, its parcel and its name there."""
    news: Any
    """An accumulator."""

    def map(self, index: int, assignments: Iterable[Assignment]) -> Iterator[object]:
        for assignment in assignments:
            with self._scratch() as scratch:
                report, spills = self._run(assignment, scratch)
                if self.order.reducers:
                    yield from shuffle.send(assignment.rank, report, spills, self.order.reducers)
                else:
                    yield Yield([report])

    def reduce(self, index: int, records: Iterable[tuple[int, shuffle.Chunk | shuffle.Seal]]) -> Iterator[Yield]:
        with self._scratch() as scratch:
            arrivals = (record for _, record in records)
            spills, mapped = shuffle.receive(arrivals, self.order.maps, os.path.join(scratch, "shuffled"))
            if not any(report.failure for report in mapped.reports):
                mapped = attrs.evolve(mapped, reports=[*mapped.reports, self._run(index, scratch, spills)[0]])
        yield mapped

    def _scratch(self) -> contextlib.AbstractContextManager[str]:
        conf = Configuration(False)
        conf.set(commit.LOCAL_DIR, self.order.local_dirs or os.environ.get("SPARK_LOCAL_DIRS", ""))
        return commit.scratch_folder(conf, "spark")

    def _run(self, work: Assignment | int, scratch: str, spills: Sequence[HasRuns] = ()) -> tuple[Report, list[Spill]]:
        _preload(self.order.our_modules)
        context = TaskContext.get()
        assert context
        cached = [_cached(parcel, name, scratch) for parcel, name in self.cached]
        tries = context.attemptNumber(), f"-{context.taskAttemptId()}"
        duty = Duty(self.order, work, spills, scratch, cached, bootstrap.lacking(self.libraries), *tries)
        report = _supervised(duty)
        made = report.results[-1].spills if report.results else []
        report = attrs.evolve(report, results=[attrs.evolve(result, spills=[]) for result in report.results])
        self.news.add([News(report, _printed(duty.log(1)), _printed(duty.log(2)), bootstrap.notice())])
        return report, made


def _preload(modules: Sequence[str]) -> None:
    """Import them once in a worker's life, not once for each task."""
    known = len(sys.modules)
    for name in modules:
        with contextlib.suppress(ImportError):
            importlib.import_module(name)
    if len(sys.modules) > known:
        gc.freeze()  # Spark collects garbage after every task, which would walk them all each time.


def _cached(parcel: str, name: str, scratch: str) -> str:
    """The executor's copy of an entry of the cache. If a task has changed that, later ones get their own."""
    shared = os.path.join(bootstrap.unpacked(parcel), name)
    paths = [shared, *(os.path.join(folder, name) for folder, *names in os.walk(shared) for name in chain(*names))]
    with contextlib.suppress(FileNotFoundError):
        if all(os.path.islink(path) or os.stat(path).st_mtime == bootstrap.PACKED_AT for path in paths):
            return shared
    return os.path.join(bootstrap.unpacked(parcel, within=scratch), name)


def _supervised(duty: Duty) -> Report:
    child, report = processes.Child.fork(functools.partial(supervise, duty, os.getpid())), None
    while child.status is None:
        processes.wait_for_any([child], 1)
        report = next((message for message in child.receive() if isinstance(message, Report)), report)
    if report is None:
        last_words = _printed(duty.log(2))
        raise ChildProcessError(f"The process that supervised the task {child.cause_of_death()}\n{last_words}")
    return report


def _printed(path: str) -> str:
    """The start of what a task printed. The executor's log gets all of it."""
    with contextlib.suppress(FileNotFoundError), open(path, "rb") as file:
        shutil.copyfileobj(file, sys.stderr.buffer)
        sys.stderr.flush()
        more = "\n(The rest is in the executor's log.)\n" * (file.tell() > MOST_PRINTED)
        file.seek(0)
        return file.read(MOST_PRINTED).decode(errors="replace") + more
    return ""
