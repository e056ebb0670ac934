import importlib
import os
from pathlib import Path

import pytest

import mrcore


@pytest.mark.skipif("MRPORT_EXPECTED_BUILD" not in os.environ, reason="either build may be installed")
def test_the_build_is_the_one_that_was_asked_for():
    """A module that fails to compile falls back silently, so CI says which build it means to test."""
    root = Path(mrcore.__file__).parent
    headers = "native", "construction"
    hot = [pxd.relative_to(root.parent).with_suffix("") for pxd in root.rglob("*.pxd") if pxd.stem not in headers]
    plain = {importlib.import_module(".".join(path.parts)).__file__.endswith(".py") for path in hot}
    assert plain == {os.environ["MRPORT_EXPECTED_BUILD"] == "plain"}
