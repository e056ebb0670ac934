"""Record readers. An old one filled the caller's objects, and was open once it was made.

A new one shows its own objects, and is opened by `initialize`. The user's `next` is kept, and the new methods call
it. Where the user's code reads through one of Hadoop's readers, it opens that and copies from it.
"""

from tree_sitter import Node

from mrport.port.java.code import bare, called, receiver
from mrport.port.java.declarations import SourceClass
from mrport.port.java.generics import as_ancestor
from mrport.port.java.library import lang
from mrport.port.java.members import overridden
from mrport.port.java.model import CONSTRUCTOR, Class, Declared, Method, Type
from mrport.port.java.syntax import arguments, child, field
from mrport.port.java.upgrade import api, tasks
from mrport.port.java.upgrade.editor import Piece, fill, joined, spelled
from mrport.port.java.upgrade.rules import hooks
from mrport.port.java.upgrade.work import Work

_OWN = ("next", "createKey", "createValue", "getPos")
_BRIDGE = """private #0 #2;
private #1 #3;

@Override
public void initialize($InputSplit split, $TaskAttemptContext context) {
\t#2 = createKey();
\t#3 = createValue();
}

@Override
public boolean nextKeyValue() throws $IOException, $InterruptedException {
\treturn next(#2, #3);
}

@Override
public #0 getCurrentKey() {
\treturn #2;
}

@Override
public #1 getCurrentValue() {
\treturn #3;
}"""
_OPENED = """/** An old reader was open once it was made. */
private static <R extends $RecordReader<?, ?>> R #0(R reader, $InputSplit split, $Configuration conf)
\t\tthrows $IOException, $InterruptedException {
\treader.initialize(split, new $TaskAttemptContextImpl(conf, new $TaskAttemptID()));
\treturn reader;
}"""
_READ_INTO = """/** Reads the next record into the caller's objects, as an old reader did. */
private static boolean #0($RecordReader<?, ?> reader, $Object key, $Object value)
\t\tthrows $IOException, $InterruptedException {
\tif (!reader.nextKeyValue()) {
\t\treturn false;
\t}
\t$ReflectionUtils.cloneWritableInto(($Writable) key, ($Writable) reader.getCurrentKey());
\t$ReflectionUtils.cloneWritableInto(($Writable) value, ($Writable) reader.getCurrentValue());
\treturn true;
}"""
_OPENED_HERE = ("LineRecordReader", "KeyValueLineRecordReader", "SequenceFileRecordReader")


def apply(work: Work) -> None:
    for cls in work.classes:
        if api.is_a(cls, "RecordReader"):
            _port_class(work, cls)
    for call in filter(work.is_open, work.all("object_creation_expression", "method_invocation")):
        method = work.method(call)
        if method and api.is_old(method.owner) and api.is_a(method.owner, "RecordReader"):
            _port_call(work, call, method)
        elif method and method.name == "getRecordReader" and hooks.hook_of(work, method) and not _is_result(work, call):
            _open_from_format(work, call)
    for method, hook in work.reshaped.items():
        for result in work.returned(method) if hook.name == "createRecordReader" else ():
            _check_result(work, result)


def _record_types(given: Type) -> tuple[Type, ...]:
    lineage = given.cls.lineage if isinstance(given, Declared) else ()
    view = next((as_ancestor(given, one) for one in lineage if api.short(one) == "RecordReader"), None)
    return view.arguments if view and view.arguments else (lang("Object"),) * 2


def _port_class(work: Work, cls: SourceClass) -> None:
    base = tasks.superclass(cls)
    if api.is_old(base) and api.is_a(base, "RecordReader"):
        reason = "This extends one of Hadoop's readers, whose methods have all changed."
        work.refuse(cls.node, reason, "Hold that reader in a field instead.")
        return
    for method in (one for name in _OWN for one in cls.own_methods(name) if api.overrides(one) and one.node):
        assert method.node
        work.settle(method.node)
        is_alone = not any(other.node for other in overridden(method))
        if method.name == "getPos" and not _is_position_read(work):
            work.remove(method.node)
        elif is_alone:
            hooks.unmark(work, method.node)
    if not api.is_a(base, "RecordReader") and cls.body:
        if not all(tasks.definitions(cls, name) for name in _OWN[:3]):
            work.refuse(cls.node, "This reader leaves next, createKey or createValue to others.", "Declare all three.")
        names = [work.fresh_name(name, cls.node) for name in ("currentKey", "currentValue")]
        work.editor.add_member(cls.body, fill(_BRIDGE, *map(spelled, _record_types(cls.this)), *names))


