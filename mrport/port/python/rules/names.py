"""The names of mapred that are left: each becomes its counterpart in the table, or is refused."""

import libcst as cst

from mrport.names import NAMES
from mrport.port.python import api
from mrport.port.python.program import Program
from mrport.port.python.rules.spelling import is_imported
from mrport.port.python.syntax import called_name, text_of
from mrport.port.python.values import Api

_BY_HAND = "Port this part by hand, or keep the job on mrport.adapters."


def apply(program: Program) -> None:
    for node in [*program.all(cst.Name), *program.all(cst.Attribute)]:
        old = [value.name for value in program.of(node) if isinstance(value, Api)]
        if (
            len(old) == 1
            and "." not in old[0]
            and is_imported(program, node)
            and not program.source(node).is_target(node)
        ):
            _port(program, node, old[0])
    for call in program.all(cst.Call):
        if any(text_of(each.value) == "mapred" for each in call.args) and "import" in (called_name(call) or ""):
            program.refuse(call, "mapred is imported while the job runs.", "Use an import statement.")


def _port(program: Program, node: cst.BaseExpression, old: str) -> None:
    editor, parent = program.editor(node), program.parent(node)
    if not old:
        if not isinstance(parent, cst.Attribute):
            program.refuse(node, "The package mapred is used as a value.", "Name what is taken from it.")
        return
    new = api.new_name(old)
    if new is None:
        remedy = NAMES[old].caveat if old in NAMES else _BY_HAND
        program.refuse(node, f"{old} has no counterpart in the new API that can stand here.", remedy)
    elif not api.is_shared(old) and (reason := _misuse(program, node, old, new)):
        program.refuse(node, reason, _BY_HAND)
    elif new == "Context" and isinstance(parent, cst.Subscript):
        editor.replace(parent, editor.fill("$Context"))
    elif old in ("IdentityMapper", "IdentityReducer") and isinstance(parent, cst.Subscript) and parent.value is node:
        types = [editor.code(one.slice.value) for one in parent.slice if isinstance(one.slice, cst.Index)]
        slots = ", ".join(["{}"] * len(types) * 2)  # What comes in also goes out.
        editor.replace(parent, editor.fill(f"${new}[{slots}]", *types, *types))
    elif new != old or _is_through_package(program, node):
        editor.replace(node, editor.fill(f"${new}"))


def _is_through_package(program: Program, node: cst.BaseExpression) -> bool:
    return isinstance(node, cst.Attribute) and Api("") in program.of(node.value)


def _is_base(program: Program, node: cst.CSTNode) -> bool:
    return isinstance(program.parent(program.parent(node)), cst.ClassDef)


def _misuse(program: Program, node: cst.BaseExpression, old: str, new: str) -> str | None:
    """Why the new name would not do where the old one stands."""
    source = program.source(node)
    call = next(
        (outer for outer in source.ancestors(node) if not isinstance(outer, (cst.Arg, cst.Tuple, cst.Element))), None
    )
    if isinstance(call, cst.Call) and call.func is not node:
        if called_name(call) in ("type", "new_class"):
            return f"A subclass of {old} is made while the job runs, so its methods cannot be found."
        if called_name(call) in ("isinstance", "issubclass") and new != old:
            return f"A test for {old} would not mean the same for {new}."
    if source.call_of(node) and (new in ("Context", "Job") or not api.is_unchanged(old, "__init__")):
        return f"The new API does not make its {new} in this way."
    if (
        old == "JobConf"
        and not isinstance(program.parent(node), (cst.Index, cst.BinaryOperation))
        and not _is_base(program, node)
    ):
        return "JobConf is used as a value, and may stand for a Job or for a Configuration."
    return None
