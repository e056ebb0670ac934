"""String's methods, as functions that take the string first. Lengths, indexes and order are UTF-16's."""

import io
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from mrcore import jvm, native, utf16
from mrport.java.lang.errors import IllegalArgumentException, IndexOutOfBoundsException, StringIndexOutOfBoundsException

# A plain `print` must not fail on a lone surrogate, for which Java prints a question mark.
if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors in ("strict", "surrogateescape"):
    sys.stdout.reconfigure(errors="java-join")

units = utf16.units
joined = utf16.joined

WHITESPACE = (
    "\t\n\x0b\x0c\r\x1c\x1d\x1e\x1f \u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a"
    "\u2028\u2029\u205f\u3000"
)
_BLANKS = jvm.BLANKS
_SPECIAL = ".$|()[{^?*+\\"
_ESCAPES = dict(zip("bfnrst'\"\\", "\b\f\n\r \t'\"\\", strict=True)) | {"\n": "", "\r": "", "\r\n": ""}


def length(text: str, /) -> int:
    return len(text) if native.is_narrow(text) else len(units(text))


def char_at(text: str, at: int, /) -> str:
    if not native.is_narrow(text):
        text = units(text)
    if 0 <= at < len(text):
        return text[at]
    is_latin = max(text, default="") <= "\xff"  # The JDK holds such strings in another way.
    raise StringIndexOutOfBoundsException(
        f"String index out of range: {at}" if is_latin else f"index {at}, length {len(text)}"
    )


def substring(text: str, begin: int, end: int | None = None, /) -> str:
    is_narrow = native.is_narrow(text)
    if not is_narrow:
        text = units(text)
    stop = len(text) if end is None else end
    if not 0 <= begin <= stop <= len(text):
        raise StringIndexOutOfBoundsException(f"begin {begin}, end {stop}, length {len(text)}")
    return text[begin:stop] if is_narrow else joined(text[begin:stop])


def trim(text: str, /) -> str:
    if len(text) and ord(text[0]) > 0x20 and ord(text[-1]) > 0x20:
        return text
    return text.strip(_BLANKS)


def strip(text: str, /) -> str:
    return text.strip(WHITESPACE)


def strip_leading(text: str, /) -> str:
    return text.lstrip(WHITESPACE)


def strip_trailing(text: str, /) -> str:
    return text.rstrip(WHITESPACE)


def is_blank(text: str, /) -> bool:
    return not text.strip(WHITESPACE)


def split(text: str, pattern: str, limit: int = 0, /) -> list[str]:
    """Splits around a regular expression. With no limit, the empty pieces at the end are dropped."""
    if len(pattern) == 1 and pattern not in _SPECIAL and ord(pattern[0]) < 0xD800:
        return split_at(text, pattern, limit)
    # Python's own idea of a blank is wider than Java's, but none of the others is printable.
    if pattern == r"\s+" and limit == 0 and text.replace("\t", " ").isprintable():
        return _words(text)
    if limit == 0 and text.isascii() and (splitter := _regex().splitter(pattern)):
        return _without_empty_end(splitter(text)) if text else [text]
    return _regex().split(pattern, text, limit)  # type: ignore[no-any-return]


def split_at(text: str, separator: str, limit: int = 0, /) -> list[str]:
    """The same around plain text."""
    pieces = text.split(separator, limit - 1 if limit > 0 else -1)
    return _without_empty_end(pieces) if limit == 0 and len(text) else pieces


def _without_empty_end(pieces: list[str]) -> list[str]:
    while pieces and not pieces[-1]:
        pieces.pop()
    return pieces


def _words(text: str) -> list[str]:
    pieces = text.split()
    if not text or (pieces and text[0] in " \t"):
        pieces.insert(0, "")
    return pieces


_modules: dict[str, Any] = {}


def _regex() -> Any:
    """Loaded late, since most jobs need no regular expression."""
    if not _modules:
        from mrport.java.regex import shortcuts

        _modules["regex"] = shortcuts
    return _modules["regex"]


def matches(text: str, pattern: str, /) -> bool:
    return _regex().matches(pattern, text)  # type: ignore[no-any-return]


def replace_all(text: str, pattern: str, replacement: str, /) -> str:
    return _regex().replace_all(pattern, text, replacement)  # type: ignore[no-any-return]


def replace_first(text: str, pattern: str, replacement: str, /) -> str:
    return _regex().replace_first(pattern, text, replacement)  # type: ignore[no-any-return]


def replace(text: str, old: Any, new: Any, /) -> str:
    return joined(units(text).replace(units(text_of(old)), units(text_of(new))))


