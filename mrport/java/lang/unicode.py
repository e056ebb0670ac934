"""Characters' categories, cases and digits as JDK 17 has them, which is Unicode 13."""

import unicodedata

from mrcore.lib.characters import category, is_newer
from mrport.java.lang.sigmas import SIGMA, with_small_sigmas


def upper_text(text: str) -> str:
    capitals = text.upper()
    if not is_newer(text + capitals):
        return capitals
    return "".join(char if is_newer(char + char.upper()) else char.upper() for char in text)


def lower_text(text: str) -> str:
    if SIGMA in text:
        text = with_small_sigmas(text)
    small = text.lower()
    if not is_newer(text + small):
        return small
    return "".join(old if is_newer(old + new) else new for old, new in zip(text, _aligned(text, small), strict=True))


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
