"""Collections, Objects and Comparator."""

from mrport.port.java.model import Primitive
from mrport.port.java.translate.library.util.kinds import (
    BY_IDENTITY,
    INTEGERS,
    box_name,
    either,
    element_of,
    is_array,
    pure,
    unless_array,
)
from mrport.port.java.translate.rows import Cell, Choice, Entry, Use, functions


def _holds_integers(use: Use) -> bool:
    return box_name(element_of(use.arguments[0].type)) in INTEGERS


def _each(names: str, cell: Cell) -> dict[str, Cell]:
    return dict.fromkeys(names.split(), cell)


def _hash(use: Use) -> Choice:
    """One array of objects is the arguments themselves."""
    types = [argument.type for argument in use.arguments]
    is_spread = len(types) == 1 and is_array(types[0]) and not isinstance(element_of(types[0]), Primitive)
    inner = [element_of(types[0])] if is_spread else types
    return BY_IDENTITY if any(map(is_array, inner)) else pure("$util.objects.hash_code({0})")


def _comparing(box: str) -> dict[str, Cell]:
    """A primitive key may or may not have come out of a box, so it is given one form."""
    key = f"$util.comparators.comparing($util.functions.and_then({{0}}, {box}))"
    return {"comparing": pure(key), "thenComparing": pure(f"$util.comparators.then({{self}}, {key})")}


_PRIMITIVE_KEYS = {"Int": "int", "Long": "int", "Double": "float"}
_EMPTY_LIST = pure("$util.ReadOnlyList([])")
_EMPTY_ITERATOR = pure("$util.ListIterator($util.ReadOnlyList([]))")
_SORTED_KINDS = "SortedSet NavigableSet SortedMap NavigableMap"

ENTRIES = [
    Entry(
        "java.util.Collections",
        rows={
            **functions("$util.collections", "reverse rotate shuffle swap fill copy replaceAll disjoint newSetFromMap"),
            **functions("$util.collections", "indexOfSubList lastIndexOfSubList nCopies singleton singletonMap"),
            **functions("$util.collections", "emptyMap emptySet"),
            "sort(List)": either(_holds_integers, "{0}.sort()", "$util.sort({0})"),
            "sort(List,Comparator)": "$util.sort({0}, {1})",
            "frequency": unless_array("$util.collections.frequency({0}, {1})"),
            "max": "$util.collections.greatest({*})",
            "min": "$util.collections.least({*})",
            "addAll": "$util.collections.add_all({0}, {1})",
            "binarySearch(List,Object)": "$util.arrays.binary_search({0}, {1})",
            "binarySearch(List,Object,Comparator)": "$util.arrays.binary_search({0}, {1}, comparator={2})",
            "reverseOrder": pure("$util.comparators.reverse_order({*})"),
            "singletonList": pure("$util.ReadOnlyList([{0}])"),
            **_each("emptyList EMPTY_LIST", _EMPTY_LIST),
            "EMPTY_SET": pure("$util.collections.empty_set()"),
            "EMPTY_MAP": pure("$util.collections.empty_map()"),
            **_each("emptyIterator emptyListIterator emptyEnumeration", _EMPTY_ITERATOR),
            **_each("emptySortedSet emptyNavigableSet", pure("$util.TreeSet().unmodifiable()")),
            **_each("emptySortedMap emptyNavigableMap", pure("$util.TreeMap().unmodifiable()")),
            "enumeration": "$util.iterator({0})",
            "list": "list($util.iterate({0}))",
            **{
                f"unmodifiable{kind}": f"$util.Unmodifiable{kind}({{0}})"
                for kind in ("Collection", "List", "Set", "Map")
            },
            **{f"unmodifiable{kind}": "{0}.unmodifiable()" for kind in _SORTED_KINDS.split()},
            # A translated task has one thread.
            **{
                f"synchronized{kind}": "$lang.unbox({0})" for kind in f"Collection List Set Map {_SORTED_KINDS}".split()
            },
        },
    ),
    Entry(
        "java.util.Objects",
        rows={
            **functions("$util.objects", "requireNonNull checkIndex checkFromToIndex checkFromIndexSize"),
            **_each("equals deepEquals", unless_array(pure("$util.containers.same({0}, {1})"))),
            "hashCode": unless_array(pure("$util.objects.hash_code({0})")),
            "hash": _hash,
            "toString(Object)": unless_array(pure("$lang.to_string({0})")),
            "toString(Object,String)": unless_array(pure("$util.objects.to_string({0}, {1})")),
            "isNull": pure("{0} is None"),
            "nonNull": pure("{0} is not None"),
            **functions("$util.objects", "requireNonNullElse requireNonNullElseGet compare"),
        },
    ),
    Entry(
        "java.util.Comparator",
        annotation="$abc.Callable[[{0}, {0}], int]",
        extendable=True,
        function="compare",
        rows={
            "compare": "{self}({0}, {1})",
            **functions("$util.comparators", "comparing nullsFirst nullsLast reverseOrder", pure=True),
            "naturalOrder": pure("$util.comparators.NATURAL"),
            "reversed": pure("$util.comparators.reverse_order($lang.unbox({self}))"),
            "thenComparing(Comparator)": pure("$util.comparators.then({self}, {0})"),
            "thenComparing": pure("$util.comparators.then({self}, $util.comparators.comparing({*}))"),
            **{name + kind: row for kind, box in _PRIMITIVE_KEYS.items() for name, row in _comparing(box).items()},
        },
    ),
]
