"""Old-API objects that go where they cannot be followed, and old methods of objects that come from there."""

import libcst as cst

from mrport.names import NAMES
from mrport.port.python import api, calls, members, runtime
from mrport.port.python.program import Program
from mrport.port.python.syntax import called_name, text_of
from mrport.port.python.values import (
    NOTHING,
    OTHER,
    SIDE_COLLECTOR,
    TASK_READER,
    Api,
    Box,
    Callee,
    Class,
    Instance,
    Member,
    Module,
    Obj,
    Outside,
    Value,
    Values,
    union,
)

_CHANGED = {"OutputCollector", "Reporter", "JobConf", "RunningJob", TASK_READER, SIDE_COLLECTOR.kind}
_HARMLESS = {f"builtins.{name}" for name in ("print", "id", "len", "bool", "repr", "str", "isinstance", "any", "all")}
_ROLES = {
    "set_mapper_class": "Mapper",
    "set_combiner_class": "Reducer",
    "set_reducer_class": "Reducer",
    "set_partitioner_class": "Partitioner",
    "set_map_runner_class": "MapRunnable",
    "set_input_format": "InputFormat",
    "set_output_format": "OutputFormat",
}
_COMMON = {"next", "close", "configure", "init", "get_id", "get_state", "set_state", "get_pos", "get_job", "collect"}
_TELLING = {
    member
    for name, row in NAMES.items()
    if (member := name.partition(".")[2]) and member not in _COMMON and not api.is_new_member(member)
}
"""Methods that only the old API has."""


def apply(program: Program) -> None:
    own = {function.name.value for function in program.all(cst.FunctionDef)}
    for call in program.all(cst.Call):
        _check_arguments(program, call)
        if called_name(call) not in own:
            _check_receiver(program, call)
        if called_name(call) in ("getattr", "hasattr") and len(call.args) > 1:
            _check_by_name(program, call)
    for node in program.all(cst.Attribute):
        if program.source(node).is_target(node):
            _check_store(program, node)
    for job in program.jobs.values():
        for setter, base in _ROLES.items():
            for _, given in job.arguments(setter):
                _check_role(program, given, base)


def _check_by_name(program: Program, call: cst.Call) -> None:
    """`hasattr(task, "close")` would quietly become false."""
    name = text_of(call.args[1].value) or ""
    found = members.attribute(program.flow, program.of(call.args[0].value), name)
    is_hook = any(isinstance(each, Callee) and each.node in program.flow.hooks for each in found)
    is_api = any(isinstance(each, (Member, Api)) for each in found) and name in ("configure", "close", "collect")
    if is_hook or is_api or (name == "collect" and found):
        program.refuse(call, f"`{name}` changes in the port, and is looked up by a string here.", "Use it directly.")


def _check_role(program: Program, given: cst.BaseExpression, base: str) -> None:
    """A class that is not seen would stay in the old API."""
    for value in program.of(given):
        is_foreign = isinstance(value, Outside) and not value.name.startswith("mapreduce.")
        if is_foreign or (isinstance(value, Class) and not _has_role(program, value.node, base)):
            reason = f"{program.quote(given)}, or its base, comes from outside what is being ported."
            program.refuse(given, reason, "Port the folder that holds both.")


def _has_role(program: Program, cls: cst.ClassDef, base: str) -> bool:
    bases = union(program.of(each.value) for own in program.hierarchy.own(cls) for each in own.bases)
    return program.hierarchy.is_a(cls, base) or any(
        getattr(each, "name", "").startswith("mapreduce.") for each in bases
    )


def _check_store(program: Program, target: cst.Attribute) -> None:
    owners = program.of(target.value)
    kind = _changed_kind(program, program.of(getattr(program.source(target).statement(target), "value", None)))
    if any(
        isinstance(each, Obj) and each.kind in _CHANGED and not isinstance(each.origin, cst.ClassDef) for each in owners
    ):
        program.refuse(target, "This changes an object of the old API itself.", "Keep the data somewhere else.")
    elif kind and not any(isinstance(each, (Instance, Class, Module)) for each in owners):
        _lost(program, target, kind)


def _changed_kind(program: Program, values: Values) -> str | None:
    values |= program.flow.items(frozenset(each for each in values if isinstance(each, Box)))
    return min((each.kind for each in values if isinstance(each, Obj) and each.kind in _CHANGED), default=None)


def _lost(program: Program, node: cst.CSTNode, kind: str) -> None:
    reason = f"The {kind} goes into {program.quote(node)}, where its uses cannot be followed."
    program.refuse(node, reason, "Put that code in the tree that is ported, or pass it something plainer.")


def _is_followed(program: Program, callee: Value, call: cst.Call) -> bool:
    if isinstance(callee, Class):
        return _has_initializer(program, callee) or bool(calls.record_fields(program.flow, callee.node))
    if isinstance(callee, Outside):
        is_known = callee.name in calls.FOLLOWED | _HARMLESS or runtime.is_followed(callee.name)
        return is_known or callee.name.startswith(("mapreduce.", "logging."))
    return isinstance(callee, (Callee, Api, Member, Instance))


def _has_initializer(program: Program, cls: Class) -> bool:
    return any("__init__" in program.source(base).inner[base].variables for base in program.hierarchy.own(cls.node))


def _check_arguments(program: Program, call: cst.Call) -> None:
    callees = program.of(call.func)
    work, _ = calls.background_work(program.flow, call) or (NOTHING, [])
    if work and all(isinstance(each, Callee) for each in work):
        return
    if callees and all(_is_followed(program, callee, call) for callee in callees):
        is_passed_on = any(isinstance(each, Outside) and each.name in calls.PASSING_ON for each in callees)
        if not is_passed_on or all(isinstance(each, (Callee, Member)) for each in program.of(call.args[0].value)):
            return
    for argument in call.args:
        kind = _changed_kind(program, program.of(argument.value))
        # A file system only tells it of progress, as it can tell a context.
        is_progress = kind == "Reporter" and callees == {OTHER} and called_name(call) == "create"
        if kind and not is_progress and argument not in program.settled:
            _lost(program, call.func, kind)


def _check_receiver(program: Program, call: cst.Call) -> None:
    name = called_name(call)
    if not isinstance(call.func, cst.Attribute) or call.func in program.settled or program.of(call.func) - {OTHER}:
        return
    if name in _TELLING or (name == "collect" and len(call.args) == 2):
        reason = f"{name} is a method of the old API, but it is not clear what {program.quote(call.func.value)} is."
        program.refuse(call, reason, "Port this file together with its callers, or annotate the parameter.")
