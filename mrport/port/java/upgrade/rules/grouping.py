"""Where a group ends. The old API asks a comparator's object method, and compares with the group's first key.

The new one asks its byte method, and compares neighbours. Where that could matter, a class is added that groups in
the old way.
"""

from tree_sitter import Node

from mrcore import settings
from mrport.port.java.code import called
from mrport.port.java.members import overridden
from mrport.port.java.model import CONSTRUCTOR, Class, Method
from mrport.port.java.syntax import arguments, text, walk
from mrport.port.java.upgrade import api
from mrport.port.java.upgrade.editor import Piece, fill, joined
from mrport.port.java.upgrade.flow import Job, job_of
from mrport.port.java.upgrade.transitivity import doubtful_step
from mrport.port.java.upgrade.work import Work

_GROUPING, _COMBINER_GROUPING = "setOutputValueGroupingComparator", "setCombinerKeyGroupingComparator"
_SORTING = ("setOutputKeyComparatorClass", "setKeyFieldComparatorOptions")
COMPARATOR_SETTERS = (_GROUPING, _COMBINER_GROUPING, *_SORTING)
_NEW_SETTERS = {
    _GROUPING: ("setGroupingComparatorClass", settings.GROUPING_COMPARATOR),
    _COMBINER_GROUPING: ("setCombinerKeyGroupingComparatorClass", settings.COMBINER_COMPARATOR),
}
_PLAIN = "org.apache.hadoop.io.WritableComparator"

_CLASS = """/** Groups keys as the old API did: #1. */
@SuppressWarnings({"rawtypes", "unchecked"})
public static class #0 extends $WritableComparator {
\t#2
}"""
_CONSTRUCTOR = "public #0() {\n\tsuper(#1.class, true);\n}"
_INNER = """@Override
public void setConf($Configuration conf) {
\tsuper.setConf(conf);
\tcomparator = $ReflectionUtils.newInstance(#0.class, conf);
}"""
_COMPARE = "@Override\npublic int compare($WritableComparable a, $WritableComparable b) {\n\t#0\n}"
_WITH_FIRST = """if (first == null) {
\tfirst = $WritableUtils.clone(a, getConf());
}
int order = #0;
if (order != 0) {
\tfirst = null;
}
return order;"""


def apply(work: Work) -> None:
    done: set[tuple[Node, str]] = set()
    for job in work.flow.jobs:
        if set(work.flow.reducer_counts(job)) != {0}:
            for role in [_GROUPING] + [_COMBINER_GROUPING] * bool(job.setters("setCombinerClass")):
                for call in _deciders(work, job, role):
                    if (call, role) not in done:
                        done.add((call, role))
                        _keep_groups(work, job, role, call)


def registered(work: Work, key: Class) -> list[Class | None]:
    """The comparators that `WritableComparator.define` may give a key class."""
    defined = [arguments(call) for call in work.calls_of(_PLAIN, "define")]
    return [
        work.class_of(source)
        for named, comparator in defined
        if key in map(work.named_class, work.sources(named))
        for source in work.sources(comparator)
    ]


def _deciders(work: Work, job: Job, role: str) -> list[Node]:
    """The setters that may decide where a job's groups end, from the one with the most say."""
    found: list[Node] = []
    for calls in job.setters(role), job.setters(*_SORTING), work.flow.key_setters(job):
        found += work.flow.not_overruled(calls, found)
    return found


def _keep_groups(work: Work, job: Job, role: str, call: Node) -> None:
    keys = _keys(work, job, call)
    comparators = _comparators(work, call, keys)
    if None in comparators:
        reason = "It is not known which comparator this is, and the two APIs group by different methods of one."
        work.refuse(call, reason, "Name its class here.")
        return
    known = [one for one in comparators if one]
    methods = [method for one in known for method in _object_methods(one)]
    if not methods or any(called(node) == "compare" for one in methods if one.node for node in walk(one.node)):
        methods += [method for key in keys if key for method in _own(key, "compareTo", 1)]
    doubt = next(filter(None, (doubtful_step(work, method) for method in methods)), None)
    if not doubt and all(_is_one_method(one, called(call) == role) for one in known):
        return
    if doubt and role == _COMBINER_GROUPING:
        reason = (
            f"{work.quote(doubt)} may make a equal to b, and b to c, but not a to c. The old API compares with a "
            "group's first key and the new one with the last, so the combiner's groups could differ."
        )
        work.refuse(doubt, reason, "Compare something worked out from each key alone, or drop the combiner.")
    elif len(keys) == 1 and keys[0] and len(known) < 2 and _has_the_say(work, job, role, call):
        _set(work, job, role, call, _define(work, call, keys[0], next(iter(known), None), bool(doubt)))
    else:
        reason = "The new API may group this job's keys otherwise, and it is not clear which class decides the groups."
        work.refuse(call, reason, "Name one key class and one grouping comparator, side by side.")


