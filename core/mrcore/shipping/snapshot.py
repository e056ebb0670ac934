"""Pickling a job with its own modules as they stand, so that the other side need not import them.

cloudpickle takes classes and functions by value, but gives each function a private copy of its globals. Here
the job's modules are made again, empty, and their functions share those modules' namespaces, as they did at home.
"""

from __future__ import annotations

import contextlib
import functools
import importlib.util
import io
import marshal
import os
import pickle
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any, BinaryIO

import attrs
import cloudpickle

from mrcore.conf import Configuration
from mrcore.errors import OUR_PACKAGES, IllegalStateException
from mrcore.shipping import classes, standard
from mrcore.shipping.constants import Home, home_of_method, our_constants, our_modules
from mrcore.shipping.imports import imports_in
from mrcore.shipping.named import found_by_name
from mrcore.shipping.owners import SPARK_PACKAGES, is_library_file

_IDENTITY = ("__file__", "__path__", "__package__")
_LOCKS = (type(threading.Lock()), type(threading.RLock()))
_TRAVELLERS = "_travels_with_job"
"""Under this name one of our own modules lists its dicts that a driver fills and its tasks read."""


@attrs.frozen
class Contents:
    modules: list[str]
    """Those that went by value."""
    files: set[str]
    """Those that their code came from."""
    imports: set[str]
    """The modules that the other side may have to import."""


@contextlib.contextmanager
def explaining() -> Iterator[None]:
    try:
        yield
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise IllegalStateException(
            f"The job cannot be sent to a fresh process: {error}. Make such an object in the task's start "
            "hook, not in a module or class"
        ) from None


def dump(payload: object, conf: Configuration, file: BinaryIO) -> Contents:
    """The packages of the job's classes count as its own even where they are installed."""
    modules = _own_modules({cls.__module__.partition(".")[0] for cls in conf.classes()} - sys.stdlib_module_names)
    pickle.dump({name: _identity(module) for name, module in modules.items()}, file)
    with _by_value(set(modules.values())):  # In a child of multiprocessing, the main module has two names.
        pickler = _Pickler(file, modules, our_constants())
        with explaining():
            pickler.dump(list(standard.settings()))
            pickler.dump((payload, _our_state(), _our_finders()))
        pickler.dump([cls for cls in found_by_name(conf, modules.values()) if _is_picklable(cls, modules)])
        for name in pickler.reached:  # This grows as it goes.
            if "__file__" in vars(modules[name]):  # A notebook's names are taken only as they are used.
                pickler.dump((name, _picklable_globals(modules[name], modules)))
        pickler.dump(pickler.reached)
    return Contents(pickler.reached, pickler.files, pickler.imports)


def load(file: BinaryIO) -> Any:
    modules = {name: _blank_module(name, identity) for name, identity in pickle.load(file).items()}
    unpickler = _Unpickler(file, modules)
    for setting in unpickler.load():
        setting()
    payload, state, finders = unpickler.load()
    unpickler.load()  # The classes that are found by name.
    while isinstance(item := unpickler.load(), tuple):
        vars(modules[item[0]]).update(item[1])
    for name in item:
        sys.modules[name] = modules[name]
    sys.meta_path[:0] = finders
    for module, name, value in state:
        getattr(module, name).update(value)
    return payload


def loads(data: bytes) -> Any:
    return load(io.BytesIO(data))


def _our_state() -> list[tuple[ModuleType, str, object]]:
    ours = our_modules()
    return [(module, name, vars(module)[name]) for module in ours for name in vars(module).get(_TRAVELLERS, ())]


def _our_finders() -> list[object]:
    """They hold modules that have no files, such as those translated from Java."""
    return [finder for finder in sys.meta_path if type(finder).__module__.partition(".")[0] in OUR_PACKAGES]


def _own_modules(packages: set[str]) -> dict[str, ModuleType]:
    def is_own(name: str, module: object) -> bool:
        package = name.partition(".")[0]
        file = vars(module).get("__file__") if type(module) is ModuleType else None
        if name == "__main__":
            return not is_library_file(file or "")
        if not isinstance(file, str) or not file.endswith((".py", ".java")) or package in OUR_PACKAGES | SPARK_PACKAGES:
            return False
        return vars(module).get("__name__") == name and (package in packages or not is_library_file(file))

    return {name: module for name, module in list(sys.modules.items()) if is_own(name, module)}


