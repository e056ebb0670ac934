"""String, CharSequence, the builders and Character."""

import re

from mrcore.lib import characters
from mrport.port.java.model import CHAR
from mrport.port.java.translate.library.lang.formats import formatting, with_charset
from mrport.port.java.translate.library.lang.forms import (
    ascii_constant,
    is_string,
    pure,
    pure_rows,
    whole_constant,
    with_text,
)
from mrport.port.java.translate.library.lang.regex import with_pattern
from mrport.port.java.translate.rows import Cell, Choice, Entry, Refusal, Use, functions, helpers, methods

_STRINGS = "$lang.strings"


def _plain_if_constant(plain: str, helper: str) -> Cell:
    """Python's own method serves where every argument is constant text."""

    def choose(use: Use) -> Choice:
        return pure(plain if all(map(whole_constant, use.arguments)) else f"{_STRINGS}.{helper}({{self}}, {{*}})")

    return choose


def _equals(use: Use) -> Choice:
    other = use.arguments[0]
    if is_string(other) and (whole_constant(use.receiver) or whole_constant(other)):
        return pure("{0} == {self}" if other.constant is None else "{self} == {0}")
    return pure(f"{_STRINGS}.equals({{self}}, {{0}})")


def _split(use: Use) -> Choice:
    pattern = ascii_constant(use.arguments[0]) or ""
    if not re.fullmatch(r"(?s)(?:[^.$|()[{^?*+\\]|\\[^0-9A-Za-z]|\\t|\[[.|,;:*+?$ ]\])+", pattern):
        return with_pattern(pure(f"{_STRINGS}.split({{self}}, {{*}})"))(use)
    text = re.sub(r"(?s)\\(.)|\[(.)\]", lambda found: "\t" if found[1] == "t" else found[1] or found[2], pattern)
    separator = "{0}" if text == pattern else repr(text).replace("{", "{{").replace("}", "}}").replace("$", r"\x24")
    limit = use.arguments[1].constant if use.arguments[1:] else 0
    if isinstance(limit, int) and limit:
        return pure(f"{{self}}.split({separator}{f', {limit - 1}' * (limit > 0)})")
    return pure(f"{_STRINGS}.{'split' if len(pattern) == 1 else 'split_at'}({{self}}, {separator}, {{*1}})")


def _search(helper: str, plain: str) -> Cell:
    def choose(use: Use) -> Choice:
        sought = use.arguments[0]
        text = "{0!s}" if sought.type is CHAR else "{0}"  # A char need not become a number.
        if ascii_constant(use.receiver) and len(use.arguments) == 1 and (sought.type is CHAR or is_string(sought)):
            return pure(f"{{self}}.{plain}({text})")
        return pure(f"{_STRINGS}.{helper}({{self}}, {text}, {{*1}})")

    return choose


def _sequence(text: str) -> dict[str, Cell]:
    """The rows of a CharSequence whose string is `text`."""
    return pure_rows(
        {
            "chars": f"$stream.IntStream({_STRINGS}.chars({{self}}))",
            "codePoints": f"$stream.IntStream({_STRINGS}.code_points({{self}}))",
            "codePointAt": f"{_STRINGS}.code_point_at({text}, {{0}})",
            "codePointBefore": f"{_STRINGS}.code_point_before({text}, {{0}})",
            "codePointCount": f"{_STRINGS}.code_point_count({text}, {{*}})",
            "offsetByCodePoints": f"{_STRINGS}.offset_by_code_points({text}, {{*}})",
            "toString": text,
        }
    ) | {"getChars": f"{_STRINGS}.get_chars({text}, {{*}})"}


_TEXT = f"{_STRINGS}.text_of({{self}})"
_ARGUMENT = f"{_STRINGS}.text_of({{0}})"
_FROM_BYTES = pure(f"{_STRINGS}.from_bytes({{*}})")

