"""Python files over a store's objects."""

from __future__ import annotations

import atexit
import io
import os
import tempfile
from collections.abc import Callable
from typing import Any, BinaryIO

from mrcore.errors import EOFException, IOException
from mrcore.fs import streams
from mrcore.fs.path import Path
from mrcore.fs.stores import loop

_SMALLEST_BLOCK, _LARGEST_BLOCK = 64 << 10, 8 << 20
_OVERHANG = 256 << 10  # A split's last record runs past its end, and readers ask for this much at a time.


class RangeReader(io.RawIOBase):
    """Fetches large blocks within the task's split. Elsewhere it reads ahead by a quarter of the run so far."""

    def __init__(self, path: Path, size: int, fetch: Callable[[int, int], bytes]) -> None:
        self.name = str(path)
        self._size, self._fetch = size, fetch
        self._expected = streams.expected_reads.get(path, range(0))
        self._position = self._block_start = self._run = 0
        self._block = b""

    def readable(self) -> bool:
        return True

    seekable = readable

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        position = offset + (0, self._position, self._size)[whence]
        if position < 0:
            raise EOFException(f"Cannot seek to a negative offset in {self.name}")
        self._position = position
        return position

    def readinto(self, buffer: Any, /) -> int:
        if self._position >= self._size:
            return 0
        if not 0 <= self._position - self._block_start < len(self._block):
            self._load(len(buffer))
        start = self._position - self._block_start
        piece = memoryview(self._block)[start : start + len(buffer)]
        buffer[: len(piece)] = piece
        self._position += len(piece)
        return len(piece)

    def readall(self) -> bytes:
        self._expected = range(self._position, self._size)
        return super().readall()

    def _load(self, wanted: int) -> None:
        start = self._position
        if start != self._block_start + len(self._block):
            self._run = 0
        if start in self._expected:
            wanted, self._run = self._expected.stop - start + _OVERHANG, 0
        end = min(start + min(max(wanted, self._run // 4, _SMALLEST_BLOCK), _LARGEST_BLOCK), self._size)
        block = self._fetch(start, end)
        if len(block) != end - start:
            raise IOException(f"{self.name} gave {len(block)} bytes at offset {start}, not {end - start}")
        self._block, self._block_start = block, start
        self._run += len(block) * (start not in self._expected)

    def close(self) -> None:
        self._block = b""
        super().close()


class Upload(io.BufferedIOBase):
    """Gathers on the local disk, in a file without a name, and is sent when it is closed."""

    def __init__(self, path: Path, send: Callable[[BinaryIO], None], folder: str | None) -> None:
        self.name = str(path)
        self._send, self._pid = send, os.getpid()
        self._spool = tempfile.TemporaryFile(dir=folder, buffering=0)  # noqa: SIM115
        self._pending = bytearray()  # Not the file's own buffer, which a fork would flush a second time.
        self._length, self._whole = 0, True
        _unsent.add(self)
        streams.open_outputs.add(self)

    def writable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._length

    def write(self, data: Any, /) -> int:
        if self.closed or self._pid != os.getpid():
            raise IOException(f"Cannot write {self.name}: it is closed, or another process opened it")
        size = memoryview(data).nbytes
        self._pending += data
        self._length += size
        if len(self._pending) >= _SMALLEST_BLOCK:
            self._watched(self._spill)
        return size

    def _spill(self) -> None:
        while self._pending:
            del self._pending[: self._spool.write(self._pending)]

    def _watched(self, action: Callable[[], None]) -> None:
        try:
            action()
        except OSError as error:
            self._whole = False
            failure = error if isinstance(error, IOException) else IOException(f"Cannot write {self.name}: {error}")
            if not isinstance(error, FileExistsError):  # Which is an answer, to a job that asked not to overwrite.
                streams.write_failures[self.name] = failure
            raise failure from None

    def close(self) -> None:
        if self.closed or loop.is_own_thread():  # The garbage collector may close a wrapper there.
            return
        _unsent.discard(self)
        super().close()
        with self._spool:
            if self._whole and self._pid == os.getpid():
                self._watched(self._spill)
                self._watched(lambda: self._send(self._spool))

    def __exit__(self, kind: type[BaseException] | None, *exception: object) -> None:
        """Half a copy must not take the place of a whole object."""
        self._whole &= kind in (None, SystemExit, GeneratorExit)
        self.close()


# Kept alive, so that one which a job forgets is sent when its task or its program ends.
_unsent: set[Upload] = set()


@atexit.register
def _send_forgotten() -> None:
    while _unsent:
        _unsent.pop().close()
