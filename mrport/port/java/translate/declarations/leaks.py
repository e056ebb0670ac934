"""Whether code can see a field before it is given its first value, and so finds Java's default there."""

import functools
from collections.abc import Iterable, Iterator

from tree_sitter import Node

from mrport.port.java import syntax
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import CONSTRUCTOR, Method, Variable
from mrport.port.java.translate.declarations import structure
from mrport.port.java.translate.declarations.structure import initial_value, is_static

CONFIGURED = "org.apache.hadoop.conf.Configured"
"""Its constructors call `setConf`."""


def may_be_read_early(field: Variable) -> bool:
    """For a field that is final or has an initialiser."""
    cls, value = field.owner, initial_value(field)
    if not isinstance(cls, SourceClass):
        return False
    steps = _code(structure.initializers(cls, static=is_static(field)))
    earlier = [node for node in steps if not value or node.start_byte <= value.start_byte]
    if is_static(field):
        return any(_runs_own_code(cls, node) for node in earlier)
    is_shown = any(shows_this(cls, node, by_fields=True) for node in earlier)
    return is_shown or ancestors_leak(cls) or (not value and _constructors_leak(cls))


@functools.lru_cache(maxsize=256)
def ancestors_leak(cls: SourceClass) -> bool:
    """Whether the constructor of a superclass may call this class's code."""
    lineage = structure.own_lineage(cls)
    if cls.is_a(CONFIGURED) and any(one.own_methods("setConf") for one in lineage):
        return True
    return any(initializers_leak(one) or _constructors_leak(one) for one in lineage[1:])


def initializers_leak(cls: SourceClass) -> bool:
    return any(shows_this(cls, node) for node in _code(structure.initializers(cls, static=False)))


def _code(steps: Iterable[Variable | Node]) -> Iterator[Node]:
    return filter(None, (one if isinstance(one, Node) else initial_value(one) or one.node for one in steps))


@functools.lru_cache(maxsize=256)
def _constructors_leak(cls: SourceClass) -> bool:
    statements = (one for constructor in structure.constructors(cls) for one in structure.statements(constructor))
    return any(shows_this(cls, one) for one in statements if one.type != "explicit_constructor_invocation")


@functools.lru_cache(maxsize=4096)
def shows_this(cls: SourceClass, code: Node, by_fields: bool = False) -> bool:
    """`by_fields` counts `this.field`, by which an initialiser can look ahead."""
    nodes = list(syntax.walk(code))
    plain = {node.children[0] for node in nodes if node.type == "field_access" and not by_fields}
    for node in nodes:
        used = cls.unit.symbol_of(node) if node.type in ("method_invocation", "object_creation_expression") else None
        is_implied = isinstance(used, Method) and not node.child_by_field_name("object") and _takes_this(used)
        if is_implied or (node.type in ("this", "super", "class_body") and node not in plain):
            return True
    return False


def _takes_this(method: Method) -> bool:
    return method.owner.is_inner if method.name == CONSTRUCTOR else not is_static(method)


@functools.lru_cache(maxsize=4096)
def _runs_own_code(cls: SourceClass, code: Node) -> bool:
    """Whether it may lead to any of the user's code, or look ahead at a static field."""
    for node in syntax.walk(code, "method_invocation", "object_creation_expression", "field_access", "enum_constant"):
        used = cls.unit.symbol_of(node)
        if isinstance(used, Method | Variable) and used.owner and used.owner.unit:
            return True
    return False