STRING = Entry(
    "java.lang.String",
    "str",
    instance_of="$lang.String",
    rows={
        **helpers(
            _STRINGS,
            "length charAt substring trim strip stripLeading stripTrailing isBlank equalsIgnoreCase contentEquals "
            "regionMatches compareTo compareToIgnoreCase toLowerCase toUpperCase hashCode toCharArray concat repeat "
            "indent stripIndent translateEscapes startsWith getBytes()",
            pure=True,
        ),
        **_sequence(_TEXT),
        **pure_rows(
            {
                "new()": '""',
                "new(String) new(StringBuffer) new(StringBuilder)": f"{_STRINGS}.text_of({{0}})",
                "new(char[]) new(char[],int,int) valueOf(char[]) valueOf(char[],int,int) copyValueOf": (
                    f"{_STRINGS}.from_chars({{*}})"
                ),
                "new(int[],int,int)": f"{_STRINGS}.from_code_points({{*}})",
                "isEmpty": "len({self}) == 0",
                "intern toString": "{self}",
                "subSequence": f"{_STRINGS}.substring({{self}}, {{*}})",
                "lines": f"$stream.Stream({_STRINGS}.lines({{self}}))",
                "CASE_INSENSITIVE_ORDER": f"{_STRINGS}.compare_to_ignore_case",
            }
        ),
        **dict.fromkeys(("new(byte[])", "new(byte[],int,int)"), _FROM_BYTES),
        **dict.fromkeys(("new(byte[],Charset)", "new(byte[],int,int,Charset)"), _FROM_BYTES),
        **dict.fromkeys(("new(byte[],String)", "new(byte[],int,int,String)"), with_charset(_FROM_BYTES)),
        **dict.fromkeys(
            ("getBytes(String)", "getBytes(Charset)"), with_charset(pure(f"{_STRINGS}.get_bytes({{self}}, {{0}})"))
        ),
        "valueOf": "{0!s}",
        "equals": _equals,
        "startsWith(String)": _plain_if_constant("{self}.startswith({0})", "starts_with"),
        "endsWith": _plain_if_constant("{self}.endswith({0})", "ends_with"),
        "contains": _plain_if_constant("{0} in {self}", "contains"),
        "replace": lambda use: pure(
            "{self}.replace({0}, {1})"
            if use.arguments[0].constant and all(map(whole_constant, use.arguments))
            else f"{_STRINGS}.replace({{self}}, {{*}})"
        ),
        "indexOf": _search("index_of", "find"),
        "lastIndexOf": _search("last_index_of", "rfind"),
        "split": _split,
        "matches": with_pattern(pure(f"{_STRINGS}.matches({{self}}, {{0}})")),
        "replaceAll": with_pattern(pure(f"{_STRINGS}.replace_all({{self}}, {{*}})")),
        "replaceFirst": with_pattern(pure(f"{_STRINGS}.replace_first({{self}}, {{*}})")),
        "join": f"{_STRINGS}.join({{0}}, {{1}})",
        "format": formatting(f"{_STRINGS}.format({{*}})"),
        "formatted": formatting(f"{_STRINGS}.format({{self}}, {{*}})", on_receiver=True),
        "transform": "{0}({self})",
    },
)

_BUILDER_ROWS: dict[str, Cell] = {
    **_sequence(_TEXT),
    **methods("length isEmpty charAt substring subSequence indexOf lastIndexOf compareTo", pure=True),
    **methods("setCharAt deleteCharAt delete replace setLength reverse"),
    "append": with_text("{self}.append({text})"),
    "append(CharSequence,int,int)": "{self}.append_range({*})",
    "append(char[],int,int)": "{self}.append_chars({*})",
    "appendCodePoint": "{self}.append($lang.Character.to_string({0}))",
    "insert": with_text("{self}.insert({0}, {text})", 1),
    "insert(int,char[],int,int)": f"{{self}}.insert({{0}}, {_STRINGS}.from_chars({{*1}}))",
    "insert(int,CharSequence,int,int)": "{self}.insert({0}, $lang.StringBuilder().append_range({*1}))",
    "ensureCapacity": "{self}.ensure_capacity({0})",
    "trimToSize": "{self}.ensure_capacity(0)",
    "capacity": Refusal("A builder's capacity is not kept.", "Use length()."),
}

_CHARACTER = "$lang.Character"
_CATEGORY_NAMES = (
    "UNASSIGNED UPPERCASE_LETTER LOWERCASE_LETTER TITLECASE_LETTER MODIFIER_LETTER OTHER_LETTER NON_SPACING_MARK "
    "ENCLOSING_MARK COMBINING_SPACING_MARK DECIMAL_DIGIT_NUMBER LETTER_NUMBER OTHER_NUMBER SPACE_SEPARATOR "
    "LINE_SEPARATOR PARAGRAPH_SEPARATOR CONTROL FORMAT PRIVATE_USE SURROGATE DASH_PUNCTUATION START_PUNCTUATION "
    "END_PUNCTUATION CONNECTOR_PUNCTUATION OTHER_PUNCTUATION MATH_SYMBOL CURRENCY_SYMBOL MODIFIER_SYMBOL OTHER_SYMBOL "
    "INITIAL_QUOTE_PUNCTUATION FINAL_QUOTE_PUNCTUATION"
)
_CATEGORY_NUMBERS = [str(number) for number, name in enumerate(characters.CATEGORIES) if name]

