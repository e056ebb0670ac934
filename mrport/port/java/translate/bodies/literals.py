"""The values of Java's literals."""

import math
import re
from fractions import Fraction

from tree_sitter import Node

from mrport.port.java import operators
from mrport.port.java.model import FLOAT, LONG
from mrport.port.java.syntax import text

KINDS = frozenset({*operators.INTEGERS, *operators.FRACTIONS, "true", "false", "character_literal", "string_literal"})
_UNICODE = re.compile(r"\\\\|\\u+([0-9a-fA-F]{4})")
_ESCAPE = re.compile(r"\\([0-3][0-7]{2}|[0-7]{1,2}|.)", re.DOTALL)
_ESCAPES = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", "s": " ", "\n": ""}
_SPACE = " \t\f\v\x1c\x1d\x1e\x1f\u1680\u2028\u2029\u205f\u3000" + "".join(
    chr(point) for point in range(0x2000, 0x200B) if point != 0x2007
)


def value_of(node: Node) -> bool | int | float | str:
    written = text(node)
    if node.type in operators.INTEGERS:
        half = 1 << (63 if operators.literal(node) is LONG else 31)
        return (int(written.rstrip("lL").replace("_", ""), operators.INTEGERS[node.type]) + half) % (2 * half) - half
    if node.type in operators.FRACTIONS:
        digits = written.rstrip("fFdD").replace("_", "")
        nearest = float.fromhex(digits) if node.type.startswith("hex") else float(digits)
        return _as_float(digits, nearest) if operators.literal(node) is FLOAT else nearest
    if node.type in ("true", "false"):
        return node.type == "true"
    written = _UNICODE.sub(lambda found: chr(int(found[1], 16)) if found[1] else found[0], written)
    content = _block(written[3:-3]) if written.startswith('"""') else written[1:-1]
    return paired(_ESCAPE.sub(_escaped, content))


def paired(units: str) -> str:
    """With each pair of surrogates as one character."""
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def _escaped(found: re.Match[str]) -> str:
    return chr(int(found[1], 8)) if found[1].isdigit() else _ESCAPES.get(found[1], found[1])


def _block(content: str) -> str:
    """A text block loses its first line, its common indent and its lines' trailing space (JLS 3.10.6)."""
    lines = re.split(r"\r\n?|\n", content)[1:]
    counted = [*(line for line in lines[:-1] if line.strip(_SPACE)), lines[-1]]
    indent = min(len(line) - len(line.lstrip(_SPACE)) for line in counted)
    return "\n".join(line[indent:].rstrip(_SPACE) for line in lines)


def _as_float(digits: str, nearest: float) -> float:
    """Rounded once from the digits, since rounding the nearest double again can land on the other side of a tie."""
    if not nearest or math.isinf(nearest):
        return nearest
    exact = Fraction(nearest if digits[:2] in ("0x", "0X") else digits)
    step = Fraction(2) ** max(math.frexp(nearest)[1] - 24, -149)
    return float(round(exact / step) * step)
