"""Fields of a key, chosen as `sort -k` chooses them, for comparing and partitioning."""

from __future__ import annotations

import re
from typing import Any

from mrcore import native
from mrcore.errors import IllegalArgumentException
from mrcore.io.values import Text
from mrcore.lib import numbers

_KEY = re.compile(r"([0-9]+)(?:\.([0-9]+))?([nr]*)(?:,([0-9]+)(?:\.([0-9]+))?([nr]*))?")
_LOW_32_BITS = 0xFFFFFFFF


class Field:
    """From a byte of one field to a byte of another, counted from 1. An end of 0 is the end of the key or field."""

    def __init__(self, first: int, first_byte: int, last: int, last_byte: int, flags: str) -> None:
        self.first, self.first_byte, self.last, self.last_byte = first, first_byte, last, last_byte
        self.numeric, self.reverse = "n" in flags, "r" in flags

    def start(self, key: bytes, separator: bytes) -> int:
        """Where it starts in a key, or -1 if the key is too short to have it."""
        position = _position(key, separator, self.first, False)
        return position + self.first_byte - 1 if 0 <= position <= len(key) - self.first_byte else -1

    def end(self, key: bytes, separator: bytes) -> int:
        position = _position(key, separator, self.last, self.last_byte == 0) if self.last else -1
        return min(position + self.last_byte, len(key)) if position >= 0 else len(key)


def _position(key: bytes, separator: bytes, number: int, at_end: bool) -> int:
    """Where a field starts or ends, or -1.

    Hadoop measures a field from one byte into the separator before it, so longer separators make positions drift.
    """
    position = at = 0
    for _ in range(number - 1):
        found = _find(key, separator, at)
        if found < 0:
            return -1
        position += found - at + len(separator)
        at = found + 1
    if not at_end:
        return position
    found = _find(key, separator, at)
    return position + (found if found >= 0 else len(key)) - at


def _find(key: bytes, separator: bytes, at: int) -> int:
    return native.find(key, separator[0], at, len(key)) if len(separator) == 1 else key.find(separator, at)


def parse_options(options: str) -> list[Field]:
    """The fields of options such as "-k2,2nr -k1,1". Like Hadoop, this passes over words that it does not know."""
    words = iter(options.split())
    keys, shared = [], ""
    for word in words:
        if word in ("-n", "-r", "-nr"):
            shared += word
        elif word.startswith("-k") and (key := word[2:] or next(words, "")):
            keys.append(key)
    return [_parse_key(key, shared) for key in keys or ["1"]] if options else []


def _parse_key(key: str, shared: str) -> Field:
    match = _KEY.fullmatch(key)
    if not match:
        raise IllegalArgumentException(
            f"Invalid -k argument {key!r}. Must be of the form -k pos1,[pos2], where pos is of the form f[.c]nr"
        )
    first, first_byte, flags, last, last_byte, more_flags = match.groups("")
    return Field(int(first), int(first_byte or 1), int(last or 0), int(last_byte or 0), flags + more_flags or shared)


class Token:
    """A key made ready for comparing."""

    key: bytes
    sort_key: bytes | None
    """Bytes that sort as the key does. Oddly written numbers have none: Hadoop puts them in no consistent order."""
    whole: bool
    """Whether the key has every field. One that does not is unequal even to itself."""


class KeyFields:
    def __init__(self, fields: list[Field], separator: bytes) -> None:
        self.fields = fields
        self.separator = separator

    def hash_code(self, key: bytes) -> int:
        code = 0
        for field in self.fields:
            start = field.start(key, self.separator)
            if start >= 0:
                code = hash_range(key, start, field.end(key, self.separator), code)
        return code

    def ranges(self, key: bytes) -> list[tuple[int, int]]:
        found = [(field.start(key, self.separator), field.end(key, self.separator)) for field in self.fields]
        return [(start, end) for start, end in found if start >= 0]

    def prepare(self, key: bytes) -> Token:
        token = Token.__new__(Token)
        token.key, token.sort_key, token.whole = key, None, True
        sort_key = bytearray()
        for field in self.fields:
            start, end = field.start(key, self.separator), field.end(key, self.separator)
            if start < 0:
                native.append_int(sort_key, 2 if field.reverse else 0, 1)
                token.whole = False
                break
            part = _sortable(native.cut(key, start, end), field.numeric) if end >= start else None
            if part is None:
                return token
            if field.reverse:
                part = part.translate(numbers.INVERTED)
            native.append_int(sort_key, 1, 1)
            native.append(sort_key, part, 0, len(part))
        token.sort_key = native.cut(sort_key, 0, len(sort_key)) if self.fields else key
        return token

    def compare(self, first: Token, second: Token) -> int:
        """Keys that lack the same field come out as later than each other, which keeps them in input order."""
        if first.sort_key is None or second.sort_key is None:
            return self.compare_keys(first.key, second.key, 1)
        return int(native.compare(first.sort_key, second.sort_key)) or int(not first.whole)

    def compare_keys(self, a: bytes, b: bytes, both_lack: int) -> int:
        """`both_lack` is the answer if neither key has a field. With 0 it is Hadoop's, that `a` is the lesser."""
        for field in self.fields:
            start_a, start_b = field.start(a, self.separator), field.start(b, self.separator)
            if start_a < 0 and start_b < 0 and both_lack:
                return both_lack
            if start_a < 0 or start_b < 0:
                result = -1 if start_a < 0 else 1
            else:
                end_a, end_b = field.end(a, self.separator), field.end(b, self.separator)
                if field.numeric:
                    result = numbers.compare(a[start_a:end_a], a[start_a], b[start_b:end_b], b[start_b])
                elif end_a < start_a or end_b < start_b:
                    result = (end_a - start_a) - (end_b - start_b)
                else:
                    result = int(native.compare(a[start_a:end_a], b[start_b:end_b]))
            if result:
                return -result if field.reverse else result
        return 0 if self.fields else int(native.compare(a, b))


def _sortable(part: bytes, numeric: bool) -> bytes | None:
    """Bytes that sort as a field does, and that no other field's bytes start with."""
    if numeric:
        return numbers.sort_key(part)
    if native.find(part, 0, 0, len(part)) >= 0:
        part = part.replace(b"\0", b"\0\1")
    return part + b"\0\0"


def sort_keys(tokens: list[Token]) -> list[Any] | None:
    keys = [token.sort_key for token in tokens]
    return None if None in keys else keys


def hash_range(data: bytes, start: int, end: int, code: int) -> int:
    """Continue Java's hash over some signed bytes. The result is unsigned."""
    for index in range(start, end):
        byte = data[index]
        code = (31 * code + byte - 2 * (byte & 128)) & _LOW_32_BITS
    return code


def printed_bytes(item: Any) -> bytes:
    """Java's toString().getBytes(), which replaces what is not UTF-8."""
    if type(item) is Text:
        text = item
        if text._data.isascii():
            return text._data
    return str(item).encode("utf-8", "java-join")
