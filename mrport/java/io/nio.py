"""java.nio.file's Path and Files."""

from __future__ import annotations

import contextlib
import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote

from mrcore.errors import IllegalArgumentException, IOException
from mrport.java import lang
from mrport.java.io import errors, inputs
from mrport.java.io.file import File, place_of, remove, temporary_name, tidy
from mrport.java.io.outputs import FileOutputStream
from mrport.java.io.readers import BufferedReader, InputStreamReader
from mrport.java.io.writers import BufferedWriter, OutputStreamWriter
from mrport.java.lang.charsets import UTF_8, Charset

_ERRORS = {
    errno.ENOENT: errors.NoSuchFileException,
    errno.EEXIST: errors.FileExistsException,
    errno.EACCES: errors.AccessDeniedException,
    errno.ENOTEMPTY: errors.DirectoryNotEmptyException,
}


class FileOption(lang.Enum):
    """Those of StandardOpenOption and StandardCopyOption that are supported."""

    READ, WRITE, APPEND, TRUNCATE_EXISTING, CREATE, CREATE_NEW, REPLACE_EXISTING = range(7)


class FilePath:
    def __init__(self, *names: object) -> None:
        self._text = tidy("/".join(filter(None, (str(lang.unbox(name)) for name in names))))
        if "\0" in self._text:
            raise errors.InvalidPathException(f"Nul character not allowed: {self._text}")

    def _names(self) -> list[str]:
        return self._text.lstrip("/").split("/") if self._text != "/" else []

    def is_absolute(self) -> bool:
        return self._text.startswith("/")

    def get_root(self) -> FilePath | None:
        return FilePath("/") if self.is_absolute() else None

    def get_file_name(self) -> FilePath | None:
        return FilePath(self._names()[-1]) if self._names() else None

    def get_parent(self) -> FilePath | None:
        parent = self.to_file().get_parent()
        return FilePath(parent) if parent else None

    def get_name_count(self) -> int:
        return len(self._names())

    def subpath(self, start: int, end: int) -> FilePath:
        if not 0 <= start < end <= self.get_name_count():
            raise IllegalArgumentException
        return FilePath(*self._names()[start:end])

    def get_name(self, place: int) -> FilePath:
        return self.subpath(place, place + 1)

    def starts_with(self, other: object) -> bool:
        start = FilePath(other)
        return start.is_absolute() == self.is_absolute() and self._names()[: start.get_name_count()] == start._names()

    def ends_with(self, other: object) -> bool:
        end = FilePath(other)
        return end == self if end.is_absolute() else self._names()[-end.get_name_count() :] == end._names()

    def resolve(self, other: object) -> FilePath:
        return FilePath(os.path.join(self._text, str(lang.unbox(other))))

    def resolve_sibling(self, other: object) -> FilePath:
        return (self.get_parent() or FilePath()).resolve(other)

    def normalize(self) -> FilePath:
        text = os.path.normpath(self._text)
        return FilePath("" if text == "." else text)

    def relativize(self, other: FilePath) -> FilePath:
        if self.is_absolute() != other.is_absolute():
            raise IllegalArgumentException("'other' is different type of Path")
        if not self._text or self == other:
            return FilePath("" if self._text else other)
        ours, theirs = (list(filter(None, path.normalize()._names())) for path in (self, other))
        while ours and theirs and ours[0] == theirs[0]:
            del ours[0], theirs[0]
        if ".." in ours:
            raise IllegalArgumentException(f"Unable to compute relative  path from {self} to {other}")
        return FilePath(*[".."] * len(ours), *theirs)

    def to_real_path(self) -> FilePath:
        Files.size(self)
        return FilePath(self.to_file().get_canonical_path())

    def to_uri(self) -> Any:
        from mrport.java.net.uri import URI

        return URI("file://" + quote(self.to_file().to_uri().path, "/:@&=+$,;!*'()"))

    def to_absolute_path(self) -> FilePath:
        return FilePath(self.to_file().get_absolute_path())

    def to_file(self) -> File:
        return File(self._text)

    def __fspath__(self) -> str:
        return place_of(self._text or ".")

    def __iter__(self) -> Iterator[FilePath]:
        return map(FilePath, self._names())

    def compare_to(self, other: FilePath) -> int:
        return lang.compare(*(os.fsencode(path._text).decode("latin-1") for path in (self, other)))

    def hash_code(self) -> int:
        return lang.hash_code(os.fsencode(self._text).decode("latin-1"))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FilePath) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self._text


@contextlib.contextmanager
def _java_errors(path: FilePath) -> Iterator[None]:
    try:
        yield
    except IOException:
        raise
    except OSError as error:
        if error.errno in _ERRORS:
            raise _ERRORS[error.errno](str(path)) from None
        raise errors.FileSystemException(f"{path}: {error.strerror}") from None


def _charset_and_options(given: tuple[Any, ...]) -> tuple[Charset, tuple[Any, ...]]:
    return (given[0], given[1:]) if given and isinstance(given[0], Charset) else (UTF_8, given)


