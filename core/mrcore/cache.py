"""The distributed cache: files and archives that a job's tasks find in their working folder."""

from __future__ import annotations

import contextlib
import os
import posixpath
import shutil
from collections.abc import Iterable, Iterator, Sequence

import attrs

from mrcore.conf import Configuration
from mrcore.errors import FileNotFoundException, IllegalArgumentException, IOException
from mrcore.fs import URI, FileStatus, FileSystem, Path, PathLike, logins
from mrcore.fs.filesystem import qualified_in
from mrcore.fs.path import home

_ZIPS = (".zip", ".jar")
_TARS = (".tar", ".tar.gz", ".tgz")


@attrs.frozen
class Kind:
    """The settings that list the cache's files, or its archives."""

    word: str

    @property
    def listed(self) -> str:
        return f"mapreduce.job.cache.{self.word}"

    @property
    def option(self) -> str:
        return f"tmp{self.word}"

    @property
    def local(self) -> str:
        return f"mapreduce.job.cache.local.{self.word}"

    @property
    def times(self) -> str:
        return f"{self.listed}.timestamps"

    @property
    def class_path(self) -> str:
        return f"mapreduce.job.classpath.{self.word}"

    def get(self, conf: Configuration) -> list[URI] | None:
        return [logins.taken_out(URI(text)) for text in conf.get_string_collection(self.listed)] or None

    def set(self, conf: Configuration, entries: Iterable[PathLike]) -> None:
        conf.set(self.listed, ",".join(str(address_of(entry)).replace(",", "%2C") for entry in entries))

    def add(self, conf: Configuration, entry: PathLike) -> None:
        self.set(conf, [*(self.get(conf) or []), entry])

    def add_to_class_path(self, conf: Configuration, entry: PathLike) -> None:
        _append(conf, self.class_path, str(entry))
        self.add(conf, entry)


FILES, ARCHIVES = Kind("files"), Kind("archives")


def address_of(entry: PathLike) -> URI:
    """A name may end in #link. If a file has that very name, or those very % signs, it is taken as it stands."""
    if isinstance(entry, URI):
        return logins.taken_out(entry)
    text = str(entry)
    name, _, link = text.rpartition("#")
    if isinstance(entry, Path) and entry.is_remote() and not name:
        return entry.to_uri()
    for path, fragment in ((text, None), (name, link)):
        if path and os.path.exists(path):
            return URI.of(None, None, path, fragment)
    return logins.taken_out(URI(text))


def paths_in(conf: Configuration, key: str) -> list[Path] | None:
    return [Path(name) for name in conf.get_string_collection(key)] or None


def _append(conf: Configuration, key: str, names: str) -> None:
    conf.set(key, ",".join(filter(None, [conf.get(key), names])))


