"""Collectors' methods. Each fills a map with the calls that Java makes, since they decide its order."""

from __future__ import annotations

from collections.abc import Callable
from operator import methodcaller
from typing import Any, NamedTuple

from mrcore.errors import IllegalStateException
from mrport.java import lang
from mrport.java.stream.statistics import DoubleSummaryStatistics, IntSummaryStatistics, LongSummaryStatistics
from mrport.java.util import containers, functions, objects
from mrport.java.util.functions import identity
from mrport.java.util.hashed import ConcurrentHashMap, HashMap, HashSet, LinkedHashMap
from mrport.java.util.lists import ImmutableList
from mrport.java.util.optional import Optional
from mrport.java.util.tokenizer import StringJoiner
from mrport.java.util.wrappers import ImmutableMap, ReadOnlyMap, set_of

Function = Callable[..., Any]


class Collector(NamedTuple):
    supply: Function
    add: Function
    finish: Function = identity


def to_list() -> Collector:
    return Collector(list, list.append)


def to_set() -> Collector:
    return Collector(HashSet, HashSet.add)


def to_collection(supply: Function) -> Collector:
    return Collector(supply, containers.add)


def to_map(key: Function, value: Function, merge: Function | None = None, supply: Function = HashMap) -> Collector:
    def add_unique(target: Any, item: Any) -> None:
        new_key, new = key(item), lang.unbox(value(item))
        if (old := target.put_if_absent(new_key, new)) is not None:
            texts = map(lang.to_string, (new_key, old, new))
            raise IllegalStateException("Duplicate key {} (attempted merging values {} and {})".format(*texts))

    return Collector(
        supply, (lambda target, item: target.merge(key(item), value(item), merge)) if merge else add_unique
    )


def to_concurrent_map(
    key: Function, value: Function, merge: Function | None = None, supply: Function = ConcurrentHashMap
) -> Collector:
    return to_map(key, value, merge, supply)


def to_unmodifiable_list() -> Collector:
    return collecting_and_then(to_list(), ImmutableList)


def to_unmodifiable_set() -> Collector:
    return collecting_and_then(to_set(), set_of)


def to_unmodifiable_map(key: Function, value: Function, merge: Function | None = None) -> Collector:
    return collecting_and_then(to_map(key, value, merge), lambda found: ImmutableMap(found.items()))


def joining(delimiter: object = "", prefix: object = "", suffix: object = "") -> Collector:
    return Collector(lambda: StringJoiner(delimiter, prefix, suffix), StringJoiner.add, str)


def collecting_and_then(inner: Collector, finish: Function) -> Collector:
    return inner._replace(finish=functions.and_then(inner.finish, finish))


def mapping(change: Function, inner: Collector) -> Collector:
    return inner._replace(add=lambda target, item: inner.add(target, change(item)))


def filtering(test: Function, inner: Collector) -> Collector:
    return inner._replace(add=lambda target, item: test(item) and inner.add(target, item))


def flat_mapping(expand: Function, inner: Collector) -> Collector:
    def add(target: Any, item: Any) -> None:
        for part in expand(item) or ():
            inner.add(target, part)

    return inner._replace(add=add)


def teeing(first: Collector, second: Collector, merge: Function) -> Collector:
    return Collector(
        lambda: (first.supply(), second.supply()),
        lambda pair, item: (first.add(pair[0], item), second.add(pair[1], item)),
        lambda pair: merge(first.finish(pair[0]), second.finish(pair[1])),
    )


def reducing(*arguments: Any) -> Collector:
    """The last combines two values. Before it may come the first value, and then a function of each item."""
    *start, combine = arguments
    if len(start) == 2:
        return mapping(start[1], reducing(start[0], combine))

    def add(held: list[Any], item: Any) -> None:
        held[:] = [combine(held[0], item) if held else item]

    return Collector(start.copy, add, (lambda held: held[0]) if start else lambda held: Optional(*held))


def min_by(comparator: Function) -> Collector:
    return reducing(functions.min_by(comparator))


def max_by(comparator: Function) -> Collector:
    return reducing(functions.max_by(comparator))


def counting() -> Collector:
    return collecting_and_then(reducing(0, lambda count, _: count + 1), lang.Long)


def summarizing_int(value: Function) -> Collector:
    return mapping(value, Collector(IntSummaryStatistics, IntSummaryStatistics.accept))


def summarizing_long(value: Function) -> Collector:
    return mapping(value, Collector(LongSummaryStatistics, LongSummaryStatistics.accept))


def summarizing_double(value: Function) -> Collector:
    return mapping(value, Collector(DoubleSummaryStatistics, DoubleSummaryStatistics.accept))


def summing_int(value: Function) -> Collector:
    return collecting_and_then(summarizing_int(value), lambda found: lang.int32(found.get_sum()))


def summing_long(value: Function) -> Collector:
    return collecting_and_then(summarizing_long(value), lambda found: lang.Long(found.get_sum()))


def summing_double(value: Function) -> Collector:
    return collecting_and_then(summarizing_double(value), methodcaller("get_sum"))


def averaging_long(value: Function) -> Collector:
    return collecting_and_then(summarizing_long(value), methodcaller("get_average"))


averaging_int = averaging_long


def averaging_double(value: Function) -> Collector:
    return collecting_and_then(summarizing_double(value), methodcaller("get_average"))


def grouping_by(classify: Function, *rest: Any) -> Collector:
    """The last of the rest collects each group, and one before it makes the map."""
    inner = rest[-1] if rest else to_list()

    def add(groups: Any, item: Any) -> None:
        key = objects.require_non_null(classify(item), "element cannot be mapped to a null key")
        inner.add(groups.compute_if_absent(key, lambda _: inner.supply()), item)

    return Collector(rest[0] if len(rest) > 1 else HashMap, add, lambda groups: _finished(groups, inner))


def grouping_by_concurrent(classify: Function, *rest: Any) -> Collector:
    return grouping_by(classify, rest[0] if len(rest) > 1 else ConcurrentHashMap, rest[-1] if rest else to_list())


def partitioning_by(test: Function, inner: Collector | None = None) -> Collector:
    each = inner or to_list()

    def supply() -> LinkedHashMap:
        sides = LinkedHashMap()
        sides[False], sides[True] = each.supply(), each.supply()
        return sides

    return Collector(
        supply, lambda sides, item: each.add(sides[test(item)], item), lambda sides: ReadOnlyMap(_finished(sides, each))
    )


def _finished(groups: Any, inner: Collector) -> Any:
    groups.replace_all(lambda _, group: inner.finish(group))
    return groups
