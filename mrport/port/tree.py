"""Reading a Python job's files and porting them. Nothing is written."""

import ast
import contextlib
import os
import tomllib
from pathlib import Path

from attrs import evolve

from mrport.findings import Finding, in_order
from mrport.port.folders import names_below, old_part_names
from mrport.port.python import rewrite
from mrport.port.python.modules import Finder
from mrport.port.result import Port
from mrport.verify.errors import UsageError

_DEFAULT_LINE_LENGTH = 88


def port(source: Path, keep_api: bool = False) -> Port:
    """Port a tree, or a file with the modules beside it that it imports. Nothing is written."""
    if not source.exists():
        raise UsageError(f"{source} does not exist")
    root = source if source.is_dir() else source.parent
    names = sorted(names_below(root)) if source.is_dir() else _reached(root, source)
    code = {name: (root / name).read_bytes() for name in names if name.endswith(".py") or root / name == source}
    if not code or not (source.is_dir() or source.suffix == ".py"):
        raise UsageError(f"{source} is not a .py or .java file, or a folder that holds one")
    finder = Finder(code.__contains__, root.resolve().name, code.keys())
    resources = "".join((root / name).read_text("latin-1") for name in names if name.endswith(".xml"))
    result = rewrite({} if keep_api else code, finder, _line_length(root), resources)
    files = [evolve(file, ported=file.source) if result.findings else file for file in result.files]
    copies = sorted(set(names) - {file.name for file in files})
    notes = () if result.findings or keep_api else in_order([*result.notes, *old_part_names(root, copies)])
    if java := next((name for name in copies if name.endswith(".java")), None):
        reason = "This tree has Python jobs, so its Java is copied and not translated."
        notes += (Finding(java, 0, reason, "Port the Java's own file or folder."),)
    return Port(root, tuple(sorted(files, key=lambda file: file.name)), tuple(copies), in_order(result.findings), notes)


def _reached(root: Path, job: Path) -> list[str]:
    """A file, the modules that it imports from its folder, and the files there that their strings name."""
    finder = Finder(lambda name: os.path.isfile(root / name))
    found, pending = {job.name}, [job.name]
    while pending:
        name = pending.pop()
        with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):  # The port reports these.
            tree = ast.parse((root / name).read_bytes())
            modules = finder.imported_by(name, tree)
            pending += modules - found
            texts = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
            found |= modules | {text for text in texts if isinstance(text, str) and _is_data_file(root, text)}
    return sorted(found)


def _is_data_file(root: Path, text: str) -> bool:
    if text.endswith(".py") or text != Path(text).as_posix():
        return False
    return not Path(text).is_absolute() and ".." not in Path(text).parts and os.path.isfile(root / text)


def _line_length(root: Path) -> int:
    """The limit that ruff would apply to the source."""
    for folder in (root.resolve(), *root.resolve().parents):
        for name in (".ruff.toml", "ruff.toml", "pyproject.toml"):
            with contextlib.suppress(OSError, ValueError, KeyError):
                settings = tomllib.loads((folder / name).read_text("utf-8"))
                settings = settings["tool"]["ruff"] if name == "pyproject.toml" else settings
                return int(settings.get("line-length", _DEFAULT_LINE_LENGTH))
    return _DEFAULT_LINE_LENGTH
