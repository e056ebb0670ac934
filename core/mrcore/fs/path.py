"""Path: a file's name, with an optional scheme and authority."""

from __future__ import annotations

import contextlib
import functools
import os
import posixpath
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import attrs

from mrcore import redaction
from mrcore.errors import IllegalArgumentException, IOException
from mrcore.fs import logins, mounts, scratch
from mrcore.fs.uri import URI

if TYPE_CHECKING:
    from mrcore.fs.filesystem import FileSystem

# Places, and the local folders that stand for them in this process. A task sees its job's output this way.
redirects: dict[str, str] = {}


@contextlib.contextmanager
def redirected(folder: str, replacement: str) -> Iterator[None]:
    outer = dict(redirects)
    redirects[folder] = replacement
    try:
        yield
    finally:
        redirects.clear()
        redirects.update(outer)


@attrs.define
class _Home:
    """Where relative paths start, when that is not the process's working folder."""

    folder: str | None = None
    links: frozenset[str] = frozenset()
    """The names that start in the process's working folder all the same: a task's links to cached files."""

    def base_for(self, relative: str) -> str:
        first = relative.partition("/")[0]
        return self.folder if self.folder and first not in self.links and not self._is_new(first) else os.getcwd()

    def _is_new(self, name: str) -> bool:
        """Whether a task made it among the links, as `open` would. All else there is a link to `folder`."""
        return bool(self.links) and name not in ("", ".", "..") and os.path.exists(name) and not os.path.islink(name)

    def show(self, path: Path) -> None:
        """Let `open` find, among the links, what a task has just made through a relative Path."""
        if self.links and self.folder and not path.is_absolute():
            first = path.to_uri().path.partition("/")[0]
            with contextlib.suppress(FileExistsError):
                os.symlink(os.path.join(self.folder, first), first or ".")


home = _Home()
_HOW_TO_MOUNT = f"with --mount FROM=TO or {mounts.VARIABLE}"
_ALONE: Any = object()  # A child of None is a mistake, as on Hadoop, and must not pass for no child.


def _parse(name: PathLike | None) -> URI:
    if isinstance(name, Path):
        return name._uri
    if isinstance(name, URI):
        return logins.taken_out(name)
    if isinstance(name, os.PathLike):
        return URI.of(None, None, os.fspath(name))
    if not isinstance(name, str) or not name:
        raise IllegalArgumentException(f"Can not create a Path from {'an empty string' if name == '' else repr(name)}")
    return mounts.split_address(name)


