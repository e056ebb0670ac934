"""DOM, SAX, StAX and the Transformer, on documents that are well-formed and ones that are not."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from mrport.java import io, lang, xml

IMPORTS = """javax.xml.parsers.* javax.xml.stream.* javax.xml.transform.* javax.xml.transform.dom.*
    javax.xml.transform.stream.* org.w3c.dom.* org.xml.sax.* org.xml.sax.helpers.DefaultHandler"""
MEMBERS = """
static Document read(String text, boolean aware, boolean plain) throws Exception {
    DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
    factory.setNamespaceAware(aware); factory.setCoalescing(plain); factory.setIgnoringComments(plain);
    factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
    DocumentBuilder builder = factory.newDocumentBuilder();
    return plain ? builder.parse(new ByteArrayInputStream(text.getBytes()))
        : builder.parse(new InputSource(new StringReader(text)));
}
static String shown(Node node) {
    String s = node + " " + node.getNodeType() + node.getLocalName() + node.getNamespaceURI()
        + node.getPrefix() + node.getTextContent();
    for (int i = 0; node.hasAttributes() && i < node.getAttributes().getLength(); i++) {
        Attr one = (Attr) node.getAttributes().item(i);
        s += " " + one + one.getLocalName() + one.getNamespaceURI();
    }
    for (Node child = node.getFirstChild(); child != null; child = child.getNextSibling()) s += "("
        + shown(child) + ")";
    return s;
}
static String written(Node node, String omit) throws Exception {
    Transformer transformer = TransformerFactory.newInstance().newTransformer();
    transformer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, omit);
    StringWriter out = new StringWriter();
    transformer.transform(new DOMSource(node), new StreamResult(out));
    return out.toString();
}
static String pushed(String text, boolean aware) throws Exception {
    StringBuilder log = new StringBuilder();
    SAXParserFactory factory = SAXParserFactory.newInstance();
    factory.setNamespaceAware(aware);
    try {
        factory.newSAXParser().parse(new InputSource(new StringReader(text)), new DefaultHandler() {
            public void startElement(String uri, String local, String name, Attributes given) {
                log.append("<" + uri + "|" + local + "|" + name + given.getValue("b") + given.getIndex("", "b"));
                for (int i = 0; i <= given.getLength(); i++) {
                    log.append(given.getQName(i) + given.getLocalName(i) + given.getURI(i) + given.getValue(i));
                }
            }
            public void endElement(String uri, String local, String name) { log.append(name + ">"); }
            public void characters(char[] chars, int start, int length)
                { log.append(chars, start, length).append('|'); }
            public void endDocument() { log.append("."); }
        });
    } catch (SAXException e) { log.append("fault"); }
    return log.toString();
}
static String pulled(String text, boolean coalescing) throws Exception {
    String log = "";
    XMLInputFactory factory = XMLInputFactory.newInstance();
    factory.setProperty(XMLInputFactory.IS_COALESCING, coalescing);
    try {
        XMLStreamReader reader = factory.createXMLStreamReader(new ByteArrayInputStream(text.getBytes()));
        while (reader.hasNext()) {
            switch (reader.next()) {
                case XMLStreamConstants.START_ELEMENT:
                    log += reader.getAttributeValue(null, "b") + reader.getAttributeValue("", "b");
                    for (int i = 0; i < reader.getAttributeCount(); i++)
                        log += reader.getAttributeLocalName(i) + reader.getAttributeValue(i);
                case XMLStreamConstants.END_ELEMENT:
                    log += "<" + reader.getLocalName() + reader.getPrefix() + reader.getNamespaceURI(); break;
                default:
                    log += "|" + reader.getEventType() + reader.isWhiteSpace()
                        + (reader.hasText() ? reader.getText() : "");
            }
        }
    } catch (XMLStreamException e) { log += "fault"; }
        catch (RuntimeException e) { log += e.getClass().getSimpleName(); }
    return log;
}
"""
TEXT = st.lists(
    st.sampled_from([*"ab é\t\n]>'😀\x85", "\r\n", "\r", "&amp;", "&lt;", "&quot;", "&#10;", "&#13;", "&#x1F600;"]),
    max_size=7,
).map("".join)
LEAVES = TEXT | st.sampled_from(["<![CDATA[<a>\nb\nc\nd]]>", "<![CDATA[]]>", "<!-- c -->", "<?go on?>", "<e/>"])
PLAIN = ("a", "b", "Z", "é")
SPACED = (*PLAIN, "p:b")


@pytest.fixture(autouse=True)
def _woodstox(java):
    """Hadoop's jars bring the StAX reader whose answers a job gets."""
    java.need_jars()


