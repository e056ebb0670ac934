"""Configuration keys, and counters, that the two APIs treat differently. Most old keys are aliases, and can stay."""

import re

from tree_sitter import Node

from mrcore import settings
from mrcore.conf.keys import RENAMED
from mrcore.formats.inputs import SPLIT_MAXSIZE
from mrcore.formats.text import MAX_LINE_LENGTH
from mrport.findings import Finding
from mrport.names import KEYS
from mrport.port.java.code import called
from mrport.port.java.model import Variable
from mrport.port.java.syntax import arguments, text
from mrport.port.java.upgrade import api, tasks
from mrport.port.java.upgrade.work import Work

_BASE_NAME = "mapreduce.output.basename"
_CONSTANTS = {SPLIT_MAXSIZE: "SPLIT_MAXSIZE", MAX_LINE_LENGTH: "MAX_LINE_LENGTH"}
_BY_SETTER = {settings.SORT_COMPARATOR, settings.GROUPING_COMPARATOR, settings.COMBINER_COMPARATOR, *KEYS}
_BY_SETTER |= {settings.MAP_OUTPUT_KEY, settings.OUTPUT_KEY}
_OLD_TEXT = re.compile(
    r"org\.apache\.hadoop\.mapred\.(?!(Task|JobInProgress)\$Counter)(\w+\.)*[A-Z]|\$\{(mapreduce\.)?map\.input\."
    r"|mapred\.(mapper|reducer)\.new-api|mapred\.(join\.define|outputformat\.numOf|output\.committer)"
    r"|^mo\.(named|counters)|mapred\.skip\.|mapreduce\.(map|reduce)\.skip\.max"
)
_COUNTED = ("REDUCE_INPUT_RECORDS", "COMBINE_INPUT_RECORDS")


def apply(work: Work) -> None:
    by_setter = re.compile(
        rf"(?<![\w.])({'|'.join(re.escape(one) for key in _BY_SETTER for one in _spellings(key))})\b"
    )
    for node in filter(work.is_open, work.all("string_literal")):
        words = text(node)[1:-1]
        if _OLD_TEXT.search(words) and " " not in words:
            work.refuse(node, f"{work.quote(node)} means something only to the old API.", "Say it in code instead.")
        elif (found := by_setter.search(words)) and " " not in words:
            work.refuse(node, _named_by_key(found[0]), "Call the JobConf's setter instead.")
    for path, words in work.resources.items():
        if found := by_setter.search(words):
            line = words.count("\n", 0, found.start()) + 1
            work.findings.append(Finding(path, line, _named_by_key(found[0]), "Call the JobConf's setter instead."))
    for key in (SPLIT_MAXSIZE, _BASE_NAME):
        _keep_ignored(work, key)
    _check_long_lines(work)
    _check_counters(work)
    _check_late_settings(work)
    for call in work.calls_of(api.JOB_CONF, "setNumMapTasks"):
        reason = "The new API ignores this hint. So did the old one on the local runner, but not on a cluster."
        work.note(call, reason, "For more map tasks there, call FileInputFormat.setMaxInputSplitSize.")


def _named_by_key(key: str) -> str:
    return f"{key} names a class by a key, so the port cannot check what the new API would do with it."


def _spellings(key: str) -> list[str]:
    return [key, *(old for old, new in RENAMED.items() if new == key)]


def mentions(work: Work, key: str) -> list[Node]:
    """Where the program names a key. If one of its XML files does, that is everywhere a job is made."""
    spellings = _spellings(key)
    found = [node for node in work.all("string_literal") if any(one in text(node) for one in spellings)]
    found += [node for node in work.all("field_access") if text(node).endswith(f".{_CONSTANTS.get(key)}")]
    is_in_file = any(one in words for one in spellings for words in work.resources.values())
    return found + (work.flow.sites if is_in_file else [])


def _keep_ignored(work: Work, key: str) -> None:
    """The old API ignored it, and the new one would change splits or file names by it."""
    places = mentions(work, key)
    formats = [work.flow.classes(job, "setInputFormat") for job in work.flow.jobs if job.setters("runJob", "submitJob")]
    combining = [any(api.is_a(one, "lib.CombineFileInputFormat") for one in found) for found in formats]
    if key == SPLIT_MAXSIZE and combining and all(combining):
        return  # CombineFileInputFormat always obeyed it.
    for node in places:
        call = work.call_taking(node)
        statement = work.statement(call) if call and called(call).startswith("set") else None
        if (key == SPLIT_MAXSIZE and any(combining)) or any(_is_read(work, one) for one in places):
            work.refuse(node, f"The new API obeys {key}, which the old one ignored here.", "Use a key of your own.")
        elif call and statement and all(work.resolved(one).type.endswith("_literal") for one in arguments(call)[1:]):
            remark = f"Dropped {key}, which the old API ignored."
            work.substitute(statement, f"// {remark}" if work.fills_line(statement) else f"{{ /* {remark} */ }}")
        elif (line := f'job.getConfiguration().unset("{key}"); // The old API ignored it.') not in work.before_submit:
            work.before_submit.append(line)


def _is_read(work: Work, node: Node) -> bool:
    variable = work.destination(node) if work.parent(node).type == "variable_declarator" else None
    return any(called(work.call_taking(use)).startswith("get") for use in (node, *work.uses(variable)))


def _check_long_lines(work: Work) -> None:
    if (places := mentions(work, MAX_LINE_LENGTH)) and _uses_offsets(work):
        reason = "After a line that is skipped as too long, the new API gives that line's offset as the next one's key."
        work.refuse(places[0], reason, "Drop the limit and skip long lines in the mapper, or do not use the offset.")


def _uses_offsets(work: Work) -> bool:
    if any(api.is_a(cls, "RecordReader", "MapRunnable") for cls in work.classes):
        return True
    for job in work.flow.jobs:
        if set(map(api.short, work.flow.classes(job, "setInputFormat"))) != {"KeyValueTextInputFormat"}:
            maps = [tasks.definitions(cls, "map") for cls in work.flow.classes(job, "setMapperClass")]
            if not maps or not all(maps) or any(work.uses(work.parameters(found[0])[0]) for found in maps):
                return True
    return False


def _check_counters(work: Work) -> None:
    if all(method in work.drained for method, hook in work.reshaped.items() if hook.name == "reduce"):
        return
    for node in work.all("identifier", "string_fragment"):
        if text(node) in _COUNTED and not work.enclosing(node, "import_declaration"):
            reason = "The old API counted the values that a reducer read; the new one counts them all, even unread."
            work.refuse(node, reason, "Count them with a counter of your own.")


def _check_late_settings(work: Work) -> None:
    """The old API configures a task before it makes the task's writer and partitioner, and the new one after."""
    hooks = [method for method, hook in work.reshaped.items() if hook.name == "setup"]
    reached = work.flow.reach(work.parameters(method)[0] for method in hooks)
    has_readers = any(api.is_a(cls, "OutputFormat", "Partitioner") for cls in work.classes)
    for variable in (one for one in reached if isinstance(one, Variable)):
        for call in filter(None, map(work.call_on, work.uses(variable))):
            key = work.string(arguments(call)[0]) if arguments(call) else None
            is_setter = called(call).startswith(("set", "unset")) and not api.member(work.method(call))
            if is_setter and (has_readers or key is None or key.startswith("mapred")):
                reason = "The new API makes a task's writer and partitioner before setup, so this would come too late."
                work.refuse(call, reason, "Set it in the driver.")
