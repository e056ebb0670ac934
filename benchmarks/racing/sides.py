"""The ways to run a case. Each gives a command, to which the case's arguments are added."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import attrs

import mapreduce
import mrcore
from racing import hadoop
from racing.cases import JOBS, Case
from racing.outputs import Match

Command = list[str | Path]
PYTHON = sys.executable
MRPORT = Path(PYTHON).with_name("mrport")


class Unavailable(Exception):
    """The side cannot run here."""


@attrs.frozen
class Side:
    name: str
    title: str
    command: Callable[[Case, Path], Command]
    """It is given a scratch folder that lasts, and may prepare the job there. That is not timed."""
    match: Match | None = None
    """How its output must match, if not as the case says."""
    writes: bool = True
    """If not, it prints the seconds that stand for its time."""


def _old(case: Case) -> Path:
    return JOBS / "old" / case.script.name


def _ported(case: Case, scratch: Path) -> Command:
    folder = scratch / "ported" / case.java.stem
    if not folder.exists():
        done = subprocess.run([MRPORT, "port", case.java, "-o", folder], capture_output=True, text=True)
        if done.returncode:
            shutil.rmtree(folder, ignore_errors=True)
            raise Unavailable(done.stdout + done.stderr)
    return [PYTHON, folder / case.script.name]


def _java(case: Case, scratch: Path) -> Command:
    """A first run, which fails for want of arguments, leaves the translation in the cache."""
    command: Command = [MRPORT, "run", case.java]
    subprocess.run(command, cwd=scratch, capture_output=True)
    return command


def _plain(case: Case, scratch: Path) -> Command:
    """The installed source without its binaries, ahead of it on the path."""
    folder = scratch / "plain"
    if not folder.exists():
        for package in (mrcore, mapreduce):
            shutil.copytree(package.__path__[0], folder / package.__name__, ignore=shutil.ignore_patterns("*.so"))
    return ["env", f"PYTHONPATH={folder}", PYTHON, case.script]


def _rival(name: str, title: str, module: str) -> Side:
    def command(case: Case, scratch: Path) -> Command:
        if subprocess.run([PYTHON, "-c", f"import {module}"], capture_output=True).returncode:
            raise Unavailable(f"{module} cannot be imported")
        return [PYTHON, JOBS / "rivals" / f"{name}_words.py"]

    return Side(name, title, command, Match.RECORDS)


def _shell(script: str) -> Callable[[Case, Path], Command]:
    return lambda case, scratch: ["env", "LC_ALL=C", "sh", "-ec", script, "sh"]


HADOOP = Side("hadoop", "Hadoop", lambda case, scratch: [*hadoop.command(case.java, scratch)])
OLD = Side("old", "Old API", lambda case, scratch: [PYTHON, _old(case)])
NEW = Side("new", "New API", lambda case, scratch: [PYTHON, case.script])
ADAPTED = Side("adapted", "Adapted", lambda case, scratch: [PYTHON, JOBS / "adapted.py", _old(case)])
PORTED = Side("ported", "Ported Python", _ported)
JAVA = Side("java", "`run X.java`", _java)
RUN = Side("run", "`run job.py`", lambda case, scratch: [MRPORT, "run", case.script])
PLAIN = Side("plain", "Plain build", _plain)
OWN = Side("own", "Job's own Python", lambda case, scratch: [PYTHON, JOBS / "own.py", case.script], writes=False)
ONE_WORKER = Side("one", "One worker", lambda case, scratch: ["env", "MRPORT_WORKERS=1", PYTHON, case.script])
TWO_WORKERS = Side("two", "Two workers", lambda case, scratch: ["env", "MRPORT_WORKERS=2", PYTHON, case.script])
SPARK = _rival("spark", "PySpark", "pyspark")
MRJOB = _rival("mrjob", "mrjob", "mrjob.job")
GNU_SORT = Side("gnu", "GNU sort", _shell('mkdir "$2"; sort -o "$2/sorted" "$1"/*'), Match.RECORDS)
SORT_TWINS = Side("twins", "GNU sort", _shell('for side in a b; do sort -o "$2.$side" "$1/$side"/*; done'))
COMPARE = Side("compare", "`compare`", _shell(f'"{MRPORT}" compare "$1/a" "$1/b" --ignore-order'))

USUAL = (OLD, NEW, ADAPTED, PORTED, JAVA)
INTERFACES = {side.name: side for side in (*USUAL, RUN, PLAIN, OWN)}
