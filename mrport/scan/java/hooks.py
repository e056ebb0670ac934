"""Methods that are named like Hadoop's hooks but override nothing. They compile, and Hadoop never calls them."""

from collections.abc import Iterator

from attrs import frozen

from mrport.findings import Finding
from mrport.port.java import Program, members, syntax
from mrport.port.java.declarations import SourceClass
from mrport.port.java.generics import mentioned
from mrport.port.java.model import Declared, Method, Type, Unknown
from mrport.scan.java.apis import NEW, OLD, short


@frozen
class _Hook:
    owners: tuple[str, ...]
    name: str
    aliases: tuple[str, ...] = ()
    """Other names, in lower case, that are meant for it."""
    instead: str = ""
    """What happens when it is not overridden."""


_OLD_TASKS, _NEW_TASKS = (f"{OLD}.Mapper", f"{OLD}.Reducer"), (f"{NEW}.Mapper", f"{NEW}.Reducer")
_FILE_FORMATS = (f"{OLD}.FileInputFormat", f"{NEW}.lib.input.FileInputFormat")
_HOOKS = (
    _Hook((f"{NEW}.Mapper",), "map", ("mapper",), " The identity mapper runs instead."),
    _Hook((f"{NEW}.Reducer",), "reduce", ("reducer", "combine", "combiner"), " The identity reducer runs instead."),
    _Hook(_NEW_TASKS, "setup", ("configure",)),
    _Hook(_NEW_TASKS, "cleanup", ("close",)),
    _Hook(_NEW_TASKS, "run"),
    _Hook((f"{OLD}.Mapper",), "map", ("mapper",)),
    _Hook((f"{OLD}.Reducer",), "reduce", ("reducer",)),
    _Hook(_OLD_TASKS, "configure", ("setup", "config")),
    _Hook(_OLD_TASKS, "close", ("cleanup",)),
    _Hook((f"{OLD}.Partitioner", f"{NEW}.Partitioner"), "getPartition"),
    _Hook(_FILE_FORMATS, "isSplitable", ("issplittable",)),
    _Hook(("org.apache.hadoop.io.WritableComparator",), "compare", (), " Keys are compared by their own compareTo."),
)


def dead_hooks(program: Program) -> Iterator[Finding]:
    for cls in program.classes:
        if not cls.is_complete:
            continue
        for hook in _HOOKS:
            if cls.is_a(*hook.owners) and not _is_overridden(cls, hook):
                for method in cls.methods:
                    meant = method.name.lower() in (hook.name.lower(), *hook.aliases)
                    if meant and method.node and _is_dead(method, program):
                        yield cls.unit.source.finding(syntax.field(method.node, "name"), *_explain(method, hook))


def _is_overridden(cls: SourceClass, hook: _Hook) -> bool:
    """If so, another method of that name is only an unused overload."""
    return any(members.overridden(method) for method in cls.own_methods(hook.name))


def _is_dead(method: Method, program: Program) -> bool:
    unknown = any(isinstance(one, Unknown) for given in method.parameters for one in mentioned(given))
    called = any(method in unit.references for unit in program.units)
    return not (unknown or called or members.overridden(method) or _overrides_in_heir(method, program))


def _overrides_in_heir(method: Method, program: Program) -> bool:
    """A subclass may implement an interface, such as `Tool` or `Closeable`, with a method that it inherits."""
    heirs = (cls for cls in program.classes if cls is not method.owner and method.owner in cls.lineage)
    gained = (parent for cls in heirs for parent in cls.lineage if parent not in method.owner.lineage)
    return any(parent.kind == "interface" and parent.own_methods(method.name) for parent in gained)


def _explain(method: Method, hook: _Hook) -> tuple[str, str]:
    cls = method.owner
    above = (one for owner in cls.lineage if owner is not cls for one in owner.own_methods(hook.name))
    inherited = [members.signature(cls.this, one) for one in above if "private" not in one.modifiers]
    nearest = min(inherited, key=lambda one: abs(len(one.parameters) - len(method.parameters)))
    instead = hook.instead if nearest.method.owner.unit is None else ""
    reason = f"{short(cls)}.{_spelled(method.name, method.parameters)} overrides nothing, so Hadoop never calls it."
    return reason + instead, f"Declare it as {_spelled(hook.name, nearest.parameters)}, with @Override."


def _spelled(name: str, parameters: tuple[Type, ...]) -> str:
    return f"{name}({', '.join(map(_simple, parameters))})"


def _simple(given: Type) -> str:
    if not isinstance(given, Declared):
        return str(given)
    arguments = f"<{', '.join(map(_simple, given.arguments))}>" if given.arguments else ""
    raw_inner = given.cls.is_inner and given.cls.outer and not given.outer
    return (
        (f"{given.cls.outer.simple_name}." if raw_inner and given.cls.outer else "") + given.cls.simple_name + arguments
    )
