"""Class's methods. A Python class stands for each Java one."""

import contextlib
import enum
import functools
import importlib.util
import re
import sys
from collections.abc import Iterator
from typing import Any

from mrcore import reflection
from mrport.java import lang
from mrport.java.lang import objects, throwables
from mrport.java.lang.declared import StaticInitializer
from mrport.java.lang.errors import (
    ClassCastException,
    ClassNotFoundException,
    InstantiationException,
    InvocationTargetException,
    NoSuchMethodException,
    Throwable,
    UnknownMessage,
    Unsupported,
)
from mrport.java.lang.operators import unbox

_BOXES = {int: "Integer", float: "Double", bool: "Boolean"}
_NAMES = {str: "java.lang.String", object: "java.lang.Object", type: "java.lang.Class", bytearray: "[B"}
_HADOOP = "org.apache.hadoop."
_CORE_ERRORS = {
    "JavaException": "java.lang.Exception",
    "IOException": "java.io.IOException",
    "EOFException": "java.io.EOFException",
    "FileNotFoundException": "java.io.FileNotFoundException",
    "URISyntaxException": "java.net.URISyntaxException",
    "NoSuchElementException": "java.util.NoSuchElementException",
    "LimitExceededException": f"{_HADOOP}mapreduce.counters.LimitExceededException",
    "InvalidJobConfException": f"{_HADOOP}mapred.InvalidJobConfException",
    "ParentNotDirectoryException": f"{_HADOOP}fs.ParentNotDirectoryException",
    "PathExistsException": f"{_HADOOP}fs.PathExistsException",
    "PathIsDirectoryException": f"{_HADOOP}fs.PathIsDirectoryException",
}


class Primitive(type):
    """The class of `int.class` and its like."""


@functools.cache
def primitive(name: str, /) -> type:
    return Primitive(name, (), {"java_name": name})


def class_of(value: Any, /) -> type:
    """`getClass`."""
    value = objects.receiver(unbox(value))
    kind = type(value)
    if kind is list or kind is IndexError:
        raise Unsupported("the job asks for a class that depends on whether a value is a list or an array")
    if isinstance(value, BaseException):
        return throwables.java_class(value) or kind
    return getattr(lang, _BOXES[kind]) if kind in _BOXES else type if isinstance(value, type) else kind


def get_name(cls: type, /) -> str:
    name = _known_name(unbox(cls))
    if not name:
        raise Unsupported(f"the job uses the full Java name of {cls.__qualname__}, which is not known")
    return name


def shown_name(cls: type, /) -> str:
    """For text that need not be Java's."""
    return _known_name(cls) or cls.__name__


def _known_name(cls: type) -> str | None:
    if stated := _NAMES.get(cls) or vars(cls).get("java_name"):
        return stated
    if cls.__module__ == "mrcore.errors" and cls.__name__ in _CORE_ERRORS:
        return _CORE_ERRORS[cls.__name__]
    if cls.__name__ in lang.__all__ and getattr(lang, cls.__name__) is cls:
        return f"java.lang.{cls.__name__}"
    name = reflection.class_name(cls)
    return name if name.startswith(_HADOOP) else None


def get_simple_name(cls: type, /) -> str:
    if cls is bytearray:
        return "byte[]"
    return shown_name(unbox(cls)).rpartition(".")[2].rpartition("$")[2].lstrip("0123456789")


def get_canonical_name(cls: type, /) -> str | None:
    """None for a local or anonymous class."""
    parts = get_name(cls).replace("[B", "byte[]").split("$")
    return None if any(part[:1].isdigit() for part in parts) else ".".join(parts)


def get_package_name(cls: type, /) -> str:
    return get_name(cls).rpartition(".")[0]


