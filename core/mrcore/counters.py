"""Counters: one store, whichever API reaches it."""

from __future__ import annotations

import enum
import re
from collections.abc import Iterator
from typing import Any

from mrcore import native
from mrcore.errors import LimitExceededException
from mrcore.iterators import JavaIterator

TASK_GROUP = "org.apache.hadoop.mapreduce.TaskCounter"
_LONGEST_NAME = 64  # Hadoop cuts longer ones, so names that differ further on are one counter.
_LONGEST_GROUP = 128

Totals = dict[str, dict[str, int]]


class _Framework(enum.Enum):
    """Each member's value is its display name."""

    def __str__(self) -> str:
        return self.name


class TaskCounter(_Framework):
    MAP_INPUT_RECORDS = "Map input records"
    MAP_OUTPUT_RECORDS = "Map output records"
    MAP_SKIPPED_RECORDS = "Map skipped records"
    MAP_OUTPUT_BYTES = "Map output bytes"
    MAP_OUTPUT_MATERIALIZED_BYTES = "Map output materialized bytes"
    SPLIT_RAW_BYTES = "Input split bytes"
    COMBINE_INPUT_RECORDS = "Combine input records"
    COMBINE_OUTPUT_RECORDS = "Combine output records"
    REDUCE_INPUT_GROUPS = "Reduce input groups"
    REDUCE_SHUFFLE_BYTES = "Reduce shuffle bytes"
    REDUCE_INPUT_RECORDS = "Reduce input records"
    REDUCE_OUTPUT_RECORDS = "Reduce output records"
    REDUCE_SKIPPED_GROUPS = "Reduce skipped groups"
    REDUCE_SKIPPED_RECORDS = "Reduce skipped records"
    SPILLED_RECORDS = "Spilled Records"
    SHUFFLED_MAPS = "Shuffled Maps "
    FAILED_SHUFFLE = "Failed Shuffles"
    MERGED_MAP_OUTPUTS = "Merged Map outputs"
    GC_TIME_MILLIS = "GC time elapsed (ms)"
    CPU_MILLISECONDS = "CPU time spent (ms)"
    PHYSICAL_MEMORY_BYTES = "Physical memory (bytes) snapshot"
    VIRTUAL_MEMORY_BYTES = "Virtual memory (bytes) snapshot"
    COMMITTED_HEAP_BYTES = "Total committed heap usage (bytes)"


class JobCounter(_Framework):
    NUM_FAILED_MAPS = "Failed map tasks"
    NUM_FAILED_REDUCES = "Failed reduce tasks"
    NUM_KILLED_MAPS = "Killed map tasks"
    NUM_KILLED_REDUCES = "Killed reduce tasks"
    TOTAL_LAUNCHED_MAPS = "Launched map tasks"
    TOTAL_LAUNCHED_REDUCES = "Launched reduce tasks"
    OTHER_LOCAL_MAPS = "Other local map tasks"
    DATA_LOCAL_MAPS = "Data-local map tasks"
    RACK_LOCAL_MAPS = "Rack-local map tasks"
    SLOTS_MILLIS_MAPS = "Total time spent by all maps in occupied slots (ms)"
    SLOTS_MILLIS_REDUCES = "Total time spent by all reduces in occupied slots (ms)"
    MILLIS_MAPS = "Total time spent by all map tasks (ms)"
    MILLIS_REDUCES = "Total time spent by all reduce tasks (ms)"


class FileInputFormatCounter(_Framework):
    BYTES_READ = "Bytes Read"


class FileOutputFormatCounter(_Framework):
    BYTES_WRITTEN = "Bytes Written"


# The framework's groups, in the order that they are listed: each one's display name and counters.
_FRAMEWORK: dict[str, tuple[str, type[_Framework]]] = {
    "org.apache.hadoop.mapreduce.JobCounter": ("Job Counters ", JobCounter),
    TASK_GROUP: ("Map-Reduce Framework", TaskCounter),
    "org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter": (
        "File Input Format Counters ",
        FileInputFormatCounter,
    ),
    "org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter": (
        "File Output Format Counters ",
        FileOutputFormatCounter,
    ),
}
_GROUP_NAMES: dict[type, str] = {entry[1]: name for name, entry in _FRAMEWORK.items()}
_FRAMEWORK_ALIASES = {
    "org.apache.hadoop.mapred.Task$Counter": TASK_GROUP,
    "org.apache.hadoop.mapred.JobInProgress$Counter": _GROUP_NAMES[JobCounter],
}
_POSITIONS = {name: {member.name: n for n, member in enumerate(entry[1])} for name, entry in _FRAMEWORK.items()}


