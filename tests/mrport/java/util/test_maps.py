"""Maps and sets, put through random sequences of operations beside the JVM."""

import copy
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mrport.java import util
from mrport.java.lang import Unsupported

few = settings(max_examples=max(settings.default.max_examples // 4, 25))
seeds = st.integers(-(2**63), 2**63 - 1)

HASHED = """
static Map<Object, Integer> create(int kind, int capacity) {
    switch (kind) {
        case 0: return new HashMap<>();
        case 1: return new HashMap<>(capacity);
        case 2: return new HashMap<>(capacity, 0.3f + capacity % 7);
        case 3: return new LinkedHashMap<>(capacity, 0.75f, capacity % 2 == 0);
        case 4: return new Hashtable<>(capacity);
        case 5: return new ConcurrentHashMap<>();
        default: return new ConcurrentHashMap<>(capacity);
    }
}
static Map<Object, Integer> copy(int kind, Map<Object, Integer> map) {
    if (kind == 3) return new LinkedHashMap<>(map);
    if (kind == 4) return new Hashtable<>(map);
    if (kind > 4) return new ConcurrentHashMap<>(map);
    return new HashMap<>(map);
}
static Object key(int style, int n) {
    switch (style) {
        case 0: return n - 20;
        case 1: return n * 64;
        case 2: return "k" + n;
        case 3: return (long) n << 32 | n ^ n % 3;
        case 4: return n * 0.5 - 3;
        case 5: return n * 16 + n % 2 * 1000003;
        default:
            String text = "";
            for (int bit = 0; bit < 6; bit++) text += (n >> bit & 1) == 0 ? "Aa" : "BB";
            return text + n / 64;
    }
}
"""
HASHED_STEPS = """{
    Random random = new Random(seed);
    Map<Object, Integer> map = create(kind, random.nextInt(70));
    StringBuilder log = new StringBuilder();
    int keys = 5 + random.nextInt(150);
    for (int step = 0; step < steps; step++) {
        Object key = key(style, random.nextInt(keys));
        int value = step;
        int choice = random.nextInt(100);
        if (choice < 30) map.put(key, value);
        else if (choice < 40) log.append(map.merge(key, 1, (a, b) -> a % 5 == 0 ? null : a + b));
        else if (choice < 47) log.append(map.computeIfAbsent(key, k -> value));
        else if (choice < 52) log.append(map.compute(key, (k, v) -> v == null ? Integer.valueOf(value) : null));
        else if (choice < 55) log.append(map.computeIfPresent(key, (k, v) -> v + 1));
        else if (choice < 60) log.append(map.putIfAbsent(key, value));
        else if (choice < 78) log.append(map.remove(key));
        else if (choice < 84) log.append(map.getOrDefault(key, -1)).append(map.containsKey(key));
        else if (choice < 86) log.append(map.replace(key, value)).append(map.remove(key, 1));
        else if (choice < 88) map.values().removeIf(v -> v % 11 == 0);
        else if (choice < 90) {
            for (Iterator<Map.Entry<Object, Integer>> it = map.entrySet().iterator(); it.hasNext(); ) {
                Map.Entry<Object, Integer> entry = it.next();
                if (entry.getValue() % 7 == 0) it.remove(); else entry.setValue(entry.getValue() + 1);
            }
        } else if (choice < 92) {
            Map<Object, Integer> more = new LinkedHashMap<>();
            for (int i = random.nextInt(30); i > 0; i--) more.put(key(style, random.nextInt(keys)), i);
            map.putAll(more);
        } else if (choice == 92 && step % 3 == 0) map = copy(kind, map);
        else if (choice == 93 && step % 5 == 0) map.clear();
        else if (choice > 96) log.append(map.keySet()).append("\\n");
    }
    map.forEach((k, v) -> log.append(k));
    return log + " " + map + map.hashCode() + map.equals(copy(kind, map));
}"""


@given(seeds, st.integers(0, 6), st.integers(0, 6), st.sampled_from([10, 60, 400]))
def test_hashed_maps(java, seed, kind, style, steps):
    java.function("long seed, int kind, int style, int steps", HASHED_STEPS, HASHED).agree(seed, kind, style, steps)


SORTED = """
static Comparator<Integer> order(int kind) {
    if (kind == 0) return null;
    if (kind == 1) return Collections.reverseOrder();
    if (kind == 2) return (a, b) -> a < b ? -1 : 1;
    if (kind == 3) return (a, b) -> a / 3 - b / 3;
    return (a, b) -> (int) (a / 4.0 - b / 4.0);
}
static NavigableMap<Integer, Integer> view(NavigableMap<Integer, Integer> map, Random random) {
    switch (random.nextInt(7)) {
        case 0: return map.headMap(random.nextInt(60), random.nextBoolean());
        case 1: return map.tailMap(random.nextInt(60), random.nextBoolean());
        case 2: return map.subMap(random.nextInt(40), random.nextBoolean(), random.nextInt(70), random.nextBoolean());
        case 3: return map.descendingMap();
        default: return map;
    }
}
"""
SORTED_STEPS = """{
    Random random = new Random(seed);
    TreeMap<Integer, Integer> whole = new TreeMap<>(order(kind));
    StringBuilder log = new StringBuilder();
    for (int step = 0; step < 200; step++) {
        int key = random.nextInt(60);
        try {
            NavigableMap<Integer, Integer> map = kind == 2 || kind == 4 ? whole : view(view(whole, random), random);
            switch (random.nextInt(20)) {
                case 0: log.append(map.remove(key)).append(map.get(key + 1)); break;
                case 1: log.append(map.pollFirstEntry()); break;
                case 2: log.append(map.pollLastEntry()); break;
                case 3: log.append(map.floorEntry(key)).append(map.lowerKey(key)); break;
                case 4: log.append(map.ceilingKey(key)).append(map.higherEntry(key)); break;
                case 5: log.append(map.firstKey()).append(map.lastEntry()); break;
                case 6: log.append(map).append(map.size()).append(map.descendingKeySet()); break;
                case 7: log.append(map.merge(key, 1, Integer::sum)); break;
                case 8:
                    for (Iterator<Map.Entry<Integer, Integer>> it = map.entrySet().iterator(); it.hasNext(); ) {
                        Map.Entry<Integer, Integer> entry = it.next();
                        if (entry.getValue() % 9 == 0) it.remove();
                        log.append(entry);
                    }
                    break;
                case 9: if (step % 4 == 0) whole = new TreeMap<>(whole); break;
                default: log.append(map.put(key, step));
            }
        } catch (IllegalArgumentException | NoSuchElementException e) {
            log.append(e instanceof IllegalArgumentException ? "range" : "empty");
        }
        log.append("\\n");
    }
    return log + " " + whole;
}"""


@few
@given(seeds, st.integers(0, 4))
def test_tree_maps(java, seed, kind):
    java.function("long seed, int kind", SORTED_STEPS, SORTED).agree(seed, kind)


MEMBERS = """
enum Colour { RED, GREEN, BLUE }
static class Box {
    int n;
    Box(int n) { this.n = n; }
    public int hashCode() { return n; }
    public boolean equals(Object other) { return other instanceof Box && ((Box) other).n == n; }
    public String toString() { return "box" + n; }
}
static class Counts extends HashMap<String, Integer> {
    Counts(int capacity) { super(capacity); }
    void count(String word) { put(word, getOrDefault(word, 0) + 1); }
}
static Map<String, Integer> abc() {
    Map<String, Integer> map = new HashMap<>();
    map.put("a", 1); map.put("b", 2); map.put("c", 3);
    return map;
}
static TreeSet<Integer> odd() { return new TreeSet<>(List.of(1, 3, 5, 7, 9)); }
"""


def test_keys_that_python_would_treat_otherwise(java):
    java.agree(
        "new HashSet<>(List.of(17, 100, 1, -1, 16))",
        "new HashSet<>(Arrays.asList(0.0, -0.0, Double.NaN, 0.0 / 0, null, 1.0))",
        "new HashSet<Object>(Arrays.asList(1, 1L, 1.0, 1f, true, 'a', \"a\", 97, (short) 1, null))",
        "new HashSet<>(List.of(List.of(1, 2), Arrays.asList(1, 2), new ArrayList<>(List.of(2, 1)), Set.of(4)))",
        "new TreeSet<>(List.of(0.0, -0.0, Double.NaN, -1.0, 2.5, Double.NaN, Double.POSITIVE_INFINITY))",
        'new TreeSet<>(List.of("\\uff5e", "\\ud83d\\ude00", "a", "\\u00e9", "B"))',
        """{ var map = new HashMap<Box, Integer>(); var box = new Box(0);
             for (int i = 0; i < 20; i++) { box.n = i * 7 % 15; map.put(box, i); }
             return map + " " + map.get(new Box(7)) + map.get(box) + map.remove(new Box(box.n)) + map.size(); }""",
        '{ var map = abc(); map.put(null, null); return map + "" + map.getOrDefault(null, 5) + map.hashCode(); }',
        'new Hashtable<String, Integer>().put("a", null)',
        "new ConcurrentHashMap<String, Integer>().get(null)",
        "new TreeMap<String, Integer>().get(null)",
        "new TreeSet<Box>().add(new Box(1))",
        "new HashMap<String, Integer>(-1)",
        members=MEMBERS,
    )


def test_changes_during_iteration(java):
    java.agree(
        "{ var map = abc(); for (String key : map.keySet()) map.remove(key); return map; }",
        '{ var map = abc(); for (String key : map.keySet()) if (key.equals("c")) map.remove(key); return map; }',
        '{ var map = abc(); for (int value : map.values()) map.put("k" + value, 0); return map; }',
        "{ var map = abc(); int sum = 0;"
        " for (var e : map.entrySet()) { map.put(e.getKey(), 10); sum += e.getValue(); } return sum; }",
        '{ var map = abc(); map.forEach((k, v) -> { if (v == 3) map.remove("a"); }); return map; }',
        '{ var map = abc(); return map.computeIfAbsent("x", k -> map.put("y", 1)); }',
        "{ var map = new ConcurrentHashMap<>(abc()); for (String key : map.keySet()) map.remove(key); return map; }",
        "{ var set = odd(); for (int n : set) set.add(n + 1); return set; }",
        "{ var it = abc().keySet().iterator(); it.remove(); return 0; }",
        "{ var it = odd().headSet(1).iterator(); return it.next(); }",
        '{ var table = new Hashtable<>(abc()); String all = "";'
        " for (var keys = table.keys(); keys.hasMoreElements(); ) all += table.remove(keys.nextElement());"
        " return all; }",
        members=MEMBERS,
    )


def test_views_wrappers_and_subclasses(java):
    java.agree(
        '{ var map = abc(); map.keySet().retainAll(List.of("a", "c")); map.values().remove(3); return map; }',
        '{ var map = abc(); return map.entrySet().remove(Map.entry("a", 1)) + "" + map.entrySet(); }',
        'abc().keySet().add("d")',
        '{ var map = abc(); var view = Collections.unmodifiableMap(map); map.put("d", 4); return view; }',
        'Collections.unmodifiableMap(abc()).remove("x")',
        "Collections.unmodifiableMap(abc()).entrySet().iterator().next().setValue(1)",
        "Collections.unmodifiableSet(odd()).remove(2)",
        "Collections.unmodifiableSortedSet(odd()).headSet(5).add(2)",
        'Collections.emptyMap().remove("x") + "" + Collections.singletonMap(1, 2.0) + Collections.singleton(1L)',
        'Map.of("a", 1, "b", 2, "c", 3).equals(abc())',
        'Map.of("a", 1, "a", 2)',
        'Set.of("a").contains(null)',
        "Set.copyOf(List.of(1, 1)).size()",
        '{ var set = odd(); set.subSet(2, 8).add(4); set.tailSet(7).clear(); return set + "" + set.pollLast(); }',
        'odd().headSet(1).isEmpty() + "" + new TreeMap<>(abc()).tailMap("c").isEmpty()',
        "odd().descendingSet().headSet(5, true).ceiling(8)",
        "{ var set = new TreeSet<>(odd().descendingSet()); set.removeAll(List.of(3)); return set; }",
        "{ var map = new EnumMap<Colour, Integer>(Colour.class); map.put(Colour.BLUE, 1);"
        ' map.merge(Colour.RED, 2, Integer::sum); return map + "" + map.get("x"); }',
        'EnumSet.complementOf(EnumSet.of(Colour.GREEN)) + "" + EnumSet.range(Colour.GREEN, Colour.BLUE)',
        '{ var counts = new Counts(2); for (String w : "z y x y q".split(" ")) counts.count(w); return counts; }',
        'new HashMap<String, Integer>() {{ put("b", 1); put("a", 2); }}',
        """{ var cache = new LinkedHashMap<Integer, Integer>(4, 0.75f, true) {
                 protected boolean removeEldestEntry(Map.Entry<Integer, Integer> eldest) { return size() > 3; } };
             for (int i = 0; i < 9; i++) { cache.put(i, i); cache.get(1); }
             return cache; }""",
        '((HashMap<String, Integer>) abc()).clone() + "" + new Hashtable<>(abc()).clone() + odd().clone()',
        '{ var entry = new AbstractMap.SimpleEntry<>("a", 1.0); entry.setValue(1e10);'
        ' return entry + "" + entry.hashCode(); }',
        members=MEMBERS,
    )


def test_hadoops_maps_are_maps(java):
    filled = "Map<Writable, Writable> map = new MapWritable(); for (int i = 0; i < 4; i++) map.put(n(i), n(i));"
    steps = [
        "map.keySet().remove(n(1));",
        "map.remove(n(2)); map.merge(n(3), n(9), (a, b) -> b);",
        "for (Map.Entry<Writable, Writable> entry : map.entrySet()) entry.setValue(n(7));",
        "for (Iterator<Writable> it = map.values().iterator(); it.hasNext();"
        " ) if (it.next().equals(n(0))) it.remove();",
        "((MapWritable) map).keySet().removeIf(key -> key.equals(n(3)));",
    ]
    java.agree(
        *(f"{{ {filled} {step} return new HashMap<>(map); }}" for step in steps),
        "{ SortedMapWritable<Text> map = new SortedMapWritable<>(); map.put(new Text(), n(1));"
        ' return map.isEmpty() + "" + map.firstKey() + map.entrySet(); }',
        '{ var set = new TreeSet<Text>(new Text.Comparator()); set.add(new Text("b")); set.add(new Text("a"));'
        " return set; }",
        '{ var conf = new org.apache.hadoop.conf.Configuration(false); conf.set("a", "b");'
        " for (Map.Entry<String, String> entry : conf) return entry.getValue() + entry; return null; }",
        members="static Writable n(int i) { return new IntWritable(i); }",
        imports="org.apache.hadoop.io.*",
    )


def test_an_override_is_either_called_or_refused(java):
    bounded = "{ public boolean %s(Integer n) { return size() < 2 && super.%s(n); } }"
    java.agree(
        *(
            f"{{ Collection<Integer> all = new {kind}<Integer>() {bounded % (method, method)};"
            ' all.add(5); return all.addAll(List.of(3)) + "" + all.add(4) + Collections.addAll(all, 1) + all; }'
            for kind, method in [
                ("ArrayList", "add"),
                ("TreeSet", "add"),
                ("HashSet", "add"),
                ("PriorityQueue", "offer"),
            ]
        ),
        '"" + new HashMap<String, Integer>(Map.of("a", 1)) { public String toString() { return "x"'
        " + super.toString(); } }",
        '"" + new ArrayList<Double>(List.of(1e7)) { public String toString() { return "x" + super.toString(); } }',
    )
    refused = java.refusals(
        "new HashMap<String, Integer>() { public Integer get(Object key) { return 0; } }",
        "new ArrayList<String>() { public Iterator<String> iterator() { return null; } }",
    )
    assert refused == [
        "An override of HashMap.get(Object) cannot be translated.",
        "An override of ArrayList.iterator() cannot be translated.",
    ]


def test_arrays_as_keys_are_refused(java):
    assert len(java.refusals("new HashMap<int[], String>()", "new ArrayList<int[]>().contains(new int[1])")) == 2


def test_adding_to_a_concurrent_map_in_a_loop_over_it_is_not_guessed_at():
    counts = util.ConcurrentHashMap({"a": 1, "b": 2})
    with pytest.raises(Unsupported):
        for key in counts:
            counts[key * 2] = 0


def test_growth_under_a_loop_is_not_guessed_at():
    counts = util.HashMap()
    for key in range(13):
        counts.merge(key, 1, max)
    with pytest.raises(Unsupported):
        for key in counts:
            counts.merge(key, 2, max)


@pytest.mark.parametrize("kind", [util.HashMap, util.LinkedHashMap, util.Hashtable, util.TreeMap])
def test_a_map_survives_being_sent_to_a_task(kind):
    original = kind({n * 64.0: n for n in range(2000)})
    order = list(original)
    for twin in (pickle.loads(pickle.dumps(original)), copy.deepcopy(original)):
        assert (twin.pop(order[0]), list(twin.keys())[-1], len(original)) == (original[order[0]], order[-1], 2000)
