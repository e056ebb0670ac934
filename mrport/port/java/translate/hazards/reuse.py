"""Code that relies on Hadoop filling one object again and again, where we give a fresh one each time."""

from collections.abc import Iterator

from mrport.findings import Finding
from mrport.port.java.code import Code, quoted
from mrport.port.java.syntax import arguments, text
from mrport.port.java.tracing.heap import Chain
from mrport.port.java.tracing.refills import refill_of
from mrport.port.java.tracing.reuse import blamed, kept_objects
from mrport.port.java.tracing.tasks import REDUCERS, tasks, trace
from mrport.port.java.translate.hazards.buffers import shared_buffers
from mrport.port.java.translate.hazards.joins import unguarded_gaps

_JOBS = ("org.apache.hadoop.mapred.JobConf", "org.apache.hadoop.mapreduce.Job")


def refusals(code: Code) -> Iterator[Finding]:
    yield from kept_objects(code, unread=False)
    yield from _carried(code)
    yield from _passed_through(code)
    yield from shared_buffers(code)
    yield from unguarded_gaps(code)


def _carried(code: Code) -> Iterator[Finding]:
    for cls in tasks(code):
        for carried in trace(code, cls).carried:
            if carried.is_by_task:
                node = blamed(code, cls, carried.place)
                reason = (
                    f"{quoted(node)} changes a field that readFields does not reset, "
                    "so on Hadoop the next record still shows the change."
                )
                yield code.finding(node, reason, "Reset the field in readFields, or keep it in the task.")
            else:
                yield _leftover(code, carried.place)


def _passed_through(code: Code) -> Iterator[Finding]:
    """A job with none of the user's reducers still reads each record into one object, to write it out."""
    counts = (call for job in _JOBS for call in code.calls_of(job, "setNumReduceTasks"))
    if any(cls.is_a(*REDUCERS) for cls in code.classes) or any(text(arguments(one)[0]) == "0" for one in counts):
        return
    setters = [f"set{stage}Output{part}Class" for stage in ("", "Map") for part in ("Key", "Value")]
    for call in (call for job in _JOBS for call in code.calls_of(job, *setters)):
        cls = code.named_class(literal := arguments(call)[0])
        for left in refill_of(code, cls.raw, literal).leftovers.values() if cls else ():
            if not left.tags:
                yield _leftover(code, left.place)


def _leftover(code: Code, place: Chain) -> Finding:
    node = place[-1]
    if node.type != "method_invocation" and node.type != "assignment_expression" and len(place) == 1:
        reason = "SortedMapWritable.readFields keeps its earlier entries, so on Hadoop they pile up in this object."
        return code.finding(node, reason, "Call clear() on it after each record.")
    reason = (
        f"{quoted(node)} leaves what readFields read before. "
        "Hadoop reads every record into one object, so a record shows the ones before it."
    )
    return code.finding(node, reason, "Clear or reset the field at the start of readFields.")
