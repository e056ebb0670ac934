"""Characters' properties as JDK 17 has them. Its Unicode is older than Python's, so they come from a table."""

from bisect import bisect_right
from functools import cache, lru_cache

# In the order of Character.getType's numbers, which skip 17.
CATEGORIES = (
    *("Cn", "Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Me", "Mc", "Nd", "Nl", "No", "Zs", "Zl", "Zp", "Cc", "Cf", ""),
    *("Co", "Cs", "Pd", "Ps", "Pe", "Pc", "Po", "Sm", "Sc", "Sk", "So", "Pi", "Pf"),
)


@cache
def table() -> dict[str, str]:
    """As scripts/TabulateUnicode.java writes it."""
    import lzma
    from pathlib import Path

    lines = lzma.decompress(Path(__file__).with_suffix(".tsv.xz").read_bytes()).decode().splitlines()
    return dict(line.split("\t") for line in lines)


@cache
def edges(name: str) -> tuple[int, ...]:
    """The code points at which a property starts and stops, by turns."""
    return tuple(map(int, table()[name].split()))


def has(name: str, char: str) -> bool:
    return bisect_right(edges(name), ord(char)) % 2 == 1


@lru_cache(maxsize=1 << 16)
def category(char: str) -> str:
    return next(name for name in CATEGORIES if name and has(name, char))


def is_newer(text: str) -> bool:
    """Whether it has a character that the JDK does not know."""
    return "Cn" in map(category, text)


def upper(char: str) -> str:
    """The one character that is its capital, or itself."""
    for candidate in (char.upper(), char.title()):
        if len(candidate) == 1:
            return char if not char.isascii() and is_newer(char + candidate) else candidate
    return char


def lower(char: str) -> str:
    small = char.lower()[0]
    return char if not char.isascii() and is_newer(char + small) else small
