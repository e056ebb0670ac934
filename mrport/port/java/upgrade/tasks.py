"""The user's mappers and reducers, and whether each can extend the new API's class."""

from attrs import frozen

from mrport.port.java.code import Code
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import Class, Declared, Method
from mrport.port.java.upgrade import api

ROLES = ("Mapper", "Reducer", "MapRunnable")


@frozen
class Family:
    """A class that extends none of the user's, and those that descend from it."""

    root: SourceClass
    classes: tuple[SourceClass, ...]

    @property
    def roles(self) -> set[str]:
        return {role for cls in self.classes for role in roles(cls)}

    @property
    def is_hosted(self) -> bool:
        """Java has one superclass. Where the new API's cannot be it, a small class that is added calls the user's."""
        base = superclass(self.root)
        is_free = base is not None and (base.name == "java.lang.Object" or api.is_old(base))
        return bool(self.roles) and not (is_free and len(self.roles) == 1 and roles(self.root))


def roles(cls: Class | None) -> list[str]:
    return [role for role in ROLES if api.is_a(cls, role)]


def superclass(cls: Class) -> Class | None:
    first = cls.supertypes[0] if cls.supertypes else None
    return first.cls if isinstance(first, Declared) else None


def families(code: Code) -> dict[Class, Family]:
    members: dict[SourceClass, list[SourceClass]] = {}
    for cls in code.classes:
        root = cls
        while isinstance(parent := superclass(root), SourceClass):
            root = parent
        members.setdefault(root, []).append(cls)
    found = [Family(root, tuple(classes)) for root, classes in members.items()]
    return {cls: family for family in found for cls in family.classes}


def definitions(cls: Class | None, name: str) -> list[Method]:
    """The user's methods by which a class overrides one of the old API's, nearest first."""
    owners = (owner for owner in cls.lineage if owner.unit) if cls else ()
    return [method for owner in owners for method in owner.own_methods(name) if is_hook(method)]


def is_hook(method: Method) -> bool:
    """A superclass may supply a hook without implementing the interface itself, so the shape counts too."""
    taken = [api.short(one.cls) if isinstance(one, Declared) else "" for one in method.parameters]
    if "static" in method.modifiers:
        return False
    if (method.name, taken) in (("close", []), ("configure", ["JobConf"])):
        return True
    is_record_hook = method.name in ("map", "reduce") and taken[2:] == ["OutputCollector", "Reporter"]
    return bool(api.overrides(method)) or (is_record_hook and not roles(method.owner))
