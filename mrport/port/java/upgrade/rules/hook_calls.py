"""Calls of hooks from the user's own code, as through `super` or to a mapper that another one wraps."""

from tree_sitter import Node

from mrport.port.java.code import receiver
from mrport.port.java.generics import as_ancestor
from mrport.port.java.model import Declared, Method
from mrport.port.java.syntax import arguments, field
from mrport.port.java.upgrade import api, tasks
from mrport.port.java.upgrade.rules.hooks import CONF, hook_of
from mrport.port.java.upgrade.work import CONTEXT, KEPT, Hook, Work

_SERVING = {
    "JobContext": (),
    "TaskAttemptContext": ("TaskAttemptContext", "TaskInputOutputContext"),
    "TaskInputOutputContext": ("TaskInputOutputContext",),
}


def apply(work: Work) -> None:
    for call in filter(work.is_open, work.all("method_invocation", "method_reference")):
        if (method := work.method(call)) and (hook := hook_of(work, method)):
            _port(work, call, method, hook)


def _port(work: Work, call: Node, method: Method, hook: Hook) -> None:
    cls, statement = work.class_at(call), work.statement(call)
    if api.short(method.owner) == "MapReduceBase" and statement and cls and work.families[cls].is_hosted:
        work.remove(statement)
        return
    context, given = work.context_at(call, *_SERVING[hook.kind]), arguments(call)
    if not (context and call.type == "method_invocation" and _fits(work, call, method, hook)):
        reason = f"{work.quote(call)} must now be given a context, and none of the right kind is at hand."
        work.refuse(call, reason, "Move what both places need into a plain method.")
        return
    gone = [one for one, role in zip(given, hook.parameters, strict=True) if role != KEPT]
    if odd := [one for one, role in zip(given, hook.parameters, strict=True) if not _is_own(work, one, role)]:
        reason = f"The new {hook.name} takes only the context, so it cannot be given {work.quote(odd[0])}."
        work.refuse(call, reason, "Pass on the hook's own parameter, or port this call by hand.")
        return
    work.editor.replace(field(call, "name"), hook.name)
    work.settle(call)
    work.throws(call, *(api.checked(method) if method.node else hook.throws))
    if gone:
        work.substitute(gone[0], context.name)
        for other in gone[1:]:
            work.remove(other)
    else:
        work.editor.replace(field(call, "arguments"), f"({context.name})")
    if method.name == "reduce" and work.variable(given[1]) not in work.iterables:
        work.editor.wrap(given[1], "() -> #0")


def _fits(work: Work, call: Node, method: Method, hook: Hook) -> bool:
    """A task's Context has the task's own type arguments, and only a hook of that task has one."""
    family, cls, owner = work.families.get(method.owner), work.class_at(call), receiver(call)
    if hook.kind != "TaskInputOutputContext" or (family and family.is_hosted):
        return True
    if cls is None or work.method_at(call) not in work.reshaped or work.families[cls].is_hosted:
        return False
    if owner is None or owner.type in ("this", "super"):
        return True
    other = work.type(owner)
    roles = [one for one in cls.lineage if api.short(one) in tasks.ROLES]
    is_users = isinstance(other, Declared) and method.node is not None  # The new API's own hooks are protected.
    return is_users and all(as_ancestor(other, role) == as_ancestor(cls.this, role) for role in roles)


def _is_own(work: Work, argument: Node, role: str) -> bool:
    variable, method = work.variable(argument), work.method_at(argument)
    if role == KEPT:
        return True
    if role == CONF:
        return work.is_task_conf(argument)
    if role == CONTEXT or "FileSystem" in role:
        return variable is not None or argument.type == "null_literal"
    return bool(variable and method and variable in work.parameters(method) and not work.stores(variable))
