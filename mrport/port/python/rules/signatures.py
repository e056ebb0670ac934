"""Hooks get their new names and parameters: `configure(self, job)` becomes `setup(self, context)`."""

from collections.abc import Sequence
from typing import Any

import libcst as cst

from mrport.port.python import layout, members
from mrport.port.python.hooks import CLEANUP, CONTEXT, FILE_SYSTEM, PART_NAME, SET_CONF, SPLIT_HINT, Hook
from mrport.port.python.program import Program
from mrport.port.python.scopes import Variable
from mrport.port.python.syntax import Function, is_decorated, parameters
from mrport.port.python.values import TASK_CONF, TASK_READER

_SAME_AS_CONTEXT = ("OutputCollector", "Reporter", TASK_READER)
_DERIVED = {
    TASK_CONF: "{name} = {context}.get_configuration()",
    FILE_SYSTEM: "{name} = $FileSystem.get({context}.get_configuration())",
    SPLIT_HINT: "{name} = 1  # The hint that a local run gave the old API.",
    PART_NAME: '{name} = f"part-{{{context}.get_task_attempt_id().get_task_id().get_id():05}}"',
}
_ROLES = {"Mapper": "Mapper", "MapRunnable": "Mapper", "Reducer": "Reducer"}
_CONTEXT_TYPES = {
    **dict.fromkeys(["get_splits", "is_splitable", "list_status", "check_output_specs"], "JobContext"),
    **dict.fromkeys(["create_record_reader", "get_record_writer", "close"], "TaskAttemptContext"),
}


def apply(program: Program) -> None:
    for function in [each for each in program.flow.hooks if _is_needless(program, each)]:
        program.editor(function).remove(function)
        program.settle(function)
        del program.flow.hooks[function]
    for function, hooks in program.flow.hooks.items():
        if len(hooks) > 1 and function not in program.flow.wrappers:
            names = " and ".join(sorted({hook.new_name for hook in hooks}))
            program.refuse(function, f"This one method would have to become {names}.", "Give each role its own.")
        elif hooks:
            _port(program, function, next(iter(hooks)))
    for cls in program.hierarchy.bases:
        for hook in program.hierarchy.hooks(cls):
            for base in program.hierarchy.own(cls):
                variable = members.declared(program.flow, base, hook.old_name)
                if (
                    variable
                    and not program.settled.issuperset(variable.stores or [base])
                    and _is_own(program, variable, hook)
                ):
                    program.editor(base).rename(variable, hook.new_name)


def _is_needless(program: Program, function: Function) -> bool:
    """Java made a partitioner define `configure`, so many have an empty one."""
    if not isinstance(function, cst.FunctionDef) or list(program.flow.hooks[function]) != [SET_CONF]:
        return False
    is_alone = all(
        len(members.definitions(program.flow, cls, "configure")) == 1 for cls in program.flow.hook_classes[function]
    )
    is_empty = program.editor(function).render(function.body).strip() in ("pass", "...")
    return is_empty and is_alone and function.name.value == "configure" and function not in program.flow.callers


def _is_own(program: Program, variable: Variable, hook: Hook) -> bool:
    functions = [getattr(value, "node", None) for value in program.of(variable)]
    if variable.stores and not any(function in program.flow.hooks for function in functions):
        reason = f"It is not clear which function `{variable.name}` is."
        program.refuse(variable.stores[0], reason, "Define it with `def`.")
    return any(hook in program.flow.hooks.get(function, ()) for function in functions)  # type: ignore[arg-type]


def own_parameters(function: Function) -> list[cst.Param]:
    return parameters(function)[not is_decorated(function, "staticmethod") :]


def _dropped(program: Program, function: Function, hook: Hook) -> list[tuple[Variable, str]]:
    pairs = enumerate(zip(own_parameters(function), hook.kinds, strict=False))
    return [
        (program.flow.variable(each.name), kind) for place, (each, kind) in pairs if place not in hook.new_parameters
    ]


def _port(program: Program, function: Function, hook: Hook) -> None:
    editor, old = program.editor(function), own_parameters(function)
    rest = function.params.star_arg
    uses = program.flow.variable(rest.name).loads if isinstance(rest, cst.Param) else None
    is_short = len(old) < len(hook.kinds)
    if uses and (is_short or not hook.kinds):
        is_passed_on = all(getattr(program.parent(use), "star", "") == "*" for use in uses)
        if _dropped(program, function, hook) or not is_passed_on:
            program.refuse(function, f"The arguments of {hook.old_name} are picked out of a tuple.", "Name each one.")
        return
    if (is_short and uses is None) or any(not each.default for each in old[len(hook.kinds) :]):
        reason = f"The old API calls {hook.old_name} with {len(hook.kinds)} arguments, which this does not take."
        program.refuse(function, reason, "Make the job run before porting it.")
        return
    if hook is SET_CONF:
        _keep_conf(program, function)
        return
    dropped = _dropped(program, function, hook)
    merged = [variable for variable, kind in dropped if kind in _SAME_AS_CONTEXT and len(variable.stores) == 1]
    context = program.contexts[function] = editor.fresh(["context", "ctx"], function, merged)
    for variable, kind in dropped:
        program.settle(program.parent(variable.stores[0]))
        if variable in merged:
            editor.rename(variable, context)
        elif kind == TASK_CONF and len(variable.stores) == 1:
            program.task_confs[variable] = context
    is_typed = any(each.annotation for each in old) or (hook is CLEANUP and _is_typed(function))
    annotation = _context_type(program, function, hook) if is_typed else None
    added = cst.Param(cst.Name(context), cst.Annotation(editor.expression(annotation)) if annotation else None)
    skipped = len(parameters(function)) - len(old)
    plan = [*range(skipped), *(added if new == CONTEXT else int(new) + skipped for new in hook.new_parameters)]
    set_parameters(program, function, [*plan, *range(skipped + len(hook.kinds), skipped + len(old))], is_short)


