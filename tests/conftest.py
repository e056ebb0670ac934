import os
import socket
import sys

import pytest
from hypothesis import HealthCheck, settings

from .buckets import bucket, requests, s3_client  # noqa: F401
from .jvm.twins import java  # noqa: F401

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("thorough", settings.get_profile("seeded"), derandomize=False, max_examples=3000)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def default_engine(monkeypatch):
    for name in ("MRPORT_ENGINE", "MRPORT_MASTER", "MRPORT_WORKERS", "MRPORT_START_METHOD", "MRPORT_TRACEBACK"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def usual_recursion_limit():
    """A translated module may raise it as it loads."""
    limit = sys.getrecursionlimit()
    yield
    sys.setrecursionlimit(limit)


@pytest.fixture(scope="session", autouse=True)
def no_real_bucket():
    """Whatever address a test uses, it has no real keys and no real endpoint."""
    dummies = {
        "AWS_ACCESS_KEY_ID": "dummy-key-of-the-tests",
        "AWS_SECRET_ACCESS_KEY": "dummy-secret-of-the-tests",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    }
    with pytest.MonkeyPatch.context() as patch, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        for name, value in (dummies | {"AWS_ENDPOINT_URL": f"http://127.0.0.1:{deaf.getsockname()[1]}"}).items():
            patch.setenv(name, value)
        yield
