"""Any output file as text."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator

from mrcore.conf import Configuration
from mrcore.errors import ClassMismatchError, ClassNotFoundException, IOException
from mrcore.formats.codecs import open_input
from mrcore.formats.compression import CHUNK
from mrcore.formats.sequence import files
from mrcore.formats.sequence.header import Header, is_sequence_file
from mrcore.formats.sequence.reading import Loader, unreadable
from mrcore.formats.sequence.scanning import RecordScanner
from mrcore.fs import Path, PathLike
from mrcore.io import Text


def holds_sequence(path: PathLike, conf: Configuration) -> bool:
    with Path(path).get_file_system(conf).open_binary(path) as file:
        return is_sequence_file(file.read(4))


@contextlib.contextmanager
def scanning(path: PathLike, conf: Configuration) -> Iterator[tuple[Header, RecordScanner]]:
    with Path(path).get_file_system(conf).open_binary(path) as file:
        yield files.open_scanner(conf, file, str(path))


def raw_records(scanner: RecordScanner) -> Iterator[tuple[bytes, bytes]]:
    while scanner.scan(sys.maxsize):
        yield scanner.keys[scanner.key_start : scanner.key_end], scanner.values[scanner.value_start : scanner.value_end]


class Printer:
    """Gives the text of a key or value from its bytes, or those bytes in hexadecimal if its class is not loaded."""

    def __init__(self, conf: Configuration, class_name: str, scanner: RecordScanner) -> None:
        self._scanner = scanner
        self._loader: Loader | None
        try:
            self._loader = files.as_objects(conf, class_name, scanner.name)
        except (IOException, ClassMismatchError):
            self._loader = None

    def load(self, data: bytes) -> object:
        """The object, or None if it needs a class that is not loaded."""
        try:
            return self._loader.load(data, 0, len(data)) if self._loader else None
        except (ClassNotFoundException, NotImplementedError, TypeError):  # A map may hold any class, abstract or not.
            return None
        except Exception as error:
            raise unreadable(self._scanner, error)  # noqa: B904

    def text(self, data: bytes) -> bytes:
        item = self.load(data)
        if isinstance(item, Text):
            return item.get_bytes()
        try:
            return data.hex(" ").encode() if item is None else str(item).encode("utf-8", "java-join")
        except (RecursionError, UnicodeError) as error:
            raise unreadable(self._scanner, error)  # noqa: B904


def as_text(path: PathLike, conf: Configuration) -> Iterator[bytes]:
    """A file's content, decompressed. A SequenceFile gives a line for each record, as `hadoop fs -text` does."""
    if not holds_sequence(path, conf):
        with open_input(path, conf) as file:
            yield from iter(lambda: file.read1(CHUNK), b"")  # type: ignore[attr-defined]
        return
    with scanning(path, conf) as (header, scanner):
        keys, values = Printer(conf, header.key_class, scanner), Printer(conf, header.value_class, scanner)
        for key, value in raw_records(scanner):
            yield b"%b\t%b\n" % (keys.text(key), values.text(value))
