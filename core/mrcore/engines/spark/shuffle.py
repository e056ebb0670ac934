"""A map's sorted runs as records of Spark's shuffle, and back into runs on the reducer's own disk.

Records arrive in any order, so each says where it belongs.
"""

from __future__ import annotations

import os
import zlib
from collections.abc import Iterable, Iterator, Sequence

import attrs

from mrcore.engines.spark.messages import Report, Yield
from mrcore.errors import IOException
from mrcore.task.spills import Run, Spill

CHUNK = 1 << 16
"""PySpark batches up to 1,000 records, whatever their size, and a batch must fit in an executor's memory."""

Place = tuple[int, int]
"""A run's map, by its rank in input order, and its number among that map's spills."""
Chunk = tuple[Place, int, int, bytes, Run | None]
"""Its run's place and size, and its own offset and bytes. The first of a run also describes it."""


@attrs.frozen
class Seal:
    """Goes from every map to every reducer."""

    rank: int
    size: int
    """Of what the map has for that reducer."""
    checksum: int
    """Of what it has for them all."""
    report: Report | None
    """For one reducer, which returns it, so that counters belong to the very attempt whose records were read."""


def send(rank: int, report: Report, spills: Sequence[Spill], reducers: int) -> Iterator[tuple[int, Chunk | Seal]]:
    """Every reducer is told of a failure, so that none runs."""
    checksum, sizes = rank, [0] * reducers
    for number, spill in enumerate(spills):
        with open(spill.path, "rb") as file:
            for reducer in range(reducers):
                run = spill.run(reducer)
                size = run.end - run.start
                sizes[reducer] += size
                for offset in range(0, size, CHUNK):
                    data = os.pread(file.fileno(), min(CHUNK, size - offset), run.start + offset)
                    checksum = zlib.crc32(data, checksum)
                    yield reducer, ((rank, number), size, offset, data, None if offset else run)
    for reducer, size in enumerate(sizes):
        yield reducer, Seal(rank, size, checksum, report if report.failure or reducer == rank % reducers else None)


@attrs.frozen
class Received:
    """Stands for a map's spill, of which it has just one reducer's run."""

    only: Run

    def run(self, partition: int) -> Run:
        return self.only


def receive(records: Iterable[Chunk | Seal], maps: int, path: str) -> tuple[list[Received], Yield]:
    """The runs in input order, and what the maps said."""
    starts: dict[Place, int] = {}
    runs: dict[Place, Run] = {}
    reports = []
    end = received = promised = seals = checksum = 0
    with open(path, "xb") as file:
        for record in records:
            if isinstance(record, Seal):
                seals, promised, checksum = seals + 1, promised + record.size, checksum + record.checksum
                reports += [record.report] if record.report else []
                continue
            place, size, offset, data, run = record
            if place not in starts:
                starts[place], end = end, end + size
            if run:
                runs[place] = attrs.evolve(run, path=path, start=starts[place], end=starts[place] + size)
            file.seek(starts[place] + offset)
            received += file.write(data)
    if (seals, received, end) != (maps, promised, promised):
        raise IOException(f"The shuffle brought {received} bytes from {seals} maps, not {promised} from {maps}")
    return [Received(runs[place]) for place in sorted(runs)], Yield(reports, checksum)
