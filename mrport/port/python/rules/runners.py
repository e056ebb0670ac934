"""A MapRunnable becomes a Mapper that overrides `run`, and reads its records from the context."""

import libcst as cst

from mrport.port.python import members
from mrport.port.python.hooks import RUN
from mrport.port.python.jobs import Job
from mrport.port.python.program import Program
from mrport.port.python.rules.loops import as_for
from mrport.port.python.scopes import Variable
from mrport.port.python.syntax import called_name, parameters, statements
from mrport.port.python.values import TASK_READER, Api, Callee, Member, Obj, Outside

_KEY = "runner.mapper.class"
_BASE = f'''class {{name}}($Mapper):
\t"""Runs another mapper, as the old API's MapRunner did."""

\tdef setup(self, context):
\t\tconf = context.get_configuration()
\t\tmapper_class = conf.get_class("{_KEY}", $Mapper)
\t\tself._mapper = $ReflectionUtils.new_instance(mapper_class, conf)
\t\tself._mapper.setup(context)

\tdef get_mapper(self):
\t\treturn self._mapper

\tdef run(self, context):
\t\ttry:
\t\t\tfor key, value in context:
\t\t\t\tself._mapper.map(key, value, context)
\t\tfinally:
\t\t\tself._mapper.cleanup(context)'''
_RUN = "def run(self, context):\n\tself.setup(context)\n\tsuper().run(context)"
_LOOPING = {Outside(f"builtins.{name}") for name in ("enumerate", "list", "iter", "zip", "sorted")}


def apply(program: Program) -> None:
    runners = program.hierarchy.kinds_of("MapRunnable")
    for cls in runners:
        _port_class(program, cls)
    for job in program.jobs.values():
        if job.setters("set_map_runner_class"):
            _port_job(program, job)
    for call in program.calls_of("JobConf", "get_mapper_class"):
        if program.source(call).enclosing(call, cst.ClassDef) in runners and isinstance(call.func, cst.Attribute):
            editor = program.editor(call)
            editor.replace(call, editor.fill(f'{{0}}.get_class("{_KEY}", $Mapper)', editor.operand(call.func.value)))
            program.settled.add(call.func)
    program.settled.update(call.func for call in program.calls_of("MapRunner", "get_mapper"))
    for loop in program.all(cst.While):
        _port_loop(program, loop)
    for name in program.all(cst.Name):
        if Obj(TASK_READER) in program.of(name) and not program.source(name).is_target(name):
            _check_use(program, name)


def _port_class(program: Program, cls: cst.ClassDef) -> None:
    editor = program.editor(cls)
    runs = members.definitions(program.flow, cls, "run")
    is_own = members.declared(program.flow, cls, "run") is not None
    needs_setup = program.hierarchy.is_a(cls, "MapRunner") or members.definitions(program.flow, cls, "configure")
    for base in cls.bases:
        if Api("MapRunner") in program.of(base.value):
            name = editor.define("MapperRunner", _BASE, cls)
            editor.replace(base.value, lambda name=name: name)  # type: ignore[misc]
            program.settle(base)
    if program.hierarchy.is_a(cls, "Mapper"):
        program.refuse(
            cls, "This class's run would now be called even where it is only the mapper.", "Split it in two."
        )
    elif len(runs) > 1 or (runs and not is_own and members.declared(program.flow, cls, "configure")):
        program.refuse(cls, "One runner extends another, and setup must be called just once.", "Merge the two.")
    elif needs_setup and is_own and isinstance(run := runs[0], cst.FunctionDef) and run in program.contexts:
        editor.begin(run, lambda: f"{parameters(run)[0].name.value}.setup({program.contexts[run]})")
    elif needs_setup and not runs:
        editor.add_methods(cls, editor.fill(_RUN))


def _port_job(program: Program, job: Job) -> None:
    """The runner takes the mapper's place, so the mapper goes under a key of its own."""
    runners, mappers = job.setters("set_map_runner_class"), job.setters("set_mapper_class")
    given, editor = job.given("set_map_runner_class"), program.editor(runners[0])
    if given == {Api("MapRunner")} and isinstance(statement := program.parent(runners[0]), cst.Expr):
        program.settle(statement)
        editor.remove(statement)
        return
    if not all(job.always_runs(each) or _go_together(program, each, call) for each in runners for call in mappers):
        program.refuse(runners[0], "This job has a runner only sometimes.", "Set it where the JobConf is made.")
        return
    is_threaded = Api("MultithreadedMapRunner") in given
    for call in mappers:
        assert isinstance(call.func, cst.Attribute)
        own, mapper = program.editor(call), call.args[0].value
        if is_threaded:
            _check_stateless(program, mapper)
            code = own.fill(
                "$MultithreadedMapper.set_mapper_class({0}, {1})", own.code(call.func.value), own.code(mapper)
            )
        else:
            code = own.fill(f'{{0}}.set_class("{_KEY}", {{1}})', program.as_conf(call.func.value), own.code(mapper))
        own.replace(call, code)
        program.settled.add(call.func)


