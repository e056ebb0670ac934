"""Expressions as text.

`ast.unparse` will not do: it overflows on a long chain of operators, and on Python 3.12 it writes f-strings that 3.11
cannot read.
"""

import ast
import math
from collections.abc import Iterable, Mapping

from mrport.port.java.translate.declarations.nodes import SPELLED, items

TUPLE, WALRUS, TEST, OR, AND, NOT, COMPARISON, BITS, _XOR, _MASK, _SHIFT, _SUM, _TERM, _SIGN, _POWER, ATOM = range(16)

BINARY: Mapping[type, tuple[str, int]] = {
    ast.BitOr: ("|", BITS),
    ast.BitXor: ("^", _XOR),
    ast.BitAnd: ("&", _MASK),
    ast.LShift: ("<<", _SHIFT),
    ast.RShift: (">>", _SHIFT),
    ast.Add: ("+", _SUM),
    ast.Sub: ("-", _SUM),
    ast.Mult: ("*", _TERM),
    ast.Div: ("/", _TERM),
    ast.FloorDiv: ("//", _TERM),
    ast.Mod: ("%", _TERM),
    ast.Pow: ("**", _POWER),
}
_SIGNS: Mapping[type, str] = {ast.USub: "-", ast.UAdd: "+", ast.Invert: "~"}
_COMPARISONS: Mapping[type, str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "in",
    ast.NotIn: "not in",
}
_BRACKETS: Mapping[type, str] = {ast.ListComp: "[]", ast.SetComp: "{}", ast.GeneratorExp: "()"}


def visible(text: str) -> str:
    """With an escape for each character that cannot be seen, which includes every kind of line break."""
    return text if text.isprintable() else "".join(one if one.isprintable() else repr(one)[1:-1] for one in text)


def _escaped(text: str, quote: str) -> str:
    return visible(text.replace("\\", "\\\\").replace(quote, f"\\{quote}"))


