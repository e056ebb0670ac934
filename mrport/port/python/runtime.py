"""What the helpers of translated Java do with their arguments."""

from __future__ import annotations

from typing import TYPE_CHECKING

import libcst as cst

from mrport.port.python.values import (
    KEY,
    KEYS,
    NOTHING,
    OTHER,
    UNKNOWN,
    UNPLACED,
    Box,
    Class,
    Instance,
    Values,
    objects,
    union,
)

if TYPE_CHECKING:
    from mrport.port.python.flow import Flow

PACKAGE = "mrport.java."
INITIALIZER = "static_initializer"
"""The decorator of a method that gives its class."""
_SAME = {"cast", "unbox", "closing", "require_non_null"}
_LISTS = {"LinkedList", "Vector", "Stack", "ArrayList", "ArrayDeque", "FixedList", "iterator", "unchanged"}
_MAPS = {"HashMap", "LinkedHashMap", "TreeMap", "Hashtable", "ConcurrentHashMap"}
_FOLLOWED = {*_SAME, *_LISTS, *_MAPS, "element", "new_array"}

PUTTING = {"add_first", "add_last", "add_element", "offer", "offer_first", "offer_last", "push", "put", "put_if_absent"}
TAKING = {"get_first", "get_last", "remove_first", "remove_last", "poll", "peek", "get_or_default", "next"}
"""Methods that Java's containers have, and Python's lack."""


def helper(dotted: str) -> str | None:
    return dotted.rpartition(".")[2] if dotted.startswith(PACKAGE) else None


def is_followed(dotted: str) -> bool:
    return helper(dotted) in _FOLLOWED


def result(flow: Flow, call: cst.Call, dotted: str, given: list[Values]) -> Values:
    name, first = helper(dotted), given[0] if given else NOTHING
    if name in _SAME:
        return first
    if name == "class_of":
        return frozenset(Class(each.node) if isinstance(each, Instance) else OTHER for each in first)
    if name == "element":
        return flow.items(first)
    if name not in _FOLLOWED:  # It may still take a reducer's key out of a container.
        boxes = frozenset(each for each in union(given) if isinstance(each, Box) and ".util." in dotted)
        return UNKNOWN.union(objects(flow.items(boxes), KEY))
    if name in _MAPS:
        flow.add((Box(call), KEYS), UNKNOWN)
    flow.put(Box(call), UNPLACED, flow.items(first) if name in _MAPS else flow.elements(first))
    return frozenset({Box(call)})
