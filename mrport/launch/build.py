"""Translating a job, and compiling it so that its tracebacks show the Java."""

import ast
import os
from collections.abc import Sequence
from pathlib import Path
from types import CodeType

from mrport.findings import Finding, in_order
from mrport.garbage import collecting_seldom
from mrport.launch import cache
from mrport.port.java import JavaError, Program, load_program
from mrport.port.java.errors import DriverError
from mrport.port.java.translate import translate
from mrport.port.java.translate.result import Module
from mrport.printing import printable
from mrport.verify.errors import UsageError


class Refused(Exception):
    """The message has every reason why the job was not started."""


@collecting_seldom()
def build(
    job: str, main: str | None, encoding: str | None, accept: frozenset[str]
) -> tuple[cache.Built, cache.Sources]:
    """The job, and what it was made from."""
    try:
        program = load_program(Path(job), main, encoding)
    except DriverError as error:
        raise UsageError(str(error)) from None
    except JavaError as error:
        raise Refused(str(error)) from None
    translation = translate(program.units, program.main, accept)
    if translation.findings:
        raise Refused(_listed(translation.findings))
    notes = [printable(f"Note: {Path(one.file).name}:{one.line}: {one.reason}") for one in in_order(translation.notes)]
    return ({module.name: _compiled(module) for module in translation.modules}, notes), _sources(program)


def _listed(findings: Sequence[Finding]) -> str:
    lines = [line for one in in_order(findings) for line in (f"{one.place}: {one.reason}", f"    {one.remedy}")]
    summary = "Refused: this cannot be translated with Java's answers, so the job was not started."
    return "\n".join([*map(printable, filter(str.strip, lines)), summary])


def _compiled(module: Module) -> CodeType:
    tree = ast.parse(module.text)
    defined = (one for one in tree.body if isinstance(one, ast.ClassDef | ast.FunctionDef))
    files = {one.name: os.path.abspath(module.place(one.lineno)[0]) for one in defined}
    for node in ast.walk(tree):
        if "lineno" in node._attributes:
            line = max(module.lines[vars(node)["lineno"] - 1], 1)
            vars(node).update(lineno=line, end_lineno=line, col_offset=-1, end_col_offset=-1)
    whole = compile(tree, os.path.abspath(module.java), "exec", dont_inherit=True)
    parts = (_from_file(one, files.get(getattr(one, "co_name", ""))) for one in whole.co_consts)
    return whole.replace(co_consts=tuple(parts))


def _from_file(constant: object, file: str | None) -> object:
    """A module may hold the classes of several files."""
    if not isinstance(constant, CodeType) or file in (None, constant.co_filename):
        return constant
    return constant.replace(co_filename=str(file), co_consts=tuple(_from_file(one, file) for one in constant.co_consts))


def _sources(program: Program) -> cache.Sources:
    places = [(os.path.abspath(place), deep) for place, deep in program.units[0].tree.searched]
    sources = {place: cache.digest(*place) for place in places}
    # A file that was saved again during the translation must not vouch for the older text.
    is_current = all(unit.path.read_bytes() == unit.source.encode(unit.source.data) for unit in program.units)
    return sources if is_current else dict.fromkeys(sources, b"")
