"""ChainMapper and ChainReducer, which no longer take `byValue`: records always pass by value."""

from tree_sitter import Node

from mrport.port.java.code import body_of, called
from mrport.port.java.model import Method
from mrport.port.java.syntax import arguments, parts
from mrport.port.java.tracing.tasks import Part
from mrport.port.java.upgrade import api, tasks
from mrport.port.java.upgrade.effects import changers, keepers
from mrport.port.java.upgrade.work import Work


def apply(work: Work) -> None:
    after_reducer = work.calls_of(f"{api.OLD}.lib.ChainReducer", "addMapper")
    reducers = work.calls_of(f"{api.OLD}.lib.ChainReducer", "setReducer")
    stages = work.calls_of(f"{api.OLD}.lib.ChainMapper", "addMapper") + after_reducer
    by_reference = any(work.resolved(arguments(call)[6]).type != "true" for call in stages + reducers)
    for call in stages + reducers:
        job, *_, by_value, _ = arguments(call)
        work.wanted[job] = "Job"
        work.remove(by_value)
        work.settle(call)
        if called(call) == "addMapper":
            work.throws(call, api.IO_EXCEPTION)
        for method in _hooks(work, call, "map") if by_reference and call not in _first_stages(work) else ():
            _check_sharing(work, method)
    closing = [call for call in reducers if _closes(work, call)]
    if closing and any(_closes(work, call) for call in after_reducer):
        reason = "The old chain closes this reducer after the mappers that follow it, and the new one before them."
        work.refuse(closing[0], reason, "Do the reducer's last work in one of those mappers.")


def _first_stages(work: Work) -> list[Node]:
    """These are given Hadoop's own records."""
    added = work.calls_of(f"{api.OLD}.lib.ChainMapper", "addMapper")
    return [call for job in work.flow.jobs for call in [one for one in job.calls if one in added][:1]]


def _hooks(work: Work, call: Node, name: str) -> list[Method]:
    classes = map(work.named_class, work.sources(arguments(call)[1]))
    return [method for cls in classes for method in tasks.definitions(cls, name)]


def _closes(work: Work, call: Node) -> bool:
    return any(parts(body_of(method)) for method in _hooks(work, call, "close"))


def _check_sharing(work: Work, method: Method) -> None:
    for place in changers(work, method, *Part) + keepers(work, method, *Part):
        reason = (
            f"{work.quote(place)} changes or keeps an object that the stage before shares with this one. "
            "The new chain gives it a copy."
        )
        work.refuse(place, reason, "Pass true for byValue, and check that the answer is the one you want.")