@functools.total_ordering
class Path:
    SEPARATOR = SEPARATOR_CHAR = "/"
    CUR_DIR = "."

    def __init__(self, first: PathLike | None, child: PathLike | None = _ALONE, path: str | None = None) -> None:
        """Path(name), Path(parent, child) or Path(scheme, authority, path)."""
        if path is not None:
            uri = URI.of(str(first) if first else None, str(child) if child and child is not _ALONE else None, path)
            uri = logins.taken_out(uri)
        elif child is _ALONE:
            uri = _parse(first)
        else:
            outer, uri = _parse(first), _parse(child)
            if not uri.scheme:
                uri = URI.of(outer.scheme, outer.authority, posixpath.join(outer.path, uri.path), uri.fragment)
        name = "/" + uri.path.lstrip("/") if uri.path.startswith("/") or uri.authority else uri.path
        self._uri = URI.of(uri.scheme, uri.authority, posixpath.normpath(name), uri.fragment)

    def _with(self, path: str) -> Path:
        return Path(self._uri.scheme, self._uri.authority, path)

    def child(self, name: str) -> Path:
        """The path of a name in this folder. A colon in the name starts no scheme."""
        return self._with(posixpath.join(self._uri.path, name))

    def get_name(self) -> str:
        return posixpath.basename(self._uri.path)

    def get_parent(self) -> Path | None:
        return None if self._uri.path in ("/", ".") else self._with(posixpath.dirname(self._uri.path))

    def suffix(self, suffix: str) -> Path:
        return self._with(self._uri.path + suffix)

    def depth(self) -> int:
        return 0 if self.is_root() else self._uri.path.count("/")

    def is_absolute(self) -> bool:
        return self._uri.path.startswith("/")

    is_uri_path_absolute = is_absolute

    def is_absolute_and_scheme_authority_null(self) -> bool:
        return self.is_absolute() and not (self._uri.scheme or self._uri.authority)

    def is_root(self) -> bool:
        return self._uri.path == "/"

    def to_uri(self) -> URI:
        return self._uri

    def get_file_system(self, conf: object = None) -> FileSystem:
        from mrcore.fs.filesystem import FileSystem

        return FileSystem.get(self._uri, conf)

    def make_qualified(self, file_system: object = None, working_folder: Path | None = None) -> Path:
        """The same path with a scheme, and absolute."""
        if self._uri.scheme:
            return self
        name = self._uri.path
        if working_folder and not self.is_absolute():
            return Path(working_folder, self).make_qualified()
        if isinstance(file_system, URI) and is_all_remote(file_system):
            return Path(file_system, self)
        if getattr(file_system, "_is_remote", False):
            return Path(file_system.make_qualified(self))  # type: ignore[attr-defined]
        absolute = name if self.is_absolute() else posixpath.join(home.base_for(name), name)
        return Path(URI.of("file", None, absolute, self._uri.fragment))

    @staticmethod
    def get_path_without_scheme_and_authority(path: Path) -> Path:
        return Path(URI.of(None, None, path._uri.path))

    @staticmethod
    def merge_paths(first: Path, second: Path) -> Path:
        return first.suffix(second._uri.path)

    def place(self) -> str:
        """Where it really leads: to the absolute name of a local file, or else to an address."""
        uri = self.make_qualified()._uri
        name = scratch.active.place(uri) if scratch.active else mounts.resolve(uri)
        if name is None and (uri.scheme != "file" or uri.authority):
            name = f"{mounts.store_of(uri)}://{uri.authority or ''}{uri.path.rstrip('/')}"
        name = name or uri.path
        for folder, replacement in redirects.items():
            if f"{name}/".startswith(f"{folder}/"):
                return replacement + name[len(folder) :]
        return name

    def is_remote(self) -> bool:
        """Whether it leads to a store. No path does while the job is a side of a comparison."""
        return mounts.store_of(self._uri) != "file" and not self.place().startswith("/")

    def local(self) -> str:
        """The absolute name of the local file."""
        if (name := self.place()).startswith("/"):
            return name
        if self.is_remote():
            raise IOException(
                redaction.masked(f"{self} is not a local file; use its FileSystem, or mount one {_HOW_TO_MOUNT}")
            )
        raise unserved(self)

    def compare_to(self, other: Path) -> int:
        return (self > other) - (self < other)

    def equals(self, other: object) -> bool:
        return self == other

    def hash_code(self) -> int:
        return self._uri.hash_code()

    def to_string(self) -> str:
        return str(self)

    def __truediv__(self, child: PathLike) -> Path:
        return Path(self, child)

    def __fspath__(self) -> str:
        is_moved = redirects or home.folder or (self.is_absolute() and scratch.active) or mounts.current()
        return self.local() if self._uri.scheme or is_moved else self._uri.path

    def __str__(self) -> str:
        uri = self._uri
        head = (f"{uri.scheme}:" if uri.scheme else "") + (f"//{uri.authority}" if uri.authority else "")
        return head + uri.path + (f"#{uri.fragment}" if uri.fragment else "")

    def __repr__(self) -> str:
        return f"Path({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Path) and self._uri == other._uri

    def __lt__(self, other: Path) -> bool:
        return str(self) < str(other)

    def __hash__(self) -> int:
        return hash(self._uri)


def is_all_remote(address: URI) -> bool:
    """Whether its whole file system is a store's, with no mount in it."""
    is_mounted = scratch.active or any(mount.serves(address) for mount in mounts.current())
    return mounts.store_of(address) != "file" and not is_mounted


def unserved(address: Path, why: str = "") -> IOException:
    start = f'No FileSystem for scheme "{address.to_uri().scheme}" in {address}{why and f" ({why})"}'
    return IOException(redaction.masked(f"{start}; give a local path, or mount one there {_HOW_TO_MOUNT}"))


PathLike = str | os.PathLike[str] | URI
