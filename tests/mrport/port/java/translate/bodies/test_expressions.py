"""Each kind of expression, against the JVM."""

import pytest

from mrport.port.java import Tree
from mrport.port.java.translate import translate

# Hides a constant from the compiler and from the translator, so that the work is done at run time.
HIDE = " ".join(
    f"static {kind} of({kind} x) {{ return x; }}" for kind in ["int", "long", "double", "float", "char", "String"]
)
SAY = "static int say(int x) { System.out.print(x); return x; }"

TRAPS = {
    "Integer.MAX_VALUE + <1>": "-2147483648",
    "100000 * <100000>": "1410065408",
    "Math.abs(<Integer.MIN_VALUE>)": "-2147483648",
    "Long.MAX_VALUE + <1>": "-9223372036854775808",
    "<-7> / 2": "-3",
    "<-7> % 2": "-1",
    "<-7.5> % 2": "-1.5",
    "1 << <33>": "2",
    "<-1> >>> 28": "15",
    "1 / <0>": "throws ArithmeticException",
    "1.0 / <0>": "Infinity",
    "0.0 / <0>": "NaN",
    "Math.sqrt(<-1>)": "NaN",
    "Math.log(<0>)": "-Infinity",
    "(int) <1e20>": "2147483647",
    "(int) <Double.NaN>": "0",
    "(byte) <200>": "-56",
    "{ int i = <1>; i += 1.7; return i; }": "2",
    "{ float f = 0; for (int i = 0; i != 10; i++) f += <0.1f>; return f; }": "1.0000001",
    "(double) <0.1f>": "0.10000000149011612",
    'Math.round(<2.5>) + " " + Math.round(-2.5) + " " + Math.round(0.49999999999999994)': "3 -2 0",
    "Math.max(1, <Double.NaN>)": "NaN",
    'String.format("%.2f %.2f %.2f", <0.125>, 1.005, 2.675)': "0.13 1.01 2.68",
    'new DecimalFormat("#.##").format(<0.125>) + " " + new DecimalFormat("#.##").format(1.005)': "0.12 1",
    "<'a'> + 1": "98",
    "<'a'> + 'b' + \"\"": "195",
    '<1> + 2 + "x" + null + true': "3xnulltrue",
    "true ? <1> : 2.0": "1.0",
    '<"a,,b,,">.split(",")': "[a, , b]",
    '<"">.split(",").length + " " + ",".split(",").length + " " + "a,,b,,".split(",", -1).length': "1 0 5",
    r'<" a b">.split("\\s+")': "[, a, b]",
    '<"a.b">.split(".").length': "0",
    r'<"a1b">.split("(\\d)")': "[a, b]",
    r'new StringTokenizer(<"a b\tc\nd\re\ff\13g">).countTokens()': "6",
    r'<"a b\tc\nd\re\ff\13g\34h">.split("\\s").length': "7",
    r'<"\1 a\u00a0 ">.trim().length()': "2",
    r'<"café x">.split("\\W+")': "[caf, x]",
    '<"ab">.matches("a")': "false",
    'Integer.parseInt(<"+5">) + Integer.parseInt("007") + Integer.parseInt("\u0665")': "17",
    **{f'Integer.parseInt(<"{bad}">)': "throws NumberFormatException" for bad in (" 5", "1_0", "1.0", "2147483648")},
    'Double.parseDouble(<" 1.5 ">) + Double.parseDouble("1f") + Double.parseDouble("1d")': "3.5",
    'Double.parseDouble(<"0x1p3">)': "8.0",
    **{f'Double.parseDouble(<"{bad}">)': "throws NumberFormatException" for bad in ("inf", "nan", "1_0")},
    '<"abc">.substring(1, 5)': "throws StringIndexOutOfBoundsException",
    '<"abc">.charAt(-1)': "throws StringIndexOutOfBoundsException",
    '<"a">.compareTo("d") + " " + "a".compareTo("abc") + " " + "😀".compareTo("\uff5e")': "-3 -2 -10017",
    '<"😀">.length()': "2",
    '<"hello">.hashCode() + " " + Long.valueOf(-1L).hashCode()': "99162322 0",
    'Double.valueOf(<1.5>).hashCode() + " " + Boolean.TRUE.hashCode()': "1073217536 1231",
    "new HashSet(Arrays.asList(<17>, 100, 1, -1, 16)).toString()": "[-1, 16, 17, 1, 100]",
}


