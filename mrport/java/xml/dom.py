"""The nodes of a DOM. One class has the methods of all the kinds of node, as the Node interface does."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import ClassVar, Self, TypeVar
from xml.parsers import expat

from mrport.java import lang
from mrport.java.lang.errors import UnknownMessage
from mrport.java.xml.errors import DOMException
from mrport.java.xml.events import Name

_Node = TypeVar("_Node", bound="Node")


def _at(nodes: Sequence[_Node], place: int) -> _Node | None:
    return nodes[place] if 0 <= place < len(nodes) else None


@lru_cache(maxsize=1024)
def _checked(name: str) -> Name:
    found: list[str] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, attributes: found.append(tag)
    try:
        parser.Parse(f"<{lang.unbox(name)}/>".encode("utf-8", "surrogatepass"), True)
    except expat.ExpatError:
        found.clear()
    if found != [name]:
        raise DOMException(UnknownMessage(f"{name!r} is not a name in XML"))
    return Name(name)


class NodeList:
    """It is live: it is worked out again once its document has changed."""

    def __init__(self, document: Document, search: Callable[[], Sequence[Node]]) -> None:
        self._document, self._search = document, search
        self._found: Sequence[Node] = ()
        self._changes = -1

    def _nodes(self) -> Sequence[Node]:
        if self._changes != self._document.changes:
            self._found, self._changes = self._search(), self._document.changes
        return self._found

    def get_length(self) -> int:
        return len(self._nodes())

    def item(self, place: int) -> Node | None:
        return _at(self._nodes(), place)


class NamedNodeMap(NodeList):
    """An element's attributes, which Java keeps in the order of their names."""

    def __init__(self, element: Element) -> None:
        super().__init__(element.document, element.sorted_attributes)
        self._element = element

    def get_named_item(self, name: str) -> Attr | None:
        return self._element.attributes.get(name)


class Node:
    ELEMENT_NODE, ATTRIBUTE_NODE, TEXT_NODE, CDATA_SECTION_NODE, ENTITY_REFERENCE_NODE, ENTITY_NODE = range(1, 7)
    PROCESSING_INSTRUCTION_NODE, COMMENT_NODE, DOCUMENT_NODE, DOCUMENT_TYPE_NODE, DOCUMENT_FRAGMENT_NODE = range(7, 12)
    NOTATION_NODE = 12

    node_type: ClassVar[int]
    name: Name

    def __init__(self, document: Document, value: str | None = None, name: Name | None = None) -> None:
        self.document, self.value = document, value
        self.name = name or self.name
        self.parent: Node | None = None
        self.children: list[Node] = []
        self._place = 0

    def __str__(self) -> str:
        return f"[{self.name.full}: {lang.to_string(self.value)}]"

    def get_owner_document(self) -> Document | None:
        return None if self.document is self else self.document

    def get_prefix(self) -> str | None:
        return (self.name.local and self.name.prefix) or None

    def get_attributes(self) -> NamedNodeMap | None:
        return None

    def has_attributes(self) -> bool:
        return False

    def get_child_nodes(self) -> NodeList:
        children = self.child_nodes()
        return NodeList(self.document, lambda: children)

    def child_nodes(self) -> list[Node]:
        return self.children

    def child(self, place: int) -> Node | None:
        children = self.child_nodes()
        return children[place] if children else None

    def sibling(self, step: int) -> Node | None:
        if self.parent is None:
            return None
        siblings = self.parent.children
        if _at(siblings, self._place) is not self:
            for place, one in enumerate(siblings):
                one._place = place
        return _at(siblings, self._place + step)

    def descendants(self) -> Iterator[Node]:
        """In the document's order."""
        pending = self.children[::-1]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.children)

    def get_text_content(self) -> str | None:
        return self.value

    def set_text_content(self, text: str | None) -> None:
        self.set_node_value(text)

    def set_node_value(self, text: str | None) -> None:
        if self.value is not None:
            self.value = _present(text)

    def _may_hold(self, child: Node) -> bool:
        return False

    def append_child(self, child: _Node) -> _Node:
        return self.insert_before(child, None)

    def insert_before(self, child: _Node, successor: Node | None) -> _Node:
        if child.document is not self.document or not self._may_hold(child) or self._is_within(child):
            raise DOMException(UnknownMessage(f"{child} cannot be put in {self}"))
        if successor is not None:
            self._require_child(successor)
            successor = successor.sibling(1) if successor is child else successor
        if child.parent is not None:
            child.parent.remove_child(child)
        self.children.insert(len(self.children) if successor is None else self.children.index(successor), child)
        child.parent = self
        self.document.changes += 1
        return child

    def _is_within(self, other: Node) -> bool:
        above: Node | None = self
        while above is not None and above is not other:
            above = above.parent
        return above is other

    def _require_child(self, child: Node) -> None:
        if child.parent is not self:
            raise DOMException(UnknownMessage(f"{child} is not a child of {self}"))

    def remove_child(self, child: _Node) -> _Node:
        self._require_child(child)
        self.children.remove(child)
        child.parent = None
        self.document.changes += 1
        return child

    def replace_child(self, child: Node, old: _Node) -> _Node:
        self.insert_before(child, old)
        return old if child is old else self.remove_child(old)

    def normalize(self) -> None:
        """Joins neighbouring texts, and drops the empty ones."""
        for parent in [self, *self.descendants()]:
            last: Node | None = None
            for child in list(parent.children):
                if type(child) is Text and type(last) is Text:
                    last.value = f"{last.value}{child.value}"
                if type(child) is Text and (type(last) is Text or not child.value):
                    parent.remove_child(child)
                else:
                    last = child

    def copy_to(self, document: Document, deep: bool) -> Self:
        twin = copy.copy(self)
        twin.document, twin.parent, twin.children = document, None, []
        for child in self.children if deep else ():
            twin.append_child(child.copy_to(document, True))
        return twin

    def get_elements_by_tag_name(self, name: str) -> NodeList:
        return self._elements(lambda one: name in ("*", one.full))

    def get_elements_by_tag_name_ns(self, uri: str | None, local: str) -> NodeList:
        return self._elements(lambda one: (uri or None) in ("*", one.uri) and local in ("*", one.local))

    def _elements(self, is_wanted: Callable[[Name], bool]) -> NodeList:
        def search() -> list[Node]:
            return [one for one in self.descendants() if isinstance(one, Element) and is_wanted(one.name)]

        return NodeList(self.document, search)


