"""The members of StringUtils that ask about a string."""

from __future__ import annotations

import functools
import os
import unicodedata
from collections.abc import Callable
from typing import Any

from mrcore import utf16
from mrcore.errors import IllegalArgumentException
from mrport.java.commons.units import PASSED_ON, on_units
from mrport.java.lang import Character, strings
from mrport.java.lang.errors import UnknownMessage

Text = str | None
Texts = list[Text] | None


def is_blank(text: Any) -> bool:
    return text is None or strings.is_blank(str(text))


def is_upper(unit: str) -> bool:
    return unit.isupper() and Character.is_defined(unit)


def is_lower(unit: str) -> bool:
    return unit.islower() and Character.is_defined(unit)


def folded(text: str) -> str:
    """Of the same length, and equal where `equalsIgnoreCase` is."""
    if text.isascii():
        return text.lower()
    codes = (Character.to_lower_case(Character.to_upper_case(ord(letter))) for letter in utf16.joined(text))
    return utf16.units("".join(map(chr, codes)))


def _made_of(test: Callable[[str], bool], also: str = "", *, may_be_empty: bool = True) -> Any:
    return on_units(False)(lambda text: bool(text or may_be_empty) and all(unit in also or test(unit) for unit in text))


def _blind(method: Any, absent: object) -> Any:
    """The same, in any case."""

    def fold(value: Any) -> Any:
        return list(map(fold, value)) if isinstance(value, list) else folded(value) if isinstance(value, str) else value

    return on_units(absent)(lambda *given: method(*map(fold, given)))


def _common_start(texts: list[str]) -> str:
    return os.path.commonprefix(texts)  # noqa: RUF071  These are not paths.


def _letters(given: Any) -> set[str]:
    return set(utf16.joined("".join(given or "")))


def _first(text: str, test: Callable[[str], bool]) -> int:
    whole = utf16.joined(text)
    return next((len(utf16.units(whole[:at])) for at, letter in enumerate(whole) if test(letter)), -1)


def _ordinal(text: str, sought: Text, ordinal: int, backwards: bool = False) -> int:
    if sought is None or ordinal <= 0:
        return -1
    at = len(text) if backwards else -1
    for _ in range(ordinal if sought else 0):
        at = strings.last_index_of(text, sought, at - 1) if backwards else text.find(sought, at + 1)
        if at < 0:
            return -1
    return max(at, 0)


