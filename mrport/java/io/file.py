"""java.io.File, and where a name that a job gives to java.io leads."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Callable
from typing import Any

from mrcore.errors import FileNotFoundException, IllegalArgumentException, IOException
from mrcore.fs import URI, Path, mounts, path, scratch
from mrport.java import lang
from mrport.java.lang import strings


def place_of(name: object) -> str:
    """The name to give to the system.

    In a task a relative name starts among the cache's links. Mounts apply, and a task sees its job's output folder as
    it does through a FileSystem. Under `compare` the guard redirects the call itself.
    """
    given = tidy(str(lang.unbox(name)))
    if not given or "\0" in given:
        return ""
    qualified = Path(URI.of(None, None, given)).make_qualified()
    whole = qualified.to_uri().path
    mounted = whole if scratch.active else mounts.resolve(qualified.to_uri()) or whole
    for folder, replacement in path.redirects.items():
        if (rest := mounts.below(mounted, folder)) is not None:
            return replacement + rest
    return given if mounted == whole else mounted


def tidy(name: str) -> str:
    name = re.sub("//+", "/", strings.joined(name))
    return name.rstrip("/") or name


def not_found(name: object, error: OSError) -> FileNotFoundException:
    return FileNotFoundException(f"{tidy(str(name))} ({error.strerror or error})")


def _succeeds(action: Callable[..., object], *arguments: Any) -> bool:
    try:
        action(*arguments)
    except OSError:
        return False
    return True


def remove(place: str) -> None:
    (os.rmdir if stat.S_ISDIR(os.lstat(place).st_mode) else os.remove)(place)


class File:
    java_name = "java.io.File"

    def __init__(self, first: File | URI | str | None, *child: str) -> None:
        """File(name), File(parent, name) or File(uri)."""
        if isinstance(first, URI):
            if (first.scheme or "").lower() != "file" or first.authority or first.query or first.fragment:
                raise IllegalArgumentException(lang.errors.UnknownMessage(f"{first} is not a plain file: URI"))
            first = first.path
        names = (first, *child) if first is not None or not child else child
        self.path = tidy("/".join(str(lang.unbox(name)) for name in names))
        if len(names) > 1 and tidy(child[0]) == "/" and self.path != "/":  # Java leaves this one slash.
            self.path += "/"

    @staticmethod
    def create_temp_file(prefix: str, suffix: str | None, folder: File | None = None) -> File:
        if len(prefix) < 3:
            raise IllegalArgumentException(f'Prefix string "{prefix}" too short: length must be at least 3')
        file = File(folder or "/tmp", temporary_name(prefix, suffix))
        file.create_new_file()
        return file

    def get_name(self) -> str:
        return os.path.basename(self.path)

    def get_parent(self) -> str | None:
        return os.path.dirname(self.path) or None if self.path != "/" else None

    def get_parent_file(self) -> File | None:
        parent = self.get_parent()
        return File(parent) if parent else None

    def is_absolute(self) -> bool:
        return self.path.startswith("/")

    def get_absolute_path(self) -> str:
        return tidy(os.path.join(path.home.base_for(self.path), self.path))

    def get_canonical_path(self) -> str:
        return os.path.realpath(self.get_absolute_path())

    def to_uri(self) -> URI:
        from mrport.java.net import uri

        whole = self.get_absolute_path()
        return uri.URI("file", None, whole.rstrip("/") + "/" * File(whole).is_directory(), None)

    def __fspath__(self) -> str:
        return place_of(self)

    def exists(self) -> bool:
        return os.path.exists(self)

    def is_file(self) -> bool:
        return os.path.isfile(self)

    def is_directory(self) -> bool:
        return os.path.isdir(self)

    def is_hidden(self) -> bool:
        return self.get_name().startswith(".")

    def can_read(self) -> bool:
        return os.access(self, os.R_OK)

    def can_write(self) -> bool:
        return os.access(self, os.W_OK)

    def can_execute(self) -> bool:
        return os.access(self, os.X_OK)

    def length(self) -> int:
        return os.path.getsize(self) if self.exists() else 0

    def last_modified(self) -> int:
        return os.stat(self).st_mtime_ns // 10**6 if self.exists() else 0

    def set_last_modified(self, millis: int) -> bool:
        if millis < 0:
            raise IllegalArgumentException("Negative time")
        return _succeeds(lambda: os.utime(self, ns=(os.stat(self).st_atime_ns, millis * 10**6)))

    def permit(self, bit: int, allowed: bool, owner_only: bool = True) -> bool:
        """`bit` is 4 to read, 2 to write or 1 to run."""
        mask = bit * (0o100 if owner_only else 0o111)
        return _succeeds(lambda: os.chmod(self, os.stat(self).st_mode & ~mask | mask * allowed))

    def create_new_file(self) -> bool:
        if self.exists():
            return False
        try:
            with open(self, "xb"):
                return True
        except FileExistsError:
            return False
        except OSError as error:
            raise IOException(error.strerror) from None

    def mkdir(self) -> bool:
        return not self.exists() and _succeeds(os.mkdir, self)

    def mkdirs(self) -> bool:
        return not self.exists() and _succeeds(os.makedirs, self)

    def delete(self) -> bool:
        return _succeeds(remove, place_of(self))

    def delete_on_exit(self) -> None:
        import atexit

        atexit.register(File(self.get_absolute_path()).delete)

    def rename_to(self, other: File) -> bool:
        return _succeeds(os.rename, self, lang.unbox(other))

    def list(self, accept: Callable[[File, str], bool] | None = None) -> Any:
        """In the system's order, as in Java."""
        try:
            names = os.listdir(self)
        except OSError:
            return None
        return [name for name in names if accept is None or accept(self, name)]

    def list_files(self, accept: Callable[[File, str], bool] | None = None) -> Any:
        names = self.list(accept)
        return names and [File(self, name) for name in names]

    def select_files(self, accept: Callable[[File], bool] | None) -> Any:
        files = self.list_files()
        return files and [file for file in files if accept is None or accept(file)]

    def compare_to(self, other: File) -> int:
        return strings.compare_to(self.path, other.path)

    def hash_code(self) -> int:
        return strings.hash_code(self.path) ^ 1234321

    def __eq__(self, other: object) -> bool:
        return isinstance(other, File) and self.path == other.path

    def __hash__(self) -> int:
        return hash(self.path)

    def __str__(self) -> str:
        return self.path


def temporary_name(prefix: str | None, suffix: str | None) -> str:
    return f"{prefix or ''}{int.from_bytes(os.urandom(8))}{'.tmp' if suffix is None else suffix}"
