"""Corners where Python's own strings, lists and dicts would quietly part from Java's."""

import pytest

SMILE = '"\\uD83D\\uDE00x"'
LIST = 'List<String> xs = new ArrayList<>(List.of("b", "a", "c"));'
MAP = 'Map<String, Integer> m = new HashMap<>(); m.put("a", 1); var e = m.entrySet().iterator().next();'
MEMBERS = """static String head(String s) { return s.substring(0, 1); }
  static String glue(String a, String b) { return a + b; }
  static class Odd { public boolean equals(Object o) { return false; } public int hashCode() { return 0; } }"""


def test_the_answers_are_javas(java):
    halves = (
        "return all.contains(s.substring(0, 1).toUpperCase() + s.substring(1));",
        "String a = head(s), b = s.substring(1); return all.contains(a + b);",
        "return all.contains(glue(head(s), s.substring(1)));",
        'String t = ""; for (String one : s.split("")) t += one; return all.contains(t);',
        'return all.contains((head(s) + "-" + s.substring(1)).replace("-", ""));',
    )
    rounds = (
        "xs.sort(null);",
        "Collections.sort(xs);",
        'xs.add("d"); xs.remove(0);',
        'xs.remove(x); xs.add("d");',
        'xs.remove(x); xs.add("d"); break;',
        'xs.remove("z"); xs.set(0, x); Collections.reverse(xs);',
    )
    java.agree(
        *(f"{{ String s = {SMILE}; Set<String> all = new HashSet<>(); all.add(s); {one} }}" for one in halves),
        *(f"{{ {LIST} for (String x : xs) {{ {one} }} return xs; }}" for one in rounds),
        '{ Odd o = new Odd(); var xs = new ArrayList<>(List.of(o)); return "" + xs.indexOf(o) + xs.remove(o); }',
        f'{{ {MAP} m.put("a", 2); m.remove("a"); return e.getValue(); }}',
        f'{{ {MAP} m.remove("a"); m.put("a", 3); return e.setValue(4) + " " + e + m; }}',
        members=MEMBERS,
    )


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("{ Object a = new int[1], b = new int[1]; return a.equals(b); }", "by identity"),
        ("alike(new int[1], new int[1])", "by identity"),
        ("{ List<Object> xs = new ArrayList<>(); xs.add(new int[1]); return xs.contains(xs.get(0)); }", "by identity"),
        (f"{{ {LIST} List raw = xs; raw.add(1); return xs.get(3) + 1; }}", "raw type"),
        (f"{{ {LIST} ((List) xs).add(1); return xs.get(3) + 1; }}", "raw type"),
        (f'{{ {LIST} List raw = xs; raw.add("d"); return alike(xs, raw); }}', None),
    ],
)
def test_what_an_erased_type_hides_is_refused(java, code, reason):
    found = java.refusals(code, members="static <T> boolean alike(T a, T b) { return a.equals(b); }")
    assert any(reason in one for one in found) if reason else not found
