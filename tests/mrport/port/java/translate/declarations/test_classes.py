"""Each kind of class, against the JVM."""


def test_inner_local_and_anonymous_classes(java):
    java.agree(
        "new Outer(1).new Inner(2).new Deep().sum() + new Outer(3).heir().sum() + new Outside(new Outer(4)).sum()",
        "{ List<IntSupplier> all = new ArrayList<>(); for (int i = 0; i < 3; i++) { int copy = i;"
        " all.add(new IntSupplier() { public int getAsInt() { return copy; } }); }"
        ' return all.get(0).getAsInt() + "" + all.get(2).getAsInt(); }',
        "new Outer(5).locals(6)",
        '{ String word = "w".trim(); return new Shows(7) { int own = 1; String show() { return word + own; }'
        " }.first; }",
        "{ final int k = 3; class Local { final int K = k; int get() { return K + k; } } return new Local().get(); }",
        "new Outer(1).new Sub().peek()",
        "{ Outer none = null; return none.new Inner(1) != null; }",
        "new Object() {}.getClass().getName() + Outer.Inner.class.getName() + Cases.class.getSimpleName()",
        "new Outer(8).lazily().get().get()",
        members="""
            static class Outer {
                private int n;
                Outer(int n) { this.n = n; }
                private int secret() { return n; }
                class Inner {
                    int n;
                    Inner() { this(Outer.this.n * 2); }
                    Inner(int n) { this.n = n; }
                    String sum() { return "" + n + Outer.this.n; }
                    class Deep { String sum() { return n + ":" + secret() + Inner.this.sum(); } }
                }
                class Heir extends Inner { Heir() { super(9); } }
                class Sub extends Outer { Sub() { super(100); } int peek() { return secret() + n; } }
                Inner heir() { return new Heir(); }
                String locals(int a) {
                    class First { int get(int left) { return left == 0 ? a + n : new First().get(left - 1); } }
                    class Second extends First { int twice() { return 2 * get(1); } }
                    return new Object() { String text() { return "" + new Second().twice(); } }.text();
                }
                Supplier<Supplier<Integer>> lazily() { return () -> new Supplier<>() { public Integer get() {
                    return n; } }; }
            }
            static class Outside extends Outer.Inner { Outside(Outer outer) { outer.super(); } }
            static abstract class Shows { String first; Shows(int i) { first = show() + i; } abstract String show(); }
        """,
    )


def test_interfaces(java):
    java.agree(
        "new Left().who() + new Mixed().who() + new Picks().who() + A.help() + Mixed.N",
        '{ Op op = (a, b) -> a - b; Op most = Math::max; return op.twice(5, 1) + most.apply(1, 2) + ""'
        " + (op instanceof Op); }",
        "{ Order order = (a, b) -> b - a; List<Integer> all = new ArrayList<>(List.of(1, 2));"
        " all.sort(order); return all; }",
        "new Tangled().who() + (new Tangled() instanceof B) + new Knot<String>().who()",
        "{ Iterable<Integer> few = () -> List.of(1, 2).iterator(); int sum = 0; for (int i : few) sum += i;"
        " return sum; }",
        'new Box<>("a").with(1).item + new Words().item',
        members="""
            interface A { int N = 4; default String who() { return name(); } private String name() { return "A"; }
                static String help() { return "h"; } }
            interface B {}
            interface C extends A { default String who() { return "C"; } }
            static class Left implements A, B {}
            static class Mixed extends Left implements A, C {}
            static class Picks extends Mixed implements C { public String who() { return super.who() + "!"; } }
            interface AB extends A, B {}
            interface BA extends B, A { default String who() { return A.super.who() + "BA"; } }
            static class Tangled implements AB, BA {}
            static class Knot<T> extends Tangled implements Serializable {}
            @FunctionalInterface interface Op { int apply(int a, int b); default int twice(int a, int b) {
                return apply(apply(a, b), b); } }
            interface Order extends Comparator<Integer> {}
            @interface Marked { int value() default 1; }
            @Marked(2) static class Box<T extends Comparable<T>> {
                T item;
                Box(T item) { this.item = item; }
                <U extends Comparable<U>> Box<U> with(U other) { return new Box<>(other); }
            }
            static class Words extends Box<String> { Words() { super("w"); } }
        """,
    )


