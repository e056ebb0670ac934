"""Jobs on one `local-cluster`, against the local engine. MRPORT_SPARK_TESTS=all runs every case."""

import contextlib
import gzip
import os
import runpy
import sys
import tarfile
import textwrap
import time
import tomllib
from pathlib import Path

import attrs
import psutil
import pytest

from mapred import Configuration, JobClient
from mrcore import driver
from mrcore.formats.printing import as_text
from mrport.adapters import adapt

ROOT = Path(__file__).resolve().parents[4]
CASES = tomllib.loads((ROOT / "tests/golden/cases.toml").read_text())
EVERYTHING = os.environ.get("MRPORT_SPARK_TESTS") == "all"
opt_in = pytest.mark.skipif(not EVERYTHING, reason="set MRPORT_SPARK_TESTS=all")

PRELUDE = """
import os, signal, sys, time
from mapreduce import *

class Pairs(Mapper):
    def map(self, key, value, context):
        context.get_counter("test", "lines").increment(1)
        context.write(*map(Text, str(value).split(" ")))

def define(mapper=Pairs, reducer=Reducer, reducers=2, source="in", target=None, **settings):
    job = Job.get_instance(Configuration(), "case")
    for key, value in settings.items():
        job.get_configuration().set(key.replace("_", "."), str(value))
    job.set_mapper_class(mapper)
    job.set_reducer_class(reducer)
    job.set_num_reduce_tasks(reducers)
    job.set_output_key_class(Text)
    job.set_output_value_class(Text)
    FileInputFormat.add_input_path(job, source)
    FileOutputFormat.set_output_path(job, target or sys.argv[1])
    return job

def run(*classes, **options):
    return define(*classes, **options).wait_for_completion(False)

def is_first(name):
    "True just once, and only on Spark."
    try:
        return sys.argv[1].endswith("spark") and open(name, "x")
    except FileExistsError:
        return False

def kill_executor():
    pid = os.getpid()
    while open(f"/proc/{pid}/comm").read() != "java\\n":
        pid = int(open(f"/proc/{pid}/stat").read().rpartition(")")[2].split()[1])
    assert "CoarseGrainedExecutorBackend" in open(f"/proc/{pid}/cmdline").read()
    os.kill(pid, signal.SIGKILL)
    time.sleep(60)
"""


@attrs.frozen
class Run:
    files: dict
    counters: list
    failures: list
    names: dict = attrs.field(eq=False, repr=False)
    """The script's globals."""

    @property
    def lines(self):
        return [
            line for name in sorted(self.files) if "part-" in name for line in self.files[name].decode().splitlines()
        ]


class Stage:
    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch = folder, monkeypatch

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(exist_ok=True, parents=True)
            (self.folder / name).write_text(textwrap.dedent(text))

    def script(self, engine, script, *arguments):
        """Run a driver, with the output's folder in place of {out}."""
        reports, output, before = [], self.folder / f"out-{engine}", set(sys.modules)
        with self.monkeypatch.context() as patch:
            patch.setenv("MRPORT_ENGINE", engine)
            patch.setattr(driver, "listeners", [reports.append])
            patch.setattr(sys, "argv", [str(script), *(str(each).format(out=output) for each in arguments)])
            patch.syspath_prepend(script.parent)
            names = {}
            with contextlib.suppress(SystemExit):
                names = runpy.run_path(str(script), run_name="__main__")
        homes = str(self.folder), str(ROOT / "examples"), "/proc"
        for name in set(sys.modules) - before:  # The next run imports its own.
            if str(vars(sys.modules[name]).get("__file__")).startswith(homes):
                del sys.modules[name]
        files = {str(file.relative_to(output)): decoded(file) for file in output.rglob("*") if file.is_file()}
        assert reports
        counters = [report.counters for report in reports if report.successful]
        return Run(files, counters, [report.failure for report in reports if report.failure], names)

    def on(self, engine, source):
        (script := self.folder / "job.py").write_text(PRELUDE + textwrap.dedent(source))
        return self.script(engine, script, "{out}")

    def on_both(self, source):
        local, spark = self.on("local", source), self.on("spark", source)
        assert spark == local
        return spark

    def is_tidy(self):
        """Tasks that outlive their job clear up after themselves."""
        return eventually(lambda: not list(self.folder.glob(".mrport-*")))


