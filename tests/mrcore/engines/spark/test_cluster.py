"""Runs on_cluster.py in one process, so that its cases share one Spark context whatever xdist does."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(os.environ.get("MRPORT_EXPECTED_BUILD") == "plain", reason="CI starts Spark in one pass only")
def test_jobs_on_a_cluster(spark_environment, tmp_path):
    cases = Path(__file__).with_name("on_cluster.py")
    command = [sys.executable, "-m", "pytest", cases, "-q", "-p", "no:cacheprovider", "--basetemp", tmp_path / "cases"]
    run = subprocess.run(command, env=spark_environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
