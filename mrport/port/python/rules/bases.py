"""Base classes: MapReduceBase goes, and the same methods must still win."""

import itertools
from collections.abc import Sequence

import libcst as cst

from mrport.port.python import api, layout, members
from mrport.port.python.classes import Base, linearize
from mrport.port.python.hooks import SET_CONF, Hook
from mrport.port.python.program import Program
from mrport.port.python.syntax import parameters
from mrport.port.python.values import Api, Class

_BOTH_ROLES = """def run(self, context{0}){1}:
\t# Both bases have a run, so the kind of task must choose.
\t($Mapper if isinstance(context, $MapContext) else $Reducer).run(self, context)"""
_UNEXTENDABLE = ("JobClient", "RunningJob", "Reporter")


def apply(program: Program) -> None:
    new_bases: dict[Base, list[Base]] = {}
    for cls in sorted(program.hierarchy.bases, key=lambda cls: len(program.hierarchy.order(cls))):
        kept = [each for each in cls.bases if not _goes(program, each)]
        kept = _same_winners(program, cls, kept, new_bases)
        _set_bases(program, cls, kept)
        if run := _run_of_tool(program, cls):
            _share_run(program, cls, run)
        elif _has_both_roles(program, cls) and not any(
            _has_both_roles(program, b) for b in program.hierarchy.bases[cls]
        ):
            editor = program.editor(cls)
            typed = any(method.returns for method in members.methods(program.flow, cls))
            types = editor.fill(": $Context" * typed), editor.fill(" -> None" * typed)
            editor.add_methods(cls, editor.fill(_BOTH_ROLES, *types))
        _check(program, cls)


def _run_of_tool(program: Program, cls: cst.ClassDef) -> cst.FunctionDef | None:
    """That of a task which is its own driver, as is common in Java."""
    is_both = program.hierarchy.is_a(cls, "Mapper", "Reducer") and program.hierarchy.is_a(cls, "Tool")
    methods = members.methods(program.flow, cls) if is_both and program.is_translated else []
    return next((method for method in methods if method.name.value == "run"), None)


def _share_run(program: Program, cls: cst.ClassDef, run: cst.FunctionDef) -> None:
    editor, (this, given) = program.editor(cls), (each.name.value for each in parameters(run)[:2])
    lines = ["# The new API also calls run, with a task's context."]
    for role, context in (("Mapper", "MapContext"), ("Reducer", "ReduceContext")):
        if any(program.hierarchy.is_a(each, role) for each in program.hierarchy.family(cls)):
            lines += [f"if isinstance({given}, ${context}):", f"\t${role}.run({this}, {given})", "\treturn 0"]
    editor.begin(run, editor.fill("\n".join(lines)))


def _has_both_roles(program: Program, cls: Base) -> bool:
    return program.hierarchy.is_a(cls, "Mapper") and program.hierarchy.is_a(cls, "Reducer")


def _api_name(program: Program, base: cst.Arg) -> str | None:
    return next((value.name for value in program.of(base.value) if isinstance(value, Api)), None)


def _takes_conf(program: Program, cls: cst.ClassDef) -> bool:
    """Whether the class's own `configure` becomes `set_conf`."""
    functions = members.definitions(program.flow, cls, "configure")
    return any(SET_CONF in program.flow.hooks.get(function, ()) for function in functions)


def _goes(program: Program, base: cst.Arg) -> bool:
    return _api_name(program, base) in ("MapReduceBase", "JobConfigurable", "OutputCollector")


def _set_bases(program: Program, cls: cst.ClassDef, kept: list[cst.Arg]) -> None:
    editor, hierarchy = program.editor(cls), program.hierarchy
    inherits = any(isinstance(base, cst.ClassDef) and _takes_conf(program, base) for base in hierarchy.bases[cls])
    needs_conf = _takes_conf(program, cls) and not inherits and not hierarchy.is_a(cls, "Configurable")
    added = [cst.Arg(editor.expression(editor.api("Configurable")))] if needs_conf else []
    if kept == list(cls.bases) and not added:
        return
    program.settle(*(each for each in cls.bases if each not in kept))

    def change(new: cst.ClassDef) -> cst.ClassDef:
        bases = layout.respaced(new.bases, [*(new.bases[cls.bases.index(each)] for each in kept), *added])
        if bases or new.keywords:
            return new.with_changes(bases=bases)
        return new.with_changes(bases=[], lpar=cst.MaybeSentinel.DEFAULT, rpar=cst.MaybeSentinel.DEFAULT)

    editor.edit(cls, change)


