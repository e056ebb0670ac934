"""Translated modules as their owner gets them: laid out by ruff, which then has nothing to say about them."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from mrport.port.java.errors import JavaError
from mrport.port.java.translate.declarations import trimming

_RULES = "E,F,W,I,B,UP,SIM,C4,RUF,PIE,RET"
"""Besides ruff's defaults."""
_FIXED = (
    "I001,F401,F541,FURB105,PIE790,PIE808,PLR1711,PYI059,RET501,RET502,RET504,RET505,RET506,RET507,RET508,RUF010,"
    "SIM102,SIM103,SIM108,SIM114,SIM300,UP034,UP037"
)
"""Those whose fixes change only the form. Others, such as a dict for a chain of `if`, may change an answer."""
_LONG_LINES = "E501"
_NESTED_IFS = "SIM102"
_WIDTH, _WIDEST = 120, 320  # Some rules speak, or offer their fix, only if the result would fit.


def formatted(texts: Mapping[str, str]) -> dict[str, str]:
    """The keys are the names of modules, or the paths of their files."""
    if not texts:
        return {}
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        files = {name: root / f"{name.removesuffix('.py')}.py" for name in texts}
        for name, text in trimming.trimmed(texts).items():
            files[name].parent.mkdir(parents=True, exist_ok=True)
            files[name].write_bytes(text.encode())
        sources = ["--config", f"src = {json.dumps(sorted({str(file.parent) for file in files.values()}))}"]
        left = _fix(root, _WIDTH, *sources, "--extend-select", _RULES, "--fixable", _FIXED, "--ignore", _LONG_LINES)
        if _NESTED_IFS in left:
            _fix(root, _WIDEST, "--select", _NESTED_IFS)
        _ruff(root, "format", "--config", 'format.line-ending = "lf"')
        if left:  # What remains is the Java's own shape or text. Only a default rule needs a waiver, on its line.
            _ruff(root, "check", *sources, "--add-noqa")
        siblings = {file.stem for file in files.values()}
        return {name: trimming.siblings_apart(file.read_bytes().decode(), siblings) for name, file in files.items()}


def _ruff(root: Path, command: str, *options: str) -> str:
    common = ["--isolated", "--no-cache", "--quiet", "--target-version", "py311", "--no-respect-gitignore"]
    words = [sys.executable, "-P", "-m", "ruff", command, *common, *options, "--config", "exclude = []", "."]
    done = subprocess.run(words, cwd=root, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise JavaError(f"ruff could not {command} the translation: {done.stderr.strip()}")
    return done.stdout


def _fix(root: Path, width: int, *options: str) -> set[str]:
    """Gives the rules that are still broken."""
    fixing = ["--fix", "--unsafe-fixes", "--exit-zero", "--config", f"lint.pycodestyle.max-line-length = {width}"]
    return {one["code"] for one in json.loads(_ruff(root, "check", *fixing, *options, "--output-format", "json"))}
