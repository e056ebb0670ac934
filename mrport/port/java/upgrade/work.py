"""What the rules share while they upgrade one program."""

import re
from collections.abc import Mapping
from functools import cached_property

from attrs import frozen
from tree_sitter import Node

from mrport.findings import Finding
from mrport.port.java.code import BLOCKS, Code, called, quoted, receiver
from mrport.port.java.model import Class, Method, Variable
from mrport.port.java.program import Program
from mrport.port.java.syntax import CLASSES, field, text
from mrport.port.java.unit import Unit
from mrport.port.java.upgrade import api, layout, tasks
from mrport.port.java.upgrade.editor import Editor, Piece, fill
from mrport.port.java.upgrade.flow import Flow


@frozen
class Context:
    """The context that a method is now given."""

    name: str
    kind: str
    """The simple name of the class whose methods it has: `MapContext`, `TaskAttemptContext` and so on."""


@frozen
class Hook:
    """What a method of the old API becomes."""

    name: str
    kind: str
    """Of its context."""
    parameters: tuple[str, ...]
    """For each old one: KEPT, CONTEXT, or a template that declares `#1` from the context `#0`."""
    throws: tuple[str, ...] = (api.IO_EXCEPTION, api.INTERRUPTED)


KEPT, CONTEXT = "kept", "context"


