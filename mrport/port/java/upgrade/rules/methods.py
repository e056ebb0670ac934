"""Every other member of the old API: renamed by the table, kept because it is the same, or refused."""

import re

from tree_sitter import Node

from mrport.port.java.code import CALLS, receiver
from mrport.port.java.generics import erasure
from mrport.port.java.members import find_field, find_methods, overridden
from mrport.port.java.model import CONSTRUCTOR, Declared, Method, Variable
from mrport.port.java.syntax import arguments, field
from mrport.port.java.upgrade import api
from mrport.port.java.upgrade.editor import fill, operand
from mrport.port.java.upgrade.work import Work

_IO, _INTERRUPTED = api.IO_EXCEPTION, api.INTERRUPTED
_METRICS = {
    "getTaskTrackers": "getTaskTrackerCount",
    "getMapTasks": "getOccupiedMapSlots",
    "getReduceTasks": "getOccupiedReduceSlots",
    "getMaxMapTasks": "getMapSlotCapacity",
    "getMaxReduceTasks": "getReduceSlotCapacity",
}
# What the table of names cannot say for Java. `#0` is the receiver, and the arguments follow.
_RENAMED = {
    "Counters.Counter#getCounter": "getValue",
    "Counters.Group#getCounterForName": "findCounter",
    "lib.MultipleOutputs#addMultiNamedOutput": "addNamedOutput",
    **{f"ClusterStatus#{old}": new for old, new in _METRICS.items()},
}
_CALLS: dict[tuple[str, int], tuple[str, ...]] = {
    ("Reporter#incrCounter", 2): ("#0.getCounter(#1).increment(#2)",),
    ("Reporter#incrCounter", 3): ("#0.getCounter(#1, #2).increment(#3)",),
    ("Counters#getCounter", 1): ("#0.findCounter(#1).getValue()",),
    ("Counters#getGroup", 1): ("#0.getGroup(#1)",),
    ("Counters.Group#getCounter", 1): ("#0.findCounter(#1).getValue()",),
    ("RunningJob#waitForCompletion", 0): ("#0.waitForCompletion(false)", _INTERRUPTED, api.NOT_FOUND),
    ("RunningJob#getJobID", 0): ("#0.getJobID().toString()",),
    ("RunningJob#getJobState", 0): ("#0.getJobState().getValue()", _INTERRUPTED),
    ("RunningJob#getFailureInfo", 0): ("#0.getStatus().getFailureInfo()", _INTERRUPTED),
    ("RunningJob#setJobPriority", 1): ("#0.setPriority($JobPriority.valueOf(#1))", _INTERRUPTED),
    ("JobClient#getDefaultMaps", 0): ("#0.getClusterStatus().getMapSlotCapacity()", _INTERRUPTED),
    ("JobClient#getDefaultReduces", 0): ("#0.getClusterStatus().getReduceSlotCapacity()", _INTERRUPTED),
    ("JobClient#getFs", 0): ("#0.getFileSystem()", _INTERRUPTED),
    ("JobClient#setTaskOutputFilter", 2): ("$Job.setTaskOutputFilter(#1, #2)",),
    ("TaskAttemptID#isMap", 0): ("(#0.getTaskType() == $TaskType.MAP)",),
    ("jobcontrol.Job#getState", 0): ("#0.getJobState().ordinal()",),
    ("jobcontrol.Job#getJobConf", 0): ("#0.getJob()",),
    ("jobcontrol.JobControl#getState", 0): ("#0.getThreadState().ordinal()",),
    ("JobConf#setKeyFieldComparatorOptions", 1): (
        "#0.setSortComparatorClass($KeyFieldBasedComparator.class);\n"
        "#0.getConfiguration().set($KeyFieldBasedComparator.COMPARATOR_OPTIONS, #1)",
    ),
    ("JobConf#setKeyFieldPartitionerOptions", 1): (
        "#0.setPartitionerClass($KeyFieldBasedPartitioner.class);\n"
        "#0.getConfiguration().set($KeyFieldBasedPartitioner.PARTITIONER_OPTIONS, #1)",
    ),
    ("JobConf#setMapOutputCompressorClass", 1): (
        '#0.getConfiguration().setBoolean("mapreduce.map.output.compress", true);\n'
        '#0.getConfiguration().setClass("mapreduce.map.output.compress.codec", #1, $CompressionCodec.class)',
    ),
    **{
        (f"JobConf#get{kind}Format", 0): (
            f"$ReflectionUtils.newInstance(#0.get{kind}FormatClass(), #0.getConfiguration())",
            api.NOT_FOUND,
        )
        for kind in ("Input", "Output")
    },
    **{
        (f"jobcontrol.JobControl#get{state}Jobs", 0): (f"new $ArrayList<>(#0.get{state}{listed}List())",)
        for state, listed in [
            ("Ready", "Jobs"),
            *((one, "Job") for one in ("Waiting", "Running", "Successful", "Failed")),
        ]
    },
}
_STATES = ("SUCCESS", "WAITING", "RUNNING", "READY", "FAILED", "DEPENDENT_FAILED")
_PYTHON_WORDS = {"{conf}": "#0", "{0}": "#1", "True": "true", "False": "false"}


