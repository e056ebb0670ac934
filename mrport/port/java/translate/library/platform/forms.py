"""Shorthands that the tables of this package share."""

import pkgutil
from collections.abc import Mapping

from mrport.port.java.translate.library.lang.formats import unless_unsupported
from mrport.port.java.translate.library.lang.throwables import constructors
from mrport.port.java.translate.rows import Cell, Choice, Entry, Row, Use, functions, methods, snake_case


def same(keys: str, cell: Cell) -> dict[str, Cell]:
    return dict.fromkeys(keys.split(), cell)


def constants(owner: str, names: str) -> dict[str, Cell]:
    return {name: Row(f"{owner}.{name}", pure=True) for name in names.split()}


def attributes(keys: str) -> dict[str, Cell]:
    """`getYear()` is `.year`."""
    return {key: Row(f"{{self}}.{snake_case(key).removeprefix('get_')}", pure=True) for key in keys.split()}


def plain(
    java: str,
    python: str,
    instance: str = "",
    *,
    new: str = "",
    static: str = "",
    fields: str = "",
    rows: Mapping[str, Cell] | None = None,
    pure: bool = False,
) -> Entry:
    """A class whose Python twin has the listed members under the same names. `new` lists constructors' keys."""
    made = same(new, f"{python}({{*}})")
    members = methods(instance, pure=pure) | functions(python, static) | constants(python, fields)
    return Entry(java, python, {**made, **members, **(rows or {})})


def settable(keys: str, getter: str = "get") -> dict[str, Cell]:
    """For `Index`, rows for `getIndex` and `setIndex` on the attribute `index`."""
    rows: dict[str, Cell] = {}
    for key in keys.split():
        name = snake_case(key)
        rows[getter + key] = Row(f"{{self}}.{name}", pure=True)
        rows[f"set{key}"] = Row(f'setattr({{self}}, "{name}", {{0}})', f"{{self}}.{name} = {{0}}")
    return rows


def enumeration(java: str, python: str, names: str, rows: Mapping[str, Cell] | None = None) -> Entry:
    return plain(java, python, static="values valueOf(String)", fields=names, rows=rows)


def checked(template: str, check: str, position: int = 0) -> Cell:
    """Refuses a constant argument that `check`, the name of one of the runtime's functions, finds unsupported."""

    def choose(use: Use) -> Choice:
        operand = use.arguments[position]
        return unless_unsupported(template, operand, lambda text: pkgutil.resolve_name(f"mrport.java.{check}")(text))

    return choose


def exception(java: str, python: str, rows: Mapping[str, Cell] | None = None, *, made: bool = True) -> Entry:
    """`made` says that its constructors are Throwable's."""
    return Entry(java, python, {**(constructors(java, python) if made else {}), **(rows or {})}, extendable=made)
