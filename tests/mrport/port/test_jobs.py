"""Whole jobs: the examples, and some in other styles. Each must port, pass ruff, and survive `check`."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from ruff.__main__ import find_ruff_bin

from mrport.port import folders, tree

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
ARGUMENTS = tomllib.loads((ROOT / "tests/golden/cases.toml").read_text())
JOBS = {
    **{job.parent.name: (job, job.parent / "input") for job in sorted(ROOT.glob("examples/*/old_api.py"))},
    **{job.stem: (job, HERE / "input") for job in sorted(HERE.glob("jobs/*.py"))},
    **{job.parent.name: (job, HERE / "input") for job in sorted(HERE.glob("jobs/*/job.py"))},
    **{f"styles/{job.parent.name}": (job, job.parent / "input") for job in sorted(HERE.glob("styles/*/job.py"))},
}


@pytest.mark.parametrize("name", JOBS)
def test_a_port_is_clean_and_agrees_with_its_source(name, tmp_path):
    job, sample = JOBS[name]
    result, folder = tree.port(job), tmp_path / "ported"
    assert result.findings == ()
    folders.write(result, folder)
    assert not any(file.changed for file in tree.port(folder).files)
    for file in result.files:  # Under the source's name, so that ruff sorts its imports in the same way.
        command = [find_ruff_bin(), "check", "--no-cache", "--stdin-filename", job.parent / file.name]
        subprocess.run(command, input=file.ported.encode(), cwd=ROOT, check=True)
    arguments = ["--", "{in}", "{out}", *ARGUMENTS.get(name, {}).get("args", [])]
    command = [sys.executable, "-m", "mrport", "check", job, folder / job.name, "--input", sample, "--max-inputs=6"]
    subprocess.run([*command, *arguments], cwd=tmp_path, check=True)
