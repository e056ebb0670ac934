"""WritableComparator has two methods for objects, which Hadoop calls at different times. In Python they are one."""

from collections.abc import Iterator

from mrport.findings import Finding
from mrport.port.java.code import Code, called
from mrport.port.java.model import Class, Method
from mrport.port.java.translate.library import key_of
from mrport.port.java.translate.library.hadoop.derived import HADOOP


def refusals(code: Code) -> Iterator[Finding]:
    for method in code.methods:
        if method.node and _is_of_objects(method) and not _is_safe(code, method.owner):
            reason = "An override of WritableComparator.compare(Object,Object) cannot be translated."
            yield code.finding(
                method.node, reason, "Hadoop does not sort by it: override the form for WritableComparables."
            )


def _is_of_objects(method: Method) -> bool:
    return key_of(method) == "compare(Object,Object)" and method.owner.is_a(f"{HADOOP}.io.WritableComparator")


def _is_safe(code: Code, cls: Class) -> bool:
    """Only Hadoop's own form for bytes would pass it by, and the old API does not use that to find groups."""
    counts = [len(one.parameters) for owner in cls.lineage if owner.unit for one in owner.own_methods("compare")]
    takers = {called(code.call_taking(code.parent(use))) for use in code.uses(cls)}
    return counts.count(2) == 1 and (len(counts) > 1 or takers == {"setOutputValueGroupingComparator"})
