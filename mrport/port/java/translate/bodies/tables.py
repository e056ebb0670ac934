"""Finds the row for one use of a library's member."""

from collections.abc import Sequence

from tree_sitter import Node

from mrport.port.java.generics import classes_of
from mrport.port.java.model import CONSTRUCTOR, UNKNOWN, Class, Declared, Method, Type, Variable
from mrport.port.java.syntax import arguments
from mrport.port.java.translate import library
from mrport.port.java.translate.bodies.constants import constant
from mrport.port.java.translate.bodies.usage import receiver_of
from mrport.port.java.translate.bodies.values import Source, Value
from mrport.port.java.translate.rows import Operand, Refusal, Row, Use
from mrport.port.java.unit import Unit


def operand(unit: Unit, source: Source) -> Operand:
    if isinstance(source, Value):
        return Operand(source.type, source.constant)
    return Operand(unit.type_of(source), constant(unit, source))


def row_for(
    unit: Unit, member: Method | Variable, site: Type, receiver: Source | None, given: Sequence[Source], result: Type
) -> Row | Refusal:
    """`site` is the type on which the member is used."""
    cls = _class_with(member, site)
    cell = library.row_of(member, cls)
    if callable(cell):
        cell = cell(Use(operand(unit, receiver) if receiver else None, [operand(unit, one) for one in given], result))
    if cell is None:
        return Refusal(f"{_spelled(member, cls)} has no translation.", "Write this part without it.")
    return Row(cell) if isinstance(cell, str) else cell


def row_at(unit: Unit, call: Node, method: Method) -> Row | Refusal:
    return row_for(
        unit, method, site_of(unit, call, method), receiver_of(unit, call), arguments(call), unit.type_of(call)
    )


def site_of(unit: Unit, use: Node, member: Method | Variable) -> Type:
    """The type on which a call or a field is used."""
    if member.name == CONSTRUCTOR:
        return UNKNOWN
    if qualifier := use.child_by_field_name("object"):
        return unit.type_of(qualifier)
    cls: Class | None = unit.class_at(use)
    while cls and member.owner not in cls.lineage:
        cls = cls.outer
    return Declared(cls) if cls else UNKNOWN


def _class_with(member: Method | Variable, site: Type) -> Class:
    assert member.owner
    return next((one.cls for one in classes_of(site) if member.owner in one.cls.lineage), member.owner)


def _spelled(member: Method | Variable, cls: Class) -> str:
    """`java.lang.String.intern()` or `new java.net.Socket(String, int)`."""
    owner = member.owner if cls.unit and member.owner else cls
    key = library.key_of(member).replace(",", ", ")
    return f"new {owner.name}{key.removeprefix('new')}" if member.name == CONSTRUCTOR else f"{owner.name}.{key}"
