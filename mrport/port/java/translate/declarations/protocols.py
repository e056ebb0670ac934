"""The special methods through which Python does to an object what Java does through its interfaces."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java import members
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import Class, Method
from mrport.port.java.translate.declarations import bases, nodes, spelling, structure
from mrport.port.java.translate.declarations.annotations import typing_name
from mrport.port.java.translate.declarations.members import hook_name
from mrport.port.java.translate.declarations.plan import LAST, Item
from mrport.port.java.translate.declarations.symbols import Defined, Imported
from mrport.port.java.translate.library import entry_of, key_of

if TYPE_CHECKING:
    from mrport.port.java.translate.declarations.context import Context

_SELF = ast.arg("self")


def protocols(context: Context) -> Iterator[ast.stmt]:
    if context.cls.kind == "class":
        yield from _identity(context)
    elif context.cls.kind == "record" and _declares(context.cls, "equals(Object)"):
        yield _hash()
    yield from _iteration(context, context.cls, _introduces(context.cls, "java.lang.Iterable", "iterator"))
    functional = {one: entry.function for one in context.cls.lineage if (entry := entry_of(one)) and entry.function}
    if len(set(functional.values())) > 1:
        names = " and ".join(one.simple_name for one in functional)
        reason = f"A class that implements {names} cannot be translated: in Python each is a plain call."
        context.plan.report.refuse(context.unit, context.cls.node, reason, "Make a class for each.")
    elif introduced := [one for one, method in functional.items() if _introduces(context.cls, one.name, method)]:
        yield from _calling(context, introduced[0])


def _declares(cls: Class, key: str) -> bool:
    return any(key_of(one) == key for one in cls.own_methods(key.partition("(")[0]))


def _definer(cls: Class, key: str) -> Class | None:
    """The class whose form of one of Object's methods it has. None if that is Object's own."""
    found = (one for one in cls.lineage if one.kind != "interface" and one.name != "java.lang.Object")
    return next((one for one in found if _declares(one, key)), None)


def _identity(context: Context) -> Iterator[ast.stmt]:
    """Python's Writables go by their bytes, where Java's go by identity until they say otherwise."""
    cls, exposure = context.cls, context.plan.exposure
    adds_base = any(not one.unit for one in context.plan.hierarchy.bases(cls))
    is_unseen = _is_plain_writable(cls) and not exposure.is_exposed(cls)
    yield from _partitioning(context) if is_unseen else _equality(context, adds_base)
    if adds_base and not _definer(cls, "toString()") and bases.inherits(cls, "__str__"):
        is_shown = not is_unseen or _definer(cls, "hashCode()") or exposure.may_be_output(cls)
        yield from [nodes.assign(nodes.name("__str__"), context.use("$lang.identity_text"))] if is_shown else ()


def _is_plain_writable(cls: SourceClass) -> bool:
    """Whether it is one by its interfaces alone, so that no code of a library's runs with it as `this`."""
    parent = structure.superclass([one for one in structure.own_lineage(cls) if one.kind != "interface"][-1])
    return cls.is_a("org.apache.hadoop.io.Writable") and parent is not None and parent.name == "java.lang.Object"


def _equality(context: Context, adds_base: bool) -> Iterator[ast.stmt]:
    cls = context.cls
    is_by_identity = adds_base and not _definer(cls, "equals(Object)") and bases.inherits(cls, "__eq__")
    if is_by_identity:
        yield nodes.remarked("With no equals in Java, it equals only itself.", _as_objects("__eq__"))
    # A class that defines `__eq__` loses the `__hash__` that it would inherit.
    loses_hash = is_by_identity or _declares(cls, "equals(Object)")
    if not _definer(cls, "hashCode()"):
        if loses_hash or (adds_base and bases.inherits(cls, "__hash__")):
            yield _as_objects("__hash__")
    elif loses_hash or _declares(cls, "hashCode()"):
        yield _hash()


