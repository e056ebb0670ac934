"""Repeat PageRank until no rank moves, in the new API.

A line holds a page, a tab, its rank, and the pages that it links to.

Usage: python new_api.py INPUT OUTPUT
"""

import sys

from mapreduce import (
    Configuration,
    Context,
    FileInputFormat,
    FileOutputFormat,
    Job,
    KeyValueTextInputFormat,
    Mapper,
    Path,
    Reducer,
    Text,
    Values,
)

# Ranks are whole millionths, since a sum of floats would depend on the order of the values.
ONE = 1_000_000
TOLERANCE = 10_000
MOST_ROUNDS = 30


class ShareMapper(Mapper[Text, Text, Text, Text]):
    def map(self, key: Text, value: Text, context: Context) -> None:
        context.write(key, Text(f"={value}"))  # The next round needs the links too.
        rank, *links = str(value).split(" ")
        for link in links:
            context.write(Text(link), Text(str(int(rank) // len(links))))


class RankReducer(Reducer[Text, Text, Text, Text]):
    def reduce(self, key: Text, values: Values[Text], context: Context) -> None:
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
            context.get_counter("PageRank", "moved").increment(1)
        context.write(key, Text(" ".join([str(rank), *fields[1:]])))


def run_round(source: Path, target: Path) -> int:
    """Run one round, and give the number of pages whose rank moved."""
    job = Job.get_instance(Configuration(), "page rank")
    job.set_input_format_class(KeyValueTextInputFormat)
    job.set_mapper_class(ShareMapper)
    job.set_reducer_class(RankReducer)
    job.set_output_key_class(Text)
    job.set_output_value_class(Text)
    FileInputFormat.add_input_path(job, source)
    FileOutputFormat.set_output_path(job, target)
    if not job.wait_for_completion(True):
        sys.exit(1)
    return job.get_counters().find_counter("PageRank", "moved").get_value()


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
