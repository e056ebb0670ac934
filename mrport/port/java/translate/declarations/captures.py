"""What an inner, local or anonymous class takes from the code around it: an object, and local variables."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from mrport.port.java import members, syntax
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import CONSTRUCTOR, Class, Method, Variable
from mrport.port.java.translate.declarations import statics, structure
from mrport.port.java.translate.declarations.structure import contains, enclosing, is_static

_STATIC_MEMBERS = ("static_initializer", "enum_constant", "constant_declaration")


def implied_receiver(place: SourceClass, member: Method | Variable) -> SourceClass:
    """The innermost class that has the member. A private one is not inherited, so it may be an outer class's."""

    def has(cls: Class) -> bool:
        if isinstance(member, Variable):
            return members.find_field(cls, member.name) is member
        return any(found.method is member for found in members.find_methods(cls.this, member.name))

    return next(filter(has, enclosing(place)), place)


class Captures:
    def __init__(self, classes: Sequence[SourceClass]) -> None:
        self._outers = {cls for cls in classes if cls.is_inner and not cls.is_local}
        self._variables: dict[Class, dict[Variable, None]] = {}
        made: dict[SourceClass, list[SourceClass]] = {}
        for cls in classes:
            if cls.is_inner and any(one.is_local for one in enclosing(cls)) and not structure.is_constant_body(cls):
                self._variables[cls] = dict.fromkeys(_free_variables(cls))
                made[cls] = list(_classes_made(cls))
                if _uses_outer(cls):
                    self._outers.add(cls)
        while any(self._inherit(cls, others) for cls, others in made.items()):
            pass

    def has_outer(self, cls: Class) -> bool:
        return cls in self._outers

    def variables(self, cls: Class) -> list[Variable]:
        return list(self._variables.get(cls, ()))

    def takes_any(self, cls: Class) -> bool:
        return self.has_outer(cls) or bool(self.variables(cls))

    def _inherit(self, cls: SourceClass, made: Sequence[SourceClass]) -> bool:
        """A class needs whatever it must hand to those that it makes or extends. Tells whether that was news."""
        before = self.has_outer(cls), len(self._variables[cls])
        for other in made:
            wanted = (one for one in self.variables(other) if one.node and not contains(cls.node, one.node))
            self._variables[cls] |= dict.fromkeys(wanted)
            if self.has_outer(other) and not contains(cls.node, other.node) and _has_instance_around(cls):
                self._outers.add(cls)
        return before != (self.has_outer(cls), len(self._variables[cls]))


def _free_variables(cls: SourceClass) -> Iterator[Variable]:
    for found in map(cls.unit.symbol_of, syntax.walk(cls.node, "identifier")):
        is_free = isinstance(found, Variable) and not found.owner and found.node and not contains(cls.node, found.node)
        if is_free and isinstance(found, Variable) and statics.constant_value(cls.unit, found) is None:
            yield found


def _classes_made(cls: SourceClass) -> Iterator[SourceClass]:
    within = (one for one in cls.unit.classes if contains(cls.node, one.node))
    called = map(cls.unit.symbol_of, syntax.walk(cls.node, "object_creation_expression", "method_reference"))
    made = (one.owner for one in called if isinstance(one, Method) and one.name == CONSTRUCTOR)
    return (one for one in (*map(structure.superclass, within), *made) if isinstance(one, SourceClass))


def _uses_outer(cls: SourceClass) -> bool:
    nodes = syntax.walk(cls.node, "identifier", "method_invocation", "this", "super")
    reached = (_instance_reached(cls, node) for node in nodes)
    return any(one and not contains(cls.node, one.node) for one in reached)


def _instance_reached(cls: SourceClass, node: Node) -> SourceClass | None:
    """The class whose instance the node implies, or names as in `Outer.this`."""
    unit, parent = cls.unit, node.parent
    if node.type in ("this", "super"):
        is_qualified = parent and parent.child_by_field_name("object") not in (None, node)
        named = unit.symbol_of(syntax.field(parent, "object")) if parent and is_qualified else None
        return named if isinstance(named, SourceClass) and named in enclosing(cls) else None
    member = unit.symbol_of(node)
    if not isinstance(member, Method | Variable) or not member.owner or is_static(member):
        return None
    is_call = node.type == "method_invocation"
    if is_call != isinstance(member, Method) or node.child_by_field_name("object"):
        return None
    if parent and parent.child_by_field_name("field") == node:
        return None
    return implied_receiver(unit.class_at(node) or cls, member)


def _has_instance_around(cls: SourceClass) -> bool:
    around = cls.outer.declarations if isinstance(cls.outer, SourceClass) else []
    member = next((one for one in around if contains(one, cls.node)), None)
    return member is not None and member.type not in _STATIC_MEMBERS and "static" not in syntax.modifiers(member)
