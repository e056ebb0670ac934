"""What tasks on another machine need from the driver's, in order to reach the stores that a job uses."""

import contextlib
import os
import re
import sys
from collections.abc import Collection, Iterable

from mrcore import redaction
from mrcore.conf import Configuration
from mrcore.fs import mounts
from mrcore.fs.path import Path

_WHERE = ("AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_S3", "AWS_REGION", "AWS_DEFAULT_REGION", "AWS_EC2_METADATA_DISABLED")


def schemes_of(conf: Configuration, paths: Iterable[Path | None]) -> set[str]:
    """Those of these paths, and S3 if the driver has used it, or a setting is for it or names a place in it."""
    schemes = {mounts.store_of(path.to_uri()) for path in set(paths) if path and path.is_remote()}
    is_named = any("fs.s3" in name or re.search(r"\bs3[an]?://", value) for name, value in conf)
    return schemes | {"s3"} if is_named or "mrcore.fs.stores.s3" in sys.modules else schemes


def libraries(schemes: Collection[str]) -> set[str]:
    """Their top-level modules."""
    found = {"s3fs"} if "s3" in schemes else set()
    for scheme in set(schemes) - {"s3"}:
        import fsspec

        with contextlib.suppress(ImportError, ValueError):  # The task will say so.
            found |= {"fsspec", fsspec.get_filesystem_class(scheme).__module__.partition(".")[0]}
    return found


def variables(schemes: Collection[str]) -> dict[str, str]:
    """Keys go only with a job that uses S3. They go together, so that none is mixed with an executor's own."""
    if "s3" not in schemes:
        return {}
    keys = {name: os.environ.get(name, "") for name in redaction.VARIABLES}
    return {name: os.environ[name] for name in _WHERE if name in os.environ} | (keys if any(keys.values()) else {})
