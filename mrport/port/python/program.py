"""The files that are ported together, and what the rules tell each other about them."""

import functools
import itertools
from collections.abc import Iterator, Sequence

import libcst as cst

from mrport.findings import Finding
from mrport.port.python import api
from mrport.port.python.editor import Code, Editor
from mrport.port.python.flow import Flow
from mrport.port.python.jobs import Job, find_jobs
from mrport.port.python.modules import Finder
from mrport.port.python.scopes import Variable
from mrport.port.python.source import Source
from mrport.port.python.syntax import N, walk
from mrport.port.python.uses import Uses
from mrport.port.python.values import Api, Member, Obj, Setting, Values, is_job


class Program:
    def __init__(
        self, sources: Sequence[Source], finder: Finder, line_length: int, resources: str, is_translated: bool
    ) -> None:
        self.sources = sources
        self.is_translated = is_translated
        """Whether it was Java a moment ago."""
        self.resources = resources
        """The text of the configuration files that lie beside the code."""
        self.flow = Flow(sources, finder)
        self.hierarchy = self.flow.hierarchy
        self.editors = {source: Editor(source, line_length) for source in sources}
        self.findings: list[Finding] = []
        self._notes: list[tuple[cst.CSTNode, str, str]] = []
        self.settled: set[cst.CSTNode] = set()
        """Nodes that a rule has dealt with. The last rules refuse whatever else belongs to the old API."""
        self.contexts: dict[cst.CSTNode, str] = {}
        """The name of each hook's context."""
        self.task_confs: dict[Variable, str] = {}
        """The hooks' JobConf parameters, with the names of the contexts that replace them."""
        self.as_confs: set[cst.CSTNode] = set()
        """Jobs that have been replaced by their Configuration."""
        self.opened: set[cst.CSTNode | None] = set()
        """Calls that give a built-in reader, which the ported code then opens itself."""
        self.ignored_keys: set[str] = set()
        """Settings that the old API ignored, and that must not reach the new one."""
        self.keeps_part_names = False
        """Whether each job's output files are given their old names once it has run."""

    def of(self, node: object) -> Values:
        return self.flow.of(node)

    def source(self, node: cst.CSTNode) -> Source:
        return self.flow.home[node]

    def editor(self, node: cst.CSTNode) -> Editor:
        return self.editors[self.source(node)]

    def parent(self, node: cst.CSTNode) -> cst.CSTNode:
        return self.source(node).parents[node]

    def all(self, kind: type[N]) -> Iterator[N]:
        """The nodes of a kind that no rule has settled."""
        return (node for source in self.sources for node in source.all(kind) if node not in self.settled)

    def texts(self) -> list[cst.SimpleString | cst.FormattedStringText]:
        return [*self.all(cst.SimpleString), *self.all(cst.FormattedStringText)]

    def free_attribute(self, name: str) -> str:
        """A name, or one like it, that no object of the program's has."""
        taken = {node.attr.value for source in self.sources for node in source.all(cst.Attribute)}
        taken.update(node.name.value for source in self.sources for node in source.all(cst.FunctionDef))
        return next(
            each for number in itertools.count(1) if (each := f"{name}{number if number > 1 else ''}") not in taken
        )

    def settle(self, *nodes: cst.CSTNode) -> None:
        """Take nodes, with all their parts, out of the later rules' sight."""
        self.settled.update(part for node in nodes for part in walk(node))

    def refuse(self, node: cst.CSTNode, reason: str, remedy: str) -> None:
        self.findings.append(self._finding(node, reason, remedy))
        self.settled.add(node)

    def note(self, node: cst.CSTNode, reason: str, remedy: str = "") -> None:
        self._notes.append((node, reason, remedy))

    def notes(self) -> list[Finding]:
        """Finding a node's line is slow, so that waits until the notes are wanted."""
        return [self._finding(*each) for each in self._notes]

    def _finding(self, node: cst.CSTNode, reason: str, remedy: str) -> Finding:
        return Finding(self.source(node).name, self.source(node).line(node), reason, remedy)

    def quote(self, node: cst.CSTNode) -> str:
        """The start of a node's source, for a message."""
        code = " ".join(self.editor(node).render(node).split())
        return f"`{code if len(code) <= 60 else code[:57] + '...'}`"

    def api_members(self, node: cst.CSTNode) -> set[tuple[str, str]]:
        """The members of API classes that an expression may be, as class and name."""
        found = set()
        for value in self.of(node):
            if isinstance(value, Member) and isinstance(value.owner, Obj):
                found.add((api.class_of(value.owner.kind), value.name))
            elif isinstance(value, Api) and "." in value.name:
                owner, _, name = value.name.rpartition(".")
                found.add((owner, name))
        return found

    def calls_of(self, owner: str, member: str) -> Iterator[cst.Call]:
        """The unsettled calls of a method of an API class, or of its subclasses."""
        calls = self._calls_by_member.get(member, [])
        return (call for call, kind in calls if api.is_a(kind, owner) and call not in self.settled)

    @functools.cached_property
    def _calls_by_member(self) -> dict[str, list[tuple[cst.Call, str]]]:
        found: dict[str, list[tuple[cst.Call, str]]] = {}
        for call in (call for source in self.sources for call in source.all(cst.Call)):
            for name, owner in {name: owner for owner, name in sorted(self.api_members(call.func))}.items():
                found.setdefault(name, []).append((call, owner))
        return found

    @functools.cached_property
    def jobs(self) -> dict[Obj, Job]:
        return find_jobs(self)

    @functools.cached_property
    def uses(self) -> Uses:
        return Uses(self.flow)

    @functools.cached_property
    def settings(self) -> list[Setting]:
        """Every string, or constant of the API, that looks like a configuration key."""
        kinds = (cst.BaseString, cst.Attribute, cst.BinaryOperation)
        nodes = (node for source in self.sources for node in source.order if isinstance(node, kinds))
        strings = (node for node in nodes if not isinstance(self.parent(node), (cst.ConcatenatedString, cst.Expr)))
        return [
            value for node in strings for value in self.of(node) if isinstance(value, Setting) and value.node is node
        ]

    def is_job(self, slot: object) -> bool:
        """Whether it will hold a Job. A JobConf that is only ever used as a Configuration becomes one."""
        return is_job(values := self.of(slot)) and any(value in self.jobs for value in values)

    def context_at(self, node: cst.CSTNode) -> str | None:
        return next(
            (self.contexts[outer] for outer in self.source(node).ancestors(node) if outer in self.contexts), None
        )

    def own_context(self, node: cst.CSTNode) -> str | None:
        """If a node is a hook's JobConf parameter, take the hook's context instead."""
        name = self.task_confs.get(self.source(node).variables.get(node))  # type: ignore[arg-type]
        if name:
            self.settle(node)
        return name

    def as_job(self, node: cst.CSTNode) -> Code:
        """An old JobConf, as the JobContext that the new API takes."""
        editor = self.editor(node)
        if context := self.own_context(node):
            return lambda: context
        return editor.operand(node) if self.is_job(node) else editor.fill("$JobContext({0})", editor.code(node))

    def as_conf(self, node: cst.CSTNode) -> Code:
        editor = self.editor(node)
        return editor.fill("{0}" + ".get_configuration()" * self.is_job(node), editor.operand(node))
