"""Making mrport importable in one of Spark's Python workers.

This module is sent by value, and so may use only the standard library and pyspark.
"""

from __future__ import annotations

import functools
import os
import pickle
import shutil
import socket
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

Library = tuple[str, str, bool, str]
"""A distribution's name and version, whether it is pure Python, and its parcel."""

PACKED_AT = 1 << 30
"""The time of every file in a parcel."""

_PLAIN = "plain-build"
_PROBE = (
    "import importlib, sys; sys.exit(any(importlib.import_module(n).__file__.endswith('.py') for n in sys.argv[1:]))"
)


def enter(ours: str, needs: Sequence[Library], stage: bytes, index: int, records: Iterable[Any]) -> Iterator[Any]:
    """Run a stage, which can be unpickled only once mrport is here."""
    if "mrcore" not in sys.modules:
        libraries = lacking(needs)
        sys.path[:0] = [unpacked(ours, functools.partial(_choose_build, libraries)), *libraries]
    yield from pickle.loads(stage)(index, records)


def lacking(libraries: Sequence[Library]) -> list[str]:
    """The folders of those to use in place of the executor's own. Its compiled ones are sure to suit its machine."""
    installed = [next((found.version for found in metadata.distributions(name=name)), None) for name, *_ in libraries]
    return [
        unpacked(parcel)
        for (_, version, pure, parcel), theirs in zip(libraries, installed, strict=True)
        if theirs is None or (pure and theirs != version)
    ]


def unpacked(parcel: str, prepare: Callable[[Path], None] = lambda folder: None, within: str = "") -> str:
    """A parcel's folder, by default among the files that Spark removes at the end. Workers may race to make it."""
    from pyspark import SparkFiles

    archive = SparkFiles.get(parcel)
    folder = os.path.abspath(os.path.join(within or os.path.dirname(archive), parcel.removesuffix(".tar")))
    if not os.path.isdir(folder):
        draft = tempfile.mkdtemp(dir=os.path.dirname(folder))
        with tarfile.open(archive) as tar:
            tar.extraction_filter = lambda member, path: member  # The driver made it, and its modes matter.
            tar.extractall(draft)
        prepare(Path(draft, "site-packages"))
        try:
            os.rename(draft, folder)
        except OSError:
            if not os.path.isdir(folder):
                raise
            shutil.rmtree(draft, ignore_errors=True)
    return os.path.join(folder, "site-packages")  # By that name, errors are not blamed on its files.


def _choose_build(libraries: list[str], root: Path) -> None:
    """Drop the compiled modules unless all of them load. Another process tries, as it may crash."""
    binaries = list(root.glob("**/*.so"))
    names = {".".join((*binary.relative_to(root).parts[:-1], binary.name.partition(".")[0])) for binary in binaries}
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(root), *libraries, *sys.path])}
    command = [sys.executable, "-P", "-c", _PROBE, *sorted(names)]
    if names and subprocess.run(command, env=environment, capture_output=True).returncode:
        for binary in binaries:
            binary.unlink()
        (root / "mrcore" / _PLAIN).touch()


def notice() -> str | None:
    """What the driver should be told of this executor."""
    if os.path.exists(os.path.join(sys.modules["mrcore"].__path__[0], _PLAIN)):
        host = socket.gethostname()
        return f"The Spark executor on {host} cannot load mrport's compiled build, so it uses the plain one."
    return None
