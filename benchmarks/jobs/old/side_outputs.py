"""Files visits under two named outputs, and counts each user's. Arguments: INPUT OUTPUT"""

import sys

from mapred import (
    FileInputFormat,
    FileOutputFormat,
    JobClient,
    JobConf,
    Mapper,
    MapReduceBase,
    MultipleOutputs,
    Reducer,
    Text,
    TextOutputFormat,
)


class ByUser(MapReduceBase, Mapper):
    def map(self, key, value, output, reporter):
        user, visit = str(value).split(",", 1)
        output.collect(Text(user), Text(visit))


class Router(MapReduceBase, Reducer):
    def configure(self, job):
        self.outputs = MultipleOutputs(job)

    def reduce(self, key, values, output, reporter):
        count = 0
        for visit in values:
            name = "sampled" if str(visit).endswith("0") else "rest"
            self.outputs.get_collector(name, reporter).collect(key, visit)
            count += 1
        output.collect(key, Text(str(count)))

    def close(self):
        self.outputs.close()


def main(source, target):
    conf = JobConf()
    conf.set_mapper_class(ByUser)
    conf.set_reducer_class(Router)
    conf.set_output_key_class(Text)
    conf.set_output_value_class(Text)
    conf.set_num_reduce_tasks(2)
    MultipleOutputs.add_named_output(conf, "sampled", TextOutputFormat, Text, Text)
    MultipleOutputs.add_named_output(conf, "rest", TextOutputFormat, Text, Text)
    FileInputFormat.add_input_path(conf, source)
    FileOutputFormat.set_output_path(conf, target)
    JobClient.run_job(conf)


if __name__ == "__main__":
    main(*sys.argv[1:])
