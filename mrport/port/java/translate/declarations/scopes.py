"""The spelling of one function's variables, once all that it mentions is known."""

import ast
import builtins
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping

from mrport.port.java.translate.declarations import spelling
from mrport.port.java.translate.declarations.nodes import SCOPES, items
from mrport.port.java.translate.declarations.symbols import Local, Meaning

_SYNONYMS = {
    "in": "source",
    "is": "stream",
    "len": "length",
    "list": "items",
    "map": "mapping",
    "max": "maximum",
    "min": "minimum",
    "str": "text",
    "strings": "texts",
    "sum": "total",
    "type": "kind",
}


class Mentions:
    """The identifiers in a statement of a module or class, in the order in which they come."""

    def __init__(self, root: ast.AST) -> None:
        self.scopes: dict[str, set[ast.AST]] = {}
        """The functions in which each appears."""
        self.assigned: dict[ast.AST, dict[str, None]] = {}
        """What each function assigns."""
        self.annotating: set[str] = set()
        """Those in annotations, which are never evaluated."""
        self.evaluated: set[str] = set()
        self.caught: set[str] = set()
        self._reads: Counter[str] = Counter()
        pending: list[tuple[ast.AST, ast.AST, bool]] = [(root, root, False)]
        while pending:
            node, scope, is_annotation = pending.pop()
            for name in _names(node, is_root=node is root):
                self.scopes.setdefault(name, set()).add(scope)
                (self.annotating if is_annotation else self.evaluated).add(name)
                self._reads[name] += 1
            for name in _bound(node):
                self.assigned.setdefault(scope, {})[name] = None
                self._reads[name] -= not isinstance(node, ast.AugAssign)
            if isinstance(node, ast.ExceptHandler) and node.name:
                self.caught.add(node.name)
            inner = node if isinstance(node, SCOPES) else scope
            annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
            children = list(ast.iter_child_nodes(node))
            pending += ((child, inner, is_annotation or child is annotation) for child in reversed(children))

    def is_read(self, name: str) -> bool:
        return self._reads[name] > 0


def _names(node: ast.AST, is_root: bool) -> list[str]:
    match node:
        case ast.Name():
            return [node.id]
        case ast.arg():
            return [node.arg]
        case ast.ExceptHandler() | ast.MatchAs() | ast.FunctionDef():
            return [node.name] if node.name and not is_root else []
        case ast.Nonlocal():
            return node.names
        case ast.Constant(value=float()):
            return [] if repr(node.value)[-1].isdigit() else ["float"]  # Infinity and NaN are printed as calls.
    return []


def _bound(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.ExceptHandler) and node.name:
        yield node.name
    targets = [*items(node, "targets"), getattr(node, "target", None), getattr(node, "optional_vars", None)]
    for target in targets:
        if isinstance(target, ast.Name):
            yield target.id
        elif isinstance(target, ast.Tuple):
            targets += target.elts


def local_names(mentions: Mentions, meanings: Mapping[str, Meaning], outside: Mapping[str, str]) -> dict[str, str]:
    """By placeholder. `outside` spells the module's names. An exception that is never read gets no name at all."""
    found = {name: meaning for name in mentions.scopes if isinstance(meaning := meanings.get(name), Local)}
    taken = {outside.get(name, name).partition(".")[0] for name in mentions.scopes if name not in found}
    shared: dict[Hashable, str] = {}
    names = {}
    spoken_for = {local.wanted for local in found.values() if local.kin}
    # The user's own variables choose before temporaries do.
    for placeholder, local in sorted(found.items(), key=lambda pair: pair[1].kin is None):
        is_read = mentions.is_read(placeholder)
        # A closure would see what a later variable of the same name is given.
        key = (local.kin, is_read) if local.kin and len(mentions.scopes[placeholder]) == 1 else placeholder
        if not is_read and placeholder in mentions.caught:
            names[placeholder] = ""
            continue
        if key not in shared:
            wanted = local.wanted if is_read else f"_{local.wanted.strip('_')}"
            other = _SYNONYMS.get(wanted, wanted)
            hides_builtin = hasattr(builtins, wanted) and other not in spoken_for
            choices = spelling.variants(other, wanted) if hides_builtin else spelling.variants(wanted, other)
            shared[key] = spelling.claim(choices, taken)
        names[placeholder] = shared[key]
    return names
