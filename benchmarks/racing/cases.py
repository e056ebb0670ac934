"""What is raced: each case is a job on an input."""

from __future__ import annotations

from pathlib import Path

import attrs

from racing import inputs
from racing.outputs import Match

BENCHMARKS = Path(__file__).resolve().parents[1]
JOBS = BENCHMARKS / "jobs"


@attrs.frozen
class Input:
    make: inputs.Maker
    megabytes: float


@attrs.frozen
class Case:
    name: str
    java: Path
    script: Path
    """The same job in the new API. Its twin in the old API has the same name, in jobs/old."""
    source: Input | Case | Path
    """Generated input, another case's output from Hadoop, or a folder that may be absent."""
    arguments: tuple[str, ...] = ("{in}", "{out}")
    match: Match = Match.BYTES


def _job(name: str, java: str, script: str, source: Input | Path, *more: str, match: Match = Match.BYTES) -> Case:
    return Case(name, JOBS / f"java/{java}.java", JOBS / f"new/{script}.py", source, ("{in}", "{out}", *more), match)


def _by_name(*cases: Case) -> dict[str, Case]:
    return {case.name: case for case in cases}


def resized(case: Case, megabytes: float) -> Case:
    assert isinstance(case.source, Input)
    return attrs.evolve(case, name=f"{case.name}-{megabytes:g}", source=Input(case.source.make, megabytes))


_words, _records, _visits = map(inputs.text_files, (inputs.words, inputs.records, inputs.visits))

RACES = _by_name(
    _job("words", "Words", "words", Input(_words, 200), "2"),
    _job("words-combined", "Words", "words", Input(_words, 200), "2", "combine"),
    _job("weather", "Weather", "weather", Input(inputs.text_files(inputs.weather), 800)),
    _job("sort", "Sort", "sort", Input(_records, 400)),
    _job("distinct", "Distinct", "distinct", Input(inputs.text_files(inputs.sessions), 110)),
    _job("secondary-sort", "SecondarySort", "secondary_sort", Input(_visits, 80)),
    _job("join", "Join", "join", Input(inputs.shop, 100), match=Match.KEYS),
    _job("sequence-files", "Sequences", "sequences", Input(inputs.sequence_files, 300)),
    _job("gzip", "Weather", "weather", Input(inputs.gzip_files, 700)),
    _job("side-outputs", "SideOutputs", "side_outputs", Input(_visits, 110), match=Match.KEYS),
    _job("small-files", "Weather", "weather", Input(inputs.files_of(inputs.weather, 2000), 20)),
    _job("100-reducers", "Words", "words", Input(_words, 40), "100"),
    _job("giant-key", "GiantKey", "giant_key", Input(_records, 550)),
    _job("iterative", "Ranks", "ranks", Input(inputs.links, 2)),
    _job("ncdc", "Weather", "weather", BENCHMARKS.parents[1] / "shared/data/ncdc"),
)


def _survey(java: str, script: str, name: str, source: Input | Case, match: Match = Match.KEYS) -> Case:
    return Case(name, JOBS / "survey" / java, JOBS / "survey" / script, source, (name, "{in}", "{out}"), match)


def _formats() -> dict[str, Case]:
    """A write case copies lines into a format. A read case counts the records and bytes of what Hadoop wrote."""

    def case(name: str, source: Input | Case) -> Case:
        return _survey("FormatJobs.java", "format_jobs.py", name, source)

    many, few = (Input(inputs.twin_files(inputs.prose), megabytes) for megabytes in (60, 20))
    kinds = "gzip", "deflate", "bzip2", "snappy", "lz4", "zstd", "sequence", "sequence-record", "sequence-block"
    written = {kind: case(f"write-{kind}", few if kind in ("bzip2", "sequence-record") else many) for kind in kinds}
    return _by_name(
        *(each for kind, writing in written.items() for each in (writing, case(f"read-{kind}", writing))),
        case("write-mapfile", few),
        *(case(name, many) for name in ("write-lazy", "write-null", "read-nline", "read-fixed")),
        *(case(f"read-{kind}", written["sequence"]) for kind in ("as-text", "as-binary", "combined-sequence")),
        case("read-combined-text", Input(inputs.text_files(inputs.prose, 400), 58)),
    )


def _library() -> dict[str, Case]:
    """A case runs in the new API unless its name starts with "old". It uses stock classes where it can."""
    names = {
        inputs.words: "tokens-int-sum old-tokens-long-sum regex-long-sum",
        inputs.pairs: "inverse multithreaded old-multithreaded wrapped chain old-chain multiple-inputs "
        "multiple-outputs old-multiple-outputs old-text-by-key old-sequence-by-key join-inner old-join-outer "
        "join-override binary-partitioner rehash-partitioner job-control",
        inputs.rows: "field-selection key-fields total-order-split total-order-interval total-order-random",
    }
    cases = []
    for lines, listed in names.items():
        source = Input(inputs.twin_files(lines), 27)
        for name in listed.split():
            match = Match.RECORDS if name.endswith(("multithreaded", "random")) else Match.KEYS
            cases.append(_survey("LibraryJobs.java", "library_jobs.py", name, source, match))
    return _by_name(*cases)


FORMATS, LIBRARY = _formats(), _library()
