"""Small jobs that do, and do not, rely on the local runner's reused objects and shared statics."""

from attrs import frozen

LINES = "a first-and-longest\na two\na 3\nb bb\nb second\nc z\nc yy\n"
EACH = "for (Text v : values)"
SPLIT = 'String[] f = value.toString().split(" ");'
IMPORTS = """import java.io.*; import java.util.*; import java.util.stream.*;
import java.util.concurrent.atomic.*; import java.util.function.*;
import org.apache.hadoop.conf.*; import org.apache.hadoop.fs.Path; import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*; import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;"""
THROWS = "throws IOException, InterruptedException"


@frozen
class Case:
    """`say` writes a record. Each of the two tasks has a copy of `fields`."""

    reduce: str = f"{EACH} say(v);"
    map: str = f"{SPLIT} c.write(new Text(f[0]), new Text(f[1]));"
    fields: str = ""
    members: str = ""
    setup: str = ""
    map_cleanup: str = ""
    reduce_cleanup: str = ""
    value: str = "Text"
    driver: str = "run(args[0], args[1]);"

    def java(self, name):
        def task(cleanup):
            return f"""{self.fields} Context c;
              protected void setup(Context c) {THROWS} {{ this.c = c; {self.setup} }}
              protected void cleanup(Context c) {THROWS} {{ {cleanup} }}"""

        return f"""{IMPORTS}
          public class {name} {{ {self.members}
            public static class M extends Mapper<LongWritable, Text, Text, {self.value}> {{ {task(self.map_cleanup)}
              protected void map(LongWritable key, Text value, Context c) {THROWS} {{ {self.map} }} }}
            public static class R extends Reducer<Text, {self.value}, Text, Text> {{ {task(self.reduce_cleanup)}
              void say(Object said) {THROWS} {{ c.write(new Text("" + said), new Text()); }}
              protected void reduce(Text key, Iterable<{self.value}> values, Context c) {THROWS} {{ {self.reduce} }} }}
            static void run(String in, String out) throws Exception {{
              Job job = Job.getInstance(); job.setMapperClass(M.class); job.setReducerClass(R.class);
              job.setOutputKeyClass(Text.class); job.setMapOutputValueClass({self.value}.class);
              FileInputFormat.addInputPath(job, new Path(in)); FileOutputFormat.setOutputPath(job, new Path(out));
              if (!job.waitForCompletion(false)) throw new IOException(); }}
            public static void main(String[] args) throws Exception {{ {self.driver} }} }}"""


def record(fields, fill, write, read, reduce):
    """A job whose values are of a class W."""
    members = f"""public static class W implements Writable {{ {fields}
      public void write(DataOutput out) throws IOException {{ {write} }}
      public void readFields(DataInput in) throws IOException {{ {read} }} }}"""
    mapped = f"{SPLIT} W w = new W(); {fill} c.write(new Text(f[0]), w);"
    return Case(reduce, mapped, members=members, value="W")


def named(read, reduce):
    return record("Text name = new Text(); int seen;", "w.name.set(f[1]);", "name.write(out);", read, reduce)


def listed(read, reduce="for (W w : values) say(w.names);"):
    fields = "List<String> names = new ArrayList<>();"
    return record(fields, "w.names.add(f[1]);", "out.writeUTF(names.get(0));", read, reduce)


def tagged(reduce):
    fill = "w.has = f[1].length() > 2; w.name = f[1];"
    write, read = (
        "out.writeBoolean(has); if (has) out.writeUTF(name);",
        "has = in.readBoolean(); if (has) name = in.readUTF();",
    )
    return record("boolean has; String name;", fill, write, read, reduce)


def sorted_map(reduce):
    put = "SortedMapWritable<Text> m = new SortedMapWritable<>(); m.put(new Text(f[1]), new Text());"
    return Case(reduce, f"{SPLIT} {put} c.write(new Text(f[0]), m);", value="SortedMapWritable")


