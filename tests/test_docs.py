"""Run the examples in the documentation.

Each page runs top to bottom in one scratch folder that holds a copy of examples/.

- A ```python block whose first line is `# NAME.py` is saved under that name. Any other is run as a script.
- In a ```console block, the shell runs each `$ ` line. The lines after it must match what it prints, on
  stdout and stderr together. `...` matches any text; alone on a line, it matches any number of lines.
  A command may fail only where the page shows what it prints.
- A page is skipped from the first command that needs a JDK or Hadoop's jars, if they are missing.
- Blocks in other languages are not run.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PATTERNS = ["README.md", "docs/**/*.md", "examples/README.md", "migration_guide/**/*.md"]
PAGES = sorted(str(page.relative_to(ROOT)) for pattern in PATTERNS for page in ROOT.glob(pattern))

FENCE = re.compile(r"^ *(?P<fence>`{3,})(?P<language>\w*).*\n(?P<body>(?:.*\n)*?) *(?P=fence)`* *$", re.M)
FILE_NAME = re.compile(r"# ([\w./-]+\.py) *\n")
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.M)


def matches(expected, actual):
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else r"(?s:.*?)".join(map(re.escape, line.split("..."))) + "\n"
        for line in tidy(expected)
    )
    return re.fullmatch(pattern, "".join(f"{line}\n" for line in tidy(actual))) is not None


def tidy(text):
    """The lines, without the trailing space that a page cannot show."""
    return [line.rstrip() for line in text.rstrip().splitlines()]


def execute(command, folder):
    path = [sysconfig.get_path("scripts"), str(Path(sys.executable).parent), os.environ["PATH"]]
    environment = {name: value for name, value in os.environ.items() if name != "FORCE_COLOR"}
    # Unbuffered, so that the two streams interleave as they do on a terminal.
    environment |= {"PATH": os.pathsep.join(path), "PYTHONUNBUFFERED": "1", "COLUMNS": "100"}
    return subprocess.run(
        command,
        shell=isinstance(command, str),
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
    )


def run_python(body, folder, place):
    named = FILE_NAME.match(body)
    script = folder / (named[1] if named else "_example.py")
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(body, encoding="utf-8")
    if not named:
        run = execute([sys.executable, script], folder)
        assert run.returncode == 0, f"{place}: the block failed\n{run.stdout}"


def run_console(body, folder, place):
    before, *steps = COMMAND.split(body)
    assert not before.strip(), f"{place}: a console block must start with a `$ ` line"
    for command, expected in zip(steps[::2], steps[1::2], strict=True):
        run = execute(command, folder)
        if "a Java job needs" in run.stdout and "a Java job needs" not in expected:
            pytest.skip(f"{place}: {run.stdout}")
        assert matches(expected, run.stdout), f"{place}: $ {command}\nexpected:\n{expected}\ngot:\n{run.stdout}"
        shown = expected.replace("...", "").strip()
        assert run.returncode == 0 or shown, f"{place}: $ {command}\nexited with {run.returncode}:\n{run.stdout}"


RUNNERS = {"python": run_python, "console": run_console}


def run_page(name, text, folder):
    for block in FENCE.finditer(text):
        if runner := RUNNERS.get(block["language"]):
            line = text.count("\n", 0, block.start()) + 1
            runner(textwrap.dedent(block["body"]), folder, f"{name}:{line}")


@pytest.mark.parametrize("page", PAGES)
def test_page(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    run_page(page, (ROOT / page).read_text(encoding="utf-8"), tmp_path)


@pytest.mark.parametrize(
    ("expected", "actual", "verdict"),
    [
        ("a\n", "a  \n\n", True),
        ("a ... c\n", "a b c\n", True),
        ("a\n...\nd\n", "a\nb\nc\nd\n", True),
        ("a\n...\nd\n", "a\nd\n", True),
        ("...\n", "", True),
        ("a\n", "a\nb\n", False),
        ("a.c\n", "abc\n", False),
        ("...\n17\n", "317\n", False),
        ("", "surprise\n", False),
    ],
)
def test_wildcards(expected, actual, verdict):
    assert matches(expected, actual) is verdict


def test_a_named_block_is_saved_for_later_commands(tmp_path):
    page = "```python\n# hi.py\nopen('ran', 'x')\n```\n```sh\nrm hi.py\n```\n"
    page += "```console\n$ python \\\n hi.py\n```\n"
    run_page("page", page, tmp_path)
    assert (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "block",
    [
        "```python\nraise ValueError\n```",
        "```console\n$ echo a\nb\n```",
        "```console\n$ echo a >&2\n```",
        "```console\n$ echo a; false\n...\n```",
        "```console\necho a\n```",
        "  ```console\n  $ echo a\n  b\n  ```",
    ],
)
def test_a_wrong_example_fails_with_its_place(block, tmp_path):
    with pytest.raises(AssertionError, match="page:3"):
        run_page("page", f"# Title\n\n{block}\n", tmp_path)
