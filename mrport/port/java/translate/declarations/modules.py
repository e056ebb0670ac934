"""A module's names, imports and text."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from tree_sitter import Node

from mrport.port.java import syntax
from mrport.port.java.translate.declarations import nodes, spelling
from mrport.port.java.translate.declarations.comments import Comments
from mrport.port.java.translate.declarations.linking import Linking, type_arguments
from mrport.port.java.translate.declarations.plan import LAST, Item, Plan
from mrport.port.java.translate.declarations.printing import Printer
from mrport.port.java.translate.declarations.scopes import Mentions, local_names
from mrport.port.java.translate.declarations.symbols import Defined, Imported
from mrport.port.java.translate.declarations.unparsing import visible
from mrport.port.java.translate.result import Module
from mrport.port.java.unit import Unit

_PREFIXES = {"mapred": "Old", "mapreduce": "Hadoop", "typing": "Typing", "collections.abc": "Python"}
_ENCODING = re.compile(rb"coding[:=]")
"""In a comment at the very top of a module, Python would take this for a declaration of its encoding."""


def _leaves(statements: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """What each has local names of its own."""
    for statement in statements:
        if isinstance(statement, ast.ClassDef):
            yield ast.Expr(ast.Tuple([*statement.bases, *(one.value for one in statement.keywords)]))
            yield from statement.body
        else:
            yield statement


class ModuleWriter:
    """Making one settles the names that it defines, which the others need before they can be written."""

    def __init__(
        self, plan: Plan, linking: Linking, unit: Unit, names: Mapping[Unit, str], script: ast.If | None
    ) -> None:
        self._plan, self._linking, self._unit, self._module_names = plan, linking, unit, names
        self._meanings = plan.symbols.meanings
        self._items = linking.ordered(unit) + ([Item(unit, LAST, [script])] if script else [])
        self._script = script
        self._mentions = {leaf: Mentions(leaf) for item in self._items for leaf in _leaves(item.statements)}
        self._mentioned = {name: None for mentions in self._mentions.values() for name in mentions.scopes}
        plain = (name for leaf, one in self._mentions.items() for name in one.scopes if not _is_member(leaf, name))
        self._taken = {name for name in plain if name not in self._meanings} | {"annotations", "TYPE_CHECKING"}
        self._imports: dict[str, set[str]] = {}  # By module. An empty name stands for the module itself.
        self._siblings: dict[Unit, str] = {}
        self._late: dict[str, Unit] = {}  # By placeholder.
        self.names: dict[str, str] = {}
        own = {item.defines: self._meanings[item.defines] for item in self._items if item.defines}
        defined = {name: one for name, one in own.items() if isinstance(one, Defined)}
        self._define({name: one for name, one in defined.items() if one.is_class and not one.instead})
        for name in self._mentioned:
            if isinstance(meaning := self._meanings.get(name), Imported):
                self.names[name] = self._import(meaning)
        self._define(defined)

    def _define(self, defined: Mapping[str, Defined]) -> None:
        for name, one in defined.items():
            if name not in self.names:
                self.names[name] = spelling.claim(spelling.variants(one.wanted, *one.instead), self._taken)

    def _import(self, source: Imported) -> str:
        wanted = source.name or source.module
        prefix = (
            _PREFIXES.get(source.module, "Java")
            if source.module.partition(".")[0] in (*_PREFIXES, "collections", "mrport")
            else ""
        )
        instead = f"{prefix}{wanted}" if wanted[0].isupper() else f"{source.module.rpartition('.')[2]}_{wanted}"
        name = spelling.claim(spelling.variants(wanted, *([instead] if source.name else [])), self._taken)
        alias = f" as {name}" if name != wanted else ""
        self._imports.setdefault(source.module, set()).add(f"{source.name or ''}{alias}")
        return name

    def _sibling(self, unit: Unit) -> str:
        """The name by which this module knows another."""
        if unit not in self._siblings:
            self._siblings[unit] = spelling.claim(spelling.variants(self._module_names[unit]), self._taken)
        return self._siblings[unit]

    def _sibling_import(self, unit: Unit) -> ast.stmt:
        module, name = self._module_names[unit], self._sibling(unit)
        return ast.Import([ast.alias(module, None if name == module else name)])

    def _link(self, writers: Mapping[Unit, "ModuleWriter"]) -> None:
        for name in self._mentioned:
            meaning = self._meanings.get(name)
            if not isinstance(meaning, Defined) or name in self.names:
                continue
            home = self._linking.home_of(meaning)
            spelled = writers[home].names[name]
            if meaning.is_class and not self._linking.in_circle(self._unit, home) and spelled not in self._taken:
                self.names[name] = self._import(Imported(self._module_names[home], spelled))
            else:
                self.names[name] = f"{self._sibling(home)}.{spelled}"
                if self._linking.must_wait(self._unit, home):
                    self._late[name] = home

    def _quote_what_is_not_ready(self) -> None:
        """A base's type argument may be a class that comes later, or the class itself."""
        ready: set[str | None] = set()
        for item in self._items:
            for base in type_arguments(item):
                given = base.slice.elts if isinstance(base.slice, ast.Tuple) else [base.slice]
                base.slice = nodes.subscript(base, *(self._when_ready(one, ready) for one in given)).slice
            ready.add(item.defines)

    def _when_ready(self, argument: ast.expr, ready: set[str | None]) -> ast.expr:
        meaning = self._meanings.get(argument.id) if isinstance(argument, ast.Name) else None
        if not isinstance(meaning, Defined) or not isinstance(argument, ast.Name) or argument.id in ready:
            return argument
        is_waiting = self._linking.in_circle(self._unit, self._linking.home_of(meaning))
        return nodes.spelling_of(argument.id) if is_waiting else argument

    def _complete(self, leaf: ast.stmt) -> dict[str, str]:
        """Add the `global` and `import` statements that its functions need, and give the names of its variables."""
        mentions = self._mentions.get(leaf) or Mentions(leaf)
        for scope, assigned in mentions.assigned.items():
            shared = [
                name
                for name in assigned
                if isinstance(self._meanings.get(name), Defined) and "." not in self.names[name]
            ]
            if shared and isinstance(scope, ast.FunctionDef):
                scope.body.insert(0, ast.Global(shared))
        late = {name: unit for name, unit in self._late.items() if name in mentions.evaluated}
        names = local_names(mentions, self._meanings, self.names)
        if isinstance(leaf, ast.FunctionDef):
            leaf.body[:0] = map(self._sibling_import, dict.fromkeys(late.values()))
        else:  # A lambda has no room for a statement.
            for name, unit in late.items():
                names[name] = f'__import__("{self._module_names[unit]}").{self.names[name].partition(".")[2]}'
        if self._script and leaf is self._script and self._linking.is_imported(self._unit):
            return self._run_as_module(self._script, mentions)
        return names

    def _run_as_module(self, script: ast.If, mentions: Mentions) -> dict[str, str]:
        script.body.insert(0, self._sibling_import(self._unit))
        nodes.remarked("Others import this module, so run the copy that they see: its statics must exist once.", script)
        own = (name for name in mentions.scopes if isinstance(self._meanings.get(name), Defined))
        return {name: f"{self._sibling(self._unit)}.{self.names[name]}" for name in own}

    @cached_property
    def _comments(self) -> dict[Unit, Comments]:
        anchors: dict[Unit, list[Node]] = {self._unit: [], **{item.unit: [] for item in self._items}}
        for item in self._items:
            statements = [*item.statements, *_leaves(item.statements)]
            anchors[item.unit] += [node for one in statements for node in nodes.origins_of(one)]
        return {unit: Comments(unit, found) for unit, found in anchors.items()}

    def module(self, writers: Mapping[Unit, "ModuleWriter"]) -> Module:
        self._link(writers)
        self._quote_what_is_not_ready()
        printer = Printer(self.names, self._comments[self._unit], self._complete)
        self._write_heading(printer)
        self._write_imports(printer)
        files = [self._unit.path] * len(printer.lines)
        for item in self._items:
            printer.comments = self._comments[item.unit]
            for statement in item.statements:
                if statement is self._script:
                    printer.blank(2)
                printer.declaration(statement)
            files += [item.unit.path] * (len(printer.lines) - len(files))
        for unit, comments in self._comments.items():
            printer.remark(comments.take([unit.root]).inside)
        text = "\n".join(printer.lines).rstrip("\n")
        lines = tuple(printer.java_lines[: text.count("\n") + 1])
        files += [self._unit.path] * len(lines)
        return Module(self._module_names[self._unit], self._unit.path, f"{text}\n", lines, tuple(files[: len(lines)]))

    def _write_heading(self, printer: Printer) -> None:
        unit, comments = self._unit, self._comments[self._unit]
        declared = [node for node in syntax.parts(unit.root) if node.type in syntax.CLASSES]
        imports = [node for node in syntax.parts(unit.root) if node.type.startswith(("import", "package"))]
        above = comments.take_above(imports[-1]).before if imports else []
        is_dissolved = any(cls in self._plan.dissolved and cls.node in declared[:1] for cls in unit.top_level.values())
        remarks = comments.take_above(declared[0] if is_dissolved else unit.root)
        if docstring := remarks.take_javadoc():
            printer.docstring(docstring)
        elif not self._items or _ENCODING.search(unit.source.data):
            printer.docstring(f"Translated from {visible(unit.path.name)}.")
        printer.blank()
        printer.remark([*above, *remarks.before])
        printer.blank()

    def _write_imports(self, printer: Printer) -> None:
        annotating = {name for one in self._mentions.values() for name in one.annotating}
        checked = dict.fromkeys(home for name, home in self._late.items() if name in annotating)
        if checked:
            self._imports.setdefault("typing", set()).add("TYPE_CHECKING")
        if self._items:
            printer.write("from __future__ import annotations")
        lines = sorted(self._import_lines(), key=lambda pair: (pair[1].startswith("from"), pair[1]))
        for section in range(3):
            printer.blank()
            for module, line in lines:
                if self._section(module) == section:
                    printer.write(line)
        if checked:
            printer.blank()
            printer.declaration(ast.If(nodes.name("TYPE_CHECKING"), list(map(self._sibling_import, checked)), []))
        printer.blank()

    def _import_lines(self) -> Iterator[tuple[str, str]]:
        """Each with the module that it names."""
        linking, unit = self._linking, self._unit
        for module, names in self._imports.items():
            yield from ((module, f"import {module}{name}") for name in names if not name[:1].strip())
            if listed := sorted(name for name in names if name[:1].strip()):
                yield module, f"from {module} import {', '.join(listed)}"
        used = [*self._siblings]
        for home in dict.fromkeys([*used, *(linking.homes[one] for one in linking.named_in_strings(unit))]):
            module = self._module_names[home]
            if home is not unit and not linking.must_wait(unit, home) and (home in used or module not in self._imports):
                waiver = "" if home in used else "  # noqa: F401  Its classes are found by name."
                yield module, ast.unparse(self._sibling_import(home)) + waiver

    def _section(self, module: str) -> int:
        is_standard = module.partition(".")[0] in sys.stdlib_module_names
        return 0 if is_standard else 1 + (module in self._module_names.values())


def _is_member(leaf: ast.stmt, name: str) -> bool:
    """Whether the statement names a class's own attribute, which is no concern of the module's."""
    match leaf:
        case ast.Assign([ast.Name(id="__call__")], ast.Name(id=declared)):
            return declared == name
        case ast.AnnAssign(target=ast.Name(id=declared)) | ast.Assign([ast.Name(id=declared)]):
            return declared == name
    return False
