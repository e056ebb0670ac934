"""Mounts: local folders that stand for the addresses written into a job."""

from __future__ import annotations

import functools
import os
import posixpath
import re

import attrs

from mrcore.errors import IllegalArgumentException
from mrcore.fs import logins
from mrcore.fs.uri import URI

VARIABLE = "MRPORT_MOUNTS"
TREES = ("file", "hdfs", "webhdfs", "swebhdfs", "hftp", "viewfs", "maprfs")
"""The schemes of file systems that can be a cluster's default, so that a bare `/path` may mean a place in them."""

_ADDRESS = re.compile(r"(?:([A-Za-z][A-Za-z0-9+.-]*):(?://([^/]*)|(?=/)))?(.*)", re.DOTALL)


def split_address(name: str) -> URI:
    match = _ADDRESS.fullmatch(name)
    assert match
    return logins.taken_out(URI.of(match[1], match[2] or None, match[3] or "/"))


def store_of(address: URI) -> str:
    """Its scheme. Hadoop has had three for S3."""
    scheme = (address.scheme or "file").lower()
    return "s3" if scheme in logins.S3_SCHEMES else scheme


def below(path: str, folder: str) -> str | None:
    """What a path adds to a folder's, such as `/a/b`, or nothing. None if it is not in that folder."""
    folder = folder.rstrip("/")
    return path[len(folder) :].rstrip("/") if f"{path}/".startswith(f"{folder}/") else None


@attrs.frozen
class Mount:
    source: str
    target: str

    @classmethod
    def parse(cls, text: str) -> Mount:
        """From FROM=TO. Either may hold `=`, as a partition's folder does, if what exists shows where TO starts."""
        cuts = [cls(text[:at], text[at + 1 :]) for at, letter in enumerate(text) if letter == "="]
        cuts = [cut for cut in cuts if cut.source and cut.target]
        likely = cuts[1:] and [cut for cut in cuts if os.path.exists(cut.target) or cut.target.startswith("{")]
        if not (likely or len(cuts) == 1):
            why = "no `=` in it is followed by a path that exists" if cuts else "give FROM=TO, as in /data/logs=logs"
            raise IllegalArgumentException(f"cannot mount {text!r}: {why}")
        mount = (likely or cuts)[0]
        if split_address(mount.target).scheme:
            raise IllegalArgumentException(f"cannot mount {text!r}: what follows `=` must be a local path")
        return mount

    @property
    def address(self) -> URI:
        address = split_address(self.source)
        return URI.of(address.scheme, address.authority, posixpath.normpath(address.path))

    def serves(self, other: URI) -> bool:
        """Whether it is on that file system. Without a host it is on any, and without a scheme on any of `TREES`."""
        own = self.address
        if not own.scheme:
            return store_of(other) in TREES
        hosts = own.authority, other.authority
        return store_of(own) == store_of(other) and (not all(hosts) or len({str(host).lower() for host in hosts}) == 1)

    def absolute(self) -> Mount:
        source = self.source if self.address.scheme else os.path.abspath(self.source)
        return Mount(source, os.path.abspath(os.path.expanduser(self.target)))

    def __str__(self) -> str:
        return f"{self.source}={self.target}"


def current() -> tuple[Mount, ...]:
    text = os.environ.get(VARIABLE)
    return _parse_all(text) if text else ()


@functools.cache  # So relative paths keep their first meaning, wherever a task goes.
def _parse_all(text: str) -> tuple[Mount, ...]:
    import shlex

    try:
        words = shlex.split(text)
    except ValueError as error:
        raise IllegalArgumentException(f"cannot read {VARIABLE}: {error}") from None
    found = [Mount.parse(word).absolute() for word in reversed(words)]
    return tuple(sorted(found, key=lambda mount: -len(mount.address.path)))


def resolve(address: URI) -> str | None:
    """The local path that a mount gives to an absolute address. The longest FROM wins, and then the last given."""
    mounts = current()
    if store_of(address) == "file" and any(below(address.path, mount.target) is not None for mount in mounts):
        return None  # It has been resolved once already.
    for mount in mounts:
        if mount.serves(address) and (rest := below(address.path, mount.address.path)) is not None:
            return mount.target + rest
    return None
