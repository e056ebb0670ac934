"""The parts of a URL, and the encoding of forms. Nothing here opens a connection."""

from __future__ import annotations

import re
from typing import Any

from mrcore import jvm
from mrcore.errors import IllegalArgumentException, IOException, NumberFormatException
from mrport.java import lang
from mrport.java.lang import charsets
from mrport.java.lang.errors import UnknownMessage
from mrport.java.net.uri import URI, is_ipv6

_PORTS = {"http": 80, "https": 443, "ftp": 21, "file": -1}
_OTHER_HANDLERS = ("jar", "jrt", "jmod", "mailto")
_PARTS = re.compile(r"(?://(?!//)([^/?]*))?([^?]*)(?:\?(.*))?", re.DOTALL)


class MalformedURLException(IOException):
    java_name = "java.net.MalformedURLException"


class UnknownHostException(IOException):
    java_name = "java.net.UnknownHostException"


class URL:
    def __init__(self, text: str | None) -> None:
        rest = re.sub("(?i)^url:", "", (text or "").strip(jvm.BLANKS))
        scheme = re.match(r"([^\W\d_](?:[^\W_]|[.+-])*):", rest)
        if not scheme:
            raise MalformedURLException(f"no protocol: {text}")
        self.protocol = scheme[1].lower()
        if self.protocol in _OTHER_HANDLERS:
            raise lang.Unsupported(f"a {self.protocol}: URL is not supported")
        if self.protocol not in _PORTS:
            raise MalformedURLException(f"unknown protocol: {self.protocol}")
        rest, marked, reference = rest[scheme.end() :].partition("#")
        parts = _PARTS.fullmatch(rest)
        assert parts
        self.authority, self.path, self.query = parts.groups()
        self.ref = reference if marked else None
        self.file = self.path if self.query is None else f"{self.path}?{self.query}"
        self.default_port = _PORTS[self.protocol]
        self.user_info, self.host, self.port = _server(self.authority or "")

    @staticmethod
    def of(uri: Any) -> URL:
        if not uri.is_absolute():
            raise IllegalArgumentException("URI is not absolute")
        return URL(str(uri))

    @staticmethod
    def of_parts(protocol: str, host: str, port: int, file: str) -> URL:
        """Java does not parse the parts, so only those that parsing would give back are supported."""
        url = URL(f"{protocol}://{host}{f':{port}' * (port != -1)}{file}")
        if url.host != host or url.port != port or file.count("?") > 1 or not host or file != file.strip(jvm.BLANKS):
            raise lang.Unsupported(f"a URL of the host {host!r} and the file {file!r} is not supported")
        return url

    @staticmethod
    def within(base: URL | None, text: str) -> URL:
        """Where the text is a URL with a host, or a path. Java's rules for the rest are its own."""
        if base is None or re.match("[a-zA-Z]+://[^/]", text):
            return URL(text)
        path = re.split("[?#]", text)[0]
        if (
            not base.host
            or not re.fullmatch(r"(\.\./|\./)*/?(\w[\w.%~+-]*/?)*+", path)
            or not path
            or "/." in base.path
        ):
            raise lang.Unsupported(f"resolving {text!r} against a URL is not supported")
        joined = URI(f"{base.protocol}://host{base.path}").resolve(path).raw_path or ""
        if ".." in joined or "//" in base.path + path:
            raise lang.Unsupported(f"resolving {text!r} against {base} is not supported")
        return URL(f"{base.protocol}://{base.authority}{joined}{text[len(path) :]}")

    def to_uri(self) -> URI:
        return URI(str(self))

    def __str__(self) -> str:
        authority = f"//{self.authority}" if self.authority else ""
        return f"{self.protocol}:{authority}{self.file}{'' if self.ref is None else '#' + self.ref}"

    def hash_code(self, *other: object) -> Any:
        raise lang.Unsupported("URL's equals and hashCode look its host up on the network; compare its text instead")

    __eq__ = __hash__ = hash_code


def _server(authority: str) -> tuple[str | None, str, int]:
    if authority.count("@") > 1:
        return None, "", -1
    user, marked, host = authority.rpartition("@")
    if host.startswith("["):
        found = re.fullmatch(r"(\[[^\]]*\])(?::(.*))?", host, re.DOTALL)
        if not found or not is_ipv6(found[1]):
            raise MalformedURLException(UnknownMessage(f"Invalid authority field: {authority}"))
        host, port = found.groups()
    else:
        host, _, port = host.partition(":")
    try:
        number = jvm.parse_integer(port, 32) if port else -1
    except NumberFormatException as error:
        raise MalformedURLException(UnknownMessage(error)) from error
    if number < -1:
        raise MalformedURLException(f"Invalid port number :{number}")
    if re.search(r"[\0-\x1f\x7f]", host):
        raise MalformedURLException(UnknownMessage("Illegal character found in host"))
    return user if marked else None, host, number


class URLEncoder:
    @staticmethod
    def encode(text: str, charset: Any = "UTF-8") -> str:
        codec = charsets.named(charset)

        def escaped(run: re.Match[str]) -> str:
            return "%" + codec.encode(run[0]).hex("%").upper()

        return re.sub(r"[^A-Za-z0-9_.* -]+", escaped, text).replace(" ", "+")


class URLDecoder:
    @staticmethod
    def decode(text: str, charset: Any = "UTF-8") -> str:
        def unescaped(run: re.Match[str]) -> str:
            if run[0].endswith("%") and len(run[0]) % 3:
                raise IllegalArgumentException("URLDecoder: Incomplete trailing escape (%) pattern")
            return charsets.named(charset).decode(
                bytes(_byte(run[0][at + 1 : at + 3]) for at in range(0, len(run[0]), 3))
            )

        pieces = re.sub(r"(?s)(?:%..)*%(?:..)?|\+", lambda run: " " if run[0] == "+" else unescaped(run), text)
        return pieces if pieces.isascii() else lang.strings.joined(pieces)


def _byte(digits: str) -> int:
    try:
        value = jvm.parse_integer(digits, 32, 16)
    except NumberFormatException as error:
        reason = str(error)
    else:
        if value >= 0:
            return value
        reason = "negative value"
    raise IllegalArgumentException(
        UnknownMessage(f"URLDecoder: Illegal hex characters in escape (%) pattern - {reason}")
    )