def is_framework(group: str) -> bool:
    return group.startswith("org.apache.hadoop.mapreduce.") and group.endswith("Counter")


def user_totals(totals: Totals) -> Totals:
    return {group: values for group, values in totals.items() if not is_framework(group)}


def group_of(kind: type) -> str:
    """An enum's group: its `java_name`, or else Outer$Enum, without a module, so that a job and its port agree."""
    stated = _GROUP_NAMES.get(kind) or vars(kind).get("java_name")
    return stated if isinstance(stated, str) else kind.__qualname__.rpartition("<locals>.")[2].replace(".", "$")


def _escaped(text: str) -> str:
    return re.sub(r"[][{}()\\]", r"\\\g<0>", text)


class Counter:
    def __init__(self, name: str = "", display_name: str = "") -> None:
        self.name = name
        self.display_name = display_name or name
        self.value = 0

    def increment(self, amount: int, /) -> None:
        step = native.wrap(amount, 64)
        self.value += step  # With no call between the read and the write, threads lose no count.
        if self.value >> 63 not in (0, -1):
            self.value = native.wrap(self.value, 64)

    def __reduce__(self) -> tuple[object, ...]:
        return Counter, (self.name, self.display_name), self.value

    def __setstate__(self, value: int) -> None:
        self.value = value

    def set_value(self, value: int, /) -> None:
        self.value = native.wrap(value, 64)

    def get_value(self) -> int:
        return self.value

    def get_counter(self) -> int:
        return self.value

    def get_name(self) -> str:
        return self.name

    def get_display_name(self) -> str:
        return self.display_name

    def set_display_name(self, display_name: str, /) -> None:
        self.display_name = display_name

    def get_underlying_counter(self) -> Counter:
        return self

    def content_equals(self, other: Counter, /) -> bool:
        return (self.name, self.display_name, self.value) == (other.name, other.display_name, other.value)

    def make_escaped_compact_string(self) -> str:
        return f"[({_escaped(self.name)})({_escaped(self.display_name)})({self.value})]"

    def __repr__(self) -> str:
        return f"Counter({self.name}={self.value})"


class CounterGroup:
    def __init__(self, name: str, owner: Counters) -> None:
        self._name = name
        self._owner = owner
        self._display_name = _FRAMEWORK[name][0] if name in _FRAMEWORK else name
        self._counters: dict[str, Counter] = {}

    def get_name(self) -> str:
        return self._name

    def get_display_name(self) -> str:
        return self._display_name

    def set_display_name(self, display_name: str) -> None:
        self._display_name = display_name

    def find_counter(self, name: str, how: Any = True) -> Any:
        """find_counter(name), find_counter(name, display name), or find_counter(name, False), which adds none."""
        name = name[: _LONGEST_NAME - 1] if len(name) > _LONGEST_NAME else name
        if name not in self._counters:
            if how is False:
                return None
            known = _FRAMEWORK[self._name][1].__members__.get(name) if self._name in _FRAMEWORK else None
            if not is_framework(self._name):
                self._owner._count_new(self._name, name)
            self._counters[name] = Counter(name, known.value if known else how if isinstance(how, str) else name)
        return self._counters[name]

    def get_counter_for_name(self, name: str) -> Counter:
        counter: Counter = self.find_counter(name)
        return counter

    def add_counter(self, first: Counter | str, display_name: str = "", value: int = 0) -> Counter:
        """add_counter(counter), or add_counter(name, display name, value)."""
        if isinstance(first, Counter):
            return self.add_counter(first.name, first.display_name, first.value)
        counter: Counter = self.find_counter(first, display_name)
        counter.set_value(value)
        return counter

    def incr_all_counters(self, other: CounterGroup) -> None:
        for counter in other:
            self.find_counter(counter.name, counter.display_name).increment(counter.value)

    def get_underlying_group(self) -> CounterGroup:
        return self

    def make_escaped_compact_string(self) -> str:
        counters = "".join([counter.make_escaped_compact_string() for counter in self])
        return f"{{({_escaped(self._name)})({_escaped(self._display_name)}){counters}}}"

    def iterator(self) -> JavaIterator[Counter]:
        return JavaIterator(self)

    def get_counter(self, name: str) -> int:
        return self._counters[name].value if name in self._counters else 0

    def size(self) -> int:
        return len(self._counters)

    def __iter__(self) -> Iterator[Counter]:
        positions = _POSITIONS.get(self._name, {})
        ranked = sorted([(positions.get(name, 0), name) for name in self._counters])
        return iter([self._counters[name] for _, name in ranked])


_Counter = Counter  # Inside Counters, the plain name is the nested one.


