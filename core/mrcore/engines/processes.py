"""Child processes that send messages to their parent."""

from __future__ import annotations

import contextlib
import io
import os
import pickle
import select
import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterable
from typing import Any, NoReturn, Self

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def _framed(message: object) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(8) + data


def send(descriptor: int, message: object) -> None:
    view = memoryview(_framed(message))
    while view:
        view = view[os.write(descriptor, view) :]


class Outbox:
    """A pipe to a parent that may read seldom, or be gone. Neither holds up the sender until its last message."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self._unsent = bytearray()
        os.set_blocking(descriptor, False)

    def offer(self, message: object) -> None:
        """Send a message, unless the parent is behind with its reading."""
        self._flush()
        if not self._unsent:
            self.queue(message)

    def queue(self, message: object) -> None:
        self._unsent += _framed(message)
        self._flush()

    def send(self, message: object) -> None:
        os.set_blocking(self.descriptor, True)
        self.queue(message)
        os.set_blocking(self.descriptor, False)

    def _flush(self) -> None:
        with contextlib.suppress(BlockingIOError, BrokenPipeError):
            while self._unsent:
                del self._unsent[: os.write(self.descriptor, self._unsent)]


def _unlock_standard_streams() -> None:
    """A thread that was printing at the fork holds its stream's lock for ever in the child."""
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        with contextlib.suppress(OSError, ValueError, AttributeError):
            if type(buffer := stream.buffer) is io.BufferedWriter:  # type: ignore[union-attr]
                io.BufferedWriter.__init__(buffer, buffer.raw)


def flush_standard_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, ValueError, AttributeError):
            stream.flush()


class Child:
    def __init__(self, pid: int, descriptor: int) -> None:
        self.pid = pid
        self.descriptor = descriptor
        self.status: int | None = None
        """Its exit status once it has ended; negative for a signal."""
        self._unread = bytearray()
        os.set_blocking(descriptor, False)

    @classmethod
    def fork(cls, main: Callable[[int], None]) -> Self:
        """Run `main` with a pipe to write to. Stop signals are blocked until it has set its own handlers."""
        flush_standard_streams()  # Or the child would print the parent's pending output again.
        threaded = threading.active_count() > 1
        reading, writing = os.pipe()
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                pid = os.fork()
            if not pid:
                os.close(reading)
                if threaded:
                    _unlock_standard_streams()
                run_and_exit(main, writing)
        except OSError:
            os.close(reading)
            raise
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            os.close(writing)
        return cls(pid, reading)

    def receive(self) -> list[Any]:
        """The messages that have come. Sets `status` if no more will."""
        if self.status is not None:
            return []
        # Its own children may hold the pipe open, so the end of the pipe is not the only sign of its end.
        status = self._reap(os.WNOHANG)
        with contextlib.suppress(BlockingIOError):
            while self.descriptor >= 0 and (data := os.read(self.descriptor, 1 << 16)):
                self._unread += data
            status = self._reap(0) if status is None else status
        if status is not None:
            self._ended()
            self.status = status
        messages = []
        while len(self._unread) >= (end := 8 + int.from_bytes(self._unread[:8])):
            messages.append(pickle.loads(self._unread[8:end]))
            del self._unread[:end]
        return messages

    def _ended(self) -> None:
        self.close()

    def close(self) -> None:
        descriptor, self.descriptor = self.descriptor, -1
        if descriptor >= 0:
            os.close(descriptor)

    def _reap(self, options: int) -> int | None:
        try:
            pid, status = os.waitpid(self.pid, options)
        except ChildProcessError:  # The program reaps its children itself.
            return 0
        return os.waitstatus_to_exitcode(status) if pid else None

    def signal(self, number: int) -> None:
        if self.status is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def cause_of_death(self) -> str:
        status = self.status or 0
        names = {number.value: number.name for number in signal.Signals}
        return (
            f"was killed by {names.get(-status, f'signal {-status}')}" if status < 0 else f"exited with status {status}"
        )


def wait_for_any(children: Iterable[Child], seconds: float) -> None:
    poller = select.poll()
    for child in children:
        if (descriptor := child.descriptor) < 0:  # Another thread has just seen it end.
            return
        poller.register(descriptor, select.POLLIN)
    poller.poll(seconds * 1000)


_stop_handlers: list[Callable[[int, Any], None]] = []


def handle_stop_signals(handler: Callable[[int, Any], None]) -> None:
    signal.set_wakeup_fd(-1)  # An event loop in the parent would take our signals for its own.
    for number in STOP_SIGNALS:
        if number == signal.SIGTERM or signal.getsignal(number) != signal.SIG_IGN:  # nohup stays in force.
            signal.signal(number, lambda number, frame: _stop_handlers[-1](number, frame))
    take_over_stop_signals(handler)


def take_over_stop_signals(handler: Callable[[int, Any], None]) -> None:
    """The cheap way, for a fork of a process that already handles them."""
    _stop_handlers.append(handler)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)


def run_and_exit(main: Callable[[int], None], descriptor: int) -> NoReturn:
    """A forked process must never return into its parent's code, or run its exit handlers."""
    status = 1
    try:
        main(descriptor)
        status = 0
    except BrokenPipeError:
        pass
    except BaseException:
        traceback.print_exc()
    finally:
        flush_standard_streams()
        os._exit(status)