class DistributedCache:
    """As in Java, the getters give None when there is nothing."""

    CACHE_FILES, CACHE_ARCHIVES = FILES.listed, ARCHIVES.listed
    CACHE_LOCALFILES, CACHE_LOCALARCHIVES = FILES.local, ARCHIVES.local
    CACHE_FILES_TIMESTAMPS, CACHE_ARCHIVES_TIMESTAMPS = FILES.times, ARCHIVES.times

    @staticmethod
    def add_cache_file(entry: PathLike, conf: Configuration) -> None:
        FILES.add(conf, entry)

    @staticmethod
    def add_cache_archive(entry: PathLike, conf: Configuration) -> None:
        ARCHIVES.add(conf, entry)

    @staticmethod
    def set_cache_files(entries: Iterable[PathLike], conf: Configuration) -> None:
        FILES.set(conf, entries)

    @staticmethod
    def set_cache_archives(entries: Iterable[PathLike], conf: Configuration) -> None:
        ARCHIVES.set(conf, entries)

    @staticmethod
    def add_file_to_class_path(entry: PathLike, conf: Configuration, fs: object = None) -> None:
        FILES.add_to_class_path(conf, entry)

    @staticmethod
    def add_archive_to_class_path(entry: PathLike, conf: Configuration, fs: object = None) -> None:
        ARCHIVES.add_to_class_path(conf, entry)

    get_cache_files = staticmethod(FILES.get)
    get_cache_archives = staticmethod(ARCHIVES.get)

    @staticmethod
    def get_local_cache_files(conf: Configuration) -> list[Path] | None:
        return paths_in(conf, FILES.local)

    @staticmethod
    def get_local_cache_archives(conf: Configuration) -> list[Path] | None:
        return paths_in(conf, ARCHIVES.local)

    @staticmethod
    def get_file_class_paths(conf: Configuration) -> list[Path] | None:
        return paths_in(conf, FILES.class_path)

    @staticmethod
    def get_archive_class_paths(conf: Configuration) -> list[Path] | None:
        return paths_in(conf, ARCHIVES.class_path)

    @staticmethod
    def get_file_timestamps(conf: Configuration) -> list[int] | None:
        return [int(time) for time in conf.get_string_collection(FILES.times)] or None

    @staticmethod
    def get_archive_timestamps(conf: Configuration) -> list[int] | None:
        return [int(time) for time in conf.get_string_collection(ARCHIVES.times)] or None

    @staticmethod
    def set_local_files(conf: Configuration, names: str) -> None:
        conf.set(FILES.local, names)

    @staticmethod
    def set_local_archives(conf: Configuration, names: str) -> None:
        conf.set(ARCHIVES.local, names)

    @staticmethod
    def add_local_files(conf: Configuration, names: str) -> None:
        _append(conf, FILES.local, names)

    @staticmethod
    def add_local_archives(conf: Configuration, names: str) -> None:
        _append(conf, ARCHIVES.local, names)

    @staticmethod
    def get_file_status(conf: Configuration, entry: PathLike) -> FileStatus:
        return FileSystem.get(entry, conf).get_file_status(entry)

    @staticmethod
    def get_timestamp(conf: Configuration, entry: PathLike) -> int:
        return DistributedCache.get_file_status(conf, entry).modification_time

    @staticmethod
    def create_symlink(conf: Configuration) -> None:
        """Links are always made."""

    @staticmethod
    def get_symlink(conf: Configuration) -> bool:
        return True

    @staticmethod
    def check_uris(files: Sequence[URI] | None, archives: Sequence[URI] | None) -> bool:
        """Whether each has a link name of its own."""
        names = [(entry.fragment or "").lower() for entry in (*(files or ()), *(archives or ()))]
        return all(names) and len(set(names)) == len(names)


@attrs.frozen
class Entry:
    kind: Kind
    status: FileStatus
    """As it was at submit."""
    link: str


def entries(conf: Configuration) -> list[Entry]:
    """What a job caches, checked at submit. Those given with -files and -archives join the others."""
    found = []
    for kind in (FILES, ARCHIVES):
        for given in conf.get_string_collection(kind.option):
            address = Path(address_of(given)).make_qualified().to_uri()
            name = posixpath.basename(address.path)
            kind.add(conf, URI.of(address.scheme, address.authority, address.path, address.fragment or name))
        conf.unset(kind.option)
        if listed := [_entry(kind, address, conf) for address in kind.get(conf) or []]:
            conf.set(kind.times, ",".join(str(entry.status.modification_time) for entry in listed))
            found += listed
    return found


def _entry(kind: Kind, address: URI, conf: Configuration) -> Entry:
    source = qualified_in(conf, Path(address.scheme, address.authority, address.path))
    link = address.fragment or source.get_name()
    if "/" in link or "\0" in link or link in ("", ".", ".."):
        raise IllegalArgumentException(f"The link name of {address}, in the distributed cache, must be a bare name")
    fs = FileSystem.get(address, conf)
    if not (fs.is_file(source) or fs.is_directory(source)):
        raise FileNotFoundException(f"File {source}, in the distributed cache, does not exist")
    return Entry(kind, fs.get_file_status(source), link)


