"""What the porters say of a Java program."""

from collections.abc import Sequence
from pathlib import Path

from mrport.findings import Finding
from mrport.port.java import Program
from mrport.port.java.translate.porting import translated
from mrport.port.java.upgrade import may_use_old_api, upgrade
from mrport.port.java.upgrade.resources import read_resources
from mrport.scan.report import Status, Target


def targets_of(program: Program, xml_files: Sequence[Path], languages: Sequence[str]) -> dict[str, Target]:
    try:
        return {one: _to_java(program, xml_files) if one == "java" else _to_python(program) for one in languages}
    except OSError as error:
        return dict.fromkeys(languages, Target.of([Finding(str(error.filename), 0, f"{error.strerror}.")]))


def _to_python(program: Program) -> Target:
    return Target.of(translated(program, findings_only=True).findings)


def _to_java(program: Program, xml_files: Sequence[Path]) -> Target:
    if not program.errors and not any(map(may_use_old_api, program.units)):
        return Target(Status.NOT_NEEDED)
    result = upgrade(program, read_resources(program, xml_files))
    if not result.findings and all(data == unit.source.data for unit, data in result.data.items()):
        return Target(Status.NOT_NEEDED)
    return Target.of(result.findings)
