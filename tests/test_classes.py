import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
CENSUS = ROOT.parent / "shared/java-census.md"
script = runpy.run_path(str(ROOT / "scripts/list_classes.py"))


@pytest.mark.parametrize("name", ["list_classes.py", "list_java_classes.py"])
def test_the_page_is_current(name):
    writer = runpy.run_path(str(ROOT / "scripts" / name))
    assert writer["PAGE"].read_text() == writer["page"](), f"run: python scripts/{name}"


@pytest.mark.skipif(not CENSUS.exists(), reason="the survey of public jobs is not beside the checkout")
def test_the_classes_that_public_jobs_use_are_supported():
    tiers = re.findall(r"^(?:\*\*.*(?<!JDK):\*\*|Outside the tiers.*?:) ([^;\n]*)", CENSUS.read_text(), re.MULTILINE)
    names = set(re.findall(r"(?:(old|new)\.)?([A-Z][\w.]*\w)", re.sub(r"\(.*?\)", "", " ".join(tiers))))
    names -= {("", "Calendar"), ("", "Properties")}  # The JDK's.
    assert len(names) > 95
    homes = {"old": "mapred", "new": "mapreduce", "": "io"}
    assert [name for api, name in names if not script["is_supported"](homes[api], name)] == []
    assert [name for _, name in names if not re.search(rf"[`.]{name}`", script["page"]())] == []
