"""Object stores and remote file systems, through fsspec. A job on local files never imports this package."""

from __future__ import annotations

import importlib.util
import os
import sys
from collections.abc import Callable, Hashable

from mrcore.conf import Configuration
from mrcore.fs.mounts import store_of
from mrcore.fs.path import Path, unserved
from mrcore.fs.stores.base import Store

# By process, as connections do not survive a fork. A child keeps its parent's, since collecting would close them.
_opened: dict[tuple[int, Hashable], Store] = {}


def store_for(path: Path, conf: Configuration) -> Store:
    """Never keep it: it serves only this process."""
    address = path.to_uri()
    root, is_s3 = path.child("/"), store_of(address) == "s3"
    needed = "s3fs" if is_s3 else "fsspec"
    if not (sys.modules.get(needed) or importlib.util.find_spec(needed)):
        remedy = "install mrport with its `s3` extra" if is_s3 else "install that, and its package for this scheme"
        raise unserved(path, f"it needs {needed}: {remedy}")
    if is_s3:
        from mrcore.fs.stores import s3, settings

        access = settings.access_to(root, conf)
        return _once((root, access), lambda: s3.S3Store(root, access))
    from mrcore.fs.stores.generic import FsspecStore

    return _once(root, lambda: FsspecStore(path))


def _once(name: Hashable, make: Callable[[], Store]) -> Store:
    key = os.getpid(), name
    if key not in _opened:
        _opened[key] = make()
    return _opened[key]