def _same_winners(
    program: Program, cls: cst.ClassDef, kept: list[cst.Arg], new_bases: dict[Base, list[Base]]
) -> list[cst.Arg]:
    """The new Mapper has hooks of its own, which hide those of any base that follows it."""
    for candidate in kept, sorted(kept, key=lambda base: _api_name(program, base) is not None):
        new_bases[cls] = [base for each in candidate for base in _new_bases(program, each)]
        order, hooks = _order(cls, new_bases), list(program.hierarchy.hooks(cls))
        old = [_reached(program, program.hierarchy.order(cls), hook, hook.old_name) for hook in hooks]
        if old == [_reached(program, order, hook, hook.new_name) for hook in hooks]:
            return candidate
    reason = f"The order of {cls.name.value}'s bases hides a hook in one API that runs in the other."
    program.refuse(cls, reason, "List your own bases first, if their hooks are meant to run.")
    return kept


def _new_bases(program: Program, base: cst.Arg) -> list[Base]:
    values = program.of(base.value)
    ours = (api.new_class(value.name) for value in values if isinstance(value, Api))
    return [*(value.node for value in values if isinstance(value, Class)), *filter(None, ours)]


def _order(cls: Base, new_bases: dict[Base, list[Base]]) -> list[Base]:
    if isinstance(cls, type):
        return list(cls.__mro__[:-1])
    bases = [base for base in new_bases.get(cls, []) if base is not cls]
    return [cls, *linearize([*(_order(base, new_bases) for base in bases), bases])]


def _reached(program: Program, order: Sequence[Base], hook: Hook, name: str) -> list[Base]:
    """The user's classes that define a hook ahead of the API's own."""
    ahead = itertools.takewhile(lambda base: not (isinstance(base, type) and name in vars(base)), order)
    return [b for b in ahead if isinstance(b, cst.ClassDef) and members.declared(program.flow, b, hook.old_name)]


def _check(program: Program, cls: cst.ClassDef) -> None:
    hierarchy, name = program.hierarchy, cls.name.value
    for base in cls.bases:
        if (old := _api_name(program, base)) in _UNEXTENDABLE:
            program.refuse(base.value, f"{name} extends {old}, which has no like in the new API.", "Use a function.")
        elif old and len(program.of(base.value)) > 1:
            program.refuse(base.value, f"The base of {name} is not always the same class.", "Name it outright.")
    if hierarchy.is_a(cls, "Writable") and _takes_conf(program, cls):
        program.refuse(cls, f"{name} would be configured as a key or value, which it was not.", "Remove configure.")
    is_task = hierarchy.is_a(cls, "Mapper", "Reducer")
    if is_task and hierarchy.is_a(cls, "Tool") and not _run_of_tool(program, cls):
        program.refuse(cls, f"{name}'s run would be called as the task's, too.", "Split the class in two.")
    if is_task and hierarchy.is_a(cls, "Partitioner") and members.definitions(program.flow, cls, "configure"):
        program.refuse(cls, f"{name}'s configure would have to become setup and set_conf.", "Split the class in two.")
    for method in members.methods(program.flow, cls):
        overrides = any(isinstance(each, type) and method.name.value in vars(each) for each in hierarchy.order(cls))
        if overrides and method not in program.flow.hooks and method not in program.settled:
            _check_override(program, cls, method)


def _check_override(program: Program, cls: cst.ClassDef, method: cst.FunctionDef) -> None:
    """An override that no rule knows would never be called, or would be called with other arguments."""
    name = method.name.value
    public = next(b.__name__ for b in program.hierarchy.order(cls) if isinstance(b, type) and hasattr(b, name))
    if program.hierarchy.is_a(cls, "JobConf") and name != "__init__":
        program.refuse(method, f"A Job would not call this override of JobConf.{name}.", "Give it another name.")
    if (
        name.startswith(("_", "generate_"))
        or name in ("close", "collect")
        or program.hierarchy.is_a(cls, "RecordReader")
    ):
        return
    row = api.row_for(public, name)
    if api.old_class(public) and (not api.is_unchanged(public, name) or (row and not row.new)):
        remedy = row.caveat if row and row.caveat else "Port this class by hand."
        program.refuse(method, f"The new API would not call {public}.{name} as the old one did.", remedy)
