"""Library classes that the new API lacks, and for which the port adds a class of its own."""

import libcst as cst

from mrport.port.python import members
from mrport.port.python.program import Program
from mrport.port.python.rules.spelling import is_imported
from mrport.port.python.syntax import called_name, find
from mrport.port.python.values import Api

_BY_KEY = '''class {name}($BASE):
\t"""Chooses each record's file, by the old API's names. It is its own writer."""

\tdef generate_leaf_file_name(self, name):
\t\treturn name

\tdef generate_file_name_for_key_value(self, key, value, name):
\t\treturn name

\tdef generate_actual_key(self, key, value):
\t\treturn key

\tdef generate_actual_value(self, key, value):
\t\treturn value

\tdef get_record_writer(self, context):
\t\tnumber = context.get_task_attempt_id().get_task_id().get_id()
\t\tself.__leaf = self.generate_leaf_file_name(f"part-{{number:05}}")
\t\tself.__context, self.__writers = context, {{}}
\t\treturn self

\tdef get_default_work_file(self, context, extension=""):
\t\treturn $Path(self.get_work_output_path(context), self.__file + extension)

\tdef write(self, key, value):
\t\tself.__file = self.generate_file_name_for_key_value(key, value, self.__leaf)
\t\tif self.__file not in self.__writers:
\t\t\tself.__writers[self.__file] = super().get_record_writer(self.__context)
\t\tself.__writers[self.__file].write(
\t\t\tself.generate_actual_key(key, value), self.generate_actual_value(key, value)
\t\t)

\tdef close(self, context):
\t\tfor writer in self.__writers.values():
\t\t\twriter.close(context)'''
_TOKENS = r'''class {name}($Mapper):
	"""Counts in longs, where the new TokenCounterMapper counts in ints."""

	def map(self, key, value, context):
		line = str(value).translate(str.maketrans("\t\n\r\f", "    "))
		for token in filter(None, line.split(" ")):
			context.write($Text(token), $LongWritable(1))'''
_COMMITTING = '''class {name}($FileOutputFormat):
\t"""Discards the records but keeps the task's other files, which the new NullOutputFormat loses."""

\tdef check_output_specs(self, context):
\t\tpass

\tdef get_record_writer(self, context):
\t\treturn $NullOutputFormat().get_record_writer(context)'''
_CLUSTER = '''class {name}:
\t"""This machine, as a cluster of one. Like Hadoop's local runner, it claims one slot of each kind."""

\tdef get_task_trackers(self):
\t\treturn 1

\tdef get_map_tasks(self):
\t\treturn 0

\tget_max_map_tasks = get_max_reduce_tasks = get_task_trackers
\tget_reduce_tasks = get_blacklisted_trackers = get_num_excluded_nodes = get_map_tasks'''
_ASKING = {
    "get_cluster_status": "",
    "get_default_maps": ".get_max_map_tasks()",
    "get_default_reduces": ".get_max_reduce_tasks()",
}
_CLASSES = {
    "MultipleTextOutputFormat": _BY_KEY.replace("BASE", "TextOutputFormat"),
    "MultipleSequenceFileOutputFormat": _BY_KEY.replace("BASE", "SequenceFileOutputFormat"),
    "TokenCountMapper": _TOKENS,
}
_HALVES = {"set_mapper_class": "Mapper", "set_reducer_class": "Reducer", "set_combiner_class": "Reducer"}


def apply(program: Program) -> None:
    for question, ending in _ASKING.items() if program.is_translated else ():
        for call in program.calls_of("JobClient", question):
            _port_question(program, call, ending)
    for node in [*program.all(cst.Name), *program.all(cst.Attribute)]:
        for old in (value.name for value in program.of(node) if isinstance(value, Api) and is_imported(program, node)):
            _port(program, node, old)
        if any(owner in _CLASSES and member.startswith("generate_") for owner, member in program.api_members(node)):
            program.settled.add(node)
    for cls in program.hierarchy.kinds_of("MultipleOutputFormat"):
        for method in members.methods(program.flow, cls):
            if method.name.value in ("write", "close", "get_record_writer"):
                program.refuse(method, "The class that replaces this format needs this name.", "Port it by hand.")


def _port_question(program: Program, call: cst.Call, ending: str) -> None:
    """What a JobClient tells of the cluster, if nothing is lost by not making the client."""
    inner = {called_name(each) for each in find(call, cst.Call) if each is not call}
    if inner <= {"JobClient", "get_conf"}:
        editor = program.editor(call)
        editor.replace(call, editor.fill(f"{editor.define('ClusterStatus', _CLUSTER, call)}(){ending}"))
        program.settle(call)


def _has_folder(program: Program, output_format: cst.BaseExpression) -> bool:
    jobs = (job for job in program.jobs.values() if job.setters("set_output_path"))
    return any(node is output_format for job in jobs for _, node in job.arguments("set_output_format"))


def _port(program: Program, node: cst.BaseExpression, old: str) -> None:
    editor, parent = program.editor(node), program.parent(node)
    if old in _CLASSES:
        name = editor.define(old, _CLASSES[old], node)
        editor.replace(parent if isinstance(parent, cst.Subscript) else node, lambda: name)
    elif old == "ClusterStatus" and program.is_translated:
        name = editor.define(old, _CLUSTER, node)
        editor.replace(node, lambda: name)
    elif old == "NullOutputFormat" and _has_folder(program, node):
        name = editor.define("SideFilesOnly", _COMMITTING, node)
        editor.replace(node, lambda: name)
    elif old == "FieldSelectionMapReduce" and (half := _HALVES.get(called_name(program.parent(parent)) or "")):
        editor.replace(node, editor.fill(f"$FieldSelection{half}"))
    else:
        return
    program.settle(node)
