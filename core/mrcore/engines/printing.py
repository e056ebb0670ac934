"""Tasks that run at once share one standard output, so each writes to it in whole lines."""

from __future__ import annotations

import contextlib
import io
import os
import select
import sys
import threading
from typing import Any

_LONGEST_LINE = 1 << 20  # Output that has no newlines must not fill the memory.


def keep_lines_whole() -> None:
    """The stream is changed in place, since the job may have kept a reference to it."""
    stream = sys.__stdout__
    with contextlib.suppress(OSError, ValueError):  # It is closed.
        if stream and not isinstance(stream.buffer, _WholeLines):
            stream.flush()
            is_prompt = stream.line_buffering or stream.write_through
            lines: Any = _WholeLines(stream.buffer)
            io.TextIOWrapper.__init__(stream, lines, stream.encoding, stream.errors, "\n", write_through=is_prompt)


class _WholeLines(io.BufferedIOBase):
    """Holds back an unfinished line until it is finished or flushed."""

    def __init__(self, out: Any) -> None:
        self._out, self.name = out, out.name
        self._held = bytearray()
        self._lock = threading.RLock()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return int(self._out.fileno())

    def isatty(self) -> bool:
        return bool(self._out.isatty())

    def write(self, data: Any, /) -> int:
        with self._lock:
            start = len(self._held)
            self._held += data
            size = len(self._held)
            self._send(size if size > _LONGEST_LINE else self._held.rfind(b"\n", start) + 1)
        return size - start

    def flush(self) -> None:
        with self._lock:
            self._send(len(self._held))

    def _send(self, size: int) -> None:
        """A pipe keeps a write in one piece only up to PIPE_BUF bytes."""
        data, start = self._held[:size], 0
        del self._held[:size]
        while start < size:
            end = data.rfind(b"\n", start, start + select.PIPE_BUF) + 1 or data.find(b"\n", start) + 1 or size
            start += os.write(self.fileno(), data[start:end])
