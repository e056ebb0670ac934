"""`while (t.hasMoreTokens())` and `while (values.hasNext())`, where they are for-each loops in all but form."""

from __future__ import annotations

import ast
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from mrport.port.java.library import lang
from mrport.port.java.members import overridden
from mrport.port.java.model import Variable, is_a
from mrport.port.java.syntax import ancestors, arguments, child, field, parts, unwrapped, walk
from mrport.port.java.translate.bodies import code, containers, iteration, usage
from mrport.port.java.translate.bodies.effects import HEAP
from mrport.port.java.translate.bodies.values import Value

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body

_TOKENIZER = "java.util.StringTokenizer"


class _Walk(NamedTuple):
    loop: Node
    take: Node
    """The one call that moves the cursor."""
    made: Node | None
    """What the cursor starts as, unless it is a reducer's parameter."""


def _walk(body: Body, cursor: Variable) -> _Walk | None:
    """The loop that is a cursor's only user, if each pass starts by taking one item."""
    references, declared = body.unit.references.get(cursor, []), cursor.node
    if len(references) != 2 or declared is None or cursor.owner:
        return None
    test = usage.call_on(references[0], "hasMoreTokens", "hasMoreElements", "hasNext")
    take = usage.call_on(references[1], "nextToken", "nextElement", "next")
    loop = test and (
        usage.fills(test, "while_statement", "condition") or usage.fills(test, "for_statement", "condition")
    )
    if not loop or not take or arguments(take) or loop.child_by_field_name("update") or not _is_taken_first(take, loop):
        return None
    firsts = loop.children_by_field_name("init")
    if firsts and (firsts != [declared.parent] or len(firsts[0].children_by_field_name("declarator")) > 1):
        return None
    if any(one.type in (*usage.LOOPS, *usage.FUNCTIONS) for one in usage.between(loop, cursor)):
        return None
    made = declared.child_by_field_name("value")
    made = made and unwrapped(made)
    if made is None:
        return _Walk(loop, take, None) if _is_values(body, cursor) else None
    is_known = _is_tokenizer(body, made) or (_is_iterator(body, made, loop) and not _looks_first(body, take, loop))
    return _Walk(loop, take, made) if is_known else None


def _is_taken_first(take: Node, loop: Node) -> bool:
    """Whether every pass takes the item, before anything can go on to the next pass."""
    statements, node = usage.statements_of(field(loop, "body")), take
    while node not in statements:
        parent = node.parent
        if parent is None:
            return False
        is_arithmetic = parent.type == "binary_expression" and usage.operator_of(parent) not in ("&&", "||")
        is_first = (
            parent.type in ("if_statement", "ternary_expression", "binary_expression") and parts(parent)[0] == node
        )
        if not (parent.type in usage.STRAIGHT or is_arithmetic or is_first):
            return False
        node = parent
    return all(one.type in usage.STRAIGHT for one in statements[: statements.index(node)])


def _looks_first(body: Body, take: Node, loop: Node) -> bool:
    """Whether a pass looks at any object before it takes its item. Taking a reducer's value can change its key."""
    earlier = (one for one in walk(field(loop, "body")) if one.end_byte <= take.start_byte)
    return any(HEAP in body.effects(one).reads for one in earlier)


def _is_tokenizer(body: Body, made: Node) -> bool:
    is_new = made.type == "object_creation_expression" and not child(made, "class_body")
    return is_new and str(body.unit.type_of(made)) == _TOKENIZER and len(arguments(made)) < 3


def _is_iterator(body: Body, made: Node, loop: Node) -> bool:
    """`xs.iterator()`, just before the loop."""
    method, source = usage.library_call(body.unit, made), usage.receiver_of(body.unit, made)
    if not (method and source and method.name == "iterator" and _is_beside(made, loop)):
        return False
    is_iterable = is_a(body.unit.type_of(source), "java.lang.Iterable")
    is_users = any(one.owner.unit for one in body.survey.versions(method))
    return is_iterable and not is_users and not containers.changed_in(body, source, field(loop, "body"), resized=True)


def _is_values(body: Body, cursor: Variable) -> bool:
    """The old API's values, which are a Python iterator too."""
    method = body.unit.method_at(cursor.node) if cursor.node and cursor.node.type == "formal_parameter" else None
    if method is None or method.name != "reduce":
        return False
    above = overridden(method)
    is_hook = any(one.owner.name == "org.apache.hadoop.mapred.Reducer" for one in above)
    return (
        is_hook and is_a(cursor.type, "java.util.Iterator") and not any(map(body.survey.references, [method, *above]))
    )


def _is_beside(made: Node, loop: Node) -> bool:
    """Whether nothing runs between the cursor's declaration and the loop."""
    declaration = next(one for one in ancestors(made) if one.type in ("local_variable_declaration", "resource"))
    siblings = parts(declaration.parent)
    is_alone = len(declaration.children_by_field_name("declarator")) == 1
    return is_alone and (declaration.parent == loop or siblings[siblings.index(declaration) + 1 :][:1] == [loop])


def _items(body: Body, made: Node) -> ast.expr:
    if not _is_tokenizer(body, made):
        return body.value(field(made, "object")).code
    given = body.in_order(partial(body.converted, one, lang("String")) for one in arguments(made))
    return code.call(body.context.use("$util.tokens"), *(one.code for one in given))


def declares_tokens(body: Body, cursor: Variable) -> bool:
    """Deal with the declaration of a cursor whose loop becomes a `for`."""
    walk = _walk(body, cursor)
    if walk and walk.made and not _is_beside(walk.made, walk.loop):
        body.emit(code.assign(body.context.name(cursor), _items(body, walk.made)))
    return walk is not None


def as_for_each(body: Body, node: Node) -> bool:
    condition = node.child_by_field_name("condition")
    cursor = usage.local_at(body.unit, unwrapped(condition).child_by_field_name("object")) if condition else None
    walk = _walk(body, cursor) if cursor else None
    if not cursor or not walk or walk.loop != node:
        return False
    items = _items(body, walk.made) if walk.made and _is_beside(walk.made, node) else body.context.local(cursor)
    kind, is_token = body.unit.type_of(walk.take), is_a(cursor.type, _TOKENIZER)
    name, variable = iteration.name_for(body, node, [walk.take], "token" if is_token else "value", kind)
    item = body.stand_ins[walk.take] = Value(name, kind, non_null=is_token or body.nulls.never(body.unit, walk.take))
    iteration.over(body, node, name, items, [], {variable: item} if variable else {})
    return True
