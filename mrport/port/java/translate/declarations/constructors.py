"""What each of a class's constructors becomes, since Python has only one.

`__init__` is the one that takes no arguments, if there is one, because the framework calls `Class()`. Shorter
constructors that only supply defaults to the longest are merged with it, and so is one without parameters if a missing
argument can tell the two apart. Each other one is a class method, and if `this(...)` or `super(...)` leads to it, it is
also a method that fills in an object which already exists.
"""

from collections.abc import Sequence

from attrs import frozen
from tree_sitter import Node

from mrport.port.java import syntax
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import Class, Method, Primitive, Variable
from mrport.port.java.translate import bodies
from mrport.port.java.translate.bodies.nulls import nulls_of
from mrport.port.java.translate.bodies.survey import Survey
from mrport.port.java.translate.declarations import bases, leaks, structure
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
        chosen = cls.unit.signature_of(node)
        return Delegation(chosen.method if chosen else None, None if cls.base else node)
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
    telling: tuple[Variable, ...] = ()
    """Parameters that are None only in a call of the merged constructor, which then does its own work."""

    def is_init(self, constructor: Method) -> bool:
        return constructor is self.primary or constructor in self.merged


def arranged(survey: Survey, cls: SourceClass) -> Constructors:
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
    if len(found) == 2 and _can_share(cls, shortest, longest) and (telling := _telling(survey, cls, longest)):
        return Constructors(longest, (shortest,), (None,) * len(longest.parameters), telling)
    return Constructors(shortest)


def _can_share(cls: SourceClass, bare: Method, full: Method) -> bool:
    """Whether the two begin alike, or the one without parameters only calls the other."""
    first, second = delegation(bare), delegation(full)
    if cls.kind != "class" or full.varargs or not second.target or second.target.owner is cls:
        return False
    if first.target is full:
        return not own_statements(bare)
    return first.target is second.target and not second.target.parameters


def _telling(survey: Survey, cls: SourceClass, constructor: Method) -> tuple[Variable, ...]:
    """Its references, if all are proved never null, since that tells a type checker most. Else one number."""
    taken = structure.parameters(constructor)
    references = [one for one in taken if not isinstance(one.type, Primitive)]
    if references and all(nulls_of(survey).never_holds(cls.unit, one) for one in references):
        return tuple(references)
    return tuple(one for one in taken if one not in references)[:1]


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
    if few is None or many is None or many[:count] != few or leaks.ancestors_leak(cls):
        return None
    # An initialiser might set a field, which the default would then undo.
    is_untouched = not any(initial_value(one) or _is_set_early(cls, one) for one in many[count:])
    return [None] * (len(many) - count) if is_untouched else None


def _is_set_early(cls: SourceClass, field: Variable) -> bool:
    steps = structure.initializers(cls, static=False)
    code = [node for one in steps if (node := one if isinstance(one, Node) else initial_value(one))]
    uses = cls.unit.references.get(field, ())
    return leaks.initializers_leak(cls) or any(structure.contains(node, use) for node in code for use in uses)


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


def has_python_init(cls: Class) -> bool:
    found = bases.python_class(cls)
    return found is not None and any("__init__" in vars(kind) for kind in found.__mro__[:-1])
