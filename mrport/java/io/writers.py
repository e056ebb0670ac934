"""Writers. Like the streams beneath them, they hold nothing back."""

from __future__ import annotations

from typing import Any, Self

from mrcore.errors import IllegalArgumentException, IOException
from mrport.java import lang
from mrport.java.io import inputs, outputs
from mrport.java.io.errors import UnmappableCharacterException
from mrport.java.lang import charsets, strings


class Writer:
    """By itself it passes everything on to another."""

    def __init__(self, out: Any) -> None:
        self._out, self._is_closed = lang.unbox(out), False

    def write(self, text: str | int | list[str], offset: int = 0, length: int | None = None) -> None:
        if isinstance(text, int):
            text = lang.char16(text)
        elif not isinstance(text, str):
            text = "".join(text[offset : offset + inputs.check_range(text, offset, length)])
        elif length is not None:
            text = strings.substring(text, offset, offset + length)
        self._put(text)

    def _put(self, text: str) -> None:
        self._check_open()
        self._out.write(text)

    def _check_open(self) -> None:
        if self._is_closed:
            raise IOException("Stream closed")

    def append(self, text: object, *bounds: int) -> Self:
        self._put(strings.substring(lang.to_string(text), *bounds) if bounds else lang.to_string(text))
        return self

    def flush(self) -> None:
        self._check_open()
        outputs.flush(self._out)

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._out.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class OutputStreamWriter(Writer):
    java_name = "java.io.OutputStreamWriter"

    def __init__(self, out: Any, charset: Any = charsets.UTF_8, *, strict: bool = False) -> None:
        super().__init__(out)
        self._charset, self._is_strict = charsets.named(lang.unbox(charset)), strict
        self._half = ""
        """A high surrogate that waits for its partner."""
        outputs.allow_buffering(out)

    def _put(self, text: str) -> None:
        self._check_open()
        if text.isascii() and self._charset is charsets.UTF_8 and not self._half:
            return outputs.send(self._out, text.encode())
        text, self._half = self._half + text, ""
        if "\ud800" <= text[-1:] < "\udc00":
            text, self._half = text[:-1], text[-1]
        return self._encode(text)

    def _encode(self, text: str) -> None:
        data = self._charset.encode(text)
        if self._is_strict and self._charset.decode(data) != strings.joined(text):
            raise UnmappableCharacterException("Input length = 1")
        if data:
            outputs.send(self._out, data)
            if self._charset is charsets.UTF_16:  # The mark of byte order has now been written.
                self._charset = charsets.UTF_16BE

    def close(self) -> None:
        half, self._half = self._half, ""
        self._encode(half)
        super().close()


class FileWriter(OutputStreamWriter):
    java_name = "java.io.FileWriter"

    def __init__(self, name: object, charset: Any = charsets.UTF_8, *, append: bool = False) -> None:
        super().__init__(outputs.FileOutputStream(name, append), charset)


class BufferedWriter(Writer):
    java_name = "java.io.BufferedWriter"

    def __init__(self, out: Writer, size: int = inputs.CHUNK) -> None:
        super().__init__(out)
        inputs.buffer_size(size)

    def new_line(self) -> None:
        self._put("\n")


class StringWriter(Writer):
    java_name = "java.io.StringWriter"

    def __init__(self, capacity: int = 0) -> None:
        if capacity < 0:
            raise IllegalArgumentException("Negative buffer size")
        super().__init__(lang.StringBuffer())

    def write(self, text: Any, offset: int = 0, length: int | None = None) -> None:
        super().write("null" if text is None else text, offset, length)

    def _put(self, text: str) -> None:
        self._out.append(text)

    def get_buffer(self) -> Any:
        return self._out

    def close(self) -> None:
        pass

    def __str__(self) -> str:
        return str(self._out)


class PrintWriter(Writer):
    """As in Java, it never throws an IOException. A task that loses bytes to one fails all the same."""

    java_name = "java.io.PrintWriter"

    def __init__(self, out: Any, charset: Any = charsets.UTF_8, *, auto_flush: bool = False) -> None:
        super().__init__(out if isinstance(out, Writer) else OutputStreamWriter(outputs.destination(out), charset))
        self._auto_flush, self._has_failed = auto_flush, False

    def _put(self, text: str) -> None:
        try:
            super()._put(text)
        except IOException:
            self._has_failed = True

    def print(self, value: object) -> None:
        self._put(lang.to_string(value))

    def println(self, value: object = "") -> None:
        self._put(lang.to_string(value) + "\n")
        if self._auto_flush:
            self.flush()

    def format(self, *arguments: Any) -> PrintWriter:
        self._put(strings.format(*arguments))
        if self._auto_flush:
            self.flush()
        return self

    printf = format

    def flush(self) -> None:
        try:
            super().flush()
        except IOException:
            self._has_failed = True

    def check_error(self) -> bool:
        if not self._is_closed:
            self.flush()
        return self._has_failed
