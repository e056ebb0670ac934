"""java.util. Static methods, and methods of values that are Python's own, are functions in the modules here."""

from typing import TYPE_CHECKING

from mrcore.exports import on_demand

if TYPE_CHECKING:
    from mrport.java.util.atomics import AtomicBoolean, AtomicInteger, AtomicLong, AtomicReference
    from mrport.java.util.bits import BitSet
    from mrport.java.util.containers import AbstractCollection
    from mrport.java.util.enums import EnumMap, EnumSet
    from mrport.java.util.hashed import ConcurrentHashMap, Hashtable
    from mrport.java.util.iterators import (
        Iterator,
        ListIterator,
        for_each,
        for_each_remaining,
        iterate,
        iterator,
        list_iterator,
        unchanged,
    )
    from mrport.java.util.lists import (
        AbstractList,
        ArrayList,
        FixedList,
        ImmutableList,
        List,
        ReadOnlyList,
        Stack,
        SubList,
        UnmodifiableList,
        Vector,
    )
    from mrport.java.util.maps import AbstractMap, AbstractSet, Entry, SimpleEntry, SimpleImmutableEntry
    from mrport.java.util.optional import Optional, OptionalDouble, OptionalInt, OptionalLong
    from mrport.java.util.queues import ArrayDeque, Deque, LinkedList, PriorityQueue, Queue
    from mrport.java.util.random import Random, SecureRandom, ThreadLocalRandom, draws
    from mrport.java.util.sorting import sort
    from mrport.java.util.tokenizer import StringJoiner, StringTokenizer, tokens
    from mrport.java.util.trees import NavigableMap, NavigableSet
    from mrport.java.util.typed import HashMap, HashSet, LinkedHashMap, LinkedHashSet, TreeMap, TreeSet
    from mrport.java.util.uuid import UUID
    from mrport.java.util.wrappers import (
        ImmutableMap,
        UnmodifiableCollection,
        UnmodifiableMap,
        UnmodifiableSet,
        as_map,
        map_of,
        map_of_entries,
        set_of,
    )
else:
    _MODULES = (
        "tokenizer iterators containers lists maps hashed sorting trees "
        "queues random wrappers optional atomics enums bits uuid"
    )
    __getattr__, __dir__ = on_demand(globals(), *(f"{__name__}.{module}" for module in _MODULES.split()))

__all__ = [
    "UUID",
    "AbstractCollection",
    "AbstractList",
    "AbstractMap",
    "AbstractSet",
    "ArrayDeque",
    "ArrayList",
    "AtomicBoolean",
    "AtomicInteger",
    "AtomicLong",
    "AtomicReference",
    "BitSet",
    "ConcurrentHashMap",
    "Deque",
    "Entry",
    "EnumMap",
    "EnumSet",
    "FixedList",
    "HashMap",
    "HashSet",
    "Hashtable",
    "ImmutableList",
    "ImmutableMap",
    "Iterator",
    "LinkedHashMap",
    "LinkedHashSet",
    "LinkedList",
    "List",
    "ListIterator",
    "NavigableMap",
    "NavigableSet",
    "Optional",
    "OptionalDouble",
    "OptionalInt",
    "OptionalLong",
    "PriorityQueue",
    "Queue",
    "Random",
    "ReadOnlyList",
    "SecureRandom",
    "SimpleEntry",
    "SimpleImmutableEntry",
    "Stack",
    "StringJoiner",
    "StringTokenizer",
    "SubList",
    "ThreadLocalRandom",
    "TreeMap",
    "TreeSet",
    "UnmodifiableCollection",
    "UnmodifiableList",
    "UnmodifiableMap",
    "UnmodifiableSet",
    "Vector",
    "as_map",
    "draws",
    "for_each",
    "for_each_remaining",
    "iterate",
    "iterator",
    "list_iterator",
    "map_of",
    "map_of_entries",
    "set_of",
    "sort",
    "tokens",
    "unchanged",
]