def test_enums(java):
    java.agree(
        'Arrays.toString(Plain.values()) + Plain.valueOf("None").ordinal() + Plain.name.name()'
        " + Plain.A$B.compareTo(Plain.in)",
        "Planet.EARTH.name + Planet.EARTH.value + Planet.TWIN + Planet.values().length"
        " + Planet.EARTH.name() + Planet.EARTH.visits++ + Planet.EARTH.visits + Planet.G",
        'Op.PLUS.apply(1, 2) + " " + Op.TIMES.apply(2, 3) + Op.PLUS + Op.TIMES + Op.PLUS.sign() + Op.TIMES.sign()',
        'Code.of(2) + " " + Code.NONE.number + Code.ONE.next + Code.TWO.describe() + Code.valueOf("ONE").describe()',
        '{ switch (Code.of(1)) { case ONE: return "one"; default: return "other"; } }',
        "{ Plain p = Plain.in; return switch (p) { case None -> 1; case in -> 2; default -> 3; }; }",
        'Plain.valueOf("absent")',
        'Kind.Text.type.getSimpleName() + Kind.Text.f.apply("a") + (Kind.Text instanceof Named)'
        " + Empty.values().length",
        "{ Named<String> named = Kind.Other; return named.name() + named + named.toString() + named.equals(null); }",
        imports="org.apache.hadoop.io.Text",
        members="""
            enum Plain { None, in, name, value, A$B, l, lowerCase }
            enum Empty {}
            enum Planet {
                EARTH("e", 5), TWIN("e", 5);
                static final double G = 6.7;
                final String name; private final double value; int visits;
                Planet(String name, double value) { this.name = name; this.value = value; }
            }
            enum Op {
                PLUS { int apply(int a, int b) { return helper(a) + b; } int helper(int a) { return a; }
                    public String toString() { return super.toString() + "+"; } },
                TIMES { int apply(int a, int b) { return a * b; } String sign() { return super.sign() + "*"; } };
                abstract int apply(int a, int b);
                String sign() { return "?"; }
            }
            enum Code {
                NONE, ONE(1, NONE), TWO(2, ONE) { int extra = 7; String describe() { return "two" + extra + number; } };
                private static final Map<Integer, Code> ALL = new HashMap<>();
                static { for (Code code : values()) ALL.put(code.number, code); }
                final int number; Code next;
                Code() { this(-1, null); }
                Code(int number, Code next) { this.number = number; this.next = next; }
                static Code of(int number) { return ALL.get(number); }
                String describe() { return name().toLowerCase(); }
            }
            interface Named<T> { String name(); String toString(); boolean equals(Object other); }
            enum Kind implements Named<String> {
                Text(Text.class, s -> s + s), Other(Text.class, s -> s);
                final Class<?> type; final UnaryOperator<String> f;
                Kind(Class<?> type, UnaryOperator<String> f) { this.type = type; this.f = f; }
            }
        """,
    )


def test_records(java):
    java.agree(
        "new All(1, 2L << 40, 0.1f, 1e10, 'c', true, null) + \" \""
        " + new All(1, -1, 0.1f, 2, 'c', true, \"s\").hashCode()",
        'new Range(5, 1) + " " + new Range(3).high() + new Range(1, 2).equals(new Range(2, 1))'
        " + new Range(1, 2).equals(null) + Range.EMPTY",
        '{ Sized s = new Named("ab", 2); return s.size() + new Named("ab", 2).name() + s; }',
        "{ record Cell(double x, int[] all) {} int[] a = {1};"
        ' return new Cell(0.0 / 0, a).equals(new Cell(0.0 / 0, a)) + " "'
        " + new Cell(1, a).equals(new Cell(1, new int[] {1})); }",
        "new HashSet<>(List.of(new Range(1, 2), new Range(2, 1), new Range(0, 40)))",
        members="""
            record All(int i, long l, float f, double d, char c, boolean b, String components) {}
            record Range(int low, int high) {
                static final Range EMPTY = new Range(0);
                Range { if (low > high) { int other = low; low = high; high = other; } }
                Range(int only) { this(only, only); }
            }
            interface Sized { int size(); }
            record Named(String name, int size) implements Sized { public String name() { return name + "!"; } }
        """,
    )


def test_exceptions(java):
    java.agree(
        '{ try { throw new Fine(); } catch (Bad e) { return e + " " + e.code + e.getCause(); } }',
        '{ try { throw new Bad(new IOException("io")); } catch (RuntimeException e) { return e.getMessage(); } }',
        '{ try { throw new Bad("m", new Fine()); } catch (Exception e) { return e.getMessage() + e.getCause(); } }',
        "{ try { throw new Says(); } catch (IOException e) { return e + e.getMessage(); } }",
        "{ throw new Fine(); }",
        '{ try { throw new Shown(); } catch (Exception e) { return e + " " + e.getMessage(); } }',
        members="""
            static class Bad extends IllegalStateException {
                int code;
                Bad(int code) { super("code " + code); this.code = code; }
                Bad(Throwable cause) { super(cause); }
                Bad(String message, Throwable cause) { super(message, cause); }
            }
            static class Fine extends Bad { Fine() { super(3); } }
            static class Says extends IOException { public String getMessage() { return "own" + super.getMessage(); } }
            static class Shown extends Exception { public String toString() { return "shown"; } }
        """,
    )


def test_what_python_would_not_call_as_java_does_is_refused(java):
    found = java.refusals(
        "1",
        imports="org.apache.hadoop.io.*",
        members="""
            static class Mine extends Date {}
            static native int f();
            static abstract class Both implements Runnable, Supplier<String> {}
            static abstract class Own implements Comparator<String> { public Comparator<String> reversed() {
                return this; } }
            static class Unused extends WritableComparator { public int compare(Object a, Object b) { return 0; } }
            enum Odd { ordinal }
        """,
    )
    assert found == [
        "A class that extends java.util.Date cannot be translated.",
        "f is native, so there is no Java to translate.",
        "A class that implements Runnable and Supplier cannot be translated: in Python each is a plain call.",
        "An override of Comparator.reversed() cannot be translated.",
        "An override of WritableComparator.compare(Object,Object) cannot be translated.",
        "A Python enum cannot have a constant named ordinal.",
    ]
