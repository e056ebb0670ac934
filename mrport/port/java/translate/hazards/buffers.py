"""Arrays that Hadoop's objects share with their callers. Ours give and take copies, of just the right length."""

from collections.abc import Iterator

from tree_sitter import Node

from mrport.findings import Finding
from mrport.port.java.code import Code, called, quoted, receiver
from mrport.port.java.model import BYTE, CONSTRUCTOR, INT, Array, Method, Variable, is_a
from mrport.port.java.syntax import arguments, parts
from mrport.port.java.tracing.library import filled_arguments

_IO = "org.apache.hadoop.io"
_GIVERS = {f"{_IO}.BinaryComparable": ("getBytes", "get"), f"{_IO}.DataOutputBuffer": ("getData",)}
_TAKERS = {f"{_IO}.BytesWritable": CONSTRUCTOR, f"{_IO}.DataInputBuffer": "reset"}


def shared_buffers(code: Code) -> Iterator[Finding]:
    for call in code.all("method_invocation"):
        if called(call) in ("getBytes", "get", "getData") and _gives_buffer(code, call):
            yield from _check_given(code, call)
    for owner, name in _TAKERS.items():
        for call in code.calls_of(owner, name):
            yield from _check_taken(code, call)


def _gives_buffer(code: Code, call: Node) -> bool:
    method = code.method(call)
    return method is not None and any(
        method.owner.is_a(owner) and method.name in names and not method.node for owner, names in _GIVERS.items()
    )


def _check_given(code: Code, call: Node) -> Iterator[Finding]:
    uses = list(_uses(code, call))
    if whole := next((use for use in uses if _reads_all(code, use)), None):
        reason = (
            f"{quoted(code.call_taking(whole) or code.parent(whole))} reads all of {quoted(call)}, "
            "which on Hadoop has stale bytes past getLength()."
        )
        yield code.finding(whole, reason, "Call copyBytes(), or pass getLength() as well.")
    if written := next((use for use in uses if _writes(code, use)), None):
        reason = f"This writes into {quoted(call)}, which on Hadoop changes the object that it came from."
        yield code.finding(written, reason, "Fill an array of your own, and pass it to set.")


def _check_taken(code: Code, call: Node) -> Iterator[Finding]:
    array = code.variable(next(iter(arguments(call)), None))
    holder = code.variable(receiver(call)) if receiver(call) else code.destination(code.whole(call))
    if not array or not isinstance(holder, Variable) or array.type != Array(BYTE):
        return
    for use in code.uses(array):
        is_later = code.method_at(use) is not code.method_at(call) or use.start_byte > call.end_byte
        if is_later and _writes(code, use):
            reason = f"This writes into {quoted(use)}, which on Hadoop {quoted(call)} shares and does not copy."
            yield code.finding(use, reason, "Give it the array again after each change.")
            return


def _uses(code: Code, start: Node) -> Iterator[Node]:
    """Where an array ends up, through the source's variables, parameters and results."""
    pending, seen = [start], set[Variable | Method]()
    for node in map(code.whole, pending):
        holder = code.destination(node)
        if holder is None:
            yield node
        elif holder not in seen:
            seen.add(holder)
            pending += code.uses(holder) if isinstance(holder, Variable) else code.callers(holder)


def _reads_all(code: Code, use: Node) -> bool:
    parent, call = code.parent(use), code.call_taking(use)
    if call is None:
        return parent.type in ("field_access", "enhanced_for_statement", "method_invocation")
    method, position = code.method(call), arguments(call).index(use)
    is_bounded = method is not None and method.parameters[position + 1 : position + 2] == (INT,)
    return not is_bounded and not (is_a(code.type(call), "java.nio.ByteBuffer") and _is_read_once(code, call))


def _is_read_once(code: Code, buffer: Node) -> bool:
    """As in `ByteBuffer.wrap(bytes).getInt()`."""
    return called(code.call_on(buffer)).startswith("get")


def _writes(code: Code, use: Node) -> bool:
    parent, call = code.parent(use), code.call_taking(use)
    if call:
        return arguments(call).index(use) in filled_arguments(called(call), code.method(call))
    outer = code.parent(parent)
    is_target = outer.type in ("assignment_expression", "update_expression") and parts(outer)[0] == parent
    return parent.type == "array_access" and is_target