def _partitioning(context: Context) -> Iterator[ast.stmt]:
    """For a class whose hash only a partitioner sees. Java's own is arbitrary, so a steady one can stand for it."""
    cls, exposure = context.cls, context.plan.exposure
    if _definer(cls, "hashCode()"):
        yield from [_hash()] if _declares(cls, "equals(Object)") else ()
    elif exposure.is_key(cls) and exposure.has_coarser_order(cls):
        made = nodes.function("hash_code", [_SELF], nodes.name("int"), [ast.Return(ast.Constant(0))])
        yield nodes.remarked("Java's has no hashCode. A constant keeps the keys that compare equal in one part.", made)


def _as_objects(name: str) -> ast.stmt:
    return nodes.assign(nodes.name(name), nodes.attribute(nodes.name("object"), name))


def _hash() -> ast.stmt:
    return nodes.function(
        "__hash__", [_SELF], nodes.name("int"), [ast.Return(nodes.invoke(nodes.name("self"), "hash_code"))]
    )


def _introduces(cls: SourceClass, interface: str, method: str) -> bool:
    """Whether it defines the interface's method, or is the first of the user's classes to have the interface."""
    is_first = any(
        not one.unit and one.is_a(interface) and not bases.python_class(one) for one in structure.parents(cls)
    )
    return cls.is_a(interface) and (is_first or bool(cls.own_methods(method)))


def _iteration(context: Context, cls: Class, is_needed: bool) -> Iterator[ast.stmt]:
    if is_needed:
        value = nodes.call(context.use("$util.iterate"), nodes.invoke(nodes.name("self"), "iterator"))
        result = nodes.subscript(
            context.plan.symbols.name(Imported("collections.abc", "Iterator")), typing_name(context, "Any")
        )
        yield nodes.function("__iter__", [_SELF], result, [ast.Return(value)])


def _calling(context: Context, interface: Class) -> Iterator[ast.stmt]:
    cls, function = context.cls, members.function_of(interface.raw)
    if not function or bases.inherits(cls, "__call__"):
        return
    name = hook_name([function.method], cls)
    own = (one for one in cls.own_methods(function.method.name) if function.method in context.plan.names.family(one))
    if cls.kind == "class" and any(context.plan.names[one] == name for one in own):
        yield nodes.assign(nodes.name("__call__"), nodes.name(name))
        return
    body = [ast.Return(nodes.invoke(nodes.name("self"), name, ast.Starred(nodes.name("arguments"))))]
    forwarder = nodes.function("__call__", [_SELF], typing_name(context, "Any"), body)
    forwarder.args.vararg = ast.arg("arguments", typing_name(context, "Any"))
    yield forwarder


def adapter(context: Context, interface: Class, node: Node) -> ast.expr:
    """The class whose instances give a Python function the form of this interface."""
    plan, entry, function = context.plan, entry_of(interface), members.function_of(interface.raw)
    if not function or not (interface.unit or (entry and entry.extendable)):
        return context.refuse(node, f"A lambda cannot be translated as a {interface.name}.")
    wanted = spelling.identifier(f"{interface.simple_name}Lambda")
    placeholder = plan.symbols.placeholder(Defined(wanted, (interface, adapter), context.unit, is_class=True))
    if placeholder not in plan.spare:
        target = nodes.attribute(nodes.name("self"), _python_name(context, function.method, interface))
        taken = [_SELF, ast.arg("function", typing_name(context, "Any"))]
        init = nodes.function("__init__", taken, ast.Constant(None), [nodes.assign(target, nodes.name("function"))])
        parents = [context.class_of(interface, node)] if interface.unit or bases.template_of(interface) else []
        rest = _iteration(context, interface, not interface.unit and interface.is_a("java.lang.Iterable"))
        made = nodes.at(node, nodes.class_(placeholder, parents, [init, *rest]))
        plan.spare[placeholder] = Item(context.unit, LAST, [made], placeholder)
    return nodes.name(placeholder)


def _python_name(context: Context, method: Method, heir: Class) -> str:
    return context.plan.names[method] if method.owner.unit else hook_name([method], heir)
