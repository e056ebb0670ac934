"""What the JDK's and Hadoop's methods do to the objects that they are given.

A method changes its receiver unless `readers` knows better, and keeps whatever the functions that it is given return.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from mrport.port.java.code import Code
from mrport.port.java.model import CONSTRUCTOR, VOID, Array, Class, Method, Type, TypeVariable, is_a
from mrport.port.java.syntax import arguments
from mrport.port.java.tracing.callbacks import COLLECTOR, Callbacks, is_callable, is_functional
from mrport.port.java.tracing.calls import Call, hooks_of, is_function
from mrport.port.java.tracing.expressions import Change, class_of, is_unchanging
from mrport.port.java.tracing.heap import NOTHING, Ref, Slot, Value, union
from mrport.port.java.tracing.readers import is_stateless, only_reads

_IO = "org.apache.hadoop.io"
WRITABLE = f"{_IO}.Writable"
_WRAPPERS = tuple(f"{_IO}.{kind}Writable" for kind in ("Array", "TwoDArray", "Generic", "Object"))
_COLLECTIONS = (
    *("java.lang.Iterable", "java.util.stream.BaseStream", "java.util.concurrent.atomic.AtomicReference"),
    *(f"java.util.{name}" for name in ("Map", "Map.Entry", "Iterator", "Spliterator", "Enumeration", "Optional")),
    *("java.lang.ThreadLocal", "java.util.Dictionary", "java.util.stream.Stream.Builder"),
)
_KEYED = ("java.util.Map", "java.util.Set", "java.util.PriorityQueue")
_OVER_BYTES = ("java.io.ByteArrayInputStream", "java.nio.ByteBuffer", f"{_IO}.BytesWritable", f"{_IO}.DataInputBuffer")
_TASKS = tuple(f"org.apache.hadoop.{api}.{task}" for api in ("mapred", "mapreduce") for task in ("Mapper", "Reducer"))

_STORES = re.compile(
    r"add|put|offer|push|set|merge|replace|insert|<init>|(getAnd|compareAnd|weakCompareAnd|lazySet|\w+AndGet).*"
)
# For a class that is missing, the name is all that there is to go by.
_CHANGES = re.compile(
    rf"{_STORES.pattern}|append|clear|reset|remove|delete|retain|poll|pop|sort|reverse$|compute|load|update|flip|roll"
    r"|increment|decrement|accumulate|readFields|write|print"
)
_KEEPS_NOTHING = re.compile(r"remove|retain|poll|pop|clear|sort|readFields")
_RESETS = re.compile(r"(set|clear|reset|readFields|setTime|setTimeInMillis|setLength|setSeed|removeAllElements)$")
# These move a collection's elements, or count them, and look at none.
_BLIND = re.compile(
    r"(add|put|offer|push|set|get|peek|poll|pop|first|last|next|has|is|size|clear|<init>|containsKey|remove$"
    r"|remove(First|Last)|iterator|listIterator|spliterator|stream|keySet|values|entrySet|descending|subList|toArray"
    r"|forEach|map|filter|collect|limit|skip|asList|of|unmodifiable|reverse|element|compute|merge|\w+Entry|orElse)"
)
_CONFIGURATION = "org.apache.hadoop.conf.Configuration"
_CHECKS = ("notEmpty", "noNullElements", "validateUTF8", "closeStreams", "displayByteArray")
_PASSES_ON = ("getClass", "requireNonNull", "requireNonNullElse", "cast")
_REARRANGES = ("sort", "parallelSort", "reverse", "rotate", "shuffle", "swap", "addAll", "replaceAll")
_FILLS = {
    **dict.fromkeys(("fill", "setAll", "cloneInto", "cloneWritableInto", *_REARRANGES), (0,)),
    **dict.fromkeys(("copy", "arraycopy"), (2,)),
    **dict.fromkeys(("read", "readFully", "readLine", "nextBytes", "next", "getCurrentValue"), (0, 1)),
}


def filled_arguments(name: str, method: Method | None) -> Sequence[int]:
    """The positions of the arguments that a library's method writes into."""
    is_of_collection = method is not None and "static" not in method.modifiers and method.owner.is_a(*_COLLECTIONS)
    if is_of_collection:
        return (0,) if name in ("copyInto", "toArray") else ()
    if method and "static" in method.modifiers and method.result is VOID and name != "arraycopy":
        first = method.parameters[0] if method.parameters else VOID
        if (
            holds(first)
            and not is_stateless(method.owner.raw)
            and not is_a(first, _CONFIGURATION)
            and name not in _CHECKS
        ):
            return (0,)
    return {"getChars": (2,), "readNBytes": (0,)}.get(name) or _FILLS.get(name, ())


def holds(given: Type) -> bool:
    return isinstance(given, Array) or is_a(given, *_COLLECTIONS, *_WRAPPERS)


