"""Race the Spark engine against PySpark's RDDs on one cluster, and measure the driver's memory in a large sort.

Both sides share one Spark context, and each first runs untimed on a small input, so start-up is left out. A time is
the wall time from defining the job to its committed output. In each round both sides run once, in turns, with the
same number of parts. A speed-up is the median of PySpark's time over ours in the same round. Both sorts sample
their input, and give one order across all parts. Every output is checked.
"""

import argparse
import concurrent.futures
import contextlib
import itertools
import operator
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np
import psutil
from jobs.new.words import Tokens, Total
from pyspark import SparkContext
from racing import inputs
from racing.outputs import Match, files_in, fingerprint
from racing.tables import print_heading, print_row

import mapreduce
import mrcore
from mapreduce import FileInputFormat, FileOutputFormat, InputSampler, Job, Text, TotalOrderPartitioner
from mrcore.engines.spark.session import session_for

WORD_PARTS, SORT_PARTS = 2, 4
Side = Callable[[Path, Path], None]


def _run(job: Job, target: Path) -> None:
    job.get_configuration().set("mrport.engine", "spark")
    FileOutputFormat.set_output_path(job, target)
    if not job.wait_for_completion(False):
        sys.exit("the job failed")


def _job(source: Path, values: type, parts: int) -> Job:
    job = Job.get_instance()
    job.set_output_key_class(Text)
    job.set_output_value_class(values)
    job.set_num_reduce_tasks(parts)
    FileInputFormat.add_input_path(job, source)
    return job


def our_words(source: Path, target: Path, *, combined: bool = False) -> None:
    job = _job(source, mapreduce.IntWritable, WORD_PARTS)
    job.set_mapper_class(Tokens)
    job.set_reducer_class(Total)
    if combined:
        job.set_combiner_class(Total)
    _run(job, target)


def our_combined_words(source: Path, target: Path) -> None:
    our_words(source, target, combined=True)


def our_sort(source: Path, target: Path) -> None:
    job = _job(source, Text, SORT_PARTS)
    job.set_input_format_class(mapreduce.KeyValueTextInputFormat)
    job.set_partitioner_class(TotalOrderPartitioner)
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        TotalOrderPartitioner.set_partition_file(job.get_configuration(), Path(folder, "points"))
        InputSampler.write_partition_file(job, InputSampler.SplitSampler(10_000, 10))
        _run(job, target)


def their_words(source: Path, target: Path) -> None:
    words = SparkContext.getOrCreate().textFile(str(source)).flatMap(str.split)
    counts = words.map(lambda word: (word, 1)).reduceByKey(operator.add, WORD_PARTS)
    counts.map(lambda pair: f"{pair[0]}\t{pair[1]}").saveAsTextFile(str(target))


def their_sort(source: Path, target: Path) -> None:
    pairs = SparkContext.getOrCreate().textFile(str(source)).map(lambda line: tuple(line.split("\t", 1)))
    pairs.sortByKey(numPartitions=SORT_PARTS).map("\t".join).saveAsTextFile(str(target))


RACES = {
    "words": (inputs.words, 200, their_words, {"words": our_words, "words, combined": our_combined_words}),
    "sort": (inputs.records, 400, their_sort, {"sort": our_sort}),
}


def _fill(folder: Path, lines: inputs.Lines, megabytes: float) -> None:
    inputs.text_files(lines)(folder, int(megabytes * 1e6), np.random.default_rng(1))


