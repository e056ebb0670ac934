"""The cases of each rule. Run this file to rewrite what they expect."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from ruff.__main__ import find_ruff_bin

from mrport.port import folders, tree
from mrport.verify.compare import compare
from mrport.verify.scratch import Trial
from mrport.verify.sides import open_side
from mrport.verify.verdict import Leeway

HERE = Path(__file__).parent
FILES = sorted((HERE / "cases").glob("*.txt"))


def sections(text, mark):
    pieces = re.split(rf"(?m)^{mark} (.*)\n", text)
    return dict(zip(pieces[1::2], pieces[2::2], strict=True))


def cases_in(file):
    return {
        title: sections(text.rstrip("\n") + "\n", "---") for title, text in sections(file.read_text(), "===").items()
    }


def sources_of(case):
    return {name: text for name, text in case.items() if not name.startswith(("ported ", "refused"))}


def port(case, folder):
    for name, text in {"common.py": (HERE / "cases/common.py").read_text(), **sources_of(case)}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return tree.port(folder)


def outcome(case, result):
    if result.findings:
        return sources_of(case) | {"refused": "".join(f"{finding}\n" for finding in result.findings)}
    changed = [file for file in result.files if file.changed and file.name in case]
    return sources_of(case) | {f"ported {file.name}": file.ported for file in changed}


def new_faults(folder):
    """The kinds of fault that ruff finds in new/ and not in old/."""
    options = [
        "--isolated",
        "--no-cache",
        "--select=F,E501,W293,B007,B018",
        "--ignore=F403,F405",
        "--output-format=concise",
    ]
    report = subprocess.run([find_ruff_bin(), "check", *options], cwd=folder, capture_output=True, text=True).stdout
    old, new = (set(re.findall(rf"(?m)^{side}/(\S+):\d+:\d+: (\S+)", report)) for side in ("old", "new"))
    return new - old


@pytest.mark.parametrize(
    "case", [pytest.param(case, id=f"{file.stem}: {title}") for file in FILES for title, case in cases_in(file).items()]
)
def test_case(case, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    result = port(case, old)
    assert outcome(case, result) == case
    if result.findings:
        return
    folders.write(result, new)
    assert not any(re.search(r"import.*\bmapred\b|from mapred\b|adapters", file.ported) for file in result.files)
    assert not any(file.changed for file in tree.port(new).files)
    assert not new_faults(tmp_path)
    comparison = compare(open_side(old / "job.py"), open_side(new / "job.py"), Trial(str(HERE / "input")), Leeway())
    assert comparison.verdict == "same-bytes", (comparison.reason, comparison.a.failure, comparison.b.failure)
    assert not comparison.printed


def rewrite(file):
    texts = []
    for title, case in cases_in(file).items():
        with tempfile.TemporaryDirectory() as folder:
            parts = outcome(case, port(case, Path(folder)))
        texts.append(f"=== {title}\n" + "".join(f"--- {name}\n{text}" for name, text in parts.items()))
    file.write_text("\n".join(texts))


if __name__ == "__main__":
    for path in sys.argv[1:] or FILES:
        rewrite(Path(path))
