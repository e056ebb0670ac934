"""Turns SequenceFiles of numbered rows into an index of the rows. Arguments: INPUT OUTPUT"""

import sys

from mapred import (
    FileInputFormat,
    FileOutputFormat,
    JobClient,
    JobConf,
    LongWritable,
    Mapper,
    MapReduceBase,
    SequenceFileInputFormat,
    SequenceFileOutputFormat,
    Text,
)


class Swap(MapReduceBase, Mapper):
    def map(self, key, value, output, reporter):
        output.collect(value, key)


def main(source, target):
    conf = JobConf()
    conf.set_input_format(SequenceFileInputFormat)
    conf.set_mapper_class(Swap)
    conf.set_output_format(SequenceFileOutputFormat)
    conf.set_output_key_class(Text)
    conf.set_output_value_class(LongWritable)
    conf.set_num_reduce_tasks(2)
    FileInputFormat.add_input_path(conf, source)
    FileOutputFormat.set_output_path(conf, target)
    JobClient.run_job(conf)


if __name__ == "__main__":
    main(*sys.argv[1:])
