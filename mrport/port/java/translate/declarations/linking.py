"""Which module each item goes in, in what order, and how the modules import one another.

Java's files may refer to one another freely. In Python a module that is needed while another loads, for a base class
say, must not be waiting for that one. So within a circle of modules, those that others need as they load import the
rest only inside functions. If even that leaves a circle, its files' items all go in one of its modules.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from mrport.port.java.translate.declarations import nodes
from mrport.port.java.translate.declarations.plan import Item, Plan
from mrport.port.java.translate.declarations.symbols import Defined
from mrport.port.java.unit import Unit

_Graph = Mapping[Unit, set[Unit]]


def _loaded(item: Item) -> Iterator[str]:
    """The names that are evaluated as its module loads. A base's type arguments can wait: they may be quoted."""
    pending: list[ast.AST] = list(item.statements)
    for node in pending:
        match node:
            case ast.Name():
                yield node.id
            case ast.FunctionDef():
                pending += [*node.decorator_list, *node.args.defaults, *(node.body if item.is_called else ())]
            case ast.ClassDef():
                pending += [one.value if isinstance(one, ast.Subscript) else one for one in node.bases] + node.body
            case ast.AnnAssign():
                pending += [node.value] if node.value else []
            case ast.Lambda():
                pending += nodes.items(node.args, "defaults")
            case _:
                pending += ast.iter_child_nodes(node)


def type_arguments(item: Item) -> Iterator[ast.Subscript]:
    classes = (one for one in item.statements if isinstance(one, ast.ClassDef))
    return (base for one in classes for base in one.bases if isinstance(base, ast.Subscript))


def _reachable(graph: _Graph, start: Unit) -> set[Unit]:
    found, pending = {start}, [start]
    for unit in pending:
        fresh = graph[unit] - found
        found |= fresh
        pending += fresh
    return found


class Linking:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._mentioned: dict[Item, set[str]] = {}
        self._items = self._with_spares()
        self._definers = {item.defines: item for item in self._items if item.defines}
        self._needs = {
            item: [self._definers[one] for one in _loaded(item) if one in self._definers] for item in self._items
        }
        self.homes = {unit: unit for unit in plan.units}
        """The file in whose module each file's items go."""
        loads = self._graph(self._needs)
        above = {unit: _reachable(loads, unit) for unit in plan.units}
        for unit in plan.units:
            self.homes[unit] = next(one for one in plan.units if one in above[unit] and unit in above[one])
        self._loads = self._graph(self._needs)
        self.uses = self._graph(
            {
                item: [self._definers[one] for one in names if one in self._definers]
                for item, names in self._mentioned.items()
            }
        )
        for unit in plan.units:
            self.uses[self.homes[unit]] |= {self.homes[other] for other in self.named_in_strings(unit)} - {
                self.homes[unit]
            }
        self._reach = cache(lambda unit: _reachable(self.uses, unit))

    def _with_spares(self) -> list[Item]:
        plan = self._plan
        found = list(plan.items)
        named = {cls for unit in plan.units for cls in unit.facts.spelled_in_strings}
        spelled = [plan.class_name(cls) for cls in plan.classes if cls in named]
        found += [plan.spare.pop(name) for name in spelled if name in plan.spare]
        for item in found:
            self._mentioned[item] = nodes.identifiers(item.statements)
            found += map(plan.spare.pop, [name for name in plan.spare if name in self._mentioned[item]])
        return found

    def _graph(self, needs: Mapping[Item, list[Item]]) -> dict[Unit, set[Unit]]:
        graph: dict[Unit, set[Unit]] = defaultdict(set)
        for item, others in needs.items():
            graph[self.homes[item.unit]] |= {self.homes[one.unit] for one in others} - {self.homes[item.unit]}
        return graph

    def named_in_strings(self, unit: Unit) -> list[Unit]:
        """The files of the classes that it may load by name."""
        return [cls.unit for cls in unit.facts.spelled_in_strings if cls.unit and cls.unit in self.homes]

    def home_of(self, defined: Defined) -> Unit:
        return self.homes[defined.unit]

    def in_circle(self, home: Unit, other: Unit) -> bool:
        return home in self._reach(other) and other in self._reach(home)

    def must_wait(self, home: Unit, other: Unit) -> bool:
        """Whether this module may import the other only once it has loaded."""
        is_awaited = any(home in needed and self.in_circle(home, one) for one, needed in list(self._loads.items()))
        return self.in_circle(home, other) and is_awaited and other not in self._loads[home]

    def is_imported(self, home: Unit) -> bool:
        return any(home in used for used in self.uses.values())

    def ordered(self, home: Unit) -> list[Item]:
        """As in the Java, but with each item after those that it needs."""
        own = [item for item in self._items if self.homes[item.unit] is home]
        own.sort(key=lambda item: (self._plan.units.index(item.unit), item.position))
        placed: dict[Item, None] = {}
        entered: set[Item] = set()

        def place(item: Item) -> None:
            if item not in entered and self.homes[item.unit] is home:
                entered.add(item)
                for other in self._needs[item]:
                    place(other)
                for name in sorted(nodes.identifiers(base.slice for base in type_arguments(item))):
                    other_class = self._definers.get(name)
                    if other_class and all(one in placed for one in self._needs[other_class]):
                        place(other_class)
                placed[item] = None

        for item in own:
            place(item)
        return list(placed)
