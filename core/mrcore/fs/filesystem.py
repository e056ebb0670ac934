"""FileSystem: everything that can be built from a store's few basic operations."""

from __future__ import annotations

import atexit
import functools
import itertools
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, BinaryIO, ClassVar, Self, TypeVar, cast

from mrcore.conf import Configuration
from mrcore.errors import (
    FileAlreadyExistsException,
    FileNotFoundException,
    IOException,
    PathExistsException,
    PathIsDirectoryException,
    UnsupportedOperationException,
)
from mrcore.fs import glob, mounts
from mrcore.fs.path import Path, PathLike, home, is_all_remote
from mrcore.fs.permission import FsPermission
from mrcore.fs.status import BlockLocation, ContentSummary, FileStatus, RemoteIterator
from mrcore.fs.streams import FSDataInputStream, FSDataOutputStream
from mrcore.fs.uri import URI

if TYPE_CHECKING:
    from mrcore.fs.remote import RemoteFileSystem

_BLOCK_SIZE = 32 << 20
_DEFAULT_KEY = "fs.defaultFS"
_doomed: dict[Path, FileSystem] = {}

Method = TypeVar("Method", bound=Callable[..., Any])


def routed(method: Method) -> Method:
    """Hand the call to the file system that its path leads to: mounts mix local files with a store's."""

    @functools.wraps(method)
    def call(self: FileSystem, path: PathLike, *rest: Any, **named: Any) -> Any:
        qualified = self.make_qualified(path)
        if (server := self._serving(qualified)) is not self:
            return getattr(server, method.__name__)(qualified, *rest, **named)
        return method(self, qualified if self._is_remote else path, *rest, **named)

    return cast(Method, call)


class PathFilter:
    def accept(self, path: Path, /) -> bool:
        raise NotImplementedError(f"{type(self).__name__} must define accept(self, path)")

    def __call__(self, path: Path, /) -> bool:
        return self.accept(path)


Filter = PathFilter | Callable[[Path], bool]


class GlobFilter(PathFilter):
    """Accepts the paths whose last names match a pattern."""

    def __init__(self, pattern: str, also: Filter | None = None) -> None:
        self._pattern, self._also = pattern, also
        self._matchers = [glob.name_matcher(choice) for choice in glob.alternatives(pattern)]

    def has_pattern(self) -> bool:
        return glob.has_wildcard(self._pattern)

    def accept(self, path: Path, /) -> bool:
        matches = any(matcher.fullmatch(path.get_name()) for matcher in self._matchers)
        return matches and (self._also is None or self._also(path))


