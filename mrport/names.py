"""The names of the old API, and what each is in the new. The porters and the migration guide all read this table.

A name is left out only if both packages export the very same object, as they do `Text`, or if it is a method that
keeps its name and parameters.
"""

import re

from attrs import evolve, frozen

_OLD_PACKAGE = "org.apache.hadoop.mapred"


@frozen
class Name:
    java: str
    """In full: `org.apache.hadoop.mapred.JobConf`, or `org.apache.hadoop.mapred.JobConf#setInputFormat`."""
    old: str
    """In `mapred`: `JobConf`, or `JobConf.set_input_format`."""
    new: str | None
    """In `mapreduce`. None if nothing takes its place: the caveat then says what to do."""
    caveat: str = ""
    call: str | None = None
    """For a method that is more than renamed, the Python that replaces a call.

    `{self}` is the receiver, `{conf}` its Configuration, `{0}` an argument, and `{job}` the first argument as a job
    or context. `$Name` is a name of mapreduce. For a constant it is the value.
    """
    reworked: bool = False
    """Whether its parameters or its meaning change, so that it takes a rule of its own and renaming would be wrong."""


def _class(old: str, new: str | None, caveat: str = "", package: str = "") -> Name:
    return Name(".".join(filter(None, [_OLD_PACKAGE, package, old])), old, new, caveat)


def _same(*names: str, package: str = "") -> list[Name]:
    return [_class(name, name, package=package) for name in names]


def _method(old: str, new: str | None, caveat: str = "", call: str | None = None) -> Name:
    owner, _, member = old.rpartition(".")
    camel = re.sub("_(id$|uri$|[a-z])", lambda letters: letters[1].upper(), member)
    return Name(f"{_CLASSES[owner].java}#{camel}", old, new, caveat, call)


def _reworked(old: str, new: str, caveat: str = "") -> Name:
    return evolve(_method(old, new, caveat), reworked=True)


def _gone(owner: str, members: str, caveat: str) -> list[Name]:
    return [_method(f"{owner}.{member}", None, caveat) for member in members.split()]


def _property(name: str, kind: str, key: str, default: str) -> list[Name]:
    return [_setting(f"set_{name}", f"set{kind}", key), _setting(f"get_{name}", f"get{kind}", key, default)]


def _setting(method: str, accessor: str, key: str, argument: str = "{0}", caveat: str = "") -> Name:
    """A method of JobConf that Job lacks, though its key still works."""
    arguments = ", ".join(filter(None, [f'"{key}"', argument]))
    call = f"{{conf}}.{accessor}({arguments})"
    return _method(f"JobConf.{method}", f"Configuration.{accessor}", caveat or f"Its key is {key}.", call)


_BY_KEY = "Use MultipleOutputs, which names files differently. A port keeps the names, in a format that it adds."
_COMMITTER = "Return the committer from an output format's get_output_committer."

