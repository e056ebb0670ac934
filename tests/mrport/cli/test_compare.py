import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from mrport.demo.tour import NEW, OLD

NCDC = Path(__file__).resolve().parents[4] / "shared/data/ncdc"


@pytest.fixture
def saved(tmp_path):
    def save(a, b):
        for name, text in (("a", a), ("b", b)):
            (tmp_path / name).mkdir()
            (tmp_path / name / "part-00000").write_text(text, encoding="utf-8")

    return save


@pytest.mark.parametrize(
    ("a", "b", "options", "verdict", "status"),
    [
        ("k\t1\n", "k\t1\n", [], "same-bytes", 0),
        ("j\nk\n", "k\nj\n", ["--ignore-order"], "same-records", 0),
        ("k\t1.0\n", "k\t1.001\n", ["--tolerance", "1e-2"], "within-tolerance", 0),
        ("k\t1.0\n", "k\t1.001\n", [], "different", 1),
        ("", "", [], "inconclusive", 2),
    ],
)
def test_verdicts(mrport, saved, a, b, options, verdict, status):
    saved(a, b)
    result = mrport("compare", "a", "b", "--json", *options)
    assert (json.loads(result.stdout)["verdict"], result.returncode) == (verdict, status)


def test_records_are_shown_side_by_side_as_text(mrport, saved):
    saved("k\t[/bold]:smile:\n", "k\t\x1b[2J\n")
    shown = mrport("compare", "a", "b").stdout
    assert any("[/bold]:smile:" in line and r"\x1b[2J" in line for line in shown.splitlines())
    assert shown.splitlines()[-1] == "different: The records differ."


def test_an_ascii_terminal(mrport, saved):
    saved("k\té\n", "k\te\n")
    assert r"\xe9" in mrport("compare", "a", "b", PYTHONIOENCODING="ascii").stdout


def test_arguments_follow_the_dashes(mrport, tmp_path):
    (tmp_path / "in").write_text("x")
    (tmp_path / "a.py").write_text("import sys; open(sys.argv[3][4:], 'w').write(repr(sys.argv[1:3]))")
    (tmp_path / "b.py").write_text("import sys; open(sys.argv[3][4:], 'w').write(repr(['--json', '{x}']))")
    result = mrport("compare", "a.py", "b.py", "--input", "in", "--", "--json", "{x}", "-Do={out}")
    assert result.stdout.splitlines()[-1].startswith("same-bytes")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a", "missing"], "missing does not exist"),
        (["a", "b/part-00000"], "folder of saved output"),
        (["a", "b", "--tolerance", "nan"], "--tolerance"),
        (["a", "b", "--input", "a", "--input", "b"], "once"),
        ([OLD, NEW, "--input", "a", "b"], "quotes around a glob"),
    ],
)
def test_bad_usage(mrport, saved, arguments, message):
    saved("", "")
    result = mrport("compare", "--json", *arguments)
    assert result.returncode == 2 and message in result.stderr
    assert message in json.loads(result.stdout)["error"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_nothing(tmp_path, stop):
    pipe, temp = tmp_path / "pipe", tmp_path / "temp"
    os.mkfifo(pipe)
    temp.mkdir()
    (tmp_path / "job.py").write_text(
        # Python's own `open` would lead into the scratch folder.
        f"import ctypes, os, time; held = ctypes.CDLL(None).open({bytes(pipe)!r}, os.O_WRONLY)\n"
        "os.write(held, b'up'); time.sleep(30); os.write(held, b'on')"
    )
    command = [sys.executable, "-m", "mrport", "compare", "job.py", "job.py", "--input", "job.py"]
    with (
        open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb", 0) as held,
        subprocess.Popen(
            command,
            cwd=tmp_path,
            env=os.environ | {"TMPDIR": str(temp)},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background shell ignores it.
        ) as process,
    ):
        while not held.read(2):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(stop)
        os.set_blocking(held.fileno(), True)
        assert held.read() == b""
    assert (process.returncode, os.listdir(temp)) == (128 + stop, [])


@pytest.mark.skipif(not NCDC.exists(), reason="needs NOAA's records in ../shared")
def test_real_weather_records(mrport, tmp_path):
    assert mrport("compare", OLD, NEW, "--input", NCDC).stdout.splitlines()[-1].startswith("same-bytes")
    careless = NEW.read_text().replace("87:92", "88:92").replace('tenths != 9999 and line[92] in "01459"', "True")
    (tmp_path / "careless.py").write_text(careless)
    report = json.loads(mrport("compare", OLD, "careless.py", "--input", NCDC, "--json").stdout)
    assert report["verdict"] == "different"
    assert [(row["a"], row["b"]) for row in report["differences"][0]["rows"]] == [
        ("1901\t317", "1901\t9999"),
        ("1902\t244", "1902\t328"),
    ]


def test_an_error_of_several_lines_keeps_them_and_cannot_steer_the_terminal(mrport, tmp_path):
    run = mrport("compare", "no\x1b[2J\nsuch.py", NEW, "--input", tmp_path)
    assert run.returncode == 2
    assert "no\\x1b[2J\n  such.py" in run.stderr
