"""java.util.function, whose values are Python callables."""

from collections.abc import Iterator
from itertools import permutations

from mrport.port.java.translate.library.util.kinds import pure
from mrport.port.java.translate.rows import Cell, Entry, functions

_PRIMITIVES = {"Int": "int", "Long": "int", "Double": "float"}
_CHAINS: dict[str, Cell] = {
    "andThen": pure("$util.functions.and_then({self}, {0})"),
    "compose": pure("$util.functions.and_then($lang.unbox({0}), {self})"),
    "identity": pure("$util.functions.identity"),
    **functions("$util.functions", "minBy maxBy", pure=True),
}
_COMBINATORS: dict[str, dict[str, Cell]] = {
    "accept": {"andThen": pure("$util.functions.each({self}, {0})")},
    "test": {
        "and": pure("$util.functions.both({self}, {0})"),
        "or": pure("$util.functions.either({self}, {0})"),
        "negate": pure("$util.functions.negate({self})"),
        "not": pure("$util.functions.negate({0})"),
        "isEqual": pure("$util.functions.equal_to({0})"),
    },
}


def _interface(name: str, method: str, parameters: str, result: str) -> Entry:
    return Entry(
        f"java.util.function.{name}",
        rows={method: "{self}({*})", **_COMBINATORS.get(method, _CHAINS)},
        annotation=f"$abc.Callable[[{parameters}], {result}]",
        extendable=True,
        function=method,
    )


def _primitive_forms(kind: str, python: str) -> Iterator[Entry]:
    apply = f"applyAs{kind}"
    yield _interface(f"{kind}Function", "apply", python, "{0}")
    yield _interface(f"To{kind}Function", apply, "{0}", python)
    yield _interface(f"To{kind}BiFunction", apply, "{0}, {1}", python)
    yield _interface(f"{kind}UnaryOperator", apply, python, python)
    yield _interface(f"{kind}BinaryOperator", apply, f"{python}, {python}", python)
    yield _interface(f"{kind}Predicate", "test", python, "bool")
    yield _interface(f"{kind}Consumer", "accept", python, "object")
    yield _interface(f"Obj{kind}Consumer", "accept", f"{{0}}, {python}", "object")
    yield _interface(f"{kind}Supplier", f"getAs{kind}", "", python)


ENTRIES = [
    _interface("Function", "apply", "{0}", "{1}"),
    _interface("BiFunction", "apply", "{0}, {1}", "{2}"),
    _interface("UnaryOperator", "apply", "{0}", "{0}"),
    _interface("BinaryOperator", "apply", "{0}, {0}", "{0}"),
    _interface("Predicate", "test", "{0}", "bool"),
    _interface("BiPredicate", "test", "{0}, {1}", "bool"),
    _interface("Consumer", "accept", "{0}", "object"),
    _interface("BiConsumer", "accept", "{0}, {1}", "object"),
    _interface("Supplier", "get", "", "{0}"),
    _interface("BooleanSupplier", "getAsBoolean", "", "bool"),
    *(entry for kind, python in _PRIMITIVES.items() for entry in _primitive_forms(kind, python)),
    *(
        _interface(f"{source}To{target}Function", f"applyAs{target}", _PRIMITIVES[source], _PRIMITIVES[target])
        for source, target in permutations(_PRIMITIVES, 2)
    ),
]
