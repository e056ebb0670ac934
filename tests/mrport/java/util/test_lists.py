"""Lists, queues, sorts and arrays beside the JVM."""

from hypothesis import given, settings
from hypothesis import strategies as st

few = settings(max_examples=max(settings.default.max_examples // 4, 25))
seeds = st.integers(-(2**63), 2**63 - 1)

LISTS = """
static List<Integer> create(int kind) {
    List<Integer> items = new ArrayList<>(List.of(3, 1, 4, 1, 5));
    switch (kind) {
        case 0: return items;
        case 1: return new LinkedList<>(items);
        case 2: return new Vector<>(items);
        case 3: return items.subList(1, 4);
        case 4: return Arrays.asList(3, 1, 4, 1, 5);
        default: return Collections.unmodifiableList(items);
    }
}
"""
LIST_STEPS = """{
    Random random = new Random(seed);
    List<Integer> items = create(kind);
    StringBuilder log = new StringBuilder();
    for (int step = 0; step < 60; step++) {
        int at = random.nextInt(items.size() + 2) - (kind == 4 ? 0 : 1), n = random.nextInt(9);
        int choice = random.nextInt(kind == 4 ? 9 : 20);
        try {
            switch (choice) {
                case 0: log.append(items.get(at)); break;
                case 1: log.append(items.set(at, n)); break;
                case 2: log.append(items.indexOf(n)).append(items.lastIndexOf(n)).append(items.contains(n)); break;
                case 3: Collections.sort(items); break;
                case 4: items.sort((a, b) -> a % 3 - b % 3); break;
                case 5: items.replaceAll(x -> (x + 1) % 9); break;
                case 6: log.append(items.remove((Integer) n)); break;
                case 7: items.add(n); break;
                case 8: Collections.shuffle(items, random); break;
                case 9: log.append(items.remove(at)); break;
                case 10: items.add(at, n); break;
                case 11: log.append(items.addAll(at, List.of(n, 2))); break;
                case 12: log.append(items.removeIf(x -> x == n)); break;
                case 13: log.append(items.removeAll(Set.of(n))).append(items.addAll(List.of(1, 2))); break;
                case 14: items.subList(at, Math.min(items.size(), at + 2)).clear(); break;
                case 15: Collections.rotate(items, n - 4); Collections.reverse(items); break;
                case 16:
                    ListIterator<Integer> it = items.listIterator(at);
                    for (int i = 0; i < 6; i++) {
                        int move = random.nextInt(6);
                        if (move < 2) log.append(it.next());
                        else if (move == 2) log.append(it.previous());
                        else if (move == 3) it.add(i);
                        else if (move == 4) it.set(i);
                        else it.remove();
                    }
                    break;
                case 17: for (Integer x : items) if (x == n) items.remove(x); break;
                default: log.append(items.add(n));
            }
        } catch (IndexOutOfBoundsException e) { log.append("index");
        } catch (UnsupportedOperationException e) { log.append("fixed");
        } catch (ConcurrentModificationException e) { log.append("changed");
        } catch (IllegalStateException | IllegalArgumentException | NoSuchElementException e) { log.append("state"); }
        log.append(" ").append(choice).append(items).append(items.hashCode()).append("\\n");
    }
    return log.toString();
}"""


@few
@given(seeds, st.integers(0, 5))
def test_lists(java, seed, kind):
    java.function("long seed, int kind", LIST_STEPS, LISTS).agree(seed, kind)


QUEUE_STEPS = """{
    Random random = new Random(seed);
    Queue<Integer> queue = new ArrayDeque<>();
    if (kind == 1) queue = new LinkedList<>();
    if (kind == 2) queue = new PriorityQueue<>(List.of(50, 40, 30, 20, 10, 60, 5));
    if (kind == 3) queue = new PriorityQueue<>(3, (a, b) -> a / 10 - b / 10);
    if (kind == 4) queue = new PriorityQueue<>((a, b) -> a / 10 > b / 10 ? -1 : 1);
    StringBuilder log = new StringBuilder();
    for (int step = 0; step < 120; step++) {
        int n = random.nextInt(80), choice = random.nextInt(14);
        if (choice == 0) log.append(queue.poll()).append(queue.peek());
        else if (choice == 1) log.append(queue.remove(n));
        else if (choice == 2) log.append(queue.removeIf(x -> x % 20 == n));
        else if (choice == 3) {
            for (Iterator<Integer> it = queue.iterator(); it.hasNext(); ) {
                int x = it.next();
                log.append(x);
                if (x % 7 == n % 7) it.remove();
            }
        } else if (choice == 4 && queue instanceof Deque) {
            Deque<Integer> deque = (Deque<Integer>) queue;
            deque.push(n);
            log.append(deque.descendingIterator().next()).append(deque.pollLast()).append(deque.peekLast());
            log.append(deque.removeLastOccurrence(n));
        } else queue.offer(n);
        log.append(queue).append("\\n");
    }
    return log.toString();
}"""


@few
@given(seeds, st.integers(0, 4))
def test_queues(java, seed, kind):
    java.function("long seed, int kind", QUEUE_STEPS).agree(seed, kind)


SORT = """{
    Random random = new Random(seed);
    List<Integer> items = new ArrayList<>();
    while (items.size() < size) {
        int start = random.nextInt(500), stride = random.nextInt(5) - 2;
        for (int i = random.nextInt(longest); i >= 0; i--) items.add(start + stride * i);
    }
    long[] asked = {0};
    try {
        items.sort((a, b) -> {
            asked[0] = asked[0] * 31 + a * 1000 + b;
            if (kind == 0) return a / 3 - b / 3;
            if (kind == 1) return a / 5 > b / 5 ? 1 : -1;
            if (kind == 2) return (int) (a / 9.0 - b / 9.0);
            return random.nextInt(25) == 0 ? b - a : a - b;
        });
    } catch (IllegalArgumentException e) { return e.getMessage() + asked[0]; }
    return items + " " + asked[0];
}"""


@given(seeds, st.integers(0, 3), st.sampled_from([3, 20, 40, 150, 600]), st.sampled_from([1, 8, 90]))
def test_a_sort_asks_what_javas_asks(java, seed, kind, size, longest):
    java.function("long seed, int kind, int size, int longest", SORT).agree(seed, kind, size, longest)


@few
@given(st.lists(st.text("aB\xe9\uff5e\U0001f600", max_size=3)), st.lists(st.sampled_from([0.0, -0.0]) | st.floats()))
def test_natural_orders(java, texts, numbers):
    code = """{
        List<String> words = new ArrayList<>(Arrays.asList(texts));
        words.sort(Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));
        Arrays.sort(texts);
        Arrays.sort(numbers);
        return words + Arrays.toString(texts) + Arrays.toString(numbers) + Arrays.binarySearch(numbers, 0.0);
    }"""
    java.function("String[] texts, double[] numbers", code).agree(texts, numbers)


def test_lists_and_their_kin(java):
    java.agree(
        "List.of(1e7, 0.1f, 1L, 'c', List.of(true), Map.of(1, 2.0)) + \"\" + List.of(-0.0, 1f, 1L << 40).hashCode()",
        'List.of(0.0).equals(List.of(-0.0)) + "" + new ArrayList<>(List.of(Double.NaN)).contains(0.0 / 0)',
        'new ArrayList<>(List.of(1)).equals(new LinkedList<>(List.of(1))) + "" + List.of(1).equals(List.of(1L))',
        "new ArrayList<Object>(List.of(1, 1.0, true)).indexOf(true)",
        "new ArrayList<Integer>(-1)",
        "List.of(1).contains(null)",
        "new ArrayDeque<Integer>().add(null)",
        "new ArrayDeque<Integer>().pop()",
        "new PriorityQueue<Integer>().element()",
        "new Stack<Integer>().pop()",
        '{ var s = new Stack<Integer>(); s.push(1); s.push(2); s.add(3); return s.pop() + "" + s.search(1) + s; }',
        "{ var v = new Vector<Integer>(); v.addElement(1); v.setSize(3); v.insertElementAt(4, 1);"
        ' return v + "" + v.indexOf(null, 3) + v.firstElement() + Collections.list(v.elements()); }',
        '{ String[] a = {"x", "y"}; Arrays.asList(a).set(0, "z"); return a; }',
        'List.of("a").toArray(new String[] {"x", "y", "z"})',
        'List.of("a", "b").toArray(String[]::new)',
        "{ var xs = new ArrayList<>(List.of(1, 2)); var part = xs.subList(0, 1); xs.add(3); return part.size(); }",
        "{ var xs = new ArrayList<>(List.of(1, 2)); xs.forEach(x -> xs.add(x)); return xs; }",
        "{ var xs = new ArrayList<>(List.of(1, 2)); xs.addAll(xs); return xs; }",
        "{ List<Integer> xs = null; return xs.isEmpty(); }",
        "new ArrayList<Double>() {{ add(1e7); add(2.0); }}.toString()",
        '{ var xs = new Names(); xs.add("a"); return xs.twice() + xs.equals(List.of("a")) + xs; }',
        '{ int sum = 0; for (int n : new Upto()) sum += n; return sum + "" + new Upto().iterator().next(); }',
        "{ new Upto().iterator().remove(); return 0; }",
        'Collections.max(List.of("a", "bb", "cc"), Comparator.comparingInt(String::length))',
        "Collections.min(new ArrayList<Integer>())",
        'Collections.nCopies(2, "a") + "" + Collections.frequency(List.of(1, 2, 1), 1)'
        " + Collections.disjoint(List.of(1), Set.of(2)) + Collections.binarySearch(List.of(1, 3), 2)"
        " + Collections.lastIndexOfSubList(List.of(1, 2, 1, 2), List.of(1, 2))",
        "{ List<Integer> xs = Collections.emptyList(); xs.clear(); Collections.sort(xs); return xs.add(1); }",
        '{ var xs = Arrays.asList("b", null, "a"); xs.sort(Comparator.nullsLast(Comparator.reverseOrder()));'
        " return xs; }",
        '{ var xs = new ArrayList<>(Map.of("a", 2, "b", 1).entrySet());'
        " xs.sort(Map.Entry.comparingByValue()); return xs; }",
        members="""
        static class Names extends ArrayList<String> { String twice() { return get(0) + get(size() - 1); } }
        static class Upto implements Iterable<Integer> {
            public Iterator<Integer> iterator() {
                return new Iterator<Integer>() {
                    int n;
                    public boolean hasNext() { return n < 4; }
                    public Integer next() { return n++; }
                };
            }
        }""",
    )


def test_arrays(java):
    samples = {
        "byte": "3, -1, 2",
        "short": "3, -1, 200",
        "char": "'c', 'a', 'x'",
        "int": "3, -1, 2",
        "long": "1L << 40, -1, 2",
        "float": "0.1f, Float.NaN, -0f",
        "double": "1e7, Double.NaN, -0.0",
        "String": '"b", "a", "c"',
    }
    uses = """Arrays.sort(b); Arrays.fill(c, 1, 3, a[1]);
        return Arrays.toString(b) + Arrays.toString(c) + Arrays.hashCode(a) + Arrays.equals(a, a.clone())
            + Arrays.binarySearch(b, a[0]) + Arrays.compare(a, b) + Arrays.mismatch(a, 0, 2, c, 0, 2)
            + Arrays.toString(Arrays.copyOfRange(a, 2, 4)) + Arrays.deepToString(grid) + Arrays.deepHashCode(grid);"""
    java.agree(
        *(
            f"{{ {kind}[] a = {{{items}}}, b = a.clone(), c = Arrays.copyOf(a, 4);"
            f" {kind}[][] grid = {{a, null}}; {uses} }}"
            for kind, items in samples.items()
        ),
        "Arrays.toString(new boolean[1]) + Arrays.hashCode(new boolean[1]) + Arrays.toString((int[]) null)",
        "{ long[] a = {3, List.of(2L).get(0), 1}; Arrays.sort(a, 0, 3); return Arrays.binarySearch(a, 2); }",
        "Arrays.compareUnsigned(new byte[] {-1}, new byte[] {1}) + Arrays.compareUnsigned(new int[] {-1}, new int[1])",
        "Arrays.copyOf(new int[1], -1)",
        "Arrays.copyOfRange(new int[1], 2, 3)",
        "Arrays.copyOfRange(new int[1], 1, 0)",
        "{ Arrays.sort(new int[2], 1, 3); return 0; }",
        "{ int[] a = new int[4]; Arrays.setAll(a, i -> i * i); Arrays.parallelPrefix(a, Integer::sum); return a; }",
        "{ Integer[] a = {1, 3, 2, 4}; Arrays.sort(a, 0, 3, Collections.reverseOrder()); return a; }",
    )
