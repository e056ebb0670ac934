"""Each year's highest temperature, from NCDC's records. Arguments: INPUT OUTPUT"""

import sys

from mapreduce import (
    FileInputFormat,
    FileOutputFormat,
    IntWritable,
    IOException,
    Job,
    Mapper,
    Reducer,
    Text,
)


class Readings(Mapper):
    def map(self, key, value, context):
        row = str(value)
        tenths = int(row[87:92])
        if tenths != 9999 and row[92] in "01459":
            context.write(Text(row[15:19]), IntWritable(tenths))


class Hottest(Reducer):
    def reduce(self, key, values, context):
        context.write(key, IntWritable(max(value.get() for value in values)))


def main(source, target):
    job = Job.get_instance()
    job.set_mapper_class(Readings)
    job.set_reducer_class(Hottest)
    job.set_output_key_class(Text)
    job.set_output_value_class(IntWritable)
    job.set_num_reduce_tasks(2)
    FileInputFormat.add_input_path(job, source)
    FileOutputFormat.set_output_path(job, target)
    # A failed job must still stop the driver.
    if not job.wait_for_completion(True):
        raise IOException("Job failed!")


if __name__ == "__main__":
    main(*sys.argv[1:])
