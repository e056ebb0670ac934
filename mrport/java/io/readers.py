"""Readers."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from typing import Any, Self

from mrcore import utf16
from mrcore.errors import IllegalArgumentException, IOException
from mrcore.io.streams import take
from mrport.java import lang
from mrport.java.io import inputs
from mrport.java.io.errors import MalformedInputException, UncheckedIOException
from mrport.java.lang import charsets

_LINE_END = re.compile("[\r\n]")


class Reader:
    """`_text` holds UTF-16 units that have not been read, from `_at` on."""

    def __init__(self, source: Any = None) -> None:
        self._source, self._text, self._at = source, "", 0
        self._mark: int | None = None
        self._is_closed = self._skips_lf = False

    def _pull(self) -> str:
        """More units, or none at the end."""
        return ""

    def _fill(self) -> bool:
        """Whether there is something to read."""
        if self._is_closed:
            raise IOException("Stream closed")
        if self._at == len(self._text):
            kept = "" if self._mark is None else self._text[self._mark :]
            self._text, self._at, self._mark = kept + self._pull(), len(kept), self._mark and 0
        if self._skips_lf and self._at < len(self._text):
            self._skips_lf = False
            self._at += self._text[self._at] == "\n"
            return self._fill()
        return self._at < len(self._text)

    def read_some(self, most: int = inputs.CHUNK) -> str:
        text = self._text[self._at : self._at + most] if self._fill() else ""
        self._at += len(text)
        return text

    def _read(self, count: int) -> str:
        pieces = [self.read_some(count)]
        while (count := count - len(pieces[-1])) and pieces[-1]:
            pieces.append(self.read_some(count))
        return "".join(pieces)

    def read(self) -> int:
        unit = self.read_some(1)
        return ord(unit) if unit else -1

    def read_into(self, chars: list[str], offset: int = 0, length: int | None = None) -> int:
        wanted = inputs.check_range(chars, offset, length)
        text = self._read(wanted)
        chars[offset : offset + len(text)] = text
        return len(text) if text or not wanted else -1

    def skip(self, count: int) -> int:
        if count < 0:
            raise IllegalArgumentException("skip value is negative")
        return len(self._read(count))

    def ready(self) -> bool:
        return self._fill()

    def transfer_to(self, out: Any) -> int:
        text = self._read(2**62)
        out.write(text)
        return len(text)

    def mark_supported(self) -> bool:
        return True

    def mark(self, limit: int) -> None:
        if not self.mark_supported():
            raise IOException("mark() not supported")
        if limit < 0:
            raise IllegalArgumentException("Read-ahead limit < 0")
        self._fill()
        self._mark = self._at

    def reset(self) -> None:
        if self._mark is None:
            raise IOException("Stream not marked" if self.mark_supported() else "reset() not supported")
        self._at, self._skips_lf = self._mark, False

    def close(self) -> None:
        self._is_closed, self._text, self._at, self._mark = True, "", 0, None
        if self._source is not None:
            self._source.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class StringReader(Reader):
    java_name = "java.io.StringReader"

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text, self._mark = utf16.units(text), 0

    def skip(self, count: int) -> int:
        before = self._at
        if self._fill():
            self._at = min(max(before + count, 0), len(self._text))
        return self._at - before

    def ready(self) -> bool:
        return self._fill() or True


class InputStreamReader(Reader):
    java_name = "java.io.InputStreamReader"

    def __init__(self, stream: Any, charset: Any = charsets.UTF_8, *, strict: bool = False) -> None:
        super().__init__(lang.unbox(stream))
        self._charset, self._is_strict = charsets.named(lang.unbox(charset)), strict
        self._decoder: codecs.IncrementalDecoder | None = None

    def _pull(self) -> str:
        while True:
            data = take(self._source, inputs.CHUNK)
            if self._decoder is None:
                has_no_mark = self._charset is charsets.UTF_16 and data[:2] not in (codecs.BOM_BE, codecs.BOM_LE)
                kind = codecs.getincrementaldecoder("utf-16-be" if has_no_mark else self._charset.codec)
                self._decoder = kind("strict" if self._is_strict else self._charset.decoding)
            try:
                text = self._charset.mended(self._decoder.decode(data, not data))
            except UnicodeDecodeError as error:
                raise MalformedInputException(f"Input length = {error.end - error.start}") from None
            if text or not data:
                return utf16.units(text)

    def mark_supported(self) -> bool:
        return False


class FileReader(InputStreamReader):
    java_name = "java.io.FileReader"

    def __init__(self, name: object, charset: Any = charsets.UTF_8) -> None:
        super().__init__(inputs.FileInputStream(name), charset)


class BufferedReader(Reader):
    java_name = "java.io.BufferedReader"

    def __init__(self, reader: Reader, size: int = inputs.CHUNK) -> None:
        super().__init__(lang.unbox(reader))
        self._size = inputs.buffer_size(size)

    def _pull(self) -> str:
        text: str = self._source.read_some(self._size)
        return text

    def ready(self) -> bool:
        return self._fill() or bool(self._source.ready())

    def read_line(self) -> str | None:
        pieces = []
        while self._fill():
            text, start = self._text, self._at
            end = _LINE_END.search(text, start)
            self._at = end.end() if end else len(text)
            pieces.append(text[start : end.start() if end else None])
            if end:
                self._skips_lf = end[0] == "\r"
                break
        return utf16.joined("".join(pieces)) if pieces else None

    def lines(self) -> Iterator[str]:
        try:
            yield from iter(self.read_line, None)
        except IOException as error:
            raise UncheckedIOException(error) from error


class LineNumberReader(BufferedReader):
    java_name = "java.io.LineNumberReader"

    def __init__(self, reader: Reader, size: int = inputs.CHUNK) -> None:
        super().__init__(reader, size)
        self.line_number = self._marked_number = 0
        self._is_in_line = False

    def read_line(self) -> str | None:
        line = super().read_line()
        self.line_number += line is not None or self._is_in_line
        self._is_in_line = False
        return line

    def read(self) -> int:
        unit = super().read_some(1)
        self._skips_lf = unit == "\r"
        self.line_number += unit in ("\r", "\n") or (not unit and self._is_in_line)
        self._is_in_line = unit not in ("\r", "\n", "")
        return ord(unit.replace("\r", "\n")) if unit else -1

    def read_some(self, most: int = inputs.CHUNK) -> str:
        raise lang.Unsupported("a LineNumberReader can be read only by lines or by single characters")

    def mark(self, limit: int) -> None:
        super().mark(limit)
        self._marked_number = self.line_number

    def reset(self) -> None:
        super().reset()
        self.line_number = self._marked_number
