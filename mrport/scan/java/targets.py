"""What the porters say of a Java program."""

import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from mrport.findings import Finding
from mrport.port.java import Program
from mrport.port.java.translate.porting import translated
from mrport.port.java.upgrade import may_use_old_api, upgrade
from mrport.port.java.upgrade.resources import read_resources
from mrport.scan.report import Status, Target

_WORTH_FORKING = 16  # Programs.
_MOST_WORKERS = 8

Targets = dict[str, Target]
_inherited: list[Callable[[], Targets]] = []


def targets_of(programs: Sequence[Program], xml_files: Sequence[Path]) -> list[Targets]:
    """Trying the ports is most of a scan, so it is shared among forks, which inherit the typed trees."""
    questions = [partial(_targets, program, xml_files) for program in programs]
    if len(questions) < _WORTH_FORKING or sys.platform != "linux":
        return [ask() for ask in questions]
    workers = min(len(os.sched_getaffinity(0)), _MOST_WORKERS)
    with ProcessPoolExecutor(workers, get_context("fork"), _inherited.extend, (questions,)) as pool:
        return list(pool.map(_ask, range(len(questions)), chunksize=4))


def _ask(index: int) -> Targets:
    return _inherited[index]()


def _targets(program: Program, xml_files: Sequence[Path]) -> Targets:
    try:
        return {"java": _to_java(program, xml_files), "python": Target.of(translated(program).findings)}
    except OSError as error:
        return dict.fromkeys(("java", "python"), Target.of([Finding(str(error.filename), 0, f"{error.strerror}.")]))


def _to_java(program: Program, xml_files: Sequence[Path]) -> Target:
    if not program.errors and not any(map(may_use_old_api, program.units)):
        return Target(Status.NOT_NEEDED)
    result = upgrade(program, read_resources(program, xml_files))
    if not result.findings and all(data == unit.source.data for unit, data in result.data.items()):
        return Target(Status.NOT_NEEDED)
    return Target.of(result.findings)
