"""Shorthands that the tables of this package share."""

from mrport.port.java.model import CHAR, FLOAT, Array, is_a
from mrport.port.java.translate.rows import Cell, Choice, Operand, Row, Use


def pure(template: str) -> Row:
    return Row(template, pure=True)


def pure_rows(templates: dict[str, str]) -> dict[str, Cell]:
    """Spaces separate keys that share a template."""
    return {key: pure(template) for keys, template in templates.items() for key in keys.split()}


def ascii_constant(operand: Operand | None) -> str | None:
    """A constant string or char that Python finds and compares as Java does."""
    constant = operand and operand.constant
    if operand and operand.type is CHAR and isinstance(constant, int):
        constant = chr(constant)
    return constant if isinstance(constant, str) and constant.isascii() else None


def whole_constant(operand: Operand | None) -> bool:
    """Whether it is constant text that cannot be, or match, half of a character."""
    return bool(operand and isinstance(operand.constant, str) and max(operand.constant, default="") < "\ud800")


def is_string(operand: Operand | None) -> bool:
    return operand is not None and is_a(operand.type, "java.lang.String")


def with_text(template: str, position: int = 0) -> Cell:
    """For a member that prints an argument of any type, where `{text}` is that argument made ready to print."""

    def choose(use: Use) -> Choice:
        given = use.arguments[position].type
        text = f"{{{position}}}"
        if given == Array(CHAR):
            text = f"$lang.strings.from_chars({text})"
        elif given is FLOAT or isinstance(given, Array):
            text = f"{{{position}!s}}"
        return template.replace("{text}", text)

    return choose
