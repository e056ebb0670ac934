"""Sends every line to one key, and adds up their lengths. Arguments: INPUT OUTPUT"""

import sys

from mapred import (
    FileInputFormat,
    FileOutputFormat,
    JobClient,
    JobConf,
    LongWritable,
    Mapper,
    MapReduceBase,
    Reducer,
    Text,
)


class Together(MapReduceBase, Mapper):
    def configure(self, job):
        self.all = Text("all")

    def map(self, key, value, output, reporter):
        output.collect(self.all, value)


class Size(MapReduceBase, Reducer):
    def reduce(self, key, values, output, reporter):
        output.collect(key, LongWritable(sum(line.get_length() for line in values)))


def main(source, target):
    conf = JobConf()
    conf.set_mapper_class(Together)
    conf.set_reducer_class(Size)
    conf.set_map_output_value_class(Text)
    conf.set_output_key_class(Text)
    conf.set_output_value_class(LongWritable)
    conf.set_num_reduce_tasks(2)
    FileInputFormat.add_input_path(conf, source)
    FileOutputFormat.set_output_path(conf, target)
    JobClient.run_job(conf)


if __name__ == "__main__":
    main(*sys.argv[1:])
