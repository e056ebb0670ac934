"""Each kind of statement, against the JVM."""

import pytest

from mrport.java.lang import Unsupported

MEMBERS = """
static int of(int x) { return x; }
static void say(Object x) { System.out.print(x + " "); }
enum Color { RED, GREEN, BLUE }
static final int TWO = 2;
static class Door implements AutoCloseable {
    String name;
    Door(String name) { this.name = name; }
    public void close() { say("close " + name); if (name.equals("stuck")) throw new IllegalStateException(); }
}
"""


def agree(java, *blocks):
    java.agree(*(f"{{ {block} return 0; }}" for block in blocks), members=MEMBERS)


def test_counted_loops(java):
    agree(
        java,
        "for (int i = 5; i >= of(0); i -= 2) say(i);",
        "int n = 4; for (int i = 0; i < n; i++) { n--; say(i); }",
        "for (int i = 0; i < 6; i++) { if (i == 1) i += 2; if (i == 4) continue; say(i); }",
        "int i; for (i = 0; i < 3; i++) say(i); say(i);",
        "int i; for (i = 0; i < 2; i++) say(i); for (i = 3; i > 0; i--) say(i);",
        "for (int i = 0, j = 5; i < j; i++, j--) { try { continue; } finally { say(i); } }",
        "var xs = new ArrayList<>(List.of(1)); for (int i = 0; i < xs.size(); i++) if (i < 3) xs.add(i); say(xs);",
        "int[][] m = {{1, 2, 3}}; for (int i = 0; i < m[0].length; i++) { m[0] = new int[1]; say(i); }",
        "for (char c = 'a'; c < 'd'; c++) say(c);",
        "for (byte b = 126; b > 0; b++) say(b);",
        "for (int i = 0; i < 2.5; i++) say(i);",
        "for (int i = of(2147483646); i <= of(2147483647); i++) { say(i); if (i == 2147483647) break; }",
        "for (;;) { say(1); break; }",
    )


def test_a_counter_that_overflows_is_not_passed_over(java):
    endless = java.function("", "{ for (int i = of(2147483647); i <= of(2147483647); i++) {} return 0; }", MEMBERS)
    with pytest.raises(Unsupported, match="overflows"):
        endless.cases.in_python(0, (), [])


def test_other_loops(java):
    agree(
        java,
        "int i = 0; do { if (i == 1) continue; say(i); } while (++i < 3);",
        "do { say(1); if (of(1) > 0) continue; say(2); } while (false);",
        "int i = 3; while (i-- > 0) say(i); say(i);",
        'var r = new BufferedReader(new StringReader("a\\nb")); String s; while ((s = r.readLine()) != null) say(s);',
        "for (double d : new int[] {1, 2}) say(d); for (Object o : new long[] {-1}) say(o.hashCode());",
        "for (int n : Arrays.asList(1, null)) say(n);",
        "a: for (int i = 0; i < 3; i++) for (int j = 0; j < 3; j++) for (int k = 0; k < 2; k++)"
        " { if (j == 1) continue a; if (i == 2) break a; say(i + j + k); }",
        "a: for (int i = 0; i < 2; i++) { for (int j = 0; j < 2; j++) try { break a; } finally { continue; } say(i); }",
        "found: { for (int i = 0; i < 3; i++) if (i == of(1)) break found; say(1); } say(2);",
    )


def test_sums_are_wrapped_before_they_are_read(java):
    add = "for (int i = 0; i < 3; i++) { sum += of(2000000000);"
    agree(
        java,
        f"int sum = 0; {add} }} say(sum);",
        f"int sum = 0; {add} }} say(sum); say(sum / 2);",
        f"int sum = 0; {add} say(sum); }}",
        f"int sum = 0; try {{ {add} of(1 / (1 - i)); }} }} catch (Exception e) {{ say(sum); }} say(sum);",
        f"int sum = 0; out: {{ {add} if (i == 1) break out; }} }} say(sum); say(sum);",
        f"int sum = 0; for (int j = 0; j < 2; j++) {{ say(sum); {add} }} }}",
        "int sum = 0; for (int i = 0; i < 3; i++) sum += 2e9; say(sum);",
    )


