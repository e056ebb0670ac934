"""Strings that name a job's output files: `part-00000` is now `part-r-00000`, or `part-m-00000` with no reducers."""

import re

import libcst as cst

from mrport.port.python import outputs
from mrport.port.python.jobs import Job
from mrport.port.python.origins import Origin, alternatives, origins
from mrport.port.python.program import Program
from mrport.port.python.rules import file_names
from mrport.port.python.syntax import called_name, text_of

Text = cst.SimpleString | cst.FormattedStringText

# What follows is a number, or a format, glob or regular expression for one, or is added from outside the string.
_PART = re.compile(r"""(?<![\w-])part\\?-(?=0|\d{5}|[{%?\[(]|\\+d|["']*$)(?!\[?[mr]|\(\??:?[mr])""")
_FIVE_DIGITS = re.compile(r"part\\?-(0|\d{5}|\?{5})|05|\{5\}|zfill\(5")
_STEM = re.compile(r"(.*/)?part(\?+[0-9]*)?")
_PATH_PARTS = (cst.FormattedString, cst.ConcatenatedString, cst.BinaryOperation, cst.Arg, cst.Attribute)
_JOINING = {"Path", "PurePath", "join", "joinpath", "format", "str", "glob", "rglob", "suffix"}
_ON_FILES = {
    *file_names.LISTING,
    *("open", "Path", "PurePath", "URI", "joinpath", "exists", "isfile", "getsize", "fnmatch", "Reader"),
    *("rename", "move", "copyfile", "delete", "add_input_path", "add_input_paths", "set_input_paths"),
}
_ON_TEXT = {"startswith", "endswith", "replace", "removeprefix", "match", "fullmatch", "search", "findall", "sub"}


def apply(program: Program) -> None:
    if program.keeps_part_names:
        return
    texts = [text for text in program.texts() if "part" in text.value and not _is_prose(program, text)]
    for text in texts:
        if _PART.search(text.value) and not _is_prefix(program, text):
            _port(program, text)
        elif _STEM.fullmatch(text_of(text) or "") and _is_numbered_path(program, text):
            _refuse(program, text)


def _is_prose(program: Program, text: Text) -> bool:
    return isinstance(program.parent(text), cst.Expr)


def _is_prefix(program: Program, text: Text) -> bool:
    """`name.startswith("part-")` is as true of the new names."""
    parent = program.parent(text)
    is_test = isinstance(parent, cst.Comparison) or called_name(program.parent(parent)) in ("startswith", "match")
    return is_test and text.value.rstrip("'\"").endswith("part-")


def _is_numbered_path(program: Program, text: Text) -> bool:
    """Whether a bare `part` gets its number from elsewhere."""
    if program.is_translated and "/" in text.value:
        return True
    uses = program.uses.of(text)
    return _is_path(program, uses) and ("?" in text.value or _has_five_digits(program, uses))


def _has_five_digits(program: Program, uses: list[cst.CSTNode]) -> bool:
    codes = (program.editor(use).render(use) for use in uses)
    return any(_FIVE_DIGITS.search(code) or "00000" in code for code in codes)


def _is_path(program: Program, uses: list[cst.CSTNode]) -> bool:
    return any(map(_takes_paths, program.uses.takers(uses))) or any(
        isinstance(getattr(use, "operator", None), cst.Divide) for use in uses
    )


def _takes_paths(taker: cst.CSTNode) -> bool:
    match taker:
        case cst.Call(cst.Attribute(glue, cst.Name("join"))):
            return text_of(glue) in (None, "/")
    return called_name(taker) in _ON_FILES


def _is_data(program: Program, uses: list[cst.CSTNode]) -> bool:
    """Whether a string only goes into records and counters, or is held against other text by a mapper or reducer."""
    ends = program.uses.takers(uses).difference(uses)
    tests = [end for end in ends if called_name(end) not in file_names.RECORDING]
    return bool(ends) and not _is_path(program, uses) and all(_tests_record(program, test) for test in tests)


