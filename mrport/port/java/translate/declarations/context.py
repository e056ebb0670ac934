"""What the translation of one function's body may ask about the program around it.

Three things are settled after a module is built, so that bodies need not think of them:

- **Names.** Those given out here are placeholders: valid, unique identifiers, to be used whole, wherever Python takes
  a variable's name. They get their spelling last, clear of every builtin that the function mentions as a plain
  `ast.Name("len")`. Unused variables are marked or dropped, and `global` and imports are added. `nonlocal` is not.
- **Comments and blank lines** are placed by each statement's `lineno`, the Java line. One without takes the line of
  the statement before it. An empty block gets its `pass`. No node needs a `ctx`, and nodes may be shared.
- **Local and anonymous classes** are written at the top of the module, and are handed the variables that they capture.
  So a local class's declaration is no statement at all, and `new` is always one expression.
"""

from __future__ import annotations

import ast
import functools
import itertools
from collections.abc import Container, Sequence

from attrs import define, evolve
from tree_sitter import Node

from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import Class, Method, Type, Variable
from mrport.port.java.translate import bodies
from mrport.port.java.translate.declarations import annotations as types
from mrport.port.java.translate.declarations import captures, nodes, spelling, statics, structure, symbols, uses
from mrport.port.java.translate.declarations.members import INITIALIZED
from mrport.port.java.translate.declarations.plan import FIRST, Item, Plan
from mrport.port.java.translate.declarations.protocols import adapter
from mrport.port.java.translate.declarations.structure import is_static
from mrport.port.java.translate.declarations.symbols import Local
from mrport.port.java.translate.library import entry_of
from mrport.port.java.unit import Unit


