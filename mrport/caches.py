"""Where mrport keeps what it can make again."""

import atexit
import contextlib
import functools
import os


def cache_folder(kind: str) -> str:
    """A temporary one, where the user's cannot be written."""
    return _made(os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "mrport", kind))


@functools.cache
def _made(folder: str) -> str:
    with contextlib.suppress(OSError):
        os.makedirs(folder, 0o700, exist_ok=True)
    if os.access(folder, os.W_OK):
        return os.path.abspath(folder)
    import shutil
    import tempfile

    folder = tempfile.mkdtemp(prefix="mrport-cache-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
