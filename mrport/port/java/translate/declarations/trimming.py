"""What can be told of a module only from its last text, after any rewrite to the new API."""

import ast
import builtins
import re
import sys
from collections.abc import Iterable, Iterator, Mapping

from mrport.port.java.translate.declarations.nodes import STAND_IN

_STAND_IN = re.compile(rf'(?m)^# {re.escape(STAND_IN)}\nclass (\w+):\n    java_name = "(.*)"\n')
_FINDERS = {"for_name", "get_class", "get_classes", "get_class_by_name", "get_class_by_name_or_null", "load_class"}
_FUTURE = "from __future__ import annotations\n"
_GENERIC = ("typing", "collections.abc", "mapreduce.Values")
"""The modules and classes that, like the builtins, can be subscripted at run time."""


def trimmed(texts: Mapping[str, str]) -> dict[str, str]:
    trees = {name: ast.parse(text) for name, text in texts.items()}
    parts = [node for tree in trees.values() for node in ast.walk(tree)]
    used = set(_identifiers(parts))
    strings = [node.value for node in parts if isinstance(node, ast.Constant) and isinstance(node.value, str)]

    def if_needed(found: re.Match[str]) -> str:
        spelled = sum(found[2] in one for one in strings) > 1  # It is once in the class itself.
        return found[0] if found[1] in used or (spelled and ("." in found[2] or used & _FINDERS)) else ""

    kept = {name: _STAND_IN.sub(if_needed, text) for name, text in texts.items()}
    return {name: text if _looks_ahead(trees[name]) else text.replace(_FUTURE, "", 1) for name, text in kept.items()}


def _identifiers(parts: Iterable[ast.AST]) -> Iterator[str]:
    for node in parts:
        if isinstance(node, ast.Name | ast.Attribute):
            yield node.id if isinstance(node, ast.Name) else node.attr


def _looks_ahead(tree: ast.Module) -> bool:
    """Whether any annotation might fail if Python evaluated it."""
    generic = set(vars(builtins))
    ready = set(generic)
    for statement in tree.body:
        members = set(_defined(statement.body)) if isinstance(statement, ast.ClassDef) else set()
        if not all(_is_ready(one, ready - members, generic) for one in _annotations(statement)):
            return True
        names = set(_defined([statement]))
        source = getattr(statement, "module", "")
        generic = generic - names | {one for one in names if source in _GENERIC or f"{source}.{one}" in _GENERIC}
        is_type = isinstance(statement, ast.ClassDef | ast.ImportFrom)
        ready = ready | names if is_type else ready - names
    return False


def _defined(statements: Iterable[ast.stmt]) -> Iterator[str]:
    for statement in statements:
        match statement:
            case ast.FunctionDef() | ast.ClassDef():
                yield statement.name
            case ast.Import() | ast.ImportFrom():
                yield from (one.asname or one.name for one in statement.names)
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                yield name


def _annotations(statement: ast.stmt) -> Iterator[ast.expr]:
    for node in ast.walk(statement):
        if annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
            yield annotation
        if isinstance(node, ast.FunctionDef) and any(isinstance(one, ast.FunctionDef) for one in _below(node)):
            yield ast.Name("")  # An inner function's would be evaluated at each call of the outer one.


def _below(node: ast.AST) -> Iterator[ast.AST]:
    return (one for one in ast.walk(node) if one is not node)


def _is_ready(annotation: ast.expr, ready: set[str], generic: set[str]) -> bool:
    match annotation:
        case ast.Constant(None):
            return True
        case ast.Name(name) | ast.Attribute(ast.Name("Mapper" | "Reducer" as name), "Context"):
            return name in ready
        case ast.Subscript(ast.Name(name), arguments) if name in generic:
            return name in ready and _is_ready(arguments, ready, generic)
        case ast.Tuple(items):
            return all(_is_ready(one, ready, generic) for one in items)
    return False


def siblings_apart(text: str, siblings: set[str]) -> str:
    """A linter that is run from another folder takes the job's own modules for libraries, and would mix the two."""
    imports = [one for one in ast.parse(text).body if isinstance(one, ast.Import | ast.ImportFrom)]
    sources = [(getattr(one, "module", None) or one.names[0].name).partition(".")[0] for one in imports]
    first = next((one for one, source in zip(imports, sources, strict=True) if source in siblings), None)
    if not first or all(source in siblings or source in sys.stdlib_module_names for source in sources):
        return text
    lines = text.split("\n")
    return "\n".join([*lines[: first.lineno - 1], "# isort: split", *lines[first.lineno - 1 :]])
