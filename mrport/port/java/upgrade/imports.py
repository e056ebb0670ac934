"""Writing a file: the names by which it knows the new classes, and the imports that give them."""

import re

from tree_sitter import Node

from mrport.port.java.code import Code
from mrport.port.java.imports import Import
from mrport.port.java.members import find_class
from mrport.port.java.model import Class, Declared, TypeVariable, Unknown
from mrport.port.java.syntax import COMMENTS, child, parts, text, walk
from mrport.port.java.unit import Unit
from mrport.port.java.upgrade import api
from mrport.port.java.upgrade.editor import Editor, Printer, fill, joined

_COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|//[^\r\n]*|"(?:\\.|[^"\\])*"', re.DOTALL)


def written(code: Code, editor: Editor, unit: Unit) -> bytes:
    """The file's data, with every edit made."""
    old = [one for one in unit.imports.all if api.is_old_name(one.name)]
    if unit.root not in editor.touched and not old:
        return unit.source.data
    names = _Names(unit)
    printer = Printer(code, editor, unit, names.spell)
    tail = "".join(printer.piece(fill("\n#0", one), "") + printer.newline for one in editor.last.get(unit.root, ()))
    types = [node for node in parts(unit.root) if node.type not in ("import_declaration", "package_declaration")]
    body = "".join(map(printer.node, types))  # A first writing shows what is needed.
    _edit_imports(editor, unit, old, names.needed, _COMMENT_OR_STRING.sub("", body))
    root = unit.root
    whole = printer.source(0, root.start_byte) + printer.node(root)
    whole += printer.source(root.end_byte, len(unit.source.data))
    return (whole + tail).encode("utf-8", "surrogateescape")


class _Names:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._spelled: dict[Class, str] = {}
        self.needed: set[str] = set()

    def spell(self, cls: Class) -> str:
        if cls not in self._spelled:
            self._spelled[cls] = self._name(cls)
        return self._spelled[cls]

    def _name(self, cls: Class) -> str:
        if cls.outer:
            return f"{self.spell(cls.outer)}.{cls.simple_name}"
        if self._is_taken(cls):
            return cls.name
        covering = {"java.lang", self._unit.package, *(one.name for one in self._unit.imports.all if one.wildcard)}
        current = self._unit.imports.type(cls.simple_name)
        if current != cls.raw and not (current is None and cls.package in covering):
            self.needed.add(cls.name)
        return cls.simple_name

    def _is_taken(self, cls: Class) -> bool:
        """Whether its simple name means something else in this file, and will go on doing so."""
        unit, name = self._unit, cls.simple_name
        others = [find_class(each, name) for each in unit.classes]
        others += [each for each in unit.classes if each.simple_name == name]
        for node in walk(unit.root, "type_identifier", "identifier") if name.encode() in unit.source.data else ():
            if text(node) == name and not _is_qualified(node):
                found = unit.type_of(node)
                if isinstance(found, TypeVariable) or (isinstance(found, Unknown) and found.name):
                    return True
                others.append(found.cls if isinstance(found, Declared) and unit.symbol_of(node) is found.cls else None)
        imported = [one.name for one in unit.imports.all if one.last == name and not api.is_old_name(one.name)]
        return any(one and one is not cls and not api.is_old(one) for one in others) or bool({*imported} - {cls.name})


def _is_qualified(node: Node) -> bool:
    return node.prev_sibling is not None and node.prev_sibling.type == "."


def _edit_imports(editor: Editor, unit: Unit, old: list[Import], needed: set[str], body: str) -> None:
    """The new API's imports take the place of the first old one. The others go where they fall in the alphabet."""
    standing: dict[Node, str] = {}
    spare = []
    for one in unit.imports.all:
        if one not in old and not _fell_out_of_use(unit, one, body):
            standing |= {} if one.static else {one.node: one.name}
        elif one.static and (name := _successor(unit, one, body)):
            editor.replace(parts(one.node)[0], name)
        else:
            spare.append(one)
    first = next((one.node for one in spare if one in old and not one.static), None)
    added: dict[Node | None, list[str]] = {}
    for name in sorted(needed):
        place = None if first and name.startswith(api.NEW) else _neighbour(name, standing)
        added.setdefault(place or first or next(iter(standing), None), []).append(name)
    for one in spare:
        if one.node not in added:
            editor.remove(one.node)
    for place, names in added.items():
        _add(editor, unit, place, names, standing.get(place) if place else None)


def _fell_out_of_use(unit: Unit, one: Import, body: str) -> bool:
    if one.wildcard or one.static or re.search(rf"\b{re.escape(one.last)}\b", body):
        return False
    return any(text(node) == one.last for node in walk(unit.root, "type_identifier"))


def _successor(unit: Unit, static: Import, body: str) -> str | None:
    cls = unit.symbol_of(static.node)
    new = api.counterpart(cls) if isinstance(cls, Class) and api.short(cls) != "JobClient" else None
    if new is None or static.wildcard:
        return new.name if new else None
    return f"{new.name}.{static.last}" if re.search(rf"(?<![.\w]){static.last}\b", body) else None


def _neighbour(name: str, standing: dict[Node, str]) -> Node | None:
    kin = {node: other for node, other in standing.items() if other.split(".")[0] == name.split(".")[0]}
    earlier = [node for node, other in kin.items() if other < name]
    if earlier:
        return max(earlier, key=kin.__getitem__)
    return next(iter(kin or (standing if name.startswith("java.") else ())), None)


def _add(editor: Editor, unit: Unit, place: Node | None, names: list[str], neighbour: str | None) -> None:
    if place and neighbour:
        for name in names:
            (editor.insert_after if neighbour < name else editor.insert_before)(place, f"import {name};")
        return
    lines = joined("\n", [f"import {name};" for name in names])
    if place:
        editor.replace(place, lines)
    elif package := child(unit.root, "package_declaration"):
        editor.wrap(package, "#0\n\n#1", lines)
    else:
        first = parts(unit.root)[0]
        comment = first.prev_sibling
        editor.wrap(comment if comment and comment.type in COMMENTS else first, "#1\n\n#0", lines)
