"""StringEscapeUtils, for HTML 4, XML and CSV."""

from __future__ import annotations

import re
from collections.abc import Mapping
from html.entities import codepoint2name, name2codepoint
from typing import Any

from mrcore import jvm
from mrcore.errors import IllegalArgumentException, NumberFormatException
from mrport.java.commons.units import on_units

_XML = {"quot": 34, "amp": 38, "lt": 60, "gt": 62, "apos": 39}
_XML_NAMES = {code: name for name, code in _XML.items()}
_CSV_MARKS = re.compile('[,"\r\n]')


def _escaped(text: str, names: Mapping[int, str], *, by_number: bool) -> str:
    def entity(found: re.Match[str]) -> str:
        code = ord(found[0])
        return f"&{names[code]};" if code in names else f"&#{code};" if by_number and code > 127 else found[0]

    return re.sub(r"[\"&'<>]|[^\0-\x7f]", entity, text)


def _number(entity: str) -> int | None:
    is_hexadecimal = entity[1:2] in ("x", "X")
    try:
        return jvm.parse_integer(entity[1 + is_hexadecimal :], 32, 16 if is_hexadecimal else 10)
    except NumberFormatException:
        return None


def _unescaped2(text: str, codes: Mapping[str, int]) -> str:
    def letter(found: re.Match[str]) -> str:
        code = _number(found[1]) if found[1].startswith("#") else codes.get(found[1])
        return found[0] if code is None or code == -1 or code > 0xFFFF else chr(code & 0xFFFF)

    return re.sub("&([^&;]*);", letter, text)


def _unescaped3(text: str, codes: Mapping[str, int]) -> str:
    def letter(found: re.Match[str]) -> str:
        code = _number(found[1]) if found[1].startswith("#") else codes.get(found[1])
        if code is not None and code > 0x10FFFF:
            raise IllegalArgumentException(f"Not a valid Unicode code point: 0x{code:X}")
        return found[0] if code is None else chr(code)

    return re.sub("&(#[xX]?[0-9a-fA-F]+|[A-Za-z0-9]+);", letter, text)


class StringEscapeUtils:
    escape_html4 = on_units()(lambda text: _escaped(text, codepoint2name, by_number=False))
    escape_xml = on_units()(lambda text: _escaped(text, _XML_NAMES, by_number=False))
    unescape_html4 = on_units()(lambda text: _unescaped3(text, name2codepoint))
    unescape_xml = on_units()(lambda text: _unescaped3(text, _XML))

    @on_units()
    def escape_csv(text: Any) -> Any:
        return '"' + text.replace('"', '""') + '"' if _CSV_MARKS.search(text) else text

    @on_units()
    def unescape_csv(text: Any) -> Any:
        is_quoted = len(text) > 1 and text[0] == text[-1] == '"' and _CSV_MARKS.search(text[1:-1])
        return text[1:-1].replace('""', '"') if is_quoted else text


class StringEscapeUtils2(StringEscapeUtils):
    escape_html = on_units()(lambda text: _escaped(text, codepoint2name, by_number=True))
    escape_xml = on_units()(lambda text: _escaped(text, _XML_NAMES, by_number=True))
    unescape_html = on_units()(lambda text: _unescaped2(text, name2codepoint))
    unescape_xml = on_units()(lambda text: _unescaped2(text, _XML))
