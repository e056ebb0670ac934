"""java.util.stream, and the summary statistics."""

from mrport.port.java.translate.library.util.kinds import either, pure
from mrport.port.java.translate.library.util.lists import PARALLEL
from mrport.port.java.translate.rows import Cell, Entry, functions, methods

_KINDS = ("Int", "Long", "Double")
_STEPS = (
    "filter map mapToObj mapToInt mapToLong mapToDouble flatMap flatMapToInt flatMapToLong flatMapToDouble peek "
    "distinct sorted limit skip takeWhile dropWhile boxed asLongStream asDoubleStream"
)
_ENDS = (
    "forEach count anyMatch allMatch noneMatch findFirst reduce collect min max sum average summaryStatistics toList"
)
_COLLECTORS = (
    "toList toSet toCollection toMap toUnmodifiableList toUnmodifiableSet toUnmodifiableMap joining collectingAndThen "
    "mapping filtering flatMapping teeing reducing minBy maxBy counting groupingBy partitioningBy "
    "toConcurrentMap groupingByConcurrent"
)


def _stream(kind: str) -> list[Entry]:
    python = f"$stream.{kind}Stream"
    rows: dict[str, Cell] = {
        **methods(f"{_STEPS} {_ENDS}"),
        **functions(python, "iterate generate concat"),
        "of": f"{python}({{0}})",
        f"of({kind.lower() or 'Object'})": f"{python}([{{0}}])",
        "ofNullable": f"{python}([] if {{0}} is None else [{{0}}])",
        "empty": f"{python}()",
        "builder": f"$stream.Builder({python})",
        "range": f"{python}(range({{0}}, {{1}}))",
        "rangeClosed": f"{python}(range({{0}}, {{1}} + 1))",
        "forEachOrdered": "{self}.for_each({0})",
        "findAny": "{self}.find_first()",
        "toArray": "{self}.to_array()",
    }
    java = f"java.util.stream.{kind}Stream"
    return [
        Entry(java, python, rows, None if kind else f"{python}[{{0}}]"),
        Entry(f"{java}.Builder", "$stream.Builder", methods("add build")),
    ]


def _statistics(kind: str) -> Entry:
    python = f"$stream.{kind}SummaryStatistics"
    rows = {**methods("getCount getSum getMin getMax getAverage", pure=True), **methods("accept combine")}
    return Entry(f"java.util.{kind}SummaryStatistics", python, {"new()": f"{python}()", **rows})


ENTRIES = [
    Entry(
        "java.util.stream.BaseStream",
        rows={
            **methods("iterator onClose close"),
            **dict.fromkeys(("sequential", "unordered"), "$lang.unbox({self})"),
            "isParallel": pure("$lang.unbox({self}) is None"),
            "parallel": PARALLEL,
        },
    ),
    *(entry for kind in ("", *_KINDS) for entry in _stream(kind)),
    *map(_statistics, _KINDS),
    *(
        Entry(f"java.util.PrimitiveIterator.Of{kind}", "$util.Iterator", {f"next{kind}": "{self}.next()"})
        for kind in _KINDS
    ),
    Entry(
        "java.util.stream.StreamSupport",
        rows={
            "stream(Spliterator,boolean)": either(
                lambda use: use.arguments[1].constant is False, "$stream.Stream({0})", PARALLEL
            )
        },
    ),
    Entry(
        "java.util.stream.Collector",
        "$stream.collectors.Collector",
        {
            "of(Supplier,BiConsumer,BinaryOperator,Characteristics[])": "$stream.collectors.Collector({0}, {1})",
            "of": "$stream.collectors.Collector({0}, {1}, {3})",
        },
    ),
    Entry(
        "java.util.stream.Collectors",
        rows={
            **functions("$stream.collectors", _COLLECTORS),
            **functions(
                "$stream.collectors",
                " ".join(verb + kind for verb in ("summing", "averaging", "summarizing") for kind in _KINDS),
            ),
        },
    ),
]
