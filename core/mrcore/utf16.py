"""Between Python's strings of code points and Java's strings of UTF-16 units."""

import codecs
import re
from functools import lru_cache
from typing import Any

_WIDE = re.compile("[\U00010000-\U0010ffff]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def units(text: str, /) -> str:
    """The text with each character above U+FFFF as two surrogates, so that its indexes are Java's."""
    return text if text.isascii() else _units(text)


@lru_cache(maxsize=16)  # A loop over a string's chars asks once for each.
def _units(text: str) -> str:
    return _WIDE.sub(_pair, text)


def _pair(match: re.Match[str]) -> str:
    high, low = divmod(ord(match[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)


def joined(text: str, /) -> str:
    """The text with each pair of surrogates as one character."""
    if is_whole(text):
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def is_whole(text: str, /) -> bool:
    """Whether it has no surrogates, and so cannot match half of a character."""
    return text.isascii() or not _SURROGATE.search(text)


def is_narrow(text: str, /) -> bool:
    """Whether it has no character above U+FFFF."""
    return text.isascii() or not _WIDE.search(text)


def _encode_as_java(error: Any) -> tuple[bytes, int]:
    """Two surrogates that were put side by side are one character, and a lone one is a question mark."""
    return joined(error.object[error.start : error.end]).encode(error.encoding, "replace"), error.end


codecs.register_error("java-join", _encode_as_java)
