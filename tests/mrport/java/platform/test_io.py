"""Streams, readers, writers and files."""

import gzip
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mrcore.fs import FileSystem, mounts, streams
from mrport.java import io
from mrport.java.lang import Unsupported

IMPORTS = "java.nio.file.* java.util.zip.* java.security.* java.nio.ByteBuffer"
chunks = st.sampled_from([b"a", b"\r", b"\n", b"\xed\xa0\x80", b"\xf0\x9f\x98\x80", b"\xf0\x9f", b"\xff", b"\xc3\xa9"])


@given(
    st.lists(chunks, max_size=8).map(b"".join), st.sampled_from([0, 8188, 8191]), st.sampled_from(["UTF-8", "latin1"])
)
def test_lines_are_decoded_across_blocks(java, data, padding, charset):
    code = """{ byte[] all = new byte[padding + data.length]; System.arraycopy(data, 0, all, padding, data.length);
        var in = new BufferedReader(new InputStreamReader(new ByteArrayInputStream(all), charset));
        in.skip(padding); String seen = "";
        for (String line; (line = in.readLine()) != null; ) seen += line + "|" + in.read();
        return seen; }"""
    java.function("byte[] data, int padding, String charset", code).agree(data, padding, charset)


_SCAN = """{
    var in = new Scanner(text); String seen = "";
    if (delimiter != null) in.useDelimiter(delimiter);
    for (int step : steps) try {
        if (step == 0) seen += in.hasNext() + in.next();
        if (step == 1) seen += in.hasNextInt() + "" + in.nextInt();
        if (step == 2) seen += in.hasNextDouble() + "" + in.nextDouble();
        if (step == 3) seen += in.hasNextLine() + in.nextLine();
    } catch (NoSuchElementException e) { seen += e instanceof InputMismatchException; }
    return seen;
}"""


@given(
    st.lists(st.sampled_from([*"1a ,\r\n.-", "000", "e2"]), max_size=9).map("".join),
    st.sampled_from([None, None, ",", r"\s*,\s*", r"\Z", ""]),
    st.lists(st.integers(0, 3), max_size=6),
)
def test_scanner(java, text, delimiter, steps):
    java.function("String text, String delimiter, int[] steps", _SCAN).agree(text, delimiter, steps)


@given(st.lists(st.sampled_from([*"abn=: \\\n\r#é", "\\u00e9", "\n"]), max_size=14).map("".join))
def test_properties(java, text):
    code = """{ var all = new Properties(); all.load(new StringReader(text)); var out = new ByteArrayOutputStream();
        all.store(out, null);
        return all + " " + all.stringPropertyNames() + out.toString().substring(30) + all.getProperty("a", "-"); }"""
    java.function("String text", code).agree(text)


@given(st.text("aZ0+/-_=%\n é😀*2", max_size=8))
def test_encodings(java, text):
    for code in (
        'URLEncoder.encode(text, "UTF-8")',
        'URLDecoder.decode(text, "UTF-8")',
        "Base64.getDecoder().decode(text)",
        "Base64.getUrlDecoder().decode(text)",
        "Base64.getMimeEncoder().encodeToString(text.repeat(9).getBytes())",
        'new URI("http", "h", "/" + text, text, text) + " " + new URI(null, text, null)',
    ):
        java.function("String text", code).agree(text)


