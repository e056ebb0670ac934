"""The survey of library classes: the twin of LibraryJobs.java. Usage: library_jobs.py CASE IN OUT"""

import sys
import threading
import time

import mapred as old
import mapreduce as mr
from mapreduce import Text

TEXTS = Text, Text, Text, Text


def shard(value):
    return str(value)[0]


class Sharding(mr.Mapper):
    def setup(self, context):
        self.outputs = mr.MultipleOutputs(context)

    def map(self, key, value, context):
        self.outputs.write(key, value, shard(value))

    def cleanup(self, context):
        self.outputs.close()


class OldSharding(old.Mapper):
    def configure(self, job):
        self.outputs = old.MultipleOutputs(job)

    def map(self, key, value, output, reporter):
        self.outputs.get_collector("shard", shard(value), reporter).collect(key, value)

    def close(self):
        self.outputs.close()


class ByKey:
    def generate_file_name_for_key_value(self, key, value, name):
        return f"{shard(value)}/{name}"


class TextByKey(ByKey, old.MultipleTextOutputFormat):
    pass


class SequenceByKey(ByKey, old.MultipleSequenceFileOutputFormat):
    pass


class WrappingMapper(mr.Mapper):
    def run(self, context):
        super().run(mr.WrappedMapper().get_map_context(context))


class WrappingReducer(mr.Reducer):
    def run(self, context):
        super().run(mr.WrappedReducer().get_reducer_context(context))


def new_job(source, target):
    job = mr.Job.get_instance()
    job.set_input_format_class(mr.KeyValueTextInputFormat)
    job.set_output_key_class(Text)
    job.set_num_reduce_tasks(2)
    mr.FileInputFormat.set_input_paths(job, f"{source}/*")  # A glob, unlike a folder, is listed in order.
    mr.FileOutputFormat.set_output_path(job, target)
    return job


def count(job, mapper, reducer, number):
    job.set_input_format_class(mr.TextInputFormat)
    job.set_mapper_class(mapper)
    job.set_combiner_class(reducer)
    job.set_reducer_class(reducer)
    job.set_output_value_class(number)


def define(job, case, source, target):
    conf = job.get_configuration()
    match case.split("-"):
        case ["tokens", *_]:
            count(job, mr.TokenCounterMapper, mr.IntSumReducer, mr.IntWritable)
        case ["regex", *_]:
            count(job, mr.RegexMapper, mr.LongSumReducer, mr.LongWritable)
            conf.set(mr.RegexMapper.PATTERN, r"[a-f]\w+")
        case ["inverse"]:
            job.set_mapper_class(mr.InverseMapper)
        case ["field", "selection"]:
            job.set_input_format_class(mr.TextInputFormat)
            job.set_mapper_class(mr.FieldSelectionMapper)
            job.set_reducer_class(mr.FieldSelectionReducer)
            conf.set(mr.FieldSelectionHelper.DATA_FIELD_SEPARATOR, ",")
            conf.set(mr.FieldSelectionHelper.MAP_OUTPUT_KEY_VALUE_SPEC, "3:0-2")
            conf.set(mr.FieldSelectionHelper.REDUCE_OUTPUT_KEY_VALUE_SPEC, "0:2-")
        case ["multithreaded"]:
            job.set_mapper_class(mr.MultithreadedMapper)
            mr.MultithreadedMapper.set_mapper_class(job, mr.InverseMapper)
            job.set_num_reduce_tasks(0)
        case ["wrapped"]:
            job.set_mapper_class(WrappingMapper)
            job.set_reducer_class(WrappingReducer)
        case ["chain"]:
            for mapper in (mr.InverseMapper, mr.Mapper):
                mr.ChainMapper.add_mapper(job, mapper, *TEXTS, None)
            mr.ChainReducer.set_reducer(job, mr.Reducer, *TEXTS, None)
            mr.ChainReducer.add_mapper(job, mr.Mapper, *TEXTS, None)
        case ["multiple", "inputs"]:
            mr.MultipleInputs.add_input_path(job, f"{source}/a", mr.KeyValueTextInputFormat, mr.InverseMapper)
            mr.MultipleInputs.add_input_path(job, f"{source}/b", mr.KeyValueTextInputFormat, mr.Mapper)
        case ["multiple", "outputs"]:
            job.set_mapper_class(Sharding)
            job.set_num_reduce_tasks(0)
        case ["join", kind]:
            job.set_input_format_class(mr.CompositeInputFormat)
            joined = mr.CompositeInputFormat.compose(kind, mr.KeyValueTextInputFormat, f"{source}/a", f"{source}/b")
            conf.set(mr.CompositeInputFormat.JOIN_EXPR, joined)
            job.set_num_reduce_tasks(0)
        case ["key", "fields"]:
            job.set_sort_comparator_class(mr.KeyFieldBasedComparator)
            job.set_partitioner_class(mr.KeyFieldBasedPartitioner)
            conf.set("mapreduce.map.output.key.field.separator", ",")
            conf.set(mr.KeyFieldBasedComparator.COMPARATOR_OPTIONS, "-k1,1 -k2,2nr -k3,3n")
            conf.set(mr.KeyFieldBasedPartitioner.PARTITIONER_OPTIONS, "-k1,1")
        case [kind, "partitioner"]:
            job.set_mapper_class(mr.InverseMapper)
            job.set_partitioner_class(mr.BinaryPartitioner if kind == "binary" else mr.RehashPartitioner)
        case ["total", "order", kind]:
            samplers = {
                "split": mr.InputSampler.SplitSampler(1000),
                "interval": mr.InputSampler.IntervalSampler(0.01),
                "random": mr.InputSampler.RandomSampler(0.1, 1000),
            }
            job.set_partitioner_class(mr.TotalOrderPartitioner)
            mr.TotalOrderPartitioner.set_partition_file(conf, f"{target}.points")
            mr.InputSampler.write_partition_file(job, samplers[kind])
        case _:
            sys.exit(f"no such case: {case}")


