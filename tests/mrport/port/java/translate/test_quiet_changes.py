"""Java whose plain translation would give another answer without a word."""

import pytest

from mrport.port.java import Tree, load_program
from mrport.port.java.translate import translate
from mrport.port.java.translate.hazards import review
from mrport.port.java.translate.porting import translated

from .hazard_cases import EACH, EMIT, Case

STREAM = "StreamSupport.stream(values.spliterator(), false)"
NEXT = "Iterator<Text> it = values.iterator();"


def parsed(tmp_path, source):
    (tmp_path / "A.java").write_text(source)
    return Tree(tmp_path).units


def is_refused(tmp_path, case):
    return bool(review(parsed(tmp_path, case.java("A")))[0])


@pytest.mark.parametrize(
    "reduce",
    [
        f"{NEXT} c.write(it.next()COPY, it.next());",
        f"{NEXT} say(it.next()COPY.equals(it.next()));",
        f"{NEXT} say(Arrays.toString(new Object[] {{it.next()COPY, it.next()}}));",
        f"say({STREAM}.map(v -> vCOPY).distinct().count());",
        f"say({STREAM}.map(v -> vCOPY).collect(Collectors.toList()));",
        f"say({STREAM}.map(v -> new Object[] {{vCOPY}}).toList().get(0)[0]);",
        f"var first = new AtomicReference<Text>(); {EACH} first.compareAndSet(null, vCOPY); say(first.get());",
        f"List<Supplier<String>> all = new ArrayList<>(); {EACH} all.add(vCOPY::toString); say(all.get(0).get());",
    ],
)
def test_a_value_that_is_held_while_the_next_is_read(tmp_path, reduce):
    copied = reduce.replace("it.next()COPY", "new Text(it.next())").replace("vCOPY", "new Text(v)")
    assert is_refused(tmp_path, Case(reduce.replace("COPY", "")))
    assert not is_refused(tmp_path, Case(copied))


@pytest.mark.parametrize(
    "step",
    ["distinct().count()", "reduce(null, (a, b) -> a == null ? b : a)", 'reduce((a, b) -> new Text(a + "" + b))'],
)
def test_a_stream_that_holds_hadoops_own_values(tmp_path, step):
    assert is_refused(tmp_path, Case(f"say({STREAM}.{step});"))


def test_a_stream_that_uses_each_value_at_once(tmp_path):
    steps = f"say({STREAM}.map(v -> v).map(v -> v).filter(v -> v.getLength() > 0).count());"
    assert not is_refused(tmp_path, Case(steps))


@pytest.mark.parametrize(
    ("kind", "call", "changes"),
    [
        ("AtomicInteger", "shared.accumulateAndGet(1, Math::max)", True),
        ("IntSummaryStatistics", "shared.accept(1)", True),
        ("BitSet", "shared.or(new BitSet())", True),
        ("ArrayList<String>", "Collections.rotate(shared, 1)", True),
        ("java.math.BigDecimal", "shared.add(shared).setScale(2)", False),
    ],
)
def test_what_changes_a_static(tmp_path, kind, call, changes):
    case = Case("say(shared);", f"{call}; {EMIT.format(1)}", members=f"static {kind} shared;")
    assert is_refused(tmp_path, case) == changes


def test_recursion_goes_as_deep_as_in_java(java):
    java.agree(
        "{ try { return even(3000); } catch (Throwable e) { return null; } }",
        members="""interface Step { boolean take(int n); }
        static class Odd implements Step { public boolean take(int n) { return n != 0 && even(n - 1); } }
        static Step odd = new Odd();
        static boolean even(int n) { return n == 0 || odd.take(n - 1); }""",
    )


def test_a_call_of_super_is_no_recursion(tmp_path):
    units = parsed(tmp_path, "class A { void f() {} } class B extends A { void f() { super.f(); } }")
    assert "recursion" not in translate(units, None).modules[0].text


def test_a_loop_sees_a_map_writable_grow(java):
    java.agree(
        """{ var m = new MapWritable(); m.put(new Text(), new Text()); int turns = 0;
        for (int i = 0; i < m.size(); i++) { m.put(new IntWritable(i % 3), new Text()); turns++; } return turns; }""",
        imports="org.apache.hadoop.io.*",
    )


@pytest.mark.parametrize(
    "use",
    [
        "rows.stream().distinct()",
        "rows.equals(rows)",
        "rows.removeAll(rows)",
        "rows.stream().collect(Collectors.toSet())",
        "rows.stream().collect(Collectors.groupingBy(row -> row))",
    ],
)
def test_arrays_in_collections_are_not_compared_by_content(tmp_path, use):
    source = f"""import java.util.*; import java.util.stream.*; class A {{
        Object f(List<String[]> rows) {{ return {use}; }}
        Object g(List<String[]> rows) {{ return rows.stream().collect(Collectors.groupingBy(row -> row[0])); }} }}"""
    (finding,) = translate(parsed(tmp_path, source), None).findings
    assert (finding.line, "by identity" in finding.reason) == (2, True)


def test_an_identity_task_keeps_its_types_in_the_new_api(tmp_path):
    parsed(
        tmp_path,
        """import org.apache.hadoop.io.*;
        class A extends org.apache.hadoop.mapred.lib.IdentityReducer<Text, IntWritable> {
          public static void main(String[] args) {} }""",
    )
    (text,) = translated(load_program(tmp_path / "A.java")).texts.values()
    assert "class A(Reducer[Text, IntWritable, Text, IntWritable])" in text


def test_a_function_keeps_what_its_local_class_captures(java):
    java.agree(
        *(
            f"""{{ List<Supplier<Object>> all = new ArrayList<>();
            for (int n : new int[] {{1, 2}}) {{ class K {{ public String toString() {{ return "" + n; }} }}
              all.add({function}); }}
            return all.get(0).get(); }}"""
            for function in ("() -> new K()", "K::new", "() -> new K() {}")
        )
    )


def test_a_null_that_is_stored_through_another_name(java):
    java.agree(
        '{ String[] a, b; a = b = "x y".split(" "); a[0] = null; return b[0] + "!"; }',
        '{ String[] a = "x y".split(" "); var all = new Stack<String[]>(); all.add(a); all.pop()[0] = null;'
        ' return a[0] + "!"; }',
    )


def test_a_char_as_a_bad_index(java):
    java.agree(*(f"new {kind}IndexOutOfBoundsException('a').getMessage()" for kind in ("", "Array", "String")))


def test_a_key_of_another_class_is_not_found(java):
    java.agree('{ Map<Integer, String> m = new HashMap<>(); m.put(1, "a"); Object key = 1.0; return m.get(key); }')
