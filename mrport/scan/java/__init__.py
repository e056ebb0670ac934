"""The Java jobs of a tree."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from mrport.findings import Finding, in_order
from mrport.port.java import Program, Tree, Unit, drivers
from mrport.port.java.code import Code
from mrport.port.java.errors import UnreadableError
from mrport.port.java.tracing.reuse import kept_objects
from mrport.port.java.tree import files_below
from mrport.scan.java import apis, targets
from mrport.scan.java.forks import answers
from mrport.scan.java.hooks import dead_hooks
from mrport.scan.java.mixing import mixed_packages
from mrport.scan.report import LANGUAGES, Job, Scan, api_name

_WORD = re.compile(r"\w+")


def scan_java(path: Path, encoding: str | None, languages: Sequence[str] = LANGUAGES) -> Scan:
    tree = Tree(path, encoding)
    programs = list(_programs(tree))
    used = {unit for program in programs for unit in program.units}
    unread = [unit.source.error.finding for unit in tree.units if unit.source.error and unit not in used]
    unread += [Finding(str(file), 0, str(error).partition(": ")[2]) for file, error in tree.unreadable.items()]
    faults = cache(_faults)
    xml_files = list(files_below(path, ".xml") if path.is_dir() else path.parent.glob("*.xml"))
    jobs = tuple(answers([partial(_job, program, xml_files, languages, faults) for program in programs]))
    read = used | set(tree.units)
    return Scan(jobs, in_order(unread), len(read), sum(len(unit.source.data.splitlines()) for unit in read))


def _programs(tree: Tree) -> Iterator[Program]:
    """Each driver that reaches a job, and then whatever else makes a job or declares a task."""
    reached: set[Unit] = set()
    near = _near_hadoop(tree)
    for main in (one for one in drivers(tree) if one.unit in near):
        program = Program.reached_from([main.unit], main)
        if any(map(apis.used_by, program.units)):
            reached.update(program.units)
            yield program
    rest = [Program.reached_from([unit]) for unit in tree.units if unit not in reached and apis.holds_job(unit)]
    for program in sorted(rest, key=lambda program: -len(program.units)):
        if program.units[0] not in reached:
            reached.update(program.units)
            yield program


def _near_hadoop(tree: Tree) -> set[Unit]:
    """The files that may reach a job, judged by their words alone, so that the rest need not be typed."""
    if not tree.path.is_dir():
        return set(tree.units)
    near = [unit for unit in tree.units if b"mapred" in unit.source.data]
    users: dict[str, list[Unit]] = {}
    for unit in set(tree.units).difference(near):
        for word in set(_WORD.findall(unit.source.data.decode(errors="replace"))):
            users.setdefault(word, []).append(unit)
    for unit in near:
        near += (user for word in _WORD.findall(" ".join(unit.class_names)) for user in users.pop(word, ()))
    return set(near)


def _faults(unit: Unit) -> list[Finding]:
    if unit.error:
        return [] if isinstance(unit.error, UnreadableError) else [unit.error.finding]
    if not apis.used_by(unit) and not any(cls.is_a(*apis.TASKS) for cls in unit.classes):
        return []
    return list(mixed_packages(unit))


def _job(
    program: Program, xml_files: Sequence[Path], languages: Sequence[str], faults_of: Callable[[Unit], list[Finding]]
) -> Job:
    faults = [one for unit in program.units for one in faults_of(unit)]
    first = program.units[0]
    used = {api for unit in program.units for api in apis.used_by(unit)}
    return Job(
        name=program.main.name if program.main else ".".join(filter(None, [first.package, Path(first.file_name).stem])),
        language="java",
        api=api_name(apis.OLD in used, apis.NEW in used),
        runs=program.main is not None,
        files=tuple(str(unit.path) for unit in program.units),
        targets=targets.targets_of(program, xml_files, languages),
        broken=in_order([*faults, *dead_hooks(program), *kept_objects(Code(program), unread=True)]),
        missing=() if program.errors else program.missing,
    )
