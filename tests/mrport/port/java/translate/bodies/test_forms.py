"""The Python is plain wherever that is proved to be the same."""

import textwrap

import pytest

from mrport.port.java import Tree
from mrport.port.java.translate import translate

IMPORTS = "import java.util.*; import java.io.*; import org.apache.hadoop.io.*; import org.apache.hadoop.mapreduce.*;"
FORMS = {
    "return n + 24 * 60 * 60 - n * 3;": "return int32(n + 24 * 60 * 60 - n * 3)",
    "return 100000 * 100000;": "return 1410065408",
    "return (n & 0x7FFFFFFF) % 10 + a.length / 2;": "return (n & 0x7FFFFFFF) % 10 + len(a) // 2",
    "return n % 2 == 0;": "return n % 2 == 0",
    "return n / 2.0 + (double) n / n;": "return n / 2.0 + fdiv(float(n), n)",
    "return n > 0 ? 1.0 / n : 0;": "return 1.0 / n if n > 0 else 0.0",
    "return a[a.length - 1] + 0L + a[n];": "Long(a[-1] + 0 + a[index(n)])",
    'return n + ":" + s + ":" + s.trim() + 1.5 * n;': 'f"{n}:{to_string(s)}:{strings.trim(s)}{double_text(1.5 * n)}"',
    'return s != null ? "<" + s : "";': 'return f"<{s}" if s is not None else ""',
    "return !(n < 3) == true;": "return n >= 3",
    "for (int i = 0; i < a.length; i++) a[i] = i + 1; return a;": "for i in range(len(a)):\n    a[i] = i + 1",
    "for (int i = a.length - 1; i >= 0; i--) a[i] = 0; return a;": "in range(len(a) - 1, -1, -1):\n    a[i] = 0",
    "int i = 0; while (i < n && a[i] > 0) i++; return i;": "while i < n and a[i] > 0:\n    i += 1",
    "int i = 1; a[i++] = n; return i;": "a[i] = n\ni += 1",
    "long sum = 0; for (int x : a) sum += x; return sum;": "    total += x\nreturn Long(long64(total))",
    "while ((s = r.readLine()) != null) n = 0; return n;": "while (s := r.read_line()) is not None:",
    "var t = new StringTokenizer(s); while (t.hasMoreTokens()) { String w = t.nextToken(); s = w; } return s;": (
        "for w in tokens(s):\n    s = w"
    ),
    "for (var e : m.entrySet()) s = e.getKey() + e.getValue(); return s;": "for key, value in m.items():",
    "var seen = new HashMap<String, Integer>(); seen.put(s, n); return seen.get(s);": (
        "seen: dict[str, int] = {}\nseen[s] = n"
    ),
    "var seen = new HashSet<String>(); seen.add(s); return seen;": "= HashSet()",
    "var ys = new ArrayList<String>(); for (String k : m.keySet()) ys.add(k); return ys;": "for k in m.key",
    "switch (n) { case 1: case 2: s = null; break; default: n = 0; } return s + n;": (
        "match n:\n    case 1 | 2:\n        s = None\n    case _:\n        n = 0"
    ),
    "if (n > 1) return 1; else if (n < 0) return 2; return 3;": "elif n < 0:",
    'return s.indexOf("GET") > -1 && s.length() > 0;': 'return "GET" in s and len(s) > 0',
    'return "abc".indexOf(s.charAt(0)) < 0;': 'return strings.char_at(s, 0) not in "abc"',
    "int most = a[0]; if (n > most) most = n; return most;": "most = max(most, n)",
    "int c = a[0]; return c != 0 ? c : a[1];": "return c or a[1]",
    "return new IntWritable(n * 2);": "return IntWritable(n * 2)",
    "return new LongWritable(n * 2);": "return LongWritable(int32(n * 2))",
    "Object o = m.get(s); return o instanceof Text ? ((Text) o).getLength() : 0;": "return o.get_length() if",
    "Object o = m.get(s); if (o instanceof Text) { o = s; return (Text) o; } return o;": "return cast(o, Text)",
    "try { return r.read(); } catch (IOException e) { throw new RuntimeException(e); }": "Exception(e) from e",
    "try { return r.read(); } catch (IOException e) { n = 0; throw e; }": "    raise\n",
}


def python_of(folder, members):
    (folder / "Job.java").write_text(f"{IMPORTS} class Forms {{ {members} }}")
    translation = translate(Tree(folder).units, None)
    assert not translation.findings
    return translation.modules[0].text


@pytest.mark.parametrize(("code", "form"), FORMS.items(), ids=FORMS)
def test_plain_forms(tmp_path, code, form):
    parameters = "int n, int[] a, String s, Map<String, Integer> m, BufferedReader r"
    text = python_of(tmp_path, f"public static Object f({parameters}) throws IOException {{ {code} }}")
    assert form in textwrap.dedent(text.partition("def f(")[2].partition(":\n")[2])


def test_a_reducers_loop_has_no_helper(tmp_path):
    text = python_of(
        tmp_path,
        """static class Sum extends Reducer<Text, IntWritable, Text, Text> {
            public void reduce(Text key, Iterable<IntWritable> values, Context context)
                    throws IOException, InterruptedException {
                int total = 0;
                for (IntWritable value : values) total += value.get();
                context.write(new Text(key.toString()), new Text(key + " " + total));
            }
        }""",
    )
    assert "total += value.get()\n" in text
    assert 'context.write(Text(str(key)), Text(f"{key} {int32(total)}"))' in text
