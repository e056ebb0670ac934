"""Names, overloads, constructors and initialisation, against the JVM."""

LOG = (
    "static StringBuilder log = new StringBuilder(); static int say(Object x) { log.append(x).append(' '); return 1; }"
)
LOG += " static String said() { String all = log.toString(); log.setLength(0); return all; }"


def test_names_that_python_reserves_or_confuses(java):
    java.agree(
        "{ int in = 1, is = 2, from = 3, None = 4, lambda = 5, self = 6, l = 7, O = 8; return in + is"
        " + from + None + lambda + self + l + O; }",
        "{ int len = 2, int32 = 3, range = 4; int[] list = {1, 2}; for (int i = 0; i < range;"
        " i++) int32 *= list.length * len; return int32; }",
        "{ int userId = 1, userID = 2, user_id = 3, a$b = 4, a_b = 5, größe = 6, ﬁ = 7, fi = 8, $ = 9, __ ="
        ' 1; return "" + userId + userID + user_id + a$b + a_b + größe + ﬁ + fi + $ + __; }',
        "{ IntSupplier first; { int x = 1; first = () -> x; } { int x = 2; return first.getAsInt() * 10 + x; } }",
        "new Odd().all()",
        'max(1, 2) + str("a") + print + new int[3].length',
        "new Exception2().text + new Iterator2().x + new Any().x",
        members="""
            static class Odd {
                int size = 1, __hidden = 2, __init__ = 3, pass = 4, getX = 5, get_x = 6, java_name = 7, object = 8;
                int size() { return 10; }
                int getX() { return 20; }
                int __eq__() { return 30; }
                static int staticmethod() { return 40; }
                static int del() { return 50; }
                String all() {
                    return "" + size + __hidden + __init__ + pass + getX + get_x + java_name + object
                        + size() + getX() + __eq__() + staticmethod() + del() + new Object() { int y = __hidden; }.y;
                }
            }
            static int print = 1, len = 2;
            static int max(int a, int b) { return a - b + Math.max(a, b); }
            static String str(String a) { return a + len; }
            static class Exception2 { String text = "t"; }
            static class Iterator2 { int x = 1; }
            static class Any { int x = 2; }
        """,
    )


def test_overloading_hiding_and_private_methods(java):
    java.agree(
        '{ A a = new B(); return a.f(1) + a.f(1L) + a.f("s") + a.f((Object) "s") + a.f(1, 2) + a.f()'
        " + ((B) a).f(1.0); }",
        "{ B b = new B(); A a = b; a.x = 7; return a.x + b.x + b.superX() + a.who() + A.s() + B.s() + b.own(); }",
        '{ Sink<String> sink = new Strings(); return sink.put("a") + new Strings().put(1); }',
        "{ Named named = new Both(); return named.name(); }",
        'count() + count("a") + count("a", "b") + count(new String[3])',
        members="""
            static class A {
                int x = 1;
                String f(int i) { return "int"; }
                String f(long i) { return "long"; }
                String f(String s) { return "String"; }
                String f(Object s) { return "Object"; }
                String f(int... all) { return "many" + all.length; }
                private String secret() { return "A"; }
                String who() { return secret(); }
                static String s() { return "a"; }
            }
            static class B extends A {
                String x = "b";
                String f(double d) { return "double"; }
                String f(Object s) { return "B" + super.f(s); }
                String secret() { return "B"; }
                String own() { return secret(); }
                int superX() { return super.x; }
                static String s() { return "b"; }
            }
            interface Sink<T> { String put(T item); }
            static class Strings implements Sink<String> {
                public String put(int i) { return "int"; }
                public String put(String s) { return "String"; }
            }
            interface Named { String name(); }
            static class Base { public String name(int i) { return "no"; } public String name() { return "base"; } }
            static class Both extends Base implements Named {}
            static int count(String... words) { return words.length; }
        """,
    )


