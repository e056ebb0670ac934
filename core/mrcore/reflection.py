"""Class names as configuration values, and making instances of configured classes."""

import functools
import importlib
import inspect
import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from mrcore.errors import ClassNotFoundException

T = TypeVar("T")

# A Java package, with those below it, and the module that has its classes. Front ends add their own.
java_packages = {"org.apache.hadoop.io": "mrcore.io", "org.apache.hadoop.io.compress": "mrcore.formats.codecs"}


def class_name(cls: type) -> str:
    """Hadoop's name for a class that it has too; for any other, its own `java_name` or the Python name."""
    if isinstance(stated := vars(cls).get("java_name"), str):
        return stated
    for package, module in java_packages.items():
        if module.startswith("mrcore.") and f"{cls.__module__}.".startswith(f"{module}."):
            return f"{package}.{cls.__qualname__.replace('.', '$')}"
    return f"{cls.__module__}.{cls.__qualname__}"


def find_class(name: str) -> type:
    """The class with a Hadoop name, a dotted Python name, a bare name in the main script, or that `java_name`."""
    for module, attributes in _readings(name):
        try:
            found = functools.reduce(getattr, attributes, sys.modules.get(module) or importlib.import_module(module))
        except (ModuleNotFoundError, AttributeError):
            continue
        if isinstance(found, type):
            return found
    if stated := [cls for cls in family(object) if vars(cls).get("java_name") == name]:
        return stated[-1]
    raise ClassNotFoundException(f"Class {name} not found")


def family(base: type) -> Iterator[type]:
    """A class and all that are loaded and descend from it."""
    yield base
    children: list[type] = type.__subclasses__(base)
    for cls in children:
        yield from family(cls)


def _readings(name: str) -> list[tuple[str, list[str]]]:
    """Each way to read a name as a module and attributes within it."""
    packages = sorted((package for package in java_packages if name.startswith(f"{package}.")), key=len)
    if packages:
        return [(java_packages[packages[-1]], name.rpartition(".")[2].split("$"))]
    words = name.replace("$", ".").split(".")
    if not all(words):
        return []
    return [("__main__", words), *((".".join(words[:cut]), words[cut:]) for cut in range(len(words) - 1, 0, -1))]


def runs(method: Any, function: Any) -> bool:
    """Whether a bound method is that function, and no override or stand-in."""
    return getattr(method, "__func__", None) is function


def accepts(function: Callable[..., Any], count: int) -> bool:
    """Whether a function can be called with so many positional arguments."""
    try:
        inspect.signature(function, follow_wrapped=False).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # Compiled code has no signature to check.
        pass
    return True


# What a front end does to each new instance besides `set_conf`.
configurers: list[Callable[[Any, Any], None]] = []


def configure(instance: object, conf: Any) -> None:
    if set_conf := getattr(instance, "set_conf", None):
        set_conf(conf)
    for configurer in configurers:
        configurer(instance, conf)


def new_instance(cls: Callable[[], T], conf: Any) -> T:
    """Make an instance, and give it the configuration if it takes one."""
    instance = cls()
    if conf is not None:
        configure(instance, conf)
    return instance
