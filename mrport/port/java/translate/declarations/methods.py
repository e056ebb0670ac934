"""Methods, and the code that initialises fields."""

import ast
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve
from tree_sitter import Node

from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import Method, Variable
from mrport.port.java.translate import bodies
from mrport.port.java.translate.declarations import nodes, readiness, statics, structure
from mrport.port.java.translate.declarations.chains import cut_chains
from mrport.port.java.translate.declarations.context import Context
from mrport.port.java.translate.declarations.members import INITIALIZED
from mrport.port.java.translate.declarations.plan import Plan
from mrport.port.java.translate.declarations.structure import is_static

SELF = ast.arg("self")


def parameters(context: Context, method: Method) -> list[ast.arg]:
    inner = evolve(context, method=method)
    return [
        ast.arg(inner.name(one), inner.annotation(bodies.parameter_type(inner, one)))
        for one in structure.parameters(method)
    ]


def translated(context: Context, statements: Sequence[Node]) -> list[ast.stmt]:
    if statements:
        with context.plan.report.guarding(context.unit, statements[0]):
            return cut_chains(context, bodies.statements(context, statements))
    return []


def first_use(context: Context) -> list[ast.stmt]:
    """What a static method or a constructor must begin with."""
    is_lazy = context.plan.statics.is_lazy(context.cls)
    return [ast.Expr(nodes.invoke(context.named(context.cls), INITIALIZED))] if is_lazy else []


def method_function(outside: Context, method: Method) -> ast.FunctionDef:
    plan, cls = outside.plan, outside.cls
    context = evolve(outside, method=method)
    taken, result = parameters(context, method), context.annotation(method.result)
    if cls in plan.dissolved:
        made = nodes.function(plan.module_member(method), taken, result, _body(context, method))
    elif is_static(method):
        start = [] if _is_internal(cls, method) else first_use(context)
        made = nodes.function(
            plan.names[method], taken, result, start + _body(context, method), nodes.name("staticmethod")
        )
    else:
        made = nodes.function(plan.names[method], [SELF, *taken], result, _body(context, method))
    return nodes.standing_for([method.node] if method.node else [], made)


def _body(context: Context, method: Method) -> list[ast.stmt]:
    if not method.node:  # A record's accessor.
        return [ast.Return(context.field(context.cls.fields[method.name]))]
    if "native" in method.modifiers:
        context.refuse(method.node, f"{method.name} is native, so there is no Java to translate.", "Write it in Java.")
    if not method.node.child_by_field_name("body"):
        return [ast.Raise(nodes.name("NotImplementedError"))]
    return translated(context, structure.statements(method))


def _is_internal(cls: SourceClass, method: Method) -> bool:
    """Whether only its own class calls it, by when that has been initialised."""
    callers = cls.unit.references.get(method, ())
    return "private" in method.modifiers and all(cls.unit.class_at(one) is cls for one in callers)


def initial_value(context: Context, field: Variable) -> tuple[list[ast.stmt], ast.expr]:
    """With the statements that must come first."""
    if value := structure.initial_value(field):
        with context.plan.report.guarding(context.unit, value):
            return bodies.expression(context, value, field.type)
    return [], bodies.default(field.type)


def initialization(context: Context, steps: Iterable[Variable | Node]) -> Iterator[ast.stmt]:
    """Constants are left out, since their class holds them from the start."""
    for step in steps:
        if isinstance(step, Node):
            yield from translated(context, structure.block_of(step))
        elif step.node and is_assigned(context.plan, step):
            before, value = initial_value(context, step)
            yield from before
            yield nodes.at(step.node, nodes.assign(context.field(step), value))


def is_assigned(plan: Plan, field: Variable) -> bool:
    """Whether its initialiser must run. A null that is replaced before anything can read it need not."""
    return not statics.is_constant(field) and not readiness.is_set_first(plan.survey, field)


def blocks(steps: Iterable[Variable | Node]) -> list[Node]:
    return [step for step in steps if isinstance(step, Node)]
