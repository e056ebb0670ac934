"""The streams that FileSystem opens: Java's data streams that also work as Python binary files."""

import contextlib
import io
import os
from collections.abc import Iterator
from typing import Any, BinaryIO, Self, overload
from weakref import WeakSet

from mrcore.errors import EOFException, IOException
from mrcore.io.data import DataInput, DataOutput, byte_range

_CHUNK = 1 << 16


# The files that could not be written in full. A task whose code hides such an error must still fail.
write_failures: dict[str, IOException] = {}


# The stretch of a file that the task in hand is going to read, by its Path. A store fetches that in large blocks.
expected_reads: dict[object, range] = {}


class WatchedFile(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            failure = write_failures[str(self.name)] = IOException(f"Cannot write {self.name}: {error.strerror}")
            raise failure from None


class _Stream:
    """What Python's own wrappers, such as io.TextIOWrapper, ask of a file."""

    _file: BinaryIO

    @property
    def closed(self) -> bool:
        return self._file.closed

    def readable(self) -> bool:
        return isinstance(self, DataInput)

    def writable(self) -> bool:
        return isinstance(self, DataOutput)

    seekable = readable

    def flush(self) -> None:
        self._file.flush()

    def get_wrapped_stream(self) -> BinaryIO:
        return self._file

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class FSDataInputStream(DataInput, _Stream):
    def __init__(self, file: BinaryIO) -> None:
        super().__init__()
        self._file = file

    def _refill(self, size: int) -> None:
        # Piece by piece, so that a false length allocates no more than the file holds.
        pieces = [self._data[self._position :]]
        size -= len(pieces[0])
        while size > 0 and (piece := self._file.read(_CHUNK)):
            pieces.append(piece)
            size -= len(piece)
        self._data, self._position = b"".join(pieces), 0

    @overload
    def read(self, size: int = -1, /) -> bytes: ...
    @overload
    def read(self, buffer: bytearray, offset: int = 0, length: int | None = None, /) -> int: ...
    @overload
    def read(self, position: int, buffer: bytearray, offset: int, length: int, /) -> int: ...
    def read(self, first: Any = -1, /, *rest: Any) -> bytes | int:
        """read([size]) gives bytes, as a Python file does.

        read([position,] buffer[, offset, length]) fills a bytearray as Java does, and gives the count, or -1.
        """
        if not isinstance(first, int):
            return self._fill(first, *rest)
        if not rest:
            return self._read(first)
        with self._at(first):
            return self._fill(*rest)

    def _fill(self, buffer: bytearray, offset: int = 0, length: int | None = None) -> int:
        wanted = len(byte_range(buffer, offset, length))
        data = self._read(wanted)
        buffer[offset : offset + len(data)] = data
        return len(data) if data or not wanted else -1

    def read_fully(self, first: Any, /, *rest: Any) -> None:
        """read_fully([position,] buffer[, offset, length])"""
        if not isinstance(first, int):
            return super().read_fully(first, *rest)
        with self._at(first):
            return super().read_fully(*rest)

    @contextlib.contextmanager
    def _at(self, position: int) -> Iterator[None]:
        start = self.get_pos()
        self.seek(min(position, start + self.available()))
        try:
            yield
        finally:
            self.seek(start)

    def _read(self, size: int) -> bytes:
        if size < 0:
            return self.read_bytes(len(self._data) - self._position) + self._file.read()
        if size > len(self._data) - self._position:
            self._refill(size)
        return self.read_bytes(min(size, len(self._data) - self._position))

    def readline(self) -> bytes:
        end = self._data.find(b"\n", self._position) + 1
        buffered = self.read_bytes((end or len(self._data)) - self._position)
        return buffered if end else buffered + self._file.readline()

    def seek(self, position: int, whence: int = os.SEEK_SET, /) -> int:
        here, length = self.get_pos(), self._length()
        position += (0, here, length)[whence]
        if not 0 <= position <= length:
            raise EOFException("Cannot seek to a negative offset" if position < 0 else "Cannot seek after EOF")
        self._data, self._position = b"", 0
        return self._file.seek(position)

    def _length(self) -> int:
        here, length = self._file.tell(), self._file.seek(0, os.SEEK_END)
        self._file.seek(here)
        return length

    def get_pos(self) -> int:
        return self._file.tell() - (len(self._data) - self._position)

    tell = get_pos

    def available(self) -> int:
        return self._length() - self.get_pos()

    def skip(self, count: int, /) -> int:
        count = max(min(count, self.available()), 0)
        self.seek(count, os.SEEK_CUR)
        return count

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.readline, b"")


class FSDataOutputStream(DataOutput, _Stream):
    def __init__(self, file: BinaryIO, statistics: object = None, start: int = 0) -> None:
        super().__init__()
        self._file = file
        self._limit = 0  # The file does the buffering, so nothing is lost if this is never closed.
        self._start = start
        self._written = 0
        open_outputs.add(self)

    def _drain(self) -> None:
        self._file.write(self._buffer)
        self._written += len(self._buffer)
        self._buffer.clear()

    def get_pos(self) -> int:
        return self._start + self._written

    tell = get_pos

    def size(self) -> int:
        return self._written

    def hflush(self) -> None:
        self.flush()

    hsync = sync = hflush

    def close(self) -> None:
        open_outputs.discard(self)
        self._file.close()


# A task closes those that it opened and forgot.
open_outputs: WeakSet[FSDataOutputStream | io.IOBase] = WeakSet()
