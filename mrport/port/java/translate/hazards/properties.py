"""System properties that a task sets for others to read. They are statics by another name."""

from collections.abc import Iterator

from tree_sitter import Node

from mrport.findings import Finding
from mrport.port.java.code import Code, quoted
from mrport.port.java.syntax import arguments
from mrport.port.java.tracing.tasks import tasks, trace

_WRITERS = ("setProperty", "clearProperty")
_READERS = {"System": "getProperty", "Integer": "getInteger", "Long": "getLong", "Boolean": "getBoolean"}


def refusals(code: Code) -> Iterator[Finding]:
    writes = code.calls_of("java.lang.System", *_WRITERS)
    reads = [call for owner, name in _READERS.items() for call in code.calls_of(f"java.lang.{owner}", name)]
    made = [trace(code, cls).library_calls for cls in tasks(code) if writes and reads]
    for write in (one for one in writes if any(one in calls for calls in made)):
        alike = [read for read in reads if _may_be_alike(code, write, read)]
        if not all(_is_own(write, read, made) for read in alike):
            reason = (
                f"In a task, {quoted(write)} changes a property that the driver or another task reads. "
                "That works only on Hadoop's local runner."
            )
            yield code.finding(write, reason, "Pass it through the configuration, a counter or a file.")


def _may_be_alike(code: Code, write: Node, read: Node) -> bool:
    keys = [code.string(arguments(call)[0]) for call in (write, read)]
    return None in keys or keys[0] == keys[1]


def _is_own(write: Node, read: Node, made: list[set[Node]]) -> bool:
    """Whether only tasks read it, and each of those also sets it."""
    readers = [calls for calls in made if read in calls]
    return bool(readers) and all(write in calls for calls in readers)
