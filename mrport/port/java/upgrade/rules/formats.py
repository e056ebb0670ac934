"""The user's own formats: splits and files come in lists now, and an output format chooses the committer."""

from tree_sitter import Node

from mrport.port.java.code import bare, called
from mrport.port.java.model import Class
from mrport.port.java.syntax import arguments, field
from mrport.port.java.upgrade import api, tasks
from mrport.port.java.upgrade.editor import fill
from mrport.port.java.upgrade.rules.hooks import hook_of
from mrport.port.java.upgrade.work import Work

_COMMITTER = """@Override
public $OutputCommitter getOutputCommitter($TaskAttemptContext context) throws $IOException {
\treturn new $FileOutputCommitter($FileOutputFormat.getOutputPath(context), context);
}"""
_LISTED = {"getSplits": "InputSplit", "listStatus": "FileStatus"}
_WORK_FOLDER = "new $FileOutputCommitter($FileOutputFormat.getOutputPath(#0), #0).getWorkPath()"


def apply(work: Work) -> None:
    passed_on = set()
    for method, hook in work.reshaped.items():
        if hook.name in _LISTED and method.node:
            work.substitute(field(method.node, "type"), fill(f"$List<${_LISTED[hook.name]}>"))
            for result in work.returned(method):
                if called(bare(result)) == method.name:
                    passed_on.add(result)
                else:
                    work.editor.wrap(result, f"new $ArrayList<${_LISTED[hook.name]}>($Arrays.asList(#0))")
    for call in work.all("method_invocation"):
        callee = work.method(call)
        if callee and callee.name in _LISTED and hook_of(work, callee) and call not in passed_on:
            work.editor.wrap(call, f"#0.toArray(new ${_LISTED[callee.name]}[0])")
    for cls in work.classes:
        if api.is_a(cls, "OutputFormat") and not api.is_a(tasks.superclass(cls), "OutputFormat") and cls.body:
            work.editor.add_member(cls.body, fill(_COMMITTER))
    for call in work.calls_of(f"{api.OLD}.FileOutputFormat", "getTaskOutputPath", "getWorkOutputPath"):
        _port_work_path(work, call)


def names_its_files(output_format: Class | None) -> bool:
    """Such a format is still given the old name, `part-00000`."""
    return bool(tasks.definitions(output_format, "getRecordWriter")) or api.is_a(
        output_format, "lib.MultipleOutputFormat"
    )


def _port_work_path(work: Work, call: Node) -> None:
    conf, *name = arguments(call)
    context = work.context_at(call, "TaskAttemptContext", "TaskInputOutputContext")
    if context is None:
        work.refuse(call, "The task's own folder is now found from its context.", "Look it up in a hook.")
        return
    is_task = context.kind == "TaskInputOutputContext"
    folder = fill("$FileOutputFormat.getWorkOutputPath(#0)" if is_task else _WORK_FOLDER, context.name)
    thrown = [api.IO_EXCEPTION, *[api.INTERRUPTED] * is_task]
    work.rewrite(call, fill("new $Path(#0, #1)", folder, *name) if name else folder, *thrown)
    work.drop(conf)
