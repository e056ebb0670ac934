"""The folders of a port: listing the source's, and writing the result's."""

import contextlib
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path

from mrport.findings import Finding
from mrport.port.result import Port
from mrport.verify.errors import UsageError

_NOT_SOURCE = {"__pycache__", ".git", ".hg", ".svn", ".mypy_cache", ".ruff_cache", ".pytest_cache", ".tox"}
_SCRIPTS = (".py", ".sh", ".bash", ".hql", ".pig", "Makefile")
_IMPORTS_API = re.compile(rb"(?m)^\s*(from|import)\b.*\bmapred(uce)?\b")
_LARGEST_SCRIPT = 2 << 20


def is_java(source: Path) -> bool:
    """Whether there is Java to translate. A tree's Python jobs come first, and its Java then goes along as it is."""
    if not source.is_dir():
        return source.suffix == ".java"
    names = list(names_below(source))
    scripts = ((source / name).read_bytes() for name in names if name.endswith(".py"))
    return any(name.endswith(".java") for name in names) and not any(map(_IMPORTS_API.search, scripts))


def old_part_names(root: Path, names: list[str]) -> Iterator[Finding]:
    """Scripts that no job imports may still read a job's output."""
    for name in (each for each in names if each.endswith(_SCRIPTS) and (root / each).stat().st_size <= _LARGEST_SCRIPT):
        for number, line in enumerate((root / name).read_bytes().splitlines(), 1):
            if re.search(rb"\bpart-[0-9]", line):
                yield Finding(
                    name, number, "This names a file as the old API did.", "Change it if a ported job writes that."
                )


def names_below(root: Path) -> Iterator[str]:
    """Links are followed, so that the result stands by itself."""

    def fail(error: OSError) -> None:
        raise error

    for folder, folders, files in os.walk(root, onerror=fail, followlinks=True):
        here = Path(folder)
        seen = {here.resolve(), *here.resolve().parents}
        folders[:] = [
            name for name in folders if _is_source_folder(here / name) and (here / name).resolve() not in seen
        ]
        yield from ((here / name).relative_to(root).as_posix() for name in files if (here / name).is_file())


def _is_source_folder(folder: Path) -> bool:
    return folder.name not in _NOT_SOURCE and not (folder / "pyvenv.cfg").exists()


def check_destination(result: Port, destination: Path) -> None:
    if destination.exists() and not destination.is_dir():
        raise UsageError(f"{destination} is a file; -o takes a folder")
    for name in result.origins:
        if os.path.lexists(destination / name):
            raise UsageError(
                f"{destination / name} exists, and is never overwritten; remove it, or choose another folder"
            )


def write(result: Port, destination: Path) -> None:
    """Write every file, or none. A new folder appears only once it is whole."""
    check_destination(result, destination)
    is_new = not destination.exists()
    parent = destination.absolute().parent if is_new else destination
    parent.mkdir(parents=True, exist_ok=True)
    draft = parent / f".unfinished-port-{secrets.token_hex(4)}"
    try:
        _fill(result, draft)
        if is_new:
            draft.rename(destination)
        else:
            _move_files(draft, destination)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _fill(result: Port, folder: Path) -> None:
    ported = {file.ported_name: file.ported.encode(file.encoding) for file in result.files if file.changed}
    for name, origin in result.origins.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name in ported:
            (folder / name).write_bytes(ported[name])
        else:
            shutil.copyfile(result.root / origin, folder / name)
        shutil.copymode(result.root / origin, folder / name)


def _move_files(draft: Path, destination: Path) -> None:
    with contextlib.ExitStack() as undo:
        for name in sorted(names_below(draft)):
            (destination / name).parent.mkdir(parents=True, exist_ok=True)
            (destination / name).touch(exist_ok=False)  # Claims the name, or fails if another has taken it since.
            undo.callback((destination / name).unlink)
            (draft / name).replace(destination / name)
        undo.pop_all()
