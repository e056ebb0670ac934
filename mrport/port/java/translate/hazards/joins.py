"""The gaps in an outer join's tuples. Hadoop leaves an earlier key's value in them, and we put a blank one."""

from collections.abc import Iterable, Iterator

from tree_sitter import Node

from mrport.findings import Finding
from mrport.port.java.code import BLOCKS, CALLS, LOOPS, Code, body_of, called, quoted, receiver, within
from mrport.port.java.model import Method
from mrport.port.java.patterns import jumps
from mrport.port.java.syntax import arguments, field, parts, text, unwrapped, walk

_TUPLE = "org.apache.hadoop.mapreduce.lib.join.TupleWritable"  # The old API's extends it.
_REFILLING = ("next", "nextKey", "nextKeyValue", "readFields")
_RUN_LATER = ("lambda_expression", "class_body")


def unguarded_gaps(code: Code) -> Iterator[Finding]:
    reads = [call for call in code.all("method_invocation", "method_reference") if _is_call(code, call, "get")]
    for read in reads if reads and _may_be_outer(code) else ():
        if read.type == "method_reference" or not any(_guards(code, test, read) for test in _known(code, read)):
            reason = (
                f"In an outer join, where a source lacks the key, {quoted(read)} is on Hadoop an earlier key's value."
            )
            yield code.finding(read, reason, "Ask has(i) just before get(i), of the same variable and index.")


def _is_call(code: Code, node: Node, name: str) -> bool:
    method = code.method(node) if name in (called(node), text(node.children[-1])) else None
    return method is not None and method.owner.is_a(_TUPLE)


def _known(code: Code, node: Node) -> Iterator[Node]:
    """The tests that came out true on every way to a node."""
    for outer in code.ancestors(node):
        if outer.type in _RUN_LATER:
            return
        condition, operator = outer.child_by_field_name("condition"), outer.child_by_field_name("operator")
        if condition and outer.type not in ("do_statement", "switch_expression"):
            for name, outcome in (("consequence", True), ("body", True), ("alternative", False)):
                if node == outer.child_by_field_name(name):
                    yield from _implied(condition, outcome)
        elif operator and operator.type in ("&&", "||") and node == field(outer, "right"):
            yield from _implied(field(outer, "left"), operator.type == "&&")
        elif outer.type in BLOCKS:
            for earlier in parts(outer):
                if earlier.type == "if_statement" and earlier.end_byte <= node.start_byte:
                    for name, outcome in (("consequence", False), ("alternative", True)):
                        if jumps(earlier.child_by_field_name(name)):
                            yield from _implied(field(earlier, "condition"), outcome)
        node = outer


def _implied(condition: Node, outcome: bool) -> list[Node]:
    """The calls that gave true, if a condition came out this way."""
    node = unwrapped(condition)
    operator = node.child_by_field_name("operator")
    if operator and operator.type == "!":
        return _implied(field(node, "operand"), not outcome)
    if operator and operator.type == ("&&" if outcome else "||"):
        return [test for side in parts(node) for test in _implied(side, outcome)]
    return [node] if outcome and called(node) else []


def _guards(code: Code, test: Node, read: Node) -> bool:
    if not _is_call(code, test, "has"):
        return False
    between = _between(code, test, read)
    pairs = zip((receiver(test), *arguments(test)), (receiver(read), *arguments(read)), strict=False)
    return all(_is_same(code, *pair, between) for pair in pairs) and not _refills(code, between, set())


def _between(code: Code, test: Node, read: Node) -> list[Node]:
    """The code that may run after the test and before the read, which is all of a loop that repeats only the read."""
    outers = list(code.ancestors(read))
    end = max([read.start_byte, *(one.end_byte for one in outers if one.type in LOOPS and not within(test, one))])
    common = next(one for one in outers if within(test, one))
    return [node for node in walk(common) if test.end_byte <= node.start_byte and node.end_byte <= end]


def _is_same(code: Code, first: Node | None, second: Node | None, between: list[Node]) -> bool:
    if first is None or second is None:
        return first is second
    values = code.resolved(first), code.resolved(second)
    if all(value.type == "decimal_integer_literal" for value in values):
        return text(values[0]) == text(values[1])
    variable = code.variable(first)
    if variable is None or variable is not code.variable(second) or text(first) != text(second):
        return False
    if first.type != "identifier" and not text(first).startswith("this."):
        return False
    is_local = variable.node and code.parent(variable.node).type != "field_declaration"
    # Any call may set a field.
    has_calls = not is_local and any(node.type in CALLS and _targets(code, node) for node in between)
    return not any(has_calls or store in between for store in code.stores(variable))


def _refills(code: Code, nodes: Iterable[Node], seen: set[Method]) -> bool:
    """Whether this code may read another record into a tuple."""
    for call in (node for node in nodes if node.type in CALLS):
        if called(call) in _REFILLING:
            return True
        for method in _targets(code, call):
            if method not in seen and (body := body_of(method)):
                seen.add(method)
                if _refills(code, walk(body), seen):
                    return True
    return False


def _targets(code: Code, call: Node) -> list[Method]:
    """The program's own methods that a call may run."""
    method = code.method(call)
    return [one for one in (method, *code.overriders(method)) if one.node] if method else []


def _may_be_outer(code: Code) -> bool:
    """A join whose kind is written nowhere takes it from outside, so it may be any."""
    if not any(b"CompositeInputFormat" in unit.source.data for unit in code.units):
        return False
    written = " ".join(text(literal) for literal in code.all("string_literal"))
    return "outer" in written or "inner" not in written