def _identity(module: ModuleType) -> dict[str, Any]:
    identity = {name: vars(module)[name] for name in _IDENTITY if name in vars(module)}
    return identity | ({"__path__": list(identity["__path__"])} if "__path__" in identity else {})


def _blank_module(name: str, identity: dict[str, Any]) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(identity)
    if name != "__main__":  # importlib.resources finds a package's data through this.
        module.__spec__ = importlib.util.spec_from_file_location(name, identity["__file__"])
    return module


@contextlib.contextmanager
def _by_value(modules: Iterable[ModuleType]) -> Iterator[None]:
    registered = cloudpickle.list_registry_pickle_by_value()
    added = [module for module in modules if module.__name__ not in registered and module.__name__ != "__main__"]
    with contextlib.ExitStack() as stack:
        for module in added:
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        yield


def _picklable_globals(module: ModuleType, modules: dict[str, ModuleType]) -> dict[str, Any]:
    """A global that the job's functions name has gone already, or failed. Others go if they can."""
    return {
        name: value
        for name, value in list(vars(module).items())
        if not (name.startswith("__") and name.endswith("__")) or name in ("__all__", "__getattr__")
        if _is_picklable(value, modules)
    }


def _is_picklable(item: object, modules: dict[str, ModuleType]) -> bool:
    with open(os.devnull, "wb") as nowhere, contextlib.suppress(Exception):
        _Pickler(nowhere, modules, {}).dump(item)
        return True
    return False


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)


def _new_lock(reentrant: bool) -> object:
    return threading.RLock() if reentrant else threading.Lock()


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: BinaryIO, modules: dict[str, ModuleType], constants: Mapping[int, Home]) -> None:
        super().__init__(file)
        self._constants = constants
        self.reached: list[str] = []
        self.files: set[str] = set()
        self.imports: set[str] = set()
        self._modules = modules
        self._references: dict[int, tuple[str, bool]] = {}
        self._packages = {vars(each).get("__file__"): vars(each).get("__package__") for each in modules.values()}
        for name, module in modules.items():
            self.globals_ref[id(vars(module))] = vars(module)  # cloudpickle would use a new dict.
            self._references[id(module)] = name, False
            self._references[id(vars(module))] = name, True

    def _reach(self, name: str) -> None:
        while name in self._modules and name not in self.reached:
            self.reached.append(name)
            name = name.rpartition(".")[0]

    def _note_code(self, code: CodeType) -> None:
        self.files.add(code.co_filename)
        self.imports.update(imports_in(code, self._packages.get(code.co_filename)))

    def _note_import(self, item: object) -> None:
        named = item if isinstance(item, type | FunctionType | BuiltinFunctionType) else type(item)
        if isinstance(name := item.__name__ if isinstance(item, ModuleType) else named.__module__, str):
            self.imports.add(name)

    def _home_of(self, item: object) -> Home | None:
        if type(item) not in (MethodType, BuiltinFunctionType):
            return self._constants.get(id(item))
        home = home_of_method(item)
        return None if home and home[0].__name__ in self._modules else home

    def persistent_id(self, item: object) -> tuple[str, bool] | None:
        reference = self._references.get(id(item))
        if reference:
            self._reach(reference[0])
        return reference

    def reducer_override(self, item: Any) -> Any:
        if isinstance(item, CodeType):  # cloudpickle drops the file name, which error messages need.
            words = {word for name in _names_in(item) for word in name.split(".")}
            for name in self._modules:
                if name.rpartition(".")[2] in words:  # It may be imported inside the function.
                    self._reach(name)
            self._note_code(item)
            return marshal.loads, (marshal.dumps(item),)
        self._note_import(item)
        if home := self._home_of(item):
            return getattr, home
        if isinstance(item, type):
            self._reach(item.__module__)
            recipe = super().reducer_override(item)
            has_state = isinstance(recipe, tuple) and len(recipe) > 2
            return classes.mended(item, recipe, self._modules) if has_state else recipe
        if type(item) in _LOCKS:
            return _new_lock, (type(item) is _LOCKS[1],)
        if isinstance(item, functools._lru_cache_wrapper) and item.__module__ in self._modules:
            return _cached, (item.__wrapped__, item.cache_parameters())
        return super().reducer_override(item)


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: BinaryIO, modules: dict[str, ModuleType]) -> None:
        super().__init__(file)
        self._modules = modules

    def persistent_load(self, reference: tuple[str, bool]) -> object:
        name, namespace = reference
        return vars(self._modules[name]) if namespace else self._modules[name]
