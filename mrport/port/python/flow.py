"""Following values through a program: into variables, attributes, containers, parameters and results.

The analysis ignores the order of statements, and repeats until nothing new is learnt. So each expression gets
every value that it could ever have, and perhaps more.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

import libcst as cst

from mrport.port.python import api, calls, imported, members, runtime
from mrport.port.python.classes import Hierarchy
from mrport.port.python.hooks import SET_CONF, Hook
from mrport.port.python.modules import Finder
from mrport.port.python.scopes import Variable
from mrport.port.python.source import Source
from mrport.port.python.syntax import Function, is_decorated, parameters, text_of
from mrport.port.python.values import (
    ANY,
    CONFIGURATION,
    KEY,
    KEYS,
    NONE,
    NOTHING,
    OTHER,
    RESULT,
    TASK_CONF,
    UNKNOWN,
    UNPLACED,
    Api,
    Box,
    Callee,
    Class,
    Instance,
    Obj,
    Outside,
    Setting,
    Slot,
    Value,
    Values,
    union,
)

_KEY_PREFIXES = ("map.", "mapred.", "mapreduce.")
_TAKING_JOBS = {"JobClient", "FileInputFormat", "FileOutputFormat"}
_ANNOTATED = {"OutputCollector", "Reporter", "RunningJob", "JobClient"}


class Flow:
    def __init__(self, sources: Sequence[Source], finder: Finder) -> None:
        self.sources = {source.name: source for source in sources}
        self.finder = finder
        self.global_names = {name for source in sources for name in source.scope.variables}
        self.global_names.update(node.attr.value for source in sources for node in source.all(cst.Attribute))
        self.home = {node: source for source in sources for node in source.order}
        self.slots: dict[Slot, Values] = {}
        self.feeds: dict[Slot, dict[cst.CSTNode, None]] = defaultdict(dict)
        """The expressions whose values go into a slot."""
        self.callers: dict[Function, dict[cst.Call, int]] = defaultdict(dict)
        """A function's calls, each with the number of parameters that its arguments skip."""
        self.indirect: set[Function] = set()
        """Functions that are called for the user, as by a decorator or a thread."""
        self.wrappers: set[Function] = set()
        self.hooks: dict[Function, dict[Hook, None]] = defaultdict(dict)
        self.hook_classes: dict[Function, list[cst.ClassDef]] = defaultdict(list)
        self.hierarchy = Hierarchy([], self.of)
        self._changed = False
        self._steps = [(step, source, node) for source in sources for node in source.order if (step := _step(node))]
        self._steps = [each for each in self._steps if each[0] is not _name or each[2] in each[1].variables]
        self._settle()
        self.hierarchy = Hierarchy([cls for source in sources for cls in source.all(cst.ClassDef)], self.of)
        for seed in (self._seed_receivers, self._seed_hooks, self._seed_annotated, self._seed_jobs):
            seed()
            self._settle()

    def of(self, slot: Slot) -> Values:
        return self.slots.get(slot, NOTHING)

    def add(self, slot: Slot, values: Iterable[Value], feed: cst.CSTNode | None = None) -> None:
        if feed is not None:
            self.feeds[slot][feed] = None
        known = self.slots.get(slot, NOTHING)
        if not known.issuperset(values := frozenset(values)):
            self.slots[slot] = known | values
            self._changed = True

    def variable(self, name: cst.CSTNode) -> Variable:
        return self.home[name].variables[name]

    def instance(self, cls: cst.ClassDef) -> Values:
        is_conf = self.hierarchy.is_a(cls, "JobConf")
        return frozenset({Instance(cls), Obj("JobConf", cls)} if is_conf else {Instance(cls)})

    def put(self, box: Box, index: Hashable, values: Values, feed: cst.CSTNode | None = None) -> None:
        self.add((box, ANY), values, feed)
        self.add((box, index), values)

    def items(self, values: Values, index: Hashable = ANY) -> Values:
        """What subscripting may give."""
        indexes = (ANY,) if index in (ANY, UNPLACED) else (index, UNPLACED)
        inside = union(self.of((box, each)) for box in values if isinstance(box, Box) for each in indexes)
        return inside | {_part_of(value) for value in values if not isinstance(value, Box) and value != NONE}

    def elements(self, values: Values) -> Values:
        """What looping may give."""
        mappings = {box for box in values if isinstance(box, Box) and (box, KEYS) in self.slots}
        return self.items(values - mappings) | union(self.of((box, KEYS)) for box in mappings)

    def assign(self, target: cst.CSTNode, values: Values, feed: cst.CSTNode | None = None) -> None:
        match target:
            case cst.Name():
                self.add(self.variable(target), values, feed)
            case cst.Attribute():
                for slot in members.slots(self, target):
                    self.add(slot, values, feed)
            case cst.Subscript():
                for box in self.of(target.value):
                    if isinstance(box, Box):
                        self.put(box, _index(target), values, feed)
            case cst.Tuple() | cst.List():
                placed = all(isinstance(element, cst.Element) for element in target.elements)
                for index, element in enumerate(target.elements):
                    part = self.items(values, index if placed else ANY)
                    self.assign(element.value, part if isinstance(element, cst.Element) else values)

    def _settle(self) -> None:
        self._changed = True
        while self._changed:
            self._changed = False
            for step, source, node in self._steps:
                if (values := step(self, source, node)) and values != self.slots.get(node):
                    self.add(node, values)

    def _seed_receivers(self) -> None:
        for cls in self.hierarchy.bases:
            for function in members.methods(self, cls):
                if parameters(function) and not is_decorated(function, "staticmethod"):
                    kind = _as_class if members.takes_class(function) else self.instance
                    self.add(self.variable(parameters(function)[0].name), union(map(kind, self.hierarchy.family(cls))))
                if is_decorated(function, runtime.INITIALIZER):
                    self.add((function, RESULT), _as_class(cls))

    def _seed_hooks(self) -> None:
        # Tasks come first: a base that they share with nothing else is theirs, even if it is only JobConfigurable.
        pairs = [(cls, hook) for cls in self.hierarchy.bases for hook in self.hierarchy.hooks(cls)]
        for cls, hook in sorted(pairs, key=lambda pair: pair[1] is SET_CONF):
            for function in members.definitions(self, cls, hook.old_name):
                if hook is SET_CONF and self.hooks.get(function) and len(self.hierarchy.family(cls)) > 1:
                    continue
                self.hooks[function][hook] = None
                self.hook_classes[function].append(cls)
                receiver = parameters(function)[: not is_decorated(function, "staticmethod")]
                for parameter in receiver:
                    self.add(self.variable(parameter.name), {Instance(cls)})
                for parameter, kind in zip(parameters(function)[len(receiver) :], hook.kinds, strict=False):
                    origin = function if kind in (KEY, TASK_CONF) else None
                    self.add(self.variable(parameter.name), {Obj(kind, origin)})

    def _seed_annotated(self) -> None:
        """A parameter that nothing here fills is what its annotation says."""
        for source in self.sources.values():
            for parameter in source.all(cst.Param):
                variable = source.variables[parameter.name]
                if parameter.annotation and self.of(variable) <= {NONE}:
                    for value in self.of(parameter.annotation.annotation):
                        if value == Api("JobConf"):
                            self.add(variable, {Obj("JobConf", parameter)})
                        elif value == Api("Configuration"):
                            self.add(variable, {CONFIGURATION})
                        elif isinstance(value, Api) and value.name in _ANNOTATED:
                            self.add(variable, {Obj(value.name)})

    def _seed_jobs(self) -> None:
        """One that is handed to a JobClient, or to an old format, can only be a JobConf."""
        for source in self.sources.values():
            for call in source.all(cst.Call):
                owners = {each.name.partition(".")[0] for each in self.of(call.func) if isinstance(each, Api)}
                variable = source.variables.get(call.args[0].value) if call.args else None
                site = source.parents[variable.stores[0]] if variable and variable.stores else None
                if isinstance(site, cst.Param) and owners & _TAKING_JOBS and self.of(variable) <= {NONE}:
                    self.add(variable, {Obj("JobConf", site)})


