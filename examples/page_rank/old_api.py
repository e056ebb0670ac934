"""Repeat PageRank until no rank moves, in the old API.

A line holds a page, a tab, its rank, and the pages that it links to.

Usage: python old_api.py INPUT OUTPUT
"""

import sys

from mapred import (
    Configuration,
    FileInputFormat,
    FileOutputFormat,
    JobClient,
    JobConf,
    KeyValueTextInputFormat,
    Mapper,
    MapReduceBase,
    OutputCollector,
    Path,
    Reducer,
    Reporter,
    Text,
    Values,
)

# Ranks are whole millionths, since a sum of floats would depend on the order of the values.
ONE = 1_000_000
TOLERANCE = 10_000
MOST_ROUNDS = 30


class ShareMapper(MapReduceBase, Mapper[Text, Text, Text, Text]):
    def map(self, key: Text, value: Text, output: OutputCollector[Text, Text], reporter: Reporter) -> None:
        output.collect(key, Text(f"={value}"))  # The next round needs the links too.
        rank, *links = str(value).split(" ")
        for link in links:
            output.collect(Text(link), Text(str(int(rank) // len(links))))


class RankReducer(MapReduceBase, Reducer[Text, Text, Text, Text]):
    def reduce(self, key: Text, values: Values[Text], output: OutputCollector[Text, Text], reporter: Reporter) -> None:
        node, received = "", 0
        for text in map(str, values):
            if text.startswith("="):
                # If a page is listed twice, the order of the values must not decide which line counts.
                node = max(node, text)
            else:
                received += int(text)
        fields = (node[1:] if node else "0").split(" ")
        rank = (15 * ONE + 85 * received) // 100
        if abs(rank - int(fields[0])) > TOLERANCE:
            reporter.incr_counter("PageRank", "moved", 1)
        output.collect(key, Text(" ".join([str(rank), *fields[1:]])))


def run_round(source: Path, target: Path) -> int:
    """Run one round, and give the number of pages whose rank moved."""
    conf = JobConf()
    conf.set_job_name("page rank")
    conf.set_input_format(KeyValueTextInputFormat)
    conf.set_mapper_class(ShareMapper)
    conf.set_reducer_class(RankReducer)
    conf.set_output_key_class(Text)
    conf.set_output_value_class(Text)
    FileInputFormat.add_input_path(conf, source)
    FileOutputFormat.set_output_path(conf, target)
    finished = JobClient.run_job(conf)
    return finished.get_counters().find_counter("PageRank", "moved").get_value()


def main(source: str, target: str) -> int:
    ranks, work = Path(source), Path(target).suffix(".rounds")
    fs = work.get_file_system(Configuration())
    if fs.exists(target):
        sys.exit(f"{target} already exists")
    for number in range(1, MOST_ROUNDS + 1):
        following = Path(work, str(number))
        moved = run_round(ranks, following)
        ranks = following
        print(f"round {number}: {moved} moved")
        if moved == 0:
            break
    fs.rename(ranks, target)
    fs.delete(work, True)
    return 0


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(*sys.argv[1:]))