def text_of(sequence: Any, /) -> str:
    """A CharSequence's text."""
    if sequence is None:
        raise TypeError("the text is None")
    return str(sequence)


def index_of(text: str, sought: str | int, start: int = 0, /) -> int:
    """Finds a string, a char or a code point."""
    part = sought if type(sought) is str else _sought(sought)
    if part is None:
        return -1
    if not native.is_narrow(text):
        text, part = units(text), units(part)
    return text.find(part, min(max(start, 0), len(text)))


def last_index_of(text: str, sought: str | int, start: int = 0x7FFFFFFF, /) -> int:
    part = _sought(sought)
    if part is None or start < 0:
        return -1
    return units(text).rfind(units(part), 0, start + length(part))


def _sought(sought: str | int) -> str | None:
    if isinstance(sought, int):
        return chr(sought) if 0 <= sought <= 0x10FFFF else None
    return text_of(sought)


def contains(text: str, part: Any, /) -> bool:
    return index_of(text, text_of(part)) >= 0


def starts_with(text: str, prefix: str, at: int = 0, /) -> bool:
    return units(text).startswith(units(prefix), at) and at >= 0


def ends_with(text: str, suffix: str, /) -> bool:
    return units(text).endswith(units(suffix))


def concat(text: str, other: str, /) -> str:
    return joined(text + other)


def repeat(text: str, count: int, /) -> str:
    if count < 0:
        raise IllegalArgumentException(f"count is negative: {count}")
    return joined(text * count)


def equals(text: str, other: object, /) -> bool:
    if native.is_narrow(text) and text.isascii():
        return type(other) is str and text == other
    return type(other) is str and (text == other or joined(text) == joined(other))


def content_equals(text: str, other: Any, /) -> bool:
    return equals(text, text_of(other))


def equals_ignore_case(text: str, other: str | None, /) -> bool:
    folded = _folded(text)
    return other is not None and folded == _folded(other)


def region_matches(text: str, *arguments: Any) -> bool:
    """Takes `[ignore_case,] start, other, other_start, count`."""
    *ignore_case, start, other, other_start, count = arguments
    text, other = units(text), units(other)
    if not (0 <= start <= len(text) - count and 0 <= other_start <= len(other) - count):
        return False
    a, b = text[start : start + max(count, 0)], other[other_start : other_start + max(count, 0)]
    return equals_ignore_case(a, b) if any(ignore_case) else a == b


def compare_to(text: str, other: str, /) -> int:
    """The difference of the first chars that differ, or else of the lengths."""
    if not (native.is_narrow(text) and native.is_narrow(other)):
        text, other = units(text), units(other)
    return _difference(text, other)


def _difference(text: str, other: str) -> int:
    for at in range(min(len(text), len(other))):
        if text[at] != other[at]:
            return ord(text[at]) - ord(other[at])
    return len(text) - len(other)


def compare_to_ignore_case(text: str, other: str, /) -> int:
    a, b = _folded(text), _folded(other)
    if a.startswith(b) or b.startswith(a):
        return length(a) - length(b)
    is_latin = max(text) <= "\xff" or max(other) <= "\xff"  # Then the JDK compares chars, and otherwise code points.
    return compare_to(a, b) if is_latin else _difference(a, b)


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    from mrcore.lib import characters

    return "".join([characters.lower(characters.upper(char)) for char in joined(text)])


def to_lower_case(text: str, locale: object = True, /) -> str:
    """Every Locale that can be made here has the same cases."""
    return text.lower() if text.isascii() and locale else _recased(text, locale, False)


def to_upper_case(text: str, locale: object = True, /) -> str:
    return text.upper() if text.isascii() and locale else _recased(text, locale, True)


def _recased(text: str, locale: object, upwards: bool) -> str:
    from mrport.java.lang import unicode

    if locale is None:
        raise TypeError("the locale is None")
    return unicode.upper_text(joined(text)) if upwards else unicode.lower_text(joined(text))


def hash_code(text: str, /) -> int:
    if not native.is_narrow(text):
        text = units(text)
    code = 0
    for unit in text:
        code = (31 * code + ord(unit)) & _LOW_32_BITS
    return native.wrap(code, 32)


_LOW_32_BITS = 0xFFFFFFFF


def to_char_array(text: str, /) -> list[str]:
    return list(units(text))


def get_chars(text: str, begin: int, end: int, target: list[str], at: int, /) -> None:
    part = units(substring(text, begin, end))
    check_range(at, len(part), len(target))
    target[at : at + len(part)] = part


