"""Java's character classes, as sets of code points."""

import re
import string
from collections.abc import Iterator
from functools import cache

from mrcore.lib import characters

Set = tuple[int, ...]
"""The code points at which membership starts and stops, by turns."""

_END = 0x110000
EVERYTHING: Set = (0, _END)


def spans(members: Set) -> Iterator[tuple[int, int]]:
    return zip(members[::2], members[1::2], strict=True)


def union(*sets: Set) -> Set:
    edges: list[int] = []
    for start, stop in sorted(span for members in sets for span in spans(members)):
        if edges and start <= edges[-1]:
            edges[-1] = max(edges[-1], stop)
        else:
            edges += start, stop
    return tuple(edges)


def inverse(members: Set) -> Set:
    return tuple(sorted({*members} ^ {0, _END}))


def intersection(a: Set, b: Set) -> Set:
    return inverse(union(inverse(a), inverse(b)))


def of(chars: str) -> Set:
    return union(*((ord(char), ord(char) + 1) for char in chars))


def source(members: Set) -> str:
    """As Python's engine takes it."""
    if not members or members == EVERYTHING:
        return "(?s:.)" if members else r"[^\s\S]"
    if len(members) == 2 and members[0] + 1 == members[1]:
        return re.escape(chr(members[0]))
    is_negated = members[-1] == _END
    ranges = (
        re.escape(chr(start)) + f"-{re.escape(chr(stop - 1))}" * (stop - start > 1)
        for start, stop in spans(inverse(members) if is_negated else members)
    )
    return f"[{'^' * is_negated}{''.join(ranges)}]"


# What a pattern can meet of a character above U+FFFF: the character itself, or one of its halves.
WIDE: Set = (0xD800, 0xE000, 0x10000, _END)
LINE_ENDS = of("\n\r\x85\u2028\u2029")
_SHORT = {
    "d": of(string.digits),
    "s": of(string.whitespace),
    "w": of(f"{string.ascii_letters}{string.digits}_"),
    "h": union(of(" \t\xa0\u1680\u180e\u202f\u205f\u3000"), (0x2000, 0x200B)),
    "v": union(LINE_ENDS, of("\x0b\f")),
}
_POSIX = {
    "Lower": of(string.ascii_lowercase),
    "Upper": of(string.ascii_uppercase),
    "Alpha": of(string.ascii_letters),
    "Digit": of(string.digits),
    "Alnum": of(string.ascii_letters + string.digits),
    "XDigit": of(string.hexdigits),
    "Punct": of(string.punctuation),
    "Space": of(string.whitespace),
    "Blank": of(" \t"),
    "Graph": (0x21, 0x7F),
    "Print": (0x20, 0x7F),
    "Cntrl": (0, 0x20, 0x7F, 0x80),
    "ASCII": (0, 0x80),
}
# Each of these is made of the table's properties, where a single letter stands for all its categories.
_PROPERTIES = {
    "ALPHABETIC": "Alphabetic",
    "ALPHA": "Alphabetic",
    "ALNUM": "Alphabetic Nd",
    "LETTER": "L",
    "IDEOGRAPHIC": "Ideographic",
    "LOWERCASE": "LowerCase",
    "LOWER": "LowerCase",
    "UPPERCASE": "UpperCase",
    "UPPER": "UpperCase",
    "TITLECASE": "Lt",
    "DIGIT": "Nd",
    "PUNCTUATION": "P",
    "PUNCT": "P",
    "CONTROL": "Cc",
    "CNTRL": "Cc",
}
_METHODS = {"LetterOrDigit": "L Nd", "Letter": "L", "Digit": "Nd", "TitleCase": "Lt", "SpaceChar": "Z"}
_CATEGORIES = {"LC": "Lu Ll Lt", "LD": "L Nd"}
_CASELESS = dict.fromkeys(("Lu", "Ll", "Lt"), "Lu Ll Lt") | dict.fromkeys(
    ("LowerCase", "UpperCase"), "LowerCase UpperCase Lt"
)


@cache
def tabled(names: str) -> Set:
    """Spaces separate the names."""
    every = (
        name for word in names.split() for name in characters.table() if word in (name, len(name) == 2 and name[0])
    )
    return union(*map(characters.edges, every))


def short(letter: str, is_unicode: bool) -> Set:
    """The class that a backslash and this small letter stand for."""
    if is_unicode and letter == "w":
        return union(tabled("Alphabetic M Nd Pc"), of("\u200c\u200d"))
    if is_unicode and letter in "ds":
        return tabled("Nd") if letter == "d" else union(tabled("Z"), of("\t\n\x0b\f\r\x85"))
    return _SHORT[letter]


def named(name: str, is_caseless: bool, is_unicode: bool) -> Set | None:
    """The class `\\p{name}`, if it is one that is known here."""
    if name in _POSIX and not is_unicode:
        return _POSIX["Alpha" if is_caseless and name in ("Lower", "Upper") else name]
    if name.upper() in ("ISWHITE_SPACE", "ISWHITESPACE") or name == "Space":
        return short("s", True)
    names = _table_names(name)
    if is_caseless and names == "Lt" and name.removeprefix("Is") != "Lt":
        names = "LowerCase"
    return tabled(_CASELESS.get(names, names) if is_caseless else names) or None


def _table_names(name: str) -> str:
    kind, _, value = name.rpartition("=")
    if kind.lower() in ("sc", "script"):
        return f"sc={value.upper()}"
    if kind.lower() in ("blk", "block") or name.startswith("In"):
        wanted = re.sub("[ _-]", "", value if kind else name[2:]).upper()
        return next((one for one in characters.table() if one.replace("_", "") == f"blk={wanted}"), "")
    if name.startswith("java"):
        return _METHODS.get(name[4:], name[4:] if len(name) > 6 else "")
    bare = value if kind.lower() in ("gc", "general_category") else name.removeprefix("Is")
    if len(bare) <= 2:
        return _CATEGORIES.get(bare, bare)
    if name.startswith("Is") or name in _POSIX:
        return _PROPERTIES.get(bare.upper(), f"sc={bare.upper()}")
    return ""


def caseless(first: int, last: int, is_range: bool, is_unicode: bool) -> Set:
    """A character or a range, with the others that match it when case is ignored."""
    if not is_unicode:
        others = (char.swapcase() for char in string.ascii_letters if first <= ord(char) <= last)
    elif is_range:
        others = (char for char, cases in _cases().items() if any(first <= ord(case) <= last for case in cases))
    else:
        capital, small = _cases().get(chr(first), ("", ""))
        others = (char for char, cases in _cases().items() if capital != small and small in (char, cases[1]))
    return union((first, last + 1), of("".join(others)))


@cache
def _cases() -> dict[str, tuple[str, str]]:
    cased = (chr(code) for span in spans(tabled("LowerCase UpperCase Lt")) for code in range(*span))
    return {char: (characters.upper(char), characters.lower(characters.upper(char))) for char in cased}