class FileSystem:
    """A store's subclass defines the operations in the first section, and enters itself in `schemes`."""

    FS_DEFAULT_NAME_KEY = _DEFAULT_KEY
    DEFAULT_FS = "file:///"
    schemes: ClassVar[dict[str, Any]] = {}
    mounted: ClassVar[Callable[[Configuration, URI], FileSystem]]
    _is_remote: ClassVar[bool] = False

    def __new__(cls, *args: object) -> Any:
        return super().__new__(cls.schemes["file"] if cls is FileSystem else cls)

    def __init__(self, conf: Configuration | None = None) -> None:
        self._conf = conf or Configuration()

    def _lacks(self, operation: str) -> UnsupportedOperationException:
        return UnsupportedOperationException(f"{type(self).__name__} does not support {operation}")

    def _serving(self, path: Path) -> FileSystem:
        return self

    # The basic operations.

    def get_uri(self) -> URI:
        raise self._lacks("get_uri")

    def get_home_directory(self) -> Path:
        raise self._lacks("get_home_directory")

    def get_file_status(self, path: PathLike) -> FileStatus:
        raise self._lacks("get_file_status")

    def _names(self, folder: Path) -> list[str]:
        raise self._lacks("listing")

    def open_binary(self, path: PathLike) -> BinaryIO:
        """A Python file to read."""
        raise self._lacks("reading")

    def _open_for_writing(self, path: PathLike, mode: str) -> BinaryIO:
        raise self._lacks("writing")

    def _make_folders(self, path: PathLike) -> None:
        raise self._lacks("mkdirs")

    def delete(self, path: PathLike, recursive: bool = True) -> bool:
        """False if there was nothing to delete."""
        raise self._lacks("delete")

    def _replace(self, source: Path, target: Path) -> bool:
        """Rename in one step, if that can be done."""
        return False

    def truncate(self, path: PathLike, length: int) -> bool:
        raise self._lacks("truncate")

    def set_permission(self, path: PathLike, permission: FsPermission) -> None:
        raise self._lacks("set_permission")

    def set_owner(self, path: PathLike, user: str | None, group: str | None) -> None:
        raise self._lacks("set_owner")

    def set_times(self, path: PathLike, modified: int, accessed: int) -> None:
        raise self._lacks("set_times")

    # Finding a file system, and its settings.

    @staticmethod
    def get(first: object = None, conf: object = None, user: str | None = None) -> FileSystem:
        """get(conf), or get(address, conf)."""
        if isinstance(first, Configuration):
            first, conf = None, first
        settings = conf if isinstance(conf, Configuration) else Configuration()
        address = Path(first) if isinstance(first, (str, URI, os.PathLike)) else Path(".")
        if not address.to_uri().scheme:
            address = Path(FileSystem.get_default_uri(settings))
        scheme = address.to_uri().scheme or "file"
        uri = address.to_uri()
        if mounts.store_of(uri) == "file":
            address.local()  # Refuses another host's files.
        elif not is_all_remote(uri):
            return FileSystem.mounted(settings, uri)
        elif scheme not in FileSystem.schemes:
            remote = remote_file_system(settings, uri)
            remote.check_served(address)
            return remote
        found: FileSystem = FileSystem.schemes[scheme.lower()](settings)
        return found

    new_instance = get

    @staticmethod
    def get_local(conf: Configuration | None = None) -> FileSystem:
        return FileSystem(conf)

    new_instance_local = get_local

    @staticmethod
    def get_default_uri(conf: Configuration) -> URI:
        name = conf.get_trimmed(_DEFAULT_KEY, "local")
        return URI(FileSystem.DEFAULT_FS if name == "local" else name if "/" in name else f"hdfs://{name}")

    @staticmethod
    def set_default_uri(conf: Configuration, address: URI | str) -> None:
        conf.set(_DEFAULT_KEY, str(address))

    def initialize(self, address: URI, conf: Configuration) -> None:
        self._conf = conf

    def get_conf(self) -> Configuration:
        return self._conf

    def set_conf(self, conf: Configuration) -> None:
        self._conf = conf

    def get_scheme(self) -> str | None:
        return self.get_uri().scheme

    def get_working_directory(self) -> Path:
        return self.make_qualified(".")

    def set_working_directory(self, path: PathLike) -> None:
        """Where relative Paths start, in the whole process: on Hadoop, one file system object serves it all."""
        home.folder = self.make_qualified(path).to_uri().path

    def make_qualified(self, path: PathLike) -> Path:
        return Path(path).make_qualified()

    def get_default_block_size(self, path: PathLike | None = None) -> int:
        return self._conf.get_long("fs.local.block.size", _BLOCK_SIZE)

    def get_default_replication(self, path: PathLike | None = None) -> int:
        return 1

    def set_replication(self, path: PathLike, replication: int) -> bool:
        return True

    def set_verify_checksum(self, verify: bool) -> None:
        """There are no checksum files."""

    set_write_checksum = set_verify_checksum

    # Looking.

    def _status_if_any(self, path: PathLike) -> FileStatus | None:
        try:
            return self.get_file_status(path)
        except FileNotFoundException:
            return None

    def exists(self, path: PathLike) -> bool:
        return self._status_if_any(path) is not None

    def is_file(self, path: PathLike) -> bool:
        status = self._status_if_any(path)
        return status is not None and status.is_file()

    def is_directory(self, path: PathLike) -> bool:
        status = self._status_if_any(path)
        return status is not None and status.directory

    def resolve_path(self, path: PathLike) -> Path:
        return self.get_file_status(path).path

    def get_length(self, path: PathLike) -> int:
        return self.get_file_status(path).length

    def get_block_size(self, path: PathLike) -> int:
        return self.get_file_status(path).block_size

    def get_replication(self, path: PathLike) -> int:
        return self.get_file_status(path).replication

    def get_file_block_locations(self, file: FileStatus | PathLike, start: int, length: int) -> list[BlockLocation]:
        status = file if isinstance(file, FileStatus) else self.get_file_status(file)
        return status.get_block_locations() if start < status.length else []

    def get_content_summary(self, path: PathLike) -> ContentSummary:
        found = list(self._walk(self.get_file_status(path)))
        sizes = [status.length for status in found if not status.directory]
        return ContentSummary(sum(sizes), len(sizes), len(found) - len(sizes))

    def _walk(self, top: FileStatus) -> Iterator[FileStatus]:
        waiting = [top]
        while waiting:
            yield (status := waiting.pop())
            if status.directory:
                waiting += reversed(self.list_status(status.path))

    def _children(self, folder: Path) -> list[Path]:
        return [folder.child(name) for name in sorted(self._names(folder))]

    def list_status(self, path: PathLike | Sequence[PathLike], path_filter: Filter | None = None) -> list[FileStatus]:
        """What a folder holds, by name, or a file itself. With a list of paths, that of each in turn."""
        if not isinstance(path, (str, os.PathLike, URI)):
            return [status for each in path for status in self.list_status(each, path_filter)]
        return self._list(path, path_filter)

    @routed
    def _list(self, path: PathLike, path_filter: Filter | None) -> list[FileStatus]:
        status = self.get_file_status(path)
        return self._statuses(self._children(status.path) if status.directory else [status.path], path_filter)

    def list_status_iterator(self, path: PathLike) -> RemoteIterator[FileStatus]:
        return RemoteIterator(self.list_status(path))

    list_located_status = list_status_iterator

    def list_files(self, path: PathLike, recursive: bool) -> RemoteIterator[FileStatus]:
        found = self._walk(self.get_file_status(path)) if recursive else self.list_status(path)
        return RemoteIterator(status for status in found if not status.directory)

    def glob_status(self, pattern: PathLike, path_filter: Filter | None = None) -> list[FileStatus] | None:
        """What matches, by name. None if there is no wildcard and no such file."""
        return self._glob(pattern, path_filter)

    @routed
    def _glob(self, path: PathLike, path_filter: Filter | None) -> list[FileStatus] | None:
        qualified = self.make_qualified(path)
        text = qualified.to_uri().path
        matches = {match for choice in glob.alternatives(text) for match in self._matches(qualified, choice)}
        if not matches and self.exists(qualified):
            matches = {qualified}
        found = self._statuses(sorted(matches), path_filter)
        return found if found or glob.has_wildcard(text) else None

    def _matches(self, store: Path, pattern: str) -> list[Path]:
        # The folders above a mount need not exist, so the search starts below those that are plainly named.
        names = list(filter(None, pattern.split("/")))
        plain = list(itertools.takewhile(lambda name: not glob.has_wildcard(name) and "\\" not in name, names))
        start = store.child("/" + "/".join(plain))
        paths = [start] if self.exists(start) else []
        for name in names[len(plain) :]:
            folders = [path for path in paths if self.is_directory(path)]
            paths = [child for folder in folders for child in self._matching_children(folder, name)]
        return paths

    def _matching_children(self, folder: Path, pattern: str) -> list[Path]:
        if glob.has_wildcard(pattern) or "\\" in pattern:
            matcher = glob.name_matcher(pattern)
            if found := [child for child in self._children(folder) if matcher.fullmatch(child.get_name())]:
                return found
        literal = folder.child(pattern)  # A real name may hold brackets.
        return [literal] if self.exists(literal) else []

    def _statuses(self, paths: Iterable[Path], path_filter: Filter | None) -> list[FileStatus]:
        return [self.get_file_status(path) for path in paths if self._accepts(path_filter, path)]

    @staticmethod
    def _accepts(path_filter: Filter | None, path: Path) -> bool:
        accept = path_filter.accept if isinstance(path_filter, PathFilter) else path_filter
        return accept is None or accept(path)

    # Reading and writing.

    def open(self, path: PathLike, buffer_size: int = 0) -> FSDataInputStream:
        return FSDataInputStream(self.open_binary(path))

    def create_binary(self, path: PathLike, overwrite: bool = True) -> BinaryIO:
        """A Python file to write, in folders that are made as needed."""
        self._make_parents(path)
        return self._open_for_writing(path, "wb" if overwrite else "xb")

    @routed
    def _make_parents(self, path: PathLike) -> None:
        qualified = self.make_qualified(path)
        parent = qualified.get_parent() or qualified
        # Above a mount lies the real store, which is none of this file's business.
        self._make_folders(Path("file", None, os.path.dirname(qualified.local())) if parent.is_remote() else parent)

    def create(self, path: PathLike, *options: object, overwrite: bool = True) -> FSDataOutputStream:
        """Of Hadoop's options, `overwrite` and an FsPermission count. Sizes and a progress reporter have no effect."""
        replaces = overwrite and not any(option is False for option in options)
        stream = FSDataOutputStream(self.create_binary(path, replaces))
        for option in options:
            if isinstance(option, FsPermission):
                self._set_masked(path, option)
        return stream

    def create_new_file(self, path: PathLike) -> bool:
        try:
            self.create(path, False).close()
        except FileAlreadyExistsException:
            if not self.exists(path):
                raise
            return False
        return True

    def append(self, path: PathLike, *tuning: object) -> FSDataOutputStream:
        """As on HDFS. Hadoop's own local file system cannot append, because of its checksum files."""
        length = self.get_length(path)
        return FSDataOutputStream(self._open_for_writing(path, "ab"), None, length)

    def mkdirs(self, path: PathLike, permission: FsPermission | None = None) -> bool:
        is_new = permission is not None and not self.exists(path)
        self._make_folders(path)
        if permission and is_new:
            self._set_masked(path, permission)
        return True

    def _set_masked(self, path: PathLike, permission: FsPermission) -> None:
        self.set_permission(path, permission.apply_umask(FsPermission.get_umask(self._conf)))

    # Moving and copying.

    def rename(self, source: PathLike, target: PathLike) -> bool:
        """Move a file or folder. It replaces a file, goes into a folder that it cannot replace, and makes parents."""
        origin, destination = self.make_qualified(source), self.make_qualified(target)
        return self._serving(destination if destination.is_remote() else origin)._rename(origin, destination)

    def _rename(self, source: Path, destination: Path) -> bool:
        origin = self.get_file_status(source).path
        if origin == destination or self._replace(origin, destination):
            return True
        copy_files(self, origin, self, destination, move=True)
        return True

    def copy_from_local_file(self, *arguments: Any) -> None:
        """([delete_source, [overwrite,]] source or list of sources, target)"""
        (move, overwrite), (sources, target) = _flags(arguments, False, True)
        copy_all(FileSystem.get_local(self._conf), sources, self, target, move=move, overwrite=overwrite)

    def copy_to_local_file(self, *arguments: Any) -> None:
        """([delete_source,] source, target)"""
        (move,), (source, target, *_) = _flags(arguments, False)
        copy_files(self, source, FileSystem.get_local(self._conf), target, move=move)
        home.show(Path(target))

    def move_from_local_file(self, source: PathLike | Sequence[PathLike], target: PathLike) -> None:
        self.copy_from_local_file(True, source, target)

    def move_to_local_file(self, source: PathLike, target: PathLike) -> None:
        self.copy_to_local_file(True, source, target)

    def start_local_output(self, target: PathLike, temporary: PathLike) -> Path:
        return Path(temporary)

    def complete_local_output(self, target: PathLike, temporary: PathLike) -> None:
        self.move_from_local_file(temporary, target)

    # Ending.

    def delete_on_exit(self, path: PathLike) -> bool:
        """Delete it when a file system is closed, or when the program ends."""
        if not self.exists(path):
            return False
        _doomed[self.make_qualified(path)] = self
        return True

    def cancel_delete_on_exit(self, path: PathLike) -> bool:
        return _doomed.pop(self.make_qualified(path), None) is not None

    @staticmethod
    def close_all() -> None:
        while _doomed:
            path, fs = _doomed.popitem()
            fs.delete(path)

    def close(self) -> None:
        self.close_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def remote_file_system(conf: Configuration, address: URI) -> RemoteFileSystem:
    from mrcore.fs.remote import RemoteFileSystem

    return RemoteFileSystem(conf, address)


