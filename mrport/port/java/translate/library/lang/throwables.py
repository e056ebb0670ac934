"""Throwable and its descendants in java.lang and java.util."""

from mrcore.errors import Throwable
from mrport.java.lang import classes, errors, throwables
from mrport.port.java.translate.rows import Cell, Entry, helpers

_CONSTRUCTORS = ("new()", "new(String)", "new(String,Throwable)")
_OTHER_CONSTRUCTORS: dict[str, dict[str, str]] = {
    "JavaAssertionError": {"new": "({0!s})", "new(Object)": "({0} if isinstance({0}, BaseException) else {0!s})"},
    "IndexOutOfBoundsException": {"new": '("Index out of range: " + {0!s})'},
    "ArrayIndexOutOfBoundsException": {"new(int)": '("Array index out of range: " + {0!s})'},
    "StringIndexOutOfBoundsException": {"new(int)": '("String index out of range: " + {0!s})'},
}
_MEMBERS = helpers(
    "$lang.throwables",
    "getMessage getLocalizedMessage toString getCause initCause addSuppressed getSuppressed printStackTrace",
)


def _entry(cls: type[Throwable]) -> Entry:
    from mrport.port.java import library
    from mrport.port.java.translate.library import key_of

    java, python = classes.get_name(cls), f"$lang.{cls.__name__}"
    known = library.find(java)
    declared = set(map(key_of, known.methods)) if known else set()
    # The other classes of format and pattern errors make their messages from their arguments.
    is_plain = not issubclass(cls, (errors.IllegalFormatException, errors.PatternSyntaxException))
    keys = [key for key in (*_CONSTRUCTORS, "new(Throwable)") if is_plain and key in declared]
    rows: dict[str, Cell] = dict.fromkeys(keys, f"{python}({{*}})")
    rows |= {key: python + call for key, call in _OTHER_CONSTRUCTORS.get(cls.__name__, {}).items()}
    if cls is Throwable:
        rows |= _MEMBERS
    caught = f"$lang.catching({python})" if throwables.has_stand_ins(cls) else None
    return Entry(java, python, rows, instance_of=caught, extendable=is_plain)


_CLASSES = (getattr(errors, name) for name in errors.__all__)
ENTRIES = [_entry(cls) for cls in _CLASSES if issubclass(cls, Throwable)]
