"""The job's types and orders, as both ends of the shuffle need them."""

import os

from mrcore.counters import Counter
from mrcore.io import RawComparator
from mrcore.settings import ConfView
from mrcore.task.attempt import Attempt
from mrcore.task.groups import Groups
from mrcore.task.order import byte_order, object_order
from mrcore.task.reorder import Reordering
from mrcore.task.runs import Entries
from mrcore.task.serializers import serializer_for
from mrcore.task.spills import SpillFolder


class Shuffle:
    def __init__(self, attempt: Attempt, scratch: str) -> None:
        self.job = ConfView(attempt.conf)
        self.keys = serializer_for(self.job.get_map_output_key_class(), attempt.conf)
        self.values = serializer_for(self.job.get_map_output_value_class(), attempt.conf)
        self.order = byte_order(self.job.get_sort_comparator(), self.keys)
        self.folder = SpillFolder(os.path.join(scratch, str(attempt.id)), self.values, self.order, attempt.pulse)
        self.folder.on_failure = attempt.doom
        self._reordering = Reordering(attempt, self.order)

    def groups(self, entries: Entries, comparator: RawComparator, records: Counter) -> Groups:
        if self._reordering.is_wanted:
            entries = self._reordered(entries)
        orders = byte_order(comparator, self.keys), object_order(comparator, self.keys)
        groups = Groups(entries, self.keys, self.values, *orders)
        groups.records = records
        return groups

    def _reordered(self, entries: Entries) -> Entries:
        spill = self.folder.write(1, lambda _, writer: self._reordering.write(entries, self.keys, self.values, writer))
        return self.folder.merge([spill.run(0)])


def describe_group(groups: Groups) -> dict[str, object]:
    return {name: item for name, item in (("key", groups.key), ("last value", groups.value)) if item is not None}
