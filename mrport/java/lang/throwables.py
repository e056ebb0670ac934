"""Throwable's methods, for Java's exceptions and for the errors of Python's that stand for them."""

import sys
from types import FunctionType
from typing import Any, NamedTuple

from mrcore import errors as core
from mrport.java.lang import errors, objects
from mrport.java.lang.errors import Throwable, UnknownMessage, Unsupported

_STAND_INS: tuple[tuple[type, type[Throwable]], ...] = (
    # Where a program could tell a list's bad index from an array's, its lists raise the class itself.
    (IndexError, errors.ArrayIndexOutOfBoundsException),
    (ZeroDivisionError, errors.ArithmeticException),
    (RecursionError, errors.StackOverflowError),
    (MemoryError, errors.OutOfMemoryError),
    (FileNotFoundError, core.FileNotFoundException),
    (EOFError, core.EOFException),
    (OSError, core.IOException),
)


def java_class(error: BaseException | None) -> type[Throwable] | None:
    """None for an error that Java would not have thrown. No `catch` takes one, so it cannot pass for a bad record."""
    if isinstance(error, Throwable):
        return type(error)
    if isinstance(error, core.HadoopError):
        return None
    if isinstance(error, (AttributeError, TypeError)):
        return errors.NullPointerException if core.is_from_null(error) else None
    return next((java for python, java in _STAND_INS if isinstance(error, python)), None)


def catching(cls: type[Throwable], /) -> type[Any]:
    """For `except`: the class, or that of the error being raised if Java would have thrown a `cls` there."""
    error = sys.exception()
    return type(error) if is_instance(error, cls) else cls


def is_instance(value: Any, cls: type[Throwable], /) -> bool:
    found = java_class(value)
    return found is not None and issubclass(found, cls)


def has_stand_ins(cls: type[Throwable], /) -> bool:
    return issubclass(errors.NullPointerException, cls) or any(issubclass(java, cls) for _, java in _STAND_INS)


def get_message(error: Any, /, *, logged: bool = False) -> str | None:
    """If Java's words are not known, text that is only to be logged gets ours."""
    if hasattr(error, "get_message"):
        return error.get_message()  # type: ignore[no-any-return]
    error = objects.receiver(error)
    given = error.args[0] if error.args else None
    if isinstance(error, ZeroDivisionError):
        return "/ by zero"
    if isinstance(error, Throwable) and isinstance(given, BaseException):
        return to_string(given, logged=logged)
    if isinstance(error, Throwable) and not isinstance(given, UnknownMessage) and not _is_the_cores(error):
        return None if given is None else str(given)
    if logged:
        return BaseException.__str__(error)
    raise Unsupported(
        f"the job uses the message of {_name(error, logged=True)}, and Java's words for it are not known. "
        "Use a message of your own there"
    ) from error


def _is_the_cores(error: BaseException) -> bool:
    """Hadoop's API in Python words its errors in its own way."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    module = str(trace and trace.tb_frame.f_globals.get("__name__"))
    return module.partition(".")[0] in ("mrcore", "mapred", "mapreduce") and module != "mrcore.jvm"


def get_localized_message(error: Any, /, *, logged: bool = False) -> str | None:
    if hasattr(error, "get_localized_message"):
        return error.get_localized_message()  # type: ignore[no-any-return]
    return get_message(objects.receiver(error), logged=logged)


def to_string(error: Any, /, *, logged: bool = False) -> str:
    if error is None:
        return "null"
    if type(error) is not super and isinstance(type(error).__str__, FunctionType):  # The user's toString.
        return str(error)
    error = objects.receiver(error)
    message = get_localized_message(error, logged=logged)
    return _name(error, logged) + ("" if message is None else f": {message}")


def logged(error: Any, /) -> str:
    """`toString`, for text that goes only to a log."""
    return to_string(error, logged=True)


def _name(error: BaseException, logged: bool) -> str:
    from mrport.java.lang import classes

    return classes.shown_name(java_class(error) or type(error)) if logged else classes.get_name(classes.class_of(error))


def get_cause(error: Any, /) -> Any:
    return error.get_cause() if hasattr(error, "get_cause") else objects.receiver(error).__cause__


def init_cause(error: Any, cause: BaseException | None, /) -> Any:
    error = objects.receiver(error)
    if error.__suppress_context__:  # Python sets this whenever a cause is assigned.
        raise errors.IllegalStateException(UnknownMessage("Can't overwrite cause"), error)
    if cause is error:
        raise errors.IllegalArgumentException("Self-causation not permitted", error)
    error.__cause__ = cause
    return error


def add_suppressed(error: Any, other: BaseException | None, /) -> None:
    if other is error:
        raise errors.IllegalArgumentException("Self-suppression not permitted", other)
    if other is None:
        raise errors.NullPointerException("Cannot suppress a null exception.")
    vars(objects.receiver(error)).setdefault("_suppressed", []).append(other)


def get_suppressed(error: Any, /) -> list[BaseException]:
    return list(vars(objects.receiver(error)).get("_suppressed", ()))


class StackTraceElement(NamedTuple):
    """A frame of the Python. It is good for a log, and for nothing else."""

    method: str
    file: str
    line: int | None

    def __str__(self) -> str:
        return f"{self.method}({self.file}:{self.line})"


def get_stack_trace(error: Any, /) -> list[StackTraceElement]:
    import traceback

    frames = traceback.extract_tb(objects.receiver(error).__traceback__) or traceback.extract_stack()[:-1]
    return [StackTraceElement(frame.name, frame.filename, frame.lineno) for frame in reversed(frames)]


def print_stack_trace(error: Any, out: Any = None, /) -> None:
    """Java's first line, and then the frames of the Python."""
    lines: list[str] = []
    seen: set[int] = set()
    error = objects.receiver(error)
    while not lines or (error is not None and id(error) not in seen):
        lines.append(("Caused by: " if seen else "") + to_string(error, logged=True))
        lines += [f"\tat {frame}" for frame in get_stack_trace(error)]
        seen.add(id(error))
        error = get_cause(error)
    if out is None:
        print(*lines, sep="\n", file=sys.stderr)
    else:
        out.println("\n".join(lines))
