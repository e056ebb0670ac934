"""DOM, SAX, StAX, and the Transformer that writes a DOM."""

from collections.abc import Mapping

from attrs import evolve

from mrport.port.java.translate.library.lang.formats import unless_unsupported
from mrport.port.java.translate.library.lang.forms import pure, pure_rows
from mrport.port.java.translate.library.platform.forms import constants, exception, plain, same, settable
from mrport.port.java.translate.rows import Cell, Choice, Entry, Refusal, Row, Use, methods

_FACTORY = "$xml.ParserFactory"
_NODE_TYPES = """ELEMENT ATTRIBUTE TEXT CDATA_SECTION ENTITY_REFERENCE ENTITY PROCESSING_INSTRUCTION COMMENT DOCUMENT
    DOCUMENT_TYPE DOCUMENT_FRAGMENT NOTATION"""
_EVENT_TYPES = """START_ELEMENT END_ELEMENT PROCESSING_INSTRUCTION CHARACTERS COMMENT SPACE START_DOCUMENT END_DOCUMENT
    ENTITY_REFERENCE ATTRIBUTE DTD CDATA NAMESPACE NOTATION_DECLARATION ENTITY_DECLARATION"""
_HANDLED = """startDocument() endDocument() startElement(String,String,String,Attributes)
    endElement(String,String,String) characters(char[],int,int) ignorableWhitespace(char[],int,int)
    processingInstruction(String,String) warning(SAXParseException) error(SAXParseException)
    fatalError(SAXParseException)"""
_SEARCHES = methods("getElementsByTagName getElementsByTagNameNS")
_IN_PIECES = (
    "The parser may hand over one text in several pieces. In a document of more than 4,000 characters, Java's may cut"
    " it at other places, so join the pieces."
)
# What these guard against cannot happen, since a document with a DOCTYPE stops the job.
_GUARDS = (
    *("external-general-entities", "external-parameter-entities", "load-external-dtd", "disallow-doctype-decl"),
    *("secure-processing", "supportDTD", "isSupportingExternalEntities"),
)
_STAX_OPTIONS = {"IS_COALESCING": "isCoalescing", "SUPPORT_DTD": "supportDTD"}
_STAX_OPTIONS |= {"IS_SUPPORTING_EXTERNAL_ENTITIES": "isSupportingExternalEntities"}
_OUTPUT_KEYS = ("OMIT_XML_DECLARATION", "INDENT", "METHOD", "ENCODING")
XML_CONSTANTS = {
    "javax.xml.stream.XMLInputFactory": {name: f"javax.xml.stream.{key}" for name, key in _STAX_OPTIONS.items()},
    "javax.xml.transform.OutputKeys": {name: name.lower().replace("_", "-") for name in _OUTPUT_KEYS},
}


def _strings(owner: str) -> dict[str, Cell]:
    return {name: pure(f'"{value}"') for name, value in XML_CONSTANTS[owner].items()}


def _option(use: Use) -> Choice:
    name = str(use.arguments[0].constant)
    if name == "javax.xml.stream.isCoalescing":
        return Row('setattr({self}, "coalescing", {1})', "{self}.coalescing = {1}")
    return "None" if name.endswith(_GUARDS) else Refusal("This option of an XML parser is not supported.", "Remove it.")


def _off(use: Use) -> Choice:
    return "None" if use.arguments[0].constant is False else Refusal("This option of an XML parser must be false.")


def _output_property(use: Use) -> Choice:
    from mrport.java.xml.writing import check_property

    name, value = use.arguments
    given = value.constant if isinstance(value.constant, str) else None
    return unless_unsupported("{self}.set_output_property({*})", name, lambda key: check_property(key, given))


def _factory(name: str, rows: Mapping[str, Cell]) -> Entry:
    shared = {
        **same("newInstance() newDefaultInstance", f"{_FACTORY}()"),
        **settable("NamespaceAware", "is"),
        **same("setValidating setXIncludeAware", _off),
        "setFeature": _option,
    }
    return Entry(f"javax.xml.parsers.{name}", rows={**shared, **rows}, annotation=_FACTORY)


