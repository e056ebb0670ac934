"""The course of a job on any engine: map, reduce, commit."""

from __future__ import annotations

import contextlib
from collections.abc import Generator, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from mrcore import cache
from mrcore.counters import Counters, FileInputFormatCounter, FileOutputFormatCounter, JobCounter, Totals
from mrcore.errors import HadoopError
from mrcore.formats.splits import FileSplit, input_order
from mrcore.ids import TaskAttemptID, TaskID, TaskType
from mrcore.spec import JobSpec
from mrcore.status import State
from mrcore.task import commit, committers, skipping
from mrcore.task.attempt import COUNTER_LIMIT, Attempt
from mrcore.task.failure import describe_failure
from mrcore.task.tasks import Task, TaskResult

if TYPE_CHECKING:
    from mrcore.task.uploads import Claim


class JobFailure(HadoopError):
    """Ends a job. Its message is the whole explanation."""


class JobKilled(JobFailure):
    pass


@attrs.frozen
class Progress:
    map: float = 0.0
    reduce: float = 0.0
    counters: Sequence[Totals] = ()
    """Those of the finished tasks, and of each running one."""

    def then(self, later: Progress) -> Progress:
        """A task that starts again has lost its share, but drivers expect progress not to fall."""
        return Progress(max(self.map, later.map), max(self.reduce, later.reduce), later.counters)


@attrs.frozen
class Outcome:
    counters: Totals
    failure: str | None = None
    killed: bool = False


@attrs.frozen
class Publication:
    """The job has succeeded, if the folder with this identity is found at its output path."""

    identity: commit.Identity | None
    outcome: Outcome


@attrs.frozen
class Plan:
    """A job's tasks, and the places that their results go to."""

    spec: JobSpec
    scratch: str
    staging: commit.Staging | None
    links: cache.Links | None
    counters: Counters

    def task(self, kind: TaskType, number: int, **given: Any) -> Task:
        staging = self.staging and self.staging.beside(self.scratch)
        return Task(self.spec, TaskID(self.spec.id, kind, number), self.scratch, staging, self.links, **given)

    def maps(self) -> list[Task]:
        """In input order, in which values flow. Hadoop numbers them largest first, but numbers only name files."""
        splits = self.spec.splits
        by_size = sorted(range(len(splits)), key=lambda index: -splits[index].get_length())
        tasks = {index: self.task(TaskType.MAP, number, split=splits[index]) for number, index in enumerate(by_size)}
        return [tasks[index] for index in input_order(splits)]

    def accept(self, result: TaskResult) -> None:
        """Make this the one attempt of its task that counts."""
        self.counters.add(result.counters)
        if self.staging:
            self.staging.commit_task(result.attempt, result.held)


@attrs.define
class Skips:
    """The bad records of one phase."""

    count: int = 0

    def add(self, task: Task, bad: skipping.BadRecords) -> None:
        self.count += len(bad.indexes)
        if self.count > (limit := task.skip_limit):
            stage = skipping.STAGES[task.id.kind]
            raise JobFailure(
                f"{task}: {bad.cause}\nThe job has more bad {stage.things} than the {limit} that {stage.limit} allows"
            )


class Engine:
    """What a job's course needs from an engine."""

    def map_and_reduce(self, plan: Plan) -> None:
        """Have the plan accept one result for each task. This way is for tasks that share the scratch folder."""
        maps = plan.maps()
        mapped = self._run_phase(sorted(maps, key=lambda task: task.id.number), plan)
        spills = [spill for task in maps for spill in mapped[task.id].spills]
        self._run_phase([plan.task(TaskType.REDUCE, n, spills=spills) for n in range(plan.spec.reducers)], plan)

    def _run_phase(self, tasks: list[Task], plan: Plan) -> dict[TaskID, TaskResult]:
        results = {}
        with contextlib.closing(self.see_through(tasks, plan.counters)) as running:
            for result in running:
                if not result.bad:
                    plan.accept(result)
                    results[result.attempt.task] = result
        return results

    def see_through(self, tasks: list[Task], counters: Counters) -> Generator[TaskResult, None, None]:
        """Like `schedule`, but a task whose result has bad records runs again without them."""
        skips = Skips()
        while tasks:
            by_id, tasks = {task.id: task for task in tasks}, []
            with contextlib.closing(self.schedule(list(by_id.values()), counters)) as running:
                for result in running:
                    if result.bad:
                        task = by_id[result.attempt.task]
                        skips.add(task, result.bad)
                        tasks.append(task.without(result.bad, after=result.attempt))
                    yield result

    def schedule(self, tasks: Sequence[Task], counters: Counters) -> Generator[TaskResult, None, None]:
        """Run tasks, yield each one's result as it ends, and raise JobFailure. Closing this stops the tasks.

        The counters are the job's so far, for reports of progress.
        """
        raise NotImplementedError

    def interruptible(self) -> contextlib.AbstractContextManager[None]:
        """Surrounds work outside of tasks that may take long, and raises JobKilled in it if the job is stopped."""
        return contextlib.nullcontext()

    def announce(self, publication: Publication) -> None:
        """The output is about to appear."""


