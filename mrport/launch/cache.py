"""Compiled translations, kept for as long as the Java and the translator stay as they were."""

import contextlib
import hashlib
import marshal
import os
import sys
from collections.abc import Iterator
from types import CodeType
from typing import TypeAlias

from mrport.caches import cache_folder

MOST_ENTRIES = 200

Built: TypeAlias = tuple[dict[str, CodeType], list[str]]
"""The modules by name, with the driver's first, and the translator's notes."""

Sources: TypeAlias = dict[tuple[str, bool], bytes]
"""The digest of each place where classes were sought: a file or a folder, and whether its subfolders count."""

_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_TRANSLATOR = (("port", "java"), ("java",), ("launch",))


def entry_for(job: str, options: object) -> str:
    """A file's name. Code objects hold their Java file's path, so that is part of the key."""
    key = repr((sys.version, sorted(_translator_stamps()), os.path.abspath(job), options))
    return os.path.join(cache_folder("translations"), hashlib.sha256(key.encode()).hexdigest()[:32])


def _translator_stamps() -> Iterator[tuple[str, int, int]]:
    for steps in _TRANSLATOR:
        for path in _files(os.path.join(_PACKAGE, *steps), (".py", ".xz"), deep=True):
            status = os.stat(path)
            yield path, status.st_size, status.st_mtime_ns


def _files(place: str, suffixes: tuple[str, ...], deep: bool) -> Iterator[str]:
    if os.path.isfile(place):
        yield place
    for folder, folders, names in os.walk(place):
        folders[:] = [name for name in folders if deep and not name.startswith((".", "__pycache__"))]
        yield from (os.path.join(folder, name) for name in names if name.endswith(suffixes))


def digest(place: str, deep: bool) -> bytes:
    """Of all the Java there, since a file that is added can change what a name means."""
    whole = hashlib.sha256()
    for path in sorted(filter(os.path.isfile, _files(place, (".java",), deep))):
        with contextlib.suppress(OSError), open(path, "rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest() + os.fsencode(path) + b"\0")
    return whole.digest()


def read(entry: str) -> Built | None:
    """None if there is no such entry, or it is damaged, or its Java has changed."""
    try:
        with open(entry, "rb") as file:
            checksum, data = file.read(32), file.read()
    except OSError:
        return None
    if hashlib.sha256(data).digest() != checksum:
        return None
    built, sources = marshal.loads(data)
    return built if all(digest(*place) == known for place, known in sources.items()) else None


def write(entry: str, built: Built, sources: Sources) -> None:
    """The checksum turns a write that was cut short, or that raced with another, into a miss."""
    data = marshal.dumps((built, sources))
    with contextlib.suppress(OSError):
        with open(entry, "wb") as file:
            file.write(hashlib.sha256(data).digest() + data)
        for old in sorted(os.scandir(os.path.dirname(entry)), key=lambda one: -one.stat().st_mtime)[MOST_ENTRIES:]:
            os.remove(old)
