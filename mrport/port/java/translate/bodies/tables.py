"""Finds the row for one use of a library's member."""

from collections.abc import Sequence

from tree_sitter import Node

from mrport.port.java.generics import classes_of
from mrport.port.java.model import CONSTRUCTOR, UNKNOWN, Class, Declared, Method, Type, Unknown, Variable
from mrport.port.java.syntax import arguments, text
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


def unknown(unit: Unit, use: Node) -> Refusal:
    """Why a name, a field or a call means nothing to us."""
    is_new = use.type == "object_creation_expression"
    qualifier = use.child_by_field_name("type" if is_new else "object")
    name = text(use.child_by_field_name("name") or use.child_by_field_name("field") or use).partition("(")[0]
    if qualifier and (missing := missing_class(unit, qualifier)):
        member = f"new {missing}" if is_new else f"{missing}.{name}"
        return Refusal(f"{member} has no translation, since its class is not known.", "Write this part without it.")
    views = classes_of(unit.type_of(qualifier)) if qualifier else []
    cls = views[0].cls if views else unit.class_at(use)
    if cls and not cls.is_complete and not is_new:
        return Refusal(f"{name} has no translation, since an ancestor of {cls.name} is not known.", "Do without it.")
    shown = f"new {text(qualifier)}" if is_new and qualifier else text(use) if use.type == "field_access" else name
    remedy = "Check that javac accepts it, and that mrport is given all the source."
    return Refusal(f"Cannot tell what `{shown}` means here.", remedy)


def missing_class(unit: Unit, qualifier: Node) -> str | None:
    """The name of the class that this names or is an object of, if we do not know that class."""
    kind = unit.type_of(qualifier)
    return unit.facts.missing.get(qualifier) or (kind.name if isinstance(kind, Unknown) else None)


def _class_with(member: Method | Variable, site: Type) -> Class:
    assert member.owner
    return next((one.cls for one in classes_of(site) if member.owner in one.cls.lineage), member.owner)


def _spelled(member: Method | Variable, cls: Class) -> str:
    """`java.lang.String.intern()` or `new java.net.Socket(String, int)`."""
    owner = member.owner if cls.unit and member.owner else cls
    key = library.key_of(member).replace(",", ", ")
    return f"new {owner.name}{key.removeprefix('new')}" if member.name == CONSTRUCTOR else f"{owner.name}.{key}"
