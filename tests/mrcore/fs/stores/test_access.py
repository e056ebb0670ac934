"""Credentials, and what errors say."""

import io
import os
import subprocess
import sys

import pytest
from botocore.exceptions import ClientError

from mrcore import cache
from mrcore.conf import Configuration
from mrcore.errors import format_exception
from mrcore.fs import URI, FileSystem, Path
from mrcore.fs.stores import client, settings
from mrcore.redaction import masked

from ....buckets import KEY, MINIO, SECRET


def conf_of(values):
    conf = Configuration()
    for name, value in values.items():
        conf.set(name, value)
    return conf


@pytest.fixture
def no_variables(bucket, monkeypatch):
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")


@pytest.mark.parametrize(
    ("address", "values"),
    [
        ("s3a://{bucket}/f", {"fs.s3a.access.key": KEY, "fs.s3a.secret.key": SECRET}),
        ("s3n://{bucket}/f", {"fs.s3n.awsAccessKeyId": KEY, "fs.s3n.awsSecretAccessKey": SECRET}),
        (f"s3://{KEY}:{SECRET}@{{bucket}}/f", {}),
    ],
)
def test_ways_to_give_keys(bucket, no_variables, address, values):
    bucket.put({"f": b"text"})
    path = Path(address.format(bucket=bucket.name))
    assert path.get_file_system(conf_of(values)).open(path).read() == b"text"
    assert path.get_file_system(Configuration()).exists(path)


def test_what_the_keys_mean():
    values = {
        "fs.s3a.access.key": "general",
        "fs.s3a.secret.key": "general-secret",
        "fs.s3a.session.token": "general-token",
        "fs.s3a.endpoint": "store.invalid:9000",
        "spark.hadoop.fs.s3a.path.style.access": "true",
        "fs.s3a.bucket.own.access.key": "own",
        "fs.s3a.bucket.own.secret.key": "own-secret",
        "fs.s3a.bucket.own.endpoint.region": "eu-west-1",
        "fs.s3a.bucket.own.encryption.algorithm": "AES256",
        "fs.s3a.bucket.open.aws.credentials.provider": "org.apache.hadoop.fs.s3a.AnonymousAWSCredentialsProvider",
    }
    usual, own, public = (settings.access_to(Path(f"s3a://{name}/"), conf_of(values)) for name in ("b", "own", "open"))
    assert usual.login == ("general", "general-secret", "general-token")
    assert (usual.endpoint, usual.path_style, usual.anonymous) == ("https://store.invalid:9000", True, False)
    assert (own.login, own.region) == (("own", "own-secret", ""), "eu-west-1")
    assert own.new_objects == (("ServerSideEncryption", "AES256"),)
    assert public.options()["anon"]
    assert "secret" not in repr(usual)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"fs.s3a.access.key": "k"}, "fs.s3a.access.key is set, but fs.s3a.secret.key is not"),
        ({"fs.s3a.encryption.algorithm": "SSE-C"}, "with SSE-C encryption"),
    ],
)
def test_unusable_settings(values, message):
    with pytest.raises(OSError, match=message):
        FileSystem.get("s3a://unusable/", conf_of(values))


def test_errors_name_the_cause_and_the_place(bucket, monkeypatch):
    with pytest.raises(OSError, match=r"s3a://absent/f: there is no such bucket"):
        FileSystem().exists("s3a://absent/f")
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    with pytest.raises(OSError, match=f"{bucket / 'f'}: no credentials were found"):
        FileSystem().exists(bucket / "f")
    monkeypatch.setitem(sys.modules, "s3fs", None)
    with pytest.raises(OSError, match="install mrport with its `s3` extra"):
        FileSystem().exists(bucket / "f")


def test_another_scheme_is_not_sent_to_the_s3_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "fsspec", None)
    with pytest.raises(OSError, match="needs fsspec: install that, and its package for this scheme"):
        FileSystem().exists("hdfs://namenode.invalid/f")


