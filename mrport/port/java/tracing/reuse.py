"""What a task keeps of the objects that Hadoop reuses, in words."""

from collections.abc import Iterator

from tree_sitter import Node

from mrport.findings import Finding
from mrport.port.java.code import Code, quoted, receiver
from mrport.port.java.declarations import SourceClass
from mrport.port.java.syntax import parts
from mrport.port.java.tracing.heap import Chain
from mrport.port.java.tracing.tasks import Kept, tasks, trace

COPY = "Keep a copy, as new Text(value) or WritableUtils.clone makes."


def blamed(code: Code, cls: SourceClass, place: Chain) -> Node:
    """The last step that is in the task's own code, and so the call of a setter rather than its body."""
    own = (node for node in reversed(place) if code.class_at(node) in cls.lineage)
    return next(own, place[-1])


def kept_objects(code: Code, *, unread: bool) -> Iterator[Finding]:
    """One finding for each store. With `unread`, objects that only pile up in a collection count too."""
    places: dict[Node, Kept] = {}
    for cls in tasks(code):
        for kept in trace(code, cls).kept:
            if kept.read or unread:
                places.setdefault(blamed(code, cls, kept.place), kept)
    for node, kept in places.items():
        holder = receiver(node) or (parts(node)[0] if node.type.startswith(("assignment", "variable")) else None)
        where = f"is kept in {quoted(holder)}" if holder else "is kept in another object"
        reason = (
            f"With {quoted(node)}, Hadoop's own {kept.part.name.lower()} {where}, "
            "but Hadoop fills the same object again with the next record."
        )
        yield code.finding(node, reason, COPY)