LIST = "List<Text> all = new ArrayList<>();"
BOX = "static class Box { Text held; Box(Text given) { held = given; } Text get() { return held; } }"
COPYING_BOX = BOX.replace("held = given", "held = new Text(given)")
KEEP_NAMES = f"{LIST} for (W w : values) all.add(w.name); say(all);"
EMIT = 'c.write(new Text("k"), new Text("" + {}));'
TWICE = 'run(args[0], args[1] + "/1"); {} run(args[0], args[1] + "/2");'

REUSE = {
    "list": Case(f"{LIST} {EACH} all.add(v); say(all);"),
    "array": Case(f"Text[] all = new Text[9]; int n = 0; {EACH} all[n++] = v; say(all[0]);"),
    "best": Case(f'Text best = null; {EACH} if (v.getLength() > 3) best = v; say(best + "");'),
    "set": Case(f"Set<Text> all = new TreeSet<>(); {EACH} all.add(v); say(all.size());"),
    "map_values": Case(
        f"Map<Integer, Text> m = new TreeMap<>(); {EACH} m.put(v.getLength(), v); for (Text t : m.values()) say(t);"
    ),
    "constructor": Case(
        f"List<Box> all = new ArrayList<>(); {EACH} all.add(new Box(v)); for (Box b : all) say(b.get());", members=BOX
    ),
    "helper_result": Case(
        f"{LIST} {EACH} all.add(same(v)); say(all);", members="static Text same(Text t) { return t; }"
    ),
    "lambda": Case(f"{LIST} values.forEach(v -> all.add(v)); say(all);"),
    "method_reference": Case(f"{LIST} values.forEach(all::add); say(all);"),
    "stream": Case("say(StreamSupport.stream(values.spliterator(), false).collect(Collectors.toList()));"),
    "first": Case("Iterator<Text> each = values.iterator(); Text a = each.next(); each.next(); say(a);"),
    "previous_key": Case("say(key.equals(last)); last = key;", fields="Text last;"),
    "identity": Case("say(key == last); last = key;", fields="Text last;"),
    "keys_to_cleanup": Case("all.add(key);", fields=LIST, reduce_cleanup="say(all);"),
    "last_line": Case(map="last = value;", fields="Text last;", map_cleanup=EMIT.format("last")),
    "field_of_value": named("name.readFields(in);", KEEP_NAMES),
    "appending_read": listed("names.add(in.readUTF());"),
    "optional_field": tagged("for (W w : values) say(w.name);"),
    "changed_input": named("name.readFields(in);", "for (W w : values) { w.seen++; say(w.seen); }"),
    "sorted_map": sorted_map("for (SortedMapWritable m : values) say(m.size());"),
    "whole_buffer": Case(map=EMIT.format("new String(value.getBytes())")),
    "buffer_length": Case(map=f"byte[] b = value.getBytes(); {EMIT.format('b.length')}"),
    "buffer_written": Case(map=f"value.getBytes()[0] = 'x'; {EMIT.format('value')}"),
    "buffer_kept": Case(
        f"List<byte[]> all = new ArrayList<>(); {EACH} all.add(v.getBytes()); for (byte[] b : all) say(b[0]);"
    ),
    "in_a_wrapper": Case(
        f"{LIST} {EACH} all.add(v); say(new ArrayWritable(Text.class, all.toArray(new Text[0])).toStrings()[0]);"
    ),
    "in_nested_lists": Case(
        f"Map<Integer, List<Text>> m = new TreeMap<>(); {EACH} m.computeIfAbsent(1, k -> new ArrayList<>()).add(v);"
        " say(m);"
    ),
    "in_a_list_of_a_map": Case(
        f"Map<Integer, List<Text>> m = new TreeMap<>(); m.put(1, new ArrayList<>()); {EACH} m.get(1).add(v);"
        " for (Map.Entry<Integer, List<Text>> e : m.entrySet()) say(e.getValue().get(0));"
    ),
    "in_an_entry": Case(
        "List<Map.Entry<Text, Integer>> all = new ArrayList<>();"
        f" {EACH} all.add(new AbstractMap.SimpleEntry<>(v, 1)); say(all.get(0).getKey());"
    ),
    "in_a_static": Case(f"{EACH} all.add(v); say(all);", members=f"static {LIST}"),
    "captured": Case(f"List<Supplier<Text>> all = new ArrayList<>(); {EACH} all.add(() -> v); say(all.get(0).get());"),
    "in_a_switch": Case(f"Text a = null; {EACH} switch (v.getLength()) {{ case 3: a = v; break; default: }} say(a);"),
    "in_a_record": Case(
        f"List<Held> all = new ArrayList<>(); {EACH} all.add(new Held(v)); say(all.get(0).text());",
        members="record Held(Text text) {}",
    ),
    "buffer_shared": Case("byte[] b = {1}; BytesWritable w = new BytesWritable(b); b[0] = 2; say(w);"),
}
LATE = "static int total; static class Late { static int one = 1; static { total = 5; } }"
SET_ZONE = 'TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));'
STATICS = {
    "through_a_property": Case(
        'System.setProperty("last", key.toString());',
        driver='run(args[0], args[1]); System.out.println(System.getProperty("last"));',
    ),
    "for_the_driver": Case(
        "total++;", members="static int total;", driver="run(args[0], args[1]); System.out.println(total);"
    ),
    "for_the_reducer": Case(
        "say(Shared.count());",
        f"Shared.add(value); {EMIT.format(1)}",
        members="""static class Shared { static final List<String> seen = new ArrayList<>();
          static void add(Text t) { seen.add(t.toString()); } static int count() { return seen.size(); } }""",
    ),
    "in_the_drivers_object": Case(
        "results.add(key.toString());",
        members="static List<String> results;",
        driver="List<String> own = new ArrayList<>(); results = own; run(args[0], args[1]); System.out.println(own);",
    ),
    "in_an_enum": Case(
        "Tally.ONE.count++;",
        members="enum Tally { ONE; int count; }",
        driver="run(args[0], args[1]); System.out.println(Tally.ONE.count);",
    ),
    "in_an_atomic": Case(
        "done.incrementAndGet();",
        members="static final AtomicInteger done = new AtomicInteger();",
        driver="run(args[0], args[1]); System.out.println(done.get());",
    ),
    "a_flag_for_the_loop": Case(
        "settled = true;",
        members="static boolean settled;",
        driver='for (int i = 0; i < 2 && !settled; i++) run(args[0], args[1] + "/" + i);',
    ),
    "in_an_array": Case(
        "sums[0] += 1;",
        members="static int[] sums = {0};",
        driver="run(args[0], args[1]); System.out.println(sums[0]);",
    ),
    "by_an_initialiser": Case(
        "say(Late.one);", members=LATE, driver="run(args[0], args[1]); System.out.println(total);"
    ),
    "the_time_zone": Case("say(new Date(0));", f"{SET_ZONE} c.write(value, value);"),
    "for_the_next_job": Case("say(total++);", members="static int total;", driver=TWICE.format("")),
    "for_the_next_round": Case(
        "names.add(key.toString()); say(names);",
        members="static List<String> names = new ArrayList<>();",
        driver='for (int i = 0; i < 2; i++) run(args[0], args[1] + "/" + i);',
    ),
}
HARMLESS = {
    "copies": Case(f"{LIST} {EACH} {{ v = WritableUtils.clone(v, new Configuration()); all.add(v); }} say(all);"),
    "only_counted": Case(f"{LIST} {EACH} all.add(v); say(all.size());"),
    "emptied": Case(f"{EACH} {{ all.clear(); all.add(v); say(all); }}", fields=LIST),
    "copying_constructor": Case(
        f"List<Box> all = new ArrayList<>(); {EACH} all.add(new Box(v)); for (Box b : all) say(b.get());",
        members=COPYING_BOX,
    ),
    "same_slot": Case(
        f"{EACH} {{ pair[0] = key; pair[1] = v; say(Arrays.toString(pair)); }}", fields="Text[] pair = new Text[2];"
    ),
    "same_entry": Case(f'{EACH} {{ m.put(new Text("v"), v); say(m); }}', fields="MapWritable m = new MapWritable();"),
    "scratch_holder": Case(
        f"{EACH} {{ box.held = v; say(box.get()); }}", fields="Box box = new Box(null);", members=BOX
    ),
    "found_and_left": Case(f"Text t = null; {EACH} if (v.getLength() == 2) {{ t = v; break; }} say(t);"),
    "last_value": Case(f"Text t = null; {EACH} t = v; say(t != null);"),
    "last_key": Case("last = key;", fields="Text last;", reduce_cleanup="say(last);"),
    "key_within_group": Case(f"List<Text> keys = new ArrayList<>(); {EACH} keys.add(key); say(keys);"),
    "never_the_same": Case('say(key == new Text("a"));'),
    "mapped_stream": Case(
        "say(StreamSupport.stream(values.spliterator(), false).map(Text::toString).collect(Collectors.toList()));"
    ),
    "replaced_field": named("name = new Text(); name.readFields(in);", KEEP_NAMES),
    "cleared_read": listed("names.clear(); names.add(in.readUTF());"),
    "lazy_read": listed("if (names == null) names = new ArrayList<>(); else names.clear(); names.add(in.readUTF());"),
    "tested_tag": tagged("for (W w : values) if (w.has) say(w.name);"),
    "cleared_sorted_map": sorted_map("for (SortedMapWritable m : values) { say(m.size()); m.clear(); }"),
    "changed_and_refilled": Case(f'{EACH} {{ v.set(v + "!"); say(v); }}'),
    "bounded_buffer": Case(map=EMIT.format("new String(value.getBytes(), 0, value.getLength())")),
    "set_by_the_driver": Case("say(limit);", members="static int limit;", driver="limit = 3; run(args[0], args[1]);"),
    "scratch": Case(
        "word.set(key); say(word);",
        "word.set(value); c.write(word, value);",
        members="static final Text word = new Text();",
        driver=TWICE.format(""),
    ),
    "cache": Case(
        "say(table().size());",
        EMIT.format("table().size()"),
        members="""static Map<String, Integer> table; static Map<String, Integer> table() {
          if (table == null) { table = new HashMap<>(); table.put("a", 1); } return table; }""",
    ),
    "loaded_in_setup": Case(
        "say(table);",
        setup="load();",
        members='static Set<String> table = new HashSet<>(); static void load() { table.add("a"); }',
    ),
    "reset_by_the_driver": Case("say(total++);", members="static int total;", driver=TWICE.format("total = 0;")),
    "own_property": Case('System.setProperty("last", "" + key); say(System.getProperty("last"));'),
    "blank_singleton": Case(
        "say(One.get().size);",
        members="""static class One { static One it; final int size = 3; private One() {}
          static One get() { if (it == null) it = new One(); return it; } }""",
        driver=TWICE.format(""),
    ),
    "initialised_by_the_driver": Case(
        "say(Late.one);", members=LATE, driver="int one = Late.one; run(args[0], args[1]); System.out.println(total);"
    ),
    "own_time_zone": Case(f"{SET_ZONE} say(new Date(0));"),
    "counted_groups": Case(
        "say(StreamSupport.stream(values.spliterator(), false)"
        ".collect(Collectors.groupingBy(Text::toString, Collectors.counting())));"
    ),
    "never_read": Case("total++;", members="static int total;", driver=TWICE.format("")),
    "one_reducer": Case("say(total++);", members="static int total;"),
}
