"""An entry for each of Hadoop's classes that the two APIs export."""

from mrport.port.java import library
from mrport.port.java.translate.library.hadoop import data, jobs
from mrport.port.java.translate.library.hadoop.derived import HADOOP, Rows, Twin, short_name
from mrport.port.java.translate.rows import Entry

_WRITTEN = {**data.ROWS, **jobs.ROWS}
_FUNCTIONS = {"fs.PathFilter": "accept"}
_TYPED = ("Mapper", "Reducer", "Partitioner", "OutputCollector", "RecordReader", "RecordWriter", "MultipleOutputs")
# Python has no use for these as bases. Their methods are those of the classes that implement them.
_MARKERS = ("io.Closeable",)
# Our API does not call these classes' methods where Hadoop does, so an override might never run.
_SEALED = (
    *(f"fs.{name}" for name in ("FileSystem", "FileStatus", "FSDataInputStream", "FSDataOutputStream")),
    *(f"io.{name}" for name in ("SequenceFile.Reader", "SequenceFile.Writer", "MapFile.Reader", "MapFile.Writer")),
    *("io.compress.CompressionCodec", "mapred.JobClient", "mapred.Task", "mapreduce.Counter", "util.LineReader"),
)
# The same holds for these, but a job may extend them to add methods of its own.
_SETTINGS = ("conf.Configuration", "mapreduce.Job", "fs.Path")


def _entry(twin: Twin) -> Entry:
    java, name = twin.java, short_name(twin.java)
    marks = ", ".join(f"{{{index}}}" for index, _ in enumerate(java.type_parameters))
    is_typed = marks and (java.simple_name in _TYPED or java.simple_name.endswith("Format"))
    return Entry(
        java.name,
        twin.template,
        Rows(twin, _WRITTEN),
        annotation=f"{twin.template}[{marks}]" if is_typed else _annotation(twin),
        extendable=not java.is_a(*(f"{HADOOP}.{sealed}" for sealed in _SEALED)),
        hooks=data.HOOKS.get(name, {}),
        overridable=frozenset() if name in _SETTINGS else None,
        function=_FUNCTIONS.get(name),
    )


def _annotation(twin: Twin) -> str | None:
    is_context = short_name(twin.java) in ("mapreduce.Mapper.Context", "mapreduce.Reducer.Context")
    return f"$mapreduce.{twin.java.binary_name.rpartition('.')[2].replace('$', '.')}" if is_context else None


_TWINS = (Twin(cls) for name in library.names(HADOOP) if (cls := library.find(name)))
ENTRIES = [
    *(_entry(twin) for twin in _TWINS if twin.exists),
    *(Entry(f"{HADOOP}.{name}", annotation="object", extendable=True) for name in _MARKERS),
]