def test_cases(java, tmp_path):
    members = f"""static File fresh() throws IOException {{
        File file = File.createTempFile("case", null, new File("{tmp_path}")); file.delete(); return file; }}"""
    java.agree(
        """{ var bytes = new ByteArrayOutputStream(); var out = new DataOutputStream(bytes);
            out.writeUTF("é😀"); out.writeChar('x'); out.writeFloat(0.1f); out.write(new byte[] {-1, 2});
            out.write(300);
            var in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())); byte[] two = new byte[2];
            String seen = in.readUTF() + in.readChar() + in.readFloat() + in.available(); in.readFully(two);
            return seen + two[0] + in.read() + in.read() + out.size(); }""",
        "new DataInputStream(new ByteArrayInputStream(new byte[3])).readInt()",
        """{ var in = new BufferedInputStream(new ByteArrayInputStream("abcdef".getBytes()), 2); in.read(); in.mark(9);
            byte[] some = in.readNBytes(4); in.reset(); return new String(some) + in.readAllBytes().length; }""",
        """{ File file = fresh(); try (var out = new PrintWriter(new BufferedWriter(new FileWriter(file)))) {
                out.println(1.5f); out.print(new char[] {'a'}); out.printf("%d%n", 3); out.write(65); }
            try (var out = new FileWriter(file, true)) { out.append("z").write("abc", 1, 1); }
            return Files.readAllLines(file.toPath()) + "" + file.length() + new Scanner(file).nextDouble(); }""",
        "{ File file = fresh(); new FileOutputStream(file).write(7); return new FileInputStream(file).read(); }",
        '{ File file = fresh(); var out = new PrintStream(file); out.print("é"); return file.length(); }',
        """{ File file = fresh(); try (var out = new GZIPOutputStream(new FileOutputStream(file))) { out.write(97); }
            return new GZIPInputStream(new FileInputStream(file)).read()
                + Arrays.toString(Files.readAllBytes(file.toPath())); }""",
        'new GZIPInputStream(new ByteArrayInputStream("plain text here".getBytes()))',
        '{ try { return new FileReader("/no/such//file"); } catch (IOException e) { return e.toString(); } }',
        'Files.readAllLines(Paths.get("/no", "such"))',
        "{ var path = Files.write(fresh().toPath(), new byte[] {-1}); return Files.readString(path); }",
        """{ Path folder = fresh().toPath(), file = Files.createDirectories(folder).resolve("a");
            Files.write(file, List.of("x")); Files.writeString(file, "y", StandardOpenOption.APPEND);
            Files.copy(file, folder.resolve("b"));
            return Files.lines(file).count() + " " + Files.walk(folder).count() + Files.exists(file)
                + folder.toFile().delete()
                + folder.toFile().listFiles(one -> one.getName().equals("b")).length + Files.deleteIfExists(file); }""",
        """{ Path file = fresh().toPath(); Files.copy(new ByteArrayInputStream(new byte[3]), file);
            return Files.size(file) + " " + file.toRealPath().equals(Paths.get(file.toUri())); }""",
        """{ var in = new Scanner("a=12 b\\nc=3"); in.skip("a");
            return in.findInLine("[0-9]+") + in.findInLine("c") + in.nextLine() + in.next(); }""",
        'new URL(new URL("http://h/a/b?q"), "../c?d#e") + " " + new URL("http", "h", 81, "/x?y").getQuery()',
        '{ var out = new FileWriter(fresh()); out.close(); out.write("x"); return 0; }',
        '{ var out = new PrintWriter(fresh()); out.close(); out.print("x"); return out.checkError(); }',
        '{ var in = new BufferedReader(new StringReader("a")); in.close(); return in.readLine(); }',
        """{ var bytes = new ByteArrayOutputStream(); var out = new OutputStreamWriter(bytes, "UTF-16");
            for (char unit : "a😀".toCharArray()) out.write(unit); out.close(); return bytes.toByteArray(); }""",
        """{ var in = new LineNumberReader(new StringReader("a\\r\\nb")); in.readLine(); in.readLine(); in.readLine();
            return in.getLineNumber(); }""",
        '{ var text = new StringWriter(); new PrintWriter(text).println(2L); text.write("x"); return text; }',
        '{ var sum = new CRC32(); sum.update("abc".getBytes()); sum.update(1); return sum.getValue(); }',
        'new BigInteger(1, MessageDigest.getInstance("MD5").digest("a".getBytes())).toString(16)',
        'MessageDigest.getInstance("none")',
        '{ try { throw new IOException("a", new EOFException()); }'
        ' catch (IOException e) { return e + "" + e.getCause(); } }',
        '{ try { return new URI("a b"); } catch (URISyntaxException e) { return e.getMessage(); } }',
        '{ System.out.println(0.1f); System.out.printf("%s%n", 1L);'
        " new PrintStream(System.out, true).print(1); return 0; }",
        members=members,
        imports=IMPORTS,
    )


