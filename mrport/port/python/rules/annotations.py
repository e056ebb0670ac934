"""Annotations: JobConf and Configuration become whatever their variable now holds. Those in quotes are ported too."""

import re

import libcst as cst

from mrport.port.python import api
from mrport.port.python.program import Program
from mrport.port.python.syntax import called_name, find, text_of, walk
from mrport.port.python.values import NONE, RESULT, TASK_CONF, Api, Obj, Outside, Values, objects, union

_JAVA_ITERATOR = Outside("mrport.java.util.Iterator")
_CONFIGURATIONS = {Api("Configuration"), Outside("mapreduce.Configuration")}
_TYPE = r"([A-Za-z_][\w.]*)(\[(?:[^\[\]]|\[[^\[\]]*\])*\])?"


def apply(program: Program) -> None:
    for annotation in program.all(cst.Annotation):
        editor = program.editor(annotation)
        for node in walk(annotation):
            if _is_outdated(program, program.of(node), annotation) and isinstance(node, (cst.Name, cst.Attribute)):
                editor.replace(node, editor.fill(f"${_conf_type(program, annotation)}"))
                program.settle(node)
            elif program.of(node) == {_JAVA_ITERATOR} and _held(program, annotation) - {NONE} == {Obj("Values")}:
                editor.replace(node, editor.fill("$Values"))
        for text in find(annotation, cst.SimpleString):
            _port_text(program, text, annotation)
    for call in program.all(cst.Call):
        if called_name(call) in ("cast", "TypeVar"):
            for text in (each.value for each in call.args if isinstance(each.value, cst.SimpleString)):
                _port_text(program, text, call)


def _held(program: Program, annotation: cst.CSTNode) -> Values:
    owner = program.parent(annotation)
    if isinstance(owner, cst.FunctionDef):
        return program.of((owner, RESULT))
    target = getattr(owner, "name", None) or getattr(owner, "target", None)
    cls = program.source(owner).scopes[owner].node if isinstance(owner, cst.AnnAssign) else None
    if isinstance(cls, cst.ClassDef) and isinstance(target, cst.Name):  # It declares a field of the instances too.
        return program.of(target) | union(program.of((each, target.value)) for each in program.hierarchy.family(cls))
    return program.of(target)


def _is_outdated(program: Program, named: Values, annotation: cst.CSTNode) -> bool:
    """A JobConf was a Configuration, but the Job that replaces it is none."""
    if named and named <= _CONFIGURATIONS:
        return bool(objects(_contents(program, annotation), "JobConf")) and _conf_type(program, annotation) == "Job"
    return named == {Api("JobConf")}


def _contents(program: Program, annotation: cst.CSTNode) -> Values:
    values = _held(program, annotation)
    return values | program.flow.items(values)


def _conf_type(program: Program, annotation: cst.CSTNode) -> str:
    values = _contents(program, annotation)
    is_conf = objects(values, "Configuration", TASK_CONF) or (
        objects(values, "JobConf") and not any(each in program.jobs for each in values)
    )
    return "Configuration" if is_conf else "Job"


def _port_text(program: Program, text: cst.SimpleString, annotation: cst.CSTNode) -> None:
    editor, scope = program.editor(text), program.source(text).scopes[text]

    def old_name(dotted: str) -> str | None:
        first, _, rest = dotted.partition(".")
        names = [each.name for each in program.of(scope.resolve(first)) if isinstance(each, Api)]
        return ".".join(filter(None, [names[0], rest])) if names else None

    def ported(found: re.Match[str]) -> str:
        old = old_name(found[1])
        if old == "Configuration" and _is_outdated(program, frozenset({Api(old)}), annotation):
            old = "JobConf"
        if old is None or (api.new_name(old) == old and "." not in found[1]):
            editor.mentioned.add(found[1].partition(".")[0])
            return found[1] + (re.sub(_TYPE, ported, found[2]) if found[2] else "")
        new = _conf_type(program, annotation) if old == "JobConf" else api.new_name(old)
        if new is None:
            program.refuse(text, f"{old} has no counterpart in the new API.", "Annotate this in another way.")
            return found[0]
        editor.mentioned.add(editor.api(new).partition(".")[0])
        return editor.api(new) + (re.sub(_TYPE, ported, found[2]) if found[2] and new != "Context" else "")

    if text_of(text) and not text.prefix and (new := re.sub(_TYPE, ported, text.value)) != text.value:
        editor.edit(text, lambda old: old.with_changes(value=new))
