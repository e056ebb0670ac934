"""The exceptions to the naming rule in Hadoop's io package."""

from mrport.port.java.model import BYTE, DOUBLE, FLOAT, INT, LONG, SHORT, Array, is_a
from mrport.port.java.translate.library.hadoop.derived import HADOOP, Table, lacking
from mrport.port.java.translate.rows import Cell, Choice, Refusal, Row, Use

_RAW = "compare(byte[],int,int,byte[],int,int)"
HOOKS = {
    "io.RawComparator": {_RAW: "compare_raw"},
    # Python lacks these names. That keeps the rare overloads from being taken for the common ones.
    "io.Text": {"write(DataOutput,int)": "write_at_most", "readFields(DataInput,int)": "read_at_most"},
    "io.BinaryComparable": {"compareTo(byte[],int,int)": "compare_to_bytes"},
    "mapred.lib.CombineFileInputFormat": {"isSplitable(JobContext,Path)": "is_splitable_in"},
}


def _of_numbers(template: str) -> Cell:
    def choose(use: Use) -> Choice:
        given = use.arguments[0].type
        if not isinstance(given, Array) or given.element not in (BYTE, SHORT, INT, LONG, FLOAT, DOUBLE):
            return Refusal("ArrayPrimitiveWritable is translated only for an array that is declared to be of numbers.")
        return template.replace("#", "{0}" if given.element is BYTE else f'$bridge.typed({{0}}, "{given.element}")')

    return choose


def _of_objects(template: str) -> Cell:
    """Python's numbers and lists do not say which of Java's types they are, and ObjectWritable writes that down."""
    refusal = Refusal("ObjectWritable is translated only for Writables and strings.", "Wrap the value in a Writable.")
    known = (f"{HADOOP}.io.Writable", "java.lang.String")
    return lambda use: template if is_a(use.arguments[-1].type, *known) else refusal


ROWS: Table = {
    "io.RawComparator": {_RAW: "{self}.compare_raw({*})"},
    "io.WritableComparator": {"get": "$bridge.comparator_for({0})"},
    "io.BinaryComparable": {
        "getBytes": Row("bytearray({self}.get_bytes())", pure=True),
        "getLength": Row("{self}.get_length()", pure=True),
    },
    "io.BytesWritable": {
        "getCapacity": Refusal("A BytesWritable has no spare capacity here.", "Call getLength()."),
    },
    # A compiled method may have no signature to show that it lacks these.
    "io.Text": {
        **lacking("decode(byte[],int,int,boolean) readFields(DataInput,int) write(DataOutput,int)"),
        "bytesToCodePoint": "$bridge.next_code_point({0})",
    },
    "io.UTF8": lacking("getBytes(String)"),
    "io.MD5Hash": lacking("digest(byte[][],int,int)"),
    "io.DataOutputBuffer": {
        **lacking("writeInt(int,int)"),
        "size": "{self}.get_length()",
        "flush": "{self}.close()",
        "write(DataInput,int)": "{self}.write({0}.read_bytes({1}))",
    },
    "io.ArrayPrimitiveWritable": {
        "new(Object)": _of_numbers("$hadoop.ArrayPrimitiveWritable(#)"),
        "set": _of_numbers("{self}.set(#)"),
        "get": "$bridge.untyped({self}.get())",
        **lacking("new(Class) getComponentType getDeclaredComponentType isDeclaredComponentType"),
    },
    "io.ObjectWritable": {
        "new(Object)": _of_objects("$hadoop.ObjectWritable({0})"),
        "set": _of_objects("{self}.set({0})"),
        **lacking("new(Class,Object) getDeclaredClass writeObject readObject"),
    },
    "io.WritableUtils": {"readEnum": "$bridge.constant({1}, $hadoop.Text.read_string({0}))"},
    "io.IOUtils": {
        "copyBytes(InputStream,OutputStream,long,boolean)": (
            "$hadoop.IOUtils.copy_bytes({0}, {1}, close={3}, count={2})"
        ),
        **lacking("listDirectory"),
    },
    "io.SequenceFile.Reader": lacking("new(FSDataInputStream,int,long,long,Configuration) next(Object)"),
}