def _node(name: str, instance: str = "", rows: Mapping[str, Cell] | None = None) -> Entry:
    return plain(f"org.w3c.dom.{name}", f"$xml.{name}", instance, rows=rows)


_DOM = [
    _node(
        "Node",
        "getOwnerDocument getPrefix getAttributes hasAttributes getChildNodes getTextContent setTextContent"
        " setNodeValue appendChild insertBefore removeChild replaceChild normalize",
        {
            **constants("$xml.Node", " ".join(f"{name}_NODE" for name in _NODE_TYPES.split())),
            **pure_rows(
                {
                    "getNodeName": "{self}.name.full",
                    "getLocalName": "{self}.name.local",
                    "getNamespaceURI": "{self}.name.uri",
                    "getNodeType": "{self}.node_type",
                    "getNodeValue": "{self}.value",
                    "getParentNode": "{self}.parent",
                    "getFirstChild": "{self}.child(0)",
                    "getLastChild": "{self}.child(-1)",
                    "getNextSibling": "{self}.sibling(1)",
                    "getPreviousSibling": "{self}.sibling(-1)",
                    "hasChildNodes": "bool({self}.child_nodes())",
                    "cloneNode": "{self}.copy_to({self}.document, {0})",
                    "isSameNode": "$lang.unbox({self}) is {0}",
                }
            ),
        },
    ),
    _node(
        "Element",
        "getAttribute setAttribute removeAttribute",
        {
            **_SEARCHES,
            "getTagName": pure("{self}.name.full"),
            "hasAttribute": pure("{0} in {self}.attributes"),
            "getAttributeNode": pure("{self}.attributes.get({0})"),
        },
    ),
    _node(
        "Document",
        "getDocumentElement createElement createTextNode createComment createCDATASection",
        {**_SEARCHES, **settable("XmlStandalone"), "importNode": "{0}.copy_to($lang.unbox({self}), {1})"},
    ),
    _node(
        "Attr",
        rows={"getName": "{self}.name.full", "getValue": "{self}.value", "setValue": "{self}.set_node_value({0})"},
    ),
    _node(
        "CharacterData",
        rows={
            "getData": "{self}.value",
            "setData": "{self}.set_node_value({0})",
            "getLength": "$lang.strings.length({self}.value)",
        },
    ),
    _node("ProcessingInstruction", rows={"getTarget": "{self}.name.full", "getData": "{self}.value"}),
    *map(_node, ("Text", "CDATASection", "Comment")),
    _node("NodeList", "getLength item"),
    _node("NamedNodeMap", "getLength item getNamedItem"),
    _factory(
        "DocumentBuilderFactory",
        {
            **settable("Coalescing IgnoringComments", "is"),
            # These act only on what a DTD declares.
            **same("setIgnoringElementContentWhitespace setExpandEntityReferences", "None"),
            "newDocumentBuilder": "$xml.DocumentBuilder({self})",
        },
    ),
    plain(
        "javax.xml.parsers.DocumentBuilder",
        "$xml.DocumentBuilder",
        "newDocument parse(InputSource) parse(InputStream) parse(File)",
        rows={"reset": "None"},
    ),
]

