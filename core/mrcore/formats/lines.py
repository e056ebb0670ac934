"""Reading and writing lines of text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, BinaryIO

from mrcore import native
from mrcore.errors import IOException
from mrcore.io import values
from mrcore.io.values import IntWritable, LongWritable, NullWritable, Text
from mrcore.io.writable import Writable
from mrcore.records import Sink, Source

RECORD_LIMIT = "mrport.record.max.bytes"
_CHUNK = 1 << 18
_BOM = b"\xef\xbb\xbf"


class LineScanner:
    """Finds the lines of a stream. After `scan`, a line is `buffer[start:end]`, and begins at `offset` in the stream.

    Without a delimiter, LF, CR and CRLF end a line.
    """

    def __init__(self, file: BinaryIO, name: str, position: int, delimiter: bytes, limit: int) -> None:
        self.file = file
        self.name = name
        self.delimiter = delimiter
        self.limit = limit
        self.buffer = b""
        self.start = self.end = self.following = 0
        self.offset = self.position = position
        self.carriage_return = 0  # Where the next CR and LF are, or the buffer's length.
        self.line_feed = 0
        self.exhausted = False

    def scan(self, keep: int) -> bool:
        """Move to the next line. One of over `keep` bytes may lose its beginning, since it will be skipped."""
        self.offset = self.position
        self.start = self.following
        while not self._find_end():
            if self.exhausted:
                self.end = self.following = len(self.buffer)
                break
            self._read_more(keep)
        if self.end - self.start > self.limit and self.end - self.start <= keep:
            raise self._too_long()
        self.position += self.following - self.start
        return self.position > self.offset

    def _find_end(self) -> bool:
        size = len(self.buffer)
        if self.delimiter:
            self.end = self.buffer.find(self.delimiter, self.start)
            self.following = self.end + len(self.delimiter)
            return self.end >= 0
        if self.line_feed < self.start:
            self.line_feed = self._next(10)
        if self.carriage_return < self.start:
            self.carriage_return = self._next(13)
        self.end = min(self.line_feed, self.carriage_return)
        self.following = self.end + 1
        if self.end == self.line_feed:
            return self.end < size
        if self.following == size:
            return self.exhausted  # An LF may follow in the next chunk.
        if self.following == self.line_feed:
            self.following += 1
        return True

    def _next(self, byte: int) -> int:
        found = native.find(self.buffer, byte, self.start, len(self.buffer))
        return found if found >= 0 else len(self.buffer)

    def _read_more(self, keep: int) -> None:
        held = len(self.buffer) - self.start - max(len(self.delimiter), 1)
        if held > keep:
            self.start += held
            self.position += held
        elif held > self.limit:
            raise self._too_long()
        rest = self.buffer[self.start :]
        more = self.file.read(max(_CHUNK, min(len(rest), self.limit - len(rest))))  # Doubling keeps long lines linear.
        self.exhausted = not more
        self.buffer = rest + more
        self.start = 0
        self.line_feed = self.carriage_return = -1

    def _too_long(self) -> IOException:
        return IOException(
            f"The record at offset {self.offset} of {self.name} is longer than {self.limit} bytes; "
            f"check the record delimiter, or raise {RECORD_LIMIT}"
        )


class LineSource(Source):
    """The lines of a split, as offset and text. A split owns each line whose preceding delimiter starts in it."""

    def __init__(self, scanner: LineScanner, end: int, longest: int, key_skips: bool) -> None:
        """Lines of `longest` bytes or more are dropped. With `key_skips`, the next line takes their offset."""
        Source.__init__(self)
        self.scanner = scanner
        self.first = scanner.position
        self.last = end + max(len(scanner.delimiter) - 1, 0)
        self.longest = longest
        self.key_skips = key_skips
        self.started = False
        if self.first:
            scanner.scan(0)

    def advance(self) -> bool:
        scanner = self.scanner
        offset = scanner.position
        self.started = False
        while scanner.position <= self.last and scanner.scan(self.longest + 3):
            size = scanner.position - scanner.offset
            if scanner.offset == 0 and scanner.buffer.startswith(_BOM, scanner.start, scanner.end):
                scanner.start += 3
                size -= 3
            if 0 < size < self.longest:
                self.started = True
                self._set_record(offset if self.key_skips else scanner.offset)
                return True
        self.key = self.value = None
        return False

    def _set_record(self, offset: int) -> None:
        self.key = values.new_integral(LongWritable, offset)
        self.value = values.new_text(native.cut(self.scanner.buffer, self.scanner.start, self.scanner.end))

    def position(self) -> int:
        return self.scanner.position

    def progress(self) -> float:
        return min(1.0, (self.scanner.position - self.first) / max(self.last - self.first, 1))

    def describe(self) -> dict[str, Any]:
        scanner = self.scanner
        if not self.started:
            return {}
        return {"offset": scanner.offset, "record": values.new_text(scanner.buffer[scanner.start : scanner.end])}

    def close(self) -> None:
        self.scanner.file.close()


class KeyValueSource(LineSource):
    """Lines cut at the first `separator` byte."""

    def __init__(self, scanner: LineScanner, end: int, longest: int, separator: int) -> None:
        LineSource.__init__(self, scanner, end, longest, False)
        self.separator = separator

    def _set_record(self, offset: int) -> None:
        scanner = self.scanner
        cut = native.find(scanner.buffer, self.separator, scanner.start, scanner.end)
        self.key = values.new_text(native.cut(scanner.buffer, scanner.start, cut if cut >= 0 else scanner.end))
        self.value = values.new_text(native.cut(scanner.buffer, cut + 1, scanner.end) if cut >= 0 else b"")


def printed(item: Any) -> bytes | None:
    """How a key or value stands in text output. None if it is left out."""
    if isinstance(item, Text):
        text = item
        if text._data is None:
            raise AttributeError(f"{type(item).__name__}.__init__ must call super().__init__()")
        return text._data
    if type(item) is IntWritable or type(item) is LongWritable:
        number = item
        return native.decimal(number._value)
    if item is None or isinstance(item, NullWritable):
        return None
    if not isinstance(item, (str, Writable)) and _has_no_text(item):
        raise IOException(f"Cannot write {item!r} as text: emit a Writable or a value that prints")
    return native.utf8(str(item))


def _has_no_text(item: object) -> bool:
    """A class, an iterator, or an object that would print as its address: always a slip."""
    kind: Any = type(item)
    return isinstance(item, (type, Iterator)) or (kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__)


class LineSink(Sink):
    """Writes a key, a separator and a value on each line."""

    def __init__(self, file: BinaryIO, separator: bytes) -> None:
        Sink.__init__(self)
        self.file = file
        self.separator = separator
        self.buffer = bytearray()
        self.closed = False

    def put(self, key: Any, value: Any) -> None:
        if self.closed:
            raise IOException("Stream closed")
        left, right = printed(key), printed(value)
        self.count.value += 1
        if left is None and right is None:
            return
        if left is not None:
            native.append(self.buffer, left, 0, len(left))
            if right is not None:
                native.append(self.buffer, self.separator, 0, len(self.separator))
        if right is not None:
            native.append(self.buffer, right, 0, len(right))
        native.append_int(self.buffer, 10, 1)
        if len(self.buffer) >= _CHUNK:
            self._flush()

    def _flush(self) -> None:
        full, self.buffer = self.buffer, bytearray()
        self.file.write(full)

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            with self.file:
                self._flush()