def documents(names, declarations=("",)):
    def element(children):
        attributes = st.dictionaries(st.sampled_from(names), TEXT, max_size=3)
        listed = attributes.map(lambda given: "".join(f' {name}="{value}"' for name, value in given.items()))
        parts = (
            st.sampled_from(names),
            st.sampled_from(declarations),
            listed,
            st.lists(children, max_size=4).map("".join),
        )
        return st.builds("<{0}{1}{2}>{3}</{0}>".format, *parts)

    prologs = st.sampled_from(["", '<?xml version="1.0" encoding="UTF-8"?>\n', "\n<!--a-->"])
    return st.builds(str.__add__, prologs, element(st.recursive(LEAVES, element, max_leaves=5)))


@pytest.fixture(scope="module")
def everything(java):
    dom = 'try { s += shown(read(text, flag, other)); } catch (SAXException e) { s += "fault"; }'
    code = f'{{ String s = pushed(text, flag) + "\\n" + pulled(text, other) + "\\n"; {dom} return s; }}'
    return java.function("String text, boolean flag, boolean other", code, MEMBERS, IMPORTS)


@settings(max_examples=40)
@given(documents(SPACED, ("", ' xmlns:p="u"', ' xmlns:p="v" xmlns="w"', ' xmlns=""')), st.booleans(), st.booleans())
def test_reading(everything, text, flag, other):
    everything.agree(text, flag, other)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "a",
            "<a>",
            "<a>b</c>",
            "<a>b&c;</a>",
            "<a>b & c</a>",
            "<a/><b/>",
            "<a/>b",
            "<a b='1' b='2'/>",
            "<a b=1/>",
        ),
        *("<a>b", "<a>b\x01</a>", "<a>b&#1;</a>", " <?xml version='1.0'?><a/>", "\ufeff<a/>", "<a>b<"),
        *(
            "<?xml version='2.0'?><a/>",
            "<a>&c;</a>",
            "<a>b</a",
            "<a b='&'/>",
            "<p:a/>",
            "<a>b&amp;c&d</a>",
            "<a>b\nc\nd\x01</a>",
        ),
    ],
)
def test_faults(everything, text):
    everything.agree(text, False, False)
    everything.agree(text, True, True)


@settings(max_examples=30)
@given(documents(PLAIN))
@example('<?xml version="1.0" standalone="yes"?><a b="\x7f\u2028">\x7f\xa0\u2028</a>')
def test_writing(java, text):
    code = (
        '{ Document read = read(text, false, false); return written(read, "no")'
        ' + written(read.getDocumentElement(), "no"); }'
    )
    java.function("String text", code, MEMBERS, IMPORTS).agree(text)


def test_changing_a_document_and_moving_through_one(java):
    start = "Document d = read(\"<a y='1'>t<b x='2'>u</b><b/></a>\", false, false); Element a = d.getDocumentElement();"
    steps = [
        'NodeList bs = d.getElementsByTagName("b"); a.appendChild(d.createElement("b"));'
        ' a.setAttribute("n", "" + bs.getLength())',
        'a.insertBefore(a.getLastChild(), a.getFirstChild()); a.removeAttribute("y");'
        ' a.setAttribute("c", a.getAttribute("q"))',
        'a.replaceChild(d.createComment("c"), a.getFirstChild()); a.appendChild(a.cloneNode(true))',
        'a.appendChild(d.createTextNode("v")); a.appendChild(d.createTextNode("w")); a.normalize();'
        ' a.getLastChild().setNodeValue("<")',
        'a.getChildNodes().item(1).setTextContent("");'
        ' a.appendChild(d.importNode(read("<z>1</z>", false, false).getFirstChild(), true))',
        'a.appendChild(read("<z/>", false, false).getFirstChild())',
        "a.getLastChild().appendChild(a)",
        'd.appendChild(d.createElement("c"))',
        'd.createElement("a b")',
        'a.removeChild(d.createElement("c"))',
    ]
    cursor = (
        ""
        "XMLStreamReader r = XMLInputFactory.newFactory()"
        '.createXMLStreamReader(new StringReader("<a> <b>c<!---->&lt;</b>d</a>"));'
    )
    moves = [
        "r.nextTag() + r.nextTag() + r.getElementText()",
        "r.nextTag() + r.getElementText()",
        "r.getLocalName() + r.next()",
    ]
    java.agree(
        *(f'{{ {start} {step}; return written(d, "yes"); }}' for step in steps),
        *(f"{{ {cursor} try {{ return {move}; }} catch (XMLStreamException e) {{ return 0; }} }}" for move in moves),
        ""
        "DocumentBuilderFactory.newInstance().newDocumentBuilder()"
        ".parse(new ByteArrayInputStream(new byte[] {60, 97, 62, -1}))",
        members=MEMBERS,
        imports=IMPORTS,
    )


def test_nothing_outside_a_document_is_read(tmp_path):
    (tmp_path / "other").write_text("text")
    document = f'<!DOCTYPE a [<!ENTITY b SYSTEM "{(tmp_path / "other").as_uri()}">]><a>&b;</a>'
    with pytest.raises(lang.Unsupported, match="DOCTYPE"):
        xml.DocumentBuilder(xml.ParserFactory()).parse(io.StringReader(document))
