"""What a class has, inherited members included."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from attrs import frozen

from mrport.port.java.generics import as_ancestor, classes_of, erasure, is_raw, mentioned, seen_from, substitute
from mrport.port.java.library import lang
from mrport.port.java.model import CONSTRUCTOR, Class, Declared, Method, Type, TypeVariable, Unknown, Variable, Wildcard


@frozen
class Signature:
    """A method as it looks on one type: `add` on `List<Text>` takes a `Text`."""

    method: Method
    type_parameters: tuple[TypeVariable, ...]
    parameters: tuple[Type, ...]
    result: Type

    @property
    def erased(self) -> tuple[Type, ...]:
        return tuple(map(erasure, self.parameters))


def signature(site: Type, method: Method) -> Signature:
    owner = method.owner
    view = as_ancestor(site, owner) if owner.is_generic and "static" not in method.modifiers else None
    if view is None:
        return Signature(method, method.type_parameters, method.parameters, method.result)
    *parameters, result = (seen_from(view, owner, one) for one in (*method.parameters, method.result))
    return Signature(method, () if is_raw(view) else method.type_parameters, tuple(parameters), result)


def _inherits(heir: Class, owner: Class, modifiers: frozenset[str]) -> bool:
    if heir is owner or "public" in modifiers or "protected" in modifiers:
        return True
    return "private" not in modifiers and heir.package == owner.package


def find_field(cls: Class, name: str) -> Variable | None:
    for owner in cls.lineage:
        if (found := owner.own_field(name)) and _inherits(cls, owner, found.modifiers):
            return found
    return None


def find_class(cls: Class, name: str) -> Class | None:
    if own := cls.own_class(name):  # Asked first, since an `extends` clause may be what is asking.
        return own
    for owner in cls.lineage:
        if (found := owner.own_class(name)) and _inherits(cls, owner, found.modifiers):
            return found
    return None


def _declared(cls: Class, name: str) -> Iterator[Method]:
    for owner in [cls] if name == CONSTRUCTOR else cls.lineage:
        for method in owner.own_methods(name):
            of_interface = owner is not cls and owner.kind == "interface" and "static" in method.modifiers
            if _inherits(cls, owner, method.modifiers) and not of_interface:
                yield method


@lru_cache(maxsize=4096)
def find_methods(site: Type, name: str) -> Sequence[Signature]:
    """The overloads of a method on a type, without those that are overridden."""
    found: dict[tuple[Type, ...], Signature] = {}
    for view in classes_of(site):
        for method in _declared(view.cls, name):
            key = signature(view.cls.this, method).erased
            if key not in found or _replaces(method, found[key].method):
                found[key] = signature(view, method)
    return tuple(found.values())


def _replaces(later: Method, earlier: Method) -> bool:
    """Whether an interface that comes later in a lineage refines one that came before it."""
    return (
        later.owner is not earlier.owner
        and earlier.owner in later.owner.lineage
        and (earlier.owner.kind == "interface" or earlier.owner is lang("Object").cls)
    )


def overridden(method: Method) -> list[Method]:
    """The methods of known ancestors that this one overrides or implements, nearest first."""
    if method.name == CONSTRUCTOR or "static" in method.modifiers:
        return []
    own = tuple(map(erasure, method.parameters))
    return [
        other
        for other in _declared(method.owner, method.name)
        if other.owner is not method.owner
        and signature(method.owner.this, other).erased == own
        and not only_look_alike(method.owner.this, method, other)
    ]


def only_look_alike(site: Type, method: Method, other: Method) -> bool:
    """Whether type arguments alone keep a method from overriding another, so that it overloads it.

    In a `Reducer<Text, Text, K, V>`, `reduce(Text, Iterable<IntWritable>, Context)` compiles, and is never called.
    """
    own, inherited = signature(site, method), signature(site, other)
    if own.type_parameters or inherited.type_parameters or own.parameters in (inherited.parameters, inherited.erased):
        return False
    if tuple(map(erasure, method.parameters)) == tuple(map(erasure, other.parameters)):
        return False  # The JVM cannot tell them apart, so javac allows only an override.
    parts = (part for one in (*own.parameters, *inherited.parameters) for part in mentioned(one))
    return not any(isinstance(part, Unknown) for part in parts)


def function_of(target: Type) -> Signature | None:
    """The one abstract method of a functional interface."""
    if not isinstance(target, Declared) or target.cls.kind != "interface":
        return None
    names = {one.name for cls in target.cls.lineage for one in cls.methods if "abstract" in one.modifiers}
    abstract = [
        found
        for name in names
        for found in find_methods(grounded(target), name)
        if "abstract" in found.method.modifiers
        and not any(found.erased == one.parameters for one in lang("Object").cls.own_methods(name))
    ]
    return abstract[0] if len(abstract) == 1 else None


def grounded(target: Declared) -> Declared:
    """The type of a lambda that is passed as `Comparator<? super Text>` is `Comparator<Text>`."""
    return Declared(target.cls, tuple(map(_without_wildcard, target.arguments)), target.outer)


def _without_wildcard(argument: Type) -> Type:
    return argument.lower or argument.upper or lang("Object") if isinstance(argument, Wildcard) else argument


def applied(found: Signature, bindings: dict[TypeVariable, Type]) -> Signature:
    """With its own type parameters filled in."""
    *parameters, result = (substitute(one, bindings) for one in (*found.parameters, found.result))
    return Signature(found.method, (), tuple(parameters), result)
