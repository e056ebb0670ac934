import pytest

from mrport.port.java import Tree, library
from mrport.port.java.tracing.library import holds
from mrport.port.java.tracing.readers import is_stateless, only_reads
from mrport.port.java.translate.hazards import review
from mrport.port.java.translate.library import entries

from .hazard_cases import BOX, EACH, EMIT, HARMLESS, LIST, REUSE, STATICS, Case

NOT_HOLDERS = {"Collector", "Comparable", "Enum"}


def hazards(units, accept=()):
    return review(units, accept)[0]


@pytest.fixture
def units(tmp_path):
    def parsed(source):
        (tmp_path / "A.java").write_text(source.java("A") if isinstance(source, Case) else source)
        return Tree(tmp_path).units

    return parsed


@pytest.mark.parametrize(("kind", "name"), [*(("reuse", one) for one in REUSE), *(("statics", one) for one in STATICS)])
def test_refused_until_accepted(units, kind, name):
    job = units((REUSE | STATICS)[name])
    assert {f"--accept {kind}" in refusal.remedy for refusal in hazards(job)} == {True}
    assert not hazards(job, {kind})


@pytest.mark.parametrize("name", HARMLESS)
def test_harmless(units, name):
    assert review(units(HARMLESS[name])) == ([], [])


def test_a_count_that_sibling_tasks_would_share_gets_a_note(units):
    refusals, (note,) = review(units(Case(map=EMIT.format("lines++"), members="static int lines;")))
    assert not refusals
    assert "own A.lines" in note.reason


def test_the_old_api_and_the_line_of_the_store(units):
    (refusal,) = hazards(
        units("""import java.util.*; import org.apache.hadoop.io.*; import org.apache.hadoop.mapred.*;
        class A extends MapReduceBase implements Reducer<Text, Text, Text, Text> {
          public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter) {
            Deque<Text> all = new ArrayDeque<>();
            while (values.hasNext()) all.push(values.next());
            out.collect(key, all.pop()); } }""")
    )
    assert (refusal.line, "`all`" in refusal.reason) == (5, True)


def test_a_run_that_owns_the_loop(units):
    source = """import org.apache.hadoop.io.*; import org.apache.hadoop.mapreduce.*;
        class A extends Mapper<Text, Text, Text, Text> { public void run(Context c) { Text last = null;
          while (c.nextKeyValue()) { c.write(c.getCurrentKey(), last); last = %s; } } }"""
    assert hazards(units(source % "c.getCurrentValue()"))
    assert not hazards(units(source % "new Text(c.getCurrentValue())"))


def test_code_with_too_many_ways_through_it_is_refused(units):
    steps = " ".join(f"static void f{n}(Text t) {{ f{n + 1}(t); }}" for n in range(40))
    job = units(Case("f0(key);", members=f"{steps} static void f40(Text t) {{}}"))
    assert "too intricate" in hazards(job)[0].reason
    assert not hazards(job, {"reuse", "statics"})


