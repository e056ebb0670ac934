"""A master and two workers. Unlike `local-cluster`, their hosts have two names, so Spark will speculate."""

import contextlib
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.environ.get("MRPORT_SPARK_TESTS") != "all", reason="set MRPORT_SPARK_TESTS=all")

JOB = """
import os, sys, time
from mapreduce import *

class Dawdler(Reducer):
    def setup(self, context):
        is_last = context.get_task_attempt_id().get_task_id().get_id() == 3
        self.is_slow = is_last and not os.path.exists("slow") and open("slow", "w")

    def reduce(self, key, values, context):
        super().reduce(key, values, context)
        context.get_counter("test", "keys").increment(1)

    def cleanup(self, context):
        folder = FileOutputFormat.get_work_output_path(context)
        while self.is_slow:  # It writes on after its rival has won.
            FileSystem.get(context.get_configuration()).create(Path(folder, f"late-{time.time()}")).close()
            time.sleep(0.05)

job = Job.get_instance(GenericOptionsParser(Configuration(), sys.argv[1:]).get_configuration())
job.set_reducer_class(Dawdler)
job.set_num_reduce_tasks(4)
FileInputFormat.add_input_path(job, "in")
FileOutputFormat.set_output_path(job, "out")
assert job.wait_for_completion(False)
print(job.get_counters().find_counter("test", "keys").get_value())
time.sleep(5)
"""


@pytest.fixture
def master(tmp_path, spark_environment):
    import pyspark

    home = Path(pyspark.__file__).parent
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, options = f"spark://127.0.0.1:{port}", "-Dspark.master.rest.enabled=false -Dspark.ui.enabled=false"
    environment = spark_environment | {"SPARK_HOME": str(home), "SPARK_DAEMON_JAVA_OPTS": options}
    with contextlib.ExitStack() as stack:

        def start(role, host, *arguments):
            command = [home / "bin/spark-class", f"org.apache.spark.deploy.{role}", "--host", host, "--webui-port", "0"]
            log = stack.enter_context(open(tmp_path / f"{role}-{host}.log", "w"))
            process = subprocess.Popen([*command, *arguments], env=environment, stdout=log, stderr=log)
            stack.enter_context(process)
            stack.callback(process.terminate)

        start("master.Master", "127.0.0.1", "--port", str(port))
        for host in ("127.0.0.1", "localhost"):
            start("worker.Worker", host, "--cores", "1", "--memory", "1g", "--work-dir", tmp_path / host, url)
        deadline = time.monotonic() + 300
        while (tmp_path / "master.Master-127.0.0.1.log").read_text().count("Registering worker") < 2:
            assert time.monotonic() < deadline
            time.sleep(0.2)
        yield url


def test_the_loser_of_a_speculation_leaves_nothing(master, tmp_path, spark_environment):
    (folder := tmp_path / "job").mkdir()
    (folder / "job.py").write_text(JOB)
    (folder / "in").write_text("ab\n" * 8)
    settings = {
        "mrport.engine": "spark",
        "spark.master": master,
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.speculation": "true",
        "spark.speculation.quantile": "0.5",
    }
    command = [sys.executable, "job.py", *(f"-D{key}={value}" for key, value in settings.items())]
    environment = {name: value for name, value in spark_environment.items() if name != "PYSPARK_PYTHON"}
    run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=600)
    assert run.stdout == "8\n", run.stderr
    assert sorted(os.listdir(folder)) == ["in", "job.py", "out", "slow"]
    assert sorted(os.listdir(folder / "out")) == ["_SUCCESS", *(f"part-r-0000{n}" for n in range(4))]
    assert sum(len(part.read_text().splitlines()) for part in (folder / "out").iterdir()) == 8
