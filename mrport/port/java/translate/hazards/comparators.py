"""WritableComparator has two methods for objects, which Hadoop calls at different times. In Python they are one."""

from collections.abc import Iterator

from mrport.findings import Finding
from mrport.port.java.code import Code, called
from mrport.port.java.model import Class, Method
from mrport.port.java.translate.library import key_of
from mrport.port.java.translate.library.hadoop.derived import HADOOP


def refusals(code: Code) -> Iterator[Finding]:
    for method in code.methods:
        if method.node and _is_of_objects(method) and not _only_groups(code, method.owner):
            reason = "Hadoop sorts by compare(WritableComparable, WritableComparable), and Python has only one compare."
            yield code.finding(method.node, reason, "Declare the parameters as WritableComparable.")


def _is_of_objects(method: Method) -> bool:
    return key_of(method) == "compare(Object,Object)" and method.owner.is_a(f"{HADOOP}.io.WritableComparator")


def _only_groups(code: Code, cls: Class) -> bool:
    """The old API finds groups by the form for Objects."""
    uses = [code.call_taking(code.parent(use)) for use in code.uses(cls)]
    return len(cls.own_methods("compare")) == 1 and set(map(called, uses)) == {"setOutputValueGroupingComparator"}
