"""Each year's highest temperature, from NCDC's records. Arguments: INPUT OUTPUT"""

import sys

from mapred import (
    FileInputFormat,
    FileOutputFormat,
    IntWritable,
    JobClient,
    JobConf,
    Mapper,
    MapReduceBase,
    Reducer,
    Text,
)


class Readings(MapReduceBase, Mapper):
    def map(self, key, value, output, reporter):
        row = str(value)
        tenths = int(row[87:92])
        if tenths != 9999 and row[92] in "01459":
            output.collect(Text(row[15:19]), IntWritable(tenths))


class Hottest(MapReduceBase, Reducer):
    def reduce(self, key, values, output, reporter):
        output.collect(key, IntWritable(max(value.get() for value in values)))


def main(source, target):
    conf = JobConf()
    conf.set_mapper_class(Readings)
    conf.set_reducer_class(Hottest)
    conf.set_output_key_class(Text)
    conf.set_output_value_class(IntWritable)
    conf.set_num_reduce_tasks(2)
    FileInputFormat.add_input_path(conf, source)
    FileOutputFormat.set_output_path(conf, target)
    JobClient.run_job(conf)


if __name__ == "__main__":
    main(*sys.argv[1:])
