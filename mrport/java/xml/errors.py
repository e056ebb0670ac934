"""The exceptions of the XML packages."""

from mrcore.errors import JavaException, RuntimeException


class DOMException(RuntimeException):
    java_name = "org.w3c.dom.DOMException"


class SAXException(JavaException):
    java_name = "org.xml.sax.SAXException"


class SAXParseException(SAXException):
    java_name = "org.xml.sax.SAXParseException"


class XMLStreamException(JavaException):
    java_name = "javax.xml.stream.XMLStreamException"


class ParserConfigurationException(JavaException):
    java_name = "javax.xml.parsers.ParserConfigurationException"


class TransformerException(JavaException):
    java_name = "javax.xml.transform.TransformerException"


class TransformerConfigurationException(TransformerException):
    java_name = "javax.xml.transform.TransformerConfigurationException"
