import html
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mrport.findings import Finding
from mrport.port.result import Port, PortedFile
from mrport.report import page, text
from mrport.report.align import align
from mrport.report.chart import Bar, chart
from mrport.report.listings import lay_out
from mrport.report.sources import File, pair_sides

MEGABYTE = 1_000_000
LINES = st.lists(st.lists(st.sampled_from(["x", " ", "<b>", "'", '"""', "# &", "é", "def "]), max_size=5).map("".join))


def words(markup):
    return html.unescape(re.sub("<.*?>", "", str(markup)))


@given(LINES, LINES)
def test_alignment_keeps_every_line_in_order(a, b):
    matches = list(align(a, b))
    assert [i for i, _ in matches if i is not None] == list(range(len(a)))
    assert [j for _, j in matches if j is not None] == list(range(len(b)))


@given(LINES, LINES, st.sampled_from([".py", ".java", ".hql"]), st.sampled_from(["\n", "\r\n"]))
def test_a_diff_shows_both_texts_exactly(a, b, suffix, end):
    files = [File(name + suffix, "".join(line + end for line in lines)) for name, lines in (("a", a), ("b", b))]
    [listing], _ = lay_out([tuple(files)], is_port=True)
    rows = [row for stretch in listing.panes[0].stretches for row in stretch.rows]
    assert [[words(row.cells[side].code) for row in rows if row.cells[side]] for side in (0, 1)] == [a, b]
    assert all(row.changed == (len({cell and words(cell.code) for cell in row.cells}) > 1) for row in rows)


def test_a_changed_line_stands_beside_its_like():
    assert list(align(["a.collect(k, v)"], ["# Why.", "b.write(k, v)"])) == [(None, 0), (0, 1)]


def test_files_pair_by_name_across_languages():
    job, key, extra, port, ported_key = (
        File(name, "") for name in ("J.java", "MyKey.java", "X.java", "p.py", "my_key.py")
    )
    assert pair_sides([job, extra, key], [port, ported_key]) == [(job, port), (extra, None), (key, ported_key)]


def test_parts_pair_across_the_apis():
    a, b = {"{out}/part-00000": 2, "{out}/_SUCCESS": 0}, {"{out}/part-r-00000.gz": 2, "{out}/part-r-00001": 0}
    assert chart(a, b).bars == [Bar("part-00000", 2, 2, False), Bar("part-00001", None, 0, True)]


def test_the_parts_of_maps_and_of_reducers_stay_apart():
    files = {"{out}/part-m-00000": 1, "{out}/part-r-00000": 2}
    assert [bar.a for bar in chart(files, files).bars] == [1, 2]


def test_one_odd_part_shows_among_thousands():
    a = {f"{{out}}/part-{number:05}": 10 for number in range(5_000)}
    plot = chart(a, a | {"{out}/part-03333": 9})
    assert len(plot.columns) <= 60
    assert sum(column.differs for column in plot.columns) == 1
    assert plot.bars == [Bar("part-03333", 10, 9, True)]


@pytest.mark.parametrize(
    ("word", "shown"),
    [
        ("-Dfs.s3a.secret.key=abc", "-Dfs.s3a.secret.key=***"),
        ("db.Password=a b", "db.Password=***"),
        ("s3a://id:abc@bucket/x", "s3a://***@bucket/x"),
        ("ftp://id:abc@host/x", "ftp://id:***@host/x"),
        ("mapred.reduce.tasks=2", "mapred.reduce.tasks=2"),
    ],
)
def test_secrets_are_masked(word, shown):
    assert text.masked(word) == shown


@pytest.mark.parametrize("refused", [False, True])
def test_a_large_tree_makes_a_small_page(tmp_path, refused):
    source = "".join(f"output.collect({number}, '<{'&' * 90}>')\n" for number in range(8_000))
    ported = source.replace("output.collect", "context.write")
    files = tuple(PortedFile(f"job{number}.py", source, ported, "utf-8") for number in range(2_000))
    findings = tuple(Finding(file.name, line, f"Why {line}.") for file in files for line in range(1, 200, 9))
    port = Port(Path(), files, (), findings if refused else (), findings)
    page.write_port(tmp_path / "r.html", port, Path("tree"), None, None)
    shown = (tmp_path / "r.html").read_text("utf-8")
    assert len(shown) < 1.5 * MEGABYTE
    assert "left out to keep this page small" in shown
