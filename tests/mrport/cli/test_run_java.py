"""`mrport run X.java`: its refusals, its errors and its cache."""

import json
import os
import shutil
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[3] / "examples"

JOB = """
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class Totals {
  public static class Parse extends Mapper<LongWritable, Text, Text, IntWritable> {
    protected void map(LongWritable at, Text line, Context context) throws java.io.IOException, InterruptedException {
      String[] fields = line.toString().split(",");
      context.write(new Text(fields[0]), new IntWritable(Integer.parseInt(fields[1])));
      /* MAP */
    }
  }

  static int seen;

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.setMapperClass(Parse.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    boolean succeeded = job.waitForCompletion(false);
    /* MAIN */
    System.exit(succeeded ? 0 : 7);
  }
}
"""


@pytest.fixture(autouse=True)
def _home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    Path("in.txt").write_text("b,2\na,1\n")


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def printer(name, expression, head=""):
    main = f"public static void main(String[] args) {{ System.out.print({expression}); }}"
    write(
        name,
        f"{head} class {Path(name).stem} {{ {main} }}",
    )


def test_a_job_runs_with_no_java_on_the_path(mrport):
    write("my jobs/Totals.java", "\ufeff" + JOB.replace("\n", "\r\n"))
    result = mrport("run", "my jobs/Totals.java", "in.txt", "out", PATH="")
    assert result.returncode == 0, result.stderr
    assert Path("out/part-r-00000").read_text() == "a\t1\nb\t2\n"
    assert os.listdir("my jobs") == ["Totals.java"]


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_a_tasks_error_shows_the_java_line_and_the_record(mrport, start):
    write("Totals.java", JOB)
    write("in.txt", "a,1\nb,two\n")
    result = mrport("run", "Totals.java", "in.txt", "out", MRPORT_START_METHOD=start)
    assert result.returncode == 7
    assert 'Totals.java:12: NumberFormatException: For input string: "two"' in result.stderr
    assert "new IntWritable(Integer.parseInt(fields[1]))" in result.stderr
    assert "b,two" in result.stderr
    assert not Path("out").exists()


def test_a_drivers_error_shows_the_java_line(mrport):
    write("Totals.java", JOB)
    result = mrport("run", "Totals.java")
    assert result.returncode == 1
    assert 'Totals.java", line 24' in result.stderr


def test_several_files_reach_a_fresh_process(mrport):
    example = EXAMPLES / "secondary_sort"
    result = mrport("run", example / "java/NewApi.java", example / "input", "out", MRPORT_START_METHOD="spawn")
    assert result.returncode == 0, result.stderr
    assert Path("out/part-r-00000").read_bytes()


def test_everything_unsupported_is_listed_before_the_job_starts_and_scan_agrees(mrport):
    text = JOB.replace("/* MAP */", "new Thread().start();").replace("/* MAIN */", "new ProcessBuilder().start();")
    write("Totals.java", text)
    result = mrport("run", "Totals.java", "in.txt", "out")
    assert result.returncode == 1
    assert not Path("out").exists()
    (job,) = json.loads(mrport("scan", "Totals.java", "--json").stdout)["jobs"]
    blockers = job["targets"]["python"]["blockers"]
    assert {one["line"] for one in blockers} == {13, 27}
    listed = [line for line in result.stderr.splitlines() if line.startswith("Totals.java:")]
    assert listed == [f"{one['file']}:{one['line']}: {one['reason']}" for one in blockers]


def test_a_static_left_for_the_driver_must_be_accepted_on_every_run(mrport):
    write("Totals.java", JOB.replace("/* MAP */", "seen++;").replace("/* MAIN */", "System.out.print(seen);"))
    assert mrport("run", "--accept", "statics", "Totals.java", "in.txt", "out").stdout == "0"
    refused = mrport("run", "Totals.java", "in.txt", "again")
    assert refused.returncode == 1
    assert "--accept statics" in refused.stderr


def test_notes_are_shown_on_every_run(mrport):
    write("Totals.java", JOB.replace("/* MAP */", "context.write(line, new IntWritable(seen++));"))
    for output in ("first", "second"):
        assert mrport("run", "Totals.java", "in.txt", output).stderr.startswith("Note: Totals.java:13: ")


def test_a_syntax_error_has_its_place(mrport):
    write("Totals.java", JOB.replace("static int seen;", "static int seen"))
    result = mrport("run", "Totals.java")
    assert result.returncode == 1
    assert result.stderr.startswith("Totals.java:17:")


def test_a_tree_needs_main_only_if_it_has_several_drivers(mrport):
    printer("src/One.java", 1)
    assert mrport("run", "src").stdout == "1"
    printer("src/deeper/Two.java", 2)
    assert mrport("run", "src").returncode == 2
    assert mrport("run", "--main", "Two", "src").stdout == "2"


def test_python_files_beside_the_job_are_not_imported(mrport):
    write("Totals.java", JOB)
    for name in ("mapreduce", "totals", "attrs"):
        write(f"{name}.py", "raise SystemExit(9)")
    os.mkdir("elsewhere")
    shutil.move("in.txt", "elsewhere")
    assert mrport("run", "Totals.java", "elsewhere", "out", PYTHONSAFEPATH="1").returncode == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--accept", "all", "A.java"], "--accept takes reuse or statics"), (["--main", "A", "a.py"], "for a Java job")],
)
def test_bad_usage(mrport, arguments, message):
    printer("A.java", 1)
    write("a.py", "")
    result = mrport("run", *arguments)
    assert (result.returncode, message in result.stderr) == (2, True)


def test_a_second_run_loads_no_translator_even_after_a_touch(mrport):
    printer("A.java", 1)
    assert "tree_sitter" in mrport("run", "A.java", PYTHONPROFILEIMPORTTIME="1").stderr
    os.utime("A.java", (1, 1))
    again = mrport("run", "A.java", PYTHONPROFILEIMPORTTIME="1")
    assert (again.stdout, "tree_sitter" in again.stderr) == ("1", False)


def test_the_cache_follows_the_content_of_every_file_that_could_be_meant(mrport):
    printer("app/A.java", "B.N", "package app; import lib.*;")
    write("lib/B.java", "package lib; public class B { public static int N = 1; }")
    assert mrport("run", "app/A.java").stdout == "1"
    before = os.stat("lib/B.java")
    write("lib/B.java", "package lib; public class B { public static int N = 2; }")
    os.utime("lib/B.java", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert mrport("run", "app/A.java").stdout == "2"
    write("app/Other.java", "package app; class B { static int N = 3; }")
    assert mrport("run", "app/A.java").stdout == "3"


def test_a_damaged_or_unwritable_cache_does_no_harm(mrport):
    printer("A.java", 1)
    mrport("run", "A.java")
    (entry,) = Path("cache/mrport/translations").iterdir()
    entry.write_bytes(entry.read_bytes()[:-9])
    assert mrport("run", "A.java").stdout == "1"
    assert mrport("run", "A.java", XDG_CACHE_HOME=os.path.abspath("in.txt")).stdout == "1"


@pytest.mark.parametrize(
    ("fault", "name"),
    [
        ("line.set(fields[2]);", "IndexOutOfBoundsException"),
        ('line.set(System.getProperty("none").trim());', "NullPointerException"),
    ],
)
def test_pythons_own_errors_are_reported_in_javas_terms(mrport, fault, name):
    write("Totals.java", JOB.replace("/* MAP */", fault))
    result = mrport("run", "Totals.java", "in.txt", "out", MRPORT_START_METHOD="spawn")
    assert f"Totals.java:13: {name}" in result.stderr
    assert "Error" not in result.stderr
