"""Which expressions are never null, wherever in the program they are reached from."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache

from tree_sitter import Node

from mrport.port.java.members import overridden
from mrport.port.java.model import CONSTRUCTOR, Array, Method, Variable, is_a
from mrport.port.java.syntax import arguments, field, parts, unwrapped
from mrport.port.java.translate.bodies import usage
from mrport.port.java.translate.bodies.survey import Site, Survey, method_of
from mrport.port.java.translate.bodies.values import is_primitive
from mrport.port.java.translate.declarations.leaks import may_be_read_early
from mrport.port.java.translate.declarations.readiness import is_set_first
from mrport.port.java.unit import Unit

_MADE = frozenset(
    {
        *("string_literal", "class_literal", "this", "binary_expression", "update_expression", "lambda_expression"),
        *("object_creation_expression", "array_creation_expression", "array_initializer", "method_reference"),
    }
)
_WHOLE_CLASSES = frozenset(
    f"java.{name}"
    for name in (
        *("lang.String", "lang.StringBuilder", "lang.StringBuffer", "lang.CharSequence", "util.StringTokenizer"),
        *("util.regex.Pattern", "util.UUID", "util.Arrays", "math.BigDecimal", "math.BigInteger"),
    )
)
_ANYWHERE = frozenset({"toString", "getClass", "keySet", "entrySet", "values", "iterator", "readUTF", "format"})
_MEMBERS = frozenset(
    {
        *(f"java.lang.{box}#valueOf" for box in ("Integer", "Long", "Double", "Float", "Short", "Byte", "Boolean")),
        *(f"java.lang.{box}#to{radix}String" for box in ("Integer", "Long") for radix in ("Hex", "Binary", "Octal")),
        *("java.lang.Character#valueOf", "java.lang.Class#getName", "java.lang.Class#getSimpleName"),
        *("java.lang.Enum#name", "java.io.File#getName", "java.io.File#getPath", "java.io.File#getAbsolutePath"),
        *("java.util.Scanner#next", "java.util.Scanner#nextLine", "java.lang.System#lineSeparator"),
        *("org.apache.hadoop.fs.Path#getName", "org.apache.hadoop.fs.Path#toUri", "org.apache.hadoop.io.Text#decode"),
        *("org.apache.hadoop.fs.FileStatus#getPath", "org.apache.hadoop.io.NullWritable#get"),
        "org.apache.hadoop.util.GenericOptionsParser#getRemainingArgs",
    }
)
_FULL_ARRAYS = ("split", "getRemainingArgs", "listStatus", "getCacheFiles", "getLocalCacheFiles")
_HOOKS = ("map", "reduce", "getPartition", "compare", "setup", "cleanup", "configure", "run")
"""Hadoop hands these no null, unless it comes from the user's own reader or from an earlier link of a chain."""
_HADOOP = "org.apache.hadoop."
_NULL_SOURCES = ("RecordReader", "MapRunnable")


@lru_cache(maxsize=1)
def nulls_of(survey: Survey) -> Nulls:
    return Nulls(survey)


def _only_reads(method: Method | None, given: list[Node], array: Node) -> bool:
    """Whether a library's method neither stores into an array that it is given, nor keeps it as an element."""
    if not method or method.name in ("fill", "arraycopy", "toArray", "asList", "setAll"):
        return False
    return len(given) == len(method.parameters) and isinstance(method.parameters[given.index(array)], Array)


