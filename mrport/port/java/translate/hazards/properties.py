"""System properties and defaults that a task sets for others to read. They are statics by another name."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from mrport.findings import Finding
from mrport.port.java.code import CALLS, Code, called, quoted
from mrport.port.java.syntax import arguments
from mrport.port.java.tracing.tasks import tasks, trace

_WRITERS = ("setProperty", "clearProperty")
_READERS = {"System": "getProperty", "Integer": "getInteger", "Long": "getLong", "Boolean": "getBoolean"}
_IN_A_ZONE = re.compile(r"java\.time\.|.*(Date|Calendar|TimeZone|Timestamp|MessageFormat)")


def refusals(code: Code) -> Iterator[Finding]:
    yield from _properties(code)
    yield from _defaults(code)


def _defaults(code: Code) -> Iterator[Finding]:
    """Every locale that can be made gives the same answers, so its default shows only to code that asks for it."""
    zones, locales = (code.calls_of(f"java.util.{name}", "setDefault") for name in ("TimeZone", "Locale"))
    made = [trace(code, cls).library_calls for cls in tasks(code) if zones or locales]
    for write in (one for one in (*zones, *locales) if any(one in calls for calls in made)):
        reads = _in_a_zone(code) if write in zones else code.calls_of("java.util.Locale", "getDefault")
        if not all(_is_own(write, read, made) for read in reads):
            yield _refusal(code, write, "default")


def _in_a_zone(code: Code) -> Iterator[Node]:
    for call in code.all(*CALLS, "method_reference"):
        method = code.method(call)
        is_dated = method and not method.owner.unit and _IN_A_ZONE.match(method.owner.name)
        if is_dated and called(call) not in ("setDefault", "getTimeZone"):
            yield call


def _refusal(code: Code, write: Node, kind: str) -> Finding:
    reason = (
        f"In a task, {quoted(write)} changes a {kind} that the driver or another task reads. "
        "That works only on Hadoop's local runner."
    )
    return code.finding(write, reason, "Pass it through the configuration, a counter or a file.")


def _properties(code: Code) -> Iterator[Finding]:
    writes = code.calls_of("java.lang.System", *_WRITERS)
    reads = [call for owner, name in _READERS.items() for call in code.calls_of(f"java.lang.{owner}", name)]
    made = [trace(code, cls).library_calls for cls in tasks(code) if writes and reads]
    for write in (one for one in writes if any(one in calls for calls in made)):
        alike = [read for read in reads if _may_be_alike(code, write, read)]
        if not all(_is_own(write, read, made) for read in alike):
            yield _refusal(code, write, "property")


def _may_be_alike(code: Code, write: Node, read: Node) -> bool:
    keys = [code.string(arguments(call)[0]) for call in (write, read)]
    return None in keys or keys[0] == keys[1]


def _is_own(write: Node, read: Node, made: list[set[Node]]) -> bool:
    """Whether only tasks read it, and each of those also sets it."""
    readers = [calls for calls in made if read in calls]
    return bool(readers) and all(write in calls for calls in readers)
