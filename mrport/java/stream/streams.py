"""Streams, as chains of Python's lazy iterators."""

from __future__ import annotations

import functools
import itertools
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from typing import Any, Self, TypeVar

from mrcore.errors import IllegalArgumentException, IllegalStateException
from mrcore.iterators import JavaIterator
from mrport.java import lang
from mrport.java.stream.statistics import DoubleSummaryStatistics, IntSummaryStatistics, LongSummaryStatistics
from mrport.java.util import functions
from mrport.java.util.containers import Generic
from mrport.java.util.iterators import unchanged
from mrport.java.util.lists import UnmodifiableList
from mrport.java.util.optional import Optional, OptionalDouble, OptionalInt, OptionalLong
from mrport.java.util.sorting import in_order
from mrport.java.util.store import Store

Function = Callable[..., Any]
Step = Callable[[Iterator[Any]], Iterable[Any]]
S = TypeVar("S", bound="BaseStream")
_NOTHING: Any = object()


def _later(make: Callable[[], Iterable[Any]]) -> Iterator[Any]:
    """Calls `make` only when the first item is wanted."""
    return itertools.chain.from_iterable(make() for _ in range(1))


def _not_negative(count: int) -> int:
    if count < 0:
        raise IllegalArgumentException(str(count))
    return count


class BaseStream(Generic):
    _optional = Optional
    _box: Any = staticmethod(lambda item: item)

    def __init__(self, source: Iterable[Any] = ()) -> None:
        lang.unbox(source)
        self._items: Iterator[Any] | None = _later(lambda: unchanged(source))
        self._size: Callable[[], int] | None = source.__len__ if isinstance(source, Sized) else None
        """Known ahead, if no step can drop an item. `count` then runs none of the steps."""
        self._on_close: list[Function] = []

    @classmethod
    def iterate(cls, seed: Any, *steps: Function) -> Self:
        """The last function gives the next item, and one before it says whether to go on."""

        def items(item: Any) -> Iterator[Any]:
            while len(steps) == 1 or steps[0](item):
                yield item
                item = steps[-1](item)

        return cls(items(seed))

    @classmethod
    def generate(cls, supply: Function) -> Self:
        return cls(supply() for _ in itertools.count())

    @classmethod
    def concat(cls, first: BaseStream, second: BaseStream) -> Self:
        both = cls(itertools.chain(first, second)).on_close(first.close).on_close(second.close)
        if (a := first._size) and (b := second._size):
            both._size = lambda: a() + b()
        return both

    def __iter__(self) -> Iterator[Any]:
        items, self._items = self._items, None
        if items is None:
            raise IllegalStateException("stream has already been operated upon or closed")
        return items

    def _then(self, kind: type[S], step: Step, resize: Callable[[int], int] | None = None) -> S:
        after = kind(step(iter(self)))
        after._on_close = self._on_close
        if resize and (size := self._size):
            after._size = lambda: resize(size())
        return after

    def _mapped(self, kind: type[S], change: Function) -> S:
        return self._then(kind, lambda items: map(lang.unbox(change), items), int)

    def _flattened(self, kind: type[S], expand: Function) -> S:
        def flatten(items: Iterator[Any]) -> Iterator[Any]:
            for inner in filter(None, map(expand, items)):
                yield from inner
                inner.close()

        return self._then(kind, flatten)

    def filter(self, test: Function) -> Self:
        return self._then(type(self), lambda items: filter(lang.unbox(test), items))

    def map(self, change: Function) -> Self:
        return self._mapped(type(self), change)

    def map_to_obj(self, change: Function) -> Stream:
        return self._mapped(Stream, change)

    def map_to_int(self, change: Function) -> IntStream:
        return self._mapped(IntStream, change)

    def map_to_long(self, change: Function) -> LongStream:
        return self._mapped(LongStream, change)

    def map_to_double(self, change: Function) -> DoubleStream:
        return self._mapped(DoubleStream, change)

    def flat_map(self, expand: Function) -> Self:
        return self._flattened(type(self), expand)

    def peek(self, action: Function) -> Self:
        return self.map(lambda item: (action(item), item)[1])

    def distinct(self) -> Self:
        seen = Store()
        return self.filter(lambda item: seen.put(self._box(item), True) is None)

    def sorted(self, comparator: Function | None = None) -> Self:
        def step(items: Iterator[Any]) -> Iterator[Any]:
            return _later(lambda: in_order(list(map(self._box, items)), comparator))

        return self._then(type(self), step, int)

    def limit(self, count: int) -> Self:
        _not_negative(count)
        return self._then(type(self), lambda items: itertools.islice(items, count), lambda size: min(size, count))

    def skip(self, count: int) -> Self:
        _not_negative(count)
        return self._then(type(self), lambda items: itertools.islice(items, count, None), lambda n: max(n - count, 0))

    def take_while(self, test: Function) -> Self:
        return self._then(type(self), lambda items: itertools.takewhile(test, items))

    def drop_while(self, test: Function) -> Self:
        return self._then(type(self), lambda items: itertools.dropwhile(test, items))

    def on_close(self, action: Function) -> Self:
        self._on_close.append(action)
        return self

    def close(self) -> None:
        self._items = None
        while self._on_close:
            self._on_close.pop(0)()

    def iterator(self) -> JavaIterator[Any]:
        return JavaIterator(map(self._box, self))

    def for_each(self, action: Function) -> None:
        deque(map(action, self), 0)

    def to_array(self) -> list[Any]:
        return list(self)

    def count(self) -> int:
        items = iter(self)
        return self._size() if self._size else sum(1 for _ in items)

    def any_match(self, test: Function) -> bool:
        return any(map(test, self))

    def all_match(self, test: Function) -> bool:
        return all(map(test, self))

    def none_match(self, test: Function) -> bool:
        return not self.any_match(test)

    def _found(self, item: Any) -> Optional:
        return self._optional() if item is _NOTHING else self._optional.of(item)

    def find_first(self) -> Optional:
        return self._found(next(iter(self), _NOTHING))

    def reduce(self, *arguments: Any) -> Any:
        """A function alone, which gives an Optional, or a first value and then the function."""
        items = iter(self)
        if len(arguments) > 1:
            return functools.reduce(arguments[1], items, arguments[0])
        return self._found(functools.reduce(arguments[0], items, next(items, _NOTHING)))

    def collect(self, *arguments: Any) -> Any:
        """A collector, or a function that makes a container and one that adds to it."""
        collector: Any = arguments[0] if len(arguments) == 1 else (*arguments[:2], functions.identity)
        supply, add, finish = collector
        items, container = iter(self), supply()
        for item in items:
            add(container, item)
        return finish(container)


