"""StAX's cursor, as Woodstox has it: that is the one on Hadoop's class path."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from mrport.java import lang
from mrport.java.lang.errors import UnknownMessage
from mrport.java.xml import events
from mrport.java.xml.errors import XMLStreamException
from mrport.java.xml.events import Attributes, Event, Kind, Name, ParserFactory

_TEXTS = (Kind.CHARACTERS, Kind.CDATA)
_REMARKS = (Kind.COMMENT, Kind.PROCESSING_INSTRUCTION)
_TAGS = (Kind.START_ELEMENT, Kind.END_ELEMENT)


class LazyException(lang.RuntimeException):
    """For a fault in a text, which is read only when it is asked for."""

    java_name = "com.ctc.wstx.exc.WstxLazyException"


def _as_reported(found: Iterable[Event], coalescing: bool) -> Iterator[Event]:
    joined = (Kind.ENTITY_REFERENCE, *(_TEXTS if coalescing else _TEXTS[:1]))
    for is_text, run in groupby(found, lambda event: event.kind in joined):
        if is_text:
            yield Event(Kind.CHARACTERS, text="".join(event.text for event in run))
        else:
            yield from run


class XMLStreamReader:
    def __init__(self, factory: ParserFactory, source: Any) -> None:
        parsed = events.parse(source, namespaces=factory.namespace_aware, by_stax=True)
        self._rest, self._fault = list(_as_reported(parsed.events, factory.coalescing))[::-1], parsed.fault
        self._event = Event(Kind.START_DOCUMENT)

    def has_next(self) -> bool:
        return self._event.kind != Kind.END_DOCUMENT

    def next(self) -> int:
        if not self.has_next():
            raise lang.NoSuchElementException(UnknownMessage("The document has ended"))
        if self._fault and self._fault.place == "other" and len(self._rest) == 1:
            raise lang.Unsupported(
                f"the job reads XML on which Java's StAX fails in its own way. {self._fault.message}"
            )
        if self._fault and not self._rest:
            raise XMLStreamException(self._fault.message)
        self._event = self._rest.pop() if self._rest else Event(Kind.END_DOCUMENT)
        return self._event.kind

    def _text(self) -> str:
        if self._fault and self._fault.place == "reference" and not self._rest and self.is_characters():
            raise LazyException(self._fault.message)
        return self._event.text

    def next_tag(self) -> int:
        while self.next() in _REMARKS or self.is_white_space():
            pass
        return self._expect(_TAGS, XMLStreamException).kind

    def get_element_text(self) -> str:
        self._expect((Kind.START_ELEMENT,), XMLStreamException)
        pieces = []
        while self.next() != Kind.END_ELEMENT:
            if self._event.kind not in _REMARKS:
                pieces.append(self._expect(_TEXTS, XMLStreamException).text)
        return "".join(pieces)

    def _expect(self, kinds: tuple[int, ...], error: type[Exception] = lang.IllegalStateException) -> Event:
        if self._event.kind not in kinds:
            raise error(UnknownMessage(f"The reader is at an event of type {self._event.kind}, not one of {kinds}"))
        return self._event

    def get_event_type(self) -> int:
        return self._event.kind

    def is_start_element(self) -> bool:
        return self._event.kind == Kind.START_ELEMENT

    def is_end_element(self) -> bool:
        return self._event.kind == Kind.END_ELEMENT

    def is_characters(self) -> bool:
        return self._event.kind == Kind.CHARACTERS

    def is_white_space(self) -> bool:
        return self._event.kind in _TEXTS and bool(self._text()) and not self._text().strip(" \t\r\n")

    def has_name(self) -> bool:
        return self._event.kind in _TAGS

    def has_text(self) -> bool:
        return self._event.kind in (*_TEXTS, Kind.COMMENT)

    def get_text(self) -> str:
        self._expect((*_TEXTS, Kind.COMMENT))
        return self._text()

    def get_local_name(self) -> str:
        name = self._expect(_TAGS).name
        return name.local or name.full

    def get_prefix(self) -> str:
        return self._expect(_TAGS).name.prefix

    def get_namespace_uri(self) -> str:
        return self._expect(_TAGS).name.uri or ""

    def attributes(self) -> Attributes:
        return Attributes(self._expect((Kind.START_ELEMENT,)))

    def attribute(self, at: int) -> tuple[Name, str]:
        pairs = self.attributes().pairs
        if not 0 <= at < len(pairs):
            raise lang.IllegalArgumentException(UnknownMessage(f"The element has no attribute {at}"))
        return pairs[at]

    def get_attribute_value(self, uri: str | None, local: str) -> str | None:
        """No namespace means any."""
        named = ((name, value) for name, value in self.attributes().pairs if (name.local or name.full) == local)
        return next((value for name, value in named if uri is None or uri == (name.uri or "")), None)

    def close(self) -> None:
        pass
