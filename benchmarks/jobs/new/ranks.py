"""Twenty rounds of PageRank, in whole millionths. Arguments: INPUT OUTPUT"""

import sys

from mapreduce import (
    FileInputFormat,
    FileOutputFormat,
    IOException,
    Job,
    KeyValueTextInputFormat,
    Mapper,
    Reducer,
    Text,
)

ROUNDS = 20


class Shares(Mapper):
    def map(self, key, value, context):
        rank, rest = str(value).split(" ", 1)
        links = rest.split(" ")
        context.write(key, Text(f"={rest}"))
        share = Text(str(int(rank) // len(links)))
        for link in links:
            context.write(Text(link), share)


class Rank(Reducer):
    def reduce(self, key, values, context):
        links, received = "", 0
        for value in values:
            text = str(value)
            if text.startswith("="):
                links = text[1:]
            else:
                received += int(text)
        context.write(key, Text(f"{150000 + 85 * received // 100} {links}"))


def run_round(source, target):
    job = Job.get_instance()
    job.set_input_format_class(KeyValueTextInputFormat)
    job.set_mapper_class(Shares)
    job.set_reducer_class(Rank)
    job.set_output_key_class(Text)
    job.set_output_value_class(Text)
    job.set_num_reduce_tasks(2)
    FileInputFormat.add_input_path(job, source)
    FileOutputFormat.set_output_path(job, target)
    # A failed job must still stop the driver.
    if not job.wait_for_completion(True):
        raise IOException("Job failed!")


def main(source, target):
    for number in range(1, ROUNDS + 1):
        following = target if number == ROUNDS else f"{target}.{number}"
        run_round(source, following)
        source = following


if __name__ == "__main__":
    main(*sys.argv[1:])
