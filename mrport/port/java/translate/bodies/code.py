"""Builders and readers for Python's syntax trees."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mrport.port.java.translate.declarations.context import Context

_OPPOSITES: dict[type[ast.cmpop], type[ast.cmpop]] = {ast.Eq: ast.NotEq, ast.Is: ast.IsNot, ast.In: ast.NotIn}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


class Spelled(int):
    """An integer that is printed in the radix that it was written in."""

    spelling: str

    def __repr__(self) -> str:
        return self.spelling


def spelled(value: int, spelling: str) -> ast.expr:
    number = Spelled(value)
    number.spelling = spelling
    return ast.Constant(number)


def literal(value: bool | int | float | str | None) -> ast.expr:
    """Python has no negative literals, and would print one without the parentheses that it needs."""
    if isinstance(value, int | float) and str(value).startswith("-"):
        return ast.UnaryOp(ast.USub(), ast.Constant(-value))
    return ast.Constant(value)


def call(function: ast.expr | str, *arguments: ast.expr) -> ast.expr:
    """A function that is given by name is a builtin."""
    return ast.Call(ast.Name(function) if isinstance(function, str) else function, list(arguments), [])


def runtime(context: Context, name: str) -> ast.expr:
    """What `mrport.java.lang` has by this name, itself or in one of its modules: `int32` or `strings.joined`."""
    first, *rest = name.split(".")
    return reduce(ast.Attribute, rest, context.use(f"$lang.{first}"))


def is_call(code: ast.AST, builtin: str) -> bool:
    return isinstance(code, ast.Call) and isinstance(code.func, ast.Name) and code.func.id == builtin


def compare(left: ast.expr, operator: ast.cmpop, right: ast.expr) -> ast.expr:
    return ast.Compare(left, [operator], [right])


def assign(target: ast.expr | str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(target) if isinstance(target, str) else target], value)


def when(test: ast.expr, *then: ast.stmt) -> ast.stmt:
    return ast.If(test, list(then), [])


def negated(test: ast.expr) -> ast.expr:
    """`<` and its like are left alone, since NaN is neither less nor greater."""
    match test:
        case ast.UnaryOp(ast.Not(), operand) if isinstance(operand, ast.Compare | ast.UnaryOp):
            return operand
        case ast.UnaryOp(ast.Not(), operand):
            return call("bool", operand)
        case ast.Compare(left, [operator], [right]) if type(operator) in _OPPOSITES:
            return compare(left, _OPPOSITES[type(operator)](), right)
        case ast.Constant(bool(value)):
            return ast.Constant(not value)
    return ast.UnaryOp(ast.Not(), tested(test))


def tested(test: ast.expr) -> ast.expr:
    """The same condition, for a place where only its truth counts."""
    if isinstance(test, ast.BoolOp):
        return ast.BoolOp(test.op, [tested(one) for one in test.values])
    return test.args[0] if isinstance(test, ast.Call) and is_call(test, "bool") else test


def joined(operator: ast.boolop, left: ast.expr, right: ast.expr) -> ast.expr:
    """`and` or `or`, kept flat."""
    sides = (
        one.values if isinstance(one, ast.BoolOp) and type(one.op) is type(operator) else [one] for one in (left, right)
    )
    return ast.BoolOp(operator, [one for side in sides for one in side])


def is_cheap(code: ast.expr) -> bool:
    """Whether it is better written twice than given a name."""
    match code:
        case ast.Attribute(inner) | ast.UnaryOp(_, inner):
            return is_cheap(inner)
        case ast.BinOp(ast.Name() | ast.Constant(), ast.Add() | ast.Sub(), ast.Name() | ast.Constant()):
            return True
    return isinstance(code, ast.Name | ast.Constant)


def contains(code: ast.AST, *kinds: type[ast.AST]) -> bool:
    return any(isinstance(part, kinds) for part in ast.walk(code))


def ends(statements: Sequence[ast.stmt]) -> bool:
    """Whether control is sure not to pass the last of them."""
    last = statements[-1] if statements else None
    while isinstance(last, ast.If) and ends(last.body) and last.orelse:
        last = last.orelse[-1]
    return isinstance(last, ast.Return | ast.Raise | ast.Break | ast.Continue)


def signature(names: Sequence[ast.arg], bound: Sequence[str] = ()) -> ast.arguments:
    """The `bound` variables keep the values that they have when the function is made."""
    defaults: list[ast.expr | None] = [ast.Name(name) for name in bound]
    return ast.arguments([], list(names), None, [ast.arg(name) for name in bound], defaults, None, [])
