"""How a library runs the user's code: through functions, collectors and reflection."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from mrport.port.java.code import Code
from mrport.port.java.members import function_of
from mrport.port.java.model import CONSTRUCTOR, Class, Declared, Type, is_a
from mrport.port.java.syntax import arguments
from mrport.port.java.tracing.calls import Call, Calls, definition, is_function
from mrport.port.java.tracing.expressions import STATICS, is_unchanging
from mrport.port.java.tracing.heap import NOTHING, Ref, Slot, Value, only, union

COLLECTOR = "java.util.stream.Collector"
_TALLIES = ("counting", "summing", "averaging", "summarizing", "joining")
_RUN_BY_HADOOP = ("org.apache.hadoop.mapred", "org.apache.hadoop.util.Tool")


def is_functional(given: Type) -> bool:
    return isinstance(given, Declared) and any(cls.package == "java.util.function" for cls in given.cls.lineage)


def is_callable(ref: Ref) -> bool:
    return is_function(ref) or is_functional(ref.type)


class Callbacks(Calls):
    def __init__(self, code: Code) -> None:
        super().__init__(code)
        self.collectors: dict[Ref, Call] = {}

    def answers(self, functions: Value, given: Value, node: Node) -> Value:
        """What some functions return, whether they are lambdas, the user's objects or the library's."""
        return union(self._answer_of(ref, given, node) for ref in functions if is_callable(ref))

    def _answer_of(self, ref: Ref, given: Value, node: Node) -> Value:
        if is_function(ref):
            return self.apply(ref, [given], node)
        assert isinstance(ref.type, Declared)
        views = (one for one in ref.type.cls.lineage if one.package == "java.util.function")
        declared = (method for cls in views for method in cls.methods if "abstract" in method.modifiers)
        this, method = frozenset([ref]), definition(ref.type.cls, next(declared))
        if method.owner.unit:
            return self.invoke(method, this, [given] * len(method.parameters), node)
        self.look_into(given, node)
        for _ in range(2):  # As in `f.andThen(g)`, one part may be given what another returned.
            given |= self.answers(frozenset(filter(is_function, self.peek(this, Slot.ELEMENTS))), given, node)
        shape = function_of(ref.type)
        return NOTHING if shape and is_unchanging(shape.result) else given

    def collected(self, collectors: Value, element: Value, node: Node) -> Value:
        """What is kept of an element. A collector that is not known keeps the element itself."""
        return union(self._kept_by(ref, element, node) for ref in collectors) if collectors else element

    def _kept_by(self, ref: Ref, element: Value, node: Node) -> Value:
        call = self.collectors.pop(ref, None)  # It may be its own downstream.
        if call is None or call.method is None:
            return element
        pairs = zip(call.method.parameters, call.arguments, strict=False)
        downstream = union(value for formal, value in pairs if is_a(formal, COLLECTOR))
        if call.name.startswith(("groupingBy", "partitioningBy")):
            kept = self.answers(call.arguments[0], element, node) | self.collected(downstream, element, node)
        elif call.name == "mapping":
            kept = self.collected(downstream, self.answers(call.arguments[0], element, node), node)
        elif call.name.endswith("Map"):
            kept = self.answers(union(call.arguments[:2]), element, node)
            kept |= self.answers(union(call.arguments[2:]), kept, node)
        else:
            kept = element | self.answers(union(call.arguments), element, node)
            kept |= self.collected(downstream, kept, node)
        self.collectors[ref] = call
        if call.name.startswith(_TALLIES):
            self.look_into(element, node)
            return NOTHING
        return kept

    def reflected(self, call: Call) -> Value:
        """Use each of the user's members that a reflective call may reach."""
        this, given, node = union(call.arguments[:1]), union(call.arguments[1:]), call.node
        if call.name == "newInstance":
            return self._instantiate(
                this | given if is_a(call.site, "java.lang.reflect.Constructor") else NOTHING, node
            )
        if call.name == "invoke" and is_a(call.site, "java.lang.reflect.Method"):
            names, given = self._looked_up("Method"), given | self.peek(given, Slot.ELEMENTS)
            methods = (one for one in self.code.methods if one.name in names or None in names)
            return union(self.invoke(one, this, [given] * len(one.parameters), node) for one in methods)
        if call.name.startswith("get") and call.arguments and is_a(call.site, "java.lang.reflect.Field"):
            names = self._looked_up("Field")
            fields = (one for cls in self.code.classes for one in cls.fields.values() if {one.name, None} & names)
            return union(self.read(only(STATICS) if "static" in one.modifiers else this, one, node) for one in fields)
        return NOTHING

    def _looked_up(self, kind: str) -> set[str | None]:
        """With None for a name that is not constant."""
        calls = self.code.calls_of("java.lang.Class", f"get{kind}", f"getDeclared{kind}")
        return {self.code.string(arguments(call)[0]) for call in calls}

    def _instantiate(self, given: Value, node: Node) -> Value:
        given |= self.peek(given, Slot.ELEMENTS)
        made = NOTHING
        for cls in self._named_classes():
            for method in (one for one in cls.own_methods(CONSTRUCTOR) if given or not one.parameters):
                made |= (new := self.make(method.node or node, cls.raw))
                self.construct(method, new, [given] * len(method.parameters), node)
        return made if given else NOTHING

    def _named_classes(self) -> Iterator[Class]:
        literals = {self.code.named_class(node) for node in self.code.all("class_literal")}
        names = {self.code.string(arguments(call)[0]) for call in self.code.calls_of("java.lang.Class", "forName")}
        for cls in self.code.classes:
            is_named = cls in literals or cls.binary_name in names
            if is_named and not any(base.name.startswith(_RUN_BY_HADOOP) for base in cls.lineage):
                yield cls
