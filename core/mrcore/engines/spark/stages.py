"""A job as Spark's stages."""

from __future__ import annotations

import contextlib
import functools
import os
import pickle
from collections.abc import Callable, Mapping
from typing import Any

from py4j.protocol import Py4JError
from pyspark import RDD, cloudpickle
from pyspark.errors import PySparkException

from mrcore.engines.spark import bootstrap
from mrcore.engines.spark.executor import Work
from mrcore.engines.spark.gist import gist
from mrcore.engines.spark.messages import Request, Verdict, Yield
from mrcore.engines.spark.session import Session
from mrcore.shipping import libraries

_MOST_ROUNDS = 4

cloudpickle.register_pickle_by_value(bootstrap)  # type: ignore[no-untyped-call]


def run(session: Session, request: Request, news: Any, properties: Mapping[str, str]) -> Verdict:
    """The properties are set for this thread's Spark jobs."""
    context = session.context
    while True:
        python = context.pythonExec
        try:
            for key, value in properties.items():
                context.setLocalProperty(key, value)
            verdict = _collect(last_stage := _last_stage(session, request, news))
            _release_shuffle(last_stage)
            return verdict
        except (Py4JError, PySparkException, ConnectionError) as error:
            if _has_died(session):
                return Verdict(failure="the driver's JVM has died; spark.log.level=WARN shows its log")
            message = str(error)
            if f'Cannot run program "{python}"' not in message:
                return Verdict(failure=f"Spark gave up: {gist(message)}")
            if not session.replace_python(python):
                return Verdict(failure=f"the executors have no {python}; name their Python in PYSPARK_PYTHON")


def _has_died(session: Session) -> bool:
    with contextlib.suppress(Py4JError, ConnectionError):
        return not session.context.version
    return True


def _last_stage(session: Session, request: Request, news: Any) -> RDD[Yield]:
    parcels, order = session.parcels, request.order
    names = [os.path.basename(copy) for copy in request.cached]
    cached = [(parcels.send([(name, copy)]), name) for name, copy in zip(names, request.cached, strict=True)]
    work = Work(order, parcels.libraries(libraries.providing(order.sources.libraries)), cached, news)

    def stage(function: Callable[..., object]) -> Any:
        return functools.partial(bootstrap.enter, parcels.ours, session.our_needs, pickle.dumps(function))

    assignments = session.context.parallelize(request.assignments, max(order.maps, 1))
    mapped: RDD[Any] = assignments.mapPartitionsWithIndex(stage(work.map))
    if not order.reducers:
        return mapped
    return mapped.partitionBy(order.reducers, int).mapPartitionsWithIndex(stage(work.reduce))


def _release_shuffle(last_stage: RDD[Yield]) -> None:
    """Executors would keep it on disk until the driver's JVM happened to collect its garbage.

    Not for a cancelled job: a reducer that asks for a released shuffle holds its core until the network's timeout.
    """
    with contextlib.suppress(Py4JError, ConnectionError):
        last_stage.cleanShuffleDependencies()


def _collect(last_stage: RDD[Yield]) -> Verdict:
    """A map that is run again, after its executor was lost, may not emit just what it did before.

    Reducers that read different runs of it could between them lose a record, or have it twice. They then all run
    again, on the outputs that Spark now holds.
    """
    for _ in range(_MOST_ROUNDS):
        yields = last_stage.collect()
        reports = [report for each in yields for report in each.reports]
        if failure := next((report.failure for report in reports if report.failure), None):
            return Verdict(failure=failure)
        if len({each.inputs for each in yields}) <= 1:
            return Verdict(reports)
    return Verdict(failure="executors kept being lost, and the maps that ran again emitted other records each time")
