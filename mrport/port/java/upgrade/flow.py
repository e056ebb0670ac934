"""Where each JobConf goes, and which calls set up each job."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TypeAlias

from attrs import frozen
from tree_sitter import Node

from mrport.port.java.code import BLOCKS, CALLS, Code, called, receiver
from mrport.port.java.members import overridden
from mrport.port.java.model import CONSTRUCTOR, Class, Method, Variable
from mrport.port.java.syntax import arguments, parts
from mrport.port.java.upgrade import api

ELSEWHERE = "elsewhere"
Holder: TypeAlias = Variable | Method | Node | str
"""A variable, a method's result, a `new JobConf` or a cast, or ELSEWHERE for arrays and collections."""

SUBMITTING = ("runJob", "submitJob")
NAMING = {
    "Mapper": (
        ("JobConf", "setMapperClass", 0),
        ("JobConf", "setMapRunnerClass", 0),
        ("lib.ChainMapper", "addMapper", 1),
        ("lib.ChainReducer", "addMapper", 1),
        ("lib.MultipleInputs", "addInputPath", 3),
    ),
    "Reducer": (
        ("JobConf", "setReducerClass", 0),
        ("JobConf", "setCombinerClass", 0),
        ("lib.ChainReducer", "setReducer", 1),
    ),
    "Partitioner": (("JobConf", "setPartitionerClass", 0),),
    "InputFormat": (("JobConf", "setInputFormat", 0), ("lib.MultipleInputs", "addInputPath", 2)),
    "OutputFormat": (("JobConf", "setOutputFormat", 0), ("lib.LazyOutputFormat", "setOutputFormatClass", 1)),
}
"""For each role: the class and the method that take one, and which argument it is."""
_VALUES = ("identifier", "field_access", "method_invocation", "object_creation_expression", "array_access")
MOST_JOBS = 2000


@frozen(eq=False)
class Job:
    site: Node
    """The `new JobConf` that it began as, before any copying. If that is not in the source, its first call."""
    calls: tuple[Node, ...]
    """Those that may be made on it, or be given it."""

    def setters(self, *names: str) -> list[Node]:
        return [call for call in self.calls if called(call) in names]


def job_of(setter: Node) -> Node:
    """The JobConf that a call sets up: its receiver, or the first argument of a chain's static method."""
    is_static = called(setter) in ("addMapper", "setReducer")
    return arguments(setter)[0] if is_static else receiver(setter) or setter


