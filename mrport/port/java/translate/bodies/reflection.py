"""Members that a program looks up by name. The look-up is done here, for each class that it may be asked of."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import frozen
from tree_sitter import Node

from mrport.port.java import library
from mrport.port.java.generics import erasure
from mrport.port.java.model import CONSTRUCTOR, PRIMITIVES, VOID, Array, Class, Declared, Method, Type, Variable
from mrport.port.java.syntax import arguments, parts, unwrapped
from mrport.port.java.translate.bodies import code, reflected, usage
from mrport.port.java.translate.bodies.constants import constant
from mrport.port.java.translate.bodies.survey import LOOKUPS, Survey
from mrport.port.java.translate.bodies.values import Value
from mrport.port.java.unit import Unit

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body
    from mrport.port.java.translate.bodies.calls import Call

_TASK = "org.apache.hadoop.mapreduce.task"
_PRIVATE_FIELDS = {f"{_TASK}.MapContextImpl": "reader", f"{_TASK}.TaskInputOutputContextImpl": "output"}
"""The table of the library has no private members. These are the ones that version shims look up."""
_ON_EVERY_CLASS_PATH = ("java.", "org.apache.hadoop.")
_Answer = Method | Variable | None


@frozen
class _Query:
    name: str
    parameters: tuple[Type, ...] | None
    """None for a field."""
    is_declared: bool
    """Whether it sees the class's own members, rather than its public ones."""

    def __str__(self) -> str:
        return self.name if self.parameters is None else f"{self.name}({','.join(map(_java_name, self.parameters))})"


def _java_name(given: Type) -> str:
    if isinstance(given, Array):
        letters = {"boolean": "Z", "long": "J"}
        inner = _java_name(given.element)
        is_class = isinstance(given.element, Declared)
        return f"[L{inner};" if is_class else f"[{inner if inner[0] == '[' else letters.get(inner, inner[0].upper())}"
    return given.cls.binary_name if isinstance(given, Declared) else str(given)


def value(body: Body, call: Call) -> Value | None:
    """None if it is not a call that is translated here."""
    if call.node.type != "method_invocation" or call.signature.method.owner.name != "java.lang.Class":
        return None
    if _is_lookup(call.node) and isinstance(call.receiver, Node):
        return _lookup(body, call, call.receiver)
    cls = _loaded(body.survey, body.unit, call.node)
    if cls and not cls.unit and _only_looked_into(body, call.node):
        return Value(code.call(body.context.use("$reflect.Named"), ast.Constant(cls.binary_name)), call.result)
    return None


def _is_lookup(call: Node | None) -> bool:
    """A constructor with no parameters can be found at run time, in any class."""
    named = call and call.child_by_field_name("name")
    name = (named.text or b"").decode() if named else ""
    return call is not None and name in LOOKUPS and bool(arguments(call))


def _loaded(survey: Survey, unit: Unit, node: Node) -> Class | None:
    """The class of a `Class.forName("a.B")`."""
    method = usage.library_call(unit, node) if node.type == "method_invocation" else None
    if not method or method.full_name != "java.lang.Class#forName" or len(method.parameters) != 1:
        return None
    name = str(constant(unit, arguments(node)[0]))
    own = (cls for one in survey.units for cls in one.classes if cls.binary_name == name)
    return next(own, None) or (library.find(name) if name.startswith(_ON_EVERY_CLASS_PATH) else None)


def _uses(body: Body, node: Node) -> Iterator[tuple[Unit, Node]]:
    """The expression itself, or if its value is only put in a variable, the reads of that."""
    user = usage.user_of(node)[1]
    is_stored = user.type == "assignment_expression" and usage.user_of(user)[1].type == "expression_statement"
    holder = usage.variable_at(body.unit, usage.target_of(user) if is_stored else user)
    if holder and (is_stored or user.type == "variable_declarator"):
        yield from ((unit, one) for unit, one in body.survey.references(holder) if not usage.store_to(one))
    elif user.type != "expression_statement":
        yield body.unit, node


def _only_looked_into(body: Body, node: Node) -> bool:
    return all(_is_lookup(usage.call_on(one, *LOOKUPS)) for _, one in _uses(body, node))


def _is_never_used(body: Body, node: Node) -> bool:
    """Whether a member that is looked up here is at most opened, outside static methods that nothing calls."""

    def is_dead(method: Method | None) -> bool:
        if not method or method is body.context.method or method.name == "main":
            return False
        return "static" in method.modifiers and not body.survey.references(method)

    return all(usage.call_on(one, "setAccessible") or is_dead(unit.method_at(one)) for unit, one in _uses(body, node))


