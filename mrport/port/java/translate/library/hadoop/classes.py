"""An entry for each of Hadoop's classes that the two APIs export."""

from mrport.port.java import library
from mrport.port.java.translate.library.hadoop.derived import HADOOP, Rows, Table, Twin
from mrport.port.java.translate.rows import Entry

_WRITTEN: Table = {
    "mapreduce.TaskInputOutputContext": {"write": "{self}.write({*})"},
}


def _entry(twin: Twin) -> Entry:
    java = twin.java
    generic = hasattr(twin, "") or java.simple_name in ("Mapper", "Reducer", "OutputCollector", "Partitioner")
    arguments = ", ".join(f"{{{index}}}" for index, _ in enumerate(java.type_parameters))
    annotation = f"{twin.template}[{arguments}]" if generic else None
    return Entry(java.name, twin.template, Rows(twin, _WRITTEN), annotation, extendable=True)


_TWINS = (Twin(cls) for name in library.names(HADOOP) if (cls := library.find(name)))
ENTRIES = [_entry(twin) for twin in _TWINS if twin.exists]
