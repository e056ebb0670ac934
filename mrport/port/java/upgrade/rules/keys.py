"""The reducer's key. In the old API it stays the first of its group, and changing it changes the group."""

from tree_sitter import Node

from mrport.port.java.code import body_of
from mrport.port.java.model import Class, Method, Variable, is_a
from mrport.port.java.syntax import arguments, field
from mrport.port.java.tracing.tasks import Part
from mrport.port.java.upgrade import api, tasks
from mrport.port.java.upgrade.editor import fill
from mrport.port.java.upgrade.effects import changers, keepers
from mrport.port.java.upgrade.flow import Job
from mrport.port.java.upgrade.rules.grouping import COMPARATOR_SETTERS, registered
from mrport.port.java.upgrade.work import Work

_WHY = "// The new API changes the key as it reads a group's values."
_FIRST_KEY = f"""@Override
public void reduce(#0 key, $Iterable<#1> values, Context context) throws $IOException, $InterruptedException {{
\t{_WHY}
\tsuper.reduce((#0) $WritableUtils.clone(($Writable) key, context.getConfiguration()), values, context);
}}"""
_SUBCLASS = '@SuppressWarnings("unchecked")\npublic static class #0<K, V> extends #1 {\n\t#2\n}'
_BUILT_IN = {
    "lib.IdentityReducer": ("Reducer", "$Reducer<K, V, K, V>", "V"),
    "lib.LongSumReducer": ("LongSumReducer", "$LongSumReducer<K>", "$LongWritable"),
}
_SETTERS = ("setReducerClass", "setCombinerClass", "setReducer")


def apply(work: Work) -> None:
    steady, moving = set[Class | None](), set[Class | None]()
    for job in work.flow.jobs:
        literals = [one for call in job.setters(*_SETTERS) for one in work.sources(_naming(call))]
        if _key_moves(work, job):
            moving.update(map(work.named_class, literals))
            _steady_built_ins(work, job, literals)
        else:
            steady.update(map(work.named_class, literals))
    for method, hook in work.reshaped.items():
        if hook.name == "reduce" and (body := body_of(method)):
            heirs = {cls for cls in work.classes if method.owner in cls.lineage}
            # One that no job here names may be run by any.
            if heirs & moving or (not heirs & steady and (moving or not steady)):
                _copy_key(work, method, body)
            _check_uses(work, method)


def _naming(call: Node) -> Node:
    return arguments(call)[len(arguments(call)) > 1]


def _key_moves(work: Work, job: Job) -> bool:
    """Whether keys that differ may share a group."""
    if set(work.flow.reducer_counts(job)) == {0}:
        return False
    keys = work.flow.key_classes(job)
    return bool(job.setters(*COMPARATOR_SETTERS)) or any(not key or key.unit or registered(work, key) for key in keys)


def _steady_built_ins(work: Work, job: Job, literals: list[Node]) -> None:
    """A reducer of Hadoop's own, even the default one, needs a subclass to copy the key in."""
    for literal in filter(work.is_open, literals):
        cls = work.named_class(literal)
        if api.short(cls) in _BUILT_IN:
            work.substitute(literal, f"{_subclass(work, api.short(cls), literal)}.class")
        elif api.is_a(cls, "Reducer") and not tasks.definitions(cls, "reduce"):
            reason = "Under this job's keys the reducer must copy its key, and it has no reduce of its own."
            work.refuse(literal, reason, "Give it one that calls super.reduce.")
    is_unset = job.site in work.flow.sites and not work.flow.always_sets(job, "setReducerClass", "setReducer")
    if is_unset and job.site not in work.after_creation:
        name = _subclass(work, "lib.IdentityReducer", job.site)
        work.after_creation[job.site] = [fill("setReducerClass(#0.class)", name)]


def _subclass(work: Work, old: str, user: Node) -> str:
    name, base, value = _BUILT_IN[old]
    return work.define(f"FirstKey{name}", _SUBCLASS, user, fill(base), fill(_FIRST_KEY, "K", fill(value)))


def _copy_key(work: Work, method: Method, body: Node) -> None:
    key, values = work.parameters(method)[:2]
    if not work.uses(key) or not work.uses(values):
        return
    assert key.node and method.node
    written, context = field(key.node, "type"), work.contexts[method].name
    is_writable = is_a(key.type, "org.apache.hadoop.io.Writable")
    copy = "$WritableUtils.clone(#0, #1.getConfiguration())"
    copy = copy if is_writable else "(#2) " + copy.replace("#0", "($Writable) #0")
    if _must_not_change(work, method, key):
        given = work.fresh_name("currentKey", method.node)
        work.editor.replace(field(key.node, "name"), given)
        work.editor.begin(body, fill(f"{_WHY}\nfinal #2 #3 = {copy};", given, context, written, key.name))
    else:
        work.editor.begin(body, fill(f"{_WHY}\n#0 = {copy};", key.name, context, written))


def _must_not_change(work: Work, method: Method, key: Variable) -> bool:
    around = (work.enclosing(use, "lambda_expression", "method_declaration", "class_body") for use in work.uses(key))
    return "final" in key.modifiers or any(node != method.node for node in around)


def _check_uses(work: Work, method: Method) -> None:
    end = work.drained.get(method)
    for place in changers(work, method, Part.KEY):
        if end is None or place.start_byte < end.end_byte:
            reason = "This changes the key while values may be unread, which regroups them in the old API only."
            work.refuse(place, reason, "Change a copy: WritableUtils.clone(key, conf).")
    for place in keepers(work, method, Part.KEY):
        reason = (
            f"{work.quote(place)} keeps the key without copying it. The old API takes turns with two key objects "
            "and the new one has one, so what is kept would differ."
        )
        work.refuse(place, reason, "Keep a copy: WritableUtils.clone(key, conf).")
