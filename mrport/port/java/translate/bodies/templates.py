"""Fills the templates of the library's tables, so that each operand is evaluated once and in Java's order."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import evolve, frozen

from mrport.port.java.model import INT, Type
from mrport.port.java.translate.bodies import arrays, code, conversions, text
from mrport.port.java.translate.bodies.effects import NOTHING, READS, WRITES, together
from mrport.port.java.translate.bodies.values import Source, Value, hint_for, is_string

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body
    from mrport.port.java.translate.declarations.context import Context

_MARK = re.compile(r"\{\{|\}\}|\{(self|\d+|\*\d*)(?:!([sn]))?\}|\$(\w+\.\w+)")
_HELPERS = {"n": "index", "present": "unbox", "text": "strings.text_of", "printed": "to_string"}
"""The forms of a slot that are one of the runtime's functions, which is left out wherever it is needless."""
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_ACCEPT_NULL = frozenset(
    {"str", "bool", "hash", "type", "repr", "isinstance", "$lang.to_string", "$lang.equals", "$lang.double_text"}
    | {"$lang.float_text", "$lang.strings.equals"}
)


@frozen
class Operands:
    receiver: Source | None
    arguments: Sequence[Source]
    formals: Sequence[Type]
    """What each argument is converted to."""
    gathered: int | None = None
    """Where the varargs start, if they are given one by one."""
    forwarded: bool = False
    """Whether the last argument is an array that stands for the varargs."""


class _Hole(ast.Name):
    """Where an operand goes. The receiver is number 0, and the arguments follow."""

    number: int
    form: str


class _Use(NamedTuple):
    hole: _Hole
    is_sure: bool
    """Whether it is evaluated exactly once."""
    is_late: bool
    """Whether the template has by then done some work of its own."""


@cache
def parsed(template: str) -> ast.Module:
    """Each mark becomes a name that no identifier can be: `{0!s}` or `$util.HashMap`."""
    marks: list[str] = []

    def hide(found: re.Match[str]) -> str:
        marks.append(found[0])
        return found[0][0] if found[0] in ("{{", "}}") else f"_mark_{len(marks) - 1}"

    tree = ast.parse(_MARK.sub(hide, template))
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id.startswith("_mark_"):
            node.id = marks[int(node.id.removeprefix("_mark_"))]
    return tree


def _copied(node: Any, fill: Callable[[ast.AST], Sequence[ast.AST] | None]) -> Any:
    """A copy with no line numbers, in which `fill` may put any number of nodes in the place of one."""
    if isinstance(node, list):
        found = ((one, fill(one) if isinstance(one, ast.AST) else None) for one in node)
        return [made for one, filled in found for made in ([_rebuilt(one, fill)] if filled is None else filled)]
    return _copied([node], fill)[0] if isinstance(node, ast.AST) else node


def _rebuilt(node: Any, fill: Callable[[ast.AST], Sequence[ast.AST] | None]) -> Any:
    if not isinstance(node, ast.AST):
        return node
    return type(node)(**{name: _copied(part, fill) for name, part in ast.iter_fields(node)})


def _expanded(context: Context, template: str, slot: Callable[[str, str], Sequence[ast.expr]]) -> list[ast.stmt]:
    tree = parsed(template)
    bound = (one for one in ast.walk(tree) if isinstance(one, ast.arg) or isinstance(getattr(one, "ctx", 0), ast.Store))
    names = dict.fromkeys(getattr(one, "arg", None) or getattr(one, "id", "") for one in bound)
    own = {name: context.temporary(name) for name in names if name.isidentifier()}

    def fill(node: ast.AST) -> Sequence[ast.AST] | None:
        if isinstance(node, ast.arg):
            return [ast.arg(own[node.arg])]
        if (checked := _checked(node)) is not None:
            return slot(*checked)
        if not isinstance(node, ast.Name):
            return None
        if mark := _MARK.fullmatch(node.id):
            return [context.use(node.id)] if mark[3] else slot(mark[1], mark[2] or "")
        return [ast.Name(own.get(node.id, node.id))]

    made: list[ast.stmt] = _copied(tree.body, fill)
    return made


def _checked(node: ast.AST) -> tuple[str, str] | None:
    """The slot and the form of `$lang.unbox({0})` and its like."""
    match node:
        case ast.Call(function, [ast.Name(slot)]) if (mark := _MARK.fullmatch(slot)) and mark[1] and not mark[2]:
            form = next((form for form, name in _HELPERS.items() if ast.unparse(function) == f"$lang.{name}"), None)
            is_single = mark[1].isdigit() or (mark[1] == "self" and form != "printed")  # That may be `super()`.
            return (mark[1], form) if form and is_single else None
    return None


