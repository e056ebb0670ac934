"""Fields: their declarations, and the three places where a static one may get its value.

That is its class's body if it can be; after the class if it needs other classes; and a lazy class's `initialized`.
"""

import ast
from collections.abc import Iterator, Sequence

from attrs import evolve
from tree_sitter import Node

from mrport.port.java import syntax
from mrport.port.java.generics import erasure
from mrport.port.java.model import Declared, Primitive, Variable, is_a
from mrport.port.java.translate import bodies
from mrport.port.java.translate.declarations import bases, leaks, methods, nodes, readiness, statics, structure
from mrport.port.java.translate.declarations.annotations import typing_name
from mrport.port.java.translate.declarations.context import Context
from mrport.port.java.translate.declarations.members import INITIALIZED
from mrport.port.java.translate.declarations.plan import LAST, Item
from mrport.port.java.translate.declarations.structure import is_static
from mrport.port.java.translate.declarations.symbols import Defined, Imported


def anchor(field: Variable) -> list[Node]:
    """Its declaration, if it is the first that this declares."""
    whole = field.node.parent if field.node and field.node.type == "variable_declarator" else None
    return [whole] if whole and whole.child_by_field_name("declarator") == field.node else []


def _shows_its_type(field: Variable) -> bool:
    """Whether its initialiser tells all that an annotation would."""
    value, kind = structure.initial_value(field), field.type
    if not value or not field.owner or not field.owner.unit:
        return False
    if isinstance(kind, Primitive) or value.type == "string_literal":
        return isinstance(kind, Primitive) or is_a(kind, "java.lang.String")
    is_new = value.type == "object_creation_expression" and field.owner.unit.type_of(value) == kind
    return is_new and isinstance(kind, Declared) and not kind.cls.is_generic


def _has_comments(field: Variable) -> bool:
    whole = field.node.parent if field.node else None
    if not whole:
        return False
    after = (
        whole.next_sibling if whole.next_sibling and whole.next_sibling.start_point[0] == whole.end_point[0] else None
    )
    return any(one and one.type in syntax.COMMENTS for one in (whole.prev_sibling, after, *syntax.walk(whole)))


def fits_class_body(context: Context, value: ast.expr, known: Sequence[Variable] = ()) -> bool:
    """Whether it means there what it means elsewhere. Members hide a module's names, and comprehensions see none."""
    plan, cls = context.plan, context.cls
    found = list(nodes.own_nodes([value]))
    used = {node.id for node in found if isinstance(node, ast.Name)}
    own = used & {plan.names[field] for field in known}
    meanings = [plan.symbols.meanings.get(name) or Imported(name) for name in used - own]
    wanted = {one.name or one.module for one in meanings if isinstance(one, Imported)}
    is_nested = any(isinstance(node, ast.comprehension | ast.GeneratorExp) for node in found)
    needs_module = any(isinstance(one, Defined) for one in meanings)
    return not (needs_module or (own and is_nested)) and wanted.isdisjoint(plan.names.in_class(cls))


def as_call(context: Context, hint: str, before: list[ast.stmt], value: ast.expr) -> ast.expr:
    """For a value that cannot be one expression where it stands."""
    name = context.plan.helper(context.unit, f"make_{hint.lower().strip('_')}", object())
    made = nodes.function(name, [], typing_name(context, "Any"), [*before, ast.Return(value)])
    context.plan.spare[name] = Item(context.unit, LAST, [made], name, is_called=True)
    return nodes.call(nodes.name(name))


