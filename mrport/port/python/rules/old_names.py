"""Translated Java that could see the names of its output files keeps the old ones.

Its strings and paths go through so many of the runtime's helpers that following them would prove little.
"""

import re

import libcst as cst

from mrport.port.python.program import Program
from mrport.port.python.rules import file_names
from mrport.port.python.syntax import called_name, text_of

RENAME = '''def {name}(job: $Job) -> None:
\t"""This program may use the names of its output files, which were like part-00000."""
\tif (folder := $FileOutputFormat.get_output_path(job)) is None:
\t\treturn
\tfs = folder.get_file_system(job.get_configuration())
\tfor file in fs.list_status(folder) if fs.exists(folder) else []:
\t\tname = file.get_path().get_name()
\t\tif name.startswith(("part-m-", "part-r-")) and not fs.rename(file.get_path(), $Path(folder, "part" + name[6:])):
\t\t\traise $IOException(f"Could not rename {{file.get_path()}}")'''

_PIECE = re.compile(r"(?<![A-Za-z ])part(?![A-Za-z ])|-0000")
_LISTING = {*file_names.LISTING, "list_located_status", "list_status_iterator", "new_directory_stream", "list"}
_STARTING = ("run_job", "submit_job", "wait_for_completion", "submit")
_TESTS = ("startswith", "starts_with")
_REPEATING = (cst.For, cst.While, cst.Lambda, cst.ListComp, cst.GeneratorExp)


def apply(program: Program) -> None:
    if not program.is_translated or not any(job.setters("set_output_path") for job in program.jobs.values()):
        return
    texts = [text for text in program.texts() if _PIECE.search(text.value) and not _is_prose(program, text)]
    learnt = _listings(program) + ([] if _runs_one_job(program) else _input_files(program))
    if not texts and not learnt:
        return
    if _can_rename(program):
        program.keeps_part_names = True
        reason = "This may use the name of a file that a job wrote, so each job's parts keep their old names."
        program.note([*texts, *learnt][0], reason)
    elif learnt and (name := next(filter(lambda call: _uses_name(program, call), program.all(cst.Call)), None)):
        reason = "This may be the name of a file that a job wrote, and part-00000 is now part-r-00000."
        program.refuse(name, reason, "Run each job with JobClient.runJob, after which its files can be renamed.")


def _is_prose(program: Program, text: cst.CSTNode) -> bool:
    return isinstance(program.parent(text), cst.Expr)


def _calls(program: Program, *names: str) -> list[cst.Call]:
    return [call for source in program.sources for call in source.all(cst.Call) if called_name(call) in names]


def _listings(program: Program) -> list[cst.CSTNode]:
    return [call for call in _calls(program, *_LISTING) if isinstance(call.func, cst.Attribute)]


def _input_files(program: Program) -> list[cst.CSTNode]:
    """Where a task may learn which file it reads."""
    keys = [each.node for each in program.settings if each.key.endswith("map.input.file")]
    readers = [cls for kind in ("InputFormat", "RecordReader") for cls in program.hierarchy.kinds_of(kind)]
    return [*keys, *_calls(program, "get_input_split"), *readers]


def _runs_one_job(program: Program) -> bool:
    starts = _calls(program, *_STARTING)
    tools = list(program.calls_of("ToolRunner", "run"))
    return len(starts) == 1 and len(tools) <= 1 and all(_runs_once(program, call, set()) for call in starts + tools)


def _runs_once(program: Program, call: cst.Call, seen: set[cst.Call]) -> bool:
    source = program.source(call)
    if call in seen or any(isinstance(outer, _REPEATING) for outer in source.ancestors(call)):
        return False
    function = source.enclosing(call, cst.FunctionDef)
    callers = program.flow.callers.get(function, {}) if function else {}
    return len(callers) <= 1 and all(_runs_once(program, each, seen | {call}) for each in callers)


def _can_rename(program: Program) -> bool:
    """Each job must be over when its call returns, and none may have asked for a name like part-r-00000 itself."""
    is_in_background = _calls(program, "submit_job", "add_job", "add_jobs", "add_job_collection")
    namers = _calls(program, "get_unique_name", "get_path_for_custom_file")
    writes_files = program.hierarchy.kinds_of("OutputFormat") or _calls(program, "get_work_output_path")
    if writes_files and any(re.search("part-[mr]", text.value) for text in program.texts()):
        return False
    return not is_in_background and all(text_of(call.args[-1].value) not in (None, "part") for call in namers)


def _uses_name(program: Program, call: cst.Call) -> bool:
    """Whether it takes the last piece of a path, for more than a test of how that starts."""
    if called_name(call) not in ("get_name", "last_index_of", "rfind"):
        return False
    if called_name(getattr(call.func, "value", None)) == "get_parent":
        return False
    uses = program.uses.of(call)
    return any(called_name(taker) not in _TESTS for taker in program.uses.takers(uses).difference(uses))
