"""A member that was looked up by name, as the object through which the job uses it."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.generics import erasure
from mrport.port.java.model import CONSTRUCTOR, FLOAT, VOID, Array, Class, Declared, Method, Primitive, Type, Variable
from mrport.port.java.translate import library
from mrport.port.java.translate.bodies import code, conditions, tables, templates
from mrport.port.java.translate.bodies.values import Value
from mrport.port.java.translate.rows import MARKED_BOXES, Row

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body


def member(body: Body, node: Node, name: str, cls: Class, found: Method | Variable) -> ast.expr | None:
    """None if it has no translation."""
    assert found.owner
    context, parameters = body.context, found.parameters if isinstance(found, Method) else ()
    has_receiver = found.name != CONSTRUCTOR and "static" not in found.modifiers
    names = [body.temporary(hint) for hint in ["target"] * has_receiver + ["argument"] * len(parameters)]
    given = [ast.Name(one) for one in names]
    result = _use(body, cls, found, given[0] if has_receiver else None, given[has_receiver:])
    if result is None:
        return None
    function = ast.Lambda(code.signature([ast.arg(one) for one in names]), _boxed(body, found, result))
    checks = ast.List([_check(body, node, one) for one in parameters])
    options = [ast.keyword("on", _check(body, node, found.owner.raw))] if has_receiver else []
    if not _is_accessible(found, context.cls):
        options.append(ast.keyword("hidden", ast.Constant(True)))
    return ast.Call(context.use("$reflect.Member"), [ast.Constant(name), function, checks], options)


def _use(
    body: Body, cls: Class, found: Method | Variable, receiver: ast.expr | None, given: Sequence[ast.expr]
) -> ast.expr | None:
    assert found.owner
    context = body.context.child()
    if found.name == CONSTRUCTOR and ("abstract" in cls.modifiers or cls in context.plan.dissolved):
        return None
    if not found.owner.unit:
        return _of_library(body, cls, found, receiver, given)
    if isinstance(found, Variable):
        return context.field(found, receiver)
    return context.new(cls, found, given) if found.name == CONSTRUCTOR else context.call(found, receiver, given)


def _of_library(
    body: Body, cls: Class, found: Method | Variable, receiver: ast.expr | None, given: Sequence[ast.expr]
) -> ast.expr | None:
    parameters = found.parameters if isinstance(found, Method) else ()
    # Their templates need to know the static types of the arguments.
    needs_types = any(one is FLOAT or isinstance(one, Array) for one in parameters)
    if "public" not in found.modifiers or needs_types:
        return None
    operands = [Value(*pair) for pair in zip(given, parameters, strict=True)]
    target = Value(receiver, cls.raw) if receiver else None
    row = tables.row_for(body.unit, found, cls.raw, target, operands, _result(found))
    return templates.plain(body.context.child(), row.template, given, receiver) if isinstance(row, Row) else None


def _result(found: Method | Variable) -> Type:
    if isinstance(found, Variable):
        return found.type
    return found.owner.raw if found.name == CONSTRUCTOR else found.result


def _boxed(body: Body, found: Method | Variable, result: ast.expr) -> ast.expr:
    kind = _result(found)
    if kind is VOID and not (found.owner and found.owner.unit):  # A template may give something all the same.
        return ast.Subscript(ast.Tuple([result, ast.Constant(None)]), ast.Constant(1))
    return body.helper(MARKED_BOXES[str(kind)], result) if str(kind) in MARKED_BOXES else result


def _check(body: Body, node: Node, wanted: Type) -> ast.expr:
    """What the runtime tests an argument against."""
    erased = erasure(wanted)
    if isinstance(erased, Primitive):
        return ast.Constant(erased.name)
    if isinstance(erased, Declared) and library.can_test(erased.cls):
        test = body.context.instance_of(erased.cls, node)
        return ast.Name("BaseException") if conditions.is_caught(test) else test
    return ast.Name("object")


def _is_accessible(found: Method | Variable, user: Class) -> bool:
    assert found.owner
    if "private" in found.modifiers:
        return found.owner.binary_name.partition("$")[0] == user.binary_name.partition("$")[0]
    return found.owner.package == user.package or "public" in found.modifiers & found.owner.modifiers
