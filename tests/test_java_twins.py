"""The ports of the examples' Java, against Hadoop. Set MRPORT_CHECK_TWINS=1 to search for a difference in them all."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from mrport.port import folders
from mrport.port.java.translate.files import port
from mrport.verify.errors import UsageError
from mrport.verify.hadoop import install
from mrport.verify.hadoop.side import JavaOptions

ROOT = Path(__file__).resolve().parents[1]
CASES = tomllib.loads((ROOT / "tests/golden/cases.toml").read_text())
TWINS = [(name, api) for name in CASES for api in ("old", "new")]
CHECKED = TWINS if os.environ.get("MRPORT_CHECK_TWINS") else [("secondary_sort", "old")]


def ported(name, api, folder):
    """The Java, its port, the sample and the job's further arguments."""
    example = ROOT / "examples" / CASES[name].get("example", name)
    java = example / "java" / f"{api.title()}Api.java"
    result = port(java, JavaOptions())
    assert not result.findings
    folders.write(result, folder)
    return java, folder / f"{api}_api.py", example / "input", CASES[name].get("args", [])


def contents(folder):
    return [file.read_bytes() for file in sorted(folder.rglob("*")) if file.is_file()]


@pytest.mark.parametrize(("name", "api"), TWINS)
def test_a_port_passes_ruff_and_writes_hadoops_bytes(name, api, tmp_path):
    _, script, sample, arguments = ported(name, api, tmp_path / "py")
    for command in (["check"], ["format", "--check"]):
        subprocess.run([sys.executable, "-m", "ruff", *command, "--isolated", "-n"], cwd=script.parent, check=True)
    subprocess.run([sys.executable, script, sample, tmp_path / "out", *arguments], check=True)
    assert contents(tmp_path / "out") == contents(ROOT / "tests/golden" / name / api / "output")


@pytest.mark.parametrize(("name", "api"), CHECKED)
def test_check_finds_no_difference_from_real_hadoop(name, api, tmp_path):
    try:
        install.find()
    except UsageError as error:
        pytest.skip(str(error))
    java, script, sample, arguments = ported(name, api, tmp_path / "py")
    command = [sys.executable, "-m", "mrport", "check", java, script, "--input", sample, "--json", "--max-inputs"]
    command += ["8" if len(CHECKED) == 1 else "60", "--", "{in}", "{out}", *arguments]
    run = subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE)
    assert run.returncode == 0, json.loads(run.stdout)
