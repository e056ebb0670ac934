"""A job's temporary folders, and making its output appear all at once."""

import contextlib
import copy
import errno
import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Self

from mrcore.conf import Configuration
from mrcore.errors import FileAlreadyExistsException, IOException
from mrcore.fs import Path
from mrcore.ids import JobID

if TYPE_CHECKING:
    from mrcore.fs.stores.base import Held

LOCAL_DIR = "mapreduce.cluster.local.dir"
PENDING = ".pending"
SUCCESS = "_SUCCESS"
_STAGING_PREFIX = ".mrport-staging-"
_SCRATCH_PREFIX = "mrport-spills-"

Identity = tuple[int, int]


def identity(folder: str) -> Identity | None:
    """What tells a folder from any other, and survives its renaming."""
    with contextlib.suppress(OSError):
        found = os.stat(folder)
        return found.st_ino, found.st_mtime_ns
    return None


@contextlib.contextmanager
def owned_folder(parent: str, prefix: str, job: object) -> Iterator[str]:
    """A temporary folder, locked while any process of the job lives. It sweeps up those of jobs that were killed."""
    _sweep(parent, prefix)
    with contextlib.ExitStack() as lock:
        while True:
            folder = tempfile.mkdtemp(prefix=f"{prefix}{job}-", dir=parent)
            with contextlib.suppress(FileNotFoundError):
                lock.enter_context(_locked(folder, wait=True))
            if os.path.isdir(folder):  # Until it was locked, another job could take it for a dead one's.
                break
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _sweep(parent: str, prefix: str) -> bool:
    """Remove the folders that no job has locked. True if there was none at all."""
    names: list[str] = []
    with contextlib.suppress(OSError):  # One may write to a folder that one may not list.
        names = [name for name in os.listdir(parent) if name.startswith(prefix)]
    for name in names:
        with contextlib.suppress(OSError), _locked(os.path.join(parent, name)):
            shutil.rmtree(os.path.join(parent, name))
    return not names


@contextlib.contextmanager
def _locked(folder: str, *, wait: bool = False) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except OSError:
            if not wait:  # On a file system without locks, jobs run but nothing is swept.
                raise
        yield
    finally:
        os.close(descriptor)


def remove_leftovers(job: JobID, conf: Configuration, destination: str | None) -> None:
    """Remove a dead job's folders, waiting a moment for its last workers to die and so unlock them."""
    places = [(_scratch_parent(conf), _SCRATCH_PREFIX)]
    while destination and destination != "/":  # Parents may have been made since the job chose its place.
        places.append((destination, _STAGING_PREFIX))
        destination = os.path.dirname(destination)
    deadline = time.monotonic() + 1
    for parent, prefix in places:
        while not _sweep(parent, f"{prefix}{job}-") and time.monotonic() < deadline:
            time.sleep(0.01)


def _scratch_parent(conf: Configuration) -> str:
    chosen = conf.get_trimmed_strings(LOCAL_DIR)
    return os.path.abspath(chosen[0] if chosen else tempfile.gettempdir())


def scratch_folder(conf: Configuration, job: object) -> contextlib.AbstractContextManager[str]:
    parent = _scratch_parent(conf)
    os.makedirs(parent, exist_ok=True)
    return owned_folder(parent, _SCRATCH_PREFIX, job)


