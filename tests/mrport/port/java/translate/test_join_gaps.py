import pytest

from mrport.port.java import Tree
from mrport.port.java.translate.hazards import review

GUARDED = [
    "if (row.has(0)) use(row.get(0));",
    "if (row.has(LEFT) && row.has(1)) { use(row.get(0)); use(row.get(1)); }",
    "if (!row.has(0) || !row.has(1)) return; use(row.get(0)); use(row.get(1));",
    "if (!row.has(i)) use(null); else use(row.get(i));",
    "use(row.has(0) && row.get(0) != null);",
    "use(!row.has(0) || row.get(0) != null);",
    "for (int j = 0; j < row.size(); j++) { if (!row.has(j)) continue; use(row.get(j)); }",
    "while (row.has(i)) { use(row.get(i)); i++; }",
    "while (in.next(null, row)) if (row.has(0)) use(row.get(0));",
]
UNGUARDED = [
    "use(row.has(0)); use(row.get(0));",
    "if (row.has(0)) use(row.get(1));",
    "if (other.has(0)) use(row.get(0));",
    "if (!row.has(0)) use(row.get(0));",
    "if (row.has(0)) use(null); else use(row.get(0));",
    "if (row.has(0) || row.has(1)) use(row.get(0));",
    "if (!row.has(0)) use(null); use(row.get(0));",
    "if (!row.has(0) && i > 0) return; use(row.get(0));",
    "if (row.has(i)) { i++; use(row.get(i)); }",
    "if (row.has(i++)) use(row.get(i++));",
    "if (row.has(i)) while (i < 2) { use(row.get(i)); i++; }",
    "if (row.has(at)) { move(); use(row.get(at)); }",
    "if (row.has(0)) { row = other; use(row.get(0)); }",
    "if (row.has(0)) { in.next(null, row); use(row.get(0)); }",
    "if (row.has(0)) { fill(row); use(row.get(0)); }",
    "do use(row.get(0)); while (row.has(0));",
    "if (row.has(0)) { Runnable later = () -> use(row.get(0)); }",
    "if (row.has(0)) { java.util.function.IntFunction<Object> read = row::get; }",
]


@pytest.mark.parametrize("code", GUARDED + UNGUARDED)
def test_a_read_needs_a_test_of_the_same_tuple_and_index(tmp_path, code):
    (tmp_path / "A.java").write_text(f"""import org.apache.hadoop.mapred.*; import org.apache.hadoop.mapred.join.*;
        class A {{ static final int LEFT = 0; int at; RecordReader<Object, TupleWritable> in;
          String join() {{ return CompositeInputFormat.compose("outer", null, "a", "b"); }}
          void use(Object value) {{}} void move() {{ at++; }} void fill(TupleWritable t) {{ in.next(null, t); }}
          void f(TupleWritable row, TupleWritable other, int i) {{ {code} }} }}""")
    refusals, _ = review(Tree(tmp_path).units)
    assert sum("outer join" in refusal.reason for refusal in refusals) == (code in UNGUARDED)
