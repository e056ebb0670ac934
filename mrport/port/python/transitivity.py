"""Whether a comparison's "equal" is transitive.

It is, if the method works something out from each key alone, in the same way, and then only orders the two
results. So every expression that depends on both keys must be of a known kind.
"""

from collections.abc import Sequence

import libcst as cst

from mrport.port.python.program import Program
from mrport.port.python.scopes import Variable
from mrport.port.python.syntax import Function, called_name, children, find, parameters, walk
from mrport.port.python.values import Api, Callee, Class, Values

_FIRST, _SECOND, _BOTH = 1, 2, 3
_ORDERING = {"compare", "compare_to", "compare_raw", "compare_bytes", "equals", "cmp", "strcoll"}
_KEEPING_ZERO = {"isinstance", "len", "float", "bool", "copysign", "sign", "signum", "zip", "type", "print"}
# What translated Java has in the same places.
_ORDERING |= {"compare_to_ignore_case", "equals_ignore_case"}
_KEEPING_ZERO |= {"int32", "long64", "float32", "unbox", "cast"}


def doubtful_step(program: Program, method: Function, keys: Values) -> cst.CSTNode | None:
    own = parameters(method)
    if isinstance(method.params.star_arg, cst.Param):  # Which operand is which is not known: only the plain case shows.
        return next(
            (call for call in find(method, cst.Call) if called_name(call) in ("abs", "isclose", "startswith")), None
        )
    own = own[len(own) % 2 :]  # A comparator's `self` is no key.
    sides = [_FIRST] * (len(own) // 2) + [_SECOND] * (len(own) // 2)
    return _Check(program, _has_fractions(program, keys), set()).function(method, dict(zip(own, sides, strict=True)))


def _has_fractions(program: Program, keys: Values) -> bool:
    texts = [program.editor(k.node).render(k.node) if isinstance(k, Class) else getattr(k, "name", "") for k in keys]
    return any(word in text.lower() for text in texts for word in ("float", "double")) or not all(
        isinstance(key, (Class, Api)) for key in keys
    )


class _Check:
    def __init__(self, program: Program, has_fractions: bool, seen: set[Function]) -> None:
        self._program, self._has_fractions, self._seen = program, has_fractions, seen
        self._sides: dict[Variable, int] = {}

    def function(self, function: Function, given: dict[cst.Param, int]) -> cst.CSTNode | None:
        if function in self._seen:
            return None
        self._seen.add(function)
        self._sides |= {self._program.flow.variable(parameter.name): side for parameter, side in given.items()}
        for node in walk(function.body):
            if isinstance(node, cst.Assign):
                self._bind(node.targets[0].target, node.value)
            elif isinstance(node, (cst.AnnAssign, cst.NamedExpr, cst.AugAssign)) and node.value:
                self._bind(node.target, node.value)
            elif isinstance(node, (cst.For, cst.CompFor)):
                self._bind(node.target, node.iter)
        return next(filter(None, map(self._doubt, walk(function.body))), None)

    def _bind(self, target: cst.CSTNode, value: cst.CSTNode) -> None:
        parts: Sequence[cst.Arg | cst.BaseElement] = ()
        if isinstance(value, cst.Tuple):
            parts = value.elements
        elif isinstance(value, cst.Call) and called_name(value) == "zip":
            parts = value.args
        if isinstance(target, cst.Tuple) and len(target.elements) == len(parts):
            for element, part in zip(target.elements, parts, strict=True):
                self._bind(element.value, part.value)
            return
        for name in find(target, cst.Name):
            if variable := self._program.source(name).variables.get(name):
                self._sides[variable] = self._sides.get(variable, 0) | self._side(value)

    def _side(self, node: cst.CSTNode) -> int:
        if isinstance(node, cst.Name):
            return self._sides.get(self._program.source(node).variables.get(node), 0)  # type: ignore[arg-type]
        side = 0
        for child in children(node):
            side |= self._side(child)
        return side

    def _doubt(self, node: cst.CSTNode) -> cst.CSTNode | None:
        if not isinstance(node, (cst.Comparison, cst.BinaryOperation, cst.Call)) or self._side(node) != _BOTH:
            return None
        match node:
            case cst.Comparison(left, [cst.ComparisonTarget(operator, right)]):
                is_sound = not isinstance(operator, (cst.In, cst.NotIn)) and self._are_ordered(left, right)
            case cst.BinaryOperation(left, cst.Subtract(), right):
                is_sound = self._side(left) == self._side(right) or self._are_alike(left, right)
            case cst.BinaryOperation(left, cst.Multiply(), right):
                is_sound = 0 in (self._side(left), self._side(right))
            case cst.Call():
                return self._doubt_call(node)
            case _:
                is_sound = False
        return None if is_sound else node

    def _are_ordered(self, left: cst.CSTNode, right: cst.CSTNode) -> bool:
        if _BOTH not in (self._side(left), self._side(right)):
            return self._are_alike(left, right)
        return any(isinstance(each, (cst.Integer, cst.Float)) and not each.evaluated_value for each in (left, right))

    def _are_alike(self, left: cst.CSTNode, right: cst.CSTNode) -> bool:
        """Whether each depends on one key, and by the same arithmetic."""
        return {self._side(left), self._side(right)} == {_FIRST, _SECOND} and self._steps(left) == self._steps(right)

    def _steps(self, node: cst.CSTNode, depth: int = 0) -> list[str]:
        source, steps = self._program.source(node), []
        for inner in walk(node):
            variable = source.variables.get(inner)
            if isinstance(inner, cst.BinaryOperation):
                steps.append(type(inner.operator).__name__)
            elif variable in self._sides and len(variable.stores) == 1 and depth < 5:
                assignment = source.statement(variable.stores[0])
                steps += self._steps(assignment.value, depth + 1) if isinstance(assignment, cst.Assign) else []
        return sorted(steps)

    def _doubt_call(self, call: cst.Call) -> cst.CSTNode | None:
        name = called_name(call)
        helpers = [each for each in self._program.of(call.func) if isinstance(each, Callee)]
        if helpers and name not in ("compare_to", "equals"):
            for helper in helpers:
                sides = [self._side(call.func)] * helper.filled + [self._side(each.value) for each in call.args]
                if step := self.function(helper.node, dict(zip(parameters(helper.node), sides, strict=False))):
                    return step
            return None
        is_sound = name in _ORDERING or name in _KEEPING_ZERO or (name == "int" and not self._truncates(call))
        is_sign = name == "to_int" and called_name(call.args[0].value) == "signum"
        return None if is_sound or is_sign else call

    def _truncates(self, call: cst.Call) -> bool:
        return self._has_fractions and not any(isinstance(each.value, cst.Comparison) for each in call.args)
