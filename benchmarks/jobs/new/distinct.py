"""The bytes sent to each session, where few sessions recur. Arguments: INPUT OUTPUT"""

import sys

from mapreduce import (
    FileInputFormat,
    FileOutputFormat,
    IOException,
    Job,
    LongWritable,
    Mapper,
    Reducer,
    Text,
)


class Sizes(Mapper):
    def map(self, key, value, context):
        session, size = str(value).split(",")
        context.write(Text(session), LongWritable(int(size)))


class Total(Reducer):
    def reduce(self, key, values, context):
        context.write(key, LongWritable(sum(value.get() for value in values)))


def main(source, target):
    job = Job.get_instance()
    job.set_mapper_class(Sizes)
    job.set_reducer_class(Total)
    job.set_output_key_class(Text)
    job.set_output_value_class(LongWritable)
    job.set_num_reduce_tasks(2)
    FileInputFormat.add_input_path(job, source)
    FileOutputFormat.set_output_path(job, target)
    # A failed job must still stop the driver.
    if not job.wait_for_completion(True):
        raise IOException("Job failed!")


if __name__ == "__main__":
    main(*sys.argv[1:])
