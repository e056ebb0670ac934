"""What calls pass on, and what they give."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

import libcst as cst

from mrport.port.python import api, members, runtime
from mrport.port.python.source import Source
from mrport.port.python.syntax import called_name, parameters, text_of
from mrport.port.python.values import (
    CLIENT,
    CONFIGURATION,
    KEYS,
    NOTHING,
    OTHER,
    RESULT,
    RUNNING,
    SIDE_COLLECTOR,
    UNKNOWN,
    UNPLACED,
    Api,
    Box,
    Callee,
    Class,
    Instance,
    Member,
    Obj,
    Outside,
    Super,
    Value,
    Values,
    objects,
    union,
)

if TYPE_CHECKING:
    from mrport.port.python.flow import Flow

BUILTINS = frozenset(vars(builtins))
_COLLECTING = {f"builtins.{name}" for name in ("list", "tuple", "set", "frozenset", "sorted", "reversed", "iter")}
_PAIRING = {"builtins.enumerate", "builtins.zip"}
PASSING_ON = {"builtins.map", "functools.partial"}
COPYING = {"copy.copy", "copy.deepcopy"}
FOLLOWED = {*_COLLECTING, *_PAIRING, *PASSING_ON, "builtins.next", "builtins.dict"}
"""Outside functions whose arguments are not lost from sight."""

_RESULTS: dict[str, Obj] = {
    "run_job": RUNNING,
    "submit_job": RUNNING,
    "get_collector": SIDE_COLLECTOR,
    "get_record_writer": Obj("RecordWriter"),
}
_READERS = {"TextInputFormat": "LineRecordReader", "KeyValueTextInputFormat": "KeyValueLineRecordReader"}
_HANDED_OVER = "every JobConf that a Tool may be given"
_SUBMITTED = "every JobConf that is run"
_MOST_ARGUMENTS = 8
_CLASSES = "every class that is put in a configuration"
_MAPPERS = "every job's mapper"


def evaluate(flow: Flow, source: Source, call: cst.Call) -> Values:
    if work := background_work(flow, call):
        _call_for_user(flow, *work)
    if called_name(call) == "__new__" and call.args:
        return union(flow.instance(each.node) for each in flow.of(call.args[0].value) if isinstance(each, Class))
    return union(_call(flow, source, call, callee) for callee in flow.of(call.func))


def background_work(flow: Flow, call: cst.Call) -> tuple[Values, list[Values]] | None:
    """What a thread or an executor is asked to call, and with which arguments."""
    named = {each.keyword.value: flow.of(each.value) for each in call.args if each.keyword}
    given = [flow.of(each.value) for each in call.args if not each.keyword]
    if flow.of(call.func) == {Outside("threading.Thread")} and "target" in named and "kwargs" not in named:
        arguments = named.get("args", NOTHING)
        return named["target"], [flow.items(arguments, place) for place in range(_MOST_ARGUMENTS)]
    if flow.of(call.func) == UNKNOWN and called_name(call) in ("submit", "map") and given and not named:
        return given[0], given[1:] if called_name(call) == "submit" else list(map(flow.elements, given[1:]))
    return None


def _call_for_user(flow: Flow, callees: Values, arguments: list[Values]) -> None:
    for callee in callees:
        if isinstance(callee, Callee):
            flow.indirect.add(callee.node)
            for parameter, values in zip(parameters(callee.node)[callee.filled :], arguments, strict=False):
                flow.assign(parameter.name, values)


def _call(flow: Flow, source: Source, call: cst.Call, callee: Value) -> Iterable[Value]:
    match callee:
        case Callee():
            flow.callers[callee.node][call] = callee.filled
            return _enter(flow, call, callee, call.args)
        case Class():
            return _construct(flow, source, call, callee.node)
        case Instance():
            methods = members.attribute(flow, frozenset({callee}), "__call__")
            return union(_call(flow, source, call, method) for method in methods if isinstance(method, Callee))
        case Api():
            return _api(flow, call, callee.name)
        case Member(owner=Box() as box):
            return _container(flow, call, box, callee.name)
        case Member(owner=Obj(kind=owner)):
            return _result(flow, call, owner, callee.name)
        case Outside():
            return _outside(flow, source, call, callee.name)
    return UNKNOWN


def _enter(flow: Flow, call: cst.Call, callee: Callee, arguments: Sequence[cst.Arg]) -> Values:
    function = callee.node
    places = parameters(function)[callee.filled :]
    named = {parameter.name.value: parameter for parameter in [*places, *function.params.kwonly_params]}
    for place, argument in enumerate(arguments):
        values = flow.of(argument.value)
        if argument.star:
            _spread(flow, call, values, places[place:] if argument.star == "*" else named)
            continue
        keyword = argument.keyword.value if argument.keyword else None
        rest = function.params.star_kwarg if keyword else function.params.star_arg
        if parameter := named.get(keyword) if keyword else next(iter(places[place:]), None):
            flow.assign(parameter.name, values, argument.value)
        elif isinstance(rest, cst.Param):
            flow.put(Box(rest), keyword or place - len(places), values, argument.value)
    return flow.of((function, RESULT))


def _spread(flow: Flow, call: cst.Call, values: Values, places: list[cst.Param] | dict[str, cst.Param]) -> None:
    # What a decorator wraps has had its arguments already, and without those of the others that it wraps.
    if flow.home[call].scopes[call].node not in flow.wrappers:
        for index, parameter in places.items() if isinstance(places, dict) else enumerate(places):
            flow.assign(parameter.name, flow.items(values, index))


def _construct(flow: Flow, source: Source, call: cst.Call, cls: cst.ClassDef) -> Values:
    instance = flow.instance(cls)
    if not flow.hierarchy.bases:
        return NOTHING  # Its attributes cannot be looked up until every class's bases are known.
    initializers = [each for each in members.attribute(flow, instance, "__init__") if isinstance(each, Callee)]
    for initializer in initializers:
        _call(flow, source, call, initializer)
    if not initializers and (names := record_fields(flow, cls)):
        for place, argument in enumerate(call.args):
            name = argument.keyword.value if argument.keyword else next(iter(names[place:]), None)
            flow.add((cls, name), flow.of(argument.value), argument.value)
    return instance


def record_fields(flow: Flow, cls: cst.ClassDef) -> list[str]:
    """The fields of a dataclass, a NamedTuple or the like."""
    declarations = [
        declaration
        for base in reversed(flow.hierarchy.own(cls))
        for declaration in flow.home[base].all(cst.AnnAssign)
        if flow.home[base].scopes[declaration].node is base
    ]
    return [each.target.value for each in declarations if isinstance(each.target, cst.Name)]


def _api(flow: Flow, call: cst.Call, name: str) -> Iterable[Value]:
    if name == "ReflectionUtils.new_instance" and call.args:
        classes = flow.of(call.args[0].value)
        return {Instance(each.node) if isinstance(each, Class) else _made(each, call) for each in classes}
    if name == "CombineFileRecordReader" and len(call.args) == 4:
        _make_pieces(flow, call)
    if name == "GenericOptionsParser":
        _result(flow, call, name, "__init__")
        return {Obj(name)}
    if api.old_class(name):
        return {_made(Api(name), call)}
    owner, _, method = name.rpartition(".")
    return _result(flow, call, owner, method)


def _make_pieces(flow: Flow, call: cst.Call) -> None:
    """The reader of each file is made with the split, the conf, the reporter and an index."""
    conf, split, reporter, piece = (flow.of(each.value) for each in call.args)
    readers = frozenset(Instance(each.node) for each in piece if isinstance(each, Class))
    _call_for_user(flow, piece | members.attribute(flow, readers, "__init__"), [split, conf, reporter])


def _result(flow: Flow, call: cst.Call, owner: str, method: str) -> Iterable[Value]:
    if method == "get_record_reader":
        return {Obj(next((reader for base, reader in _READERS.items() if api.is_a(owner, base)), "RecordReader"), call)}
    if method in ("set_conf", "add_resource") or owner in ("ToolRunner", "GenericOptionsParser"):
        flow.add(_HANDED_OVER, objects(union(flow.of(each.value) for each in call.args), "JobConf"))
    if method in ("run_job", "submit_job"):
        flow.add(_SUBMITTED, objects(union(flow.of(each.value) for each in call.args), "JobConf"))
    if method in ("get_conf", "get_configuration"):
        return flow.of(_SUBMITTED if owner == "RunningJob" else _HANDED_OVER) | {CONFIGURATION}
    if method == "set_mapper_class" and call.args:
        flow.add(_MAPPERS, flow.of(call.args[0].value))
    if owner in ("Job", "JobControl") and method.endswith("_jobs"):
        flow.put(Box(call), UNPLACED, frozenset({Obj("Job")}))
        return {Box(call)}
    if (owner, method) == ("Job", "get_job_conf"):
        return {Obj("JobConf", call)}
    if method == "set_class" and len(call.args) > 1:
        flow.add(_CLASSES, flow.of(call.args[1].value))
    if method == "get_class":  # It may also have been named by a string.
        return union([UNKNOWN, flow.of(_CLASSES), *(flow.of(each.value) for each in call.args[1:2])])
    if method == "get_mapper_class":
        return flow.of(_MAPPERS)
    if method == "get_mapper":
        return {Instance(each.node) if isinstance(each, Class) else _made(each, call) for each in flow.of(_MAPPERS)}
    return {_RESULTS.get(method, OTHER)}


def _made(cls: Value, call: cst.Call) -> Obj:
    if cls == Api("Configuration"):
        return CONFIGURATION
    if cls == Api("JobClient"):
        return CLIENT
    if not isinstance(cls, Api) or api.is_shared(cls.name):
        return OTHER
    return Obj(cls.name, call)


def _container(flow: Flow, call: cst.Call, box: Box, method: str) -> Iterable[Value]:
    own = frozenset({box})
    for argument in call.args[-1:]:
        if method in ("append", "appendleft", "add", "insert", "setdefault", *runtime.PUTTING):
            flow.put(box, UNPLACED, flow.of(argument.value), argument.value)
        elif method in ("extend", "update"):
            flow.put(box, UNPLACED, flow.items(flow.of(argument.value)))
            if (box, KEYS) in flow.slots:
                flow.add((box, KEYS), flow.elements(flow.of(argument.value)))
    if method in ("pop", "popleft", "get", "setdefault", *runtime.TAKING):
        return flow.items(own) | union(flow.of(argument.value) for argument in call.args[1:])
    if method == "items":
        return _pairs(flow, call, [flow.elements(own), flow.items(own)])
    if method == "values":
        flow.put(Box(call), UNPLACED, flow.items(own))
        return {Box(call)}
    return own if method in ("copy", "keys") else UNKNOWN


def _pairs(flow: Flow, call: cst.Call, columns: Sequence[Values]) -> Values:
    for index, column in enumerate(columns):
        flow.put(Box(call.func), index, column)
    flow.put(Box(call), UNPLACED, frozenset({Box(call.func)}))
    return frozenset({Box(call)})


def unplaced(flow: Flow, node: cst.CSTNode) -> Callable[[Value], Value]:
    """Makes of a container one with the same items at other indexes."""

    def moved(value: Value) -> Value:
        if not isinstance(value, Box):
            return value if isinstance(value, Api) else OTHER
        flow.put(Box(node), UNPLACED, flow.items(frozenset({value})))
        return Box(node)

    return moved


def _outside(flow: Flow, source: Source, call: cst.Call, name: str) -> Iterable[Value]:
    given = [flow.of(argument.value) for argument in call.args if not argument.keyword]
    first = given[0] if given else NOTHING
    if runtime.helper(name):
        return runtime.result(flow, call, name, given)
    if name == "builtins.super":
        cls = source.enclosing(call, cst.ClassDef)
        return {Super(cls)} if cls else NOTHING
    if name == "builtins.type" and len(given) == 1:
        return {Class(value.node) if isinstance(value, Instance) else OTHER for value in first}
    if name == "builtins.getattr" and len(given) > 1:
        return union([*given[2:], *(members.attribute(flow, first, each) for each in _names(flow, first, call))])
    if name in _COLLECTING or name in ("collections.deque", "builtins.dict", "collections.defaultdict"):
        flow.put(Box(call), UNPLACED, flow.items(first) if name.endswith("dict") else flow.elements(first))
        for argument in call.args:
            if argument.keyword and name == "builtins.dict":
                flow.put(Box(call), argument.keyword.value, flow.of(argument.value), argument.value)
        return {Box(call)}
    if name in _PAIRING:
        return _pairs(flow, call, [UNKNOWN] * name.endswith("enumerate") + [flow.elements(each) for each in given])
    if name == "builtins.next":
        return flow.elements(first) | union(given[1:])
    if name in PASSING_ON:
        return union(_pass_on(flow, call, name, callee) for callee in first)
    if name in COPYING and objects(first, "JobConf"):
        return {Obj("JobConf", call)}
    if factory := next((each for each in call.args if is_job_factory(flow, each)), None):
        return {Obj("JobConf", factory)}
    if name in ("functools.wraps", "builtins.staticmethod"):
        return first if name.endswith("staticmethod") else NOTHING
    return {CONFIGURATION} if name.endswith(".get_configuration") else UNKNOWN


def is_job_factory(flow: Flow, argument: cst.Arg) -> bool:
    """Whether it is the `default_factory=JobConf` of a record's field."""
    keyword = argument.keyword.value if argument.keyword else None
    return keyword in ("default_factory", "factory") and flow.of(argument.value) == {Api("JobConf")}


