"""Jobs that read and write a store."""

import io
import os
import signal
import time
import zipfile

import fsspec
import pytest
from fsspec.implementations.local import LocalFileSystem

import mapred
from mapreduce import (
    Configuration,
    FileInputFormat,
    FileOutputCommitter,
    FileOutputFormat,
    InputSampler,
    Job,
    KeyValueTextInputFormat,
    Mapper,
    MultipleOutputs,
    Path,
    Reducer,
    SequenceFileInputFormat,
    SequenceFileOutputFormat,
    Text,
    TextOutputFormat,
    TotalOrderPartitioner,
)
from mrcore.fs import FileUtil
from mrcore.fs.stores.s3 import S3Store
from mrcore.task.uploads import Claim

LINES = b"a\t1\nb\t2\nc\t3\nd\t4\n"


def define(source, target, reducer=Reducer, reducers=2, settings=()):
    conf = Configuration()
    for name, value in dict(settings).items():
        conf.set(name, str(value))
    job = Job.get_instance(conf)
    job.set_input_format_class(KeyValueTextInputFormat)
    job.set_reducer_class(reducer)
    job.set_num_reduce_tasks(reducers)
    job.set_output_key_class(Text)
    job.set_output_value_class(Text)
    FileInputFormat.add_input_path(job, source)
    FileOutputFormat.set_output_path(job, target)
    return job


def run(*arguments, **named):
    job = define(*arguments, **named)
    job.wait_for_completion(False)
    return job