@define(eq=False, slots=False)
class Context:
    plan: Plan
    cls: SourceClass
    method: Method | None = None
    """None in an initialiser. In a lambda, it is the method around it."""
    is_method: bool = True
    """Whether `self` is the first parameter of the innermost Python function."""
    in_class_body: Container[Variable] | None = None
    """If the code runs while its class is being defined, the fields that have been set so far."""

    @property
    def unit(self) -> Unit:
        return self.cls.unit

    @property
    def units(self) -> Sequence[Unit]:
        """All the files that are being translated."""
        return self.plan.units

    def refuse(self, node: Node, reason: str, remedy: str = "") -> ast.expr:
        """Report that this cannot be translated. The result stands in for it, so that the work can go on."""
        self.plan.report.findings.append(self.unit.source.finding(node, reason, remedy))
        return ast.Constant(None)

    def note(self, node: Node, reason: str, remedy: str = "") -> None:
        """Tell the user of something that does not stop the translation."""
        self.plan.report.notes.append(self.unit.source.finding(node, reason, remedy))

    def note_once(self, node: Node, reason: str) -> None:
        """The same, unless this file has been told so already."""
        note = self.unit.source.finding(node, reason, "")
        if not any((one.file, one.reason) == (note.file, reason) for one in self.plan.report.notes):
            self.plan.report.notes.append(note)

    def use(self, mark: str) -> ast.expr:
        """An imported name, as templates spell it: `$util.HashMap`, `$hadoop.Text` or `$py.math`. Two parts only."""
        first, second, *rest = mark.split(".")
        found = self.plan.symbols.name(symbols.imported(f"{first}.{second}", self.plan.apis[self.unit]))
        return functools.reduce(nodes.attribute, rest, found)

    def name(self, local: Variable) -> str:
        """The name with which to declare or assign a local variable, or a parameter of a lambda."""
        is_constant = "final" in local.modifiers and len(local.name) > 1
        wanted = spelling.constant_or_snake(local.name) if is_constant else spelling.snake(local.name)
        return self.plan.symbols.placeholder(Local(wanted, local, (local.name, self.method)))

    def local(self, variable: Variable) -> ast.expr:
        """A read of a local variable or parameter. It is an attribute if a local class has captured it."""
        if variable in self.plan.captures.variables(self.cls):
            return nodes.attribute(self.this(), self.plan.captured_field(self.cls, variable))
        if variable.node and not structure.contains(self.cls.node, variable.node):
            return ast.Constant(statics.constant_value(self.unit, variable))
        return nodes.name(self.name(variable))

    def temporary(self, hint: str = "value") -> str:
        """A fresh local name that reads like the hint, for a variable or a nested function."""
        return self.plan.symbols.placeholder(Local(spelling.snake(hint), object()))

    def hoisted(self, hint: str, value: ast.expr) -> ast.expr:
        """A module's constant for a value that cannot fail or change, and needs only imports: a compiled pattern."""
        placeholder = self.plan.helper(self.unit, spelling.snake(hint).upper(), ast.dump(value))
        self.plan.spare[placeholder] = Item(
            self.unit, FIRST, [nodes.assign(nodes.name(placeholder), value)], placeholder
        )
        return nodes.name(placeholder)

    def class_of(self, cls: Class, node: Node) -> ast.expr:
        """The Python class for `X.class`, the user's or a library's. It is refused at `node` if there is none."""
        if isinstance(cls, SourceClass):  # Whoever is given an enum's class may look at its constants.
            return self.initialized(cls) if cls.kind == "enum" else self.named(cls)
        entry = entry_of(cls)
        return self._library_class(cls, entry.python if entry else None, node)

    def instance_of(self, cls: Class, node: Node) -> ast.expr:
        """What `isinstance` and `except` are given for it."""
        if isinstance(cls, SourceClass):
            return self.named(cls)
        entry = entry_of(cls)
        return self._library_class(cls, entry.instance_of or entry.python if entry else None, node)

    def this(self, cls: Class | None = None) -> ast.expr:
        """`this`, or `Outer.this`."""
        found = nodes.name("self")
        for inner in itertools.takewhile(lambda one: one is not (cls or self.cls), structure.enclosing(self.cls)):
            found = nodes.attribute(found, self.plan.outer_field(inner))
        return found

    def super(self) -> ast.expr:
        """The receiver for the template of a library method that is called as `super.method()`."""
        cls = self.cls.outer if structure.is_constant_body(self.cls) else self.cls
        assert isinstance(cls, SourceClass)
        is_plain = self.is_method and cls is self.cls
        return nodes.call(nodes.name("super"), *([] if is_plain else [self.named(cls), self.this()]))

    def receiver(self, member: Method | Variable) -> tuple[ast.expr, Class]:
        """The implied receiver of an instance member, the user's or a library's, and its static class."""
        cls = captures.implied_receiver(self.cls, member)
        return self.this(cls), cls

    def field(self, variable: Variable, receiver: ast.expr | None = None) -> ast.expr:
        """A user's field or enum constant, to read or to assign. No receiver means an implied one, or a static field.

        A static field may come back as an `ast.Name`. It is still no local: any call may change it, and `:=` must not.
        """
        if not is_static(variable):
            return nodes.attribute(receiver or self.receiver(variable)[0], self.plan.names[variable])
        return uses.static_field(self, variable)

    def call(
        self, method: Method, receiver: ast.expr | None, arguments: Sequence[ast.expr], *, above: bool = False
    ) -> ast.expr:
        """A call of a method that a user's class owns, with an enum's `values` and a record's accessors.

        No receiver means an implied one, or a static method. Varargs are one list. `above` is for `super.method()` and
        `Interface.super.method()`. The receiver and the arguments are each evaluated once, in order.
        """
        return uses.call(self, method, receiver, arguments, above)

    def new(
        self, cls: Class, constructor: Method, arguments: Sequence[ast.expr], outer: ast.expr | None = None
    ) -> ast.expr:
        """A new object of a user's class. `outer` is for `outer.new Inner()`. Varargs are one list.

        For an anonymous class, `cls` is the symbol of its `class_body`, and `constructor` is that of the `new`,
        which may be a library's. The arguments are converted to that one's parameters.
        """
        return uses.new(self, cls, constructor, arguments, outer)

    def implementation(self, interface: Class, function: ast.expr, node: Node) -> ast.expr:
        """The object for a lambda or method reference, given as a Python callable.

        That is the callable itself if the interface's Entry has a `function`. For any other interface, the user's or
        one such as PathFilter, it is an instance whose one method calls it.
        """
        entry = entry_of(interface)
        return function if entry and entry.function else nodes.call(adapter(self, interface, node), function)

    def annotation(self, given: Type, value: ast.expr | None = None) -> ast.expr:
        """For a variable, or a nested function's signature. A first `value` may be plainer than its type."""
        return types.as_made(types.annotation(self, given), value)

    def child(self) -> Context:
        """The context for the body of a lambda, be it written as `lambda` or as a nested `def`."""
        return evolve(self, is_method=False, in_class_body=None)

    def named(self, cls: SourceClass) -> ast.expr:
        return nodes.name(self.plan.class_name(cls))

    def initialized(self, cls: SourceClass) -> ast.expr:
        """The class, once its static initialisers have been started."""
        for place in structure.enclosing(self.cls):
            if place is cls or cls in statics.triggered_by(place):
                return self.named(cls)
            if not place.is_inner:
                break
        return nodes.invoke(self.named(cls), INITIALIZED) if self.plan.statics.is_lazy(cls) else self.named(cls)

    def _library_class(self, cls: Class, template: str | None, node: Node) -> ast.expr:
        if template:
            return bodies.template(self, template)
        return self.refuse(node, f"{cls.name} has no Python class that can stand for it here.")
