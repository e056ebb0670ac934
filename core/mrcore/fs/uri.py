"""java.net.URI, as far as jobs use it to name files."""

from __future__ import annotations

import functools
import posixpath
import re
from typing import Any

from mrcore import native
from mrcore.errors import URISyntaxException
from mrcore.jvm import string_hash

_PARTS = re.compile(r"(?:([A-Za-z][A-Za-z0-9+.-]*):(?=/))?(?://([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.DOTALL)
_AUTHORITY = re.compile(r"(?:(.*)@)?(.*?)(?::([0-9]+))?", re.DOTALL)
_UNSAFE = re.compile(r'[\x00-\x20"#%<>?\[\\\]^`{|}\x7f]')


def _encoded(text: str) -> str:
    return _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", text)


def _decoded(text: str | None) -> str | None:
    if not text or "%" not in text:
        return text
    from urllib.parse import unquote

    return unquote(text)


@functools.total_ordering
class URI:
    """Its parts are held decoded. Unlike Java's, it takes a space or another unsafe character as it stands."""

    __slots__ = ("authority", "fragment", "path", "query", "scheme")
    scheme: str | None
    authority: str | None
    path: str
    query: str | None
    fragment: str | None

    def __init__(self, *parts: Any) -> None:
        """URI(text), URI(scheme, rest, fragment), URI(scheme, host, path, fragment),
        URI(scheme, authority, path, query, fragment) or URI(scheme, user, host, port, path, query, fragment).
        """
        match parts:
            case (str(text),):
                scheme, *rest = _split(text)
                parts = (scheme, *map(_decoded, rest))
            case (scheme, str(text), fragment):
                parts = (scheme, *_split(text.replace("#", "%23"))[1:4], fragment)
                parts = (*parts[:2], _decoded(parts[2]), *parts[3:])
            case (scheme, host, path, fragment):
                parts = (scheme, host, path, None, fragment)
            case (scheme, user, host, int(port), path, query, fragment):
                authority = host and f"{user}@" * bool(user) + host + f":{port}" * (port >= 0)
                parts = (scheme, authority, path, query, fragment)
        if len(parts) != 5:
            raise URISyntaxException(f"A URI is made from a str, or from 3, 4, 5 or 7 parts; not from {parts!r}")
        self.scheme, authority, path, self.query, self.fragment = parts
        self.authority, self.path = authority or None, path or ""

    @staticmethod
    def create(text: str) -> URI:
        return URI(text)

    @staticmethod
    def of(scheme: str | None, authority: str | None, path: str, fragment: str | None = None) -> URI:
        """From decoded parts, without the constructor's dispatch."""
        uri = URI.__new__(URI)
        uri.scheme, uri.authority, uri.path, uri.query, uri.fragment = scheme, authority, path, None, fragment
        return uri

    def get_scheme(self) -> str | None:
        return self.scheme

    def get_authority(self) -> str | None:
        return self.authority

    def _server(self) -> tuple[str | None, ...]:
        match = _AUTHORITY.fullmatch(self.authority or "")
        assert match
        return match.groups()

    def get_user_info(self) -> str | None:
        return self._server()[0]

    def get_host(self) -> str | None:
        return self._server()[1] or None

    def get_port(self) -> int:
        return int(self._server()[2] or -1)

    def get_path(self) -> str:
        return self.path

    def get_raw_path(self) -> str:
        return _encoded(self.path)

    def get_query(self) -> str | None:
        return self.query

    def get_fragment(self) -> str | None:
        return self.fragment

    def is_absolute(self) -> bool:
        return self.scheme is not None

    def resolve(self, other: URI | str) -> URI:
        other = URI(other) if isinstance(other, str) else other
        if other.scheme or other.authority:
            return URI(other.scheme or self.scheme, *other._parts()[1:])
        path = posixpath.join(posixpath.dirname(self.path), other.path) if other.path else self.path
        return URI(self.scheme, self.authority, path, other.query, other.fragment).normalize()

    def normalize(self) -> URI:
        path = self.path and posixpath.normpath(self.path)
        slash = "/" * (self.path.endswith("/") and path != "/")
        return URI(self.scheme, self.authority, path + slash, self.query, self.fragment)

    def to_string(self) -> str:
        return str(self)

    def equals(self, other: object) -> bool:
        return self == other

    def hash_code(self) -> int:
        code = string_hash((self.scheme or "").lower())
        for part in (self.fragment, self.get_raw_path(), self.query, self.get_user_info()):
            code = code if part is None else 127 * code + string_hash(part)
        if host := self.get_host():
            code = string_hash(host.lower(), code) + 1949 * self.get_port()
        return native.wrap(code & 0xFFFFFFFF, 32)

    def compare_to(self, other: URI) -> int:
        return (self > other) - (self < other)

    def _parts(self) -> tuple[str | None, ...]:
        return self.scheme, self.authority, self.path, self.query, self.fragment

    def __str__(self) -> str:
        marked = (("//", self.authority), ("", self.path), ("?", self.query), ("#", self.fragment))
        rest = "".join(mark + _encoded(part) for mark, part in marked if part is not None)
        return f"{self.scheme}:{rest}" if self.scheme else rest

    def __repr__(self) -> str:
        return f"URI({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, URI) and self._parts() == other._parts()

    def __lt__(self, other: URI) -> bool:
        return str(self) < str(other)

    def __hash__(self) -> int:
        return hash(self._parts()[2:])  # A subclass may take two spellings of a scheme or host to be equal.


def _split(text: str) -> tuple[str | None, ...]:
    match = _PARTS.fullmatch(text)
    assert match
    return match.groups()
