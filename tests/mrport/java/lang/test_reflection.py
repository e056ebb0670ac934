"""Members that are looked up by name, class loaders and resources."""

import pytest

from mrport.java import lang, reflect
from mrport.port.java.translate import files
from mrport.verify.hadoop.side import JavaOptions

MEMBERS = """
public static class Base { public String who() { return "base"; } public static long twice(long x) { return 2 * x; } }
public static class Item extends Base {
    private final String name; public float weight = 0.1f;
    private final Map<String, Integer> seen = new HashMap<>();
    public Item() { this("none", 0); }
    public Item(String name, double size) { this.name = name + size; seen.put("z", 1); seen.put("a", 2); }
    public String who() { return name; }
    public void fail(String why) throws IOException { throw new IOException(why); }
    public int add(int x) { return x + 1; }
    int length(String text) { return text.length(); }
}
static int loads;
static class Late { static { loads++; } }
static Class<?> any(Object value) { return value.getClass(); }
"""
IMPORTS = (
    "java.lang.reflect.* org.apache.hadoop.conf.Configuration org.apache.hadoop.io.* org.apache.hadoop.mapreduce.*"
)


def test_members_of_the_programs_classes(java):
    java.agree(
        'Item.class.getConstructor(String.class, double.class).newInstance("a", 2).who()',
        "Item.class.getConstructor(new Class[] {String.class, Double.TYPE}).newInstance(\"a\", 'c').who()",
        'Item.class.getConstructor(String.class, double.class).newInstance("a", "b")',
        'Item.class.getConstructor(String.class, double.class).newInstance("a")',
        "Item.class.getConstructor(String.class).getName()",
        'Base.class.getMethod("who").invoke(new Item())',
        'any(new Item()).getMethod("who").invoke(new Item("b", 1))',
        'any(new Base()).getMethod("add", int.class).getName()',
        'Item.class.getMethod("add", int.class).invoke(new Item(), Integer.MAX_VALUE) + "" + new Item().add(1)',
        'Item.class.getMethod("twice", Long.TYPE).invoke(null, 4).getClass().getName()',
        'Item.class.getMethod("who").invoke(new Base())',
        'Item.class.getMethod("who").invoke(null)',
        'Item.class.getMethod("who").invoke(new Item(), (Object[]) null)',
        'Item.class.getMethod("length", String.class).getName()',
        'Item.class.getDeclaredMethod("length", String.class).invoke(new Item(), "abc")',
        '{ try { return Item.class.getMethod("fail", String.class).invoke(new Item(), "why"); }'
        " catch (InvocationTargetException e) { return e.getTargetException().getMessage(); } }",
        '{ try { return Item.class.getMethod("no", int.class, String.class).getName(); }'
        " catch (NoSuchMethodException e) { return e.getMessage(); } }",
        '"" + Item.class.getField("weight").get(new Item())',
        '{ Field f = Item.class.getDeclaredField("seen"); f.setAccessible(true); return "" + f.get(new Item()); }',
        'Item.class.getField("name").getName()',
        'int.class + " " + Character.TYPE.getName() + Boolean.TYPE.isPrimitive() + (Long.TYPE == long.class)',
        "{ var loader = Thread.currentThread().getContextClassLoader(); loader = Item.class.getClassLoader();"
        " String name = Late.class.getName(); loader.loadClass(name); int before = loads;"
        ' Class.forName(name, true, loader); return before + " " + loads; }',
        "String.class.getClassLoader() == null",
        members=MEMBERS,
        imports=IMPORTS,
    )


def test_members_of_hadoops_classes_as_a_version_shim_finds_them(java):
    shim = """
    static final String PACKAGE = "org.apache.hadoop.mapreduce";
    static Object make(boolean isNew, Object... arguments) throws Exception {
        Class<?> cls;
        if (isNew) cls = Class.forName(PACKAGE + ".task.JobContextImpl");
            else cls = Class.forName(PACKAGE + ".JobContext");
        return cls.getConstructor(Configuration.class, JobID.class).newInstance(arguments);
    }"""
    java.agree(
        '{ var conf = new Configuration(false); conf.set("a", "b"); Object job = make(true, conf, new JobID("j", 1));'
        ' Method get = Class.forName(PACKAGE + ".JobContext").getMethod("getConfiguration");'
        ' return ((Configuration) get.invoke(job)).get("a"); }',
        "make(false, null, null)",
        '{ Class.forName(PACKAGE + ".task.MapContextImpl").getDeclaredField("reader").setAccessible(true); return 1; }',
        '{ Class.forName(PACKAGE + ".task.TaskInputOutputContextImpl").getDeclaredField("output"); return 1; }',
        "{ var x = new LongWritable();"
        ' return LongWritable.class.getMethod("set", long.class).invoke(x, 5L) + "" + x; }',
        'String.class.getMethod("charAt", int.class).invoke("abc", 1).getClass().getName()',
        members=shim,
        imports=IMPORTS,
    )


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ('Item.class.getMethod("who".trim())', "constant name"),
        ('Configuration.class.getDeclaredField("finalParameters")', "private members"),
        ('Thread.class.getMethod("getState").invoke(null)', "no translation"),
        ('Class.forName("org.apache.hadoop.mapreduce.task.MapContextImpl").getDeclaredField("reader")', "no transl"),
        ("((Object) new int[0]) instanceof List", "an array would pass"),
    ],
)
def test_what_cannot_be_exact_is_refused(java, code, reason):
    (found,) = java.refusals(code, members=MEMBERS, imports=IMPORTS)
    assert reason in found


def test_resources_are_found_on_the_path(tmp_path, monkeypatch):
    (tmp_path / "a/b").mkdir(parents=True)
    (tmp_path / "a/b/stop words.txt").write_bytes(b"the")
    monkeypatch.syspath_prepend(tmp_path)
    job = type("Job", (), {"java_name": "a.b.Job"})
    for name in ("stop words.txt", "/a/b/stop words.txt"):
        stream = reflect.LOADER.get_resource_as_stream(reflect.resource_name(job, name))
        assert stream.read(9) == b"the"
        stream.close()
    assert str(reflect.LOADER.get_resource("a/b/stop words.txt")) == f"file:{tmp_path}/a/b/stop%20words.txt"
    with pytest.raises(lang.Unsupported, match="Copy it there"):
        reflect.LOADER.get_resource_as_stream("absent.txt")


def test_a_port_carries_the_resources_that_the_job_names(tmp_path):
    (tmp_path / "a").mkdir()
    for name in ("a/near.txt", "top.txt", "unnamed.txt"):
        (tmp_path / name).write_bytes(b"\xff\r\n")
    loads = 'Job.class.getResource("near.txt"); Job.class.getResource("/top" + ".txt");'
    (tmp_path / "a/Job.java").write_text(
        f"package a; class Job {{ public static void main(String[] x) {{ {loads} }} }}"
    )
    ported = files.port(tmp_path, JavaOptions())
    copies = {one.ported_name: one.ported for one in ported.files if one.name.endswith(".txt")}
    assert copies == {"a/a/near.txt": "\xff\r\n", "a/top.txt": "\xff\r\n"}
