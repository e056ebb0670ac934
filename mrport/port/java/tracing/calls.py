"""Steps into the user's own methods, constructors and lambdas."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import lru_cache

from attrs import frozen
from tree_sitter import Node

from mrport.port.java.code import body_of, receiver
from mrport.port.java.declarations import SourceClass
from mrport.port.java.members import overridden
from mrport.port.java.model import CONSTRUCTOR, Array, Class, Method, Type
from mrport.port.java.syntax import arguments, child, field, parts, walk
from mrport.port.java.tracing.expressions import Change, Expressions, class_of
from mrport.port.java.tracing.heap import NOTHING, Ref, Slot, Value, union
from mrport.port.java.tracing.statements import Frame, TooIntricateError

_DEEPEST_CALL = 16
FUNCTIONS = ("lambda_expression", "method_reference")


@frozen
class Call:
    node: Node
    method: Method | None
    """None if it is of a class that is missing."""
    name: str
    receiver: Value
    site: Type
    """The receiver's static type, or the class of a constructor or a static method."""
    arguments: Sequence[Value]


class Calls(Expressions):
    @abstractmethod
    def library_call(self, call: Call) -> Value: ...

    def call(self, node: Node) -> Value:
        method, named = self.code.method(node), receiver(node)
        is_new, frame = node.type == "object_creation_expression", self.frames[-1]
        this = self.value(named) if named else self.instance(method.owner if method else None)
        this, *given = self.followed_by(this, arguments(node))
        if node.type != "method_invocation":
            body = child(node, "class_body")
            cls = self.code.class_at(parts(body)[0]) if body and parts(body) else None
            made = self.make(node, cls.raw if cls else None) if is_new else frame.this
            if is_new and (inner := cls or self.code.class_of(node)) and inner.is_inner:
                self.put(made, Slot.OUTER, self.instance(inner.outer), node)
            self.construct(method, made, given, node)
            if cls:
                self._enter(Frame(cls, made, body), node, lambda: self._initialise(cls, node))
            return made
        site = self.code.type(named) if named else frame.cls.raw if frame.cls else self.code.type(node)
        call = Call(node, method, field(node, "name").text.decode(), this, site, given)  # type: ignore[union-attr]
        return self.dispatch(call, is_exact=named is not None and named.type == "super")

    def construct(self, method: Method | None, made: Value, given: Sequence[Value], node: Node) -> None:
        if method and isinstance(method.owner, SourceClass):
            self.invoke(method, made, given, node)
        elif method:
            self.library_call(Call(node, method, CONSTRUCTOR, made, method.owner.raw, given))
        else:
            self.look_into(union(given), node)

    def dispatch(self, call: Call, *, is_exact: bool = False) -> Value:
        """Run each method that the call may reach."""
        functions = frozenset(ref for ref in call.receiver if is_function(ref))
        if functions and call.method and "abstract" in call.method.modifiers:
            return union(self.apply(ref, call.arguments, call.node) for ref in functions)
        start, ends, result = self.here(), [], NOTHING
        targets = [call.method] if is_exact else self._targets(call)
        for method in targets:
            if len(targets) > 1:
                self.resume(start)
            if method and method.owner.unit:
                result |= self.invoke(method, call.receiver, call.arguments, call.node)
            else:
                result |= self.library_call(call)
            ends.append(self.here())
        self.resume(*ends)
        return result

    def _targets(self, call: Call) -> list[Method | None]:
        method = call.method
        if method is None or not (overriders := self.code.overriders(method)):
            return [method]
        classes = [class_of(ref.type) for ref in call.receiver]
        if classes and all(cls and method.owner in cls.lineage and "abstract" not in cls.modifiers for cls in classes):
            return list(dict.fromkeys(definition(cls, method) for cls in classes if cls))
        site = class_of(call.site)
        if site is None or not site.unit:  # Any class may be an Object or a Writable.
            return [method]
        return [method, *(one for one in overriders if site in one.owner.lineage)]

    def invoke(self, method: Method, this: Value, given: Sequence[Value], node: Node) -> Value:
        self.on_use(method.owner, node)
        parameters = self.code.parameters(method)
        if method.varargs and not (given and self._is_spread(node, len(parameters))):
            rest = self.make(node, method.parameters[-1])
            self.put(rest, Slot.ELEMENTS, union(given[len(parameters) - 1 :]), node)
            given = [*given[: len(parameters) - 1], rest]

        def run() -> None:
            for index, parameter in enumerate(parameters):
                self.bind(parameter, given[index] if index < len(given) else NOTHING, None)
            if method.name == CONSTRUCTOR:
                self._begin_construction(method, given, node)
            elif method.node is None and (component := method.owner.own_field(method.name)):
                self.frames[-1].result = self.read(this, component, node)
            else:
                self.run(body_of(method))

        return self._enter(Frame(method.owner, this, method), node, run)

    def _is_spread(self, call: Node, count: int) -> bool:
        """Whether an array is passed for varargs."""
        given = arguments(call)
        return len(given) == count and isinstance(self.code.type(given[-1]), Array)

    def _begin_construction(self, method: Method, given: Sequence[Value], node: Node) -> None:
        cls, this, statements = method.owner, self.frames[-1].this, parts(body_of(method))
        first = statements.pop(0) if statements and statements[0].type == "explicit_constructor_invocation" else None
        if first:
            self.call(first)
        elif (parent := class_of(cls.supertypes[0])) and parent.unit:
            self.construct(default_constructor(parent), this, [], node)
        if isinstance(cls, SourceClass) and not (first and field(first, "constructor").type == "this"):
            self._initialise(cls, node)
            for component, value in zip(cls.fields.values() if cls.kind == "record" else (), given, strict=False):
                self.store(this, component, value, node, Change.REPLACES)
        for statement in statements:
            self.run(statement)

    def initialise_class(self, cls: SourceClass, node: Node) -> None:
        """Run its static initialisers for what they are seen to do, and forget the state that they leave."""

        def run() -> None:
            for variable in cls.fields.values():
                written = variable.node.child_by_field_name("value") if variable.node else None
                if written and "static" in variable.modifiers:
                    self.value(written)
            for block in (one for one in cls.declarations if one.type == "static_initializer"):
                self.run(child(block, "block"))

        start = self.here()
        self._enter(Frame(cls, NOTHING, cls.node), node, run)
        self.resume(start)

    def _initialise(self, cls: SourceClass, node: Node) -> None:
        for variable in cls.fields.values():
            written = variable.node.child_by_field_name("value") if variable.node else None
            if written and "static" not in variable.modifiers:
                self.store(self.frames[-1].this, variable, self.value(written), written, Change.REPLACES)
        for block in (one for one in cls.declarations if one.type == "block"):
            self.run(block)

    def apply(self, function: Ref, given: Sequence[Value], node: Node) -> Value:
        """Call a lambda or a method reference."""
        written, bound = function.at[0].node, self.peek(frozenset([function]), Slot.OUTER)
        if written.type == "method_reference":
            return self._apply_reference(written, bound, given)
        body = field(written, "body")

        def run() -> None:
            names = field(written, "parameters")
            for index, name in enumerate([names] if names.type == "identifier" else parts(names)):
                self.bind(self.code.variable(name), given[min(index, len(given) - 1)] if given else NOTHING, None)
            if body.type == "block":
                self.run(body)
            else:
                self.frames[-1].result = self.value(body)

        return self._enter(Frame(self.code.class_at(written), bound, written), node, run)

    def _apply_reference(self, written: Node, bound: Value, given: Sequence[Value]) -> Value:
        method = self.code.method(written)
        if method is None:
            self.look_into(union(given), written)
            return NOTHING
        given = [given[min(index, len(given) - 1)] for index in range(len(method.parameters) + 1)] if given else []
        if method.name == CONSTRUCTOR:
            self.construct(method, made := self.make(written, method.owner.raw), given[:-1], written)
            return made
        is_unbound = "static" not in method.modifiers and self.code.variable(parts(written)[0]) is None
        is_unbound &= isinstance(self.code.symbol(parts(written)[0]), Class)
        this, given = (union(given[:1]), given[1:]) if is_unbound else (bound, given[:-1])
        return self.dispatch(Call(written, method, method.name, this, method.owner.raw, given))

    def _enter(self, frame: Frame, node: Node, run: Callable[[], None]) -> Value:
        """Recursion is followed once round."""
        if not self.is_reached or sum(outer.running == frame.running for outer in self.frames) > 1:
            return NOTHING
        if len(self.frames) > _DEEPEST_CALL:
            raise TooIntricateError
        frame.calls, start = self.chain(node), self.here()
        saved = {local: self.state.held.get(local) for local in self._locals(frame.running)}
        self.frames.append(frame)
        run()
        returned = self.landed(("return", ""))
        self.resume(self.here(), returned)
        if not self.is_reached:  # It only throws, as a stub does.
            self.resume(start)
        self.frames.pop()
        for local, value in saved.items():
            self.state.held.pop(local, None)
            self.state.add(local, value or NOTHING)
        return frame.result

    def _locals(self, running: Method | Node | None) -> list[tuple[object]]:
        """The variables that end with a call. A lambda or a local class may outlive it, with those that it uses."""
        declared = _declarations(running.node) if isinstance(running, Method) and running.node else ()
        return [(self.code.variable(node),) for node in declared]