def _present(text: str | None) -> str:
    if text is None:
        raise lang.Unsupported("the job puts null in an XML node")
    return text


class CharacterData(Node):
    pass


class Text(CharacterData):
    node_type, name = Node.TEXT_NODE, Name("#text")


class CDATASection(Text):
    node_type, name = Node.CDATA_SECTION_NODE, Name("#cdata-section")


class Comment(CharacterData):
    node_type, name = Node.COMMENT_NODE, Name("#comment")


class ProcessingInstruction(Node):
    node_type = Node.PROCESSING_INSTRUCTION_NODE


class Attr(Node):
    node_type = Node.ATTRIBUTE_NODE

    def __str__(self) -> str:
        return f'{self.name.full}="{self.value}"'

    def child_nodes(self) -> list[Node]:
        raise lang.Unsupported("the job asks for the children of an XML attribute. Use getValue()")


class Element(Node):
    node_type = Node.ELEMENT_NODE

    def __init__(self, document: Document, name: Name) -> None:
        super().__init__(document, None, name)
        self.attributes: dict[str, Attr] = {}

    def _may_hold(self, child: Node) -> bool:
        return not isinstance(child, Attr | Document)

    def sorted_attributes(self) -> list[Attr]:
        return [self.attributes[name] for name in sorted(self.attributes)]

    def get_attributes(self) -> NamedNodeMap:
        return NamedNodeMap(self)

    def has_attributes(self) -> bool:
        return bool(self.attributes)

    def get_attribute(self, name: str) -> str | None:
        return self.attributes[name].value if name in self.attributes else ""

    def set_attribute(self, name: str, value: str | None) -> None:
        if name not in self.attributes:
            self.attributes[name] = Attr(self.document, "", _checked(name))
            self.document.changes += 1
        self.attributes[name].value = value or ""

    def remove_attribute(self, name: str) -> None:
        self.attributes.pop(name, None)
        self.document.changes += 1

    def get_text_content(self) -> str:
        return lang.strings.joined("".join([one.value or "" for one in self.descendants() if isinstance(one, Text)]))

    def set_text_content(self, text: str | None) -> None:
        for child in list(self.children):
            self.remove_child(child)
        if text:
            self.append_child(Text(self.document, text))

    def copy_to(self, document: Document, deep: bool) -> Self:
        twin = super().copy_to(document, deep)
        twin.attributes = {name: one.copy_to(document, False) for name, one in self.attributes.items()}
        return twin


class Document(Node):
    node_type, name = Node.DOCUMENT_NODE, Name("#document")

    def __init__(self) -> None:
        super().__init__(self)
        self.changes = 0
        self.xml_standalone = False
        self.encoding: str | None = None

    def _may_hold(self, child: Node) -> bool:
        if isinstance(child, Element):
            return self.get_document_element() is None
        return isinstance(child, Comment | ProcessingInstruction)

    def replace_child(self, child: Node, old: _Node) -> _Node:
        raise lang.Unsupported("the job replaces a child of an XML document. Remove the old one, and add the new")

    def copy_to(self, document: Document, deep: bool) -> Self:
        raise lang.Unsupported("the job copies a whole XML document. Import its root element into a new one")

    def get_document_element(self) -> Element | None:
        return next((one for one in self.children if isinstance(one, Element)), None)

    def create_element(self, name: str) -> Element:
        return Element(self, _checked(name))

    def create_text_node(self, text: str) -> Text:
        return Text(self, _present(text))

    def create_comment(self, text: str) -> Comment:
        return Comment(self, _present(text))

    def create_cdata_section(self, text: str) -> CDATASection:
        return CDATASection(self, _present(text))
