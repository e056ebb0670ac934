"""The ways to put a driver on Spark. Each that starts a JVM of its own needs MRPORT_SPARK_TESTS=all."""

import os
import signal
import socket
import subprocess
import sys
import sysconfig
import time
import venv
from pathlib import Path

import psutil
import pytest

import mrcore

MRPORT = Path(sysconfig.get_path("scripts"), "mrport")
LOOPBACK = {"spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1", "spark.ui.enabled": "false"}

opt_in = pytest.mark.skipif(os.environ.get("MRPORT_SPARK_TESTS") != "all", reason="set MRPORT_SPARK_TESTS=all")

JOB = """
import sys, time
from mapreduce import *

class Where(Mapper):
    def map(self, key, value, context):
        from pyspark import TaskContext
        context.write(None, TaskContext.get().getLocalProperty("spark.scheduler.pool") or "on spark")

class Stuck(Mapper):
    def map(self, key, value, context):
        open("started", "w").close()
        time.sleep(600)

def define(mapper=Where, **settings):
    open("in", "w").write("one line")
    job = Job.get_instance()
    for key, value in settings.items():
        job.get_configuration().set(key.replace("_", "."), value)
    job.set_mapper_class(mapper)
    job.set_num_reduce_tasks(0)
    FileInputFormat.add_input_path(job, "in")
    FileOutputFormat.set_output_path(job, "out")
    return job
"""


@pytest.fixture
def launch(tmp_path, spark_environment):
    def launch(*command, script="", **variables):
        (tmp_path / "job.py").write_text(JOB + script)
        (tmp_path / "tmp").mkdir(exist_ok=True)
        environment = spark_environment | {"TMPDIR": str(tmp_path / "tmp")} | variables
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, cwd=tmp_path, env=environment, start_new_session=True, **pipes)

    return launch


def finish(process, status=0):
    said = process.communicate(timeout=600)[0]
    assert process.returncode == status, said
    return said


def output(folder):
    return b"".join(part.read_bytes() for part in sorted(folder.glob("out/part-*")))


def test_a_missing_pyspark_is_named(launch):
    script = "sys.modules['pyspark'] = None\ndefine(mrport_engine='spark').submit()"
    assert "needs pyspark; install mrport with its `spark` extra" in finish(
        launch(sys.executable, "job.py", script=script), 1
    )


def test_a_missing_java_is_named(launch, tmp_path):
    run = launch(MRPORT, "run", "--engine", "spark", "job.py", script="define().submit()", PATH="/none", JAVA_HOME="")
    assert "needs Java 17 or later, and there is no `java` on PATH" in finish(run, 1)
    assert list((tmp_path / "tmp").iterdir()) == []


@opt_in
def test_a_bad_master_gets_a_short_message(launch):
    said = finish(launch(MRPORT, "run", "--master", "nonsense", "job.py", script=f"define(**{LOOPBACK}).submit()"), 1)
    assert "Spark did not start: Master must" in said
    assert "\tat " not in said


@opt_in
def test_so_does_one_that_does_not_answer(launch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        master = f"spark://127.0.0.1:{deaf.getsockname()[1]}"
        said = finish(launch(MRPORT, "run", "--master", master, "job.py", script=f"define(**{LOOPBACK}).submit()"), 1)
    assert "All masters are unresponsive" in said
    assert "\tat " not in said


@opt_in
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_configuration_alone_with_a_job_that_is_never_awaited(launch, tmp_path, method):
    script = """
define(mrport_engine="spark", spark_master="local[1]", spark_scheduler_pool="ours", spark_driver_memory="600m").submit()
import pyspark
print(pyspark.SparkContext.getOrCreate()._jvm.Runtime.getRuntime().maxMemory() <= 600 << 20)
"""
    assert finish(launch(sys.executable, "job.py", script=script, MRPORT_START_METHOD=method)) == "True\n"
    assert output(tmp_path) == b"ours\n"
    assert list((tmp_path / "tmp").iterdir()) == []


@opt_in
def test_an_existing_session_is_used_and_left_running(launch, tmp_path):
    script = f"""
from pyspark.sql import SparkSession
spark = SparkSession.builder.master("local[1]").config(map={LOOPBACK}).getOrCreate()
import threading
spark.sparkContext.setLocalProperty("mine", "kept")
job = define(mrport_engine="spark")
(thread := threading.Thread(target=job.wait_for_completion, args=[False])).start()
thread.join()
assert spark.sparkContext.getLocalProperty("mine") == "kept"
assert spark.read.text("out").collect()[0].value == "on spark"
"""
    finish(launch(sys.executable, "job.py", script=script))


@opt_in
def test_spark_submit_with_executors_that_cannot_load_the_compiled_build(launch, tmp_path):
    import pyspark

    venv.create(tmp_path / "other", symlinks=True)
    refusal = (
        "import sys; sys.addaudithook(lambda event, args: event == 'import' and 'mrcore' in (args[1] or '') and 1 / 0)"
    )
    (next(tmp_path.glob("other/lib/*/site-packages")) / "refuse.pth").write_text(refusal)
    settings = LOOPBACK | {"spark.pyspark.driver.python": sys.executable}
    home = Path(pyspark.__file__).parent
    command = [home / "bin/spark-submit", "--master", "local[2]", *(f"--conf={k}={v}" for k, v in settings.items())]
    script = "assert define().wait_for_completion(False)"
    said = finish(
        launch(*command, "job.py", script=script, SPARK_HOME=home, PYSPARK_PYTHON=tmp_path / "other/bin/python")
    )
    assert output(tmp_path) == b"on spark\n"
    is_compiled = any(Path(mrcore.__file__).parent.rglob("*.so"))
    assert said.count("cannot load mrport's compiled build, so it uses the plain one") == is_compiled


@opt_in
def test_a_missing_interpreter_is_named(launch):
    script = "sys.exit(not define().wait_for_completion(False))"
    run = launch(MRPORT, "run", "--master", "local[1]", "job.py", script=script, PYSPARK_PYTHON="/none/python")
    assert "the executors have no /none/python" in finish(run, 1)


def wait_for_start(run, folder):
    while not (folder / "started").exists():
        assert run.poll() is None, finish(run)
        time.sleep(0.1)


@opt_in
def test_a_job_fails_if_the_drivers_jvm_dies(launch, tmp_path):
    run = launch(MRPORT, "run", "--master", "local[1]", "job.py", script="define(Stuck).wait_for_completion(True)")
    wait_for_start(run, tmp_path)
    next(child for child in psutil.Process(run.pid).children() if child.name() == "java").kill()
    assert "failed: the driver's JVM has died" in finish(run)


@opt_in
def test_ctrl_c_cancels(launch, tmp_path):
    run = launch(MRPORT, "run", "--master", "local[1]", "job.py", script="define(Stuck).wait_for_completion(True)")
    wait_for_start(run, tmp_path)
    os.killpg(run.pid, signal.SIGINT)
    said = finish(run, -signal.SIGINT)
    assert said.endswith("KeyboardInterrupt\n")
    assert "py4j" not in said
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "job.py", "started", "tmp"]
