"""What the translation has to tell the user."""

import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from attrs import Factory, define
from tree_sitter import Node

from mrport.findings import Finding
from mrport.port.java import syntax
from mrport.port.java.unit import Unit

# Annotations that only tell a reader something. Others, such as Lombok's, may change what a class does.
_INERT = (
    "org.apache.hadoop.classification.",
    "javax.annotation.",
    "com.google.common.annotations.",
    "org.jetbrains.annotations.",
    "edu.umd.cs.findbugs.annotations.",
    "net.jcip.annotations.",
)


@define
class Report:
    findings: list[Finding] = Factory(list)
    notes: list[Finding] = Factory(list)

    def refuse(self, unit: Unit, node: Node, reason: str, remedy: str = "") -> None:
        self.findings.append(unit.source.finding(node.child_by_field_name("name") or node, reason, remedy))

    def note(self, unit: Unit, node: Node, reason: str, remedy: str = "") -> None:
        self.notes.append(unit.source.finding(node.child_by_field_name("name") or node, reason, remedy))

    @contextmanager
    def guarding(self, unit: Unit, node: Node) -> Iterator[None]:
        """A fault of the translator's own is a refusal of the code that it was working on."""
        try:
            yield
        except RecursionError:
            self.refuse(unit, node, "This is nested too deeply to translate.", "Break it into smaller methods.")
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            reason = f"The translator failed here: {error!r} at {Path(place.filename).name}:{place.lineno}."
            self.refuse(unit, node, reason, "If javac accepts this code, it is a fault in mrport; please report it.")


def unreadable(units: Sequence[Unit]) -> list[Finding]:
    errors = [unit.error for unit in units if unit.error]
    return [Finding(str(error.file), error.line, error.reason[:1].upper() + error.reason[1:]) for error in errors]


def missing(units: Sequence[Unit]) -> list[Finding]:
    """The classes that the code needs and that are not to be had, each once."""
    found: dict[str, Finding] = {}
    for unit in units:
        for name, finding in unit.missing.items():
            if not name.startswith(_INERT) and _is_needed(unit, name):
                found.setdefault(name, finding)
    return list(found.values())


def _is_needed(unit: Unit, name: str) -> bool:
    imports = [one for one in unit.imports.all if (one.container if one.static else one.name) == name]
    if sum(lacked == name for lacked in unit.facts.missing.values()) > len(imports):
        return True
    end = max(one.node.end_byte for one in unit.imports.all)
    words = syntax.walk(unit.root, "identifier", "type_identifier")
    return not {one.last for one in imports}.isdisjoint(syntax.text(word) for word in words if word.start_byte > end)
