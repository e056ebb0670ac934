"""Time a new-API job's own Python, which no engine can save. Arguments: SCRIPT [ARGUMENT ...]

Each call to `map` and `reduce` is first made on records that are already in memory, with a `write` that does nothing,
and only that call is timed. A key or value of the job's own class also costs one `write` and one `read_fields`, a key
one `compare_to`, and a record one call to the job's partitioner. The job's output is of no use.

Prints the processor seconds, and those divided among the cores.
"""

import contextlib
import itertools
import operator
import os
import sys
import tempfile
import time

from mapreduce import HashPartitioner, Mapper, MultipleOutputs, Reducer, WritableUtils
from mrcore.io import DataInputBuffer, DataOutputBuffer
from mrport.verify import script

BATCH = 1000
LEDGER = tempfile.TemporaryFile("a+", buffering=1)  # noqa: SIM115  Every task adds to it.


@contextlib.contextmanager
def timed():
    start = time.process_time()
    yield
    print(time.process_time() - start, file=LEDGER)


def rehearse(method, batch, context):
    write, context.write = context.write, operator.is_
    with timed():
        for key, value in batch:
            method(key, value, context)
    context.write = write


def is_own(item):
    return type(item).__module__ == "__main__"


def time_shuffling(records, context):
    """The least that the shuffle must ask of the job's classes."""
    out, source = DataOutputBuffer(), DataInputBuffer()
    items = [item for record in records for item in record if is_own(item)]
    keys = [key for key, _ in records if is_own(key)]
    partitioner = context.get_partitioner_class()
    with timed():
        for item in items:
            item.write(out)
        source.reset(out.get_data())
        for item in items:
            item.read_fields(source)
        for first, second in itertools.pairwise(keys):
            first.compare_to(second)
        if partitioner is not HashPartitioner:
            partition = partitioner().get_partition
            for key, value in records:
                partition(key, value, 2)


def run_mapper(self, context):
    def keep(*record):
        records.append([WritableUtils.clone(item) if is_own(item) else item for item in record])
        write(*record)

    write, context.write = context.write, keep
    self.setup(context)
    while batch := list(itertools.islice(context, BATCH)):
        records = []
        rehearse(self.map, batch, context)
        for key, value in batch:
            self.map(key, value, context)
        time_shuffling(records, context)
    self.cleanup(context)


def groups_of(context):
    while context.next_key():
        yield WritableUtils.clone(context.get_current_key()), list(context.get_values())


def run_reducer(self, context):
    self.setup(context)
    groups = groups_of(context)
    while batch := list(itertools.islice(groups, BATCH)):
        rehearse(self.reduce, batch, context)
        for key, values in batch:
            self.reduce(key, values, context)
    self.cleanup(context)


if __name__ == "__main__":
    Mapper.run, Reducer.run, MultipleOutputs.write = run_mapper, run_reducer, slice
    job, *arguments = sys.argv[1:]
    script.become(job, arguments)
    if status := script.execute(job):
        sys.exit(status)
    LEDGER.seek(0)
    total = sum(map(float, LEDGER))
    print(total, total / len(os.sched_getaffinity(0)))
