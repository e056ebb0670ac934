"""A MapRunnable becomes a Mapper that overrides `run`, and reads its records from the context."""

from tree_sitter import Node

from mrport.names import KEYS
from mrport.port.java.code import BLOCKS, LOOPS, body_of, called, receiver
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import Class, Method, Variable
from mrport.port.java.syntax import arguments, field, text, unwrapped
from mrport.port.java.tracing.tasks import trace
from mrport.port.java.upgrade import api, tasks
from mrport.port.java.upgrade.editor import fill
from mrport.port.java.upgrade.flow import Job
from mrport.port.java.upgrade.work import Work

_THREADS = "mapred.map.multithreadedrunner.threads"
_REMEDY = "Make the key and the value once, and read them in `while (input.next(key, value)) { ... }`."


def apply(work: Work) -> None:
    for method, hook in work.reshaped.items():
        if hook.name == "run" and (body := body_of(method)):
            _port(work, method, body)
    for job in work.flow.jobs:
        for call in job.setters("setMapRunnerClass"):
            runners = set(map(api.short, work.flow.classes(job, "setMapRunnerClass")))
            if runners == {"MapRunner"} and (statement := work.statement(call)):
                work.remove(statement)
            elif runners == {"lib.MultithreadedMapRunner"}:
                _port_threads(work, job, call)
            elif runners != {""} or job.setters("setMapperClass"):
                reason = "The new API's mapper is its own runner, so a job cannot have one of each."
                work.refuse(call, reason, "Override run in the mapper, or use MultithreadedMapper, by hand.")


def _port_threads(work: Work, job: Job, call: Node) -> None:
    """The old threads share one mapper, and each of the new ones has its own."""
    setters, statement, owner = job.setters("setMapperClass"), work.statement(call), receiver(call)
    mappers = work.flow.classes(job, "setMapperClass")
    is_beside = len(setters) == 1 and work.enclosing(setters[0], *BLOCKS) == work.enclosing(call, *BLOCKS)
    if not (
        is_beside and statement and owner and work.variable(owner) and all(_is_stateless(work, one) for one in mappers)
    ):
        reason = "The old API's threads share one mapper and the new API's have one each, which could change its state."
        work.refuse(call, reason, "Name the mapper beside this, and give it no close and no field that map changes.")
        return
    work.wanted[owner] = "Job"
    work.rewrite(call, fill("#0.setMapperClass($MultithreadedMapper.class)", owner))
    work.drop(*arguments(call))
    work.rewrite(setters[0], fill("$MultithreadedMapper.setMapperClass(#0, #1)", text(owner), *arguments(setters[0])))
    work.drop(receiver(setters[0]))
    for key in work.all("string_literal"):
        if text(key) == f'"{_THREADS}"':
            work.substitute(key, f'"{KEYS[_THREADS]}"')


def _is_stateless(work: Work, mapper: Class | None) -> bool:
    if not isinstance(mapper, SourceClass):
        return mapper is not None
    traced = trace(work, mapper)
    return traced.is_whole and all(one.is_setup for one in traced.writes) and not tasks.definitions(mapper, "close")


def _port(work: Work, method: Method, body: Node) -> None:
    context, family = work.contexts[method].name, work.families[method.owner]
    if len([one for cls in family.classes for one in cls.own_methods("run") if one in work.reshaped]) > 1:
        work.refuse(body, "Only one run in a line of classes can call setup.", "Give the others another name.")
    if any(tasks.definitions(cls, "configure") for cls in family.classes):
        work.editor.begin(body, f"setup({context});")
        work.throws(body, api.IO_EXCEPTION, api.INTERRUPTED)
    for use in work.uses(work.parameters(method)[0]):
        call = work.call_on(use)
        if call and _port_call(work, call, context):
            work.settle(call)
        else:
            work.refuse(use, f"A new mapper has no reader to do {work.quote(call or use)} with.", _REMEDY)


def _port_call(work: Work, call: Node, context: str) -> bool:
    if called(call) in ("createKey", "createValue"):
        work.substitute(call, "null")
        variable = work.destination(call)
        return isinstance(variable, Variable) and _is_only_filled(work, variable)
    if called(call) == "getProgress":
        work.substitute(call, f"{context}.getProgress()")
        return True
    loop = work.enclosing(call, *LOOPS)
    if not (called(call) == "next" and loop and loop.type == "while_statement"):
        return False
    body, (key, value) = field(loop, "body"), arguments(call)
    made = [called(work.only_value(work.variable(one))) for one in (key, value)]
    if unwrapped(field(loop, "condition")) != call or body.type != "block" or made != ["createKey", "createValue"]:
        return False
    work.substitute(call, f"{context}.nextKeyValue()")
    work.editor.begin(body, fill("#1 = #0.getCurrentKey();\n#2 = #0.getCurrentValue();", context, key, value))
    work.throws(loop, api.INTERRUPTED)
    return True


def _is_only_filled(work: Work, variable: Variable) -> bool:
    """Whether it is made outside any loop, and is first used to take a record."""
    uses = work.uses(variable)
    if (
        variable.node is None
        or variable.owner
        or "final" in variable.modifiers
        or work.enclosing(variable.node, *LOOPS)
    ):
        return False
    is_captured = any(work.method_at(use) is not work.method_at(variable.node) for use in uses)
    return not is_captured and all(called(work.call_taking(use)) == "next" for use in uses[:1])
