"""Arrays, whose overloads differ by the type of the elements."""

from collections.abc import Callable

from mrport.port.java.model import Array, Declared, Primitive, Type
from mrport.port.java.translate.library.util.kinds import (
    BY_IDENTITY,
    INTEGERS,
    PLAIN,
    box_name,
    either,
    element_of,
    is_array,
    pure,
)
from mrport.port.java.translate.rows import Cell, Choice, Entry, Row, Use

_BOXES = {"long": "$lang.Long", "float": "$lang.Float", "double": "float", "char": "$lang.Character"}
_PADDING = {"boolean": "False", "char": '"\\0"', "float": "0.0", "double": "0.0", "short": "0", "int": "0", "long": "0"}
_STREAMS = {"int": "IntStream", "long": "LongStream", "double": "DoubleStream"}
_PLAIN = {"short": "int", "int": "int", "long": "int", "char": "str", "float": "float", "double": "float"}
"""An element that came out of a box is still marked, so before a comparison all are given one form."""
_BITS = {"byte": 8, "short": 16, "int": 32, "long": 64}
_EXACT = {"short": "$lang.Short", "int": "int"}
"""The boxes that matter only to `compare`, whose answer is more than a sign."""


def _element(use: Use) -> Type:
    return element_of(use.arguments[0].type)


def _box(element: Type, boxes: dict[str, str] = _BOXES) -> str:
    return f", box={boxes[str(element)]}" if isinstance(element, Primitive) and str(element) in boxes else ""


def _shallow(call: str) -> Cell:
    """A call that prints or hashes each element, where an inner array would show only its identity."""
    return lambda use: (
        BY_IDENTITY if is_array(_element(use)) else pure(f"$util.arrays.{call}({{0}}{_box(_element(use))})")
    )


def _pairwise(name: str, option: Callable[[Type], str] = lambda element: _box(element, _PLAIN)) -> Cell:
    """Two arrays, or two ranges, and then a comparator or an option that depends on the elements."""

    def choose(use: Use) -> Choice:
        count = len(use.arguments)
        if is_array(_element(use)) and not count % 2:
            return BY_IDENTITY
        arrays = "{0}, {1}" if count < 6 else "$util.arrays.part({0}, {1}, {2}), $util.arrays.part({3}, {4}, {5})"
        last = f", comparator={{{count - 1}}}" if count % 2 else option(_element(use))
        return f"$util.arrays.{name}({arrays}{last})"

    return choose


def _are_plain_wholes(use: Use) -> bool:
    return len(use.arguments) == 2 and box_name(_element(use)) in PLAIN


def _deep(form: Callable[[str], str]) -> Cell:
    """`form` makes the template from that of an array's nested lists, in which `#` stands for the array."""

    def choose(use: Use) -> Choice:
        leaf, depth = use.arguments[0].type, 0
        while isinstance(leaf, Array):
            leaf, depth = leaf.element, depth + 1
        is_open = not isinstance(leaf, Primitive | Declared) or box_name(leaf) == "Object"
        return pure(form(f"$util.arrays.deep(#, {depth}{', $util.arrays.not_an_array' if is_open else _box(leaf)})"))

    return choose


def _sort(use: Use) -> Choice:
    element, count = _element(use), len(use.arguments)
    if count == 1 and str(element) != "byte" and box_name(element) in INTEGERS | {"Character"}:
        return "{0}.sort()"
    if isinstance(element, Primitive) and str(element) in _PLAIN:
        return f"$util.arrays.sort_primitives({_PLAIN[str(element)]}, {{*}})"
    return "$util.arrays.sort({0}, comparator={1})" if count == 2 else "$util.arrays.sort({*})"


def _binary_search(use: Use) -> Choice:
    count = len(use.arguments)
    sought = "{1}" if count < 4 else "{3}, {1}, {2}"
    last = f", comparator={{{count - 1}}}" if count % 2 else _box(_element(use), _PLAIN)
    return f"$util.arrays.binary_search({{0}}, {sought}{last})"


def _copy(name: str, arguments: str) -> Cell:
    def choose(use: Use) -> Choice:
        padding = _PADDING.get(str(_element(use)))
        return pure(f"$util.arrays.{name}({arguments}{f', {padding}' if padding else ''})")

    return choose


def _stream(use: Use) -> Choice:
    source = "{0}" if len(use.arguments) == 1 else "$util.arrays.part({*})"
    return f"$stream.{_STREAMS.get(str(_element(use)), 'Stream')}({source})"


def _by_count(forms: dict[int, str]) -> Cell:
    return lambda use: Row(f"$util.arrays.{forms[len(use.arguments)]}")


ENTRIES = [
    Entry(
        "java.util.Arrays",
        rows={
            "asList": pure("$util.FixedList({0})"),
            "toString": _shallow("to_string"),
            "hashCode": _shallow("hash_code"),
            "equals": either(_are_plain_wholes, pure("{0} == {1}"), _pairwise("equals")),
            "mismatch": _pairwise("mismatch"),
            "compare": _pairwise("compare", lambda element: _box(element, _BOXES | _EXACT)),
            "compareUnsigned": _pairwise("compare_unsigned", lambda element: f", {_BITS[str(element)]}"),
            "deepToString": _deep(lambda lists: f"$lang.to_string({lists.replace('#', '{0}')})"),
            "deepHashCode": _deep(lambda lists: f"$util.objects.hash_code({lists.replace('#', '{0}')})"),
            "deepEquals": _deep(
                lambda lists: f"$lang.equals({lists.replace('#', '{0}')}, {lists.replace('#', '{1}')})"
            ),
            "sort": _sort,
            "parallelSort": _sort,
            "binarySearch": _binary_search,
            "copyOf": _copy("copy_of", "{0}, {1}"),
            "copyOfRange": _copy("copy_of_range", "{0}, {1}, {2}"),
            "fill": _by_count({2: "fill({0}, {1})", 4: "fill({0}, {3}, {1}, {2})"}),
            "setAll": "$util.arrays.set_all({0}, {1})",
            "parallelPrefix": _by_count({2: "prefix({0}, {1})", 4: "prefix({0}, {3}, {1}, {2})"}),
            "stream": _stream,
        },
    )
]