def _names(flow: Flow, owners: Values, call: cst.Call) -> set[str]:
    """The attributes that a call of getattr may mean: with a computed name, any method that is not a hook."""
    if name := text_of(call.args[1].value):
        return {name}
    classes = [base for each in owners if isinstance(each, Instance) for base in flow.hierarchy.own(each.node)]
    methods = [method for cls in classes for method in members.methods(flow, cls) if method not in flow.hooks]
    prefix = ""
    match call.args[1].value:
        case cst.FormattedString(parts=[cst.FormattedStringText(value=prefix), *_]):
            pass
        case cst.BinaryOperation(operator=cst.Add(), left=left):
            prefix = text_of(left) or ""
    hooks = ("map", "reduce", "configure", "close", "__init__")
    return {name for method in methods if (name := method.name.value).startswith(prefix) and name not in hooks}


def _pass_on(flow: Flow, call: cst.Call, name: str, callee: Value) -> Iterable[Value]:
    rest = call.args[1:]
    if not isinstance(callee, Callee):
        return {callee} if name == "functools.partial" and isinstance(callee, Member) else UNKNOWN
    flow.indirect.add(callee.node)
    if name == "functools.partial":
        _enter(flow, call, callee, rest)
        filled = callee.filled + sum(not argument.keyword for argument in rest)
        return {Callee(callee.node, min(filled, len(parameters(callee.node))))}
    for parameter, argument in zip(parameters(callee.node)[callee.filled :], rest, strict=False):
        flow.assign(parameter.name, flow.elements(flow.of(argument.value)))
    flow.put(Box(call), UNPLACED, flow.of((callee.node, RESULT)))
    return {Box(call)}
