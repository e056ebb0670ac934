"""Each user's longest absence, from visits sorted newest first. Arguments: INPUT OUTPUT"""

import sys

from mapreduce import (
    FileInputFormat,
    FileOutputFormat,
    IOException,
    Job,
    LongWritable,
    Mapper,
    Partitioner,
    Reducer,
    Text,
    WritableComparable,
    WritableComparator,
    WritableUtils,
)


class UserTime(WritableComparable):
    def __init__(self):
        self.user = Text()
        self.time = 0

    def write(self, out):
        self.user.write(out)
        out.write_long(self.time)

    def read_fields(self, source):
        self.user.read_fields(source)
        self.time = source.read_long()

    def compare_to(self, other):
        return self.user.compare_to(other.user) or other.time - self.time


class ByUser(WritableComparator):
    def compare(self, a, b):
        return a.user.compare_to(b.user)


class UserPartitioner(Partitioner):
    def get_partition(self, key, value, partitions):
        return (key.user.hash_code() & 0x7FFFFFFF) % partitions


class Visits(Mapper):
    def setup(self, context):
        self.visit = UserTime()

    def map(self, key, value, context):
        user, time, _ = str(value).split(",")
        self.visit.user.set(user)
        self.visit.time = int(time)
        context.write(self.visit, LongWritable(self.visit.time))


class LongestGap(Reducer):
    def reduce(self, key, values, context):
        # The new API changes the key as it reads a group's values.
        key = WritableUtils.clone(key)
        later, longest = key.time, 0
        for value in values:
            time = value.get()
            if later - time > longest:
                longest = later - time
            later = time
        context.write(key.user, LongWritable(longest))


def main(source, target):
    job = Job.get_instance()
    job.set_mapper_class(Visits)
    job.set_partitioner_class(UserPartitioner)
    job.set_grouping_comparator_class(ByUser)
    job.set_reducer_class(LongestGap)
    job.set_map_output_key_class(UserTime)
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
