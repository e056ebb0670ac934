"""Where a string comes from, as far as that decides whether it is the same object as a constant."""

from __future__ import annotations

from enum import Enum, auto

from tree_sitter import Node

from mrport.port.java.model import Method, Variable
from mrport.port.java.syntax import arguments, field, parts, unwrapped
from mrport.port.java.translate.bodies import usage
from mrport.port.java.translate.bodies.constants import constant
from mrport.port.java.translate.bodies.survey import Site, Survey, method_of
from mrport.port.java.translate.bodies.text import pieces_of
from mrport.port.java.translate.bodies.values import is_primitive
from mrport.port.java.unit import Unit

_FRESH = ("org.apache.hadoop.io.Text#toString", "java.io.BufferedReader#readLine", "java.io.DataInput#readUTF")
_BUILDERS = ("java.lang.StringBuilder#toString",)


class Origin(Enum):
    INTERNED = auto()
    """A constant, or null. It is the same object as any other such that is equal."""
    FRESH = auto()
    """Never the same object as a constant."""
    UNLIKE = auto()
    """Fresh, and not even equal to the constant in question."""
    CUT = auto()
    """Cut from a longer string. It is fresh, except that the JDK 17 gives the constant for an empty one."""
    PIECE = auto()
    """Either cut, or a fresh string that was handed back whole."""
    UNKNOWN = auto()


def is_new(survey: Survey, unit: Unit, node: Node) -> bool:
    """Whether this expression makes a string that nothing else can hold yet."""
    node = unwrapped(node)
    if method := usage.library_call(unit, node):
        is_known = method.full_name == _FRESH[0] or node.type == "object_creation_expression"
        return is_known and not any(one.owner.unit for one in survey.versions(method))
    return node.type == "binary_expression" and constant(unit, node) is None


class Origins:
    """`other` is the constant in question, if there is one."""

    def __init__(self, survey: Survey, other: str | None) -> None:
        self._survey, self._other = survey, other
        self._open: set[Variable] = set()

    def of(self, unit: Unit, node: Node) -> set[Origin]:
        node = unwrapped(node)
        symbol = unit.symbol_of(node)
        if node.type == "null_literal" or constant(unit, node) is not None:
            return {Origin.INTERNED}
        match node.type:
            case "object_creation_expression":
                return {Origin.FRESH}
            case "ternary_expression":
                return {one for branch in parts(node)[1:] for one in self.of(unit, branch)}
            case "array_access":
                return self._elements(unit, field(node, "array"), is_later=bool(constant(unit, field(node, "index"))))
            case "assignment_expression" if usage.operator_of(node) == "=":
                return self.of(unit, field(node, "right"))
            case "binary_expression" | "assignment_expression":
                pieces = pieces_of(unit, node if node.type == "binary_expression" else field(node, "right"))
                return {Origin.UNLIKE if any(self._is_foreign(unit, one) for one in pieces) else Origin.FRESH}
        if isinstance(symbol, Variable):
            return self._held(unit, symbol)
        return self._result(unit, node, symbol) if isinstance(symbol, Method) else {Origin.UNKNOWN}

    def _is_foreign(self, unit: Unit, piece: Node) -> bool:
        """Whether its text cannot be part of the constant."""
        if isinstance(fixed := constant(unit, piece), str):
            return self._other is not None and fixed not in self._other
        return self._other == "" and is_primitive(unit.type_of(piece))

    def _held(self, unit: Unit, variable: Variable) -> set[Origin]:
        if variable in self._open:  # Whatever else it is given may have been cut on the way back here.
            return {Origin.PIECE}
        self._open.add(variable)
        if (sources := self._survey.sources(unit, variable) or self._survey.passed(unit, variable)) is not None:
            found = {one for source in sources for one in self.of(*source)}
        elif self._is_never_called(method_of(unit, variable)):
            found = set()
        elif array := self.looped_over(variable):
            found = self._elements(unit, array, is_later=False)
        else:
            found = {Origin.UNKNOWN}
        self._open.remove(variable)
        return found

    def _is_never_called(self, method: Method | None) -> bool:
        if method is None or "static" not in method.modifiers or method.name == "main":
            return False
        return not self._survey.reflects and not self._survey.references(method)

    def looped_over(self, variable: Variable) -> Node | None:
        loop = variable.node.parent if variable.node else None
        is_loop = loop is not None and loop.type == "enhanced_for_statement" and not self._survey.stores(variable)
        return field(loop, "value") if loop and is_loop else None

    def _result(self, unit: Unit, call: Node, method: Method) -> set[Origin]:
        receiver = usage.receiver_of(unit, call)
        if receiver is None or any(one.owner.unit for one in self._survey.versions(method)):
            return {Origin.UNKNOWN}
        if method.full_name in (*_FRESH, *_BUILDERS):
            return {Origin.FRESH if method.full_name in _FRESH else Origin.CUT}
        if method.full_name == "java.util.StringTokenizer#nextToken":
            return self._tokens(unit, receiver)
        if method.owner.name == "java.lang.String" and method.name in ("trim", "substring"):
            return set(map(_piece_of, self.of(unit, receiver)))
        if method.owner.name == "java.lang.String" and method.name in ("toString", "toLowerCase", "toUpperCase"):
            return {_RECASED.get(one, one) for one in self.of(unit, receiver)}
        return {Origin.UNKNOWN}

    def made_by(self, unit: Unit, node: Node) -> list[Site]:
        """The expressions that an array or a tokenizer may come from, if nothing else can have changed it."""
        variable = usage.variable_at(unit, node)
        sources = self._survey.sources(unit, variable) if variable else None
        if (
            variable is None
            or sources is None
            or not all(_only_reads(one) for _, one in self._survey.references(variable))
        ):
            return [Site(unit, unwrapped(node))]
        return [Site(where, unwrapped(source)) for where, source in sources if source.type != "null_literal"]

    def _elements(self, unit: Unit, array: Node, *, is_later: bool) -> set[Origin]:
        """Only the first element that `split` gives can be the whole string."""
        found: set[Origin] = set()
        for where, call in self.made_by(unit, array):
            if not (whole := split_from(where, call)):
                return {Origin.UNKNOWN}
            found |= {Origin.CUT} if is_later else set(map(_piece_of, self.of(where, whole)))
        return found

    def _tokens(self, unit: Unit, tokenizer: Node) -> set[Origin]:
        """A token is never empty."""
        if self._other == "":
            return {Origin.UNLIKE}
        for where, made in self.made_by(unit, tokenizer):
            is_made = made.type == "object_creation_expression"
            if not is_made or self.of(where, arguments(made)[0]) & {Origin.INTERNED, Origin.UNKNOWN}:
                return {Origin.UNKNOWN}
        return {Origin.FRESH}


_RECASED = {Origin.INTERNED: Origin.UNKNOWN, Origin.UNLIKE: Origin.FRESH}


def _piece_of(whole: Origin) -> Origin:
    return (
        Origin.UNKNOWN
        if whole is Origin.INTERNED
        else Origin.PIECE
        if whole in (Origin.FRESH, Origin.UNLIKE)
        else whole
    )


def split_from(unit: Unit, call: Node) -> Node | None:
    """`line`, for `line.split(...)`."""
    method = usage.library_call(unit, call)
    return usage.receiver_of(unit, call) if method and method.full_name == "java.lang.String#split" else None


def _only_reads(reference: Node) -> bool:
    if element := usage.fills(reference, "array_access", "array"):
        return not usage.store_to(element)
    user = usage.user_of(reference)[1]
    return user.type in ("field_access", "method_invocation", "enhanced_for_statement") or bool(
        usage.store_to(reference)
    )
