"""Outside a task, `configure` becomes Configurable's `setConf`, which is all that the new API calls."""

from tree_sitter import Node

from mrport.port.java.code import body_of, called, receiver
from mrport.port.java.declarations import SourceClass
from mrport.port.java.members import overridden
from mrport.port.java.model import Method
from mrport.port.java.syntax import field, parts
from mrport.port.java.upgrade import api, tasks
from mrport.port.java.upgrade.editor import fill
from mrport.port.java.upgrade.rules import bases, hooks
from mrport.port.java.upgrade.work import Work

_CONFIGURABLE = "org.apache.hadoop.conf.Configurable"
_GETTER = "private $Configuration #0;\n\n@Override\npublic $Configuration getConf() {\n\treturn #0;\n}"


def apply(work: Work) -> None:
    for cls in work.classes:
        if api.is_a(cls, "JobConfigurable") and not work.families[cls].roles:
            for method in (one for one in cls.own_methods("configure") if tasks.is_hook(one)):
                _port(work, cls, method)
            for method in cls.own_methods("close"):
                if method.node and api.overrides(method) == {"MapReduceBase#close"}:
                    hooks.unmark(work, method.node)
            if any(not api.overrides(method) for method in tasks.definitions(cls, "configure")):
                reason = "This class inherits configure from one that is not JobConfigurable."
                work.refuse(cls.node, reason, "Make that one implement JobConfigurable.")
    for call in work.all("method_invocation"):
        if called(call) in ("configure", "close") and (callee := work.method(call)) and api.is_old(callee.owner):
            _port_call(work, call, callee)


def _port_call(work: Work, call: Node, method: Method) -> None:
    owner, statement, cls = receiver(call), work.statement(call), work.class_at(call)
    new, is_in_task = api.counterpart(method.owner), cls is not None and bool(work.families[cls].roles)
    if method.name == "configure" and new and new.is_a(_CONFIGURABLE):
        work.editor.replace(field(call, "name"), "setConf")
        work.settle(call)
    elif owner and owner.type == "super" and statement and not is_in_task and _does_nothing_now(method):
        work.remove(statement)


def _does_nothing_now(method: Method) -> bool:
    return api.is_a(method.owner, "MapReduceBase", "TextInputFormat", "KeyValueTextInputFormat", "lib.HashPartitioner")


def _port(work: Work, cls: SourceClass, method: Method) -> None:
    node, body = method.node, body_of(method)
    assert node
    inherited = [other for other in overridden(method) if other.node]
    if body and not parts(body) and not (inherited or work.overriders(method) or work.callers(method)):
        work.remove(node)
        return
    library = [api.counterpart(owner) for owner in cls.lineage if api.is_old(owner) and owner.kind == "class"]
    is_ready = bool(inherited) or any(one and one.is_a(_CONFIGURABLE) for one in library)
    if any(owner.unit and owner.own_methods("setConf") for owner in cls.lineage) or not body:
        reason = "The new API calls only setConf, and this configure cannot take that name."
        work.refuse(node, reason, "Make one method of the two, with a body.")
        return
    (job,) = work.parameters(method)
    work.task_confs.add(job)
    work.settle(node)
    for named in (node, *work.callers(method)):
        work.editor.replace(field(named, "name"), "setConf")
    if cls.is_a(_CONFIGURABLE) and not is_ready:
        # Configured's constructor calls setConf with null.
        work.editor.begin(body, fill("super.setConf(#0);\nif (#0 == null) {\n\treturn;\n}", job.name))
    elif not is_ready and cls.body:
        name = work.fresh_name("configuration", cls.node)
        work.editor.begin(body, fill("#0 = #1;", name, job.name))
        work.editor.add_member(cls.body, fill(_GETTER, name))
        bases.implement(work, cls, "Configurable")
