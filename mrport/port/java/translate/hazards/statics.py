"""Statics that a task leaves for the driver or for another task. That works only where one JVM runs them all."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen
from tree_sitter import Node

from mrport.findings import Finding
from mrport.port.java.code import Code, quoted
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import CONSTRUCTOR, Class, Method, is_a
from mrport.port.java.syntax import arguments, field, parts, text, walk
from mrport.port.java.tracing.calls import Call, hooks_of
from mrport.port.java.tracing.expressions import STATICS, Change
from mrport.port.java.tracing.heap import NOTHING, Chain, Location, Ref, Slot, Value, is_within, only, union
from mrport.port.java.tracing.library import Tracer, is_task
from mrport.port.java.tracing.statements import TooIntricateError
from mrport.port.java.tracing.tasks import REDUCERS, Write, tasks, trace

_JOBS = ("org.apache.hadoop.mapred.JobConf", "org.apache.hadoop.mapreduce.Job")
_SUBMITS = ("runJob", "submitJob", "submit", "waitForCompletion", "addJob", "addJobCollection", "addJobs")
_REDUCE_SIDE = re.compile(r"Reducer|Grouping|Comparator|OutputFormat|Output(Key|Value)Class")
_TAKE_REDUCERS = ("ReducerClass", "CombinerClass", "#setReducer")
_REMEDY = "Pass it through the configuration, a counter or a file."


@frozen
class _Role:
    cls: SourceClass
    setter: str
    """How the job was given it: `Job#setMapperClass`."""

    @property
    def task(self) -> object:
        """Equal for roles that one task plays. Each of MultipleInputs' mappers has tasks of its own."""
        return self.cls if "MultipleInputs" in self.setter else bool(_REDUCE_SIDE.search(self.setter))


def refusals(code: Code) -> Iterator[Finding]:
    if not any(_writes(code, cls) for cls in _called_by_hadoop(code)):
        return
    found: dict[Node, Finding] = {}
    unused = set(tasks(code))
    for main in (one for one in code.methods if one.name == "main" and "static" in one.modifiers):
        driver = _Driver(code, found)
        driver.follow(main)
        unused -= driver.used
    _Driver(code, found).run_job(_in_one_job(cls for cls in tasks(code) if cls in unused))
    yield from found.values()


def notes(code: Code) -> Iterator[Finding]:
    """Tasks of one class count from the start on a cluster, and go on from one another on the local runner."""
    counts = (arguments(call)[0] for job in _JOBS for call in code.calls_of(job, "setNumReduceTasks"))
    has_several = any(text(count) not in ("0", "1") for count in counts)
    for cls in (one for one in tasks(code) if has_several or not one.is_a(*REDUCERS)):
        reads = trace(code, cls).static_reads
        sums = {one.location[1]: one for one in _writes(code, cls) if not _is_load(one) and _reading(one, reads)}
        for write in sums.values():
            reason = (
                f"Each task has its own {_name(write)}, as on a cluster. "
                "Hadoop's local runner shares one, so its answer differs if there are several tasks."
            )
            yield code.finding(write.place[-1], reason)


def _in_one_job(classes: Iterable[SourceClass]) -> list[_Role]:
    concrete = (cls for cls in classes if "abstract" not in cls.modifiers)
    return [_Role(cls, "Reducer" if cls.is_a(*REDUCERS) else "Mapper") for cls in concrete]


def _named(code: Code) -> set[Class | None]:
    return {code.named_class(node) for node in code.all("class_literal")}


def _called_by_hadoop(code: Code) -> Iterator[SourceClass]:
    named = _named(code)
    return (cls for cls in code.classes if is_task(cls) or (cls in named and _is_plugin(cls)))


def _is_plugin(cls: SourceClass) -> bool:
    """A Tool is the driver, although Hadoop calls it."""
    return is_task(cls) or (bool(hooks_of(cls)) and not cls.is_a("org.apache.hadoop.util.Tool"))