def qualified_in(conf: Configuration, path: PathLike) -> Path:
    """A path in full. One without a scheme is local, unless the default file system is a store."""
    given, default = Path(path), FileSystem.get_default_uri(conf)
    return remote_file_system(conf, default).make_qualified(given) if is_all_remote(default) else given.make_qualified()


def _flags(arguments: Sequence[Any], *defaults: bool) -> tuple[list[bool], Sequence[Any]]:
    """Hadoop's copying methods take their optional flags first."""
    given = list(itertools.takewhile(lambda argument: isinstance(argument, bool), arguments))
    return [*given, *defaults[len(given) :]], arguments[len(given) :]


def copy_all(source_fs: FileSystem, sources: Any, target_fs: FileSystem, target: PathLike, **how: bool) -> None:
    """Copy one path, or a list of them into a folder."""
    paths = sources if isinstance(sources, (list, tuple)) else [sources]
    if len(paths) > 1 and not target_fs.get_file_status(target).directory:
        raise IOException(f"copying multiple files, but last argument `{target}' is not a directory")
    for path in paths:
        copy_files(source_fs, path.path if isinstance(path, FileStatus) else path, target_fs, target, **how)


def copy_files(
    source_fs: FileSystem,
    source: PathLike,
    target_fs: FileSystem,
    target: PathLike,
    *,
    move: bool = False,
    overwrite: bool = True,
) -> None:
    """Copy a file or tree. A target that is a folder takes it in, at every level, as on Hadoop."""
    status, destination = source_fs.get_file_status(source), target_fs.make_qualified(target)
    if target_fs.is_directory(destination):
        destination = destination.child(status.path.get_name())
    if not overwrite and target_fs.is_directory(destination):
        raise PathIsDirectoryException(f"`{destination}': Is a directory")
    if not overwrite and target_fs.exists(destination):
        raise PathExistsException(f"Target {destination} already exists")
    real_source, real_target = _real_place(status.path), _real_place(destination)
    if real_source == real_target:
        return  # Hadoop empties a file that is copied onto itself, and loses one that is moved.
    if status.directory and f"{real_target}/".startswith(f"{real_source.rstrip('/')}/"):
        raise IOException(f"Cannot copy {status.path} to its subdirectory {destination}")
    target_fs._make_parents(destination)
    if move and source_fs is target_fs and source_fs._replace(status.path, destination):
        return
    if status.directory:
        target_fs.mkdirs(destination)
        for child in source_fs._children(status.path):
            copy_files(source_fs, child, target_fs, destination.child(child.get_name()), overwrite=overwrite)
    else:
        with source_fs.open_binary(source) as reading, target_fs.create_binary(destination) as writing:
            shutil.copyfileobj(reading, writing)
    if move:
        source_fs.delete(source)


def _real_place(path: Path) -> str:
    return path.place() if path.is_remote() else os.path.realpath(path.local())


atexit.register(FileSystem.close_all)
os.register_at_fork(after_in_child=_doomed.clear)