def run_job(spec: JobSpec, engine: Engine) -> Outcome:
    counters = Counters(spec.conf.get_int(COUNTER_LIMIT, 120))
    try:
        with contextlib.ExitStack() as stack:
            scratch = stack.enter_context(commit.scratch_folder(spec.conf, spec.id))
            staging = stack.enter_context(_staging(spec, scratch))
            links = None
            if spec.cached:
                with engine.interruptible():
                    links = cache.localize(spec.cached, spec.conf, scratch)
            course = _Course(spec, engine, scratch, staging, links, counters)
            course.run_with_committer() if spec.has_committer else course.run()
    except JobFailure as failure:
        return Outcome(counters.totals(), str(failure), isinstance(failure, JobKilled))
    except (HadoopError, OSError) as error:
        return Outcome(counters.totals(), f"{type(error).__name__}: {error}")
    return Outcome(counters.totals())


def _claim(spec: JobSpec) -> Claim | None:
    """That of a job whose output is in a store."""
    if not (spec.output and spec.output.is_remote()):
        return None
    from mrcore.task.uploads import Claim

    return Claim(spec.output, spec.conf, spec.token, spec.adds_to_output)


def _staging(spec: JobSpec, scratch: str) -> contextlib.AbstractContextManager[commit.Staging | None]:
    if claim := _claim(spec):
        return claim.staging(scratch)
    if spec.output:
        return commit.staging_for(spec.output.local(), spec.id, spec.adds_to_output)
    return contextlib.nullcontext()


def salvage(spec: JobSpec, publication: Publication | None) -> Outcome | None:
    """Clear up after a job whose coordinator was killed. Gives its outcome, if its output had already appeared."""
    claim = _claim(spec)
    output = spec.output.local() if spec.output and not claim else None
    commit.remove_leftovers(spec.id, spec.conf, output)
    if claim:
        if publication and claim.is_marked():
            return publication.outcome
        claim.abandon()
    elif publication and output and publication.identity == commit.identity(output):
        return publication.outcome
    return None


@attrs.frozen
class _Course:
    spec: JobSpec
    engine: Engine
    scratch: str
    staging: commit.Staging | None
    links: cache.Links | None
    counters: Counters

    def run(self) -> None:
        self._run_phases()
        if self.staging:
            self.staging.finish(mark=self.spec.conf.get_boolean(committers.MARK_SUCCESS, True))
            self.engine.announce(Publication(self.staging.identity(), Outcome(self.counters.totals())))
            self.staging.publish()

    def run_with_committer(self) -> None:
        attempt = Attempt(self.spec.conf, TaskAttemptID(TaskID(self.spec.id, TaskType.JOB_SETUP, 0), 0))
        with self._hook(attempt):
            hooks = committers.JobHooks(*self.spec.output_api.committer(attempt), self.staging)
        try:
            with self._hook(attempt):
                hooks.setup()
            self._run_phases()
            with self._hook(attempt):
                hooks.commit()
        except BaseException as error:
            with contextlib.suppress(JobFailure), self._hook(attempt):  # The first failure is the one to report.
                hooks.abort(State.KILLED if isinstance(error, (JobKilled, KeyboardInterrupt)) else State.FAILED)
            raise

    @contextlib.contextmanager
    def _hook(self, attempt: Attempt) -> Iterator[None]:
        try:
            with self.engine.interruptible():
                yield
        except JobKilled:
            raise
        except (Exception, SystemExit) as error:
            raise JobFailure(f"its output committer: {describe_failure(error, attempt)}") from None

    def _run_phases(self) -> None:
        try:
            self.engine.map_and_reduce(Plan(self.spec, self.scratch, self.staging, self.links, self.counters))
        finally:
            if self.links:
                self.links.keep_new_files()
        self._count_job()

    def _count_job(self) -> None:
        read = sum(split.get_length() for split in self.spec.splits if isinstance(split, FileSplit))
        self.counters.incr_counter(FileInputFormatCounter.BYTES_READ, read)
        self.counters.incr_counter(FileOutputFormatCounter.BYTES_WRITTEN, self.staging.size() if self.staging else 0)
        self.counters.incr_counter(JobCounter.TOTAL_LAUNCHED_MAPS, len(self.spec.splits))
        self.counters.incr_counter(JobCounter.TOTAL_LAUNCHED_REDUCES, self.spec.reducers)
