"""Uses of the user's own members: static fields, calls and `new`."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from mrport.port.java import syntax
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import Class, Method, Variable
from mrport.port.java.translate.declarations import members, nodes, spelling, statics, structure
from mrport.port.java.translate.declarations.structure import is_static

if TYPE_CHECKING:
    from mrport.port.java.translate.declarations.context import Context

_OF_ANY_OBJECT = {"__str__": "$lang.to_string", "__eq__": "$lang.equals", "hash_code": "$lang.hash_code"}


def static_field(context: Context, field: Variable) -> ast.expr:
    plan, owner = context.plan, field.owner
    assert isinstance(owner, SourceClass)
    constant = statics.constant_value(owner.unit, field)
    if context.in_class_body is not None:
        if field in context.in_class_body:
            return nodes.name(plan.module_member(field) if owner in plan.dissolved else plan.names[field])
        if constant is not None:  # It may not be set yet, and Java would not wait for it.
            return ast.Constant(constant)
    if owner in plan.dissolved:
        return nodes.name(plan.module_member(field))
    holder = context.initialized(owner) if constant is None else context.named(owner)
    if structure.is_constant_of_enum(field) and not members.is_plain_constant(field):
        return nodes.subscript(holder, ast.Constant(field.name))
    return nodes.attribute(holder, plan.names[field])


def call(
    context: Context, method: Method, receiver: ast.expr | None, arguments: Sequence[ast.expr], above: bool
) -> ast.expr:
    plan, owner = context.plan, method.owner
    assert isinstance(owner, SourceClass)
    if owner in plan.dissolved:
        return nodes.call(nodes.name(plan.module_member(method)), *arguments)
    if is_static(method):  # One that is written begins by initialising its class.
        holder = context.named(owner) if method.node else context.initialized(owner)
        return nodes.invoke(holder, plan.names[method], *arguments)
    if above:
        return _inherited(context, method, owner, arguments)
    receiver = receiver or context.receiver(method)[0]
    if plan.names.is_component(method):
        return nodes.attribute(receiver, plan.names[owner.fields[method.name]])
    name = plan.names[method]
    if structure.is_constant_body(owner):
        return nodes.invoke(context.named(owner), name, receiver, *arguments)
    if name in _OF_ANY_OBJECT and "abstract" in method.modifiers:  # Its class may have only Object's.
        return nodes.call(context.use(_OF_ANY_OBJECT[name]), _present(context, receiver), *arguments)
    if name == "__str__":
        return nodes.call(nodes.name("str"), _present(context, receiver))
    if name == "__eq__" and not plan.names.heirs[owner]:  # `==` would first ask a subclass on its right.
        return ast.Compare(_present(context, receiver), [ast.Eq()], list(arguments))
    return nodes.invoke(_present(context, receiver) if name == "__eq__" else receiver, name, *arguments)


def _present(context: Context, receiver: ast.expr) -> ast.expr:
    """None has `__str__` and `__eq__` too, so it would not fail."""
    is_self = isinstance(receiver, ast.Name) and receiver.id == "self"
    return receiver if is_self else nodes.call(context.use("$lang.non_null"), receiver)


def _inherited(context: Context, method: Method, owner: SourceClass, arguments: Sequence[ast.expr]) -> ast.expr:
    name = context.plan.names[method]
    if owner.kind == "enum":
        return nodes.invoke(context.this(), usual_name(context, method), *arguments)
    if owner.kind == "interface" or owner not in context.cls.lineage:
        heir = next(one for one in structure.enclosing(context.cls) if owner in one.lineage)
        return nodes.invoke(context.named(owner), name, context.this(heir), *arguments)
    return nodes.invoke(context.super(), name, *arguments)


def usual_name(context: Context, method: Method) -> str:
    """That of an enum's own form of a method, where some constants have theirs."""
    choices = spelling.variants(f"usual_{spelling.snake(method.name)}")
    return context.plan.names.claim((method, "usual"), [method.owner], choices)


def new(
    context: Context, cls: Class, constructor: Method, arguments: Sequence[ast.expr], outer: ast.expr | None
) -> ast.expr:
    assert isinstance(cls, SourceClass)
    plan = context.plan
    if cls.base and outer:
        reason = "An anonymous class that is made with `outer.new` cannot be translated."
        return context.refuse(cls.node, reason, "Give the class a name.")
    # Java initialises a class before it works out the arguments.
    may_tell = any(isinstance(node, ast.Call | ast.Attribute) for one in arguments for node in ast.walk(one))
    holder = context.initialized(cls) if may_tell else context.named(cls)
    given = [*handed_over(context, cls, outer, context.cls), *arguments]
    if cls.base or plan.constructors(cls).is_init(constructor):
        return nodes.call(holder, *given)
    return nodes.invoke(holder, plan.factory(constructor), *given)


def handed_over(context: Context, cls: Class, outer: ast.expr | None, place: Class | None) -> list[ast.expr]:
    """The arguments that come before Java's own. An implied outer object is sought from `place` outwards."""
    given = [context.local(one) for one in context.plan.captures.variables(cls)]
    if not context.plan.captures.has_outer(cls):
        return given
    if outer:
        return [_present(context, outer), *given]
    is_local = isinstance(cls, SourceClass) and cls.is_local
    holders = (
        one for one in structure.enclosing(place) if one is cls.outer or (not is_local and cls.outer in one.lineage)
    )
    return [context.this(next(holders, None)), *given]


def calls_super(cls: SourceClass) -> bool:
    return any(syntax.walk(cls.node, "super"))
