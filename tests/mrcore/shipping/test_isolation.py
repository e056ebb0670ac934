"""Tasks start from the job's modules as they stood at submit, and change them for no one else."""

import subprocess
import sys
import textwrap

import pytest

import mapreduce

DRIVER = """
import sys
from mapreduce import *

def run(mapper):
    job = Job.get_instance()
    job.set_mapper_class(mapper)
    job.set_num_reduce_tasks(0)
    FileInputFormat.add_input_path(job, "in")
    FileOutputFormat.set_output_path(job, "out")
    job.submit()
    return job
"""


@pytest.fixture(params=["fork", "spawn"])
def play(request, tmp_path, monkeypatch):
    """Runs a script over three one-line files. Gives what it printed, and the lines that its tasks wrote."""
    monkeypatch.setenv("MRPORT_START_METHOD", request.param)
    (tmp_path / "in").mkdir()
    for name in "abc":
        (tmp_path / "in" / name).write_text(name)

    def play(script, *, typed=False, **modules):
        for name, source in {"job": DRIVER + textwrap.dedent(script), **modules}.items():
            (tmp_path / f"{name}.py").write_text(textwrap.dedent(source))
        command = ["-c", DRIVER + textwrap.dedent(script)] if typed else ["job.py"]
        done = subprocess.run([sys.executable, *command], cwd=tmp_path, capture_output=True, text=True)
        lines = [line for part in sorted(tmp_path.glob("out/part-*")) for line in part.read_text().splitlines()]
        return done.stdout + done.stderr, lines

    return play


@pytest.mark.parametrize("typed", [False, True], ids=["script", "no file"])
def test_state_is_as_at_submit_and_private_to_each_task(play, typed):
    script = """
        import helper
        print("top")
        seen = []

        class Count(Mapper):
            calls = 0

            def map(self, key, value, context):
                import late
                seen.append(1)
                Count.calls += 1
                helper.bump()
                context.write(None, f"{len(seen)} {Count.calls} {helper.total} {late.word}")

        import late
        late.word = "changed"
        seen.append(0)
        Count.calls = helper.total = 10
        job = run(Count)
        Count.calls = helper.total = 50
        job.wait_for_completion(False)
        print(seen, Count.calls, helper.total)
    """
    helper = """
        import functools, threading
        print("helper")
        total = 0
        lock = threading.Lock()
        unpicklable = (n for n in [1])

        @functools.cache
        def step():
            return 1

        def bump():
            global total
            with lock:
                total += step()
    """
    printed, lines = play(script, typed=typed, helper=helper, late="word = 'original'")
    assert printed == "helper\ntop\n[0] 50 50\n"
    assert lines == ["2 11 11 changed"] * 3


def test_each_task_reads_a_file_that_the_driver_left_open(play):
    script = """
        words = open("in/b")

        class Peek(Mapper):
            def map(self, key, value, context):
                context.write(None, words.read())

        run(Peek).wait_for_completion(False)
        print(words.read())
    """
    assert play(script) == ("b\n", ["b"] * 3)


def test_what_tasks_write_to_the_drivers_file_is_kept(play, monkeypatch):
    monkeypatch.setenv("MRPORT_START_METHOD", "fork")  # Under spawn, the job is refused.
    script = """
        rejects = open("rejects", "w")
        rejects.write("0")

        class Reject(Mapper):
            def map(self, key, value, context):
                rejects.write(str(value))

        run(Reject).wait_for_completion(False)
        rejects.close()
        print(*sorted(open("rejects").read()))
    """
    assert play(script) == ("0 a b c\n", [])


def test_records_enums_and_comparators_travel(play):
    script = """
        import attrs, dataclasses, enum

        class Kind(enum.Enum):
            SEEN = 1

        @attrs.define
        class Left(Writable):
            text: Text = attrs.Factory(lambda: Text("left"))

        @dataclasses.dataclass
        class Right:
            number: int = 2

        class Show(Mapper[LongWritable, Text, Text, Text]):
            constant = Left()

            def map(self, key, value, context):
                context.get_counter(Kind.SEEN).increment(1)
                context.write(self.constant.text, Right().number)

        job = run(Show)
        job.wait_for_completion(False)
        print(job.get_counters().find_counter(Kind.SEEN).get_value())
    """
    assert play(script) == ("3\n", ["left\t2"] * 3)