def _as_class(cls: cst.ClassDef) -> Values:
    return frozenset({Class(cls)})


def _part_of(value: Value) -> Value:
    return value if isinstance(value, Obj) and value.kind == KEY else OTHER


def _index(node: cst.Subscript) -> Hashable:
    match node.slice:
        case [cst.SubscriptElement(slice=cst.Index(value=cst.Integer() | cst.SimpleString() as index))]:
            return index.evaluated_value
    return UNPLACED


def _name(flow: Flow, source: Source, node: cst.Name) -> Values:
    if (variable := source.variables.get(node)) is None:
        return NOTHING
    if variable.stores or variable in flow.slots:
        return flow.of(variable)
    if node.value == "None":
        return frozenset({NONE})
    return frozenset({Outside(f"builtins.{node.value}")}) if node.value in calls.BUILTINS else NOTHING


def _string(flow: Flow, source: Source, node: cst.BaseString) -> Values:
    text = (text_of(node) or "").strip()
    match node:
        case cst.FormattedString([cst.FormattedStringExpression(stem), cst.FormattedStringText(ending)]):
            return _completed(flow, node, stem, ending) or UNKNOWN
    return frozenset({Setting(text, node)}) if text.startswith(_KEY_PREFIXES) else UNKNOWN


def _completed(flow: Flow, node: cst.CSTNode, stem: cst.CSTNode, ending: str | None) -> Values:
    """The keys that are made of a shared prefix and a last word."""
    stems = [each.key for each in flow.of(stem) if isinstance(each, Setting) and each.key.endswith(".")]
    return frozenset(Setting(each + ending, node) for each in stems if ending and not ending.endswith("."))