class Counters:
    Counter: Any = Counter
    Group: Any = CounterGroup

    def __init__(self, source: int | Counters = 120) -> None:
        """Counters(), Counters(how many are allowed), or a copy of other Counters."""
        self._groups: dict[str, CounterGroup] = {}
        self._found: dict[Any, Any] = {}
        self._limit: int = source._limit if isinstance(source, Counters) else source
        self._count = 0
        if isinstance(source, Counters):
            self.incr_all_counters(source)

    def _count_new(self, group: str, name: str) -> None:
        if self._count >= self._limit:
            raise LimitExceededException(
                f"Too many counters: {self._count + 1} max={self._limit}, at {name!r} in {group!r}; "
                "mapreduce.job.counters.max raises the limit"
            )
        self._count += 1

    def get_group(self, name: str) -> CounterGroup:
        name = _FRAMEWORK_ALIASES.get(name, name[: _LONGEST_GROUP - 1] if len(name) > _LONGEST_GROUP else name)
        if name not in self._groups:
            self._groups[name] = CounterGroup(name, self)
        return self._groups[name]

    def find_counter(self, group: str | enum.Enum, name: str | None = None) -> _Counter:
        """find_counter(group, name), or find_counter(member of an enum)."""
        # Members of different enums can be equal, and hash slowly.
        key = id(group) if name is None else (group, name)
        counter: _Counter | None = self._found.get(key)
        if counter is None:
            counter = self._found[key] = self._look_up(group, name)
        return counter

    def _look_up(self, group: str | enum.Enum, name: str | None) -> _Counter:
        if isinstance(group, enum.Enum) and name is None:
            self._found[type(group)] = None  # Keeps the enum, and so its members' ids, alive.
            return self.get_group(group_of(type(group))).get_counter_for_name(group.name)
        if isinstance(group, str) and isinstance(name, str):
            return self.get_group(group).get_counter_for_name(name)
        raise TypeError(f"A counter is named by two strings or by one enum member, not by {group!r} and {name!r}")

    def get_counter(self, member: enum.Enum) -> int:
        return self.get_group(group_of(type(member))).get_counter(member.name)

    def incr_counter(self, group: str | enum.Enum, name: Any, amount: int | None = None) -> None:
        """incr_counter(group, name, amount), or incr_counter(member of an enum, amount)."""
        if amount is None:
            self.find_counter(group).increment(name)
        else:
            self.find_counter(group, name).increment(amount)

    def incr_all_counters(self, other: Counters) -> None:
        for group in other:
            self.add_group(group)

    def add_group(self, first: CounterGroup | str, display_name: str = "") -> CounterGroup:
        """add_group(name, display name), or add_group(group), which adds its counters to those here."""
        if isinstance(first, CounterGroup):
            self.add_group(first.get_name(), first.get_display_name()).incr_all_counters(first)
            return self.get_group(first.get_name())
        self.get_group(first).set_display_name(display_name or first)
        return self.get_group(first)

    @staticmethod
    def sum(first: Counters, second: Counters) -> Counters:
        total = Counters(first)
        total.incr_all_counters(second)
        return total

    def make_compact_string(self) -> str:
        return ",".join([f"{group.get_display_name()}.{c.display_name}:{c.value}" for group in self for c in group])

    def make_escaped_compact_string(self) -> str:
        return "".join([group.make_escaped_compact_string() for group in self])

    def log(self, logger: Any) -> None:
        for line in str(self).splitlines():
            logger.info(line.expandtabs(2))

    def iterator(self) -> JavaIterator[CounterGroup]:
        return JavaIterator(self)

    def size(self) -> int:
        return self.count_counters()

    def equals(self, other: object) -> bool:
        return self == other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Counters) and self.totals() == other.totals()

    def get_group_names(self) -> list[str]:
        first = [name for name in list(_FRAMEWORK)[:2] if name in self._groups]
        return first + sorted(set(self._groups) - set(first), key=lambda name: (is_framework(name), name))

    def count_counters(self) -> int:
        return sum([group.size() for group in self])

    def totals(self) -> Totals:
        return {group.get_name(): {c.name: c.value for c in group} for group in self if group.size()}

    def add(self, totals: Totals) -> None:
        for group, values in totals.items():
            for name, value in values.items():
                self.incr_counter(group, name, value)

    def __iter__(self) -> Iterator[CounterGroup]:
        return iter([self._groups[name] for name in self.get_group_names()])

    def __str__(self) -> str:
        lines = [f"Counters: {self.count_counters()}"]
        for group in self:
            if group.size():
                lines.append(f"\t{group.get_display_name()}")
                lines += [f"\t\t{counter.display_name}={counter.value}" for counter in group]
        return "\n".join(lines)
