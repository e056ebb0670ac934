"""Running a file in this process, as `python job.py` would. `mrport run` waits on every import here."""

import builtins
import os
import sys
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any


def become(script: str, arguments: list[str]) -> None:
    """Take on the script's command line, and let it import the modules beside it."""
    sys.argv = [script, *arguments]
    if not sys.flags.safe_path:
        del sys.path[0]
    sys.path.insert(0, os.path.dirname(os.path.realpath(script)))


def new_main(path: str) -> dict[str, Any]:
    """The globals of an empty `__main__` for the script at this path.

    runpy will not do, as it takes `__main__` away again while unawaited jobs and exit hooks still need it.
    """
    main = sys.modules["__main__"] = type(sys)("__main__")
    loader = SourceFileLoader("__main__", path)
    vars(main).update(__file__=path, __loader__=loader, __builtins__=builtins, __cached__=None)
    return vars(main)


def execute(script: str, code: CodeType | None = None) -> int:
    """The script's exit status, unless it raises SystemExit itself. `code` is run in place of the file's text."""
    path = os.path.abspath(script)
    main = new_main(path)
    try:
        exec(code or compile(main["__loader__"].get_data(path), path, "exec", dont_inherit=True), main)
    except Exception as error:
        _report(error.with_traceback(error.__traceback__ and error.__traceback__.tb_next))
        return 1
    return 0


def _report(error: Exception) -> None:
    if getattr(sys.excepthook, "__module__", None) in ("sys", "mrcore.errors"):
        from mrcore.errors import format_exception

        sys.stderr.write(format_exception(error))
    else:  # The job has a hook of its own.
        sys.excepthook(type(error), error, error.__traceback__)
