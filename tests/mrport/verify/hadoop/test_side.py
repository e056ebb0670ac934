"""Finding Hadoop, compiling, and choosing the driver."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from mrport.verify.counters import user_counters
from mrport.verify.diff.findings import Finding, Kind
from mrport.verify.diff.samples import Row
from mrport.verify.errors import UsageError
from mrport.verify.hadoop import build, install
from mrport.verify.hadoop.side import JavaChoices
from mrport.verify.jdks import printing_note
from mrport.verify.outcome import JobSummary
from mrport.verify.scratch import Trial, Workspace
from mrport.verify.sides import open_side, open_sides
from mrport.verify.verdict import Verdict

EXAMPLES = Path(__file__).resolve().parents[4] / "examples"


def test_an_example_against_its_java_twin(hadoop):
    example = EXAMPLES / "secondary_sort"
    sides = [example / "java", example / "old_api.py", "--main", "OldApi", "--input", example / "input"]
    done = subprocess.run([sys.executable, "-m", "mrport", "compare", *sides], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "same-bytes" in done.stdout


def test_two_mains_are_a_and_b(hadoop):
    tree = EXAMPLES / "word_count/java"
    assert [side.main for side in open_sides([tree, tree], JavaChoices(("NewApi", "OldApi")))] == ["NewApi", "OldApi"]
    with pytest.raises(UsageError, match=r"(?s)several drivers.*NewApi.*OldApi"):
        open_side(tree)


@pytest.mark.parametrize(
    ("sides", "choices", "message"),
    [
        (["lists.py"], JavaChoices(encoding="GBK"), "there is none"),
        (["lists.py", "listing.java"], JavaChoices(("A", "B")), "once for each Java side"),
        (["listing.java"], JavaChoices(classpath=("lib/*",)), "no jar or folder"),
    ],
)
def test_unusable_options(sides, choices, message):
    with pytest.raises(UsageError, match=message):
        open_sides([Path(side) for side in sides], choices)


def test_a_library_an_encoding_and_an_exit_status(hadoop, monkeypatch):
    library = {
        Path("Code.java").absolute(): b"package lib; public class Code { public static int of() { return 260; } }"
    }
    source = 'class Say { public static void main(String[] a) { System.out.print("词"); System.exit(lib.Code.of()); } }'
    Path("my job").mkdir()
    (path := Path("my job/Say.java")).write_bytes(source.encode("gbk"))
    [side] = open_sides([path], JavaChoices(encoding="GBK"))
    with pytest.raises(UsageError, match=r"(?s)my job/Say.java:1: error: package lib.*--classpath"):
        side.classpath  # noqa: B018

    choices = JavaChoices(classpath=(str(build.classes(hadoop, library, ())),), encoding="GBK")
    [side], [again] = open_sides([path], choices), open_sides([path], choices)
    with Workspace.temporary() as workspace:
        outcome = side.produce(Trial("my data"), workspace)
        assert (outcome.failure, outcome.printed.read_text("utf-8")) == ("Exit status 4.", "词")
    monkeypatch.setattr(build, "_run", lambda *command: pytest.fail("It was compiled again"))
    assert again.classpath == side.classpath


def test_all_that_is_missing_is_named(monkeypatch, tmp_path):
    for name in ("JAVA_HOME", "HADOOP_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setitem(sys.modules, "pyspark", None)
    with pytest.raises(UsageError, match=r"(?s)apt install default-jdk-headless.*pip install pyspark"):
        open_side(Path("listing.java"))


def test_only_the_jars_of_an_installed_hadoop_are_taken(monkeypatch, tmp_path):
    jar = tmp_path / "lib/hadoop-mapreduce-client-core-3.4.1.jar"
    for file, text in {
        jar: "",
        tmp_path / "etc/core-site.xml": "",
        tmp_path / "bin/hadoop": f"#!/bin/sh\necho '{tmp_path}/etc:{tmp_path}/lib/*'\n",
        tmp_path / "bin/javac": "#!/bin/sh\necho javac 21.0.2\n",
    }.items():
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)
        file.chmod(0o755)
    for name in ("JAVA_HOME", "HADOOP_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", f"{tmp_path}/bin{os.pathsep}{os.defpath}")
    assert (install.find().jars, install.find().jdk) == ((jar,), 21)
    monkeypatch.setenv("HADOOP_HOME", str(tmp_path / "etc"))
    with pytest.raises(UsageError, match="leads to none of Hadoop's"):
        install.find()


@pytest.mark.parametrize(
    ("java", "enums", "python", "differs"),
    [
        ({"p.Job$Bad": 1}, ["p.Job$Bad"], {"Job$Bad": 1}, False),
        ({"p.Job$Bad": 1}, ["p.Job$Bad"], {"Bad": 1}, False),
        ({"p.Job$Bad": 1}, ["p.Job$Bad"], {"Job$Bad": 2}, True),
        ({"p.Job$Bad": 1}, ["p.Job$Bad"], {"Job$Good": 1}, True),
        ({"p.Bad": 1}, [], {"Bad": 1}, True),  # A string that only looks like a class.
        ({"p.Bad": 1, "q.Bad": 1}, ["p.Bad", "q.Bad"], {"Bad": 2}, True),
        ({"p.Map$Bad": 1}, ["p.Map$Bad", "p.Reduce$Bad"], {"Reduce$Bad": 1}, True),
    ],
)
def test_enums_pair_without_hiding_a_difference(java, enums, python, differs):
    a, b = (
        [JobSummary("job", "{out}", 1, {group: {"N": count} for group, count in counts.items()}, {}, known)]
        for counts, known in ((java, frozenset(enums)), (python, None))
    )
    assert any(row.differs for row in user_counters(a, b)) == differs


@pytest.mark.parametrize(
    ("jdk", "other", "explained"),
    [(21, "1.9999999999999998E23", True), (17, "1.9999999999999998E23", False), (21, "2.1E23", False)],
)
def test_a_newer_jdk_explains_only_what_it_prints_otherwise(jdk, other, explained):
    found = Finding("{out}", Verdict.DIFFERENT, Kind.RECORDS, "", rows=(Row("k\t2.0E23", f"k\t{other}"),))
    assert bool(printing_note(jdk, None, [found])) == explained


def test_local_cache_files_are_plain_paths_as_on_a_cluster(hadoop):
    with Workspace.temporary() as workspace:
        outcome = open_side(Path("Cached.java")).produce(Trial("my data"), workspace)
        assert (outcome.failure, outcome.printed.read_text()) == (None, "a 3 of 16\n")