@pytest.mark.parametrize("marks", [("(", ")"), ("of(", ")")], ids=["constant", "at run time"])
def test_the_traps(java, marks):
    kept = (code.replace("<<", "\0").replace(" >>> ", "\1") for code in TRAPS)
    filled = (code.replace("<", marks[0]).replace(">", marks[1]) for code in kept)
    codes = [code.replace("\0", "<<").replace("\1", " >>> ") for code in filled]
    assert java.answers(*codes, members=HIDE) == list(TRAPS.values())
    java.agree(*codes, members=HIDE)


def test_literals(java):
    java.agree(
        *("0xFFFFFFFF", "0x7fff_ffffL", "017", "0b101", "1_000", "-2147483648", "-9223372036854775808L", "00"),
        *("1e3", "1.f", ".5d", "0x1.8p1", "0x1p-149f", "1.00000017881393421514957253748434595763683319091796875001f"),
        *(r"'\u0041'", r"'\177'", r"'\''", r'"\0\12\400\s\\u0041\u0041\"{}"', r'"\ud83d\ude00".equals("😀")'),
        '"""\n    one \n      two\\\n    three\\s\n  """',
        '"""\n\ta "quoted" \\""" word"""',
        "24 * 60 * 60 * 1000 * 1000",
        '"" + 1.0f / 3 + (char) 66 + (1 > 2) + 1e7 + (short) 70000',
    )


def test_boxes_keep_their_types(java):
    java.agree(
        "{ Object[] all = {1, 1L, 1.5f, 1.5, 'c', (short) 1, (byte) 1, true}; return all; }",
        "{ Float f = 0.1f; double d = f; Object o = d; return o; }",
        "{ Long big = -1L; int small = (int) (long) big; Object o = small; return o.hashCode(); }",
        '{ Character c = 65; Byte b = 1; c++; b--; return c + " " + b; }',
        "{ Integer n = null; int m = n; return m; }",
        "{ Integer n = null; return n == 0; }",
        "{ Boolean b = null; return b ? 1 : 2; }",
        "{ Integer n = null; return true ? n : 0; }",
        "{ Integer n = null; return true ? n : null; }",
        "{ Object o = true ? 1 : 'a'; return o; }",
        "{ Object o = 5; return (int) o + 1; }",
        "{ Object o = 5L; return (Integer) o; }",
        "{ Object o = true; return (Integer) o; }",
        "{ Object o = 'c'; return (String) o; }",
        "{ Object o = null; return (String) o; }",
        "9007199254740993L == 9007199254740992.0 + of(0)",
        "of(16777217) == 16777216f",
        members=HIDE,
    )


def test_text(java):
    java.agree(
        "{ String s = null; Double d = null; s += s; return s + d + null; }",
        "{ String s = \"a\"; s += 1 + 2; s += 'c'; s += 1.5f; return s; }",
        r"""{ char high = of('\ud83d'), low = of('\ude00'); return ("" + high + low).equals("😀"); }""",
        r"""of("a\tb").replace("\t", "\"'") + "{" + of("#") + '}'""",
        '"" + List.of(1.0, 2L) + new StringBuilder("b") + String.class',
        '{ int[] a = {1}; return ("" + a).startsWith("[I@") + " " + a.equals(new int[] {1}); }',
        '{ String s = null; return s.equals("a"); }',
        "{ String s = null; return s.isEmpty(); }",
        "{ Object o = null; return o.toString(); }",
        " + ".join(['of("a")', "1"] * 200),
        members=HIDE,
    )


def test_null_is_found_in_arrays_and_results(java):
    split = 'String[] a = "a,b".split(",");'
    java.agree(
        f'{{ {split} clear(a); return "" + a[0] + none(); }}',
        f'{{ {split} String[] b = a; b[1] = null; return "x" + a[1]; }}',
        f'{{ {split} a = Arrays.copyOf(a, 3); return "x" + a[2]; }}',
        'shout("a") + shout(null)',
        "Integer.toString('a') + Long.toString('a') + Double.toString(1) + Float.toString(1)",
        '"abc".indexOf("b".charAt(0)) + " " + new StringBuilder().append(\'a\').append(1L).append(1f)',
        members="static void clear(String[] a) { a[0] = null; } static String none() { return null; }"
        ' static String shout(String s) { return s + "!"; }',
    )


