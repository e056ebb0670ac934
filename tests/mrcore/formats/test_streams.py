"""The classes with which jobs read and write files themselves."""

import gc
import gzip
import io

import pytest

from mapreduce import (
    ArrayFile,
    CompressionCodecFactory,
    CompressionType,
    Configuration,
    DataOutputBuffer,
    DefaultStringifier,
    EOFException,
    FileSystem,
    GzipCodec,
    IllegalArgumentException,
    IntWritable,
    IOException,
    IOUtils,
    LineReader,
    MapFile,
    SequenceFile,
    SetFile,
    Text,
    Writable,
)
from mrcore.lib.copies import snapshot

CONF, FS = Configuration(), FileSystem.get(Configuration())
RECORDS = [(IntWritable(number), Text(f"value {number}")) for number in range(500)]
Options = SequenceFile.Writer


def write(writer, records=RECORDS):
    with writer:
        for record in records:
            writer.append(*record)


@pytest.mark.parametrize("kind", CompressionType)
def test_appending(tmp_path, kind):
    options = Options.file(tmp_path / "f"), Options.append_if_exists(True), Options.compression(kind)
    for half in (RECORDS[:9], RECORDS[9:]):
        write(SequenceFile.create_writer(CONF, *options, IntWritable, Text), half)
    assert list(SequenceFile.Reader(FS, tmp_path / "f", CONF)) == RECORDS
    with pytest.raises(IllegalArgumentException, match="does not match"):
        SequenceFile.create_writer(CONF, *options, Text, Text)


def test_seek_and_sync(tmp_path):
    with SequenceFile.Writer(FS, CONF, tmp_path / "f", IntWritable, Text) as writer:
        writer.append(*RECORDS[0])
        second = writer.get_length()
        writer.append(*RECORDS[1])
        writer.sync()
        writer.append(*RECORDS[2])
    key, value = IntWritable(), Text()
    with SequenceFile.Reader(tmp_path / "f") as reader:
        reader.seek(second)
        assert reader.next(key, value)
        assert ((key, value), reader.sync_seen()) == (RECORDS[1], False)
        reader.sync(second)
        assert reader.next(key)
        assert ((key, reader.get_current_value(value)), reader.sync_seen()) == (RECORDS[2], True)
        with pytest.raises(IOException, match="wrong key class"):
            reader.next(value)


def test_raw_records_pass_between_compressions(tmp_path):
    write(SequenceFile.create_writer(CONF, tmp_path / "a", IntWritable, Text))
    reader = SequenceFile.Reader(tmp_path / "a")
    key, value = DataOutputBuffer(), reader.create_value_bytes()
    with reader, SequenceFile.create_writer(CONF, tmp_path / "b", IntWritable, Text, CompressionType.BLOCK) as writer:
        while reader.next_raw(key.reset(), value) >= 0:
            writer.append_raw(key.get_data(), 0, key.get_length(), value)
    assert list(SequenceFile.Reader(tmp_path / "b")) == RECORDS


class Fussy(IntWritable):
    def write(self, out):
        super().write(out)
        if self.get() < 0:
            raise ValueError("negative")


@pytest.mark.parametrize("kind", CompressionType)
def test_a_record_that_fails_to_write_leaves_no_trace(tmp_path, kind):
    with SequenceFile.create_writer(CONF, tmp_path / "f", Text, Fussy, kind) as writer:
        with pytest.raises(ValueError, match="negative"):
            writer.append(Text("bad"), Fussy(-1))
        writer.append(Text("good"), Fussy(1))
    assert list(SequenceFile.Reader(tmp_path / "f")) == [(Text("good"), Fussy(1))]


@pytest.mark.parametrize("kind", CompressionType)
def test_a_map_file_finds_every_key_also_after_its_index_is_rebuilt(tmp_path, kind):
    conf = Configuration()
    conf.set_int("io.seqfile.compress.blocksize", 700)
    write(MapFile.Writer(conf, FS, str(tmp_path), IntWritable, Text, kind))
    for _ in range(2):
        with MapFile.Reader(FS, str(tmp_path), conf) as reader:
            assert [(key, reader.get(key)) for key, _ in RECORDS[::7]] == RECORDS[::7]
        (tmp_path / "index").unlink()
        assert MapFile.fix(FS, tmp_path, IntWritable, Text, False, conf) == len(RECORDS)


def test_a_map_file_refuses_disorder(tmp_path):
    with pytest.raises(IOException, match="key out of order: 498 after 499"):
        write(MapFile.Writer(CONF, tmp_path, IntWritable, Text), RECORDS[::-1])


def test_set_and_array_files(tmp_path):
    write(SetFile.Writer(CONF, FS, tmp_path / "set", Text), [[Text("a")], [Text("c")]])
    write(ArrayFile.Writer(CONF, FS, tmp_path / "array", Text), [[Text("a")], [Text("c")]])
    with SetFile.Reader(FS, tmp_path / "set", CONF) as members, ArrayFile.Reader(FS, tmp_path / "array", CONF) as array:
        assert [members.seek(Text(letter)) for letter in "abc"] == [True, False, True]
        assert [array.get(index, Text()) for index in (1, 0, 2)] == [Text("c"), Text("a"), None]


def test_a_dropped_codec_stream_is_finished_and_leaves_its_file_open():
    file = io.BytesIO()
    GzipCodec().create_output_stream(file).write(b"content")
    gc.collect()
    assert gzip.decompress(file.getvalue()) == b"content"
    file.seek(0)
    assert GzipCodec().create_input_stream(file).read() == b"content"
    gc.collect()
    assert not file.closed


@pytest.mark.parametrize("name", ["gzip", "GzipCodec", "org.apache.hadoop.io.compress.GzipCodec"])
def test_codecs_by_name(name):
    assert CompressionCodecFactory(CONF).get_codec_class_by_name(name) is GzipCodec


def test_line_reader_counts_endings_and_cuts_long_lines():
    reader, line = LineReader(io.BytesIO(b"abc\r\n\ndefgh\rij")), Text()
    assert [(reader.read_line(line, 4), str(line)) for _ in range(5)] == [
        (5, "abc"),
        (1, ""),
        (6, "defg"),
        (2, "ij"),
        (0, ""),
    ]


def test_io_utils():
    source, out, buffer = io.BytesIO(b"0123456789"), io.BytesIO(), bytearray(b"....")
    IOUtils.skip_fully(source, 1)
    IOUtils.read_fully(source, buffer, 1, 2)
    IOUtils.copy_bytes(source, out, count=3)
    IOUtils.copy_bytes(source, out, 4096, False)
    assert (buffer, out.getvalue()) == (b".12.", b"3456789")
    with pytest.raises(EOFException):
        IOUtils.read_fully(source, buffer)


def test_writables_in_the_configuration():
    conf = Configuration()
    DefaultStringifier.store_array(conf, [Text("a,b"), Text()], "texts")
    assert DefaultStringifier.load_array(conf, "texts", Text) == [Text("a,b"), Text()]


@pytest.mark.parametrize("extra", [None, [1]])
def test_a_copied_record_shares_nothing_that_changes(extra):
    original = Writable.__new__(type("Record", (Writable,), {}))
    original.name, original.size, original.extra = Text("a"), 1, extra
    duplicate = snapshot(original)
    assert vars(duplicate) == vars(original)
    assert duplicate.name is not original.name
    assert extra is None or duplicate.extra is not extra
