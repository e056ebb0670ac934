"""The buffer, runs, merge and groups together, at sizes and types that whole-job tests do not reach."""

import functools
import itertools
import math
import random
import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mrcore import io
from mrcore.errors import IOException
from mrcore.io.writable import to_bytes
from mrcore.task import spills
from mrcore.task.buffer import MapBuffer
from mrcore.task.groups import Groups
from mrcore.task.order import byte_order
from mrcore.task.serializers import serializer_for


def shuffled(records, *, limit=1 << 30, comparator=None):
    """The groups that a reducer would see."""
    keys, values = (serializer_for(type(item), None) for item in records[0])
    order = byte_order(comparator or io.WritableComparator.get(keys.kind), keys)
    with tempfile.TemporaryDirectory() as scratch:
        folder, written = spills.SpillFolder(f"{scratch}/run", values, order, lambda: None), []

        def spill(parts, count):
            written.append(folder.write(1, lambda _, writer: writer.copy(next(parts))))

        buffer = MapBuffer(keys, values, order, None, 1, limit, spill)
        for record in records:
            buffer.write(*record)
        buffer.flush()
        assert buffer.size.value == sum(len(to_bytes(key)) + len(to_bytes(value)) for key, value in records)
        groups = Groups(folder.merge([spill.run(0) for spill in written]), keys, values, order, order)
        return [[(to_bytes(groups.key), to_bytes(value)) for value in groups] for _ in iter(groups.next_key, False)]


def expected(records, compare=lambda a, b: a.compare_to(b)):
    rank = functools.cmp_to_key(lambda a, b: compare(a[0], b[0]))
    groups = itertools.groupby(sorted(records, key=rank), key=rank)
    return [[(to_bytes(key), to_bytes(value)) for key, value in group] for _, group in groups]


class Pair(io.WritableComparable):
    """Its label is written but not compared, so different bytes tie."""

    def __init__(self, number=0, label=""):
        self.number, self.label = number, label

    def write(self, out):
        out.write_int(self.number)
        out.write_utf(self.label)

    def read_fields(self, source):
        self.number, self.label = source.read_int(), source.read_utf()

    def compare_to(self, other):
        return self.number - other.number


integers = st.integers(-(2**63), 2**63) | st.integers(-130, 130)
KINDS = [
    *(integers.map(kind) for kind in (io.IntWritable, io.LongWritable, io.VIntWritable, io.VLongWritable)),
    *(integers.map(kind) for kind in (io.ByteWritable, io.ShortWritable)),
    *(st.floats().map(kind) for kind in (io.FloatWritable, io.DoubleWritable)),
    *(st.binary(max_size=12).map(kind) for kind in (io.Text, io.BytesWritable)),
    st.lists(st.sampled_from([b"\0", b"a", b"\xff", b"prefix--"]), max_size=4).map(b"".join).map(io.Text),
    st.booleans().map(io.BooleanWritable),
    st.just(io.NullWritable.get()),
    st.builds(Pair, st.integers(0, 3), st.text(max_size=2)),
]


@pytest.mark.parametrize("keys", range(len(KINDS)))
@given(data=st.data(), limit=st.sampled_from([1, 1500, 1 << 30]))
def test_every_type_comes_back_whole_and_in_order(keys, data, limit):
    values = data.draw(st.sampled_from(KINDS))
    records = data.draw(st.lists(st.tuples(KINDS[keys], values), min_size=1, max_size=20))
    assert shuffled(records, limit=limit) == expected(records)


@pytest.mark.parametrize("value", [io.IntWritable, lambda n: io.Text(str(n) * (n % 50))], ids=["fixed", "variable"])
def test_one_keys_values_span_many_blocks(value):
    records = [(io.Text("b" if n % 1000 else "a"), value(n)) for n in range(40_000)]
    assert shuffled(records) == expected(records)


def test_keys_that_rarely_repeat_keep_their_values_in_order():
    generator = random.Random(1)
    records = [(io.Text(f"{generator.randrange(2_000_000):x}"), io.IntWritable(n)) for n in range(45_000)]
    assert shuffled(records) == expected(records)


def test_keys_that_share_long_beginnings():
    stems = ["", "x" * 40, "x" * 40 + "\0" * 9, "x" * 1000]
    records = [(io.Text(stem + str(n * 7 % 150)), io.IntWritable(n)) for n in range(300) for stem in stems]
    assert shuffled(records) == expected(records)


