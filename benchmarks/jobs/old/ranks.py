"""Twenty rounds of PageRank, in whole millionths. Arguments: INPUT OUTPUT"""

import sys

from mapred import (
    FileInputFormat,
    FileOutputFormat,
    JobClient,
    JobConf,
    KeyValueTextInputFormat,
    Mapper,
    MapReduceBase,
    Reducer,
    Text,
)

ROUNDS = 20


class Shares(MapReduceBase, Mapper):
    def map(self, key, value, output, reporter):
        rank, rest = str(value).split(" ", 1)
        links = rest.split(" ")
        output.collect(key, Text(f"={rest}"))
        share = Text(str(int(rank) // len(links)))
        for link in links:
            output.collect(Text(link), share)


class Rank(MapReduceBase, Reducer):
    def reduce(self, key, values, output, reporter):
        links, received = "", 0
        for value in values:
            text = str(value)
            if text.startswith("="):
                links = text[1:]
            else:
                received += int(text)
        output.collect(key, Text(f"{150000 + 85 * received // 100} {links}"))


def run_round(source, target):
    conf = JobConf()
    conf.set_input_format(KeyValueTextInputFormat)
    conf.set_mapper_class(Shares)
    conf.set_reducer_class(Rank)
    conf.set_output_key_class(Text)
    conf.set_output_value_class(Text)
    conf.set_num_reduce_tasks(2)
    FileInputFormat.add_input_path(conf, source)
    FileOutputFormat.set_output_path(conf, target)
    JobClient.run_job(conf)


def main(source, target):
    for number in range(1, ROUNDS + 1):
        following = target if number == ROUNDS else f"{target}.{number}"
        run_round(source, following)
        source = following


if __name__ == "__main__":
    main(*sys.argv[1:])