def _has_the_say(work: Work, job: Job, role: str, call: Node) -> bool:
    """Whether a grouping that is set here cannot outlast another sort order or key class."""
    others = [one for one in _deciders(work, job, role) if one != call and called(one) != role]
    if called(call) in _SORTING:
        others = [one for one in others if called(one) in _SORTING]
    return called(call) == role or bool(not others and work.statement(call) and work.variable(job_of(call)))


def _set(work: Work, job: Job, role: str, call: Node, name: str) -> None:
    setter, key = _NEW_SETTERS[role]
    if called(call) == role:
        work.substitute(arguments(call)[0], f"{name}.class")
    elif statement := work.statement(call):
        line = f"#0.{setter}(#1.class);"
        line = f'if (#0.getConfiguration().get("{key}") == null) {{\n\t{line}\n}}' if job.setters(role) else line
        work.editor.insert_after(statement, fill(line, text(job_of(call)), name))


def _keys(work: Work, job: Job, call: Node) -> list[Class | None]:
    setters = work.flow.key_setters(job)
    if call in setters or (beside := [one for one in setters if work.flow.goes_with(one, call)]):
        job = Job(job.site, (call,) if call in setters else tuple(beside))
    return work.flow.key_classes(job)


def _comparators(work: Work, call: Node, keys: list[Class | None]) -> list[Class | None]:
    if called(call) == "setKeyFieldComparatorOptions":
        return [api.named("KeyFieldBasedComparator")]
    if called(call) in COMPARATOR_SETTERS:
        found = [work.named_class(source) for source in work.sources(arguments(call)[0])]
    else:
        found = [one for key in keys if key for one in registered(work, key)]
    return [one if one and one.is_complete else None for one in found]


def _own(cls: Class, name: str, count: int) -> list[Method]:
    owners = (owner for owner in cls.lineage if owner.unit)
    return [
        one for owner in owners for one in owner.own_methods(name) if len(one.parameters) == count and overridden(one)
    ]


def _object_methods(comparator: Class) -> list[Method]:
    return _own(comparator, "compare", 2)


def _is_one_method(comparator: Class, only_groups: bool) -> bool:
    """Whether its byte method does what its object method does."""
    if comparator.unit is None:
        return comparator.simple_name != "KeyFieldBasedComparator"
    library = next(owner for owner in comparator.lineage if owner.unit is None)
    takes_objects = any(str(one.parameters[0]) == "java.lang.Object" for one in _object_methods(comparator))
    if library.name != _PLAIN or takes_objects or _own(comparator, "compare", 6):
        return False
    # Unless it asks for instances, its byte method fails, which only a sort would have shown.
    made = [
        one.node for owner in comparator.lineage if owner.unit for one in owner.own_methods(CONSTRUCTOR) if one.node
    ]
    return not only_groups or any(next(walk(node, "true"), None) for node in made)


def _define(work: Work, call: Node, key: Class, comparator: Class | None, with_first: bool) -> str:
    inner = comparator if comparator and _object_methods(comparator) else None
    order = "comparator.compare(#0, b)" if inner else "#0.compareTo(b)"
    body = fill(_WITH_FIRST, fill(order, "first")) if with_first else fill(f"return {order};", "a")
    way = f"by {inner.simple_name}'s object method" if inner else "by compareTo"
    way += ", against the group's first key" if with_first else ", whatever a byte method says"
    wanted = f"{(inner or key).simple_name}Groups" + "FromFirst" * with_first
    names: list[str] = []
    fields: list[Piece] = [fill("private $RawComparator comparator;")] * bool(inner)
    fields += [fill("private $WritableComparable first;")] * with_first
    members: list[Piece] = [joined("\n", fields)] if fields else []
    members += [
        fill(_CONSTRUCTOR, lambda: names[0], key),
        *([fill(_INNER, inner)] if inner else []),
        fill(_COMPARE, body),
    ]
    names.append(work.define(wanted, _CLASS, call, way, joined("\n\n", members)))
    return names[0]
