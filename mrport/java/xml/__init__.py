"""DOM, SAX and StAX over expat, and the Transformer that writes a DOM as text. Nothing outside a document is read."""

from mrcore.exports import by_module

__all__, __getattr__, __dir__ = by_module(
    globals(),
    errors="DOMException ParserConfigurationException SAXException SAXParseException"
    " TransformerConfigurationException TransformerException XMLStreamException",
    events="Attributes InputSource Kind ParserFactory",
    dom="Attr CDATASection CharacterData Comment Document Element NamedNodeMap Node NodeList"
    " ProcessingInstruction Text",
    building="DocumentBuilder",
    sax="DefaultHandler SAXParser",
    stax="XMLStreamReader",
    writing="DOMSource StreamResult Transformer",
)
