import pytest

from mrport.port.java import Tree
from mrport.port.java.translate.hazards import review

from .hazard_cases import EMIT, HARMLESS, REUSE, STATICS, Case


def hazards(units, accept=()):
    return review(units, accept)[0]


@pytest.fixture
def units(tmp_path):
    def parsed(source):
        (tmp_path / "A.java").write_text(source.java("A") if isinstance(source, Case) else source)
        return Tree(tmp_path).units

    return parsed


@pytest.mark.parametrize(("kind", "name"), [*(("reuse", one) for one in REUSE), *(("statics", one) for one in STATICS)])
def test_refused_until_accepted(units, kind, name):
    job = units((REUSE | STATICS)[name])
    assert {f"--accept {kind}" in refusal.remedy for refusal in hazards(job)} == {True}
    assert not hazards(job, {kind})


@pytest.mark.parametrize("name", HARMLESS)
def test_harmless(units, name):
    assert review(units(HARMLESS[name])) == ([], [])


def test_a_count_that_sibling_tasks_would_share_gets_a_note(units):
    refusals, (note,) = review(units(Case(map=EMIT.format("lines++"), members="static int lines;")))
    assert not refusals
    assert "own A.lines" in note.reason


def test_the_old_api_and_the_line_of_the_store(units):
    (refusal,) = hazards(
        units("""import java.util.*; import org.apache.hadoop.io.*; import org.apache.hadoop.mapred.*;
        class A extends MapReduceBase implements Reducer<Text, Text, Text, Text> {
          public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter) {
            Deque<Text> all = new ArrayDeque<>();
            while (values.hasNext()) all.push(values.next());
            out.collect(key, all.pop()); } }""")
    )
    assert (refusal.line, "`all`" in refusal.reason) == (5, True)


def test_a_run_that_owns_the_loop(units):
    source = """import org.apache.hadoop.io.*; import org.apache.hadoop.mapreduce.*;
        class A extends Mapper<Text, Text, Text, Text> { public void run(Context c) { Text last = null;
          while (c.nextKeyValue()) { c.write(c.getCurrentKey(), last); last = %s; } } }"""
    assert hazards(units(source % "c.getCurrentValue()"))
    assert not hazards(units(source % "new Text(c.getCurrentValue())"))


def test_code_with_too_many_ways_through_it_is_refused(units):
    steps = " ".join(f"static void f{n}(Text t) {{ f{n + 1}(t); }}" for n in range(40))
    job = units(Case("f0(key);", members=f"{steps} static void f40(Text t) {{}}"))
    assert "too intricate" in hazards(job)[0].reason
    assert not hazards(job, {"reuse", "statics"})