def test_constructors(java):
    java.agree(
        'new Pair() + " " + new Pair("a") + new Pair("a", 2) + new Pair(new Pair("b", 3))',
        "new Chain().n + new Chain(1).n + new Chain(1, 2).n + new Chain(true).n + new Chain(false).n",
        '{ new Child(); new Child(1); new Child("s"); new Child(1.0); new Child(2L) {}; return said(); }',
        "{ new Early(); return said(); }",
        'new Kept().x + " " + new Kept(2).x',
        "new Spread().n + new Spread(1, 2).n + new Quiet().n",
        "Pair.class.getDeclaredConstructor().newInstance()",
        members=LOG
        + """
            static class Pair {
                String a; int b;
                Pair() {}
                Pair(String a) { this.a = a; }
                Pair(String a, int b) { this.b = b; this.a = a; }
                Pair(Pair other) { this(other.a, other.b + 1); }
                public String toString() { return a + b; }
            }
            static class Chain {
                String n = "n";
                Chain() { this(5, -6); }
                Chain(int a) { this(a, 7); }
                Chain(int a, double b) { n += a + ":" + b; }
                Chain(boolean stop) { if (stop) return; n = "on"; }
            }
            static class Parent {
                int p = say("field");
                { int i = 3; say("block" + i); }
                Parent() { this("none"); say("Parent()"); }
                Parent(String s) { say("Parent(" + s + ")"); }
                Parent(int i) { say("Parent(" + i + ")"); }
                void hello() { say("hello"); }
            }
            static class Child extends Parent {
                int c = say("child's");
                Child() { say("Child()"); }
                Child(int i) { super(i + say("argument")); super.hello(); }
                Child(String s) { this(); say(s); }
                Child(double d) { this("double"); }
                Child(long n) { super("long"); }
            }
            static abstract class Calls { Calls() { show(); } abstract void show(); }
            static class Early extends Calls {
                int a = 5, kept; final int constant = 6; final String text = "t".trim(); char c = 'c';
                Early() { show(); }
                void show() { say(a + "," + constant + text + kept++ + (int) c); }
            }
            static class Kept extends Calls { int x; Kept() {} Kept(int x) { this.x = x; } void show() { x = 9; } }
            static class Spread { int n; Spread(int... all) { n = all.length + 1; } }
            static class Quiet extends Spread {}
        """,
    )


def test_classes_are_initialised_when_java_does_it(java):
    java.agree(
        '{ say(Loud.CONSTANT); say(new Loud[1].length); Class<?> c = Loud.class; say("now"); Loud.count++;'
        " say(Loud.count); return said(); }",
        '{ say(Lower.inherited); say("then"); new Lower(say("argument")); return said(); }',
        'Ping.a + " " + Pong.b + " " + Forward.a + Forward.b + Forward.c + Forward.D',
        "{ setting = 5; return Reads.copy; }",
        "Breaks.x",
        "Breaks.twice(1)",
        "{ try { return Divides.x; } catch (ExceptionInInitializerError e) { return e.getCause() instanceof"
        " ArithmeticException; } }",
        'Table.MAP + " " + Table.size + Table.GRID.length + Table.ONE.get() + Table.later + Table.f.apply(1)',
        "{ say(Face.X); say(new Heir() != null); return said(); }",
        "Only.ONE.seen + Only.n + Outer.Nested.peek()",
        imports="org.apache.hadoop.io.IntWritable",
        members=LOG
        + """
            static int setting;
            static class Loud { static final String CONSTANT = "c" + 1; static int count = 5; static { say("Loud"); } }
            static class Upper { static int inherited = say("Upper"); }
            static class Lower extends Upper { static { say("Lower"); } Lower(int i) {} }
            static class Ping { static int a = Pong.b + 1; }
            static class Pong { static int b = Ping.a + 10; }
            static class Forward {
                static int a = Forward.b + Forward.D; static int b = 2; static int c = b * 2;
                static final int D = Later.E + 1;
            }
            static class Later { static final char E = 65; }
            static class Reads { static int copy = setting; }
            static class Breaks { static int x = Integer.parseInt("x"); static int twice(int i) { return 2 * i; } }
            static class Divides { static int zero = 0; static int x = 1 / zero; }
            static class Table {
                static final int N = 2;
                static final Map<String, Integer> MAP = new TreeMap<>();
                static int[][] GRID = new int[N][N];
                static int size = 1;
                static { MAP.put("a", N); size = 2; }
                static int later = size + 1;
                static final IntWritable ONE = new IntWritable(1);
                static Function<Integer, Integer> f = x -> { int y = x; y += later; return y; };
            }
            interface Face { int X = say("Face"); }
            interface Unused { int Y = say("Unused"); }
            interface Defaults { int Z = say("Defaults"); default void f() {} }
            static class Heir implements Unused, Defaults {}
            static class Only { static Only ONE = new Only(); static int n = 3; int seen = n; }
            static class Outer {
                private static int x = "abc".length();
                private static int get() { return x; }
                static class Nested { static int peek() { return get(); } }
            }
        """,
    )


