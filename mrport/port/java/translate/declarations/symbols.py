"""The placeholders that stand for names until a module is complete, and what each one means."""

import ast
from collections.abc import Hashable
from typing import TypeAlias

from attrs import frozen

from mrport.port.java.unit import Unit


@frozen
class Local:
    wanted: str
    identity: Hashable
    kin: Hashable = None
    """Variables with the same one are never in scope together, so they may share a name."""


@frozen
class Imported:
    """From Python's library or one of our packages."""

    module: str
    name: str | None = None
    """None for the module itself."""


@frozen
class Defined:
    """At the top of one of the program's modules."""

    wanted: str
    identity: Hashable
    unit: Unit
    is_class: bool = False
    """Other modules import a class by name, and reach the rest through its module."""
    instead: tuple[str, ...] = ()
    """Names that are preferred if it cannot have the one that it wants."""


Meaning: TypeAlias = Local | Imported | Defined


class Symbols:
    def __init__(self) -> None:
        self.meanings: dict[str, Meaning] = {}
        self._placeholders: dict[Meaning, str] = {}

    def placeholder(self, meaning: Meaning) -> str:
        if meaning not in self._placeholders:
            hint = meaning.name or "module" if isinstance(meaning, Imported) else meaning.wanted
            made = self._placeholders[meaning] = f"{hint}\N{MIDDLE DOT}{len(self.meanings)}"
            self.meanings[made] = meaning
        return self._placeholders[meaning]

    def name(self, meaning: Meaning) -> ast.expr:
        return ast.Name(self.placeholder(meaning))


def imported(mark: str, api: str) -> Imported:
    """What a template's `$util.HashMap` stands for, in a file that uses this API."""
    package, _, name = mark.removeprefix("$").partition(".")
    if package == "py":
        return Imported(name)
    if package == "abc":
        return Imported("collections.abc", name)
    if package in ("hadoop", "mapred", "mapreduce"):
        return Imported(api if package == "hadoop" else package, name)
    return Imported(f"mrport.java.{package}", name)
