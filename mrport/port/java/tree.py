"""The Java files that can see each other, and the search for a class among them."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from pathlib import Path

from mrport.port.java.declarations import SourceClass
from mrport.port.java.errors import JavaError
from mrport.port.java.source import Source, codec
from mrport.port.java.unit import Unit


def files_below(folder: Path, suffix: str, on_error: Callable[[OSError], object] | None = None) -> Iterator[Path]:
    """In sorted order, leaving out what is hidden, links to folders, and Python environments."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(
            name for name in folders if not name.startswith(".") and not Path(parent, name, "pyvenv.cfg").exists()
        )
        found = (Path(parent, name) for name in sorted(names) if name.endswith(suffix) and not name.startswith("."))
        yield from filter(Path.is_file, found)


class Tree:
    """Given a folder, every file below it. Given a file, that file and whatever its packages lead to."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self.encoding = path, codec(encoding)
        self.unreadable: dict[Path, JavaError] = {}
        self.searched = [(path, True)]
        """The places where classes were sought, and whether their subfolders count."""
        self._packages: dict[str, dict[str, list[Unit]]] = {}
        self._read: set[Path] = set()
        self._searched: set[str] = set()
        self._roots: list[Path] = []
        if path.is_dir():
            self.units = self._add_all(files_below(path, ".java"))
            """The files that were given."""
        else:
            self.units = [self._add(path)]
            self._roots = _source_roots(path.parent, self.units[0].package)
            self._add_folder(path.parent)
            if top := _split_package(path.parent, self.units[0].package):
                self.searched.append((top, True))
                for folder in sorted({file.parent for file in files_below(top, ".java")}):
                    self._add_folder(folder)

    def _add(self, path: Path) -> Unit:
        self._read.add(Path(os.path.abspath(path)))
        unit = Unit(Source.read(path, self.encoding), self)
        for name in unit.class_names:
            self._packages.setdefault(unit.package, {}).setdefault(name, []).append(unit)
        return unit

    def _add_all(self, paths: Iterable[Path]) -> list[Unit]:
        added = []
        for path in paths:
            try:
                added.append(self._add(path))
            except JavaError as error:
                self.unreadable[path] = error
        return added

    def _add_folder(self, folder: Path) -> None:
        self.searched.append((folder, False))
        if not os.path.isdir(folder):
            return
        found = (path for path in sorted(folder.glob("[!.]*.java")) if path.is_file())
        self._add_all(path for path in found if Path(os.path.abspath(path)) not in self._read)

    def _package(self, name: str) -> dict[str, list[Unit]]:
        if self._roots and name not in self._searched:
            self._searched.add(name)
            steps = name.split(".")
            for root in self._roots:
                for start in range(len(steps)):  # Folders often spell only the end of a package's name.
                    self._add_folder(root.joinpath(*steps[start:]))
        return self._packages.get(name, {})

    def has_package(self, name: str) -> bool:
        return bool(self._package(name))

    def files_of(self, package: str) -> list[Unit]:
        return [unit for units in self._package(package).values() for unit in units]

    def declaring(self, package: str, name: str, near: Unit) -> list[Unit]:
        """The files that declare a class, and are closest to `near`. With several, none can be chosen."""
        found = self._package(package).get(name, [])
        if len(found) < 2:
            return found
        ranks = [(unit is near, *_closeness(unit.path, near.path), unit.path.stem == name) for unit in found]
        best = max(ranks)
        return [unit for unit, rank in zip(found, ranks, strict=True) if rank == best]

    def find(self, package: str, name: str, near: Unit) -> SourceClass | None:
        found = self.declaring(package, name, near)
        if len({unit.source.data for unit in found}) != 1:
            return None
        if not found[0].source.parses:
            near.facts.unparsed[found[0]] = None
        return found[0].top_level.get(name)


def _closeness(path: Path, other: Path) -> tuple[bool, int]:
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(path.parent.parts, other.parent.parts, strict=False))
    return path.parent == other.parent, len(list(shared))


def _split_package(folder: Path, package: str) -> Path | None:
    """The folder of a package whose files are sorted into subfolders of its own, if this is one of those."""
    steps, whole = tuple(package.split(".")), Path(os.path.abspath(folder))
    for height, above in enumerate(whole.parents, 1):
        if package and above.parts[-len(steps) - 1 :] in (("java", *steps), ("src", *steps)):
            return Path(os.path.normpath(folder.joinpath(*[".."] * height)))
    return None


def _source_roots(folder: Path, package: str) -> list[Path]:
    """Where packages start: above the folders that spell this one, and in Maven's `src/main/java`."""
    root, steps = folder, package.split(".")
    while steps and Path(os.path.abspath(root)).name == steps.pop():
        root = Path(os.path.normpath(root / ".."))
    if Path(os.path.abspath(root)).parts[-3:] == ("src", "test", "java"):
        return [root, Path(os.path.normpath(root / "../../main/java"))]
    return [root]
