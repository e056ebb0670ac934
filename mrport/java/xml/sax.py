"""SAX."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from mrport.java import lang
from mrport.java.xml import events
from mrport.java.xml.errors import SAXParseException
from mrport.java.xml.events import Attributes, Event, Kind, Name, ParserFactory

_RUN = "\n*[^\n\\]\U00010000-\U0010ffff]*"
_PIECE = re.compile(f"{_RUN}(?:[\U00010000-\U0010ffff]|\\]*{_RUN}\\]*)")


class DefaultHandler:
    def start_document(self) -> None:
        pass

    def end_document(self) -> None:
        pass

    def start_element(self, uri: str, local_name: str, name: str, attributes: Attributes) -> None:
        pass

    def end_element(self, uri: str, local_name: str, name: str) -> None:
        pass

    def characters(self, chars: list[str], start: int, length: int) -> None:
        pass

    def ignorable_whitespace(self, chars: list[str], start: int, length: int) -> None:
        """Only a DTD makes any."""

    def processing_instruction(self, target: str, data: str) -> None:
        pass

    def warning(self, error: SAXParseException) -> None:
        pass

    def error(self, error: SAXParseException) -> None:
        pass

    def fatal_error(self, error: SAXParseException) -> None:
        raise error


class SAXParser:
    """It is its own XMLReader."""

    def __init__(self, factory: ParserFactory) -> None:
        self._namespaces = factory.namespace_aware
        self.content_handler = self.error_handler = DefaultHandler()

    def parse(self, source: Any, handler: DefaultHandler | None = None) -> None:
        if handler is not None:
            self.content_handler = self.error_handler = handler
        parsed = events.parse(source, namespaces=self._namespaces)
        self.content_handler.start_document()
        found = [piece for event in parsed.events for piece in _pieces(event)]
        if parsed.fault and parsed.fault.place in ("text", "end") and found and found[-1].kind == Kind.CHARACTERS:
            found.pop()
        for event in found:
            _report(event, self.content_handler)
        if parsed.fault:
            error = SAXParseException(parsed.fault.message)
            self.error_handler.fatal_error(error)
            raise error
        self.content_handler.end_document()


def _pieces(event: Event) -> Iterator[Event]:
    """The JDK's parser hands text over in pieces: at most two runs, each of which ends at a new line or a bracket."""
    if event.kind == Kind.CHARACTERS:
        yield from (event._replace(text=text) for text in _PIECE.findall(event.text) if text)
    else:
        yield event


def _names(name: Name) -> tuple[str, str, str]:
    return name.uri or "", name.local or "", name.full


def _report(event: Event, handler: DefaultHandler) -> None:
    if event.kind == Kind.START_ELEMENT:
        handler.start_element(*_names(event.name), Attributes(event))
    elif event.kind == Kind.END_ELEMENT:
        handler.end_element(*_names(event.name))
    elif event.kind == Kind.PROCESSING_INSTRUCTION:
        handler.processing_instruction(event.name.full, event.text)
    elif event.kind != Kind.COMMENT and event.text:
        chars = list(lang.strings.units(event.text))
        handler.characters(chars, 0, len(chars))
