"""What the declarations of translated classes stand on: records, static initialisers and the order of bases."""

from abc import ABCMeta
from collections.abc import Callable
from typing import Any

from mrcore import native
from mrport.java.lang import objects
from mrport.java.lang.errors import Error, ExceptionInInitializerError, NoClassDefFoundError


class StaticInitializer:
    """Runs its function on the first call only, as the JVM initialises a class. Every call gives the class."""

    def __init__(self, function: Callable[[Any], None]) -> None:
        self._function: Callable[[Any], None] | None = function
        self._has_failed = False

    def __set_name__(self, owner: Any, name: str) -> None:
        self._owner = owner

    def __get__(self, instance: object, owner: type) -> "StaticInitializer":  # Or an enum would make it a constant.
        return self

    def __call__(self) -> Any:
        if self._function:
            self._run(self._function)
        elif self._has_failed:
            raise NoClassDefFoundError(f"Could not initialize class {_name(self._owner)}")
        return self._owner

    def _run(self, function: Callable[[Any], None]) -> None:
        self._function = None  # Code that it leads to may use the class, and sees it as far as it has got.
        try:
            function(self._owner)
        except Exception as error:
            self._has_failed = True
            if isinstance(error, Error | RecursionError | MemoryError):
                raise
            raise ExceptionInInitializerError(None, error) from error


static_initializer = StaticInitializer


class Record:
    def components(self) -> dict[str, object]:
        """By their Java names."""
        raise NotImplementedError

    def __eq__(self, other: Any) -> bool:
        is_alike = type(other) is type(self)
        return is_alike and all(map(objects.equals, self.components().values(), other.components().values()))

    def hash_code(self) -> int:
        code = 0
        for value in self.components().values():
            code = native.wrap(31 * code + (0 if value is None else objects.hash_code(value)), 32)
        return code

    def __hash__(self) -> int:
        return self.hash_code()

    def __str__(self) -> str:
        from mrport.java.lang import classes

        shown = (f"{name}={objects.to_string(value)}" for name, value in self.components().items())
        return f"{classes.get_simple_name(type(self))}[{', '.join(shown)}]"


def identity_of(array: object) -> int | None:
    """What a record compares and hashes for a component that is an array."""
    return None if array is None else objects.identity_hash_code(array)


def identity_text(self: object) -> str:
    """Object's `toString`, for a class whose Python base has another."""
    return f"{_name(type(self))}@{objects.hash_code(self) & 0xFFFFFFFF:x}"


def _name(cls: type) -> str:
    from mrport.java.lang import classes

    return classes.get_name(cls)


class JavaOrder(ABCMeta):
    """For a class whose ancestors list their interfaces in orders that Python cannot reconcile.

    Java asks only that superclasses come first, and that each interface comes before those that it extends.
    """

    def mro(cls) -> list[type]:
        found = [kind for base in cls.__bases__ for kind in base.__mro__]
        return [cls, *reversed(dict.fromkeys(reversed(found)))]
