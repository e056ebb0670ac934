"""The examples against what their Java twins did on Hadoop. golden/cases.toml lists the runs."""

import json
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "examples"
GOLDEN = ROOT / "tests" / "golden"
NCDC = ROOT.parent / "shared" / "data" / "ncdc"
CASES = tomllib.loads((GOLDEN / "cases.toml").read_text())

TASK_GROUP = "org.apache.hadoop.mapreduce.TaskCounter"
# Each way to run an example, and the API of its script. An adapted job must give the old API's answers.
WAYS = {"old": "old", "new": "new", "adapted": "old", "old-java": "old", "new-java": "new"}

needs_ncdc = pytest.mark.skipif(not NCDC.is_dir(), reason="the weather records are not in ../shared/data/ncdc")


def run_example(example, way, source, folder, args=()):
    """The files that the example writes, and its counters."""
    mode = "adapted" if way == "adapted" else "plain"
    script = EXAMPLES / example / (f"java/{WAYS[way].title()}Api.java" if "java" in way else f"{WAYS[way]}_api.py")
    counters, output = folder / "counters.json", folder / "output"
    subprocess.run(
        [sys.executable, GOLDEN / "run_example.py", mode, counters, script, source, output, *args], check=True
    )
    return saved_run(folder)


def saved_run(folder):
    output = folder / "output"
    files = {str(file.relative_to(output)): file.read_bytes() for file in output.rglob("*") if file.is_file()}
    return files, json.loads((folder / "counters.json").read_text())


def user_counters(counters):
    return {group: values for group, values in counters.items() if not group.startswith("org.apache.hadoop.")}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", CASES)
def test_example_does_what_its_twin_did_on_hadoop(name, way, tmp_path):
    example, args = CASES[name].get("example", name), CASES[name].get("args", [])
    files, counters = run_example(example, way, EXAMPLES / example / "input", tmp_path, args)

    hadoop_files, hadoop_counters = saved_run(GOLDEN / name / WAYS[way])
    assert files == hadoop_files
    assert user_counters(counters) == user_counters(hadoop_counters)
    records = hadoop_counters[TASK_GROUP]
    assert {counter: counters[TASK_GROUP].get(counter) for counter in records} == records


@pytest.mark.parametrize("name", CASES)
def test_both_apis_give_the_same_records_and_user_counters(name):
    (old_files, old_counters), (new_files, new_counters) = (saved_run(GOLDEN / name / api) for api in ("old", "new"))
    assert any(old_files.values())
    assert [old_files[file] for file in sorted(old_files)] == [new_files[file] for file in sorted(new_files)]
    assert user_counters(old_counters) == user_counters(new_counters)


def test_every_example_has_a_case_and_a_line_in_the_index():
    examples = {script.parent.name for script in EXAMPLES.glob("*/*_api.py")}
    assert examples == {case.get("example", name) for name, case in CASES.items()}
    index = (EXAMPLES / "README.md").read_text(encoding="utf-8")
    assert [example for example in examples if f"[{example}]" not in index] == []


@needs_ncdc
@pytest.mark.parametrize("way", WAYS)
def test_hottest_days_of_1901_and_1902(way, tmp_path):
    files, _ = run_example("max_temperature", way, NCDC, tmp_path)
    assert b"".join(files.values()) == b"1901\t317\n1902\t244\n"


def compare_with_old_api(script):
    mrport = Path(sysconfig.get_path("scripts"), "mrport")
    command = [
        mrport,
        "compare",
        EXAMPLES / "max_temperature" / "old_api.py",
        script,
        "--input",
        NCDC,
        "--json",
    ]
    run = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    return json.loads(run.stdout)["verdict"], run.returncode


@needs_ncdc
def test_compare_finds_both_apis_the_same():
    assert compare_with_old_api(EXAMPLES / "max_temperature" / "new_api.py") == ("same-bytes", 0)


CARELESS_JOB = """
import sys
from mapreduce import FileInputFormat, FileOutputFormat, IntWritable, Job, Mapper, Reducer, Text

class Unsigned(Mapper):
    def map(self, key, value, context):
        context.write(Text(str(value)[15:19]), IntWritable(int(str(value)[88:92])))

class Highest(Reducer):
    def reduce(self, key, values, context):
        context.write(key, max(values))

if __name__ == "__main__":
    job = Job.get_instance()
    job.set_mapper_class(Unsigned)
    job.set_reducer_class(Highest)
    job.set_output_key_class(Text)
    job.set_output_value_class(IntWritable)
    FileInputFormat.add_input_path(job, sys.argv[1])
    FileOutputFormat.set_output_path(job, sys.argv[2])
    sys.exit(0 if job.wait_for_completion(False) else 1)
"""


@needs_ncdc
def test_compare_catches_a_mapper_that_drops_the_sign_and_keeps_missing_readings(tmp_path):
    script = tmp_path / "careless.py"
    script.write_text(CARELESS_JOB)
    subprocess.run([sys.executable, script, NCDC, tmp_path / "output"], check=True)
    assert (tmp_path / "output" / "part-r-00000").read_bytes() == b"1901\t9999\n1902\t328\n"
    assert compare_with_old_api(script) == ("different", 1)
