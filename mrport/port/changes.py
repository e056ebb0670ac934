"""The changes of answer that a user may accept in translated Java."""

from collections.abc import Iterable

from mrport.verify.errors import UsageError

CHANGES = ("reuse", "statics")


def parse_changes(given: Iterable[str]) -> frozenset[str]:
    """From the values of `--accept`, in which commas separate them."""
    names = frozenset(name.strip() for text in given for name in text.split(","))
    if unknown := sorted(names.difference(CHANGES)):
        raise UsageError(f"--accept takes {' or '.join(CHANGES)}, or both with a comma, not {unknown[0]!r}")
    return names
