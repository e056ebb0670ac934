"""Where WritableComparator differs. In Python its two methods for objects are one, and it can always make keys."""

from collections.abc import Iterator

from tree_sitter import Node

from mrport.findings import Finding
from mrport.port.java.code import Code, called
from mrport.port.java.model import Class, Method
from mrport.port.java.syntax import arguments, text
from mrport.port.java.translate.library import key_of
from mrport.port.java.translate.library.hadoop.derived import HADOOP

_COMPARATOR = f"{HADOOP}.io.WritableComparator"
_ON_BYTES = ("setOutputKeyComparatorClass", "setSortComparatorClass", "setGroupingComparatorClass")


def refusals(code: Code) -> Iterator[Finding]:
    for method in code.methods:
        if method.node and _is_of_objects(method) and not _is_safe(code, method.owner):
            reason = "An override of WritableComparator.compare(Object,Object) cannot be translated."
            yield code.finding(
                method.node, reason, "Hadoop does not sort by it: override the form for WritableComparables."
            )
    for cls in code.classes:
        if (call := _use_on_bytes(code, cls)) and _makes_no_keys(code, cls):
            reason = f"{cls.simple_name} makes no keys to compare, so on Hadoop it throws NullPointerException here."
            yield code.finding(call, reason, "Call super(YourKey.class, true) in its constructor.")


def _use_on_bytes(code: Code, cls: Class) -> Node | None:
    uses = code.uses(cls) if cls.is_a(_COMPARATOR) else []
    return next((call for use in uses if called(call := code.call_taking(code.parent(use))) in _ON_BYTES), None)


def _makes_no_keys(code: Code, cls: Class) -> bool:
    """Whether Hadoop's own form for bytes would run, although no constructor asks for the keys that it needs."""
    own = [one for one in cls.lineage if one.unit]
    is_direct = all(one.name == _COMPARATOR for one in cls.lineage if not one.unit and one.is_a(_COMPARATOR))
    if not is_direct or any(len(method.parameters) > 2 for one in own for method in one.own_methods("compare")):
        return False
    calls = (arguments(call) for call in code.all("explicit_constructor_invocation") if code.class_at(call) in own)
    return all(len(given) < 2 or text(given[-1]) == "false" for given in calls)


def _is_of_objects(method: Method) -> bool:
    return key_of(method) == "compare(Object,Object)" and method.owner.is_a(_COMPARATOR)


def _is_safe(code: Code, cls: Class) -> bool:
    """Only Hadoop's own form for bytes would pass it by, and the old API does not use that to find groups."""
    counts = [len(one.parameters) for owner in cls.lineage if owner.unit for one in owner.own_methods("compare")]
    takers = {called(code.call_taking(code.parent(use))) for use in code.uses(cls)}
    return counts.count(2) == 1 and (len(counts) > 1 or takers == {"setOutputValueGroupingComparator"})
