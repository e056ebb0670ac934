"""One of the user's classes as the statements of a module. Nested classes stand beside their outer class."""

import ast
from collections.abc import Iterator

from mrport.port.java import syntax
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import CONSTRUCTOR, Array, Class, Declared, Method, Primitive, Variable
from mrport.port.java.translate import bodies
from mrport.port.java.translate.declarations import annotations, bases, methods, nodes, structure, uses
from mrport.port.java.translate.declarations.construction import Construction
from mrport.port.java.translate.declarations.context import Context
from mrport.port.java.translate.declarations.enums import Constants
from mrport.port.java.translate.declarations.fields import Fields
from mrport.port.java.translate.declarations.introspection import java_fields
from mrport.port.java.translate.declarations.nodes import STAND_IN
from mrport.port.java.translate.declarations.plan import FIRST, Item, Plan
from mrport.port.java.translate.declarations.protocols import protocols
from mrport.port.java.translate.declarations.symbols import Imported
from mrport.port.java.translate.library import entry_of
from mrport.port.java.translate.rows import MARKED_BOXES

_NAMED_IN_DATA = ("org.apache.hadoop.io.Writable", "org.apache.hadoop.io.compress.CompressionCodec")


def write_class(plan: Plan, cls: SourceClass) -> None:
    """Add its items to the plan."""
    context, name = Context(plan, cls), plan.class_name(cls)
    if cls in plan.dissolved:
        plan.spare[name] = Item(
            cls.unit, FIRST, [nodes.remarked(STAND_IN, nodes.class_(name, [], [_java_name(context)]))], name
        )
        plan.items += Fields(context).as_globals()
        for method, made in _methods(context).items():
            plan.items.append(Item(cls.unit, _position(method), [made], made.name))
        return
    fields = Fields(context)
    made_class = nodes.class_(name, list(_bases(context)), _body(context, fields))
    if plan.hierarchy.is_tangled(cls) and not structure.is_constant_body(cls):
        made_class.keywords = [ast.keyword("metaclass", context.use("$lang.JavaOrder"))]
    item = Item(cls.unit, cls.node.start_byte, [nodes.standing_for([cls.node], made_class)], name)
    if structure.is_annotation(cls):
        plan.spare[name] = item
    else:
        plan.items.append(item)
    plan.items += fields.afterwards()


def _position(method: Method) -> int:
    return method.node.start_byte if method.node else 0


def _methods(context: Context) -> dict[Method, ast.FunctionDef]:
    cls, names = context.cls, context.plan.names
    is_written = (one for one in cls.methods if one.node or (cls.kind == "record" and not names.is_component(one)))
    kept = [one for one in is_written if one.name != CONSTRUCTOR and not names.is_restated(one)]
    return {method: methods.method_function(context, method) for method in kept}


def _body(context: Context, fields: Fields) -> list[ast.stmt]:
    cls, constants = context.cls, Constants(context)
    body = [_java_name(context)] if _shows_name(context) else []
    body += java_fields(context)
    body += [*constants.declarations(), *fields.declarations(), *fields.initializer(list(constants.initialization()))]
    primary = context.plan.constructors(cls).primary
    for constructor in sorted(structure.constructors(cls), key=lambda one: one is not primary):
        body += Construction(context, constructor).functions()
    own = _methods(context)
    body += [*own.values(), *constants.dispatching(own)]
    if cls.kind == "record":
        body.append(_components(context))
    return body if structure.is_constant_body(cls) else [*body, *protocols(context)]


def _shows_name(context: Context) -> bool:
    """A mapper's name, say, is seen only by a job that asks for it."""
    cls = context.cls
    is_role = any(map(structure.is_hadoops, cls.lineage)) and not cls.is_a(*_NAMED_IN_DATA)
    is_hidden = cls.kind == "interface" or (cls.kind == "class" and is_role and not cls.is_a("java.lang.Throwable"))
    return not structure.is_constant_body(cls) and (context.plan.reflects or not (is_hidden or _is_unnamed(context)))