class Flow:
    def __init__(self, code: Code) -> None:
        self._code = code
        self.values = [node for node in code.all(*_VALUES, "cast_expression") if self._is_value(node)]
        """The expressions that give a JobConf, without those that only pass one on."""
        self.sites = code.calls_of(api.JOB_CONF, CONSTRUCTOR)
        self.forward: dict[Holder, set[Holder]] = defaultdict(set)
        self.twins: list[tuple[Holder, Holder]] = []
        """Variables that one declaration gives the same type."""
        self._calls: dict[Holder, list[Node]] = defaultdict(list)
        for node in self.values:
            self._follow(node)
        for declaration in code.all("local_variable_declaration", "field_declaration"):
            declared = [self._declared(code.symbol(one)) for one in declaration.children_by_field_name("declarator")]
            if len(declared) > 1 and ELSEWHERE not in declared:
                self.twins += [(one, two) for one in declared for two in declared]
        for method in code.methods:
            for other in (one for one in overridden(method) if one.node):
                pairs: list[tuple[Holder, Holder]] = [(method, other)]
                pairs += zip(code.parameters(method), code.parameters(other), strict=True)
                for one, two in pairs:
                    self.forward[one].add(two)
                    self.forward[two].add(one)

    def _is_value(self, node: Node) -> bool:
        code, parent = self._code, self._code.parent(node)
        if not api.is_type(code.type(node), "JobConf") or isinstance(code.symbol(node), Class):
            return False
        if node.type == "cast_expression":
            return not api.is_type(code.type(parts(node)[-1]), "JobConf")
        is_target = parent.type == "assignment_expression" and parts(parent)[0] == node
        return not is_target and node not in (parent.child_by_field_name("name"), parent.child_by_field_name("field"))

    def holder(self, node: Node) -> Holder:
        """Where an expression's JobConf comes from."""
        if node.type in ("object_creation_expression", "cast_expression"):
            return node
        return self._declared(self._code.symbol(node))

    def destination(self, node: Node) -> Holder | None:
        """Where it goes, if it is still a JobConf there."""
        code = self._code
        whole = code.whole(node)
        target = code.destination(whole)
        if target and self._declared(target) != ELSEWHERE:
            return target
        parent = code.parent(whole)
        if (call := code.call_taking(whole)) and not api.member(code.method(call)):
            found = code.unit(call).signature_of(call)
            is_kept = found is not None and any(map(api.mentions_old, found.parameters[arguments(call).index(whole) :]))
            return ELSEWHERE if (is_kept and target is None) or self._holds_many(target) else None
        is_element = parent.type == "array_initializer" or (
            parent.type == "assignment_expression" and parts(parent)[0].type == "array_access"
        )
        return ELSEWHERE if is_element else None

    def _holds_many(self, target: Variable | Method | None) -> bool:
        return isinstance(target, Variable) and "varargs" in target.modifiers and api.mentions_old(target.type)

    def _declared(self, symbol: object) -> Holder:
        if isinstance(symbol, Variable) and symbol.node and api.is_type(symbol.type, "JobConf"):
            is_written = symbol.node.type in ("variable_declarator", "formal_parameter")
            return symbol if is_written else ELSEWHERE
        if isinstance(symbol, Method) and symbol.node and api.is_type(symbol.result, "JobConf"):
            return symbol
        return ELSEWHERE

    def _follow(self, node: Node) -> None:
        code, holder = self._code, self.holder(node)
        if target := self.destination(node):
            self.forward[holder].add(target)
        whole = code.whole(node)
        if (call := code.call_on(whole) or code.call_taking(whole)) and call.type in CALLS:
            self._calls[holder].append(call)

    def reach(self, start: Iterable[Holder]) -> list[Holder]:
        found = dict.fromkeys(start)
        pending = list(found)
        while pending:
            fresh = [one for one in self.forward.get(pending.pop(), ()) if one not in found]
            found.update(dict.fromkeys(fresh))
            pending += fresh
        return list(found)

    def _calls_from(self, start: Holder) -> list[Node]:
        calls = {call for holder in self.reach([start]) for call in self._calls.get(holder, ())}
        return sorted(calls, key=lambda call: (self._code.unit(call).path, call.start_byte))

    @cached_property
    def jobs(self) -> list[Job]:
        """One for each way in which a JobConf may be made, and then copied, and then submitted or left."""
        calls = {site: self._calls_from(site) for site in self.sites}
        copies = {call for site in self.sites for call in calls[site] if call in calls and call != site}
        found: list[Job] = []

        def descend(path: list[Node]) -> None:
            further = [call for call in calls[path[-1]] if call in calls and call not in path]
            if not further or any(called(call) in SUBMITTING for call in calls[path[-1]]):
                found.append(Job(path[0], tuple(dict.fromkeys(call for site in path for call in calls[site]))))
            for site in further if len(found) < MOST_JOBS else ():
                descend([*path, site])

        for site in self.sites:
            if site not in copies:
                descend([site])
        seen = {call for job in found for call in job.calls}
        # What is left was made by a copy of itself, or by a caller that is not in the source.
        left = (self._calls_from(holder) for holder, own in self._calls.items() if not seen.issuperset(own))
        return found + [Job(own[0], tuple(own)) for own in left if any(called(one).startswith("set") for one in own)]

    def classes(self, job: Job, *setters: str) -> list[Class | None]:
        """What these setters are given. None stands for a class that is not plainly named."""
        code = self._code
        return [code.named_class(one) for call in job.setters(*setters) for one in code.sources(arguments(call)[0])]

    def namings(self, role: str) -> list[Node]:
        """The arguments by which the program names a job's mapper, or a reducer or combiner, and so on."""
        return [
            argument
            for owner, name, index in NAMING[role]
            for call in self._code.calls_of(f"{api.OLD}.{owner}", name)
            for argument in arguments(call)[index : index + 1]
        ]

    def literals(self, role: str) -> list[Node]:
        """Where those arguments come from, which is most often a class literal on the spot."""
        return list(dict.fromkeys(one for argument in self.namings(role) for one in self._code.sources(argument)))

    def key_setters(self, job: Job) -> list[Node]:
        """The calls that may name the class of the keys that are shuffled."""
        stages = [call for call in job.calls if api.member(self._code.method(call)) == "lib.ChainMapper#addMapper"]
        stages = [call for index, call in enumerate(stages) if self.not_overruled([call], stages[index + 1 :])]
        mapped = job.setters("setMapOutputKeyClass") + stages
        return mapped + self.not_overruled(job.setters("setOutputKeyClass"), mapped)

    def not_overruled(self, calls: list[Node], stronger: list[Node]) -> list[Node]:
        return [call for call in calls if not any(self.goes_with(other, call) for other in stronger)]

    def goes_with(self, other: Node, call: Node) -> bool:
        """Whether `other` is sure to be called on the JobConf that `call` is called on."""
        code, statement = self._code, self._code.statement(other)
        variable = code.variable(job_of(other))
        if statement is None or variable is None or variable is not code.variable(job_of(call)):
            return False
        block, (start, end) = code.parent(statement), sorted([other.start_byte, call.start_byte])
        submits = [use for use in code.uses(variable) if called(code.call_taking(use)) in SUBMITTING]
        breaks = (one for one in (*code.stores(variable), *submits) if code.unit(one) is code.unit(call))
        is_parted = any(start < one.start_byte < end for one in breaks)
        return block.type in BLOCKS and block in code.ancestors(call) and not is_parted

    def key_classes(self, job: Job) -> list[Class | None]:
        named = [arguments(call)[4 if called(call) == "addMapper" else 0] for call in self.key_setters(job)]
        found = [self._code.named_class(source) for one in named for source in self._code.sources(one)]
        return list(dict.fromkeys(found)) if named else [api.named("LongWritable")]

    def always_runs(self, job: Job, call: Node) -> bool:
        """Whether a call is sure to be made on this job: it stands beside the statement that makes the JobConf."""
        code = self._code
        statement, block = code.statement(call), code.enclosing(job.site, *BLOCKS)
        if statement is None or code.parent(statement) != block or call.start_byte < job.site.start_byte:
            return False
        between = (site for site in self.sites if code.enclosing(site, *BLOCKS) == block and site != job.site)
        target = code.destination(job.site)
        return not any(
            code.destination(site) is target and job.site.start_byte < site.start_byte < call.start_byte
            for site in between
        ) and target is code.variable(job_of(call))

    def always_sets(self, job: Job, *setters: str) -> bool:
        return any(self.always_runs(job, call) for call in job.setters(*setters))

    def reducer_counts(self, job: Job) -> Iterator[int | None]:
        """Each number of reducers that it may have, or None for one that is not a constant."""
        for call in job.setters("setNumReduceTasks"):
            value = self._code.resolved(arguments(call)[0])
            digits = (value.text or b"").replace(b"_", b"")
            yield int(digits) if digits.isdigit() else None
        if not self.always_sets(job, "setNumReduceTasks"):
            yield 1
