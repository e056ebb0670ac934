"""Built-in readers and writers, in the shape that both APIs' classes share."""

from collections.abc import Iterator
from typing import Any

from mrcore.errors import OUR_PACKAGES, IllegalStateException
from mrcore.io import Writable, WritableUtils
from mrcore.io.values import Value
from mrcore.records import Sink, Source


class _Unopened(Source):
    def advance(self) -> bool:
        raise IllegalStateException("This RecordReader is not open: call its initialize, or its base's __init__, first")


class SourceHolder:
    """A RecordReader that is a thin cover over a core source."""

    _source: Source = _Unopened()

    def get_progress(self) -> float:
        return self._source.progress()

    def close(self) -> None:
        self._source.close()


class SinkHolder:
    """A RecordWriter that is a thin cover over a core sink."""

    _sink: Sink

    def write(self, key: Any, value: Any, /) -> None:
        self._sink.write(key, value)

    def close(self, context: object = None, /) -> None:
        self._sink.close()


class PullSource(Source):
    """The records of a user's own reader."""

    def __init__(self, records: Iterator[tuple[Any, Any]], reader: Any) -> None:
        super().__init__()
        self.reader = reader
        self._records = records
        self._progress = 0.0

    def advance(self) -> bool:
        record = next(self._records, None)
        self.key, self.value = record or (None, None)
        if record and self.count.value % 1024 == 1023:  # Asked here, since `progress` is called from another thread.
            self._progress = float(self.reader.get_progress())
        return record is not None

    def progress(self) -> float:
        return self._progress

    def close(self) -> None:
        self.reader.close()


def _is_ours(item: object) -> bool:
    """A user's subclass may override anything, so only our own classes are bypassed."""
    return type(item).__module__.partition(".")[0] in OUR_PACKAGES


def source_within(reader: object) -> Source | None:
    return reader._source if isinstance(reader, SourceHolder) and _is_ours(reader) else None


def sink_within(writer: object) -> Sink | None:
    return writer._sink if isinstance(writer, SinkHolder) and _is_ours(writer) else None


def fill(target: Any, original: Writable) -> None:
    """Make one object hold what another does."""
    if isinstance(original, Value) and type(target) is type(original):
        target._restore(original._content())
    elif target is not original:
        WritableUtils.clone_into(target, original)
