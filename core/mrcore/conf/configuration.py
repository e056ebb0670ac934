"""Configuration: strings by key, with Hadoop's parsing, aliases and ${variable} expansion."""

from __future__ import annotations

import enum
import getpass
import io
import os
import re
import sys
import weakref
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Self, TypeVar, overload

from mrcore import jvm, native, redaction, reflection
from mrcore.conf import values
from mrcore.conf.keys import DEFAULTS, RENAMED
from mrcore.conf.values import IntegerRanges, TimeUnit, duration
from mrcore.errors import (
    ClassMismatchError,
    ClassNotFoundException,
    IllegalArgumentException,
    IllegalStateException,
    NumberFormatException,
)
from mrcore.iterators import Entry, JavaIterator

T = TypeVar("T")
E = TypeVar("E", bound=enum.Enum)

_VARIABLE = re.compile(r"\$\{([^}$ ]+)\}")
_MOST_EXPANSIONS = 20
_SYSTEM_PROPERTIES: dict[str, Callable[[], str]] = {
    "user.name": getpass.getuser,
    "user.dir": os.getcwd,
    "user.home": lambda: os.path.expanduser("~"),
    "file.separator": lambda: os.sep,
    "path.separator": lambda: os.pathsep,
    "line.separator": lambda: os.linesep,
}


def _canonical(name: str) -> str:
    name = name.strip(jvm.BLANKS)
    return RENAMED.get(name, name)


class Property(NamedTuple):
    name: str
    value: str | None
    final: bool
    source: str


_IN_CODE = "programmatically"
_default_resources: dict[str, list[Property]] = {}
_travels_with_job = ("_default_resources",)
_with_defaults: weakref.WeakSet[Configuration] = weakref.WeakSet()