class Tracer(Callbacks):
    def __init__(self, code: Code) -> None:
        super().__init__(code)
        self._looking: set[Ref] = set()
        self._mapped: dict[Ref, Call] = {}

    def elements(self, holders: Value, node: Node) -> Value:
        """A stream's `map` makes each of its elements only when that is drawn."""
        mapped = {ref: self._mapped.pop(ref) for ref in holders if ref in self._mapped}  # It may be its own source.
        found = self.read(holders.difference(mapped), Slot.CONTENT, node)
        for call in mapped.values():
            drawn = self.elements(call.receiver, call.node)
            found |= self.answers(call.arguments[0], drawn, call.node)
        self._mapped |= mapped
        return found

    def each(self, iterable: Value, loop: Node) -> Value:
        found = self.elements(iterable, loop)
        variable = self.code.variable(loop.child_by_field_name("name"))
        return iterable if variable and is_a(variable.type, "java.util.Map.Entry") else found

    def look_into(self, value: Value, node: Node) -> None:
        for ref in value - self._looking:
            self._looking.add(ref)
            one, cls = frozenset([ref]), class_of(ref.type)
            inside = self.elements(one, node) if ref in self._mapped else self.read(one, Slot.CONTENT, node)
            if holds(ref.type) or ref.slot(Slot.ELEMENTS) in self.state.held or ref.at[-1] is Slot.ELEMENTS:
                self.look_into(inside, node)
            if cls and cls.unit and not is_function(ref):
                self._call_hooks(cls, one, one, node)
            self._looking.remove(ref)

    def _call_hooks(self, cls: Class, this: Value, given: Value, node: Node) -> Value:
        if cls.kind == "record":
            self.look_into(union(self.read(this, one, node) for one in getattr(cls, "fields", {}).values()), node)
        hooks = (one for one in hooks_of(cls) if one.name != "readFields" and not (is_task(cls) and one.parameters[1:]))
        return union(self.invoke(hook, this, [_if_fit(given, one) for one in hook.parameters], node) for hook in hooks)

    def library_call(self, call: Call) -> Value:
        if call.name in _PASSES_ON:
            return union(call.arguments)
        is_static = call.method is not None and "static" in call.method.modifiers
        result = call.method.result if call.method else self.code.type(call.node)
        if holds(call.site) and not is_static and not is_a(call.site, _CONFIGURATION):
            return self._on_collection(call, result)
        if (
            is_static
            and (holds(result) or call.name in ("max", "min") or filled_arguments(call.name, call.method))
            and call.method
            and "java." in call.method.owner.name
        ):
            return self._on_collections(call, result)
        if is_functional(call.site) and call.method and "abstract" in call.method.modifiers:
            return self.answers(call.receiver, union(call.arguments), call.node)
        found = self._on_object(call, NOTHING if is_static else call.receiver, result)
        if is_a(result, COLLECTOR):
            self.collectors |= dict.fromkeys(found, call)
        elif is_functional(result):
            parts = call.receiver.union(*call.arguments)
            self.put(found, Slot.ELEMENTS, parts | self.peek(parts, Slot.ELEMENTS), call.node)
        return found | self.reflected(call)

    def _on_object(self, call: Call, this: Value, result: Type) -> Value:
        given, node = union(call.arguments), call.node
        filled = self._fill(call)
        self.look_into(given - filled, node)
        self._call_back(given, NOTHING, node)
        how = self._change_by(call)
        if how:
            self.change(this, Slot.CONTENT, how, node)
        if not how or not is_unchanging(result) or self._is_used(node):
            self.read(this, Slot.CONTENT, node)
        if call.name in ("getBytes", "get") and is_a(call.site, f"{_IO}.BinaryComparable"):
            return self.peek(this, Slot.BYTES)
        if call.name in (CONSTRUCTOR, "wrap", "reset") and is_a(call.site, *_OVER_BYTES):
            this = this or self.make(node)
            self.put(this, Slot.ELEMENTS, given, node)
            return this
        if is_unchanging(result):
            return NOTHING
        return this if this and how else self.make(node)

    def _fill(self, call: Call) -> Value:
        filled = [call.arguments[at] for at in filled_arguments(call.name, call.method) if at < len(call.arguments)]
        is_whole = call.name in _FILLS and call.name not in (*_REARRANGES, "setAll", "arraycopy")
        for target in filled:
            self.change(target, Slot.CONTENT, Change.REPLACES if is_whole else Change.ADDS, call.node)
        return union(filled) if is_whole else NOTHING

    def _change_by(self, call: Call) -> Change | None:
        if call.name == CONSTRUCTOR:
            return None
        if _RESETS.match(call.name):
            is_partial = call.name == "set" and not is_a(call.site, WRITABLE) and len(call.arguments) > 1
            # Hadoop's SortedMapWritable reads into what it already has.
            is_partial |= call.name == "readFields" and is_a(call.site, f"{_IO}.SortedMapWritable")
            return Change.ADDS if is_partial else Change.REPLACES
        if call.method is None:
            return Change.ADDS if _CHANGES.match(call.name) and not is_stateless(call.site) else None
        if is_a(call.site, "java.util.Random"):
            return Change.ADDS if self._is_seeded(call) else None
        return None if only_reads(call.name, call.site) else Change.ADDS

    def _is_seeded(self, call: Call) -> bool:
        """A Random with no seed gives other numbers on each run, wherever its state is kept."""
        named = call.node.child_by_field_name("object")
        made = self.code.sources(named) if named else []
        return any((given := one.child_by_field_name("arguments")) and given.named_child_count for one in made)

    def _on_collection(self, call: Call, result: Type) -> Value:
        this, node, how = call.receiver, call.node, self._change_by(call)
        if call.name != "clear":
            self.look_into(self.peek(this, Slot.KEYS), node)
        if not _BLIND.match(call.name) and how is not Change.REPLACES:
            self.look_into(this if not any(map(is_function, union(call.arguments))) else NOTHING, node)
            self.look_into(union(call.arguments), node)
        if is_a(call.site, *_KEYED) and call.arguments:
            self.look_into(call.arguments[0], node)
        if call.name == "collect" and len(call.arguments) == 1:
            return self._collect(call)
        answers = self._call_back(union(call.arguments), this, node)
        if call.name == "replaceAll":
            self._keep_answers(call, this, this)
        for filled in (call.arguments[at] for at in filled_arguments(call.name, call.method) if call.arguments):
            self.change(filled, Slot.CONTENT, Change.ADDS, node)
            self.repeat(lambda filled=filled: self.put(filled, Slot.ELEMENTS, self.elements(this, node), node))  # type: ignore[misc]
        self._store(call, answers, how)
        if is_a(call.site, "java.util.stream.BaseStream"):
            self._hold_back(call, answers)
        if is_unchanging(result) and not (self._is_used(node) and call.name != CONSTRUCTOR):
            return NOTHING
        return self._answer(call, result, answers)

    def _collect(self, call: Call) -> Value:
        made, node = self.make(call.node), call.node

        def turn() -> None:
            kept = self.collected(call.arguments[0], self.elements(call.receiver, node), node)
            self.put(made, Slot.ELEMENTS, kept, node)

        self.repeat(turn)
        if not holds(self.code.type(node)):  # It may be made of the elements, as by a finishing function.
            self.look_into(made, node)
            return self.peek(made, Slot.ELEMENTS)
        return made

    def _keep_answers(self, call: Call, over: Value, into: Value) -> None:
        """Each answer of a function is held while the next is worked out."""
        functions, node = frozenset(filter(is_callable, union(call.arguments))), call.node
        if functions:
            self.repeat(
                lambda: self.put(into, Slot.ELEMENTS, self.answers(functions, self.elements(over, node), node), node)
            )

    def _hold_back(self, call: Call, answers: Value) -> None:
        """These steps of a stream use an element again after they have drawn the next."""
        if call.name in ("distinct", "reduce"):
            is_first_held = call.name == "distinct" or len(call.arguments) == 1
            held = self._gathered([call.receiver] if is_first_held else [], answers, call.node)
            self.elements(call.receiver, call.node)
            self.look_into(held, call.node)

    def _store(self, call: Call, answers: Value, how: Change | None) -> None:
        this, node = call.receiver, call.node
        if how is Change.ADDS and call.name.startswith(("put", "compute")) and self._is_missing(call):
            for ref in this:
                self.on_change(ref, ref.slot(Slot.CONTENT), Change.LOADS, node)
        elif how and self.change(this, Slot.CONTENT, how, node):
            self.state.held.update({ref.slot(slot): NOTHING for ref in this for slot in (Slot.ELEMENTS, Slot.KEYS)})
        if call.name != CONSTRUCTOR and (how is None or _KEEPS_NOTHING.match(call.name)):
            return
        self.put(this, Slot.ELEMENTS, answers, node)
        for index, (formal, value) in enumerate(zip(_formals(call), call.arguments, strict=False)):
            if holds(formal):
                self.repeat(lambda value=value: self._take(call, self.elements(value, node), is_key=True))  # type: ignore[misc]
            elif isinstance(formal, TypeVariable) or not any(map(is_function, value)):
                self._take(call, value, is_key=index == 0)
        if call.name in ("put", "set") and len(arguments(node)) == 2:
            self.displace(this, arguments(node)[0], node)

    def _is_missing(self, call: Call) -> bool:
        return call.name.endswith("IfAbsent") or self.was_tested(call.receiver, Slot.CONTENT)

    def _take(self, call: Call, value: Value, *, is_key: bool) -> None:
        self.put(call.receiver, Slot.ELEMENTS, value, call.node)
        if is_key and is_a(call.site, *_KEYED) and (call.name != CONSTRUCTOR or not is_a(call.site, "java.util.Map")):
            self.put(call.receiver, Slot.KEYS, value, call.node)

    def _answer(self, call: Call, result: Type, answers: Value) -> Value:
        """A view, such as an iterator or an entry, is taken to be the collection itself."""
        this, node, actual = call.receiver, call.node, self.code.type(call.node)
        is_copy = isinstance(result, Array) or call.name.startswith(("collect", "to", "clone", "sorted", "max", "min"))
        if "map" in call.name.lower() and is_a(call.site, "java.util.stream.BaseStream"):
            self.put(made := self.make(node), Slot.ELEMENTS, answers, node)
            if call.name.startswith("flat"):
                self.repeat(lambda: self.put(made, Slot.ELEMENTS, self._flattened(call), node))
            elif all(map(is_callable, call.arguments[0])):
                self._mapped |= dict.fromkeys(made, call)
            return made
        if is_copy and holds(actual):
            return self._gathered([this], NOTHING, node)
        if is_unchanging(result) or holds(result) or is_a(actual, "java.util.Map.Entry"):
            self.read(this, Slot.CONTENT, node)
            return this
        found = self.elements(this, node) | answers
        if is_a(call.site, "java.util.Map", "java.util.Map.Entry") and "Key" not in call.name:
            found -= self.peek(this, Slot.KEYS)
        return found.union(*call.arguments[1:]) if call.name == "getOrDefault" else found

    def _flattened(self, call: Call) -> Value:
        return self.elements(
            self.answers(call.arguments[0], self.elements(call.receiver, call.node), call.node), call.node
        )

    def _on_collections(self, call: Call, result: Type) -> Value:
        """The static methods of Collections, Arrays and the like."""
        pairs = list(zip(_formals(call), call.arguments, strict=False))
        whole = [value for formal, value in pairs if holds(formal)]
        single = union(value for formal, value in pairs if isinstance(formal, TypeVariable))
        if call.method and call.method.varargs:
            single |= union(call.arguments[len(call.method.parameters) - 1 :])
        if not _BLIND.match(call.name) and call.name not in ("fill", "copyOf", "arraycopy"):
            self.look_into(union(call.arguments), call.node)
        self._call_back(union(call.arguments), union(whole), call.node)
        self._fill(call)
        if call.name == "arraycopy":
            self.put(call.arguments[2], Slot.ELEMENTS, self.elements(call.arguments[0], call.node), call.node)
        elif filled_arguments(call.name, call.method):
            target = union(call.arguments[:1])
            self.put(target, Slot.ELEMENTS, single | self.peek(union(whole[1:]), Slot.ELEMENTS), call.node)
            if not call.name.lower().endswith("sort"):
                self._keep_answers(call, target, target)
        if call.name.startswith(("stream", "unmodifiable", "synchronized")):
            return union(whole)
        if not holds(result):
            return self.peek(union(whole), Slot.ELEMENTS)
        made = self._gathered(whole, single, call.node)
        if call.name == "generate":
            self._mapped |= dict.fromkeys(made, call)
        else:
            self._keep_answers(call, made, made)
        return made

    def _gathered(self, holders: Sequence[Value], others: Value, node: Node) -> Value:
        self.put(made := self.make(node), Slot.ELEMENTS, others, node)
        self.repeat(lambda: self.put(made, Slot.ELEMENTS, self.elements(union(holders), node), node))
        return made

    def _call_back(self, given: Value, over: Value, node: Node) -> Value:
        """Run the functions among some arguments, on the elements of a collection."""
        comparators = [ref for ref in given if over and is_a(ref.type, "java.util.Comparator") and not is_function(ref)]
        functions, answers = [ref for ref in given if is_callable(ref)], set[Ref]()

        def turn() -> None:
            for ref in functions:
                answers.update(self.answers(frozenset([ref]), self.elements(over, node), node))
            for ref in comparators:
                self.look_into(self.elements(over, node) | {ref}, node)

        if functions or comparators:
            self.repeat(turn)
        return frozenset(answers)


def _formals(call: Call) -> Sequence[Type]:
    return call.method.parameters if call.method else ()


def _if_fit(value: Value, formal: Type) -> Value:
    """An object is compared with itself, and is given nothing else."""
    cls = class_of(formal)
    return frozenset(ref for ref in value if cls is None or is_a(ref.type, cls.name))


def is_task(cls: Class) -> bool:
    return cls.is_a(*_TASKS)