_CLASSES = {
    name.old: name
    for name in [
        _class("JobConf", "Job", "A Job has a Configuration instead of being one, and runs only once."),
        _class("JobClient", None, "A Job submits itself: call its submit or wait_for_completion."),
        _class("RunningJob", "Job"),
        _class("Mapper", "Mapper", "A class with an identity map, not an interface."),
        _class("Reducer", "Reducer", "Under a grouping comparator the key advances with the values."),
        _class("MapReduceBase", None, "Mapper and Reducer have empty hooks of their own."),
        _class("JobConfigurable", "Configurable"),
        _class("MapRunnable", "Mapper", "Override run."),
        _class("MapRunner", "Mapper", "Override run."),
        _class("OutputCollector", "Context"),
        _class("Reporter", "Context"),
        Name("java.util.Iterator", "Values", "Values", "Java's is an Iterable. It can still be read only once."),
        _class("IdentityMapper", "Mapper", package="lib"),
        _class("IdentityReducer", "Reducer", package="lib"),
        _class("Partitioner", "Partitioner", "It gets the configuration only if it is Configurable."),
        _class("FileInputFormat", "FileInputFormat", "It obeys split.maxsize, and ignores the number of map tasks."),
        _class("FileOutputFormat", "FileOutputFormat", "It writes part-r-00000 or part-m-00000, not part-00000."),
        _class("RecordReader", "RecordReader", "It shows its own key and value instead of filling the caller's."),
        _class("LineRecordReader", "LineRecordReader", "The line after an over-long one gets that one's offset."),
        *_same("InputFormat", "TextInputFormat", "KeyValueTextInputFormat", "KeyValueLineRecordReader"),
        *_same("OutputFormat", "TextOutputFormat", "RecordWriter"),
        *_same("SequenceFileInputFormat", "SequenceFileAsTextInputFormat", "SequenceFileAsBinaryInputFormat"),
        *_same("SequenceFileRecordReader", "SequenceFileAsTextRecordReader", "SequenceFileInputFilter"),
        *_same("SequenceFileOutputFormat", "SequenceFileAsBinaryOutputFormat", "MapFileOutputFormat"),
        *_same("FixedLengthInputFormat", "FixedLengthRecordReader"),
        *_same("NLineInputFormat", "NullOutputFormat", "LazyOutputFormat", "FilterOutputFormat", package="lib"),
        *_same("CombineFileInputFormat", "CombineTextInputFormat", "CombineSequenceFileInputFormat", package="lib"),
        *_same("CombineFileRecordReader", "CombineFileRecordReaderWrapper", package="lib"),
        *_same("HashPartitioner", "BinaryPartitioner", "KeyFieldBasedPartitioner", package="lib"),
        _class("InputSampler", "InputSampler", "Told to read only some splits, it takes the first.", "lib"),
        *_same("TotalOrderPartitioner", "DelegatingInputFormat", "DelegatingMapper", package="lib"),
        *_same("InverseMapper", "RegexMapper", "LongSumReducer", "ChainMapper", "ChainReducer", package="lib"),
        *_same("CompositeInputFormat", "TupleWritable", package="join"),
        _class("KeyFieldBasedComparator", "KeyFieldBasedComparator", "Now its fields also group keys.", "lib"),
        _class("MultipleInputs", "MultipleInputs", "The mapper of an empty file now runs its hooks.", "lib"),
        _class("MultipleOutputs", "MultipleOutputs", "Its keys and its counters' group have new names.", "lib"),
        _class("MultipleTextOutputFormat", None, _BY_KEY, "lib"),
        _class("MultipleSequenceFileOutputFormat", None, _BY_KEY, "lib"),
        _class("MultipleOutputFormat", None, "Use MultipleOutputs, or extend the text or SequenceFile one.", "lib"),
        _class("TokenCountMapper", None, "TokenCounterMapper emits IntWritable. A port adds a class of longs.", "lib"),
        _class("FieldSelectionMapReduce", None, "Use FieldSelectionMapper and FieldSelectionReducer.", "lib"),
        _class("MultithreadedMapRunner", "MultithreadedMapper", "Each thread has a mapper of its own.", "lib"),
        _class("Job", "ControlledJob", package="jobcontrol"),
        _class("JobControl", "JobControl", package="jobcontrol"),
        _class("ClusterStatus", None, "Ask the cluster's resource manager instead."),
        *[_class(name, None, _COMMITTER) for name in ("OutputCommitter", "FileOutputCommitter")],
        *[
            _class(name, name, "It has get_configuration, not get_job_conf.")
            for name in ("JobContext", "TaskAttemptContext")
        ],
    ]
}

_HINT = "A hint to a cluster's old input formats. The new ones ignore it: set split.maxsize for more map tasks."
_INSTANCE = "Make an instance of the class that {}_class() gives."