def test_order_of_evaluation(java):
    java.agree(
        "{ int i = 0; i = i++ + ++i * i--; return i; }",
        "{ int i = 0; int[] a = {5, 6, 7}; a[i++] = a[i++] + i; a[i] = i = 0; return a; }",
        "{ int[] a = {0, 0}; a[say(1)] = say(2); a[say(0)] += say(3); return a; }",
        "{ int[] a = {0}; a[say(-1)] = say(2); return a; }",
        "{ int[] a = null; a[say(1)] = say(2); return a; }",
        "{ int[] a = {1}, b = a; a[0] += (a = new int[] {7})[0]; return b; }",
        '{ int i = 0; boolean b = i > 0 && i++ > 0 || i-- < 0; return i + " " + b; }',
        '{ int i = 0; return (i == 0 ? i++ : i--) + " " + i; }',
        "{ count = 1; count += bump(); return count + bump() + count; }",
        "{ int[] a = new int[3]; count = 0; a[count] = bump(); return a; }",
        "{ var m = new TreeMap<Integer, Integer>(); m.put(say(1), say(2)); return m.containsKey(say(3)); }",
        "{ var xs = new ArrayList<>(List.of(1, 2, 3)); xs.set(xs.remove(0), xs.get(0)); return xs; }",
        "{ int a, b; a = b = count = say(4); return a + b + count; }",
        members=f"{SAY} static int count; static int bump() {{ return ++count; }}",
    )


def test_arrays(java):
    java.agree(
        "new int[2][3]",
        "new String[2][]",
        "{ int[][] a = new int[2][2]; a[0][1] = 5; return a; }",
        "new char[of(-1)]",
        "{ int[] a = {1, 2}; return a[of(-1)]; }",
        "{ int[] a = {1, 2}; a[a.length - 2] = a[a.length - 1]; a[a.length - 1]++; return a; }",
        "{ int[] a = {1, 2}; return a[a.length - 3]; }",
        '{ byte[] b = {1, -1, (byte) 200}; b[0] -= 2; b[1]++; return b[0] + " " + (b[2] & 0xFF) + b[2] + b[1]; }',
        "{ int sum = 0; for (int b : new byte[] {-1, -2}) sum += b; return sum; }",
        "{ double[] a = {1, 'a'}; double[] b = a.clone(); b[0] = 2; return new Object[] {a, b}; }",
        "count() + count(1) + count(1, 2) + count(new long[3]) + first((byte) -1)",
        'String.format("%s %s", new Object[] {1, "a"}) + Arrays.asList(new String[] {"b"})',
        members=f"{HIDE} static int count(long... all) {{ return all.length; }}"
        " static int first(byte... all) { return all[0]; }",
    )


def test_instanceof(java):
    java.agree(
        '{ Object o = "abc"; return o instanceof String s && s.length() > 2 ? s : "no"; }',
        "{ Object o = 1; if (!(o instanceof Integer n)) return null; return n + 1; }",
        "{ Object o = true; return o instanceof Integer; }",
        "{ String s = null; return s instanceof Object; }",
        "{ Object o = 0; try { o = 1 / 0; } catch (Exception e) { o = e; }"
        " return (Exception) o instanceof Exception; }",
        "{ Object o = 0; try { o = 1 / 0; } catch (Exception e) { o = e; } return o instanceof ArithmeticException; }",
        "{ Object o = new IllegalStateException(); return o instanceof RuntimeException; }",
        "{ try { return 1 / 0; } catch (Exception e) { return e instanceof ArithmeticException; } }",
        '{ Object o = new IllegalStateException("a"); return ((RuntimeException) o).getMessage(); }',
    )


def test_lambdas_and_method_references(java):
    java.agree(
        "{ var all = new ArrayList<IntSupplier>(); for (int i = 0; i < 3; i++) { int j = i; all.add(() -> j); }"
        " return all.get(0).getAsInt() + all.get(1).getAsInt(); }",
        "{ IntSupplier f; { int n = 1; f = () -> n; } { int n = 2; say(n); } return f.getAsInt(); }",
        "{ Function<Integer, Long> f = n -> { long sum = 0; while (n > 0) sum += n--; return sum; };"
        " return f.apply(4).equals(10L); }",
        "{ int[] n = {0}; Runnable r = () -> n[0]++; r.run(); r.run(); return n; }",
        "{ Function<Integer, Function<Integer, Integer>> add = a -> b -> a + b; return add.apply(1).apply(2); }",
        "{ Function<String, Integer> f = String::length; Function<String, Long> g = Long::parseLong;"
        ' return f.apply("ab") + " " + g.apply("3").equals(3L); }',
        '{ String s = "a"; Supplier<String> f = s::toUpperCase; s = "b"; return f.get(); }',
        "{ String s = null; Supplier<String> f = s::trim; return 1; }",
        "{ Supplier<List<String>> f = ArrayList::new; IntFunction<int[]> g = int[]::new;"
        " return g.apply(f.get().size()); }",
        "{ IntToDoubleFunction f = Cases::say; return f.applyAsDouble(1); }",
        "{ Twice t = n -> n * 2; return t.of(Integer.MAX_VALUE); }",
        "{ var xs = new ArrayList<>(List.of(1, 3, 2)); xs.sort((a, b) -> b - a); xs.forEach(Cases::say); return 0; }",
        members=f"{SAY} interface Twice {{ int of(int n); }}",
    )


