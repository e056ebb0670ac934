"""Questions about a whole program's syntax, asked of a node without saying which file it is in."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from tree_sitter import Node

from mrport.findings import Finding
from mrport.port.java.declarations import SourceClass
from mrport.port.java.members import find_methods, overridden
from mrport.port.java.model import CONSTRUCTOR, Class, Declared, Method, Symbol, Type, Variable
from mrport.port.java.program import Program
from mrport.port.java.syntax import arguments, name_of, parts, text, unwrapped, walk
from mrport.port.java.unit import Unit

CALLS = ("method_invocation", "object_creation_expression", "explicit_constructor_invocation")
LOOPS = ("while_statement", "for_statement", "enhanced_for_statement", "do_statement")
BLOCKS = ("block", "constructor_body", "switch_block_statement_group")
_QUOTED = 60


def within(node: Node, outer: Node) -> bool:
    """For nodes of one file."""
    return outer.start_byte <= node.start_byte and node.end_byte <= outer.end_byte


def receiver(call: Node) -> Node | None:
    return call.child_by_field_name("object")


def called(call: Node | None) -> str:
    """The name of the method, if this is a call of one."""
    return name_of(call) if call and call.type == "method_invocation" else ""


def body_of(method: Method) -> Node | None:
    return method.node.child_by_field_name("body") if method.node else None


def parameter_nodes(method: Method) -> list[Node]:
    return parts(method.node.child_by_field_name("parameters")) if method.node else []


def bare(node: Node) -> Node:
    """An expression without its parentheses and casts."""
    while (node := unwrapped(node)).type == "cast_expression":
        node = parts(node)[-1]
    return node


def quoted(node: Node) -> str:
    """A piece of code, short enough for a message."""
    words = " ".join(text(node).split())
    return f"`{words if len(words) <= _QUOTED else words[: _QUOTED - 3] + '...'}`"


@lru_cache(maxsize=1)  # A scan asks several tools about one program in turn.
def _indexed(units: tuple[Unit, ...]) -> tuple[dict[Node, Unit], dict[Node, Node], dict[str, list[Node]]]:
    """Each node's file and parent, and the nodes of each kind."""
    homes: dict[Node, Unit] = {}
    parents: dict[Node, Node] = {}
    kinds: dict[str, list[Node]] = defaultdict(list)
    for unit in units:
        homes[unit.root] = unit
        for node in walk(unit.root):
            kinds[node.type].append(node)
            for inner in node.children:
                homes[inner], parents[inner] = unit, node
    return homes, parents, kinds