def test_a_scanner_does_not_stop_in_silence(java, tmp_path):
    (tmp_path / "latin").write_bytes(b"a\n\xe9b\n")
    assert java.answers(f'new Scanner(new File("{tmp_path}/latin")).hasNextLine()') == ["false"]
    with pytest.raises(Unsupported, match="Java would hide"):
        io.Scanner(io.File(str(tmp_path / "latin"))).has_next_line()


def test_under_the_guard_a_file_outside_is_left_alone(tmp_path):
    from mrcore.fs import guard, scratch

    outside, inside = tmp_path / "outside", tmp_path / "scratch"
    for folder in (outside, inside):
        folder.mkdir()
    (outside / "a").write_text("old")
    code = f"""from mrport.java import io
with io.FileWriter("{outside}/a", append=True) as out: out.write("new")
print(io.Files.read_string(io.FilePath("{outside}/a")), io.File("{outside}/b").mkdirs(),
    io.File("{outside}/a").delete())"""
    confinement = scratch.Confinement([str(inside)], str(inside / "shadow"), {}, str(inside / "log"))
    environment = os.environ | guard.environment(confinement)
    done = subprocess.run([sys.executable, "-c", code], cwd=inside, env=environment, capture_output=True, text=True)
    assert done.stdout == "oldnew True True\n", done.stderr
    assert [(file.name, file.read_text()) for file in outside.iterdir()] == [("a", "old")]


def test_a_connection_is_refused(java):
    assert "connections" in java.refusals('new URL("file:/a").openStream()')[0]


def test_hadoops_streams_wrap_and_are_wrapped(tmp_path):
    from mapreduce import Configuration, GzipCodec, IOUtils, LineReader, Text

    fs, name = FileSystem.get(Configuration()), str(tmp_path / "a.gz")
    with io.BufferedWriter(io.OutputStreamWriter(io.GZIPOutputStream(fs.create(name)))) as out:
        out.write("é\nb")
    line, copy = Text(), io.ByteArrayOutputStream()
    LineReader(GzipCodec().create_input_stream(io.FileInputStream(name))).read_line(line)
    IOUtils.copy_bytes(io.GZIPInputStream(fs.open(name)), copy, 4096, True)
    assert (str(line), str(copy)) == ("é", "é\nb")


def test_a_task_closes_what_it_forgot(tmp_path):
    before = set(streams.open_outputs)
    out = io.PrintWriter(io.GZIPOutputStream(io.BufferedOutputStream(io.FileOutputStream(tmp_path / "a"))))
    out.print("kept")
    for stream in set(streams.open_outputs) - before:
        stream.close()
    assert gzip.decompress((tmp_path / "a").read_bytes()) == b"kept"


@pytest.mark.parametrize(("wrap", "unwrap"), [("", bytes), ("io.GZIPOutputStream", gzip.decompress)])
def test_a_driver_loses_nothing_that_it_forgot(tmp_path, wrap, unwrap):
    code = f"from mrport.java import io; out = io.PrintWriter({wrap}(io.FileOutputStream('a'))); out.print('kept')"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert unwrap((tmp_path / "a").read_bytes()) == b"kept"


def test_a_mount_serves_a_written_name(tmp_path, monkeypatch):
    (tmp_path / "words").write_text("a\n")
    monkeypatch.setenv(mounts.VARIABLE, f"/srv/lists={tmp_path}")
    assert io.File("/srv/lists").list() == ["words"]
    assert io.BufferedReader(io.FileReader("/srv/lists/words")).read_line() == "a"


