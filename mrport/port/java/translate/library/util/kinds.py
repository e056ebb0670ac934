"""What static types prove about elements, so that a row can be plain Python."""

from collections.abc import Callable

from mrport.port.java import library
from mrport.port.java.generics import as_ancestor
from mrport.port.java.model import UNKNOWN, Array, Declared, Primitive, Type, Wildcard
from mrport.port.java.translate.rows import Cell, Choice, Refusal, Row, Use

INTEGERS = frozenset({"Integer", "Long", "Short", "Byte"})
PLAIN = INTEGERS | {"String", "Character", "Boolean"}
"""The classes whose `equals` is Python's `==`."""
_BOXES = {"int": "Integer", "char": "Character"}


def pure(template: str) -> Row:
    return Row(template, pure=True)


def argument_of(given: Type, ancestor: str, place: int = 0) -> Type:
    """A type argument that the type gives to one of its ancestors."""
    cls = library.find(ancestor)
    found = as_ancestor(given, cls) if cls else None
    return found.arguments[place] if isinstance(found, Declared) and found.arguments else UNKNOWN


def element_of(given: Type) -> Type:
    element = given.element if isinstance(given, Array) else argument_of(given, "java.lang.Iterable")
    return element.upper or UNKNOWN if isinstance(element, Wildcard) else element


def box_name(given: Type) -> str:
    """`Integer` for it or for `int`, and likewise for any class of java.lang. Otherwise empty."""
    if isinstance(given, Primitive):
        return _BOXES.get(str(given), str(given).title())
    return given.cls.simple_name if isinstance(given, Declared) and given.cls.package == "java.lang" else ""


def receiver_of(use: Use) -> Type:
    return use.receiver.type if use.receiver else UNKNOWN


def either(test: Callable[[Use], bool], then: Cell, otherwise: Cell) -> Cell:
    def choose(use: Use) -> Choice:
        cell = then if test(use) else otherwise
        return cell(use) if callable(cell) else cell

    return choose


def seeks_plain(use: Use) -> bool:
    element = box_name(element_of(receiver_of(use)))
    return element in PLAIN and box_name(use.arguments[0].type) == element


def is_capacity(use: Use) -> bool:
    """Whether the first argument is a constant that no constructor would reject."""
    value = use.arguments[0].constant
    return isinstance(value, int) and value >= 0


def is_array(given: Type) -> bool:
    """Whether it is an array that Python would compare and hash by its contents. A byte[] is known for what it is."""
    return isinstance(given, Array) and str(given.element) != "byte"


BY_IDENTITY = Refusal(
    "Java compares and hashes an array by identity, which a Python list does not have.", "Use a List."
)


def unless_array(cell: Cell) -> Cell:
    """For a member that calls `equals` or `hashCode` on its arguments."""
    return either(lambda use: any(is_array(one.type) for one in use.arguments), BY_IDENTITY, cell)


def unless_array_keys(template: str, ancestor: str) -> Cell:
    """For the constructor of a hashed map or set."""
    return lambda use: BY_IDENTITY if is_array(argument_of(use.result, ancestor)) else template
