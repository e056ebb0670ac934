"""The commonest collections as a type checker sees them in a translated job: generic, and with Python's protocols.

Nothing imports this at run time, where they take any type arguments and pass for those protocols already.
"""

from collections.abc import MutableMapping, MutableSet
from typing import TypeVar

from mrport.java.util import hashed, trees

K = TypeVar("K")
V = TypeVar("V")


class HashMap(hashed.HashMap, MutableMapping[K, V]): ...  # type: ignore[misc]


class LinkedHashMap(hashed.LinkedHashMap, HashMap[K, V]): ...  # type: ignore[misc]


class TreeMap(trees.TreeMap, MutableMapping[K, V]): ...  # type: ignore[misc]


class HashSet(hashed.HashSet, MutableSet[K]): ...  # type: ignore[misc]


class LinkedHashSet(hashed.LinkedHashSet, HashSet[K]): ...  # type: ignore[misc]


class TreeSet(trees.TreeSet, MutableSet[K]): ...  # type: ignore[misc]
