"""What is decided about the whole program before any of it is written."""

import ast
from collections.abc import Hashable, Sequence
from functools import cached_property

from attrs import define

from mrport.port.java import syntax
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import CONSTRUCTOR, Class, Method, Symbol, Variable
from mrport.port.java.translate.bodies.survey import survey_of
from mrport.port.java.translate.declarations import constructors, spelling, structure
from mrport.port.java.translate.declarations.bases import Hierarchy
from mrport.port.java.translate.declarations.captures import Captures
from mrport.port.java.translate.declarations.constructors import Constructors
from mrport.port.java.translate.declarations.exposure import Exposure
from mrport.port.java.translate.declarations.members import MemberNames, described
from mrport.port.java.translate.declarations.report import Report
from mrport.port.java.translate.declarations.statics import Statics
from mrport.port.java.translate.declarations.structure import is_static
from mrport.port.java.translate.declarations.symbols import Defined, Symbols
from mrport.port.java.translate.library.platform.builders import goes_through_fields
from mrport.port.java.unit import Unit

FIRST, LAST = -1, 1 << 40


@define(eq=False)
class Item:
    """Statements that stand together at the top of a module."""

    unit: Unit
    position: int
    """Where it would best come: an offset in the Java, or FIRST or LAST."""
    statements: list[ast.stmt]
    defines: str | None = None
    """A placeholder."""
    is_called: bool = False
    """Whether it is a function that the module calls as it loads."""


