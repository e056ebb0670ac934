"""The bytes sent to each session, where few sessions recur. Arguments: INPUT OUTPUT"""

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


class Sizes(MapReduceBase, Mapper):
    def map(self, key, value, output, reporter):
        session, size = str(value).split(",")
        output.collect(Text(session), LongWritable(int(size)))


class Total(MapReduceBase, Reducer):
    def reduce(self, key, values, output, reporter):
        output.collect(key, LongWritable(sum(value.get() for value in values)))


def main(source, target):
    conf = JobConf()
    conf.set_mapper_class(Sizes)
    conf.set_reducer_class(Total)
    conf.set_output_key_class(Text)
    conf.set_output_value_class(LongWritable)
    conf.set_num_reduce_tasks(2)
    FileInputFormat.add_input_path(conf, source)
    FileOutputFormat.set_output_path(conf, target)
    JobClient.run_job(conf)


if __name__ == "__main__":
    main(*sys.argv[1:])