class Configuration:
    IntegerRanges = IntegerRanges

    def __init__(self, other: Configuration | bool = True) -> None:
        """Copy another configuration, or start with the defaults (True) or with nothing (False)."""
        if not isinstance(other, (Configuration, bool)):
            raise ClassMismatchError(f"Expected a Configuration, got {type(other).__name__}")
        self._values: dict[str, str] = {}
        self._classes: dict[str, type] = {}  # Classes defined in a function have no name to find them by.
        self._final: set[str] = set()
        self._assigned: set[str] = set()  # Set in code, which beats every resource.
        self._sources: dict[str, str] = {}
        self._resources: tuple[tuple[Any, str, list[Property]], ...] = ()
        self._has_defaults: bool = other if isinstance(other, bool) else other._has_defaults
        if isinstance(other, Configuration):
            self._values.update(other._values)
            self._classes.update(other._classes)
            self._final.update(other._final)
            self._assigned.update(other._assigned)
            self._sources.update(other._sources)
            self._resources = other._resources
        else:
            self._layer()
        if self._has_defaults:
            _with_defaults.add(self)

    @classmethod
    def view(cls, other: Configuration) -> Self:
        """The same settings, not a copy, seen through this class."""
        if isinstance(other, cls):
            return other
        shared = cls.__new__(cls)
        shared.__dict__ = other.__dict__
        return shared

    def __copy__(self) -> Self:
        duplicate = type(self).__new__(type(self))
        duplicate.__dict__.update(self.__dict__)
        Configuration.__init__(duplicate, self)
        return duplicate

    def set(self, name: str, value: str, source: str | None = None) -> None:
        if isinstance(value, os.PathLike):
            value = str(value) if getattr(value, "is_remote", bool)() else os.fspath(value)
        if not isinstance(value, str):
            raise IllegalArgumentException(
                f"The value of property {name} must be a str, not {value!r}; "
                "use set_int, set_double, set_boolean, set_class or unset"
            )
        key = _canonical(name)
        self._values[key] = value
        self._classes.pop(key, None)
        self._assigned.add(key)
        self._sources[key] = source or _IN_CODE

    def set_if_unset(self, name: str, value: str) -> None:
        if name not in self:
            self.set(name, value)

    def unset(self, name: str) -> None:
        key = _canonical(name)
        self._values.pop(key, None)
        self._classes.pop(key, None)
        self._assigned.discard(key)

    def clear(self) -> None:
        for name in list(self._values):
            self.unset(name)

    def get_raw(self, name: str) -> str | None:
        return self._values.get(_canonical(name))

    @overload
    def get(self, name: str, default: str) -> str: ...
    @overload
    def get(self, name: str, default: None = None) -> str | None: ...
    def get(self, name: str, default: str | None = None) -> str | None:
        value = self._values.get(_canonical(name), default)
        return self._expand(value) if isinstance(value, str) and "${" in value else value

    def _expand(self, original: str) -> str:
        value = original
        for _ in range(_MOST_EXPANSIONS):
            match = _VARIABLE.search(value)
            replacement = self._variable(match[1]) if match else None
            if match is None or replacement is None or match[0] in replacement:
                return value
            value = value[: match.start()] + replacement + value[match.end() :]
        raise IllegalStateException(f"Variable substitution depth too large: {_MOST_EXPANSIONS} {original}")

    def _variable(self, name: str) -> str | None:
        if match := re.fullmatch(r"env\.(.+?)(?:(:?-)(.*))?", name):
            variable, operator, fallback = match.groups()
            value = os.environ.get(variable, fallback)
            found = fallback if operator == ":-" and not value else value
            return self.get_raw(name) if found is None else found
        return _SYSTEM_PROPERTIES[name]() if name in _SYSTEM_PROPERTIES else self.get_raw(name)

    @overload
    def get_trimmed(self, name: str, default: str) -> str: ...
    @overload
    def get_trimmed(self, name: str, default: None = None) -> str | None: ...
    def get_trimmed(self, name: str, default: str | None = None) -> str | None:
        value = self.get(name)
        return default if value is None else value.strip(jvm.BLANKS)

    def _parsed(self, name: str, default: T, parse: Callable[[str], T]) -> T:
        text = self.get_trimmed(name)
        try:
            return default if text is None else parse(text)
        except NumberFormatException as error:
            raise NumberFormatException(f"{error}, the value of {name}") from None

    def get_int(self, name: str, default: int) -> int:
        return self._parsed(name, default, lambda text: _integer(text, 32))

    def get_ints(self, name: str) -> list[int]:
        return [jvm.parse_integer(text, 32) for text in self.get_trimmed_strings(name)]

    def get_long(self, name: str, default: int) -> int:
        return self._parsed(name, default, lambda text: _integer(text, 64))

    def get_long_bytes(self, name: str, default: int) -> int:
        """A size such as 64m."""
        return self._parsed(name, default, _size)

    def get_float(self, name: str, default: float) -> float:
        return jvm.to_float(self.get_double(name, default))

    def get_double(self, name: str, default: float) -> float:
        return self._parsed(name, default, jvm.parse_double)

    def get_boolean(self, name: str, default: bool) -> bool:
        return {"true": True, "false": False}.get(self.get_trimmed(name, "").lower(), default)

    def get_enum(self, name: str, default: E) -> E:
        return self._parsed(name, default, type(default).__getitem__)

    def set_int(self, name: str, value: int) -> None:
        self.set(name, str(native.wrap(value, 32)))

    def set_long(self, name: str, value: int) -> None:
        self.set(name, str(native.wrap(value, 64)))

    def set_float(self, name: str, value: float) -> None:
        self.set(name, jvm.float_text(value))

    def set_double(self, name: str, value: float) -> None:
        self.set(name, jvm.double_text(float(value)))

    def set_boolean(self, name: str, value: bool) -> None:
        self.set(name, "true" if value else "false")

    def set_boolean_if_unset(self, name: str, value: bool) -> None:
        if name not in self:
            self.set_boolean(name, value)

    def set_enum(self, name: str, value: enum.Enum) -> None:
        self.set(name, value.name)

    def get_time_duration(self, name: str, default: int | str, unit: TimeUnit, wanted: TimeUnit | None = None) -> int:
        """A time such as 90s. A bare number is in `unit`, and so is the answer unless another is `wanted`."""
        return duration(self.get_trimmed(name, str(default)), unit, wanted or unit)

    def get_time_durations(self, name: str, unit: TimeUnit) -> list[int]:
        return [duration(text, unit, unit) for text in self.get_trimmed_strings(name)]

    def set_time_duration(self, name: str, value: int, unit: TimeUnit) -> None:
        self.set(name, f"{value}{unit.value[0]}")

    def get_range(self, name: str, default: str) -> values.IntegerRanges:
        return IntegerRanges(self.get(name, default))

    def get_pattern(self, name: str, default: re.Pattern[str] | None) -> re.Pattern[str] | None:
        """The default, if the value is not a regular expression."""
        try:
            return re.compile(text) if (text := self.get(name)) else default
        except re.error:
            return default

    def set_pattern(self, name: str, pattern: re.Pattern[str]) -> None:
        self.set(name, pattern.pattern)

    def get_string_collection(self, name: str) -> list[str]:
        return [word for word in self.get(name, "").split(",") if word]

    def get_strings(self, name: str, *default: str) -> list[str] | None:
        if default and name not in self:
            return list(default)
        return self.get_string_collection(name) or None

    def get_trimmed_strings(self, name: str, *default: str) -> list[str]:
        text = self.get(name)
        return list(default) if text is None else values.trimmed_strings(text)

    def get_trimmed_string_collection(self, name: str) -> list[str]:
        return list(dict.fromkeys(filter(None, self.get_trimmed_strings(name))))

    def set_strings(self, name: str, *texts: str | list[str]) -> None:
        self.set(name, ",".join(text if isinstance(text, str) else ",".join(text) for text in texts))

    def set_class(self, name: str, cls: type, interface: type = object) -> None:
        if not (isinstance(cls, type) and issubclass(cls, interface)):
            raise ClassMismatchError(f"{name} takes a subclass of {interface.__name__}, not {cls!r}")
        self.set(name, reflection.class_name(cls))
        self._classes[_canonical(name)] = cls

    def get_class(self, name: str, default: Any = None, interface: type = object) -> Any:
        cls = self._classes.get(_canonical(name))
        if cls is None:
            text = self.get_trimmed(name)
            try:
                cls = self.get_class_by_name(text) if text else default
            except ClassNotFoundException as error:
                raise ClassNotFoundException(f"{error}, the value of {name}") from None
        if cls is not None and not issubclass(cls, interface):
            raise ClassMismatchError(f"{name} must be a subclass of {interface.__name__}, not {cls.__name__}")
        return cls

    def classes(self) -> list[type]:
        """Every class that was set as one."""
        return list(self._classes.values())

    def get_class_by_name(self, name: str) -> type:
        known = (cls for cls in self.classes() if reflection.class_name(cls) == name)
        return next(known, None) or reflection.find_class(name)

    def get_class_by_name_or_null(self, name: str) -> type | None:
        try:
            return self.get_class_by_name(name)
        except ClassNotFoundException:
            return None

    def get_classes(self, name: str, *default: type) -> list[type]:
        if name not in self:
            return list(default)
        return [self.get_class_by_name(each) for each in self.get_trimmed_strings(name)]

    def get_instances(self, name: str, interface: type[T]) -> list[T]:
        classes = self.get_classes(name)
        if stranger := next((cls for cls in classes if not issubclass(cls, interface)), None):
            raise ClassMismatchError(f"{name} must list subclasses of {interface.__name__}, not {stranger.__name__}")
        return [reflection.new_instance(cls, self) for cls in classes]

    def get_val_by_regex(self, pattern: str) -> dict[str, str]:
        return {name: self.get(name, "") for name in self._values if re.search(pattern, name)}

    def get_props_with_prefix(self, prefix: str) -> dict[str, str]:
        return {name[len(prefix) :]: self.get(name, "") for name in self._values if name.startswith(prefix)}

    def get_final_parameters(self) -> frozenset[str]:
        return frozenset(self._final)

    def get_property_sources(self, name: str) -> list[str] | None:
        return [self._sources.get(_canonical(name), "the defaults")] if name in self else None

    @staticmethod
    def add_deprecation(name: str, successor: str | list[str], message: str | None = None) -> None:
        """Make one key another's alias, for whatever is set from now on."""
        RENAMED.setdefault(name, _canonical(successor if isinstance(successor, str) else successor[0]))

    @staticmethod
    def is_deprecated(name: str) -> bool:
        return name in RENAMED

    def set_quiet_mode(self, quiet: bool) -> None:
        """Nothing is logged in either mode."""

    def add_resource(self, resource: Any, name: object = None) -> None:
        """Add the properties of an XML file or stream, or of another Configuration, below those set in code."""
        from mrcore.conf.resources import read_properties

        is_file = not isinstance(resource, Configuration) and not hasattr(resource, "read")
        label = name if isinstance(name, str) else str(resource) if is_file else f"a {type(resource).__name__}"
        found = resource._properties() if isinstance(resource, Configuration) else read_properties(resource, label)
        self._resources += ((resource if is_file else None, label, found),)
        self._apply(found)

    @staticmethod
    def add_default_resource(name: str) -> None:
        """Add a file to every configuration that has the defaults, now and later, below its own resources."""
        from mrcore.conf.resources import read_properties

        if name not in _default_resources:
            _default_resources[name] = read_properties(name, name)
            for conf in list(_with_defaults):
                conf._layer()

    def reload_configuration(self) -> None:
        """Read the files that were added again."""
        from mrcore.conf.resources import read_properties

        self._resources = tuple(
            (file, label, read_properties(file, label) if file else found) for file, label, found in self._resources
        )
        self._layer()

    def _layer(self) -> None:
        assigned = {key: self._values[key] for key in self._assigned}
        self._values = (DEFAULTS if self._has_defaults else {}) | assigned
        self._sources = {key: self._sources[key] for key in assigned}
        self._final = set()
        defaults = _default_resources.values() if self._has_defaults else ()
        for properties in (*defaults, *(found for _, _, found in self._resources)):
            self._apply(properties)

    def _apply(self, properties: list[Property]) -> None:
        for name, value, final, source in properties:
            key = _canonical(name)
            if value is not None and key not in self._final and key not in self._assigned:
                self._values[key], self._sources[key] = value, source
            if final:
                self._final.add(key)

    def _properties(self, only: str | None = None) -> list[Property]:
        if only and only not in self:
            raise IllegalArgumentException(f"Property {only} not found")
        keys = [_canonical(only)] if only else self._values
        return [Property(k, self._values[k], k in self._final, self._sources.get(k, "the defaults")) for k in keys]

    def get_resource(self, name: str) -> str | None:
        """The file that `add_resource(name)` would read."""
        from mrcore.conf.resources import find

        return find(name)

    def get_conf_resource_as_input_stream(self, name: str) -> io.BufferedReader | None:
        return open(path, "rb") if (path := self.get_resource(name)) else None

    def get_conf_resource_as_reader(self, name: str) -> io.TextIOWrapper | None:
        return open(path, encoding="utf-8") if (path := self.get_resource(name)) else None

    def write_xml(self, first: Any, out: Any = None) -> None:
        """write_xml(out), or write_xml(name of one property, out). The stream may take text or bytes."""
        from mrcore.conf.resources import as_xml

        target, properties = first if out is None else out, self._properties(None if out is None else first)
        if _is_standard_stream(target):  # A file may be meant to be loaded again.
            properties = [item._replace(value=_shown(item.name, item.value or "")) for item in properties]
        _write_text(target, as_xml(properties))

    @staticmethod
    def dump_configuration(conf: Configuration, first: Any, out: Any = None) -> None:
        """Write JSON: dump_configuration(conf, out), or dump_configuration(conf, name of one property, out)."""
        import json

        only = None if out is None else first
        found = [
            {
                "key": item.name,
                "value": _shown(item.name, conf[item.name]),
                "isFinal": item.final,
                "resource": item.source,
            }
            for item in conf._properties(only)
        ]
        whole = {"property": found[0]} if only else {"properties": found}
        _write_text(first if out is None else out, json.dumps(whole, separators=(",", ":")))

    def write(self, out: Any) -> None:
        """As a Writable. The sources, which Hadoop lists after each value, are left out."""
        from mrcore.io import Text

        out.write_vlong(len(self._values))
        for name, value in self:
            Text.write_string(out, name)
            Text.write_string(out, value)
            out.write_int(-1)

    def read_fields(self, source: Any) -> None:
        from mrcore.io import Text

        self.clear()
        for _ in range(source.read_vlong()):
            self.set(Text.read_string(source), Text.read_string(source))
            for _ in range(source.read_int()):
                source.read_bytes(max(source.read_int(), 0))

    def iterator(self) -> JavaIterator[tuple[str, str]]:
        return JavaIterator(self)

    def __str__(self) -> str:
        defaults = _default_resources if self._has_defaults else ()
        return f"Configuration: {', '.join([*defaults, *(label for _, label, _ in self._resources)])}"

    def size(self) -> int:
        return len(self._values)

    def __contains__(self, name: str) -> bool:
        return _canonical(name) in self._values

    def __getitem__(self, name: str) -> str:
        if name not in self:
            raise KeyError(name)
        return self.get(name, "")

    def __setitem__(self, name: str, value: str) -> None:
        self.set(name, value)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return map(Entry._make, list(self._values.items()))


