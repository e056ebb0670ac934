"""Properties."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from mrcore import utf16
from mrcore.errors import IllegalArgumentException
from mrport.java import lang, util
from mrport.java.io.readers import InputStreamReader, Reader
from mrport.java.io.writers import OutputStreamWriter, Writer
from mrport.java.lang import charsets

_BLANKS = " \t\f"
_ENTRY = re.compile(r"((?:\\.|[^=: \t\f])*)[ \t\f]*(?:[=:][ \t\f]*)?(.*)", re.DOTALL)
_ESCAPES = {"t": "\t", "n": "\n", "f": "\f", "r": "\r"}
_LETTERS = {control: letter for letter, control in _ESCAPES.items()}


def _logical_lines(text: str) -> Iterator[str]:
    held = ""
    for line in re.split("\r\n|\r|\n", text):
        line = line.lstrip(_BLANKS)
        if not held and line.startswith(("#", "!")):
            continue
        if (len(line) - len(line.rstrip("\\"))) % 2:
            held += line[:-1]
        elif held or line:
            yield held + line
            held = ""
    if held or re.search(r"(?:\A|[\r\n])[ \t\f]*\\[\r\n]?\Z", text):
        yield held


def _unescaped(text: str) -> str:
    def meaning(found: re.Match[str]) -> str:
        if found[1] == "u":
            raise IllegalArgumentException("Malformed \\uxxxx encoding.")
        return chr(int(found[1][1:], 16)) if len(found[1]) > 1 else _ESCAPES.get(found[1], found[1])

    return utf16.joined(re.sub(r"(?s)\\(u[0-9a-fA-F]{4}|.)", meaning, text))


def _escaped(text: str, spaces: str, beyond: str) -> str:
    text = re.sub(rf"{spaces}|[\\=:#!\t\n\f\r]", lambda found: "\\" + _LETTERS.get(found[0], found[0]), text)
    return _coded(text, beyond)


def _coded(text: str, beyond: str) -> str:
    return re.sub(beyond, lambda found: f"\\u{ord(found[0]):04X}", utf16.units(text))


class Properties(util.ConcurrentHashMap):
    """Though it extends Hashtable, since JDK 9 it keeps its entries in a ConcurrentHashMap, and has that order."""

    java_name = "java.util.Properties"

    def __init__(self, defaults: Properties | None = None, capacity: int = 8) -> None:
        super().__init__(capacity)
        self.defaults = defaults

    def get_property(self, key: str, default: str | None = None) -> str | None:
        value = self.get(lang.unbox(key))
        if type(value) is str:
            return value
        return default if self.defaults is None else self.defaults.get_property(key, default)

    def _gathered(self, into: Any) -> Any:
        if self.defaults is not None:
            self.defaults._gathered(into)
        for key, value in self.items():
            if type(key) is str and type(value) is str:
                into[key] = value
        return into

    def string_property_names(self) -> Any:
        return self._gathered(util.HashMap()).keys()

    def property_names(self) -> Any:
        return util.iterator(list(self._gathered(util.Hashtable())))

    def load(self, source: Any) -> None:
        reader = source if isinstance(source, Reader) else InputStreamReader(source, charsets.ISO_8859_1)
        for line in _logical_lines("".join(iter(reader.read_some, ""))):
            entry = _ENTRY.fullmatch(line)
            assert entry
            self[_unescaped(entry[1])] = _unescaped(entry[2])

    def store(self, target: Any, comments: str | None) -> None:
        from mrport.java.time import Date

        is_text = isinstance(target, Writer)
        out = target if is_text else OutputStreamWriter(target, charsets.ISO_8859_1)
        if comments is not None:
            marked = re.sub(r"\n(?![#!])", "\n#", re.sub(r"\r\n?", "\n", comments))
            out.write("#" + _coded(marked, r"[^\0-\xff]") + "\n")
        out.write(f"#{Date()}\n")
        beyond = "(?!)" if is_text else "[^ -~]"
        for key, value in self.items():
            out.write(f"{_escaped(lang.cast(key, str), ' ', beyond)}={_escaped(lang.cast(value, str), '^ ', beyond)}\n")
        out.flush()