CHARACTER = Entry(
    "java.lang.Character",
    _CHARACTER,
    annotation="str",
    rows={
        "TYPE": pure('$lang.classes.primitive("char")'),
        **functions(
            _CHARACTER,
            "compare getType isDefined isDigit isLetter isLetterOrDigit isAlphabetic isIdeographic isLowerCase "
            "isUpperCase isTitleCase isWhitespace isSpaceChar isISOControl isMirrored isIdentifierIgnorable "
            "isJavaIdentifierStart isJavaIdentifierPart isUnicodeIdentifierStart isUnicodeIdentifierPart "
            "toLowerCase toUpperCase toTitleCase digit forDigit getNumericValue toString(int) toCodePoint",
            pure=True,
        ),
        **pure_rows(dict(zip(_CATEGORY_NAMES.split(), _CATEGORY_NUMBERS, strict=True))),
        **pure_rows(
            {
                "new valueOf": f"{_CHARACTER}({{0}})",
                "charValue toString()": "str({self})",
                "toString(char)": "{0}",
                "hashCode()": "ord({self})",
                "hashCode(char)": "ord({0})",
                "compareTo": "ord({self}) - ord({0})",
                "isSpace": r'{0} in " \t\n\f\r"',
                "isJavaLetter": f"{_CHARACTER}.is_java_identifier_start({{0}})",
                "isJavaLetterOrDigit": f"{_CHARACTER}.is_java_identifier_part({{0}})",
                "isSurrogate": "0xD800 <= ord({0}) <= 0xDFFF",
                "isHighSurrogate": "0xD800 <= ord({0}) <= 0xDBFF",
                "isLowSurrogate": "0xDC00 <= ord({0}) <= 0xDFFF",
                "isSurrogatePair": "0xD800 <= ord({0}) <= 0xDBFF and 0xDC00 <= ord({1}) <= 0xDFFF",
                "isValidCodePoint": "0 <= {0} <= 0x10FFFF",
                "isBmpCodePoint": "0 <= {0} <= 0xFFFF",
                "isSupplementaryCodePoint": "0xFFFF < {0} <= 0x10FFFF",
                "charCount": "2 if {0} > 0xFFFF else 1",
                "highSurrogate": "$lang.char16(({0} >> 10) + 0xD7C0)",
                "lowSurrogate": "chr(({0} & 0x3FF) + 0xDC00)",
                "reverseBytes": "$lang.char16($lang.Short.reverse_bytes(ord({0})))",
                "toChars(int)": f"{_STRINGS}.to_char_array({_CHARACTER}.to_string({{0}}))",
                "codePointAt(CharSequence,int)": f"{_STRINGS}.code_point_at({_ARGUMENT}, {{1}})",
                "codePointBefore(CharSequence,int)": f"{_STRINGS}.code_point_before({_ARGUMENT}, {{1}})",
                "codePointCount(CharSequence,int,int)": f"{_STRINGS}.code_point_count({_ARGUMENT}, {{*1}})",
                "codePointAt(char[],int)": f"{_STRINGS}.code_point_at({_STRINGS}.from_chars({{0}}), {{1}})",
                "codePointBefore(char[],int)": f"{_STRINGS}.code_point_before({_STRINGS}.from_chars({{0}}), {{1}})",
                "codePointCount(char[],int,int)": f"len({_STRINGS}.from_chars({{*}}))",
                "offsetByCodePoints(CharSequence,int,int)": f"{_STRINGS}.offset_by_code_points({_ARGUMENT}, {{*1}})",
                "MIN_VALUE": r'"\0"',
                "MAX_VALUE": "chr(0xFFFF)",
                "MIN_SURROGATE MIN_HIGH_SURROGATE": "chr(0xD800)",
                "MAX_HIGH_SURROGATE": "chr(0xDBFF)",
                "MIN_LOW_SURROGATE": "chr(0xDC00)",
                "MAX_SURROGATE MAX_LOW_SURROGATE": "chr(0xDFFF)",
                "MIN_CODE_POINT": "0",
                "MIN_SUPPLEMENTARY_CODE_POINT": "0x10000",
                "MAX_CODE_POINT": "0x10FFFF",
                "MIN_RADIX BYTES": "2",
                "MAX_RADIX": "36",
                "SIZE": "16",
            }
        ),
    },
)

ENTRIES = [
    STRING,
    CHARACTER,
    Entry(
        "java.lang.CharSequence",
        annotation="object",
        instance_of="$lang.CharSequence",
        rows={
            **{key: row for key, row in _sequence(_TEXT).items() if key in ("chars", "codePoints", "toString")},
            **pure_rows(
                {
                    "length": f"{_STRINGS}.length({_TEXT})",
                    "isEmpty": f"not {_TEXT}",
                    "charAt": f"{_STRINGS}.char_at({_TEXT}, {{0}})",
                    "subSequence": f"{_STRINGS}.substring({_TEXT}, {{*}})",
                    "compare": f"{_STRINGS}.compare_to({_STRINGS}.text_of({{0}}), {_STRINGS}.text_of({{1}}))",
                }
            ),
        },
    ),
    *(
        Entry(f"java.lang.{name}", f"$lang.{name}", {**_BUILDER_ROWS, "new": f"$lang.{name}({{*}})"})
        for name in ("StringBuilder", "StringBuffer")
    ),
    Entry(
        "java.lang.Appendable",
        annotation="object",
        rows={
            "append": "{self}.append({0!s})",
            "append(CharSequence,int,int)": "{self}.append(str($lang.StringBuilder().append_range({*})))",
        },
    ),
]
