"""What both APIs' SequenceFileInputFilter does: passing on only the records whose keys a filter accepts."""

from __future__ import annotations

from typing import Any

from mrcore import reflection
from mrcore.conf import Configuration, Configured
from mrcore.errors import IllegalArgumentException
from mrcore.io import BinaryComparable, MD5Hash, Text
from mrcore.lib import regex
from mrcore.records import Source
from mrcore.settings import StaticSettings

FILTER_CLASS = "mapreduce.input.sequencefileinputfilter.class"
FREQUENCY = "mapreduce.input.sequencefileinputfilter.frequency"
REGEX = "mapreduce.input.sequencefileinputfilter.regex"


class Filter(Configured):
    def accept(self, key: Any, /) -> bool:
        raise NotImplementedError(f"{type(self).__name__} must define accept(self, key)")


class RegexFilter(Filter):
    """Accepts a key whose whole text matches a Java pattern."""

    @staticmethod
    def set_pattern(conf: Configuration, pattern: str) -> None:
        conf.set(REGEX, pattern)

    def set_conf(self, conf: Configuration, /) -> None:
        super().set_conf(conf)
        if REGEX not in conf:
            raise IllegalArgumentException(f"{REGEX} is not set; call RegexFilter.set_pattern")
        self._regex = regex.compiled(conf[REGEX])

    def accept(self, key: Any, /) -> bool:
        engine, text = self._regex.prepared(str(key))
        return engine.fullmatch(text) is not None


class _Sampling(Filter):
    @staticmethod
    def set_frequency(conf: Configuration, frequency: int) -> None:
        conf.set_int(FREQUENCY, frequency)

    def set_conf(self, conf: Configuration, /) -> None:
        super().set_conf(conf)
        self._frequency = conf.get_int(FREQUENCY, 10)
        if self._frequency <= 0:
            raise IllegalArgumentException(f"{FREQUENCY} must be above zero, not {self._frequency}")


class PercentFilter(_Sampling):
    """Accepts a split's first record, and then one in every so many."""

    _seen = -1

    def accept(self, key: Any, /) -> bool:
        self._seen += 1
        return self._seen % self._frequency == 0


class MD5Filter(_Sampling):
    """Accepts about one key in so many, by its hash."""

    def accept(self, key: Any, /) -> bool:
        data = key.get_bytes() if isinstance(key, BinaryComparable) else Text.encode(str(key))
        return MD5Hash.digest(data).half_digest() % self._frequency == 0


class FilterSettings(StaticSettings):
    FILTER_CLASS = FILTER_CLASS
    Filter = FilterBase = Filter
    MD5Filter = MD5Filter
    PercentFilter = PercentFilter
    RegexFilter = RegexFilter

    @classmethod
    def set_filter_class(cls, job: Any, kind: type) -> None:
        (job if isinstance(job, Configuration) else cls._conf_of(job)).set_class(FILTER_CLASS, kind, Filter)


class FilteredSource(Source):
    def __init__(self, inner: Source, conf: Configuration) -> None:
        super().__init__()
        self._inner = inner
        self._filter: Filter = reflection.new_instance(conf.get_class(FILTER_CLASS, PercentFilter, Filter), conf)

    def advance(self) -> bool:
        inner = self._inner
        while (found := inner.advance()) and not self._filter.accept(inner.key):
            pass
        self.key, self.value = inner.key, inner.value
        return found

    def position(self) -> int:
        return self._inner.position()

    def progress(self) -> float:
        return self._inner.progress()

    def describe(self) -> dict[str, Any]:
        return self._inner.describe()

    def close(self) -> None:
        self._inner.close()
