"""java.net.URI in full. mrcore's, which a Path gives and which this extends, only names files."""

from __future__ import annotations

import re
import unicodedata
from typing import Any
from urllib.parse import quote

from mrcore.errors import IllegalArgumentException, URISyntaxException
from mrcore.fs import uri
from mrport.java import lang
from mrport.java.lang import strings
from mrport.java.lang.errors import UnknownMessage

_MARKS = r"A-Za-z0-9_\-!.~'()*"
_OTHER = r"\xa1-\u167f\u1681-\u1fff\u200b-\u2027\u202a-\u202e\u2030-\u205e\u2060-\u2fff\u3001-\U0010ffff"
"""What is not ASCII, a control or a space."""
_ANY, _PATH = rf"{_MARKS};/?:@&=+$,\[\]", rf"{_MARKS}:@&=+$,;/"
_USER, _REGISTRY = rf"{_MARKS};:&=+$,", rf"{_MARKS}$,;:@&=+"
_ESCAPE = "%[0-9a-fA-F]{2}"
_PARTS = re.compile(r"(?:([^:/?#]*):)?((?://([^/?#]*))?([^?#]*)(?:\?([^#]*))?)(?:#(.*))?", re.DOTALL)
_LABEL, _BYTE = "[A-Za-z0-9](?:[A-Za-z0-9-]*[A-Za-z0-9])?", "0*(?:25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])"
_HOST = rf"(?:{_BYTE}\.){{3}}{_BYTE}|{_LABEL}\.?|(?:{_LABEL}\.)+(?=[A-Za-z]){_LABEL}\.?|\[[^\]]*\]"
_SERVER = re.compile(rf"(?:((?:[{_USER}{_OTHER}]|{_ESCAPE})*)@)?({_HOST})(?::([0-9]*))?")


def _quoted(text: str, allowed: str) -> str:
    return re.sub(f"[^{allowed}{_OTHER}]", lambda found: quote(found[0], safe=""), text)


def _decoded(text: str | None) -> str | None:
    return text and re.sub(
        f"(?:{_ESCAPE})+", lambda run: strings.from_bytes(bytes.fromhex(run[0].replace("%", ""))), text
    )


def _joined(scheme: str | None, authority: str | None, path: str, query: str | None, fragment: str | None) -> str:
    marked = (("", scheme, ":"), ("//", authority, ""), ("", path, ""), ("?", query, ""), ("#", fragment, ""))
    return "".join(before + part + after for before, part, after in marked if part is not None)


def _spelled(*parts: Any) -> str:
    """The text that each constructor makes of its parts."""
    scheme, *middle, fragment = parts
    fragment = fragment and _quoted(fragment, _ANY)
    match middle:
        case [rest]:
            return _joined(scheme, None, _quoted(rest or "", _ANY), None, fragment)
        case [host, path]:
            return _spelled(scheme, None, host, -1, path, None, fragment)
        case [authority, path, query]:
            authority = authority and _quoted(authority, _REGISTRY + r"\[\]" * ("[" in authority and "]" in authority))
        case _:
            user, host, port, path, query = middle
            authority = f"[{host}]" if host and ":" in host and host[0] != "[" and host[-1] != "]" else host
            if host is not None:
                authority = ("" if user is None else _quoted(user, _USER) + "@") + authority + f":{port}" * (port != -1)
    path = _quoted(path or "", _PATH)
    text = _joined(scheme, authority, path, query and _quoted(query, _ANY), fragment)
    if scheme is not None and path[:1] not in ("", "/"):
        raise URISyntaxException(f"Relative path in absolute URI: {text}")
    if len(middle) > 3 and authority and not _SERVER.fullmatch(authority):
        raise URISyntaxException(UnknownMessage(f"Illegal character in hostname: {text}"))
    return text


def is_ipv6(host: str) -> bool:
    import ipaddress

    try:
        return bool(ipaddress.IPv6Address(host[1:-1]))
    except ValueError:
        return False


