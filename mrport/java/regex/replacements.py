"""Java's replacement strings, with `$1`, `${name}` and backslashes."""

import re
from functools import lru_cache

from mrcore.lib.regex import Regex
from mrport.java.lang.errors import IllegalArgumentException, IndexOutOfBoundsException

_PART = re.compile(r"(?s)\\(.?)|\$([0-9]+|\{[a-zA-Z0-9]*\}?|.?)|[^\\$]+")


@lru_cache(maxsize=512)
def template(regex: Regex, replacement: str) -> str:
    """The same as Python's engine takes it."""
    return "".join(_part(regex, match) for match in _PART.finditer(replacement))


def _part(regex: Regex, match: re.Match[str]) -> str:
    escaped, reference = match.groups()
    if escaped == "":
        raise IllegalArgumentException("character to be escaped is missing")
    if reference is None:
        return (escaped or match[0]).replace("\\", r"\\")
    if reference.startswith("{"):
        return rf"\g<{regex.readable(_named(regex, reference))}>"
    if not "0" <= reference[:1] <= "9":
        raise IllegalArgumentException("Illegal group reference" + ": group index is missing" * (not reference))
    if int(reference[0]) > regex.python.groups:
        raise IndexOutOfBoundsException(f"No group {reference[0]}")
    # The number takes as many digits as still name a group.
    size = max(size for size in range(1, len(reference) + 1) if int(reference[:size]) <= regex.python.groups)
    return rf"\g<{regex.readable(int(reference[:size]))}>{reference[size:]}"


def _named(regex: Regex, reference: str) -> int:
    name = reference.strip("{}")
    if not name:
        raise IllegalArgumentException("named capturing group has 0 length name")
    if not reference.endswith("}"):
        raise IllegalArgumentException("named capturing group is missing trailing '}'")
    if name[0].isdigit():
        raise IllegalArgumentException(f"capturing group name {reference} starts with digit character")
    if name not in regex.names:
        raise IllegalArgumentException(f"No group with name {reference}")
    return regex.names[name]


def expanded(regex: Regex, match: re.Match[str], replacement: str) -> str:
    is_plain = "$" not in replacement and "\\" not in replacement
    return replacement if is_plain else match.expand(template(regex, replacement))
