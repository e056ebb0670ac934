"""Old-API Python into new-API Python, with LibCST. Each rule is a module of `rules`."""

import ast
import re
from collections.abc import Iterator, Mapping

import libcst as cst
from attrs import Factory, define

from mrport.findings import Finding
from mrport.port.python.imported import is_old
from mrport.port.python.modules import Finder, imported_names
from mrport.port.python.program import Program
from mrport.port.python.rules import RULES, imports
from mrport.port.python.source import Source
from mrport.port.result import PortedFile

MAX_BYTES = 2 << 20
"""Of a file that a job imports. LibCST needs some hundred times as much memory."""


@define
class Rewrite:
    files: list[PortedFile] = Factory(list)
    findings: list[Finding] = Factory(list)
    notes: list[Finding] = Factory(list)


def rewrite(
    files: Mapping[str, bytes],
    finder: Finder,
    line_length: int = 88,
    resources: str = "",
    *,
    is_translated: bool = False,
    findings_only: bool = False,
) -> Rewrite:
    """Port the files that use the old API, and those that import them or that they import. The rest are left out."""
    result = Rewrite()
    for names in _programs(files, finder, result.findings):
        try:
            sources = [source for name in names if (source := _parse(name, files[name], result.findings))]
            if len(sources) == len(names):
                _port(Program(sources, finder, line_length, resources, is_translated), result, findings_only)
        except (cst.CSTValidationError, cst.ParserSyntaxError, SyntaxError) as error:
            reason = f"The port of this file, or of one that goes with it, would not be valid Python: {error}"
            result.findings.append(Finding(names[0], 0, reason, "This is a fault in mrport; please report it."))
        except RecursionError:
            reason = "An expression here, or in a module that goes with it, is nested too deeply to follow."
            result.findings.append(Finding(names[0], 0, reason, "Break it into several statements."))
    return result


def _programs(files: Mapping[str, bytes], finder: Finder, findings: list[Finding]) -> Iterator[list[str]]:
    """The sets of files that imports join, if any of them uses the old API."""
    groups = {name: {name} for name in files}
    old, broken = set(), {}
    for name, data in files.items():
        try:
            tree = ast.parse(data, name)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            reason = f"It is not Python that can be run here: {getattr(error, 'msg', None) or 'too complex'}."
            broken[name] = Finding(name, getattr(error, "lineno", None) or 0, reason, "Mend it, or move it away.")
            old.update([name] * bool(re.search(rb"(?m)^\s*(from|import)\b.*\bmapred\b", data)))
            continue
        if _uses_old_api(tree):
            old.add(name)
        for other in finder.imported_by(name, tree) & files.keys():
            if groups[other] is not groups[name]:
                small, large = sorted([groups[name], groups[other]], key=len)
                large |= small
                groups |= dict.fromkeys(small, large)
    for first, names in sorted({min(groups[name]): groups[name] for name in old}.items()):
        findings += [broken[name] for name in names & broken.keys()]
        if not names & broken.keys():
            yield sorted(names, key=lambda name: (name != first, name))


def _uses_old_api(tree: ast.AST) -> bool:
    imports = any(not level and (is_old(name) or name == "mrport.adapters") for name, level in imported_names(tree))
    return imports or any(
        isinstance(node, ast.Call) and any(isinstance(arg, ast.Constant) and arg.value == "mapred" for arg in node.args)
        for node in ast.walk(tree)
    )


def _parse(name: str, data: bytes, findings: list[Finding]) -> Source | None:
    if len(data) > MAX_BYTES:
        findings.append(Finding(name, 0, f"It is over {MAX_BYTES >> 20} MiB.", "Move its data into a file of its own."))
        return None
    try:
        return Source(name, data)
    except cst.ParserSyntaxError as error:
        findings.append(Finding(name, error.raw_line, "LibCST cannot parse this.", "Write it in a plainer way."))
        return None


def _port(program: Program, result: Rewrite, findings_only: bool) -> None:
    for rule in RULES:
        rule(program)
    result.findings += program.findings
    if findings_only:
        return
    imports.apply(program)
    result.notes += program.notes()
    for source, editor in program.editors.items():
        tree = source.tree if program.findings else editor.result(source.tree)
        ported = source.text if tree is source.tree else tree.code
        ast.parse(ported.encode(source.tree.encoding), source.name)
        result.files.append(PortedFile(source.name, source.text, ported, source.tree.encoding))
