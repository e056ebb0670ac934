"""IOUtils, and DefaultStringifier."""

from __future__ import annotations

import binascii
import contextlib
import io
import os
from collections.abc import Callable, Sequence
from typing import Any

from mrcore.errors import EOFException, IOException
from mrcore.io.data import DataInput, byte_range
from mrcore.io.elements import read_new
from mrcore.io.writable import Writable, to_bytes

_CHUNK = 1 << 16


def take(source: Any, size: int) -> bytes:
    """Up to so many bytes of a stream, a binary file or a DataInput."""
    if hasattr(source, "read"):
        data: bytes = source.read(size)
        return data
    return bytes(source.read_bytes(min(size, len(source._data) - source._position)))


class IOUtils:
    class NullOutputStream(io.RawIOBase):
        def write(self, data: Any, /, *part: int) -> int:
            return 1 if isinstance(data, int) else len(data)

    @staticmethod
    def copy_bytes(source: Any, out: Any, tuning: Any = None, close: bool | None = None, *, count: int = -1) -> None:
        """copy_bytes(source, out, buffer size or conf[, close]). With a conf, both are closed unless told otherwise.

        Java tells a count of bytes from a buffer size by its type. Here it is `count=`.
        """
        if close is None:
            close = tuning is not None and not isinstance(tuning, int)
        with contextlib.ExitStack() as streams:
            if close:
                streams.callback(source.close)
            if isinstance(out, io.TextIOBase):  # sys.stdout, which Python's own exit must still flush.
                out.flush()
                out = out.buffer  # type: ignore[attr-defined]
                streams.callback(out.flush)
            elif close:
                streams.callback(out.close)
            while count and (chunk := take(source, _CHUNK if count < 0 else min(count, _CHUNK))):
                out.write(chunk)
                count -= len(chunk)

    @staticmethod
    def read_fully(source: Any, buffer: bytearray, offset: int = 0, length: int | None = None) -> None:
        end = offset + len(byte_range(buffer, offset, length))
        while offset < end:
            chunk = take(source, end - offset)
            if not chunk:
                raise EOFException(f"Premature EOF from inputStream, with {end - offset} bytes to go")
            buffer[offset : offset + len(chunk)] = chunk
            offset += len(chunk)

    @staticmethod
    def skip_fully(source: Any, size: int) -> None:
        skipped = 0
        while skipped < size:
            chunk = take(source, min(size - skipped, _CHUNK))
            if not chunk:
                raise EOFException(f"Premature EOF from inputStream after skipping {skipped} byte(s).")
            skipped += len(chunk)

    @staticmethod
    def read_fully_to_byte_array(source: Any) -> bytes:
        return b"".join(iter(lambda: take(source, _CHUNK), b""))

    @staticmethod
    def close_streams(*streams: Any) -> None:
        """Close each that is not None, and ignore failures, as Hadoop does."""
        for stream in streams:
            if stream is not None:
                with contextlib.suppress(OSError):
                    stream.close()

    close_stream = close_streams

    @staticmethod
    def cleanup_with_logger(logger: object, *streams: Any) -> None:
        IOUtils.close_streams(*streams)

    cleanup = cleanup_with_logger

    @staticmethod
    def list_directory(folder: Any, accept: Callable[[Any, str], bool] | None = None) -> list[str]:
        return [name for name in sorted(os.listdir(folder)) if accept is None or accept(folder, name)]


class DefaultStringifier:
    """Writables as Base64 text, so that they can reach tasks in the configuration."""

    def __init__(self, conf: Any, kind: type[Writable]) -> None:
        self._conf, self._kind = conf, kind

    def to_string(self, item: Writable) -> str:
        return binascii.b2a_base64(to_bytes(item), newline=False).decode()

    def from_string(self, text: str) -> Any:
        return read_new(self._kind, DataInput(binascii.a2b_base64(text)), self._conf)

    def close(self) -> None:
        pass

    @staticmethod
    def store(conf: Any, item: Writable, name: str) -> None:
        DefaultStringifier.store_array(conf, [item], name)

    @staticmethod
    def load(conf: Any, name: str, kind: type[Writable]) -> Any:
        return DefaultStringifier(conf, kind).from_string(_setting(conf, name))

    @staticmethod
    def store_array(conf: Any, items: Sequence[Writable], name: str) -> None:
        conf.set(name, ",".join(DefaultStringifier(conf, type(item)).to_string(item) for item in items))

    @staticmethod
    def load_array(conf: Any, name: str, kind: type[Writable]) -> list[Any]:
        return [DefaultStringifier(conf, kind).from_string(text) for text in _setting(conf, name).split(",") if text]


def _setting(conf: Any, name: str) -> str:
    text: str | None = conf.get(name)
    if text is None:
        raise IOException(f"Nothing was stored under {name}")
    return text
