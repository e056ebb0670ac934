"""Saying why a task failed: the job's file and line, the input and the record."""

import traceback
from typing import Any

from mrcore.errors import format_exception, restated
from mrcore.formats.splits import FileSplit
from mrcore.fs.path import Path, home
from mrcore.io import Text
from mrcore.shipping.owners import is_library_file
from mrcore.task.attempt import Attempt

_LONGEST_RECORD = 300


def describe_failure(error: BaseException, attempt: Attempt) -> str:
    error = restated(error)
    trace = format_exception(error)
    frames = traceback.extract_tb(error.__traceback__)
    blamed = [
        frame for frame in frames if not is_library_file(frame.filename) and frame.filename != "<string>"
    ] or frames
    place = f"{_short(blamed[-1].filename)}:{blamed[-1].lineno}: " if blamed else ""
    lines = [f"{place}{type(error).__name__}: {error}".removesuffix(": ")]
    lines += [f"  {name}: {text}" for name, text in whereabouts(attempt).items()]
    if frames or error.__cause__ or error.__context__:
        lines.append(trace.rstrip())
    return "\n".join(lines)


def whereabouts(attempt: Attempt) -> dict[str, str]:
    split, record = attempt.split, attempt.describe()
    found = {}
    if split is not None:
        found["input"] = _file_name(split.get_path()) if isinstance(split, FileSplit) else str(split)
    if "offset" in record:
        found["input"] = f"{found.get('input', '')}, offset {record.pop('offset')}"
    return found | {name: _shown(item) for name, item in record.items()}


def _shown(item: Any) -> str:
    try:
        text = str(item)
    except Exception:  # The fault may be in that very method.
        return f"(a {type(item).__name__} that cannot be printed)"
    shown = text[:_LONGEST_RECORD]
    shown = repr(shown) if isinstance(item, Text) or not shown.isprintable() else shown
    return shown if len(text) <= _LONGEST_RECORD else f"{shown}... ({len(text)} characters)"


def _file_name(path: Path) -> str:
    return str(path) if path.is_remote() else _short(path.to_uri().path)


def _short(path: str) -> str:
    return path.removeprefix(home.base_for(".").rstrip("/") + "/")
