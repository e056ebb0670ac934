"""The new API reads a group's first value before `reduce` starts, into the object that held the last one."""

from tree_sitter import Node

from mrport.port.java.code import called, within
from mrport.port.java.model import Method, Variable
from mrport.port.java.syntax import parts
from mrport.port.java.upgrade.effects import keepers
from mrport.port.java.upgrade.work import Work


def apply(work: Work) -> None:
    for method, hook in work.reshaped.items():
        if hook.name == "reduce":
            _check(work, method, work.parameters(method)[1])


def _check(work: Work, method: Method, values: Variable) -> None:
    steps = [call for use in work.uses(values) if (call := work.call_on(use)) and called(call) == "next"]
    for place in (place for step in steps for place in keepers(work, step)):
        holder = work.variable(parts(place)[0])
        if holder and _may_be_read_stale(work, method, holder, place, steps[0]):
            reason = f"{work.quote(place)} keeps a value for the next key, and the new API overwrites it sooner."
            work.refuse(place, reason, "Keep a copy: WritableUtils.clone(value, conf).")


def _may_be_read_stale(work: Work, method: Method, holder: Variable, place: Node, step: Node) -> bool:
    """Whether it is read before the group's first `next`; or in another method, which may run at any time."""
    uses = sorted((use for use in work.uses(holder) if not within(use, place)), key=lambda use: use.start_byte)
    first = next((use for use in uses if work.method_at(use) is method), None)
    if first and first.end_byte <= step.start_byte:
        if not _resets(work, holder, first):
            return True
        elsewhere = [use for use in uses if (owner := work.method_at(use)) and owner.name == "close"]
    else:
        elsewhere = [use for use in uses if work.method_at(use) not in (method, None)]
    return any(not _resets(work, holder, use) for use in elsewhere)


def _resets(work: Work, holder: Variable, use: Node) -> bool:
    return work.parent(use) in work.stores(holder) or called(work.call_on(use)) == "clear"
