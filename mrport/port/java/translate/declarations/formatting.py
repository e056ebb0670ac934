"""Translated modules as their owner gets them: laid out by ruff, which then has nothing to say about them."""

import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from mrport.port.java.errors import JavaError
from mrport.port.java.translate.declarations.nodes import STAND_IN

_RULES = "E,F,W,I,B,UP,SIM,C4,RUF,PIE,RET"
"""Besides ruff's defaults."""
_FIXED = (
    "I001,F401,F541,FURB105,PIE790,PIE808,PLR1711,RET501,RET502,RET504,RET505,RET506,RET507,RET508,RUF010,"
    "SIM102,SIM103,SIM108,SIM114,SIM300,UP034,UP037"
)
"""Those whose fixes change only the form. Others, such as a dict for a chain of `if`, may change an answer."""
_LONG_LINES = "E501"
_DOCSTRING = re.compile(r'(?s)"""(?:\\.|[^\\])*?"""')
_STAND_IN = re.compile(rf'(?m)^# {re.escape(STAND_IN)}\nclass (\w+):\n    java_name = "(?:.*\.)?(.*)"\n')
_WAIVER = "# The translation keeps the Java's own shape and text, which these rules would change."


def formatted(texts: Mapping[str, str]) -> dict[str, str]:
    """The keys are the names of modules, or the paths of their files."""
    if not texts:
        return {}
    words = {word for text in texts.values() for word in re.findall(r"[\w$]+", _STAND_IN.sub("", _code(text)))}
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        files = {name: root / f"{name.removesuffix('.py')}.py" for name in texts}
        for name, file in files.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(_without_stand_in(texts[name], words).encode())
        left = _lint(root, sorted({str(file.parent) for file in files.values()}))
        for file, codes in left.items():
            file.write_bytes(_waived(file.read_bytes().decode(), codes).encode())
        _ruff(root, "format", "--config", 'format.line-ending = "lf"')
        return {name: file.read_bytes().decode() for name, file in files.items()}


def _code(text: str) -> str:
    return _DOCSTRING.sub("", text, count=1) if text.startswith('"""') else text


def _without_stand_in(text: str, words: set[str]) -> str:
    """The rewrite to the new API may have taken away the only use of such a class."""
    return _STAND_IN.sub(lambda found: found[0] if {found[1], found[2]} & words else "", text)


def _ruff(root: Path, command: str, *options: str) -> str:
    common = ["--isolated", "--no-cache", "--quiet", "--target-version", "py311", "--no-respect-gitignore"]
    words = [sys.executable, "-P", "-m", "ruff", command, *common, *options, "--config", "exclude = []", "."]
    done = subprocess.run(words, cwd=root, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise JavaError(f"ruff could not {command} the translation: {done.stderr.strip()}")
    return done.stdout


def _lint(root: Path, folders: list[str]) -> dict[Path, set[str]]:
    """Fix what is safe to fix, and give the rules that each file still breaks."""
    options = [
        "--fix",
        "--unsafe-fixes",
        "--exit-zero",
        "--extend-select",
        _RULES,
        "--fixable",
        _FIXED,
        "--ignore",
        _LONG_LINES,
    ]
    options += ["--config", "lint.pycodestyle.max-line-length = 120"]  # Some rules speak only if the result would fit.
    said = _ruff(root, "check", *options, "--config", f"src = {json.dumps(folders)}", "--output-format", "json")
    left: dict[Path, set[str]] = defaultdict(set)
    for one in json.loads(said):
        left[Path(one["filename"])].add(one["code"])
    return left


def _waived(text: str, codes: set[str]) -> str:
    """RUF100 would fault the waiver of a rule that its reader has not turned on."""
    waiver = f"\n\n{_WAIVER}\n# ruff: noqa: {', '.join(sorted({*codes, 'RUF100'}))}"
    docstring = _DOCSTRING.match(text)
    end = docstring.end() if docstring else 0
    return text[:end] + waiver + text[end:]