def check_range(offset: int, count: int, size: int, /) -> None:
    if offset < 0 or count < 0 or offset + count > size:
        raise StringIndexOutOfBoundsException(f"offset {offset}, count {count}, length {size}")


def from_chars(chars: Sequence[str], offset: int = 0, count: int | None = None, /) -> str:
    if count is not None:
        check_range(offset, count, len(chars))
    return joined("".join(chars[offset : None if count is None else offset + count]))


def from_code_points(codes: Sequence[int], offset: int, count: int, /) -> str:
    check_range(offset, count, len(codes))
    for code in codes[offset : offset + count]:
        if not 0 <= code <= 0x10FFFF:
            raise IllegalArgumentException(str(code))
    return joined("".join(map(chr, codes[offset : offset + count])))


def from_bytes(data: bytes | bytearray, *rest: Any) -> str:
    """Takes `[offset, count,] [charset or its name]`."""
    from mrport.java.lang import charsets

    charset = charsets.named(rest[-1]) if len(rest) % 2 else charsets.UTF_8
    if len(rest) > 1:
        check_range(rest[0], rest[1], len(data))
        data = data[rest[0] : rest[0] + rest[1]]
    return charset.decode(data)


def get_bytes(text: str, charset: Any = "UTF-8", /) -> bytearray:
    if text.isascii() and charset == "UTF-8":
        return bytearray(text, "ascii")
    from mrport.java.lang import charsets

    return bytearray(charsets.named(charset).encode(text))


def chars(text: Any, /) -> list[int]:
    return list(map(ord, units(text_of(text))))


def code_points(text: Any, /) -> list[int]:
    return list(map(ord, joined(text_of(text))))


def code_point_at(text: str, at: int, /) -> int:
    text = units(text)
    if not 0 <= at < len(text):
        raise StringIndexOutOfBoundsException(f"index {at}, length {len(text)}")
    return ord(joined(text[at : at + 2])[0])


def code_point_before(text: str, at: int, /) -> int:
    text = units(text)
    if not 0 < at <= len(text):
        raise StringIndexOutOfBoundsException(f"String index out of range: {at}")
    return ord(joined(text[max(at - 2, 0) : at])[-1])


def code_point_count(text: str, begin: int, end: int, /) -> int:
    if not 0 <= begin <= end <= length(text):
        raise IndexOutOfBoundsException()
    return len(joined(substring(text, begin, end)))


def offset_by_code_points(text: str, at: int, count: int, /) -> int:
    text = units(text)
    side = joined(text[at:] if count >= 0 else text[:at])
    if not 0 <= at <= len(text) or abs(count) > len(side):
        raise IndexOutOfBoundsException()
    return at + length(side[:count]) if count >= 0 else at - length(side[count:])


def join(separator: Any, items: Iterable[Any], /) -> str:
    return joined(text_of(separator).join(["null" if item is None else str(item) for item in items]))


def format(*arguments: Any) -> str:
    """Takes `[locale,] pattern, values...`."""
    if not _formatters:
        from mrport.java.lang import formatter

        _formatters.append(formatter.format_text)
    return _formatters[0](*arguments)  # type: ignore[no-any-return]


_formatters: list[Any] = []


def lines(text: str, /) -> list[str]:
    found = re.split("\r\n|[\r\n]", text)
    return found if found[-1] else found[:-1]


def indent(text: str, depth: int, /) -> str:
    if depth >= 0:
        return "".join([f"{' ' * depth}{line}\n" for line in lines(text)])
    return "".join([f"{line[min(-depth, _margin(line)) :]}\n" for line in lines(text)])


def _margin(line: str) -> int:
    return len(line) - len(strip_leading(line))


def strip_indent(text: str, /) -> str:
    found = re.split("\r\n|[\r\n]", text)
    margin = min([_margin(line) for line in found if not is_blank(line)] + [_margin(found[-1])])
    return "\n".join([strip_trailing(line[margin:]) for line in found])


def translate_escapes(text: str, /) -> str:
    return re.sub(r"(?s)\\([0-3][0-7]{0,2}|[4-7][0-7]?|\r\n|.|\Z)", _unescaped, text)


def _unescaped(match: re.Match[str]) -> str:
    escape = units(match[1]) or "\0"
    if escape[0] in "01234567":
        return chr(int(escape, 8))
    if escape not in _ESCAPES:
        raise IllegalArgumentException(f"Invalid escape sequence: \\{escape[0]} \\\\u{ord(escape[0]):04X}")
    return _ESCAPES[escape]
