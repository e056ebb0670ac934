"""An S3 server on loopback: moto's, or the MinIO program that MRPORT_TEST_MINIO names, which checks signatures."""

import contextlib
import itertools
import os
import socket
import subprocess
import sys
import time
import urllib.request

import attrs
import pytest

KEY, SECRET = "key-of-the-loopback-server", "secret/of+the/loopback-server"
MINIO = os.environ.get("MRPORT_TEST_MINIO")
_MOTO = """
import logging, sys
from moto.core import DEFAULT_ACCOUNT_ID
from moto.s3 import s3_backends
from moto.server import create_backend_app
from werkzeug.serving import run_simple
logging.getLogger("werkzeug").setLevel(logging.ERROR)
s3 = create_backend_app("s3")

def app(request, respond):
    if request["REQUEST_METHOD"] != "FILL":
        return s3(request, respond)
    for key in request["wsgi.input"].read(int(request["CONTENT_LENGTH"])).decode().split():
        s3_backends[DEFAULT_ACCOUNT_ID]["aws"].put_object(request["PATH_INFO"][1:], key, b"")
    respond("200 OK", [])
    return []

run_simple("127.0.0.1", int(sys.argv[1]), app, threaded=True)
"""
_numbers = itertools.count()


@attrs.frozen
class Bucket:
    client: object
    name: str
    endpoint: str

    def __truediv__(self, key):
        return f"s3a://{self.name}/{key}"

    @property
    def settings(self):
        return {"fs.s3a.endpoint": self.endpoint, "fs.s3a.access.key": KEY, "fs.s3a.secret.key": SECRET}

    def put(self, files):
        for key, content in files.items():
            self.client.put_object(Bucket=self.name, Key=key, Body=content)

    def put_many(self, keys):
        """Empty ones. For moto they take one request, to save time."""
        if MINIO:
            return self.put(dict.fromkeys(keys, b""))
        request = urllib.request.Request(f"{self.endpoint}/{self.name}", " ".join(keys).encode(), method="FILL")
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).close()

    def keys(self, prefix=""):
        pages = self.client.get_paginator("list_objects_v2").paginate(Bucket=self.name, Prefix=prefix)
        return [entry["Key"] for page in pages for entry in page.get("Contents", ())]

    def files(self, prefix=""):
        read = lambda key: self.client.get_object(Bucket=self.name, Key=key)["Body"].read()  # noqa: E731
        return {key.removeprefix(prefix): read(key) for key in self.keys(prefix)}

    def uploads(self):
        return [upload["Key"] for upload in self.client.list_multipart_uploads(Bucket=self.name).get("Uploads", ())]


@pytest.fixture(scope="session")
def s3_client(tmp_path_factory, no_real_bucket):
    import botocore.session

    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("s3")
    minio = [
        MINIO,
        "server",
        "--quiet",
        "--address",
        f"127.0.0.1:{port}",
        "--certs-dir",
        folder / "certs",
        folder / "data",
    ]
    quiet = {"MINIO_BROWSER": "off", "MINIO_UPDATE": "off", "MINIO_ROOT_USER": KEY, "MINIO_ROOT_PASSWORD": SECRET}
    command = minio if MINIO else [sys.executable, "-c", _MOTO, str(port)]
    with subprocess.Popen(command, env=os.environ | quiet, stdout=subprocess.DEVNULL) as server:
        try:
            login = {"aws_access_key_id": KEY, "aws_secret_access_key": SECRET}
            client = botocore.session.Session().create_client("s3", endpoint_url=f"http://127.0.0.1:{port}", **login)
            while server.poll() is None:
                with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield client
        finally:
            server.kill()


@pytest.fixture
def bucket(s3_client, monkeypatch):
    """A new one, which the usual AWS variables lead to."""
    made = Bucket(s3_client, f"bucket-{os.getpid()}-{next(_numbers)}", s3_client.meta.endpoint_url)
    s3_client.create_bucket(Bucket=made.name)
    for name, value in (("ENDPOINT_URL", made.endpoint), ("ACCESS_KEY_ID", KEY), ("SECRET_ACCESS_KEY", SECRET)):
        monkeypatch.setenv(f"AWS_{name}", value)
    yield made
    for upload in s3_client.list_multipart_uploads(Bucket=made.name).get("Uploads", ()):  # MinIO lists every bucket's.
        s3_client.abort_multipart_upload(Bucket=made.name, Key=upload["Key"], UploadId=upload["UploadId"])


@pytest.fixture
def requests(monkeypatch):
    """The method and the parameters of each request that this process makes."""
    from mrcore.fs.stores.client import Client

    made, send = [], Client._send
    monkeypatch.setattr(Client, "_send", lambda self, *request: made.append(request) or send(self, *request))
    return made
