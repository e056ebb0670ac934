"""GZIP streams and checksums."""

from __future__ import annotations

import zlib
from typing import Any

from mrcore.errors import EOFException, IOException
from mrcore.fs import streams
from mrcore.io.streams import take
from mrport.java.io import inputs, outputs
from mrport.java.io.errors import ZipException
from mrport.java.lang.errors import UnknownMessage

_MAGIC = b"\x1f\x8b"
_WINDOW = zlib.MAX_WBITS + 16


class GZIPInputStream(inputs.InputStream):
    """Unlike Hadoop's codec, it checks the header at once, and ignores whatever follows the last member."""

    java_name = "java.util.zip.GZIPInputStream"
    _ahead = inputs.CHUNK

    def __init__(self, source: Any, size: int = 512) -> None:
        super().__init__(source)
        inputs.buffer_size(size)
        self._pending, self._member, self._has_ended = super()._pull(10), zlib.decompressobj(_WINDOW), False
        if len(self._pending) > 1 and not self._pending.startswith(_MAGIC):
            raise ZipException("Not in GZIP format")
        if len(self._pending) < 10:
            raise EOFException

    def _pull(self, size: int) -> bytes:
        while not self._has_ended:
            pending = self._pending + take(self._file, inputs.CHUNK) if len(self._pending) < 10 else self._pending
            if self._member.eof:
                self._has_ended = len(pending) < 10 or not pending.startswith(_MAGIC)
                self._pending, self._member = pending, zlib.decompressobj(_WINDOW)
                continue
            try:
                data = self._member.decompress(pending, size)
            except zlib.error as error:
                raise ZipException(UnknownMessage(error)) from None
            self._pending = self._member.unused_data if self._member.eof else self._member.unconsumed_tail
            if data:
                return data
            if not pending and not self._member.eof:
                raise EOFException("Unexpected end of ZLIB input stream")
        return b""

    def available(self) -> int:
        return int(len(self._data) > self._position or not self._has_ended)

    def skip(self, count: int, /) -> int:
        return sum(len(self.read(min(inputs.CHUNK, count - done))) for done in range(0, count, inputs.CHUNK))


class GZIPOutputStream(outputs.OutputStream):
    java_name = "java.util.zip.GZIPOutputStream"

    def __init__(self, out: Any, size: int = 512, *, sync_flush: bool = False) -> None:
        super().__init__(out)
        inputs.buffer_size(size)
        self._sync_flush, self._checksum = sync_flush, 0
        self._encoder: Any = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        super()._send(_MAGIC + b"\x08" + bytes(6) + b"\xff")
        # If the job forgets it, it must be finished before the file beneath is closed.
        self._beneath = out
        while isinstance(self._beneath, outputs.OutputStream):
            self._beneath = self._beneath._out
        if isinstance(self._beneath, streams.FSDataOutputStream):
            streams.open_outputs.discard(self._beneath)
            streams.open_outputs.add(self)  # type: ignore[arg-type]

    def _send(self, data: bytes) -> None:
        if self._encoder is None:
            raise IOException("write beyond end of stream")
        self._checksum = zlib.crc32(data, self._checksum)
        super()._send(self._encoder.compress(data))

    def flush(self) -> None:
        if self._sync_flush and self._encoder:
            super()._send(self._encoder.flush(zlib.Z_SYNC_FLUSH))
        super().flush()

    def finish(self) -> None:
        encoder, self._encoder = self._encoder, None
        if encoder:
            trailer = (self._written % 2**32 << 32 | self._checksum).to_bytes(8, "little")
            super()._send(encoder.flush() + trailer)
            if isinstance(self._beneath, streams.FSDataOutputStream):
                streams.open_outputs.discard(self)  # type: ignore[arg-type]
                streams.open_outputs.add(self._beneath)

    def close(self) -> None:
        self.finish()
        super().close()

    def __del__(self) -> None:
        if hasattr(self, "_beneath") and not getattr(self._beneath, "closed", False):
            self.finish()


class Checksum:
    _step: Any
    _start: int

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.value = self._start

    def update(self, data: Any, offset: int = 0, length: int | None = None) -> None:
        self.value = type(self)._step(chosen_bytes(data, offset, length), self.value)


class CRC32(Checksum):
    _step, _start = zlib.crc32, 0


class Adler32(Checksum):
    _step, _start = zlib.adler32, 1


def chosen_bytes(data: Any, offset: int = 0, length: int | None = None) -> bytes:
    """What an `update` is given: a byte, a range of an array, or the rest of a ByteBuffer."""
    if isinstance(data, int):
        return bytes([data & 0xFF])
    if hasattr(data, "remaining"):
        return bytes(data.take(data.remaining()))
    return bytes(data[offset : offset + inputs.check_range(data, offset, length)])
