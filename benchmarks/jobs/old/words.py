"""How often each word occurs. Arguments: INPUT OUTPUT REDUCERS [combine]"""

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


class Tokens(MapReduceBase, Mapper):
    def configure(self, job):
        self.word = Text()
        self.one = IntWritable(1)

    def map(self, key, value, output, reporter):
        for word in str(value).split():
            self.word.set(word)
            output.collect(self.word, self.one)


class Total(MapReduceBase, Reducer):
    def reduce(self, key, values, output, reporter):
        output.collect(key, IntWritable(sum(value.get() for value in values)))


def main(source, target, reducers, combine=None):
    conf = JobConf()
    conf.set_mapper_class(Tokens)
    conf.set_reducer_class(Total)
    conf.set_output_key_class(Text)
    conf.set_output_value_class(IntWritable)
    conf.set_num_reduce_tasks(int(reducers))
    if combine:
        conf.set_combiner_class(Total)
    FileInputFormat.add_input_path(conf, source)
    FileOutputFormat.set_output_path(conf, target)
    JobClient.run_job(conf)


if __name__ == "__main__":
    main(*sys.argv[1:])