def test_objects_methods(java):
    java.agree(
        "{ Set<Point> all = new HashSet<>(List.of(new Point(1), new Point(17), new Point(1), new Point(2)));"
        " return all; }",
        '{ Set<Object> all = new HashSet<>(List.of(new Half(), new Half())); return all.size() + " "'
        " + new Half().equals(null); }",
        "{ Key a = new Key(), b = new Key(); Map<Key, Integer> m = new HashMap<>(); m.put(a, 1); a.n = 5;"
        ' return a.equals(b) + " " + m.get(a) + m.get(b) + a.toString().startsWith("Cases$Key@"); }',
        'new Point(1).equals(new Strict(1)) + " " + new Strict(1).equals(new Point(1)) + new Strict(1).hashCode()',
        "{ Point p = null; return p.toString(); }",
        "{ Point p = null; return p.equals(p); }",
        "{ List<Point> all = new ArrayList<>(List.of(new Point(3), new Point(1))); Collections.sort(all);"
        " all.sort(new Down()); return all; }",
        '{ String all = ""; for (int i : new Count()) all += i; return all; }',
        '{ Point p = new Point(4), q = p.clone(); q.x++; return p + " " + q; }',
        '{ try (Door door = new Door()) { say("in"); } return said(); }',
        'new Point(1).equals(1) + " " + new Point(1).toString(16)',
        imports="org.apache.hadoop.io.Writable",
        members=LOG
        + """
            static class Point implements Comparable<Point>, Cloneable, Serializable {
                int x;
                Point(int x) { this.x = x; }
                public boolean equals(int other) { return x == other; }
                public boolean equals(Object other) { return other instanceof Point p && p.x == x; }
                public int hashCode() { return x; }
                public String toString(int radix) { return "r" + radix; }
                public String toString() { return "P" + x; }
                public int compareTo(Point other) { return x - other.x; }
                public Point clone() throws CloneNotSupportedException { return (Point) super.clone(); }
            }
            static class Strict extends Point { Strict(int x) { super(x); } public boolean equals(Object o) {
                return false; } }
            static class Half { public boolean equals(Object other) { return other == this; } }
            static class Down implements Comparator<Point> { public int compare(Point a, Point b) {
                return b.compareTo(a); } }
            static class Key implements Writable {
                int n;
                public void write(DataOutput out) throws IOException { out.writeInt(n); }
                public void readFields(DataInput in) throws IOException { n = in.readInt(); }
            }
            static class Count implements Iterable<Integer> {
                public Iterator<Integer> iterator() {
                    return new Iterator<>() {
                        int next;
                        public boolean hasNext() { return next < 3; }
                        public Integer next() { return next++; }
                    };
                }
            }
            static class Door implements AutoCloseable { public void close() { say("closed"); } }
        """,
    )


def test_members_leave_a_library_base_alone(java):
    java.agree(
        '{ Driver d = new Driver(); d.setConf(new Configuration()); d.getConf().set("a", "b");'
        ' return d.conf + d._configuration + d.get_conf() + d.getConf().get("a"); }',
        '{ Word w = new Word("ab"); return w.bytes + w.length() + w.getLength() + w + w.equals(new Text("ab")); }',
        '{ try { throw new Fault("m", 3); } catch (Fault e) { return e.getMessage() + e.args + e.errno; } }',
        "new Eager(new Configuration(false)).calls + new Eager().calls",
        imports="org.apache.hadoop.conf.* org.apache.hadoop.io.Text",
        members="""
            static class Driver extends Configured { String conf = "c", _configuration = "d"; String get_conf() {
                return "e"; } }
            static class Eager extends Configured {
                String calls;
                Eager() {}
                Eager(Configuration conf) { super(conf); }
                public void setConf(Configuration conf) { calls += conf == null; }
            }
            static class Word extends Text { String bytes = "b"; Word(String s) { super(s); } int length() {
                return 9; } }
            static class Fault extends IOException { int args, errno = 4; Fault(String m, int args) { super(m);
                this.args = args; } }
        """,
    )
