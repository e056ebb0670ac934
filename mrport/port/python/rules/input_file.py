"""`map.input.file` and its companions, which only the old API sets. The input split has the same facts."""

import re

import libcst as cst

from mrcore.conf.keys import RENAMED
from mrport.port.python.classes import Base
from mrport.port.python.comparators import class_of
from mrport.port.python.hooks import SETUP
from mrport.port.python.jobs import Job
from mrport.port.python.program import Program
from mrport.port.python.rules.signatures import own_parameters
from mrport.port.python.syntax import called_name
from mrport.port.python.values import NONE, TASK_CONF, Class, Obj, Setting, objects

_FACTS = {
    "mapreduce.map.input.file": "get_path",
    "mapreduce.map.input.start": "get_start",
    "mapreduce.map.input.length": "get_length",
}
_STEM = re.compile(r"(mapreduce\.)?map\.input\.?([%{].*)?")
_GETTERS = {"get": "str({0})", "get_trimmed": "str({0})", "get_raw": "str({0})", "get_int": "{0}", "get_long": "{0}"}
_OTHER_SPLITS = "mapper of splits that may not be files"
_ADVICE = "Read it in a mapper's configure, or take it from reporter.get_input_split()."


def apply(program: Program) -> None:
    wanted = {each for each in program.settings if _fact(each)}
    published: dict[cst.FunctionDef, set[str]] = {}
    unread = set(wanted)
    for read, conf, key in _reads(program) if wanted else ():
        settings = {each for each in program.of(key) if isinstance(each, Setting)} & wanted
        unread -= settings
        if settings and not _replace(program, read, conf, key):
            for origin in {each.origin for each in objects(program.of(conf), TASK_CONF)}:
                _plan(program, read, origin, {each.key for each in settings}, published)
            confs = program.of(conf) - {NONE}
            if not confs or len(objects(confs, TASK_CONF)) < len(confs):
                program.refuse(read, "Only the old API sets this key, and it is not clear whose conf this is.", _ADVICE)
    for setting in unread:
        program.refuse(
            setting.node, f"Only the old API sets {setting.key}, and it is not clear where it is read.", _ADVICE
        )
    for text in program.texts():
        if _STEM.fullmatch(text.value.strip("'\"")):
            program.refuse(text, "Only the old API sets the keys that start like this.", "Spell out the whole key.")
    for setup, keys in published.items():
        _publish(program, setup, keys)


def _fact(setting: Setting) -> str | None:
    return _FACTS.get(RENAMED.get(setting.key, setting.key))


def _reads(program: Program) -> list[tuple[cst.BaseExpression, cst.BaseExpression, cst.BaseExpression]]:
    found: list[tuple[cst.BaseExpression, cst.BaseExpression, cst.BaseExpression]] = []
    for call in program.all(cst.Call):
        if called_name(call) in _GETTERS and isinstance(call.func, cst.Attribute) and call.args:
            found.append((call, call.func.value, call.args[0].value))
    for item in program.all(cst.Subscript):
        if isinstance(index := item.slice[0].slice, cst.Index):
            found.append((item, item.value, index.value))
    return found


def _roles(program: Program, setup: object) -> set[str]:
    """What the classes that have a `configure` are used as."""
    classes = program.flow.hook_classes.get(setup, [])  # type: ignore[call-overload]
    roles = {"Reducer" if program.hierarchy.is_a(cls, "Reducer") else "" for cls in classes}
    roles |= {"Mapper" for cls in classes if program.hierarchy.is_a(cls, "Mapper", "MapRunnable")}
    own = {Class(cls) for cls in classes}
    for job in program.jobs.values():
        if own & job.given("set_combiner_class"):
            roles.add("combiner")
        if own & job.given("set_mapper_class", "set_map_runner_class") and not _has_file_splits(program, job):
            roles.add(_OTHER_SPLITS)
    return roles - {""}


def _has_file_splits(program: Program, job: Job) -> bool:
    def is_plain(cls: Base | None) -> bool:
        is_file = cls is not None and program.hierarchy.is_a(cls, "FileInputFormat")
        return is_file and cls is not None and not program.hierarchy.is_a(cls, "CombineFileInputFormat")

    is_routed = any(len(call.args) > 2 for call in job.setters("add_input_path"))
    return not is_routed and all(is_plain(class_of(each)) for each in job.given("set_input_format"))


def _replace(program: Program, read: cst.BaseExpression, conf: cst.BaseExpression, key: cst.BaseExpression) -> bool:
    """In a mapper's own configure, ask the split outright."""
    function = program.source(read).enclosing(read, cst.FunctionDef)
    (setting, *others) = program.of(key)
    is_plain = not others and isinstance(key, cst.SimpleString) and program.of(conf) == {Obj(TASK_CONF, function)}
    if not (is_plain and isinstance(setting, Setting) and _roles(program, function) == {"Mapper"}):
        return False
    context = program.own_context(conf)
    if context:
        template = _GETTERS[called_name(read) or "get"].format(f"{context}.get_input_split().{_fact(setting)}()")
        program.editor(read).replace(read, lambda: template)
        program.settle(read)
    return bool(context)


def _plan(
    program: Program,
    read: cst.CSTNode,
    origin: cst.CSTNode | None,
    keys: set[str],
    published: dict[cst.FunctionDef, set[str]],
) -> None:
    roles = _roles(program, origin)
    if roles == {"Reducer"}:
        return  # It was unset there too.
    if isinstance(origin, cst.FunctionDef) and SETUP in program.flow.hooks[origin] and "combiner" not in roles:
        published.setdefault(origin, set()).update(keys)
    else:
        program.refuse(read, "Only the old API sets this key, and here there may be no file split to ask.", _ADVICE)


def _publish(program: Program, setup: cst.FunctionDef, keys: set[str]) -> None:
    editor, context = program.editor(setup), program.contexts.get(setup)
    if not context or not own_parameters(setup):
        program.refuse(setup, "This configure must read the input split.", "Give it a parameter of its own.")
        return
    split = editor.fresh(["split"], setup)
    lines = [f"{split} = {context}.get_input_split()"]
    for key in sorted(keys):
        lines.append(f'{context}.get_configuration().set("{key}", str({split}.{_fact(Setting(key, setup))}()))')
    roles = _roles(program, setup)
    tests = [f"isinstance({context}, $MapContext)"] * ("Reducer" in roles or not roles)
    tests += [f"isinstance({context}.get_input_split(), $FileSplit)"] * (_OTHER_SPLITS in roles)
    if tests:
        lines = [f"if {' and '.join(tests)}:", *(f"\t{line}" for line in lines)]
    editor.begin(
        setup, editor.fill("\n".join(["# Only the old API puts the input split in the configuration.", *lines]))
    )
