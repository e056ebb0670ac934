"""Which classes can be initialised as their module is imported.

Java initialises a class when it is first used. Python does it at import. The two agree if the initialisers only build
values of their own: then nothing can tell when they ran. Any other class is lazy, as Java's all are.
"""

from collections.abc import Iterable, Iterator

from tree_sitter import Node

from mrport.java.lang import float32
from mrport.port.java import syntax
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import CHAR, CONSTRUCTOR, DOUBLE, FLOAT, Class, Method, Primitive, Symbol, Variable, is_a
from mrport.port.java.translate import bodies
from mrport.port.java.translate.declarations import structure
from mrport.port.java.translate.declarations.structure import initial_value, is_static
from mrport.port.java.unit import Unit

_COLLECTIONS = ("java.util.Collection", "java.util.Map")
_OF_HADOOP = ("org.apache.hadoop.io.Writable", "org.apache.hadoop.io.WritableComparator")
_PLAIN_CLASSES = frozenset(
    {f"java.lang.{name}" for name in ("Object", "String", "StringBuilder", "StringBuffer")}
    | {f"java.util.concurrent.atomic.Atomic{name}" for name in ("Integer", "Long", "Boolean")}
    | {"java.util.Properties", "org.apache.hadoop.fs.Path"}
)
_FORMATS = ("java.text.DecimalFormat", "java.text.SimpleDateFormat", "java.time.format.DateTimeFormatter")
_PLAIN_METHODS = frozenset(
    {"asList", "of", "emptyList", "emptyMap", "emptySet", "singleton", "singletonList", "compile", "quote", "getBytes"}
    | {"unmodifiableList", "unmodifiableMap", "unmodifiableSet", "getLog", "getLogger", "getName", "getSimpleName"}
    | {"sqrt", "pow", "log", "log10", "exp", "toRadians", "ofPattern"}
)


def constant_value(unit: Unit, variable: Variable) -> bool | int | float | str | None:
    """What a constant variable holds. Java copies that to each place that reads it."""
    value = initial_value(variable)
    is_simple = isinstance(variable.type, Primitive) or is_a(variable.type, "java.lang.String")
    found = bodies.constant(unit, value) if value and is_simple and "final" in variable.modifiers else None
    if found is None or not isinstance(variable.type, Primitive) or isinstance(found, bool):
        return found
    number = ord(found) if isinstance(found, str) else found
    if variable.type is CHAR:
        return chr(int(number))
    return float32(number) if variable.type is FLOAT else float(number) if variable.type is DOUBLE else number


def is_constant(field: Variable) -> bool:
    return bool(field.owner and field.owner.unit) and constant_value(_unit_of(field), field) is not None


def _unit_of(field: Variable) -> Unit:
    assert field.owner and field.owner.unit
    return field.owner.unit


def triggered_by(cls: SourceClass) -> Iterator[SourceClass]:
    """The ancestors that Java initialises before it: superclasses, and interfaces that have default methods."""
    is_alone = cls.kind == "interface" or structure.is_constant_body(cls)
    for ancestor in () if is_alone else structure.own_lineage(cls)[1:]:
        if ancestor.kind != "interface" or any("default" in method.modifiers for method in ancestor.methods):
            yield ancestor


def registers_comparator(cls: SourceClass, node: Node) -> bool:
    """Hadoop initialises a class of keys so that it can do this, before any key is made."""
    called = map(cls.unit.symbol_of, syntax.walk(node, "method_invocation"))
    return any(isinstance(one, Method) and one.full_name.endswith(".io.WritableComparator#define") for one in called)


class Statics:
    def __init__(self, referenced: Iterable[Symbol]) -> None:
        self.changes_defaults = any(
            one.name in ("setDefault", "setProperty")
            for one in referenced
            if isinstance(one, Method) and is_static(one)
        )
        """Whether the job may set the locale or the time zone, which a format takes when it is made."""
        self._lazy: dict[Class, bool] = {}

    def is_lazy(self, cls: Class) -> bool:
        if cls not in self._lazy:
            self._lazy[cls] = True  # What a circle of classes finds when it comes back here.
            self._lazy[cls] = isinstance(cls, SourceClass) and (
                any(map(self.is_lazy, triggered_by(cls))) or not _Survey(self, cls).is_harmless()
            )
        return self._lazy[cls]


