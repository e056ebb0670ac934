"""The rewrite to the new API sees through the shapes that the translator writes."""

import subprocess
import sys
from pathlib import Path

import pytest

from mrport.port.java import Program, Tree
from mrport.port.java.translate.porting import translated

UPGRADE = Path(__file__).parents[1] / "upgrade"
JOB = """import java.io.*; import java.util.*; import org.apache.hadoop.fs.*; import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.*; import org.apache.hadoop.mapred.*;
public class A {{ {members}
  public static class M extends MapReduceBase implements Mapper<Text, Text, Text, Text> {{
    JobConf conf; int seen;
    public void configure(JobConf conf) {{ this.conf = conf; }}
    public void map(Text key, Text value, OutputCollector<Text, Text> out, Reporter r) throws IOException {{
      out.collect(key, new Text("" + {said})); }} }}
  public static class R extends MapReduceBase implements Reducer<Text, Text, Text, Text> {{
    public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter r)
        throws IOException {{ {before} while (values.hasNext()) out.collect(key, values.next()); }} }}
  static JobConf job(String[] args) {{
    JobConf job = Kit.job(args); job.setMapperClass(M.class); job.setReducerClass(R.class); return job; }}
  public static void main(String[] args) throws Exception {{ JobConf job = job(args); {driver} }} }}"""
RUN = "JobClient.runJob(job);"
SECOND = """JobConf next = job(args); FileInputFormat.setInputPaths(next, "first"); JobClient.runJob(next);"""
FIRST = 'FileOutputFormat.setOutputPath(job, new Path("first"));'
FILE_NAME = 'new File(conf.get("map.input.file")).getName()'
SAME = {
    "part name in a record": {"said": 'String.format("%s", "part-00000").trim()'},
    "part name from a builder": {
        "driver": RUN + 'Kit.say(args, new File(new StringBuilder("out/part").append("-00000").toString()).exists());'
    },
    "part name in the next job": {"said": FILE_NAME, "driver": FIRST + RUN + SECOND},
    "key with a shared prefix": {
        "members": 'static final String SPLIT = "mapreduce.input.fileinputformat.split.";',
        "said": "seen++",
        "driver": f'job.setLong(SPLIT + "maxsize", 10); {RUN}',
    },
    "settings file named at run time": {
        "driver": """File file = new File("extra.xml");
          try (Writer text = new FileWriter(file)) {
            text.write("<configuration><property><name>k</name><value>v</value></property></configuration>"); }
          JobConf extra = new JobConf(file.toURI().toString()); job.set("k", extra.get("k"));"""
        + RUN,
        "said": 'conf.get("k").length()',
    },
    "logged name of a library class": {
        "members": "static Class<? extends InputFormat> format = KeyValueTextInputFormat.class;",
        "driver": 'org.apache.log4j.Logger.getLogger("a").info("Reading by " + format.getName());' + RUN,
    },
    "second constructor": {
        "members": "static class D { JobConf j; D(JobConf j) { this.j = j; } D(JobConf j, int n) { this(j); } }",
        "driver": "JobClient.runJob(new D(job, 1).j);",
    },
    "lazy static": {
        "members": 'static class H { static JobConf J = new JobConf(); static { J.setJobName("x"); } }',
        "driver": f"job.setJobName(H.J.getJobName()); {RUN}",
    },
    "cluster": {
        "driver": """ClusterStatus status = new JobClient(job).getClusterStatus();
          job.setNumReduceTasks(status.getMaxReduceTasks() + 1);"""
        + RUN
    },
    "task that is its own driver": {
        "members": """public static class T extends M implements org.apache.hadoop.util.Tool {
          public void setConf(org.apache.hadoop.conf.Configuration c) {}
          public org.apache.hadoop.conf.Configuration getConf() { return null; }
          public int run(String[] args) throws IOException {
            JobConf job = job(args); job.setMapperClass(getClass()); JobClient.runJob(job); return 0; } }""",
        "driver": "org.apache.hadoop.util.ToolRunner.run(new T(), args);",
    },
    "key changed after its values": {
        "before": """try { while (values.hasNext()) for (byte b : values.next().copyBytes()) if (b > 9) break;
          key.set(key + "!"); out.collect(key, key); } finally { r.progress(); }"""
    },
    "job asked for again": {
        "driver": """JobClient client = new JobClient(job); RunningJob running = null;
          try { running = client.submitJob(job); JobID id = running.getID();
            while (!running.isComplete()) { Thread.sleep(10); running = client.getJob(id); }
          } finally { client.close(); }"""
    },
    "client": {
        "driver": """JobClient.setTaskOutputFilter(job, JobClient.TaskStatusFilter.ALL);
          try (JobClient client = new JobClient(job)) { client.monitorAndPrintJob(job, client.submitJob(job)); }"""
    },
}
REFUSED = {
    "cast key": ({"before": 'Object o = key; ((Text) o).set("z");'}, "changes the key"),
    "key in a map": (
        {"before": 'Map<String, Text> m = new TreeMap<>(); m.put("k", key); m.get("k").set("z");'},
        "changes the key",
    ),
    "formatted key": ({"said": 'conf.get(String.format("map.input.%s", "file"))'}, "start like this"),
    "hidden part name and a job in the background": (
        SAME["part name in a record"] | {"driver": "new JobClient(job).submitJob(job).waitForCompletion();"},
        "may name an output file",
    ),
    "part name after a job in the background": (
        {"said": FILE_NAME, "driver": FIRST + "new JobClient(job).submitJob(job).waitForCompletion();" + SECOND},
        "part-r-00000",
    ),
}


def source(members="", said="value", before="", driver=RUN):
    return JOB.format(members=members, said=said, before=before, driver=driver)


def program(folder, java, name="A"):
    (folder / f"{name}.java").write_text(java)
    (folder / "Kit.java").write_bytes((UPGRADE / "Kit.java").read_bytes())
    return Program.reached_from(Tree(folder / f"{name}.java").units)


def answer(folder, job, keep_api):
    result = translated(job, keep_api)
    assert not result.findings
    folder.mkdir()
    for name, text in result.texts.items():
        (folder / f"{name}.py").write_text(text)
    command = [sys.executable, f"{next(iter(result.texts))}.py", UPGRADE / "input", "out", "work"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return {path.name.replace("part-r-", "part-"): path.read_bytes() for path in (folder / "out").iterdir()}


def assert_same(folder, job):
    old = answer(folder / "old", job, keep_api=True)
    assert any(old.values())
    assert answer(folder / "new", job, keep_api=False) == old


@pytest.mark.parametrize("name", SAME)
def test_same_answer(tmp_path, name):
    assert_same(tmp_path, program(tmp_path, source(**SAME[name])))


@pytest.mark.parametrize("name", ["ListsParts", "OwnFormats", "SideOutputs", "Threads"])
def test_the_upgraders_jobs(tmp_path, name):
    assert_same(tmp_path, program(tmp_path, (UPGRADE / "jobs" / f"{name}.java").read_text(), name))


@pytest.mark.parametrize("name", REFUSED)
def test_refused(tmp_path, name):
    parts, said = REFUSED[name]
    assert any(said in finding.reason for finding in translated(program(tmp_path, source(**parts))).findings)


def test_a_plain_job_gets_the_new_names_and_types(tmp_path):
    text = translated(program(tmp_path, source(said=FILE_NAME))).texts["a"]
    assert "values: Values[Text]" in text
    assert "rename" not in text