def apply(work: Work) -> None:
    for call in work.all(*CALLS, "method_reference"):
        method = work.method(call)
        if not (method and api.member(method) and work.is_open(call)) or call in work.flow.sites:
            continue
        if call.type == "method_reference" or not _port_call(work, call, method):
            name = method.owner.simple_name + ("" if method.name == CONSTRUCTOR else f".{method.name}")
            work.refuse(call, f"The new API has nothing that is sure to do what {name} does here.", api.advice(method))
    for method in work.methods:
        old = next((other for other in overridden(method) if api.member(other)), None)
        if method.node and old and work.is_open(method.node) and method.name != "close" and not api.same_method(old):
            reason = f"This overrides {old.owner.simple_name}.{old.name}, which the new API would never call."
            work.refuse(method.node, reason, api.advice(old))
    for node in work.all("identifier", "field_access"):
        variable = work.variable(node)
        if variable and api.is_old(variable.owner) and node in work.uses(variable) and work.is_open(node):
            _port_constant(work, node, variable)


def _port_call(work: Work, call: Node, method: Method) -> bool:
    name, given, owner = api.member(method), arguments(call), receiver(call)
    row = api.row(method)
    if found := _CALLS.get((name, len(given))):
        return _fill_in(work, call, method, *found)
    if name == "Reporter#getInputSplit" and owner:
        if not _is_mappers_context(work, owner):
            work.editor.wrap(owner, "(($MapContext<?, ?, ?, ?>) #0)")
        work.settle(call)
        return True
    if name == "InvalidJobConfException#<init>" and work.parent(call).type == "throw_statement":
        work.rewrite(call, fill("new $IOException#0", field(call, "arguments")))  # Catching it is refused.
        return True
    if name == "jobcontrol.Job#<init>":
        work.rewrite(call, fill("new $ControlledJob(#0)", given[0]))
        return len(given) == 1
    if row and row.call and row.call.startswith("{conf}") and owner and "_class" not in row.call:
        code = re.sub(r"\{\w+\}|True|False", lambda word: _PYTHON_WORDS[word[0]], row.call)
        work.rewrite(call, fill(re.sub(r"^#0\.\w+", lambda head: api.camel(head[0]), code), operand(owner), *given))
        return True
    if row and (row.reworked or row.call or not row.new) and name not in _RENAMED and not name.startswith("JobClient#"):
        return False
    renamed = _RENAMED.get(name) or (api.camel(row.new.rpartition(".")[2]) if row and row.new else method.name)
    return _rename(work, call, method, renamed.replace("Id", "ID") if name.startswith("RunningJob") else renamed)


def _is_mappers_context(work: Work, node: Node) -> bool:
    method = work.method_at(node)
    if method is None or method not in work.reshaped or work.variable(node) not in work.context_variables:
        return False
    return api.is_a(method.owner, "Mapper", "MapRunnable") and not work.families[method.owner].is_hosted


def _fill_in(work: Work, call: Node, method: Method, template: str, *throws: str) -> bool:
    owner, statement = receiver(call), work.statement(call)
    if (template.count("#0") > 1 and work.variable(owner) is None) or (";" in template and statement is None):
        return False
    if owner and api.short(method.owner) == "JobConf":
        work.wanted[owner] = "Job"
    *earlier, last = template.split(";\n")
    pieces = (operand(owner) if owner else "", *arguments(call))
    for line in earlier if statement else ():
        assert statement
        work.editor.insert_before(statement, fill(f"{line};", *pieces))
    work.rewrite(call, fill(last, *pieces), *throws)
    return True


def _rename(work: Work, call: Node, method: Method, name: str) -> bool:
    new, owner = api.same_method(method, name), receiver(call)
    if new is None:
        return False
    if name != method.name:
        work.editor.replace(field(call, "name"), name)
    if owner and api.short(method.owner) == "JobConf":
        work.wanted[owner] = "JobContext" if find_methods(api.named("JobContext").raw, name) else "Job"
    for argument, old, wanted in zip(arguments(call), method.parameters, map(erasure, new.parameters), strict=False):
        if api.is_type(old, "JobConf") and isinstance(wanted, Declared):
            work.wanted[argument] = wanted.cls.simple_name
    work.settle(call)
    work.throws(call, *api.checked(new) - api.checked(method))
    return True


def _port_constant(work: Work, node: Node, variable: Variable) -> None:
    assert variable.owner
    owner, new = api.short(variable.owner), api.counterpart(variable.owner)
    same = find_field(new, variable.name) if new else None
    if (owner, variable.name) == ("Reporter", "NULL"):
        work.substitute(node, fill("new $TaskAttemptContextImpl(new $Configuration(), new $TaskAttemptID())"))
    elif owner == "jobcontrol.Job" and variable.name in _STATES:
        work.substitute(node, fill(f"$ControlledJob.State.{variable.name}.ordinal()"))
    elif owner == "JobStatus" and variable.name in ("RUNNING", "SUCCEEDED", "FAILED", "PREP", "KILLED"):
        work.substitute(node, fill(f"$JobStatus.State.{variable.name}.getValue()"))
    elif same is None or not same.modifiers & {"public", "protected"}:
        reason = f"The new API has no {variable.owner.simple_name}.{variable.name}."
        work.refuse(node, reason, "Write its value here, or declare one of your own.")
