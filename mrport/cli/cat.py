"""`mrport cat`: output as text."""

import os
import runpy
import sys
from collections.abc import Iterator
from pathlib import Path as LocalPath
from typing import Annotated

import typer

from mrcore.conf import Configuration
from mrcore.errors import HadoopError
from mrcore.formats.inputs import is_visible
from mrcore.formats.printing import as_text, holds_sequence
from mrcore.formats.sequence import MapFile
from mrcore.fs import FileStatus, Path
from mrport.printing import printable


def cat(
    paths: Annotated[list[str], typer.Argument(metavar="PATH", help="A file, a folder or a glob, here or in S3.")],
    classes: Annotated[
        list[LocalPath] | None,
        typer.Option(metavar="FILE.py", exists=True, dir_okay=False, help="Import this file for its Writables."),
    ] = None,
    settings: Annotated[list[str] | None, typer.Option("-D", metavar="KEY=VALUE", help="A setting.")] = None,
) -> None:
    """Print output as text, whether plain, compressed or a SequenceFile."""
    import mapred  # noqa: F401  Each API has Writables of its own.
    import mapreduce  # noqa: F401

    conf = Configuration()
    for name, _, value in (setting.partition("=") for setting in settings or ()):
        conf.set(name, value)
    namespaces = [_import(file) for file in classes or ()]  # noqa: F841  Keeps the classes alive.
    try:
        _print([file for path in paths for file in _files(path, conf)], conf)
    except BrokenPipeError:
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (HadoopError, OSError) as error:
        print(f"mrport cat: {printable(str(error))}", file=sys.stderr)
        raise typer.Exit(1) from None


def _import(file: LocalPath) -> dict[str, object]:
    sys.path.insert(0, str(file.resolve().parent))
    return runpy.run_path(str(file), run_name=file.stem)


def _print(files: list[Path], conf: Configuration) -> None:
    # Its own buffer, since PYTHONUNBUFFERED would make a system call of each record.
    with open(sys.stdout.fileno(), "wb", closefd=False) as out:
        for file in files:
            out.writelines(as_text(file, conf))


def _files(pattern: str, conf: Configuration) -> Iterator[Path]:
    fs = Path(pattern).get_file_system(conf)
    matches = [fs.get_file_status(pattern)] if fs.exists(pattern) else fs.glob_status(pattern, is_visible)
    if not matches:
        raise typer.BadParameter(f"{printable(pattern)} {'does not exist' if matches is None else 'matches no file'}")
    for match in matches:
        yield from _within(match, conf)


def _within(status: FileStatus, conf: Configuration) -> Iterator[Path]:
    path = status.path
    fs, data, index = path.get_file_system(conf), path / MapFile.DATA_FILE_NAME, path / MapFile.INDEX_FILE_NAME
    if not status.directory and (path.is_remote() or fs.is_file(path)):
        yield path
    elif not status.directory:
        raise typer.BadParameter(f"{printable(str(path))} is a pipe or a device; save it to a file first")
    else:
        is_map_file = all(fs.is_file(part) and holds_sequence(part, conf) for part in (data, index))
        for entry in fs.list_status(path, is_visible):
            if not (is_map_file and entry.path == index):
                yield from _within(entry, conf)
