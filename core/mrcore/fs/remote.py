"""The FileSystem of an address that no mount serves, by the rules of Hadoop's S3A."""

from __future__ import annotations

import contextlib
import copy
import io
import os
import posixpath
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO

from mrcore.conf import Configuration
from mrcore.errors import FileAlreadyExistsException, FileNotFoundException, IOException
from mrcore.fs import mounts
from mrcore.fs.filesystem import FileSystem, Filter, copy_files, routed
from mrcore.fs.path import Path, PathLike
from mrcore.fs.permission import FsPermission
from mrcore.fs.status import FileStatus
from mrcore.fs.stores import store_for
from mrcore.fs.stores.base import TEMPORARY, Item, Store, key_of
from mrcore.fs.stores.files import RangeReader, Upload
from mrcore.fs.uri import URI

_working_folders: dict[str, Path] = {}
_travels_with_job = ("_working_folders",)


class RemoteFileSystem(FileSystem):
    """It holds no connection, so it can cross a fork or be pickled."""

    _is_remote = True

    def __init__(self, conf: Configuration, address: URI) -> None:
        super().__init__(conf)
        self._root = Path(URI.of(address.scheme, address.authority, "/"))
        self._listed: dict[Path, FileStatus] | None = None

    def check_served(self, path: Path) -> None:
        self._store(path)

    def _store(self, path: Path) -> Store:
        return store_for(path, self._conf)

    def _serving(self, path: Path) -> FileSystem:
        return self if path.is_remote() else FileSystem.get_local(self._conf)

    # Names.

    def get_uri(self) -> URI:
        root = self._root.to_uri()
        return URI.of(root.scheme, root.authority, "" if root.authority else "/")

    def get_home_directory(self) -> Path:
        import getpass

        return self._root.child(f"/user/{getpass.getuser()}")

    def set_working_directory(self, path: PathLike) -> None:
        _working_folders[str(self._root)] = self.make_qualified(path)

    def make_qualified(self, path: PathLike) -> Path:
        given = Path(path)
        if given.to_uri().scheme:
            return given
        if given.is_absolute():
            return Path(self._root, given)
        return Path(_working_folders.get(str(self._root)) or self.get_home_directory(), given)

    def get_default_block_size(self, path: PathLike | None = None) -> int:
        return self._conf.get_long_bytes("fs.s3a.block.size", 32 << 20)

    # Looking.

    def _find(self, path: Path) -> Item | None:
        return self._store(path).find(key_of(path))

    def _existing(self, path: Path) -> Item:
        if item := self._find(path):
            return item
        raise FileNotFoundException(f"File {path} does not exist")

    def _status(self, near: Path, item: Item) -> FileStatus:
        path = near.child(f"/{item.key}")
        return FileStatus(item.size, item.folder, 1, self.get_default_block_size(), item.modified, path)

    @routed
    def get_file_status(self, path: PathLike) -> FileStatus:
        path = Path(path)
        return (self._listed or {}).get(path) or self._status(path, self._existing(path))

    def _entries(self, folder: Path) -> list[FileStatus]:
        """A mount in the folder stands in the place of what the store has under its name."""
        found = (self._status(folder, item) for item in self._store(folder).children(key_of(folder)))
        entries = {status.path: status for status in found if status.path.is_remote()}
        for path in _mounts_below(folder):
            name = path.to_uri().path.split("/")[folder.depth() + 1]
            if self.exists(path):
                child = folder.child(name)
                entries[child] = self.get_file_status(path) if child == path else FileStatus(0, True, 1, 0, 0, child)
        if self._listed is not None:
            self._listed |= entries
        return sorted(entries.values(), key=lambda status: status.path.get_name())

    @routed
    def _names(self, folder: Path) -> list[str]:
        return [status.path.get_name() for status in self._entries(folder)]

    @routed
    def _list(self, path: PathLike, path_filter: Filter | None) -> list[FileStatus]:
        entries = self._entries(Path(path))
        if not entries and not (status := self.get_file_status(path)).directory:
            entries = [status]
        return [status for status in entries if self._accepts(path_filter, status.path)]

    @routed
    def _glob(self, path: PathLike, path_filter: Filter | None) -> list[FileStatus] | None:
        """For this one call, a listing also answers for each file in it."""
        searcher = copy.copy(self)
        searcher._listed = {}
        return super(RemoteFileSystem, searcher)._glob(path, path_filter)

    def _walk(self, top: FileStatus) -> Iterator[FileStatus]:
        path = top.path
        if not (top.directory and path.is_remote()) or _mounts_below(path):
            yield from super()._walk(top)
            return
        items: dict[tuple[str, ...], Item] = {}
        depth = path.depth()
        for item in self._store(path).tree(key_of(path)):
            names = tuple(item.key.split("/"))
            items |= {names[:end]: Item("/".join(names[:end]), folder=True) for end in range(depth + 1, len(names))}
            items[names] = item
        yield top
        yield from (self._status(path, items[names]) for names in sorted(items))

    # Reading and writing.

    @routed
    def open_binary(self, path: PathLike) -> BinaryIO:
        file = Path(path)
        if (item := self._existing(file)).folder:
            raise FileNotFoundException(f"{file} (Is a directory)")
        return io.BufferedReader(RangeReader(file, item.size, lambda *span: self._store(file).read(item, *span)))

    @routed
    def _open_for_writing(self, path: PathLike, mode: str) -> BinaryIO:
        file = Path(path)
        if mode == "ab":
            raise self._lacks(f"append, to {file}")
        if (item := self._find(file)) and (item.folder or mode == "xb"):
            raise FileAlreadyExistsException(f"{file} {'is a directory' if item.folder else 'already exists'}")
        buffers = filter(os.path.isdir, self._conf.get_trimmed_strings("fs.s3a.buffer.dir"))

        def send(spool: BinaryIO) -> None:
            self._store(file).put(key_of(file), spool, replace=mode == "wb")

        return Upload(file, send, next(buffers, None))  # type: ignore[return-value]

    @routed
    def _make_parents(self, path: PathLike) -> None:
        """The store makes them, if it has such things."""

    @routed
    def _make_folders(self, path: PathLike) -> None:
        folder = Path(path)
        if item := self._find(folder):
            if not item.folder:
                raise FileAlreadyExistsException(f"Path is a file: {folder}")
        elif file := self._file_above(folder):
            raise FileAlreadyExistsException(f"Cannot make the folder {folder}, since {file} is a file")
        else:
            self._store(folder).make_folder(key_of(folder))

    def _file_above(self, path: Path) -> Path | None:
        with contextlib.suppress(IOException):  # A policy may not allow a look so far up.
            parent = path.get_parent()
            while parent and not (item := self._find(parent)):
                parent = parent.get_parent()
            return parent if parent and item and not item.folder else None
        return None

    @routed
    def truncate(self, path: PathLike, length: int) -> bool:
        raise self._lacks(f"truncate, of {path}")

    @routed
    def set_permission(self, path: PathLike, permission: FsPermission) -> None:
        """An object has no permissions, owner or times to set."""

    @routed
    def set_owner(self, path: PathLike, user: str | None, group: str | None) -> None:
        pass

    @routed
    def set_times(self, path: PathLike, modified: int, accessed: int) -> None:
        pass

    # Removing and moving.

    @routed
    def delete(self, path: PathLike, recursive: bool = True) -> bool:
        doomed = Path(path)
        if doomed.is_root() or not (item := self._find(doomed)):
            return False
        store = self._store(doomed)
        if item.folder and not recursive and any(store.children(item.key)):
            raise IOException(f"Directory {doomed} is not empty")
        store.remove(item, _unmounted(doomed))
        self._keep_parent(doomed)
        return True

    def _keep_parent(self, gone: Path) -> None:
        """A folder does not vanish with its last file."""
        parent = posixpath.dirname(key_of(gone))
        with contextlib.suppress(IOException):
            if parent and TEMPORARY not in parent.split("/") and not self._store(gone).find(parent):
                self._store(gone).make_folder(parent)

    def _rename(self, source: Path, target: Path) -> bool:
        if not (source.is_remote() and target.is_remote() and _in_one_store(source, target)):
            self.get_file_status(source)
            if self.is_file(target):
                raise FileAlreadyExistsException(f"Cannot rename {source}: {target} exists")
            copy_files(self, source, self, target, move=True)
            return True
        store, item = self._store(source), self._existing(source)
        key = key_of(target)
        if item.key == key:
            return not item.folder
        if source.is_root() or target.is_root() or key.startswith(f"{item.key}/"):
            return False
        found = store.find(key)
        if found and not found.folder:
            raise FileAlreadyExistsException(f"Cannot rename {source}: {target} exists")
        if (item.folder and any(store.children(key))) if found else self._file_above(target):
            return False
        key = f"{key}/{source.get_name()}" if found and not item.folder else key
        if key != item.key:
            store.move(item, key, _unmounted(source))
            self._keep_parent(source)
        return True


def _in_one_store(*paths: Path) -> bool:
    return len({(mounts.store_of(path.to_uri()), path.to_uri().authority) for path in paths}) == 1


def _mounts_below(folder: Path) -> Iterable[Path]:
    address = folder.to_uri()
    near = (mount.address.path for mount in mounts.current() if mount.serves(address))
    return [folder.child(name) for name in near if mounts.below(name, address.path)]


def _unmounted(folder: Path) -> Callable[[str], bool]:
    """What a mount hides is not the job's to change."""
    return lambda key: folder.child(f"/{key}").is_remote()
