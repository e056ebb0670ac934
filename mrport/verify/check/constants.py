"""The constants in the sides' source, which is where their edge cases are."""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from mrcore.redaction import masked, masked_source
from mrport.verify.sources import Source, own_sources

Number = int | float
_LONGEST = 60
_SETTING = re.compile(r"(mapred|mapreduce|mrport|serialization)\.[\w.-]+|__\w+__|\$\{\w+\}")
_TOKEN = re.compile(
    r"""--[^\n]*|//[^\n]*|/\*(?s:.*?)\*/|'((?:\\.|[^'\\])*)'|"((?:\\.|[^"\\])*)"|(?<![\w.])([0-9]+(?:\.[0-9]+)?)"""
)
_ESCAPES = {"t": "\t", "f": "\f", "v": "\v", "s": " ", "d": "7", "w": "_"}


@frozen
class Constants:
    numbers: tuple[Number, ...] = ()
    texts: tuple[str, ...] = ()
    columns: tuple[tuple[int, int], ...] = ()
    """Slices, any of which may be a field of a fixed-width line."""

    @property
    def characters(self) -> list[str]:
        """Each character of each text, and the neighbours of those that end a range such as a-z."""
        found = [letter for text in self.texts for letter in text]
        for text in self.texts:
            found += [_ESCAPES[letter] for letter in re.findall(r"\\([tfvsdw])", text)]
            ends = [text] if len(text) == 1 else [end for pair in re.findall(r"(\w)-(\w)", text) for end in pair]
            found += [chr(ord(end) + step) for end in ends if " " < end < "\ud000" for step in (-1, 1)]
        return list(dict.fromkeys(found))


def gather(scripts: Iterable[Path], arguments: Iterable[str]) -> Constants:
    """Credentials are left out, as they would end up in a saved finding."""
    found: list[object] = [word for each in arguments if "{" not in each for word in masked_source(each).split("=")]
    for script in scripts:
        if script.suffix.lower() == ".py":
            for source in own_sources(script):
                masked_source(source.path.read_text(encoding="utf-8", errors="replace"))
                found += _in_python(source)
        else:
            found += _in_text(masked_source(script.read_text(encoding="utf-8", errors="replace")))
    texts = [line for item in found if isinstance(item, str) for line in re.split("[\r\n\0\ud800-\udfff]", item)]
    texts = [text for text in texts if text and not _SETTING.fullmatch(text) and masked(text) == text]
    words = [word for text in texts for word in re.findall(r"[^\W_]{2,}", text)]
    numbers = [item for item in found if isinstance(item, Number) and abs(item) < 1e30]
    numbers += [_number(digits[0]) for text in texts for digits in re.finditer(r"[0-9]{1,18}(\.[0-9]{1,18})?", text)]
    columns = [item for item in found if isinstance(item, tuple)]
    columns += [(number, number + 1) for number in numbers if isinstance(number, int) and number >= 0]
    return Constants(
        tuple(dict.fromkeys(numbers)),
        tuple(dict.fromkeys(text for text in texts + words if len(text) <= _LONGEST)),
        tuple(dict.fromkeys(columns)),
    )


def _number(digits: str) -> Number:
    return float(digits) if "." in digits else int(digits)


def _in_python(source: Source) -> Iterator[object]:
    nodes = list(ast.walk(source.tree))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        match node:
            case ast.Constant(value) if node not in docstrings and not isinstance(value, bool):
                yield value.decode(errors="replace") if isinstance(value, bytes) else value
            case ast.BinOp() | ast.UnaryOp():
                with suppress(ArithmeticError, ValueError):
                    yield _folded(node)
            case ast.Slice(None, ast.Constant(int(end))):
                yield 0, end
            case (
                ast.Slice(ast.Constant(int(start)), ast.Constant(int(end)))
                | ast.Call(args=[*_, ast.Constant(int(start)), ast.Constant(int(end))])
                | ast.Tuple([*_, ast.Constant(int(start)), ast.Constant(int(end))])
            ):
                yield start, end


def _folded(node: ast.expr) -> Number:
    """The value of arithmetic on constants, such as 30 * 60."""
    match node:
        case ast.Constant(int(value) | float(value)):
            return value
        case ast.UnaryOp(ast.USub(), operand):
            return -_folded(operand)
        case ast.BinOp(left, ast.Mult(), right):
            return _folded(left) * _folded(right)
        case ast.BinOp(ast.Constant(int(base)), ast.Pow(), ast.Constant(int(power))) if power < 100:
            return int(base**power)
    raise ValueError


def _in_text(text: str) -> Iterator[object]:
    """For SQL and Java."""
    for single, double, digits in _TOKEN.findall(text):
        yield _number(digits[:30]) if digits else (single or double).replace("\\\\", "\\")
    for start, end in re.findall(r"\.substring\(\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\)", text):
        yield int(start), int(end)
    for start, length in re.findall(r"(?i)\bsubstr(?:ing)?\s*\([^,()]+,\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\)", text):
        first = max(int(start) - 1, 0)
        yield first, first + int(length)
