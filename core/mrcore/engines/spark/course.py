"""The coordinator's part: it packs the job, has the driver run it on Spark, and commits what comes back."""

from __future__ import annotations

import collections
import contextlib
import io
import os
import pickle
import shlex
import sys
import time
from collections.abc import Mapping, Sequence

import attrs

from mrcore import flow
from mrcore.engines.coordinator import Stoppable
from mrcore.engines.spark.board import Board
from mrcore.engines.spark.messages import Assignment, Order, Report, Request, Surroundings, Verdict
from mrcore.engines.spark.supervisor import Cargo
from mrcore.errors import OUR_PACKAGES
from mrcore.formats.splits import files_of
from mrcore.fs import mounts, needs
from mrcore.fs.path import home
from mrcore.ids import TaskType
from mrcore.shipping import apart, snapshot
from mrcore.shipping.sources import Sources
from mrcore.task.commit import LOCAL_DIR

_POLL_SECONDS = 0.01


class SparkCourse(Stoppable):
    def map_and_reduce(self, plan: flow.Plan) -> None:
        board = Board.within(plan.staging, plan.spec.conf) if plan.staging else None
        with self.interruptible():
            request = _request(plan, board)
        with contextlib.ExitStack() as stack:
            if board:
                board.open()
                stack.callback(board.close)
            verdict = self._ask(request)
        if verdict.failure:
            for report in verdict.reports:
                plan.counters.add(report.results[-1].counters)
            raise flow.JobFailure(verdict.failure)
        self._accept(verdict.reports, plan)

    def _ask(self, request: Request) -> Verdict:
        with self.interruptible():
            self._outbox.send(request)
        while not os.path.exists(request.reply_to):
            self._check_wanted()
            time.sleep(_POLL_SECONDS)
        with open(request.reply_to, "rb") as file:
            verdict: Verdict = pickle.load(file)
        return verdict

    def _accept(self, reports: Sequence[Report], plan: flow.Plan) -> None:
        reports = sorted(reports, key=lambda report: report.results[-1].attempt)
        skips: dict[TaskType, flow.Skips] = collections.defaultdict(flow.Skips)
        for result in (result for report in reports for result in report.results):
            if result.bad:  # Each executor knew only of its own.
                task = result.attempt.task
                skips[task.kind].add(plan.task(task.kind, task.number), result.bad)
        for report in reports:
            self._check_wanted()
            attrs.evolve(plan, staging=plan.staging and plan.staging.tagged(report.tag)).accept(report.results[-1])


def _request(plan: flow.Plan, board: Board | None) -> Request:
    spec, maps, file = plan.spec, plan.maps(), io.BytesIO()
    with snapshot.explaining():
        splits, shared = apart.dump_each(task.split for task in maps)
    contents = snapshot.dump(Cargo(attrs.evolve(spec, splits=()), plan.staging, shared), spec.conf, file)
    loaded = [name for name in sys.modules if name.partition(".")[0] in OUR_PACKAGES]
    # The command line's own modules are of no use to a task.
    ours = [name for name in loaded if not name.startswith("mrport") or name in contents.imports]
    sources, schemes = Sources.gather(contents), needs.schemes_of(spec.conf, [spec.output, *files_of(spec.splits)])
    sources.libraries.update(needs.libraries(schemes))
    order = Order(
        file.getvalue(),
        sources,
        _surroundings(needs.variables(schemes)),
        ours,
        len(maps),
        spec.reducers,
        spec.conf.get(LOCAL_DIR),
    )
    assignments = [Assignment(task.id.number, rank, splits[rank]) for rank, task in enumerate(maps)]
    assignments.sort(key=lambda assignment: assignment.number)
    cached = plan.links.copies if plan.links else ()
    return Request(
        order, assignments, cached, str(board.folder) if board else None, os.path.join(plan.scratch, "verdict")
    )


def _surroundings(for_stores: Mapping[str, str]) -> Surroundings:
    variables = {
        **for_stores,
        mounts.VARIABLE: shlex.join(map(str, reversed(mounts.current()))),
        "MRPORT_TRACEBACK": os.environ.get("MRPORT_TRACEBACK", ""),
        **({"TZ": os.environ["TZ"]} if "TZ" in os.environ else {}),
    }
    os.umask(umask := os.umask(0o077))
    search_path = [os.path.abspath(entry) for entry in sys.path]
    return Surroundings(os.getcwd(), home.folder, search_path, sys.argv, variables, umask)
