"""Keeping an object store's credentials out of what mrport prints and reports."""

import functools
import os
import re
import sys
from collections.abc import Iterable

MASK = "***"
VARIABLES = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN")

_SHORTEST = 8  # A placeholder such as "test" is also a word.
_NAMES = (
    r"(?:fs\.s3[an]?\.(?:[\w.-]{0,80}\.)?"
    r"(?:(?:access|secret|encryption)\.key|session\.token|password|awsAccessKeyId|awsSecretAccessKey)"
    f"|{'|'.join(VARIABLES)})"
)
# Each has two groups: what leads up to a credential, and the credential. None is compiled until it is needed.
_SHAPES = (
    r"(?i)(\bs3[an]?://)([^\s:/@]{1,200}:[^\s@]{1,200})(?=@)",
    r"(://[^\s:/@]{1,200}:)([^\s/@]{1,200})(?=@)",
    rf"({_NAMES}=)([^\s\"']+)",
    rf"""({_NAMES}["']?\]?\s*[,:=]\s*["'])([^\s"']+)""",
    rf"({_NAMES}\s*</name>\s*<value>\s*)([^\s<]+)",
)
# In source code a key often gets a name of its own first.
_VARIABLE = r"""(?i)(?:secret|access_?key|session_?token)\w{0,20}\s*=\s*["']([\w/+=-]{16,})["']"""

_known: dict[str, None] = {}
_travels_with_job = ("_known",)


def is_secret(name: str) -> bool:
    """Whether a setting holds a credential."""
    return "fs.s3" in name and re.search(f"{_NAMES}$", name) is not None


def conceal(values: Iterable[str | None]) -> None:
    """From now on these are masked wherever they stand."""
    _known.update(dict.fromkeys(filter(None, values)))


def masked_source(code: str) -> str:
    """For a job's source. What is found in it is masked elsewhere too, from then on."""
    conceal([*_found_in(code), *re.findall(_VARIABLE, code)])
    return masked(code)


def masked(text: str) -> str:
    """Credentials are known by what stands before them, and by their values once those have been seen."""
    values = {*_known, *_found_in(" ".join(map(str, sys.argv))), *(os.environ.get(name, "") for name in VARIABLES)}
    for shape in _SHAPES if _may_hold_one(text) else ():
        text = re.sub(shape, rf"\g<1>{MASK}", text)
    for value in sorted(values, key=len, reverse=True):
        if len(value) >= _SHORTEST:
            text = text.replace(value, MASK)
    return text


def _may_hold_one(text: str) -> bool:
    """Most text is let through without compiling a pattern."""
    return "fs.s3" in text or "AWS_" in text or ("://" in text and "@" in text)


@functools.lru_cache(1)
def _found_in(text: str) -> list[str]:
    shapes = _SHAPES if _may_hold_one(text) else ()
    return [part for shape in shapes for match in re.finditer(shape, text) for part in match[2].split(":")]
