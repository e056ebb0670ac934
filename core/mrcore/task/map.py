"""One map attempt."""

import contextlib
import functools
import os
from collections.abc import Iterator

from mrcore.counters import TaskCounter
from mrcore.errors import IllegalArgumentException
from mrcore.records import Sink
from mrcore.spec import JobSpec
from mrcore.task.attempt import Attempt
from mrcore.task.buffer import CombineSink, MapBuffer
from mrcore.task.runs import Entries, RunWriter
from mrcore.task.shuffle import Shuffle, describe_group
from mrcore.task.skipping import SkippingSource
from mrcore.task.spills import Spill

SORT_MB = "mapreduce.task.io.sort.mb"
SORT_BYTES = "mrport.sort.bytes"
_COMBINE_SPILLS = "mapreduce.map.combine.minspills"


def run_map(spec: JobSpec, attempt: Attempt, scratch: str) -> list[Spill]:
    if not spec.reducers:
        with contextlib.closing(spec.output_api.open_output(attempt)) as sink:
            _run_mapper(spec, attempt, sink)
        return []
    output = _SortedOutput(spec, attempt, scratch)
    _run_mapper(spec, attempt, output.buffer)
    return output.finish()


def _run_mapper(spec: JobSpec, attempt: Attempt, sink: Sink) -> None:
    with contextlib.closing(spec.map_api.open_input(attempt)) as opened:
        source = SkippingSource(opened, attempt.skipper) if attempt.skipper else opened
        source.count = attempt.counters.find_counter(TaskCounter.MAP_INPUT_RECORDS)
        sink.count = attempt.counters.find_counter(TaskCounter.MAP_OUTPUT_RECORDS)
        attempt.progress, attempt.describe = source.progress, source.describe
        spec.map_api.run_mapper(attempt, source, sink)
        if attempt.skipper:
            attempt.skipper.finish()
        attempt.progress, attempt.describe = lambda: 1.0, dict


def _memory_limit(attempt: Attempt) -> int:
    megabytes = attempt.conf.get_int(SORT_MB, 100)
    if not 0 < megabytes < 2048:
        raise IllegalArgumentException(f'Invalid "{SORT_MB}": {megabytes}; it must be from 1 to 2047')
    return attempt.conf.get_long_bytes(SORT_BYTES, megabytes << 20)


class _SortedOutput:
    """A mapper's output on its way to disk, through the combiner if there is one."""

    def __init__(self, spec: JobSpec, attempt: Attempt, scratch: str) -> None:
        self._spec, self._attempt = spec, attempt
        self._shuffle = shuffle = Shuffle(attempt, scratch)
        self._spills: list[Spill] = []
        self._spilled = attempt.counters.find_counter(TaskCounter.SPILLED_RECORDS)
        self._combine_input = attempt.counters.find_counter(TaskCounter.COMBINE_INPUT_RECORDS)
        self._combine_output = attempt.counters.find_counter(TaskCounter.COMBINE_OUTPUT_RECORDS)
        partition = spec.map_api.partitioner(attempt.conf) if spec.reducers > 1 else None
        self.buffer = MapBuffer(
            shuffle.keys, shuffle.values, shuffle.order, partition, spec.reducers, _memory_limit(attempt), self._spill
        )
        self.buffer.size = attempt.counters.find_counter(TaskCounter.MAP_OUTPUT_BYTES)

    def _spill(self, parts: Iterator[Entries], records: int) -> None:
        """This runs inside the mapper's call to emit, where its code may catch any error."""
        try:
            with self._attempt.skipper.hands_free() if self._attempt.skipper else contextlib.nullcontext():
                self._write_spill(parts, records)
        except Exception as error:
            self._attempt.doom(error)
            raise

    def _write_spill(self, parts: Iterator[Entries], records: int) -> None:
        # A fault in a comparator or combiner is not the fault of the record that happened to fill the buffer.
        describe, self._attempt.describe = self._attempt.describe, dict
        combined = self._combine_output.value
        self._spills.append(
            self._shuffle.folder.write(self._spec.reducers, lambda _, writer: self._copy(next(parts), writer))
        )
        self._spilled.increment(self._combine_output.value - combined if self._spec.combine_api else records)
        self._attempt.describe = describe

    def _copy(self, entries: Entries, writer: RunWriter) -> None:
        shuffle = self._shuffle
        if self._spec.combine_api is None:
            writer.copy(entries)
        elif not entries.empty:
            groups = shuffle.groups(entries, shuffle.job.get_combiner_key_grouping_comparator(), self._combine_input)
            writer.guess = entries.guess
            sink = CombineSink(shuffle.keys, shuffle.values, writer)
            sink.count = self._combine_output
            self._attempt.describe = functools.partial(describe_group, groups)
            self._spec.combine_api.run_combiner(self._attempt, groups, sink)
            self._attempt.describe = dict

    def finish(self) -> list[Spill]:
        """Reducers merge a map's spills themselves, unless there are enough to be worth combining again."""
        self.buffer.flush()
        spills, folder = self._spills, self._shuffle.folder
        if self._spec.combine_api and len(spills) >= max(self._attempt.conf.get_int(_COMBINE_SPILLS, 3), 2):
            self._spills = []
            self._spill((folder.merge([s.run(p) for s in spills]) for p in range(self._spec.reducers)), 0)
            for spill in spills:
                os.remove(spill.path)
        return self._spills