def test_an_endpoint_that_never_answered_is_not_waited_for(requests):
    with pytest.raises(OSError, match=f"s3a://deaf/f: {os.environ['AWS_ENDPOINT_URL']} cannot be reached"):
        FileSystem().exists("s3a://deaf/f")
    assert len(requests) <= 2


def test_a_busy_store_is_tried_again_and_a_denial_is_not(bucket, monkeypatch):
    answers, send = [("SlowDown", 503), ("InternalError", 500), ("AccessDenied", 403)], client.Client._send

    def refuse(self, *request):
        if not answers:
            return send(self, *request)
        code, status = answers.pop(0)
        raise ClientError({"Error": {"Code": code}, "ResponseMetadata": {"HTTPStatusCode": status}}, "request")

    monkeypatch.setattr(client.Client, "_send", refuse)
    monkeypatch.setattr(client, "_FIRST_WAIT_SECONDS", 0)
    with pytest.raises(OSError, match=f"{bucket / 'd'}: access is denied"):
        FileSystem().list_status(bucket / "d")


@pytest.mark.skipif(not MINIO, reason="moto does not check signatures")
@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"fs.s3a.secret.key": "a-mistaken-secret"}, "the secret key is wrong"),
        ({"fs.s3a.access.key": "a-mistaken-key"}, "the access key is not known"),
        ({"fs.s3a.aws.credentials.provider": "AnonymousAWSCredentialsProvider"}, "access is denied"),
    ],
)
def test_wrong_keys(bucket, values, message):
    with pytest.raises(OSError, match=message) as caught:
        FileSystem.get(bucket / "", conf_of(bucket.settings | values)).exists("/f")
    assert "mistaken" not in format_exception(caught.value)


def test_a_job_that_logs_everything_logs_no_keys(bucket, caplog):
    with caplog.at_level("DEBUG"):
        assert not FileSystem().exists(bucket / "f")
    assert KEY not in caplog.text


def test_no_path_shows_its_login():
    address, conf = "s3a://ID:ab/c%2Fd@shown/a@b", Configuration()
    cache.FILES.add(conf, address)
    paths = Path(address), Path(URI(address)), Path(address[:-4], "a@b"), Path("s3a", "ID:ab/c/d@shown", "/a@b")
    assert {*map(str, paths), conf.get(cache.FILES.listed)} == {"s3a://shown/a@b"}
    assert settings.access_to(Path("s3a://shown/"), conf).login == ("ID", "ab/c/d", "")


@pytest.mark.parametrize(
    "text",
    [
        "-Dfs.s3a.secret.key=hush",
        "fs.s3a.bucket.a.b.session.token=hush more",
        'conf.set("fs.s3n.awsSecretAccessKey", "hush")',
        "os.environ['AWS_SECRET_ACCESS_KEY'] = 'hush'",
        "<name>fs.s3a.access.key</name>\n<value>hush</value>",
        "in s3n://hush:hush/hush@bucket/x",
    ],
)
def test_masking(text):
    assert "hush" not in masked(text)
    assert masked("s3a://bucket/a:b@c fs.s3a.endpoint=x") == "s3a://bucket/a:b@c fs.s3a.endpoint=x"


def test_a_printed_configuration(capsys):
    conf, saved = conf_of({"fs.s3a.secret.key": "hush", "in": "s3a://id:hush@b/x"}), io.StringIO()
    print(conf, repr(conf))
    conf.write_xml(sys.stdout)
    Configuration.dump_configuration(conf, sys.stdout)
    assert "hush" not in capsys.readouterr().out
    conf.write_xml(saved)
    assert "<value>hush</value>" in saved.getvalue()


def test_a_local_job_loads_none_of_it(tmp_path):
    (tmp_path / "in").write_text("a\n")
    script = """if True:
        import sys
        from mapreduce import *
        job = Job.get_instance(Configuration())
        job.get_configuration().set("mrport.engine", "inline")
        FileInputFormat.add_input_path(job, "in")
        FileOutputFormat.set_output_path(job, "out")
        assert job.wait_for_completion(False)
        assert not {"fsspec", "s3fs", "asyncio", "mrcore.fs.stores"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
