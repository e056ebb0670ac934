"""Writes docs/classes.md from what mapred and mapreduce export: python scripts/list_classes.py"""

import functools
import re
import tomllib
from pathlib import Path

import mapred
import mapreduce

HERE = Path(__file__).resolve().parent
PAGE = HERE.parent / "docs/classes.md"

# Why a class is missing. The first pattern that matches its whole name, within org.apache.hadoop, counts.
REASONS = {
    r".*\.db\..*": "They need JDBC. Use a Python database driver in a format of your own.",
    r".*\.aggregate\..*": "Not built. A short reducer does the same.",
    r".*\.join\..*": "The workings of joins. `CompositeInputFormat` does without them.",
    r"mapred(uce)?\.(Cluster|Queue|JobQueue|TaskTracker|SplitLocation|InputSplitWithLocation).*": (
        "They describe a cluster."
    ),
    r"mapred(uce)?\.Task(Report|CompletionEvent)": "As on Hadoop's local runner, the lists of these are empty.",
    r"mapred\.MultiFile.*": "Deprecated, for `CombineFileInputFormat`.",
    r"mapreduce\.lib\.output\..*Committer.*": "For object stores and preemption. Extend `FileOutputCommitter`.",
    r"mapreduce\.FileSystemCounter": "Bytes and calls are not counted for each file system.",
    r"mapreduce\.MarkableIterator": "Keep the values in a list: each is a fresh object.",
    r"fs\.(FileContext|AbstractFileSystem|Options|CreateFlag|.*Builder)": "Use the methods of `FileSystem`.",
    r"fs\.(Seekable|Syncable|PositionedReadable)": "The streams have these interfaces' methods.",
    r"fs\..*Checksum.*": "No checksum files are kept.",
    r"fs\..*": "Features of HDFS and object stores, or for authors of file systems.",
    r"io\.compress\..*": "The workings of codecs. Here a codec wraps a Python file.",
    r"util\.bloom\..*": "Not built: jobs seldom use it.",
    r"util\..*": "Utilities for the JVM and for daemons. Python's library has their like.",
    r".*\.(ID|Closeable|Stringifier)": "Base types that Python code does not need.",
    r".*": "Not built: jobs seldom use it.",
}

INTRODUCTION = """\
# Hadoop's classes

mrport has {supported} of the {total} classes listed here: those that Hadoop 3.5 marks as public in the packages
that jobs use, and others that jobs use all the same. A class of `mapred` or its subpackages imports from `mapred`,
and one of `mapreduce` from `mapreduce`. All the others import from either. A supported class may lack methods that
only serve a cluster, such as those for credentials.

`python scripts/list_classes.py` writes this page from what the two packages export.
"""


def is_supported(package: str, name: str) -> bool:
    homes = {"mapred": [mapred], "mapreduce": [mapreduce]}.get(package.partition(".")[0], [mapred, mapreduce])
    return all(
        functools.reduce(lambda owner, part: getattr(owner, part, None), name.split("."), home) for home in homes
    )


def verdict(package: str, name: str) -> str:
    if is_supported(package, name):
        return "Yes"
    return "No. " + next(reason for pattern, reason in REASONS.items() if re.fullmatch(pattern, f"{package}.{name}"))


def page() -> str:
    packages = tomllib.loads((HERE / "hadoop_classes.toml").read_text())
    verdicts = {
        package: {name: verdict(package, name) for name in names.split()} for package, names in packages.items()
    }
    every = [found for classes in verdicts.values() for found in classes.values()]
    lines = [INTRODUCTION.format(supported=every.count("Yes"), total=len(every))]
    for package, classes in verdicts.items():
        lines += [f"## org.apache.hadoop.{package}", "", "| Classes | Supported |", "|---|---|"]
        for kind in sorted(set(classes.values()), key=lambda kind: (kind != "Yes", kind)):
            lines.append(f"| {', '.join(f'`{name}`' for name in classes if classes[name] == kind)} | {kind} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page())
