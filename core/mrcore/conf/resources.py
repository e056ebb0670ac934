"""Hadoop's XML configuration files."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable
from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat

from mrcore.conf.configuration import Property
from mrcore.errors import IOException
from mrcore.fs import Path, scratch

_LARGEST = 64 << 20  # Of a resource's text, with its includes and its entities expanded.
_MOST_INCLUDES = 100
_INCLUDE = "http://www.w3.org/2001/XInclude include"
_FALLBACK = "http://www.w3.org/2001/XInclude fallback"
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})


def find(name: Any) -> str | None:
    """The file that a resource names. A relative str is also sought on sys.path, as Hadoop's is on the class path."""
    if isinstance(name, str) and name.startswith("classpath:"):  # Hadoop knows no such scheme, and so finds nothing.
        return None
    places = [Path(name).local()]
    if scratch.active:  # Hadoop reads it as a plain file, which need not be in a side's scratch folder.
        places.append(Path(name).to_uri().path)
    if isinstance(name, str):
        places += [os.path.abspath(os.path.join(folder, name)) for folder in sys.path]
    return next(filter(os.path.isfile, places), None)


def read_properties(resource: Any, name: str) -> list[Property]:
    """Those of a file or stream. A missing file has none, as on Hadoop."""
    if hasattr(resource, "read"):
        return _Reader(None).read(resource, name)
    path = find(resource)
    return _Reader(os.path.dirname(os.path.realpath(path))).read_file(path) if path else []


class _Reader:
    def __init__(self, folder: str | None) -> None:
        self._folder = folder
        self._room = _LARGEST
        self._includes = 0

    def read_file(self, path: str) -> list[Property]:
        with open(path, "rb") as file:
            return self.read(file, path)

    def read(self, file: Any, name: str) -> list[Property]:
        try:
            root = self._parse(file.read(self._room + 1))
        except (expat.ExpatError, ValueError, LookupError) as error:
            raise IOException(f"{name} is not a usable configuration file: {error}") from None
        found, waiting = [], [root]
        while waiting:
            element = waiting.pop()
            if element.tag == _INCLUDE:
                included = self._include(element, name)
                found += included or []
                waiting += element if included is None else []
            elif element.tag.rpartition(" ")[2] != "property":
                waiting += reversed(element)
            elif key := _field(element, "name"):
                found.append(Property(key, _field(element, "value"), _field(element, "final") == "true", name))
        return found

    def _spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise ValueError(f"its text would be over {_LARGEST} bytes")

    def _parse(self, data: Any) -> ElementTree.Element:
        references = data.count("&" if isinstance(data, str) else b"&")
        longest = 0

        def declare(name: str, is_parameter: bool, value: str | None, *source: object) -> None:
            nonlocal longest
            if value is None:
                raise ValueError(f"the entity {name} is outside of the file, and is not loaded")
            if is_parameter or re.search("&(?!#|(?:amp|lt|gt|quot|apos);)", value):
                raise ValueError(f"the entity {name} is built from other entities, or builds them")
            self._spend(max(len(value) - longest, 0) * references)
            longest = max(longest, len(value))

        def skip(name: str, is_parameter: bool) -> None:
            raise ValueError(f"the entity {name} is outside of the file, and is not loaded")

        def give_default(element: str, name: str, kind: str, default: str | None, required: bool) -> None:
            if default:  # It would be copied to every element.
                raise ValueError(f"its DTD gives the attribute {name} a default")

        self._spend(len(data))
        builder, parser = ElementTree.TreeBuilder(), expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
        parser.CharacterDataHandler, parser.buffer_text = builder.data, True
        parser.EntityDeclHandler, parser.SkippedEntityHandler, parser.AttlistDeclHandler = declare, skip, give_default
        parser.Parse(data, True)
        return builder.close()

    def _include(self, element: ElementTree.Element, name: str) -> list[Property] | None:
        """None if the file is missing and there is a fallback."""
        target = element.get("href", "")
        path = os.path.realpath(os.path.join(os.path.dirname(name), target.removeprefix("file:")))
        self._includes += 1
        if self._includes > _MOST_INCLUDES:
            raise IOException(f"{name} includes over {_MOST_INCLUDES} files, or includes itself")
        inside = self._folder is not None and os.path.commonpath([self._folder, path]) == self._folder
        if not inside or re.match(r"(?!file:)\w+://", target) or element.get("parse", "xml") != "xml":
            raise IOException(
                f"{name} includes {target!r}, but only XML files within a resource's own folder are included; "
                "add it as a resource"
            )
        if os.path.isfile(path):
            return self.read_file(path)
        if not any(child.tag == _FALLBACK for child in element):
            raise IOException(f"{name} includes {target!r}, which does not exist")
        return None


def _field(element: ElementTree.Element, tag: str) -> str | None:
    children = [child for child in element if child.tag.rpartition(" ")[2] == tag]
    return (children[-1].text if children else element.get(tag)) or None


def as_xml(properties: Iterable[Property]) -> str:
    lines = ['<?xml version="1.0" encoding="UTF-8" standalone="no"?><configuration>']
    for item in properties:
        fields = {"name": item.name, "value": item.value or "", "final": str(item.final).lower(), "source": item.source}
        line = "".join(f"<{tag}>{text.translate(_ESCAPES)}</{tag}>" for tag, text in fields.items())
        if found := re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", line):
            raise IOException(f"The property {item.name} holds {found[0]!r}, which XML cannot")
        lines.append(f"<property>{line}</property>")
    return "\n".join([*lines, "</configuration>"])
