"""Hadoop's classes, called from the same Java on a JVM and through the translator."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mrport.port.java import Tree, library
from mrport.port.java.translate import translate
from mrport.port.java.translate.library import entries, row_of
from mrport.port.java.translate.library.hadoop.derived import HADOOP, IN_ORDER
from mrport.port.java.translate.rows import Refusal

pytest.importorskip("pyspark")

PACKAGES = "io conf fs fs.permission util.bloom util.hash"
IMPORTS = " ".join(f"{HADOOP}.{name}.*" for name in PACKAGES.split())
IMPORTS += "".join(f" {HADOOP}.mapreduce.{name}" for name in ("Counters", "Counter", "CounterGroup", "TaskAttemptID"))
IMPORTS += f" {HADOOP}.util.StringUtils {HADOOP}.util.GenericOptionsParser {HADOOP}.mapred.JobConf"
MEMBERS = """
    enum Seen { GOOD, BAD }
    static String wire(Writable w) throws IOException {
      DataOutputBuffer out = new DataOutputBuffer(); w.write(out);
      return Arrays.toString(Arrays.copyOf(out.getData(), out.getLength())); }
    static Configuration conf(String value) { Configuration c = new Configuration(false); c.set("k", value); return c; }
    static class ByLength extends WritableComparator {
      ByLength() { super(Text.class, true); }
      public int compare(WritableComparable a, WritableComparable b) {
        return ((Text) a).getLength() - ((Text) b).getLength(); } }
    static class Backwards extends Text.Comparator {
      public int compare(byte[] a, int s, int l, byte[] b, int t, int m) { return -super.compare(a, s, l, b, t, m); } }
    static class Words extends ArrayWritable { public Words() { super(Text.class); } }
