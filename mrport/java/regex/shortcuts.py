"""String's methods that take a regular expression."""

from collections.abc import Callable
from functools import lru_cache

from mrport.java.lang import strings
from mrport.java.regex import replacements
from mrport.java.regex.patterns import Pattern, compiled


def split(pattern: str, text: str, limit: int) -> list[str]:
    return compiled(pattern).split(text, limit)


@lru_cache(maxsize=256)
def splitter(pattern: str) -> Callable[[str], list[str]] | None:
    """Python's own `split`, if it cuts ASCII text as Java does."""
    regex = compiled(pattern)
    return None if regex.can_be_empty or regex.python.groups else regex.python.split


def matches(pattern: str, text: str) -> bool:
    engine, text = compiled(pattern).prepared(text)
    return engine.fullmatch(text) is not None


def replace_all(pattern: str, text: str, replacement: str) -> str:
    regex = compiled(pattern)
    if regex.can_be_empty or replacement is None:  # Python's engine goes on differently after an empty match.
        return Pattern(pattern).matcher(text).replace_all(replacement)
    engine, text = regex.prepared(text)
    # A wrong replacement is an error only if there is something to replace.
    if ("$" in replacement or "\\" in replacement) and engine.search(text):
        return strings.joined(engine.sub(replacements.template(regex, replacement), text))
    return strings.joined(engine.sub(replacement, text)) if "\\" not in replacement else strings.joined(text)


def replace_first(pattern: str, text: str, replacement: str) -> str:
    return Pattern(pattern).matcher(text).replace_first(replacement)