_SAX = [
    _factory("SAXParserFactory", {"newSAXParser": "$xml.SAXParser({self})"}),
    plain(
        "javax.xml.parsers.SAXParser",
        "$xml.SAXParser",
        rows={
            **same(
                "parse(InputSource,DefaultHandler) parse(InputStream,DefaultHandler) parse(File,DefaultHandler)",
                Row("{self}.parse({*})", note=_IN_PIECES),
            ),
            "getXMLReader": "$lang.unbox({self})",
        },
    ),
    Entry(
        "org.xml.sax.XMLReader",
        rows={
            **settable("ContentHandler ErrorHandler"),
            "parse(InputSource)": Row("{self}.parse({0})", note=_IN_PIECES),
        },
        annotation="$xml.SAXParser",
    ),
    evolve(
        plain("org.xml.sax.helpers.DefaultHandler", "$xml.DefaultHandler", _HANDLED, new="new"),
        extendable=True,
        overridable=frozenset(_HANDLED.split()),
    ),
    plain(
        "org.xml.sax.Attributes",
        "$xml.Attributes",
        "getIndex getValue getLocalName getURI",
        rows={"getLength": "len({self}.pairs)", "getQName": "{self}.get_q_name({0})"},
    ),
    plain(
        "org.xml.sax.InputSource",
        "$xml.InputSource",
        new="new() new(Reader) new(InputStream)",
        rows={"setCharacterStream": Row('setattr({self}, "source", {0})', "{self}.source = {0}")},
    ),
]

_STAX = [
    Entry("javax.xml.stream.XMLStreamConstants", rows=constants("$xml.Kind", _EVENT_TYPES)),
    Entry(
        "javax.xml.stream.XMLInputFactory",
        rows={
            **same("newInstance() newFactory() newDefaultFactory", f"{_FACTORY}(namespace_aware=True)"),
            **_strings("javax.xml.stream.XMLInputFactory"),
            "setProperty": _option,
            **same(
                "createXMLStreamReader(Reader) createXMLStreamReader(InputStream)",
                Row("$xml.XMLStreamReader({self}, {0})", note=_IN_PIECES),
            ),
        },
        annotation=_FACTORY,
    ),
    plain(
        "javax.xml.stream.XMLStreamReader",
        "$xml.XMLStreamReader",
        "hasNext next nextTag getElementText getEventType isStartElement isEndElement isCharacters isWhiteSpace hasName"
        " hasText getText getLocalName getPrefix getNamespaceURI() getAttributeValue(String,String) close",
        rows={
            "getAttributeCount": "len({self}.attributes().pairs)",
            "getAttributeLocalName": "{self}.attribute({0})[0].local",
            "getAttributeValue(int)": "{self}.attribute({0})[1]",
        },
    ),
]

_TRANSFORM = "javax.xml.transform"
_WRITING = [
    Entry(
        f"{_TRANSFORM}.TransformerFactory",
        rows={"newInstance()": "$xml.Transformer", "newTransformer()": "{self}()"},
        annotation="type[$xml.Transformer]",
    ),
    plain(f"{_TRANSFORM}.Transformer", "$xml.Transformer", "transform", rows={"setOutputProperty": _output_property}),
    Entry(f"{_TRANSFORM}.OutputKeys", rows=_strings(f"{_TRANSFORM}.OutputKeys")),
    plain(f"{_TRANSFORM}.dom.DOMSource", "$xml.DOMSource", new="new(Node)"),
    plain(
        f"{_TRANSFORM}.stream.StreamResult",
        "$xml.StreamResult",
        new="new(Writer) new(OutputStream) new(File)",
        rows={"getWriter": "{self}.target if isinstance({self}.target, $io.Writer) else None"},
    ),
]

_PLAIN_ERRORS = f"javax.xml.stream.XMLStreamException {_TRANSFORM}.TransformerException"
_CAUGHT_ERRORS = f"""org.w3c.dom.DOMException org.xml.sax.SAXParseException
    {_TRANSFORM}.TransformerConfigurationException javax.xml.parsers.ParserConfigurationException"""

ENTRIES = [
    *_DOM,
    *_SAX,
    *_STAX,
    *_WRITING,
    exception("org.xml.sax.SAXException", "$xml.SAXException"),
    *(exception(name, f"$xml.{name.rpartition('.')[2]}") for name in _PLAIN_ERRORS.split()),
    *(exception(name, f"$xml.{name.rpartition('.')[2]}", made=False) for name in _CAUGHT_ERRORS.split()),
]
