"""The installed libraries that tasks need, and their files."""

from __future__ import annotations

import functools
import importlib.util
import os
import re
from collections.abc import Iterable, Iterator
from importlib import metadata

from mrcore.errors import OUR_PACKAGES
from mrcore.shipping.owners import SPARK_PACKAGES

OUR_NEEDS = ("attrs", "cloudpickle", "backports.zstd", "cramjam", "zlib-ng")
"""The distributions that mrport's own code uses in a task."""

_NEVER = {*SPARK_PACKAGES, "mrport"}
_providers = functools.cache(metadata.packages_distributions)


def providing(modules: Iterable[str]) -> set[str]:
    """The names of the distributions that these top-level modules come from."""
    return {name for module in modules for name in _providers().get(module, ())}


def with_requirements(names: Iterable[str]) -> list[metadata.Distribution]:
    """Those of them that are installed, and whatever they require."""
    found: dict[str, metadata.Distribution] = {}
    waiting = sorted(names)
    while waiting:
        name = re.sub(r"[-_.]+", "-", waiting.pop()).lower()
        if (
            name not in found
            and name not in _NEVER
            and (library := next(iter(metadata.distributions(name=name)), None))
        ):
            found[name] = library
            required = (line for line in library.requires or () if not re.search(r";.*\bextra\b", line))
            waiting += [re.split(r"[^\w.-]", line)[0] for line in required]
    return list(found.values())


def files_of(library: metadata.Distribution) -> Iterator[tuple[str, str]]:
    """Each file's name within site-packages, and where it is."""
    for file in library.files or ():
        if ".." not in file.parts and "__pycache__" not in file.parts and os.path.isfile(path := str(file.locate())):
            yield str(file), path


def our_files() -> Iterator[tuple[str, str]]:
    """The same for mrport, which may be run from a checkout."""
    for package in sorted(OUR_PACKAGES):
        spec = importlib.util.find_spec(package)
        for root in (spec and spec.submodule_search_locations) or ():
            for folder, _, names in os.walk(root):
                if os.path.basename(folder) != "__pycache__":
                    paths = (os.path.join(folder, name) for name in names)
                    yield from ((os.path.join(package, os.path.relpath(path, root)), path) for path in paths)
