"""A document as the list of events that DOM, SAX and StAX are all made from."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn
from xml.parsers import expat

from mrport.java import io, lang
from mrport.java.lang.errors import UnknownMessage

_RESERVED = {"xml": "http://www.w3.org/XML/1998/namespace", "xmlns": "http://www.w3.org/2000/xmlns/"}
_DECLARED_ENCODING = re.compile(rb"""<\?xml\s[^>]*?encoding\s*=\s*["']([^"']*)""")
_OPEN_REFERENCE = re.compile(rb"&[^;&<>]*\Z")
_ENCODINGS = ("UTF-8", "ISO-8859-1", "US-ASCII")


class Kind:
    """With StAX's numbers."""

    START_ELEMENT, END_ELEMENT, PROCESSING_INSTRUCTION, CHARACTERS, COMMENT, SPACE, START_DOCUMENT = range(1, 8)
    END_DOCUMENT, ENTITY_REFERENCE, ATTRIBUTE, DTD, CDATA, NAMESPACE, NOTATION_DECLARATION = range(8, 15)
    ENTITY_DECLARATION = 15


class Name(NamedTuple):
    full: str
    local: str | None = None
    """None unless namespaces are heeded."""
    uri: str | None = None

    @property
    def prefix(self) -> str:
        return self.full.rpartition(":")[0]

    @property
    def declares_namespace(self) -> bool:
        return self.uri == _RESERVED["xmlns"]


class Event(NamedTuple):
    kind: int
    name: Name = Name("")
    text: str = ""
    """Each reference to a character is an event of its own."""
    attributes: tuple[tuple[Name, str], ...] = ()


class Fault(NamedTuple):
    message: UnknownMessage
    place: str
    """In a `tag`, a `reference`, `text` or `other` markup, or at the `end`."""


class Parsed(NamedTuple):
    events: list[Event]
    """As far as the fault, if there is one."""
    fault: Fault | None
    encoding: str | None
    """As it is declared."""
    is_standalone: bool


class ParserFactory:
    """It stands for the factories of all three kinds of parser."""

    def __init__(self, *, namespace_aware: bool = False) -> None:
        self.namespace_aware = namespace_aware
        self.coalescing = self.ignoring_comments = False


class InputSource:
    def __init__(self, source: Any = None) -> None:
        """A Reader, a stream or a File."""
        self.source = source


class Attributes:
    """Those of one element, in the document's order, without its declarations of namespaces."""

    def __init__(self, event: Event) -> None:
        self.pairs = [pair for pair in event.attributes if not pair[0].declares_namespace]

    def get_index(self, *name: str | None) -> int:
        """Takes a full name, or a namespace and a local name."""
        names = ((one.full,) if len(name) == 1 else (one.uri or "", one.local or one.full) for one, _ in self.pairs)
        return next((at for at, one in enumerate(names) if one == name), -1)

    def get_value(self, *which: Any) -> str | None:
        at = which[0] if isinstance(which[0], int) else self.get_index(*which)
        return self.pairs[at][1] if 0 <= at < len(self.pairs) else None

    def get_name(self, at: int) -> Name | None:
        return self.pairs[at][0] if 0 <= at < len(self.pairs) else None

    def get_q_name(self, at: int) -> str | None:
        name = self.get_name(at)
        return name.full if name else None

    def get_local_name(self, at: int) -> str | None:
        name = self.get_name(at)
        return (name.local or name.full) if name else None

    def get_uri(self, at: int) -> str:
        name = self.get_name(at)
        return (name and name.uri) or ""


def parse(source: Any, *, namespaces: bool, by_stax: bool = False) -> Parsed:
    """StAX leaves its source open, and lets a Reader start with a byte-order mark."""
    source = source.source if isinstance(source, InputSource) else source
    if source is None:
        raise lang.Unsupported("the job parses XML from null")
    stream = io.FileInputStream(source) if isinstance(source, io.File) else source
    try:
        return _Reading(_in_utf8(stream, by_stax), namespaces).parsed()
    finally:
        if not by_stax:
            stream.close()


def _in_utf8(stream: Any, may_have_mark: bool) -> bytes:
    if isinstance(stream, io.Reader):
        text = io.StringWriter()
        stream.transfer_to(text)
        # Expat would forgive a byte-order mark, and does not forgive a control character.
        return re.sub("^\ufeff", "" if may_have_mark else "\x01", str(text)).encode("utf-8", "surrogatepass")
    data = bytes(io.read_bytes(stream))
    declared = _DECLARED_ENCODING.match(data, 3 * data.startswith(b"\xef\xbb\xbf"))
    encoding = declared[1].decode("latin-1").upper() if declared else "UTF-8"
    is_wide = data.startswith((b"\xff\xfe", b"\xfe\xff", b"<\0", b"\0<", b"\0\0"))
    if is_wide or encoding not in _ENCODINGS or (encoding == "US-ASCII" and not data.isascii()):
        raise lang.Unsupported(f"the job parses XML that is not in {', '.join(_ENCODINGS)}. Decode it to text first")
    return data.decode("latin-1").encode() if encoding == "ISO-8859-1" else data


class _Malformed(Exception):
    pass


class _Reading:
    def __init__(self, data: bytes, namespaces: bool) -> None:
        self._data, self._events = data, list[Event]()
        self._scopes: list[dict[str, str]] = [_RESERVED] if namespaces else []
        self._pieces: list[str] = []
        self._is_in_cdata = self._is_standalone = False
        self._encoding: str | None = None
        self._parser = parser = expat.ParserCreate("UTF-8")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.StartCdataSectionHandler, parser.EndCdataSectionHandler = self._start_cdata, self._end_cdata
        parser.CharacterDataHandler, parser.XmlDeclHandler = self._characters, self._declaration
        parser.CommentHandler = lambda text: self._add(Event(Kind.COMMENT, text=text))
        parser.ProcessingInstructionHandler = self._instruction
        parser.StartDoctypeDeclHandler = self._doctype

    def parsed(self) -> Parsed:
        fault = None
        try:
            self._parser.Parse(self._data, True)
        except (expat.ExpatError, _Malformed) as error:
            fault = Fault(UnknownMessage(f"The XML is not well-formed: {error}"), self._place(error))
            if not self._is_in_cdata:
                self._flush()
        return Parsed(self._events, fault, self._encoding, self._is_standalone)

    def _place(self, error: Exception) -> str:
        at = self._parser.ErrorByteIndex
        if isinstance(error, _Malformed) or at < 0:
            return "tag"
        # Expat sees that a reference is unfinished only at what follows it, which may be a tag.
        start = max(self._data.rfind(b"<", 0, at + (not _OPEN_REFERENCE.search(self._data, 0, at))), 0)
        before, rest = self._data[start:at], self._data[at:]
        if self._is_in_cdata or (re.match(b"<[!?]", self._data[start : start + 2]) and b">" not in before):
            return "other"
        if rest in (b"", b"<"):
            return "end"
        if b">" not in before:
            return "tag"
        if rest.startswith(b"&") or _OPEN_REFERENCE.search(before):
            return "reference"
        return "other" if rest[0] > 0x7F or before.endswith(b"]]") else "text"

    def _declaration(self, version: str, encoding: str | None, standalone: int) -> None:
        if version == "1.1":
            raise lang.Unsupported("the job parses XML 1.1, and only 1.0 is supported")
        if version != "1.0":
            raise _Malformed(f"there is no version {version}")
        self._encoding, self._is_standalone = encoding, standalone == 1

    def _doctype(self, *declaration: object) -> NoReturn:
        raise lang.Unsupported("the job parses XML with a DOCTYPE, which Java might fetch or expand. Remove it first")

    def _flush(self) -> None:
        if self._pieces:
            self._events.append(Event(Kind.CHARACTERS, text="".join(self._pieces)))
            self._pieces.clear()

    def _add(self, event: Event) -> None:
        self._flush()
        self._events.append(event)

    def _characters(self, text: str) -> None:
        if not self._is_in_cdata and self._data[self._parser.CurrentByteIndex] == ord("&"):
            self._add(Event(Kind.ENTITY_REFERENCE, text=text))
        else:
            self._pieces.append(text)

    def _start_cdata(self) -> None:
        self._flush()
        self._is_in_cdata = True

    def _end_cdata(self) -> None:
        self._events.append(Event(Kind.CDATA, text="".join(self._pieces)))
        self._pieces.clear()
        self._is_in_cdata = False

    def _instruction(self, target: str, text: str) -> None:
        self._add(Event(Kind.PROCESSING_INSTRUCTION, Name(target), text))

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if self._scopes:
            self._scopes.append(self._scopes[-1] | dict(_declarations(attributes)))
        pairs = tuple((self._name(key, is_attribute=True), value) for key, value in attributes.items())
        if self._scopes and len({(key.uri, key.local) for key, _ in pairs}) < len(pairs):
            raise _Malformed(f"{name} has an attribute twice")
        self._add(Event(Kind.START_ELEMENT, self._name(name), attributes=pairs))

    def _end(self, name: str) -> None:
        self._add(Event(Kind.END_ELEMENT, self._name(name)))
        del self._scopes[-1:]

    def _name(self, full: str, *, is_attribute: bool = False) -> Name:
        if not self._scopes:
            return Name(full)
        prefix, colon, local = full.rpartition(":")
        if not colon:
            # An attribute is not in the default namespace.
            uri = (_RESERVED[full] if full == "xmlns" else None) if is_attribute else self._scopes[-1].get("")
            return Name(full, full, uri or None)
        if not (local[:1].isalpha() or local[:1] == "_") or not prefix or ":" in prefix:
            raise lang.Unsupported(f"the job parses XML with the name {full}, which is not a prefix and a local name")
        if prefix not in self._scopes[-1]:
            raise _Malformed(f"the prefix {prefix} is not bound")
        return Name(full, local, self._scopes[-1][prefix])


def _declarations(attributes: dict[str, str]) -> Iterator[tuple[str, str]]:
    for key, uri in attributes.items():
        start, _, prefix = key.partition(":")
        if start != "xmlns":
            continue
        if prefix in _RESERVED or uri in _RESERVED.values():
            raise lang.Unsupported(f"the job parses XML that declares the reserved namespace of {key}")
        if prefix and not uri:
            raise _Malformed(f"the prefix {prefix} is bound to nothing")
        yield prefix, uri
