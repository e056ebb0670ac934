"""The reducer's key. In the old API it stays the first of its group, and changing it changes the group."""

import libcst as cst

from mrcore import settings
from mrcore.conf.keys import RENAMED
from mrport.port.python import api, comparators, members
from mrport.port.python.consumption import drained_by, is_after_draining
from mrport.port.python.jobs import COMBINER_GROUPING, GROUPING, SORT, Job
from mrport.port.python.program import Program
from mrport.port.python.rules.signatures import own_parameters
from mrport.port.python.syntax import CHANGING, Function, called_name, statements
from mrport.port.python.values import KEY, NONE, NOTHING, Api, Class, Obj, Outside, Values, objects, union

_WHY = "# The new API changes the key as it reads a group's values."
_FIRST_KEY = (
    f"def reduce(self, key, values, context):\n\t{_WHY}\n\tsuper().reduce($WritableUtils.clone(key), values, context)"
)
_SUBCLASS = "class {name}({0}):\n\t" + _FIRST_KEY.replace("\n", "\n\t")
_SPLIT = {"FieldSelectionMapReduce": "FieldSelectionReducer"}
_ROLES = {"set_reducer_class": GROUPING, "set_combiner_class": COMBINER_GROUPING}


def apply(program: Program) -> None:
    steady, moving = set[object](), set[object]()
    for job in program.jobs.values():
        for setter, grouping in _ROLES.items():
            moves = _key_moves(program, job, grouping)
            (moving if moves else steady).update(job.given(setter))
            if moves:
                _steady_built_ins(program, job, setter)
    # A reducer that is not named to a job here may be run by any job.
    is_open = any(job.is_vague for job in program.jobs.values()) or any(
        not program.of(node) or not all(isinstance(each, (Class, Api)) for each in program.of(node) - {NONE})
        for job in program.jobs.values()
        for setter in _ROLES
        for _, node in job.arguments(setter)
    )
    classes = [
        cls
        for cls in program.hierarchy.kinds_of("Reducer")
        if Class(cls) in moving or is_open or _is_loose(program, cls, steady)
    ]
    functions: dict[Function, None] = {}
    for cls in classes:
        own = members.definitions(program.flow, cls, "reduce", overridden=False)
        functions |= dict.fromkeys(own)
        if not own and Class(cls) in moving:
            program.editor(cls).add_methods(cls, program.editor(cls).fill(_FIRST_KEY))
    for function in functions:
        _copy_key(program, function)
    _check_writes(program)


def _is_loose(program: Program, cls: cst.ClassDef, steady: set[object]) -> bool:
    return not any(Class(each) in steady for each in program.hierarchy.family(cls))


def _key_moves(program: Program, job: Job, grouping: str) -> bool:
    """Whether keys that differ may share a group."""
    if job.is_vague:
        return True
    named = {RENAMED.get(each.key, each.key) for each in program.settings}
    if named & {settings.MAP_OUTPUT_KEY, settings.OUTPUT_KEY} or _zero_reducers(job):
        return not _zero_reducers(job)
    given = [values for setter in (SORT, grouping) for _, values in job.comparators(setter)]
    given += [program.of(call.args[-1].value) for call in comparators.registered(program, job)]
    if not all(values and all(comparators.keeps_equal_keys(program, each) for each in values) for values in given):
        return True
    keys = [program.of(node) for _, node in job.key_setters()]
    return not all(values and all(isinstance(each, Api) for each in values) for values in keys)


def _zero_reducers(job: Job) -> bool:
    calls = job.setters("set_num_reduce_tasks")
    return len(calls) == 1 and job.always_runs(calls[0]) and getattr(calls[0].args[0].value, "value", "") == "0"


def _steady_built_ins(program: Program, job: Job, setter: str) -> None:
    """A reducer of the API's own, even the default one, needs a subclass to copy the key in."""
    for call, node in job.arguments(setter):
        built_in = [value.name for value in program.of(node) if isinstance(value, Api)]
        if built_in and len(program.of(node)) > 1:
            program.refuse(node, "Under this job's keys a built-in reducer needs a subclass.", "Name one class here.")
        elif (
            built_in and node not in program.settled and (base := api.new_name(built_in[0]) or _SPLIT.get(built_in[0]))
        ):
            name = _subclass(program, base, call)
            program.editor(node).replace(node, lambda name=name: name)  # type: ignore[misc]
            program.settle(node)
    if (
        setter != "set_reducer_class"
        or job.always_sets(setter)
        or (isinstance(job.site, cst.ClassDef) and job.setters(setter))
    ):
        return
    site, editor = job.site, program.editor(job.site)
    statement = program.parent(site)
    copies_a_job = isinstance(site, cst.Call) and any(objects(program.of(each.value), "JobConf") for each in site.args)
    if isinstance(statement, (cst.Assign, cst.AnnAssign)) and isinstance(site, cst.Call):
        target = editor.code(statement.targets[0].target if isinstance(statement, cst.Assign) else statement.target)
        line = f"{{0}}.set_reducer_class({_subclass(program, 'Reducer', site)})"
        guard = "if {0}.get_reducer_class() is $Reducer:\n\t" * copies_a_job
        editor.insert_after(statement, editor.fill(guard + line, target))
    elif not isinstance(site, cst.Param):
        program.refuse(
            job.statement,
            "Under this job's keys the default reducer needs a subclass.",
            "Assign the JobConf to a name, or set IdentityReducer on it.",
        )


