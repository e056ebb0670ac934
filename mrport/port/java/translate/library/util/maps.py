"""Maps and their entries."""

from attrs import evolve

from mrport.port.java.model import Declared, Wildcard
from mrport.port.java.translate.library.util.kinds import (
    argument_of,
    pure,
    receiver_of,
    unless_array,
    unless_array_keys,
)
from mrport.port.java.translate.rows import Cell, Entry, Refusal, Row, Use, methods

_MAP = "java.util.Map"


def _may_be_writable(use: Use) -> bool:
    """Whether the receiver could be a MapWritable or a SortedMapWritable, whose values are declared as Writable."""
    receiver = receiver_of(use)
    if isinstance(receiver, Declared) and receiver.cls.kind == "class":
        return receiver.cls.is_a("org.apache.hadoop.io.AbstractMapWritable")
    value = argument_of(receiver, _MAP, 1)
    value = value.upper or value if isinstance(value, Wildcard) else value
    return not isinstance(value, Declared) or value.cls.name == "org.apache.hadoop.io.Writable"


def _on_any_map(rows: dict[str, Cell]) -> dict[str, Cell]:
    """For the methods that Hadoop's maps lack, or have only in part."""

    def adapt(row: Cell) -> Cell:
        assert isinstance(row, Row)
        adapted = evolve(row, template=row.template.replace("{self}", "$util.as_map({self})"))
        return lambda use: adapted if _may_be_writable(use) else row

    return {key: adapt(row) for key, row in rows.items()}


def _hashed(java: str, rows: dict[str, Cell], overridable: str = "") -> Entry:
    python = f"$util.{java.rpartition('.')[2]}"
    new = unless_array_keys(f"{python}({{*}})", _MAP)
    return Entry(
        java,
        python,
        {"new": new, **rows},
        f"{python}[{{0}}, {{1}}]",
        extendable=True,
        overridable=frozenset(overridable.split()),
    )


def _pair(name: str) -> Entry:
    return Entry(
        f"java.util.AbstractMap.{name}", f"$util.{name}", {"new": pure(f"$util.{name}({{*}})")}, extendable=True
    )


_PARALLEL = Refusal("Work that is shared among threads comes in an order that varies between runs.")
_ENUMERATIONS: dict[str, Cell] = {
    "keys": "{self}.key_enumeration()",
    "elements": "{self}.elements()",
    "contains": pure("{self}.contains_value({0})"),
}

ENTRIES = [
    Entry(
        _MAP,
        annotation="$abc.MutableMapping[{0}, {1}]",
        instance_of="($util.AbstractMap, $hadoop.MapWritable, $hadoop.SortedMapWritable)",
        rows={
            "size": pure("len({self})"),
            "isEmpty": pure("len({self}) == 0"),
            "get": pure("{self}.get({0})"),
            "getOrDefault": pure("{self}.get({0}, {1})"),
            "containsKey": pure("{0} in {self}"),
            "containsValue": unless_array(pure("{self}.contains_value({0})")),
            "put": Row("$util.maps.put({self}, {0}, {1})", "{self}[{0}] = {1}"),
            "clear": "{self}.clear()",
            **methods("putAll putIfAbsent"),
            **_on_any_map(
                {
                    **methods("keySet values entrySet", pure=True),
                    **methods("compute computeIfAbsent computeIfPresent merge"),
                    **methods("forEach replaceAll replace(Object,Object)"),
                    "remove(Object)": Row("{self}.pop({0}, None)"),
                    "remove(Object,Object)": Row("{self}.remove_pair({0}, {1})"),
                    "replace(Object,Object,Object)": Row("{self}.replace_pair({*})"),
                }
            ),
            "of": "$util.map_of({*})",
            "ofEntries": "$util.map_of_entries({0})",
            "copyOf": "$util.ImmutableMap({0}.items())",
            "entry": pure("$util.SimpleImmutableEntry($lang.unbox({0}), $lang.unbox({1}))"),
        },
    ),
    Entry(
        "java.util.Map.Entry",
        annotation="$util.Entry[{0}, {1}]",
        instance_of="$util.Entry",
        extendable=True,
        rows={
            **methods("getKey getValue", pure=True),
            **methods("setValue"),
            "comparingByKey": pure("$util.comparators.by_key({*})"),
            "comparingByValue": pure("$util.comparators.by_value({*})"),
            "copyOf": pure("$util.SimpleImmutableEntry($lang.unbox({0}.get_key()), $lang.unbox({0}.get_value()))"),
        },
    ),
    Entry("java.util.AbstractMap", "$util.AbstractMap", annotation="$util.AbstractMap[{0}, {1}]"),
    _pair("SimpleEntry"),
    _pair("SimpleImmutableEntry"),
    _hashed("java.util.HashMap", methods("clone")),
    _hashed("java.util.LinkedHashMap", methods("removeEldestEntry"), "removeEldestEntry(Entry)"),
    _hashed("java.util.Hashtable", {**methods("clone"), **_ENUMERATIONS}),
    _hashed(
        "java.util.concurrent.ConcurrentHashMap",
        {
            **_ENUMERATIONS,
            "mappingCount": pure("len({self})"),
            "newKeySet": "$util.maps.MapSet($util.ConcurrentHashMap({*}))",
            "keySet(Object)": Refusal("A key set that can be added to is not supported."),
            "forEach(long,BiConsumer)": _PARALLEL,
            "forEach(long,BiFunction,Consumer)": _PARALLEL,
        },
    ),
    Entry("java.util.concurrent.ConcurrentMap", "$util.ConcurrentHashMap"),
    Entry("java.util.concurrent.ConcurrentHashMap.KeySetView", annotation="$abc.MutableSet[{0}]"),
    Entry(
        "java.util.Dictionary",
        annotation="$util.Hashtable[{0}, {1}]",
        instance_of="$util.Hashtable",
        rows={
            **_ENUMERATIONS,
            **methods("get", pure=True),
            "put": Row("{self}.put({0}, {1})", "{self}[{0}] = {1}"),
            "remove(Object)": "{self}.pop({0}, None)",
            "size": pure("len({self})"),
            "isEmpty": pure("len({self}) == 0"),
        },
    ),
    Entry(
        "java.util.SortedMap",
        annotation="$util.NavigableMap[{0}, {1}]",
        instance_of="($util.NavigableMap, $hadoop.SortedMapWritable)",
        rows={**methods("isEmpty firstKey lastKey", pure=True), **methods("comparator headMap tailMap subMap")},
    ),
    Entry(
        "java.util.NavigableMap",
        "$util.NavigableMap",
        annotation="$util.NavigableMap[{0}, {1}]",
        rows={
            **methods("firstEntry lastEntry lowerEntry floorEntry ceilingEntry higherEntry"),
            **methods("lowerKey floorKey ceilingKey higherKey descendingMap navigableKeySet descendingKeySet"),
            **methods("pollFirstEntry pollLastEntry"),
        },
    ),
    Entry(
        "java.util.TreeMap",
        "$util.TreeMap",
        annotation="$util.TreeMap[{0}, {1}]",
        extendable=True,
        overridable=frozenset(),
        rows={"new": "$util.TreeMap({*})", "new(SortedMap)": "$util.TreeMap.copy_of({0})", **methods("clone")},
    ),
    Entry(
        "java.util.EnumMap",
        "$util.EnumMap",
        annotation="$util.EnumMap[{0}, {1}]",
        rows={"new": "$util.EnumMap({0})", **methods("clone")},
    ),
]