class Nulls:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._answers: dict[object, bool] = {}

    def _once(self, key: object, work: Callable[[], bool]) -> bool:
        if key not in self._answers:
            self._answers[key] = False  # What a circle finds when it comes back here.
            self._answers[key] = work()
        return self._answers[key]

    def never(self, unit: Unit, node: Node) -> bool:
        node = unwrapped(node)
        if node.type in _MADE or is_primitive(unit.type_of(node)):
            return True
        match node.type:
            case "cast_expression":
                return self.never(unit, field(node, "value"))
            case "ternary_expression":
                return all(self.never(unit, branch) for branch in parts(node)[1:])
            case "assignment_expression":
                return usage.operator_of(node) != "=" or self.never(unit, field(node, "right"))
            case "array_access":
                return self.full(unit, field(node, "array"))
        symbol = unit.symbol_of(node)
        if isinstance(symbol, Variable):
            return self.never_holds(unit, symbol)
        return isinstance(symbol, Method) and self._result(unit, node, symbol)

    def never_holds(self, unit: Unit, variable: Variable) -> bool:
        return self._once(variable, lambda: self._variable(unit, variable, self.never))

    def full(self, unit: Unit, node: Node) -> bool:
        """Whether no element of this array, or of a reducer's values, is null."""
        node = unwrapped(node)
        symbol = unit.symbol_of(node)
        if isinstance(symbol, Variable):
            return self._once((symbol, "elements"), lambda: self._stays_full(unit, symbol))
        if isinstance(symbol, Method):
            if symbol.name == "iterator" and (receiver := usage.receiver_of(unit, node)):
                return self.full(unit, receiver)
            return symbol.name in _FULL_ARRAYS and symbol.owner.unit is None
        values = node if node.type == "array_initializer" else node.child_by_field_name("value")
        listed = values is not None and values.type == "array_initializer"
        return node.type == "null_literal" or (listed and all(self.never(unit, one) for one in parts(values)))

    def _stays_full(self, unit: Unit, variable: Variable) -> bool:
        if isinstance(variable.type, Array) and not all(map(self._keeps_full, self._survey.references(variable))):
            return False
        return not (variable.node and variable.node.type == "identifier") and self._variable(unit, variable, self.full)

    def _keeps_full(self, reference: Site) -> bool:
        unit, node = reference
        if element := usage.fills(node, "array_access", "array"):
            store = usage.store_to(element)
            return store is None or self.never(unit, store)
        whole, user = usage.user_of(node)
        if user.type == "argument_list" and user.parent:
            return _only_reads(usage.library_call(unit, user.parent), arguments(user.parent), whole)
        if store := usage.store_to(node):  # As in `a = b = line.split(",")`, its result may get a second name.
            return usage.user_of(store)[1].type in ("expression_statement", "field_access")
        return user.type in ("field_access", "enhanced_for_statement", "binary_expression")

    def _variable(self, unit: Unit, variable: Variable, holds: Callable[[Unit, Node], bool]) -> bool:
        """Whether something `holds` of every value that the variable can have."""
        node = variable.node
        if node is None or node.type == "enum_constant":
            return holds == self.never and variable.modifiers >= {"static", "final"}
        if (sources := self._survey.sources(unit, variable)) is not None:
            starts_set = not variable.owner or "final" in variable.modifiers or bool(node.child_by_field_name("value"))
            starts_set = (starts_set and not may_be_read_early(variable)) or is_set_first(self._survey, variable)
            return (starts_set or holds == self.full) and all(holds(*source) for source in sources)
        if method := method_of(unit, variable):
            given = self._survey.passed(unit, variable, is_hook=self._is_hook(method))
            return given is not None and all(holds(*one) for one in given)
        parent = node.parent
        if parent is None or not all(holds(*store) for store in self._survey.stores(variable)):
            return False
        if parent.type == "enhanced_for_statement":
            return self.full(unit, field(parent, "value"))
        return parent.type in ("catch_clause", "instanceof_expression")

    def _is_hook(self, method: Method) -> bool:
        if method.name == "main":
            return "static" in method.modifiers
        if method.name == "map" and self._may_read_null:
            return False
        return method.name in _HOOKS and any(one.owner.name.startswith(_HADOOP) for one in overridden(method))

    @cached_property
    def _may_read_null(self) -> bool:
        extended = (cls.simple_name for cls in self._survey.heirs if cls.name.startswith(_HADOOP))
        chained = any(
            b"ChainMapper" in unit.source.data or b"ChainReducer" in unit.source.data for unit in self._survey.units
        )
        return chained or any(name in _NULL_SOURCES for name in extended)

    def _result(self, unit: Unit, call: Node, method: Method) -> bool:
        if not all(self._returns(one) for one in self._survey.versions(method) if one.owner.unit):
            return False
        if method.owner.unit:
            return not ("abstract" in method.modifiers and method.owner.kind == "interface")
        receiver, given = usage.receiver_of(unit, call), arguments(call)
        if method.name == "next" and receiver:
            return method.full_name in _MEMBERS or self.full(unit, receiver)
        if method.name == "get" and len(given) == 2 and is_a(method.owner.raw, f"{_HADOOP}conf.Configuration"):
            return self.never(unit, given[1])
        if method.name == "toString" and method.owner.name == "java.util.Objects":
            return len(given) == 1
        return method.name in _ANYWHERE or method.owner.name in _WHOLE_CLASSES or method.full_name in _MEMBERS

    def _returns(self, method: Method) -> bool:
        unit, node = method.owner.unit, method.node
        if unit is None or node is None:
            return method.name == CONSTRUCTOR or method.owner.kind == "enum"
        returned = (value for one in usage.inside(node, "return_statement") for value in parts(one))
        return self._once(method, lambda: all(self.never(unit, value) for value in returned))
