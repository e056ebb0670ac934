"""What a FileSystem says about its files."""

from __future__ import annotations

import functools
from typing import Any

import attrs

from mrcore.errors import IOException
from mrcore.fs.path import Path
from mrcore.fs.permission import FsPermission
from mrcore.iterators import JavaIterator


@attrs.frozen
class BlockLocation:
    names: list[str] = attrs.Factory(list)
    hosts: list[str] = attrs.Factory(list)
    offset: int = 0
    length: int = 0

    def get_names(self) -> list[str]:
        return self.names

    def get_hosts(self) -> list[str]:
        return self.hosts

    def get_cached_hosts(self) -> list[str]:
        return []

    def get_topology_paths(self) -> list[str]:
        return []

    def get_offset(self) -> int:
        return self.offset

    def get_length(self) -> int:
        return self.length

    def is_corrupt(self) -> bool:
        return False

    def __str__(self) -> str:
        return ",".join([str(self.offset), str(self.length), *self.hosts])


@functools.total_ordering
class FileStatus:
    """Statuses are equal, and are ordered, as their paths are."""

    def __init__(
        self,
        length: int = 0,
        directory: bool = False,
        replication: int = 0,
        block_size: int = 0,
        modification_time: int = 0,
        *rest: Any,
    ) -> None:
        """After the time comes the path, or: access time, permission, owner, group, [link target,] path."""
        self.length, self.directory, self.replication = length, directory, replication
        self.block_size, self.modification_time = block_size, modification_time
        self.path: Path = rest[-1] if rest else Path(".")
        self._access_time, self._permission, self._owner, self._group = rest[:4] if rest[1:] else (0, None, "", "")
        self._symlink: Path | None = rest[4] if rest[5:] else None

    def get_path(self) -> Path:
        return self.path

    def set_path(self, path: Path) -> None:
        self.path = path

    def get_len(self) -> int:
        return self.length

    def is_directory(self) -> bool:
        return self.directory

    is_dir = is_directory

    def is_file(self) -> bool:
        return not (self.directory or self._symlink)

    def is_symlink(self) -> bool:
        return self._symlink is not None

    def get_symlink(self) -> Path:
        if self._symlink is None:
            raise IOException(f"Path {self.path} is not a symbolic link")
        return self._symlink

    def get_block_size(self) -> int:
        return self.block_size

    def get_replication(self) -> int:
        return self.replication

    def get_modification_time(self) -> int:
        return self.modification_time

    def get_access_time(self) -> int:
        return int(self._access_time)

    def get_permission(self) -> FsPermission:
        default = 0o777 if self.directory else 0o666
        return FsPermission(default if self._permission is None else self._permission)

    def get_owner(self) -> str:
        import pwd

        return _name_of(self._owner, pwd.getpwuid)

    def get_group(self) -> str:
        import grp

        return _name_of(self._group, grp.getgrgid)

    def get_block_locations(self) -> list[BlockLocation]:
        whole = BlockLocation(["localhost:9866"], ["localhost"], 0, self.length)
        return [whole] if self.length and not self.directory else []

    def compare_to(self, other: FileStatus) -> int:
        return self.path.compare_to(other.path)

    def equals(self, other: object) -> bool:
        return self == other

    def hash_code(self) -> int:
        return self.path.hash_code()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FileStatus) and self.path == other.path

    def __lt__(self, other: FileStatus) -> bool:
        return self.path < other.path

    def __hash__(self) -> int:
        return hash(self.path)

    def __repr__(self) -> str:
        kind = "isDirectory=true" if self.directory else f"isDirectory=false; length={self.length}"
        return f"FileStatus{{path={self.path}; {kind}; modification_time={self.modification_time}}}"


LocatedFileStatus = FileStatus


def _name_of(owner: int | str | None, look_up: Any) -> str:
    """Names are looked up only on request, as a listing may have thousands of files."""
    try:
        return str(look_up(owner)[0]) if isinstance(owner, int) else owner or ""
    except KeyError:
        return str(owner)


@attrs.frozen
class ContentSummary:
    length: int = 0
    file_count: int = 0
    directory_count: int = 0

    def get_length(self) -> int:
        return self.length

    get_space_consumed = get_length

    def get_file_count(self) -> int:
        return self.file_count

    def get_directory_count(self) -> int:
        return self.directory_count

    def get_file_and_directory_count(self) -> int:
        return self.file_count + self.directory_count

    def get_quota(self) -> int:
        return -1

    get_space_quota = get_quota


RemoteIterator = JavaIterator
