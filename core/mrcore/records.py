"""Where a task's records come from, and where they go."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any, Self

from mrcore import native
from mrcore.counters import Counter


class Source:
    """Input records. `advance` makes the next one `key` and `value`; iterating gives the pairs and counts them."""

    def __init__(self) -> None:
        self.key: Any = None
        self.value: Any = None
        self.count = Counter()
        self.reader: Any = None  # The front end's RecordReader, if this stands for one.

    def advance(self) -> bool:
        raise NotImplementedError

    def step(self) -> bool:
        """Advance, and count the record."""
        if self.advance():
            self.count.value += 1
            return True
        return False

    def pour(self, write: Callable[[Any, Any], object]) -> None:
        """What the identity mapper does, without its call for each record."""
        while self.step():
            write(self.key, self.value)

    def progress(self) -> float:
        return 0.0

    def position(self) -> int:
        return 0

    def describe(self) -> dict[str, Any]:
        """The current record's place and content, for an error message."""
        return {"key": self.key, "value": self.value} if self.key is not None or self.value is not None else {}

    def close(self) -> None:
        pass

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> tuple[Any, Any]:
        if self.step():
            return self.key, self.value
        raise StopIteration


class Sink:
    """Output records. `write` takes what it needs from the objects at once, so callers may reuse them.

    A subclass defines `put`, which `write` keeps safe from a job's own threads.
    """

    def __init__(self) -> None:
        self.count = Counter()
        self.writing_thread = 0

    def write(self, key: Any, value: Any) -> None:
        """`put` the record, one thread at a time. A real lock would cost more than the record does."""
        thread = native.thread_id()
        while self.writing_thread != 0 and self.writing_thread != thread:
            time.sleep(0.0001)
        outer = self.writing_thread  # Python switches threads only at calls and loops, so this is still unclaimed.
        self.writing_thread = thread
        try:
            self.put(key, value)
        finally:
            self.writing_thread = outer

    def put(self, key: Any, value: Any) -> None:
        raise NotImplementedError

    def close(self) -> None:
        pass


class CallSink(Sink):
    """Passes records to a user's own writer."""

    def __init__(self, write: Callable[[Any, Any], object], close: Callable[[], object]) -> None:
        Sink.__init__(self)
        self._write = write
        self._close = close

    def put(self, key: Any, value: Any) -> None:
        self._write(key, value)
        self.count.value += 1

    def close(self) -> None:
        self._close()
