"""Writes constructors in the forms that `constructors` chooses for them."""

import ast
from collections.abc import Iterator, Sequence

from attrs import evolve
from tree_sitter import Node

from mrport.port.java import syntax
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import Method, Variable
from mrport.port.java.translate import bodies
from mrport.port.java.translate.declarations import bases, leaks, methods, nodes, structure, uses
from mrport.port.java.translate.declarations.annotations import typing_name
from mrport.port.java.translate.declarations.constructors import delegation, has_python_init, own_statements
from mrport.port.java.translate.declarations.context import Context
from mrport.port.java.translate.declarations.methods import SELF
from mrport.port.java.translate.declarations.plan import Plan
from mrport.port.java.translate.library import row_of
from mrport.port.java.translate.rows import Operand, Refusal, Row, Use

_SELF, _CLS = nodes.name("self"), nodes.name("cls")


def does_nothing(plan: Plan, constructor: Method | None) -> bool:
    """Whether it need not be called on an object which exists."""
    if constructor is None:
        return True
    if not constructor.owner.unit:
        is_implied = constructor.owner.name in bases.IMPLIED
        return is_implied or not (constructor.parameters or has_python_init(constructor.owner))
    return _adds_nothing(plan, constructor) and does_nothing(plan, delegation(constructor).target)


def _adds_nothing(plan: Plan, constructor: Method) -> bool:
    """Whether it only calls its superclass's, with whatever arguments it was given."""
    cls, call = constructor.owner, delegation(constructor)
    assert isinstance(cls, SourceClass)
    steps = structure.initializers(cls, static=False)
    sets_fields = any(not isinstance(one, Variable) or methods.is_assigned(plan, one) for one in steps)
    takes = constructor.parameters or plan.captures.takes_any(cls) or (call.node and syntax.arguments(call.node))
    is_lazy = plan.statics.is_lazy(cls) and cls.kind != "enum"
    return not (takes or sets_fields or is_lazy or own_statements(constructor))


def fill(context: Context, constructor: Method, made: ast.expr, arguments: Sequence[ast.expr]) -> ast.stmt:
    """Run one of the user's constructors on an object which exists."""
    plan, owner = context.plan, constructor.owner
    assert isinstance(owner, SourceClass)
    if structure.is_constant_body(owner):
        return ast.Expr(nodes.invoke(context.named(owner), plan.filler(constructor), made, *arguments))
    if not plan.constructors(owner).is_init(constructor):
        return ast.Expr(nodes.invoke(made, plan.filler(constructor), *arguments))
    if owner is context.cls:
        return ast.Expr(nodes.invoke(context.named(owner), "__init__", made, *arguments))
    return ast.Expr(nodes.invoke(context.super(), "__init__", *arguments))


