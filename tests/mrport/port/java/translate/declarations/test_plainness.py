"""What is left out of a class is left out only where nothing could tell."""

import pytest

from mrport.port.java import Tree
from mrport.port.java.translate import translate

IMPORTS = """import java.util.*; import java.io.*; import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;"""
KEY = """static class Key implements WritableComparable<Key> {
    int a, b;
    public void write(DataOutput out) throws IOException { out.writeInt(a); out.writeInt(b); }
    public void readFields(DataInput in) throws IOException { a = in.readInt(); b = in.readInt(); }
    public int compareTo(Key other) { return %s; }
}"""
BY_BOTH, BY_ONE = "a != other.a ? a - other.a : b - other.b", "a - other.a"


def python_of(folder, members):
    (folder / "Main.java").write_text(f"{IMPORTS} class Main {{ {members} }}")
    translation = translate(Tree(folder).units, None, frozenset({"reuse", "statics"}))
    assert not translation.findings
    return translation.modules[0].text


@pytest.mark.parametrize(
    ("code", "is_seen"),
    [
        ("List<Key> all = new ArrayList<>(); all.add(key); return all.get(0).compareTo(key) + all.size();", False),
        ("return key.equals(key);", True),
        ("Writable any = key; return any.hashCode();", True),
        ("Set<Object> all = new HashSet<>(); all.add(key); return all.size();", True),
        ("List<Key> all = new ArrayList<>(); all.add(key); return all.contains(null);", True),
        ("List all = new ArrayList(); all.add(key); return all.toString();", True),
        ("Key[] all = {key}; return Arrays.hashCode(all);", True),
        ("Collection<Key> all = new HashSet<>(); all.add(key); return 1;", True),
        ('return "" + key;', True),
        ("return new MapWritable();", True),
    ],
)
def test_a_writable_has_identity_only_where_that_can_show(tmp_path, code, is_seen):
    text = python_of(tmp_path, f"{KEY % BY_BOTH} static Object f(Key key) {{ {code} }}")
    assert ("__eq__ = object.__eq__" in text) == ("__hash__ = object.__hash__" in text) == is_seen


@pytest.mark.parametrize(("order", "is_constant"), [(BY_BOTH, False), (BY_ONE, True)])
def test_keys_with_no_hash_code_that_compare_equal_go_to_one_part(tmp_path, order, is_constant):
    names = {}
    exec(python_of(tmp_path, f"{KEY % order} static void f(Job job) {{ job.setOutputKeyClass(Key.class); }}"), names)
    first, twin, other = names["Key"](), names["Key"](), names["Key"]()
    other.b = 1
    assert first.hash_code() == twin.hash_code()
    assert (first.hash_code() == other.hash_code()) == is_constant


@pytest.mark.parametrize(
    ("members", "is_set"),
    [
        ('protected void setup(Context c) { name = "a"; }', True),
        ('M() { give("a"); } void give(String given) { name = given; }', True),
        ('protected void setup(Context c) { if (c == null) return; name = "a"; }', False),
        ('protected void setup(Context c) { name = name + "a"; }', False),
        ('protected void setup(Context c) { show(); name = "a"; }', False),
        ('protected void setup(Context c) { name = "a"; } public void run(Context c) { show(); }', False),
        ('protected void setup(Context c) { name = "a"; } static void f() { new M().show(); }', False),
        ('void setup() { name = "a"; }', False),
        ('M() {} M(int n) { name = "a"; }', False),
    ],
)
def test_a_field_starts_as_none_only_if_that_can_be_read(tmp_path, members, is_set):
    mapper = (
        f'extends Mapper<Text, Text, Text, Text> {{ String name; String show() {{ return "<" + name; }} {members} }}'
    )
    text = python_of(tmp_path, f"static class M {mapper}")
    assert ("name: str\n" in text) == ('f"<{self.name}"' in text) == is_set


def test_a_null_that_setup_replaces_is_left_out(tmp_path):
    members = "Text name = null; protected void setup(Context c) { name = new Text(); }"
    text = python_of(tmp_path, f"static class M extends Mapper<Text, Text, Text, Text> {{ {members} }}")
    assert "name: Text\n" in text and "__init__" not in text


def test_a_constructor_without_parameters_shares_init(java):
    java.agree(
        'new Named().show() + new Named("a", 0).show() + new Heir().show()',
        "new Counted().show() + new Counted(null, 0).show() + new Counted(null, 2) {}.show()",
        "new Held().value + new Held(null).value",
        members="""
            static class Named {
                String name = "?"; int n = 5;
                Named() { name += "!"; }
                Named(String name, int n) { this.name += name; this.n += n; }
                String show() { return name + n; }
            }
            static class Heir extends Named { Heir() { super("b", 1); } }
            static class Counted {
                final String name; final int n;
                Counted() { this(new String("none"), 7); }
                Counted(String name, int n) { this.name = name; this.n = n + 1; }
                String show() { return name + n; }
            }
            static class Held { String value = "x"; Held() {} Held(String given) { value += given; } }
        """,
    )


def test_a_shared_module_knows_each_lines_file(tmp_path):
    (tmp_path / "A.java").write_text("class A extends Below {}\nclass Above { int f() { return 1; } }")
    (tmp_path / "B.java").write_text("class B extends Above {}\n\nclass Below { int g() { return 2; } }")
    made = translate(Tree(tmp_path).units, None).modules[0]
    places = {line.strip(): made.place(number) for number, line in enumerate(made.text.splitlines(), 1)}
    assert (places["return 1"], places["return 2"]) == ((tmp_path / "A.java", 2), (tmp_path / "B.java", 3))


def test_idioms_give_javas_answers(java):
    java.agree(
        "{ double most = Double.NaN, x = 1; if (x > most) most = x; return most; }",
        "{ double most = 1, x = Double.NaN; if (most < x) most = x; return most; }",
        "{ double least = 0.0, x = -0.0; if (x < least) least = x; return least; }",
        "{ double least = 0.0, x = -0.0; return x <= least ? x : least; }",
        "{ int[] a = {3}; int most = 1; if (a[0] >= most) most = a[0]; return most < 9 ? most : 9; }",
        "{ Integer none = null; int most = 1; if (none > most) most = none; return most; }",
        '{ String none = null; return none.indexOf("a") >= 0; }',
        "{ String none = null; return none.length() == 0; }",
        '{ String s = "a\\ud83d\\ude00"; return "" + (s.indexOf("") > -1) + ("ab".indexOf(s.charAt(1)) == -1); }',
        "{ byte[] bytes = {-5}; bytes[0] -= (byte) -128; return bytes[0]; }",
    )
