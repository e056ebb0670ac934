"""What Hadoop promises of the arguments that it gives to a method which only it calls."""

from tree_sitter import Node

from mrport.port.java.declarations import SourceClass
from mrport.port.java.members import overridden
from mrport.port.java.model import CONSTRUCTOR, INT, Declared, Method, Type, Variable
from mrport.port.java.syntax import arguments, parts, walk
from mrport.port.java.translate.bodies.survey import Survey, method_of
from mrport.port.java.translate.bodies.values import SPANS, Fact, Known, Span
from mrport.port.java.translate.declarations import structure
from mrport.port.java.unit import Unit

_COMPARATOR = "org.apache.hadoop.io.WritableComparator"
_KEY_SETTERS = ("setMapOutputKeyClass", "setOutputKeyClass")


def _is_hadoops_alone(survey: Survey, method: Method) -> bool:
    above = overridden(method)
    is_hook = any(structure.is_hadoops(one.owner) for one in above)
    return is_hook and not survey.reflects and not any(map(survey.references, [method, *above]))


def known(survey: Survey, method: Method | None) -> Known:
    """The number of partitions is never negative."""
    if not method or method.name != "getPartition" or not _is_hadoops_alone(survey, method):
        return {}
    count = structure.parameters(method)[-1]
    return {count: Fact(Span(0, SPANS[INT].high))} if count.type is INT and not survey.stores(count) else {}


def key_type(survey: Survey, unit: Unit, parameter: Variable) -> Type | None:
    """The class of what a comparator's `compare` is given, if the comparator was built for a job's class of keys."""
    method = method_of(unit, parameter) if not parameter.owner else None
    if not method or method.name != "compare" or len(method.parameters) != 2 or survey.stores(parameter):
        return None
    cls = method.owner
    parent = structure.superclass(cls)
    if not isinstance(cls, SourceClass) or not parent or parent.name != _COMPARATOR or len(survey.heirs[cls]) > 1:
        return None
    made = cls.own_methods(CONSTRUCTOR)
    if len(made) != 1 or survey.references(made[0]) or not _is_hadoops_alone(survey, method):
        return None
    calls = [one for one in structure.statements(made[0])[:1] if one.type == "explicit_constructor_invocation"]
    built_for = _named(unit, calls[0]) if calls else None
    return built_for if built_for and built_for in _key_types(survey) else None


def _named(unit: Unit, call: Node) -> Type | None:
    """The class whose literal is the first argument."""
    first = next(iter(arguments(call)), None)
    named = unit.type_of(parts(first)[0]) if first and first.type == "class_literal" else None
    return named if isinstance(named, Declared) else None


def _key_types(survey: Survey) -> set[Type | None]:
    calls = ((unit, call) for unit in survey.units for call in walk(unit.root, "method_invocation"))
    return {_named(unit, call) for unit, call in calls if getattr(unit.symbol_of(call), "name", "") in _KEY_SETTERS}
