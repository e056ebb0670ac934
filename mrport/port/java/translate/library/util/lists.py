"""Iterators, collections and lists."""

from mrport.port.java.translate.library.util.kinds import (
    box_name,
    either,
    is_capacity,
    pure,
    seeks_plain,
    unless_array,
)
from mrport.port.java.translate.rows import Choice, Entry, Refusal, Row, Use, helpers, methods

PARALLEL = Refusal("A parallel stream's order of work varies between runs.", "Use stream().")
_ADD = Row("$util.containers.add({self}, {0})", "{self}.append({0})")
_GET = pure("{self}[{0!n}]")
_REMOVE = unless_array("$util.containers.remove({self}, {0})")
_CONTAINS = either(seeks_plain, pure("{0} in {self}"), pure("$util.containers.contains({self}, {0})"))
_REMOVE_AT = "$util.lists.remove_at({self}, {0})"
_NO_EFFECT = Row("$lang.unbox({self})")


def _new_list(use: Use) -> Choice:
    if use.as_base:
        return "$util.ArrayList({*})"
    if not use.arguments or is_capacity(use):
        return pure("[]")
    return pure("$util.lists.with_capacity({0})" if box_name(use.arguments[0].type) else "list({0})")


ENTRIES = [
    Entry(
        "java.lang.Iterable",
        annotation="$abc.Iterable[{0}]",
        instance_of="$util.containers.AnyIterable",
        extendable=True,
        rows={
            "iterator": "$util.iterator({self})",
            "forEach": "$util.for_each({self}, {0})",
            "spliterator": "$lang.unbox({self})",
        },
    ),
    Entry(
        "java.util.Iterator",
        "$util.Iterator",
        annotation="$util.Iterator[{0}]",
        instance_of="$abc.Iterator",
        extendable=True,
        rows={
            **methods("hasNext next"),
            **methods("remove"),
            "forEachRemaining": "$util.for_each_remaining({self}, {0})",
        },
    ),
    Entry(
        "java.util.ListIterator",
        "$util.ListIterator",
        rows={**methods("hasPrevious previous nextIndex previousIndex set"), **methods("add")},
    ),
    Entry(
        "java.util.Enumeration",
        annotation="$util.Iterator[{0}]",
        extendable=True,
        hooks={"hasMoreElements": "has_next", "nextElement": "next"},
        rows={
            "hasMoreElements": "{self}.has_next()",
            "nextElement": "{self}.next()",
            "asIterator": "$util.iterator($util.iterate({self}))",
        },
    ),
    Entry("java.util.Spliterator", annotation="$abc.Iterable[{0}]", rows={"ORDERED": "16"}),
    Entry(
        "java.util.Spliterators",
        rows={"spliteratorUnknownSize(Iterator,int)": "$util.iterate($lang.unbox({0}))"},
    ),
    Entry(
        "java.util.Collection",
        annotation="$abc.Collection[{0}]",
        instance_of="(list, $util.AbstractCollection)",
        rows={
            **helpers("$util.containers", "add addAll removeAll removeIf retainAll"),
            **helpers("$util.containers", "containsAll toArray"),
            "size": pure("len({self})"),
            "isEmpty": pure("len({self}) == 0"),
            "contains": unless_array(_CONTAINS),
            "remove(Object)": _REMOVE,
            "clear": "{self}.clear()",
            "toArray()": pure("list({self})"),
            "toArray(IntFunction)": "$util.containers.to_array({self}, {0}(0))",
            "stream": "$stream.Stream({self})",
            "parallelStream": PARALLEL,
        },
    ),
    Entry(
        "java.util.List",
        annotation="list[{0}]",
        instance_of="$util.List",
        rows={
            "add(Object)": _ADD,
            "add(int,Object)": "$util.lists.insert({self}, {0}, {1})",
            "addAll(int,Collection)": "$util.lists.insert_all({self}, {0}, {1})",
            "get": _GET,
            "set": Row("$util.lists.replace({self}, {0}, {1})", "{self}[{0!n}] = {1}"),
            "remove(int)": _REMOVE_AT,
            "indexOf(Object)": unless_array(pure("$util.containers.index_of({self}, {0})")),
            "lastIndexOf(Object)": unless_array(pure("$util.lists.last_index_of({self}, {0})")),
            "listIterator": "$util.list_iterator({self}, {*})",
            "subList": "$util.SubList({self}, {0}, {1})",
            "replaceAll": "$util.lists.replace_all({self}, {0})",
            "sort": "$util.sort({self}, {0})",
            "of": pure("$util.ImmutableList([{*}])"),
            "of(Object[])": pure("$util.ImmutableList({0})"),
            "copyOf": pure("$util.ImmutableList({0})"),
        },
    ),
    Entry(
        "java.util.ArrayList",
        "$util.ArrayList",
        annotation="list[{0}]",
        instance_of="list",
        extendable=True,
        hooks={"add(Object)": "append"},
        overridable=frozenset({"add(Object)"}),
        rows={
            "new": _new_list,
            "addAll(Collection)": Row("$util.containers.add_all({self}, {0})", "{self}.extend({0})"),
            "clone": pure("$py.copy.copy({self})"),
            "ensureCapacity": _NO_EFFECT,
            "trimToSize": _NO_EFFECT,
        },
    ),
    Entry(
        "java.util.Vector",
        "$util.Vector",
        extendable=True,
        overridable=frozenset(),
        rows={
            "new": "$util.Vector({*})",
            **methods("firstElement lastElement elements copyInto clone"),
            **methods("setSize"),
            "addElement": "{self}.append({0})",
            "elementAt": _GET,
            "setElementAt": "$util.lists.replace({self}, {1}, {0})",
            "insertElementAt": "$util.lists.insert({self}, {1}, {0})",
            "removeElement": _REMOVE,
            "removeElementAt": _REMOVE_AT,
            "removeAllElements": "{self}.clear()",
            "indexOf(Object,int)": pure("{self}.index_from({0}, {1})"),
            "lastIndexOf(Object,int)": pure("{self}.last_index_from({0}, {1})"),
            "ensureCapacity": _NO_EFFECT,
            "trimToSize": _NO_EFFECT,
        },
    ),
    Entry(
        "java.util.Stack",
        "$util.Stack",
        extendable=True,
        rows={
            "new": "$util.Stack()",
            **methods("push pop"),
            **methods("peek search", pure=True),
            "empty": pure("len({self}) == 0"),
        },
    ),
    Entry(
        "java.util.StringTokenizer",
        "$util.StringTokenizer",
        rows={
            "new": "$util.StringTokenizer({*})",
            **methods("hasMoreTokens countTokens", pure=True),
            **methods("nextToken"),
            "hasMoreElements": pure("{self}.has_more_tokens()"),
            "nextElement": "{self}.next_token()",
        },
    ),
    Entry(
        "java.util.StringJoiner",
        "$util.StringJoiner",
        rows={
            "new": "$util.StringJoiner({*})",
            **methods("add merge setEmptyValue length"),
            "toString": pure("str({self})"),
        },
    ),
]