@attrs.frozen
class Links:
    """The tasks' working folder. It shows the cached files, and behind them all that the driver's folder holds."""

    folder: str
    driver_folder: str
    names: frozenset[str]
    copies: Sequence[str]
    """One for each entry of the cache."""

    def keep_new_files(self) -> None:
        """What tasks wrote under relative names goes where it would have gone in a job without a cache."""
        for entry in list(os.scandir(self.folder)):
            if not entry.is_symlink() and entry.name not in self.names:
                target = os.path.join(self.driver_folder, entry.name)
                if entry.is_dir() and os.path.isdir(target):  # Made since submit, as by another job.
                    shutil.copytree(entry.path, target, symlinks=True, copy_function=shutil.move, dirs_exist_ok=True)
                else:
                    shutil.move(entry.path, target)

    @contextlib.contextmanager
    def entered(self) -> Iterator[None]:
        before = home.folder, home.links
        home.folder, home.links = home.folder or os.getcwd(), self.names
        try:
            with contextlib.chdir(self.folder):
                yield
        finally:
            home.folder, home.links = before


def localize(cached: Sequence[Entry], conf: Configuration, scratch: str) -> Links:
    """Copy or unpack each entry once, for all the job's tasks, which so cannot harm the originals."""
    copies = [_copy(entry, conf, os.path.join(scratch, f"cache-{number}")) for number, entry in enumerate(cached)]
    return link(cached, copies, conf, scratch)


def link(cached: Sequence[Entry], copies: Sequence[str], conf: Configuration, scratch: str) -> Links:
    """Make the working folder, and name the copies in the configuration."""
    folder, driver_folder = os.path.join(scratch, "work"), os.getcwd()
    for kind in {entry.kind for entry in cached}:
        conf.set(kind.local, ",".join(copy for entry, copy in zip(cached, copies, strict=True) if entry.kind == kind))
    # Of two entries with one link name the first has it, as on Hadoop.
    links = {entry.link: copy for entry, copy in reversed(list(zip(cached, copies, strict=True)))}
    visible = os.listdir(driver_folder) if os.access(driver_folder, os.R_OK) else []
    targets = {name: os.path.join(driver_folder, name) for name in visible} | links
    os.mkdir(folder)
    for name, target in targets.items():
        os.symlink(target, os.path.join(folder, name))
    return Links(folder, driver_folder, frozenset(links), copies)


def _copy(entry: Entry, conf: Configuration, folder: str) -> str:
    source = entry.status.path
    name, fs = source.get_name(), source.get_file_system(conf)
    copy = Path("file", None, folder).child(name.replace(",", "_"))  # The setting that lists them is cut at commas.
    if entry.kind == ARCHIVES and name.lower().endswith(_ZIPS + _TARS) and entry.status.is_file():
        _unpack(source, copy.local(), conf)
    else:
        fs.copy_to_local_file(source, copy)
        for status in fs.get_local(conf).list_files(copy, True):
            os.chmod(status.path, 0o555)  # As on Hadoop, so that a script can be run.
    before, now = entry.status, fs.get_file_status(source)
    if before.is_file() and (now.modification_time, now.length) != (before.modification_time, before.length):
        raise IOException(f"{source}, in the distributed cache, was changed after the job was submitted")
    return copy.local()


def _unpack(source: Path, folder: str, conf: Configuration) -> None:
    from mrcore.fs.archives import Unpacker

    unpacker, is_zip = Unpacker(folder, conf), source.get_name().lower().endswith(_ZIPS)
    if not source.is_remote():
        unpacker.unpack(source.local(), is_zip=is_zip)
        return
    fetched = f"{folder}.fetched"
    source.get_file_system(conf).copy_to_local_file(source, Path("file", None, fetched))
    unpacker.unpack(fetched, is_zip=is_zip, name=str(source))
    os.remove(fetched)
