"""Loops that count: which of them are a `range`, and what stays true of their counters."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.conversions import promoted, unboxed
from mrport.port.java.model import INT, LONG, Array, Variable
from mrport.port.java.syntax import ancestors, field, name_of, parts, unwrapped
from mrport.port.java.translate.bodies import code, containers, usage
from mrport.port.java.translate.bodies.conditions import MIRRORED
from mrport.port.java.translate.bodies.constants import constant
from mrport.port.java.translate.bodies.effects import HEAP
from mrport.port.java.translate.bodies.values import BITS, SPANS, Fact, Known, Span, Value

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body


def _step(body: Body, store: Node) -> int | None:
    """The constant that `i++`, `i -= 2` or `i = i + 2` adds."""
    if store.type not in ("update_expression", "assignment_expression"):
        return None
    sign = usage.operator_of(store)
    if store.type == "update_expression":
        return 1 if sign == "++" else -1
    amount = unwrapped(field(store, "right"))
    if sign == "=" and amount.type == "binary_expression":
        if usage.variable_at(body.unit, field(amount, "left")) is not usage.variable_at(
            body.unit, usage.target_of(store)
        ):
            return None
        sign, amount = f"{usage.operator_of(amount)}=", field(amount, "right")
    size = constant(body.unit, amount)
    return None if type(size) is not int or sign not in ("+=", "-=") else size if sign == "+=" else -size


def _limit(body: Body, test: Node, counter: Variable) -> tuple[str, Node] | None:
    """`<` and `n`, for `i < n` or `n > i`."""
    test = unwrapped(test)
    if test.type != "binary_expression" or (sign := usage.operator_of(test)) not in ("<", "<=", ">", ">="):
        return None
    left, right = parts(test)
    for side, relation, other in ((left, sign, right), (right, MIRRORED[sign], left)):
        kind = unboxed(body.unit.type_of(other))
        if usage.local_at(body.unit, side) is counter and kind in BITS and promoted(kind, counter.type) is counter.type:
            return relation, other
    return None


def as_range(body: Body, node: Node) -> bool:
    """Emit the loop as a `for` over a range, if that is the same."""
    firsts, updates = node.children_by_field_name("init"), node.children_by_field_name("update")
    condition = node.child_by_field_name("condition")
    if len(firsts) != 1 or len(updates) != 1 or not condition or not (step := _step(body, updates[0])):
        return False
    counter, first = _start(body, firsts[0], node)
    if not counter or not first or counter is not usage.local_at(body.unit, usage.target_of(updates[0])):
        return False
    limit = _limit(body, condition, counter) if counter.type in (INT, LONG) else None
    if not limit or limit[0].startswith("<") != (step > 0) or counter in body.effects(field(node, "body")).writes:
        return False
    if not _is_fixed(body, limit[1], node) or not SPANS[counter.type].has(step):
        return False
    start, end = body.in_order(partial(body.converted, one, counter.type) for one in (first, limit[1]))
    _emit(body, node, counter, start, _moved(end, (limit[0] == "<=") - (limit[0] == ">=")), step)
    return True


def _start(body: Body, first: Node, loop: Node) -> tuple[Variable | None, Node | None]:
    """The counter and its first value. Afterwards Python's counter is one short, so nothing may read it then."""
    if first.type == "local_variable_declaration" and len(declared := first.children_by_field_name("declarator")) == 1:
        return usage.local_at(body.unit, declared[0]), declared[0].child_by_field_name("value")
    if not (counter := _reset_by(body, first)):
        return None, None
    readers = (ancestors(one) for one in body.unit.references[counter])
    resets = [
        [one for one in around if one.type == "for_statement" and _resets(body, one, counter)] for around in readers
    ]
    return (counter, field(first, "right")) if all(len(found) == 1 for found in resets) else (None, None)


def _reset_by(body: Body, first: Node) -> Variable | None:
    if first.type != "assignment_expression" or usage.operator_of(first) != "=":
        return None
    counter = usage.local_at(body.unit, field(first, "left"))
    return None if counter in body.effects(field(first, "right")).reads else counter


def _resets(body: Body, loop: Node, counter: Variable) -> bool:
    first = loop.child_by_field_name("init")
    return first is not None and _reset_by(body, first) is counter


def _is_fixed(body: Body, limit: Node, loop: Node) -> bool:
    """Whether the limit is the same each time that Java works it out."""
    effects, content = body.effects(limit), field(loop, "body")
    written = body.effects(loop).writes
    if effects.writes or not written.isdisjoint(effects.reads - {HEAP}):
        return False
    return HEAP not in effects.reads or HEAP not in written or _is_fixed_size(body, unwrapped(limit), content)