def decoded(file):
    """Each SequenceFile has a random marker."""
    data = file.read_bytes()
    return b"".join(as_text(file, Configuration())) if data.startswith(b"SEQ") else data


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.1)
    return condition()


@pytest.fixture
def stage(tmp_path, monkeypatch, spark_environment):
    for name in ("PYSPARK_PYTHON", "SPARK_LOCAL_IP", "JDK_JAVA_OPTIONS"):
        monkeypatch.setenv(name, spark_environment[name])
    monkeypatch.setenv("MRPORT_MASTER", "local-cluster[2,1,1024]")
    monkeypatch.setenv("SPARK_LOCAL_DIRS", str(tmp_path.parent / "spark-local"))
    monkeypatch.chdir(tmp_path)
    stage = Stage(tmp_path, monkeypatch)
    # Later files are larger, and so have the lower task numbers.
    stage.write({f"in/{n}": "".join(f"k{i % 5} {n}.{i}\n" for i in range(10 + n)) for n in range(3)})
    return stage


@pytest.fixture
def private(tmp_path):
    """A path that leads to a folder from the driver and its forks, and to nothing from an executor."""
    (tmp_path / "private").mkdir()
    descriptor = os.open(tmp_path / "private", os.O_RDONLY)
    yield f"/proc/self/fd/{os.dup2(descriptor, 700, inheritable=False)}"
    os.close(700)
    os.close(descriptor)


def run_adapted(conf):
    job = adapt(conf)
    assert job.wait_for_completion(False)
    return job


IN_CI = {("secondary_sort", "old"), ("total_sort", "new"), ("reduce_join", "adapted")}
EXAMPLES = [
    pytest.param(name, way, marks=[] if (name, way) in IN_CI else [opt_in])
    for name in CASES
    for way in ("old", "new", "adapted")
]


@pytest.mark.parametrize(("name", "way"), EXAMPLES)
def test_an_example_gives_the_local_bytes_and_counters(stage, monkeypatch, name, way):
    if way == "adapted":
        monkeypatch.setattr(JobClient, "run_job", staticmethod(run_adapted))
    folder = ROOT / "examples" / CASES[name].get("example", name)
    command = (
        folder / f"{'new' if way == 'new' else 'old'}_api.py",
        folder / "input",
        "{out}",
        *CASES[name].get("args", []),
    )
    local = stage.script("local", *command)
    assert any(local.files.values())
    assert stage.script("spark", *command) == local


@pytest.mark.parametrize("name", [pytest.param(name, marks=[] if name == "word_count" else [opt_in]) for name in CASES])
@pytest.mark.parametrize("api", ["Old", pytest.param("New", marks=opt_in)])
def test_so_does_its_java_twin(stage, monkeypatch, name, api):
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setenv("XDG_CACHE_HOME", str(stage.folder / "cache"))
    stage.write({"launch.py": "import sys, mrport.cli.run\nassert not mrport.cli.run.run(sys.argv[1:])"})
    folder = ROOT / "examples" / CASES[name].get("example", name)
    command = (
        stage.folder / "launch.py",
        folder / f"java/{api}Api.java",
        folder / "input",
        "{out}",
        *CASES[name].get("args", []),
    )
    local = stage.script("local", *command)
    assert any(local.files.values())
    assert stage.script("spark", *command) == local


def test_values_keep_input_order_across_maps_spills_and_chunks(stage):
    stage.write({f"in/{n}": "".join(f"k{i % 2} {n}.{i:0100}\n" for i in range(4000 + 500 * n)) for n in range(3)})
    run = stage.on_both("run(mrport_sort_bytes=200_000)")
    values = [line for line in run.lines if line.startswith("k0")]
    assert len(values) == 6750
    assert values == sorted(values)