@pytest.mark.parametrize(
    "keeping",
    [
        "outer: do { for (;;) { all.add(KEPT); break outer; } } while (true);",
        "all.add(switch (v.getLength()) { case 1 -> null; default -> { yield KEPT; } });",
        'try (var in = new StringReader("")) { throw new IOException(); } catch (IOException e) { all.add(KEPT); }',
        "try { continue; } finally { all.add(KEPT); }",
        "Text t = KEPT; new Runnable() { public void run() { all.add(t); } }.run();",
        "class Local { void keep(Text... texts) { all.add(texts[0]); } } new Local().keep(KEPT, null);",
        "if ((Object) KEPT instanceof Text t) synchronized (all) { all.add(t); }",
        "Collections.addAll(all, KEPT);",
        "all.addAll(Arrays.asList(KEPT));",
        "all.addAll(List.of(KEPT));",
        "Consumer<Text> keep = all::add; keep.accept(KEPT);",
        "Text[][] grid = {{KEPT}}; all.add(grid[0][0]);",
        "all.add(Optional.of(KEPT).get());",
        "all.add(Objects.requireNonNull(KEPT));",
        "all.add(Collections.max(List.of(KEPT, new Text())));",
        "all.add(Text.class.cast(KEPT));",
        "all.add(Function.<Text>identity().apply(KEPT));",
        "Consumer<Text> keep = all::add; keep.andThen(t -> {}).accept(KEPT);",
        "Stream.of(KEPT).forEach(new Consumer<Text>() { public void accept(Text t) { all.add(t); } });",
        "Stream.of(KEPT).collect(Collectors.summingInt(t -> all.add(t) ? 1 : 0));",
        "ThreadLocal<Text> own = new ThreadLocal<>(); own.set(KEPT); all.add(own.get());",
        "Text[] one = new Text[1]; List.of(KEPT).toArray(one); all.add(one[0]);",
    ],
)
def test_the_value_is_followed_through_the_language(units, keeping):
    job = f"{LIST} {EACH} {{ {keeping} }} say(all);"
    assert hazards(units(Case(job.replace("KEPT", "v"))))
    assert not hazards(units(Case(job.replace("KEPT", "new Text(v)"))))


VALUES = "StreamSupport.stream(values.spliterator(), false)"


@pytest.mark.parametrize(
    "keeping",
    [
        "say(Stream.generate(() -> KEPT(it.next())).limit(2).collect(Collectors.toList()));",
        "say(Stream.iterate(new Text(), t -> KEPT(it.next())).limit(3).toList());",
        "Text[] two = new Text[2]; Arrays.setAll(two, i -> KEPT(it.next())); say(two[0]);",
        "List<Text> two = Arrays.asList(null, null); two.replaceAll(t -> KEPT(it.next())); say(two);",
        f"say({VALUES}.collect(Collectors.groupingBy(t -> KEPT(t), Collectors.counting())));",
        f"say({VALUES}.map(t -> KEPT(t)).collect(Collectors.groupingBy(Text::toString)));",
        f"say({VALUES}.collect(Collectors.toMap(Text::toString, t -> KEPT(t))));",
        f"say({VALUES}.collect(Collectors.mapping(t -> KEPT(t), Collectors.toList())));",
        f"say({VALUES}.map(t -> KEPT(t)).map(Function.identity()).toList());",
        f"say({VALUES}.flatMap(t -> Stream.of(KEPT(t))).toList());",
        'say(A.class.getDeclaredMethod("keep", Text.class).invoke(null, KEPT(it.next())));',
        "Box b = Box.class.getConstructor(Text.class).newInstance(KEPT(it.next())); it.next(); say(b.held);",
    ],
)
def test_the_value_is_followed_through_what_a_library_calls(units, keeping):
    members = f"{BOX} static {LIST} static String keep(Text t) {{ all.add(t); return all.toString(); }}"
    job = f"Iterator<Text> it = values.iterator(); {keeping}"
    assert hazards(units(Case(job.replace("KEPT", ""), members=members)), {"statics"})
    assert not hazards(units(Case(job.replace("KEPT", "new Text"), members=members)), {"statics"})


@pytest.mark.parametrize(
    ("held", "use", "is_refused"),
    [
        ('Scanner it = new Scanner("a b")', "it.nextLine()", True),
        ("java.nio.ByteBuffer it = java.nio.ByteBuffer.allocate(9)", "it.position(1)", True),
        ("Configuration it = new Configuration()", 'it.unset("a")', True),
        ("List<String> it = new ArrayList<>()", 'Collections.copy(it, List.of("a"))', True),
        ("int[] it = {1, 2}", "Arrays.parallelPrefix(it, Integer::sum)", True),
        ("java.text.DecimalFormat it = new java.text.DecimalFormat()", "it.format(1)", False),
        ("List<String> it = new ArrayList<>()", "it.iterator().next()", False),
    ],
)
def test_a_method_changes_a_static_unless_it_is_known_not_to(units, held, use, is_refused):
    driver = 'run(args[0], args[1]); System.out.println("" + it);'
    assert bool(hazards(units(Case(f"{use};", members=f"static {held};", driver=driver)))) == is_refused


