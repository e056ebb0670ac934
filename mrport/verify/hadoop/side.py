"""A Java job as one side of a comparison."""

import os
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Self

from attrs import evolve, frozen

from mrport.maven import resource_folders
from mrport.verify.errors import UsageError
from mrport.verify.events import outcome_of, read_events
from mrport.verify.hadoop import build, install, jvm
from mrport.verify.outcome import Outcome
from mrport.verify.scratch import Trial, Workspace

if TYPE_CHECKING:
    from mrport.port.java import Program

_SMALL_MEGABYTES = 16
_UNSTEADY = re.compile(
    rb"\b(System\.(currentTimeMillis|nanoTime|identityHashCode)|Math\.random|UUID\.randomUUID|ThreadLocalRandom\.current"
    rb"|new (Random|SecureRandom|Date)(?=\(\))|Calendar\.getInstance|(Instant|Local(Date|Time|DateTime))\.now)\("
)


@frozen
class JavaOptions:
    main: str | None = None
    classpath: tuple[Path, ...] = ()
    encoding: str | None = None


@frozen
class JavaChoices:
    """As a command line gives them, for all its sides."""

    mains: tuple[str, ...] = ()
    classpath: tuple[str, ...] = ()
    encoding: str | None = None

    def words(self) -> list[str]:
        given = {"--main": self.mains, "--classpath": self.classpath, "--encoding": filter(None, [self.encoding])}
        return [word for option, values in given.items() for value in values for word in (option, value)]


def parse_classpath(given: Sequence[str]) -> tuple[Path, ...]:
    """As java takes it: jars and folders of classes between colons, with `DIR/*` for a folder's jars."""
    found: list[Path] = []
    for entry in (Path(part).absolute() for text in given for part in text.split(os.pathsep) if part):
        paths = sorted(entry.parent.glob("*.[jJ][aA][rR]")) if entry.name == "*" else [entry]
        if not (paths and paths[0].exists()):
            raise UsageError(f"--classpath names {entry}, where there is no jar or folder")
        found += paths
    return tuple(found)


def is_java_tree(folder: Path) -> bool:
    """Rather than saved output."""
    has_parts = any(path.name == "_SUCCESS" or path.name.startswith("part-") for path in folder.iterdir())
    return not has_parts and any(path.is_file() for path in folder.rglob("*.java"))


@frozen(slots=False)
class JavaJob:
    script: Path
    """The file of its main class."""

    main: str
    program: "Program"
    options: JavaOptions
    installation: install.Installation
    runs: ClassVar[bool] = True

    @classmethod
    def open(cls, path: Path, options: JavaOptions) -> Self:
        from mrport.port import java  # Only a Java side pays for the parser.

        installation = install.find()
        try:
            program = java.load_program(path, options.main, options.encoding)
        except java.JavaError as error:
            raise UsageError(str(error)) from error
        assert program.main
        return cls(program.main.unit.path, program.main.binary_name, program, options, installation)

    @cached_property
    def classpath(self) -> tuple[Path, ...]:
        """Its compiled classes, a Maven project's resources, and the user's libraries."""
        sources = {unit.path.absolute(): unit.source.utf8 for unit in self.program.units}
        classes = build.classes(self.installation, sources, self.options.classpath)
        return classes, *map(Path, resource_folders(str(self.script.absolute()))), *self.options.classpath

    @cached_property
    def enums(self) -> list[str]:
        return [cls.binary_name for cls in self.program.classes if cls.kind == "enum"]

    def suspects(self) -> list[str]:
        return [
            f"{unit.path.name}:{number}: {found[1].decode()}()"
            for unit in self.program.units
            for number, line in enumerate(unit.source.utf8.splitlines(), 1)
            for found in _UNSTEADY.finditer(line.partition(b"//")[0])
        ]

    def produce(self, trial: Trial, workspace: Workspace) -> Outcome:
        classpath = self.classpath
        with workspace.scratch(trial) as scratch:
            request = jvm.request(scratch.kept, self.main, classpath, scratch, scratch.confinement, trial.variation)
            start = jvm.command(self.installation, scratch.temp, quick=scratch.megabytes < _SMALL_MEGABYTES)
            crash = scratch.run([*start, str(request)], jvm.environment())
            events = jvm.completed(read_events(scratch.log), scratch.errors, self.enums)
            outcome = outcome_of(events, jvm.failure(events, scratch.errors, crash), scratch)
            return evolve(outcome, jdk=self.installation.jdk)
