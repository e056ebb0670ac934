"""Whether a reducer has read all its values by some point."""

import libcst as cst

from mrport.port.python.program import Program
from mrport.port.python.syntax import Function, called_name, find, statements, walk
from mrport.port.python.values import Obj, Outside

_DRAINING = {
    Outside(f"builtins.{name}") for name in ("sum", "list", "tuple", "set", "sorted", "max", "min", "frozenset")
}


def drained_by(program: Program, function: Function) -> cst.CSTNode | None:
    """The first of a function's own statements that surely reads the values to their end."""
    body = statements(function.body) if isinstance(function, cst.FunctionDef) else []
    return next((statement for statement in body if _drains(program, statement)), None)


def is_after_draining(program: Program, node: cst.CSTNode, function: Function) -> bool:
    """Whether some block of a function that leads to a node has read the values to their end by then."""
    source = program.source(node)
    blocks = [each for each in source.ancestors(node) if isinstance(each, cst.IndentedBlock)]
    earlier = (
        statement
        for block in blocks
        if source.scopes[block].node is function
        for statement in statements(block)
        if source.order[statement] < source.order[node]
    )
    return any(_drains(program, statement) for statement in earlier)


def always_drains(program: Program, function: Function) -> bool:
    """Whether it also cannot return before that."""
    end, order = drained_by(program, function), program.source(function).order
    return end is not None and not any(order[each] < order[end] for each in find(function, cst.Return))


def _is_values(program: Program, node: cst.CSTNode) -> bool:
    if isinstance(node, cst.GeneratorExp):
        return _is_values(program, node.for_in.iter)
    if isinstance(node, cst.Call) and program.of(node.func) == {Outside("builtins.map")} and len(node.args) == 2:
        return _is_values(program, node.args[1].value)
    return program.of(node) == {Obj("Values")}


def _is_left_early(program: Program, loop: cst.For | cst.While) -> bool:
    """Whether a `break` may be its own. One in an inner loop's `else` is."""
    source = program.source(loop)
    inner = [each.body for each in walk(loop.body) if isinstance(each, (cst.For, cst.While))]
    return any(not any(source.within(jump, body) for body in inner) for jump in find(loop.body, cst.Break))


def _drains(program: Program, statement: cst.CSTNode) -> bool:
    source = program.source(statement)
    match statement:
        case cst.For(iter=values) | cst.While(test=cst.Call(func=cst.Attribute(values, cst.Name("has_next")))):
            return _is_values(program, values) and not _is_left_early(program, statement)
        case cst.BaseSmallStatement():
            readers: list[cst.CSTNode] = [
                call
                for call in find(statement, cst.Call)
                if len(call.args) == 1
                and _is_values(program, call.args[0].value)
                and (program.of(call.func) & _DRAINING or called_name(call) == "join")
            ]
            readers += [each for each in find(statement, cst.ListComp) if _is_values(program, each.for_in.iter)]
            lazy = (cst.IfExp, cst.BooleanOperation, cst.Lambda, cst.GeneratorExp)
            return any(not any(isinstance(outer, lazy) for outer in source.ancestors(each)) for each in readers)
    return False