@pytest.mark.parametrize(
    ("submit", "refused"),
    [
        ("JobClient.runJob(job); return sum;", True),
        ("new JobControl(null).addJob(new org.apache.hadoop.mapred.jobcontrol.Job(job)); return sum;", True),
        ("JobClient.runJob(job); JobClient.runJob(new JobConf(job)); return 0;", True),
        ("job.setCombinerClass(R.class); JobClient.runJob(job); return 0;", True),
        ("job.setReducerClass((Class) Class.forName(args[0])); JobClient.runJob(job); return sum;", True),
        ("int before = sum; JobClient.runJob(job); return before;", False),
        ("JobClient.runJob(job); job.setReducerClass(IdentityReducer.class); JobClient.runJob(job); return 0;", False),
    ],
)
def test_statics_of_a_tool_in_the_old_api(units, submit, refused):
    source = f"""import java.util.*; import org.apache.hadoop.conf.*; import org.apache.hadoop.io.*;
      import org.apache.hadoop.mapred.*; import org.apache.hadoop.mapred.lib.*; import org.apache.hadoop.util.*;
      import org.apache.hadoop.mapred.jobcontrol.JobControl;
      class A extends Configured implements Tool {{ static int sum;
        static class R extends MapReduceBase implements Reducer<Text, Text, Text, Text> {{
          public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter) {{
            out.collect(key, new Text("" + ++sum)); }} }}
        JobConf job() {{ JobConf job = new JobConf(getConf(), A.class); job.setReducerClass(R.class); return job; }}
        public int run(String[] args) {{ JobConf job = job(); {submit} }}
        public static void main(String[] args) {{ ToolRunner.run(new A(), args); }} }}"""
    assert bool(hazards(units(source))) == refused


@pytest.mark.parametrize("package", ["mapred.join", "mapreduce.lib.join"])
@pytest.mark.parametrize(
    ("kind", "read", "is_refused"),
    [
        ('"outer"', "row.get(0)", True),
        ("given", "row.get(0)", True),
        ('"inner"', "row.get(0)", False),
        ('"outer"', "row.has(0) ? row.get(0) : null", False),
    ],
)
def test_the_gaps_of_an_outer_join(units, package, kind, read, is_refused):
    job = units(f"""import org.apache.hadoop.{package}.*;
        class A {{ String join(String given) {{ return CompositeInputFormat.compose({kind}, null, "a", "b"); }}
          Object left(TupleWritable row) {{ return {read}; }} }}""")
    assert [refusal.line for refusal in hazards(job)] == [3] * is_refused
    assert not hazards(job, {"reuse"})


@pytest.mark.parametrize(("given", "is_refused"), [("Text.class", True), ("Text.class, true", False)])
def test_a_comparator_that_makes_no_keys(units, given, is_refused):
    members = f"""static class C extends WritableComparator {{ C() {{ super({given}); }} }}
      static void order(Job job) {{ job.setSortComparatorClass(C.class); }}"""
    assert bool(hazards(units(Case(members=members)))) == is_refused


@pytest.mark.parametrize("name", ["setValue", "getAndIncrement", "cancel", "touch", "copy", "sort", "unheardOf"])
def test_only_known_names_are_readers(name):
    assert not only_reads(name, library.find("java.util.ArrayList").raw)


def test_each_generic_class_in_the_tables_is_known_to_hold_its_elements_or_not_to():
    classes = filter(None, (library.find(name) or library.find("$".join(name.rsplit(".", 1))) for name in entries()))
    others = (cls for cls in classes if cls.type_parameters and not holds(cls.raw) and not is_stateless(cls.raw))
    assert {cls.simple_name for cls in others if not cls.name.startswith("org.apache.hadoop")} == NOT_HOLDERS
