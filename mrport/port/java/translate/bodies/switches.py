"""Switch statements and expressions, as `match`."""

from __future__ import annotations

import ast
import itertools
from functools import partial
from typing import TYPE_CHECKING

from attrs import define
from tree_sitter import Node

from mrport.port.java.conversions import unboxed
from mrport.port.java.model import Type
from mrport.port.java.syntax import child, field, parts, unwrapped
from mrport.port.java.translate.bodies import code, conversions, jumps, usage
from mrport.port.java.translate.bodies.constants import constant
from mrport.port.java.translate.bodies.values import Value

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body

_ASSIGNING = ("argument_list", "assignment_expression", "array_initializer", "lambda_expression", "variable_declarator")
LONGEST_FALL = 200
"""How many cases may fall into one another. Each gets a copy of those below it."""


@define
class _Case:
    labels: list[Node]
    statements: list[ast.stmt]
    falls: bool

    @property
    def values(self) -> list[Node]:
        return [one for label in self.labels for one in parts(label)]


def statement(body: Body, node: Node) -> None:
    body.jumps.breakable(node, partial(_switch, body, node))


def takes_its_type(node: Node) -> bool:
    """Whether this is a switch expression each of whose results is converted straight to the type that is wanted."""
    return unwrapped(node).type == "switch_expression" and usage.user_of(node)[1].type in _ASSIGNING


def expression(body: Body, node: Node, wanted: Type | None = None) -> Value:
    kind, name = wanted or body.unit.type_of(node), ast.Name(body.temporary("chosen"))
    into(body, node, name, kind)
    return Value(name, kind, effects=body.effects(node))


def into(body: Body, node: Node, target: ast.expr | None, kind: Type) -> None:
    """Emit a switch expression whose results are assigned to a variable, or else returned."""
    body.yields[node] = target, kind
    body.jumps.breakable(node, partial(_switch, body, node), returns=target is None)


def yield_(body: Body, node: Node) -> None:
    switch = jumps.target_of(node)
    _give(body, switch, parts(node)[0])
    if body.yields[switch][0]:
        body.jumps.jump(node)


def _give(body: Body, switch: Node, result: Node) -> None:
    target, kind = body.yields[switch]
    given = body.converted(result, kind).code
    body.emit(code.assign(target, given) if target else ast.Return(given))


def _switch(body: Body, node: Node) -> None:
    subject = conversions.present(body, body.value(field(node, "condition")))
    start = body.known = body.without(node)
    cases = _cases(body, node)
    body.known = start
    runs = itertools.groupby(cases, lambda case: case.falls)
    if any(falls and len(list(run)) > LONGEST_FALL for falls, run in runs):
        body.refuse(node, f"More than {LONGEST_FALL} cases fall into one another.", "Split the switch.")
        return
    for below, case in itertools.pairwise(reversed(cases)):
        case.statements += below.statements if case.falls else []
    if not code.is_cheap(subject.code) and any(_needs_guard(body, one) for case in cases for one in case.values):
        subject = body.kept(subject, "subject")
    if cases:
        body.emit(ast.Match(subject.code, [_match_case(body, one, subject) for one in sorted(cases, key=_is_default)]))
    else:
        body.discard(subject)


def _cases(body: Body, node: Node) -> list[_Case]:
    start, cases = body.known, []
    labels: list[Node] = []
    groups = parts(field(node, "body"))
    for group in groups:
        labels += [one for one in parts(group) if one.type == "switch_label"]
        content = [one for one in parts(group) if one.type != "switch_label"]
        if not content and group != groups[-1]:
            continue
        body.known = start
        if group.type == "switch_rule" and node in body.yields and content[0].type == "expression_statement":
            statements = body.apart(partial(_arrow, body, node, content[0]))[0]
        else:
            statements = body.block(*content)
        falls = group.type != "switch_rule" and not jumps.leaves(group)
        cases.append(_Case(labels, statements, falls))
        labels = []
    return cases


def _arrow(body: Body, switch: Node, result: Node) -> None:
    with body.at(result):
        _give(body, switch, parts(result)[0])


def _is_default(case: _Case) -> bool:
    return any(child(label, "default") for label in case.labels)


def _needs_guard(body: Body, label: Node) -> bool:
    return constant(body.unit, label) is None and not _is_dotted(body.value(label).code)


def _is_dotted(given: ast.expr) -> bool:
    return isinstance(given, ast.Attribute) and (isinstance(given.value, ast.Name) or _is_dotted(given.value))


def _match_case(body: Body, case: _Case, subject: Value) -> ast.match_case:
    labels = case.values
    guard = None
    if _is_default(case):
        pattern: ast.pattern = ast.MatchAs()
    elif any(_needs_guard(body, one) for one in labels):
        choices = ast.Tuple([body.converted(one, unboxed(subject.type)).code for one in labels])
        pattern, guard = ast.MatchAs(), code.compare(subject.code, ast.In(), choices)
    else:
        patterns: list[ast.pattern] = [ast.MatchValue(_label(body, one, unboxed(subject.type))) for one in labels]
        pattern = ast.MatchOr(patterns) if len(patterns) > 1 else patterns[0]
    made = ast.match_case(pattern, guard, case.statements)
    pattern.lineno = body.unit.source.line(case.labels[0])
    return made


def _label(body: Body, label: Node, kind: Type) -> ast.expr:
    """A pattern may be a literal or a dotted name."""
    value = body.converted(label, kind)
    if value.constant is None or isinstance(value.code, ast.Constant) or _is_dotted(value.code):
        return value.code
    return code.literal(value.constant)
