import pytest
from hypothesis import HealthCheck, settings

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