"""


def agree(java, *cases):
    java.agree(*cases, members=MEMBERS, imports=IMPORTS)


def test_writables(java):
    agree(
        java,
        'new Text("é😀").getLength() + " " + new Text("é").charAt(0) + new Text("abc").find("c")',
        'new Text("é").copyBytes()',
        'new Text("a").equals("a") + " " + new Text("a").equals(new Text("a")) + new Text("hello").hashCode()',
        'new Text("a").compareTo(new Text("d"))',
        "new Text((String) null)",
        "{ Text t = null; return t.toString(); }",
        '{ Text t = new Text(); t.set("abc".getBytes(), 1, 2); t.append(new byte[] {-61, -87}, 0, 2); return t; }',
        """new Text("" + '\\ud83d' + '\\ude00').getLength()""",
        "new FloatWritable(0.1f).get() * 2.0 + new FloatWritable(1e10f).toString()",
        "new DoubleWritable(3).toString() + new LongWritable(1L << 40).hashCode() + new ByteWritable((byte) 200).get()",
        "new BytesWritable(new byte[] {1, -1}).copyBytes()[1] + new BooleanWritable(false).toString()",
        "NullWritable.get().toString() + wire(new VIntWritable(-113))",
        '{ Words w = new Words(); w.set(new Text[] {new Text("a")}); return wire(WritableUtils.clone(w, conf(""))); }',
        'new ArrayWritable(new String[] {"a", "b"}).toStrings()',
        "wire(new ArrayPrimitiveWritable(new long[] {1})) + wire(new ArrayPrimitiveWritable(new float[] {0.1f}))",
        "((int[]) new ArrayPrimitiveWritable(new int[] {1, 2}).get())[1]",
        'wire(new ObjectWritable("a")) + MD5Hash.digest("a")',
        """{ MapWritable m = new MapWritable(); for (int i = 0; i < 40; i += 7) m.put(new IntWritable(i), new Text());
             m.keySet().remove(new IntWritable(7)); m.putIfAbsent(new Text("k"), NullWritable.get()); String all = "";
             for (Map.Entry<Writable, Writable> e : m.entrySet()) all += e.getKey() + "=" + e.getValue();
             return all + m.size() + m.containsKey(new Text("k")) + m.get(new Text("none")) + m.values(); }""",
        """{ SortedMapWritable<Text> m = new SortedMapWritable<>(); m.put(new Text("b"), new Text());
             m.put(new Text("a"), new Text()); return m.firstKey() + " " + m.keySet(); }""",
        """{ DataOutputBuffer out = new DataOutputBuffer(); WritableUtils.writeVLong(out, -300);
             WritableUtils.writeEnum(out, Seen.BAD); Text.writeString(out, "é");
             DataInputBuffer in = new DataInputBuffer(); in.reset(out.getData(), out.getLength());
             return WritableUtils.readVInt(in) + "" + WritableUtils.readEnum(in, Seen.class)
               + Text.readString(in); }""",
        "{ var in = new DataInputBuffer(); in.reset(new byte[] {-1, 2}, 2); return in.read() + in.available(); }",
        'SequenceFile.CompressionType.valueOf("BLOCK").name() + Arrays.toString(SequenceFile.CompressionType.values())',
        'SequenceFile.CompressionType.valueOf("none")',
    )


def test_comparators(java):
    agree(
        java,
        "new ByLength().compare(new byte[] {1, 9}, 0, 2, new byte[] {2, 1, 1}, 0, 3)",
        "new Backwards().compare(new byte[] {1, 9}, 0, 2, new byte[] {1, 1}, 0, 2)",
        'new Backwards().compare(new Text("a"), new Text("b"))',
        '{ List<Text> all = Arrays.asList(new Text("aa"), new Text("b")); all.sort(new ByLength()); return all; }',
        '{ Text[] all = {new Text("b"), new Text("a")}; Arrays.sort(all, new Text.Comparator()); return all; }',
        "WritableComparator.readInt(new byte[] {0, -1, 0, 0, 1}, 1) + WritableComparator.readVInt(new byte[] {5}, 0)",
        "WritableComparator.compareBytes(new byte[] {-1}, 0, 1, new byte[] {1}, 0, 1)",
        "WritableComparator.get(Text.class).compare(new byte[] {1, 9, 7}, 0, 3, new byte[] {1, 9, 2}, 0, 3)",
        "WritableUtils.decodeVIntSize((byte) -113)",
    )


def test_settings_paths_and_counters(java):
    agree(
        java,
        'conf("0.1").getFloat("k", 0) * 2.0 + conf(" 0x1F ").getInt("k", 0)',
        'conf("x").getInt("k", 0)',
        "conf(null)",
        'conf("a, b,,c").getStrings("k")',
        'conf("").getStrings("none", new String[0])',
        'conf("b, a,b").getTrimmedStringCollection("k") + "" + conf("a,b").getStringCollection("k")',
        'conf("BAD").getEnum("k", Seen.GOOD) + "" + conf("").getEnum("none", Seen.GOOD)',
        'conf("bad").getEnum("k", Seen.GOOD)',
        """{ Configuration c = conf("v"); c.setFloat("kz", 0.1f); c.setStrings("ka", "x", "y");
             return c.getValByRegex("k.") + "" + c.getPropsWithPrefix("k"); }""",
        '{ for (Map.Entry<String, String> e : conf("v")) return e.getKey() + e.getValue(); return null; }',
        'conf(Words.class.getName()).getClass("k", null) == Words.class',
        '{ Configuration c = conf(""); c.setClass("k", Words.class, Writable.class); return c.get("k"); }',
        'new GenericOptionsParser(conf(""), new String[] {"-D", "a=b", "-Dc=d", "in", "-x"}).getRemainingArgs()',
        "new JobConf(Cases.class).getNumReduceTasks()",
        'new Path("a/b", "c.txt").getParent().getName() + new Path("hdfs://h:1/a").toUri().getPort()',
        'new Path("a", (String) null)',
        'new Path("/a").compareTo(new Path("/d"))',
        'new Path("/a").equals(new Path("/a/")) + " " + new Path("/a").hashCode() + new Path(new URI("/a#b"))',
        'new GlobFilter("a*", p -> p.depth() > 1).accept(new Path("/b/ab"))',
        'new FsPermission("750").getGroupAction().implies(FsAction.READ)',
        'TaskAttemptID.forName("attempt_1_0002_m_000003_4").hashCode()',
        'TaskAttemptID.forName("attempt_1_0002_m_000003_4").getTaskID().getTaskType().toString()',
        """{ Counters all = new Counters(); all.findCounter(Seen.BAD).increment(2); String said = "";
             for (Counter c : all.getGroup(Seen.class.getName())) said += c.getName() + c.getValue();
             for (CounterGroup group : all) said += group.getName(); return said; }""",
        """StringUtils.join(",", Arrays.asList(0.1f, 1e7, true)) + StringUtils.join('-', new String[] {"a", "b"})""",
        """StringUtils.split("a,b\\\\,c,,", '\\\\', ',')""",
    )


def test_bloom_filters_have_the_same_bits(java):
    code = """{ BloomFilter f = new BloomFilter(size, 3, kind), g = new BloomFilter(size, 3, kind);
        f.add(new Key(key)); g.add(new Key(new byte[] {1})); f.or(g); g.not();
        return f + wire(WritableUtils.clone(g, conf(""))) + f.membershipTest(new Key(new byte[] {2})); }"""
    bits = java.function("byte[] key, int size, int kind", code, members=MEMBERS, imports=IMPORTS)

    @settings(max_examples=60)
    @given(st.binary(max_size=40), st.integers(0, 200), st.sampled_from([0, 1]))
    def check(key, size, kind):
        bits.agree(key, size, kind)

    check()


def test_every_constant_has_hadoops_value(java):
    classes = (library.find(name) for name in library.names(HADOOP) if name.replace("$", ".") in entries())
    fields = ((cls, cls.own_field(name)) for cls in classes if "public" in cls.modifiers for name in cls._members)
    constants = [
        f"{cls.name}.{field.name}"
        for cls, field in fields
        if field and {"public", "static"} <= field.modifiers and not isinstance(row_of(field, cls), Refusal | None)
        if cls.kind == "enum" or not str(field.type).startswith("org.")
    ]
    assert len(constants) > 100
    orders = (f"Arrays.toString({HADOOP}.{name}.values()) + {HADOOP}.{name}.values()[1].ordinal()" for name in IN_ORDER)
    java.agree(*(f'"" + {constant}' for constant in constants), *orders)


@pytest.mark.parametrize(
    ("members", "said"),
    [
        ("void f(Configuration c) { c.getSocketAddr(null, null, 0); }", "has no Configuration.getSocketAddr("),
        ("Object f() { return new ObjectWritable(1L); }", "only for Writables and strings"),
        ("class B extends Text { public void set(String s) {} }", "override of Text.set(String)"),
        ("class B extends Configuration { public int size() { return 0; } }", "override of Configuration.size()"),
        (
            "class B extends WritableComparator { public int compare(Object a, Object b) { return 0; } }",
            "compare(Object,Object)",
        ),
    ],
)
def test_what_is_missing_is_refused_before_the_job_starts(tmp_path, members, said):
    (tmp_path / "A.java").write_text(f"import {HADOOP}.io.*; import {HADOOP}.conf.*; class A {{ {members} }}")
    assert any(said in finding.reason for finding in translate(Tree(tmp_path).units, None).findings)
