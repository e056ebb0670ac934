"""Code that names a job's output files: `part-00000` is now `part-r-00000`, or `part-m-00000` with no reducers.

Where it is plain which job wrote the file, the string is mended. Otherwise the jobs' files keep their old names.
"""

import re

from tree_sitter import Node

from mrport.port.java.code import LOOPS, called
from mrport.port.java.model import Variable
from mrport.port.java.syntax import arguments, text
from mrport.port.java.upgrade import api
from mrport.port.java.upgrade.flow import SUBMITTING, Job
from mrport.port.java.upgrade.origins import is_path_part, spellings
from mrport.port.java.upgrade.rules.formats import names_its_files
from mrport.port.java.upgrade.rules.settings import mentions
from mrport.port.java.upgrade.work import Work

_PART = re.compile(r"""(?<![\w-])part(\\\\)?-(?=[0-9%?\[({.]|\\\\d|"$)(?!\[?[mr]|\(\??:?[mr])""")
_WHOLE = re.compile(r"part-\d{5}")
_LISTINGS = ("listStatus", "globStatus", "listFiles", "listLocatedStatus", "listStatusIterator")
_NAME_TESTS = ("startsWith", "endsWith", "contains", "equals")
_RENAME = """// This program opens output files by their old names.
$Path output = $FileOutputFormat.getOutputPath(job);
if (output != null) {
\t$FileSystem fs = output.getFileSystem(job.getConfiguration());
\tfor ($FileStatus file : fs.listStatus(output)) {
\t\t$String name = file.getPath().getName();
\t\t$Path renamed = new $Path(output, name.replaceFirst("^part-[mr]-", "part-"));
\t\tif (!renamed.getName().equals(name) && !fs.rename(file.getPath(), renamed)) {
\t\t\tthrow new $IOException("Could not rename " + file.getPath());
\t\t}
\t}
}"""


def apply(work: Work) -> None:
    named = [node for node in work.all("string_literal") if _PART.search(text(node)) and not _is_prefix(work, node)]
    letters = {node: _letter_of(work, node) for node in named}
    if not any(job.setters("setOutputPath") for job in work.flow.jobs):
        for node in named:
            reason = "This names a file that no job here writes, so it is left alone."
            work.note(node, reason, "Change it to part-r- or part-m- if a ported job writes that file.")
    elif reader := _reader_of_part_names(work):
        work.after_run.append(_RENAME)
        reason = "This may read the name of a file that an earlier job wrote, so each job's parts keep their old names."
        work.note(reader, reason, "If only the folder matters, call getParent on the path.")
    elif listed := _used_name_in_listing(work):
        work.after_run.append(_RENAME)
        reason = "This may use the name of a file that a job wrote, so each job's parts keep their old names."
        work.note(listed, reason, "If only the file matters, use its path.")
    elif None in letters.values():
        work.after_run.append(_RENAME)
        reason = "It is not clear which job writes this file, so each job's parts are given their old names."
        work.note(next(node for node in named if not letters[node]), reason, "List part-* instead, to be rid of that.")
    else:
        for node, letter in letters.items():
            work.editor.replace(node, _PART.sub(rf"\g<0>{letter}-", text(node)))
            work.note(node, f"part-00000 is now part-{letter}-00000, and this string has been changed to match.")


def _reader_of_part_names(work: Work) -> Node | None:
    """Where a task learns its file's name, in a program whose jobs may read each other's output."""
    runs = work.calls_of(f"{api.OLD}.JobClient", *SUBMITTING)
    writers = [job for job in work.flow.jobs if job.setters("setOutputPath")]
    if len(writers) < 2 and len(runs) < 2 and not any(work.enclosing(call, *LOOPS) for call in runs):
        return None
    paths = [call for call in work.all("method_invocation") if _is_split_path(work, call)]
    keys = [node for node in work.all("string_literal") if text(node).endswith('map.input.file"')]
    return next(iter(paths + keys), None)


def _is_split_path(work: Work, call: Node) -> bool:
    cls = work.class_at(call)
    is_path = api.member(work.method(call)) == "FileSplit#getPath" and api.is_a(cls, "Mapper")
    return is_path and called(work.call_on(call)) != "getParent"


def _used_name_in_listing(work: Work) -> Node | None:
    """Where a method that lists a folder does more with a file's name than test it, as by cutting out its number."""
    listers = {work.method_at(call) for call in work.all("method_invocation") if called(call) in _LISTINGS}
    for call in work.calls_of("org.apache.hadoop.fs.Path", "getName"):
        held = work.destination(call)
        uses = work.uses(held) if isinstance(held, Variable) else [call]
        if work.method_at(call) in listers and any(called(work.call_on(use)) not in _NAME_TESTS for use in uses):
            return call
    return None


def _is_prefix(work: Work, node: Node) -> bool:
    """`name.startsWith("part-")` is as true of the new names."""
    return called(work.call_taking(node)) in ("startsWith", "contains") and text(node).endswith('part-"')


def _letter_of(work: Work, node: Node) -> str | None:
    path = node
    while is_path_part(work, outer := work.call_taking(path) or work.parent(path)):
        path = outer
    letters: set[str | None] = set()
    for spelling in spellings(work, path):
        folder, _, name = spelling.rpartition("/")
        writers = [job for job in work.flow.jobs if folder in _outputs(work, job)]
        letters |= {_letter(work, job) for job in writers} if writers and _WHOLE.match(name) else {None}
    return letters.pop() if len(letters) == 1 else None


def _outputs(work: Work, job: Job) -> set[str]:
    return {one for call in job.setters("setOutputPath") for one in spellings(work, arguments(call)[-1])}


def _letter(work: Work, job: Job) -> str | None:
    if any(map(names_its_files, work.flow.classes(job, "setOutputFormat"))):
        return None
    counts = set(work.flow.reducer_counts(job)) | ({None} if mentions(work, "mapreduce.job.reduces") else set())
    return "m" if counts == {0} else None if counts & {0, None} else "r"
