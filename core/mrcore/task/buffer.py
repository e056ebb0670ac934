"""The sinks that mappers and combiners write to."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from mrcore import native, reflection
from mrcore.counters import Counter
from mrcore.errors import IOException
from mrcore.io.values import NullWritable
from mrcore.io.writable import Writable
from mrcore.records import Sink
from mrcore.task import serializers
from mrcore.task import table as tables
from mrcore.task.order import Order
from mrcore.task.runs import Entries, RunWriter
from mrcore.task.serializers import Serializer
from mrcore.task.sort import in_order
from mrcore.task.table import Table

Partition = Callable[[Any, Any, int], int]


def _mismatch(stage: str, side: str, declared: type, item: Any) -> IOException:
    found = type(item)
    if not isinstance(item, Writable):
        advice = "emit NullWritable.get()" if declared is NullWritable else f"wrap it, as in {declared.__name__}(...)"
    elif stage == "map":
        advice = f"call set_map_output_{side}_class({found.__name__})"
    else:
        advice = "a combiner must emit the types that it receives"
    expected, received = reflection.class_name(declared), reflection.class_name(found)
    hadoop = (
        f"Type mismatch in {side} from map: expected {expected}, received {received}"
        if stage == "map"
        else f"wrong {side} class: class {received} is not class {expected}"
    )
    return IOException(
        f"{stage} emitted a {found.__name__} {side} but the job declares {declared.__name__}; {advice} ({hadoop})"
    )


class MapBuffer(Sink):
    """Collects map output, and hands each partition's sorted entries to `spill` whenever memory is full."""

    def __init__(
        self,
        keys: Serializer,
        values: Serializer,
        order: Order | None,
        partition: Partition | None,
        partitions: int,
        limit: int,
        spill: Callable[[Iterator[Entries], int], None],
    ) -> None:
        """Without `partition`, keys are partitioned by their hashes."""
        Sink.__init__(self)
        self.keys = keys
        self.values = values
        self.partition = partition
        self.partitions = partitions
        self.limit = limit
        self.spill = spill
        self.size = Counter()
        self.hashes_every_field = partitions > 1 and partition is None and keys.hashes_its_bytes
        # Where a key's hash depends on its bytes alone, the table takes it, once for each distinct key.
        self.by_bytes = partition is None and (keys.built_in or keys.hashes_its_bytes)
        self.table = Table(keys, values, order, partitions)

    def put(self, key: Any, value: Any) -> None:
        if type(key) is not self.keys.kind:
            raise _mismatch("map", "key", self.keys.kind, key)
        if type(value) is not self.values.kind:
            raise _mismatch("map", "value", self.values.kind, value)
        partition = self._partition_of(key, value)
        raw = serializers.within_limit(self.keys.raw(key))
        self.size.value += self.table.add(raw, value, partition) + self.keys.written_size(raw)
        self.count.value += 1
        if self.table.memory >= self.limit:
            self.table.settle()
            if self.table.memory >= self.limit:
                self.flush()

    def _partition_of(self, key: Any, value: Any) -> int:
        if self.partitions == 1:
            return 0
        if self.by_bytes:
            return -1
        if self.partition is None:
            return tables.hash_partition(key, self.partitions)
        chosen = self.partition(key, value, self.partitions)
        if not isinstance(chosen, int) or not 0 <= native.clamp(chosen) < self.partitions:
            raise IOException(f"Illegal partition for {key} ({chosen!r}): it must be from 0 to {self.partitions - 1}")
        return chosen

    def flush(self) -> None:
        self.table.settle()
        full, self.table = self.table, self.table.successor()
        if full.records:
            self.spill(_sorted_on_demand(full, self.hashes_every_field), full.records)


def _sorted_on_demand(table: Table, hashes_every_field: bool) -> Iterator[Entries]:
    """The sort then runs, and fails, within the spill."""
    yield from in_order(table, hashes_every_field)


class CombineSink(Sink):
    """Writes a combiner's output to a run as it comes: Hadoop does not sort it again."""

    def __init__(self, keys: Serializer, values: Serializer, writer: RunWriter) -> None:
        Sink.__init__(self)
        self.keys = keys
        self.values = values
        self.writer = writer
        self.packed = bytearray()

    def put(self, key: Any, value: Any) -> None:
        if type(key) is not self.keys.kind:
            raise _mismatch("combine", "key", self.keys.kind, key)
        if type(value) is not self.values.kind:
            raise _mismatch("combine", "value", self.values.kind, value)
        native.clear(self.packed)
        self.values.pack(self.packed, value)
        self.writer.add(serializers.within_limit(self.keys.raw(key)), self.packed, 0, len(self.packed))
        self.count.value += 1
