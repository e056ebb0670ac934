"""Open files across a fork, which shares their positions and copies their buffers."""

import contextlib
import fcntl
import gc
import io
import os
import stat
from collections.abc import Iterator
from typing import Any

import attrs

_WRITERS = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
_drivers_writers: list[Any] = []


def _regular_files() -> Iterator[tuple[int, bool]]:
    """Each descriptor of a regular file, and whether it can write."""
    for descriptor in map(int, os.listdir("/dev/fd")):
        with contextlib.suppress(OSError):
            if stat.S_ISREG(os.fstat(descriptor).st_mode):
                yield descriptor, fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE != os.O_RDONLY


@contextlib.contextmanager
def writers_flushed() -> Iterator[None]:
    """Around a fork: empty the driver's buffers, so that a task can flush what it adds without repeating them."""
    if any(writable and descriptor > 2 for descriptor, writable in _regular_files()):
        _drivers_writers[:] = _unfrozen_writers()
        _flush(_drivers_writers)
    try:
        yield
    finally:
        _drivers_writers.clear()


def freeze() -> None:
    """Before a fork: a child that looked at its parent's objects, as a collection does, would copy all their pages."""
    _drivers_writers.extend(_unfrozen_writers())
    gc.freeze()


def _unfrozen_writers() -> list[Any]:
    return [item for item in gc.get_objects() if type(item) in _WRITERS]


def flush_writers() -> None:
    """At a task's end, since its process goes without Python's usual clean-up.

    What the driver made is frozen, so the collector lists only the task's own objects.
    """
    _flush([*_drivers_writers, *_unfrozen_writers()])


def _flush(files: list[Any]) -> None:
    for file in files:
        with contextlib.suppress(ValueError):  # Closed, or detached.
            if file.writable():
                file.flush()


@attrs.frozen
class SharedFile:
    """A file that the driver has open for reading."""

    descriptor: int
    position: int

    def reopen(self) -> None:
        with contextlib.suppress(OSError):
            own = os.open(f"/proc/self/fd/{self.descriptor}", os.O_RDONLY)
            os.lseek(own, self.position, os.SEEK_SET)
            os.dup2(own, self.descriptor, inheritable=os.get_inheritable(self.descriptor))
            os.close(own)


def shared_files() -> list[SharedFile]:
    readers = [descriptor for descriptor, writable in _regular_files() if not writable]
    return [SharedFile(descriptor, os.lseek(descriptor, 0, os.SEEK_CUR)) for descriptor in readers]
