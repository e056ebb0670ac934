"""Reading a Java job's files and upgrading them. Nothing is written."""

from pathlib import Path

from attrs import evolve

from mrport.findings import Finding, in_order
from mrport.port.folders import names_below, old_part_names
from mrport.port.java import Unit
from mrport.port.java.selection import name_in, root_of, select
from mrport.port.java.upgrade import may_use_old_api, upgrade
from mrport.port.java.upgrade.resources import is_named, read_resources
from mrport.port.result import Port, PortedFile
from mrport.verify.hadoop.side import JavaOptions


def port(source: Path, options: JavaOptions, keep_api: bool = False) -> Port:
    """Upgrade a tree, or one file or driver with the files that it reaches."""
    programs, findings = select(source, options.main, options.encoding)
    if source.is_dir() and not options.main:
        programs = [program for program in programs if any(map(may_use_old_api, program.units))]
    units = [unit for program in programs for unit in program.units]
    root = root_of(source, units)
    others = _other_files(source, root, units, is_whole=options.main is None)
    xml_files = [root / name for name in others if name.endswith(".xml")]
    notes: list[Finding] = []
    data: dict[Unit, bytes] = {}
    for program in () if keep_api else programs:
        result = upgrade(program, read_resources(program, xml_files), has_libraries=bool(options.classpath))
        findings, notes, data = [*findings, *result.findings], [*notes, *result.notes], data | dict(result.data)
    files = [_ported(root, unit, unit.source.data if findings else data.get(unit, unit.source.data)) for unit in units]
    notes = [] if findings or keep_api else [evolve(note, file=name_in(root, note.file)) for note in notes]
    notes += () if findings or keep_api else old_part_names(root, others)
    findings = [evolve(finding, file=name_in(root, finding.file)) for finding in findings]
    files.sort(key=lambda file: file.name)
    return Port(root, tuple(files), tuple(others), in_order(findings), in_order(notes))


def _other_files(source: Path, root: Path, units: list[Unit], is_whole: bool) -> list[str]:
    """For a folder, the rest of it, though not other drivers' Java. For a file, the XML beside it that it names."""
    if source.is_dir():
        names = set(names_below(root)) - {name_in(root, unit.path) for unit in units}
        return sorted(name for name in names if is_whole or not name.endswith(".java"))
    return sorted(name_in(root, path) for path in source.parent.glob("*.xml") if is_named(path, units))


def _ported(root: Path, unit: Unit, data: bytes) -> PortedFile:
    name, source = name_in(root, unit.path), unit.source
    try:
        return PortedFile(name, source.data.decode(), data.decode(), source.encoding)
    except UnicodeDecodeError:  # Its comments are in some other encoding, and Latin-1 carries any bytes through.
        return PortedFile(name, source.data.decode("latin-1"), data.decode("latin-1"), "latin-1")