def test_tasks_start_from_the_modules_as_at_submit_though_workers_are_reused(stage):
    stage.write({"helper.py": "seen = ['imported']"})
    run = stage.on_both("""
        import helper, json

        class Seen(Mapper):
            def cleanup(self, context):
                helper.seen.append("task")
                json.calls = getattr(json, "calls", 0) + 1
                context.write(Text(helper.seen.__repr__()), Text(str(json.calls)))

            def map(self, key, value, context):
                pass

        helper.seen.append("before")
        job = define(Seen, reducers=0)
        job.submit()
        helper.seen.append("after")
        job.wait_for_completion(False)
    """)
    assert run.lines == ["['imported', 'before', 'task']\t1"] * 3


def test_tasks_have_the_drivers_zone_and_umask_and_their_shuffle_is_released(stage):
    def shuffles():
        return set(stage.folder.parent.glob("spark-local/**/shuffle_*"))

    before = shuffles()
    run = stage.on_both("""
        import unittest.mock

        class Hour(Mapper):
            def map(self, key, value, context):
                context.write(Text("hour"), Text(str(time.localtime(0).tm_hour)))

        umask = os.umask(0o027)
        with unittest.mock.patch.dict(os.environ, TZ="EAST-9"):
            time.tzset()
            run(Hour, reducers=1, source="in/0")
        time.tzset()
        os.umask(umask)
    """)
    assert set(run.lines) == {"hour\t9"}
    assert (stage.folder / "out-spark/part-r-00000").stat().st_mode & 0o777 == 0o640
    assert list(stage.folder.parent.glob("spark-local/**/blockmgr-*"))
    assert eventually(lambda: shuffles() <= before)


def test_modules_libraries_and_the_cache_reach_executors_that_cannot_see_them(stage, private):
    stage.write(
        {
            "private/late/__init__.py": "",
            "private/late/loose/words.py": "from .. import other\nword = other.word",
            "private/late/other.py": "import pygments\nword = pygments.__name__",
            "private/table": "looked up",
            "private/inside": "unpacked",
        }
    )
    with tarfile.open(stage.folder / "private/pack.tgz", "w:gz") as tar:
        tar.add(stage.folder / "private/inside", "inside")
    (stage.folder / "zipped.gz").write_bytes(gzip.compress(b"a b\n"))
    run = stage.on_both(f"""
        class Uses(Mapper):
            def map(self, key, value, context):
                from late.loose import words
                files = "t", context.get_local_cache_files()[0], "p/inside"
                context.write(value, Text(", ".join([words.word, *(open(file).read() for file in files)])))
                open("p/inside", "w").write("spoiled")

        sys.path.append("{private}")
        for name in "ab":
            job = define(Uses, reducers=0, source="zipped.gz", target=f"{{sys.argv[1]}}/{{name}}")
            job.add_cache_file("{private}/table#t")
            job.add_cache_archive("{private}/pack.tgz#p")
            job.wait_for_completion(False)
    """)
    assert run.lines == ["a b\tpygments, looked up, looked up, unpacked"] * 2


def test_side_outputs_skipping_and_deaths(stage):
    run = stage.on_both("""
        class Aside(Pairs):
            def setup(self, context):
                self.outputs = MultipleOutputs(context)

            def map(self, key, value, context):
                self.outputs.write(value, value, "side/line")
                if str(value) == "k4 1.4" and is_first("died"):
                    os._exit(3)
                super().map(key, value, context)
                assert not str(value).endswith(".3")

            def cleanup(self, context):
                self.outputs.close()

        run(Aside, mapreduce_map_skip_maxrecords=3)
    """)
    assert (stage.folder / "died").exists()
    assert {"side/line-m-00002", "_logs/skip/skipped-m-00002"} < run.files.keys()
    assert len(run.lines) == run.counters[0]["test"]["lines"] == 30


