"""A JobConf becomes a Job where it sets one up, and a Configuration where it only carries settings."""

from collections import defaultdict

from tree_sitter import Node

from mrport.port.java.code import BLOCKS
from mrport.port.java.model import BOOLEAN, Class, Method, Type, Variable, is_a
from mrport.port.java.syntax import arguments, parts, text
from mrport.port.java.upgrade import api
from mrport.port.java.upgrade.editor import Piece, fill
from mrport.port.java.upgrade.flow import ELSEWHERE, Holder
from mrport.port.java.upgrade.work import Work

_CONFIGURATION = "org.apache.hadoop.conf.Configuration"
_NEW_JOB = """/** For a field's value, which may not throw. */
private static $Job #0($Configuration conf) {
\ttry {
\t\treturn $Job.getInstance(conf);
\t} catch ($IOException e) {
\t\tthrow new $UncheckedIOException(e);
\t}
}"""
_SET_UP = "private static $Job #0($Job job, $Class<?> cls) {\n\tjob.setJarByClass(cls);\n\treturn job;\n}"


def apply(work: Work) -> None:
    values = [node for node in work.flow.values if not work.is_dropped(node)]
    jobs = _holders_of_jobs(work, values)
    for site in work.flow.sites:
        if work.is_open(site) and site.type == "object_creation_expression":
            _create(work, site, site in jobs)
    for node in values:
        _convert(work, node, jobs)
    for name in filter(work.is_open, work.class_names):
        if isinstance(cls := work.symbol(name), Class) and cls.name == api.JOB_CONF:
            _retype(work, name, jobs)


def _taken(work: Work, site: Node) -> tuple[Type, ...]:
    method = work.method(site)
    return method.parameters if method else ()


def _only_copies(work: Work, site: Node) -> bool:
    """Any other JobConf has MapReduce's defaults, which a plain Configuration lacks until a Job has been made."""
    taken = _taken(work, site)
    return len(taken) == 1 and (taken[0] is BOOLEAN or is_a(taken[0], _CONFIGURATION))


def _holders_of_jobs(work: Work, values: list[Node]) -> set[Holder]:
    flow = work.flow
    feeders: dict[Holder, list[Holder]] = defaultdict(list)
    for source, target in [*((one, two) for one, targets in flow.forward.items() for two in targets), *flow.twins]:
        feeders[target].append(source)
    made = [site for site in flow.sites if site in work.after_creation or not _only_copies(work, site)]
    pending: list[Holder] = [ELSEWHERE, *made, *filter(None, map(flow.destination, made))]
    pending += [flow.holder(node) for node in values if work.wanted.get(work.whole(node)) == "Job"]
    pending += _overloaded(work)
    jobs: set[Holder] = set()
    while pending:
        if (holder := pending.pop()) not in jobs:
            jobs.add(holder)
            pending += feeders[holder]
    for holder in jobs:
        is_cast = isinstance(holder, Node) and holder.type == "cast_expression"
        place = holder.node if isinstance(holder, Variable) and holder in work.task_confs else None
        if place := holder if is_cast and isinstance(holder, Node) else place:
            reason = f"{work.quote(place)} is now only a Configuration, and it is used to set up a job."
            work.refuse(place, reason, "Set up a copy: new JobConf(conf).")
    return jobs


def _overloaded(work: Work) -> list[Variable]:
    """The parameters that must not become Configurations, because an overload takes one there already."""
    return [
        variable
        for method in work.methods
        if method not in work.reshaped
        for other in method.owner.own_methods(method.name)
        if len(other.parameters) == len(method.parameters)
        for variable, taken in zip(work.parameters(method), other.parameters, strict=True)
        if api.is_type(variable.type, "JobConf") and str(taken) == _CONFIGURATION
    ]


