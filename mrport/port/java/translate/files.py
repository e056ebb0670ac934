"""Reading a Java job's files and translating them. Nothing is written."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from attrs import evolve

from mrport.findings import Finding, in_order
from mrport.port.folders import names_below, old_part_names
from mrport.port.java import Program, Unit
from mrport.port.java.selection import common_folder, name_in, root_of, select
from mrport.port.java.translate import module_names
from mrport.port.java.translate.declarations.formatting import formatted
from mrport.port.java.translate.porting import translated
from mrport.port.java.translate.resources import loaded_resources
from mrport.port.result import Port, PortedFile
from mrport.verify.hadoop.side import JavaOptions


def port(source: Path, options: JavaOptions, keep_api: bool = False, accept: frozenset[str] = frozenset()) -> Port:
    """Translate a tree, or one file or driver with the files that it reaches."""
    programs, findings = select(source, options.main, options.encoding)
    root = root_of(source, (unit for program in programs for unit in program.units))
    places = dict(_places(root, programs))
    notes: list[Finding] = []
    texts: dict[str, str] = {}
    copies: dict[str, Path] = {}
    for program in programs:
        folder = posixpath.dirname(places[program.units[0]])
        result = translated(program, keep_api, accept, {unit: Path(places[unit]).stem for unit in program.units})
        findings, notes = [*findings, *result.findings], [*notes, *result.notes]
        texts |= {posixpath.join(folder, f"{name}.py"): text for name, text in result.texts.items()}
        named = {path.name: path for path in result.resources} | loaded_resources(program.units)
        copies |= {posixpath.join(folder, name): path for name, path in named.items()}
    texts = {} if findings else formatted(texts)
    files = [_ported(root, unit, place, texts.get(place)) for unit, place in places.items()]
    files += [] if findings else [_copied(root, path, place) for place, path in copies.items()]
    if source.is_dir() and not keep_api and any("org.apache.hadoop.mapred." in file.source for file in files):
        notes += (evolve(note, file=str(root / note.file)) for note in old_part_names(root, list(names_below(root))))
    files.sort(key=lambda file: file.name)
    return Port(root, tuple(files), (), _relative(root, findings), () if findings else _relative(root, notes))


def _places(root: Path, programs: Sequence[Program]) -> Iterator[tuple[Unit, str]]:
    """Files that refer to one another go in the one folder that held them all, where they can import each other."""
    folders: dict[Path, list[Unit]] = {}
    for program in programs:
        folders.setdefault(common_folder(program.units), []).extend(program.units)
    for folder, units in folders.items():
        yield from ((unit, name_in(root, folder / f"{name}.py")) for unit, name in module_names(units).items())


def _ported(root: Path, unit: Unit, place: str, text: str | None) -> PortedFile:
    name, java = name_in(root, unit.path), unit.source.utf8.decode()
    return PortedFile(name, java, java, "utf-8") if text is None else PortedFile(name, java, text, "utf-8", place)


def _copied(root: Path, path: Path, place: str) -> PortedFile:
    text = path.read_bytes().decode("latin-1")
    return PortedFile(name_in(root, path), text, text, "latin-1", place)


def _relative(root: Path, findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return in_order(evolve(finding, file=name_in(root, finding.file)) for finding in findings)
