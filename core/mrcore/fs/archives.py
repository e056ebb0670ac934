"""Unpacking zip and tar files, within their folder and within limits."""

from __future__ import annotations

import contextlib
import lzma
import os
import shutil
import stat
import tarfile
import zipfile
import zlib
from typing import IO, Any, Self

from mrcore.conf import Configuration
from mrcore.errors import IOException

MOST_BYTES = "mrport.archive.max.bytes"
MOST_ENTRIES = "mrport.archive.max.entries"
_LONGEST_HEADER = 1 << 20
_HEADER_TYPES = (b"L", b"K", b"x", b"g", b"X")  # Long names and extended headers, which tarfile reads whole.
_CHUNK = 1 << 20


class _StrictHeader(tarfile.TarInfo):
    """tarfile takes a damaged or missing header for the archive's end, and so would drop the files after it."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise tarfile.ReadError(f"{error} at offset {archive.offset}") from None

    def _proc_member(self, archive: tarfile.TarFile) -> Any:
        if self.type in _HEADER_TYPES and self.size > _LONGEST_HEADER:
            raise tarfile.ReadError(f"a header of {self.size} bytes")
        return super()._proc_member(archive)  # type: ignore[misc]


class Unpacker:
    def __init__(self, folder: str, conf: Configuration) -> None:
        os.makedirs(folder, exist_ok=True)
        self._root = os.path.realpath(folder)
        self._limits = {
            MOST_BYTES: conf.get_long_bytes(MOST_BYTES, 8 << 30),
            MOST_ENTRIES: conf.get_long(MOST_ENTRIES, 500_000),
        }
        self._used = dict.fromkeys(self._limits, 0)
        self._links: list[tuple[str, str]] = []

    def unpack(self, archive: str, *, is_zip: bool, name: str = "") -> None:
        try:
            (self._unzip if is_zip else self._untar)(archive)
            self._make_links()
        except (
            *(OSError, EOFError, ValueError, RuntimeError, KeyError),
            *(tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError),
        ) as error:
            raise IOException(f"Cannot unpack {name or archive}: {error}") from None

    def _unzip(self, archive: str) -> None:
        with zipfile.ZipFile(archive) as opened:
            entries = opened.infolist()
            self._spend(len(entries), sum(entry.file_size for entry in entries))
            for entry in entries:
                mode = entry.external_attr >> 16
                if entry.is_dir():
                    os.makedirs(self._place(entry.filename), exist_ok=True)
                    continue
                with opened.open(entry) as content:
                    if stat.S_ISLNK(mode):
                        self._links.append((entry.filename, os.fsdecode(content.read(4096))))
                    else:
                        self._write(entry.filename, content, mode)

    def _untar(self, archive: str) -> None:
        with tarfile.open(archive, tarinfo=_StrictHeader) as opened:
            for entry in opened:
                self._spend(1, entry.size)
                if entry.isdir():
                    os.makedirs(self._place(entry.name), exist_ok=True)
                elif entry.issym():
                    self._links.append((entry.name, entry.linkname))
                elif entry.islnk():
                    os.link(self._place(entry.linkname), self._vacated(entry.name))
                elif entry.isfile() and (content := opened.extractfile(entry)):
                    self._write(entry.name, content, entry.mode)
                else:
                    raise IOException(f"{entry.name!r} is a device or a pipe")
            while rest := opened.fileobj.read(_CHUNK):  # A compressed file's checksum comes last.
                self._spend(0, len(rest))

    def _spend(self, entries: int, size: int) -> None:
        for key, amount, unit in ((MOST_ENTRIES, entries, "entries"), (MOST_BYTES, size, "bytes")):
            self._used[key] += max(amount, 0)
            if self._used[key] > self._limits[key]:
                raise IOException(f"it holds over {self._limits[key]} {unit}; {key} raises the limit")

    def _is_inside(self, path: str) -> bool:
        return os.path.commonpath([self._root, os.path.realpath(path)]) == self._root

    def _place(self, name: str) -> str:
        path = os.path.join(self._root, name)
        if ".." in name.split("/") or not self._is_inside(path):
            raise IOException(f"{name!r} would be outside of its folder")
        return path

    def _vacated(self, name: str) -> str:
        path = self._place(name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with contextlib.suppress(FileNotFoundError):
            os.remove(path)
        return path

    def _write(self, name: str, content: IO[bytes], mode: int) -> None:
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
        with open(os.open(self._vacated(name), flags, 0o755 if mode & 0o111 else 0o644), "wb") as file:
            shutil.copyfileobj(content, file)

    def _make_links(self) -> None:
        """Links come last, so no file is written through one. They are judged together, as one can bend another."""
        with contextlib.ExitStack() as undo:
            made = {}
            for name, target in self._links:
                path = self._vacated(name)
                path = os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
                os.symlink(target, path)
                if path not in made:
                    undo.callback(os.remove, path)
                made[path] = name
            for path, name in made.items():
                if not self._is_inside(path):
                    raise IOException(f"the link {name!r} leads outside of its folder")
            undo.pop_all()
