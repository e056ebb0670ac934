"""Java's types as Python's annotations."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import BYTE, Array, Declared, Intersection, Primitive, Type, TypeVariable, Wildcard
from mrport.port.java.translate import bodies
from mrport.port.java.translate.declarations import nodes, spelling
from mrport.port.java.translate.declarations.plan import FIRST, Item
from mrport.port.java.translate.declarations.symbols import Imported
from mrport.port.java.translate.library import entry_of

if TYPE_CHECKING:
    from mrport.port.java.translate.declarations.context import Context

_PRIMITIVES = {"boolean": "bool", "char": "str", "float": "float", "double": "float"}


def typing_name(context: Context, name: str) -> ast.expr:
    return context.plan.symbols.name(Imported("typing", name))


def annotation(context: Context, given: Type) -> ast.expr:
    match given:
        case Primitive(name="void" | "null"):
            return ast.Constant(None)
        case Primitive():
            return nodes.name(_PRIMITIVES.get(given.name, "int"))
        case Array() if given.element is BYTE:
            return nodes.name("bytearray")
        case Array():
            return nodes.subscript(nodes.name("list"), annotation(context, given.element))
        case TypeVariable():
            return type_variable(context, given)
        case Wildcard(upper=bound) if bound:
            return annotation(context, bound)
        case Intersection():
            return annotation(context, given.bounds[0])
        case Declared():
            return _declared(context, given)
    return typing_name(context, "Any")


def as_made(declared: ast.expr, value: ast.expr | None) -> ast.expr:
    """`dict[str, int]`, for a HashMap that is made as `{}`."""
    match value:
        case ast.Dict() | ast.Call(ast.Name("set"), []):
            plain = nodes.name("dict" if isinstance(value, ast.Dict) else "set")
            return ast.Subscript(plain, declared.slice) if isinstance(declared, ast.Subscript) else declared
    return declared


def _declared(context: Context, given: Declared) -> ast.expr:
    cls = given.cls
    if isinstance(cls, SourceClass):
        named = nodes.name(context.plan.class_name(cls))
        return (
            nodes.subscript(named, *(annotation(context, one) for one in given.arguments)) if given.arguments else named
        )
    entry = entry_of(cls)
    template = entry and (entry.annotation or entry.python)
    if not template:
        return typing_name(context, "Any")
    # An inner class such as Mapper's Context takes its outer class's arguments.
    stated = given.arguments or (given.outer.arguments if given.outer else ())
    arguments = [annotation(context, one) for one in stated]
    arguments += [typing_name(context, "Any") for _ in range(template.count("{") - len(arguments))]
    return bodies.template(context, template, *arguments)


def type_variable(context: Context, variable: TypeVariable) -> ast.expr:
    """All those of one name in a module are one `TypeVar`."""
    plan, name = context.plan, spelling.identifier(variable.name)
    placeholder = plan.helper(context.unit, name, TypeVariable)
    value = nodes.call(typing_name(context, "TypeVar"), nodes.spelling_of(placeholder))
    plan.spare[placeholder] = Item(context.unit, FIRST, [nodes.assign(nodes.name(placeholder), value)], placeholder)
    return nodes.name(placeholder)
