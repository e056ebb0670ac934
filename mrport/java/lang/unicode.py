"""Characters' categories, cases and digits as JDK 17 has them, which is Unicode 13."""

import re
import unicodedata

from mrcore.lib.characters import category, is_newer
from mrport.java.lang.errors import Unsupported


def upper_text(text: str) -> str:
    capitals = text.upper()
    if not is_newer(text + capitals):
        return capitals
    return "".join(char if is_newer(char + char.upper()) else char.upper() for char in text)


def lower_text(text: str) -> str:
    if "\u03a3" in text and re.search(_DOUBTFUL_SIGMA, text):
        raise Unsupported(f"Java's rule for a final sigma in {text!r} is not known here")
    small = text.lower()
    if not is_newer(text + small):
        return small
    return "".join(old if is_newer(old + new) else new for old, new in zip(text, _aligned(text, small), strict=True))


# The JDK looks for the ends of the word, and Python only at the letters nearby. They agree on plain words.
_LETTER = "[A-Za-z\u0386\u0388-\u038a\u038c\u038e-\u03a1\u03a3-\u03ce]"
_GAP = r"[ \t\n,;!?()]"
_DOUBTFUL_SIGMA = rf'\u03a3(?!{_LETTER})(?:(?![."]?(?:{_GAP}|\Z))|(?<!{_LETTER}.)(?<!{_GAP}.)(?<!\A.))'


def _aligned(text: str, small: str) -> list[str]:
    """What each character became."""
    rest = iter(small)
    return ["".join(next(rest) for _ in char.lower()) for char in text]


def digit(char: str, radix: int) -> int:
    """`Character.digit`."""
    value = unicodedata.decimal(char) if category(char) == "Nd" else letter_value(char)
    return value if 2 <= radix <= 36 and value < radix else -1


def letter_value(char: str) -> int:
    """10 to 35 for the Latin letters, full-width ones included, and otherwise -1."""
    offsets = (ord(char) - first for first in (0x41, 0x61, 0xFF21, 0xFF41))
    return next((offset + 10 for offset in offsets if 0 <= offset < 26), -1)
