"""The Python names of the user's methods and fields.

Python has one table of attributes for an object, with no overloads, no private members and no hiding. So methods that
override one another share a name, a library's hook keeps its own, and any other two that one class has must differ.
"""

import functools
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import groupby

from mrcore.checks import letters
from mrport.port.java import members
from mrport.port.java.declarations import SourceClass
from mrport.port.java.generics import erasure
from mrport.port.java.model import CONSTRUCTOR, Array, Class, Declared, Method, Type, Variable
from mrport.port.java.translate.declarations import bases, spelling, structure
from mrport.port.java.translate.declarations.report import Report
from mrport.port.java.translate.declarations.structure import is_static
from mrport.port.java.translate.library import entry_of, hook_of, key_of, may_override

INITIALIZED = "initialized"
"""The method that runs a class's static initialisers, once."""

_SPECIAL = {"toString()": "__str__", "equals(Object)": "__eq__"}
# What the framework and the runtime look for on any object, and the builtins that a class's own body calls.
_RESERVED = ("set_conf", "hash_code", "compare_to", "java_name", "mro", "classmethod", "staticmethod", "object")
_OF_EXCEPTIONS = ("get_message", "get_localized_message")


class MemberNames:
    def __init__(self, classes: Sequence[SourceClass], is_lazy: Callable[[Class], bool], report: Report) -> None:
        self._report = report
        self._bases = {cls: bases.python_bases(cls) for cls in classes}
        self._names: dict[Hashable, str] = {}
        self._taken: dict[Class, dict[str, bool]] = defaultdict(dict)  # Whether each is static.
        self._families: dict[Method, list[Method]] = {}
        self._related: dict[Class, set[SourceClass]] = defaultdict(set)
        self.heirs: dict[Class, list[SourceClass]] = defaultdict(list)
        for cls in classes:
            for ancestor in (lineage := structure.own_lineage(cls)):
                self._related[ancestor].update(lineage)
                self.heirs[ancestor] += [cls] * (ancestor is not cls)
            self._join_overrides(cls)
            self._taken[cls] |= dict.fromkeys([INITIALIZED] * is_lazy(cls), False)
        ordered = sorted(classes, key=lambda cls: len(cls.lineage))
        for step in (self._name_hooks, self._name_constants, self._name_methods, self._name_fields):
            for cls in ordered:
                step(cls)

    def __getitem__(self, member: Hashable) -> str:
        return self._names[member]

    def family(self, method: Method) -> list[Method]:
        """It and the methods that override it or that it overrides, the library's too."""
        return self._families.setdefault(method, [method])

    def in_class(self, cls: Class) -> set[str]:
        return set(self._taken[cls])

    def is_component(self, method: Method) -> bool:
        """Whether it is a record's accessor for which the field itself can stand."""
        return method.owner.kind == "record" and not method.node and len(self.family(method)) == 1

    def claim(self, key: Hashable, owners: Iterable[Class], choices: Iterable[str], *, static: bool = False) -> str:
        """The name of a member, be it one that Java does not have. It is chosen on the first call."""
        if key not in self._names:
            owners = list(owners)
            related = {one for owner in owners for one in self._related[owner]}
            inherited = {base for cls in related for base in self._bases[cls]}
            hooks = [_hook_letters(base) for base in inherited] if isinstance(key, Method) else []

            def is_allowed(name: str) -> bool:
                # A static member is always reached through its own class, so it may hide another.
                holders = (cls for cls in related if name in self._taken[cls])
                return (
                    all(static and self._taken[cls][name] and cls not in owners for cls in holders)
                    and not any(name in bases.attributes(base) for base in inherited)
                    and (name[0] == "_" or not any(letters(name) in one for one in hooks))
                )

            chosen = spelling.claim(choices, set(_RESERVED), is_allowed)
            self._give(key, owners, chosen, static)
        return self._names[key]

    def _give(self, key: Hashable, owners: Iterable[Class], name: str, static: bool) -> None:
        self._names[key] = name
        for owner in owners:
            self._taken[owner][name] = static

    def _join_overrides(self, cls: SourceClass) -> None:
        for method in cls.methods:
            for other in members.overridden(method):
                self._join(method, other)
        # What a class inherits may implement an interface that its own class does not know of.
        for name in {method.name for own in structure.own_lineage(cls) for method in own.methods} - {CONSTRUCTOR}:
            alike: dict[tuple[Type, ...], Method] = {}
            for method in (method for owner in cls.lineage for method in owner.own_methods(name)):
                if "public" in method.modifiers and not is_static(method):
                    first = alike.setdefault(members.signature(cls.this, method).erased, method)
                    if not members.only_look_alike(cls.this, first, method):
                        self._join(method, first)

    def _join(self, method: Method, other: Method) -> None:
        if not method.owner.unit:
            method, other = other, method
        if not method.owner.unit or other in (family := self.family(method)):
            return
        family += [one for one in (self.family(other) if other.owner.unit else [other]) if one not in family]
        self._families |= {one: family for one in family if one.owner.unit}

    def _name_hooks(self, cls: SourceClass) -> None:
        for method in cls.methods:
            overridden = [one for one in self.family(method) if not one.owner.unit]
            if not overridden:
                continue
            heir = next((one for one in (cls, *self.heirs[cls]) if overridden[0].owner in one.lineage), cls)
            name = hook_name(overridden, heir)
            is_sound = _is_called(name, overridden, heir) and all(
                map(functools.partial(self._has, method, name), self.heirs[cls])
            )
            if name in self._taken[cls] or not is_sound:
                owner = overridden[0].owner.simple_name
                reason = f"An override of {owner}.{key_of(overridden[0])} cannot be translated."
                self._report.refuse(
                    cls.unit, method.node or cls.node, reason, "Call a method of your own in its place."
                )
            self._give(method, [cls], name, static=False)
        if cls.is_a("java.lang.Throwable"):  # The runtime looks for these, whether or not they are overridden.
            self._taken[cls] |= dict.fromkeys(_OF_EXCEPTIONS, False)

    def _has(self, method: Method, name: str, cls: SourceClass) -> bool:
        """Whether a class that implements an interface's method by inheriting a library's has it in Python too."""
        bodies = [one for one in self.family(method) if one.owner in cls.lineage and "abstract" not in one.modifiers]
        is_borrowed = bool(bodies) and not any(one.owner.unit for one in bodies)
        return not is_borrowed or name in (*_SPECIAL.values(), "hash_code") or bases.inherits(cls, name)

    def is_restated(self, method: Method) -> bool:
        """Whether an interface only repeats a library's method. A stub for it could hide the real one."""
        is_stub = method.owner.kind == "interface" and "abstract" in method.modifiers
        return is_stub and any(not one.owner.unit for one in self.family(method))

    def _name_constants(self, cls: SourceClass) -> None:
        """An enum's constants keep their names, which the job can see."""
        for field in filter(structure.is_constant_of_enum, cls.fields.values()):
            self._give(field, [cls], field.name, static=False)

    def _name_methods(self, cls: SourceClass) -> None:
        for method in sorted(cls.methods, key=lambda one: len(one.parameters)):
            if method.name == CONSTRUCTOR or method in self._names or self.is_component(method):
                continue
            if not method.node and cls.kind == "enum":
                self._names[method] = spelling.snake(method.name)
                continue
            family = self.family(method)
            name = self.claim(method, {one.owner for one in family}, _choices(method), static=is_static(method))
            self._names |= dict.fromkeys(family, name)
            self._note_near_miss(method, cls)

    def _note_near_miss(self, method: Method, cls: SourceClass) -> None:
        rivals = [one for owner in cls.lineage for one in owner.own_methods(method.name) if one is not method]
        hook = next((one for one in rivals if structure.is_hadoops(one.owner) and not is_static(one)), None)
        is_overridden = any(not other.owner.unit for one in rivals if one.owner.unit for other in self.family(one))
        if hook and method.node and not is_overridden and not cls.unit.references.get(method):
            reason = (
                f"This {method.name} does not override {hook.owner.simple_name}'s, whose parameters differ, so Hadoop"
                f" never calls it. Nor does the translation, in which it is {self[method]}."
            )
            self._report.note(cls.unit, method.node, reason, "If it was meant to run, mend it and add @Override.")

    def _name_fields(self, cls: SourceClass) -> None:
        for field in cls.fields.values():
            name = (
                spelling.constant_or_snake(field.name)
                if is_static(field) or field.name[1:]
                else spelling.snake(field.name)
            )
            hidden = [f"_{name.lstrip('_')}"] if "private" in field.modifiers else []
            self.claim(field, [cls], spelling.variants(name, *hidden), static=is_static(field))