def plain(context: Context, template: str, operands: Sequence[ast.expr], receiver: ast.expr | None) -> ast.expr:
    """For operands that can be evaluated at any time, and any number of times."""

    def slot(name: str, form: str) -> Sequence[ast.expr]:
        if name.startswith("*"):
            return operands[int(name[1:] or 0) :]
        given = (receiver or ast.Constant(None)) if name == "self" else operands[int(name)]
        return [code.call(code.runtime(context, _HELPERS.get(form, "to_string")), given) if form else given]

    return _expression(_expanded(context, template, slot))


def _expression(made: Sequence[ast.stmt]) -> ast.expr:
    (only,) = made
    assert isinstance(only, ast.Expr)
    return only.value


def expression(body: Body, template: str, operands: Operands, *, pure: bool) -> tuple[ast.expr, list[Value]]:
    """The code, and the arguments as they were converted."""
    made, values = statements(body, template, operands, pure=pure)
    return _expression(made), values


def statements(body: Body, template: str, operands: Operands, *, pure: bool) -> tuple[list[ast.stmt], list[Value]]:
    tree = _expanded(body.context, template, partial(_slot, body, operands))
    uses = list(_Scan().all(tree))
    forms = [
        {use.hole.form for use in uses if use.hole.number == number} for number in range(len(operands.formals) + 1)
    ]
    needs_check = _tolerates_null(parsed(template))
    values = body.in_order(partial(_operand, body, operands, *one, needs_check) for one in enumerate(forms))
    has_scopes = any(code.contains(one, *_COMPREHENSIONS, ast.Lambda) for one in tree)
    early = _early(body, uses, values, pure=pure)
    repeated = {number for number in range(len(values)) if _needs_name(body, uses, values, number)}
    if has_scopes:  # Where `:=` is not allowed, or binds another variable.
        early |= repeated | {number for number, one in enumerate(values) if code.contains(one.code, ast.NamedExpr)}
    unused = {number for number, form in enumerate(forms) if not form}
    values = _settled(body, values, early, unused)
    codes = {}
    for use in uses:
        number = use.hole.number
        value = values[number]
        if number in repeated and not code.is_cheap(value.code):
            name = ast.Name(body.temporary(hint_for(value.type)))
            values[number], value = evolve(value, code=name), evolve(value, code=ast.NamedExpr(name, value.code))
        codes[use.hole] = _formed(body, value, use.hole, operands, forms[number])
    return _copied(tree, lambda node: [codes[node]] if isinstance(node, _Hole) else None), values[1:]


def _hole(number: int, form: str = "") -> ast.expr:
    hole = _Hole("")
    hole.number, hole.form = number, form
    return hole


def _slot(body: Body, operands: Operands, name: str, form: str) -> Sequence[ast.expr]:
    count = len(operands.arguments)
    if name == "self":
        return [_hole(0, form)]
    if name.startswith("*"):
        holes = [_hole(place + 1, form) for place in range(int(name[1:] or 0), count)]
        return [*holes[:-1], ast.Starred(holes[-1])] if operands.forwarded and holes else holes
    if int(name) == operands.gathered:
        rest = [_hole(place + 1, form) for place in range(int(name), count)]
        return [arrays.listed(rest, operands.formals[-1] if rest else INT)]
    if int(name) >= count:
        raise LookupError(f"a template asks for argument {name} of {count}")
    return [_hole(int(name) + 1, form)]


def _operand(body: Body, operands: Operands, number: int, forms: set[str], needs_check: bool) -> Value:
    source = operands.arguments[number - 1] if number else operands.receiver
    if source is None:
        return Value(ast.Constant(None), INT)
    if not number:
        value = conversions.present(body, body.value(source)) if needs_check else body.value(source)
        return text.printed(body, value) if forms == {"s"} else value
    if "s" in forms:
        return text.printed(body, source) if forms == {"s"} else body.value(source)
    return body.converted(source, operands.formals[number - 1])


