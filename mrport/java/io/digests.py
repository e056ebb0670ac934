"""MessageDigest and Base64."""

from __future__ import annotations

import base64
import hashlib
import re
from typing import Any

from mrcore.errors import IllegalArgumentException, JavaException
from mrport.java import lang
from mrport.java.io.zip import chosen_bytes
from mrport.java.lang.errors import UnknownMessage

_ALGORITHMS = {
    "MD5": "md5",
    "SHA": "sha1",
    **{f"SHA{dash}{size}": f"sha{size}" for size in (1, 224, 256, 384, 512) for dash in ("-", "")},
    **{f"SHA3-{size}": f"sha3_{size}" for size in (224, 256, 384, 512)},
}


class GeneralSecurityException(JavaException):
    java_name = "java.security.GeneralSecurityException"


class NoSuchAlgorithmException(GeneralSecurityException):
    java_name = "java.security.NoSuchAlgorithmException"


class MessageDigest:
    def __init__(self, algorithm: str) -> None:
        if re.match(r"MD2$|SHA-?512/|OID\.|[0-9]", algorithm.upper()):
            raise lang.Unsupported(f"the digest {algorithm} is not supported")
        if algorithm.upper() not in _ALGORITHMS:
            raise NoSuchAlgorithmException(f"{algorithm} MessageDigest not available")
        self.algorithm = algorithm
        self.reset()

    def reset(self) -> None:
        self._state = hashlib.new(_ALGORITHMS[self.algorithm.upper()], usedforsecurity=False)
        self._is_fresh = True

    def update(self, data: Any, offset: int = 0, length: int | None = None) -> None:
        self._state.update(chosen_bytes(data, offset, length))
        self._is_fresh = False

    def digest(self, *last: bytes) -> bytearray:
        for data in last:
            self.update(data)
        result = bytearray(self._state.digest())
        self.reset()
        return result

    def get_digest_length(self) -> int:
        return self._state.digest_size

    def clone(self) -> MessageDigest:
        other = MessageDigest(self.algorithm)
        other._state, other._is_fresh = self._state.copy(), self._is_fresh
        return other

    def __reduce__(self) -> tuple[object, ...]:
        if not self._is_fresh:
            raise lang.Unsupported("a MessageDigest that is in use cannot be sent to a task")
        return MessageDigest, (self.algorithm,)


class Base64:
    """An encoder or a decoder."""

    def __init__(self, *, url: bool = False, mime: bool = False, padded: bool = True) -> None:
        self._url, self._mime, self._padded = url, mime, padded
        self._last_two = b"-_" if url else b"+/"

    def without_padding(self) -> Base64:
        return Base64(url=self._url, mime=self._mime, padded=False)

    def encode(self, data: bytes) -> bytearray:
        text = base64.b64encode(lang.unbox(data), self._last_two).rstrip(b"" if self._padded else b"=")
        return bytearray(b"\r\n".join(re.findall(b".{1,76}", text)) if self._mime else text)

    def encode_to_string(self, data: bytes) -> str:
        return self.encode(data).decode()

    def decode(self, given: str | bytes) -> bytearray:
        text = given.encode("latin-1", "replace") if isinstance(given, str) else bytes(lang.unbox(given))
        digit = b"A-Za-z0-9" + re.escape(self._last_two)
        kept = re.sub(b"[^=%s]" % digit, b"", text) if self._mime else text
        body = kept.rstrip(b"=")
        padding = b"=" * (-len(body) % 4)
        is_padded_well = kept == body or (padding and padding in text and (self._mime or kept == body + padding))
        if len(body) % 4 == 1 or not is_padded_well or re.search(b"[^%s]" % digit, body):
            raise IllegalArgumentException(UnknownMessage(f"{given[:40]!r} is not Base64"))
        return bytearray(base64.b64decode(body + padding, self._last_two))