def test_calls_reach_the_librarys_base(java):
    java.agree(
        "new Loud().getMessage() + new Loud()",
        '{ Plain p = new Plain(); return p.equals(p) + " " + p.equals(new Plain()) + (p.hashCode() == p.hashCode()); }',
        members='static class Loud extends Exception { Loud() { super("a"); }'
        ' public String getMessage() { return super.getMessage() + "!"; } }'
        " static class Plain { public boolean equals(Object o) { return super.equals(o); }"
        " public int hashCode() { return super.hashCode(); } }",
    )


def test_identity_is_translated_where_it_is_proved(java):
    line = 'String line = new String("a,,b"); String[] fields = line.split(",");'
    java.agree(
        f'{{ {line} return (fields[0] == "a") + " " + (fields[1] == "") + (fields[2] != "") + (line == "a,,b"); }}',
        f'{{ {line} return new StringTokenizer(line).nextToken() == "a,,b"; }}',
        f'{{ {line} return line.trim().substring(0, 1) == "a"; }}',
        '{ String mode = "a"; if (of(1) > 0) mode = "b"; return mode == "b"; }',
        '"a" + "b" == "ab"',
        '{ String s = ""; for (int i = 0; i < 3; i++) { if (s != "") s += ","; s += i; } return s; }',
        '{ String s = "a"; return (s + "") == s; }',
        '{ var b = new StringBuilder(); return (b.toString() == "") + " " + (b.append(1).toString() == "1"); }',
        *(
            f'{{ int n = 0; String line = new String("{text}").toLowerCase(); {loop} if (word != "") n++; return n; }}'
            for text in ("", " a  b", "a")
            for loop in (
                'for (String word : line.split(" "))',
                'String[] words = line.split("[ ;]", -1); for (String word : words)',
            )
        ),
        "{ Integer a = 5, b = of(5); Boolean c = true, d = of(1) > 0; return a == b && c == d; }",
        "{ List<Integer> a = new ArrayList<>(), b = new ArrayList<>(); return a == b; }",
        '{ Object a = "x", b = of(1), c = new Object(), d = c; return (a == b) + " " + (c == d); }',
        members=HIDE,
    )


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ('{ String s = ""; s += System.getenv("A"); return s == ""; }', "`==` between these strings"),
        ('"a,b".split(";")[0] == "a,b"', "`==` between these strings"),
        ("{ Integer a = of(500), b = of(500); return a == b; }", "boxed values"),
        ("{ Map<Long, String> m = new HashMap<>(); return m.get(1); }", "java.lang.Integer among values of"),
        ("{ Object o = 1; return o instanceof int[]; }", "instanceof int[]"),
        ('String.format("%s", null)', "whole array"),
        ('Runtime.getRuntime().exec("true")', "exec"),
    ],
)
def test_what_cannot_be_exact_is_refused(java, code, words):
    (reason,) = java.refusals(code, members=HIDE)
    assert words in reason


def test_members_of_unknown_classes_are_refused_by_name(tmp_path):
    source = "import com.x.Far; class Job { int f(Far far) { Far.go(new Far()); return far.size() + Far.MOST; } }"
    (tmp_path / "Job.java").write_text(source)
    reasons = " ".join(finding.reason for finding in translate(Tree(tmp_path).units, None).findings)
    for member in ("com.x.Far.go", "new com.x.Far", "com.x.Far.size", "com.x.Far.MOST"):
        assert f"{member} has no translation" in reasons


def test_every_refusal_is_found_in_one_pass(java):
    first = 'Runtime.getRuntime().exec(System.getenv("A") == "a" ? "a" : "b");'
    assert len(java.refusals(f"{{ {first} Object o = 1; return o instanceof int[]; }}")) == 3