def test_cursors_and_entries(java):
    tokens = 'StringTokenizer t = new StringTokenizer("a b c");'
    entries = 'var m = new TreeMap<>(Map.of("a", 1, "b", 2)); for (Map.Entry<String, Integer> e : m.entrySet())'
    agree(
        java,
        f"{tokens} while (t.hasMoreTokens()) say(t.nextToken());",
        f"{tokens} say(0); while (t.hasMoreTokens()) {{ String s = t.nextToken(); s += 1; say(s); }}",
        f"{tokens} int n = 0; while (t.hasMoreTokens()) {{ if (n++ % 2 == 0) continue; say(t.nextToken() + n); }}",
        f"{tokens} for (int i = 0; i < 2; i++) while (t.hasMoreTokens()) say(t.nextToken());",
        f"{tokens} while (t.hasMoreTokens()) say(t.nextToken() + t.nextToken());",
        'for (StringTokenizer t = new StringTokenizer("a,b", ","); t.hasMoreElements();) say(t.nextElement());',
        "for (Iterator<Integer> it = List.of(1, 2).iterator(); it.hasNext();) say(it.next() + 1);",
        f"{entries} {{ String k = e.getKey(); say(k + e.getValue()); }}",
        f"{entries} {{ m.put(e.getKey(), 7); say(e.getValue()); }}",
        f"{entries} e.setValue(e.getValue() + 1); say(m);",
    )


def test_a_collection_that_changes_during_its_loop(java):
    start = "List<Integer> xs = new ArrayList<>(List.of(1, 2, 3));"
    agree(
        java,
        f"{start} for (Integer x : xs) xs.add(x);",
        f"{start} for (Integer x : xs) if (x == 2) xs.remove(x); say(xs);",
        f"{start} List<Integer> alias = xs; for (Integer x : xs) alias.remove(x);",
        f"{start} Iterable<Integer> view = xs; for (Integer x : view) xs.add(x);",
        f"{start} Iterable<Integer> other = () -> List.of(1).iterator(); for (Integer x : other) xs.add(x); say(xs);",
        f"{start} Runnable grow = () -> xs.add(0); for (Integer x : xs) grow.run();",
    )


def test_switches(java):
    agree(
        java,
        "for (int i = 0; i < 5; i++) switch (i) { case 0: say(0); default: say(9); case TWO: say(2); break; case 3: }",
        "for (int i = 0; i < 4; i++) { switch (i) { case 0: continue; case 1: if (of(1) > 0) break; say(1);"
        " case 2: int n; n = 2; say(n); } say(i); }",
        'for (String s : new String[] {"a", "b", null}) switch (s) { case "a" -> say(1); default -> say(2); }',
        "for (char c : \"ab\".toCharArray()) switch (c) { case 97: say(1); break; case 'b': say(2); }",
        "switch (of(97)) { case 'a': say(1); }",
        "for (Color c : Color.values()) say(switch (c) { case RED -> 1; case GREEN, BLUE -> 2.5; });",
        "int n = switch (of(1)) { case 1: say(1); case 2: for (int i = 0; ;"
        " i++) if (i > 1) yield i; default: yield 0; };"
        " say(n);",
        "switch (of(Calendar.MAY)) { case Calendar.MAY: say(5); break; default: say(0); }",
        "switch (of(1)) {}",
        "if (of(1) > 0) return switch (of(1)) { case 1 -> { if (of(1) > 0) yield 1L; yield 2; } default -> 3; };",
    )


def test_exceptions(java):
    agree(
        java,
        'try { Integer.parseInt("x"); }'
        " catch (ArithmeticException | NumberFormatException e) { say(1); } finally { say(2); }",
        'Exception kept = null; try { throw new IOException("a"); }'
        " catch (IOException e) { kept = e; } say(kept.getMessage());",
        'Supplier<String> f = null; try { throw new Error("a"); }'
        " catch (Throwable e) { f = () -> e.getMessage(); } say(f.get());",
        "try { of(1 / of(0)); } catch (Exception e) { try { throw new Error(); } catch (Error f) {} throw e; }",
        "try { throw null; } catch (NullPointerException e) { say(1); }",
        "try { if (of(1) > 0) throw new Error(); } finally { if (of(1) > 0) return 1; }",
        'try (Door a = new Door("a"); Door none = null; Door b = new Door("b")) { say(1); } finally { say(2); }',
        'try (Door d = new Door("stuck")) { of(1 / of(0)); }'
        " catch (ArithmeticException e) { say(e.getSuppressed().length); }",
        'Door d = new Door("stuck"); try (d) { say(1); }',
        "synchronized (Cases.class) { say(1); } assert of(1) < 0 : 1;",
    )


def test_exit_is_not_caught_and_runs_no_finally(java, capsys):
    code = '{ try (Door d = new Door("a")) { leave(); } catch (Throwable e) { say(1); } finally { say(2); } return 0; }'
    module = java.function("", code, MEMBERS + "static void leave() { System.exit(3); }").cases.module
    with pytest.raises(SystemExit, match="3"):
        (getattr(module, "case0", None) or module.Cases.case0)()
    assert capsys.readouterr().out == ""


def test_a_long_chain_of_branches(java):
    agree(java, "int n = of(250);" + " else ".join(f"if (n == {one}) say({one});" for one in range(300)))
