"""Questions about the user's classes that several parts of the translation ask."""

import functools
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from mrport.port.java import syntax
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import CONSTRUCTOR, Class, Declared, Method, Variable


def is_static(member: Method | Variable | Class) -> bool:
    return "static" in member.modifiers


def is_hadoops(cls: Class) -> bool:
    """Users' classes may be in its packages too."""
    return not cls.unit and cls.name.startswith("org.apache.hadoop.")


def parents(cls: Class) -> list[Class]:
    return [one.cls for one in cls.supertypes if isinstance(one, Declared)]


def superclass(cls: Class) -> Class | None:
    """None if it is not known."""
    return next((one.cls for one in cls.supertypes[:1] if isinstance(one, Declared)), None)


def own_lineage(cls: Class) -> list[SourceClass]:
    """Itself and its ancestors, as far as they are the user's."""
    return [one for one in cls.lineage if isinstance(one, SourceClass)]


def enclosing(cls: Class | None) -> Iterator[SourceClass]:
    """Itself, and the classes around it."""
    while isinstance(cls, SourceClass):
        yield cls
        cls = cls.outer


def is_constant_body(cls: Class) -> bool:
    """Whether it is the body of an enum's constant."""
    return bool(
        isinstance(cls, SourceClass) and cls.base and cls.node.parent and cls.node.parent.type == "enum_constant"
    )


def is_annotation(cls: SourceClass) -> bool:
    return cls.node.type == "annotation_type_declaration"


def contains(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte


def constructors(cls: Class) -> list[Method]:
    return list(cls.own_methods(CONSTRUCTOR))


def parameters(method: Method) -> list[Variable]:
    owner = method.owner
    if not isinstance(owner, SourceClass):
        return []
    if method.node:
        return list(owner.method_scopes[method].variables.values())
    return components(owner) if method.name == CONSTRUCTOR else []


def components(cls: SourceClass) -> list[Variable]:
    return [field for field in cls.fields.values() if not is_static(field)] if cls.kind == "record" else []


def statements(method: Method) -> list[Node]:
    return syntax.parts(method.node.child_by_field_name("body")) if method.node else []


def is_constant_of_enum(field: Variable) -> bool:
    return field.node is not None and field.node.type == "enum_constant"


def initial_value(variable: Variable) -> Node | None:
    is_declarator = variable.node and variable.node.type == "variable_declarator"
    return variable.node.child_by_field_name("value") if variable.node and is_declarator else None


@functools.lru_cache(maxsize=256)
def initializers(cls: SourceClass, *, static: bool) -> Sequence[Variable | Node]:
    """The fields that are given a value, and the initialiser blocks, in the order in which they run."""
    steps: list[tuple[int, Variable | Node]] = [
        (field.node.start_byte, field)
        for field in cls.fields.values()
        if field.node and is_static(field) == static and (initial_value(field) or is_constant_of_enum(field))
    ]
    steps += [
        (one.start_byte, one) for one in cls.declarations if one.type == ("static_initializer" if static else "block")
    ]
    return [step for _, step in sorted(steps, key=lambda pair: pair[0])]


def block_of(initializer: Node) -> list[Node]:
    return syntax.parts(syntax.child(initializer, "block") if initializer.type != "block" else initializer)


def assignment(cls: SourceClass, statement: Node) -> tuple[Variable, Node] | None:
    """The field and the value, if the statement is `field = value;` or `this.field = value;` for a field of its own."""
    made = syntax.parts(statement)[0] if statement.type == "expression_statement" else statement
    if made.type != "assignment_expression" or syntax.field(made, "operator").type != "=":
        return None
    target = syntax.field(made, "left")
    field = cls.unit.symbol_of(target)
    is_plain = target.type == "identifier" or (target.type == "field_access" and target.children[0].type == "this")
    is_own = isinstance(field, Variable) and field.owner is cls
    return (field, syntax.field(made, "right")) if is_plain and is_own and isinstance(field, Variable) else None
