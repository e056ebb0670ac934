"""Names of output files that code learns as it runs, from a listing or from its split. They are two letters longer."""

import re

import libcst as cst

from mrcore.conf.keys import RENAMED
from mrport.port.python import outputs
from mrport.port.python.comparators import class_of
from mrport.port.python.jobs import Job
from mrport.port.python.origins import alternatives
from mrport.port.python.program import Program
from mrport.port.python.syntax import called_name, find, text_of

LISTING = (
    "listdir",
    "scandir",
    "walk",
    "glob",
    "iglob",
    "rglob",
    "iterdir",
    "list_status",
    "glob_status",
    "list_files",
)
_COUNTING = re.compile(r"""(\[[4-9] ?:[^]]*\]|\[len\(["']part.*|\.(split|partition)\(["']-["'][^)]*\))$""")
RECORDING = ("Text", "collect", "incr_counter", "get_counter")
_NAMING = ("get_name", "basename", "split", "rsplit", "rpartition")


def apply(program: Program) -> None:
    if program.keeps_part_names:
        return
    for listing in listings(program):
        names = program.uses.of(listing)
        if (counts := [name for name in names if _is_counted(program, name)]) and _lists_parts(program, listing, names):
            reason = "The number in part-00000 now stands further on, after r- or m-."
            program.refuse(counts[0], reason, "Take it from the end.")
    for job in program.jobs.values():
        paths = of_input(program, job)
        uses = [use for use in program.uses.of(*paths) if _shows_name(program, use)] if paths else []
        if uses and _are_renamed(program, [each for each in outputs.feeders(program, job) if each is not job]):
            reason = "This is the name of a file that an earlier job writes, and part-00000 is now part-r-00000."
            program.refuse(uses[0], reason, "Use the folder's name, or only test how the file's name starts.")


def listings(program: Program) -> list[cst.CSTNode]:
    return [call for source in program.sources for call in source.all(cst.Call) if called_name(call) in LISTING]


def of_input(program: Program, job: Job) -> list[cst.CSTNode]:
    """Where a job's mappers learn which file they are reading."""
    mappers = filter(None, map(class_of, job.given("set_mapper_class")))
    calls = [call for mapper in mappers for cls in program.hierarchy.own(mapper) for call in find(cls, cst.Call)]
    return [call for call in calls if called_name(call) == "get_input_split" or _reads_input_file(program, call)]


def _reads_input_file(program: Program, call: cst.Call) -> bool:
    keys = [getattr(value, "key", "") for argument in call.args[:1] for value in program.of(argument.value)]
    return any(RENAMED.get(key, key) == "mapreduce.map.input.file" for key in keys)


def _shows_name(program: Program, path: cst.CSTNode) -> bool:
    if called_name(path) not in _NAMING:
        return called_name(program.uses.taker(path)) in RECORDING
    names = program.uses.of(path)
    return any(called_name(taker) != "startswith" for taker in program.uses.takers(names).difference(names))


def _is_counted(program: Program, name: cst.CSTNode) -> bool:
    """Whether it is cut out of a name by its place from the start, as in `name[5:]` or `name.split("-")[1]`."""
    editor, parent = program.editor(name), program.parent(name)
    is_an_end = isinstance(parent, cst.Subscript) and editor.render(parent).endswith(("[-1]", "[0]"))
    return not (is_an_end and isinstance(name, cst.Call)) and bool(_COUNTING.search(editor.render(name)))


def _lists_parts(program: Program, listing: cst.CSTNode, names: list[cst.CSTNode]) -> bool:
    """Whether it lists a job's output folder, or picks out the parts of some folder."""
    if writers := outputs.writers(program, alternatives(program, listing)):
        return _are_renamed(program, writers)
    texts = [text for test in [listing, *program.uses.takers(names)] for text in find(test, cst.SimpleString)]
    return any("part" in (text_of(text) or "") for text in texts)


def _are_renamed(program: Program, jobs: list[Job]) -> bool:
    return any(outputs.letter(program, job) != outputs.OLD_NAMES for job in jobs)
