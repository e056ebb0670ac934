"""Executors here run a Python in which nothing is installed, so whatever a task uses must have been sent."""

import os
import venv

import pytest


@pytest.fixture(scope="session")
def bare_python(tmp_path_factory):
    venv.create(folder := tmp_path_factory.mktemp("bare"), symlinks=True)
    return str(folder / "bin" / "python")


@pytest.fixture(scope="session")
def spark_environment(bare_python):
    pytest.importorskip("pyspark")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("PYTEST_", "PYTHONPATH"))}
    # These runs are too short for the JVM's second compiler to repay its cost.
    quick = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    return kept | {"PYSPARK_PYTHON": bare_python, "SPARK_LOCAL_IP": "127.0.0.1", "JDK_JAVA_OPTIONS": quick}