def test_one_key_may_go_to_several_partitions():
    found = []

    def spill(parts, count):
        for entries in parts:
            groups = Groups(entries, keys, values, None, None)
            found.append([[value.get() for value in groups] for _ in iter(groups.next_key, False)])

    keys, values = serializer_for(io.Text, None), serializer_for(io.IntWritable, None)
    buffer = MapBuffer(keys, values, None, lambda key, value, count: value.get() % count, 2, 1 << 30, spill)
    for number in range(5):
        buffer.write(io.Text("a"), io.IntWritable(number))
    buffer.flush()
    assert found == [[[0, 2, 4]], [[1, 3]]]


def test_records_larger_than_a_block():
    records = [(io.Text(letter * 100_000), io.Text(str(n) * 200_000)) for n, letter in enumerate("baab")]
    assert shuffled(records, limit=400_000) == expected(records)


def test_more_runs_than_fit_in_memory_merge_in_passes(monkeypatch):
    monkeypatch.setattr(spills, "MERGE_MEMORY", 7000)
    records = [(io.IntWritable(n * 7 % 5), io.IntWritable(n)) for n in range(100)]
    assert shuffled(records, limit=1) == expected(records)


def test_a_comparator_is_called_on_distinct_keys_only():
    calls = []

    class Backwards(io.WritableComparator):
        def compare(self, a, b):
            calls.append(1)
            return b.compare_to(a)

    records = [(io.Text("abc"[n % 3]), io.IntWritable(n)) for n in range(3000)]
    assert shuffled(records, comparator=Backwards()) == expected(records, lambda a, b: b.compare_to(a))
    assert len(calls) < 20


def test_a_comparator_that_never_ties_makes_a_group_of_each_record():
    class NeverEqual(io.WritableComparator):
        def compare(self, a, b):
            return -1 if a < b else 1

    records = [(io.Text("a"), io.IntWritable(n)) for n in range(3)]
    assert [len(group) for group in shuffled(records, comparator=NeverEqual())] == [1, 1, 1]


def test_a_value_that_reads_less_than_it_wrote_does_not_spoil_the_next():
    class Lazy(Pair):
        def read_fields(self, source):
            self.number = source.read_int()

    records = [(io.Text("a"), Lazy(n, "unread")) for n in range(3)]
    assert shuffled(records) == expected([(key, Pair(value.number)) for key, value in records])


# Orders that are guessed from a sample of the keys. Whatever the guess, the result is a stable sort's.

FIELDS = {
    "text": (lambda r: "ab"[: r.randrange(3)] * r.choice([1, 2, 90]) + r.choice(["", "\0", "é", "z"]), "string"),
    "utf": (lambda r: "".join(r.choices("abc", k=r.randrange(4))), "utf"),
    "int": (lambda r: r.randrange(-20, 20) * 70_000, "int"),
    "vlong": (lambda r: r.randrange(-20, 20) ** 7, "vlong"),
    "double": (lambda r: r.randrange(-20, 20) / 3, "double"),
    "flag": (lambda r: r.random() < 0.5, "boolean"),
}


def row_class(kinds, compare):
    forms = [FIELDS[kind][1] for kind in kinds]

    class Row(io.WritableComparable):
        calls = 0

        def __init__(self, fields=()):
            self.fields = fields

        def write(self, out):
            for form, field in zip(forms, self.fields, strict=True):
                io.Text.write_string(out, field) if form == "string" else getattr(out, f"write_{form}")(field)

        def read_fields(self, source):
            self.fields = [
                io.Text.read_string(source) if f == "string" else getattr(source, f"read_{f}")() for f in forms
            ]

        def compare_to(self, other):
            Row.calls += 1
            return compare(self.fields, other.fields)

    return Row


def by_columns(columns, tie=0):
    def compare(a, b):
        for field, direction in columns:
            if a[field] != b[field]:
                return direction if a[field] > b[field] else -direction
        return tie

    return compare


def rows(kinds, compare, count=1500, seed=0):
    generator, row = random.Random(seed), row_class(kinds, compare)
    return [(row([FIELDS[kind][0](generator) for kind in kinds]), io.IntWritable(n)) for n in range(count)]


@settings(max_examples=15)
@given(data=st.data(), kinds=st.lists(st.sampled_from(sorted(FIELDS)), min_size=3, max_size=4), seed=st.integers())
def test_any_order_of_fields_sorts_stably(data, kinds, seed):
    fields = data.draw(st.permutations(range(len(kinds))))[: data.draw(st.integers(1, len(kinds)))]
    records = rows(kinds, by_columns([(field, data.draw(st.sampled_from([1, -1]))) for field in fields]), seed=seed)
    assert shuffled(records, limit=250_000) == expected(records)


