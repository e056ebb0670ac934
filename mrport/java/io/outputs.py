"""Streams of bytes to write. Like the core's, each is a DataOutput.

Nothing is held back on its way to a file, so a job that forgets to close or flush a stream loses nothing, where on the
JVM it would lose the tail. Only the file buffers, and it is flushed when it is dropped or its task ends.
"""

from __future__ import annotations

import io
import os
from typing import Any

from mrcore.errors import IllegalArgumentException, IOException
from mrcore.fs import FSDataOutputStream, streams
from mrcore.io.data import DataOutput
from mrport.java import lang
from mrport.java.io.file import not_found, place_of
from mrport.java.io.inputs import CHUNK, buffer_size, check_range
from mrport.java.lang import charsets, strings
from mrport.java.lang.errors import UnknownMessage
from mrport.java.lang.system import Console


def flush(stream: Any) -> None:
    if hasattr(lang.unbox(stream), "flush") and not getattr(stream, "closed", False):
        stream.flush()


def allow_buffering(stream: Any) -> None:
    """Say that in Java there would be a buffer above this stream, so that a file need not be written at once."""
    if isinstance(stream, OutputStream):
        stream.allow_buffering()


class OutputStream(DataOutput):
    """By itself it passes everything on to another."""

    def __init__(self, out: Any) -> None:
        DataOutput.__init__(self)
        self._out, self._limit, self._written = out, 0, 0

    def write(self, data: Any, offset: int = 0, length: int | None = None) -> None:
        if type(data) is bytes and length is None:
            self._written += len(data)
            return self._send(data)
        if not isinstance(data, int):
            check_range(data, offset, length)
        return DataOutput.write(self, data, offset, length)

    def _drain(self) -> None:
        data = bytes(self._buffer)
        self._buffer.clear()
        self._written += len(data)
        self._send(data)

    def _send(self, data: bytes) -> None:
        send(self._out, data)

    def allow_buffering(self) -> None:
        allow_buffering(self._out)

    def size(self) -> int:
        return min(self._written, 2**31 - 1)

    def flush(self) -> None:
        flush(self._out)

    def close(self) -> None:
        self._out.close()

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def send(out: Any, data: bytes) -> None:
    if data and getattr(out, "closed", False):
        raise IOException(UnknownMessage("Stream Closed"))
    out.write(data)


class FileOutputStream(OutputStream):
    java_name = "java.io.FileOutputStream"

    def __init__(self, name: object, append: bool = False, *, truncate: bool = True) -> None:
        flags = os.O_WRONLY | os.O_CREAT | (os.O_APPEND if append else os.O_TRUNC * truncate)
        try:  # The guard redirects os.open, but not FileIO.
            file = streams.WatchedFile(os.open(place_of(name), flags, 0o666), "wb")
        except OSError as error:
            raise not_found(name, error) from None
        file.name = str(name)
        self._file = io.BufferedWriter(file, CHUNK)
        super().__init__(FSDataOutputStream(self._file))  # Which a task closes if the job forgets.
        self._is_buffered = False

    def allow_buffering(self) -> None:
        self._is_buffered = True

    def _send(self, data: bytes) -> None:
        send(self._file, data)
        if not self._is_buffered:
            self.flush()


class ByteArrayOutputStream(OutputStream):
    java_name = "java.io.ByteArrayOutputStream"

    def __init__(self, capacity: int = 0) -> None:
        if capacity < 0:
            raise IllegalArgumentException(f"Negative initial size: {capacity}")
        super().__init__(io.BytesIO())

    def to_byte_array(self) -> bytearray:
        return bytearray(self._out.getvalue())

    def to_string(self, charset: Any = charsets.UTF_8) -> str:
        return charsets.named(charset).decode(self._out.getvalue())

    __str__ = to_string

    def write_to(self, out: Any) -> None:
        out.write(self._out.getvalue())

    def reset(self) -> None:
        self._out, self._written = io.BytesIO(), 0

    def close(self) -> None:
        pass


class BufferedOutputStream(OutputStream):
    java_name = "java.io.BufferedOutputStream"

    def __init__(self, out: Any, size: int = CHUNK) -> None:
        buffer_size(size)
        super().__init__(out)
        self.allow_buffering()


class DataOutputStream(OutputStream):
    java_name = "java.io.DataOutputStream"


def destination(given: Any) -> Any:
    """A stream, from a stream, a File or a name."""
    return given if hasattr(lang.unbox(given), "write") else FileOutputStream(given)


class PrintStream(Console):
    """As in Java, it never throws an IOException. A task that loses bytes to one fails all the same."""

    def __init__(self, out: Any, charset: Any = charsets.UTF_8) -> None:
        self._charset = charsets.named(charset)
        self._out, self._has_failed = destination(out), False

    def print(self, value: Any, /) -> None:
        self.write(self._charset.encode(strings.joined(lang.to_string(value))))

    def write(self, data: Any, offset: int = 0, count: int | None = None, /) -> None:
        chosen = [data & 0xFF] if isinstance(data, int) else data[offset : offset + check_range(data, offset, count)]
        try:
            if self._out is None:
                raise IOException("Stream closed")
            send(self._out, bytes(chosen))
        except IOException:
            self._has_failed = True

    def flush(self) -> None:
        if self._out is not None:
            flush(self._out)

    def close(self) -> None:
        out, self._out = self._out, None
        if out is not None:
            out.close()

    def check_error(self) -> bool:
        self.flush()
        return self._has_failed

    def __enter__(self) -> PrintStream:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def written(out: Any) -> int:
    """DataOutputStream.size."""
    return min(out.size() if hasattr(out, "size") else out.get_length(), 2**31 - 1)