def test_classes_are_not_registered_twice_and_enums_keep_their_fields(play):
    script = """
        import enum
        made = []

        class Noting(type):
            def __new__(mcs, name, *rest, **options):
                made.append(name)
                return super().__new__(mcs, name, *rest, **options)

        class Rule(metaclass=Noting):
            def __init_subclass__(cls, tag):
                made.append(tag)

        class First(Rule, tag="first"):
            pass

        class Planet(enum.Enum):
            MARS = 4, "red"

            def __init__(self, place, colour):
                self.colour = colour

        class Show(Mapper):
            def map(self, key, value, context):
                class Late(First, tag="late"):
                    pass

                context.write(None, " ".join([*made, Planet.MARS.colour]))

        run(Show)
    """
    assert play(script) == ("", ["Rule First first Late late red"] * 3)


def test_constants_and_a_librarys_methods_are_not_copies(play):
    script = """
        import random
        from random import randrange, random as fraction
        from mrport.java.math.decimals import BigDecimal
        NOTHING, ZERO = NullWritable.get(), BigDecimal.ZERO

        class Same(Mapper):
            def map(self, key, value, context):
                random.seed(1)
                twin = random.Random(1)
                is_seeded = (randrange(10**9), fraction()) == (twin.randrange(10**9), twin.random())
                context.write(None, f"{NOTHING is NullWritable.get()} {ZERO is BigDecimal.ZERO} {is_seeded}")

        run(Same)
    """
    assert play(script) == ("", ["True True True"] * 3)


def test_what_the_driver_set_in_python_and_in_javas_runtime_holds_in_tasks(play):
    script = """
        import csv, decimal
        from mrport.java.lang.system import System
        from mrport.java.time.zones import TimeZone
        decimal.getcontext().prec = 3
        csv.field_size_limit(7)
        csv.register_dialect("bars", delimiter="|")
        System.set_property("colour", "red")
        TimeZone.set_default(TimeZone.get_time_zone("GMT+05:00"))

        class Show(Mapper):
            def map(self, key, value, context):
                python = decimal.Decimal(1) / 3, csv.field_size_limit(), *next(csv.reader(["x|y"], "bars"))
                java = System.get_property("colour"), TimeZone.get_default().id
                context.write(None, " ".join(map(str, python + java)))

        run(Show)
    """
    assert play(script) == ("", ["0.333 7 x y red GMT+05:00"] * 3)


def test_a_failure_names_the_line_the_file_and_the_record(play):
    script = """
        class Parse(Mapper):
            def map(self, key, value, context):
                if str(value) == "b":
                    int(str(value))

        print(run(Parse).wait_for_completion(False))
    """
    printed, lines = play(script)
    assert "job.py:17: ValueError: invalid literal" in printed
    assert "input: in/b, offset 0\n  record: 'b'" in printed
    assert printed.count('File "') == 1 and "int(str(value))" in printed
    assert printed.startswith("False") and lines == []


def test_a_job_that_is_never_waited_for_still_finishes(play):
    assert play("run(Mapper)") == ("", ["0\ta", "0\tb", "0\tc"])


def test_the_start_method_of_multiprocessing_is_followed(play, monkeypatch):
    monkeypatch.delenv("MRPORT_START_METHOD")
    script = """
        import multiprocessing, os
        multiprocessing.set_start_method("spawn")
        os.marked = True

        class Look(Mapper):
            def map(self, key, value, context):
                context.write(None, hasattr(os, "marked"))

        run(Look)
    """
    assert play(script) == ("", ["False"] * 3)


def test_a_job_submitted_from_a_spawned_child(play):
    script = """
        import multiprocessing

        class Own(Mapper):
            pass

        def child():
            run(Own).wait_for_completion(False)

        if __name__ == "__main__":
            multiprocessing.get_context("spawn").Process(target=child).start()
    """
    assert play(script) == ("", ["0\ta", "0\tb", "0\tc"])


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_job_defined_in_a_test(method, tmp_path):
    suffix = "!"

    class Shout(mapreduce.Mapper):
        def map(self, key, value, context):
            context.write(None, f"{value}{suffix}")

    (tmp_path / "in").write_text("hey")
    job = mapreduce.Job.get_instance()
    job.get_configuration().set("mrport.start.method", method)
    job.set_mapper_class(Shout)
    job.set_num_reduce_tasks(0)
    mapreduce.FileInputFormat.add_input_path(job, tmp_path / "in")
    mapreduce.FileOutputFormat.set_output_path(job, tmp_path / "out")
    assert job.wait_for_completion(False)
    assert (tmp_path / "out/part-m-00000").read_text() == "hey!\n"
