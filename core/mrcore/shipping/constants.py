"""Objects that go by name, since the other side has its own, and a copy would not be that very object."""

import sys
from collections.abc import Iterator
from types import ModuleType

from mrcore.errors import OUR_PACKAGES

Home = tuple[ModuleType | type, str]
"""What holds an object, and under which name."""


def our_modules() -> list[ModuleType]:
    return [module for name, module in list(sys.modules.items()) if name.partition(".")[0] in OUR_PACKAGES]


def our_constants() -> dict[int, Home]:
    """Those such as NullWritable's one instance and `BigDecimal.ZERO`, by their ids."""
    return {id(item): home for module in our_modules() for item, home in _constants_in(module)}


def _constants_in(module: ModuleType) -> Iterator[tuple[object, Home]]:
    for name, item in list(vars(module).items()):
        if issubclass(type(item), type) and item.__module__ == module.__name__:
            named = ((word, value) for word, value in vars(item).items() if word.isupper())
            yield from ((value, (item, word)) for word, value in named if _is_ours(value))
        elif name.isupper() and (type(item) is object or type(item).__module__ == module.__name__):
            yield item, (module, name)


def _is_ours(item: object) -> bool:
    return type(item).__module__.partition(".")[0] in OUR_PACKAGES


def home_of_method(method: object) -> tuple[ModuleType, str] | None:
    """For one that a module offers as a function. A copy of `random.choice` would be deaf to `random.seed`."""
    origin, name = type(getattr(method, "__self__", None)).__module__, getattr(method, "__name__", "")
    module = None if origin == "builtins" else sys.modules.get(origin)  # A C function is bound to its module.
    return (module, name) if module and vars(module).get(name) is method else None
