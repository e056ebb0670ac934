"""The one Spark context of a driver: the program's own, or one that is started for its first job."""

from __future__ import annotations

import contextlib
import importlib.util
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from typing import TYPE_CHECKING

from mrcore import engines
from mrcore.conf import Configuration
from mrcore.engines.spark.gist import gist
from mrcore.engines.spark.parcels import Parcels
from mrcore.errors import IllegalStateException
from mrcore.redaction import is_secret
from mrcore.shipping.libraries import OUR_NEEDS
from mrcore.task import commit

if TYPE_CHECKING:
    from pyspark import SparkContext

MASTER = "spark.master"
_PYTHON = "spark.pyspark.python"
_LOG_LEVEL = "spark.log.level"
_LOOPBACK = "127.0.0.1"
_ON_THIS_MACHINE = {"spark.driver.host": _LOOPBACK, "spark.driver.bindAddress": _LOOPBACK, "spark.ui.enabled": "false"}


class Session:
    def __init__(self, context: SparkContext, folder: str, pythons: list[str]) -> None:
        self.context = context
        self.parcels = Parcels(context, folder)
        self.our_needs = self.parcels.libraries(OUR_NEEDS)
        self.noticed: set[str] = set()
        self._pythons = pythons
        context.pythonExec = pythons[0] if pythons else context.pythonExec

    def replace_python(self, missing: str) -> bool:
        """Go on to the next guess at the executors' interpreter, if there is one."""
        if missing not in self._pythons[:-1]:
            return False
        self.context.pythonExec = self._pythons[self._pythons.index(missing) + 1]
        return True


_current: Future[Session] | None = None
_owner = 0
_connections: list[object] = []


def settings_in(conf: Configuration) -> dict[str, str]:
    return {key: conf.get(key, "") for key, _ in conf if key.startswith("spark.")}


def session_for(settings: Mapping[str, str]) -> Session:
    """Jobs are submitted one at a time, so this needs no lock."""
    global _current, _owner
    if not importlib.util.find_spec("pyspark"):
        raise IllegalStateException("The Spark engine needs pyspark; install mrport with its `spark` extra")
    from pyspark import SparkContext

    if _current and _owner != os.getpid():
        raise IllegalStateException("A forked process cannot use its parent's Spark context; submit from a thread")
    if not _current or _current.exception() or _current.result().context is not SparkContext._active_spark_context:
        _current, _owner = Future(), os.getpid()
        # In the main thread, PySpark would take over Ctrl-C, and py4j would answer it with a long log.
        threading.Thread(target=_open, args=(_current, settings), daemon=True).start()
    if error := _current.exception():
        raise error
    session = _current.result()
    if (master := settings.get(MASTER)) and master != session.context.master:
        raise IllegalStateException(
            f"The job asks for the master {master}, but this program's Spark context is on {session.context.master}"
        )
    return session


def _open(opening: Future[Session], settings: Mapping[str, str]) -> None:
    from pyspark import SparkContext

    try:
        folder = engines.at_exit.enter_context(commit.owned_folder(tempfile.gettempdir(), "mrport-spark-", os.getpid()))
        context = SparkContext._active_spark_context
        opening.set_result(Session(context, folder, []) if context else _start(settings, folder))
    except BaseException as error:
        opening.set_exception(error)


def _start(settings: Mapping[str, str], folder: str) -> Session:
    from py4j.protocol import Py4JError
    from pyspark.errors import PySparkException

    log, context = os.path.join(folder, "spark.log"), None
    try:
        _launch_java(settings, folder, log)
        context = _new_context(settings)
        session = Session(context, folder, _pythons(context))
    except (Py4JError, PySparkException) as error:
        # A context that cannot reach its master stops itself, and only the log says why.
        has_given_up = context and context._jsc.sc().isStopped()
        message = f"the context on {context.master} stopped at once" if context and has_given_up else str(error)
        if context:
            _stop(context)
        with open(log, "a+", errors="replace") as file:
            file.seek(0)
            raise IllegalStateException(f"Spark did not start: {gist(message, file.read())}") from None
    engines.at_exit.callback(_stop, context)
    return session


def _pythons(context: SparkContext) -> list[str]:
    """The executors' interpreter, or guesses at it."""
    chosen = context.getConf().get(_PYTHON) or os.environ.get("PYSPARK_PYTHON")
    return [chosen] if chosen else [sys.executable, "python{}.{}".format(*sys.version_info), "python3"]


def _stop(context: SparkContext) -> None:
    with contextlib.suppress(ConnectionError):  # The JVM has died.
        context.stop()


def _launch_java(settings: Mapping[str, str], folder: str, log: str) -> None:
    """Unless spark-submit has done so. Some settings, such as the driver's memory, count only now."""
    from pyspark import SparkConf, SparkContext
    from pyspark.java_gateway import launch_gateway

    if SparkContext._gateway or engines.is_spark_submit():
        SparkContext._ensure_initialized()
        return
    java_home = os.environ.get("JAVA_HOME")
    if not shutil.which(os.path.join(java_home, "bin", "java") if java_home else "java"):
        where = f"JAVA_HOME, {java_home}, has no bin/java" if java_home else "there is no `java` on PATH"
        raise IllegalStateException(f"The Spark engine needs Java 17 or later, and {where}")
    # These stand in the JVM's command line, which every user of the machine can read.
    conf = SparkConf(loadDefaults=False).setAll([item for item in settings.items() if not is_secret(item[0])])
    with open(log, "ab") as file, _environment(_variables(settings.get(MASTER, ""), folder)):
        streams = {} if _LOG_LEVEL in settings else {"stdout": file, "stderr": file}
        SparkContext._ensure_initialized(gateway=launch_gateway(conf, streams))  # type: ignore[no-untyped-call]


def _variables(master: str, folder: str) -> dict[str, str]:
    variables = {}
    if master.startswith("local"):
        variables["SPARK_LOCAL_IP"] = os.environ.get("SPARK_LOCAL_IP", _LOOPBACK)
    if master.startswith("local-cluster"):  # Its executors would work inside the installed package.
        from pyspark.find_spark_home import _find_spark_home

        real = _find_spark_home()
        os.mkdir(home := variables.setdefault("SPARK_HOME", os.path.join(folder, "home")))
        for name in set(os.listdir(real)) - {"work"}:
            os.symlink(os.path.join(real, name), os.path.join(home, name))
    return variables


@contextlib.contextmanager
def _environment(variables: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)


def _new_context(settings: Mapping[str, str]) -> SparkContext:
    from pyspark import SparkConf, SparkContext

    conf = SparkConf().setAll(list(settings.items()))
    if conf.get("spark.app.name", "pyspark-shell") == "pyspark-shell":
        conf.setAppName(os.path.basename(sys.argv[0]) or "mrport")
    conf.set("spark.ui.showConsoleProgress", settings.get("spark.ui.showConsoleProgress", "false"))
    if conf.get(MASTER, "").startswith("local"):
        for key, value in _ON_THIS_MACHINE.items():
            conf.setIfMissing(key, value)
    return SparkContext(conf=conf)


def _hold_connections() -> None:
    """A fork drops the other threads' connections to the JVM, and py4j would then shut them for the driver too."""
    gateway = getattr(getattr(sys.modules.get("pyspark"), "SparkContext", None), "_gateway", None)
    _connections[:] = gateway._gateway_client.deque if gateway else ()


os.register_at_fork(before=_hold_connections, after_in_parent=_connections.clear)
