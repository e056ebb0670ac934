"""DataInput and DataOutput, which are mrcore's own, and the interfaces of things that close."""

from mrport.port.java.translate.rows import Entry, methods

ENTRIES = [
    Entry(
        "java.io.DataInput",
        "$hadoop.DataInput",
        methods(
            "readBoolean readByte readChar readDouble readFloat readFully readInt readLine readLong readShort readUTF"
            " readUnsignedByte readUnsignedShort skipBytes"
        ),
    ),
    Entry(
        "java.io.DataOutput",
        "$hadoop.DataOutput",
        methods(
            "write writeBoolean writeByte writeBytes writeChar writeChars writeDouble writeFloat writeInt writeLong"
            " writeShort writeUTF"
        ),
    ),
    Entry("java.io.Closeable", rows=methods("close"), extendable=True),
    Entry("java.io.Flushable", rows=methods("flush"), extendable=True),
]