def _writes(code: Code, cls: SourceClass) -> list[Write]:
    return [write for write in trace(code, cls).writes if write.location[0] is STATICS]


def _is_load(write: Write) -> bool:
    return write.is_setup or write.how is Change.LOADS


def _makes_alike(code: Code, reader: SourceClass, write: Write) -> bool:
    """Whether it initialises a class, or makes a singleton from nothing, as the reader would too."""
    store = write.place[-1]
    if write.initialises:
        return any(one.initialises is write.initialises for one in _writes(code, reader))
    if write.how is not Change.LOADS or store.type != "assignment_expression":
        return False
    made = field(store, "right")
    cls = code.class_of(made) if made.type == "object_creation_expression" and not arguments(made) else None
    is_repeated = any(one.place[-1] == store for one in _writes(code, reader))
    return is_repeated and isinstance(cls, SourceClass) and _starts_blank(cls)


def _starts_blank(cls: SourceClass) -> bool:
    """Whether making one calls nothing, and reads no variable."""
    if len(cls.lineage) > 2:
        return False
    for member in parts(field(cls.node, "body")):
        is_run = member.type in ("constructor_declaration", "block", "field_declaration")
        if is_run and not re.match(r"[\w\s]*\bstatic\b", text(member)):
            values = (one.child_by_field_name("value") for one in walk(member, "variable_declarator"))
            if any(walk(member, "expression_statement")) or any(one and any(walk(one, "identifier")) for one in values):
                return False
    return True


def _reading(write: Write, reads: dict[Location, Chain]) -> Chain | None:
    return next((place for location, place in reads.items() if is_within(location, write.location)), None)


def _name(write: Write) -> str:
    static = write.location[1]
    return f"{static.owner.simple_name}.{static.name}"


