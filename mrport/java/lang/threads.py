"""What a program with one thread, and perhaps a JobControl on another, can ask of Thread and ThreadLocal."""

import threading
import time
from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar

from mrport.java.lang.errors import IllegalArgumentException, InterruptedException

T = TypeVar("T")


class Thread:
    def __init__(self, work: Callable[[], object] | None = None, name: str = "Thread-0") -> None:
        self._is_interrupted = False
        self._own = threading.Thread(target=work, name=name) if work else threading.main_thread()

    def start(self) -> None:
        # Python would wait for it at System.exit, where Java does not.
        self._own.daemon = True
        self._own.start()

    def set_daemon(self, on: bool) -> None:
        pass

    def join(self, millis: int = 0) -> None:
        self._own.join(millis / 1e3 or None)

    def is_alive(self) -> bool:
        return self._own.is_alive()

    @staticmethod
    @cache
    def current_thread() -> "Thread":
        return Thread()

    @staticmethod
    def sleep(millis: int, nanos: int = 0) -> None:
        if millis < 0:
            raise IllegalArgumentException("timeout value is negative")
        if not 0 <= nanos < 1_000_000:
            raise IllegalArgumentException("nanosecond timeout value out of range")
        if Thread.interrupted():
            raise InterruptedException("sleep interrupted")
        time.sleep(millis / 1e3 + nanos / 1e9)

    @staticmethod
    def interrupted() -> bool:
        thread = Thread.current_thread()
        was, thread._is_interrupted = thread._is_interrupted, False
        return was

    def interrupt(self) -> None:
        self._is_interrupted = True

    def is_interrupted(self) -> bool:
        return self._is_interrupted

    def get_name(self) -> str:
        return "main" if self._own is threading.main_thread() else self._own.name

    def get_id(self) -> int:
        return 1


class ThreadLocal(Generic[T]):
    def __init__(self, initial: Callable[[], T] | None = None) -> None:
        self._initial = initial
        self._values: dict[int, Any] = {}

    def initial_value(self) -> T | None:
        return self._initial() if self._initial else None

    def get(self) -> Any:
        thread = threading.get_ident()
        if thread not in self._values:
            self._values[thread] = self.initial_value()
        return self._values[thread]

    def set(self, value: T) -> None:
        self._values[threading.get_ident()] = value

    def remove(self) -> None:
        self._values.pop(threading.get_ident(), None)
