"""Mending cloudpickle's way with a class that goes by value: it makes an empty class, and then fills it in.

Making it would run the job's own hooks a second time, although what they did travels too: a registry of
subclasses would list each twice. Filling it in leaves an enum's members with only their names and values.
"""

import contextlib
import enum
from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any

Hook = tuple[type, str]
Members = dict[str, dict[str, object]]


def mended(cls: type, recipe: tuple[Any, ...], own_modules: Container[str]) -> tuple[Any, ...]:
    """A recipe is what `__reduce__` returns."""
    make, arguments, state, _, _, fill = recipe
    hooks = [(base, "__init_subclass__") for base in cls.__mro__[1:]]
    hooks += [(maker, name) for maker in type(cls).__mro__ for name in ("__prepare__", "__new__", "__init__")]
    own = [(owner, name) for owner, name in hooks if owner.__module__ in own_modules and name in vars(owner)]
    return _make, (make, arguments, own), (fill, state, _members(cls)), None, None, _fill


def _members(cls: type) -> Members:
    members: Mapping[str, object] = cls.__members__ if isinstance(cls, enum.EnumType) else {}
    return {
        name: {field: value for field, value in vars(member).items() if not field[0] == field[-1] == "_"}
        for name, member in members.items()
    }


def _make(make: Callable[..., type], arguments: Sequence[object], hooks: Sequence[Hook]) -> type:
    with contextlib.ExitStack() as stack:
        for owner, name in hooks:
            if name in vars(owner):  # The owner may itself be still empty.
                stack.callback(type.__setattr__, owner, name, vars(owner)[name])
                type.__delattr__(owner, name)
        return make(*arguments)


def _fill(cls: Any, filling: tuple[Callable[[type, object], object], object, Members]) -> None:
    fill, state, members = filling
    fill(cls, state)
    for name, fields in members.items():
        vars(cls[name]).update(fields)
