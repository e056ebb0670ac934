"""StringUtils, of commons-lang 3.20 and of 2.6."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable
from typing import Any

from mrcore import jvm
from mrcore.errors import IllegalArgumentException
from mrport.java import lang
from mrport.java.commons.searching import Searching, Text, Texts, category, folded, is_blank, is_lower, is_upper
from mrport.java.commons.units import PASSED_ON, on_units
from mrport.java.lang import Character, strings
from mrport.java.lang.errors import UnknownMessage

BLANKS = "\t\n\x0b\f\r\x1c\x1d\x1e\x1f \u1680\u2028\u2029\u205f\u3000" + "".join(
    chr(code) for code in range(0x2000, 0x200B) if code != 0x2007
)

_UNSTROKED = str.maketrans("ŁłĐđŦŧƗɨᵻᶤᶧɄʉᵾᶶ", "LlDdTtIiIiIUuUu")
"""Letters whose strokes are not combining marks."""


def _split(text: str, separator: str, most: int, keeps_empty: bool) -> list[str]:
    """`separator` is a regular expression."""
    if keeps_empty:
        return re.split(separator, text, maxsplit=max(most - 1, 0)) if most != 1 else [text]
    pieces, start = list[str](), 0
    for found in re.finditer(separator, text):
        if found.start() > start:
            if len(pieces) == most - 1:
                break
            pieces.append(text[start : found.start()])
        start = found.end()
    return [*pieces, text[start:]]


def _split_at_any(text: str, separators: Text, most: int, keeps_empty: bool) -> list[str]:
    if not text:
        return []
    if most <= 0 and separators and len(separators) == 1:
        pieces = text.split(separators)
        return pieces if keeps_empty else [piece for piece in pieces if piece]
    if most <= 0 and separators is None and not keeps_empty:
        return text.split() if text.isascii() else re.findall(f"[^{BLANKS}]+", text)
    letters = re.escape(BLANKS if separators is None else separators)
    pieces = _split(text, f"[{letters}]" if letters else "(?!)", most, keeps_empty)
    return pieces if keeps_empty or pieces[-1] else pieces[:-1]


def _split_at_whole(text: str, separator: Text, most: int, keeps_empty: bool) -> list[str]:
    if not text or not separator:
        return _split_at_any(text, None, most, keeps_empty)
    return _split(text, re.escape(separator), most, keeps_empty)


def _filler(pad: Text, count: int) -> str:
    return ((pad or " ") * count)[:count]


def _replace_blind(text: str, old: Text, new: Text, most: int) -> str:
    if not old or new is None or not most:
        return text
    kept, at = [], 0
    for piece in folded(text).split(folded(old), most):
        kept.append(text[at : at + len(piece)])
        at += len(piece) + len(old)
    return new.join(kept)


def _swapped(letter: str) -> str:
    if is_upper(letter) or Character.is_title_case(ord(letter)):
        return chr(Character.to_lower_case(ord(letter)))
    return chr(Character.to_upper_case(ord(letter))) if is_lower(letter) else letter


def _first_changed(text: str, change: Any) -> str:
    text = strings.joined(text)
    return text and chr(change(ord(text[0]))) + text[1:]


class StringUtils(Searching):
    EMPTY, SPACE, LF, CR, INDEX_NOT_FOUND = "", " ", "\n", "\r", -1

    trim = on_units()(lambda text: text.strip(jvm.BLANKS))
    trim_to_empty = on_units("")(lambda text: text.strip(jvm.BLANKS))
    trim_to_null = on_units()(lambda text: text.strip(jvm.BLANKS) or None)
    strip = on_units()(lambda text, letters=None: text.strip(BLANKS if letters is None else letters))
    strip_start = on_units()(lambda text, letters: text.lstrip(BLANKS if letters is None else letters))
    strip_end = on_units()(lambda text, letters: text.rstrip(BLANKS if letters is None else letters))
    strip_to_empty = on_units("")(lambda text: text.strip(BLANKS))
    strip_to_null = on_units()(lambda text: text.strip(BLANKS) or None)
    strip_all = on_units()(lambda texts, letters=None: [StringUtils.strip(text, letters) for text in texts])
    delete_whitespace = on_units()(lambda text: re.sub(f"[{BLANKS}]+", "", text))
    chop = on_units()(lambda text: text[: -2 if text.endswith("\r\n") else -1])

    @on_units()
    def strip_accents(text: Any) -> str:
        from mrport.java.text.messages import NormalForm, normalize

        return re.sub("[\u0300-\u036f]", "", normalize(text, NormalForm.NFKD).translate(_UNSTROKED))

    @on_units()
    def normalize_space(text: Any) -> str:
        return re.sub(f"[{BLANKS}]+", " ", text).replace("\xa0", " ").strip(jvm.BLANKS)

    @on_units()
    def chomp(text: Any, *ending: Text) -> Any:
        return text.removesuffix(ending[0] or "") if ending else re.sub(r"(\r\n|\r|\n)\Z", "", text, count=1)

    default_string = staticmethod(lambda text, default="": default if text is None else text)
    default_if_blank = staticmethod(lambda text, default: default if is_blank(text) else text)
    default_if_empty = staticmethod(lambda text, default: default if Searching.is_empty(text) else text)
    get_if_blank = staticmethod(lambda text, supply: supply and supply() if is_blank(text) else text)
    get_if_empty = staticmethod(lambda text, supply: supply and supply() if Searching.is_empty(text) else text)
    first_non_blank = staticmethod(lambda texts: next(filter(Searching.is_not_blank, texts or ()), None))
    first_non_empty = staticmethod(lambda texts: next(filter(Searching.is_not_empty, texts or ()), None))

    substring = on_units()(lambda text, start, end=None: text[start:end])
    left = on_units()(lambda text, count: text[: max(count, 0)])
    right = on_units()(lambda text, count: text[-count:] if count > 0 else "")
    mid = on_units()(lambda text, start, count: text[max(start, 0) :][: max(count, 0)])

    @on_units()
    def substring_before(text: Any, separator: Text) -> Any:
        return text if separator is None else separator and text.partition(separator)[0]

    @on_units()
    def substring_after(text: Any, separator: Text) -> Any:
        return "" if separator is None else text.partition(separator)[2] if separator else text

    @on_units()
    def substring_before_last(text: Any, separator: Text) -> Any:
        return text.rpartition(separator)[0] if separator and separator in text else text

    @on_units()
    def substring_after_last(text: Any, separator: Text) -> Any:
        return text.rpartition(separator)[2] if separator and separator in text else ""

    @on_units()
    def substring_between(text: Any, opening: Text, *closing: Text) -> Text:
        ending = closing[0] if closing else opening
        if opening is None or ending is None:
            return None
        found = text.find(opening)
        end = text.find(ending, found + len(opening))
        return text[found + len(opening) : end] if min(found, end) >= 0 else None

    @on_units()
    def substrings_between(text: Any, opening: Text, closing: Text) -> Texts:
        if not opening or not closing:
            return None
        return (re.findall(f"(?s){re.escape(opening)}(.*?){re.escape(closing)}", text) or None) if text else []

    split = on_units()(lambda text, letters=None, most=-1: _split_at_any(text, letters, most, False))
    split_preserve_all_tokens = on_units()(lambda text, letters=None, most=-1: _split_at_any(text, letters, most, True))
    split_by_whole_separator = on_units()(lambda text, whole, most=-1: _split_at_whole(text, whole, most, False))
    split_by_whole_separator_preserve_all_tokens = on_units()(
        lambda text, whole, most=-1: _split_at_whole(text, whole, most, True)
    )
    split_by_character_type = on_units()(lambda text: ["".join(run) for _, run in itertools.groupby(text, category)])

    @on_units()
    def split_by_character_type_camel_case(text: Any) -> list[str]:
        runs: list[str] = []
        for kind, run in itertools.groupby(text, category):
            capital = ""
            if kind == "Ll" and runs and category(runs[-1][-1]) == "Lu":
                capital, runs[-1] = runs[-1][-1], runs[-1][:-1]
            runs.append(capital + "".join(run))
        return list(filter(None, runs))

    @staticmethod
    def join(items: Iterable[object] | None, separator: Text = "") -> Text:
        if items is None:
            return None
        return strings.joined((separator or "").join(["" if item is None else lang.to_string(item) for item in items]))

    @staticmethod
    def join_range(items: Any, separator: Text, start: int, end: int) -> Text:
        if items is not None and not 0 <= start <= end <= len(items):
            raise lang.Unsupported(f"StringUtils.join is given the range {start} to {end} of {len(items)} items")
        return None if items is None else StringUtils.join([items[at] for at in range(start, end)], separator)

    @on_units()
    def replace(text: Any, old: Text, new: Text, most: int = -1) -> Any:
        return text.replace(old, new, most) if old and new is not None else text

    replace_once = staticmethod(lambda text, old, new: StringUtils.replace(text, old, new, 1))
    replace_ignore_case = on_units()(lambda text, old, new, most=-1: _replace_blind(text, old, new, most))
    replace_once_ignore_case = on_units()(lambda text, old, new: _replace_blind(text, old, new, 1))
    remove = staticmethod(lambda text, part: StringUtils.replace(text, part, ""))
    remove_ignore_case = on_units()(lambda text, part: _replace_blind(text, part, "", -1))
    remove_start = on_units()(lambda text, part: text.removeprefix(part or ""))
    remove_end = on_units()(lambda text, part: text.removesuffix(part or ""))

    @on_units()
    def remove_start_ignore_case(text: Any, part: Text) -> Any:
        return text[len(part) :] if part and Searching.starts_with_ignore_case(text, part) else text

    @on_units()
    def remove_end_ignore_case(text: Any, part: Text) -> Any:
        return text[: -len(part)] if part and Searching.ends_with_ignore_case(text, part) else text

    @staticmethod
    def replace_all(text: Text, pattern: Text, new: Text = "", flags: str = "") -> Text:
        return (
            text if text is None or pattern is None or new is None else strings.replace_all(text, flags + pattern, new)
        )

    @staticmethod
    def replace_first(text: Text, pattern: Text, new: Text = "") -> Text:
        return text if text is None or pattern is None or new is None else strings.replace_first(text, pattern, new)

    replace_pattern = staticmethod(lambda text, pattern, new="": StringUtils.replace_all(text, pattern, new, "(?s)"))
    remove_all, remove_first, remove_pattern = replace_all, replace_first, replace_pattern

    @on_units()
    def replace_chars(text: Any, old: Text, new: Text) -> Any:
        pairs = list(itertools.zip_longest(old or "", (new or "")[: len(old or "")]))
        return text.translate({ord(unit): other for unit, other in reversed(pairs)})

    @on_units()
    def replace_each(text: Any, olds: Texts, news: Texts) -> Any:
        if not (text and olds and news):
            return text
        if len(olds) != len(news):
            raise IllegalArgumentException(f"Search and Replace array lengths don't match: {len(olds)} vs {len(news)}")
        pairs = [(old, new) for old, new in zip(olds, news, strict=True) if old and new is not None]
        table = dict(reversed(pairs))
        return re.sub("|".join(re.escape(old) for old, _ in pairs) or "(?!)", lambda found: table[found[0]], text)

    @on_units()
    def overlay(text: Any, part: Text, start: int, end: int) -> Any:
        start, end = sorted((max(start, 0), max(end, 0)))
        return text[:start] + (part or "") + text[end:]

    @on_units()
    def repeat(text: Any, *rest: Any) -> Any:
        """repeat(text, count) or repeat(text, separator, count)."""
        return (rest[0] or "").join([text] * rest[1]) if len(rest) > 1 else text * rest[0]

    left_pad = on_units()(lambda text, size, pad=" ": _filler(pad, size - len(text)) + text)
    right_pad = on_units()(lambda text, size, pad=" ": text + _filler(pad, size - len(text)))

    @on_units()
    def center(text: Any, size: int, pad: Text = " ") -> Any:
        return StringUtils.right_pad(_filler(pad, (size - len(text)) // 2) + text, size, pad)

    upper_case = to_root_upper_case = on_units()(lambda text, locale=None: strings.to_upper_case(text))
    lower_case = to_root_lower_case = on_units()(lambda text, locale=None: strings.to_lower_case(text))
    capitalize = on_units()(lambda text: _first_changed(text, Character.to_title_case))
    uncapitalize = on_units()(lambda text: _first_changed(text, Character.to_lower_case))
    swap_case = on_units()(lambda text: "".join(map(_swapped, strings.joined(text))))
    reverse = on_units()(lambda text: strings.joined(text)[::-1])
    reverse_delimited = on_units()(lambda text, mark: mark.join(_split_at_any(text, mark, -1, False)[::-1]))
    rotate = on_units()(lambda text, shift: text and text[-shift % len(text) :] + text[: -shift % len(text)])

    @on_units(PASSED_ON)
    def truncate(text: Any, *range_: int) -> Any:
        *_, offset, width = 0, *range_
        if min(offset, width) < 0:
            raise IllegalArgumentException(UnknownMessage("An offset or a width cannot be negative"))
        return text and text[offset : offset + width]

    @on_units()
    def abbreviate(text: Any, *rest: Any) -> Any:
        """abbreviate(text[, marker][, offset], width)"""
        marker, numbers = ("...", rest) if isinstance(rest[0], int) else (rest[0], rest[1:])
        *_, offset, width = 0, *numbers
        if text and marker == "" and width > 0:
            return text[:width]
        return _abbreviated(text, marker, offset, width) if text and marker else text

    @on_units()
    def abbreviate_middle(text: Any, middle: Text, size: int) -> Any:
        if not middle or not len(middle) + 2 <= size < len(text):
            return text
        kept = size - len(middle)
        return text[: (kept + 1) // 2] + middle + text[len(text) - kept // 2 :]

    @on_units()
    def append_if_missing(text: Any, suffix: Text, others: Texts, has: Any = Searching.ends_with) -> Any:
        return text if not suffix or any(has(text, one) for one in (suffix, *(others or ()))) else text + suffix

    @on_units()
    def prepend_if_missing(text: Any, prefix: Text, others: Texts, has: Any = Searching.starts_with) -> Any:
        return text if not prefix or any(has(text, one) for one in (prefix, *(others or ()))) else prefix + text

    append_if_missing_ignore_case = staticmethod(
        lambda *given: StringUtils.append_if_missing(*given, Searching.ends_with_ignore_case)
    )
    prepend_if_missing_ignore_case = staticmethod(
        lambda *given: StringUtils.prepend_if_missing(*given, Searching.starts_with_ignore_case)
    )
    wrap = on_units()(lambda text, mark: mark + text + mark if text and mark else text)

    @on_units()
    def wrap_if_missing(text: Any, mark: Text) -> Any:
        return mark * (not text.startswith(mark)) + text + mark * (not text.endswith(mark)) if text and mark else text

    @on_units()
    def unwrap(text: Any, mark: Text) -> Any:
        is_wrapped = mark and len(text) >= 2 * len(mark) and text.startswith(mark) and text.endswith(mark)
        return text[len(mark) : -len(mark)] if mark and is_wrapped else text


def _abbreviated(text: str, marker: str, offset: int, width: int) -> str:
    size = len(marker)
    if width <= size:
        raise IllegalArgumentException(f"Minimum abbreviation width is {size + 1}")
    if len(text) <= width:
        return text
    offset = min(offset, len(text) - (width - size))
    if offset <= size + 1:
        return text[: width - size] + marker
    if width <= 2 * size:
        raise IllegalArgumentException(f"Minimum abbreviation width with offset is {2 * size + 1}")
    return marker + _abbreviated(text[offset:], marker, 0, width - size)


class StringUtils2(StringUtils):
    """Where version 2 differs."""

    is_alpha = on_units(False)(lambda text: not text or Searching.is_alpha(text))
    is_alphanumeric = on_units(False)(lambda text: not text or Searching.is_alphanumeric(text))
    is_numeric = on_units(False)(lambda text: not text or Searching.is_numeric(text))
    normalize_space = on_units()(lambda text: " ".join(_split_at_any(text, None, -1, False)))
    capitalize = on_units()(lambda text: text and Character.to_title_case(text[0]) + text[1:])
    uncapitalize = on_units()(lambda text: text and Character.to_lower_case(text[0]) + text[1:])
    swap_case = on_units()(lambda text: "".join(map(_swapped, text)))
    reverse = on_units()(lambda text: text[::-1])

    @on_units(-1)
    def index_of_any_but(text: Any, letters: Any) -> int:
        if any("\ud800" <= unit < "\ue000" for unit in text):
            raise lang.Unsupported("indexOfAnyBut of commons-lang 2 is not supported beyond U+FFFF")
        return int(Searching.index_of_any_but(text, letters))

    abbreviate = on_units()(lambda text, *numbers: _abbreviated(text, "...", *(0, *numbers)[-2:]))
