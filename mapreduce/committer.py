"""Output committers."""

from __future__ import annotations

from mapreduce.context import JobContext
from mrcore.formats.outputs import output_path, work_path
from mrcore.fs import Path, PathLike
from mrcore.fs.filesystem import qualified_in
from mrcore.task.committers import Committer, FileCommitter


class OutputCommitter(Committer):
    """From an output format's `get_output_committer`. Its job hooks run once, and its task hooks in each attempt."""


class PathOutputCommitter(OutputCommitter):
    """One that says where its tasks write."""

    def __init__(self, output: PathLike | None, context: JobContext) -> None:
        self.__conf = context.get_configuration()
        self.__output = qualified_in(self.__conf, output) if output else None

    def get_output_path(self) -> Path | None:
        return self.__output or output_path(self.__conf)

    def has_output_path(self) -> bool:
        return self.get_output_path() is not None

    def get_work_path(self) -> Path:
        return work_path(self.__conf)

    def _own_output_path(self) -> Path | None:
        return self.__output

    def _own_work_path(self) -> Path | None:
        return self.get_work_path()


class FileOutputCommitter(FileCommitter, PathOutputCommitter):
    pass
