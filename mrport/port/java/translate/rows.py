"""The form of the tables that say what each library class and member is in Python.

A template is a Python expression with these marks:

| Mark | Stands for |
|---|---|
| `{self}`, `{0}`, `{1}` | The receiver and the arguments, converted to their parameters' types. Varargs are one list. |
| `{*}`, `{*1}` | All the arguments, or those from the second on, with varargs spread. |
| `{0!s}` | An argument as Java's `"" + argument` would print it. |
| `{0!n}` | An `int` argument that must not be negative, since Python would count from the end. |
| `{{`, `}}` | Braces. |
| `$util.HashMap` | `HashMap`, imported from `mrport.java.util`. Likewise for the runtime's other packages. |
| `$mapred.JobConf`, `$mapreduce.Job` | A name that one API exports. |
| `$hadoop.Text` | A name that both export. It is imported from the API that the file uses. |
| `$abc.Iterable` | A name from `collections.abc`. |
| `$py.math` | A module of Python's library: `$py.math.floor({0})`. |

The translator evaluates the receiver and each argument once and in Java's order, however a template uses them. It
checks a receiver that may be null, if the template would not fail on None, and leaves out `$lang.unbox({0})` and
`$lang.to_string({0})` where types make them needless. `{0!s}` prints an argument before it is converted.
"""

from __future__ import annotations

import keyword
import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from attrs import field, frozen

from mrport.port.java.model import Type

MARKED_BOXES = {"long": "Long", "float": "Float", "short": "Short", "byte": "Byte", "char": "Character"}
"""The primitives whose boxes are classes of `$lang`, rather than plain values."""


@frozen
class Row:
    """One member. A plain string in a table is the template of a row."""

    template: str
    statement: str | None = None
    """A better form where the result is not used. It may be an assignment: `{self}[{0}] = {1}`."""
    pure: bool = False
    """Whether it changes nothing, so that it can be moved past other such calls. It may still throw."""
    note: str = ""
    """How it may differ from Java. The user is told at its first use in each file."""


@frozen
class Refusal:
    """A member that is known not to translate. One with no row at all is refused too, in general words."""

    reason: str
    remedy: str = ""


@frozen
class Operand:
    type: Type
    """As written, before it is converted to the parameter's type."""
    constant: bool | int | float | str | None = None
    """Its value, if it is a constant expression."""


@frozen
class Use:
    """What a row may choose its form by."""

    receiver: Operand | None
    arguments: Sequence[Operand]
    """Varargs are spread."""
    result: Type
    as_base: bool = False
    """Whether this constructor is called by that of a subclass."""


Choice: TypeAlias = str | Row | Refusal
Cell: TypeAlias = Choice | Callable[[Use], Choice]


@frozen
class Entry:
    """One library class."""

    java: str
    """In full, with dots: `java.util.Map.Entry`."""
    python: str | None = None
    """The template of its Python class, for `X.class`, for `extends`, and by default for the three below."""
    rows: Mapping[str, Cell] = field(factory=dict)
    """By `name(int,String[])`, with erased simple names, or by `name` for a field or for every other overload.

    Constructors are `new`. A member is sought in the receiver's static class, and then in its ancestors.
    """
    annotation: str | None = None
    """Where `{0}` and `{1}` are the type arguments: `list[{0}]`."""
    instance_of: str | None = None
    """The template of what `isinstance` and `except` are given."""
    extendable: bool = False
    """Whether users' classes may extend or implement it. An interface with no Python class adds no base."""
    hooks: Mapping[str, str] = field(factory=dict)
    """The Python names of overriding methods, keyed like rows, where they are not the Java name in snake_case."""
    overridable: frozenset[str] | None = None
    """If given, the only methods besides Object's that a subclass may override: rows pass the others by."""
    function: str | None = None
    """For a functional interface, its one method. Its values are then Python callables."""


def snake_case(name: str) -> str:
    """`readUTF` is `read_utf`, and `getURIs` is `get_uris`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z](?!s(?![a-z]))[a-z])", "_", name).lower()


def methods(keys: str, *, pure: bool = False) -> dict[str, Cell]:
    """Rows for methods that the Python class has under the same names in snake_case. Spaces separate the keys."""
    return {key: Row(f"{{self}}.{_python_name(key)}({{*}})", pure=pure) for key in keys.split()}


def functions(owner: str, keys: str, *, pure: bool = False) -> dict[str, Cell]:
    """The same for static methods, which `owner` has."""
    return {key: Row(f"{owner}.{_python_name(key)}({{*}})", pure=pure) for key in keys.split()}


def helpers(owner: str, keys: str, *, pure: bool = False) -> dict[str, Cell]:
    """The same for methods of a value that is one of Python's own: `owner` has functions that take it first."""
    return {key: Row(f"{owner}.{_python_name(key)}({{self}}, {{*}})", pure=pure) for key in keys.split()}


def _python_name(key: str) -> str:
    name = snake_case(key.partition("(")[0])
    return f"{name}_" if keyword.iskeyword(name) else name
