"""Java's names as Python identifiers."""

import itertools
import keyword
import re
import sys
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator, Sequence

from mrcore.errors import OUR_PACKAGES
from mrport.port.java.translate.rows import snake_case
from mrport.port.java.unit import Unit

_AMBIGUOUS = frozenset("lIO")  # ruff takes these for digits.
# A job's folder comes first on the path, so a module there would hide what mrport itself imports.
_LIBRARIES = frozenset(
    {"attr", "attrs", "backports", "cloudpickle", "cramjam", "cython", "fsspec", "numpy", "py4j", "pyspark", "zlib_ng"}
    | {"click", "hypothesis", "jinja2", "libcst", "pygments", "rich", "tree_sitter", "typer", "typing_extensions"}
    | {"conftest", "sitecustomize", "usercustomize"}
)


def identifier(name: str) -> str:
    """Only what Python allows, in the form in which Python compares it, and with no `__` for it to mangle."""
    allowed = "".join(letter if f"a{letter}".isidentifier() else "_" for letter in unicodedata.normalize("NFKC", name))
    plain = re.sub(r"^_+", "_", allowed)
    return plain if plain.isidentifier() and plain != "_" else f"x{plain}"


def snake(name: str) -> str:
    return identifier(snake_case(name))


def constant_or_snake(name: str) -> str:
    return identifier(name) if name.isupper() else snake(name)


def is_free(name: str, taken: Container[str] = ()) -> bool:
    return name not in taken and name not in _AMBIGUOUS and not keyword.iskeyword(name)


def variants(name: str, *preferred: str) -> Iterator[str]:
    """The name, then those that are preferred in its place, then as many more as may be needed."""
    yield from (name, *preferred)
    if not name.endswith("_"):
        yield f"{name}_"
    yield from (f"{name.rstrip('_')}_{number}" for number in itertools.count(2))


def claim(choices: Iterable[str], taken: set[str], allowed: Callable[[str], bool] = bool) -> str:
    """Take the first that is free."""
    chosen = next(name for name in choices if is_free(name, taken) and allowed(name))
    taken.add(chosen)
    return chosen


def module_names(units: Sequence[Unit]) -> dict[Unit, str]:
    """`FirstVisit.java` is `first_visit`, unless that is another file's name or a library's."""
    taken = set(sys.stdlib_module_names | OUR_PACKAGES | _LIBRARIES)
    names = {}
    for unit in units:
        name = snake(unit.path.stem)
        place = unit.package.rpartition(".")[2]
        names[unit] = claim(variants(name, *([snake(f"{place}_{name}")] if place else [])), taken)
    return names
