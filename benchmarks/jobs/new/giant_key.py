"""Sends every line to one key, and adds up their lengths. Arguments: INPUT OUTPUT"""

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


class Together(Mapper):
    def setup(self, context):
        self.all = Text("all")

    def map(self, key, value, context):
        context.write(self.all, value)


class Size(Reducer):
    def reduce(self, key, values, context):
        context.write(key, LongWritable(sum(line.get_length() for line in values)))


def main(source, target):
    job = Job.get_instance()
    job.set_mapper_class(Together)
    job.set_reducer_class(Size)
    job.set_map_output_value_class(Text)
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
