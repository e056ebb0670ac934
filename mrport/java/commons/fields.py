"""The builders' methods that go through an object's fields, which the translator lists in each class's `java_fields`.

A field comes with the simple name of its Java type, since a Python value does not show whether it is an array.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import Any

from mrport.java import lang
from mrport.java.commons.builders import HashCodeBuilder
from mrport.java.lang.errors import UnknownMessage

Names = Collection[str] | None
_BOXES: dict[str, Callable[[Any], Any]] = {
    "long": lang.Long,
    "float": lang.Float,
    "short": lang.Short,
    "byte": lang.Byte,
    "char": lang.Character,
}


def fields(cls: type, excluded: Names = (), *, by_name: bool = False) -> Iterator[tuple[str, str, str]]:
    """The Java name, the attribute and the type of each: the class's own first, and then its ancestors'."""
    if "java_fields" not in vars(cls):
        raise lang.Unsupported(f"a builder of commons-lang reflects on {cls.__name__}, whose fields are not known")
    for owner in cls.__mro__:
        own = vars(owner).get("java_fields", {})
        yield from ((name, *own[name]) for name in (sorted(own) if by_name else own) if name not in (excluded or ()))


def boxed(value: Any, kind: str) -> Any:
    if kind in ("Object", "Serializable", "Cloneable") and isinstance(value, list | bytearray):
        raise lang.Unsupported("a builder of commons-lang is given an array or a List as an Object")
    return _BOXES[kind](value) if kind in _BOXES else value


def items(array: Any, kind: str) -> list[Any]:
    return list(map(lang.byte8, array)) if kind == "byte[]" else array


def reflection_hash_code(
    value: object, excluded: Names = (), initial: int = 17, multiplier: int = 37, *, by_name: bool = False
) -> int:
    def add(item: Any, kind: str) -> None:
        if item is None or not kind.endswith("[]"):
            builder.append(boxed(item, kind))
            return
        for one in items(item, kind):
            add(*((int(not one), "int") if kind == "boolean[]" else (one, kind[:-2])))

    builder = HashCodeBuilder(initial, multiplier)
    for _, attribute, kind in fields(type(value), excluded, by_name=by_name):
        add(getattr(value, attribute), kind)
    return builder.hash_code()


def reflection_equals(first: object, second: object, excluded: Names = ()) -> bool:
    if first is second or first is None or second is None:
        return first is second
    wide, narrow = (first, second) if isinstance(second, type(first)) else (second, first)
    if not isinstance(narrow, type(wide)):
        return False
    compared = list(fields(type(narrow), excluded))
    return compared == list(fields(type(wide), excluded)) and all(
        _equals(getattr(first, attribute), getattr(second, attribute), kind) for _, attribute, kind in compared
    )


def _equals(first: Any, second: Any, kind: str) -> bool:
    if first is second or first is None or second is None:
        return first is second
    if kind.endswith("[]"):
        return len(first) == len(second) and all(_equals(a, b, kind[:-2]) for a, b in zip(first, second, strict=True))
    return lang.equals(boxed(first, kind), boxed(second, kind))


def reflection_compare(first: object, second: object, excluded: Names = (), *, is_new: bool = False) -> int:
    if first is second:
        return 0
    if not isinstance(lang.unbox(second), type(lang.unbox(first))):
        raise lang.ClassCastException(UnknownMessage("The two objects are of different classes"))
    found = fields(type(first), excluded)
    results = (_compare(getattr(first, name), getattr(second, name), kind, is_new) for _, name, kind in found)
    return next(filter(None, results), 0)


def reflection_compare3(first: object, second: object, excluded: Names = ()) -> int:
    return reflection_compare(first, second, excluded, is_new=True)


def _compare(first: Any, second: Any, kind: str, is_new: bool) -> int:
    if first is second or first is None or second is None:
        return (second is None) - (first is None)
    if not kind.endswith("[]"):
        return lang.compare(boxed(first, kind), boxed(second, kind))
    if len(first) != len(second):
        return -1 if len(first) < len(second) else 1
    pairs = zip(items(first, kind), items(second, kind), strict=True)
    result = next(filter(None, (_compare(a, b, kind[:-2], is_new) for a, b in pairs)), 0)
    # Version 3 gives the difference of these, and version 2 its sign.
    return (result > 0) - (result < 0) if kind in ("char[]", "short[]", "byte[]") and not is_new else result
