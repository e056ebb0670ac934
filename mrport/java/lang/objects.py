"""Object's methods for a value of any class, chosen by its class at run time."""

import copy
from collections.abc import Callable
from typing import Any

from mrcore import native
from mrport.java.lang import strings
from mrport.java.lang.errors import ClassCastException, CloneNotSupportedException, UnknownMessage
from mrport.java.lang.operators import double_text, unbox


class Cloneable:
    __slots__ = ()


class Box:
    """Marks a Long, Short, Byte, Float or Character, whose plain value would pass for another class's."""

    __slots__ = ()


def to_string(value: Any, /) -> str:
    """`String.valueOf`."""
    kind: Any = type(value)
    if kind is str:
        return value  # type: ignore[no-any-return]
    if kind is int:
        return str(value)
    if kind is float:
        return double_text(value)
    if kind is bool:
        return "true" if value else "false"
    if value is None:
        return "null"
    if kind is list:
        return f"[{', '.join(['(this Collection)' if item is value else to_string(item) for item in value])}]"
    if isinstance(value, int) or (kind.__str__ is not object.__str__ and not isinstance(value, _DESCRIBED)):
        return str(value)
    from mrport.java.lang import classes

    return classes.described(value)


_DESCRIBED = (BaseException, type, super, bytes, bytearray)


def text_of(value: Any, /) -> str:
    """`value.toString()`."""
    return to_string(unbox(value))


def hash_code(value: Any, /) -> int:
    kind = type(value)
    if kind is str:
        return strings.hash_code(value)
    if kind is int:
        return value  # type: ignore[no-any-return]
    if kind is float:
        return fold(double_bits(value))
    if kind is bool:
        return 1231 if value else 1237
    if kind is list:
        code = 1
        for item in value:
            code = native.wrap(31 * code + (0 if item is None else hash_code(item)), 32)
        return code
    if isinstance(value, Box):
        return kind.hash_code(value)  # type: ignore[no-any-return]
    own = None if isinstance(value, type) else getattr(unbox(value), "hash_code", None)
    return own() if own else identity_hash_code(receiver(value))


def identity_hash_code(value: object, /) -> int:
    """As arbitrary as the JVM's."""
    return 0 if value is None else id(value) >> 4 & 0x7FFFFFFF


def fold(value: int, /) -> int:
    """A long's hash code."""
    return native.wrap(value ^ value >> 32, 32)


def double_bits(value: float, /) -> int:
    """The same for every NaN."""
    return native.double_bits(value) if value == value else 0x7FF8000000000000


def equals(a: Any, b: Any, /) -> bool:
    """`Objects.equals`: two nulls are equal."""
    kind = type(a)
    if kind is str:
        return strings.equals(a, b)
    if a is None or b is None:
        return a is b
    if isinstance(a, float):
        return type(b) is kind and double_bits(a) == double_bits(b)
    if isinstance(a, (int, str)):
        return type(b) is kind and a == b
    if kind is list and type(b) is list:
        return len(a) == len(b) and all(map(equals, a, b))
    if kind is super:
        return a.__eq__(b) is True
    return a is b if kind is bytearray else bool(a == b)


def compare(a: Any, b: Any, /) -> int:
    """`a.compareTo(b)`."""
    kind: Any = type(a)
    if not issubclass(kind, (str, int, float)):
        method: Callable[[Any], int] | None = getattr(unbox(a), "compare_to", None)
        if method is None:
            raise ClassCastException(UnknownMessage(f"{kind.__name__} is not Comparable"))
        return method(b)
    if type(unbox(b)) is not kind:
        raise ClassCastException(UnknownMessage(f"{type(b).__name__} cannot be cast to {kind.__name__}"))
    if kind is str:
        return strings.compare_to(a, b)
    return kind.compare(a, b) if isinstance(a, Box) else compare_numbers(a, b)


def compare_numbers(a: float, b: float, /) -> int:
    """-0.0 comes before 0.0, and NaN last."""
    if a < b:
        return -1
    if a > b:
        return 1
    if isinstance(a, int):
        return 0
    first, second = double_bits(a), double_bits(b)
    return (first > second) - (first < second)


def receiver(value: Any, /) -> Any:
    """The object itself, where `super()` stands for it."""
    kind: Any = type(value)
    return value.__self__ if kind is super else value


def shallow_copy(value: Any, /) -> Any:
    """`Object.clone`."""
    original = receiver(value)
    if isinstance(original, (list, bytearray)):
        return original.copy()
    if not isinstance(original, Cloneable):
        from mrport.java.lang import classes

        raise CloneNotSupportedException(classes.get_name(type(original)))
    # Copying a Writable the usual way would go through its bytes, and lose the fields that it does not write.
    twin = copy.copy(original) if hasattr(original, "_content") else type(original).__new__(type(original))
    vars(twin).update(vars(original))
    return twin
