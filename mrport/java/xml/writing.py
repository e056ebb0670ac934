"""The Transformer that has no stylesheet, and so writes a DOM as text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from mrport.java import io, lang
from mrport.java.xml.dom import Attr, CDATASection, Comment, Document, Element, Node, ProcessingInstruction, Text

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_IN_TEXT = re.compile("[&<>\0-\b\v-\x1f\x7f-\x9f\U00010000-\U0010ffff]")
_IN_ATTRIBUTE = re.compile('[&<>"\0-\x1f\U00010000-\U0010ffff]')
_ODD = re.compile("[\0-\b\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ODD_IN_MARKUP = re.compile("[\r\x7f-\x9f\U00010000-\U0010ffff]|]]>|--|-$|\\?>")
_PROPERTIES = {"omit-xml-declaration": ("no", "yes"), "indent": ("no",), "method": ("xml",), "encoding": ("UTF-8",)}
"""With the values that are supported."""


class DOMSource(NamedTuple):
    node: Node


class StreamResult(NamedTuple):
    target: Any
    """A Writer, a stream or a File."""


def check_property(name: str, value: str | None = None) -> None:
    if name not in _PROPERTIES or value not in (None, *_PROPERTIES[name]):
        raise lang.Unsupported(f"the Transformer's property {name} is not supported{f' as {value}' * bool(value)}")


class Transformer:
    def __init__(self) -> None:
        self._properties: dict[str, str] = {}

    def set_output_property(self, name: str, value: str) -> None:
        check_property(name, lang.unbox(value))
        self._properties[name] = value

    def transform(self, source: DOMSource, result: StreamResult) -> None:
        node = source.node
        if not isinstance(node, Document | Element) or node.document.encoding not in (None, "UTF-8"):
            raise lang.Unsupported("the job writes an XML node that is not a document or an element in UTF-8")
        root = node.get_document_element() if isinstance(node, Document) else node
        if root is None or (root.name.full.lower() == "html" and "method" not in self._properties):
            raise lang.Unsupported("the job writes an XML document that is empty, or that Java would write as HTML")
        _write(result.target, self._declaration(node) + "".join(_markup(node)))

    def _declaration(self, node: Node) -> str:
        if self._properties.get("omit-xml-declaration") == "yes":
            return ""
        standalone = ' standalone="no"' if isinstance(node, Document) and not node.xml_standalone else ""
        return f'<?xml version="1.0" encoding="UTF-8"{standalone}?>'


def _write(target: Any, text: str) -> None:
    if isinstance(target, io.File):
        with io.FileWriter(target) as writer:
            writer.write(text)
    elif isinstance(target, io.Writer):
        target.write(text)
        target.flush()
    else:
        target.write(text.encode())
        io.flush(target)


def _markup(top: Node) -> Iterator[str]:
    pending: list[Node | str] = [top]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            yield node
        elif isinstance(node, Element):
            start = f"<{_name(node)}{''.join(map(_attribute, node.sorted_attributes()))}"
            is_empty = all(isinstance(one, Text) and not one.value for one in node.children)
            yield f"{start}/>" if is_empty else f"{start}>"
            pending += [] if is_empty else [f"</{node.name.full}>", *reversed(node.children)]
        elif isinstance(node, Document):
            pending += reversed(node.children)
        else:
            yield _leaf(node)


def _name(node: Node) -> str:
    """Java moves, adds and drops the declarations of namespaces as it writes."""
    name = node.name.full
    if ":" in name or name.startswith("xmlns") or node.name.uri:
        raise lang.Unsupported(f"the job writes XML that uses namespaces, as {name} does")
    return name


def _value(node: Node) -> str:
    text = lang.strings.joined(node.value or "")
    if odd := _ODD.search(text) or (type(node) not in (Text, Attr) and _ODD_IN_MARKUP.search(text)):
        raise lang.Unsupported(f"the job writes {odd[0]!r} in XML's {node.name.full}, and Java's form is not known")
    return text


def _escape(found: re.Match[str]) -> str:
    return _ENTITIES.get(found[0]) or f"&#{ord(found[0])};"


def _attribute(node: Attr) -> str:
    return f' {_name(node)}="{_IN_ATTRIBUTE.sub(_escape, _value(node))}"'


def _leaf(node: Node) -> str:
    text = _value(node)
    if isinstance(node, Comment):
        return f"<!--{text}-->"
    if isinstance(node, ProcessingInstruction):
        return f"<?{node.name.full}{' ' * bool(text)}{text}?>"
    return text and f"<![CDATA[{text}]]>" if isinstance(node, CDATASection) else _IN_TEXT.sub(_escape, text)
