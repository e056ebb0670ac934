"""log4j, commons-logging, slf4j and java.util.logging, over Python's `logging`.

Jobs' loggers are those below `logging.getLogger("job")`, which writes INFO and above to standard error.
"""

from __future__ import annotations

import logging
import re
import sys
from typing import Any, ClassVar

from mrport.java import lang
from mrport.java.lang import throwables

__all__ = ["JdkLevel", "Level", "Logger", "fill", "get_logger"]

_ROOT = "job"


class Level:
    """log4j's."""

    ALL: ClassVar[Any]
    INFO: ClassVar[Any]
    OFF: ClassVar[Any]
    DEBUG: ClassVar[Level]

    def __init__(self, name: str, rank: int, number: int) -> None:
        self.name, self.rank, self.number = name, rank, number

    @classmethod
    def define(cls, **levels: tuple[int, int]) -> None:
        """Each has its rank in Java, and its number in Python."""
        for name, (rank, number) in {"ALL": (-(2**31), 1), "OFF": (2**31 - 1, 100), **levels}.items():
            setattr(cls, name, cls(name, rank, number))

    @classmethod
    def to_level(cls, name: str | None, *default: Level | None) -> Level | None:
        found = vars(cls).get((name or "").upper())
        return found if isinstance(found, Level) else default[0] if default else cls.DEBUG

    def __str__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[object, ...]:
        return getattr, (type(self), self.name)


class JdkLevel(Level):
    def hash_code(self) -> int:
        return self.rank


Level.define(TRACE=(5000, 5), DEBUG=(10000, 10), INFO=(20000, 20), WARN=(30000, 30))
Level.define(ERROR=(40000, 40), FATAL=(50000, 50))
JdkLevel.define(FINEST=(300, 3), FINER=(400, 5), FINE=(500, 10), CONFIG=(700, 15))
JdkLevel.define(INFO=(800, 20), WARNING=(900, 30), SEVERE=(1000, 40))


class _StandardError(logging.Handler):
    """Whatever sys.stderr is at the time."""

    def emit(self, record: logging.LogRecord) -> None:
        name = record.name.partition(".")[2] or "root"
        print(f"{record.level_name} {name}: {self.format(record)}", file=sys.stderr)  # type: ignore[attr-defined]


class Logger:
    """A message is never a format, so `%` is plain text."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.level: Level | None = None
        self._logger = logging.getLogger(f"{_ROOT}.{name}" if name else _ROOT)

    def log(self, level: Level, message: object, error: BaseException | None = None) -> None:
        if self._logger.isEnabledFor(level.number):
            self._logger.log(level.number, _text(message), exc_info=error, extra={"level_name": level.name})

    def trace(self, message: object, error: BaseException | None = None) -> None:
        self.log(vars(Level)["TRACE"], message, error)

    def debug(self, message: object, error: BaseException | None = None) -> None:
        self.log(Level.DEBUG, message, error)

    def info(self, message: object, error: BaseException | None = None) -> None:
        self.log(Level.INFO, message, error)

    def warning(self, message: object, error: BaseException | None = None) -> None:
        self.log(vars(Level)["WARN"], message, error)

    def error(self, message: object, error: BaseException | None = None) -> None:
        self.log(vars(Level)["ERROR"], message, error)

    def fatal(self, message: object, error: BaseException | None = None) -> None:
        self.log(vars(Level)["FATAL"], message, error)

    def is_enabled_for(self, level: Level) -> bool:
        return self._logger.isEnabledFor(level.number)

    def set_level(self, level: Level | None) -> None:
        self.level = level
        self._logger.setLevel(level.number if level else logging.NOTSET)

    def __reduce__(self) -> tuple[object, ...]:
        return get_logger, (self.name,), (self.level,)

    def __setstate__(self, state: tuple[Level | None]) -> None:
        self.set_level(*state)


def _text(value: object) -> str:
    return throwables.to_string(value, logged=True) if isinstance(value, BaseException) else lang.to_string(value)


_loggers: dict[str, Logger] = {}


def get_logger(owner: str | type = "") -> Logger:
    name = owner if isinstance(owner, str) else getattr(owner, "java_name", owner.__qualname__)
    if name not in _loggers:
        _loggers[name] = Logger(name)
    return _loggers[name]


def fill(template: str | None, *values: object) -> str:
    """A message with slf4j's `{}` or java.util.logging's `{0}`. Values that have no place follow it."""
    left = dict(enumerate(values))

    def place(mark: re.Match[str]) -> str:
        number = int(mark[1]) if mark[1] else min(left, default=len(values))
        left.pop(number, None)
        return _text(values[number]) if number < len(values) else mark[0]

    text = re.sub(r"\{([0-9]{0,4})\}", place, lang.to_string(template))
    return " ".join([text, *map(_text, left.values())])


get_logger().set_level(Level.INFO)
logging.getLogger(_ROOT).addHandler(_StandardError())
logging.getLogger(_ROOT).propagate = False