def _shown(name: str, value: str) -> str:
    return redaction.MASK if redaction.is_secret(name) else redaction.masked(value)


def _is_standard_stream(out: Any) -> bool:
    streams = (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__)
    is_one = any(out is stream or out is getattr(stream, "buffer", stream) for stream in streams)
    return is_one or getattr(out, "_name", None) in ("stdout", "stderr")  # As translated Java has them.


def _write_text(out: Any, text: str) -> None:
    out.write(text if isinstance(out, io.TextIOBase) or hasattr(out, "encoding") else text.encode())


def _integer(text: str, bits: int) -> int:
    if match := re.fullmatch(r"(-?)0[xX](.*)", text):
        return jvm.parse_integer(match[1] + match[2], bits, 16)
    return jvm.parse_integer(text, bits)


def _size(text: str) -> int:
    scale = "kmgtpe".find(text[-1:].lower() or "?") + 1
    return jvm.parse_integer(text[:-1] if scale else text, 64) << 10 * scale


class Configurable:
    """Receives the configuration when the framework makes an instance, and keeps it."""

    _configuration: Any = None

    def set_conf(self, conf: Configuration, /) -> None:
        self._configuration = conf

    def get_conf(self) -> Configuration:
        """None until one is set, as in Java."""
        conf: Configuration = self._configuration
        return conf


class Configured(Configurable):
    def __init__(self, conf: Configuration | None = None) -> None:
        self._configuration = conf