class Fields:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._plan, self._cls = context.plan, context.cls
        self._is_lazy = self._plan.statics.is_lazy(self._cls)
        self._known: list[Variable] = []
        self._loading = evolve(context, in_class_body=self._known)
        self._afterwards: list[ast.stmt] = []
        self._steps = structure.initializers(self._cls, static=True)

    @property
    def _has_library_constructor(self) -> bool:
        """One that might call a method which the class overrides."""
        is_quiet = self._cls.is_a(
            leaks.CONFIGURED, "org.apache.hadoop.io.WritableComparator", "java.lang.Enum", "java.lang.Throwable"
        )
        return not is_quiet and bases.inherits(self._cls, "__init__")

    def _in_order(self) -> list[Variable | Node]:
        own = [one for one in self._cls.fields.values() if not structure.is_constant_of_enum(one)]
        found: list[Variable | Node] = [*own, *([] if self._is_lazy else methods.blocks(self._steps))]
        return sorted(
            found, key=lambda one: node.start_byte if (node := one if isinstance(one, Node) else one.node) else 0
        )

    def as_globals(self) -> Iterator[Item]:
        """For a dissolved class."""
        for step in self._in_order():
            if isinstance(step, Node):
                yield Item(self._cls.unit, step.start_byte, self._block(step))
            elif step.node:
                name = self._plan.module_member(step)
                value = self._expression(self._loading, step)
                made = nodes.at(step.node, self._declared(step, name, self._annotation(step, value), value))
                yield Item(self._cls.unit, step.node.start_byte, [nodes.standing_for(anchor(step), made)], name)
                self._known.append(step)

    def declarations(self) -> Iterator[ast.stmt]:
        for step in self._in_order():
            if isinstance(step, Node):
                self._afterwards += self._block(step)
                continue
            value = self._static_value(step) if is_static(step) else self._default(step)
            annotation = self._annotation(step, value)
            if is_static(step):
                annotation = nodes.subscript(typing_name(self._context, "ClassVar"), annotation)
            name = self._plan.names[step]
            if value and self._cls.kind == "enum":  # In the body it would be one more constant.
                self._afterwards.append(nodes.assign(nodes.attribute(self._context.named(self._cls), name), value))
                value = None
            if value or is_static(step) or not _shows_its_type(step) or _has_comments(step):
                yield nodes.standing_for(anchor(step), self._declared(step, name, annotation, value))

    def _declared(self, field: Variable, name: str, annotation: ast.expr, value: ast.expr | None) -> ast.stmt:
        is_plain = "final" in field.modifiers and is_static(field) and _shows_its_type(field)
        if value and is_plain and not (self._is_lazy and not statics.is_constant(field)):
            return nodes.assign(nodes.name(name), value)
        return nodes.declare(name, annotation, value)

    def _block(self, block: Node) -> list[ast.stmt]:
        """A comparator is registered last, when all that its constructor may need has been defined."""
        statements = structure.block_of(block)
        late = [one for one in statements if statics.registers_comparator(self._cls, one)]
        self._plan.items += [Item(self._cls.unit, LAST, methods.translated(self._context, [one])) for one in late]
        made = methods.translated(self._loading_after_class, [one for one in statements if one not in late])
        if any(isinstance(one, ast.FunctionDef) for one in made) or self._has_locals(made):
            return [ast.Expr(as_call(self._context, self._cls.simple_name, made, ast.Constant(None)))]
        return made

    def _has_locals(self, statements: list[ast.stmt]) -> bool:
        targets = (one for node in nodes.own_nodes(statements) for one in nodes.items(node, "targets"))
        return any(
            isinstance(one, ast.Name) and not isinstance(self._plan.symbols.meanings.get(one.id), Defined)
            for one in targets
        )

    @property
    def _loading_after_class(self) -> Context:
        return self._loading if self._cls in self._plan.dissolved else evolve(self._context, in_class_body=())

    def _annotation(self, field: Variable, value: ast.expr | None) -> ast.expr:
        plain = self._context.annotation(field.type, value or self._empty_container(field))
        is_null = isinstance(value, ast.Constant) and value.value is None and not isinstance(field.type, Primitive)
        is_emptied = any(one.type == "null_literal" for _, one in readiness.later_values(self._plan.survey, field))
        return nodes.optional(plain) if is_null or is_emptied else plain

    def _empty_container(self, field: Variable) -> ast.expr | None:
        given = structure.initial_value(field)
        is_new = given and given.type == "object_creation_expression" and not syntax.arguments(given)
        is_hashed = given and str(erasure(self._cls.unit.type_of(given))) in ("java.util.HashMap", "java.util.HashSet")
        return methods.initial_value(self._context, field)[1] if is_new and is_hashed else None

    def _default(self, field: Variable) -> ast.expr | None:
        """What an instance shows until the field is set, if anything could look."""
        if (constant := statics.constant_value(self._cls.unit, field)) is not None:
            return ast.Constant(constant)
        is_set = structure.initial_value(field) or "final" in field.modifiers
        is_shown = leaks.may_be_read_early(field) or self._has_library_constructor
        is_hidden = (is_set and not is_shown) or readiness.is_set_first(self._plan.survey, field)
        return None if is_hidden else bodies.default(field.type)

    def _expression(self, context: Context, field: Variable) -> ast.expr:
        before, value = methods.initial_value(context, field)
        return as_call(context, self._plan.names[field], before, value) if before else value

    def _static_value(self, field: Variable) -> ast.expr | None:
        """None if it is set after the class."""
        constant = statics.constant_value(self._cls.unit, field)
        if constant is None and (self._is_lazy or not structure.initial_value(field)):
            return bodies.default(field.type)
        if self._cls.kind != "enum" and (constant is not None or not self._afterwards):
            before, value = methods.initial_value(self._loading, field)
            is_fit = not before and fits_class_body(self._context, value, self._known)
            if is_fit or constant is not None:
                self._known.append(field)
                return value if is_fit else ast.Constant(constant)
        target = nodes.attribute(self._context.named(self._cls), self._plan.names[field])
        assert field.node
        self._afterwards.append(
            nodes.at(field.node, nodes.assign(target, self._expression(self._loading_after_class, field)))
        )
        return None

    def initializer(self, first: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
        """A lazy class's. `first` makes an enum's constants."""
        if not self._is_lazy:
            return
        context, cls = evolve(self._context, is_method=False), self._cls
        above = [one for one in statics.triggered_by(cls) if self._plan.statics.is_lazy(one)]
        above.sort(key=lambda one: (one.kind == "interface", len(one.lineage)))
        steps = [one for one in self._steps if isinstance(one, Node) or not structure.is_constant_of_enum(one)]
        body = [ast.Expr(nodes.invoke(context.named(one), INITIALIZED)) for one in above]
        statements = [*body, *first, *methods.initialization(context, steps)]
        made = nodes.function(
            INITIALIZED, [ast.arg("cls")], ast.Constant(None), statements, context.use("$lang.static_initializer")
        )
        yield nodes.standing_for(methods.blocks(steps), made)
        if any(statics.registers_comparator(cls, one) for one in methods.blocks(steps)):
            self._plan.items.append(Item(cls.unit, LAST, methods.first_use(context)))

    def afterwards(self) -> Iterator[Item]:
        if self._afterwards:
            yield Item(self._cls.unit, self._cls.node.start_byte, self._afterwards)