class _Driver(Tracer):
    """Follows a `main`. Each submit marks the locations that the job's tasks write."""

    def __init__(self, code: Code, found: dict[Node, Finding]) -> None:
        super().__init__(code)
        self.used: set[SourceClass] = set()
        self._found = found
        self._reads: dict[Write, Node] = {}
        self._changes: set[Node] = set()
        self._initialised: set[Class] = set()

    def follow(self, main: Method) -> None:
        try:
            self.invoke(main, NOTHING, [], main.node or self.code.units[0].root)
        except (TooIntricateError, RecursionError):
            for write in (one for cls in _called_by_hadoop(self.code) for one in _writes(self.code, cls)):
                self._refuse(write, "a driver that is too intricate to check may read")
        for write, read in self._reads.items():
            if write.how is not Change.LOADS or write.place[-1] not in self._changes:  # Or it loads its own.
                self._refuse(write, "the driver reads afterwards", read)

    def library_call(self, call: Call) -> Value:
        owner = call.method.owner if call.method else None
        if owner is None or not owner.name.startswith("org.apache.hadoop.mapred"):
            return super().library_call(call)
        jobs = call.receiver if call.receiver and call.receiver != self.frames[-1].this else union(call.arguments[:1])
        given = union(call.arguments)
        if call.name in _SUBMITS:
            self._submit(jobs | given, call.name)
        elif call.name == CONSTRUCTOR or call.name == "getInstance":
            made = call.receiver if call.name == CONSTRUCTOR else self.make(call.node)
            self.put(made, Slot.ELEMENTS, given, call.node)
            return made
        elif call.method and call.name != "setJarByClass":
            pairs = zip(call.method.parameters, call.arguments, strict=False)
            classes = union(value for formal, value in pairs if is_a(formal, "java.lang.Class"))
            for slot in (job.slot(f"{owner.simple_name}#{call.name}") for job in jobs if classes):
                kept = self.state.held.get(slot, NOTHING) if call.name.startswith("add") else NOTHING
                self.state.held[slot] = classes | kept
        return super().library_call(call)

    def _classes_in(self, ref: Ref, setter: str) -> list[SourceClass]:
        """A class that comes from afar, as by its name, may be any that suits the setter."""
        if cls := self.code.named_class(ref.at[0].node) if ref.at[0].node else None:
            return [cls] if isinstance(cls, SourceClass) and _is_plugin(cls) else []
        if not re.search("Mapper|Reducer|Combiner|MultipleInputs", setter):
            return []
        return [one for one in tasks(self.code) if one.is_a(*REDUCERS) == setter.endswith(_TAKE_REDUCERS)]

    def _submit(self, jobs: Value, name: str) -> None:
        for _ in range(3):  # As from a list to a ControlledJob, to its Job, to a JobConf.
            jobs |= self.peek(jobs, Slot.ELEMENTS)
        places = {job.at for job in jobs}
        settings = {at: held for at, held in self.state.held.items() if at[:-1] in places and isinstance(at[-1], str)}
        given = ((at[-1], ref) for at, held in settings.items() for ref in held)
        roles = [_Role(cls, setter) for setter, ref in given for cls in self._classes_in(ref, setter)]
        if not self.used and not any(is_task(role.cls) for role in roles):  # The configuration may name them.
            roles += _in_one_job(cls for cls in tasks(self.code) if cls not in _named(self.code))
        self.run_job(list(dict.fromkeys(roles)))
        if name == "submit":  # The waitForCompletion that follows does not run it again.
            self.state.held.update(dict.fromkeys(settings, NOTHING))

    def run_job(self, roles: Sequence[_Role]) -> None:
        self.used.update(role.cls for role in roles)
        for role in roles:
            reads = trace(self.code, role.cls).static_reads
            for location, place in reads.items():
                for write in self._left_at(self._resolved(location)):
                    if not _makes_alike(self.code, role.cls, write):
                        self._refuse(write, f"{role.cls.simple_name} reads in a later job", place[-1])
            for other in (one for one in roles if one.task != role.task and one.task is not True):
                self._check_pair(other, role)
        writes = (write for role in roles for write in _writes(self.code, role.cls))
        self.state.marks |= {(at, write) for write in writes for at in self._resolved(write.location)}

    def _check_pair(self, writer: _Role, reader: _Role) -> None:
        own_loads = {write.place[-1] for write in _writes(self.code, reader.cls) if _is_load(write)}
        for write in _writes(self.code, writer.cls):
            place = _reading(write, trace(self.code, reader.cls).static_reads)
            if place and write.place[-1] not in own_loads:
                self._refuse(write, f"{reader.cls.simple_name} reads in another task", place[-1])

    def _resolved(self, location: Location) -> list[Location]:
        """The driver may have put an object of its own in a static."""
        holders = only(STATICS)
        for slot in location[1:-1]:
            holders = self.peek(holders, slot)
        return [location, *(ref.slot(location[-1]) for ref in holders)]

    def _left_at(self, locations: Sequence[Location]) -> list[Write]:
        return [
            write for at, write in self.state.marks if at in locations and write.initialises not in self._initialised
        ]

    def on_use(self, cls: Class, node: Node) -> None:
        self._initialised.update(cls.lineage)

    def on_read(self, ref: Ref, location: Location, node: Node) -> None:
        for write in self._left_at([location]):
            self._reads.setdefault(write, node)

    def on_change(self, ref: Ref, location: Location, how: Change, node: Node) -> None:
        self._changes.add(node)

    def _refuse(self, write: Write, reader: str, read: Node | None = None) -> None:
        node = write.place[-1]
        where = f", at {(found := self.code.finding(read, '')).file.rpartition('/')[2]}:{found.line}" if read else ""
        reason = (
            f"In a task, {quoted(node)} changes the static {_name(write)}, which {reader}{where}. "
            "That works only on Hadoop's local runner."
        )
        self._found.setdefault(node, self.code.finding(node, reason, _REMEDY))
