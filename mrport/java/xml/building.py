"""DocumentBuilder."""

from __future__ import annotations

import copy
from typing import Any

from mrport.java.xml import events
from mrport.java.xml.dom import Attr, CDATASection, Comment, Document, Element, Node, ProcessingInstruction, Text
from mrport.java.xml.errors import SAXParseException
from mrport.java.xml.events import Event, Kind, ParserFactory


class DocumentBuilder:
    def __init__(self, factory: ParserFactory) -> None:
        self._options = copy.copy(factory)

    def new_document(self) -> Document:
        return Document()

    def parse(self, source: Any) -> Document:
        parsed = events.parse(source, namespaces=self._options.namespace_aware)
        if parsed.fault:
            raise SAXParseException(parsed.fault.message)
        document = Document()
        document.encoding, document.xml_standalone = parsed.encoding, parsed.is_standalone
        path: list[Node] = [document]
        texts: list[str] = []
        for event in parsed.events:
            if self._is_text(event):
                texts.append(event.text)
            elif not (event.kind == Kind.COMMENT and self._options.ignoring_comments):
                if text := "".join(texts):
                    _adopt(path[-1], Text(document, text))
                texts.clear()
                _follow(event, path)
        return document

    def _is_text(self, event: Event) -> bool:
        is_joined = event.kind == Kind.CDATA and self._options.coalescing
        return is_joined or event.kind in (Kind.CHARACTERS, Kind.ENTITY_REFERENCE)


def _adopt(parent: Node, child: Node) -> None:
    parent.children.append(child)
    child.parent = parent


def _follow(event: Event, path: list[Node]) -> None:
    document = path[0].document
    if event.kind == Kind.END_ELEMENT:
        path.pop()
    elif event.kind == Kind.START_ELEMENT:
        element = Element(document, event.name)
        element.attributes = {name.full: Attr(document, value, name) for name, value in event.attributes}
        _adopt(path[-1], element)
        path.append(element)
    elif event.kind == Kind.PROCESSING_INSTRUCTION:
        _adopt(path[-1], ProcessingInstruction(document, event.text, event.name))
    else:
        _adopt(path[-1], (CDATASection if event.kind == Kind.CDATA else Comment)(document, event.text))
