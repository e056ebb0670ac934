"""`outputs.getCollector(name, reporter).collect(k, v)` becomes `outputs.write(name, k, v)`."""

from tree_sitter import Node

from mrport.port.java.code import called, receiver
from mrport.port.java.model import CONSTRUCTOR, Variable
from mrport.port.java.syntax import arguments, field, parts, text, walk
from mrport.port.java.upgrade import api
from mrport.port.java.upgrade.editor import Piece, fill, operand
from mrport.port.java.upgrade.rules.formats import names_its_files
from mrport.port.java.upgrade.work import Work

_OUTPUTS = f"{api.OLD}.lib.MultipleOutputs"
_IN_ORDER = """/** Takes the file first, so that it is named before the record is worked out. */
private static void #0($MultipleOutputs<?, ?> outputs, $String name, $String file, Object key, Object value)
\t\tthrows $IOException, $InterruptedException {
\toutputs.write(name, key, value, file);
}"""


def apply(work: Work) -> None:
    for call in work.calls_of(_OUTPUTS, CONSTRUCTOR):
        if context := work.context_at(call, "TaskInputOutputContext"):
            work.substitute(arguments(call)[0], context.name)
            work.settle(call)
        else:
            work.refuse(call, "The new MultipleOutputs is made from the task's context.", "Make it in configure.")
    for call in filter(work.is_open, work.calls_of(_OUTPUTS, "getCollector")):
        _port(work, call)
    for call in work.calls_of(_OUTPUTS, "addNamedOutput", "addMultiNamedOutput"):
        if any(names_its_files(work.named_class(source)) for source in work.sources(arguments(call)[2])):
            reason = "This format names its own files, and the new API does not tell it the name of a side output."
            work.refuse(call, reason, "Use one of Hadoop's formats here, or port this one by hand.")
    for call in work.calls_of(_OUTPUTS, "setCountersEnabled"):
        if text(arguments(call)[-1]) != "false":
            reason = f"These counters would move to the group {api.named('MultipleOutputs').name}."
            work.refuse(call, reason, "Count with counters of your own, or drop this call until after the upgrade.")


def _port(work: Work, call: Node) -> None:
    collect, variable = work.call_on(call), work.destination(call)
    if collect and called(collect) == "collect" and (len(arguments(call)) == 2 or _is_steady(work, arguments(call)[0])):
        _write(work, collect, call, _file_name(call))
        work.settle(call)
        work.drop(arguments(call)[-1])
    elif isinstance(variable, Variable) and _only_names_a_file(work, variable):
        _hold_name(work, variable)
    else:
        reason = "The old API makes this file now, and the new one at its first record. It has no collector to keep."
        work.refuse(call, reason, "Write each record as outputs.getCollector(name, reporter).collect(key, value).")


def _file_name(call: Node) -> Piece:
    names = arguments(call)[:-1]
    return fill('#0 + "_" + #1', *map(_summand, names)) if names[1:] else names[0]


def _write(work: Work, collect: Node, getter: Node, file: Piece) -> None:
    name, *rest = arguments(getter)
    template = "#0.write(#4, #2, #3, #1)" if rest[1:] else "#0.write(#1, #2, #3)"
    pieces: list[Piece] = [receiver(getter) or "this", file, *arguments(collect), name]
    if rest[1:] and receiver(collect) == getter and _order_matters(work, rest[0], arguments(collect)):
        template = "#5(#0, #4, #1, #2, #3)"
        pieces.append(work.define("writeTo", _IN_ORDER, collect))
    work.rewrite(collect, fill(template, *pieces), api.INTERRUPTED)


def _order_matters(work: Work, name: Node, record: list[Node]) -> bool:
    """The new `write` takes the file's name last, and working out either may change the other."""
    return not (_is_steady(work, name) or all(_is_steady(work, one) for one in record))


def _hold_name(work: Work, variable: Variable) -> None:
    """The variable that held a collector now holds its file's name."""
    assert variable.node
    getters = work.givers(variable)
    work.substitute(field(work.parent(variable.node), "type"), api.named("String"))
    for getter in getters:
        work.rewrite(getter, _file_name(getter))
        work.drop(arguments(getter)[-1])
    for collect in filter(None, map(work.call_on, work.uses(variable))):
        _write(work, collect, getters[0], variable.name)


def _only_names_a_file(work: Work, variable: Variable) -> bool:
    declaration, getters = work.parent(variable.node) if variable.node else None, work.givers(variable)
    if not declaration or variable.owner or len(declaration.children_by_field_name("declarator")) != 1:
        return False
    if any(api.member(work.method(getter)) != "lib.MultipleOutputs#getCollector" for getter in getters):
        return False
    # What `write` is given afresh must be the same as when the collector was made.
    repeated = [[receiver(getter), *arguments(getter)[:-2]] for getter in getters]
    if len({tuple(text(one) for one in nodes if one) for nodes in repeated}) != 1:
        return False
    collects = [use for use in work.uses(variable) if called(work.call_on(use)) == "collect"]
    is_plain = all(_is_steady(work, name) for name in repeated[0][1:] if name) and work.variable(repeated[0][0])
    is_private = len(collects) + len(work.stores(variable)) == len(work.uses(variable))
    return bool(is_plain) and is_private and all(_is_written_to(work, getter, collects) for getter in getters)


def _is_written_to(work: Work, getter: Node, collects: list[Node]) -> bool:
    """Whether a record is sure to follow, so that the file is still made. A reducer has at least one value."""
    statement, method = (
        work.enclosing(getter, "local_variable_declaration", "expression_statement"),
        work.method_at(getter),
    )
    siblings = parts(work.parent(statement)) if statement else []
    following = siblings[siblings.index(statement) + 1 :][:1] if statement else []
    if method and following == [loop := work.drained.get(method)] and loop:
        is_untouched = all(use.start_byte > loop.start_byte for use in work.uses(work.parameters(method)[1]))
        body = field(loop, "body")
        is_straight = is_untouched and not any(walk(body, "continue_statement"))
        following = (parts(body) if body.type == "block" else [body]) if is_straight else []
    return any(work.statement(work.parent(use)) in following for use in collects)


def _is_steady(work: Work, name: Node) -> bool:
    return work.string(name) is not None or (
        (variable := work.variable(name)) is not None and not work.stores(variable)
    )


def _summand(node: Node) -> Piece:
    return node if node.type == "string_literal" else operand(node)
