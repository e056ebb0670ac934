"""Run a job script as `python` would, or Java as `mrport run` would, and save its counters.

Usage: run_example.py plain|adapted COUNTERS.json SCRIPT [ARG ...]
"""

import json
import runpy
import sys
from pathlib import Path

from mapred import JobClient
from mrcore import driver
from mrport.adapters import adapt
from mrport.cli.run import run


def run_adapted(conf):
    job = adapt(conf)
    if not job.wait_for_completion(True):
        sys.exit("the adapted job failed")
    return job


def main(mode, counters, script, *args):
    def save(report):
        Path(counters).write_text(json.dumps({group: dict(report.counters[group]) for group in report.counters}))

    driver.listeners.append(save)
    if mode == "adapted":
        JobClient.run_job = staticmethod(run_adapted)
    if script.endswith(".java"):
        sys.exit(run([script, *args]))
    sys.argv = [script, *args]
    sys.path[0] = str(Path(script).parent)
    runpy.run_path(script, run_name="__main__")


if __name__ == "__main__":
    main(*sys.argv[1:])