class Searching:
    is_blank = staticmethod(is_blank)
    is_not_blank = staticmethod(lambda text: not is_blank(text))
    is_empty = staticmethod(lambda text: text is None or not str(text))
    is_not_empty = staticmethod(lambda text: text is not None and bool(str(text)))
    length = on_units(0)(len)

    is_all_blank = on_units(True)(lambda texts: all(map(is_blank, texts)))
    is_any_blank = on_units(False)(lambda texts: any(map(is_blank, texts)))
    is_none_blank = on_units(True)(lambda texts: not any(map(is_blank, texts)))
    is_all_empty = on_units(True)(lambda texts: not any(texts))
    is_any_empty = on_units(False)(lambda texts: not all(texts))
    is_none_empty = on_units(True)(all)

    is_alpha = _made_of(Character.is_letter, may_be_empty=False)
    is_alphanumeric = _made_of(Character.is_letter_or_digit, may_be_empty=False)
    is_numeric = _made_of(Character.is_digit, may_be_empty=False)
    is_all_lower_case = _made_of(is_lower, may_be_empty=False)
    is_all_upper_case = _made_of(is_upper, may_be_empty=False)
    is_alpha_space = _made_of(Character.is_letter, " ")
    is_alphanumeric_space = _made_of(Character.is_letter_or_digit, " ")
    is_numeric_space = _made_of(Character.is_digit, " ")
    is_ascii_printable = _made_of(lambda unit: " " <= unit <= "~")
    is_whitespace = _made_of(Character.is_whitespace)
    is_mixed_case = on_units(False)(lambda text: any(map(is_upper, text)) and any(map(is_lower, text)))
    contains_whitespace = on_units(False)(lambda text: any(map(Character.is_whitespace, text)))

    equals = on_units(PASSED_ON)(lambda text, other: text == other)
    equals_any = on_units(PASSED_ON)(lambda text, others: text in (others or ()))

    @on_units(PASSED_ON)
    def starts_with(text: Any, prefix: Text) -> bool:
        return bool(text == prefix if text is None or prefix is None else text.startswith(prefix))

    @on_units(PASSED_ON)
    def ends_with(text: Any, suffix: Text) -> bool:
        return bool(text == suffix if text is None or suffix is None else text.endswith(suffix))

    @on_units(False)
    def starts_with_any(text: Any, prefixes: Texts) -> bool:
        return bool(text) and any(Searching.starts_with(text, prefix) for prefix in prefixes or ())

    @on_units(False)
    def ends_with_any(text: Any, suffixes: Texts) -> bool:
        return bool(text) and any(Searching.ends_with(text, suffix) for suffix in suffixes or ())

    @on_units(PASSED_ON)
    def compare(text: Any, other: Text, null_is_less: bool = True) -> int:
        if text is None or other is None:
            return ((other is None) - (text is None)) * (1 if null_is_less else -1)
        return strings.compare_to(text, other)

    @on_units(-1)
    def index_of(text: Any, sought: Text | int, start: int = 0) -> int:
        return -1 if sought is None else strings.index_of(text, sought, start)

    @on_units(-1)
    def last_index_of(text: Any, sought: Text | int, start: int = 2**31 - 1) -> int:
        return -1 if sought is None else strings.last_index_of(text, sought, start)

    @on_units(False)
    def contains(text: Any, sought: Text | int) -> bool:
        return bool(Searching.index_of(text, sought) >= 0)

    @on_units(-1)
    def index_of_ignore_case(text: Any, sought: Text, start: int = 0) -> int:
        if sought == "":
            return max(start, 0) if start <= len(text) + 1 else -1
        return -1 if sought is None else folded(text).find(folded(sought), max(start, 0))

    @on_units(False)
    def contains_any_of(text: Any, parts: Texts) -> bool:
        return bool(text) and any(part is not None and part in text for part in parts or ())

    equals_ignore_case, equals_any_ignore_case = _blind(equals, PASSED_ON), _blind(equals_any, PASSED_ON)
    starts_with_ignore_case, ends_with_ignore_case = _blind(starts_with, PASSED_ON), _blind(ends_with, PASSED_ON)
    contains_ignore_case, contains_any_ignore_case = _blind(contains, False), _blind(contains_any_of, False)
    last_index_of_ignore_case = _blind(last_index_of, -1)

    @on_units(PASSED_ON)
    def compare_ignore_case(text: Any, other: Text, null_is_less: bool = True) -> int:
        if text is None or other is None:
            return int(Searching.compare(text, other, null_is_less))
        return strings.compare_to_ignore_case(text, other)

    ordinal_index_of = on_units(-1)(_ordinal)
    last_ordinal_index_of = on_units(-1)(functools.partial(_ordinal, backwards=True))
    index_of_any = on_units(-1)(lambda text, letters: _first(text, _letters(letters).__contains__))
    contains_any = on_units(False)(lambda text, letters: bool(_letters(text) & _letters(letters)))
    contains_none = on_units(True)(lambda text, letters: not _letters(text) & _letters(letters))
    count_matches = on_units(0)(lambda text, part: text.count(part) if part else 0)

    @on_units(False)
    def contains_only(text: Any, letters: Any) -> bool:
        return letters is not None and _letters(text) <= _letters(letters)

    @on_units(-1)
    def index_of_any_but(text: Any, letters: Any) -> int:
        allowed = _letters(letters)
        return _first(text, lambda letter: letter not in allowed) if allowed else -1

    @on_units(-1)
    def index_of_any_of(text: Any, parts: Texts) -> int:
        return min((text.find(part) for part in parts or () if part is not None and part in text), default=-1)

    @on_units(-1)
    def last_index_of_any(text: Any, parts: Texts) -> int:
        return max((text.rfind(part) for part in parts or () if part is not None), default=-1)

    @on_units(-1)
    def index_of_difference(texts: Any) -> int:
        if len(set(texts)) <= 1:
            return -1
        return len(_common_start([text or "" for text in texts]))

    @on_units(PASSED_ON)
    def index_of_first_difference(text: Any, other: Text) -> int:
        return -1 if text == other else len(_common_start([text or "", other or ""]))

    @on_units("")
    def get_common_prefix(texts: Any) -> str:
        return _common_start([text or "" for text in texts])

    @on_units(PASSED_ON)
    def difference(text: Any, other: Text) -> Any:
        if text is None or other is None:
            return other if text is None else text
        return other[len(_common_start([text, other])) :]

    @on_units(PASSED_ON)
    def get_levenshtein_distance(text: Any, other: Text, threshold: int = 2**31 - 1) -> int:
        if text is None or other is None or threshold < 0:
            raise IllegalArgumentException(UnknownMessage("A string is null, or the threshold is negative"))
        costs = list(range(len(other) + 1))
        for row, unit in enumerate(text, 1):
            above, costs = costs, [row]
            for column, theirs in enumerate(other):
                costs.append(min(costs[-1] + 1, above[column + 1] + 1, above[column] + (unit != theirs)))
        return costs[-1] if costs[-1] <= threshold else -1

    get_digits = on_units()(lambda text: "".join(filter(Character.is_digit, text)))
    to_code_points = on_units()(strings.code_points)


def category(unit: str) -> str:
    return unicodedata.category(unit) if Character.is_defined(unit) else "Cn"