class Code:
    def __init__(self, program: Program) -> None:
        self.units, self.classes = program.units, program.classes
        self._units, self._parents, self._kinds = _indexed(self.units)

    def all(self, *kinds: str) -> list[Node]:
        return [node for kind in kinds for node in self._kinds[kind]]

    def unit(self, node: Node) -> Unit:
        return self._units[node]

    def finding(self, node: Node, reason: str, remedy: str = "") -> Finding:
        return self.unit(node).source.finding(node, reason, remedy)

    def parent(self, node: Node) -> Node:
        """A file's root is its own parent."""
        return self._parents.get(node, node)

    def ancestors(self, node: Node) -> Iterator[Node]:
        while node in self._parents:
            node = self._parents[node]
            yield node

    def enclosing(self, node: Node, *kinds: str) -> Node | None:
        return next((outer for outer in self.ancestors(node) if outer.type in kinds), None)

    def statement(self, expression: Node) -> Node | None:
        """The statement that consists of this expression."""
        parent = self.parent(expression)
        return parent if parent.type == "expression_statement" else None

    def type(self, node: Node) -> Type:
        return self.unit(node).type_of(node)

    def symbol(self, node: Node) -> Symbol | None:
        return self.unit(node).symbol_of(node)

    def variable(self, node: Node | None) -> Variable | None:
        found = self.symbol(unwrapped(node)) if node else None
        return found if isinstance(found, Variable) else None

    def class_at(self, node: Node) -> SourceClass | None:
        return self.unit(node).class_at(node)

    def method_at(self, node: Node) -> Method | None:
        return self.unit(node).method_at(node)

    def class_of(self, node: Node) -> Class | None:
        """The class of an expression's static type."""
        found = self.type(node)
        return found.cls if isinstance(found, Declared) else None

    def method(self, call: Node) -> Method | None:
        """What a call runs. Where an argument's type is unknown, it is the first overload that takes as many."""
        if isinstance(found := self.symbol(call), Method):
            return found
        site = call if call.type == "object_creation_expression" else receiver(call)
        if site is None or call.type not in CALLS:
            return None
        overloads = find_methods(self.type(site), called(call) or CONSTRUCTOR)
        return next((one.method for one in overloads if len(one.parameters) == len(arguments(call))), None)

    def call_taking(self, argument: Node) -> Node | None:
        parent = self.parent(argument)
        return self.parent(parent) if parent.type == "argument_list" else None

    def call_on(self, node: Node) -> Node | None:
        """The call of which this is the receiver."""
        parent = self.parent(node)
        return parent if called(parent) and receiver(parent) == node else None

    @cached_property
    def _calls(self) -> dict[Method, list[Node]]:
        found: dict[Method, list[Node]] = defaultdict(list)
        for call in self.all(*CALLS, "method_reference"):
            if method := self.method(call):
                found[method].append(call)
        return found

    def callers(self, method: Method) -> list[Node]:
        return self._calls.get(method, [])

    def calls_of(self, owner: str, *names: str) -> list[Node]:
        """Of the methods that a class declares, given by its full name."""
        chosen = (method for method in self._calls if method.name in names and method.owner.name == owner)
        return [call for method in chosen for call in self._calls[method] if call.type in CALLS]

    @cached_property
    def _uses(self) -> dict[Symbol, list[Node]]:
        found: dict[Symbol, list[Node]] = defaultdict(list)
        for unit in self.units:
            for symbol, nodes in unit.references.items():
                found[symbol] += [node for node in nodes if not self._is_member_name(node)]
        return found

    def _is_member_name(self, node: Node) -> bool:
        parent = self.parent(node)
        return parent.type == "field_access" and parent.child_by_field_name("field") == node

    def uses(self, symbol: Symbol | None) -> list[Node]:
        return self._uses.get(symbol, []) if symbol else []

    def parameters(self, method: Method) -> list[Variable]:
        declared = (parts(node)[-1] if node.type == "spread_parameter" else node for node in parameter_nodes(method))
        return [variable for node in declared if (variable := self.variable(node))]

    def stores(self, variable: Variable) -> list[Node]:
        """The assignments to a variable, after its declaration."""
        found = ((use, self.parent(use)) for use in self.uses(variable))
        return [
            parent
            for use, parent in found
            if parent.type == "update_expression"
            or (parent.type == "assignment_expression" and parts(parent)[0] == use)
        ]

    def only_value(self, variable: Variable | None) -> Node | None:
        """What a variable is declared with, if it never holds anything else."""
        if variable and variable.node and variable.node.type == "variable_declarator" and not self.stores(variable):
            return variable.node.child_by_field_name("value")
        return None

    def resolved(self, node: Node) -> Node:
        """The expression that a constant or an unchanging variable stands for."""
        seen = set()
        while (node := bare(node)) not in seen and (value := self.only_value(self.variable(node))):
            seen.add(node)
            node = value
        return node

    def string(self, node: Node) -> str | None:
        """The value of a constant string, with its escapes as they are written."""
        node = self.resolved(node)
        if node.type == "binary_expression":
            left, right = map(self.string, parts(node))
            return None if left is None or right is None else left + right
        return text(node)[1:-1] if node.type == "string_literal" else None

    def givers(self, holder: Variable | Method) -> list[Node]:
        """The expressions whose value goes straight to a variable, a parameter or a method's result."""
        if isinstance(holder, Method):
            return [value for method in (holder, *self.overriders(holder)) for value in self.returned(method)]
        found = [parts(store)[-1] for store in self.stores(holder) if store.type == "assignment_expression"]
        if holder.node and holder.node.type == "formal_parameter" and (method := self.method_at(holder.node)):
            calls = (call for each in (method, *overridden(method)) for call in self.callers(each))
            index = self.parameters(method).index(holder)
            return found + [one for call in calls for one in arguments(call)[index : index + 1]]
        value = holder.node.child_by_field_name("value") if holder.node else None
        return [value, *found] if value else found

    def sources(self, node: Node) -> list[Node]:
        """Where a value may come from, through the source's variables, parameters and results."""
        found, seen, pending = [], set(), [node]
        while pending:
            if (node := bare(pending.pop())) in seen:
                continue
            seen.add(node)
            holder = self.symbol(node) if node.type in ("identifier", "field_access", "method_invocation") else None
            if node.type == "ternary_expression":
                pending += parts(node)[1:]
            elif node.type in ("array_initializer", "array_access"):
                pending += parts(node) if node.type == "array_initializer" else parts(node)[:1]
            elif isinstance(holder, Variable | Method) and holder.node:
                pending += self.givers(holder)
            elif node.type != "null_literal":
                found.append(node)
        return found

    def named_class(self, node: Node) -> Class | None:
        """The `X` of `X.class`."""
        return self.class_of(parts(node)[0]) if node.type == "class_literal" else None

    @cached_property
    def methods(self) -> list[Method]:
        return [method for cls in self.classes for method in cls.methods if method.node]

    @cached_property
    def _overriders(self) -> dict[Method, list[Method]]:
        found: dict[Method, list[Method]] = defaultdict(list)
        for method in self.methods:
            for other in overridden(method):
                found[other].append(method)
        return found

    def overriders(self, method: Method) -> list[Method]:
        return self._overriders.get(method, [])

    def returned(self, method: Method) -> list[Node]:
        """The expressions of its own `return` statements."""
        body = body_of(method)
        own = (
            node
            for node in (walk(body, "return_statement") if body else ())
            if self.enclosing(node, "lambda_expression", "method_declaration") == method.node
        )
        return [value for node in own for value in parts(node)]

    def whole(self, node: Node) -> Node:
        """The largest expression around this one that has the same value, or may have."""
        while True:
            parent = self.parent(node)
            passes_on = parent.type in ("parenthesized_expression", "cast_expression") or (
                parent.type == "ternary_expression" and parts(parent)[0] != node
            )
            if not passes_on:
                return node
            node = parent

    def destination(self, node: Node) -> Variable | Method | None:
        """The variable or parameter of the source that is given this value, or the method that returns it."""
        parent = self.parent(node)
        if parent.type == "variable_declarator":
            return self.variable(parent)
        if parent.type == "assignment_expression" and parts(parent)[-1] == node:
            return self.variable(parts(parent)[0])
        if parent.type == "return_statement":
            around = self.enclosing(node, "lambda_expression", "method_declaration")
            return self.method_at(node) if around and around.type == "method_declaration" else None
        if (call := self.call_taking(node)) and (method := self.method(call)) and (taken := self.parameters(method)):
            return taken[min(arguments(call).index(node), len(taken) - 1)]
        return None

    def fresh_name(self, wanted: str, scope: Node) -> str:
        """A name that nothing in `scope` uses."""
        taken = {text(node) for node in walk(scope, "identifier", "type_identifier")}
        return next(name for number in range(1, len(taken) + 3) if (name := _numbered(wanted, number)) not in taken)


def _numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name}{number}"