def _context_type(program: Program, function: Function, hook: Hook) -> str:
    """Only a mapper's context has a split. A hook that mappers and reducers share gets what both contexts have."""
    editor = program.editor(function)
    roles = {
        role
        for cls in program.flow.hook_classes[function]
        for old, role in _ROLES.items()
        if old in hook.owners and program.hierarchy.is_a(cls, old)
    }
    if len(roles) == 1:
        return f"{editor.api(*roles)}.Context"
    return editor.api(_CONTEXT_TYPES.get(hook.new_name, "Context"))


def _is_typed(function: Function) -> bool:
    return isinstance(function, cst.FunctionDef) and function.returns is not None


def set_parameters(program: Program, function: Function, plan: Sequence[int | cst.Param], unstar: bool = False) -> None:
    """Give a function new positional parameters. Old ones are named by their place."""
    editor = program.editor(function)

    def change(old: cst.Parameters) -> cst.Parameters:
        before = [*old.posonly_params, *old.params]
        picked = [before[each] if isinstance(each, int) else each for each in plan if not _is_past(each, before)]
        new = layout.respaced(before, picked)
        if unstar and not old.star_kwarg and not old.kwonly_params:
            new[-1] = new[-1].with_changes(comma=cst.MaybeSentinel.DEFAULT)
            old = old.with_changes(star_arg=cst.MaybeSentinel.DEFAULT)
        split = len(new) if not old.params and old.posonly_params else min(len(old.posonly_params), len(new))
        return old.with_changes(posonly_params=new[:split], params=new[split:])

    editor.edit(function.params, change)
    if isinstance(function, cst.FunctionDef):
        editor.edit(function, lambda new: layout.tidy_signature(new, function, editor))


def _is_past(entry: Any, parameters: Sequence[cst.Param]) -> bool:
    return isinstance(entry, int) and entry >= len(parameters)


def _keep_conf(program: Program, function: Function) -> None:
    """`set_conf` takes the configuration itself, and must leave it for `get_conf` if the class had that."""
    editor, variable = program.editor(function), program.flow.variable(own_parameters(function)[0].name)
    name = _conf_name(program, function, variable)
    editor.rename(variable, name)
    classes = program.flow.hook_classes[function]
    if isinstance(function, cst.FunctionDef) and any(program.hierarchy.is_a(cls, "Configurable") for cls in classes):
        editor.begin(function, lambda: f"super().set_conf({name})")


def _conf_name(program: Program, function: Function, variable: Variable) -> str:
    is_misleading = variable.name in ("job", "job_conf", "jobconf")
    return (
        program.editor(function).fresh(["conf", variable.name], function, [variable])
        if is_misleading
        else variable.name
    )


def finish(program: Program) -> None:
    """Supply the dropped parameters that the ported code still uses."""
    for function, context in program.contexts.items():
        hook = next(iter(program.flow.hooks[function]))  # type: ignore[index]
        assert isinstance(function, Function)
        for variable, kind in reversed(_dropped(program, function, hook)):
            if kind not in _SAME_AS_CONTEXT or len(variable.stores) > 1:
                _supply(program, function, variable, kind, context)


def _supply(program: Program, function: Function, variable: Variable, kind: str, context: str) -> None:
    editor, uses = program.editor(function), [use for use in variable.loads if use not in program.settled]
    if not uses:
        return
    if variable in program.task_confs and (len(uses) == 1 or isinstance(function, cst.Lambda)):
        for use in uses:
            editor.replace(use, lambda: f"{context}.get_configuration()")
    elif isinstance(function, cst.FunctionDef):
        name = _conf_name(program, function, variable) if kind == TASK_CONF else variable.name
        editor.rename(variable, name)
        template = _DERIVED.get(kind, "{name} = {context}")
        if kind == PART_NAME and any(program.calls_of("MultipleOutputs", "add_named_output")):
            template = (
                "{name} = $FileOutputFormat.get_unique_file({context}, $FileOutputFormat.get_output_name({context}))"
            )
        editor.begin(function, editor.fill(template, name=lambda: name, context=lambda: context))
    else:
        program.refuse(function, f"This lambda uses `{variable.name}`, which is no longer passed.", "Use `def`.")
