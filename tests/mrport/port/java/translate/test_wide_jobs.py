"""Jobs that use wide parts of each API give real Hadoop's bytes once translated."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.skipif(not shutil.which("javac"), reason="Hadoop's answers need a JDK.")
@pytest.mark.parametrize("name", ["OldApi", "NewApi"])
def test_same_bytes(tmp_path, name):
    pytest.importorskip("pyspark")
    source, given = HERE / "wide" / f"{name}.java", HERE.parent / "upgrade/input"
    options = ["-o", tmp_path / "port", "--api", "keep", "--input", given, "--json"]
    done = subprocess.run([sys.executable, "-m", "mrport", "port", source, *options], capture_output=True, text=True)
    assert json.loads(done.stdout)["verdict"] == "same-bytes", done.stdout + done.stderr
