"""Streams beside the JVM."""

from hypothesis import given, settings
from hypothesis import strategies as st

few = settings(max_examples=max(settings.default.max_examples // 4, 25))
WORDS = """
static Stream<String> words() { return Stream.of("the quick brown fox jumps over the lazy dog".split(" ")); }
"""


@few
@given(st.lists(st.floats() | st.floats(-1e3, 1e3), max_size=9))
def test_sums_are_compensated(java, numbers):
    code = """List.of(Arrays.stream(numbers).sum(), Arrays.stream(numbers).average(), Arrays.stream(numbers).max(),
        Arrays.stream(numbers).summaryStatistics(), Arrays.stream(numbers).distinct().sorted().boxed().toList(),
        Arrays.stream(numbers).boxed().collect(Collectors.averagingDouble(x -> x)))"""
    java.function("double[] numbers", code).agree(numbers)


@few
@given(st.lists(st.integers(0, 400), max_size=40))
def test_collected_maps_have_javas_order(java, numbers):
    code = """List.of(IntStream.of(numbers).boxed().collect(Collectors.groupingBy(n -> n / 3, Collectors.counting())),
        IntStream.of(numbers).boxed().collect(Collectors.toMap(n -> n, n -> 1, Integer::sum)),
        IntStream.of(numbers).distinct().boxed().collect(Collectors.toMap(n -> n, n -> 1)),
        IntStream.of(numbers).mapToObj(n -> "k" + n).collect(Collectors.toSet()))"""
    java.function("int[] numbers", code).agree(numbers)


def test_steps_and_ends(java):
    java.agree(
        "words().peek(System.out::println).filter(w -> w.length() > 3).map(String::toUpperCase).limit(2).toList()",
        "words().peek(System.out::println).sorted().skip(2).count()",
        "words().peek(System.out::println).distinct().count()",
        'words().flatMap(w -> Stream.of(w, w).peek(System.out::println)).anyMatch(w -> w.startsWith("q"))',
        "words().sorted(Comparator.comparingInt(String::length).reversed()).dropWhile(w -> w.length() > 4).toList()",
        'words().max(Comparator.comparing(String::length)) + "" + words().reduce((a, b) -> b + a) + words().findAny()',
        "words().reduce(0, (n, w) -> n + w.length(), Integer::sum)",
        "words().collect(StringBuilder::new, StringBuilder::append, StringBuilder::append).toString()",
        "words().toArray(String[]::new)",
        "{ var s = words(); s.count(); return s.count(); }",
        "{ var xs = new ArrayList<>(List.of(1)); var s = xs.stream(); xs.add(2); return s.toList(); }",
        "Stream.iterate(1, n -> n * 2).takeWhile(n -> n < 40).toList()",
        "Stream.concat(Stream.iterate(1, n -> n < 3, n -> n + 1), Stream.generate(() -> 7).limit(1)).toList()",
        "Stream.of((String) null).findFirst()",
        "words().limit(-1)",
        'Stream.<String>builder().add("a").build().iterator().next()',
        'IntStream.of(Integer.MAX_VALUE, 1).sum() + " " + IntStream.of(Integer.MAX_VALUE, 1).average()',
        'IntStream.range(0, 0).summaryStatistics() + "" + LongStream.rangeClosed(1, 4).summaryStatistics()',
        "IntStream.range(0, 3).asLongStream().map(n -> -n).boxed().toList().hashCode()",
        "StreamSupport.stream(Spliterators.spliteratorUnknownSize(words().iterator(), 16), false).count()",
        "IntStream.empty().max().getAsInt()",
        "StreamSupport.stream(((Iterable<Integer>) List.of(1, 2)).spliterator(), false).mapToInt(n -> n).sum()",
        members=WORDS,
    )


def test_collectors(java):
    collectors = [
        'joining(", ", "<", ">")',
        "toCollection(TreeSet::new)",
        "toMap(w -> w, String::length)",
        "toMap(String::length, w -> w, String::concat, TreeMap::new)",
        "groupingBy(String::length)",
        "groupingBy(w -> w.charAt(0), LinkedHashMap::new, mapping(String::length, toList()))",
        'partitioningBy(w -> w.length() > 3, filtering(w -> w.contains("o"), toSet()))',
        'teeing(summingInt(String::length), averagingInt(String::length), (a, b) -> a + " " + b)',
        "collectingAndThen(summingLong(w -> -1L), n -> n.hashCode())",
        "summarizingDouble(String::length)",
        "flatMapping(w -> Stream.of(w, w), counting())",
        "minBy(Comparator.naturalOrder())",
        "reducing(1, String::length, (Integer a, Integer b) -> a * b)",
        "toUnmodifiableList()",
        "groupingByConcurrent(w -> w, counting())",
        "toConcurrentMap(String::length, w -> w, String::concat)",
    ]
    imports = "static/**/java.util.stream.Collectors.*"
    java.agree(*(f"words().collect({collector})" for collector in collectors), members=WORDS, imports=imports)
