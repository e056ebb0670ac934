"""Overrides that Hadoop would call and our API would not, or would call in place of another overload."""

from collections.abc import Iterator

from mrport.findings import Finding
from mrport.port.java.code import Code
from mrport.port.java.members import overridden
from mrport.port.java.model import Class, Method
from mrport.port.java.translate.library import key_of
from mrport.port.java.translate.library.hadoop.derived import HADOOP, Twin, has_method

# Their overloads mean one thing, or have Python names of their own.
_ALIKE = frozenset({"compare", "compareTo", "equals", "isSplitable", "write", "readFields", "close", "getLength"})
# Hadoop calls these only to move a split or to print an object, or never.
_OPTIONAL = frozenset({"write", "readFields", "getLocationInfo", "toString", "hashCode", "equals"})
_SETTINGS = tuple(f"{HADOOP}.{name}" for name in ("conf.Configuration", "mapreduce.Job", "fs.Path"))


def refusals(code: Code) -> Iterator[Finding]:
    for method in code.methods:
        bases = (one for one in overridden(method) if one.owner.name.startswith(HADOOP) and not one.owner.unit)
        base = next(bases, None)
        if base and method.node and (reason := _fault(method.owner, base)):
            yield code.finding(method.node, reason, "Override another method, or do without this one.")


def _fault(heir: Class, base: Method) -> str | None:
    twins = [twin for cls in heir.lineage if not cls.unit and base.owner in cls.lineage and (twin := Twin(cls)).exists]
    shown = f"{base.owner.simple_name}.{key_of(base)}"
    if not twins or base.name in _OPTIONAL or (heir.is_a(f"{HADOOP}.io.Closeable") and base.name == "close"):
        return None
    if key_of(base) == "compare(Object,Object)" and heir.is_a(f"{HADOOP}.io.WritableComparator"):
        return "Hadoop sorts by compare(WritableComparable,WritableComparable), not by this, and Python has only one."
    if heir.is_a(*_SETTINGS) or not any(has_method(twin, base) for twin in twins):
        return f"mrport's Hadoop API does not call {shown}, so this override would never run."
    rivals = {key_of(one) for cls in base.owner.lineage for one in cls.own_methods(base.name)}
    if len(rivals) > 1 and base.name not in _ALIKE and not heir.is_a(f"{HADOOP}.mapreduce.OutputCommitter"):
        return f"{shown} and its overloads are one method in Python, so this would replace them all."
    return None
