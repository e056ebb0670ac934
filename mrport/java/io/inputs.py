"""Streams of bytes to read. Like the core's, each is a DataInput, and its `read(size)` gives bytes.

The functions are InputStream's methods for any stream, the core's included.
"""

from __future__ import annotations

import io
import sys
from typing import Any

from mrcore.errors import IllegalArgumentException, IOException
from mrcore.fs import FSDataInputStream
from mrcore.io.data import DataInput
from mrcore.io.streams import IOUtils, take
from mrport.java import lang
from mrport.java.io.file import not_found, place_of
from mrport.java.lang.errors import UnknownMessage

CHUNK = 8192


def check_range(data: Any, offset: int, length: int | None) -> int:
    """Gives the length."""
    if length is None:
        return len(lang.unbox(data))
    if offset < 0 or length < 0 or offset + length > len(lang.unbox(data)):
        raise lang.IndexOutOfBoundsException(UnknownMessage(f"{length} from {offset} is not within {len(data)}"))
    return length


def read_byte(stream: Any) -> int:
    data = take(lang.unbox(stream), 1)
    return data[0] if data else -1


def read_into(stream: Any, buffer: bytearray, offset: int = 0, length: int | None = None, end: int = -1) -> int:
    wanted = check_range(buffer, offset, length)
    data = take(lang.unbox(stream), wanted)
    buffer[offset : offset + len(data)] = data
    if not wanted and isinstance(stream, ByteArrayInputStream) and not stream.available():
        return end
    return len(data) if data or not wanted else end


def read_bytes(stream: Any, most: int | None = None) -> bytearray:
    if most is not None and most < 0:
        raise IllegalArgumentException("len < 0")
    return bytearray(IOUtils.read_fully_to_byte_array(stream) if most is None else take(stream, most))


def transfer(stream: Any, out: Any) -> int:
    count = 0
    while data := take(lang.unbox(stream), CHUNK):
        out.write(data)
        count += len(data)
    return count


def available(stream: Any) -> int:
    count: int = stream.available() if hasattr(stream, "available") else stream.get_length() - stream.get_position()
    return min(count, 2**31 - 1)


def skip(stream: Any, count: int) -> int:
    return int(stream.skip(count) if hasattr(stream, "skip") else stream.skip_bytes(count))


def own(stream: Any) -> InputStream:
    """For marks, which the core's streams lack."""
    if not isinstance(lang.unbox(stream), InputStream):
        raise lang.Unsupported("mark and reset are not supported on Hadoop's streams; wrap it in a BufferedInputStream")
    return stream  # type: ignore[no-any-return]


class InputStream(FSDataInputStream):
    """It takes no more from its source than Java would, since the job may go on to read that itself."""

    _ahead = 0
    """How much it takes at a time."""

    def __init__(self, source: Any) -> None:
        super().__init__(source)
        self._mark: int | None = None
        self._is_closed = False

    def _pull(self, size: int) -> bytes:
        return take(lang.unbox(self._file), size)

    def _refill(self, size: int) -> None:
        if self._is_closed:
            raise IOException(UnknownMessage("Stream closed"))
        start = self._position if self._mark is None else self._mark
        pieces, size = [self._data[start:]], size - (len(self._data) - self._position)
        while size > 0 and (piece := self._pull(min(max(size, self._ahead), 1 << 20))):
            pieces.append(piece)
            size -= len(piece)
        self._data, self._position = b"".join(pieces), self._position - start
        self._mark = self._mark and 0

    def _read(self, size: int) -> bytes:
        return super()._read(sys.maxsize if size < 0 else size)

    def available(self) -> int:
        self._refill(0)
        return len(self._data) - self._position + available(self._file)

    def skip(self, count: int, /) -> int:
        held = len(self._data) - self._position
        if count <= 0 or not (held or self._mark is not None):
            return skip(self._file, max(count, 0))
        return len(self._read(min(count, held or self._ahead)))

    def mark_supported(self) -> bool:
        return False

    def mark(self, limit: int) -> None:
        self._mark = self._position if self.mark_supported() else None

    def reset(self) -> None:
        if self._mark is None:
            raise IOException("Resetting to invalid mark" if self.mark_supported() else "mark/reset not supported")
        self._position = self._mark

    def close(self) -> None:
        self._is_closed, self._data, self._position, self._mark = True, b"", 0, None
        self._file.close()


class FileInputStream(InputStream):
    java_name = "java.io.FileInputStream"
    _ahead = CHUNK

    def __init__(self, name: object) -> None:
        try:
            super().__init__(open(place_of(name), "rb"))  # noqa: SIM115
        except OSError as error:
            raise not_found(name, error) from None

    def available(self) -> int:
        self._refill(0)
        return max(FSDataInputStream.available(self), 0)

    def skip(self, count: int, /) -> int:
        self._refill(0)
        position, self._data = self.get_pos() + count, b""
        if position < 0:
            raise IOException("Invalid argument")
        self._file.seek(position)
        return count


class ByteArrayInputStream(InputStream):
    """It reads the array itself, and so sees later changes to it."""

    java_name = "java.io.ByteArrayInputStream"

    def __init__(self, data: bytes | bytearray, offset: int = 0, length: int | None = None) -> None:
        super().__init__(io.BytesIO())
        self._array, self._next, self._start = lang.unbox(data), lang.index(offset), offset
        self._end = len(data) if length is None else min(offset + length, len(data))

    def _pull(self, size: int) -> bytes:
        count = self.skip(size)
        return bytes(self._array[self._next - count : self._next])

    def available(self) -> int:
        return self._end - self._next + len(self._data) - self._position

    def skip(self, count: int, /) -> int:
        count = max(min(count, self._end - self._next), 0)
        self._next += count
        return count

    def mark_supported(self) -> bool:
        return True

    def mark(self, limit: int) -> None:
        self._start = self._end - self.available()

    def reset(self) -> None:
        self._next, self._data, self._position = self._start, b"", 0

    def close(self) -> None:
        pass


class BufferedInputStream(InputStream):
    java_name = "java.io.BufferedInputStream"

    def __init__(self, source: Any, size: int = CHUNK) -> None:
        super().__init__(source)
        self._ahead = buffer_size(size)

    def mark_supported(self) -> bool:
        return True


class DataInputStream(InputStream):
    java_name = "java.io.DataInputStream"

    def mark_supported(self) -> bool:
        return own(self._file).mark_supported()

    def mark(self, limit: int) -> None:
        own(self._file).mark(limit)

    def reset(self) -> None:
        own(self._file).reset()

    def close(self) -> None:
        self._file.close()


class StandardInput(InputStream):
    """System.in. It gives what has been typed without waiting for more."""

    def __init__(self) -> None:
        DataInput.__init__(self)
        self._mark, self._is_closed = None, False

    def _pull(self, size: int) -> bytes:
        return sys.stdin.buffer.readline(size)

    def _read(self, size: int) -> bytes:
        self._refill(0)
        return self.read_bytes(len(self._data)) or self._pull(size)

    def available(self) -> int:
        raise lang.Unsupported("System.in.available() is not supported")

    def close(self) -> None:
        pass


STANDARD_INPUT = StandardInput()


def buffer_size(size: int) -> int:
    if size <= 0:
        raise IllegalArgumentException("Buffer size <= 0")
    return size
