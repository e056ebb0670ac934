"""java.lang.reflect and class loaders.

The translator does each look-up, since only it knows Java's members. What is left for run time is to pick the answer
for the class that the job has in hand.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from mrport.java import io, lang, net
from mrport.java.lang import classes

# For each primitive, how to make it, and the boxes that widen to it.
_INTS: tuple[type, ...] = (lang.Byte, lang.Short, lang.Character, int)
_PRIMITIVES: dict[str, tuple[Callable[[Any], object], tuple[type, ...]]] = {
    "boolean": (bool, (bool,)),
    "char": (str, (lang.Character,)),
    "byte": (int, _INTS[:1]),
    "short": (int, _INTS[:2]),
    "int": (int, _INTS),
    "long": (int, (*_INTS, lang.Long)),
    "float": (lang.float32, (*_INTS, lang.Long, lang.Float)),
    "double": (float, (*_INTS, lang.Long, lang.Float, float)),
}


class Named(NamedTuple):
    """A library's class that the job does nothing with but look up its members."""

    name: str


class Member:
    """A method, a constructor or a field. It has no function if the translator proved that it is never used."""

    def __init__(
        self, name: str, function: Any = None, parameters: Sequence[Any] = (), *, on: Any = None, hidden: bool = False
    ) -> None:
        """A parameter is a class, or a primitive's name. `on` is the class of the receiver, if there is one."""
        self.name, self._function, self._parameters, self._on = name, function, parameters, on
        self._is_hidden, self._is_opened = hidden, False

    def set_accessible(self, is_opened: bool) -> None:
        self._is_opened = is_opened

    def invoke(self, target: object, *arguments: object) -> Any:
        if self._function is None or (self._is_hidden and not self._is_opened):
            raise lang.Unsupported(f"the job uses {self.name} by reflection, and may have no access to it")
        if self._on and not isinstance(lang.unbox(target), self._on):
            raise lang.IllegalArgumentException(lang.errors.UnknownMessage("the object is not of the member's class"))
        if len(arguments) != len(self._parameters):
            raise lang.IllegalArgumentException("wrong number of arguments")
        passed = [target] * bool(self._on) + list(map(_passed, arguments, self._parameters))
        try:
            return self._function(*passed)
        except lang.catching(lang.Throwable) as error:
            raise lang.InvocationTargetException(None, error) from error

    def new_instance(self, *arguments: object) -> Any:
        return self.invoke(None, *arguments)

    def __str__(self) -> str:
        raise lang.Unsupported(f"the job prints the member {self.name}, and Java's text for it is not known")


def _passed(value: Any, wanted: Any) -> object:
    if isinstance(wanted, str):
        make, boxes = _PRIMITIVES[wanted]
        if type(value) in boxes:
            return make(ord(value) if isinstance(value, str) and wanted != "char" else value)
    elif value is None or isinstance(value, wanted):
        return value
    raise lang.IllegalArgumentException(lang.errors.UnknownMessage("argument type mismatch"))


def find(cls: type | Named, sought: str, answers: Mapping[str, Member | None]) -> Member:
    """`answers` is by the names of classes, with None for each that is known to have no such member."""
    name = cls.name if isinstance(cls, Named) else classes.get_name(cls)
    if name not in answers:
        raise lang.Unsupported(f"the job looks for {sought} in {name}, whose members were not known to the translator")
    if found := answers[name]:
        return found
    raise lang.NoSuchMethodException(f"{name}.{sought}") if "(" in sought else lang.NoSuchFieldException(sought)


class ClassLoader:
    """There is only one, whose class path is `sys.path`."""

    def load_class(self, name: str) -> type:
        return classes.for_name(name, initialize=False)

    def get_resource(self, name: str) -> Any:
        from pathlib import Path

        path = self._file(name)
        return path and net.URL(Path(path).as_uri().replace("file://", "file:", 1))

    def get_resource_as_stream(self, name: str) -> Any:
        path = self._file(name)
        return path and io.BufferedInputStream(io.FileInputStream(path))

    def _file(self, name: str) -> str | None:
        if name.startswith("/"):
            return None
        package, _, file = name.rpartition("/")
        for folder in map(os.path.abspath, sys.path):
            # A job that is run from its Java has its package's own folder on the path.
            beside = [os.path.join(folder, file)] if folder.endswith(f"/{package}") else []
            if path := next(filter(os.path.isfile, [os.path.join(folder, name), *beside]), None):
                return path
        # Java would give null only if no jar had it either, and that cannot be told from here.
        raise lang.Unsupported(f"the job loads the resource {name}, which is not beside its modules. Copy it there")

    def __reduce__(self) -> str:
        return "LOADER"


LOADER = ClassLoader()


def loader_of(cls: type) -> ClassLoader | None:
    return None if classes.shown_name(lang.unbox(cls)).startswith("java.") else LOADER


def resource_name(cls: type, name: str) -> str:
    """A class's resources are in its package, unless their names start with a slash."""
    if name.startswith("/"):
        return name[1:]
    return f"{classes.get_package_name(cls).replace('.', '/')}/{name}".removeprefix("/")
