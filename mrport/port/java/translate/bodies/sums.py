"""Sums that a loop only adds to. Wrapping them once afterwards gives the same as wrapping them at each step."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.conversions import unboxed
from mrport.port.java.model import INT, LONG, Variable
from mrport.port.java.syntax import field, unwrapped
from mrport.port.java.translate.bodies import code, conversions, jumps, usage
from mrport.port.java.translate.bodies.values import BITS

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body


@contextmanager
def unwrapped_in(body: Body, loop: Node) -> Iterator[None]:
    targets = (usage.target_of(one) for one in usage.inside(loop, "assignment_expression", "update_expression"))
    found = dict.fromkeys(usage.local_at(body.unit, one) for one in targets)
    sums = [one for one in found if one and one not in body.summing and _is_sum(body, one, loop)]
    read_once = [one for one in sums if _is_read_once(body, one, loop)]
    others = [one for one in sums if one not in read_once and _ends_here(one, loop)]
    body.summing.update(read_once, others)
    yield
    body.summing.difference_update(read_once, others)
    body.unwrapped.update(read_once)
    for variable in others:
        name = ast.Name(body.context.name(variable))
        wrap = code.assign(name, body.helper(conversions.WRAPS[variable.type], name))
        wrap.lineno = loop.end_point[0] + 1
        body.emit(wrap)


def _is_sum(body: Body, variable: Variable, loop: Node) -> bool:
    if variable.type not in (INT, LONG) or not variable.node or usage.holds(loop, variable.node):
        return False
    return all(_adds(body, one, variable) for one in body.unit.references[variable] if usage.holds(loop, one))


def _adds(body: Body, reference: Node, variable: Variable) -> bool:
    """Whether this is the `sum` of a statement `sum += x`, `sum++` or `sum = sum + x`."""
    store = usage.store_to(reference)
    if store is None:
        return _is_first_term(body, reference, variable)
    if usage.user_of(store)[1].type != "expression_statement" or _gives_result(store):
        return False
    if store.type == "update_expression":
        return True
    right = unwrapped(field(store, "right"))
    if usage.operator_of(store) == "=":
        return right.type == "binary_expression" and _is_first_term(body, field(right, "left"), variable)
    return usage.operator_of(store) in ("+=", "-=") and unboxed(body.unit.type_of(right)) in BITS


def _gives_result(store: Node) -> bool:
    holder = usage.user_of(store)[1].parent
    return holder is not None and holder.type == "switch_rule"


def _is_first_term(body: Body, reference: Node, variable: Variable) -> bool:
    total = usage.fills(reference, "binary_expression", "left")
    if not total or usage.operator_of(total) not in "+-" or body.unit.type_of(total) is not variable.type:
        return False
    store = usage.fills(total, "assignment_expression", "right")
    if not store or usage.operator_of(store) != "=":
        return False
    return usage.local_at(body.unit, reference) is variable is usage.local_at(body.unit, usage.target_of(store))


def _is_read_once(body: Body, variable: Variable, loop: Node) -> bool:
    """Then it is wrapped where it is read, whichever way the loop is left."""
    others = [one for one in body.unit.references[variable] if not usage.holds(loop, one)]
    reads = [one for one in others if not (store := usage.store_to(one)) or usage.operator_of(store) != "="]
    if len(reads) > 1:
        return False
    return all(
        one.start_byte >= loop.end_byte
        and not usage.store_to(one)
        and not any(above.type in usage.LOOPS for above in usage.between(one, variable))
        for one in reads
    )


def _ends_here(variable: Variable, loop: Node) -> bool:
    """Whether the only way from the loop to a read of the variable is through the loop's end."""
    if any(one.type in usage.TRIES for one in usage.between(loop, variable)):
        return False
    return all(usage.holds(loop, jumps.target_of(one)) for one in usage.inside(loop, *jumps.JUMPS))