class Stream(BaseStream):
    def flat_map_to_int(self, expand: Function) -> IntStream:
        return self._flattened(IntStream, expand)

    def flat_map_to_long(self, expand: Function) -> LongStream:
        return self._flattened(LongStream, expand)

    def flat_map_to_double(self, expand: Function) -> DoubleStream:
        return self._flattened(DoubleStream, expand)

    def min(self, comparator: Function) -> Any:
        return self.reduce(functions.min_by(comparator))

    def max(self, comparator: Function) -> Any:
        return self.reduce(functions.max_by(comparator))

    def to_list(self) -> UnmodifiableList:
        return UnmodifiableList(list(self))


class _NumberStream(BaseStream):
    _statistics: Any

    def boxed(self) -> Stream:
        return self._mapped(Stream, self._box)

    def as_double_stream(self) -> DoubleStream:
        return self._mapped(DoubleStream, float)

    def summary_statistics(self) -> Any:
        statistics = self._statistics()
        self.for_each(statistics.accept)
        return statistics

    def min(self) -> Any:
        return self.reduce(lang.Math.min)

    def max(self) -> Any:
        return self.reduce(lang.Math.max)

    def average(self) -> OptionalDouble:
        statistics = self.summary_statistics()
        return OptionalDouble(statistics.get_average() if statistics.get_count() else None)


class IntStream(_NumberStream):
    _optional, _box, _statistics = OptionalInt, int, IntSummaryStatistics

    def sum(self) -> int:
        return lang.int32(sum(self))

    def as_long_stream(self) -> LongStream:
        return self._mapped(LongStream, int)


class LongStream(_NumberStream):
    _optional, _box, _statistics = OptionalLong, lang.Long, LongSummaryStatistics

    def sum(self) -> int:
        return lang.long64(sum(self))


class DoubleStream(_NumberStream):
    _optional, _box, _statistics = OptionalDouble, float, DoubleSummaryStatistics

    def sum(self) -> Any:
        return self.summary_statistics().get_sum()


class Builder(Generic):
    def __init__(self, kind: type[BaseStream]) -> None:
        self._kind = kind
        self._items: list[Any] | None = []

    def _open(self) -> list[Any]:
        if self._items is None:
            raise IllegalStateException
        return self._items

    def add(self, item: Any) -> Self:
        self._open().append(item)
        return self

    __call__ = add

    def build(self) -> BaseStream:
        items, self._items = self._open(), None
        return self._kind(items)
