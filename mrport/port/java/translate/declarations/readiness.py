"""Fields that start as Java's default, but are sure to be set before anything can read that."""

from collections.abc import Sequence

from tree_sitter import Node

from mrport.port.java import members, syntax
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import Method, Variable
from mrport.port.java.translate.bodies.survey import Site, Survey
from mrport.port.java.translate.declarations import leaks, structure

_TASKS = tuple(f"org.apache.hadoop.{api}.{role}" for api in ("mapred", "mapreduce") for role in ("Mapper", "Reducer"))
_QUIET = ("java.lang.Object", "org.apache.hadoop.mapred.MapReduceBase", *_TASKS)
"""Superclasses whose constructors call nothing."""
_PREPARING = ("setup", "configure")


def is_set_first(survey: Survey, field: Variable) -> bool:
    cls, value = field.owner, structure.initial_value(field)
    if not isinstance(cls, SourceClass) or structure.is_static(field) or (value and value.type != "null_literal"):
        return False
    parent = structure.superclass(cls)
    if not parent or parent.name not in _QUIET or cls.base or survey.reflects:
        return False
    order = _Order(survey, cls, field)
    steps = structure.initializers(cls, static=False)
    if any(order.looks(node) for one in steps if (node := one if isinstance(one, Node) else one.node)):
        return False
    return all(map(order.constructs, structure.constructors(cls))) or order.is_prepared()


def later_values(survey: Survey, field: Variable) -> list[Site]:
    """All that the field can be found to hold, besides Java's default."""
    assert field.owner and field.owner.unit
    unseen = structure.initial_value(field) if is_set_first(survey, field) else None
    return [one for one in survey.sources(field.owner.unit, field) or () if one.node != unseen]


class _Order:
    def __init__(self, survey: Survey, cls: SourceClass, field: Variable) -> None:
        self._survey, self._cls, self._field = survey, cls, field

    def looks(self, code: Node) -> bool:
        """Whether it names the field, or lets other code see the object."""
        uses = self._cls.unit.references.get(self._field, ())
        return any(structure.contains(code, use) for use in uses) or leaks.shows_this(self._cls, code)

    def constructs(self, constructor: Method) -> bool:
        statements = structure.statements(constructor)
        if statements and statements[0].type == "explicit_constructor_invocation":
            return bool(syntax.child(statements[0], "this")) or self._sets(statements[1:])
        return self._sets(statements)

    def is_prepared(self) -> bool:
        """Whether Hadoop alone makes the object, and first calls a method of it that sets the field."""
        survey, cls = self._survey, self._cls
        if not cls.is_a(*_TASKS) or len(survey.heirs[cls]) > 1 or cls.own_methods("run") or cls.own_methods("setConf"):
            return False
        made = structure.constructors(cls)
        if any(map(survey.references, made)) or any(self.looks(one.node) for one in made if one.node):
            return False
        if any(b"newInstance" in unit.source.data for unit in survey.units):
            return False
        hooks = (one for name in _PREPARING for one in cls.own_methods(name) if _is_hook(one))
        return len(found := list(hooks)) == 1 and self._sets(structure.statements(found[0]))

    def _sets(self, statements: Sequence[Node], entered: tuple[Method, ...] = ()) -> bool:
        for statement in statements:
            assigned = structure.assignment(self._cls, statement)
            if assigned and assigned[0] is self._field:
                return not self.looks(assigned[1])
            method = self._called(statement)
            if method and method not in entered and self._survey.versions(method) == [method]:
                return self._sets(structure.statements(method), (*entered, method))
            if (self.looks(statement) and not _prepares_base(statement)) or _may_return(statement):
                return False
        return False

    def _called(self, statement: Node) -> Method | None:
        """The object's own method, if the statement only calls it."""
        call = syntax.parts(statement)[0] if statement.type == "expression_statement" else statement
        method = self._cls.unit.symbol_of(call) if call.type == "method_invocation" else None
        if not isinstance(method, Method) or method.owner is not self._cls or structure.is_static(method):
            return None
        is_own = all(one.type == "this" for one in call.children_by_field_name("object"))
        return method if is_own and not any(map(self.looks, syntax.arguments(call))) else None


def _is_hook(method: Method) -> bool:
    return any(structure.is_hadoops(one.owner) for one in members.overridden(method))


def _prepares_base(statement: Node) -> bool:
    """Hadoop's own `setup` and `configure` do nothing."""
    words = [syntax.text(one) for one in syntax.walk(statement, "super", "identifier")]
    return len(words) == 3 and words[0] == "super" and words[1] in _PREPARING


def _may_return(statement: Node) -> bool:
    return any(syntax.walk(statement, "return_statement"))
