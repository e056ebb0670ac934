"""Python stops at a thousand nested calls, which a search of a graph soon reaches and Java does not mind."""

import ast
import graphlib
from collections import defaultdict
from collections.abc import Iterator

from mrport.port.java import syntax
from mrport.port.java.declarations import SourceClass
from mrport.port.java.members import overridden
from mrport.port.java.model import Method
from mrport.port.java.translate.declarations import nodes
from mrport.port.java.translate.declarations.context import Context
from mrport.port.java.translate.declarations.plan import FIRST, Item, Plan

DEPTH = 20_000
"""About as many small frames as fit in the JVM's usual stack."""
_CALLS = ("method_invocation", "method_reference", "object_creation_expression")


def allowances(plan: Plan) -> Iterator[Item]:
    """A statement for the top of each module whose methods may call themselves, at once or through others."""
    calls = _calls(plan)
    recursive: set[object] = set()
    while circle := _circle(calls):
        recursive.update(one.owner for one in circle)
        for method in circle:
            calls.pop(method, None)
    for cls in {cls.unit: cls for cls in plan.classes if cls in recursive}.values():
        setter = nodes.attribute(Context(plan, cls).use("$py.sys"), "setrecursionlimit")
        statement = ast.Expr(ast.Call(setter, [ast.Constant(DEPTH)], []))
        yield Item(cls.unit, FIRST, [nodes.remarked("Let recursion go as deep as it can in Java.", statement)])


def _calls(plan: Plan) -> dict[Method, set[Method]]:
    """What each method may run."""
    methods = [(cls, method) for cls in plan.classes for method in cls.methods if method.node]
    overriders = defaultdict(list)
    for _, method in methods:
        for base in overridden(method):
            overriders[base].append(method)
    return {method: set(_called(cls, method, overriders)) for cls, method in methods}


def _called(cls: SourceClass, method: Method, overriders: dict[Method, list[Method]]) -> Iterator[Method]:
    assert method.node
    for call in syntax.walk(method.node, *_CALLS):
        if isinstance(called := cls.unit.symbol_of(call), Method) and called.owner.unit:
            yield called
            yield from () if syntax.child(call, "super") else overriders[called]


def _circle(calls: dict[Method, set[Method]]) -> list[Method]:
    try:
        graphlib.TopologicalSorter(calls).prepare()
    except graphlib.CycleError as error:
        return list(error.args[1])
    return []
