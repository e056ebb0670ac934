"""Runs on disk, and merging any number of them in bounded memory."""

from __future__ import annotations

import itertools
import os
from collections.abc import Callable, Iterator, Sequence

import attrs

from mrcore.errors import IOException
from mrcore.task.guess import Guess
from mrcore.task.merge import GuessingMerger, Merger
from mrcore.task.order import Order
from mrcore.task.runs import Entries, RunReader, RunWriter
from mrcore.task.serializers import Serializer

MERGE_MEMORY = 64 << 20
_READER_OVERHEAD = 2048


@attrs.frozen
class Run:
    path: str
    start: int
    end: int
    widest: int
    """The size of its largest block, which is the memory that reading it takes."""
    guess: Guess | None = None


@attrs.frozen
class Spill:
    """One file with a run for each partition."""

    path: str
    bounds: tuple[int, ...]
    widest: int
    guess: Guess | None = attrs.field(default=None, kw_only=True)

    def run(self, partition: int) -> Run:
        return Run(self.path, self.bounds[partition], self.bounds[partition + 1], self.widest, self.guess)


class SpillFolder:
    """The runs that one task writes and reads."""

    def __init__(self, prefix: str, values: Serializer, order: Order | None, pulse: Callable[[], None]) -> None:
        self._names = (f"{prefix}.{number}" for number in itertools.count())
        self._values = values
        self._order = order
        self._pulse = pulse
        self.bytes_read = 0
        self.on_failure: Callable[[Exception], None] = lambda error: None
        """Told of a failed read. To a reducer that catches the error, the run would seem to have ended."""

    def write(self, partitions: int, fill: Callable[[int, RunWriter], None]) -> Spill:
        path, bounds = next(self._names), [0]
        with open(path, "xb") as file:
            writer = RunWriter(file, self._values)
            for partition in range(partitions):
                fill(partition, writer)
                writer.flush()
                bounds.append(file.tell())
        return Spill(path, tuple(bounds), writer.widest, guess=writer.guess)

    def merge(self, runs: Sequence[Run]) -> Entries:
        """Merge runs, first in batches of neighbours if their blocks would not fit in memory together."""
        batches = list(_batches([run for run in runs if run.end > run.start]))
        while len(batches) > 1:
            batches = list(_batches([self._merge_to_disk(batch) for batch in batches]))
        return self._open(batches[0] if batches else [])

    def _merge_to_disk(self, runs: list[Run]) -> Run:
        return self.write(1, lambda _, writer: writer.copy(self._open(runs))).run(0)

    def _open(self, runs: list[Run]) -> Entries:
        if len(runs) < 2:
            return RunReader(self._blocks(runs[0]), self._order) if runs else Entries(None, empty=True)
        guess = max((run.guess for run in runs if run.guess), key=lambda guess: len(guess.columns), default=None)
        if self._order and guess:
            return GuessingMerger([RunReader(self._blocks(run), None) for run in runs], self._order, guess)
        return Merger([RunReader(self._blocks(run), self._order) for run in runs], self._order)

    def _blocks(self, run: Run) -> Iterator[bytes]:
        try:
            yield from self._read(run)
        except (OSError, MemoryError) as error:
            self.on_failure(error)
            raise

    def _read(self, run: Run) -> Iterator[bytes]:
        position = run.start
        while position < run.end:
            # Opened for each block, so that a merge of thousands of runs holds no descriptors.
            descriptor = os.open(run.path, os.O_RDONLY)
            try:
                size = int.from_bytes(os.pread(descriptor, 4, position))
                block = os.pread(descriptor, size, position + 4)
            finally:
                os.close(descriptor)
            if not size or len(block) != size:
                raise IOException(f"The spill file {run.path} was cut short at offset {position}")
            position += 4 + size
            self.bytes_read += 4 + size
            self._pulse()
            yield block


def _batches(runs: list[Run]) -> Iterator[list[Run]]:
    batch: list[Run] = []
    memory = 0
    for run in runs:
        need = min(run.widest, run.end - run.start) + _READER_OVERHEAD
        if len(batch) >= 2 and memory + need > MERGE_MEMORY:
            yield batch
            batch, memory = [], 0
        batch.append(run)
        memory += need
    if batch:
        yield batch
