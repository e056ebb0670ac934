"""Files for the executors: mrport, libraries and the distributed cache. Spark sends each parcel to each just once."""

from __future__ import annotations

import hashlib
import os
import tarfile
import tempfile
import threading
from collections.abc import Iterable
from importlib import metadata
from typing import TYPE_CHECKING

from mrcore.engines.spark.bootstrap import PACKED_AT, Library
from mrcore.shipping import libraries

if TYPE_CHECKING:
    from pyspark import SparkContext

LARGEST_LIBRARY = 256 << 20
"""Executors must have a larger one installed."""


class Parcels:
    """Those of one Spark context. They stay in `folder`, since an executor that joins late fetches them all."""

    def __init__(self, context: SparkContext, folder: str) -> None:
        self._context, self._folder = context, folder
        self._lock = threading.RLock()
        self._libraries: dict[str, Library | None] = {}
        self.ours = self.send(libraries.our_files())

    def send(self, files: Iterable[tuple[str, str]]) -> str:
        """Takes each file's or folder's name in the parcel, and its path. Gives the parcel's name."""
        descriptor, draft = tempfile.mkstemp(dir=self._folder)
        with open(descriptor, "w+b") as file:
            with tarfile.open(fileobj=file, mode="w") as tar:
                for name, path in sorted(files):
                    tar.add(os.path.realpath(path), f"site-packages/{name}", filter=_anonymous)
            file.seek(0)
            parcel = f"mrport-{hashlib.file_digest(file, 'sha256').hexdigest()[:32]}.tar"
        with self._lock:
            if os.path.exists(path := os.path.join(self._folder, parcel)):
                os.remove(draft)
            else:
                os.rename(draft, path)
                self._context.addFile(path)
        return parcel

    def libraries(self, names: Iterable[str]) -> list[Library]:
        """Send these distributions, and those that they require."""
        with self._lock:
            needed = {library.name: library for library in libraries.with_requirements(names)}
            self._libraries |= {name: self._library(needed[name]) for name in needed.keys() - self._libraries.keys()}
            return [library for name in needed if (library := self._libraries[name])]

    def _library(self, library: metadata.Distribution) -> Library | None:
        files = list(libraries.files_of(library))
        if not files or sum(os.path.getsize(path) for _, path in files) > LARGEST_LIBRARY:
            return None
        pure = not any(name.endswith(".so") for name, _ in files)
        return library.name, library.version, pure, self.send(files)


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    """So that the same contents make the same parcel."""
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    member.mtime = PACKED_AT
    return member