def _classes(survey: Survey, unit: Unit, node: Node, seen: tuple[Variable, ...] = ()) -> Iterator[Class | None]:
    """Those that an expression may give, with None for any that cannot be told."""
    node = unwrapped(node)
    variable = usage.variable_at(unit, node)
    sources = survey.sources(unit, variable) if variable and variable not in seen else None
    if variable and sources is not None:
        yield from (cls for site in sources for cls in _classes(survey, *site, (*seen, variable)))
    elif node.type == "class_literal":
        named = unit.type_of(parts(node)[0])
        yield named.cls if isinstance(named, Declared) else None
    elif node.type != "null_literal":
        yield _loaded(survey, unit, node)


def _type_named(unit: Unit, node: Node) -> Type | None:
    """That of `X.class` or `Long.TYPE`."""
    if node.type == "class_literal":
        return erasure(unit.type_of(parts(node)[0]))
    field = usage.variable_at(unit, node)
    if field and field.name == "TYPE" and field.owner and field.owner.package == "java.lang":
        box = field.owner.simple_name
        return PRIMITIVES[{"Integer": "int", "Character": "char"}.get(box, box.lower())]
    return None


def _query(unit: Unit, call: Node, method: str) -> _Query | None:
    given = arguments(call)
    name = CONSTRUCTOR if method.endswith("Constructor") else constant(unit, given[0])
    listed = given if name == CONSTRUCTOR else given[1:]
    if len(listed) == 1 and (items := listed[0].child_by_field_name("value")) and items.type == "array_initializer":
        listed = parts(items)
    parameters = tuple(filter(None, (_type_named(unit, one) for one in listed)))
    if not isinstance(name, str) or len(parameters) != len(listed):
        return None
    return _Query(name, None if method.endswith("Field") else parameters, "Declared" in method)


def _matches(cls: Class, query: _Query) -> Sequence[Method | Variable]:
    if query.parameters is None:
        is_private = _PRIVATE_FIELDS.get(cls.name) == query.name
        found = Variable(query.name, VOID, frozenset({"private"}), cls) if is_private else cls.own_field(query.name)
        return [found] if found else []
    return [one for one in cls.own_methods(query.name) if tuple(map(erasure, one.parameters)) == query.parameters]


def _answers(cls: Class, query: _Query) -> Iterator[_Answer]:
    """Nothing, if it cannot be told."""
    has_hidden_parameters = cls.is_inner or cls.kind == "enum" or "$" in cls.name
    if not cls.is_complete or (query.name == CONSTRUCTOR and has_hidden_parameters):
        return
    above = [] if query.name == CONSTRUCTOR else list(cls.lineage)[1:]
    if cls.kind == "interface":
        above = [one for one in above if one.kind == "interface"]
    own, inherited = _matches(cls, query), [member for one in above for member in _matches(one, query)]
    if not query.is_declared:
        yield next((one for one in (*own, *inherited) if "public" in one.modifiers), None)
    elif own or (cls.unit and not inherited):  # The compiler may add a bridge to an inherited method.
        yield own[0] if own else None


def _lookup(body: Body, call: Call, receiver: Node) -> Value:
    query = _query(body.unit, call.node, call.signature.method.name)
    if query is None:
        reason = "A member can be looked up only by a constant name, and with class literals for its parameters."
        return body.refuse(call.node, reason, "Write them out here, or use the member directly.")
    given = list(_classes(body.survey, body.unit, receiver))
    own = [cls for unit in body.survey.units for cls in unit.classes if None in given]
    answers = {cls: one for cls in (*filter(None, given), *own) for one in _answers(cls, query)}
    if not (any(answers.values()) if None in given else answers):
        reason = f"Cannot find {query}: either its class is not known here, or it is among a library's private members."
        return body.refuse(call.node, reason, "Use the member directly.")
    if None in given:
        body.context.note(call.node, f"The job fails if it looks for {query} in a class that is not its own.")
    subject = body.value(receiver).code
    members = [_member(body, call.node, cls, member) for cls, member in answers.items()]
    table = ast.Dict([ast.Constant(cls.binary_name) for cls in answers], members)
    made = code.call(body.context.use("$reflect.find"), subject, ast.Constant(str(query)), table)
    return Value(made, call.result, non_null=True)


def _member(body: Body, node: Node, cls: Class, member: _Answer) -> ast.expr:
    if member is None:
        return ast.Constant(None)
    name = cls.binary_name if member.name == CONSTRUCTOR else member.name
    if made := reflected.member(body, node, name, cls, member):
        return made
    if _is_never_used(body, node):
        return code.call(body.context.use("$reflect.Member"), ast.Constant(name))
    reason = f"This finds {member.name} in {cls.name}, which has no translation."
    return body.refuse(node, reason, "Write this part without it.").code
