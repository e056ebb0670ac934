"""Throwable and its descendants in java.lang and java.util."""

import re

from mrcore.errors import Throwable
from mrport.java.lang import classes, errors, throwables
from mrport.port.java import library
from mrport.port.java.model import CONSTRUCTOR
from mrport.port.java.translate.library import key_of
from mrport.port.java.translate.rows import Cell, Entry, Refusal, helpers

_CONSTRUCTOR = re.compile(r"new\((String)?,?(Throwable|IOException)?\)")
# These make their messages from their arguments.
_SELF_WORDED = (errors.IllegalFormatException, errors.PatternSyntaxException, errors.InvocationTargetException)
_OTHER_CONSTRUCTORS: dict[str, dict[str, str]] = {
    "JavaAssertionError": {"new": "({0!s})", "new(Object)": "({0} if isinstance({0}, BaseException) else {0!s})"},
    "IndexOutOfBoundsException": {"new": '("Index out of range: " + str({0}))'},
    "ArrayIndexOutOfBoundsException": {"new(int)": '("Array index out of range: " + str({0}))'},
    "StringIndexOutOfBoundsException": {"new(int)": '("String index out of range: " + str({0}))'},
}
_MEMBERS = helpers(
    "$lang.throwables",
    "getMessage getLocalizedMessage toString getCause initCause addSuppressed getSuppressed printStackTrace",
)
_FRAMES = Refusal("The frames of a stack trace are Python's here.", "Send them to a log, or use printStackTrace.")


def constructors(java: str, python: str) -> dict[str, Cell]:
    """Those of an exception that take a message, a cause, both or neither."""
    known = library.find(java)
    keys = map(key_of, known.own_methods(CONSTRUCTOR) if known else ())
    return {key: f"{python}({{*}})" for key in keys if _CONSTRUCTOR.fullmatch(key)}


def _entry(cls: type[Throwable]) -> Entry:
    java, python = classes.get_name(cls), f"$lang.{cls.__name__}"
    is_plain = not issubclass(cls, _SELF_WORDED)
    rows = constructors(java, python) if is_plain else {}
    rows |= {key: python + call for key, call in _OTHER_CONSTRUCTORS.get(cls.__name__, {}).items()}
    if cls is Throwable:
        rows |= _MEMBERS | {"fillInStackTrace": "{self}", "getStackTrace": _FRAMES}
    if cls is errors.InvocationTargetException:
        rows["getTargetException"] = _MEMBERS["getCause"]
    caught = f"$lang.catching({python})" if throwables.has_stand_ins(cls) else None
    return Entry(java, python, rows, instance_of=caught, extendable=is_plain)


_CLASSES = (getattr(errors, name) for name in errors.__all__)
ENTRIES = [_entry(cls) for cls in _CLASSES if issubclass(cls, Throwable)]
