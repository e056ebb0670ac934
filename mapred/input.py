"""Input formats and record readers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Generic

from mapred.conf import JobConf
from mapred.context import K1, V1, Reporter
from mapred.tasks import JobConfigurable
from mrcore.conf import Configuration
from mrcore.formats import inputs, sized, text
from mrcore.formats.access import PullSource, SourceHolder, fill, source_within
from mrcore.formats.codecs import codec_for, is_splittable
from mrcore.formats.splits import FileSplit, InputSplit, cut_files
from mrcore.fs import FileSystem, Path
from mrcore.io import BytesWritable, LongWritable, Text
from mrcore.lib.copies import snapshot
from mrcore.records import Source


class RecordReader(Generic[K1, V1]):
    def next(self, key: K1, value: V1, /) -> bool:
        """Fill the objects with the next record, if there is one."""
        raise NotImplementedError(f"{type(self).__name__} must define next(self, key, value)")

    def create_key(self) -> K1:
        raise NotImplementedError(f"{type(self).__name__} must define create_key(self)")

    def create_value(self) -> V1:
        raise NotImplementedError(f"{type(self).__name__} must define create_value(self)")

    def get_pos(self) -> int:
        return 0

    def get_progress(self) -> float:
        return 0.0

    def close(self) -> None:
        pass

    def __iter__(self) -> Iterator[tuple[K1, V1]]:
        """The records that are still to come, each in objects of its own."""
        return records_of(self)


def records_of(reader: RecordReader[Any, Any]) -> Iterator[tuple[Any, Any]]:
    # A reader may count on getting the same objects back, say to number lines, so those are kept and copied.
    key, value = reader.create_key(), reader.create_value()
    while reader.next(key, value):
        yield snapshot(key), snapshot(value)


def as_source(reader: RecordReader[Any, Any]) -> Source:
    source = source_within(reader) or PullSource(records_of(reader), reader)
    source.reader = reader
    return source


class SourceReader(SourceHolder, RecordReader[K1, V1]):
    """The base of the built-in readers, which open a core source."""

    def next(self, key: K1, value: V1, /) -> bool:
        found = self._source.advance()
        if found:
            fill(key, self._source.key)
            fill(value, self._source.value)
        return found

    def get_pos(self) -> int:
        return self._source.position()


class LineRecordReader(SourceReader[LongWritable, Text]):
    def __init__(self, job: Configuration, split: FileSplit, record_delimiter: bytes | None = None) -> None:
        self._source = text.open_lines(job, split, record_delimiter or b"", key_skips=False)

    def create_key(self) -> LongWritable:
        return LongWritable()

    def create_value(self) -> Text:
        return Text()


class KeyValueLineRecordReader(SourceReader[Text, Text]):
    def __init__(self, job: Configuration, split: FileSplit) -> None:
        self._source = text.open_key_values(job, split)

    def create_key(self) -> Text:
        return Text()

    def create_value(self) -> Text:
        return Text()


class FixedLengthRecordReader(SourceReader[LongWritable, BytesWritable]):
    def __init__(self, job: Configuration, split: FileSplit, record_length: int) -> None:
        self._source = sized.open_fixed(job, split, record_length)

    def create_key(self) -> LongWritable:
        return LongWritable()

    def create_value(self) -> BytesWritable:
        return BytesWritable()


class InputFormat(Generic[K1, V1]):
    _required = ("get_splits", "get_record_reader")
    _foreign: ClassVar = {"create_record_reader": "get_record_reader(self, split, job, reporter)"}

    def get_splits(self, job: JobConf, num_splits: int, /) -> Sequence[InputSplit]:
        raise NotImplementedError

    def get_record_reader(self, split: Any, job: JobConf, reporter: Reporter, /) -> RecordReader[K1, V1]:
        raise NotImplementedError


class FileInputFormat(inputs.InputPaths, InputFormat[K1, V1]):
    _job_class = JobConf
    _min_split_size = 1

    def is_splitable(self, fs: FileSystem, path: Path, /) -> bool:
        return True

    def set_min_split_size(self, size: int) -> None:
        self._min_split_size = size

    def compute_split_size(self, goal_size: int, min_size: int, block_size: int, /) -> int:
        return max(min_size, min(goal_size, block_size))

    def get_splits(self, job: JobConf, num_splits: int, /) -> list[InputSplit]:
        files = self.list_status(job)
        goal = sum(file.length for file in files) // (num_splits or 1)
        least = max(job.get_long(inputs.SPLIT_MINSIZE, 1), self._min_split_size)
        return list(
            cut_files(
                files,
                lambda path: self.is_splitable(path.get_file_system(job), path),
                lambda block: self.compute_split_size(goal, least, block),
                self.make_split,
            )
        )


class LineInputFormat(FileInputFormat[K1, V1], JobConfigurable):
    """The base of the formats that read lines."""

    def is_splitable(self, fs: FileSystem, path: Path, /) -> bool:
        return is_splittable(path, fs.get_conf())


class TextInputFormat(LineInputFormat[LongWritable, Text]):
    def get_record_reader(self, split: Any, job: JobConf, reporter: Reporter, /) -> RecordReader[LongWritable, Text]:
        return LineRecordReader(job, split, text.delimiter_of(job))


class KeyValueTextInputFormat(LineInputFormat[Text, Text]):
    def get_record_reader(self, split: Any, job: JobConf, reporter: Reporter, /) -> RecordReader[Text, Text]:
        return KeyValueLineRecordReader(job, split)


class NLineInputFormat(sized.LineCounts, FileInputFormat[LongWritable, Text], JobConfigurable):
    def get_splits(self, job: JobConf, num_splits: int, /) -> list[InputSplit]:
        return self._line_splits(job, self.list_status(job))

    def get_record_reader(self, split: Any, job: JobConf, reporter: Reporter, /) -> RecordReader[LongWritable, Text]:
        return LineRecordReader(job, split)


class FixedLengthInputFormat(sized.RecordLengths, FileInputFormat[LongWritable, BytesWritable], JobConfigurable):
    def is_splitable(self, fs: FileSystem, path: Path, /) -> bool:
        return codec_for(path, fs.get_conf()) is None

    def get_record_reader(
        self, split: Any, job: JobConf, reporter: Reporter, /
    ) -> RecordReader[LongWritable, BytesWritable]:
        return FixedLengthRecordReader(job, split, self.get_record_length(job))
