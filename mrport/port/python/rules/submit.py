"""Submitting a job. JobClient raised if it failed, and took a copy, so that one JobConf could be run many times."""

import libcst as cst

from mrport.port.python import layout
from mrport.port.python.editor import Code
from mrport.port.python.program import Program
from mrport.port.python.rules import old_names
from mrport.port.python.rules.confs import to_conf
from mrport.port.python.scopes import Variable
from mrport.port.python.source import Source
from mrport.port.python.syntax import called_name, statements
from mrport.port.python.values import CLIENT, NONE, RESULT, Api, Callee

_COPY = "{job} = $Job.get_instance({conf})  # A Job can be run only once."
_UNSET = '{job}.get_configuration().unset("{key}")'
_WHY = "# A failed job must still stop the driver."
_ENDINGS = {
    "run_job": f"{_WHY}\nif not {{job}}.wait_for_completion(True):\n\traise $IOException({{why}})",
    "submit_job": "{job}.submit()",
}
_FILTERING = ("TaskStatusFilter", "get_task_output_filter", "set_task_output_filter")
_REPEATING = (cst.For, cst.While, cst.Lambda, cst.ListComp, cst.SetComp, cst.DictComp, cst.GeneratorExp)


def apply(program: Program) -> None:
    for source in program.sources:
        for method in _ENDINGS:
            uses = [node for node in source.all(cst.Attribute) if _is_method(program, node, method)]
            if uses:
                _port(program, source, method, uses)
    for call in program.calls_of("JobClient", "monitor_and_print_job"):
        editor = program.editor(call)
        program.settle(call.func, call.args[0])
        editor.replace(call, editor.fill("{0}.monitor_and_print_job()", editor.operand(call.args[-1].value)))
    for call in program.calls_of("JobClient", "get_job"):
        if _only_refreshes(program, call):
            program.settle(program.parent(call))
            program.editor(call).remove(program.parent(call))
    _port_output_filters(program)
    _drop_clients(program)


def _only_refreshes(program: Program, call: cst.Call) -> bool:
    """Whether it is `running = client.get_job(job_id)`, with the ID taken from `running` just after its one submit."""
    source = program.source(call)
    match program.parent(call), call.args:
        case cst.Assign([cst.AssignTarget(cst.Name() as target)]), [cst.Arg(cst.Name() as given)]:
            running, job_id = source.variables[target], source.variables[given]
        case _:
            return False
    feeds = [each for each in program.flow.feeds[running] if each is not call and program.of(each) != {NONE}]
    match feeds, list(program.flow.feeds[job_id]):
        case [cst.Call() as submit], [cst.Call(cst.Attribute(owner, cst.Name("get_id"))) as asked]:
            block = source.enclosing(submit, cst.IndentedBlock)
            is_next = block is source.enclosing(asked, cst.IndentedBlock) and source.order[submit] < source.order[asked]
            is_inside = block is not None and source.within(call, block) and source.order[asked] < source.order[call]
            return (
                is_next and is_inside and called_name(submit) == "submit_job" and source.variables.get(owner) is running
            )
    return False


def _port_output_filters(program: Program) -> None:
    """Job has the same static members, which take a Configuration."""
    for node in program.all(cst.Attribute):
        if node.attr.value in _FILTERING and program.of(node.value) == {Api("JobClient")}:
            program.editor(node).replace(node.value, program.editor(node).fill("$Job"))
            program.settle(node)
            if isinstance(constant := program.parent(node), cst.Attribute):
                program.settle(constant)
            elif (call := program.source(node).call_of(node)) and call.args:
                program.settled.add(call)
                if program.is_job(call.args[0].value):
                    to_conf(program, call.args[0].value)


def _is_method(program: Program, node: cst.Attribute, method: str) -> bool:
    return (
        node.attr.value == method and ("JobClient", method) in program.api_members(node) and node not in program.settled
    )


