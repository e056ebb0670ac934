"""Which strings may start or end with half of a surrogate pair, because the code cut them by UTF-16 units."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.conversions import unboxed
from mrport.port.java.model import CHAR, Method, Variable
from mrport.port.java.syntax import arguments, parts, unwrapped, walk
from mrport.port.java.translate.bodies import constants, usage
from mrport.port.java.translate.bodies.survey import Site, Survey
from mrport.port.java.translate.rows import Row
from mrport.port.java.unit import Unit

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body
    from mrport.port.java.translate.bodies.calls import Call

_CUTS = ("substring", "subSequence", "charAt", "toCharArray", "left", "right", "mid", "chop")
_MOST_SITES = 200


def row(body: Body, call: Call) -> Row | None:
    """Deleting what stands between two halves brings them together."""
    if call.signature.method.full_name != "java.lang.String#replace" or not isinstance(call.receiver, Node):
        return None
    deletes = isinstance(new := call.arguments[1], Node) and constants.constant(body.unit, new) == ""
    is_exposed = deletes and may_be_cut(body.survey, body.unit, call.receiver)
    return Row("$lang.strings.replace({self}, {*})", pure=True) if is_exposed else None


def may_be_cut(survey: Survey, unit: Unit, node: Node) -> bool:
    """It is followed through variables, arrays that are split off, and the user's methods."""
    reached = [Site(unit, node)]
    for site in reached:
        if _cuts(*site) or len(reached) > _MOST_SITES:
            return True
        reached += [one for one in _made_from(survey, *site) if one not in reached]
    return False


def _cuts(unit: Unit, node: Node) -> bool:
    if unboxed(unit.type_of(node)) is CHAR:
        return constants.constant(unit, node) is None
    method = usage.library_call(unit, node) if node.type == "method_invocation" else None
    if method and method.name == "split" and arguments(node):
        return constants.constant(unit, arguments(node)[0]) == ""
    return bool(method and method.name in _CUTS)


def _made_from(survey: Survey, unit: Unit, node: Node) -> list[Site]:
    if str(unit.type_of(node)) in ("int", "long", "double", "float", "boolean"):
        return []
    symbol = unit.symbol_of(node := unwrapped(node))
    if isinstance(symbol, Variable):
        loop = symbol.node.parent if symbol.node and symbol.node.type == "identifier" else symbol.node
        if loop and loop.type == "enhanced_for_statement":
            return [Site(unit, one) for one in loop.children_by_field_name("value")]
        return survey.sources(unit, symbol) or survey.passed(unit, symbol) or []
    if isinstance(symbol, Method) and symbol.owner.unit and symbol.node:
        return [Site(symbol.owner.unit, one) for end in walk(symbol.node, "return_statement") for one in parts(end)]
    if node.type in ("method_invocation", "object_creation_expression"):
        return [Site(unit, one) for one in (usage.receiver_of(unit, node), *arguments(node)) if one]
    return [Site(unit, one) for one in parts(node)] if node.type.endswith(("_expression", "array_access")) else []