@pytest.mark.parametrize("kinds", [("utf", "int", "double"), ("vlong", "utf", "int"), ("int", "flag", "vlong", "utf")])
def test_an_order_of_fields_takes_a_few_calls_for_each_key(kinds):
    records = rows(kinds, by_columns([(2, -1), (0, 1), (1, -1), (-1, 1)]), count=6000)
    found = shuffled(records, limit=600_000)
    assert type(records[0][0]).calls < 4 * len(records)  # A plain sort, merge and grouping would take 13.
    assert found == expected(records)


@pytest.mark.parametrize("place", [0, 700, 1499])
@pytest.mark.parametrize("limit", [200_000, 1 << 30])
@pytest.mark.parametrize("direction", [1, -1])
def test_one_key_may_break_the_rule_that_the_rest_follow(place, limit, direction):
    usual = by_columns([(0, 1), (1, 1), (2, 1)])
    records = rows(("int", "vlong", "utf"), lambda a, b: ((a[2] == "!") - (b[2] == "!")) * direction or usual(a, b))
    records[place][0].fields[2] = "!"
    assert shuffled(records, limit=limit) == expected(records)


def test_runs_that_each_follow_a_guess_may_not_follow_it_together():
    usual = by_columns([(1, 1), (2, 1)])
    records = rows(("flag", "int", "vlong"), lambda a, b: a[0] - b[0] or usual(a, b), count=3000)
    for number, (key, _) in enumerate(records):
        key.fields[0] = number < 1000
    assert shuffled(records, limit=200_000) == expected(records)


@pytest.mark.parametrize("tie", [1, -1])
def test_a_comparator_that_never_ties_gives_the_order_of_a_plain_sort(tie):
    records = rows(("int", "utf"), by_columns([(0, -1)], tie), count=900)
    for key, number in records:
        key.fields[1] += str(number)
    assert shuffled(records, limit=200_000) == expected(records)


def test_built_in_keys_under_a_comparator_of_the_jobs_own():
    class Backwards(io.WritableComparator):
        def compare(self, a, b):
            return b.compare_to(a)

    records = [(io.DoubleWritable(n * 7919 % 1013 - 500), io.IntWritable(n)) for n in range(3000)]
    assert shuffled(records, limit=200_000, comparator=Backwards()) == expected(records, Backwards().compare)


def test_keys_of_different_partitions_are_never_compared():
    def compare(a, b):
        assert a[0] == b[0]
        return by_columns([(1, 1), (2, 1)])(a, b)

    def spill(parts, count):
        for entries in parts:
            groups = Groups(entries, keys, values, order, order)
            found.append([[(to_bytes(groups.key), to_bytes(v)) for v in groups] for _ in iter(groups.next_key, False)])

    found, records = [], rows(("flag", "int", "utf"), compare)
    keys, values = (serializer_for(type(item), None) for item in records[0])
    order = byte_order(io.WritableComparator.get(keys.kind), keys)
    buffer = MapBuffer(keys, values, order, lambda key, value, count: int(key.fields[0]), 3, 1 << 30, spill)
    for record in records:
        buffer.write(*record)
    buffer.flush()
    assert found == [expected([record for record in records if record[0].fields[0] == flag]) for flag in range(3)]


def test_a_comparators_answer_may_exceed_64_bits():
    records = rows(("int", "utf"), lambda a, b: (a[0] - b[0]) << 64)
    assert shuffled(records, limit=200_000) == expected(records)


@pytest.mark.parametrize("chosen", [-1, 2, 1 << 64, -(1 << 64), 1.0, None])
def test_a_partition_out_of_range_is_refused(chosen):
    texts = serializer_for(io.Text, None)
    buffer = MapBuffer(texts, texts, None, lambda key, value, count: chosen, 2, 1 << 30, None)
    with pytest.raises(IOException, match="Illegal partition"):
        buffer.write(io.Text(), io.Text())


def test_floats_that_tie_in_different_bytes_keep_their_values_in_order():
    """The zeros tie, as they do under ==, and NaN comes first, which no guess expects."""

    def compare(*pair):
        return by_columns([(0, 1), (1, -1)])(*((-math.inf if math.isnan(x) else x, n) for x, n in pair))

    records = rows(("double", "int"), compare)
    for number, odd in zip(range(0, len(records), 7), itertools.cycle([0.0, -0.0, math.nan])):
        records[number][0].fields[0] = odd
    assert shuffled(records, limit=200_000) == expected(records)