class Staging:
    """Output being built in a hidden folder beside its destination."""

    def __init__(self, folder: str, destination: str, adds_to_existing: bool) -> None:
        self.destination = destination
        self.output = os.path.join(folder, "output")
        self.attempts = os.path.join(folder, "attempts")
        self.adds_to_existing = adds_to_existing
        self._tag = ""
        os.mkdir(self.output)
        os.mkdir(self.attempts)

    def tagged(self, tag: str) -> Self:
        """The same, with work folders of its own. A cluster may run two attempts that bear one number."""
        twin = copy.copy(self)
        twin._tag = tag
        return twin

    def beside(self, scratch: str) -> Self:
        """As a task sees it whose machine has this scratch folder."""
        return self

    def work_folder(self, attempt: object) -> str:
        return os.path.join(self.attempts, f"{attempt}{self._tag}")

    def shared_folder(self, name: str) -> Path:
        """A temporary one that the driver and all the tasks can see."""
        return Path("file", None, os.path.join(self.attempts, name))

    def hand_in(self, attempt: object, pulse: Callable[[], None]) -> "Sequence[Held]":
        """At an attempt's end, in its own process: put its files where the job's commit can reach them."""
        return ()

    def discard_late_work(self) -> None:
        """Remove the tagged work folders, and any others that an attempt made again by writing after its job's end."""
        with contextlib.suppress(OSError):
            for name in os.listdir(self.attempts):
                if name.removesuffix(PENDING).endswith(self._tag):
                    shutil.rmtree(os.path.join(self.attempts, name), ignore_errors=True)
            os.rmdir(self.attempts)
            os.rmdir(os.path.dirname(self.attempts))

    def commit_task(self, attempt: object, held: "Sequence[Held]" = ()) -> None:
        move_contents(self.work_folder(attempt), self.output, replace=False)

    def size(self) -> int:
        files = (os.path.join(folder, name) for folder, _, names in os.walk(self.output) for name in names)
        return sum(os.lstat(file).st_size for file in files)

    def finish(self, *, mark: bool) -> None:
        if mark:
            open(os.path.join(self.output, SUCCESS), "wb").close()

    def identity(self) -> Identity | None:
        return identity(self.output)

    def publish(self) -> None:
        if self.adds_to_existing:
            move_contents(self.output, self.destination, replace=True)
            shutil.rmtree(self.output)
            return
        os.makedirs(os.path.dirname(self.destination), exist_ok=True)
        try:
            os.rename(self.output, self.destination)
        except OSError as error:
            if error.errno not in (errno.EEXIST, errno.ENOTEMPTY, errno.ENOTDIR):
                raise
            raise FileAlreadyExistsException(
                f"Output directory {self.destination} already exists: something else made it while this job ran"
            ) from None

    def is_published(self) -> bool:
        return not os.path.exists(self.output)

    def withdraw(self) -> None:
        """Take the output back, if it was published."""
        if self.is_published() and not self.adds_to_existing:
            with contextlib.suppress(FileNotFoundError):
                os.rename(self.destination, self.output)


@contextlib.contextmanager
def staging_for(destination: str, job: JobID, adds_to_existing: bool) -> Iterator[Staging]:
    # Never inside a destination that is not ours to add to: it may be a rival job's, just published.
    anchor = destination if adds_to_existing else os.path.dirname(destination)
    while not os.path.exists(anchor):  # A job that fails must not leave parent folders behind.
        anchor = os.path.dirname(anchor)
    if not os.path.isdir(anchor) or not os.access(anchor, os.W_OK | os.X_OK):
        raise IOException(f"Cannot make the output directory {destination}: {anchor} is not a writable folder")
    with owned_folder(anchor, _STAGING_PREFIX, job) as folder:
        yield Staging(folder, destination, adds_to_existing)


def move_contents(source: str, target: str, *, replace: bool) -> None:
    for name in sorted(os.listdir(source), key=SUCCESS.__eq__):  # The marker comes last.
        origin, destination = os.path.join(source, name), os.path.join(target, name)
        if os.path.isdir(origin) and os.path.isdir(destination):
            move_contents(origin, destination, replace=replace)
        elif replace or not os.path.lexists(destination):
            os.replace(origin, destination)
        else:
            raise two_writers(name)


def two_writers(name: str) -> FileAlreadyExistsException:
    return FileAlreadyExistsException(
        f"Two tasks wrote the output file {name}, and one's records would be lost; put the task's number in the name"
    )