def described(value: Any, /) -> str:
    """`toString` for what has no `__str__` that gives Java's answer."""
    original = objects.receiver(value)
    if isinstance(original, BaseException):
        return throwables.to_string(value)
    if isinstance(value, type):
        return get_name(value) if isinstance(value, Primitive) else f"class {get_name(value)}"
    inherited = getattr(value.__str__, "__objclass__", None) if type(value) is super else object
    if inherited is not object and not isinstance(value, (bytes, bytearray)):
        return str(value.__str__())
    name = "[B" if isinstance(value, bytes) else shown_name(type(original))
    return f"{name}@{objects.hash_code(original) & 0xFFFFFFFF:x}"


def for_name(name: str, /, *, initialize: bool = True) -> type:
    """Finds the program's own classes, Hadoop's, and java.lang's."""
    found = _library_class(name) or _translated(name)
    if not found and _import_home(name):
        found = _translated(name)
    if not found:  # The JVM may have had it from a jar, or from a file that the program never names.
        raise Unsupported(f"the job loads the class {name} by name, and it is not among those that were translated")
    if initialize and isinstance(initializer := getattr(found, "initialized", None), StaticInitializer):
        initializer()
    return found


def _library_class(name: str) -> type | None:
    if name.startswith("java."):
        classes = (*_NAMES, getattr(lang, name.rpartition(".")[2], object))
        return next((cls for cls in classes if isinstance(cls, type) and _known_name(cls) == name), None)
    with contextlib.suppress(ClassNotFoundException):
        return reflection.find_class(name) if name.startswith(_HADOOP) else None
    return None


def _translated(name: str) -> type | None:
    return next((cls for cls in _loaded() if vars(cls).get("java_name") == name), None)


def _import_home(name: str) -> object:
    """A class that the program names only in a string is in a module that nothing has imported."""
    module = re.sub("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name.rpartition(".")[2].partition("$")[0])
    module = module.lower()
    is_new = module.isidentifier() and module not in sys.stdlib_module_names and module not in sys.modules
    return is_new and importlib.util.find_spec(module) and importlib.import_module(module)


def _loaded() -> Iterator[type]:
    for module in list(sys.modules.values()):
        yield from _within(module, getattr(module, "__name__", ""))


def _within(holder: Any, module: str) -> Iterator[type]:
    for name, value in list(getattr(holder, "__dict__", {}).items()):
        if isinstance(value, type) and value.__module__ == module and value.__name__ == name and value is not holder:
            yield value
            yield from _within(value, module)


def new_instance(cls: Any, /) -> Any:
    if not _has_plain_constructor(cls):
        raise InstantiationException(get_name(cls))
    return cls()


def _has_plain_constructor(cls: Any) -> bool:
    return reflection.accepts(unbox(cls), 0) and not is_enum(cls) and not getattr(cls, "__abstractmethods__", None)


class Constructor:
    """The one that takes no arguments."""

    def __init__(self, cls: Any) -> None:
        if not _has_plain_constructor(cls):
            raise NoSuchMethodException(f"{get_name(cls)}.<init>()")
        self._cls = cls

    @property
    def name(self) -> str:
        return get_name(self._cls)

    def set_accessible(self, is_opened: bool) -> None:
        pass

    def new_instance(self, *arguments: object) -> Any:
        if arguments:
            raise lang.IllegalArgumentException("wrong number of arguments")
        try:
            return self._cls()
        except throwables.catching(Throwable) as error:
            raise InvocationTargetException(None, error) from error


def is_enum(cls: type, /) -> bool:
    return issubclass(cls, enum.Enum)


def get_enum_constants(cls: Any, /) -> list[Any] | None:
    return list(cls) if is_enum(cls) else None


def is_instance(cls: type, value: object, /) -> bool:
    if issubclass(cls, Throwable):
        return throwables.is_instance(value, cls)
    return type(value) is str if cls is str else value is not None and isinstance(value, cls)


def cast(cls: type, value: Any, /) -> Any:
    if value is not None and not is_instance(cls, value):
        raise ClassCastException(UnknownMessage(f"Cannot cast {type(value).__name__} to {cls.__name__}"))
    return value


def as_subclass(cls: type, base: type, /) -> type:
    if not issubclass(cls, base):
        raise ClassCastException(described(cls))
    return cls