class Expressions:
    """`names` gives each placeholder's spelling."""

    def __init__(self, names: Mapping[str, str], quote: str = '"') -> None:
        self._names = names
        self._quote = quote

    def name(self, identifier: str) -> str:
        return self._names.get(identifier, identifier)

    def text(self, node: ast.expr, least: int = TEST) -> str:
        """In brackets, if it binds less tightly than its place needs."""
        written, strength = self._written(node)
        return written if strength >= least else f"({written})"

    def listed(self, nodes: Iterable[ast.expr], keywords: Iterable[ast.keyword] = ()) -> str:
        named = (f"{f'{one.arg}=' if one.arg else '**'}{self.text(one.value)}" for one in keywords)
        return ", ".join([*map(self.text, nodes), *named])

    def parameters(self, taken: ast.arguments) -> str:
        def one(parameter: ast.arg, default: ast.expr | None = None) -> str:
            annotation = f": {self.text(parameter.annotation)}" if parameter.annotation else ""
            value = f"{' = ' if annotation else '='}{self.text(default)}" if default else ""
            return f"{self.name(parameter.arg)}{annotation}{value}"

        plain, defaults = items(taken, "posonlyargs") + items(taken, "args"), items(taken, "defaults")
        found = list(map(one, plain, [None] * (len(plain) - len(defaults)) + defaults))
        if taken.vararg or items(taken, "kwonlyargs"):
            found.append(f"*{one(taken.vararg) if taken.vararg else ''}")
        return ", ".join([*found, *map(one, items(taken, "kwonlyargs"), items(taken, "kw_defaults"))])

    def _written(self, node: ast.expr) -> tuple[str, int]:
        match node:
            case ast.Name():
                return self.name(node.id), ATOM
            case ast.Constant():
                return self._constant(self.name(str(node.value)) if node.kind == SPELLED else node.value)
            case ast.Attribute() | ast.Call() | ast.Subscript():
                return self._postfixes(node), ATOM
            case ast.BinOp():
                return self._chain(node)
            case ast.BoolOp():
                word, strength = (" and ", AND) if isinstance(node.op, ast.And) else (" or ", OR)
                return word.join(self.text(one, _beside(node, one, strength)) for one in node.values), strength
            case ast.UnaryOp(op=ast.Not()):
                return f"not {self.text(node.operand, NOT)}", NOT
            case ast.UnaryOp():
                return f"{_SIGNS[type(node.op)]}{self.text(node.operand, _POWER)}", _SIGN
            case ast.Compare():
                pairs = zip(node.ops, node.comparators, strict=True)
                rest = (f" {_COMPARISONS[type(op)]} {self.text(one, BITS)}" for op, one in pairs)
                return self.text(node.left, BITS) + "".join(rest), COMPARISON
            case ast.IfExp():
                return f"{self.text(node.body, OR)} if {self.text(node.test, OR)} else {self.text(node.orelse)}", TEST
            case ast.Lambda():
                return f"{f'lambda {self.parameters(node.args)}'.rstrip()}: {self.text(node.body)}", TEST
            case ast.NamedExpr():
                return f"{self.text(node.target)} := {self.text(node.value)}", WALRUS
            case ast.Starred():
                return f"*{self.text(node.value, BITS)}", ATOM
            case ast.Tuple() if node.elts:
                return self.listed(node.elts) + "," * (len(node.elts) == 1), TUPLE
            case _:
                return self._bracketed(node), ATOM

    def _bracketed(self, node: ast.expr) -> str:
        match node:
            case ast.Tuple():
                return "()"
            case ast.List():
                return f"[{self.listed(node.elts)}]"
            case ast.Set():
                return f"{{{self.listed(node.elts)}}}"
            case ast.Dict():
                pairs = zip(node.keys, node.values, strict=True)
                entries = (f"{f'{self.text(key)}: ' if key else '**'}{self.text(value)}" for key, value in pairs)
                return f"{{{', '.join(entries)}}}"
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                return (self.text(node.elt) + self._clauses(node.generators)).join(_BRACKETS[type(node)])
            case ast.DictComp():
                return f"{{{self.text(node.key)}: {self.text(node.value)}{self._clauses(node.generators)}}}"
            case ast.Slice():
                bounds = [node.lower, node.upper, *([node.step] if node.step else [])]
                return ":".join(self.text(one, OR) if one else "" for one in bounds)
            case ast.JoinedStr():
                return self._f_string(node)
        raise NotImplementedError(type(node).__name__)

    def _clauses(self, clauses: list[ast.comprehension]) -> str:
        return "".join(
            f" for {self.text(clause.target, TUPLE)} in {self.text(clause.iter, OR)}"
            + "".join(f" if {self.text(test, OR)}" for test in items(clause, "ifs"))
            for clause in clauses
        )

    def _constant(self, value: object) -> tuple[str, int]:
        if isinstance(value, str):
            quote = "'" if '"' in value and "'" not in value else self._quote
            return f"{quote}{_escaped(value, quote)}{quote}", ATOM
        if isinstance(value, float) and not math.isfinite(value):
            return f"float({self._quote}{value}{self._quote})", ATOM
        written = "..." if value is ... else repr(value)
        return written, _SIGN if written.startswith("-") else ATOM

    def _postfixes(self, node: ast.expr) -> str:
        """A loop, since a chain of `append` may be long."""
        pieces = []
        while isinstance(node, ast.Attribute | ast.Call | ast.Subscript):
            if isinstance(node, ast.Call):
                given, named = items(node, "args"), items(node, "keywords")
                is_bare = len(given) == 1 and not named and isinstance(given[0], ast.GeneratorExp)
                pieces.append(self.text(given[0]) if is_bare else f"({self.listed(given, named)})")
            else:
                pieces.append(f".{node.attr}" if isinstance(node, ast.Attribute) else f"[{self._index(node.slice)}]")
            node = node.func if isinstance(node, ast.Call) else node.value
        first = self.text(node, ATOM)
        return (f"({first})" if first.isdigit() else first) + "".join(reversed(pieces))

    def _index(self, node: ast.expr) -> str:
        return self.text(node, TUPLE if isinstance(node, ast.Tuple) else TEST)

    def _chain(self, last: ast.BinOp) -> tuple[str, int]:
        sign, strength = BINARY[type(last.op)]
        if strength == _POWER:
            return f"{self.text(last.left, ATOM)} {sign} {self.text(last.right, _SIGN)}", strength
        # Few readers know how the bitwise operators bind among themselves, so their operands get brackets.
        least = _SIGN if strength < _SUM else strength + 1
        pieces = []
        node: ast.expr = last
        while isinstance(node, ast.BinOp) and BINARY[type(node.op)][1] == strength:
            pieces.append(f" {BINARY[type(node.op)][0]} {self.text(node.right, least)}")
            node = node.left
        return self.text(node, least) + "".join(reversed(pieces)), strength

    def _f_string(self, node: ast.JoinedStr) -> str:
        """`str.format` stands in where Python 3.11 allows no f-string."""
        inner = Expressions(self._names, "'")
        fields = [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
        if not fields:
            return self._constant("".join(str(part.value) for part in node.values if isinstance(part, ast.Constant)))[0]
        written = [inner.text(one, OR) for one in fields] if self._quote == '"' else []
        if written and not any(mark in one for one in written for mark in '"\\#'):
            return f"f{self._pattern(node, [f' {one} ' if one.startswith('{') else one for one in written])}"
        return f"{self._pattern(node, [''] * len(fields))}.format({self.listed(fields)})"

    def _pattern(self, node: ast.JoinedStr, fields: list[str]) -> str:
        remaining = iter(fields)
        pieces = []
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                conversion = getattr(part, "conversion", -1)
                form = "".join(one.value for one in items(part.format_spec, "values")) if part.format_spec else ""
                marks = (f"!{chr(conversion)}" if conversion > 0 else "") + (f":{form}" if form else "")
                pieces.append(f"{{{next(remaining)}{marks}}}")
            elif isinstance(part, ast.Constant):
                pieces.append(_escaped(str(part.value), self._quote).replace("{", "{{").replace("}", "}}"))
        return f"{self._quote}{''.join(pieces)}{self._quote}"


def _beside(whole: ast.BoolOp, operand: ast.expr, strength: int) -> int:
    """An `and` within an `or` gets brackets for the reader's sake."""
    return strength if isinstance(operand, ast.BoolOp) and type(operand.op) is type(whole.op) else NOT
