"""The races' jobs agree across interfaces, and a side that writes something else is caught. Hadoop is not run."""

import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the races need Linux")
sys.path.append(str(Path(__file__).parents[2] / "benchmarks"))

from racing import sides  # noqa: E402
from racing.cases import RACES  # noqa: E402
from racing.outputs import Match, fingerprint  # noqa: E402
from racing.track import Track  # noqa: E402


@pytest.fixture
def track(tmp_path):
    return Track(tmp_path, seed=1, scale=0.0005, rounds=1, by_processor=False)


@pytest.mark.parametrize("name", ["secondary-sort", "join", "sequence-files", "side-outputs"])
def test_the_interfaces_agree(track, name):
    costs = track.race([(RACES[name], side) for side in (sides.OLD, sides.NEW, sides.ADAPTED)])
    assert track.faults == []
    assert [len(each) for each in costs] == [1, 1, 1]


def test_a_side_that_differs_has_no_time(track):
    idle = sides.Side("idle", "Idle", lambda case, scratch: ["true"])
    _, costs = track.race([(RACES["sort"], sides.NEW), (RACES["sort"], idle)])
    assert costs == []
    assert "DIFFERENT" in track.faults[0]


@pytest.mark.parametrize(
    ("text", "matches"),
    [
        ("a\t1\na\t2\nb\t3\n", set(Match)),
        ("a\t2\na\t1\nb\t3\n", {Match.KEYS, Match.RECORDS}),
        ("b\t3\na\t1\na\t2\n", {Match.RECORDS}),
        ("a\t1\na\t3\nb\t2\n", set()),
        ("a\t1\na\t2\nb\t3\nb\t3\n", set()),
    ],
)
def test_what_each_match_allows(tmp_path, text, matches):
    for file, content in (("a/part-00000", "a\t1\na\t2\nb\t3\n"), ("b/part-r-00000", text)):
        (tmp_path / file).parent.mkdir()
        (tmp_path / file).write_text(content)
    assert {m for m in Match if fingerprint(tmp_path / "a", m) == fingerprint(tmp_path / "b", m)} == matches
