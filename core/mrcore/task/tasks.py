"""Tasks, as an engine schedules them."""

from __future__ import annotations

import contextlib
import errno
import itertools
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Protocol

import attrs

from mrcore.cache import Links
from mrcore.counters import Totals
from mrcore.errors import IOException
from mrcore.formats.outputs import WORK_DIR
from mrcore.formats.splits import FileSplit, InputSplit
from mrcore.fs import path, streams
from mrcore.ids import TaskAttemptID, TaskID
from mrcore.spec import JobSpec
from mrcore.task import committers, skipping
from mrcore.task.attempt import Attempt
from mrcore.task.commit import LOCAL_DIR, PENDING, Staging
from mrcore.task.map import run_map
from mrcore.task.reduce import run_reduce
from mrcore.task.spills import Run, Spill

if TYPE_CHECKING:
    from mrcore.fs.stores.base import Held

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

wrappers: list[Callable[[Task, Attempt], contextlib.AbstractContextManager[object]]] = []
"""Each is entered around every attempt, in the attempt's own process."""


class HasRuns(Protocol):
    """A map's spill, or what a shuffle has brought of it."""

    def run(self, partition: int) -> Run: ...


@attrs.frozen
class TaskResult:
    attempt: TaskAttemptID
    counters: Totals
    spills: list[Spill]
    bad: skipping.BadRecords | None = None
    """If set, the attempt counts for nothing, and the task is to run again without these."""
    held: Sequence[Held] = ()
    """Its files, if the output is in a store."""


@attrs.frozen
class Task:
    spec: JobSpec
    id: TaskID
    scratch: str
    staging: Staging | None
    links: Links | None = None
    split: InputSplit | None = None
    """A map's input."""
    spills: Sequence[HasRuns] = ()
    """A reduce's input, in input order."""
    skipped: frozenset[int] = frozenset()
    first_attempt: int = 0

    def attempt(self, number: int) -> Attempt:
        return Attempt(self.spec.conf, self._attempt_id(number), self.split)

    def _attempt_id(self, number: int) -> TaskAttemptID:
        return TaskAttemptID(self.id, self.first_attempt + number)

    def _prefix(self, attempt: TaskAttemptID) -> str:
        """What the names of an attempt's files in the scratch folder start with."""
        return os.path.join(self.scratch, str(attempt))

    def run(self, attempt: Attempt) -> TaskResult:
        spills = []
        try:
            with self._surroundings(attempt), _vouching(attempt), attempt.closing:
                if self.id.is_map():
                    spills = run_map(self.spec, attempt, self.scratch)
                else:
                    runs = [spill.run(self.id.number) for spill in self.spills]
                    run_reduce(self.spec, attempt, self.scratch, runs)
        except OSError as error:
            if error.errno in _NO_ROOM and not isinstance(error, IOException):
                error.add_note(f"Spills go to {os.path.dirname(self.scratch)}; {LOCAL_DIR} chooses another folder.")
            raise
        except skipping.Rerun:
            assert attempt.skipper
            self.discard(attempt.id.number - self.first_attempt)
            return TaskResult(attempt.id, {}, [], attempt.skipper.bad_records())
        held = self.staging.hand_in(attempt.id, attempt.pulse) if self.staging else ()
        return TaskResult(attempt.id, attempt.counters.totals(), spills, held=held)

    @contextlib.contextmanager
    def _surroundings(self, attempt: Attempt) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            for wrapper in wrappers:
                stack.enter_context(wrapper(self, attempt))
            if isinstance(split := self.split, FileSplit):
                stack.callback(streams.expected_reads.clear)
                start = split.get_start()
                streams.expected_reads[split.get_path()] = range(start, start + split.get_length())
            folder = None
            if self.staging:
                os.mkdir(folder := self.staging.work_folder(attempt.id))
                attempt.conf.set(WORK_DIR, f"file:{folder}")
                if not self.staging.adds_to_existing:  # Paths within the job's output lead there too.
                    stack.enter_context(path.redirected(self.staging.destination, folder))
            if self.links:
                stack.enter_context(self.links.entered())
            if self.spec.has_committer:
                attempt.committer, context = self.spec.output_api.committer(attempt)
                stack.enter_context(committers.task_hooks(attempt.committer, context, folder))
            if self.skip_limit:
                attempt.skipper = skipping.Skipper(attempt, self.skipped, self.skip_limit, self._prefix(attempt.id))
                stack.enter_context(attempt.skipper)
            yield

    # After an attempt that did not succeed.

    def abort(self, number: int) -> None:
        """Tell the job's own committer about an attempt whose process died."""
        attempt = self.attempt(number)
        if self.staging:
            attempt.conf.set(WORK_DIR, f"file:{self.staging.work_folder(attempt.id)}")
        with contextlib.suppress(Exception):
            committer, context = self.spec.output_api.committer(attempt)
            committer.abort_task(context)

    def discard(self, number: int) -> None:
        """Free the disk space of an attempt."""
        attempt = self._attempt_id(number)
        with contextlib.suppress(FileNotFoundError):
            for spill in itertools.count():
                os.remove(f"{self._prefix(attempt)}.{spill}")
        if self.staging:
            for suffix in ("", PENDING):
                shutil.rmtree(self.staging.work_folder(attempt) + suffix, ignore_errors=True)

    @property
    def skip_limit(self) -> int:
        return self.spec.skip_limits.get(self.id.kind, 0)

    def record_in_hand(self, number: int) -> int | None:
        return skipping.noted_record(self._prefix(self._attempt_id(number))) if self.skip_limit else None

    def blame_record(self, number: int, deaths: Sequence[int | None], cause: str) -> TaskResult | None:
        """Call a record bad if enough attempts died on it. One death may be chance."""
        needed = max(skipping.SkipBadRecords.get_attempts_to_start_skipping(self.spec.conf), 2)
        if deaths[-1] is None or deaths.count(deaths[-1]) < needed:
            return None
        return TaskResult(self._attempt_id(number), {}, [], skipping.BadRecords(frozenset({deaths[-1]}), cause))

    def without(self, bad: skipping.BadRecords, after: TaskAttemptID) -> Task:
        return attrs.evolve(self, skipped=self.skipped | bad.indexes, first_attempt=after.number + 1)

    def __str__(self) -> str:
        return f"{self.id.kind.name.lower()} task {self.id.number}"


@contextlib.contextmanager
def _vouching(attempt: Attempt) -> Iterator[None]:
    """Close the streams that the task forgot, and fail it if it caught an error that cost it records."""
    inherited = set(streams.open_outputs)
    streams.write_failures.clear()
    try:
        yield
    except Exception as error:
        if attempt.fault is None or attempt.fault is error:
            raise
    else:
        for stream in set(streams.open_outputs) - inherited:
            stream.close()
    if fault := attempt.fault or next(iter(streams.write_failures.values()), None):
        fault.add_note("The task's code caught this error and went on, but records were lost.")
        raise fault
