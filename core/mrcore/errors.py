"""The exceptions that jobs meet, under their Java names, and how they are shown."""

import os
import re
import sys
import traceback
from types import TracebackType

from mrcore.redaction import masked

OUR_PACKAGES = frozenset({"mrcore", "mapred", "mapreduce", "mrport"})
_MOST_FRAMES = 200
_OF_NULL = "NullPointerException", "a value in this statement is null"
_JAVA_WORDS: dict[type, tuple[str, str]] = {
    IndexError: ("IndexOutOfBoundsException", "an index in this statement is outside its array or list"),
    ZeroDivisionError: ("ArithmeticException", "/ by zero"),
    RecursionError: ("StackOverflowError", "the calls go too deep"),
}


class HadoopError(Exception):
    """The base of every error that mrport raises on purpose."""

    def _render_traceback_(self) -> list[str]:
        """What IPython and Jupyter show."""
        return format_exception(self).splitlines()


class Throwable(HadoopError):
    """The root of Java's hierarchy. As in Java, it takes a message, a cause, or a message and then a cause."""

    def __init__(self, *given: object) -> None:
        if given and isinstance(given[-1], BaseException):
            self.__cause__ = given[-1]
        has_cause = len(given) == 2 and (given[1] is None or given[1] is self.__cause__)
        super().__init__(*(given[:1] if has_cause else given))


class JavaException(Throwable):
    """java.lang.Exception."""


class RuntimeException(JavaException):
    pass


class ReflectiveOperationException(JavaException):
    pass


class IOException(JavaException, OSError):
    pass


class EOFException(IOException, EOFError):
    pass


class FileNotFoundException(IOException, FileNotFoundError):
    pass


class FileAlreadyExistsException(IOException, FileExistsError):
    pass


class ParentNotDirectoryException(IOException, NotADirectoryError):
    pass


class PathExistsException(IOException, FileExistsError):
    pass


class PathIsDirectoryException(PathExistsException):
    pass


class InvalidInputException(IOException):
    pass


class InvalidJobConfException(IOException):
    pass


class IllegalArgumentException(RuntimeException, ValueError):
    pass


class NumberFormatException(IllegalArgumentException):
    pass


class URISyntaxException(JavaException, ValueError):
    pass


class IllegalStateException(RuntimeException, RuntimeError):
    pass


class UnsupportedOperationException(RuntimeException, NotImplementedError):
    pass


class LimitExceededException(RuntimeException, RuntimeError):
    pass


class NoSuchElementException(RuntimeException, LookupError):
    pass


class ClassNotFoundException(ReflectiveOperationException, LookupError):
    pass


class InterruptedException(JavaException):
    """Raised inside a running task when its job is stopped."""


class ClassMismatchError(HadoopError, TypeError):
    """A class, or one of its methods, does not fit the role that it was given."""


class Unsupported(BaseException):
    """Translated Java met something whose answer is not known. No `catch` takes it, so the job fails and says why."""


def format_exception(error: BaseException) -> str:
    """The usual traceback, less our own frames. MRPORT_TRACEBACK=1 keeps them."""
    if not os.environ.get("MRPORT_TRACEBACK"):
        _drop_our_frames(error, set())
    return masked("".join(traceback.format_exception(restated(error), limit=-_MOST_FRAMES)))


def is_from_null(error: BaseException | None) -> bool:
    """Whether it is how Python fails where Java throws a NullPointerException."""
    return isinstance(error, (AttributeError, TypeError)) and re.search(r"\bNone(Type)?\b", str(error)) is not None


def restated(error: BaseException) -> BaseException:
    """For a report. Where a line of Java failed with one of Python's own errors, Java's name for that failure."""
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(_theirs(error.__traceback__))]
    words = _OF_NULL if is_from_null(error) else _JAVA_WORDS.get(type(error))
    if not words or not files or not files[-1].endswith(".java") or os.environ.get("MRPORT_TRACEBACK"):
        return error
    stand_in: Exception = type(words[0], (Exception,), {"__module__": "builtins"})(words[1])
    return stand_in.with_traceback(error.__traceback__)


def _drop_our_frames(error: BaseException | None, seen: set[int]) -> None:
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    error.__traceback__ = _theirs(error.__traceback__)
    _drop_our_frames(error.__cause__, seen)
    _drop_our_frames(error.__context__, seen)


def _theirs(trace: TracebackType | None) -> TracebackType | None:
    steps = []
    while trace is not None:
        package = str(trace.tb_frame.f_globals.get("__name__")).partition(".")[0]
        if package not in OUR_PACKAGES and package not in ("runpy", "contextlib"):
            steps.append(trace)
        trace = trace.tb_next
    kept = None
    for step in reversed(steps):
        kept = TracebackType(kept, step.tb_frame, step.tb_lasti, step.tb_lineno)
    return kept


def _show_uncaught(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    if isinstance(error, (HadoopError, Unsupported, KeyboardInterrupt)):
        sys.stderr.write(format_exception(error))
    elif masked(text := "".join(traceback.format_exception(error))) != text:
        sys.stderr.write(masked(text))
    else:
        sys.__excepthook__(kind, error, trace)


# A plain `python job.py` has no other place at which to drop our frames.
if sys.excepthook is sys.__excepthook__:
    sys.excepthook = _show_uncaught