def old_job(case, source, target):
    job = old.JobConf()
    job.set_input_format(old.KeyValueTextInputFormat)
    job.set_output_key_class(Text)
    job.set_num_reduce_tasks(0)
    old.FileInputFormat.set_input_paths(job, f"{source}/*")
    old.FileOutputFormat.set_output_path(job, target)
    match case.split("-"):
        case ["tokens", *_]:
            job.set_input_format(old.TextInputFormat)
            job.set_mapper_class(old.TokenCountMapper)
            job.set_combiner_class(old.LongSumReducer)
            job.set_reducer_class(old.LongSumReducer)
            job.set_output_value_class(old.LongWritable)
            job.set_num_reduce_tasks(2)
        case ["multithreaded"]:
            job.set_map_runner_class(old.MultithreadedMapRunner)
            job.set_mapper_class(old.InverseMapper)
        case ["chain"]:
            for mapper in (old.InverseMapper, old.IdentityMapper):
                old.ChainMapper.add_mapper(job, mapper, *TEXTS, True, None)
            old.ChainReducer.set_reducer(job, old.IdentityReducer, *TEXTS, True, None)
            old.ChainReducer.add_mapper(job, old.IdentityMapper, *TEXTS, True, None)
            job.set_num_reduce_tasks(2)
        case ["multiple", "outputs"]:
            job.set_mapper_class(OldSharding)
            old.MultipleOutputs.add_multi_named_output(job, "shard", old.TextOutputFormat, Text, Text)
        case [kind, "by", "key"]:
            job.set_output_format(TextByKey if kind == "text" else SequenceByKey)
        case ["join", kind]:
            job.set_input_format(old.CompositeInputFormat)
            joined = old.CompositeInputFormat.compose(kind, old.KeyValueTextInputFormat, f"{source}/a", f"{source}/b")
            job.set("mapred.join.expr", joined)
        case _:
            sys.exit(f"no such case: old-{case}")
    return job


def control(source, target):
    """Most of Hadoop's time here is JobControl's sleep of five seconds between looks."""
    first = mr.ControlledJob(new_job(source, f"{target}.first"), None)
    jobs = mr.JobControl("survey")
    jobs.add_job_collection([first, mr.ControlledJob(new_job(f"{target}.first", target), [first])])
    threading.Thread(target=jobs.run).start()
    while not jobs.all_finished():
        time.sleep(0.02)
    jobs.stop()
    return not jobs.get_failed_job_list()


def run(case, source, target):
    if case == "job-control":
        return control(source, target)
    if case.startswith("old-"):
        return old.JobClient.run_job(old_job(case.removeprefix("old-"), source, target)).is_successful()
    job = new_job(source, target)
    define(job, case, source, target)
    return job.wait_for_completion(False)


if __name__ == "__main__":
    sys.exit(0 if run(*sys.argv[1:]) else 1)
