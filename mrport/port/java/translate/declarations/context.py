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
from collections.abc import Sequence

from tree_sitter import Node

from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import Class, Method, Type, Variable
from mrport.port.java.unit import Unit


class Context:
    unit: Unit
    cls: SourceClass
    method: Method | None
    """None in an initialiser. In a lambda, it is the method around it."""
    units: Sequence[Unit]
    """All the files that are being translated."""

    def refuse(self, node: Node, reason: str, remedy: str = "") -> ast.expr:
        """Report that this cannot be translated. The result stands in for it, so that the work can go on."""
        raise NotImplementedError

    def note(self, node: Node, reason: str, remedy: str = "") -> None:
        """Tell the user of something that does not stop the translation."""
        raise NotImplementedError

    def use(self, mark: str) -> ast.expr:
        """An imported name, as templates spell it: `$util.HashMap`, `$hadoop.Text` or `$py.math`. Two parts only."""
        raise NotImplementedError

    def name(self, local: Variable) -> str:
        """The name with which to declare or assign a local variable, or a parameter of a lambda."""
        raise NotImplementedError

    def local(self, variable: Variable) -> ast.expr:
        """A read of a local variable or parameter. It is an attribute if a local class has captured it."""
        raise NotImplementedError

    def temporary(self, hint: str = "value") -> str:
        """A fresh local name that reads like the hint, for a variable or a nested function."""
        raise NotImplementedError

    def hoisted(self, hint: str, value: ast.expr) -> ast.expr:
        """A module's constant for a value that cannot fail or change, and needs only imports: a compiled pattern."""
        raise NotImplementedError

    def class_of(self, cls: Class, node: Node) -> ast.expr:
        """The Python class for the user's class or a library's, for `X.class`. It is refused at `node` if it has none."""
        raise NotImplementedError

    def instance_of(self, cls: Class, node: Node) -> ast.expr:
        """What `isinstance` and `except` are given for it."""
        raise NotImplementedError

    def this(self, cls: Class | None = None) -> ast.expr:
        """`this`, or `Outer.this`."""
        raise NotImplementedError

    def super(self) -> ast.expr:
        """The receiver for the template of a library method that is called as `super.method()`."""
        raise NotImplementedError

    def receiver(self, member: Method | Variable) -> tuple[ast.expr, Class]:
        """The implied receiver of an instance member, the user's or a library's, and its static class."""
        raise NotImplementedError

    def field(self, variable: Variable, receiver: ast.expr | None = None) -> ast.expr:
        """A user's field or enum constant, to read or to assign. No receiver means an implied one, or a static field.

        A static field may come back as an `ast.Name`. It is still no local: any call may change it, and `:=` must not.
        """
        raise NotImplementedError

    def call(
        self, method: Method, receiver: ast.expr | None, arguments: Sequence[ast.expr], *, above: bool = False
    ) -> ast.expr:
        """A call of a method that a user's class owns, with an enum's `values` and a record's accessors.

        No receiver means an implied one, or a static method. Varargs are one list. `above` is for `super.method()` and
        `Interface.super.method()`. The receiver and the arguments are each evaluated once, in order.
        """
        raise NotImplementedError

    def new(
        self, cls: Class, constructor: Method, arguments: Sequence[ast.expr], outer: ast.expr | None = None
    ) -> ast.expr:
        """A new object of a user's class. `outer` is for `outer.new Inner()`. Varargs are one list.

        For an anonymous class, `cls` is `unit.symbol_of(its class_body)`, and `constructor` is `unit.symbol_of(the new)`,
        which may be a library's. The arguments are converted to that one's parameters.
        """
        raise NotImplementedError

    def implementation(self, interface: Class, function: ast.expr, node: Node) -> ast.expr:
        """The object for a lambda or method reference, given as a Python callable.

        That is the callable itself if the interface's Entry has a `function`. For any other interface, the user's or
        one such as PathFilter, it is an instance whose one method calls it.
        """
        raise NotImplementedError

    def annotation(self, given: Type) -> ast.expr:
        """For a variable, or a nested function's signature. It is never evaluated."""
        raise NotImplementedError

    def child(self) -> Context:
        """The context for the body of a lambda, be it written as `lambda` or as a nested `def`."""
        raise NotImplementedError
