"""Which Java files a port takes: a tree, or one file or driver with the files that it reaches."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from mrport.findings import Finding
from mrport.port.java.errors import JavaError
from mrport.port.java.program import Program, load_program
from mrport.port.java.tree import Tree
from mrport.port.java.unit import Unit
from mrport.verify.errors import UsageError


def select(source: Path, main: str | None, encoding: str | None) -> tuple[list[Program], list[Finding]]:
    """The sets of files that go together, and the files that stand in the way because they cannot be read."""
    if not source.exists():
        raise UsageError(f"{source} does not exist")
    try:
        if main:
            return [load_program(source, main, encoding)], []
        found = Tree(source, encoding) if source.is_dir() or source.suffix == ".java" else None
    except JavaError as error:
        raise UsageError(str(error)) from error
    if found is None or not (found.units or found.unreadable):
        raise UsageError(f"--to java takes a .java file, or a folder that holds one, and {source} is neither")
    if not source.is_dir():
        return [Program.reached_from(found.units)], []
    unread = [Finding(str(path), 0, str(error).partition(": ")[2]) for path, error in found.unreadable.items()]
    return [Program(units) for units in _joined(found.units)], unread


def _joined(units: list[Unit]) -> Iterator[tuple[Unit, ...]]:
    """The sets of files that refer to one another. One tree may hold unrelated jobs."""
    neighbours: dict[Unit, list[Unit]] = {unit: list(unit.needs) for unit in units}
    for unit in units:
        for other in unit.needs:
            neighbours[other].append(unit)
    for unit in units:
        group = [unit] if unit in neighbours else []
        for member in group:
            group += [other for other in neighbours.pop(member, ()) if other in neighbours and other not in group]
        if group:
            yield tuple(dict.fromkeys(group))


def common_folder(units: Iterable[Unit]) -> Path:
    return Path(os.path.commonpath([os.path.abspath(unit.path.parent) for unit in units]))


def root_of(source: Path, units: Iterable[Unit]) -> Path:
    """The folder that a port's names start from."""
    if source.is_dir():
        return source
    return common_folder(units) if source.is_absolute() else Path(os.path.relpath(common_folder(units)))


def name_in(root: Path, path: Path | str) -> str:
    return Path(os.path.relpath(path, root)).as_posix()
