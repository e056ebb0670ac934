"""Refusing classes that Hadoop would reject at compile time, or run without calling their methods."""

import dis
import inspect
import itertools
from collections.abc import Callable, Iterator
from typing import Any

from mrcore.errors import OUR_PACKAGES, ClassMismatchError
from mrcore.reflection import accepts


def check_class(cls: object, base: type, taker: str) -> None:
    """Check that `cls` can play the role of `base`.

    A base may list in `_required` the methods that must be defined, and in `_foreign` the other API's hooks,
    with what replaces them.
    """
    if not isinstance(cls, type):
        raise ClassMismatchError(f"{taker} takes a class, not {cls!r}")
    _check_family(cls, base, taker)
    check_methods(cls, base)
    if not accepts(cls, 0):
        raise ClassMismatchError(f"{_located(cls)} is made without arguments; pass its settings in the configuration")


def _package(cls: type) -> str:
    return cls.__module__.partition(".")[0]


def _check_family(cls: type, base: type, taker: str) -> None:
    home = _package(base)
    wanted = base.__name__ if home == "mrcore" else f"{home}.{base.__name__}"
    ours = [kind for kind in cls.__mro__ if _package(kind) in OUR_PACKAGES - {"mrcore", "mrport"}]
    strangers = [kind for kind in ours if home != "mrcore" and _package(kind) != home]
    if strangers:
        stranger = next((kind for kind in strangers if kind.__name__ == base.__name__), strangers[0])
        origin = f"{_package(stranger)}.{stranger.__name__}"
        what = f"{cls.__name__} is from {_package(cls)}" if cls in ours else f"{_located(cls)} is a {origin}"
        adaptable = _package(stranger) == "mapred"
        raise ClassMismatchError(
            f"{what}, but {taker} takes a {wanted}; take both from one package"
            + adaptable * f", or pass mrport.adapters.adapt({cls.__name__})"
        )
    if not issubclass(cls, base):
        raise ClassMismatchError(f"{taker} takes a subclass of {wanted}, and {_located(cls)} is not one")


def check_methods(cls: type, base: type) -> None:
    own = dict(_own_methods(cls))
    ours = [kind for kind in reversed(cls.__mro__) if _package(kind) in OUR_PACKAGES - {"mrcore"}]
    hooks = {name: hook for kind in ours for name, hook in _methods(kind) if name[0] != "_"}
    spellings = {letters(name): name for name in dir(cls) if name not in own and name[0] != "_"}
    shared = {name for kind in cls.__mro__ if _package(kind) == "mrcore" for name in vars(kind)}  # As Tool's run.
    foreign = getattr(base, "_foreign", {}).keys() - shared
    for name, method in own.items():
        if name in hooks:
            _check_signature(cls, base, method, hooks[name])
        elif name in foreign and not _is_used(name, own):
            raise _unused(cls, base, method, base._foreign[name])  # type: ignore[attr-defined]
        elif name[0] != "_" and (meant := spellings.get(letters(name))) and not _is_used(name, own):
            raise _unused(cls, base, method, meant)
    for name in getattr(base, "_required", ()):
        if getattr(cls, name) is getattr(base, name):
            raise ClassMismatchError(f"{_located(cls)} must define {name}{_parameters(hooks[name])}")


def letters(name: str) -> str:
    """What setUp and set_up have in common with setup, and mrjob's mapper and reducer with map and reduce."""
    letters = name.replace("_", "").lower()
    return {"mapper": "map", "reducer": "reduce", "combiner": "reduce"}.get(letters, letters)


def _own_methods(cls: type) -> Iterator[tuple[str, Callable[..., Any]]]:
    """The user's methods, the most derived last."""
    for kind in reversed(cls.__mro__):
        if _package(kind) not in OUR_PACKAGES:
            yield from _methods(kind)


def _methods(cls: type) -> Iterator[tuple[str, Callable[..., Any]]]:
    return ((name, member) for name, member in vars(cls).items() if inspect.isfunction(member))


def _check_signature(cls: type, base: type, method: Callable[..., Any], hook: Callable[..., Any]) -> None:
    name = f"{_place(method)}{cls.__name__}.{hook.__name__}"
    if not accepts(method, hook.__code__.co_argcount):
        raise ClassMismatchError(
            f"{name} takes {_parameters(method)}, but a {_package(base)}.{base.__name__}'s "
            f"{hook.__name__} is called with {_parameters(hook)}"
        )
    if inspect.isgeneratorfunction(method) or inspect.iscoroutinefunction(method):
        raise ClassMismatchError(f"{name} would never run, since it is a generator or async; emit records by a call")
    if hook.__name__ in ("map", "reduce") and _returns_records(method):
        raise ClassMismatchError(f"{name} returns a record, which would be lost; emit records by a call")


def _returns_records(method: Callable[..., Any]) -> bool:
    steps = itertools.pairwise(step.opname for step in dis.get_instructions(inspect.unwrap(method)))
    return any(made in ("BUILD_TUPLE", "BUILD_LIST") and then == "RETURN_VALUE" for made, then in steps)


def _unused(cls: type, base: type, method: Callable[..., Any], instead: str) -> ClassMismatchError:
    return ClassMismatchError(
        f"{_place(method)}{cls.__name__}.{method.__name__} would never be called "
        f"in a {_package(base)}.{base.__name__}; define {instead} instead"
    )


def _is_used(name: str, methods: dict[str, Callable[..., Any]]) -> bool:
    """Whether another method refers to `self.name`, which makes it a helper and not a leftover."""
    for other, method in methods.items():
        code = inspect.unwrap(method).__code__
        if other != name and name in code.co_names and code.co_argcount:
            for load, attribute in itertools.pairwise(dis.get_instructions(code)):
                loaded = load.argval[-1] if isinstance(load.argval, tuple) and load.argval else load.argval
                if attribute.argval == name and loaded == code.co_varnames[0]:
                    return True
    return False


def _parameters(function: Callable[..., Any]) -> str:
    return f"({', '.join(inspect.signature(function).parameters)})"


def _place(method: Callable[..., Any]) -> str:
    code = inspect.unwrap(method).__code__
    return f"{code.co_filename}:{code.co_firstlineno}: "


def _located(cls: type) -> str:
    return cls.__name__ if cls.__module__ == "__main__" else f"{cls.__module__}.{cls.__name__}"
