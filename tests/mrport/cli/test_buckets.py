"""The commands, with input and saved output in a bucket."""

import gzip
import json
from pathlib import Path

from mrport.verify.check.constants import gather

from ...buckets import KEY, SECRET

WORDS = Path(__file__).resolve().parents[3] / "examples/word_count"
JOB = """
import sys
from mapreduce import *

class Lines(Mapper):
    def map(self, key, value, context):
        context.write(value, {answer})

options = GenericOptionsParser(sys.argv[1:])
conf, (source, target) = options.get_configuration(), options.get_remaining_args()
conf.set("fs.s3a.session.token", "written-into-the-job")
FileSystem.get("{root}", conf).delete(Path("{root}in"), True)
job = Job.get_instance(conf)
job.set_mapper_class(Lines)
job.set_num_reduce_tasks(0)
FileInputFormat.add_input_path(job, source)
FileOutputFormat.set_output_path(job, target)
sys.exit(not job.wait_for_completion(False))
"""


def test_translated_java_and_cat(bucket, mrport):
    bucket.put({"in/a.gz": gzip.compress(b"b a b\n")})
    done = mrport("run", WORDS / "java/OldApi.java", bucket / "in", bucket / "out")
    assert done.returncode == 0, done.stderr
    assert mrport("cat", bucket / "out", bucket / "in/*").stdout == "a\t1\nb\t2\nb a b\n"


def test_a_query(bucket, mrport):
    bucket.put({"in/a": b"b a b\n"})
    done = mrport("run", WORDS / "query.hql", bucket / "in", bucket / "out")
    assert done.returncode == 0, done.stderr
    assert (list(bucket.files("out/").values()), bucket.uploads()) == ([b"", b"a\t1\nb\t2\n"], [])


def test_compare_reads_a_bucket_and_its_sides_cannot_change_it(bucket, mrport, tmp_path):
    bucket.put(files := {"in/a.txt": b"one\n", "in/b": b"two\n", "saved/_SUCCESS": b"", "saved/part-m-00000": b"one\n"})
    (tmp_path / "job.py").write_text(JOB.format(root=bucket / "", answer=None))
    settings = [f"-D{name}={value}" for name, value in bucket.settings.items()]
    words = ["--input", bucket / "in/*.txt", "--json", "--html", "page.html", "--", *settings, "{in}", "{out}"]
    done = mrport("compare", "job.py", f"s3://{KEY}:{SECRET}@{bucket.name}/saved", *words, AWS_SECRET_ACCESS_KEY="")
    assert json.loads(done.stdout)["verdict"] == "same-bytes", done.stderr
    assert bucket.files() == files
    page = (tmp_path / "page.html").read_text()
    assert f"@{bucket.name}/saved" in page
    assert not any(secret in page for secret in (KEY, SECRET, "written-into-the-job"))


def test_a_finding_holds_no_credentials(bucket, mrport, tmp_path):
    bucket.put({"in/a": b"one\n"})
    (tmp_path / "a.py").write_text(JOB.format(root=bucket / "", answer=None))
    (tmp_path / "b.py").write_text(JOB.format(root=bucket / "", answer="int(conf['fs.s3a.secret.key'])"))
    words = ["--input", bucket / "in", "--max-inputs", 1, "--", "-D", f"fs.s3a.secret.key={SECRET}"]
    done = mrport(
        "check", "a.py", "b.py", *words, "-Dfs.s3a.access.key=" + KEY, "{in}", "{out}", AWS_SECRET_ACCESS_KEY=""
    )
    shown = done.stdout + done.stderr
    assert "ValueError" in shown
    assert not any(secret in shown for secret in (KEY, SECRET))


def test_credentials_are_not_among_the_constants_that_check_tries(tmp_path):
    source = 'SECRET = "hush0000hush0000"; conf.set("fs.s3a.access.key", "hush1111"); Path("s3://a:hush@b"), "kept"'
    (tmp_path / "job.py").write_text(source)
    texts = gather([tmp_path / "job.py"], ["-Dfs.s3a.session.token=hush"]).texts
    assert "kept" in texts
    assert "hush" not in " ".join(texts)
