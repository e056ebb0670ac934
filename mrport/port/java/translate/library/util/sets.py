"""Sets and queues."""

from mrport.port.java.translate.library.util.kinds import pure, unless_array_keys
from mrport.port.java.translate.rows import Cell, Entry, Row, functions, methods


def _concrete(name: str, rows: dict[str, Cell], overridable: str = "") -> Entry:
    python = f"$util.{name}"
    return Entry(
        f"java.util.{name}",
        python,
        {"new": f"{python}({{*}})", **rows},
        f"{python}[{{0}}]",
        extendable=True,
        overridable=frozenset(overridable.split()),
    )


def _hashed(name: str) -> Entry:
    return _concrete(
        name, {"new": unless_array_keys(f"$util.{name}({{*}})", "java.util.Set"), **methods("clone")}, "add(Object)"
    )


_ADD_FIRST = "{self}.appendleft({0})"
_REMOVE_FIRST = "{self}.remove_first()"

ENTRIES = [
    Entry(
        "java.util.Set",
        annotation="$abc.MutableSet[{0}]",
        instance_of="$util.AbstractSet",
        rows={
            "add": Row("$util.containers.add({self}, {0})", "{self}.add({0})"),
            "remove": Row("$util.containers.remove({self}, {0})", "{self}.discard({0})"),
            "contains": pure("{0} in {self}"),
            "of": "$util.set_of([{*}])",
            "of(Object[])": "$util.set_of({0})",
            "copyOf": "$util.set_of({0}, may_repeat=True)",
        },
    ),
    _hashed("HashSet"),
    _hashed("LinkedHashSet"),
    Entry(
        "java.util.SortedSet",
        "$util.NavigableSet",
        annotation="$util.NavigableSet[{0}]",
        rows={**methods("isEmpty first last", pure=True), **methods("comparator headSet tailSet subSet")},
    ),
    Entry(
        "java.util.NavigableSet",
        "$util.NavigableSet",
        annotation="$util.NavigableSet[{0}]",
        rows={
            **methods("lower floor ceiling higher descendingSet descendingIterator"),
            **methods("pollFirst pollLast"),
        },
    ),
    _concrete("TreeSet", {"new(SortedSet)": "$util.TreeSet.copy_of({0})", **methods("clone")}, "add(Object)"),
    Entry(
        "java.util.EnumSet",
        "$util.EnumSet",
        annotation="$util.EnumSet[{0}]",
        rows={
            **functions("$util.EnumSet", "allOf of copyOf complementOf range"),
            **methods("clone"),
            "noneOf": "$util.EnumSet({0})",
            "of(Enum,Enum[])": "$util.EnumSet.of({0}, *{1})",
        },
    ),
    Entry(
        "java.util.Queue",
        "$util.Queue",
        annotation="$util.Queue[{0}]",
        rows={
            **methods("add(Object) offer poll"),
            **methods("peek", pure=True),
            "element": pure("{self}.get_first()"),
            "remove()": _REMOVE_FIRST,
        },
    ),
    Entry(
        "java.util.Deque",
        "$util.Deque",
        annotation="$util.Deque[{0}]",
        rows={
            **methods("offerFirst pollLast removeFirst removeLast removeLastOccurrence"),
            **methods("getFirst getLast peekLast", pure=True),
            **methods("descendingIterator"),
            "addFirst": _ADD_FIRST,
            "push": _ADD_FIRST,
            "pop": _REMOVE_FIRST,
            "addLast": "{self}.append({0})",
            "offerLast": "{self}.offer({0})",
            "pollFirst": "{self}.poll()",
            "peekFirst": pure("{self}.peek()"),
            "removeFirstOccurrence": "$util.containers.remove({self}, {0})",
        },
    ),
    _concrete("LinkedList", methods("clone")),
    _concrete("ArrayDeque", methods("clone")),
    _concrete("PriorityQueue", methods("comparator"), "add(Object) offer(Object)"),
]