@lru_cache(maxsize=1024)
def _declarations(method: Node) -> list[Node]:
    if any(walk(method, "lambda_expression", "class_body")):
        return []
    found = walk(method, "variable_declarator", "formal_parameter", "enhanced_for_statement")
    return [field(node, "name") if node.type == "enhanced_for_statement" else node for node in found]


def is_function(ref: Ref) -> bool:
    return len(ref.at) == 1 and ref.at[0].node is not None and ref.at[0].node.type in FUNCTIONS


def default_constructor(cls: Class) -> Method | None:
    return next((one for one in cls.own_methods(CONSTRUCTOR) if not one.parameters), None)


@lru_cache(maxsize=4096)
def definition(cls: Class, method: Method) -> Method:
    """What a call of `method` runs on an instance of `cls`."""
    own = (one for owner in cls.lineage if owner.unit for one in owner.own_methods(method.name))
    return next((one for one in own if one is method or method in overridden(one)), method)


@lru_cache(maxsize=1024)
def hooks_of(cls: Class) -> Sequence[Method]:
    """The user's methods that a library can call on an instance of `cls`."""
    own = (method for owner in cls.lineage if owner.unit for method in owner.methods)
    bases = (base for method in own for base in overridden(method) if not base.owner.unit)
    return list(dict.fromkeys(definition(cls, base) for base in bases))
