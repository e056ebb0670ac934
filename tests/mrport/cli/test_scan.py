import json
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[3] / "examples" / "secondary_sort"


def test_json_has_each_job_and_its_targets(mrport):
    result = mrport("scan", EXAMPLE, "--json")
    jobs = {job["name"]: job for job in json.loads(result.stdout)["jobs"]}
    assert result.returncode == 0
    assert {name: (job["api"], len(job["files"]), job["broken"]) for name, job in jobs.items()} == {
        "NewApi": ("new", 2, []),
        "OldApi": ("old", 2, []),
        "new_api.py": ("new", 2, []),
        "old_api.py": ("old", 2, []),
    }
    assert jobs["OldApi"]["targets"]["java"] == {"status": "ports", "blockers": []}
    assert jobs["OldApi"]["targets"]["python"] == {"status": "ports", "blockers": []}
    assert jobs["old_api.py"]["targets"] == {"python": {"status": "ports", "blockers": []}}


def test_only_the_port_that_is_asked_for_is_tried(mrport):
    (job,) = json.loads(mrport("scan", EXAMPLE / "java/OldApi.java", "--to", "java", "--json").stdout)["jobs"]
    assert list(job["targets"]) == ["java"]


def test_a_reduce_that_differs_only_in_a_type_argument_is_broken(mrport, tmp_path):
    java = (EXAMPLE.parent / "word_count/java/NewApi.java").read_text().replace("@Override", "")
    (tmp_path / "NewApi.java").write_text(java.replace("Reducer<Text, IntWritable,", "Reducer<Text, Text,"))
    (job,) = json.loads(mrport("scan", ".", "--json").stdout)["jobs"]
    assert [one["remedy"] for one in job["broken"]] == [
        "Declare it as reduce(Text, Iterable<Text>, Context), with @Override."
    ]


def test_a_broken_job_is_shown_as_text_and_exits_with_0(mrport, tmp_path):
    (tmp_path / "[red]\x1b.java").write_text("import org.apache.hadoop.mapred.*;\nclass A { int n }")
    result = mrport("scan", ".")
    assert result.returncode == 0
    assert "[red]\\x1b.java:2: Column 16: expected ';'." in result.stdout
    assert "\x1b" not in result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "does not exist"),
        (["a.txt"], "is not a .java file"),
        ([".", "--encoding", "x"], "not an encoding"),
    ],
)
def test_what_cannot_be_read_exits_with_2(mrport, tmp_path, arguments, message):
    (tmp_path / "a.txt").touch()
    result = mrport("scan", *arguments)
    assert result.returncode == 2
    assert message in result.stderr
