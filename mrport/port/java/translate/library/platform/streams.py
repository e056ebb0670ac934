"""java.io's streams, readers and writers, with GZIP, Scanner and Properties."""

from attrs import evolve

from mrport.port.java.translate.library.lang.formats import formatting, with_charset
from mrport.port.java.translate.library.lang.regex import with_pattern
from mrport.port.java.translate.library.platform.forms import plain, same, settable
from mrport.port.java.translate.rows import Cell, Entry, Refusal, Row, methods

_ANY = "$py.typing.Any"
_PRINTING: dict[str, Cell] = {
    **methods("print println flush close checkError"),
    **{f"{name}(float)": f"{{self}}.{name}({{0!s}})" for name in ("print", "println")},
    **{f"{name}(char[])": f"{{self}}.{name}($lang.strings.from_chars({{0}}))" for name in ("print", "println")},
    **same("printf format", formatting("{self}.format({*})")),
}
_TOKENS = {"Byte", "Short", "Int", "Long", "Float", "Double", "Boolean"}
_KINDS = {name: name.lower() for name in _TOKENS} | {name: name for name in ("BigInteger", "BigDecimal")}


def _made(name: str, instance: str = "", rows: dict[str, Cell] | None = None, *, package: str = "io") -> Entry:
    return plain(f"java.{package}.{name}", f"$io.{name}", instance, rows=rows)


def _new(name: str, parameters: str, arguments: str = "{*}") -> dict[str, Cell]:
    """Spaces separate the constructors' parameter lists. One that ends in a charset's name has that checked."""
    call = f"$io.{name}({arguments})"
    return {f"new({one})": with_charset(call) if one.endswith(",String") else call for one in parameters.split(" ")}


def _abstract(name: str, rows: dict[str, Cell]) -> Entry:
    """The core's streams are of these types too, though of other classes."""
    return Entry(f"java.io.{name}", rows=rows, annotation=_ANY)


_ENCODED = "File,String File,Charset String,String String,Charset"

