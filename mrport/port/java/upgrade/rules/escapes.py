"""Whatever goes where it cannot be followed: classes that are named at run time, and code that is not in the source."""

from tree_sitter import Node

from mrport.port.java.code import CALLS, receiver
from mrport.port.java.model import Declared, Method, Unknown
from mrport.port.java.syntax import arguments, child, parts
from mrport.port.java.upgrade import api
from mrport.port.java.upgrade.flow import MOST_JOBS, NAMING
from mrport.port.java.upgrade.work import Work


def apply(work: Work) -> None:
    for unit in work.units:
        if api.is_old_name(unit.package) and (declared := child(unit.root, "package_declaration")):
            work.refuse(declared, "This file is in the old API's own package.", "Move it to a package of your own.")
    if len(work.flow.jobs) >= MOST_JOBS:
        reason = f"The program may set up {MOST_JOBS:,} different jobs or more, which is too many to follow."
        work.refuse(work.flow.jobs[0].site, reason, "Port one driver at a time, with --main.")
    for role in NAMING:
        for source in work.flow.literals(role):
            cls = work.named_class(source)
            if not (cls and cls.is_complete) and not api.member(work.method(source)):
                reason = f"The {role} that {work.quote(source)} gives is not in the source, so it stays an old one."
                work.refuse(source, reason, "Name a class whose source is being ported, as in MyClass.class.")
    for call in filter(work.is_open, work.all(*CALLS)):
        method, owner = work.method(call), receiver(call)
        if method is None:
            if odd := next((one for one in [*filter(None, [owner]), *arguments(call)] if _is_old(work, one)), None):
                reason = f"{work.quote(odd)} is of the old API, and this call is to code that is not in the source."
                work.refuse(call, reason, "Port that code with it, or pass it only a Configuration.")
        elif method.node is None and _needs_old_api(method):
            work.refuse(call, f"{method.owner.simple_name}.{method.name} needs the old API.", "Port it by hand.")
    for node in filter(work.is_open, work.all("lambda_expression", "method_reference")):
        if api.mentions_old(given := work.type(node)) and isinstance(given, Declared) and api.is_old(given.cls):
            reason = f"This is a {given.cls.simple_name} of its own, which the new API cannot use."
            work.refuse(node, reason, "Use a callback of your own type.")
    for node in filter(work.is_open, work.all("type_identifier", "scoped_type_identifier", "identifier")):
        given = work.type(node)
        if isinstance(given, Unknown) and api.mentions_old(given) and not work.enclosing(node, "import_declaration"):
            work.refuse(node, f"{given.name} is not part of the old API that can be ported.", "Port this part by hand.")


def _needs_old_api(method: Method) -> bool:
    """For a method of a library that is not of the old API, and so is left as it is called."""
    types = (*method.parameters, method.result)
    takes_conf = any(api.is_type(one, "JobConf") for one in types)
    return any(map(api.mentions_old, types)) and (takes_conf or not api.same_method(method))


def _is_old(work: Work, node: Node) -> bool:
    cls = work.class_of(parts(node)[0] if node.type == "class_literal" else node)
    return (
        cls is not None
        and any(map(api.is_old, cls.lineage))
        and (node.type != "class_literal" or not _is_logged(work, node))
    )


def _is_logged(work: Work, literal: Node) -> bool:
    call = work.call_taking(literal)
    return call is not None and (call.child_by_field_name("name") or call).text in (b"getLog", b"getLogger")
