"""The classes of java.util that are not collections, beside the JVM."""

from hypothesis import given, settings
from hypothesis import strategies as st

few = settings(max_examples=max(settings.default.max_examples // 4, 25))
seeds = st.integers(-(2**63), 2**63 - 1)
ALPHABET = "ab ,^]\\-\t\n\r\f\x0b\x1c\x1f\x85\xa0\u2003\U0001f600"


@given(st.text(ALPHABET, max_size=12), st.text(ALPHABET, max_size=3), st.text(ALPHABET, max_size=2), st.booleans())
def test_tokenizer(java, text, delimiters, others, returns):
    code = """{
        List<Object> found = new ArrayList<>();
        StringTokenizer words = new StringTokenizer(text);
        while (words.hasMoreTokens()) found.add(words.nextToken());
        StringTokenizer parts = new StringTokenizer(text, delimiters, returns);
        found.add(parts.countTokens());
        try {
            while (true) { found.add(parts.nextToken()); found.add(parts.nextToken(others)); }
        } catch (NoSuchElementException e) { return found; }
    }"""
    parameters = "String text, String delimiters, String others, boolean returns"
    java.function(parameters, code).agree(text, delimiters, others, returns)


@few
@given(seeds, st.integers(-1, 2**31 - 1), st.integers(-(2**31), 2**31 - 1), seeds)
def test_random(java, seed, bound, origin, wide):
    code = """{
        Random r = new Random(seed);
        byte[] bytes = new byte[6];
        r.nextBytes(bytes);
        return List.of(Arrays.toString(bytes), r.nextInt(), r.nextInt(bound), r.nextInt(64), r.nextLong(),
            r.nextDouble(), r.nextFloat(), r.nextBoolean(), r.nextGaussian(), r.nextGaussian(), r.nextGaussian(),
            r.nextInt(Math.min(origin, bound - 1), bound), r.nextLong(bound), r.nextLong(wide >> 1, Long.MAX_VALUE),
            r.nextDouble(bound), r.nextDouble(-1.5, bound), r.nextFloat(bound), r.nextFloat(-0.1f, 7f),
            r.ints(3, 0, bound).sum(), r.longs(2).sum(), r.doubles(1, 2).limit(2).sum(), r.ints().limit(1).sum());
    }"""
    java.function("long seed, int bound, int origin, long wide", code).agree(seed, bound, origin, wide)


BITS = """{
    Random random = new Random(seed);
    BitSet bits = random.nextBoolean() ? new BitSet() : new BitSet(random.nextInt(100));
    StringBuilder log = new StringBuilder();
    for (int step = 0; step < 25; step++) {
        int at = random.nextInt(300), end = at + random.nextInt(90);
        BitSet other = BitSet.valueOf(new long[] {random.nextLong(), at % 2 * random.nextLong()});
        switch (random.nextInt(11)) {
            case 0: bits.set(at); break;
            case 1: bits.clear(at); bits.flip(end); break;
            case 2: bits.set(at, end); break;
            case 3: bits.clear(at, end); break;
            case 4: bits.flip(at, end); break;
            case 5: bits.and(other); break;
            case 6: bits.or(other); break;
            case 7: bits.xor(other); break;
            case 8: bits.andNot(other); break;
            case 9: bits = (BitSet) bits.clone(); break;
            default: bits = bits.get(at / 4, end);
        }
        log.append(List.of(bits.get(at), bits.nextSetBit(at), bits.nextClearBit(at), bits.previousSetBit(end),
            bits.previousClearBit(at), bits.length(), bits.size(), bits.cardinality(), bits.hashCode(),
            bits.intersects(other), bits.isEmpty(), bits.equals(BitSet.valueOf(bits.toByteArray()))));
    }
    return log + " " + bits;
}"""


@few
@given(seeds)
def test_bit_set(java, seed):
    java.function("long seed", BITS).agree(seed)


def test_small_classes(java):
    java.agree(
        'new StringJoiner(",", "[", "]").add("a").add(null).merge(new StringJoiner("-").add("x").add("y")).toString()',
        'new StringJoiner(",").setEmptyValue("none").length()',
        'Optional.of("a").map(s -> s + 1).filter(s -> s.length() > 1) + "" + Optional.empty().orElse(1e7)',
        'Collections.list(new StringTokenizer("a b"))',
        "Optional.empty().get()",
        "Optional.of(null)",
        "Optional.empty().orElseThrow(IllegalStateException::new)",
        'OptionalLong.of(-1).hashCode() + "" + OptionalDouble.of(1) + OptionalInt.empty()'
        " + OptionalInt.of(0).getAsInt()",
        'Objects.hash(1, "a", null, 2.0, 3L) + Objects.toString(null, "x") + Objects.equals(1, 1L) + Objects.hash()',
        'Objects.requireNonNull(null, "x")',
        'Objects.requireNonNullElse(null, "x") + Objects.checkIndex(1, 2) + Objects.isNull(List.of())',
        "Objects.checkFromIndexSize(1, 2, 2)",
        "{ Function<Integer, Integer> f = x -> x + 1;"
        " return f.andThen(x -> x * 2).compose((Integer x) -> -x).apply(5); }",
        '{ Predicate<String> p = String::isEmpty; return p.negate().and(Predicate.isEqual("a")).or(p).test("b"); }',
        "BinaryOperator.<Integer>maxBy(Comparator.naturalOrder()).apply(1, 2)",
        "{ UUID u = UUID.nameUUIDFromBytes(new byte[] {1, -2});"
        ' return u + " " + u.hashCode() + u.variant() + u.version(); }',
        '{ UUID u = UUID.fromString("f-2-1003-8004-5");'
        ' return u + " " + u.timestamp() + u.clockSequence() + u.node(); }',
        'UUID.fromString("1-2")',
        'new UUID(-1, 0).compareTo(new UUID(1, 0)) + " " + UUID.randomUUID().version()',
        '{ var n = new AtomicInteger(Integer.MAX_VALUE); return n.getAndIncrement() + " " + n + n.doubleValue(); }',
        '{ var n = new AtomicLong(); n.addAndGet(5); return n.compareAndSet(5, 7) + "" + n.updateAndGet(x -> x * 2); }',
        '{ var flag = new AtomicBoolean(); return flag.getAndSet(true) + "" + flag + new AtomicReference<>(1e7); }',
        "ThreadLocalRandom.current().nextInt(4, 5) + new java.security.SecureRandom().nextInt(1)",
        "{ Random r = new Random(3);"
        " return DoubleStream.generate(r::nextGaussian).limit(5000).boxed().toList().hashCode(); }",
        "new BitSet().get(-1)",
    )
