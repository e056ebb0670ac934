"""Whether anything can ask a class's objects for `equals`, `hashCode` or `toString`.

Only a library or a `+` can do that unseen. So the types of all that is handed to those are gathered, and a class is
exposed if one of them can hold its objects.
"""

from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from mrport.port.java import members, syntax
from mrport.port.java.declarations import SourceClass
from mrport.port.java.generics import classes_of, is_raw
from mrport.port.java.model import Array, Class, Declared, Method, Primitive, Type
from mrport.port.java.translate.bodies import constant, tables, usage
from mrport.port.java.translate.bodies.survey import Survey
from mrport.port.java.translate.declarations import structure
from mrport.port.java.unit import Unit

_CALLS = ("method_invocation", "object_creation_expression", "explicit_constructor_invocation")
_OF_OBJECT = ("equals", "hashCode", "toString")
_HOLDERS = ("java.lang.Iterable", "java.util.Iterator", "java.util.Map")
_LISTS = ("java.lang.Iterable", "java.util.Iterator", "java.util.List", "java.util.ArrayList", "java.util.LinkedList")
_STORING = ("add", "get", "size", "isEmpty", "clear", "iterator", "hasNext", "next")
_WRITING = ("write", "collect")
_CARRYING = (*_WRITING, "readFields", "compareTo", "compare", "define", "setup", "cleanup", "configure", "close")
_WRAPPERS = ("ArrayWritable", "MapWritable", "SortedMapWritable", "GenericWritable", "ObjectWritable", "TupleWritable")
"""They may read any class from a file, and pass Object's methods on to it."""
_MAPPERS = ("org.apache.hadoop.mapred.Mapper", "org.apache.hadoop.mapreduce.Mapper")
_ORDERING = ("ComparatorClass", "GroupingComparator", "define")
"""How the names of the methods that give keys another order end."""
_COMPARING = ("compareTo", "compare", "get")


class Exposure:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey

    def is_exposed(self, cls: Class) -> bool:
        is_wrapped = cls.is_a("org.apache.hadoop.io.Writable") and self._has_wrappers
        return self._survey.reflects or is_wrapped or any(self._may_hold(one, cls) for one in self._handed)

    def may_be_output(self, cls: Class) -> bool:
        """Whether an output format may print it. It cannot if it only goes from mappers to the user's reducers."""
        for unit, call, method in self._calls:
            if method.name in _WRITING and structure.is_hadoops(method.owner):
                place = unit.class_at(call)
                is_shuffled = place and place.is_a(*_MAPPERS) and method.owner.simple_name != "MultipleOutputs"
                if not is_shuffled and any(self._may_hold(unit.type_of(one), cls) for one in syntax.arguments(call)):
                    return True
        return not self._always_reduces

    def has_coarser_order(self, cls: SourceClass) -> bool:
        """Whether keys that differ may be meant for one call of `reduce`, and no partitioner sees to that."""
        if len(self._named("setPartitionerClass")) >= max(len(self._named("setMapperClass")), 1):
            return False
        comparisons = [one.node for one in cls.own_methods("compareTo") if one.node]
        calls = (call for node in comparisons for call in syntax.walk(node, "method_invocation"))
        if self._named(*_ORDERING) or any(syntax.name_of(call) not in _COMPARING for call in calls):
            return True
        fields = (one for one in cls.fields.values() if not structure.is_static(one))
        used = [cls.unit.references.get(one, ()) for one in fields]
        compared = (any(structure.contains(node, use) for node in comparisons for use in uses) for uses in used)
        return not (comparisons and all(compared)) or len(structure.own_lineage(cls)) > 1

    def is_key(self, cls: Class) -> bool:
        given = (unit.type_of(one) for unit, call in self._named("KeyClass") for one in syntax.arguments(call))
        return any(isinstance(one, Declared) and one.arguments == (cls.raw,) for one in given)

    @cached_property
    def _calls(self) -> list[tuple[Unit, Node, Method]]:
        found = ((unit, node) for unit in self._survey.units for node in syntax.walk(unit.root, *_CALLS))
        return [(unit, node, method) for unit, node in found if (method := usage.library_call(unit, node))]

    def _named(self, *endings: str) -> list[tuple[Unit, Node]]:
        return [(unit, call) for unit, call, method in self._calls if method.name.endswith(endings)]

    @cached_property
    def _has_wrappers(self) -> bool:
        named = (one for unit in self._survey.units for one in unit.references if isinstance(one, Class))
        return any(one.simple_name in _WRAPPERS for one in named)

    @cached_property
    def _always_reduces(self) -> bool:
        mappers, reducers = self._named("setMapperClass"), self._named("setReducerClass")
        counts = [constant(unit, syntax.arguments(call)[0]) for unit, call in self._named("setNumReduceTasks")]
        given = (unit.type_of(syntax.arguments(call)[0]) for unit, call in reducers)
        classes = [view.cls for one in given for held in getattr(one, "arguments", ()) for view in classes_of(held)]
        return len(mappers) == len(classes) == 1 and all(counts) and _has_own_reduce(classes[0])

    @cached_property
    def _handed(self) -> set[Type]:
        found = {kind for unit, call, method in self._calls for kind in _handed_by(unit, call, method)}
        for unit in self._survey.units:
            found |= {field.type for cls in unit.classes for field in structure.components(cls)}
            found |= set(map(unit.type_of, _handed_otherwise(unit)))
        return found

    def _may_hold(self, given: Type, cls: Class) -> bool:
        if isinstance(given, Primitive):
            return False
        if isinstance(given, Array):
            return self._may_hold(given.element, cls)
        views = classes_of(given)
        return not views or any(self._is_or_holds(view, cls) for view in views)

    def _is_or_holds(self, view: Declared, cls: Class) -> bool:
        if any(view.cls in heir.lineage for heir in self._survey.heirs[cls]):
            return True
        if view.cls.is_a(*_HOLDERS) and (view.cls.unit or is_raw(view)):
            return True
        own = (one for one in view.arguments if view not in classes_of(one))  # As in `T extends Comparable<T>`.
        return any(not isinstance(one, Declared | Array) or self._may_hold(one, cls) for one in own)


