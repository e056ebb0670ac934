"""The local FileSystem."""

from __future__ import annotations

import contextlib
import io
import os
import shutil
import stat
from collections.abc import Iterator
from typing import BinaryIO, Self

from mrcore.conf import Configuration
from mrcore.errors import FileAlreadyExistsException, FileNotFoundException, IOException, ParentNotDirectoryException
from mrcore.fs import scratch
from mrcore.fs.filesystem import FileSystem, remote_file_system, routed
from mrcore.fs.path import Path, PathLike, home
from mrcore.fs.permission import FsPermission
from mrcore.fs.status import FileStatus
from mrcore.fs.streams import WatchedFile
from mrcore.fs.uri import URI


@contextlib.contextmanager
def java_errors(path: PathLike) -> Iterator[None]:
    """Raise the system's errors under the names that jobs catch."""
    try:
        yield
    except IOException:
        raise
    except (FileNotFoundError, NotADirectoryError):
        raise FileNotFoundException(f"File {path} does not exist") from None
    except IsADirectoryError:
        raise FileNotFoundException(f"{path} (Is a directory)") from None
    except FileExistsError:
        raise FileAlreadyExistsException(f"File already exists: {path}") from None
    except OSError as error:
        raise IOException(f"{path}: {error.strerror or error}") from error


class LocalFileSystem(FileSystem):
    def _serving(self, path: Path) -> FileSystem:
        return remote_file_system(self._conf, path.to_uri()) if path.is_remote() else self

    def get_uri(self) -> URI:
        return URI.of("file", None, "/")

    def get_home_directory(self) -> Path:
        return self.make_qualified(os.path.expanduser("~"))

    def get_raw(self) -> Self:
        """There are no checksum files to bypass."""
        return self

    get_raw_file_system = get_raw

    def path_to_file(self, path: PathLike) -> str:
        return self.make_qualified(path).local()

    @routed
    def get_file_status(self, path: PathLike) -> FileStatus:
        qualified = self.make_qualified(path)
        with java_errors(path):
            found = os.stat(qualified.local())
        times = found.st_mtime_ns // 10**6, found.st_atime_ns // 10**6
        owners = found.st_mode, found.st_uid, found.st_gid
        directory = stat.S_ISDIR(found.st_mode)
        return FileStatus(found.st_size, directory, 1, self.get_default_block_size(), *times, *owners, qualified)

    @routed
    def exists(self, path: PathLike) -> bool:
        return os.path.exists(self.path_to_file(path))

    @routed
    def is_file(self, path: PathLike) -> bool:
        return os.path.isfile(self.path_to_file(path))

    @routed
    def is_directory(self, path: PathLike) -> bool:
        return os.path.isdir(self.path_to_file(path))

    @routed
    def resolve_path(self, path: PathLike) -> Path:
        return self.get_file_status(URI.of(None, None, os.path.realpath(self.path_to_file(path)))).path

    @routed
    def _names(self, folder: Path) -> list[str]:
        with java_errors(folder):
            names = os.listdir(folder.local())
        # Hadoop's local file system hides its checksum files.
        return [name for name in names if not (name.startswith(".") and name.endswith(".crc"))]

    @routed
    def open_binary(self, path: PathLike) -> BinaryIO:
        with java_errors(path):
            return open(self.path_to_file(path), "rb")

    @routed
    def _open_for_writing(self, path: PathLike, mode: str) -> BinaryIO:
        if mode != "xb":
            self._drop_checksum(self.path_to_file(path))
        with java_errors(path):
            return io.BufferedWriter(WatchedFile(self.path_to_file(path), mode))

    @routed
    def _make_folders(self, path: PathLike) -> None:
        with java_errors(path):
            try:
                os.makedirs(self.path_to_file(path), exist_ok=True)
            except FileExistsError:
                raise FileAlreadyExistsException(f"Destination exists and is not a directory: {path}") from None
            except NotADirectoryError:
                raise ParentNotDirectoryException(f"Parent path is not a directory: {path}") from None

    @routed
    def delete(self, path: PathLike, recursive: bool = True) -> bool:
        name = self.path_to_file(path)
        if not os.path.lexists(name):
            return False
        with java_errors(path):
            if os.path.islink(name) or not os.path.isdir(name):
                os.remove(name)
            elif recursive or not self._names(self.make_qualified(path)):
                shutil.rmtree(name)
            else:
                raise IOException(f"Directory {path} is not empty")
        self._drop_checksum(name)
        return True

    def _replace(self, source: Path, target: Path) -> bool:
        try:  # `local` refuses a store's path with an OSError too.
            os.rename(source.local(), target.local())
        except OSError:
            return False
        self._drop_checksum(source.local())
        self._drop_checksum(target.local())
        return True

    def _drop_checksum(self, name: str) -> None:
        """One that Hadoop left would make it refuse a new file of that name."""
        folder, base = os.path.split(name)
        with contextlib.suppress(OSError):
            os.remove(os.path.join(folder, f".{base}.crc"))

    @routed
    def truncate(self, path: PathLike, length: int) -> bool:
        if not 0 <= length <= self.get_length(path):
            raise IOException(f"Cannot truncate {path}, of {self.get_length(path)} bytes, to {length}")
        with java_errors(path):
            os.truncate(self.path_to_file(path), length)
        return True

    @routed
    def set_permission(self, path: PathLike, permission: FsPermission) -> None:
        with java_errors(path):
            os.chmod(self.path_to_file(path), permission.to_short())

    @routed
    def set_owner(self, path: PathLike, user: str | None, group: str | None) -> None:
        with java_errors(path):
            try:
                shutil.chown(self.path_to_file(path), user, group)  # type: ignore[arg-type]
            except (LookupError, ValueError) as error:
                raise IOException(f"Cannot set the owner of {path}: {error}") from None

    @routed
    def set_times(self, path: PathLike, modified: int, accessed: int) -> None:
        """In milliseconds; -1 leaves a time as it is."""
        status = self.get_file_status(path)
        accessed = status.get_access_time() if accessed < 0 else accessed
        modified = status.modification_time if modified < 0 else modified
        with java_errors(path):
            os.utime(self.path_to_file(path), ns=(accessed * 10**6, modified * 10**6))


class RawLocalFileSystem(LocalFileSystem):
    """The same, as no checksum files are written."""


class MountedFileSystem(LocalFileSystem):
    """The one at an address such as `hdfs://host`, served from mounts. A bare `/path` given to it is on that host."""

    def __init__(self, conf: Configuration, address: URI) -> None:
        super().__init__(conf)
        self._root = URI.of(address.scheme, address.authority, "/")

    def get_uri(self) -> URI:
        return URI.of(self._root.scheme, self._root.authority, "" if self._root.authority else "/")

    def get_home_directory(self) -> Path:
        import getpass

        return Path(self._root, f"/user/{getpass.getuser()}")

    def make_qualified(self, path: PathLike) -> Path:
        given = Path(path)
        if given.to_uri().scheme:
            return given
        if scratch.active or home.folder:
            return Path(self._root, Path.get_path_without_scheme_and_authority(given.make_qualified()))
        return Path(self.get_home_directory(), given)


FileSystem.mounted = MountedFileSystem
FileSystem.schemes["file"] = LocalFileSystem
