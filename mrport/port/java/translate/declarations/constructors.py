"""What each of a class's constructors becomes, since Python has only one.

`__init__` is the one that takes no arguments, if there is one, because the framework calls `Class()`. Shorter
constructors that only supply defaults to the longest are merged with it. Each other one is a class method, and if
`this(...)` or `super(...)` leads to it, it is also a method that fills in an object which already exists.
"""

from collections.abc import Iterator, Sequence

from attrs import frozen
from tree_sitter import Node

from mrport.port.java import syntax
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import Class, Method, Variable
from mrport.port.java.translate import bodies
from mrport.port.java.translate.declarations import bases, structure
from mrport.port.java.translate.declarations.structure import initial_value, is_static

Default = Node | None
"""A literal, or None for what a field of that type starts with."""


@frozen
class Delegation:
    """The `this(...)` or `super(...)` with which a constructor begins."""

    target: Method | None
    """None if it is not known."""
    node: Node | None = None
    """None if it is implied."""


def delegation(constructor: Method) -> Delegation:
    cls = constructor.owner
    assert isinstance(cls, SourceClass)
    written = [one for one in structure.statements(constructor)[:1] if one.type == "explicit_constructor_invocation"]
    if node := cls.node.parent if cls.base else next(iter(written), None):
        target = cls.unit.symbol_of(node)
        return Delegation(target if isinstance(target, Method) else None, None if cls.base else node)
    parent = structure.superclass(cls)
    offered = sorted(structure.constructors(parent) if parent else (), key=lambda one: len(one.parameters))
    return Delegation(next((one for one in offered if len(one.parameters) == one.varargs), None))


def own_statements(constructor: Method) -> list[Node]:
    return structure.statements(constructor)[bool(delegation(constructor).node) :]


@frozen
class Constructors:
    primary: Method | None
    """The one that is `__init__`."""
    merged: tuple[Method, ...] = ()
    defaults: tuple[Default, ...] = ()
    """For its last parameters."""

    def is_init(self, constructor: Method) -> bool:
        return constructor is self.primary or constructor in self.merged


def arranged(cls: SourceClass) -> Constructors:
    found = sorted(structure.constructors(cls), key=lambda one: -len(one.parameters))
    if len(found) < 2:
        return Constructors(next(iter(found), None))
    longest, shortest = found[0], found[-1]
    merged: list[Method] = []
    defaults: list[Default] = []
    for shorter in found[1:]:
        supplied = _supplied(cls, shorter, longest)
        if supplied and _spelled(supplied[len(supplied) - len(defaults) :]) == _spelled(defaults):
            merged, defaults = [*merged, shorter], supplied
    if shortest.parameters or shortest in merged:
        return Constructors(longest, tuple(merged), tuple(defaults))
    return Constructors(shortest)


def _spelled(defaults: Sequence[Default]) -> list[str | None]:
    return [syntax.text(one) if one else None for one in defaults]


def _supplied(cls: SourceClass, shorter: Method, longest: Method) -> list[Default] | None:
    """The last arguments with which the longest does just what the shorter one does."""
    count = len(shorter.parameters)
    if longest.parameters[:count] != shorter.parameters or longest.varargs:
        return None
    call = delegation(shorter)
    if call.node and call.target is longest and not own_statements(shorter):
        given = syntax.arguments(call.node)
        passes_own = [cls.unit.symbol_of(one) for one in given[:count]] == structure.parameters(shorter)
        return list(given[count:]) if passes_own and all(_is_literal(cls, one) for one in given[count:]) else None
    few, many = _copied(cls, shorter), _copied(cls, longest)
    if few is None or many is None or many[:count] != few or leaks_this(cls):
        return None
    is_untouched = not any(map(initial_value, many[count:])) and not any(
        one.type == "block" for one in cls.declarations
    )
    return [None] * (len(many) - count) if is_untouched else None


def _is_literal(cls: SourceClass, node: Node) -> bool:
    is_named = any(syntax.walk(node, "identifier"))
    return node.type == "null_literal" or (not is_named and bodies.constant(cls.unit, node) is not None)


def _copied(cls: SourceClass, constructor: Method) -> list[Variable] | None:
    """The field that each parameter is stored in, if the constructor does nothing else."""
    call, taken = delegation(constructor), structure.parameters(constructor)
    assigned = [structure.assignment(cls, statement) for statement in own_statements(constructor)]
    fields = {cls.unit.symbol_of(one[1]): one[0] for one in assigned if one and not is_static(one[0])}
    if call.node and (syntax.arguments(call.node) or (call.target and call.target.owner is cls)):
        return None
    is_exact = len(assigned) == len(set(fields.values())) == len(taken)
    is_exact = is_exact and all(one in fields and fields[one].type == one.type for one in taken)
    return [fields[one] for one in taken] if is_exact else None


def leaks_this(cls: SourceClass) -> bool:
    """Whether a field might be read before its initialiser has run, and so must first have Java's default."""
    lineage = structure.own_lineage(cls)
    return bases.inherits(cls, "__init__") or any(_shows_this(one, node) for one in lineage for node in _building(one))


def _building(cls: SourceClass) -> Iterator[Node]:
    for step in structure.initializers(cls, static=False):
        yield from filter(None, [step if isinstance(step, Node) else initial_value(step)])
    for constructor in structure.constructors(cls):
        yield from (one for one in structure.statements(constructor) if one.type != "explicit_constructor_invocation")


def _shows_this(cls: SourceClass, code: Node) -> bool:
    assigned = structure.assignment(cls, code)
    for node in syntax.walk(assigned[1] if assigned else code):
        used = cls.unit.symbol_of(node) if node.type in ("method_invocation", "object_creation_expression") else None
        is_implied = isinstance(used, Method) and not node.child_by_field_name("object") and _takes_this(used)
        if is_implied or node.type in ("this", "super", "class_body"):
            return True
    return False


def _takes_this(method: Method) -> bool:
    return method.owner.is_inner if method in structure.constructors(method.owner) else not is_static(method)


def has_python_init(cls: Class) -> bool:
    found = bases.python_class(cls)
    return found is not None and any("__init__" in vars(kind) for kind in found.__mro__[:-1])