def _formed(body: Body, value: Value, hole: _Hole, operands: Operands, forms: set[str]) -> ast.expr:
    if "s" in forms and len(forms) > 1:  # It was kept as it was written, since it is wanted in two ways.
        if hole.form == "s":
            return text.printed(body, value).code
        value = body.converted(value, operands.formals[hole.number - 1]) if hole.number else value
    if hole.form == "text":
        given = conversions.present(body, value).code
        return given if is_string(value.type) else code.call("str", given)
    check = {"n": conversions.position, "present": conversions.present, "printed": text.printed}.get(hole.form)
    return (check(body, value) if check else value).code


def _needs_name(body: Body, uses: Sequence[_Use], values: Sequence[Value], number: int) -> bool:
    return sum(use.hole.number == number for use in uses) > 1 and not code.is_cheap(values[number].code)


def _early(body: Body, uses: Sequence[_Use], values: Sequence[Value], *, pure: bool) -> set[int]:
    """The operands that cannot be left for the template to evaluate."""
    early: set[int] = set()
    seen: set[int] = set()
    for use in uses:
        number, value = use.hole.number, values[use.hole.number]
        is_first, is_cheap = number not in seen, code.is_cheap(value.code)
        if not is_first and not is_cheap:
            continue
        if not use.is_sure and not is_cheap and (value.effects.matter or _needs_name(body, uses, values, number)):
            early.add(number)
        if use.is_late and value.effects.disturbs(READS if pure else WRITES) and (value.effects.writes or not is_cheap):
            early.add(number)
        overtaking = together(values[other].effects for other in seen if other > number)
        if body.conflict(value.effects, overtaking) if is_first else value.effects.disturbs(overtaking):
            early.add(number)
        seen.add(number)
    return early


def _settled(body: Body, values: Sequence[Value], early: set[int], unused: set[int]) -> list[Value]:
    """An operand that the template does not use is still evaluated."""
    values = list(values)
    for number in sorted(unused):
        if values[number].effects.matter and not code.is_cheap(values[number].code):
            values[:number] = body.settled(values[:number], values[number].effects)
            body.discard(values[number])
        values[number] = evolve(values[number], effects=NOTHING)
    return body.settled(values, chosen=early - unused)


@cache
def _tolerates_null(tree: ast.Module) -> bool:
    """Whether a template may give an answer for a receiver that is None, where Java throws."""
    places = [(parent, one) for parent in ast.walk(tree) for one in ast.iter_child_nodes(parent)]
    return not any(_fails_on_null(parent, one) for parent, one in places if getattr(one, "id", "") == "{self}")


def _fails_on_null(parent: ast.AST, receiver: ast.AST) -> bool:
    match parent:
        case ast.Call(function):
            return function is receiver or ast.unparse(function) not in _ACCEPT_NULL
        case ast.Compare(_, [ast.In() | ast.NotIn()], [container]):
            return container is receiver
        case ast.Subscript(container):
            return container is receiver
    return isinstance(parent, ast.Attribute | ast.BinOp | ast.Starred | ast.comprehension)


class _Scan:
    """Finds the holes in the order in which Python reaches them."""

    def __init__(self) -> None:
        self._has_worked = False

    def all(self, nodes: Sequence[ast.AST], *, is_sure: bool = True) -> Iterator[_Use]:
        for node in nodes:
            if isinstance(node, _Hole):
                yield _Use(node, is_sure, self._has_worked)
                continue
            sure, unsure = _order(node)
            yield from self.all(sure, is_sure=is_sure)
            yield from self.all(unsure, is_sure=False)
            self._has_worked |= isinstance(node, ast.Call | ast.Subscript | ast.stmt)


def _order(node: ast.AST) -> tuple[Sequence[ast.AST], Sequence[ast.AST]]:
    """The parts that are surely evaluated once, and then the others."""
    match node:
        case ast.Assign(targets, value):
            return [value, *targets], []
        case ast.IfExp(test, first, second):
            return [test], [first, second]
        case ast.If(test, first_block, second_block):
            return [test], [*first_block, *second_block]
        case ast.BoolOp(_, [first, *rest]):
            return [first], rest
        case ast.Compare(first, _, [second, *rest]):
            return [first, second], rest
        case ast.Dict(keys, values):
            return [part for pair in zip(keys, values, strict=True) for part in pair if part], []
        case ast.Lambda(parameters, result):
            return [parameters], [result]
    if isinstance(node, _COMPREHENSIONS):
        outermost = node.generators[0]
        others = (one for one in ast.iter_child_nodes(node) if one is not outermost)
        return [outermost.iter], [*outermost.ifs, *others]
    return list(ast.iter_child_nodes(node)), []