class _Survey:
    """Whether one class's initialisers neither throw, nor read or change anything outside it."""

    def __init__(self, statics: Statics, cls: SourceClass) -> None:
        self._statics, self._cls, self._unit = statics, cls, cls.unit
        self._made: dict[Variable, Node] = {}  # What each field has been given, if that is not null.

    def is_harmless(self) -> bool:
        if structure.is_constant_body(self._cls):
            return all(
                isinstance(one, Variable) and is_constant(one) for one in structure.initializers(self._cls, static=True)
            )
        is_plain = self._cls.kind != "enum" or self._constants_are_plain()
        return is_plain and all(map(self._step, structure.initializers(self._cls, static=True)))

    def _constants_are_plain(self) -> bool:
        """Whether Python's own way of making an enum's members will do."""
        cls = self._cls
        first, *others = structure.constructors(cls)
        own_bodies = (one for one in self._unit.classes if one.outer is cls and structure.is_constant_body(one))
        if others or any(structure.initializers(one, static=False) for one in (cls, *own_bodies)):
            return False
        taken = structure.parameters(first)
        assigned = [structure.assignment(cls, statement) for statement in structure.statements(first)]
        return all(one and not is_static(one[0]) and self._unit.symbol_of(one[1]) in taken for one in assigned)

    def _step(self, step: Variable | Node) -> bool:
        if isinstance(step, Node):
            return all(map(self._statement, structure.block_of(step)))
        if value := initial_value(step):
            return self._assigned(step, value)
        assert step.node
        return all(one.type == "null_literal" or self._value(one) for one in syntax.arguments(step.node))

    def _assigned(self, field: Variable, value: Node) -> bool:
        if self._value(value):
            self._made[field] = value
            return True
        self._made.pop(field, None)
        return value.type == "null_literal"

    def _statement(self, statement: Node) -> bool:
        if assigned := structure.assignment(self._cls, statement):
            return self._assigned(*assigned)
        call = syntax.parts(statement)[0] if statement.type == "expression_statement" else statement
        receiver = call.child_by_field_name("object") if call.type == "method_invocation" else None
        if not receiver:
            return False
        if registers_comparator(self._cls, call):
            return all(one.type == "class_literal" or self._is_new_comparator(one) for one in syntax.arguments(call))
        holder = self._unit.symbol_of(receiver)
        made = self._made.get(holder) if isinstance(holder, Variable) else None
        fills = (syntax.name_of(call), len(syntax.arguments(call))) in (("put", 2), ("add", 1))
        return bool(made and made.type == "object_creation_expression" and fills) and self._values(
            syntax.arguments(call)
        )

    def _is_new_comparator(self, node: Node) -> bool:
        return node.type == "object_creation_expression" and not syntax.arguments(node)

    def _values(self, nodes: list[Node]) -> bool:
        return all(map(self._value, nodes))

    def _value(self, node: Node) -> bool:
        """Whether it is harmless, and not null."""
        node = syntax.unwrapped(node)
        if node.type in ("class_literal", "lambda_expression") or bodies.constant(self._unit, node) is not None:
            return True
        match node.type, self._unit.symbol_of(node):
            case "array_initializer", _:
                return self._values(syntax.parts(node))
            case "array_creation_expression", _:
                sizes = [syntax.parts(one)[-1] for one in syntax.parts(node) if one.type == "dimensions_expr"]
                is_sound = all(isinstance(size, int) and size >= 0 for size in map(self._size, sizes))
                return is_sound and self._values(node.children_by_field_name("value"))
            case (("identifier" | "field_access"), Variable() as field):
                return self._field(field)
            case "binary_expression", _:
                divides = syntax.field(node, "operator").type in "/%" and self._unit.type_of(node) not in (
                    FLOAT,
                    DOUBLE,
                )
                return not divides and self._values(syntax.parts(node))
            case "object_creation_expression", Method() as made if not syntax.child(node, "class_body"):
                return self._is_plain(made) and self._values(syntax.arguments(node))
            case "method_invocation", Method() as called if self._is_plain(called):
                receivers = [] if is_static(called) else node.children_by_field_name("object")
                return self._values([*receivers, *syntax.arguments(node)])
        return False

    def _is_plain(self, method: Method) -> bool:
        return _is_plain(method) and not (method.owner.name in _FORMATS and self._statics.changes_defaults)

    def _size(self, node: Node) -> object:
        field = self._unit.symbol_of(node)
        return bodies.constant(self._unit, self._made.get(field, node) if isinstance(field, Variable) else node)

    def _field(self, field: Variable) -> bool:
        owner = field.owner
        if owner is self._cls or owner is None:
            return field in self._made
        if owner.unit:
            return structure.is_constant_of_enum(field) and not self._statics.is_lazy(owner)
        return field.modifiers >= {"static", "final"} and owner.name != "java.lang.System"


def _is_plain(method: Method) -> bool:
    owner = method.owner
    if owner.unit:
        return False
    is_hadoops = owner.package == "org.apache.hadoop.io" and owner.is_a(*_OF_HADOOP)
    if method.name == CONSTRUCTOR:
        is_seeded = owner.name == "java.util.Random" and bool(method.parameters)
        return is_hadoops or is_seeded or owner.name in (*_PLAIN_CLASSES, *_FORMATS) or owner.is_a(*_COLLECTIONS)
    return method.name in _PLAIN_METHODS or method.full_name == "org.apache.hadoop.io.NullWritable#get"