def _attribute(flow: Flow, source: Source, node: cst.Attribute) -> Values:
    """A constant such as MRJobConfig.MAP_INPUT_FILE is a key, as its string would be."""
    owners, name = flow.of(node.value), node.attr.value
    constants = [
        getattr(api.old_class(each.name), name, None) for each in owners if name.isupper() and isinstance(each, Api)
    ]
    keys = {Setting(each, node) for each in constants if isinstance(each, str) and each.startswith(_KEY_PREFIXES)}
    return members.attribute(flow, owners, name) | keys


def _subscript(flow: Flow, source: Source, node: cst.Subscript) -> Values:
    values = flow.of(node.value)
    generics = frozenset(value for value in values if isinstance(value, (Api, Class)))
    if Outside("typing.Optional") in values:
        return union(flow.of(each.slice.value) for each in node.slice if isinstance(each.slice, cst.Index))
    if isinstance(node.slice[0].slice, cst.Slice):
        return frozenset(map(calls.unplaced(flow, node), values))
    return generics | flow.items(values - generics, _index(node))


def _display(flow: Flow, source: Source, node: cst.Tuple | cst.List | cst.Set) -> Values:
    placed = isinstance(node, cst.Tuple) and all(isinstance(element, cst.Element) for element in node.elements)
    for index, element in enumerate(node.elements):
        if isinstance(element, cst.Element):
            flow.put(Box(node), index if placed else UNPLACED, flow.of(element.value), element.value)
        else:
            flow.put(Box(node), UNPLACED, flow.elements(flow.of(element.value)))
    return frozenset({Box(node)})


def _dict(flow: Flow, source: Source, node: cst.Dict | cst.DictComp) -> Values:
    flow.slots.setdefault((Box(node), KEYS), NOTHING)
    for element in node.elements if isinstance(node, cst.Dict) else [node]:
        if isinstance(element, (cst.DictElement, cst.DictComp)):
            flow.add((Box(node), KEYS), flow.of(element.key))
            flow.put(Box(node), text_of(element.key) or UNPLACED, flow.of(element.value), element.value)
        else:
            flow.add((Box(node), KEYS), flow.elements(flow.of(element.value)))
            flow.put(Box(node), UNPLACED, flow.items(flow.of(element.value)))
    return frozenset({Box(node)})


def _comprehension(flow: Flow, source: Source, node: cst.ListComp) -> Values:
    flow.put(Box(node), UNPLACED, flow.of(node.elt), node.elt)
    return frozenset({Box(node)})


def _choice(flow: Flow, source: Source, node: cst.IfExp | cst.BooleanOperation) -> None:
    for branch in (node.body, node.orelse) if isinstance(node, cst.IfExp) else (node.left, node.right):
        flow.add(node, flow.of(branch), branch)


def _operation(flow: Flow, source: Source, node: cst.BinaryOperation) -> Values:
    """Lists are added, and types joined by `|`."""
    operands = flow.of(node.left) | flow.of(node.right)
    kept = (value for value in operands if isinstance(value, (Box, Api)))
    keys = _completed(flow, node, node.left, text_of(node.right))
    return frozenset(map(calls.unplaced(flow, node), kept)) or keys or UNKNOWN


