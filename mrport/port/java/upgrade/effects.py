"""Where a hook changes or keeps an object that Hadoop lends it, as places in the hook itself."""

from collections.abc import Iterable, Iterator

from tree_sitter import Node

from mrport.port.java.code import Code
from mrport.port.java.model import Method
from mrport.port.java.tracing.heap import Chain
from mrport.port.java.tracing.tasks import Part, Trace, tasks, trace


def changers(code: Code, hook: Method, *lent: Part) -> list[Node]:
    places = (place for traced in _traces(code, hook) for part, place in traced.changed if part in lent)
    return _within(code, hook, places)


def keepers(code: Code, hook: Method, *lent: Part, early: bool = False) -> list[Node]:
    """With `early`, only what may be read before a group's first value is taken."""
    found = (kept for traced in _traces(code, hook) for kept in traced.kept if kept.part in lent)
    return _within(code, hook, (kept.place for kept in found if not early or (kept.read and kept.is_early)))


def _traces(code: Code, hook: Method) -> Iterator[Trace]:
    return (trace(code, cls) for cls in tasks(code) if hook.owner in cls.lineage)


def _within(code: Code, hook: Method, places: Iterable[Chain]) -> list[Node]:
    """If the hook could not be followed to its end, the whole of it is in doubt."""
    if hook.node and not all(traced.is_whole for traced in _traces(code, hook)):
        return [hook.node]
    own = (next((node for node in place if code.method_at(node) is hook), None) for place in places)
    return list(dict.fromkeys(filter(None, own)))
