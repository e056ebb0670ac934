"""Any file system that fsspec knows. A job's files wait in a temporary folder there, and are then moved."""

from __future__ import annotations

import contextlib
import os
import posixpath
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, BinaryIO

import fsspec

from mrcore import redaction
from mrcore.errors import FileAlreadyExistsException, FileNotFoundException, IOException
from mrcore.fs.path import Path, unserved
from mrcore.fs.stores.base import Held, Item, Store

_CHUNK = 1 << 20
_TIMES = ("mtime", "modificationTime", "last_modified", "LastModified")  # fsspec leaves the name to each store.


class FsspecStore(Store):
    def __init__(self, path: Path) -> None:
        super().__init__(path.child("/"))
        address = path.to_uri()
        top = f"{str(address.scheme).lower()}://{address.authority or ''}/"
        try:
            self._fs, base = fsspec.core.url_to_fs(top, use_listings_cache=False)
        except Exception as error:  # An unknown scheme, a missing library, or a client that connects at once.
            raise unserved(path, f"fsspec says: {str(error).rstrip('.')}") from None
        self._base = base.rstrip("/")
        self._owners: dict[str, str] = {}  # Such a store keeps no note of them, so only this process knows.

    def _name(self, key: str) -> str:
        return f"{self._base}/{key}"

    @contextlib.contextmanager
    def _trying(self, deed: str, key: str) -> Iterator[None]:
        try:
            yield
        except IOException:
            raise
        except FileNotFoundError:
            raise FileNotFoundException(redaction.masked(f"File {self.address(key)} does not exist")) from None
        except Exception as error:
            if type(error).__module__.startswith("mrcore."):  # The task is being stopped.
                raise
            text = f"Cannot {deed} {self.address(key)}: {type(error).__name__}: {error}"
            raise IOException(redaction.masked(text)) from None

    def find(self, key: str) -> Item | None:
        with self._trying("look at", key), contextlib.suppress(FileNotFoundError, NotADirectoryError):
            return _item(key, self._fs.info(self._name(key)))
        return None

    def children(self, key: str) -> Iterator[Item]:
        if (folder := self.find(key)) and folder.folder:
            with self._trying("list", key):
                entries = self._fs.ls(self._name(key), detail=True)
            for entry in entries:
                if (name := entry["name"].rstrip("/")) != self._name(key).rstrip("/"):
                    child = posixpath.join(key, posixpath.basename(name))
                    yield _item(child, entry)

    def tree(self, key: str) -> Iterator[Item]:
        for child in self.children(key):
            yield child
            if child.folder:
                yield from self.tree(child.key)

    def read(self, item: Item, start: int, end: int) -> bytes:
        with self._trying("read", item.key):
            return bytes(self._fs.cat_file(self._name(item.key), start=start, end=end))

    def put(self, key: str, file: BinaryIO, *, replace: bool = True, owner: str = "") -> None:
        self._send(key, file, lambda: None, replace)
        self._owners[key] = owner

    def _send(self, key: str, file: BinaryIO, pulse: Callable[[], None], replace: bool = True) -> None:
        self._make_room(key, replace)
        file.seek(0)
        with self._trying("write", key), self._fs.open(self._name(key), "wb") as target:
            while chunk := file.read(_CHUNK):
                target.write(chunk)
                pulse()

    def _make_room(self, key: str, replace: bool) -> None:
        if not replace and self.find(key):
            raise FileAlreadyExistsException(f"File already exists: {self.address(key)}")
        self.make_folder(posixpath.dirname(key))

    def make_folder(self, key: str) -> None:
        with self._trying("make the folder", key):
            self._fs.makedirs(self._name(key), exist_ok=True)

    def remove(self, item: Item, wanted: Callable[[str], bool] = bool) -> None:
        # One by one, since fsspec's `rm` takes its path for a pattern.
        below = list(self.tree(item.key)) if item.folder else []
        for each in (*reversed(below), item):
            self._owners.pop(each.key, None)
            if each.folder:
                self._remove_folder(each.key)
            elif wanted(each.key):
                self.remove_files([each.key])

    def _remove_folder(self, key: str) -> None:
        if not any(self.children(key)):  # Some stores' `rmdir` is recursive.
            with self._trying("delete", key), contextlib.suppress(FileNotFoundError):
                self._fs.rmdir(self._name(key))

    def remove_files(self, keys: Iterable[str]) -> None:
        for key in keys:
            with self._trying("delete", key), contextlib.suppress(FileNotFoundError):
                self._fs.rm_file(self._name(key))

    def move(self, item: Item, target: str, wanted: Callable[[str], bool] = bool) -> None:
        if not item.folder:
            return self._move_file(item.key, target)
        self.make_folder(target)
        for child in list(self.children(item.key)):
            if wanted(child.key):
                self.move(child, target + child.key[len(item.key) :], wanted)
        return self._remove_folder(item.key)

    def _move_file(self, key: str, target: str, replace: bool = True) -> None:
        self._make_room(target, replace)
        self.remove_files([target] if replace and self.find(target) else [])
        source, destination = self._name(key), self._name(target)
        self._owners[target] = self._owners.pop(key, "")
        with self._trying("move", key):
            if type(self._fs).mv is not fsspec.AbstractFileSystem.mv:  # It has a rename of its own.
                self._fs.mv(source, destination)
                return
            try:
                self._fs.cp_file(source, destination)
            except NotImplementedError:
                with self._fs.open(source, "rb") as reading, self._fs.open(destination, "wb") as writing:
                    shutil.copyfileobj(reading, writing, _CHUNK)
            self._fs.rm_file(source)

    def hold(self, files: Mapping[str, str], tickets: str, owner: str, pulse: Callable[[], None]) -> list[Held]:
        held = []
        for key, name in files.items():
            held.append(Held(key, os.path.getsize(name), f"{tickets}/{os.urandom(8).hex()}", owner))
            with open(name, "rb") as file:
                self._send(held[-1].ticket, file, pulse)
        return held

    def release(self, files: Iterable[Held], *, replace: bool) -> None:
        for file in files:
            self._owners[file.ticket] = file.upload
            self._move_file(file.ticket, file.key, replace)

    def drop(self, tickets: str, released: Collection[str] = ()) -> None:
        self.remove(Item(tickets, folder=True))

    def owned(self, keys: Iterable[str], owner: str) -> list[str]:
        return [key for key in keys if self._owners.get(key) == owner]

    def prune(self, key: str) -> None:
        if self.find(key) and all(item.folder for item in self.tree(key)):
            self.remove(Item(key, folder=True), lambda key: False)


def _item(key: str, entry: Mapping[str, Any]) -> Item:
    time = next((entry[name] for name in _TIMES if entry.get(name)), 0)
    time = time.timestamp() if hasattr(time, "timestamp") else time if isinstance(time, int | float) else 0
    is_folder = entry["type"] == "directory"
    size = 0 if is_folder else int(entry["size"])
    return Item(key, is_folder, size, int(time if "modificationTime" in entry else time * 1000))