class Files:
    @staticmethod
    def new_input_stream(path: FilePath, *options: FileOption) -> inputs.InputStream:
        with _java_errors(path):
            os.close(os.open(path, os.O_RDONLY))
        return inputs.FileInputStream(path)

    @staticmethod
    def new_output_stream(path: FilePath, *options: FileOption) -> FileOutputStream:
        names = {str(option) for option in options} or {"CREATE", "TRUNCATE_EXISTING"}
        if "READ" in names or {"APPEND", "TRUNCATE_EXISTING"} <= names:
            raise IllegalArgumentException(lang.errors.UnknownMessage(f"{names} are not allowed for writing"))
        flags = {"CREATE": os.O_CREAT, "CREATE_NEW": os.O_CREAT | os.O_EXCL, "TRUNCATE_EXISTING": os.O_TRUNC}
        mode = os.O_WRONLY
        for name in names:
            mode |= flags.get(name, 0)
        with _java_errors(path):
            os.close(os.open(path, mode, 0o666))
        return FileOutputStream(path, "APPEND" in names, truncate=False)

    @staticmethod
    def new_buffered_reader(path: FilePath, charset: Charset = UTF_8) -> BufferedReader:
        return BufferedReader(InputStreamReader(Files.new_input_stream(path), charset, strict=True))

    @staticmethod
    def new_buffered_writer(path: FilePath, *rest: Any) -> BufferedWriter:
        charset, options = _charset_and_options(rest)
        return BufferedWriter(OutputStreamWriter(Files.new_output_stream(path, *options), charset, strict=True))

    @staticmethod
    def read_all_bytes(path: FilePath) -> bytearray:
        with Files.new_input_stream(path) as stream:
            return inputs.read_bytes(stream)

    @staticmethod
    def read_string(path: FilePath, charset: Charset = UTF_8) -> str:
        with Files.new_buffered_reader(path, charset) as reader:
            return lang.strings.joined("".join(iter(reader.read_some, "")))

    @staticmethod
    def read_all_lines(path: FilePath, charset: Charset = UTF_8) -> list[str]:
        with Files.new_buffered_reader(path, charset) as reader:
            return list(iter(reader.read_line, None))

    @staticmethod
    def write(path: FilePath, data: bytes, *options: FileOption) -> FilePath:
        with Files.new_output_stream(path, *options) as out:
            out.write(data)
        return path

    @staticmethod
    def write_string(path: FilePath, text: object, *rest: Any) -> FilePath:
        with Files.new_buffered_writer(path, *rest) as out:
            out.append(lang.unbox(text))
        return path

    @staticmethod
    def write_lines(path: FilePath, lines: Iterable[object], *rest: Any) -> FilePath:
        return Files.write_string(path, "".join(f"{lang.to_string(line)}\n" for line in lines), *rest)

    @staticmethod
    def size(path: FilePath) -> int:
        with _java_errors(path):
            return os.path.getsize(path)

    @staticmethod
    def create_file(path: FilePath) -> FilePath:
        return Files.write(path, b"", FileOption.CREATE_NEW)

    @staticmethod
    def create_directory(path: FilePath) -> FilePath:
        with _java_errors(path):
            os.mkdir(path)
        return path

    @staticmethod
    def create_directories(path: FilePath) -> FilePath:
        """As on JDK 17, the result is absolute if a parent had to be made."""
        has_parent = os.path.isdir(path.to_absolute_path().get_parent() or "/")
        with _java_errors(path):
            os.makedirs(path, exist_ok=True)
        return path if has_parent else path.to_absolute_path()

    @staticmethod
    def create_temp_file(folder: object, prefix: str | None, suffix: str | None) -> FilePath:
        path = FilePath(folder, temporary_name(prefix, suffix))
        with _java_errors(path):
            os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
        return path

    @staticmethod
    def create_temp_directory(folder: object, prefix: str | None) -> FilePath:
        path = FilePath(folder, temporary_name(prefix, ""))
        with _java_errors(path):
            os.mkdir(path, 0o700)
        return path

    @staticmethod
    def delete(path: FilePath) -> None:
        with _java_errors(path):
            remove(os.fspath(path))

    @staticmethod
    def delete_if_exists(path: FilePath) -> bool:
        if exists := os.path.lexists(path):
            Files.delete(path)
        return exists

    @staticmethod
    def _make_way(source: FilePath, target: FilePath, options: tuple[FileOption, ...]) -> bool:
        """Whether there is anything to do."""
        Files.size(source)
        if not os.path.lexists(target):
            return True
        if os.path.exists(target) and os.path.samefile(source, target):
            return False
        if FileOption.REPLACE_EXISTING not in options:
            raise errors.FileExistsException(str(target))
        return Files.delete_if_exists(target)

    @staticmethod
    def copy(source: FilePath, target: FilePath, *options: FileOption) -> FilePath:
        if Files._make_way(source, target, options):
            with _java_errors(target):
                os.mkdir(target) if os.path.isdir(source) else shutil.copy(source, target)
        return target

    @staticmethod
    def copy_stream(stream: Any, target: FilePath, *options: FileOption) -> int:
        if FileOption.REPLACE_EXISTING in options:
            Files.delete_if_exists(target)
        with Files.new_output_stream(target, FileOption.CREATE_NEW) as out:
            return inputs.transfer(stream, out)

    @staticmethod
    def move(source: FilePath, target: FilePath, *options: FileOption) -> FilePath:
        if Files._make_way(source, target, options):
            with _java_errors(target):
                shutil.move(os.fspath(source), os.fspath(target))
        return target

    @staticmethod
    def list(path: FilePath) -> Iterator[FilePath]:
        if os.path.isfile(path):
            raise errors.NotDirectoryException(str(path))
        with _java_errors(path):
            return map(path.resolve, os.listdir(path))

    @staticmethod
    def walk(path: FilePath, depth: int = 2**31 - 1) -> Iterator[FilePath]:
        Files.size(path)
        return _walk(path, depth)


def _walk(path: FilePath, depth: int) -> Iterator[FilePath]:
    yield path
    if depth > 0 and os.path.isdir(path) and not os.path.islink(path):
        for child in Files.list(path):
            yield from _walk(child, depth - 1)
