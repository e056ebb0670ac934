"""Files visits under two named outputs, and counts each user's. Arguments: INPUT OUTPUT"""

import sys

from mapreduce import (
    FileInputFormat,
    FileOutputFormat,
    IOException,
    Job,
    Mapper,
    MultipleOutputs,
    Reducer,
    Text,
    TextOutputFormat,
)


class ByUser(Mapper):
    def map(self, key, value, context):
        user, visit = str(value).split(",", 1)
        context.write(Text(user), Text(visit))


class Router(Reducer):
    def setup(self, context):
        self.outputs = MultipleOutputs(context)

    def reduce(self, key, values, context):
        count = 0
        for visit in values:
            name = "sampled" if str(visit).endswith("0") else "rest"
            self.outputs.write(name, key, visit)
            count += 1
        context.write(key, Text(str(count)))

    def cleanup(self, context):
        self.outputs.close()


def main(source, target):
    job = Job.get_instance()
    job.set_mapper_class(ByUser)
    job.set_reducer_class(Router)
    job.set_output_key_class(Text)
    job.set_output_value_class(Text)
    job.set_num_reduce_tasks(2)
    MultipleOutputs.add_named_output(job, "sampled", TextOutputFormat, Text, Text)
    MultipleOutputs.add_named_output(job, "rest", TextOutputFormat, Text, Text)
    FileInputFormat.add_input_path(job, source)
    FileOutputFormat.set_output_path(job, target)
    # A failed job must still stop the driver.
    if not job.wait_for_completion(True):
        raise IOException("Job failed!")


if __name__ == "__main__":
    main(*sys.argv[1:])