def make_input(scratch: Path, lines: inputs.Lines, megabytes: float) -> Path:
    """In another process, whose memory is not the driver's."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    with concurrent.futures.ProcessPoolExecutor(1) as pool:
        pool.submit(_fill, folder, lines, megabytes).result()
    return folder


def is_sorted(output: Path) -> bool:
    with contextlib.ExitStack() as stack:
        lines = itertools.chain(*(stack.enter_context(part.open("rb")) for part in files_in(output)))
        return all(a <= b for a, b in itertools.pairwise(line.partition(b"\t")[0] for line in lines))


def take_records(output: Path, *, in_order: bool) -> object:
    """The fingerprint of an output, which is then removed."""
    if in_order and not is_sorted(output):
        sys.exit("an output is not sorted")
    records = fingerprint(output, Match.RECORDS)
    shutil.rmtree(output)
    return records


def race(name: str, scratch: Path, options: argparse.Namespace) -> None:
    lines, megabytes, theirs, ours = RACES[name]
    small, source = (make_input(scratch, lines, size) for size in (4, megabytes * options.scale))
    times: dict[Side, list[float]] = {side: [] for side in (theirs, *ours.values())}
    output, answers = scratch / "output", set()
    for side in times:
        side(small, output)
        shutil.rmtree(output)
    for number in range(options.runs):
        for side in reversed(times) if number % 2 else times:
            start = time.perf_counter()
            side(source, output)
            times[side].append(time.perf_counter() - start)
            answers.add(take_records(output, in_order=name == "sort"))
    if len(answers) > 1:
        sys.exit(f"the outputs of {name} differ")
    for title, side in ours.items():
        speed_up = median(map(operator.truediv, times[theirs], times[side]))
        seconds = (f"{median(times[each]):.1f}" for each in (theirs, side))
        print_row(title, f"{megabytes * options.scale:g}", *seconds, f"{speed_up:.2f}x")
    shutil.rmtree(source)


def driver_memory() -> tuple[int, int]:
    """The resident bytes of the driver with its coordinator, and of its JVM."""
    python = java = 0
    for process in (psutil.Process(), *psutil.Process().children()):
        with contextlib.suppress(psutil.NoSuchProcess):
            size = process.memory_info().rss
            python, java = (python, java + size) if process.name() == "java" else (python + size, java)
    return python, java


def large_sort(megabytes: float, scratch: Path) -> None:
    source, output = make_input(scratch, inputs.records, megabytes), scratch / "output"
    start, samples = time.perf_counter(), [driver_memory()]
    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        job = pool.submit(our_sort, source, output)
        while concurrent.futures.wait([job], 0.1).not_done:
            samples.append(driver_memory())
        job.result()
    seconds = time.perf_counter() - start
    if take_records(output, in_order=True) != take_records(source, in_order=False):
        sys.exit("the sort changed its records")
    print_row(f"{megabytes:g}", f"{seconds:.1f}", *(f"{max(sizes) / 1e6:.0f}" for sizes in zip(*samples, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    cases = [*RACES, "memory"]
    parser.add_argument("--cases", nargs="+", choices=cases, default=cases, help="default: all")
    parser.add_argument("--scale", type=float, default=1, help="a factor on the size of the inputs (default: 1)")
    parser.add_argument("--runs", type=int, default=3, help="timed rounds of each race (default: 3)")
    options = parser.parse_args()
    if options.runs < 1 or options.scale <= 0:
        parser.error("--runs and --scale must be above zero")
    context = session_for({"spark.master": "local-cluster[2,1,1024]"}).context
    build = "compiled" if any(Path(mrcore.__file__).parent.rglob("*.so")) else "NOT compiled"
    print(f"Spark {context.version} on {context.master}, core {build}, {len(os.sched_getaffinity(0))} cores")
    with tempfile.TemporaryDirectory() as scratch:
        if "memory" in options.cases:  # First, as the JVM keeps whatever PySpark's jobs make it take.
            print_heading("Sort, MB", "Seconds", "Driver's Python, peak MB", "Driver's JVM, peak MB")
            for megabytes in (200, 2000):
                large_sort(megabytes * options.scale, Path(scratch))
        if races := [name for name in RACES if name in options.cases]:
            print_heading("Job", "Input MB", "PySpark, s", "mrport, s", "Speed-up")
            for name in races:
                race(name, Path(scratch), options)
    print("\nEvery output was right.")


if __name__ == "__main__":
    main()