def _assignment(flow: Flow, source: Source, node: Any) -> Values:
    if node.value is None:
        return NOTHING
    for target in node.targets if isinstance(node, cst.Assign) else [node]:
        flow.assign(target.target, flow.of(node.value), node.value)
    return flow.of(node.value)


def _loop(flow: Flow, source: Source, node: cst.For | cst.CompFor) -> None:
    flow.assign(node.target, flow.elements(flow.of(node.iter)))


def _with(flow: Flow, source: Source, node: cst.WithItem) -> None:
    if node.asname:
        managers = flow.of(node.item)
        generators = frozenset(value for value in managers if isinstance(value, Box))  # Under @contextmanager.
        entered = members.attribute(flow, frozenset(v for v in managers if isinstance(v, Instance)), "__enter__")
        results = union(flow.of((method.node, RESULT)) for method in entered if isinstance(method, Callee))
        flow.assign(node.asname.name, results or (managers - generators) | flow.items(generators))


def _definition(flow: Flow, source: Source, node: cst.FunctionDef | cst.ClassDef) -> None:
    """A decorated name stands both for what was written and for whatever the decorators make of it."""
    values: Values = frozenset({Class(node) if isinstance(node, cst.ClassDef) else Callee(node)})
    for decorator in reversed(node.decorators):
        for callee in flow.of(decorator.decorator):
            if isinstance(callee, Callee) and (taken := parameters(callee.node)[callee.filled :]):
                flow.add(flow.variable(taken[0].name), values)
                made = {value for value in flow.of((callee.node, RESULT)) if _is_inside(flow, value, callee.node)}
                flow.wrappers.update(value.node for value in made if isinstance(value, Callee))
                values |= made
    flow.add(source.variables[node.name], values)


def _is_inside(flow: Flow, value: Value, function: Function) -> bool:
    return isinstance(value, Callee) and flow.home[value.node].within(value.node, function)


def _lambda(flow: Flow, source: Source, node: cst.Lambda) -> Values:
    flow.add((node, RESULT), flow.of(node.body), node.body)
    return frozenset({Callee(node)})


def _parameter(flow: Flow, source: Source, node: cst.Param) -> None:
    if node.default:
        flow.assign(node.name, flow.of(node.default), node.default)
    elif node.star in ("*", "**"):
        flow.assign(node.name, frozenset({Box(node)}))


def _result(flow: Flow, source: Source, node: cst.Return | cst.Yield) -> None:
    function = source.enclosing(node, cst.FunctionDef)
    if function and isinstance(node, cst.Return):
        flow.add((function, RESULT), flow.of(node.value), node.value)
    elif function and isinstance(node.value, cst.From):
        flow.add((function, RESULT), flow.of(node.value.item))
    elif function:
        flow.put(Box(function), UNPLACED, flow.of(node.value), node.value)
        flow.add((function, RESULT), {Box(function)})


def _step(node: cst.CSTNode) -> Callable[[Flow, Source, Any], Values | None] | None:
    return _STEPS.get(type(node))


_STEPS: dict[type, Callable[[Flow, Source, Any], Values | None]] = {
    cst.Name: _name,
    cst.Attribute: _attribute,
    cst.Call: calls.evaluate,
    cst.Subscript: _subscript,
    cst.BinaryOperation: _operation,
    cst.Lambda: _lambda,
    cst.Param: _parameter,
    cst.WithItem: _with,
    cst.Import: imported.bind,
    cst.ImportFrom: imported.bind_from,
    **dict.fromkeys([cst.SimpleString, cst.ConcatenatedString, cst.FormattedString], _string),
    **dict.fromkeys([cst.Integer, cst.Float], lambda flow, source, node: UNKNOWN),
    **dict.fromkeys([cst.Tuple, cst.List, cst.Set], _display),
    **dict.fromkeys([cst.Dict, cst.DictComp], _dict),
    **dict.fromkeys([cst.ListComp, cst.SetComp, cst.GeneratorExp], _comprehension),
    **dict.fromkeys([cst.IfExp, cst.BooleanOperation], _choice),
    **dict.fromkeys([cst.Assign, cst.AnnAssign, cst.AugAssign, cst.NamedExpr], _assignment),
    **dict.fromkeys([cst.For, cst.CompFor], _loop),
    **dict.fromkeys([cst.FunctionDef, cst.ClassDef], _definition),
    **dict.fromkeys([cst.Return, cst.Yield], _result),
}