def _is_position_read(work: Work) -> bool:
    calls = (call for call in work.all("method_invocation") if called(call) == "getPos")
    return any(
        api.is_a(method.owner, "RecordReader") and ((around := work.method_at(call)) is None or around.name != "getPos")
        for call in calls
        if (method := work.method(call))
    )


def _is_result(work: Work, node: Node) -> bool:
    """Whether Hadoop is handed this reader, and so will open it."""
    target = work.destination(work.whole(node))
    return isinstance(target, Method) and target in work.reshaped


def _check_result(work: Work, result: Node) -> None:
    cls, value = work.class_of(bare(result)), bare(result)
    if value.type == "object_creation_expression" or called(value) == "getRecordReader" or (cls and cls.unit):
        return
    if not all((made := work.class_of(one)) and made.unit for one in work.sources(result)):
        reason = "Hadoop now opens the reader that is returned, and this one may be open already."
        work.refuse(result, reason, "Return a new reader, or one of your own that holds it.")


def _port_call(work: Work, call: Node, method: Method) -> None:
    owner = receiver(call)
    if method.name == CONSTRUCTOR and api.short(method.owner) in _OPENED_HERE:
        _port_creation(work, call, method)
    elif owner and method.name in _OWN[:3] and _may_be_own(work, owner):
        reason = (
            f"{work.quote(owner)} may be a reader of your own or one of Hadoop's, and they are now read differently."
        )
        work.refuse(call, reason, "Declare it with its own class.")
    elif owner and method.name == "next":
        name = work.define("readInto", _READ_INTO, call)
        work.rewrite(call, fill("#0(#1, #2, #3)", name, owner, *arguments(call)), api.INTERRUPTED)
    elif owner and method.name in ("createKey", "createValue"):
        _port_maker(work, call, _record_types(work.type(owner))[method.name == "createValue"])


def _may_be_own(work: Work, reader: Node) -> bool:
    """The user's readers are not opened where they are made, so they cannot be read through the new methods."""
    return any((cls := work.class_of(one)) is not None and cls.unit is not None for one in work.sources(reader))


def _port_maker(work: Work, call: Node, made: Type) -> None:
    cls: Class | None = made.cls if isinstance(made, Declared) else None
    if cls and cls.is_a("org.apache.hadoop.io.Writable") and "abstract" not in cls.modifiers:
        work.substitute(call, fill("#0.get()" if cls.simple_name == "NullWritable" else "new #0()", cls))
    else:
        reason = f"A new reader makes no empty records, and the class of {work.quote(call)} is not known here."
        work.refuse(call, reason, "Give the reader's type arguments, or make the object with `new`.")


def _port_creation(work: Work, call: Node, method: Method) -> None:
    given, kinds = arguments(call), [str(one).rpartition(".")[2] for one in method.parameters]
    if (
        kinds[:2] != ["Configuration", "FileSplit"]
        or call.type != "object_creation_expression"
        or child(call, "class_body")
    ):
        work.refuse(call, "The new reader can only be opened on a split.", "Use a LineReader for a stream.")
        return
    conf, split, *rest = given
    kept: list[Piece] = [conf] if api.short(method.owner) == "KeyValueLineRecordReader" else [*rest]
    made = fill("new #0(#1)", field(call, "type"), joined(", ", kept))
    around = work.method_at(call)
    is_given = around and work.is_task_conf(conf) and work.variable(work.resolved(split)) is work.parameters(around)[0]
    work.settle(call)
    if not _is_result(work, call):
        work.editor.replace(call, fill("#0(#1, #2, #3)", work.define("opened", _OPENED, call), made, split, conf))
        work.throws(call, api.IO_EXCEPTION, api.INTERRUPTED)
    elif is_given:
        work.editor.replace(call, made)
        work.drop(*(one for one in given if one not in kept))
    else:
        reason = "Hadoop now opens this reader on the task's own split and configuration."
        work.refuse(call, reason, "Return a reader of your own that holds it.")


def _open_from_format(work: Work, call: Node) -> None:
    split, conf, _ = arguments(call)
    if bare(split).type == "identifier" and work.is_task_conf(conf) and (context := work.context_at(call)):
        name = work.define("opened", _OPENED, call)
        work.editor.wrap(call, "#1(#0, #2, #3.getConfiguration())", name, split, context.name)
    else:
        work.refuse(call, "This reader must now be opened with its split.", "Give it a split that a variable holds.")
