"""FileSystem calls on a bucket."""

import os
import pickle
import random

import pytest

from mrcore.conf import Configuration
from mrcore.errors import FileAlreadyExistsException, FileNotFoundException, UnsupportedOperationException
from mrcore.formats.inputs import INPUT_DIR, list_inputs
from mrcore.fs import FileSystem, FileUtil, FsPermission, Path
from mrcore.fs.stores import s3

ODD = ["a b", "a+b", "100%", "%41", "a#b", "a?versionId=1", "*", "[ab]", "{a,b}", "naïve-日本", "a:b", "a&b=<c>"]


@pytest.fixture
def fs(bucket):
    return FileSystem.get(bucket / "", Configuration())


def names(statuses):
    return [status.get_path().get_name() for status in statuses]


def test_odd_keys_mean_themselves(bucket, fs):
    bucket.put({f"d/{name}": name.encode() for name in ODD})
    assert names(listed := fs.list_status("/d")) == sorted(ODD)
    assert [fs.open(status.get_path()).read().decode() for status in listed] == sorted(ODD)
    assert fs.rename("/d", "/e f+%")
    assert fs.delete("/e f+%/*")
    assert bucket.files("e f+%/") == {name: name.encode() for name in ODD if name != "*"}


def test_folder_markers_are_folders(bucket, fs):
    bucket.put({"d/": b"", "d/empty/": b"", "d/f": b"", "d/old_$folder$": b"", "d/old/g": b"1", "dx": b"2"})
    assert [status.is_directory() for status in fs.list_status("/d")] == [True, False, True]
    assert names(fs.list_files("/d", True)) == ["f", "g"]
    assert fs.list_status("/d/empty") == []
    assert fs.get_content_summary("/d").get_directory_count() == 3
    assert fs.delete("/d", True)
    assert bucket.keys() == ["dx"]


def test_nothing_is_cached_and_a_file_appears_when_it_is_closed(bucket, fs):
    assert fs.glob_status("/d/*") == []
    with fs.create("/d/f") as out:
        out.write_utf("text")
        assert not fs.exists("/d")
    bucket.put({"d/g": b"x"})
    assert names(fs.glob_status("/d/*")) == ["f", "g"]
    assert pickle.loads(pickle.dumps(fs)).open("/d/f").read_utf() == "text"


def test_what_differs_from_a_disk(bucket, fs):
    bucket.put({"a/f": b"1", "b/g": b"2", "c/": b""})
    assert not fs.rename("/a", "/b")
    assert not fs.rename("/a", "/a/below")
    assert not fs.rename("/a", "/b/g/below")
    assert not fs.delete("/", True)
    for refused in (lambda: fs.rename("/a/f", "/b/g"), lambda: fs.create("/a"), lambda: fs.mkdirs("/a/f/x")):
        with pytest.raises(FileAlreadyExistsException):
            refused()
    with pytest.raises(FileNotFoundException):
        fs.rename("/nothing", "/x")
    with pytest.raises(UnsupportedOperationException):
        fs.append("/a/f")
    with pytest.raises(OSError, match="not empty"):
        fs.delete("/a", False)
    assert not fs.create_new_file("/a/f")
    fs.set_permission("/a/f", FsPermission(0o600))
    assert fs.rename("/a", "/c")
    assert fs.rename("/c/f", "/b")
    assert bucket.files() == {"b/f": b"1", "b/g": b"2", "c/": b""}


def test_copies_between_the_disk_and_a_bucket(bucket, fs, tmp_path):
    (tmp_path / "tree/in").mkdir(parents=True)
    (tmp_path / "tree/in/f").write_text("one")
    fs.copy_from_local_file(tmp_path / "tree", "/up")
    FileUtil.copy_merge(fs, "/up/in", fs, "/merged", False)
    FileSystem().copy_to_local_file(f"s3n://{bucket.name}/merged", tmp_path / "down")
    assert (tmp_path / "down").read_text() == "one"
    with pytest.raises(OSError, match="not a local file"):
        os.fspath(Path(bucket / "merged"))


def test_a_large_file_goes_in_parts_and_a_broken_one_not_at_all(bucket, fs, requests, monkeypatch):
    monkeypatch.setattr(s3, "_LARGEST_COPY", 1 << 20)
    monkeypatch.setattr(s3, "_COPIED_PART", 5 << 20)
    data = random.Random(0).randbytes(9 << 20)
    FileUtil.write(fs, "/big", data)
    assert [len(given["Body"]) for method, given in requests if method == "upload_part"] == [8 << 20, 1 << 20]
    with pytest.raises(KeyError), fs.create_binary("/big") as file:
        file.write(b"half")
        raise KeyError
    assert fs.rename("/big", "/moved")
    assert bucket.files() == {"moved": data}
    with fs.open("/moved") as source:
        source.seek(5 << 20)
        assert source.read(10) == data[5 << 20 :][:10]
        bucket.put({"moved": b"another"})
        with pytest.raises(OSError, match="changed while"):
            source.read()


def test_a_long_listing_costs_a_request_a_page(bucket, requests):
    bucket.put_many([f"in/{number:04}" for number in range(1003)])
    conf = Configuration()
    for pattern in ("in", "in/*"):
        requests.clear()
        conf.set(INPUT_DIR, bucket / pattern)
        assert len(list_inputs(conf)) == 1003
        assert len(requests) <= 6
    assert Path(bucket / "in").get_file_system(conf).delete("/in", True)
    assert bucket.keys() == []


def test_a_key_that_no_path_can_name_is_not_passed_over():
    store = s3.S3Store.__new__(s3.S3Store)
    store.root = Path("s3a://bucket/")
    for keys in (["d//f"], ["d/../f"], ["d/f", "d/f/g"]):
        with pytest.raises(OSError, match="Cannot use s3a://bucket/d/"):
            list(store._as_paths("d", [s3.Item(key, size=1) for key in keys]))


def test_a_fork_has_its_own_connection(bucket, fs):
    bucket.put({"f": b"text"})
    opened = fs.open("/f")
    if not (pid := os.fork()):
        try:
            FileUtil.write(fs, "/g", opened.read())
        finally:
            os._exit(0)
    os.waitpid(pid, 0)
    assert opened.read() == fs.open("/g").read() == b"text"


def test_a_mount_wins_over_the_bucket(bucket, tmp_path, monkeypatch):
    bucket.put({"d/logs/f": b"real", "d/other": b"real"})
    (tmp_path / "f").write_text("mounted")
    monkeypatch.setenv("MRPORT_MOUNTS", f"s3://{bucket.name}/d/logs={tmp_path} s3://{bucket.name}/x/one={tmp_path}/one")
    fs = FileSystem.get(bucket / "", Configuration())
    assert [fs.open(status.get_path()).read() for status in fs.list_files("/d", True)] == [b"mounted", b"real"]
    FileUtil.write(fs, "/x/one", "new")
    assert fs.delete("/d", True)
    assert bucket.keys() == ["d/logs/f"]
    assert sorted(os.listdir(tmp_path)) == ["f", "one"]
