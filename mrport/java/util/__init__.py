"""java.util. Static methods, and methods of values that are Python's own, are functions in the modules here."""

from mrcore.exports import on_demand

__all__ = [
    "AbstractCollection", "AbstractList", "ArrayList", "FixedList", "ImmutableList", "Iterator", "List",
    "ListIterator", "Stack", "StringJoiner", "StringTokenizer", "SubList", "Vector",
    "for_each", "for_each_remaining", "iterate", "iterator", "list_iterator", "tokens", "unchanged",
]  # fmt: skip

_MODULES = "tokenizer iterators lists"
__getattr__, __dir__ = on_demand(globals(), *(f"{__name__}.{module}" for module in _MODULES.split()))