def test_an_error_reads_as_it_does_locally_and_is_not_tried_again(stage, capfd):
    run = stage.on_both("""
        class Faulty(Pairs):
            def map(self, key, value, context):
                if str(value) == "k2 1.7":
                    print("about to fail")
                    print(file=open(sys.argv[1] + ".tries", "a"))
                    int(str(value))

        run(Faulty)
    """)
    assert "job.py:" in run.failures[0]
    assert "int(str(value))" in run.failures[0]
    assert run.files == {}
    assert (stage.folder / "out-spark.tries").read_text() == "\n"
    assert capfd.readouterr().out == "about to fail\n" * 2
    assert stage.is_tidy()


def test_job_control_runs_jobs_side_by_side(stage):
    run = stage.on_both("""
        import threading

        first, second = (ControlledJob(define(target=f"{sys.argv[1]}/{name}"), []) for name in "ab")
        last = define(Mapper, reducers=0, source=f"{sys.argv[1]}/[ab]", target=f"{sys.argv[1]}/c")
        control = JobControl("three")
        control.add_job_collection([first, second, ControlledJob(last, [first, second])])
        threading.Thread(target=control.run, daemon=True).start()
        while not control.all_finished():
            time.sleep(0.05)
        control.stop()
    """)
    assert len(run.lines) == 4 * 33


def test_progress_shows_and_a_killed_job_stops_its_tasks(stage):
    run = stage.on(
        "spark",
        """
        class Stuck(Reducer):
            def reduce(self, key, values, context):
                context.get_counter("test", "stuck").increment(1)
                time.sleep(600)

            def cleanup(self, context):
                open("stopped", "w").close()

        job = define(Pairs, Stuck, 1)
        job.submit()
        while not (job.is_complete() or job.get_counters().find_counter("test", "stuck").get_value()):
            time.sleep(0.05)
        seen = job.map_progress(), job.get_counters().find_counter("test", "lines").get_value()
        job.kill_job()
        state = str(job.get_job_state())
        """,
    )
    assert (run.names["seen"], run.names["state"], run.files) == ((1, 33), "KILLED", {})
    assert eventually((stage.folder / "stopped").exists)
    assert stage.is_tidy()


@pytest.mark.parametrize("side", ["input", pytest.param("output", marks=opt_in)])
def test_a_path_that_executors_cannot_see_is_reported_as_that(stage, private, side):
    stage.write({"private/in": "a b"})
    paths = f"source='{private}/in'" if side == "input" else f"target='{private}/out'"
    (failure,) = stage.on("spark", f"run({paths})").failures
    assert f"cannot see the {side} file:{private}/" in failure


@opt_in
def test_so_is_a_file_that_a_task_opens(stage, private):
    stage.write({"private/table": ""})
    source = f"run(type('Opens', (Pairs,), dict(setup=lambda self, context: open('{private}/table').close())))"
    assert "If the driver has that file" in stage.on("spark", source).failures[0]


@opt_in
def test_no_input_and_empty_reducers(stage):
    (stage.folder / "none").mkdir()
    assert len(stage.on_both("run(source='none', reducers=3)").files) == 4


@opt_in
def test_the_limit_on_bad_records_is_for_the_whole_job(stage):
    source = """
        class Picky(Mapper):
            def map(self, key, value, context):
                assert not str(value).endswith(".3")

        run(Picky, mapreduce_map_skip_maxrecords=2)
    """
    assert "more bad records than the 2" in stage.on("spark", source).failures[0]


@opt_in
def test_a_class_that_is_only_named_travels_too(stage, private):
    stage.write({"private/named.py": "from mapreduce import *\nclass Quiet(Reducer):\n    def reduce(self, *_): pass"})
    source = f"""
        sys.path.append("{private}")
        job = define()
        job.get_configuration().set("mapreduce.job.reduce.class", "named.Quiet")
        job.wait_for_completion(False)
    """
    run = stage.on_both(source)
    assert (run.lines, run.failures) == ([], [])


