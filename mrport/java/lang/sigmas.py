"""Which capital sigmas become final ones. The JDK looks to the ends of the word, Python only at the next letters."""

import re
from functools import cache

from mrcore.lib.characters import category
from mrport.java.lang.errors import Unsupported

SIGMA, _MEDIAL, _FINAL = "\u03a3", "\u03c3", "\u03c2"

# Words are sought in a string that has one letter for the kind of each character. These kinds go by the character,
# and the rest by its category.
_KINDS = {
    "\"'.": "b",  # Both within a word and within a number.
    ",\u066b": "n",  # Within a number.
    "\u2027\u00ad": "w",  # Within a word.
    "\u0964\u0965": "e",  # At the end of a word.
}
_CATEGORIES = {"L": "L", "Mc": "L", "Mn": "m", "Me": "m", "N": "D", "Pd": "w", "Pc": "w", "Cf": "i"}
_KANJI_OR_KANA = re.compile("[\u3005\u4e00-\u9fa5\uf900-\ufa2d\u3041-\u3094\u309b-\u309e\u30a1-\u30fe]")
_OTHER_CASED = re.compile("[\u02b0-\u02b8\u02c0\u02c1\u02e0-\u02e4\u0345\u037a\u1d2c-\u1d61\u2160-\u217f]")
_WORD = re.compile("(?:L[Lmi]*(?:[wb]i*L[Lmi]*)*(?:ei*(?=D))?|D[Dmi]*(?:[nb]i*D[Dmi]*)*)+")


def with_small_sigmas(text: str) -> str:
    """A sigma is final if it is the last cased letter of its word, and not the first."""
    chars = list(text.replace(SIGMA, _MEDIAL))
    for word in _WORD.finditer("".join(map(_kind, text))):
        if SIGMA in (letters := text[word.start() : word.end()]):
            if max(letters) > "\uffff":  # The JDK's answers then hang on how it steps over surrogates.
                raise Unsupported(f"Java's rule for a final sigma in {letters!r} is not known here")
            cased = [place for place in range(*word.span()) if _is_cased(text[place])]
            if len(cased) > 1 and text[cased[-1]] == SIGMA:
                chars[cased[-1]] = _FINAL
    return "".join(chars)


@cache
def _kind(char: str) -> str:
    if _KANJI_OR_KANA.match(char):
        return " "
    name = category(char)
    listed = (kind for chars, kind in _KINDS.items() if char in chars)
    return next(listed, None) or _CATEGORIES.get(name) or _CATEGORIES.get(name[0], " ")


def _is_cased(char: str) -> bool:
    return category(char) in ("Ll", "Lu", "Lt") or bool(_OTHER_CASED.match(char))
