"""Hooks get their new names and parameters: `configure(JobConf job)` becomes `setup(Context context)`."""

from attrs import evolve
from tree_sitter import Node

from mrport.port.java.code import body_of, parameter_nodes
from mrport.port.java.members import find_methods
from mrport.port.java.model import Class, Declared, Method
from mrport.port.java.syntax import child, field, name_of, parts, text, walk
from mrport.port.java.upgrade import api, tasks
from mrport.port.java.upgrade.editor import Piece, fill, joined
from mrport.port.java.upgrade.work import CONTEXT, KEPT, Context, Hook, Work

CONF = "$Configuration #1 = #0.getConfiguration();"
_FILES = "$FileSystem #1 = $FileSystem.get(#0.getConfiguration());"
_OWN_FILES = "$FileSystem #1 = #2.getFileSystem(#0.getConfiguration());"
_PART = '$String #1 = $String.format($Locale.ROOT, "part-%05d", #0.getTaskAttemptID().getTaskID().getId());'
_HINT = 'int #1 = #0.getConfiguration().getInt("mapreduce.job.maps", 1);'
_TASK, _ATTEMPT, _JOB = "TaskInputOutputContext", "TaskAttemptContext", "JobContext"

OF_TASKS = {
    "configure": Hook("setup", _TASK, (CONF,)),
    "close": Hook("cleanup", _TASK, ()),
    "map": Hook("map", _TASK, (KEPT, KEPT, CONTEXT, CONTEXT)),
    "reduce": Hook("reduce", _TASK, (KEPT, KEPT, CONTEXT, CONTEXT)),
    "run": Hook("run", _TASK, (CONTEXT, CONTEXT, CONTEXT)),
}
OF_FORMATS = {
    "getRecordReader": Hook("createRecordReader", _ATTEMPT, (KEPT, CONF, CONTEXT)),
    "getSplits": Hook("getSplits", _JOB, (CONF, _HINT)),
    "listStatus": Hook("listStatus", _JOB, (CONF,)),
    "isSplitable": Hook("isSplitable", _JOB, (_OWN_FILES, KEPT)),
    "getRecordWriter": Hook("getRecordWriter", _ATTEMPT, (_FILES, CONF, _PART, CONTEXT)),
    "checkOutputSpecs": Hook("checkOutputSpecs", _JOB, (_FILES, CONF)),
}


def apply(work: Work) -> None:
    for method in work.methods:
        if method.node and (hook := hook_of(work, method)):
            _reshape(work, method, method.node, hook)


def hook_of(work: Work, method: Method) -> Hook | None:
    """For a method of the user's, or of the old API."""
    family = work.families.get(method.owner)
    if family and family.roles:
        return OF_TASKS.get(method.name) if tasks.is_hook(method) else None
    if api.is_old(method.owner) and (tasks.roles(method.owner) or api.short(method.owner) == "MapReduceBase"):
        return OF_TASKS.get(method.name)
    is_of_format = api.is_a(method.owner, "InputFormat", "OutputFormat") and "static" not in method.modifiers
    hook = OF_FORMATS.get(method.name) if is_of_format and (api.member(method) or api.overrides(method)) else None
    return hook and evolve(hook, throws=_allowed(method.owner, hook))


def _allowed(cls: Class, hook: Hook) -> tuple[str, ...]:
    """What the hook that will be overridden throws. The new TextInputFormat's, for one, throws nothing."""
    bases = filter(None, (api.counterpart(owner) for owner in cls.lineage if api.is_old(owner)))
    found = (one.method for base in bases for one in find_methods(base.raw, hook.name))
    return next((tuple(api.checked(method)) for method in found), hook.throws)


def override_mark(declaration: Node) -> Node | None:
    marks = (node for node in parts(child(declaration, "modifiers")) if node.type == "marker_annotation")
    return next((mark for mark in marks if name_of(mark) in ("Override", "java.lang.Override")), None)


def unmark(work: Work, declaration: Node) -> None:
    """Take `@Override` from a method that no longer overrides anything."""
    if mark := override_mark(declaration):
        work.editor.remove(mark if mark.next_sibling else work.parent(mark))


def _reshape(work: Work, method: Method, node: Node, hook: Hook) -> None:
    editor, is_hosted = work.editor, work.families[method.owner].is_hosted
    context = work.contexts[method] = Context(work.fresh_name("context", node), hook.kind)
    work.reshaped[method] = hook
    work.settle(node)
    editor.replace(field(node, "name"), hook.name)
    if is_hosted:
        unmark(work, node)
    elif not override_mark(node):  # With it, a hook that would never run does not compile.
        editor.wrap(node, "@Override\n#0" if work.starts_line(node) else "@Override #0")
    declared = fill("#0 #1", _context_type(work, method, hook, is_hosted), context.name)
    gone = [one for one, role in zip(parameter_nodes(method), hook.parameters, strict=True) if role != KEPT]
    if not gone:
        editor.replace(field(node, "parameters"), fill("(#0)", declared))
        return
    editor.replace(gone[0], fill("final #0", declared) if "final" in text(gone[0]).split() else declared)
    work.drop(gone[0])
    for other in gone[1:]:
        work.remove(other)
    for variable, role in zip(work.parameters(method), hook.parameters, strict=True):
        if role == CONF:
            work.task_confs.add(variable)
        elif role == CONTEXT and not api.is_type(variable.type, "RecordReader"):
            work.context_variables[variable] = context


def _context_type(work: Work, method: Method, hook: Hook, is_hosted: bool) -> Piece:
    if hook.kind != _TASK:
        return api.named(hook.kind)
    collector = next((one for one in method.parameters if api.is_type(one, "OutputCollector")), None)
    is_raw = isinstance(collector, Declared) and not collector.arguments
    if not is_hosted:
        role = api.named("Reducer" if api.is_a(method.owner, "Reducer") else "Mapper")
        return fill("#0.Context", role) if is_raw else "Context"
    if is_raw:
        return api.named(_TASK)
    written: list[Piece] = [*parts(next(walk(parameter_nodes(method)[-2], "type_arguments")))] if collector else []
    return fill(f"${_TASK}<?, ?, #0>", joined(", ", written or ["?", "?"]))


def finish(work: Work) -> None:
    """Give the body what it still uses of the parameters that have gone."""
    for variable, context in work.context_variables.items():
        for store in work.stores(variable):
            reason = f"{variable.name} is given another value, and it is now the context."
            work.refuse(store, reason, "Use a second variable.")
        for use in filter(work.is_open, work.uses(variable)):
            work.editor.replace(use, context.name)
    for method, hook in work.reshaped.items():
        body, taken = body_of(method), work.parameters(method)
        for variable, role in reversed(list(zip(taken, hook.parameters, strict=True))):
            if body and role not in (KEPT, CONTEXT) and not all(map(work.is_dropped, work.uses(variable))):
                line = fill(role, work.contexts[method].name, variable.name, taken[-1].name)
                work.editor.begin(body, line, foremost=True)
                work.throws(body, *[api.IO_EXCEPTION] * (role in (_FILES, _OWN_FILES)))
