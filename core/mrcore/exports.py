"""Exports that load when they are first used, so that a small job starts quickly."""

import importlib
from collections.abc import Callable
from typing import Any


def on_demand(package: dict[str, Any], *modules: str) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`, given its globals.

    A name in its `__all__` comes from the first of the modules that has it, so put the most used first.
    """

    def get(name: str) -> Any:
        for module in map(importlib.import_module, modules if name in package["__all__"] else ()):
            if hasattr(module, name):
                return package.setdefault(name, getattr(module, name))
        raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")

    return get, lambda: sorted({*package, *package["__all__"]})


def by_module(package: dict[str, Any], **names: str) -> tuple[list[str], Callable[[str], Any], Callable[[], list[str]]]:
    """A package's `__all__`, `__getattr__` and `__dir__`, given the names that each of its modules exports."""
    homes = {name: module for module, listed in names.items() for name in listed.split()}

    def get(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        return package.setdefault(name, getattr(importlib.import_module(f"{package['__name__']}.{homes[name]}"), name))

    return sorted(homes), get, lambda: sorted({*package, *homes})
