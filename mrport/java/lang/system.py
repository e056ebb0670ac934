"""System and Runtime."""

import contextlib
import os
import sys
import time
from functools import cache
from typing import Any, NoReturn

from mrport.java.lang import objects, strings
from mrport.java.lang.errors import (
    ArrayIndexOutOfBoundsException,
    ArrayStoreException,
    IllegalArgumentException,
    NullPointerException,
    NumberFormatException,
    UnknownMessage,
    Unsupported,
)
from mrport.java.lang.operators import unbox

_JVM_PROPERTIES = ("java.", "jdk.", "sun.", "os.", "user.", "native.", "hadoop.", "yarn.")

_changed: dict[str, str | None] = {}
"""The properties that the program has set or cleared."""
_travels_with_job = ("_changed",)


class Console:
    """System.out or System.err, where it is used as a PrintStream."""

    java_name = "java.io.PrintStream"

    def __init__(self, name: str) -> None:
        self._name = name

    def print(self, value: Any, /) -> None:
        getattr(sys, self._name).write(strings.joined(objects.to_string(value)))

    def println(self, value: Any = "", /) -> None:
        self.print(objects.to_string(value) + "\n")

    def append(self, value: Any, /) -> "Console":
        self.print(value)
        return self

    def format(self, *arguments: Any) -> "Console":
        return self.append(strings.format(*arguments))

    printf = format

    def write(self, data: Any, offset: int = 0, count: int | None = None, /) -> None:
        chosen = [data & 0xFF] if isinstance(data, int) else data[offset : None if count is None else offset + count]
        self.flush()
        getattr(sys, self._name).buffer.write(bytes(chosen))

    def flush(self) -> None:
        getattr(sys, self._name).flush()

    close = flush

    def check_error(self) -> bool:
        return False


@cache
def _built_in() -> dict[str, str]:
    import getpass

    return {
        "line.separator": "\n",
        "file.separator": "/",
        "path.separator": ":",
        "file.encoding": "UTF-8",
        "java.io.tmpdir": "/tmp",
        "java.specification.version": "17",
        "os.name": {"Darwin": "Mac OS X"}.get(os.uname().sysname, os.uname().sysname),
        "user.dir": os.getcwd(),
        "user.home": os.path.expanduser("~"),
        "user.name": getpass.getuser(),
    }


def _property(key: str) -> str | None:
    return _changed.get(key, _built_in().get(key))


def _key(key: str | None) -> str:
    if key is None:
        raise NullPointerException("key can't be null")
    if not key:
        raise IllegalArgumentException("key can't be empty")
    return key


class System:
    out = Console("stdout")
    err = Console("stderr")

    @staticmethod
    def exit(status: int) -> NoReturn:
        sys.exit(status)

    @staticmethod
    def current_time_millis() -> int:
        return time.time_ns() // 1_000_000

    @staticmethod
    def get_property(key: str, default: str | None = None) -> str | None:
        if _key(key) not in _changed and key not in _built_in() and key.startswith(_JVM_PROPERTIES):
            raise Unsupported(f"the job reads the JVM's property {key}, and there is no JVM")
        value = _property(key)
        return default if value is None else value

    @staticmethod
    def number_property(box: Any, key: str | None, default: int | None = None) -> Any:
        """`Integer.getInteger` and `Long.getLong`."""
        text = System.get_property(key) if key else None
        with contextlib.suppress(NumberFormatException):
            if text is not None:
                return box.decode(text)
        return box(default) if default is not None and issubclass(box, int) else default

    @staticmethod
    def set_property(key: str, value: str) -> str | None:
        before = _property(_key(key))
        _changed[key] = unbox(value)
        return before

    @staticmethod
    def clear_property(key: str) -> str | None:
        before = _property(_key(key))
        _changed[key] = None
        return before

    @staticmethod
    def getenv(name: str | None = None) -> Any:
        """One variable, or a Map of all."""
        from mrport.java import util

        return util.HashMap(os.environ) if name is None else os.environ.get(name)

    @staticmethod
    def arraycopy(source: Any, start: int, target: Any, at: int, count: int) -> None:
        if isinstance(unbox(source), list) != isinstance(unbox(target), list):
            raise ArrayStoreException(UnknownMessage("arraycopy: the arrays' types differ"))
        if min(start, at, count) < 0 or start + count > len(source) or at + count > len(target):
            raise ArrayIndexOutOfBoundsException(UnknownMessage("arraycopy: the range is not within both arrays"))
        target[at : at + count] = source[start : start + count]


class Runtime:
    """Its figures describe the machine, so they differ from run to run, as Java's do."""

    @staticmethod
    @cache
    def get_runtime() -> "Runtime":
        return Runtime()

    def available_processors(self) -> int:
        return os.cpu_count() or 1

    def max_memory(self) -> int:
        """The JVM's default: a quarter of the machine's."""
        return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // 4

    total_memory = max_memory

    def free_memory(self) -> int:
        import resource

        used = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return max(self.max_memory() - used, 0)