def _tests_record(program: Program, taker: cst.CSTNode) -> bool:
    cls = program.source(taker).enclosing(taker, cst.ClassDef)
    is_in_task = cls is not None and program.hierarchy.is_a(cls, "Mapper", "Reducer")
    return is_in_task and (isinstance(taker, cst.Comparison) or called_name(taker) in _ON_TEXT)


def _port(program: Program, text: Text) -> None:
    uses = program.uses.of(text)
    takers = program.uses.takers(uses)
    folders = _folders(program, uses)
    writers = outputs.writers(program, folders)
    meeting = [job for job in program.jobs.values() if takers & _takers(program, file_names.of_input(program, job))]
    is_listed = bool(takers & _takers(program, file_names.listings(program)))
    if meeting:
        writers = [each for job in meeting for each in outputs.feeders(program, job)]
    elif not is_listed and _is_data(program, uses):
        return
    if not writers and (meeting or outputs.readers(program, folders)):
        program.note(
            text, "This names a file of the job's input, so it is left alone.", "Change it if a ported job writes that."
        )
        return
    jobs = [job for job in program.jobs.values() if job.setters("set_output_path")]
    letters = {outputs.letter(program, job) for job in writers or jobs}
    is_elsewhere = not _is_message(takers) and _is_elsewhere(program, folders, jobs)
    is_sure = writers or ((is_listed or _has_five_digits(program, uses)) and not is_elsewhere)
    is_sure = is_sure and (writers or not program.is_translated)  # Its helpers hide where a string goes.
    if letters == {outputs.OLD_NAMES}:
        return
    if len(letters) != 1 or None in letters or not is_sure or _is_cut(program, text):
        _refuse(program, text)
        return
    letter = letters.pop()
    new = _PART.sub(rf"\g<0>{letter}-", text.value)
    program.editor(text).edit(text, lambda old: old.with_changes(value=new))
    program.note(text, f"part-00000 is now part-{letter}-00000, and this string has been changed to match.")


def _takers(program: Program, names: list[cst.CSTNode]) -> set[cst.CSTNode]:
    return program.uses.takers(program.uses.of(*names))


def _refuse(program: Program, text: Text) -> None:
    reason = (
        f"{program.quote(text)} may name an output file of the old API, and it is not clear what that is now called."
    )
    program.refuse(text, reason, "List the folder's part-* files instead.")


def _folders(program: Program, uses: list[cst.CSTNode]) -> list[set[Origin]]:
    """What the paths that a string ends up in are made of, besides itself."""
    paths = dict.fromkeys(_whole_path(program, use) for use in uses)
    return [
        {each for each in folder if not (isinstance(each[0], str) and _PART.search(each[0]))}
        for path in paths
        for folder in alternatives(program, path)
    ]


def _is_message(takers: set[cst.CSTNode]) -> bool:
    return all(called_name(taker) in ("print", "info", "format") for taker in takers)


def _is_elsewhere(program: Program, folders: list[set[Origin]], jobs: list[Job]) -> bool:
    """Whether a folder is named in a way of its own, where those of all the jobs are plain to see."""
    paths = [call.args[-1].value for job in jobs for call in job.setters("set_output_path")]
    is_plain = all(isinstance(each[0], str) for path in paths for each in origins(program, path))
    return is_plain and any(isinstance(each[0], str) for folder in folders for each in folder)


def _is_cut(program: Program, text: Text) -> bool:
    """A bare prefix that is split at, or stripped, may have been met in more ways than one."""
    return called_name(program.parent(program.parent(text))) in ("lstrip", "strip", "find", "index")


def _whole_path(program: Program, node: cst.CSTNode) -> cst.CSTNode:
    while isinstance(parent := program.parent(node), _PATH_PARTS) or called_name(parent) in _JOINING:
        node = parent
    return node