def _has_own_reduce(cls: Class) -> bool:
    hooks = (one for one in cls.own_methods("reduce") if one.node and members.overridden(one))
    return any(not any(syntax.walk(one.node, "super")) for one in hooks if one.node)


def _handed_by(unit: Unit, call: Node, method: Method) -> Iterator[Type]:
    site = tables.site_of(unit, call, method)
    is_hadoops = structure.is_hadoops(method.owner) and method.name not in _OF_OBJECT
    is_stored = isinstance(site, Declared) and site.cls.name in _LISTS and method.name in _STORING
    if is_stored or (is_hadoops and method.name in _CARRYING) or method.full_name == "java.lang.Comparable#compareTo":
        return
    given = map(unit.type_of, syntax.arguments(call))
    yield from (one for one in given if not (is_hadoops and str(one).startswith("java.lang.Class")))
    if call.type == "method_invocation" and not is_hadoops and not structure.is_static(method):
        yield site


def _handed_otherwise(unit: Unit) -> Iterator[Node]:
    """What is joined to a string, is given to a function of a library's, or is a result that a library receives."""
    for node in syntax.walk(unit.root, "binary_expression", "assignment_expression"):
        yield from syntax.parts(node) if usage.operator_of(node) in ("+", "+=") else ()
    for node in syntax.walk(unit.root, "method_reference"):
        yield from (node, node.children[0])
    for node in syntax.walk(unit.root, "method_invocation"):  # An interface may restate one of Object's methods.
        method = unit.symbol_of(node)
        if isinstance(method, Method) and method.name in _OF_OBJECT and "abstract" in method.modifiers:
            yield from node.children_by_field_name("object")
    for node in syntax.walk(unit.root, "return_statement"):
        method = unit.method_at(node)
        above = [one.owner for one in members.overridden(method) if not one.owner.unit] if method else []
        yield from () if all(map(structure.is_hadoops, above)) else syntax.parts(node)