@opt_in
def test_a_lost_executor_changes_neither_bytes_nor_counters(stage):
    stage.write({f"in/more{n}": "a b\n" for n in range(5)})
    run = stage.on_both("""
        class Fatal(Reducer):
            def reduce(self, key, values, context):
                super().reduce(key, values, context)
                context.get_counter("test", "keys").increment(1)
                if is_first("killed"):
                    kill_executor()

        class Noted(Pairs):
            def setup(self, context):
                print(file=open(sys.argv[1] + ".maps", "a"))

        run(Noted, Fatal, 4)
    """)
    assert run.counters[0]["test"] == {"lines": 38, "keys": 6}
    assert len((stage.folder / "out-spark.maps").read_text()) > 8, "no map had to run again"
    assert stage.is_tidy()


@opt_in
def test_maps_that_scatter_at_random_lose_no_record_with_an_executor(stage):
    stage.write({f"in/more{n}": "".join(f"a {n}:{i}\n" for i in range(200)) for n in range(8)})
    run = stage.on(
        "spark",
        """
        import random

        class Scatter(Mapper):
            def setup(self, context):
                time.sleep(0.5)  # So that both executors get some.

            def map(self, key, value, context):
                context.write(Text(str(random.random())), value)

        class Fatal(Reducer):
            def setup(self, context):
                if context.get_task_attempt_id().get_task_id().get_id() == 4 and is_first("killed"):
                    kill_executor()

        run(Scatter, Fatal, 6)
        """,
    )
    given = [line for file in (stage.folder / "in").iterdir() for line in file.read_text().splitlines()]
    assert sorted(line.partition("\t")[2] for line in run.lines) == sorted(given)
    assert (stage.folder / "killed").exists()


@opt_in
def test_a_failure_in_spark_itself_has_no_java_trace(stage):
    source = """
        class Parricide(Pairs):
            def setup(self, context):
                os.kill(os.getppid(), signal.SIGKILL)
                time.sleep(60)

        run(Parricide)
    """
    (failure,) = stage.on("spark", source).failures
    assert "was killed by SIGKILL" in failure
    assert len(failure.splitlines()) < 8
    assert "\tat " not in failure


def test_nothing_listens_beyond_this_machine(stage):
    stage.on("spark", "run(reducers=0)")
    listening = set()
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            listening |= {each.laddr.ip for each in process.net_connections() if each.status == psutil.CONN_LISTEN}
    assert {address.removeprefix("::ffff:") for address in listening} == {"127.0.0.1"}


IN_A_BUCKET = """
class Tagged(Reducer):
    def reduce(self, key, values, context):
        if context.get_configuration().get("mapreduce.task.partition") == "1":
            {second_reducer}
        context.write(key, Text(open("tag").read() + ",".join(map(str, values))))

job = define(reducer=Tagged, source="{root}in", target="{root}" + os.path.basename(sys.argv[1]))
job.add_cache_file("{root}tag")
job.wait_for_completion(False)
"""


@pytest.mark.parametrize(
    "second_reducer",
    [
        "pass",
        pytest.param("is_first(os.path.join(os.path.dirname(__file__), 'lost')) and kill_executor()", marks=opt_in),
        pytest.param("time.sleep(3); raise ValueError", marks=opt_in),
    ],
)
def test_input_output_and_the_cache_in_a_bucket(stage, bucket, second_reducer):
    bucket.put(
        {"tag": b"tagged ", **{f"in/{file.name}": file.read_bytes() for file in (stage.folder / "in").iterdir()}}
    )
    local, spark = (
        stage.on(engine, IN_A_BUCKET.format(root=bucket / "", second_reducer=second_reducer))
        for engine in ("local", "spark")
    )
    fails = "raise" in second_reducer
    assert (spark.counters, bool(spark.failures)) == (local.counters, fails), spark.failures
    assert eventually(lambda: len(bucket.keys("out-spark/")) == (0 if fails else 3) and not bucket.uploads())
    assert bucket.files("out-spark/") == bucket.files("out-local/")
