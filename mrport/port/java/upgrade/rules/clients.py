"""A JobClient that only submits jobs goes, since a Job submits itself. One that asks about the cluster is a Cluster."""

from tree_sitter import Node

from mrport.port.java.code import called, receiver
from mrport.port.java.model import CONSTRUCTOR, Variable
from mrport.port.java.syntax import arguments, walk
from mrport.port.java.upgrade import api
from mrport.port.java.upgrade.editor import fill, operand
from mrport.port.java.upgrade.work import Work

_CLIENT = f"{api.OLD}.JobClient"
_IDLE = ("setConf", "init", "close")


def apply(work: Work) -> None:
    for call in work.calls_of(_CLIENT, "monitorAndPrintJob"):
        conf, running = arguments(call)
        work.rewrite(call, fill("#0.monitorAndPrintJob()", operand(running)))
        work.drop(receiver(call), conf)
    for call in filter(work.is_open, work.calls_of(_CLIENT, CONSTRUCTOR)):
        variable = work.destination(call)
        if isinstance(variable, Variable) and (statements := _idle_statements(work, variable, call)):
            for statement in statements:
                work.remove(statement)
        elif arguments(call):
            work.rewrite(call, fill("new $Cluster(#0)", *arguments(call)))
        else:
            work.refuse(call, "A Cluster, which replaces this JobClient, needs its configuration.", "Pass it here.")


def _idle_statements(work: Work, client: Variable, made: Node) -> list[Node]:
    """Its declaration and its uses, if nothing is left for it to do."""
    declaration = work.parent(work.parent(made))
    calls = [work.call_on(use) for use in work.uses(client) if not work.is_dropped(use)]
    statements = [work.statement(call) if call and called(call) in _IDLE else None for call in calls]
    has_effects = any(
        next(walk(one, "method_invocation"), None) and called(one) != "getConf"
        for call in (made, *calls)
        if call
        for one in arguments(call)
    )
    is_alone = (
        declaration.type == "local_variable_declaration" and len(declaration.children_by_field_name("declarator")) == 1
    )
    return [declaration, *filter(None, statements)] if is_alone and all(statements) and not has_effects else []
