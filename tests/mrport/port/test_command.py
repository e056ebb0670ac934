"""`mrport port`: its options, the files that it reads, and those that it writes."""

import json
import os
from pathlib import Path

import pytest
from typer.testing import CliRunner

from mrport.cli.app import app
from mrport.port import tree

JOB = """\
# Café.
import sys

from mapred import FileInputFormat, FileOutputFormat, JobClient, JobConf

conf = JobConf()
conf.set("note", '''two
\tlines''')
FileInputFormat.add_input_path(conf, sys.argv[1])
FileOutputFormat.set_output_path(conf, sys.argv[2])
JobClient.run_job(conf)
"""
REFUSED = "from mapred import Reporter\nprint(Reporter.NULL)\n"


@pytest.fixture
def port(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, ["port", *arguments])


def save(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data.encode() if isinstance(data, str) else data)


def listing(folder="."):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file())


def test_a_file_takes_along_what_it_imports_and_names(port):
    job = f"import lib.words\n{JOB}open('stop words.txt')\n"
    save({"src/job.py": job, "src/lib/words.py": "", "src/stop words.txt": "a", "src/other.py": REFUSED})
    assert port("src/job.py", "-o", "out").exit_code == 0
    assert listing("out") == ["job.py", "lib/words.py", "stop words.txt"]


def test_a_tree_is_copied_whole_with_its_modes(port):
    save({"src/a/job.py": JOB, "src/run.sh": "cat part-00000", "src/old.py": "print 1", "src/__pycache__/x.pyc": ""})
    os.chmod("src/run.sh", 0o755)
    result = port("src", "-o", "out")
    assert listing("out") == ["a/job.py", "old.py", "run.sh"]
    assert os.access("out/run.sh", os.X_OK)
    assert "Note: src/run.sh:1: This names a file as the old API did." in result.stdout
    assert "Ported 1 file and copied 2 to out." in result.stdout


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: f"# coding: latin-1\n{text}".encode("latin-1"),
        lambda text: text.rstrip().encode(),
    ],
    ids=["BOM", "CRLF", "Latin-1", "no last newline"],
)
def test_a_file_stays_as_it_was_saved(port, saved):
    save({"plain.py": JOB, "my job.py": saved(JOB)})
    assert port("plain.py", "-o", "out").exit_code == port("my job.py", "-o", "out").exit_code == 0
    ported = Path("out/plain.py").read_text("utf-8")
    assert "'''two\n\tlines'''" in ported
    assert Path("out/my job.py").read_bytes() == saved(ported)


def test_nothing_is_overwritten(port):
    save({"src/a.py": JOB, "src/b.py": JOB, "out/b.py": "mine"})
    for destination in ("out", "src", "src/within", "out/b.py"):
        assert port("src", "-o", destination).exit_code == 2
    assert port("src/a.py", "-o", "src").exit_code == 2
    assert listing() == ["out/b.py", "src/a.py", "src/b.py"]
    assert (Path("out/b.py").read_text(), Path("src/a.py").read_bytes()) == ("mine", JOB.encode())


def test_a_write_that_fails_halfway_leaves_nothing(port):
    save({"src/a.py": JOB, "src/lib/b.txt": "", "out/lib": "a file, where a folder is needed"})
    assert port("src", "-o", "out").exit_code == 2
    assert listing("out") == ["lib"]


def test_a_refusal_lists_every_place_and_writes_nothing(port):
    save({"src/good.py": JOB, "src/bad.py": REFUSED, "src/broken.py": "import mapred\nprint 1\n"})
    result = port("src", "-o", "out")
    assert result.exit_code == 1
    assert "src/bad.py:2: Reporter.NULL has no counterpart" in result.stdout
    assert "src/broken.py:2: It is not Python that can be run here" in result.stdout
    assert sorted(os.listdir()) == ["src"]


def test_diff_prints_a_patch_and_writes_nothing(port):
    save({"job.py": JOB})
    result = port("job.py", "--diff", "-o", "out")
    assert result.stdout.startswith("--- a/job.py\n+++ b/job.py\n@@")
    assert "\n-conf = JobConf()\n" in result.stdout
    assert listing() == ["job.py"]


def test_input_compares_the_port_with_its_source(port):
    save({"src/job.py": JOB + "if __name__ == '__main__': pass\n", "src/other.py": JOB, "in.txt": "a\n"})
    result = port("src", "-o", "out", "--json", "--input", "in.txt", "--", "{in}", "{out}/here")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["verdict"], report["output"], report["findings"]) == (0, "same-bytes", "out", [])
    assert report["files"][0]["ported"] == Path("out/job.py").read_text("utf-8")


def test_api_keep_only_copies(port):
    save({"job.py": REFUSED})
    assert port("job.py", "-o", "out", "--api", "keep").exit_code == 0
    assert Path("out/job.py").read_text() == REFUSED


def test_a_setting_in_a_file_beside_the_job_stays_ignored(port):
    save({"src/job.py": JOB, "src/site.xml": "<name>mapred.max.split.size</name>"})
    (file,) = tree.port(Path("src")).files
    assert '.unset("mapreduce.input.fileinputformat.split.maxsize")' in file.ported.replace("'", '"')


@pytest.mark.parametrize(
    "code", ["x = " + "1 + " * 3000 + "1", "x = " + "(" * 500 + ")" * 500, "#" * (3 << 20)], ids=["long", "deep", "big"]
)
def test_a_file_past_the_limits_is_refused(port, code):
    save({"job.py": f"{JOB}{code}\n"})
    assert port("job.py", "-o", "out").exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("job.py", "give -o DIR"),
        ("none.py -o out", "does not exist"),
        ("notes.txt -o out", "is not a .py or .java file"),
        ("job.py -o out --to java", "--to java takes"),
        ("job.py -o out -- a b", "--input"),
        (". --diff --input notes.txt", "say with --main"),
    ],
)
def test_bad_usage(port, arguments, message):
    save({"job.py": JOB, "other.py": JOB, "notes.txt": ""})
    result = port(*arguments.split())
    assert result.exit_code == 2
    assert message in result.stderr
