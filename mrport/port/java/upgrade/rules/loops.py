"""A reducer's values are now an Iterable. A plain `while (values.hasNext())` becomes a `for`; any other stays."""

from tree_sitter import Node

from mrport.port.java.code import LOOPS, body_of, called, within
from mrport.port.java.model import Method, Variable
from mrport.port.java.syntax import field, name_of, parts, text, unwrapped, walk
from mrport.port.java.upgrade.editor import Piece, fill
from mrport.port.java.upgrade.work import Work

_SIMPLE = ("expression_statement", "local_variable_declaration")
_MAY_SKIP = ("ternary_expression", "lambda_expression", "class_body", "switch_expression")


def apply(work: Work) -> None:
    for method, hook in work.reshaped.items():
        if hook.name == "reduce":
            _port(work, method, work.parameters(method)[1])


def _port(work: Work, method: Method, values: Variable) -> None:
    assert values.node and method.node
    body, written, uses = body_of(method), field(values.node, "type"), work.uses(values)
    is_generic = written.type == "generic_type"
    element: Piece = parts(parts(written)[1])[0] if is_generic else "Object"
    work.editor.replace(written, fill("$Iterable<#0>" if is_generic else "$Iterable", element))
    if body and (loop := _draining_loop(work, body, uses)):
        work.drained[method] = loop
    is_passed_on = all(called(work.call_taking(use)) == "reduce" and _takes_hook(work, use) for use in uses)
    if body is None or is_passed_on or _make_for(work, method.node, values, element):
        work.iterables.add(values)
        return
    name = work.fresh_name(f"all{values.name[0].upper()}{values.name[1:]}", method.node)
    work.editor.replace(field(values.node, "name"), name)
    kind = fill("#0<#1>", parts(written)[0], element) if is_generic else text(written)
    work.editor.begin(body, fill("#0 #1 = #2.iterator();", kind, values.name, name))


def _takes_hook(work: Work, use: Node) -> bool:
    call = work.call_taking(use)
    method = work.method(call) if call else None
    return method is not None and (method in work.reshaped or method.node is None)


def _tested_by(work: Work, use: Node) -> Node | None:
    """The `while` or bare `for` whose whole condition is `use.hasNext()`."""
    call, loop = work.call_on(use), work.enclosing(use, *LOOPS)
    condition = loop.child_by_field_name("condition") if loop and loop.type != "do_statement" else None
    return loop if called(call) == "hasNext" and condition and unwrapped(condition) == call else None


def _draining_loop(work: Work, body: Node, uses: list[Node]) -> Node | None:
    """One that only ends when the values do, and that nothing leaves the method before."""
    for loop in filter(None, (_tested_by(work, use) for use in uses)):
        exits = walk(body, "return_statement", "break_statement")
        is_left = any(node.start_byte < loop.end_byte and _leaves(work, node, loop) for node in exits)
        if work.parent(loop) == body and not is_left:
            return loop
    return None


def _leaves(work: Work, jump: Node, loop: Node) -> bool:
    return jump.type == "return_statement" or bool(parts(jump)) or work.enclosing(jump, *LOOPS, "switch_block") == loop


def _make_for(work: Work, scope: Node, values: Variable, element: Piece) -> bool:
    uses = work.uses(values)
    loop, step = (_tested_by(work, uses[0]), work.call_on(uses[1])) if len(uses) == 2 else (None, None)
    if not (loop and step and loop.type == "while_statement" and called(step) == "next"):
        return False
    body = field(loop, "body")
    first = next(iter(parts(body)), body) if body.type == "block" else body
    if not (first.type in _SIMPLE and within(step, first) and _comes_first(work, step, first)):
        return False
    declarator = work.parent(step)
    variable = work.variable(declarator) if declarator.type == "variable_declarator" else None
    if (
        variable
        and len(first.children_by_field_name("declarator")) == 1
        and not declarator.child_by_field_name("dimensions")
    ):
        header = fill("#0#1 #2", "final " * ("final" in variable.modifiers), field(first, "type"), name_of(declarator))
        work.editor.remove(first)
    else:
        name = work.fresh_name("value", scope)
        header = fill("#0 #1", element, name)
        if work.statement(step):
            work.editor.remove(first)
        else:
            work.editor.replace(step, name)
    work.editor.replace(loop.children[0], "for")
    work.editor.replace(unwrapped(field(loop, "condition")), fill("#0 : #1", header, values.name))
    return True


def _comes_first(work: Work, step: Node, statement: Node) -> bool:
    """Whether the statement always takes a value, and does so before it could look at the last one."""
    around = [node for node in work.ancestors(step) if within(node, statement)]
    is_lazy = any(node.type == "binary_expression" and node.children[1].type in ("&&", "||") for node in around)
    earlier = [
        node
        for node in walk(statement, "method_invocation", "field_access", "object_creation_expression")
        if node.end_byte <= step.start_byte and not text(node).startswith(("this.", "System."))
    ]
    may_skip = is_lazy or any(node.type in _MAY_SKIP for node in around)
    return not (may_skip or earlier or _prints_last(work, step, around))


def _prints_last(work: Work, step: Node, around: list[Node]) -> bool:
    """As in `last + ":" + (last = values.next())`. Hadoop fills the same object each time."""
    last = work.destination(work.whole(step))
    names = (name for node in around if node.type == "binary_expression" for name in walk(parts(node)[0], "identifier"))
    return last is not None and any(work.variable(name) is last and name.end_byte <= step.start_byte for name in names)
