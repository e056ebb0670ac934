import subprocess
import sys

import pytest

from mrport.demo.sample import write_sample
from mrport.demo.tour import NEW, OLD


def test_a_script_cannot_tell_it_from_python(mrport, tmp_path):
    (tmp_path / "jobs").mkdir()
    (tmp_path / "jobs/sibling.py").write_text("NAME = 'beside'")
    (tmp_path / "jobs/job.py").write_bytes(
        b"\xef\xbb\xbfimport atexit, sys, sibling\r\n"
        b"print(__name__, __file__, __spec__, sys.argv, sys.path, sibling.NAME)\r\n"
        b"atexit.register(lambda: print(sys.modules['__main__'].sibling.NAME))\r\n"
        b"sys.exit(7)"
    )
    command = ["jobs/job.py", "-D", "a=b", "--help", "--", "--workers", "0", ""]
    direct = subprocess.run([sys.executable, *command], cwd=tmp_path, capture_output=True, text=True)
    ours = mrport("run", *command)
    assert (ours.returncode, ours.stdout) == (7, direct.stdout)


def test_nothing_heavy_is_loaded(mrport, tmp_path):
    (tmp_path / "job.py").write_text("import sys; print(*sys.modules)")
    loaded = set(mrport("run", "--workers", "1", "job.py").stdout.split())
    assert "mrport.cli.run" in loaded
    assert not loaded & {"typer", "click", "rich", "attrs", "mrcore"}


def test_options_become_the_jobs_defaults(mrport, tmp_path):
    (tmp_path / "job.py").write_text("import os; print(os.environ['MRPORT_ENGINE'], os.environ['MRPORT_WORKERS'])")
    assert mrport("run", "--engine", "inline", "--workers=3", "job.py").stdout == "inline 3\n"


def test_a_crash_shows_only_the_jobs_frames(mrport, tmp_path):
    (tmp_path / "job.py").write_text("\nraise KeyError('lost')")
    result = mrport("run", "job.py")
    assert result.returncode == 1
    assert "line 2" in result.stderr and "KeyError" in result.stderr and "script.py" not in result.stderr


@pytest.mark.parametrize(("job", "part"), [(OLD, "part-00000"), (NEW, "part-r-00000")], ids=["old", "new"])
def test_a_job_runs_once_and_then_finds_its_output_there(mrport, tmp_path, job, part):
    (tmp_path / "in").mkdir()
    write_sample(tmp_path / "in")
    assert mrport("run", job, "in", "out").returncode == 0
    assert (tmp_path / "out" / part).read_text().startswith("2019\t")
    again = mrport("run", job, "in", "out")
    assert again.returncode == 1 and "already exists" in again.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name a job"),
        (["missing.py"], "missing.py does not exist"),
        (["."], "give a .py"),
        (["--engine", "local", "--master", "local[2]", OLD], "goes with --engine spark"),
        (["--engine", "yarn", OLD], "local, inline or spark"),
        (["--workers", "0", OLD], "above 0"),
        (["--workers"], "above 0"),
        (["-D", "a=b", OLD], "after JOB"),
    ],
)
def test_bad_usage(mrport, arguments, message):
    result = mrport("run", *arguments)
    assert result.returncode == 2 and message in result.stderr


def test_help(mrport):
    result = mrport("run", "--help")
    assert result.returncode == 0 and "--workers" in result.stdout
    assert "[[" not in result.stdout  # Typer adds its own brackets and dots to an argument's name.
