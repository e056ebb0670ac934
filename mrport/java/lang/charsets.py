"""Charset and StandardCharsets."""

import codecs
import re
from typing import Any

from mrcore.io import values  # noqa: F401  Registers the handler that replaces bad UTF-8 as Java does.
from mrport.java.lang import strings
from mrport.java.lang.errors import (
    IllegalArgumentException,
    IllegalCharsetNameException,
    Unsupported,
)


def _replace_utf16(error: Any) -> tuple[str, int]:
    """Java drops the unit after a lone high surrogate along with it."""
    is_high = error.reason != "illegal encoding"
    return "\ufffd", min(error.start + (4 if is_high else 2), len(error.object))


def _refuse(error: Any) -> tuple[str, int]:
    part = error.object[error.start : error.end]
    raise Unsupported(f"Java's answer for {part!r} in the charset {error.encoding} is not known")


codecs.register_error("java-utf-16", _replace_utf16)
codecs.register_error("java-unknown", _refuse)


class Charset:
    java_name = "java.nio.charset.Charset"

    def __init__(self, name: str, codec: str, decoding: str = "replace", encoding: str = "replace") -> None:
        self._name = name
        self.codec = codec
        """Python's name for it."""
        self.decoding = decoding
        """The error handler that does as Java does with bad bytes."""
        self.encoding = encoding
        """The same for characters that it lacks."""

    def name(self) -> str:
        return self._name

    __str__ = name

    def __reduce__(self) -> tuple[Any, ...]:
        return Charset.for_name, (self._name,)

    def hash_code(self) -> int:
        return strings.hash_code(self._name)

    def compare_to(self, other: "Charset") -> int:
        return strings.compare_to_ignore_case(self._name, other._name)

    def decode(self, data: bytes | bytearray) -> str:
        has_no_mark = self is UTF_16 and data[:2] not in (codecs.BOM_BE, codecs.BOM_LE)
        return self.mended(data.decode("utf-16-be" if has_no_mark else self.codec, self.decoding))

    def mended(self, text: str) -> str:
        """What Java decodes, given what Python's codec did."""
        return text

    def encode(self, text: str) -> bytes:
        text = strings.joined(text)
        if self is UTF_16:
            return UTF_16BE.encode(text and f"\ufeff{text}")
        if self.codec.startswith("utf-16"):
            text = re.sub("[\ud800-\udfff]", "\ufffd", text)
        return text.encode(self.codec, self.encoding)

    @staticmethod
    def is_supported(name: str | None) -> bool:
        if name is None:
            raise IllegalArgumentException("Null charset name")
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9+:_.-]*", name):
            raise IllegalCharsetNameException(name)
        return bool(named(name))

    @staticmethod
    def for_name(name: str) -> "Charset":
        Charset.is_supported(name)
        return named(name)


class _Gbk(Charset):
    """Java's table and Python's give different characters for one pair of bytes."""

    def mended(self, text: str) -> str:
        return text.replace("\u2295", "\u2641")

    def encode(self, text: str) -> bytes:
        return super().encode(text.replace("\u2295", "?").replace("\u2641", "\u2295"))


UTF_8 = Charset("UTF-8", "utf-8", "java-replace")
UTF_16 = Charset("UTF-16", "utf-16", "java-utf-16")
UTF_16BE = Charset("UTF-16BE", "utf-16-be", "java-utf-16")
UTF_16LE = Charset("UTF-16LE", "utf-16-le", "java-utf-16")
US_ASCII = Charset("US-ASCII", "ascii")
ISO_8859_1 = Charset("ISO-8859-1", "latin-1")

_ALIASES = {
    UTF_8: "UTF8",
    UTF_16: "UTF16 UTF_16 UNICODE",
    UTF_16BE: "UTF_16BE",
    UTF_16LE: "UTF_16LE",
    US_ASCII: "ASCII",
    ISO_8859_1: "ISO8859-1 ISO8859_1 ISO_8859_1 ISO_8859-1 8859_1 LATIN1",
    Charset("ISO-8859-2", "iso8859-2"): "ISO8859-2 ISO8859_2 LATIN2",
    Charset("ISO-8859-9", "iso8859-9"): "ISO8859-9 ISO8859_9 LATIN5",
    Charset("ISO-8859-15", "iso8859-15"): "ISO8859-15 ISO8859_15 LATIN9",
    Charset("KOI8-R", "koi8-r"): "KOI8_R KOI8",
    **{Charset(f"windows-{page}", f"cp{page}"): f"CP{page}" for page in (1250, 1251, 1252)},
    _Gbk("GBK", "gbk", "java-unknown", "java-unknown"): "CP936",
    Charset("GB2312", "gb2312", "java-unknown", "java-unknown"): "EUC-CN",
}
_BY_NAME = {name: charset for charset, more in _ALIASES.items() for name in (str(charset).upper(), *more.split())}


class StandardCharsets:
    UTF_8 = UTF_8
    UTF_16 = UTF_16
    UTF_16BE = UTF_16BE
    UTF_16LE = UTF_16LE
    US_ASCII = US_ASCII
    ISO_8859_1 = ISO_8859_1


def named(given: Charset | str) -> Charset:
    """For the members that take a charset or its name."""
    if isinstance(given, Charset):
        return given
    if given.upper() in _BY_NAME:
        return _BY_NAME[given.upper()]
    raise Unsupported(f"the charset {given} is not supported")