def hook_name(overridden: Sequence[Method], heir: Class) -> str:
    """The Python name of a method that overrides these methods of the library's."""
    stated = next(filter(None, (hook_of(one, heir) for one in overridden)), None)
    if any(one.full_name == "java.lang.Enum#name" for one in overridden):  # Python's `name` is no method.
        stated = "enum_name"
    name = stated or _SPECIAL.get(key_of(overridden[0])) or spelling.snake(overridden[0].name)
    return name if spelling.is_free(name) else f"{name}_"


def _is_called(name: str, overridden: Sequence[Method], heir: Class) -> bool:
    """Whether the Python base calls this name just where the Java one calls the method."""
    if not all(may_override(one, heir) and not _is_of_callable(one) for one in overridden):
        return False
    inherited = [one for one in overridden if one.owner.kind != "interface" and one.owner.name not in bases.IMPLIED]
    if not inherited or not bases.python_bases(heir) or heir.is_a("java.lang.Throwable"):
        return True
    overloads = (one for owner in heir.lineage if not owner.unit for one in owner.own_methods(inherited[0].name))
    is_shared = any(
        len(one.parameters) != len(inherited[0].parameters) or one.owner is inherited[0].owner
        for one in overloads
        if one not in overridden
        and one.modifiers.isdisjoint({"static", "final"})
        and hook_name([one], heir) == name
        and one.name != "compare"  # hazards/comparators.py judges WritableComparator's two forms for objects.
    )
    return not is_shared and (bases.inherits(heir, name) or name in (*_SPECIAL.values(), "hash_code"))


