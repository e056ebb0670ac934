"""Programs of several files, run as their owner would run them."""

import subprocess
import sys

import pytest

from mrport.port.java import Tree, load_program
from mrport.port.java.translate import module_names, translate


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def translated(folder, **classes):
    write(folder / "java", {f"{name}.java": text for name, text in classes.items()})
    program = load_program(folder / "java")
    return translate(program.units, program.main)


def port(folder, **classes):
    result = translated(folder, **classes)
    assert not result.findings, "\n".join(map(str, result.findings))
    write(folder, {f"{module.name}.py": module.text for module in result.modules})
    return [module.name for module in result.modules]


def python(folder, *words):
    done = subprocess.run([sys.executable, *words], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def imports_from_anywhere(folder, names):
    script = f"import sys\nfor name in {names}:\n    __import__(name)\n    [sys.modules.pop(one, 0) for one in {names}]"
    return python(folder, "-c", script) == ""


def test_a_base_class_may_use_its_heirs(tmp_path):
    names = port(
        tmp_path,
        Main="class Main { public static void main(String[] a) { System.out.println(Base.make().name() + a[0]); } }",
        Base='class Base { static Base make() { return new Last(); } String name() { return "base"; } Last last; }',
        Middle=(
            'class Middle extends Base { Runnable later = () -> new Last(); String name() { return "m"'
            " + super.name(); } }"
        ),
        Last="class Last extends Middle implements Holder<Main> {}",
        Holder=(
            "interface Holder<T> { java.util.function.Supplier<Object> MAKE = () -> new Last();"
            " static Object get() { return MAKE.get(); } }"
        ),
    )
    assert python(tmp_path, "main.py", "!") == "mbase!\n"
    assert imports_from_anywhere(tmp_path, names)


def test_a_lambda_in_a_base_class_may_make_an_heir(tmp_path):
    port(
        tmp_path,
        Main="class Main { public static void main(String[] a) { System.out.println(Base.MAKE.get() != null); } }",
        Base="class Base { static java.util.function.Supplier<Base> MAKE = () -> new Heir(); }",
        Heir="class Heir extends Base {}",
    )
    assert python(tmp_path, "main.py") == "true\n"


@pytest.mark.parametrize("driver", ["A", "B"])
def test_files_may_inherit_from_each_other(tmp_path, driver):
    main = "public static void main(String[] x) { System.out.println(new A.In().b + new B.In().a + ++B.count); }"
    names = port(
        tmp_path,
        A=f'class A {{ String a = "a"; static class In extends B {{}} {main * (driver == "A")} }}',
        B=f'class B {{ String b = "b"; static int count; static class In extends A {{}} {main * (driver == "B")} }}',
    )
    assert python(tmp_path, f"{driver.lower()}.py") == "ba1\n"
    assert imports_from_anywhere(tmp_path, names)


def test_a_driver_that_is_imported_exists_once(tmp_path):
    port(
        tmp_path,
        Job="""import static java.lang.Math.max;
            public class Job {
                static int count; static class Part {}
                public static void main(String[] args) { count = max(5, 1);
                    System.out.println(Helper.check(new Part()) + count); }
            }""",
        Helper=(
            'class Helper { static String check(Object part) { return (part instanceof Job.Part) + " "'
            " + Job.count++; } }"
        ),
    )
    assert python(tmp_path, "job.py") == "true 56\n"


def test_static_imports_and_classes_found_by_name(tmp_path):
    port(
        tmp_path,
        **{
            "p/Main": """package p; import static q.Tools.*; import static q.Tools.Unit.BIG;
                public class Main { public static void main(String[] args) throws Exception {
                    System.out.println(twice(N) + " " + BIG + Class.forName("q.Named").getSimpleName()); } }""",
            "q/Tools": (
                "package q; public class Tools { public enum Unit { BIG } public static final int N = 2;"
                " public static int twice(int tools) { return 2 * tools; } }"
            ),
            "q/Named": "package q; public class Named {}",
        },
    )
    assert python(tmp_path, "main.py") == "4 BIGNamed\n"


def test_classes_travel_to_a_fresh_process(tmp_path):
    port(
        tmp_path,
        Job="""import java.util.*; import java.util.function.*;
            public class Job {
                enum Size { SMALL(1), BIG(9); final int n; Size(int n) { this.n = n; } }
                enum Late { ONE("a".trim()) { String f() { return s + "!"; } }; final String s; Late(String s) {
                    this.s = s; } String f() { return s; } }
                record Pair(int a) {}
                static class Lazy { static int n = Integer.parseInt("4"); }
                static IntSupplier kept(int n) { return new IntSupplier() { public int getAsInt() { return n; } }; }
                static String all() { return Size.BIG.n + Late.ONE.f() + new Pair(Lazy.n); }
                public static void main(String[] args) {}
            }""",
    )
    dump = "import job, mapreduce; from mrcore.shipping import snapshot; job.all()\n"
    dump += "snapshot.dump((job.all, job.kept(3)), mapreduce.Configuration(), open('file', 'wb'))"
    python(tmp_path, "-c", dump)
    (tmp_path / "job.py").unlink()
    load = "from mrcore.shipping import snapshot; print(*(one() for one in snapshot.load(open('file', 'rb'))))"
    assert python(tmp_path, "-c", load) == "9a!Pair[a=4] 3\n"


def test_modules_hide_no_library(tmp_path):
    files = ["Random", "MapReduce", "Mapred", "FirstVisit", "a/Util", "b/Util", "2nd try", "Import"]
    write(tmp_path, {f"{name}.java": f"package {name[0]};" if "/" in name else "" for name in files})
    found = {
        str(unit.path.relative_to(tmp_path))[:-5]: name for unit, name in module_names(Tree(tmp_path).units).items()
    }
    assert [found[name] for name in files] == [
        "random_",
        "map_reduce",
        "mapred_",
        "first_visit",
        "util",
        "b_util",
        "x2nd_try",
        "import_",
    ]


def test_only_a_missing_class_that_is_used_is_refused(tmp_path):
    result = translated(
        tmp_path,
        Job="""import com.x.Unused;
            import com.x.Used;
            import com.google.common.annotations.VisibleForTesting;
            class Job { @VisibleForTesting Used used; Absent absent; public static void main(String[] args) {} }""",
    )
    assert [(one.line, one.reason) for one in result.findings] == [
        (2, "Cannot find the class com.x.Used."),
        (4, "Cannot find the class Absent."),
    ]
    assert not result.modules


def test_a_parse_error_is_a_finding(tmp_path):
    write(tmp_path, {"Job.java": "class Job {\n int x\n}"})
    (finding,) = translate(Tree(tmp_path).units, None).findings
    assert (finding.line, finding.reason) == (2, "Expected ';'.")


def test_a_reduce_that_overrides_nothing_is_not_the_hook(tmp_path):
    result = translated(
        tmp_path,
        Job="""import org.apache.hadoop.io.Text; import org.apache.hadoop.mapreduce.Reducer;
            class Job extends Reducer<Text, Text, Text, Text> {
                public void reduce(Text key, java.util.Iterator<Text> values, Context context) {}
                public void setUp(Context context) {}
                public void close() {}
                public static void main(String[] args) {}
            }""",
    )
    (note,) = result.notes
    assert note.line == 3 and "Hadoop never calls it" in note.reason
    write(tmp_path, {"job.py": result.modules[0].text})
    check = "import job, mapreduce as m; m.Job().set_reducer_class(job.Job); print(job.Job.reduce is m.Reducer.reduce)"
    assert python(tmp_path, "-c", check) == "True\n"
