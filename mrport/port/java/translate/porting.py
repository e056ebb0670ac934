"""One program as `port` writes it: translated, and then taken to the new API by the rewrite that Python jobs get."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from attrs import evolve, frozen

from mrport.findings import Finding
from mrport.maven import resource_folders
from mrport.port.java import Program, Unit
from mrport.port.java.translate import translate
from mrport.port.java.translate.result import Module
from mrport.port.java.upgrade.resources import is_named, read_resources

_WIDE = 10_000  # The text is formatted afterwards.
_KEEP = "Or give --api keep, to translate it in the old API."
_OLD_API = re.compile(r"(?m)^\s*(from|import) mapred\b")


@frozen
class Translated:
    texts: Mapping[str, str]
    """By the names of their modules."""
    findings: tuple[Finding, ...]
    notes: tuple[Finding, ...]
    resources: tuple[Path, ...] = ()
    """The XML files on its class path that it names."""


def translated(
    program: Program,
    keep_api: bool = False,
    accept: frozenset[str] = frozenset(),
    names: dict[Unit, str] | None = None,
    *,
    findings_only: bool = False,
) -> Translated:
    result = translate(program.units, program.main, accept, names)
    resources = read_resources(program, _xml_files(program))
    named = tuple(path for path in map(Path, resources) if is_named(path, program.units))
    kept = Translated({module.name: module.text for module in result.modules}, result.findings, result.notes, named)
    if keep_api or not any(map(_OLD_API.search, kept.texts.values())):
        return kept
    modules = {f"{module.name}.py": module for module in result.modules}
    return _in_new_api(kept, modules, "".join(resources.values()), findings_only)


def _xml_files(program: Program) -> list[Path]:
    """Those on its class path, the first of which come last."""
    files = [os.path.abspath(unit.path) for unit in reversed(program.units)]
    folders = [*map(os.path.dirname, files), *(folder for file in files for folder in resource_folders(file))]
    return [path for folder in dict.fromkeys(folders) for path in sorted(Path(folder).glob("*.xml"))]


def _in_new_api(kept: Translated, modules: Mapping[str, Module], resources: str, findings_only: bool) -> Translated:
    from mrport.port.python import rewrite  # LibCST takes a while to load.
    from mrport.port.python.modules import Finder

    def in_java(finding: Finding) -> Finding:
        file, line = modules[finding.file].place(finding.line or 1)
        return evolve(finding, file=str(file), line=finding.line and line)

    code = {name: module.text.encode() for name, module in modules.items()}
    result = rewrite(code, Finder(code.__contains__), _WIDE, resources, is_translated=True, findings_only=findings_only)
    return evolve(
        kept,
        texts={**kept.texts, **{modules[file.name].name: file.ported for file in result.files}},
        findings=tuple(evolve(in_java(one), remedy=f"{one.remedy} {_KEEP}".lstrip()) for one in result.findings),
        notes=(*kept.notes, *map(in_java, result.notes)),
    )
