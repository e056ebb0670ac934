"""Local copies of input and saved output that lie in a store. Sides then run as ever, and never reach the store."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from attrs import field, frozen

from mrcore import fs
from mrcore.conf import Configuration
from mrcore.errors import HadoopError
from mrcore.fs.mounts import store_of
from mrport.verify.errors import UsageError

_SETTING = re.compile(r"(?:-D)?((?:spark\.hadoop\.)?fs\.s3[\w.-]*)=(.*)", re.DOTALL)


def is_address(name: str) -> bool:
    return re.match(r"(?!file:)[A-Za-z][A-Za-z0-9+.-]*://", name) is not None


@frozen
class Mirror:
    """A private folder, with each copy at its own address."""

    folder: Path
    _conf: Configuration
    _fetched: set[Path] = field(factory=set)

    @classmethod
    @contextmanager
    def temporary(cls, arguments: Sequence[str]) -> Iterator[Self]:
        """The `fs.s3a` keys among the jobs' arguments serve here too."""
        conf = Configuration()
        for setting in filter(None, map(_SETTING.fullmatch, arguments)):
            conf.set(*setting.groups())
        with TemporaryDirectory(prefix="mrport-fetched-") as folder:
            yield cls(Path(folder), conf)

    def input(self, address: str) -> str:
        """A file, a folder or a glob."""
        path = fs.Path(address)
        with _explaining():
            store = path.get_file_system(self._conf)
            matches = [store.get_file_status(path)] if store.exists(path) else store.glob_status(path)
            if not matches:
                raise UsageError(f"the input {path} {'does not exist' if matches is None else 'matches no file'}")
            for match in matches:
                self._fetch(store, match)
        return str(self._place(path))

    def saved_output(self, address: str) -> Path:
        path = fs.Path(address)
        with _explaining():
            store = path.get_file_system(self._conf)
            if not (top := store.get_file_status(path)).directory:
                raise UsageError(f"cannot compare {path}: an address must name a folder of saved output")
            self._fetch(store, top)
        return self._place(path)

    @contextmanager
    def output(self, name: str) -> Iterator[Path]:
        """Where to make a new folder. If the name is a store's, the folder is then committed there as a job's is."""
        if not (is_address(name) and (path := fs.Path(name)).is_remote()):
            yield Path(fs.Path(name).local() if is_address(name) else name)
            return
        from mrcore.task.uploads import Claim

        if path.get_file_system(self._conf).exists(path):
            raise FileExistsError(f"Output directory {path} already exists")
        with Claim(path, self._conf, os.urandom(12).hex(), adds_to_existing=False).staging(str(self.folder)) as staging:
            os.rmdir(staging.output)
            yield Path(staging.output)
            staging.finish(mark=True)
            staging.publish()

    def _place(self, path: fs.Path) -> Path:
        address = path.to_uri()
        return self.folder / f"{store_of(address)}:" / (address.get_host() or "root") / address.path.lstrip("/")

    def _fetch(self, store: fs.FileSystem, top: fs.FileStatus) -> None:
        for status in store._walk(top):
            copy = self._place(status.path)
            (copy if status.directory else copy.parent).mkdir(parents=True, exist_ok=True)
            if not status.directory and copy not in self._fetched:
                with store.open_binary(status.path) as original, copy.open("xb") as file:
                    shutil.copyfileobj(original, file, 8 << 20)
                os.utime(copy, ns=(status.modification_time * 10**6,) * 2)
                self._fetched.add(copy)


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except HadoopError as error:
        raise UsageError(str(error)) from None
