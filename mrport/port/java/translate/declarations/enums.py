"""Enums' constants.

Python's enums cannot be extended, so the body of a constant becomes a class of plain functions, to which the enum's
own methods hand over.
"""

import ast
from collections.abc import Iterator

from attrs import evolve

from mrport.port.java import syntax
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import Method, Variable
from mrport.port.java.translate import bodies
from mrport.port.java.translate.declarations import bases, fields, members, methods, nodes, structure, uses
from mrport.port.java.translate.declarations.construction import does_nothing, fill
from mrport.port.java.translate.declarations.context import Context
from mrport.port.java.translate.declarations.symbols import Imported


class Constants:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._plan, self._cls = context.plan, context.cls
        self._all = [one for one in self._cls.fields.values() if structure.is_constant_of_enum(one)]
        self._bodies = {one: body for one in self._all if (body := _body_of(self._cls, one))}

    def declarations(self) -> Iterator[ast.stmt]:
        primary = self._plan.constructors(self._cls).primary
        for constant in self._all:
            assert constant.node
            self._check_name(constant)
            target = nodes.name(constant.name)
            if not members.is_plain_constant(constant):
                target = nodes.subscript(nodes.call(nodes.name("vars")), ast.Constant(constant.name))
            value = nodes.call(self._plan.symbols.name(Imported("enum", "auto")))
            made = nodes.assign(target, value if does_nothing(self._plan, primary) else self._arguments(constant))
            origins = [] if constant in self._bodies else [constant.node]
            yield nodes.standing_for(origins, nodes.at(constant.node, made))

    def _check_name(self, constant: Variable) -> None:
        name = constant.name
        is_inherited = any(name in bases.attributes(base) for base in bases.python_bases(self._cls))
        is_taken = (is_inherited and name not in ("name", "value")) or name in ("mro", "java_name", members.INITIALIZED)
        if constant.node and (is_taken or name[0] == name[-1] == "_" or name.startswith("__")):
            self._context.refuse(constant.node, f"A Python enum cannot have a constant named {name}.", "Rename it.")

    def _arguments(self, constant: Variable) -> ast.expr:
        """Python gives a constant's value to `__init__`, spread if it is a tuple."""
        assert constant.node
        before, given = bodies.arguments(evolve(self._context, in_class_body=()), constant.node)
        value = given[0] if len(given) == 1 and isinstance(given[0], ast.Constant) else ast.Tuple(given)
        is_fit = not before and fields.fits_class_body(self._context, value)
        return value if is_fit else fields.as_call(self._context, constant.name, before, value)

    def initialization(self) -> Iterator[ast.stmt]:
        """For a lazy enum, whose constants exist from the start but are filled in on first use."""
        for constant in self._all if self._plan.statics.is_lazy(self._cls) else ():
            assert constant.node
            body = self._bodies.get(constant)
            chosen = self._cls.unit.signature_of(constant.node)
            constructor = structure.constructors(body)[0] if body else chosen and chosen.method
            if not constructor:
                self._context.refuse(constant.node, "Cannot tell which constructor this calls.")
            elif not does_nothing(self._plan, constructor):
                before, given = bodies.arguments(self._context, constant.node)
                yield from before
                yield nodes.at(constant.node, fill(self._context, constructor, self._context.field(constant), given))

    def dispatching(self, own: dict[Method, ast.FunctionDef]) -> Iterator[ast.stmt]:
        """Make the enum's own methods hand over to the constants that have theirs. Gives those that it must add."""
        special: dict[str, list[tuple[Variable, Method]]] = {}
        for constant, body in self._bodies.items():
            for method in body.methods:
                if len(self._plan.names.family(method)) > 1:
                    special.setdefault(self._plan.names[method], []).append((constant, method))
        for name, cases in special.items():
            declared = next((one for one in own if self._plan.names[one] == name), None)
            made = own[declared] if declared else self._inherited(name, cases[0][1])
            given = [nodes.name(one.arg) for one in made.args.args]
            if not declared:
                yield made
            elif any(uses.calls_super(body) for body in self._bodies.values()):
                usual = uses.usual_name(self._context, declared)
                yield nodes.standing_for(
                    nodes.origins_of(made),
                    nodes.function(usual, made.args.args, made.returns or ast.Constant(None), made.body),
                )
                made.body = [ast.Return(nodes.invoke(given[0], usual, *given[1:]))]
            made.body[:0] = [self._case(constant, name, given) for constant, _ in cases]

    def _inherited(self, name: str, model: Method) -> ast.FunctionDef:
        taken = methods.parameters(self._context, model)
        usual = nodes.invoke(self._context.super(), name, *(nodes.name(one.arg) for one in taken))
        return nodes.function(name, [methods.SELF, *taken], self._context.annotation(model.result), [ast.Return(usual)])

    def _case(self, constant: Variable, name: str, given: list[ast.expr]) -> ast.stmt:
        test = ast.Compare(given[0], [ast.Is()], [self._context.field(constant)])
        return ast.If(test, [ast.Return(nodes.invoke(self._context.named(self._bodies[constant]), name, *given))], [])


def _body_of(cls: SourceClass, constant: Variable) -> SourceClass | None:
    body = syntax.child(constant.node, "class_body") if constant.node else None
    found = cls.unit.symbol_of(body) if body else None
    return found if isinstance(found, SourceClass) else None
