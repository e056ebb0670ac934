"""Under MultipleInputs the old API made a mapper at its first record, so one with no records was never closed."""

from mrport.port.java.code import body_of
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import Method
from mrport.port.java.syntax import arguments, field, parts, text, unwrapped
from mrport.port.java.upgrade import api, tasks
from mrport.port.java.upgrade.editor import fill
from mrport.port.java.upgrade.work import Work

_RUN = """/** Under MultipleInputs the old API ran no hook for a split with no records. */
@Override
public void run(Context context) throws $IOException, $InterruptedException {
\tif (context.nextKeyValue()) {
\t\tsetup(context);
\t\ttry {
\t\t\tdo {
\t\t\t\tmap(context.getCurrentKey(), context.getCurrentValue(), context);
\t\t\t} while (context.nextKeyValue());
\t\t} finally {
\t\t\tcleanup(context);
\t\t}
\t}
}"""


def apply(work: Work) -> None:
    routes = [
        one for call in work.calls_of(f"{api.OLD}.lib.MultipleInputs", "addInputPath") for one in arguments(call)[3:]
    ]
    others = [one for one in work.flow.namings("Mapper") if one not in routes]
    direct = {work.named_class(source) for one in others for source in work.sources(one)}
    for cls in dict.fromkeys(work.named_class(source) for one in routes for source in work.sources(one)):
        is_guarded = all(_is_guarded(work, close) for close in tasks.definitions(cls, "close"))
        if isinstance(cls, SourceClass) and cls.body and not is_guarded:
            if work.families[cls].is_hosted or any(one and cls in one.lineage for one in direct):
                reason = "This class's close ran in idle tasks, except under MultipleInputs."
                work.refuse(cls.node, reason, "Put all of close under a test that the saved collector is not null.")
            else:
                work.editor.add_member(cls.body, fill(_RUN))


def _is_guarded(work: Work, close: Method) -> bool:
    """Whether it only does something if it has a collector or a reporter, which only a record brings."""
    for statement in parts(body_of(close)):
        if statement.type != "if_statement" or statement.child_by_field_name("alternative"):
            return False
        test = unwrapped(field(statement, "condition"))
        is_null_test = [text(one) for one in test.children[1:]] == ["!=", "null"]
        if not is_null_test or api.short(work.class_of(test.children[0])) not in ("OutputCollector", "Reporter"):
            return False
    return True
