"""Telling whether two jobs wrote the same."""

import enum
import hashlib
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import mapreduce
from mrcore.formats.printing import as_text


class Match(enum.Enum):
    BYTES = "the same files, with the same content once decoded"
    KEYS = "the same, except that the lines of one key may come in any order, as they do on Hadoop"
    RECORDS = "the same lines, in any order and any files"


def files_in(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("[!._]*") if file.is_file())


def stored_form(output: Path) -> tuple[bytes, ...]:
    """Equal for outputs with the very same files. It is much quicker to take than a fingerprint."""
    return tuple(part for file in files_in(output) for part in (_name(file, output).encode(), _file_digest(file)))


def _name(file: Path, output: Path) -> str:
    return re.sub("part-[mr]-", "part-", str(file.relative_to(output)))


def _file_digest(file: Path) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


def fingerprint(output: Path, match: Match) -> object:
    """Equal, within one process, for outputs that match."""
    contents = {_name(file, output): as_text(file, mapreduce.Configuration()) for file in files_in(output)}
    if match is Match.RECORDS:
        return sum(sum(map(hash, _lines(content))) for content in contents.values())
    return {name: _digest(_by_key(text) if match is Match.KEYS else text) for name, text in contents.items()}


def _digest(pieces: Iterable[bytes]) -> bytes:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
    return digest.digest()


def _lines(pieces: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for piece in pieces:
        whole, newline, rest = (rest + piece).rpartition(b"\n")
        yield from io.BytesIO(whole + newline)
    yield rest


def _by_key(pieces: Iterable[bytes]) -> Iterator[bytes]:
    for _, lines in itertools.groupby(_lines(pieces), key=lambda line: line.partition(b"\t")[0]):
        yield b"".join(sorted(lines))