ENTRIES = [
    _abstract(
        "InputStream",
        {
            "read()": "$io.read_byte({self})",
            "read": "$io.read_into({self}, {*})",
            "readNBytes(byte[],int,int)": "$io.read_into({self}, {*}, end=0)",
            **same("readAllBytes readNBytes(int)", "$io.read_bytes({self}, {*})"),
            **{name: f"$io.{name}({{self}}, {{*}})" for name in ("available", "skip")},
            "transferTo": "$io.transfer({self}, {0})",
            "close": "{self}.close()",
            "markSupported": "$io.own({self}).mark_supported()",
            **{name: f"$io.own({{self}}).{name}({{*}})" for name in ("mark", "reset")},
        },
    ),
    _abstract("OutputStream", {**methods("write close"), "flush": "$io.flush({self})"}),
    _made("FileInputStream", rows=_new("FileInputStream", "String File")),
    _made("ByteArrayInputStream", rows=_new("ByteArrayInputStream", "byte[] byte[],int,int")),
    _made("BufferedInputStream", rows=_new("BufferedInputStream", "InputStream InputStream,int")),
    _abstract(
        "DataInputStream",
        {
            **_new("DataInputStream", "InputStream"),
            "read": "$io.read_into({self}, {*})",
            "read()": "$io.read_byte({self})",
        }
        | {"readUTF(DataInput)": "{0}.read_utf()"},
    ),
    _made("FileOutputStream", rows=_new("FileOutputStream", "String File String,boolean File,boolean")),
    _made(
        "ByteArrayOutputStream",
        "toByteArray size reset writeTo toString() toString(Charset)",
        {
            **_new("ByteArrayOutputStream", " int"),
            "toString(String)": with_charset("{self}.to_string({0})"),
            "toString(int)": Refusal("A call of toString(hibyte) is not supported.", "Give a charset."),
            "writeBytes": "{self}.write({0})",
        },
    ),
    _made("BufferedOutputStream", rows=_new("BufferedOutputStream", "OutputStream OutputStream,int")),
    _abstract(
        "DataOutputStream",
        {**_new("DataOutputStream", "OutputStream"), "size": "$io.written({self})", "flush": "$io.flush({self})"},
    ),
    evolve(
        _made(
            "PrintStream",
            "write append(char) append(CharSequence)",
            {
                **_PRINTING,
                **_new("PrintStream", f"OutputStream File String {_ENCODED}"),
                **_new("PrintStream", "OutputStream,boolean", "{0}"),
                **_new("PrintStream", "OutputStream,boolean,String OutputStream,boolean,Charset", "{0}, {2}"),
                "writeBytes": "{self}.write({0})",
            },
        ),
        python="$lang.system.Console",
    ),
    _made(
        "Reader",
        "read() skip ready mark markSupported reset close transferTo",
        same("read(char[]) read(char[],int,int)", "{self}.read_into({*})"),
    ),
    _made("StringReader", rows=_new("StringReader", "String")),
    _made("InputStreamReader", rows=_new("InputStreamReader", "InputStream InputStream,String InputStream,Charset")),
    _made("FileReader", rows=_new("FileReader", "String File String,Charset File,Charset")),
    _made(
        "BufferedReader",
        "readLine",
        {**_new("BufferedReader", "Reader Reader,int"), "lines": "$stream.Stream({self}.lines())"},
    ),
    _made("LineNumberReader", rows={**_new("LineNumberReader", "Reader Reader,int"), **settable("LineNumber")}),
    _made("Writer", "write append flush close"),
    _made(
        "OutputStreamWriter", rows=_new("OutputStreamWriter", "OutputStream OutputStream,String OutputStream,Charset")
    ),
    _made(
        "FileWriter",
        rows={
            **_new("FileWriter", "String File String,Charset File,Charset"),
            **_new("FileWriter", "String,boolean File,boolean", "{0}, append={1}"),
            **_new("FileWriter", "String,Charset,boolean File,Charset,boolean", "{0}, {1}, append={2}"),
        },
    ),
    _made("BufferedWriter", "newLine", _new("BufferedWriter", "Writer Writer,int")),
    _made("StringWriter", "getBuffer", _new("StringWriter", " int")),
    _made(
        "PrintWriter",
        rows={
            **_PRINTING,
            **_new("PrintWriter", f"Writer OutputStream File String {_ENCODED}"),
            **_new("PrintWriter", "Writer,boolean OutputStream,boolean", "{0}, auto_flush={1}"),
            **_new("PrintWriter", "OutputStream,boolean,Charset", "{0}, {2}, auto_flush={1}"),
        },
    ),
    _made("GZIPInputStream", rows=_new("GZIPInputStream", "InputStream InputStream,int"), package="util.zip"),
    _made(
        "GZIPOutputStream",
        "finish",
        {
            **_new("GZIPOutputStream", "OutputStream OutputStream,int"),
            **_new("GZIPOutputStream", "OutputStream,boolean", "{0}, sync_flush={1}"),
            **_new("GZIPOutputStream", "OutputStream,int,boolean", "{0}, {1}, sync_flush={2}"),
        },
        package="util.zip",
    ),
    _made("Checksum", "update reset", {"getValue": "{self}.value"}, package="util.zip"),
    *(_made(name, rows=_new(name, ""), package="util.zip") for name in ("CRC32", "Adler32")),
    _made(
        "Scanner",
        "hasNext() next() hasNextLine nextLine useRadix reset close useDelimiter(Pattern)",
        {
            **_new("Scanner", "String Readable InputStream File Path"),
            **_new("Scanner", "InputStream,String InputStream,Charset File,String Path,String Path,Charset"),
            **{f"next{name}": f'{{self}}.next("{kind}", {{*}})' for name, kind in _KINDS.items()},
            **{f"hasNext{name}": f'{{self}}.has_next("{kind}", {{*}})' for name, kind in _KINDS.items()},
            "useDelimiter(String)": with_pattern(Row("{self}.use_delimiter({0})")),
            "next": with_pattern(Row("{self}.next_matching({0})")),
            "hasNext": with_pattern(Row("{self}.has_next_matching({0})")),
            "useLocale": "($lang.unbox({0}) and {self})",  # All that can be made read numbers alike.
            "skip": with_pattern(Row("{self}.skip({0})")),
            "findInLine": with_pattern(Row("{self}.find_in_line({0})")),
            "radix": "{self}.radix",
            "tokens": "$stream.Stream({self})",
        },
        package="util",
    ),
    _made(
        "Properties",
        "getProperty load store stringPropertyNames propertyNames",
        {
            **_new("Properties", " Properties"),
            **_new("Properties", "int", "capacity={0}"),
            "setProperty": Row("{self}.put({0}, {1})", "{self}[{0}] = {1}"),
            "clone": Refusal("Properties cannot be cloned.", "Use putAll."),
        },
        package="util",
    ),
]
