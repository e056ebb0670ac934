"""Users' text on a page: escaped, visible and of bounded length."""

import os
import re
from itertools import groupby
from pathlib import Path

from markupsafe import Markup, escape

from mrcore import redaction
from mrport.verify.diff.samples import shared_start

LONGEST = 2_000
LONGEST_LINE = 400

_SECRET = re.compile(
    r"""(?ix) ( (?:password|passwd|secret|token|credentials?|(?:access|account|api)[._-]?key) [\w.-]{0,80} = ) .+
            | ( ://[^/:@]{1,200}: ) [^@]{1,200} (?=@)""",
    re.DOTALL,
)


def clipped(text: str, limit: int = LONGEST) -> str:
    return text if len(text) <= limit else f"{text[:limit]}…"


def spelled(text: str) -> str:
    """For where markup cannot go, such as a title."""
    return "".join(letter if _is_visible(letter) else _spelling(letter) for letter in text)


def visible(text: str) -> Markup:
    """What a browser would hide or obey is spelled out, in a style that tells it from a backslash in the text."""
    if text.isprintable():
        return escape(text)
    return Markup().join(
        "".join(run) if is_visible else Markup('<span class="code-point">{}</span>').format(spelled("".join(run)))
        for is_visible, run in groupby(text, _is_visible)
    )


def _is_visible(letter: str) -> bool:
    return letter.isprintable() or letter == "\t"


def _spelling(letter: str) -> str:
    is_raw_byte = "\udc80" <= letter <= "\udcff"  # As surrogateescape keeps one that is not UTF-8.
    return f"\\x{ord(letter) - 0xDC00:02x}" if is_raw_byte else repr(letter)[1:-1]


def record(own: str, other: str | None = None) -> Markup:
    """A record with its tabs shown, and the stretch in which it departs from the other marked."""
    own, other = clipped(redaction.masked(own), LONGEST_LINE), other and redaction.masked(other)
    if other is None:
        return _with_tabs(own)
    start = shared_start(own, other)
    end = len(own) - shared_start(own[start:][::-1], other[start:][::-1])
    return Markup("{}<mark>{}</mark>{}").format(*map(_with_tabs, (own[:start], own[start:end], own[end:])))


def _with_tabs(text: str) -> Markup:
    return Markup('<span class="tab">→</span>').join(map(visible, text.split("\t")))


def near(text: str) -> str:
    """Without the current and home folders, which mean nothing on a reviewer's machine."""
    for folder, short in ((Path.cwd(), ""), (Path(os.path.expanduser("~")), "~/")):
        if folder.name:
            text = re.sub(rf"(?<![\w./-]){re.escape(str(folder))}/", short, text)
    return text


def masked(word: str) -> str:
    """A word of a command line, without the value of a setting such as `db.password`."""
    return _SECRET.sub(r"\1\2***", redaction.masked(word))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
