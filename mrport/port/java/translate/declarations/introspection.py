"""The list of a class's fields, for commons-lang's builders that go through them by reflection."""

import ast
from collections.abc import Iterator

from mrport.port.java.model import Class
from mrport.port.java.translate.declarations import nodes
from mrport.port.java.translate.declarations.annotations import typing_name
from mrport.port.java.translate.declarations.context import Context
from mrport.port.java.translate.library import type_name
from mrport.port.java.translate.library.platform.builders import has_known_fields

_MARKS = ("ToStringExclude", "ToStringSummary", "EqualsExclude", "HashCodeExclude")


def java_fields(context: Context) -> Iterator[ast.stmt]:
    """By Java's name and in its order, each field's attribute and type."""
    cls, plan = context.cls, context.plan
    if not plan.builds_by_reflection or not has_known_fields(cls):
        return
    if marks := [one for one in cls.unit.references if isinstance(one, Class) and one.simple_name in _MARKS]:
        context.refuse(cls.unit.references[marks[0]][0], f"@{marks[0].simple_name} has no translation.")
    fields = [one for one in cls.fields.values() if not one.modifiers & {"static", "transient"} and "$" not in one.name]
    rows: list[ast.expr] = [
        ast.Tuple([ast.Constant(plan.names[one]), ast.Constant(type_name(one.type))]) for one in fields
    ]
    table = ast.Dict([ast.Constant(one.name) for one in fields], rows)
    yield nodes.declare("java_fields", typing_name(context, "ClassVar"), table)
