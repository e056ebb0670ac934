"""The files that a program loads from its class path with getResource and its kin."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from mrport.maven import resource_folders
from mrport.port.java import Unit
from mrport.port.java.model import Method
from mrport.port.java.syntax import walk
from mrport.port.java.translate.bodies.constants import constant

_LOADERS = ("java.lang.Class", "java.lang.ClassLoader", "org.apache.hadoop.conf.Configuration")


def loaded_resources(units: Sequence[Unit]) -> dict[str, Path]:
    """By their names on the class path, those that any of its constant strings could name."""
    methods = (one for unit in units for one in unit.references if isinstance(one, Method))
    if not any(one.owner.name in _LOADERS and re.match(r"get\w*Resource", one.name) for one in methods):
        return {}
    packages = {"", *(unit.package.replace(".", "/") for unit in units)}
    names = {posixpath.normpath(posixpath.join(package, text)) for text in _strings(units) for package in packages}
    inside = sorted(name.lstrip("/") for name in names if not name.startswith("..") and not name.endswith(".java"))
    roots = dict.fromkeys(root for unit in reversed(units) for root in _roots(unit))
    return {name: root / name for root in roots for name in inside if os.path.isfile(root / name)}


def _strings(units: Sequence[Unit]) -> set[str]:
    found = (constant(unit, one) for unit in units for one in walk(unit.root, "string_literal", "binary_expression"))
    return {text for text in found if isinstance(text, str)}


def _roots(unit: Unit) -> Iterator[Path]:
    """The one that wins comes last."""
    folder = unit.path.absolute().parent
    words = tuple(filter(None, unit.package.split(".")))
    yield folder.parents[len(words) - 1] if words and folder.parts[-len(words) :] == words else folder
    yield from map(Path, resource_folders(str(unit.path.absolute())))