def _subclass(program: Program, base: str, user: cst.CSTNode) -> str:
    editor = program.editor(user)
    return editor.define(f"FirstKey{base}", _SUBCLASS, user, editor.fill(f"${base}"))


def _copy_key(program: Program, function: Function) -> None:
    if len(own_parameters(function)) < 2:
        return
    key, values = (program.flow.variable(each.name) for each in own_parameters(function)[:2])
    source = program.source(function)
    if not key.loads or not values.loads:
        return
    if isinstance(function, cst.Lambda):
        program.refuse(function, "This reducer must copy its key, and a lambda has no room to.", "Use `def`.")
        return
    first_read = next(
        each for each in statements(function.body) if any(source.within(use, each) for use in values.loads)
    )
    early = [
        use for use in key.loads if source.order[use] < source.order[first_read] and not source.within(use, first_read)
    ]
    if len(early) < len(key.loads) or not all(_is_read_at_once(program, use, function) for use in early):
        editor = program.editor(function)
        editor.begin(function, editor.fill(f"{_WHY}\n{key.name} = $WritableUtils.clone({key.name})"))


def _is_read_at_once(program: Program, use: cst.CSTNode, function: Function) -> bool:
    """Whether it is turned into a string on the spot, so that nothing keeps a hold on the key."""
    while isinstance(parent := program.parent(use), cst.Attribute):
        use = parent
    outer = program.parent(parent)
    is_str = isinstance(outer, cst.Call) and program.of(outer.func) == {Outside("builtins.str")}
    return program.source(use).scopes[use].node is function and (
        is_str or isinstance(parent, cst.FormattedStringExpression)
    )


def _check_writes(program: Program) -> None:
    written: list[tuple[cst.CSTNode, Values]] = []
    parts: list[cst.Attribute | cst.Subscript] = [*program.all(cst.Attribute), *program.all(cst.Subscript)]
    for part in parts:
        source = program.source(part)
        if source.is_target(part) or called_name(source.call_of(part)) in CHANGING:
            written.append((part, program.of(part.value)))
    for call in program.calls_of("WritableUtils", "clone_into"):
        written.append((call, union(program.of(each.value) for each in call.args[:1])))
    for node, values in written:
        for key in objects(values, KEY):
            if place := _too_early(program, node, key, set()):
                reason = "This changes the key while values may be unread, which regroups them in the old API only."
                program.refuse(place, reason, "Change a copy: WritableUtils.clone(key).")


def _too_early(program: Program, node: cst.CSTNode, key: Obj, seen: set[cst.CSTNode]) -> cst.CSTNode | None:
    """The place in the reducer from which a node may be run before the values are used up."""
    source, reducer = program.source(node), key.origin
    assert isinstance(reducer, Function)
    if source.within(node, reducer):
        end = drained_by(program, reducer)
        is_late = is_after_draining(program, node, reducer)
        is_last = (
            end is not None
            and isinstance(end, (cst.Assign, cst.AugAssign))
            and source.is_target(node)
            and source.within(node, end)
        )
        return None if is_late or is_last else node
    function = source.enclosing(node, cst.FunctionDef)
    if function is None or function in seen:
        return None
    seen.add(function)
    calls = [call for call in program.flow.callers.get(function, ()) if _may_pass(program, call, function, key)]
    return next(filter(None, (_too_early(program, call, key, seen) for call in calls)), None)


def _may_pass(program: Program, call: cst.Call, function: Function, key: Obj) -> bool:
    """A method of the key's class is harmless when it is called on another instance."""
    cls = program.source(function).scopes[function].node
    if not isinstance(cls, cst.ClassDef) or not program.hierarchy.is_a(cls, "Writable"):
        return True
    return key in (program.of(call.func.value) if isinstance(call.func, cst.Attribute) else NOTHING)
