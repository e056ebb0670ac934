"""`map.input.file` and its companions, which only the old API sets. The input split has the same facts."""

import re

from tree_sitter import Node

from mrport.port.java.code import body_of, called, receiver
from mrport.port.java.declarations import SourceClass
from mrport.port.java.syntax import arguments, text
from mrport.port.java.upgrade import api, tasks
from mrport.port.java.upgrade.editor import Piece, fill, joined
from mrport.port.java.upgrade.work import Work

_KEY = re.compile(r"(?:mapreduce\.)?map\.input\.(file|start|length)")
_CONSTANTS = {"MAP_INPUT_FILE": "file", "MAP_INPUT_START": "start", "MAP_INPUT_PATH": "length"}
_FACTS = {"file": "getPath().toString()", "start": "getStart()", "length": "getLength()"}
_PLAIN_FORMATS = ("TextInputFormat", "KeyValueTextInputFormat", "SequenceFileInputFormat", "lib.NLineInputFormat")
_NOT_MAPPERS = ("Reducer", "Partitioner", "InputFormat", "RecordReader", "OutputFormat", "RecordWriter")
_PUBLISH = """// Only the old API puts the split into the configuration.
if (#0 instanceof $FileSplit) {
\t#1
}"""


def apply(work: Work) -> None:
    facts = set()
    for node in work.all("string_literal", "field_access", "identifier"):
        if fact := _fact(work, node):
            cls = work.class_at(node)
            if not _is_constant(work, node) and api.is_a(cls, *_NOT_MAPPERS) and not api.is_a(cls, "Mapper"):
                reason = f"The new API does not set {work.quote(node)}, and only a mapper can make up for it."
                work.refuse(node, reason, "Take the file from the split, or have the mapper pass it on.")
            elif not _read_split(work, node, fact):
                facts.add(fact)
    for family in dict.fromkeys(work.families.values()) if facts else ():
        for cls in family.classes if family.roles - {"Reducer"} else ():
            _publish(work, cls, sorted(facts))


def _fact(work: Work, node: Node) -> str | None:
    if node.type == "string_literal":
        return found[1] if (found := _KEY.fullmatch(text(node)[1:-1])) else None
    is_name = work.parent(node).type == "field_access" and node.type == "identifier"
    variable = work.variable(node) if text(node).endswith(tuple(_CONSTANTS)) and not is_name else None
    return _CONSTANTS.get(variable.name) if variable and variable.node is None else None


def _is_constant(work: Work, node: Node) -> bool:
    return work.enclosing(node, "field_declaration", "constant_declaration", "block") is not None and (
        work.method_at(node) is None
    )


def _read_split(work: Work, key: Node, fact: str) -> bool:
    """The plain case, of `job.get("map.input.file")` in a mapper whose splits are all files."""
    call, cls = work.call_taking(key), work.class_at(key)
    owner, context = receiver(call) if call else None, work.context_at(key)
    if not (call and owner and context and cls and work.is_task_conf(owner) and len(arguments(call)) == 1):
        return False
    formats = {api.short(work.named_class(one)) for one in work.flow.literals("InputFormat")}
    is_plain = formats <= set(_PLAIN_FORMATS) and not work.calls_of(f"{api.OLD}.lib.MultipleInputs", "addInputPath")
    if not is_plain or (called(call), fact) != ("get", "file") or work.families[cls].is_hosted or not work.flow.jobs:
        return False
    work.substitute(call, fill(f"(($FileSplit) #0.getInputSplit()).{_FACTS[fact]}", context.name))
    return True


def _publish(work: Work, cls: SourceClass, facts: list[str]) -> None:
    """In each `configure`, since that is the only way by which a task gets its configuration."""
    is_hosted = work.families[cls].is_hosted
    for method in (one for one in tasks.definitions(cls, "configure") if one.owner is cls):
        context = work.contexts[method].name
        split = fill("(($MapContext<?, ?, ?, ?>) #0).getInputSplit()" if is_hosted else "#0.getInputSplit()", context)
        lines: list[Piece] = [
            fill(
                f'#0.getConfiguration().set{"Long" * (fact != "file")}("mapreduce.map.input.{fact}", '
                f"(($FileSplit) #1).{_FACTS[fact]});",
                context,
                split,
            )
            for fact in facts
        ]
        tested = fill("#0 instanceof $MapContext && #1", context, split) if is_hosted else split
        if body := body_of(method):
            work.editor.begin(body, fill(_PUBLISH, tested, joined("\n", lines)))
    if cls.is_a("org.apache.hadoop.conf.Configurable") and not tasks.definitions(cls, "configure"):
        reason = "The new API does not set map.input.file, and this mapper has no configure to make up for it in."
        work.refuse(cls.node, reason, "Give it an empty configure.")