def _go_together(program: Program, call: cst.Call, other: cst.Call) -> bool:
    """Whether two setters are statements of one block, and are called on one variable."""
    source = program.source(call)
    block = source.enclosing(call, cst.IndentedBlock)
    made = [each.value for each in statements(block) if isinstance(each, cst.Expr)] if block else []
    first, second = (source.variables.get(getattr(each.func, "value", each)) for each in (call, other))
    return call in made and other in made and first is second and first is not None and len(first.stores) == 1


def _check_stateless(program: Program, mapper: cst.BaseExpression) -> None:
    classes = [base for each in program.of(mapper) for base in program.hierarchy.own(getattr(each, "node", object))]
    for method in (method for cls in classes for method in members.methods(program.flow, cls)):
        source = program.source(method)
        stores = [node for node in source.all(cst.Attribute) if source.is_target(node) and source.within(node, method)]
        if method.name.value == "close" or (stores and method.name.value not in ("configure", "__init__")):
            reason = (
                "MultithreadedMapRunner shared one mapper among its threads; MultithreadedMapper makes one for each."
            )
            program.refuse(method, reason, "Keep no state between records, or drop the runner.")


def _port_loop(program: Program, loop: cst.While) -> None:
    match loop.test:
        case cst.Call(
            cst.Attribute(reader, cst.Name("next")), [cst.Arg(cst.Name() as key), cst.Arg(cst.Name() as value)]
        ):
            variables = [program.flow.variable(key), program.flow.variable(value)]
            if program.of(reader) != {Obj(TASK_READER)} or not all(_is_scratch(program, v, loop) for v in variables):
                return
            editor = program.editor(loop)
            for statement in {program.source(loop).statement(variable.stores[0]) for variable in variables}:
                editor.remove(statement)
                program.settle(statement)
            program.settle(loop.test)
            target = editor.expression(", ".join(_loop_name(program, each, loop) for each in variables))
            editor.edit(loop, lambda new: as_for(new, target, new.test.func.value))


def _loop_name(program: Program, variable: Variable, loop: cst.While) -> str:
    """One that the body does not use starts with an underscore, as linters ask."""
    source = program.source(loop)
    if variable.name.startswith("_") or any(source.within(use, loop.body) for use in variable.loads):
        return variable.name
    return program.editor(loop).fresh([f"_{variable.name}"], variable.scope.node)


def _is_scratch(program: Program, variable: Variable, loop: cst.While) -> bool:
    """Whether an object is made only to be filled by a loop, and is never kept: the new API gives fresh ones."""
    source = program.source(loop)
    if len(variable.stores) != 1 or not isinstance(
        made := source.statement(variable.stores[0]), (cst.Assign, cst.AnnAssign)
    ):
        return False
    values = [each.value for each in made.value.elements] if isinstance(made.value, cst.Tuple) else [made.value]
    if len(values) > 2 or not all(isinstance(each, cst.Call) and not each.args for each in values):
        return False
    return all(source.within(use, loop) and not _is_kept(program, use) for use in variable.loads)


def _is_kept(program: Program, use: cst.Name) -> bool:
    parent = program.parent(use)
    if isinstance(parent, cst.Arg):
        return called_name(program.parent(parent)) in ("append", "add", "insert", "setdefault", "put")
    return not isinstance(parent, (cst.Attribute, cst.FormattedStringExpression, cst.Comparison, cst.ComparisonTarget))


def _check_use(program: Program, reader: cst.Name) -> None:
    """A context can be looped over as the reader could, and tells its progress."""
    parent = program.parent(reader)
    if isinstance(parent, cst.Arg):
        callees = program.of(getattr(program.parent(parent), "func", None))
        is_run = any(isinstance(each, Member) and each.name == RUN.old_name for each in callees)
        if callees and (is_run or all(isinstance(each, Callee) or each in _LOOPING for each in callees)):
            return
    if isinstance(parent, (cst.For, cst.CompFor)) or (
        isinstance(parent, cst.Attribute) and parent.attr.value == "get_progress"
    ):
        return
    reason = "A runner now reads from its context, which gives fresh objects instead of filling the caller's."
    advice = "Read with `for key, value in reader`, and `break` where it should stop."
    program.refuse(parent if isinstance(parent, cst.Attribute) else reader, reason, advice)
