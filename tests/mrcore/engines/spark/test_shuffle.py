import itertools
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mrcore.engines.spark import shuffle
from mrcore.engines.spark.gist import gist
from mrcore.engines.spark.messages import Report
from mrcore.task.spills import Spill

RUNS = st.sampled_from([b"", b"a", b"bc", bytes(range(256)) * 256, bytes(range(251)) * 600])
MAPS = st.lists(st.lists(st.tuples(RUNS, RUNS), max_size=3), max_size=3)


def sent(folder, maps):
    for rank, outputs in enumerate(maps):
        spills = []
        for number, runs in enumerate(outputs):
            (path := folder / f"{rank}.{number}").write_bytes(b"".join(runs))
            spills.append(Spill(str(path), (0, *itertools.accumulate(map(len, runs))), 1))
        yield from shuffle.send(rank, Report(tag=str(rank)), spills, 2)


@given(MAPS, st.randoms())
def test_runs_come_back_in_input_order_however_records_arrive(maps, random):
    with tempfile.TemporaryDirectory() as name:
        records, yields = list(sent(folder := Path(name), maps)), []
        random.shuffle(records)
        for reducer in (0, 1):
            path = folder / f"received-{reducer}"
            spills, found = shuffle.receive((item for key, item in records if key == reducer), len(maps), str(path))
            runs = [path.read_bytes()[run.start : run.end] for run in (spill.run(reducer) for spill in spills)]
            assert runs == [pair[reducer] for outputs in maps for pair in outputs if pair[reducer]]
            yields.append(found)
    assert sorted(report.tag for each in yields for report in each.reports) == list(map(str, range(len(maps))))
    assert yields[0].inputs == yields[1].inputs


@pytest.mark.parametrize("lost", [0, 1])
def test_a_lost_record_is_an_error(tmp_path, lost):
    records = [item for key, item in sent(tmp_path, [[(b"a", b"")]]) if key == 0]
    del records[lost]
    with pytest.raises(OSError, match="The shuffle brought"):
        shuffle.receive(records, 1, str(tmp_path / "received"))


def test_the_gist_of_an_error_has_no_frames():
    message = (
        "An error occurred while calling z:org.apache.spark.api.python.PythonRDD.collectAndServe.\n"
        ": org.apache.spark.SparkException: Job aborted: java.io.IOException: No space left on device\n"
        "\tat org.apache.spark.Writer.write(Writer.scala:1)\n\t... 3 more\n\nDriver stacktrace:\nCaused by: the same\n"
    )
    assert gist(message) == "Job aborted: No space left on device"
