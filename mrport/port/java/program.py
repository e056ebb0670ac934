"""A driver, and the files that it reaches."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import frozen

from mrport.findings import Finding, in_order
from mrport.port.java.declarations import SourceClass
from mrport.port.java.errors import DriverError, JavaError, ParseError
from mrport.port.java.library import lang, packages
from mrport.port.java.model import VOID, Array, Method
from mrport.port.java.tree import Tree
from mrport.port.java.unit import Unit

_MOST_CHOICES = 40


@frozen
class Program:
    units: tuple[Unit, ...]
    """The files that it starts from, and then those that they reach."""
    main: SourceClass | None = None
    """The class to run. The JVM takes its `binary_name`."""

    @classmethod
    def reached_from(cls, start: Iterable[Unit], main: SourceClass | None = None) -> "Program":
        units = list(start)
        seen = set(units)
        for unit in units:
            fresh = [needed for needed in unit.needs if needed not in seen]
            if not fresh and unit is units[-1]:
                fresh = _for_unused_imports(units)
            seen.update(fresh)
            units += fresh
        return cls(tuple(units), main)

    @property
    def classes(self) -> list[SourceClass]:
        return [cls for unit in self.units for cls in unit.classes]

    @property
    def errors(self) -> list[ParseError]:
        return [unit.error for unit in self.units if unit.error]

    @property
    def missing(self) -> tuple[Finding, ...]:
        """Each class that is neither in the source nor in the table, once. A jar may still supply it."""
        first = {name: finding for unit in reversed(self.units) for name, finding in unit.missing.items()}
        return in_order(first.values())


def _for_unused_imports(units: list[Unit]) -> list[Unit]:
    """javac refuses `import a.*` unless it is given some file of that package. The smallest will do."""
    imported = {one.name for unit in units for one in unit.imports.all if one.wildcard}
    absent = sorted(imported - {unit.package for unit in units} - packages())
    choices = ([unit for unit in units[0].tree.files_of(package) if unit.source.parses] for package in absent)
    return [min(files, key=lambda unit: len(unit.source.data)) for files in choices if files]


def load_program(path: Path, main: str | None = None, encoding: str | None = None, *, run: bool = True) -> Program:
    """The program in a file or below a folder. Raises JavaError if it does not parse, or no driver can be chosen.

    `main` is a class's full name, or any end of it that is unique. Without `run`, no driver need be chosen: the
    program is then all that was given, with whatever that reaches.
    """
    tree = Tree(path, encoding)
    found = drivers(tree)
    if run or main:
        chosen = _choose(tree, found, main)
        program = Program.reached_from([chosen.unit], chosen)
    else:
        _check(tree.unreadable.values() if path.is_dir() else ())
        program = Program.reached_from(tree.units, found[0] if len(found) == 1 else None)
    if not program.units:
        raise JavaError(f"{path} has no .java file")
    _check(program.errors)
    return program


def drivers(tree: Tree) -> list[SourceClass]:
    """The classes with a `main`, in the files that were given."""
    return [
        cls
        for unit in tree.units
        for cls in _with_nested(unit.top_level.values())
        if b"main" in unit.source.data and main_method(cls)
    ]


def main_method(cls: SourceClass) -> Method | None:
    return next(filter(_is_main, cls.own_methods("main")), None)


def _with_nested(classes: Iterable[SourceClass]) -> Iterator[SourceClass]:
    for cls in classes:
        yield cls
        yield from _with_nested(cls.nested.values())


def _is_main(method: Method) -> bool:
    takes_strings = method.parameters == (Array(lang("String")),)
    return takes_strings and method.result is VOID and method.modifiers >= {"public", "static"}


def _choose(tree: Tree, found: list[SourceClass], main: str | None) -> SourceClass:
    matches = found
    if main:
        wanted = main.replace("$", ".")
        matches = [cls for cls in found if cls.name == wanted] or [
            cls for cls in found if cls.name.endswith(f".{wanted}")
        ]
    if len(matches) == 1 and (main or not _faults(tree)):
        return matches[0]
    if len(matches) < 2:
        _check(_faults(tree))  # The driver that is meant may be in one of these.
    if not found:
        raise DriverError(f"{tree.path} has no class with `public static void main(String[] args)`")
    if not matches:
        raise DriverError(f"{tree.path} has no driver named {main}. The choices for --main are:{_listed(found)}")
    advice = "give one's file, or its full name with --main" if main else "choose one with --main"
    raise DriverError(f"{tree.path} has several drivers; {advice}:{_listed(matches)}")


def _faults(tree: Tree) -> list[JavaError]:
    unreadable = list(tree.unreadable.values()) if tree.path.is_dir() else []
    suspects = (
        unit.source for unit in tree.units if b"main" in unit.source.data.replace(b"\0", b"") or len(tree.units) == 1
    )
    return [*unreadable, *(source.error for source in suspects if source.error)]


def _listed(classes: list[SourceClass]) -> str:
    lines = [f"\n  {cls.binary_name}  ({cls.unit.path})" for cls in classes[:_MOST_CHOICES]]
    return "".join(lines) + (f"\n  and {len(classes) - len(lines)} more" if len(classes) > len(lines) else "")


def _check(errors: Iterable[JavaError]) -> None:
    if found := list(errors):
        raise found[0] if len(found) == 1 else JavaError("\n".join(map(str, found)))