class Construction:
    """One constructor."""

    def __init__(self, outside: Context, constructor: Method) -> None:
        self._plan, self._cls = outside.plan, outside.cls
        self._constructor = constructor
        self._context = evolve(outside, method=constructor)
        self._call = delegation(constructor)
        self._arrangement = self._plan.constructors(self._cls)
        self._place = self._call.node or constructor.node or self._cls.node
        self._hidden = list(self._hidden_parameters())
        self._own = methods.parameters(outside, constructor)
        if self._cls.base and self._call.target:
            self._own = [
                self._parameter("argument", self._context.annotation(one)) for one in self._call.target.parameters
            ]

    def _parameter(self, hint: str, annotation: ast.expr) -> ast.arg:
        return ast.arg(self._context.temporary(hint), annotation)

    def _hidden_parameters(self) -> Iterator[tuple[str, ast.arg]]:
        """Each with the field that keeps it."""
        plan, cls, context = self._plan, self._cls, self._context
        if plan.captures.has_outer(cls) and cls.outer:
            yield plan.outer_field(cls), self._parameter("outer", context.annotation(cls.outer.raw))
        for variable in plan.captures.variables(cls):
            yield plan.captured_field(cls, variable), self._parameter(variable.name, context.annotation(variable.type))

    @property
    def _taken(self) -> list[ast.arg]:
        return [*(parameter for _, parameter in self._hidden), *self._own]

    def functions(self) -> Iterator[ast.FunctionDef]:
        constructor, plan = self._constructor, self._plan
        origins = [constructor.node] if constructor.node else []
        if not self._is_sideways:
            origins += methods.blocks(structure.initializers(self._cls, static=False))
        if constructor is self._arrangement.primary:
            if self._arrangement.telling:
                origins += [one.node for one in self._arrangement.merged if one.node and own_statements(one)]
            if not self._is_inherited():
                yield nodes.standing_for(origins, self._init())
        elif self._arrangement.is_init(constructor):
            return
        elif self._arrangement.primary is None or constructor in plan.delegated:
            name = plan.filler(constructor)
            if self._arrangement.primary and (constructor in plan.referenced or "private" not in constructor.modifiers):
                yield self._factory([_blank(), fill(self._context, constructor, _SELF, _names(self._taken))])
            if self._arrangement.primary or not does_nothing(plan, constructor):
                yield nodes.standing_for(
                    origins, nodes.function(name, [SELF, *self._taken], ast.Constant(None), self._body())
                )
        else:
            self._context = evolve(self._context, is_method=False)
            yield nodes.standing_for(origins, self._factory(self._made()))

    @property
    def _is_sideways(self) -> bool:
        """Whether it begins with `this(...)`."""
        return self._call.target is not None and self._call.target.owner is self._cls

    def _is_inherited(self) -> bool:
        """Whether Python would do the same without it."""
        target = self._call.target
        if not target or not _adds_nothing(self._plan, self._constructor):
            return does_nothing(self._plan, self._constructor)
        if not isinstance(target.owner, SourceClass):
            return not target.parameters and not _overrides_set_conf(self._plan, self._cls)
        is_init = self._plan.constructors(target.owner).is_init(target)
        return is_init and not self._plan.captures.takes_any(target.owner) and len(self._own) == len(target.parameters)

    def _init(self) -> ast.FunctionDef:
        count, types = len(self._arrangement.defaults), self._constructor.parameters
        defaults = [
            bodies.expression(self._context, given, kind)[1] if given else bodies.default(kind)
            for given, kind in zip(self._arrangement.defaults, types[len(types) - count :], strict=True)
        ]
        for one in self._arrangement.telling:
            defaults[structure.parameters(self._constructor).index(one)] = ast.Constant(None)
        for parameter, default in zip(reversed(self._own), reversed(defaults), strict=False):
            if isinstance(default, ast.Constant) and default.value is None and parameter.annotation:
                parameter.annotation = nodes.optional(parameter.annotation)
        return nodes.function("__init__", [SELF, *self._taken], ast.Constant(None), self._body(), defaults=defaults)

    def _factory(self, body: list[ast.stmt]) -> ast.FunctionDef:
        for node in nodes.own_nodes(body):
            if isinstance(node, ast.Return):
                node.value = node.value or _SELF
        name, result = self._plan.factory(self._constructor), typing_name(self._context, "Self")
        ending = [] if isinstance(body[-1], ast.Return | ast.Raise) else [ast.Return(_SELF)]
        return nodes.function(name, [ast.arg("cls"), *self._taken], result, body + ending, nodes.name("classmethod"))

    def _made(self) -> list[ast.stmt]:
        """The body of a class method, which begins with the shortest way to the object."""
        target, primary = self._call.target, self._arrangement.primary
        if self._hidden or self._plan.statics.is_lazy(self._cls) or not target or not primary:
            return [_blank(), *self._body()]
        if self._is_sideways:
            before, arguments = self._arguments()
            maker = _CLS if self._arrangement.is_init(target) else nodes.attribute(_CLS, self._plan.factory(target))
            made, rest = nodes.call(maker, *arguments), self._rest()
            return [*before, nodes.at(self._place, nodes.assign(_SELF, made) if rest else ast.Return(made)), *rest]
        is_bare = not (primary.parameters or own_statements(primary) or target.parameters)
        if is_bare and delegation(primary).target is target:
            return [nodes.assign(_SELF, nodes.call(_CLS)), *self._rest()]
        return [_blank(), *self._body()]

    def _body(self) -> list[ast.stmt]:
        context, cls = self._context, self._cls
        body = [] if cls.kind == "enum" else methods.first_use(context)
        # Java too sets these first, so that a superclass's constructor can call a method that needs them.
        body += [nodes.assign(nodes.attribute(_SELF, field), nodes.name(one.arg)) for field, one in self._hidden]
        bare = self._arrangement.merged[0] if self._arrangement.telling else None
        call = delegation(bare).node if bare and delegation(bare).target is self._constructor else None
        if bare and call:
            before, values = bodies.arguments(evolve(context, method=bare), call)
            body.append(ast.If(self._is_bare(), [*before, *map(nodes.assign, _names(self._own), values)], []))
        body += self._delegate()
        if not self._is_sideways:
            body += methods.initialization(evolve(context, method=None), structure.initializers(cls, static=False))
        return body + (self._either(bare) if bare and not call else self._rest())

    def _is_bare(self) -> ast.expr:
        """Whether `__init__` was called for the constructor without parameters."""
        return self._each_telling(ast.Is(), ast.Or())

    def _each_telling(self, test: ast.cmpop, joint: ast.boolop) -> ast.expr:
        given = map(self._context.local, self._arrangement.telling)
        tests: list[ast.expr] = [ast.Compare(one, [test], [ast.Constant(None)]) for one in given]
        return ast.BoolOp(joint, tests) if tests[1:] else tests[0]

    def _either(self, bare: Method) -> list[ast.stmt]:
        own, full = methods.translated(evolve(self._context, method=bare), own_statements(bare)), self._rest()
        if own:
            return [ast.If(self._is_bare(), own, full)]
        return [ast.If(self._each_telling(ast.IsNot(), ast.And()), full, [])] if full else []

    def _rest(self) -> list[ast.stmt]:
        node = self._constructor.node
        body = methods.translated(self._context, own_statements(self._constructor))
        if not node or node.type == "compact_constructor_declaration":
            pairs = zip(structure.components(self._cls), _names(self._own), strict=False)
            body += [nodes.assign(self._context.field(field), value) for field, value in pairs]
        return body

    def _arguments(self, *, spread: bool = False) -> tuple[list[ast.stmt], list[ast.expr]]:
        target = self._call.target
        assert target
        if self._call.node:
            return bodies.arguments(self._context, self._call.node, spread=spread)
        if not self._cls.base:
            return [], [ast.List([])] if target.varargs and not spread else []
        given = _names(self._own)
        return [], [*given[:-1], ast.Starred(given[-1])] if target.varargs and spread else given

    def _delegate(self) -> list[ast.stmt]:
        target, node = self._call.target, self._call.node
        if not target and self._cls.is_complete and self._cls.kind != "enum" and self._cls.kind != "record":
            self._context.refuse(self._place, "Cannot tell which constructor this one begins with.")
        if not target or does_nothing(self._plan, target):
            return []
        if not target.owner.unit:
            return self._library_constructor(target)
        before: list[ast.stmt] = []
        outer = None
        if node and target.owner.outer and (qualifier := node.child_by_field_name("object")):
            before, outer = bodies.expression(self._context, qualifier, target.owner.outer.raw)
        hidden = uses.handed_over(self._context, target.owner, outer, self._cls.outer)
        more, arguments = self._arguments()
        filled = fill(self._context, target, _SELF, [*hidden, *arguments])
        return [*before, *more, nodes.at(node, filled) if node else filled]

    def _library_constructor(self, target: Method) -> list[ast.stmt]:
        """Its row makes an object. Here the same arguments go to `__init__`, and the rest is done to self."""
        context, owner = self._context, target.owner
        python, template = bases.template_of(owner), _template(context, target, self._call.node)
        if not python:  # The class has been refused already.
            return []
        if not target.parameters and not template:
            template = f"{python}()"
        before, arguments = self._arguments(spread="{*" in (template or ""))
        whole = ast.Expr(bodies.template(context, template, *arguments) if template else ast.Constant(None))
        wanted = ast.dump(bodies.template(context, python))
        made = next(
            (one for one in ast.walk(whole) if isinstance(one, ast.Call) and ast.dump(one.func) == wanted), None
        )
        if not made:
            reason = f"This constructor of {owner.simple_name} cannot be called from a subclass."
            return [ast.Expr(context.refuse(self._place, reason, "Use another of its constructors."))]
        init = ast.Expr(
            ast.Call(nodes.attribute(context.super(), "__init__"), made.args, nodes.items(made, "keywords"))
        )
        rest = [] if whole.value is made else [_Replacing(made, _SELF).visit(whole)]
        if owner.name == leaks.CONFIGURED and _overrides_set_conf(self._plan, self._cls):  # mrcore's does not call it.
            rest.append(ast.Expr(nodes.invoke(_SELF, "set_conf", nodes.invoke(context.super(), "get_conf"))))
        return [*before, nodes.at(self._call.node, init) if self._call.node else init, *rest]


def _overrides_set_conf(plan: Plan, cls: SourceClass) -> bool:
    return cls.is_a(leaks.CONFIGURED) and any(one.own_methods("setConf") for one in (cls, *plan.names.heirs[cls]))


class _Replacing(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self._old, self._new = old, new

    def generic_visit(self, node: ast.AST) -> ast.AST:
        return self._new if node is self._old else super().generic_visit(node)


def _template(context: Context, constructor: Method, call: Node | None) -> str | None:
    cell, unit = row_of(constructor, constructor.owner), context.unit
    if callable(cell):
        given = (
            [Operand(unit.type_of(one), bodies.constant(unit, one)) for one in syntax.arguments(call)] if call else []
        )
        cell = cell(
            Use(None, given or [Operand(one) for one in constructor.parameters], constructor.owner.raw, as_base=True)
        )
    return None if isinstance(cell, Refusal) else cell.template if isinstance(cell, Row) else cell


def _blank() -> ast.stmt:
    return nodes.assign(_SELF, nodes.invoke(_CLS, "__new__", _CLS))


def _names(parameters: Sequence[ast.arg]) -> list[ast.expr]:
    return [nodes.name(one.arg) for one in parameters]
