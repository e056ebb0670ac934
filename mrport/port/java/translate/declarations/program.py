"""The order of the work: plan, write each class, link the modules, and print them."""

import ast
import warnings
from collections.abc import Mapping, Sequence

from mrport.findings import Finding
from mrport.port.java.declarations import SourceClass
from mrport.port.java.program import main_method
from mrport.port.java.translate.declarations import nodes, recursion
from mrport.port.java.translate.declarations.classes import write_class
from mrport.port.java.translate.declarations.context import Context
from mrport.port.java.translate.declarations.linking import Linking
from mrport.port.java.translate.declarations.modules import ModuleWriter
from mrport.port.java.translate.declarations.plan import Plan
from mrport.port.java.translate.declarations.report import Report
from mrport.port.java.translate.result import Module
from mrport.port.java.unit import Unit


def modules(units: Sequence[Unit], main: SourceClass | None, names: Mapping[Unit, str], report: Report) -> list[Module]:
    plan = Plan(units, report)
    for cls in plan.classes:
        with report.guarding(cls.unit, cls.node):
            write_class(plan, cls)
    if report.findings:
        return []
    plan.items += recursion.allowances(plan)
    linking = Linking(plan)
    drivers = {unit: main if main and main.unit is unit else _own_driver(unit) for unit in units}
    scripts = {unit: _script(Context(plan, driver)) for unit, driver in drivers.items() if driver}
    writers = {unit: ModuleWriter(plan, linking, unit, names, scripts.get(unit)) for unit in units}
    found = []
    for unit, writer in writers.items():
        with report.guarding(unit, unit.root):
            found.append(writer.module(writers))
    return found


def _own_driver(unit: Unit) -> SourceClass | None:
    drivers = [cls for cls in unit.classes if main_method(cls) and not cls.is_local]
    return min(drivers, key=lambda cls: cls.simple_name != unit.path.stem, default=None)


def _script(context: Context) -> ast.If:
    method = main_method(context.cls)
    assert method and method.node
    words = nodes.subscript(nodes.attribute(context.use("$py.sys"), "argv"), ast.Slice(ast.Constant(1)))
    test = ast.Compare(nodes.name("__name__"), [ast.Eq()], [ast.Constant("__main__")])
    return nodes.at(method.node, ast.If(test, [ast.Expr(context.call(method, None, [words]))], []))


def beyond_python(module: Module) -> Finding | None:
    """Python has limits that Java lacks, such as 20 loops and `try` statements inside one another."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(module.text, module.name, "exec", dont_inherit=True)
    except (SyntaxError, RecursionError, MemoryError) as error:
        file, line = module.place(getattr(error, "lineno", None) or 1)
        reason = (
            f"Python cannot compile the translation of this: {getattr(error, 'msg', 'it is too long or too deep')}."
        )
        return Finding(str(file), line, reason, "Break it into smaller statements or methods.")
    return None
