"""Sends each kind of statement to its translation, and has the simple ones."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.model import Declared, Variable
from mrport.port.java.syntax import CLASSES, arguments, child, field, parts, unwrapped
from mrport.port.java.translate.bodies import (
    code,
    conditions,
    conversions,
    cursors,
    exceptions,
    expressions,
    idioms,
    loops,
    switches,
    usage,
)
from mrport.port.java.translate.bodies.values import Value, either

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body


def translate(body: Body, node: Node) -> None:
    if node not in body.stand_ins and node.type not in (";", *CLASSES):
        _RULES.get(node.type, _unknown)(body, node)


def _unknown(body: Body, node: Node) -> None:
    body.refuse(node, f"This {node.type.replace('_', ' ')} has no translation.", "mrport reads Java 17.")


def _expression(body: Body, node: Node) -> None:
    (only,) = parts(node)
    if only.type == "switch_expression":
        switches.statement(body, only)
    elif not idioms.only_finds_jar(body, only):
        with _counting_afterwards(body, only):
            expressions.perform(body, only)


@contextmanager
def _counting_afterwards(body: Body, whole: Node) -> Iterator[None]:
    """`a[i++] = x` is `a[i] = x` and then `i += 1`, if nothing can look at `i` in between."""
    updates = [one for one in usage.inside(whole, "update_expression") if one != whole and _can_wait(body, one, whole)]
    for update in updates:
        body.stand_ins[update] = body.value(usage.target_of(update))
    yield
    for update in updates:
        del body.stand_ins[update]
        expressions.perform(body, update)


def _can_wait(body: Body, update: Node, whole: Node) -> bool:
    variable = usage.local_at(body.unit, usage.target_of(update))
    if variable is None or not update.children[0].is_named or isinstance(variable.type, Declared):
        return False
    if sum(usage.holds(whole, one) for one in body.unit.references[variable]) > 1:
        return False
    path = list(usage.between(update, variable))
    is_sure = all(one.type in usage.STRAIGHT for one in path if usage.holds(whole, one))
    return is_sure and not any(one.type in usage.TRIES for one in path)


def _declaration(body: Body, node: Node) -> None:
    for declarator in node.children_by_field_name("declarator"):
        variable, initial = usage.variable_at(body.unit, declarator), declarator.child_by_field_name("value")
        assert variable
        body.learn(variable, None)
        if initial and not cursors.declares_tokens(body, variable):
            with _counting_afterwards(body, declarator):
                _initialise(body, variable, unwrapped(initial))


def _initialise(body: Body, variable: Variable, initial: Node) -> None:
    name = body.context.name(variable)
    if initial.type == "switch_expression":
        switches.into(body, initial, ast.Name(name), variable.type)
        return
    value = body.converted(initial, variable.type)
    body.learn(variable, value)
    last = body.emitted[-1] if body.emitted else None
    if isinstance(last, ast.FunctionDef) and getattr(value.code, "id", None) == last.name:
        last.name = name
    elif _hides_its_type(value, variable):
        body.emit(ast.AnnAssign(ast.Name(name), body.context.annotation(variable.type, value.code), value.code, 1))
    else:
        body.emit(code.assign(name, value.code))


def _hides_its_type(value: Value, variable: Variable) -> bool:
    """An empty collection does not say what it is for."""
    is_generic = isinstance(variable.type, Declared) and bool(variable.type.arguments)
    match value.code:
        case ast.List([]) | ast.Dict([]) | ast.Call(ast.Name(), []):
            return is_generic
    return False


def _if(body: Body, node: Node) -> None:
    ends, made = [], body.emitted
    branch: Node | None = node
    while branch and branch.type == "if_statement":  # A loop, since `else if` nests.
        with body.at(branch):
            before, test = body.apart(partial(conditions.test, body, field(branch, "condition")))
            body.known = test.if_true
            link = ast.If(code.tested(test.code), body.block(field(branch, "consequence")), [])
            link.lineno = body.unit.source.line(branch)
            ends += [] if code.ends(link.body) else [body.known]
            made += [*before, link]
            body.known, made = test.if_false, link.orelse
        branch = branch.child_by_field_name("alternative")
    otherwise = body.block(branch) if branch else []
    made += otherwise
    ends += [] if code.ends(otherwise) else [body.known]
    body.known = reduce(either, ends or [body.known])
    if body.emitted and not node.child_by_field_name("alternative"):
        body.emit(idioms.conditional(body, field(node, "condition"), body.emitted.pop()))


def _labelled(body: Body, node: Node) -> None:
    inner = parts(node)[-1]
    if inner.type in (*usage.LOOPS, "switch_expression", "labeled_statement"):
        body.run([inner])
    else:
        after = body.without(inner)
        body.jumps.breakable(inner, lambda: body.run([inner]))
        body.known = after


def _return(body: Body, node: Node) -> None:
    if not parts(node):
        body.emit(ast.Return())
    elif (result := unwrapped(parts(node)[0])).type == "switch_expression":
        switches.into(body, result, None, body.result)
    else:
        body.finish(result)


def _throw(body: Body, node: Node) -> None:
    thrown = parts(node)[0]
    variable = usage.local_at(body.unit, thrown)
    handler = next((one for one in usage.around(node) if one.type in ("catch_clause", "finally_clause")), None)
    if variable and handler and variable.node == parts(handler)[0] and not body.survey.stores(variable):
        body.emit(ast.Raise())
    else:
        raised = conversions.present(body, body.value(thrown)).code
        body.emit(ast.Raise(raised, _cause(body, unwrapped(thrown), raised)))


def _cause(body: Body, thrown: Node, raised: ast.expr) -> ast.expr | None:
    """The exception that was caught, if the new one's constructor keeps it as the cause, as `from` does."""
    made = usage.library_call(body.unit, thrown) if thrown.type == "object_creation_expression" else None
    if not made or not made.parameters or str(made.parameters[-1]) != "java.lang.Throwable":
        return None
    caught = usage.local_at(body.unit, arguments(thrown)[-1])
    is_caught = caught and caught.node and caught.node.type == "catch_formal_parameter"
    last = raised.args[-1] if isinstance(raised, ast.Call) and raised.args and not child(thrown, "class_body") else None
    return last if is_caught and isinstance(last, ast.Name) else None


def _synchronized(body: Body, node: Node) -> None:
    """Translated code starts no threads, so there is nothing to lock out."""
    body.discard(body.value(parts(node)[0]))
    body.run([field(node, "body")])


def _assert(body: Body, node: Node) -> None:
    body.context.note(node, "This assertion is left out, as Java leaves it out unless it is run with -ea.")


_RULES: dict[str, Callable[[Body, Node], None]] = {
    **dict.fromkeys(("block", "constructor_body"), lambda body, node: body.run(parts(node))),
    **dict.fromkeys(("break_statement", "continue_statement"), lambda body, node: body.jumps.jump(node)),
    **dict.fromkeys(usage.LOOPS, loops.loop),
    **dict.fromkeys(usage.TRIES, exceptions.try_),
    "expression_statement": _expression,
    "local_variable_declaration": _declaration,
    "if_statement": _if,
    "labeled_statement": _labelled,
    "return_statement": _return,
    "throw_statement": _throw,
    "synchronized_statement": _synchronized,
    "assert_statement": _assert,
    "switch_expression": switches.statement,
    "yield_statement": switches.yield_,
}