def on_disk(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").write_bytes(LINES)


class Spreading(Reducer):
    def setup(self, context):
        self.outputs, conf = MultipleOutputs(context), context.get_configuration()
        with open("tag") as tag, open("box/inner") as inner:
            self.suffix = tag.read() + inner.read()
        note = FileOutputFormat.get_output_path(context) / f"note-{conf.get('mapreduce.task.partition')}"
        note.get_file_system(conf).create(note).write(b"never closed")

    def reduce(self, key, values, context):
        context.write(key, Text(self.suffix))
        self.outputs.write(key, next(iter(values)), f"by key/{key}+%")


@pytest.mark.parametrize("engine", ["fork", "spawn", "inline"])
def test_a_job_gives_what_it_gives_on_a_disk(bucket, tmp_path, engine):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as box:
        box.writestr("inner", "!")
    files = {"in": LINES, "tag": b"tagged", "box.zip": archive.getvalue()}
    bucket.put(files)
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    jobs = []
    for root, how in ((f"{tmp_path}/", "fork"), (bucket / "", engine)):
        settings = {"mrport.engine" if how == "inline" else "mrport.start.method": how}
        jobs.append(job := define(f"{root}in", f"{root}out", Spreading, settings=settings))
        job.add_cache_file(f"{root}tag")
        job.add_cache_archive(f"{root}box.zip#box")
        assert job.wait_for_completion(False)
    assert bucket.files("out/") == on_disk(tmp_path / "out")
    assert len(bucket.keys("out/")) == 9
    assert jobs[0].get_counters().totals() == jobs[1].get_counters().totals()
    assert not bucket.uploads()


def test_splits_fetch_little_more_than_themselves_and_success_comes_last(bucket, requests):
    data = b"".join(b"%07d\t%s\n" % (number, b"x" * 991) for number in range(9000))
    bucket.put({"in": data})
    settings = {"mrport.engine": "inline", FileInputFormat.SPLIT_MAXSIZE: 3_000_000}
    assert run(bucket / "in", bucket / "out", reducers=0, settings=settings).is_successful()
    spans = [
        given["Range"][6:].split("-") for method, given in requests if given.get("Key") == "in" and "Range" in given
    ]
    assert len(spans) <= 6
    assert sum(int(last) + 1 - int(first) for first, last in spans) < 1.07 * len(data)
    assert (requests[-1][0], requests[-1][1]["Key"]) == ("put_object", "out/_SUCCESS")
    assert b"".join(bucket.files("out/").values()) == data


def test_the_default_file_system_a_partition_file_and_sequence_files(bucket):
    bucket.put({"in": LINES})
    settings = {"fs.defaultFS": bucket / "", "mrport.engine": "inline"}
    first = define("/in", "/middle", settings=settings)
    first.set_output_format_class(SequenceFileOutputFormat)
    assert first.wait_for_completion(False)
    second = define("/middle", "/out", settings=settings)
    second.set_input_format_class(SequenceFileInputFormat)
    second.set_partitioner_class(TotalOrderPartitioner)
    TotalOrderPartitioner.set_partition_file(second.get_configuration(), Path("/cuts"))
    InputSampler.write_partition_file(second, InputSampler.SplitSampler(10))
    assert second.wait_for_completion(False)
    assert bucket.keys("cuts")
    assert list(bucket.files("out/").values()) == [b"", LINES[:8], LINES[8:]]


def test_the_old_api_with_keys_in_its_settings(bucket, monkeypatch):
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    job = mapred.JobConf()
    for name, value in bucket.settings.items():
        job.set(name, value)
    mapred.FileInputFormat.add_input_path(job, "in")
    mapred.FileOutputFormat.set_output_path(job, f"s3n://{bucket.name}/out")
    mapred.JobClient.run_job(job)
    assert bucket.keys() == ["out/_SUCCESS", "out/part-00000"]


class Second(Reducer):
    """With one worker, the first reducer's file has been sent by the time that the second starts."""

    def setup(self, context):
        conf = context.get_configuration()
        if conf.get_int("mapreduce.task.partition", 0) == 1:
            match conf.get("deed"):
                case "raise":
                    raise ValueError(f"with {os.environ['AWS_SECRET_ACCESS_KEY']}")
                case "kill the coordinator":
                    os.kill(os.getppid(), signal.SIGKILL)
                    os._exit(1)
            open("waiting", "x").close()
            while not os.path.exists("go"):
                time.sleep(0.01)


def waiting_job(target):
    job = define("in", target, Second, settings={"mrport.workers": 1})
    job.submit()
    while not (os.path.exists("waiting") or job.is_complete()):
        time.sleep(0.01)
    return job


@pytest.mark.parametrize("deed", ["raise", "kill the coordinator", "stop"])
def test_a_job_that_does_not_succeed_leaves_nothing(bucket, deed):
    bucket.client.create_multipart_upload(Bucket=bucket.name, Key="out/the-user's")
    if deed == "stop":
        job = waiting_job(bucket / "out")
        assert "out/part-r-00000" in bucket.uploads()
        assert not bucket.keys("out/part")
        job.kill_job()
    else:
        job = run("in", bucket / "out", Second, settings={"deed": deed, "mrport.workers": 1})
    assert not job.is_successful()
    assert os.environ["AWS_SECRET_ACCESS_KEY"] not in job.get_failure_info()
    assert (bucket.keys(), bucket.uploads()) == ([], ["out/the-user's"])


def test_an_output_that_exists_or_appears_is_refused_and_kept(bucket, tmp_path):
    job = waiting_job(bucket / "out")
    with pytest.raises(OSError, match="already exists"):
        run("in", bucket / "out")
    with (
        pytest.raises(OSError, match="another job"),
        Claim(Path(bucket / "out"), Configuration(), "x", False).staging("."),
    ):
        pass
    bucket.put({"out/part-r-00000": b"the user's"})
    (tmp_path / "go").touch()
    assert not job.wait_for_completion(False)
    assert "something else made it" in job.get_failure_info()
    assert (bucket.files(), bucket.uploads()) == ({"out/part-r-00000": b"the user's"}, [])


@pytest.mark.parametrize("dies", [False, True])
def test_a_commit_that_breaks_off_is_taken_back(bucket, monkeypatch, dies):
    release = S3Store.release

    def break_off(self, files, replace):
        release(self, files[:1], replace=replace)
        self.put("out/theirs", io.BytesIO(b"kept"))
        if dies:
            os._exit(1)
        raise OSError("the store has gone")

    monkeypatch.setattr(S3Store, "release", break_off)
    assert not run("in", bucket / "out").is_successful()
    assert (bucket.files(), bucket.uploads()) == ({"out/theirs": b"kept"}, [])


def test_deleting_what_a_killed_job_left_aborts_its_uploads(bucket):
    claim = Claim(Path(bucket / "out"), conf := Configuration(), "token", False)
    claim.store.hold({"out/part": "in"}, claim.tickets, claim.token, lambda: None)
    assert claim.output.get_file_system(conf).delete(claim.output, True)
    assert (bucket.keys(), bucket.uploads()) == ([], [])


def test_only_one_attempt_counts(bucket, monkeypatch):
    hold = S3Store.hold

    def die_once(*arguments):
        held = hold(*arguments)
        if not os.path.exists("died"):
            open("died", "x").close()
            os._exit(1)
        return held

    class Signing(Mapper):
        def cleanup(self, context):
            context.write(Text("attempt"), Text(str(context.get_task_attempt_id().get_id())))

    monkeypatch.setattr(S3Store, "hold", die_once)
    job = define("in", bucket / "out", reducers=0)
    job.set_mapper_class(Signing)
    assert job.wait_for_completion(False)
    assert (bucket.files("out/"), bucket.uploads()) == ({"_SUCCESS": b"", "part-m-00000": LINES + b"attempt\t1\n"}, [])


class Renaming(FileOutputCommitter):
    def setup_job(self, context):
        self.fs = self.get_output_path().get_file_system(context.get_configuration())
        FileUtil.write(self.fs, self.get_output_path() / "_schema", "text")

    def commit_job(self, context):
        super().commit_job(context)
        assert self.fs.rename(self.get_output_path() / "part-r-00000", self.get_output_path() / "all")
        assert not context.get_configuration().get("fails")


class WithCommitter(TextOutputFormat):
    def get_output_committer(self, context):
        return Renaming(FileOutputFormat.get_output_path(context), context)


@pytest.mark.parametrize("fails", ["", "yes"])
def test_a_committer_of_the_jobs_own(bucket, fails):
    job = define("in", bucket / "out", reducers=1, settings={"fails": fails})
    job.set_output_format_class(WithCommitter)
    assert job.wait_for_completion(False) == (not fails)
    assert bucket.files("out/") == ({} if fails else {"_SUCCESS": b"", "_schema": b"text", "all": LINES})


def test_a_format_that_waives_the_check_adds_to_a_folder(bucket):
    class Adding(TextOutputFormat):
        def check_output_specs(self, context):
            pass

    bucket.put({"out/old": b"kept", "out/part-r-00000": b"replaced", "out/_SUCCESS": b""})
    job = define("in", bucket / "out", reducers=1)
    job.set_output_format_class(Adding)
    assert job.wait_for_completion(False)
    assert bucket.files("out/") == {"_SUCCESS": b"", "old": b"kept", "part-r-00000": LINES}


class Imitation(LocalFileSystem):
    """A file system with hosts and real folders, which is kept in the working folder."""

    protocol = "imitation"

    @classmethod
    def _strip_protocol(cls, path):
        return super()._strip_protocol(path.replace("imitation://host", os.getcwd()))


def test_another_of_fsspecs_schemes(tmp_path, monkeypatch):
    monkeypatch.setattr("mrcore.fs.stores._opened", {})
    fsspec.register_implementation("imitation", Imitation, clobber=True)
    assert run("in", "expected").is_successful()
    assert run("imitation://host/i*", "imitation://host/out [1]").is_successful()
    assert on_disk(tmp_path / "out [1]") == on_disk(tmp_path / "expected")
    assert not run("in", "imitation://host/failed", Second, settings={"deed": "raise"}).is_successful()
    assert sorted(os.listdir(tmp_path)) == ["expected", "in", "out [1]"]
    assert len(os.listdir(tmp_path / "out [1]")) == 3
