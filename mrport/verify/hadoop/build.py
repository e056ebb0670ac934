"""Compiling the harness and users' jobs, into a cache that goes by content."""

import hashlib
import os
import re
import subprocess
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from mrport.caches import cache_folder
from mrport.verify.errors import UsageError
from mrport.verify.hadoop.install import Installation
from mrport.verify.outcome import files_under

QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")
UTF8 = {"LC_ALL": "C.UTF-8"}  # The JVM takes the encoding of file names from its locale.

_HARNESS = Path(__file__).with_name("harness")
_MANIFEST = "Manifest-Version: 1.0\nPremain-Class: mrport.harness.Agent\nCan-Retransform-Classes: true\n"
_OPTIONS = ("-nowarn", "-Xlint:none", "-proc:none", "-encoding", "UTF-8", "-Xmaxerrs", "10")


def write_request(file: Path, entries: Mapping[str, object]) -> Path:
    """As harness/Request.java reads it. A list repeats its name, and None leaves it out."""
    lists = {name: value if isinstance(value, list | tuple) else [value] for name, value in entries.items()}
    text = "".join(f"{name}={item}\0" for name, items in lists.items() for item in items if item is not None)
    try:
        file.write_text(text, encoding="utf-8", newline="")
    except UnicodeEncodeError:
        raise UsageError("Java cannot take a path or an argument that is not UTF-8") from None
    return file


def joined(paths: Iterable[Path]) -> str:
    return os.pathsep.join(map(str, paths))


def harness(installation: Installation) -> Path:
    """A folder with `harness.jar`, and with `boot`, which belongs on the boot class path."""
    sources = sorted(_HARNESS.glob("*.java"))

    def build(folder: Path) -> None:
        classes, javac = folder / "boot", installation.java.with_name("javac")
        command = [javac, *(f"-J{flag}" for flag in QUICK_START), *_OPTIONS, "-cp", joined(installation.jars)]
        _run([*command, "-d", classes, *sources], f"cannot use this Hadoop with JDK {installation.version}")
        with zipfile.ZipFile(folder / "harness.jar", "w") as jar:
            jar.writestr("META-INF/MANIFEST.MF", _MANIFEST)
            for file in list(files_under(classes)):
                if not file.name.startswith("Hooks"):
                    jar.write(file, file.relative_to(classes))
                    file.unlink()

    return _cached(installation, [source.read_bytes() for source in sources], build)


def classes(installation: Installation, sources: Mapping[Path, bytes], classpath: Sequence[Path]) -> Path:
    """`sources` are in UTF-8. Their paths only name them in messages and stack traces."""

    def build(folder: Path) -> None:
        with TemporaryDirectory() as temp:
            texts = [Path(temp, str(number)) for number in range(len(sources))]
            for text, data in zip(texts, sources.values(), strict=True):
                text.write_bytes(data)
            options = [*_OPTIONS, "-cp", joined([*installation.jars, *classpath]), "-sourcepath", temp, "-d", folder]
            entries = {"source": list(sources), "text": texts, "option": options}
            start = [installation.java, *QUICK_START, "-cp", harness(installation) / "harness.jar"]
            request = write_request(Path(temp, "request"), entries)
            _run([*start, "mrport.harness.Compile", request], f"{next(iter(sources)).name} does not compile")

    named = [part for path, data in sources.items() for part in (os.fsencode(path.name), data)]
    return _cached(installation, [*named, *_stamps(classpath)], build)


def _run(command: Sequence[object], fault: str) -> None:
    done = subprocess.run(list(map(str, command)), env=os.environ | UTF8, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        said = re.sub(r"(?m)^Note: .*\n", "", done.stderr.decode(errors="replace")).rstrip()
        lacks_library = re.search(r"package \S+ does not exist", said)
        raise UsageError(f"{fault}:\n{said}" + "\nGive a library's jar with --classpath." * bool(lacks_library))


def _stamps(paths: Iterable[Path]) -> list[bytes]:
    """Jars are too large to read on every run, so they are known by their place, size and time."""
    files = (file for path in paths for file in files_under(path) if file.suffix in (".jar", ".class", ".zip"))
    return [os.fsencode(f"{file} {file.stat().st_size} {file.stat().st_mtime_ns}") for file in files]


def _cached(installation: Installation, contents: Sequence[bytes], build: Callable[[Path], None]) -> Path:
    digest = hashlib.sha256()
    for part in (installation.version.encode(), *_stamps([installation.java, *installation.jars]), *contents):
        digest.update(hashlib.sha256(part).digest())
    cache = Path(cache_folder("java"))
    folder = cache / digest.hexdigest()[:32]
    if not folder.is_dir():
        with TemporaryDirectory(dir=cache) as temp:
            (draft := Path(temp, "draft")).mkdir()
            build(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # Or else another process has built the same.
                    raise
    return folder