_SIDE_FILES = """
import java.io.*; import java.net.URI; import java.nio.file.*;
import org.apache.hadoop.io.*; import org.apache.hadoop.mapreduce.*; import org.apache.log4j.Logger;
public class Side {
  public static class Tag extends Mapper<LongWritable, Text, Text, Text> {
    static final Logger LOG = Logger.getLogger(Tag.class);
    protected void map(LongWritable key, Text line, Context context) throws IOException, InterruptedException {
      String tag = new BufferedReader(new FileReader("tags")).readLine();
      LOG.info("100% %s " + tag);
      LOG.debug("hidden");
      new PrintWriter(context.getConfiguration().get("note")).print("forgotten");
      context.write(line, new Text(tag));
    }
  }
  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.getConfiguration().set("note", args[3]);
    job.addCacheFile(new URI(args[2] + "#tags"));
    job.setMapperClass(Tag.class);
    job.setNumReduceTasks(0);
    org.apache.hadoop.mapreduce.lib.input.FileInputFormat.setInputPaths(job, args[0]);
    org.apache.hadoop.mapreduce.lib.output.FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(args[1]));
    System.exit(job.waitForCompletion(false) ? 0 : 1);
  }
}"""


def test_a_task_reads_a_cached_file_logs_and_writes_beside_its_output(tmp_path):
    for name, text in {"Side.java": _SIDE_FILES, "in": "a\n", "list": "tag\n"}.items():
        (tmp_path / name).write_text(text)
    command = [sys.executable, "-m", "mrport", "run", "Side.java", "in", "out", "list", "note"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "out" / "part-m-00000").read_text() == "a\ttag\n"
    assert (tmp_path / "note").read_text() == "forgotten"
    assert "100% %s tag" in done.stderr
    assert "hidden" not in done.stderr


def test_hadoops_streams_have_java_ios_methods(java, tmp_path):
    members = f"""static Configuration conf = new Configuration();
        static FileSystem fs() throws IOException {{ return FileSystem.getLocal(conf); }}
        static Path made() throws IOException {{
            Path path = new Path("{tmp_path}/data");
            try (DataOutputStream out = fs().create(path)) {{ out.write(200); out.writeBytes("ab\\ncd"); out.flush(); }}
            return path;
        }}"""
    java.agree(
        "{ FSDataInputStream in = fs().open(made()); return in.read() + in.readLine() + in.read(new byte[5]); }",
        '{ InputStream in = fs().open(made()); return in.skip(2) + " " + in.read() + in.readAllBytes().length; }',
        "{ try (var in = new Scanner(fs().open(made()))) { return in.nextLine() + in.next(); } }",
        """{ var out = new DataOutputBuffer(); var text = new PrintWriter(out); text.print("ab"); text.flush();
            out.flush(); var in = new DataInputBuffer(); in.reset(out.getData(), out.getLength());
            InputStream bytes = in; int first = in.read() + in.available(); bytes.close(); in.close();
            return first + new BufferedReader(new InputStreamReader(bytes)).readLine() + out.size(); }""",
        """{ var bytes = new ByteArrayOutputStream(); new Text("é").write(new DataOutputStream(bytes));
            var in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()));
            return Text.readString(in); }""",
        "{ DataOutput out = new DataOutputStream(new ByteArrayOutputStream());"
        " return ((DataOutputStream) out).size(); }",
        "{ IOUtils.copyBytes(fs().open(new Path(new File(made().toUri().getPath()).toURI())),"
        " new ByteArrayOutputStream(), conf); return made().toUri().getRawPath(); }",
        '{ IOUtils.copyBytes(new ByteArrayInputStream("ab".getBytes()), System.out, 10, false); return 0; }',
        'new Path(new URI("file:///a%20b")).getName() + new Path("file:/a b").toUri().equals(new URI("file:/a%20b"))',
        members=members,
        imports="org.apache.hadoop.conf.* org.apache.hadoop.io.* org.apache.hadoop.fs.*"
        " org.apache.hadoop.fs.FileSystem",
    )
