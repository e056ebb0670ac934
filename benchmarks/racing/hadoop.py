"""Hadoop's side: a plain JVM on the local job runner, with a task on each core."""

import os
from pathlib import Path

from mrport.verify.hadoop import build, install

CORES = len(os.sched_getaffinity(0))
_SETTINGS = {
    "mapreduce.local.map.tasks.maximum": CORES,
    "mapreduce.local.reduce.tasks.maximum": CORES,
    # By default the client would sleep for up to five seconds after the job has ended.
    "mapreduce.client.completion.pollinterval": 20,
    "mapreduce.client.progressmonitor.pollinterval": 20,
}
_LOGGING = """\
rootLogger.level = error
rootLogger.appenderRef.console.ref = console
appender.console.type = Console
appender.console.name = console
"""


def command(source: Path, scratch: Path) -> list[str]:
    """Compiles the job, and gives what starts it."""
    installation = install.find()
    classes = build.classes(installation, {source: source.read_bytes()}, [])
    conf = scratch / "conf"
    conf.mkdir(exist_ok=True)
    settings = _SETTINGS | {"hadoop.tmp.dir": scratch / "hadoop-tmp"}
    properties = "".join(f"<property><name>{k}</name><value>{v}</value></property>" for k, v in settings.items())
    (conf / "mapred-site.xml").write_text(f"<configuration>{properties}</configuration>")
    (conf / "log4j2.properties").write_text(_LOGGING)
    classpath = build.joined([conf, classes, *installation.jars])
    return [str(installation.java), "-Dfile.encoding=UTF-8", "-cp", classpath, source.stem]
