"""The old API also runs the combiner when a reducer merges in memory. That matters if running it again does."""

from tree_sitter import Node

from mrport.port.java.code import body_of, called
from mrport.port.java.model import Method
from mrport.port.java.syntax import field, parts, text, walk
from mrport.port.java.upgrade import tasks
from mrport.port.java.upgrade.rules.settings import mentions
from mrport.port.java.upgrade.work import Work

_MERGE_KEYS = (
    "mapreduce.reduce.shuffle.merge.percent",
    "mapreduce.reduce.shuffle.input.buffer.percent",
    "mapreduce.reduce.memory.totalbytes",
    "mapreduce.reduce.merge.inmem.threshold",
)
_FOLDING = ("=", "+", "+=", "==", "!=", "<", ">", "<=", ">=", "&&", "||", "|", "|=", "&", "&=")
_REMEDY = "Make the combiner give the same answer however often it runs, or remove it."


def apply(work: Work) -> None:
    is_forced = any(mentions(work, key) for key in _MERGE_KEYS)
    for job in work.flow.jobs:
        for cls in work.flow.classes(job, "setCombinerClass"):
            if step := next(filter(None, (_doubt(work, one) for one in tasks.definitions(cls, "reduce"))), None):
                reason = (
                    f"With {work.quote(step)} this combiner may change the answer each time it runs. The old API "
                    "also runs it when a reducer merges in memory, and the new one does not."
                )
                if is_forced:
                    work.refuse(step, f"{reason} This job tunes those merges.", _REMEDY)
                else:
                    work.note(step, reason, _REMEDY)


def _doubt(work: Work, method: Method) -> Node | None:
    """The first step that is not part of a sum, a least or a greatest of the values."""
    body = body_of(method)
    for node in walk(body) if body else ():
        if node.type == "update_expression" or called(node) in ("append", "size", "concat", "format"):
            return node
        if node.type in ("binary_expression", "assignment_expression"):
            operator = text(field(node, "operator"))
            adds_constant = "+" in operator and any(one.type.endswith("_literal") for one in parts(node))
            if operator not in _FOLDING or adds_constant:
                return node
    return None