_METHODS = [
    _reworked("Mapper.map", "Mapper.map", "One context replaces the collector and the reporter."),
    _reworked("Reducer.reduce", "Reducer.reduce", "One context replaces the collector and the reporter."),
    _reworked("MapReduceBase.configure", "Mapper.setup", "It takes the context."),
    _reworked(
        "MapReduceBase.close", "Mapper.cleanup", "It takes the context, so it can emit in a task with no records."
    ),
    *[_reworked(f"{task}.close", f"{task}.cleanup") for task in ("Mapper", "Reducer")],
    _reworked("JobConfigurable.configure", "Configurable.set_conf"),
    _reworked("MapRunnable.run", "Mapper.run", "It must call setup itself."),
    _method("OutputCollector.collect", "Context.write"),
    _method("Reporter.get_counter", "Context.get_counter"),
    _reworked("Reporter.incr_counter", "Context.get_counter", "Call increment on the counter."),
    _method("Reporter.set_status", "Context.set_status"),
    _method("Reporter.progress", "Context.progress"),
    _method("Reporter.get_progress", "Context.get_progress"),
    _method("Reporter.get_input_split", "MapContext.get_input_split"),
    Name(f"{_OLD_PACKAGE}.Reporter#NULL", "Reporter.NULL", None, "Every context belongs to a task: pass the task's."),
    _reworked("JobClient.run_job", "Job.wait_for_completion", "It returns False for a failed job instead of raising."),
    _reworked("JobClient.submit_job", "Job.submit"),
    _reworked("JobClient.monitor_and_print_job", "Job.monitor_and_print_job"),
    *_gone("JobClient", "set_conf init get_conf close", "There is no client: a Job has the configuration."),
    *_gone("JobClient", "get_job get_all_jobs jobs_to_complete", "Keep each Job, and ask it."),
    *_gone("JobClient", "get_cluster_status get_default_maps get_default_reduces", "Take the number as an argument."),
    *_gone("JobClient", "get_fs", "Call FileSystem.get with the configuration."),
    *[_reworked(f"JobClient.{verb}_task_output_filter", f"Job.{verb}_task_output_filter") for verb in ("get", "set")],
    _reworked("JobClient.TaskStatusFilter", "Job.TaskStatusFilter"),
    *_gone(
        "JobClient",
        "get_map_task_reports get_reduce_task_reports get_setup_task_reports get_cleanup_task_reports",
        "Call Job.get_task_reports.",
    ),
    _method("RunningJob.get_job_status", "Job.get_status"),
    _method("RunningJob.get_job_state", "Job.get_job_state", "It gives a State.", "{self}.get_job_state().value"),
    _method("RunningJob.set_job_priority", "Job.set_priority", call="{self}.set_priority($JobPriority[{0}])"),
    _method("RunningJob.wait_for_completion", "Job.wait_for_completion", call="{self}.wait_for_completion(False)"),
    _method("RunningJob.get_id", "Job.get_job_id"),
    _method("RunningJob.get_job_id", "Job.get_job_id", "It gives a JobID, not a string.", "str({self}.get_job_id())"),
    _method("RunningJob.get_job_name", "Job.get_job_name"),
    _method("RunningJob.get_configuration", "Job.get_configuration"),
    _method("JobConf.set_input_format", "Job.set_input_format_class"),
    _method("JobConf.set_output_format", "Job.set_output_format_class"),
    _method("JobConf.get_input_format", None, _INSTANCE.format("get_input_format")),
    _method("JobConf.get_output_format", None, _INSTANCE.format("get_output_format")),
    *[
        _method(f"JobConf.{verb}_{role}_class", f"Job.{verb}_{role}_class")
        for role in ("mapper", "partitioner", "combiner", "reducer")
        for verb in ("set", "get")
    ],
    _method("JobConf.set_map_runner_class", "Job.set_mapper_class", "The mapper's run owns the loop."),
    _method("JobConf.get_map_runner_class", None, "The mapper is its own runner: call get_mapper_class."),
    _method("JobConf.set_output_key_comparator_class", "Job.set_sort_comparator_class"),
    _method("JobConf.get_output_key_comparator", "Job.get_sort_comparator"),
    _method(
        "JobConf.set_output_value_grouping_comparator",
        "Job.set_grouping_comparator_class",
        "Groups are found by the comparator's byte method, not its object method, and between neighbours.",
    ),
    _method("JobConf.get_output_value_grouping_comparator", "Job.get_grouping_comparator"),
    _method("JobConf.set_combiner_key_grouping_comparator", "Job.set_combiner_key_grouping_comparator_class"),
    _setting("set_num_map_tasks", "set_int", "mapreduce.job.maps", caveat=_HINT),
    _method(
        "JobConf.set_key_field_comparator_options",
        "KeyFieldBasedComparator.set_key_field_comparator_options",
        "The job must also name the comparator.",
        "{self}.set_sort_comparator_class($KeyFieldBasedComparator)\n"
        "$KeyFieldBasedComparator.set_key_field_comparator_options({self}, {0})",
    ),
    _method(
        "JobConf.set_key_field_partitioner_options",
        "KeyFieldBasedPartitioner.set_key_field_partitioner_options",
        "The job must also name the partitioner.",
        "{self}.set_partitioner_class($KeyFieldBasedPartitioner)\n"
        "$KeyFieldBasedPartitioner.set_key_field_partitioner_options({self}, {0})",
    ),
    _setting("get_key_field_comparator_option", "get", "mapreduce.partition.keycomparator.options", ""),
    _setting("get_key_field_partitioner_option", "get", "mapreduce.partition.keypartitioner.options", ""),
    _method("JobConf.set_job_priority", "Job.set_priority"),
    _method("JobConf.set_job_priority_as_integer", "Job.set_priority_as_integer"),
    *_gone("JobConf", "get_job_priority_as_integer", "Call get_job_priority."),
    *_gone("JobConf", "set_output_committer get_output_committer", _COMMITTER),
    *_gone("JobConf", "view", "Make a JobContext around the configuration."),
    *_gone("JobConf", "get_local_dirs get_local_path", "Use Python's tempfile."),
    *_gone("JobConf", "get_speculative_execution", "Ask about maps and reducers separately."),
    *_gone("JobConf", "get_use_new_mapper set_use_new_mapper get_use_new_reducer set_use_new_reducer", "Remove it."),
    _setting("get_map_speculative_execution", "get_boolean", "mapreduce.map.speculative", "True"),
    _setting("get_reduce_speculative_execution", "get_boolean", "mapreduce.reduce.speculative", "True"),
    _setting("get_map_output_compressor_class", "get_class", "mapreduce.map.output.compress.codec"),
    *_property("keep_failed_task_files", "_boolean", "mapreduce.task.files.preserve.failedtasks", "False"),
    *_property("keep_task_files_pattern", "", "mapreduce.task.files.preserve.filepattern", ""),
    *_property("session_id", "", "session.id", '""'),
    *_property("max_task_failures_per_tracker", "_int", "mapreduce.job.maxtaskfailures.per.tracker", "3"),
    *_property("max_map_task_failures_percent", "_int", "mapreduce.map.failures.maxpercent", "0"),
    *_property("max_reduce_task_failures_percent", "_int", "mapreduce.reduce.failures.maxpercent", "0"),
    *_property("map_debug_script", "", "mapreduce.map.debug.script", ""),
    *_property("reduce_debug_script", "", "mapreduce.reduce.debug.script", ""),
    *_property("job_end_notification_uri", "", "mapreduce.job.end-notification.url", ""),
    *_property("memory_for_map_task", "_long", "mapreduce.map.memory.mb", "1024"),
    *_property("memory_for_reduce_task", "_long", "mapreduce.reduce.memory.mb", "1024"),
    _setting("get_num_map_tasks", "get_int", "mapreduce.job.maps", "1"),
    *_property("compress_map_output", "_boolean", "mapreduce.map.output.compress", "False"),
    _method(
        "JobConf.set_map_output_compressor_class",
        "Configuration.set_class",
        "It also turned compression on.",
        '{conf}.set_boolean("mapreduce.map.output.compress", True)\n'
        '{conf}.set_class("mapreduce.map.output.compress.codec", {0})',
    ),
    _setting("set_queue_name", "set", "mapreduce.job.queuename"),
    *_property("num_tasks_to_execute_per_jvm", "_int", "mapreduce.job.jvm.numtasks", "1"),
    _reworked("InputFormat.get_splits", "InputFormat.get_splits", "It takes the context, and no hint."),
    _reworked("InputFormat.get_record_reader", "InputFormat.create_record_reader"),
    _reworked("FileInputFormat.is_splitable", "FileInputFormat.is_splitable", "It takes the context first."),
    _method("FileInputFormat.set_min_split_size", None, "Override get_format_min_split_size."),
    _method("FileInputFormat.compute_split_size", None, "The new one has no goal size: rewrite it without."),
    _reworked("RecordReader.next", "RecordReader.next_key_value"),
    _reworked("RecordReader.create_key", "RecordReader.get_current_key"),
    _reworked("RecordReader.create_value", "RecordReader.get_current_value"),
    _method("RecordReader.get_pos", None, "A new reader does not tell its position: use a line's key."),
    _reworked("OutputFormat.get_record_writer", "OutputFormat.get_record_writer", "It names its own file."),
    _reworked("OutputFormat.check_output_specs", "OutputFormat.check_output_specs", "It takes the context."),
    _reworked("RecordWriter.close", "RecordWriter.close", "It takes the context."),
    _method(
        "FileOutputFormat.get_task_output_path",
        "FileOutputFormat.get_work_output_path",
        "Add the name to it.",
        "$Path($FileOutputFormat.get_work_output_path({job}), {1})",
    ),
    _method("FileOutputFormat.get_unique_name", "FileOutputFormat.get_unique_file"),
    _method("FileOutputFormat.get_path_for_custom_file", "FileOutputFormat.get_path_for_work_file"),
    _method("MapRunner.get_mapper", None, "Extend the mapper itself, and override run."),
    *_gone("JobContext", "get_progressible", "Use the task's context."),
    _method("JobContext.get_job_conf", "JobContext.get_configuration"),
    _reworked("ChainMapper.add_mapper", "ChainMapper.add_mapper", "Records are always passed by value."),
    _reworked("ChainReducer.add_mapper", "ChainReducer.add_mapper", "Records are always passed by value."),
    _reworked("ChainReducer.set_reducer", "ChainReducer.set_reducer", "Its cleanup runs before the mappers' does."),
    _reworked("MultipleOutputs.get_collector", "MultipleOutputs.write", "A file is made only by its first record."),
    _method("MultipleOutputs.add_multi_named_output", "MultipleOutputs.add_named_output", "Give write a base path."),
    *_gone(
        "MultipleOutputs",
        "get_named_outputs get_named_outputs_list is_multi_named_output get_named_output_format_class "
        "get_named_output_key_class get_named_output_value_class",
        "Keep the outputs' names and classes in a constant.",
    ),
    *_gone("SequenceFileRecordReader", "get_key_class get_value_class", "Take the type of the current record."),
    _method("Job.get_state", "ControlledJob.get_job_state", "It gives a State.", "{self}.get_job_state().value"),
    _method("Job.set_state", "ControlledJob.set_job_state", call="{self}.set_job_state($ControlledJob.State({0}))"),
    _method("Job.get_assigned_job_id", "ControlledJob.get_mapred_job_id"),
    _method("Job.get_depending_jobs", "ControlledJob.get_dependent_jobs"),
    _method(
        "Job.get_job_conf", "ControlledJob.get_job", call="$Job.get_instance({self}.get_job().get_configuration())"
    ),
    *_gone("Job", "set_job_conf get_job_client", "Use set_job or get_job."),
    *[
        _method(f"Job.{state}", f"ControlledJob.State.{state}", call=f"$ControlledJob.State.{state}.value")
        for state in ("SUCCESS", "WAITING", "RUNNING", "READY", "FAILED", "DEPENDENT_FAILED")
    ],
    _method("JobControl.add_jobs", "JobControl.add_job_collection"),
    _method("JobControl.get_ready_jobs", "JobControl.get_ready_jobs_list"),
    *[
        _method(f"JobControl.get_{state}_jobs", f"JobControl.get_{state}_job_list")
        for state in ("waiting", "running", "successful", "failed")
    ],
    _method("JobControl.get_state", "JobControl.get_thread_state", call="{self}.get_thread_state().value"),
]

NAMES: dict[str, Name] = _CLASSES | {name.old: name for name in _METHODS}
"""By the old Python name."""

KEYS = {
    "mapred.input.format.class": "mapreduce.job.inputformat.class",
    "mapred.mapper.class": "mapreduce.job.map.class",
    "mapred.map.runner.class": "mapreduce.job.map.class",
    "mapred.map.multithreadedrunner.threads": "mapreduce.mapper.multithreadedmapper.threads",
    "mapred.partitioner.class": "mapreduce.job.partitioner.class",
    "mapred.combiner.class": "mapreduce.job.combine.class",
    "mapred.reducer.class": "mapreduce.job.reduce.class",
    "mapred.output.format.class": "mapreduce.job.outputformat.class",
}
"""The old configuration keys that are not aliases of their new names, as all the others are."""