class Plan:
    def __init__(self, units: Sequence[Unit], report: Report) -> None:
        self.units, self.report = units, report
        self.classes = [cls for unit in units for cls in unit.classes]
        self.survey = survey_of(tuple(units))
        self.exposure = Exposure(self.survey)
        self.symbols = Symbols()
        self.hierarchy = Hierarchy()
        self.statics = Statics(self.referenced)
        self.captures = Captures(self.classes)
        self.names = MemberNames(self.classes, self.statics.is_lazy, report)
        self.items: list[Item] = []
        self.spare: dict[str, Item] = {}
        """By placeholder, those that are written only if something mentions them."""
        self._constructors: dict[Class, Constructors] = {}

    @cached_property
    def referenced(self) -> set[Symbol]:
        return {symbol for unit in self.units for symbol in unit.references}

    @cached_property
    def delegated(self) -> set[Method | None]:
        """The constructors that are run on an object which already exists."""
        pending = [one for cls in self.classes for one in structure.constructors(cls) if not self.hands_on(one)]
        found: set[Method | None] = set()
        for constructor in pending:
            if (target := constructors.delegation(constructor).target) not in found:
                found.add(target)
                pending += [target] if target and target.owner.unit else []
        return found

    def hands_on(self, constructor: Method) -> bool:
        """Whether it can leave the making of the object to the constructor that its `this(...)` names."""
        cls, target = constructor.owner, constructors.delegation(constructor).target
        assert isinstance(cls, SourceClass)
        is_simple = not self.captures.takes_any(cls) and not self.statics.is_lazy(cls)
        return (
            is_simple and target is not None and target.owner is cls and not self.constructors(cls).is_init(constructor)
        )

    @cached_property
    def apis(self) -> dict[Unit, str]:
        """The package from which each file takes the names that both export."""
        packages = {
            unit: {
                one.package.removeprefix("org.apache.hadoop.").partition(".")[0]
                for one in unit.references
                if isinstance(one, Class) and not one.unit
            }
            for unit in self.units
        }
        used = {
            unit: next((api for api in ("mapreduce", "mapred") if api in found), None)
            for unit, found in packages.items()
        }
        usual = next(filter(None, used.values()), "mapreduce")
        return {unit: api or usual for unit, api in used.items()}

    @cached_property
    def reflects(self) -> bool:
        """Whether the job may see the Java name of any class."""
        asks = any(isinstance(one, Method) and one.owner.name == "java.lang.Class" for one in self.referenced)
        literals = (node for unit in self.units for node in syntax.walk(unit.root, "class_literal"))
        keeps = any(node.parent and node.parent.type != "argument_list" for node in literals)
        names = {one.name for one in self.referenced if isinstance(one, Method)}
        prints = not names.isdisjoint(("getClass", "setClass")) or any(
            isinstance(one, Class) and one.simple_name.endswith("ToStringBuilder") for one in self.referenced
        )
        return asks or keeps or prints or any(unit.facts.spelled_in_strings for unit in self.units)

    @cached_property
    def builds_by_reflection(self) -> bool:
        return any(isinstance(one, Method) and goes_through_fields(one) for one in self.referenced)

    @cached_property
    def dissolved(self) -> set[Class]:
        """The classes whose members are simply their module's. A file has at most one."""
        found = (sorted(filter(self._can_dissolve, unit.top_level.values()), key=_is_minor) for unit in self.units)
        return {classes[0] for classes in found if classes}

    def _can_dissolve(self, cls: SourceClass) -> bool:
        members: list[Method | Variable] = [*cls.fields.values(), *cls.methods]
        is_never_made = all(
            one not in self.referenced and ("private" in one.modifiers or not structure.statements(one))
            for one in structure.constructors(cls)
        )
        return (
            cls.kind == "class"
            and [str(one) for one in cls.supertypes] == ["java.lang.Object"]
            and all(is_static(one) or one.name == CONSTRUCTOR for one in members)
            and is_never_made
            and not structure.initializers(cls, static=False)
            and not self.names.heirs[cls]
            and not self.statics.is_lazy(cls)
        )

    def class_name(self, cls: SourceClass) -> str:
        """Its placeholder."""
        own = spelling.identifier(cls.simple_name or _anonymous_name(cls))
        around = [one.simple_name for one in structure.enclosing(cls.outer) if one.simple_name and cls.simple_name]
        instead = tuple(spelling.identifier(f"{name}{own}") for name in around[:1])
        return self.symbols.placeholder(Defined(own, cls, cls.unit, is_class=True, instead=instead))

    def module_member(self, member: Method | Variable) -> str:
        """The placeholder of a dissolved class's member."""
        assert member.owner and member.owner.unit
        return self.symbols.placeholder(Defined(self.names[member], member, member.owner.unit))

    def helper(self, unit: Unit, wanted: str, identity: Hashable) -> str:
        """The placeholder of something that Java's class does not have."""
        return self.symbols.placeholder(Defined(wanted, identity, unit))

    def constructors(self, cls: SourceClass) -> Constructors:
        if cls not in self._constructors:
            is_late = (cls.kind == "enum" and self.statics.is_lazy(cls)) or structure.is_constant_body(cls)
            self._constructors[cls] = Constructors(None) if is_late else constructors.arranged(self.survey, cls)
        return self._constructors[cls]

    def factory(self, constructor: Method) -> str:
        """The name of the class method for a constructor that is not `__init__`."""
        choices = spelling.variants(f"from_{described(constructor.parameters)}")
        return self.names.claim((constructor, "factory"), [constructor.owner], choices, static=True)

    def filler(self, constructor: Method) -> str:
        """The name of the method that runs such a constructor on an object which already exists."""
        choices = spelling.variants(f"init_{described(constructor.parameters)}".rstrip("_"))
        return self.names.claim((constructor, "filler"), [constructor.owner], choices)

    def outer_field(self, cls: Class) -> str:
        return self.names.claim((cls, "outer"), [cls], spelling.variants("outer"))

    def captured_field(self, cls: Class, variable: Variable) -> str:
        return self.names.claim((cls, variable), [cls], spelling.variants(spelling.snake(variable.name)))


def _is_minor(cls: SourceClass) -> bool:
    return cls.simple_name != cls.unit.path.stem


def _anonymous_name(cls: SourceClass) -> str:
    parent = next(reversed(structure.parents(cls)), None)
    base = parent.simple_name if parent else ""
    if cls.node.parent and structure.is_constant_body(cls):
        return syntax.name_of(cls.node.parent).title().replace("_", "") + base
    return f"Anonymous{base}"