def _normalized(path: str) -> str:
    names, kept = path.split("/"), list[str]()
    for name in names:
        if name == ".." and kept and kept[-1] != "..":
            kept.pop()
        elif name not in ("", "."):
            kept.append(name)
    is_folder = bool(kept) and names[-1] != kept[-1]
    start = "/" if path.startswith("/") else "./" if kept and ":" in kept[0] else ""
    return start + "/".join(kept) + "/" * is_folder


def _mixed(code: int, text: str | None) -> int:
    return code if text is None else code * 127 + lang.hash_code(re.sub(_ESCAPE, lambda found: found[0].upper(), text))


def _lower_escapes(text: str | None) -> str | None:
    return text and re.sub(_ESCAPE, lambda found: found[0].lower(), text)


class URI(uri.URI):
    """The `raw_` parts are as they were written."""

    raw_path: str | None
    raw_query: str | None
    raw_user_info: str | None
    _host: str | None
    _port: str | None

    def __init__(self, *parts: Any) -> None:
        self._text: str = lang.unbox(parts[0]) if len(parts) == 1 else _spelled(*parts)
        found = _PARTS.fullmatch(self._text)
        assert found
        self.scheme, self.raw_scheme_specific_part, authority, path, query, self.raw_fragment = found.groups()
        self.opaque = self.scheme is not None and not self.raw_scheme_specific_part.startswith("/")
        self.raw_authority = authority or None
        self.raw_path, self.raw_query = (None, None) if self.opaque else (path, query)
        server = _SERVER.fullmatch(authority or "")
        if server and (int(server[3] or 0) >= 2**31 or (server[2][0] == "[" and not is_ipv6(server[2]))):
            server = None
        self.raw_user_info, self._host, self._port = server.groups() if server else (None, None, None)
        self._check(found)
        self.authority, self.path = _decoded(self.raw_authority), _decoded(self.raw_path) or ""
        self.query, self.fragment = _decoded(self.raw_query), _decoded(self.raw_fragment)

    def _check(self, found: re.Match[str]) -> None:
        if self.scheme == "":
            self._fail("Expected scheme name", 0)
        if self.scheme and (wrong := re.search("^[^A-Za-z]|[^A-Za-z0-9+.-]", self.scheme)):
            self._fail("Illegal character in scheme name", wrong.start())
        if self.scheme and not found[2]:
            self._fail("Expected scheme-specific part", found.start(2))
        if found[2] == "//" and found[6] is None:
            self._fail("Expected authority", found.end(2))
        hierarchy = [(3, "authority", _ANY if self._host else _REGISTRY), (4, "path", _PATH), (5, "query", _ANY)]
        for group, name, allowed in [
            *([(2, "opaque part", _ANY)] if self.opaque else hierarchy),
            (6, "fragment", _ANY),
        ]:
            if wrong := re.search(f"(?!{_ESCAPE})[^{allowed}{_OTHER}]", found[group] or ""):
                reason = "Malformed escape pair" if wrong[0] == "%" else f"Illegal character in {name}"
                self._fail(reason, found.start(group) + (wrong.start() if group != 3 or wrong[0] == "%" else 0))

    def _fail(self, reason: str, index: int) -> None:
        message = f"{reason} at index {index}: {self._text}"
        is_in_host = "authority" in reason or "[" in self._text  # Java has many ways to say what is wrong there.
        raise URISyntaxException(UnknownMessage(message) if is_in_host else message)

    @staticmethod
    def create(text: str) -> URI:
        try:
            return URI(text)
        except URISyntaxException as error:
            raise IllegalArgumentException(error.args[0]) from error

    @staticmethod
    def full(given: uri.URI) -> URI:
        """One with all of Java's methods, from one that a Path may have given."""
        return given if isinstance(given, URI) else URI(str(lang.unbox(given)))

    def get_scheme_specific_part(self) -> str | None:
        return _decoded(self.raw_scheme_specific_part)

    def _server(self) -> tuple[str | None, ...]:
        return _decoded(self.raw_user_info), self._host, self._port

    def get_path(self) -> Any:
        return None if self.opaque else self.path

    def get_raw_path(self) -> Any:
        return self.raw_path

    def normalize(self) -> URI:
        path = self.raw_path and _normalized(self.raw_path)
        return self if path == self.raw_path else self._with(path or "", self)

    def _with(self, path: str, tail: URI) -> URI:
        return URI(_joined(self.scheme, self.raw_authority, path, tail.raw_query, tail.raw_fragment))

    def resolve(self, other: uri.URI | str) -> URI:
        child = URI.create(other) if isinstance(other, str) else URI.full(other)
        if self.raw_path is None or child.raw_path is None or child.scheme:
            return child
        if child.raw_authority:
            return URI(_joined(self.scheme, None, child._text, None, None))
        if not child.raw_path and child.raw_query is None and child.raw_fragment is not None:
            return URI(_joined(self.scheme, self.raw_authority, self.raw_path, self.raw_query, child.raw_fragment))
        if child.raw_path.startswith("/"):
            return self._with(child.raw_path, child)
        folder = self.raw_path[: self.raw_path.rfind("/") + 1] or "/" * bool(self.scheme and child.raw_path)
        return self._with(_normalized(folder + child.raw_path), child)

    def relativize(self, other: uri.URI) -> URI:
        child = URI.full(other)
        if self.raw_path is None or child.raw_path is None or self._key()[0] != child._key()[0]:
            return child
        base, path = _normalized(self.raw_path), _normalized(child.raw_path)
        base = base if base == path or base.endswith("/") else f"{base}/"
        if not path.startswith(base) or _lower_escapes(self.raw_authority) != _lower_escapes(child.raw_authority):
            return child
        return URI(_joined(None, None, path[len(base) :], child.raw_query, child.raw_fragment))

    def to_ascii_string(self) -> str:
        composed = unicodedata.normalize("NFC", strings.joined(self._text))
        return re.sub(r"[^\0-\x7f]+", lambda run: quote(run[0]), composed)

    def _key(self) -> tuple[Any, ...]:
        """What `equals` compares, in the order in which `compareTo` does."""
        scheme = self.scheme and self.scheme.lower()
        if self.opaque:
            return scheme, 1, _lower_escapes(self.raw_scheme_specific_part), _lower_escapes(self.raw_fragment)
        user = _lower_escapes(self.raw_user_info)
        server = (user, self._host.lower(), self.get_port()) if self._host else _lower_escapes(self.raw_authority)
        return scheme, 0, server, *map(_lower_escapes, (self.raw_path, self.raw_query, self.raw_fragment))

    def hash_code(self) -> int:
        code = _mixed(lang.hash_code((self.scheme or "").lower()), self.raw_fragment)
        if self.opaque:
            return lang.int32(_mixed(code, self.raw_scheme_specific_part))
        code = _mixed(_mixed(code, self.raw_path), self.raw_query)
        if not self._host:
            return lang.int32(_mixed(code, self.raw_authority))
        code = _mixed(code, self.raw_user_info) * 31 ** len(self._host) + lang.hash_code(self._host.lower())
        return lang.int32(code + 1949 * self.get_port())

    def compare_to(self, other: uri.URI) -> int:
        other = URI.full(other)
        keys = [list(one._key()) for one in (self, other)]
        for one, key in zip((self, other), keys, strict=True):
            if not one.opaque:
                key[2:3] = key[2] if self._host and other._host else [_lower_escapes(one.raw_authority)]
        for first, second in zip(*keys, strict=False):
            if first != second:
                if first is None or second is None:
                    return -1 if first is None else 1
                return first - second if isinstance(first, int) else lang.compare(first, second)
        return 0

    def __str__(self) -> str:
        return self._text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, uri.URI) and self._key() == URI.full(other)._key()

    def __hash__(self) -> int:
        return hash((self.path, self.query, self.fragment))

    def __reduce__(self) -> tuple[object, ...]:
        return URI, (self._text,)
