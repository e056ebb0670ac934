"""The gaps in an outer join's tuples. Hadoop leaves an earlier key's value in them, and we put a blank one."""

from collections.abc import Iterator

from tree_sitter import Node

from mrport.findings import Finding
from mrport.port.java.code import Code, called, quoted, receiver
from mrport.port.java.model import is_a
from mrport.port.java.syntax import text

_TUPLE = "org.apache.hadoop.mapreduce.lib.join.TupleWritable"  # The old API's extends it.


def unguarded_gaps(code: Code) -> Iterator[Finding]:
    """A program that calls `has` knows of the gaps, and is trusted to keep out of them."""
    reads = _calls(code, "get")
    if reads and not _calls(code, "has") and _may_be_outer(code):
        reason = (
            f"In an outer join, where a source lacks the key, {quoted(reads[0])} is on Hadoop an earlier key's value."
        )
        yield code.finding(reads[0], reason, "Ask has(i) before get(i).")


def _calls(code: Code, name: str) -> list[Node]:
    named = (call for call in code.all("method_invocation") if called(call) == name)
    return [call for call in named if (target := receiver(call)) and is_a(code.type(target), _TUPLE)]


def _may_be_outer(code: Code) -> bool:
    """A join whose kind is written nowhere takes it from outside, so it may be any."""
    if not any(b"CompositeInputFormat" in unit.source.data for unit in code.units):
        return False
    written = " ".join(text(literal) for literal in code.all("string_literal"))
    return "outer" in written or "inner" not in written
