"""Submitting a job. JobClient threw if it failed, and took a copy, so that one JobConf could be run many times."""

from tree_sitter import Node

from mrport.port.java.code import BLOCKS, LOOPS, called, receiver, within
from mrport.port.java.model import CONSTRUCTOR, Method, Variable
from mrport.port.java.syntax import arguments, child, parts, text, unwrapped
from mrport.port.java.upgrade import api
from mrport.port.java.upgrade.editor import Piece, fill, joined, operand
from mrport.port.java.upgrade.flow import SUBMITTING
from mrport.port.java.upgrade.work import Work

_WAIT = 'if (!#0.waitForCompletion(true)) {\n\tthrow new $IOException("Job failed!");\n}'
_HELPER = """/** #1 a copy of a job, since a Job itself can be submitted only once. */
private static $Job #0($Job definition) throws $IOException {
\t#2
\ttry {
\t\t#3
\t} catch ($InterruptedException | $ClassNotFoundException | $NullPointerException e) {
\t\t// The last is how the new API reports a folder within the input.
\t\tthrow new $IOException(e);
\t}
\t#4
}"""


def apply(work: Work) -> None:
    for call in work.calls_of(f"{api.OLD}.JobClient", *SUBMITTING):
        (job,), statement = arguments(call), work.statement(call)
        work.wanted[job] = "Job"
        work.drop(receiver(call))
        is_plain = statement and work.parent(statement).type in BLOCKS and not (work.before_submit or work.after_run)
        is_plain = is_plain and not _only_io_is_caught(work, call, set())
        if called(call) == "submitJob" and work.after_run:
            _refuse_unwatched(work, call)
        elif statement and is_plain and called(call) == "runJob" and _is_last_use(work, unwrapped(job), call):
            work.editor.replace(statement, fill(_WAIT, operand(job)))
            work.settle(call)
            work.throws(call, api.INTERRUPTED, api.NOT_FOUND)
        else:
            work.rewrite(call, fill("#0(#1)", _helper(work, call), job))
        if not work.after_run:
            work.note(call, "Output files are now named part-r-00000, or part-m-00000 by a job with no reducers.")
    for call in work.calls_of(f"{api.OLD}.jobcontrol.Job", CONSTRUCTOR):
        if work.before_submit or work.after_run:
            _refuse_unwatched(work, call)


def _only_io_is_caught(work: Work, node: Node, seen: set[Method]) -> bool:
    """Whether a driver that handles the old API's IOException would not handle an unchecked one alike."""
    for attempt in (one for one in work.ancestors(node) if one.type.startswith("try")):
        clauses = (one for one in parts(attempt) if one.type == "catch_clause" and not within(node, one))
        caught = [text(kind) for clause in clauses for kind in parts(child(parts(clause)[0], "catch_type"))]
        if wide := [name for name in caught if name.endswith(("IOException", "Throwable")) or name == "Exception"]:
            return wide[0].endswith("IOException")
    method = work.method_at(node)
    if method is None or method in seen:
        return False
    seen.add(method)
    return any(_only_io_is_caught(work, call, seen) for call in work.callers(method))


def _refuse_unwatched(work: Work, call: Node) -> None:
    reason = "To keep this job's splits and file names the port must run it to its end, and here it is only started."
    work.refuse(call, reason, "Use JobClient.runJob, or list part-* files and drop the keys that the old API ignored.")


def _helper(work: Work, call: Node) -> str:
    waits = called(call) == "runJob"
    before: list[Piece] = [fill("$Job job = $Job.getInstance(definition.getConfiguration());"), *work.before_submit]
    after: list[Piece] = [*map(fill, work.after_run), "return job;"]
    submit = fill(_WAIT, "job") if waits else "job.submit();"
    pieces = ("Runs" if waits else "Starts", joined("\n", before), submit, joined("\n", after))
    return work.define(called(call), _HELPER, call, *pieces)


def _is_last_use(work: Work, job: Node, call: Node) -> bool:
    """Whether the job was made for this call, so that nothing can submit or change it again."""
    variable = work.variable(job)
    if variable is None:
        return _is_new(work, job)
    around = (*LOOPS, "lambda_expression", "class_body")
    is_repeated = variable.node is None or work.enclosing(variable.node, *around) != work.enclosing(call, *around)
    is_used_later = any(use.start_byte > job.start_byte for use in work.uses(variable))
    return not (is_repeated or is_used_later) and _is_new(work, job)


def _is_new(work: Work, node: Node, depth: int = 5) -> bool:
    holder = work.flow.holder(node)
    if node in work.flow.sites:
        reached = work.flow.reach([node])
        return all(not isinstance(one, str) and not (isinstance(one, Variable) and one.owner) for one in reached)
    if isinstance(holder, Variable):
        value = work.only_value(holder)
        return bool(depth and value and not holder.owner and _is_new(work, value, depth - 1))
    results = work.givers(holder) if isinstance(holder, Method) and depth else []
    return bool(results) and all(_is_new(work, result, depth - 1) for result in results)