class Work(Code):
    def __init__(self, program: Program, resources: Mapping[str, str]) -> None:
        super().__init__(program)
        self.resources = resources
        """The text of the XML files that go with the program, by path."""
        self.editor, self.flow, self.families = Editor(self), Flow(self), tasks.families(self)
        self.findings: list[Finding] = []
        self.notes: list[Finding] = []
        self.contexts: dict[Method, Context] = {}
        self.context_variables: dict[Variable, Context] = {}
        """The collectors and reporters that a context has replaced."""
        self.task_confs: set[Variable] = set()
        """The JobConfs that Hadoop hands to a hook, which can only become Configurations."""
        self.wanted: dict[Node, str] = {}
        """What a JobConf must be where it stands: a `Job`, a `JobContext` or, by default, a `Configuration`."""
        self.reshaped: dict[Method, Hook] = {}
        self.interfaces: dict[Class, list[str]] = {}
        self.iterables: set[Variable] = set()
        """The reducers' parameters that keep their names, as Iterables."""
        self.after_creation: dict[Node, list[Piece]] = {}
        """Calls to make on a job as soon as a `new JobConf` has made it."""
        self.thrown: list[tuple[Node, str]] = []
        self.drained: dict[Method, Node] = {}
        """The loop by which a reducer is sure to read all its values."""
        self.before_submit: list[str] = []
        self.after_run: list[str] = []
        """Templates of statements about `job`, for every job of the program."""
        self._settled: set[Node] = set()
        self._dropped: set[Node] = set()
        self._defined: dict[tuple[Node, str], str] = {}

    @property
    def uses_old_api(self) -> bool:
        if any(api.is_old_name(one.name) for unit in self.units for one in unit.imports.all):
            return True
        qualified = self.all("scoped_type_identifier", "field_access", "package_declaration")
        return any(re.search(rf"{re.escape(api.OLD)}\b", text(node)) for node in qualified)

    @cached_property
    def class_names(self) -> list[Node]:
        """Each whole name of a class of the old API, outside the imports."""
        found = []
        for node in self.all("type_identifier", "scoped_type_identifier", "identifier", "field_access"):
            cls, parent = self.symbol(node), self.parent(node)
            if isinstance(cls, Class) and api.is_old(cls) and not self.enclosing(node, "import_declaration"):
                is_part = parent.type in ("scoped_type_identifier", "field_access")
                found += [] if is_part and isinstance(self.symbol(parent), Class) else [node]
        return found

    def refuse(self, node: Node, reason: str, remedy: str = "") -> None:
        self.findings.append(self.unit(node).source.finding(_place(node), reason, remedy))
        self.settle(node)

    def note(self, node: Node, reason: str, remedy: str = "") -> None:
        self.notes.append(self.unit(node).source.finding(_place(node), reason, remedy))

    def starts_line(self, node: Node) -> bool:
        return layout.starts_line(self.unit(node).source.data, node)

    def fills_line(self, statement: Node) -> bool:
        """Whether it is one of a block's statements, with no code after it on its line."""
        after = statement.next_sibling
        return self.parent(statement).type in BLOCKS and (after is None or self.starts_line(after))

    def quote(self, node: Node) -> str:
        return quoted(node)

    def settle(self, *nodes: Node | None) -> None:
        """Tell the general rules that these very nodes have been seen to."""
        self._settled.update(node for node in nodes if node)

    def drop(self, *nodes: Node | None) -> None:
        """Tell them that these, and all that is in them, are no longer written."""
        self._dropped.update(node for node in nodes if node)

    def is_dropped(self, node: Node) -> bool:
        return node in self._dropped or not self._dropped.isdisjoint(self.ancestors(node))

    def is_open(self, node: Node) -> bool:
        return node not in self._settled and not self.is_dropped(node)

    def remove(self, node: Node) -> None:
        self.editor.remove(node)
        self.drop(node)

    def substitute(self, node: Node, piece: Piece) -> None:
        """Replace a node with code that uses nothing in it."""
        self.editor.replace(node, piece)
        self.drop(node)

    def rewrite(self, call: Node, piece: Piece, *throws: str) -> None:
        """Replace a call with code that uses its arguments."""
        self.editor.replace(call, piece)
        self.settle(call)
        self.throws(call, *throws)
        if called(call) and (owner := receiver(call)) and isinstance(self.symbol(owner), Class):
            self.drop(owner)
        elif call.type == "object_creation_expression":
            self.drop(field(call, "type"))

    def throws(self, node: Node, *exceptions: str) -> None:
        self.thrown += [(node, exception) for exception in exceptions]

    def context_at(self, node: Node, *kinds: str) -> Context | None:
        """The context of the method around a node, if it is of one of these kinds or none is given."""
        method = self.method_at(node)
        found = self.contexts.get(method) if method else None
        return found if found and (not kinds or found.kind in kinds) else None

    def is_task_conf(self, node: Node) -> bool:
        """Whether this is the JobConf that Hadoop gave to the hook around it."""
        variable, method = self.variable(node), self.method_at(node)
        is_own = variable in self.task_confs and method is not None and variable in self.parameters(method)
        return is_own and variable is not None and not self.stores(variable)

    def define(self, wanted: str, template: str, user: Node, *arguments: Piece) -> str:
        """Add a static member, once, to the class at the top of `user`'s file. Its name is `#0` in the template."""
        top = [node for node in (user, *self.ancestors(user)) if node.type in CLASSES][-1]
        if (top, wanted) not in self._defined:
            unit, body = self.unit(user), field(top, "body")
            name = self._defined[top, wanted] = self._member_name(wanted, unit)
            if user.start_byte < body.start_byte or top.type != "class_declaration":
                name = self._define_outside(unit, top, wanted, template, arguments)
            else:
                self.editor.add_member(body, fill(template, name, *arguments))
        return self._defined[top, wanted]

    def _member_name(self, wanted: str, unit: Unit) -> str:
        taken = {cls.simple_name for cls in self.classes} | {name for name in self._defined.values() if name != wanted}
        taken |= {one.last for one in unit.imports.all if not api.is_old_name(one.name)}
        if any(owner.own_methods(wanted) for cls in unit.classes for owner in cls.lineage):
            taken.add(wanted)
        return self.fresh_name(wanted, unit.root) if wanted in taken else wanted

    def _define_outside(self, unit: Unit, top: Node, wanted: str, template: str, arguments: tuple[Piece, ...]) -> str:
        """A class cannot extend one of its own members, and an interface or an enum is no place for these."""
        name = self.fresh_name(text(field(top, "name")) + wanted[0].upper() + wanted[1:], unit.root)
        if wanted[0].isupper():
            self.editor.add_member(
                unit.root, fill(re.sub("(public )?static ", "", template, count=1), name, *arguments)
            )
        else:
            method = fill(template.replace("private ", "", 1), wanted, *arguments)
            self.editor.add_member(unit.root, fill("class #0 {\n\t#1\n}", name, method))
            name = f"{name}.{wanted}"
        self._defined[top, wanted] = name
        return name


def _place(node: Node) -> Node:
    """A declaration is reported at its name, not at its annotations."""
    return (node.child_by_field_name("name") if node.type.endswith("_declaration") else None) or node
