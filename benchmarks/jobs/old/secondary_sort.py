"""Each user's longest absence, from visits sorted newest first. Arguments: INPUT OUTPUT"""

import sys

from mapred import (
    FileInputFormat,
    FileOutputFormat,
    JobClient,
    JobConf,
    LongWritable,
    Mapper,
    MapReduceBase,
    Partitioner,
    Reducer,
    Text,
    WritableComparable,
    WritableComparator,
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


class UserPartitioner(MapReduceBase, Partitioner):
    def get_partition(self, key, value, partitions):
        return (key.user.hash_code() & 0x7FFFFFFF) % partitions


class Visits(MapReduceBase, Mapper):
    def configure(self, job):
        self.visit = UserTime()

    def map(self, key, value, output, reporter):
        user, time, _ = str(value).split(",")
        self.visit.user.set(user)
        self.visit.time = int(time)
        output.collect(self.visit, LongWritable(self.visit.time))


class LongestGap(MapReduceBase, Reducer):
    def reduce(self, key, values, output, reporter):
        later, longest = key.time, 0
        for value in values:
            time = value.get()
            if later - time > longest:
                longest = later - time
            later = time
        output.collect(key.user, LongWritable(longest))


def main(source, target):
    conf = JobConf()
    conf.set_mapper_class(Visits)
    conf.set_partitioner_class(UserPartitioner)
    conf.set_output_value_grouping_comparator(ByUser)
    conf.set_reducer_class(LongestGap)
    conf.set_map_output_key_class(UserTime)
    conf.set_output_key_class(Text)
    conf.set_output_value_class(LongWritable)
    conf.set_num_reduce_tasks(2)
    FileInputFormat.add_input_path(conf, source)
    FileOutputFormat.set_output_path(conf, target)
    JobClient.run_job(conf)


if __name__ == "__main__":
    main(*sys.argv[1:])