def _port(program: Program, source: Source, method: str, uses: list[cst.Attribute]) -> None:
    editor = program.editors[source]
    calls = [source.call_of(node) for node in uses]
    program.settle(*uses)
    jobs = [call.args[0].value if call and len(call.args) == 1 and not call.args[0].star else None for call in calls]
    for call, job in zip(calls, jobs, strict=True):
        if call and (job is None or not program.is_job(job)):
            reason = f"It is not clear that {method} is given a JobConf here, and nothing but a JobConf."
            program.refuse(call, reason, "Keep it in a variable of its own, or annotate the parameter that brings it.")
            return
    if not program.keeps_part_names:
        program.note(uses[0], "Output files are now named part-r-00000, or part-m-00000 by a job with no reducers.")
    copies = not all(job and _is_last_use(program, job, set()) for job in jobs)
    renamer = program.keeps_part_names and editor.define("restore_part_names", old_names.RENAME, uses[0])
    if not copies and not renamer and len(uses) == 1 and calls[0] and _inline(program, calls[0], method):
        return
    is_typed = any(function.returns for function in source.all(cst.FunctionDef))
    header = "def {name}(job: $Job) -> $Job:" if is_typed else "def {name}(job):"
    body = "\n".join([_steps(program, method, "job", copies), *[f"{renamer}(job)"] * bool(renamer), "return job"])
    name = editor.define(method, f"{header}\n{body}".replace("\n", "\n\t"), uses[0])
    for node in uses:
        editor.replace(node, lambda: name)
    for call in filter(None, calls):
        editor.edit(call.args[0], lambda arg: arg.with_changes(keyword=None, equal=cst.MaybeSentinel.DEFAULT))
        program.settled.add(call)


def _steps(program: Program, method: str, job: str, copies: bool) -> str:
    # Java's catch gets Hadoop's own words.
    is_shown = not program.is_translated and any(handler.name for handler in program.all(cst.ExceptHandler))
    why = f'f"Job failed!\\n{{{{{job}.get_failure_info()}}}}"' if is_shown else '"Job failed!"'
    lines = [_COPY.format(job=job, conf=f"{job}.get_configuration()")] * copies
    lines += ["# The old API ignored this setting."] * bool(program.ignored_keys)
    lines += [_UNSET.format(job=job, key=key) for key in sorted(program.ignored_keys)]
    return "\n".join([*lines, _ENDINGS[method].format(job=job, why=why)])


def _inline(program: Program, call: cst.Call, method: str) -> bool:
    """Write the steps in place, if the call is all of its statement."""
    editor, statement, job = program.editor(call), program.parent(call), call.args[0].value
    if not isinstance(job, cst.Name) or not isinstance(statement, (cst.Expr, cst.Assign, cst.AnnAssign, cst.Return)):
        return False
    block = program.source(call).enclosing(call, cst.IndentedBlock)
    branch = program.parent(block) if block and len(block.body) == 1 else None
    if (
        isinstance(branch, (cst.If, cst.Else))
        and "__main__" not in editor.render(branch)
        and isinstance(statement, cst.Expr)
    ):
        return False  # Linters would ask for the two ifs to be merged.
    steps: Code = editor.fill(_steps(program, method, "{0}", False), editor.code(job))
    program.settled.add(call)
    result = _sole_variable(program, statement)
    variable = program.flow.variable(job)
    if isinstance(statement, cst.Expr):
        editor.replace_statement(statement, steps)
    elif result and result.scope is variable.scope and len(variable.stores) == 1 and result is not variable:
        editor.replace_statement(statement, steps)
        program.settle(*(each for each in [getattr(statement, "annotation", None)] if each))
        editor.leaving.append(result)
        for use in result.loads:
            editor.replace(use, editor.code(job))
    else:
        editor.insert_before(statement, steps)
        editor.replace(call, editor.code(job))
    return True


def _sole_variable(program: Program, statement: cst.CSTNode) -> Variable | None:
    """The variable that a statement, and no other, assigns."""
    match statement:
        case cst.Assign(targets=[cst.AssignTarget(cst.Name() as name)]) | cst.AnnAssign(cst.Name() as name):
            variable = program.flow.variable(name)
            is_private = not variable.shared and not isinstance(variable.scope.node, cst.ClassDef)
            return variable if len(variable.stores) == 1 and is_private else None
    return None


def _is_last_use(program: Program, node: cst.CSTNode, seen: set[cst.CSTNode]) -> bool:
    """Whether an expression gives a JobConf that was made for this one use, and that nothing changes afterwards."""
    if node in seen:
        return False
    seen = seen | {node}
    if isinstance(node, cst.Call):
        return bool(program.of(node.func)) and all(_makes_job(program, each, seen) for each in program.of(node.func))
    if not isinstance(node, cst.Name):
        return False
    source, variable = program.source(node), program.flow.variable(node)
    if variable.shared or isinstance(variable.scope.node, cst.ClassDef) or not variable.stores:
        return False
    loops = [outer for outer in source.ancestors(node) if isinstance(outer, _REPEATING)]
    if not all(
        source.within(store, loop) and _is_unconditional(source, store, loop)
        for store in variable.stores
        for loop in loops[:1]
    ):
        return False
    others = [use for use in variable.loads if use is not node]
    if source.scopes[node] is not variable.scope or not all(_is_harmless(program, use, node) for use in others):
        return False
    feeds = program.flow.feeds[variable]
    is_followed = all(
        isinstance(source.parents[s], (cst.AssignTarget, cst.AnnAssign, cst.Param)) for s in variable.stores
    )
    is_followed = is_followed and variable.scope.node not in program.flow.indirect
    return is_followed and bool(feeds) and all(_is_last_use(program, feed, seen) for feed in feeds)


