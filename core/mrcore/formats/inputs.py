"""What both FileInputFormats do: keeping a job's input paths, and listing the files in them."""

import os
import re
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from mrcore import reflection
from mrcore.conf import Configuration
from mrcore.errors import InvalidInputException, IOException
from mrcore.formats.splits import FileSplit
from mrcore.fs import FileStatus, Path, PathFilter, PathLike, glob
from mrcore.settings import StaticSettings, job_path

INPUT_DIR = "mapreduce.input.fileinputformat.inputdir"
RECURSIVE = "mapreduce.input.fileinputformat.input.dir.recursive"
IGNORE_FOLDERS = "mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs"
PATH_FILTER = "mapreduce.input.pathFilter.class"
SPLIT_MINSIZE = "mapreduce.input.fileinputformat.split.minsize"
SPLIT_MAXSIZE = "mapreduce.input.fileinputformat.split.maxsize"


class InputPaths(StaticSettings):
    INPUT_DIR = INPUT_DIR
    INPUT_DIR_RECURSIVE = RECURSIVE
    SPLIT_MINSIZE = SPLIT_MINSIZE
    SPLIT_MAXSIZE = SPLIT_MAXSIZE

    @classmethod
    def add_input_path(cls, job: Any, path: PathLike) -> None:
        conf = cls._conf_of(job)
        escaped = re.sub(r"([\\,])", r"\\\1", str(job_path(conf, path)))
        conf.set(INPUT_DIR, ",".join(filter(None, [conf.get_raw(INPUT_DIR), escaped])))

    @classmethod
    def add_input_paths(cls, job: Any, paths: PathLike) -> None:
        """A str may list several, between commas."""
        several = isinstance(paths, str) and not os.path.exists(paths)
        for path in glob.split_commas(str(paths)) if several else [paths]:
            cls.add_input_path(job, path)

    @classmethod
    def set_input_paths(cls, job: Any, *paths: PathLike | list[PathLike]) -> None:
        cls._conf_of(job).unset(INPUT_DIR)
        for given in paths:
            for path in given if isinstance(given, (list, tuple)) else [given]:
                cls.add_input_paths(job, path)

    @classmethod
    def get_input_paths(cls, job: Any) -> list[Path]:
        return input_paths(cls._conf_of(job))

    @classmethod
    def set_input_path_filter(cls, job: Any, path_filter: type[PathFilter]) -> None:
        cls._conf_of(job).set_class(PATH_FILTER, path_filter, PathFilter)

    @classmethod
    def get_input_path_filter(cls, job: Any) -> PathFilter | None:
        return _path_filter(cls._conf_of(job))

    @classmethod
    def set_input_dir_recursive(cls, job: Any, recursive: bool) -> None:
        cls._conf_of(job).set_boolean(RECURSIVE, recursive)

    @classmethod
    def get_input_dir_recursive(cls, job: Any) -> bool:
        return cls._conf_of(job).get_boolean(RECURSIVE, False)

    def list_status(self, job: Any, /) -> list[FileStatus]:
        return list_inputs(self._conf_of(job))

    def make_split(self, path: Path, start: int, length: int, hosts: object, in_memory: object = None, /) -> FileSplit:
        return FileSplit(path, start, length, hosts)


def input_paths(conf: Configuration) -> list[Path]:
    escaped = re.findall(r"(?:\\.|[^,])+", conf.get(INPUT_DIR, ""), re.DOTALL)
    return [Path(re.sub(r"\\([\\,])", r"\1", text)) for text in escaped]


def _path_filter(conf: Configuration) -> PathFilter | None:
    cls = conf.get_class(PATH_FILTER, None, PathFilter)
    return reflection.new_instance(cls, conf) if cls else None


def is_visible(path: Path) -> bool:
    return not path.get_name().startswith(("_", "."))


def list_inputs(
    conf: Configuration, stand_in: Callable[[Path], FileStatus | None] = lambda folder: None
) -> list[FileStatus]:
    """Every input file. All the paths that give none are reported together.

    `stand_in` may give the file to read in place of a folder within the input.
    """
    paths, own_filter = input_paths(conf), _path_filter(conf)
    if not paths:
        raise IOException("No input paths specified in job; call FileInputFormat.add_input_path")

    def accept(path: Path) -> bool:
        return is_visible(path) and (own_filter is None or own_filter.accept(path))

    def files_in(folder: Path) -> Iterator[FileStatus]:
        for entry in folder.get_file_system(conf).list_status(folder, accept):
            if not entry.directory:
                yield entry
            elif conf.get_boolean(RECURSIVE, False):
                yield from files_in(entry.path)
            elif not conf.get_boolean(IGNORE_FOLDERS, False):
                yield stand_in(entry.path) or _refuse_folder(entry.path)

    files, problems = [], []
    for path in paths:
        matches = path.get_file_system(conf).glob_status(path, accept)
        if not matches:
            problems.append(_missing(path, conf) if matches is None else f"Input Pattern {path} matches 0 files")
        for match in matches or []:
            files += list(files_in(match.path)) if match.directory else [match]
    if problems:
        raise InvalidInputException("\n".join(problems))
    for file in files:
        if not (file.path.is_remote() or file.path.get_file_system(conf).is_file(file.path)):
            raise InvalidInputException(f"Not a file: {file.path}; a pipe or device cannot be split, so save it first")
    return files


def _refuse_folder(path: Path) -> NoReturn:
    raise IOException(f"Not a file: {path}; set {RECURSIVE}=true to read folders within the input")


def _missing(path: Path, conf: Configuration) -> str:
    hidden = path.get_file_system(conf).exists(path)
    return f"Input path does not exist: {path}" + hidden * " (the path filter, or a leading _ or dot, hides it)"
