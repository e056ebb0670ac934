"""The event loop on which s3fs runs: one for each process, and at rest whenever the process forks."""

from __future__ import annotations

import asyncio
import contextlib
import os
import signal
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")
U = TypeVar("U")

_THREAD = "mrport-s3"
_UNWIND_SECONDS = 1.0
_PAUSE_SECONDS = 5.0


class _Inline(ThreadPoolExecutor):
    """Looks names up on the loop's own thread. A pool would refuse once the main thread has ended, and jobs go on."""

    def submit(self, function: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        future: Future[T] = Future()
        try:
            future.set_result(function(*arguments, **named))
        except Exception as error:
            future.set_exception(error)
        return future


# By process. A child's copy of its parent's loop shares the parent's sockets, and must never be collected.
_loops: dict[int, asyncio.AbstractEventLoop] = {}
_starting = threading.Lock()
_forking = threading.local()


def _current() -> asyncio.AbstractEventLoop:
    with _starting:
        if os.getpid() not in _loops:
            loop = asyncio.new_event_loop()
            loop.set_default_executor(_Inline())
            loop.set_exception_handler(lambda loop, context: None)  # Callers get every error. This is only noise.
            threading.Thread(target=_serve, args=(loop,), name=_THREAD, daemon=True).start()
            _loops[os.getpid()] = loop
        return _loops[os.getpid()]


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGALRM))
    loop.run_forever()


def is_own_thread() -> bool:
    """Where `run` would wait for itself."""
    return threading.current_thread().name == _THREAD


def run(work: Coroutine[Any, Any, T]) -> T:
    """If the caller is interrupted, the work is cancelled and has a moment to undo what it began."""
    ended = threading.Event()

    async def watched() -> T:
        try:
            return await work
        finally:
            ended.set()

    future = asyncio.run_coroutine_threadsafe(watched(), _current())
    try:
        if error := future.exception():  # `result` would add its own frames to the job's traceback.
            raise error
        return future.result()
    finally:
        if future.cancel():
            ended.wait(_UNWIND_SECONDS)


async def each(action: Callable[[U], Awaitable[T]], items: Iterable[U], width: int) -> list[T]:
    """So many at a time. After a failure no more start, and those that have started end before it is raised."""
    listed = list(items)
    waiting, results, failures = enumerate(listed), {}, []

    async def work() -> None:
        for index, item in waiting:
            try:
                results[index] = await action(item)
            except Exception as error:
                failures.append(error)
            if failures:
                return

    await asyncio.gather(*(work() for _ in range(width)), return_exceptions=True)
    if failures:
        raise failures[0]
    return [results[index] for index in range(len(listed))]


async def whole(work: Awaitable[T]) -> T:
    """Work that cancelling must not cut in two."""
    task = asyncio.ensure_future(work)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        with contextlib.suppress(Exception):
            await task
        raise


def _pause() -> None:
    """A lock that the loop's thread held at a fork, as it does in an import or in OpenSSL, would stay held."""
    _forking.over = over = threading.Event()
    if loop := _loops.get(os.getpid()):
        paused = threading.Event()
        loop.call_soon_threadsafe(_rest, paused, over)
        paused.wait(_PAUSE_SECONDS)


def _rest(paused: threading.Event, over: threading.Event) -> None:
    paused.set()
    over.wait()


def _in_child() -> None:
    global _starting
    _starting = threading.Lock()


os.register_at_fork(before=_pause, after_in_parent=lambda: _forking.over.set(), after_in_child=_in_child)
