"""How often each word occurs. Arguments: INPUT OUTPUT REDUCERS [combine]"""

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


class Tokens(Mapper):
    def setup(self, context):
        self.word = Text()
        self.one = IntWritable(1)

    def map(self, key, value, context):
        for word in str(value).split():
            self.word.set(word)
            context.write(self.word, self.one)


class Total(Reducer):
    def reduce(self, key, values, context):
        context.write(key, IntWritable(sum(value.get() for value in values)))


def main(source, target, reducers, combine=None):
    job = Job.get_instance()
    job.set_mapper_class(Tokens)
    job.set_reducer_class(Total)
    job.set_output_key_class(Text)
    job.set_output_value_class(IntWritable)
    job.set_num_reduce_tasks(int(reducers))
    if combine:
        job.set_combiner_class(Total)
    FileInputFormat.add_input_path(job, source)
    FileOutputFormat.set_output_path(job, target)
    # A failed job must still stop the driver.
    if not job.wait_for_completion(True):
        raise IOException("Job failed!")


if __name__ == "__main__":
    main(*sys.argv[1:])
