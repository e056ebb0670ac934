"""Hadoop's classes that need no Python class: clocks, and the names of settings."""

from mrport.port.java.translate.library.hadoop.derived import HADOOP
from mrport.port.java.translate.rows import Cell, Entry, Row

_KEYS = {
    "fs.CommonConfigurationKeysPublic": {
        "FS_DEFAULT_NAME_KEY": "fs.defaultFS",
        "FS_DEFAULT_NAME_DEFAULT": "file:///",
        "IO_FILE_BUFFER_SIZE_KEY": "io.file.buffer.size",
        "IO_SERIALIZATIONS_KEY": "io.serializations",
    },
    "mapreduce.MRConfig": {
        "FRAMEWORK_NAME": "mapreduce.framework.name",
        "LOCAL_FRAMEWORK_NAME": "local",
        "YARN_FRAMEWORK_NAME": "yarn",
        "LOCAL_DIR": "mapreduce.cluster.local.dir",
        "MASTER_ADDRESS": "mapreduce.jobtracker.address",
    },
}
_CLOCKS: dict[str, Cell] = {
    "now": "$lang.System.current_time_millis()",
    "monotonicNow": "$py.time.monotonic_ns() // 1_000_000",
    "monotonicNowNanos": "$py.time.monotonic_ns()",
}

ENTRIES = [
    Entry(f"{HADOOP}.util.Time", rows=_CLOCKS),
    *(
        Entry(f"{HADOOP}.{owner}", rows={name: Row(f'"{key}"', pure=True) for name, key in keys.items()})
        for owner, keys in _KEYS.items()
    ),
]
