"""What a FileSystem and a job's commit need from a store. A key is a path without its first slash."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import BinaryIO

import attrs

from mrcore.fs.path import Path

TEMPORARY = "_temporary"
"""Within a job's output, while the job runs."""


@attrs.frozen
class Item:
    key: str
    folder: bool = False
    size: int = 0
    modified: int = 0
    """In milliseconds."""
    version: str = ""


@attrs.frozen
class Held:
    """A file that has reached the store, and cannot be seen at its key until it is released."""

    key: str
    size: int
    ticket: str
    """The key under which the store keeps it, or a note of it."""
    upload: str = ""
    """What else the store needs in order to release it."""
    parts: Sequence[str] = ()


def key_of(path: Path) -> str:
    return path.to_uri().path.strip("/")


class Store:
    """Nothing is cached. Every error is an IOException that names its place."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def address(self, key: str) -> str:
        return f"{self.root}{key}"

    def find(self, key: str) -> Item | None:
        raise NotImplementedError

    def children(self, key: str) -> Iterator[Item]:
        """Nothing, unless it is a folder with something in it."""
        raise NotImplementedError

    def tree(self, key: str) -> Iterator[Item]:
        """All the files below a folder, and at least the empty folders."""
        raise NotImplementedError

    def read(self, item: Item, start: int, end: int) -> bytes:
        raise NotImplementedError

    def put(self, key: str, file: BinaryIO, *, replace: bool = True, owner: str = "") -> None:
        """Send the whole of a local file."""
        raise NotImplementedError

    def make_folder(self, key: str) -> None:
        raise NotImplementedError

    def remove(self, item: Item, wanted: Callable[[str], bool] = bool) -> None:
        """A folder goes with all that is in it. Where folders are only prefixes, `wanted` chooses among the keys."""
        raise NotImplementedError

    def move(self, item: Item, target: str, wanted: Callable[[str], bool] = bool) -> None:
        raise NotImplementedError

    # A job's output. Its `owner` is a word that no other job has.

    def hold(self, files: Mapping[str, str], tickets: str, owner: str, pulse: Callable[[], None]) -> list[Held]:
        """Send local files, by their keys. All that is needed to drop them is kept in the folder `tickets`."""
        raise NotImplementedError

    def release(self, files: Iterable[Held], *, replace: bool) -> None:
        raise NotImplementedError

    def drop(self, tickets: str, released: Collection[str] = ()) -> None:
        """Forget what is held under a folder, and remove the folder. The `released` tickets need no more than that."""
        raise NotImplementedError

    def owned(self, keys: Iterable[str], owner: str) -> list[str]:
        """Those that were made for this owner."""
        raise NotImplementedError

    def remove_files(self, keys: Iterable[str]) -> None:
        raise NotImplementedError

    def prune(self, key: str) -> None:
        """Remove a folder that has no file below it, where folders outlive their files."""