def _is_fixed_size(body: Body, node: Node, content: Node) -> bool:
    """The same for a limit that looks into an object, while the loop changes some object."""
    if HEAP not in body.effects(node).reads:
        return True
    if node.type in ("binary_expression", "parenthesized_expression"):
        return all(_is_fixed_size(body, one, content) for one in parts(node))
    receiver = usage.receiver_of(body.unit, node)
    if receiver and node.type == "field_access" and (row := unwrapped(receiver)).type == "array_access":
        return not any(HEAP in body.effects(one).reads for one in parts(row)) and not _replaces_rows(body, content)
    if not receiver or not usage.library_call(body.unit, node) or HEAP in body.effects(receiver).reads:
        return False
    return name_of(node) == "size" and not containers.changed_in(body, receiver, content, resized=True)


def _replaces_rows(body: Body, content: Node) -> bool:
    """Whether it may put an array into an array."""
    calls = list(usage.inside(content, "method_invocation", "object_creation_expression"))
    handed = (one for call in calls for one in parts(call.child_by_field_name("arguments")))
    stored = (usage.target_of(one) for one in usage.inside(content, "assignment_expression"))
    if any(not usage.library_call(body.unit, call) for call in calls):
        return True
    return any(isinstance(body.unit.type_of(one), Array) for one in (*handed, *stored))


def _moved(value: Value, by: int) -> Value:
    """A range's end. Python's integers do not overflow, so it is not wrapped."""
    span = Span(value.span.low + by, value.span.high + by)
    match value.code:
        case _ if not by:
            return value
        case ast.Constant(int(number)):
            made = code.literal(number + by)
        case ast.BinOp(inner, ast.Add() | ast.Sub() as sign, ast.Constant(1)) if isinstance(sign, ast.Sub) == (by > 0):
            made = inner
        case _:
            made = ast.BinOp(value.code, ast.Add() if by > 0 else ast.Sub(), ast.Constant(1))
    return Value(made, value.type, span)


def _emit(body: Body, node: Node, counter: Variable, start: Value, stop: Value, step: int) -> None:
    values = Span(start.span.low, stop.span.high - 1) if step > 0 else Span(stop.span.low + 1, start.span.high)
    given = [start.code, stop.code, code.literal(step)][: 2 if step == 1 else 3]
    if SPANS[counter.type].has((values.high if step > 0 else values.low) + step):
        source = code.call(
            "range", *given[step == 1 and start.constant == 0 and isinstance(start.code, ast.Constant) :]
        )
    else:
        source = body.helper(f"{counter.type}_range", *given)
    start_known = body.without(node)
    body.known = start_known | {counter: Fact(values if values.low <= values.high else None)}
    target = ast.Name(body.context.name(counter))
    body.jumps.loop(node, lambda statements: ast.For(target, source, statements, []))
    body.known = start_known


def invariants(body: Body, loop: Node) -> Known:
    """What is known each time that the loop's condition is tested.

    A counter that moves by one at most once in a pass, and is tested against a limit first, cannot overflow.
    """
    known = body.without(*(one for one in parts(loop) if one not in loop.children_by_field_name("init")))
    condition = loop.child_by_field_name("condition")
    for counter, (bounds, *_) in body.known.items():
        if counter in known or not bounds or not condition or counter.type not in (INT, LONG):
            continue
        firsts = loop.children_by_field_name("init")
        stores = [one for _, one in body.survey.stores(counter) if usage.holds(loop, one)]
        stores = [one for one in stores if not any(usage.holds(first, one) for first in firsts)]
        if len(stores) != 1 or usage.holds(condition, stores[0]):
            continue
        if next(one for one in ancestors(stores[0]) if one.type in usage.LOOPS) != loop:
            continue
        limits = [found for test in _conjuncts(condition) if (found := _limit(body, test, counter))]
        step, whole = _step(body, stores[0]), SPANS[counter.type]
        if step == 1 and any(sign == "<" for sign, _ in limits):
            known[counter] = Fact(Span(bounds.low, whole.high))
        elif step == -1 and any(
            sign == ">" or (sign == ">=" and constant(body.unit, end) == 0) for sign, end in limits
        ):
            known[counter] = Fact(Span(whole.low, bounds.high))
    return known


def _conjuncts(condition: Node) -> Iterator[Node]:
    condition = unwrapped(condition)
    while condition.type == "binary_expression" and usage.operator_of(condition) == "&&":
        yield field(condition, "right")
        condition = unwrapped(field(condition, "left"))
    yield condition
