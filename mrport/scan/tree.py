"""Scanning a file or a folder, in both languages."""

from collections.abc import Sequence
from pathlib import Path

from mrport.findings import Finding
from mrport.garbage import collecting_seldom
from mrport.port.java import JavaError
from mrport.port.java.source import codec
from mrport.port.java.tree import files_below
from mrport.scan.java import scan_java
from mrport.scan.report import LANGUAGES, Scan
from mrport.verify.errors import UsageError


@collecting_seldom()
def scan(path: Path, encoding: str | None = None, languages: Sequence[str] = LANGUAGES) -> Scan:
    """`encoding` is that of the Java files, and `languages` the ports to try on them."""
    if not path.exists():
        raise UsageError(f"{path} does not exist")
    try:
        codec(encoding)
        if path.is_dir():
            return _scan_folder(path, encoding, languages)
        if path.is_file() and path.suffix == ".java":
            return scan_java(path, encoding, languages)
    except JavaError as error:
        raise UsageError(str(error)) from None
    if path.is_file() and path.suffix == ".py":
        return _scan_python(path.parent, [path])
    raise UsageError(f"{path} is not a .java file, a .py file or a folder")


def _scan_folder(folder: Path, encoding: str | None, languages: Sequence[str]) -> Scan:
    closed: list[OSError] = []
    scripts = list(files_below(folder, ".py", on_error=closed.append))
    if closed and Path(closed[0].filename) == folder:
        raise closed[0]
    unread = Scan(unread=tuple(Finding(str(error.filename), 0, f"{error.strerror}.") for error in closed))
    return (
        unread
        + scan_java(folder, encoding, languages)
        + (_scan_python(folder, scripts) if any(map(_may_use_api, scripts)) else Scan())
    )


def _may_use_api(script: Path) -> bool:
    try:
        with script.open("rb") as lines:
            return any(b"mapred" in line and b"import" in line for line in lines)
    except OSError:
        return True  # So that it is reported.


def _scan_python(root: Path, files: list[Path]) -> Scan:
    from mrport.scan.python import scan_python  # LibCST takes a while to load.

    return scan_python(root, files)