def _is_unconditional(source: Source, store: cst.CSTNode, loop: cst.CSTNode) -> bool:
    return source.enclosing(store, cst.IndentedBlock) is getattr(loop, "body", None)


def _makes_job(program: Program, callee: object, seen: set[cst.CSTNode]) -> bool:
    if not isinstance(callee, Callee):
        return callee == Api("JobConf")
    results = program.flow.feeds[callee.node, RESULT]
    is_cached = any("cache" in program.editor(each).render(each) for each in getattr(callee.node, "decorators", ()))
    return bool(results) and not is_cached and all(_is_last_use(program, result, seen) for result in results)


def _is_harmless(program: Program, use: cst.Name, last: cst.CSTNode) -> bool:
    """Another use of a job's variable may define the job beforehand, or read it at any time."""
    source, parent = program.source(use), program.parent(use)
    call = source.call_of(parent) if isinstance(parent, cst.Attribute) else program.parent(parent)
    if not isinstance(call, cst.Call):
        return False
    name = called_name(call) or ""
    if name == "get_file_system" or (program.api_members(call.func) and name.startswith(("get", "monitor"))):
        return True
    if source.order[use] > source.order[last] or source.scopes[use] is not source.scopes[last] or name in _ENDINGS:
        return False
    helpers = [each.node for each in program.of(call.func) if isinstance(each, Callee)]
    return isinstance(parent, cst.Attribute) or all(_only_defines(program, each, use) for each in helpers)


def _only_defines(program: Program, function: cst.CSTNode, argument: cst.CSTNode) -> bool:
    """Whether a helper neither submits nor keeps the job that it is given."""
    scope = program.source(function).inner[function]
    given = [each for each in scope.variables.values() if argument in program.flow.feeds.get(each, ())]
    calls = [program.parent(program.parent(use)) for variable in given for use in variable.loads]
    return bool(given) and all(
        isinstance(call, cst.Call) and program.api_members(call.func) and called_name(call) not in _ENDINGS
        for call in calls
    )


def _drop_finally(program: Program, statement: cst.CSTNode) -> None:
    """A `try` that was only there to close the client."""
    block = program.source(statement).enclosing(statement, cst.Try)
    if block and block.finalbody and statements(block.finalbody.body) == [statement]:
        bare = not block.handlers
        program.editor(block).edit(block, lambda old: _body_of(old) if bare else old.with_changes(finalbody=None))


def _body_of(block: cst.With | cst.Try) -> list[cst.CSTNode]:
    return [*block.leading_lines, *layout.as_block(block.body).body]


def _drop_clients(program: Program) -> None:
    """With its submissions gone, a JobClient is only made, configured and closed."""
    for block in program.all(cst.With):
        if len(block.items) == 1 and program.of(block.items[0].item) == {CLIENT}:
            program.settle(block.items[0])
            program.editor(block).edit(block, _body_of)
    for node in [*program.all(cst.Call), *program.all(cst.Name), *program.all(cst.Attribute)]:
        if CLIENT not in program.of(node) or node in program.settled or program.source(node).is_target(node):
            continue
        statement = program.source(node).statement(node)
        is_made = isinstance(statement, (cst.Assign, cst.AnnAssign)) and statement.value is node
        is_made = is_made and program.of(node) == {CLIENT} and isinstance(node, cst.Call)
        call = statement.value if isinstance(statement, cst.Expr) else None
        if is_made or (
            called_name(call) in ("set_conf", "init", "close") and program.parent(program.parent(node)) is call
        ):
            program.settle(statement)
            program.editor(statement).remove(statement)
            _drop_finally(program, statement)
        elif not isinstance(program.parent(node), cst.Attribute):  # The table has a remedy for each method.
            program.refuse(
                node, f"{program.quote(node)} is a JobClient, and the new API has none.", "Ask the Job instead."
            )