def _is_of_callable(method: Method) -> bool:
    """Such as Comparator's `reversed`, which is done to any callable and not asked of it."""
    entry = entry_of(method.owner)
    return bool(entry and entry.function) and "abstract" not in method.modifiers


@functools.cache
def _hook_letters(base: type) -> frozenset[str]:
    """mrcore refuses a public method that is spelled nearly as a hook is, of either API."""
    if base.__module__.partition(".")[0] not in ("mapred", "mapreduce", "mrcore") or issubclass(base, BaseException):
        return frozenset()
    return frozenset(letters(name) for name in (*dir(base), *getattr(base, "_foreign", ())) if name[0] != "_")


def _choices(method: Method) -> Iterator[str]:
    name = spelling.snake(method.name)
    yield name
    others = [one for cls in structure.own_lineage(method.owner) for one in cls.own_methods(method.name)]
    shorter = [one for one in others if method.parameters[: len(one.parameters)] == one.parameters != method.parameters]
    if shorter:
        added = structure.parameters(method)[max(len(one.parameters) for one in shorter) :]
        yield spelling.snake(f"{name}_with_{'_'.join(one.name for one in added[:2])}")
    if method.parameters and any(one.parameters != method.parameters for one in others):
        yield f"{name}_{described(method.parameters)}"
    yield f"{name}_" if "private" not in method.modifiers or not spelling.is_free(name) else name
    yield from spelling.variants(f"_{name.lstrip('_')}")


def described(types: Sequence[Type]) -> str:
    """`(String, String, int[])` is `strings_int_array`."""
    runs = [(word, len(list(run))) for word, run in groupby(map(_word, types))]
    return "_".join(f"{word}s" if count > 1 else word for word, count in runs[:3])


def _word(given: Type) -> str:
    erased = erasure(given)
    if isinstance(erased, Array):
        return f"{_word(erased.element)}_array"
    return spelling.snake(erased.cls.simple_name if isinstance(erased, Declared) else str(erased))


def is_plain_constant(field: Variable) -> bool:
    """Whether an enum's constant can be written as an attribute. If not, it is looked up by its name."""
    return field.name == spelling.identifier(field.name) and spelling.is_free(field.name, ("name", "value"))
