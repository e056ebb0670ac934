"""Turns SequenceFiles of numbered rows into an index of the rows. Arguments: INPUT OUTPUT"""

import sys

from mapreduce import (
    FileInputFormat,
    FileOutputFormat,
    IOException,
    Job,
    LongWritable,
    Mapper,
    SequenceFileInputFormat,
    SequenceFileOutputFormat,
    Text,
)


class Swap(Mapper):
    def map(self, key, value, context):
        context.write(value, key)


def main(source, target):
    job = Job.get_instance()
    job.set_input_format_class(SequenceFileInputFormat)
    job.set_mapper_class(Swap)
    job.set_output_format_class(SequenceFileOutputFormat)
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
