"""The classes that a task may look up by name, so that no object in the job leads to them."""

import sys
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import Any

from mrcore.conf import Configuration
from mrcore.io import Writable
from mrcore.shipping.imports import with_parents

_LONGEST_NAME = 500


def found_by_name(conf: Configuration, own_modules: Iterable[ModuleType]) -> list[type]:
    """Those that a setting names, as -D can, and the job's own Writables, which a file may name."""
    words = {word.strip() for _, value in conf for word in value.split(",") if len(word) < _LONGEST_NAME}
    own = [cls for module in own_modules for cls in _defined_in(module, module.__name__, "")]
    return [
        *(cls for word in words for cls in _loaded(word.replace("$", "."))),
        *(cls for cls in own if Writable in cls.__mro__ or str(vars(cls).get("java_name")) in words),
    ]


def _defined_in(holder: object, module: str, prefix: str) -> Iterator[type]:
    for name, item in list(vars(holder).items()):
        if issubclass(type(item), type) and (item.__module__, item.__qualname__) == (module, f"{prefix}{name}"):
            yield item
            yield from _defined_in(item, module, f"{prefix}{name}.")


def _loaded(name: str) -> Iterator[type]:
    """Nothing is imported, since most settings only look like names."""
    for module in ["__main__", *with_parents(name)[:-1]]:
        item: Any = sys.modules.get(module)
        for word in name.removeprefix(f"{module}.").split("."):
            item = getattr(item, "__dict__", {}).get(word)
        if isinstance(item, type):
            yield item