def _create(work: Work, site: Node, is_job: bool) -> None:
    given = list(zip(arguments(site), _taken(work, site), strict=True))
    if not is_job:
        work.rewrite(site, fill("new $Configuration(#0)", given[0][0]))
        return
    base: Piece = ""
    calls: list[Piece] = []
    for argument, kind in given:
        if kind is BOOLEAN or is_a(kind, _CONFIGURATION):
            base = fill("new $Configuration(#0)", argument) if kind is BOOLEAN else argument
        elif is_a(kind, "java.lang.Class"):
            calls.append(fill("setJarByClass(#0)", argument))
        else:
            path = fill("new $Path(#0)", argument) if is_a(kind, "java.lang.String") else argument
            calls.append(fill("getConfiguration().addResource(#0)", path))
    made, calls = fill("$Job.getInstance(#0)", base), calls + work.after_creation.get(site, [])
    if work.enclosing(site, *BLOCKS, "class_body", "lambda_expression") in work.all("class_body"):
        made = fill("#0(#1)", work.define("newJob", _NEW_JOB, site), base or fill("new $Configuration()"))
    else:
        work.throws(site, api.IO_EXCEPTION)
    statement, name = _naming_statement(work, site)
    if statement:
        for call in reversed(calls):
            work.editor.insert_after(statement, fill("#0.#1;", name, call), nearest=True)
    elif len(calls) == 1 and given and is_a(given[-1][1], "java.lang.Class"):
        made = fill("#0(#1, #2)", work.define("withJarOf", _SET_UP, site), made, given[-1][0])
    elif calls:
        work.refuse(
            site, "A Job takes more than one statement to make here.", "Assign the JobConf to a local variable."
        )
    work.rewrite(site, made)


def _naming_statement(work: Work, site: Node) -> tuple[Node | None, str]:
    """The statement that only gives a new JobConf to a variable, and the name of that."""
    parent = work.parent(site)
    statement = work.parent(parent)
    if work.flow.destination(site) is None:
        return None, ""
    if parent.type == "variable_declarator" and work.parent(statement).type in BLOCKS:
        return statement if statement.children_by_field_name("declarator")[-1] == parent else None, text(
            parts(parent)[0]
        )
    is_assigned = parent.type == "assignment_expression" and work.variable(parts(parent)[0])
    return (work.statement(parent), text(parts(parent)[0])) if is_assigned else (None, "")


def _convert(work: Work, node: Node, jobs: set[Holder]) -> None:
    whole, target = work.whole(node), work.flow.destination(node)
    parent = work.parent(whole)
    is_compared = parent.type == "binary_expression" and parent.children[1].type in ("==", "!=")
    wanted = work.wanted.get(whole) or ("Job" if target in jobs else "Configuration")
    if work.statement(whole) or (is_compared and "null" in map(text, parts(parent))):
        return
    if work.flow.holder(node) in jobs:
        if wanted == "Configuration":
            work.editor.wrap(node, "#0.getConfiguration()")
    elif wanted == "JobContext":
        if work.is_task_conf(node) and (context := work.context_at(node)):
            work.substitute(node, context.name)
        else:
            work.editor.wrap(node, "new $JobContextImpl(#0, null)")


def _retype(work: Work, name: Node, jobs: set[Holder]) -> None:
    parent = work.parent(name)
    holder: Holder = ELSEWHERE
    if parent.type in ("local_variable_declaration", "field_declaration", "formal_parameter", "method_declaration"):
        declared = work.symbol(parent.child_by_field_name("declarator") or parent)
        is_plain = isinstance(declared, Method) or (
            isinstance(declared, Variable) and api.is_type(declared.type, "JobConf")
        )
        holder = declared if is_plain and isinstance(declared, Method | Variable) else ELSEWHERE
    elif parent.type == "cast_expression":
        if parent not in work.flow.values:
            work.editor.replace(parent, parts(parent)[-1])
        holder = parent
    elif parent.type in ("instanceof_expression", "class_literal", "method_invocation", "field_access"):
        work.refuse(name, f"{work.quote(parent)} depends on the class JobConf itself.", "Port this part by hand.")
    work.substitute(name, api.named("Job" if holder in jobs else "Configuration"))
