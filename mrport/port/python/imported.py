"""What import statements bind."""

from __future__ import annotations

import posixpath
from typing import TYPE_CHECKING

import libcst as cst
from libcst.helpers import get_full_name_for_node

import mapred
from mrport.port.python import api, runtime
from mrport.port.python.source import Source, alias_name, aliases
from mrport.port.python.values import Api, Module, Outside, Value, Values

if TYPE_CHECKING:
    from mrport.port.python.flow import Flow


def module_name(statement: cst.ImportFrom) -> str:
    return "." * len(statement.relative) + ((statement.module and get_full_name_for_node(statement.module)) or "")


def is_old(dotted: str) -> bool:
    return dotted.partition(".")[0] == "mapred"


def module(flow: Flow, source: Source, dotted: str) -> Value:
    if is_old(dotted):
        return Api("")  # Its submodules hold nothing public that it does not.
    name = dotted.lstrip(".")
    path = flow.finder.find(source.name, name, len(dotted) - len(name))
    return Outside(dotted) if path is None else Module(path)


def member(flow: Flow, owner: Value, name: str) -> Values:
    found: Value
    match owner:
        case Api(name=""):
            found = Api("" if name.islower() and hasattr(getattr(mapred, name, None), "__file__") else name)
        case Api():
            found = Api(f"{owner.name}.{name}")
        case Outside() if owner.name.partition(".")[0] in ("mapreduce", "mrcore") and api.is_shared(name):
            found = Api(name)
        case Outside():
            most = 4 if runtime.helper(owner.name) else 1  # So that `x = x.y` settles.
            found = owner if owner.name.count(".") > most else Outside(f"{owner.name}.{name}")
        case Module():
            source = source_of(flow, owner)
            variable = source.scope.variables.get(name) if source else None
            inner = posixpath.join(owner.path, name)
            if variable and (variable.stores or variable in flow.slots):
                variable.shared = True
                return flow.of(variable) | ({Module(inner)} if flow.finder.file_of(inner) else set())
            return frozenset({Module(inner)} if flow.finder.file_of(inner) else ())
        case _:
            return frozenset()
    return frozenset({found})


def source_of(flow: Flow, value: Value) -> Source | None:
    return flow.sources.get(flow.finder.file_of(value.path) or "") if isinstance(value, Module) else None


def bind(flow: Flow, source: Source, statement: cst.Import) -> None:
    for alias in statement.names:
        dotted = alias.evaluated_name
        value = module(flow, source, dotted)
        if not alias.asname and isinstance(value, Module):
            value = Module("/".join(value.path.split("/")[: -dotted.count(".") or None]))
        elif not alias.asname:
            value = module(flow, source, dotted.partition(".")[0])
        flow.add(source.variables[alias_name(alias)], {value})


def bind_from(flow: Flow, source: Source, statement: cst.ImportFrom) -> None:
    dotted = module_name(statement)
    owner = module(flow, source, dotted)
    for alias in aliases(statement):
        inner = module(flow, source, f"{dotted}.{alias.evaluated_name}") if isinstance(owner, Outside) else None
        values = {inner} if isinstance(inner, Module) else member(flow, owner, alias.evaluated_name)
        flow.add(source.variables[alias_name(alias)], values)
    if isinstance(statement.names, cst.ImportStar):
        for name in flow.global_names.intersection(starred(flow, owner)):
            variable = source.scope.own(name)
            if not variable.stores:
                # Until something reads it, it must not count as read in the module that it comes from.
                flow.slots.setdefault(variable, frozenset())
                if variable.loads or variable.shared or owner == Api(""):
                    flow.add(variable, member(flow, owner, name))


def starred(flow: Flow, owner: Value) -> list[str]:
    """The names that a star import may bring."""
    if owner in (Api(""), Outside("mapreduce")):
        return list(mapred.__all__)
    source = source_of(flow, owner)
    variables = source.scope.variables.values() if source else ()
    return [each.name for each in variables if (each.stores or each in flow.slots) and not each.name.startswith("_")]
