"""Tasks that print at the same time."""

import os
import subprocess
import sys

import pytest

JOB = """
import os, sys, time
from sys import stdout
from mapreduce import *

def meet(name):
    os.makedirs(f"met/{name}")
    while len(os.listdir("met")) < 2:
        time.sleep(0.01)

class Talker(Mapper):
    def map(self, key, value, context):
        name = str(value)
        for _ in range(300):
            print(name * 100)
        stdout.write(name * 100 + "\\n" + name * 9000)
        stdout.write(name * 9000)
        meet(name)
        print()

    def cleanup(self, context):
        print("done", flush=True)

job = Job.get_instance()
job.get_configuration().set("mrport.workers", "2")
job.set_mapper_class(Talker)
job.set_num_reduce_tasks(0)
FileInputFormat.add_input_path(job, "in")
FileOutputFormat.set_output_path(job, "out")
sys.exit(not job.wait_for_completion(False))
"""


@pytest.mark.parametrize("unbuffered", ["", "1"], ids=["buffered", "unbuffered"])
def test_lines_stay_whole(tmp_path, unbuffered):
    (tmp_path / "in").mkdir()
    for name in "ab":
        (tmp_path / "in" / name).write_text(name)
    (tmp_path / "job.py").write_text(JOB)
    with (tmp_path / "printed").open("w") as out:
        env = os.environ | {"PYTHONUNBUFFERED": unbuffered}
        subprocess.run([sys.executable, "job.py"], cwd=tmp_path, env=env, stdout=out, check=True, timeout=60)
    expected = [line for name in "ab" for line in [name * 100] * 301 + [name * 18000, "done"]]
    assert sorted((tmp_path / "printed").read_text().splitlines()) == sorted(expected)