def _is_unnamed(context: Context) -> bool:
    """Whether it is a plain class whose name could show only in Object's `toString`, which nothing reaches."""
    cls = context.cls
    parent = structure.superclass(cls)
    if cls.kind != "class" or cls.is_a(*_NAMED_IN_DATA) or not parent or parent.name != "java.lang.Object":
        return False
    literals = (unit.type_of(one) for unit in context.units for one in syntax.walk(unit.root, "class_literal"))
    is_named = any(isinstance(one, Declared) and one.arguments == (cls.raw,) for one in literals)
    has_text = any(not one.parameters for one in cls.own_methods("toString")) and not uses.calls_super(cls)
    is_function = cls.is_a("java.util.Comparator") and not cls.own_methods("hashCode")  # Its text is arbitrary.
    return ((has_text or is_function) and not is_named) or not context.plan.exposure.is_exposed(cls)


def _java_name(context: Context) -> ast.stmt:
    value: ast.expr = ast.Constant(context.cls.binary_name)
    if context.cls.kind == "enum":
        value = nodes.call(context.plan.symbols.name(Imported("enum", "nonmember")), value)
    return nodes.assign(nodes.name("java_name"), value)


def _bases(context: Context) -> Iterator[ast.expr]:
    cls = context.cls
    if structure.is_constant_body(cls):
        return
    for parent in structure.parents(cls):
        _check_extendable(context, parent)
    kept = context.plan.hierarchy.bases(cls)
    written = {one.cls: one for one in cls.supertypes if isinstance(one, Declared)}
    yield from (_base(context, written[parent]) for parent in kept)
    if cls.type_parameters:
        variables = (annotations.type_variable(context, one) for one in cls.type_parameters)
        yield nodes.subscript(annotations.typing_name(context, "Generic"), *variables)


def _check_extendable(context: Context, parent: Class) -> None:
    entry = entry_of(parent)
    is_extendable = entry and entry.extendable and (entry.python or parent.kind == "interface")
    if not (parent.unit or parent.name in bases.IMPLIED or is_extendable):
        verb = "implements" if parent.kind == "interface" else "extends"
        reason = f"A class that {verb} {parent.name} cannot be translated."
        remedy = "" if parent.kind == "interface" else f"Keep a {parent.simple_name} in a field instead."
        context.plan.report.refuse(context.unit, context.cls.node, reason, remedy)


def _base(context: Context, parent: Declared) -> ast.expr:
    if isinstance(parent.cls, SourceClass):
        plain, count = context.named(parent.cls), len(parent.cls.type_parameters)
    else:
        plain = bodies.template(context, bases.template_of(parent.cls) or "")
        count = len(getattr(bases.python_class(parent.cls), "__parameters__", ()))
    # Python wants a generic class to list every variable that its bases mention, and an outer class's are not its own.
    is_inner = context.cls.outer and (context.cls.is_inner or context.cls.is_local)
    arguments = [_erased(context.annotation(one)) for one in parent.arguments]
    mentions_variable = any(not isinstance(one, Declared | Array) for one in parent.arguments)
    if not count or len(arguments) != count or (is_inner and mentions_variable) or context.cls.kind == "enum":
        return plain
    return nodes.subscript(plain, *arguments)


def _erased(annotation: ast.expr) -> ast.expr:
    """A base is evaluated, and not every class can be subscripted."""
    return annotation.value if isinstance(annotation, ast.Subscript) else annotation


def _components(context: Context) -> ast.stmt:
    """What Record compares, hashes and prints."""
    found = structure.components(context.cls)
    values = ast.Dict([ast.Constant(one.name) for one in found], [_boxed(context, one) for one in found])
    result = nodes.subscript(nodes.name("dict"), nodes.name("str"), nodes.name("object"))
    return nodes.function("components", [methods.SELF], result, [ast.Return(values)])


def _boxed(context: Context, field: Variable) -> ast.expr:
    box = MARKED_BOXES.get(field.type.name) if isinstance(field.type, Primitive) else None
    box = "identity_of" if isinstance(field.type, Array) else box
    return nodes.call(context.use(f"$lang.{box}"), context.field(field)) if box else context.field(field)
