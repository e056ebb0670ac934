MEMBERS = """enum Colour { RED, GREEN }
    public static class Point implements Cloneable, Comparable<Point>, Serializable {
        int x = 1;
        public int compareTo(Point other) { return x - other.x; }
        public Point clone() throws CloneNotSupportedException { return (Point) super.clone(); }
        public int hashCode() { return 255; } }
    static class Single { Object twin() throws Exception { return super.clone(); } }
    static <T extends Comparable<T>> int order(T a, T b) { return a.compareTo(b); }"""
VALUES = ["1", "1L", "1f", "1.0", "(short) 1", "(byte) 1", "'1'", '"1"', "true"]


def test_boxes_keep_their_classes(java):
    kinds = ["Integer", "Long", "Double", "String", "Character", "Boolean", "Number", "CharSequence", "Comparable"]
    tests = " + ".join(f"(o instanceof {kind})" for kind in kinds)
    others = " + ".join(f"o.equals({value})" for value in VALUES)
    show = f"return o.getClass().getName() + o + o.hashCode() + {tests} + {others};"
    java.agree(*(f"{{ Object o = {value}; {show} }}" for value in VALUES))


def test_classes_enums_and_copies(java):
    java.agree(
        "Point.class.getName() + Point.class.getSimpleName() + Point.class.getCanonicalName() + String.class",
        'Class.forName("Cases$Point").getDeclaredConstructor().newInstance() instanceof Point',
        "Point.class.newInstance().toString()",
        "{ var a = new Point(); a.x = 5; var b = a.clone(); b.x++; return a.compareTo(b); }",
        "new Single().twin()",
        'order(2L, 1L) + " " + order("a", "d") + order(0.0, -0.0)',
        "order(Colour.RED, Colour.GREEN) + order('a', 'c')",
        'Colour.valueOf("GREEN").ordinal() + Colour.RED.name() + Arrays.toString(Colour.values())',
        '{ try { return Colour.valueOf("x"); } catch (IllegalArgumentException e) { return e.getMessage(); } }',
        "Text.class.getName() + new Text().getClass().getName() + TextInputFormat.class.getName()",
        "new Object() {}.getClass().getSimpleName()",
        members=MEMBERS,
        imports="org.apache.hadoop.io.Text org.apache.hadoop.mapreduce.lib.input.TextInputFormat",
    )


def test_system(java):
    java.agree(
        "{ System.out.println(1f); System.out.print('a'); System.out.println(); System.out.println(2L); return 0; }",
        "{ char[] c = {'a'}; System.out.println(c); System.out.println((Object) null); return 0; }",
        '{ PrintStream out = System.out; out.println(1e10); out.append("a").print(1); return System.lineSeparator(); }',
        "{ int[] a = {1, 2, 3}; System.arraycopy(a, 0, a, 1, 2); return a; }",
        "{ byte[] a = {1}; System.arraycopy(a, 0, a, 1, 1); return a; }",
        'System.getProperty("line.separator") + System.getProperty("no.such") + System.getProperty("no.such", "d")',
        '{ System.setProperty("a.b", "c"); return System.clearProperty("a.b") + System.getProperty("a.b"); }',
        'System.getenv("NO_SUCH_VARIABLE") + System.getenv().containsKey("PATH")',
        "System.currentTimeMillis() > 1e12 && Runtime.getRuntime().freeMemory() <= Runtime.getRuntime().maxMemory()",
        "{ Thread.currentThread().interrupt(); Thread.sleep(1); return 0; }",
        "{ var local = ThreadLocal.withInitial(() -> 1); local.set(local.get() + 1); return local.get(); }",
    )


def test_threads_are_refused(java):
    assert "Threads are not supported" in java.refusals("{ new Thread().start(); return 0; }")[0]


def test_an_unboxed_value_loses_its_mark(java):
    char = '{{ Character box = "a".charAt(0); char c = box; return {}; }}'.format
    double = "{{ Float box = 0.1f; float f = box; double d = f; Short s = 1; int i = s; return {}; }}".format
    java.agree(
        *map(char, ['"a".equals(String.valueOf(c))', 'Character.toString(c).substring(0).equals("a".trim())']),
        *map(char, ['((Object) ("" + c)).getClass()', '"ab".replace(c, c).indexOf(c)', "box.charValue() + 1"]),
        *map(double, ["new StringBuilder().append(d).append(f)", 'String.format("%s %s %x", d, f, -i)']),
        *map(double, ["Double.valueOf(d)", "Integer.valueOf(i).getClass()", "(Object) Math.max(d, 0)"]),
        *map(double, ["Double.hashCode(d)", "box.doubleValue()", "(Object) s.intValue() instanceof Integer"]),
    )
