"""LinkedList, ArrayDeque and PriorityQueue."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self

from mrcore.errors import IllegalArgumentException, IllegalStateException, NoSuchElementException
from mrport.java import lang
from mrport.java.util import iterators
from mrport.java.util.containers import AbstractCollection, index_of
from mrport.java.util.iterators import ListIterator
from mrport.java.util.lists import AbstractList, NativeList, last_index_of


class Queue(AbstractCollection):
    """A subclass defines `add`, `peek` and `poll`."""

    __slots__ = ()
    peek: Any
    poll: Any

    def offer(self, item: Any) -> bool:
        return self.add(item)

    def _check_not_empty(self) -> None:
        if not len(self):
            raise NoSuchElementException

    def get_first(self) -> Any:
        self._check_not_empty()
        return self.peek()

    def remove_first(self) -> Any:
        self._check_not_empty()
        return self.poll()


class _ForwardIterator(ListIterator):
    """A deque is slow to index in the middle, so this uses its own iterator for as long as it only goes forward."""

    def __init__(self, items: Deque) -> None:
        super().__init__(items)
        self._native, self._taken = iter(items), 0

    def has_next(self) -> bool:
        return self._cursor < len(self._items)

    def next(self) -> Any:
        if self._taken == self._cursor < self._size == len(self._items):
            try:
                item = next(self._native)
            except RuntimeError:
                self._taken = -1
            else:
                self._last = self._cursor
                self._cursor = self._taken = self._cursor + 1
                return item
        return super().next()


class _BackwardIterator(iterators.Iterator):
    def __init__(self, items: Deque) -> None:
        self._cursor = ListIterator(items, len(items))

    def has_next(self) -> bool:
        return self._cursor.has_previous()

    def next(self) -> Any:
        return self._cursor.previous()

    def remove(self) -> None:
        self._cursor.remove()


class Deque(deque[Any], Queue):  # type: ignore[misc]
    __contains__: Any = AbstractCollection.__contains__
    __str__: Any = AbstractCollection.__str__

    def iterator(self) -> Any:
        return _ForwardIterator(self)

    def descending_iterator(self) -> Any:
        return _BackwardIterator(self)

    def add(self, item: Any) -> bool:
        self.append(item)
        return True

    def offer_first(self, item: Any) -> bool:
        self.appendleft(item)
        return True

    def peek(self) -> Any:
        return self[0] if self else None

    def peek_last(self) -> Any:
        return self[-1] if self else None

    def poll(self) -> Any:
        return self.popleft() if self else None

    def poll_last(self) -> Any:
        return self.pop() if self else None

    def get_last(self) -> Any:
        self._check_not_empty()
        return self[-1]

    def remove_last(self) -> Any:
        self._check_not_empty()
        return self.pop()

    def remove_last_occurrence(self, item: Any) -> bool:
        if (at := last_index_of(self, item)) >= 0:
            del self[at]
        return at >= 0

    def clone(self) -> Self:
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self))
        twin.extend(self)
        return twin


class LinkedList(NativeList, Deque, AbstractList):  # type: ignore[misc]
    pass


class _ArrayDequeIterator(_ForwardIterator):
    def has_next(self) -> bool:
        self._check()
        return super().has_next()

    def _check(self) -> None:
        if len(self._items) != self._size:
            raise lang.Unsupported("Changing an ArrayDeque while going through it")


class ArrayDeque(Deque):
    __eq__: Any = object.__eq__
    __ne__: Any = object.__ne__
    __hash__ = object.__hash__  # type: ignore[assignment]

    def __init__(self, source: int | Iterable[Any] = 0) -> None:
        self.extend(() if isinstance(source, int) else source)

    def iterator(self) -> Any:
        return _ArrayDequeIterator(self)

    def append(self, item: Any) -> None:
        deque.append(self, lang.unbox(item))

    def appendleft(self, item: Any) -> None:
        deque.appendleft(self, lang.unbox(item))

    def extend(self, items: Iterable[Any]) -> None:
        deque.extend(self, map(lang.unbox, items))


class PriorityQueue(Queue):
    """Its heap is laid out as Java's is, which shows in ties and in iteration."""

    def __init__(self, source: Any = None, comparator: Callable[[Any, Any], int] | None = None) -> None:
        """`source` is a capacity, a comparator or the elements."""
        if isinstance(source, int) and source < 1:
            raise IllegalArgumentException
        is_ordered = hasattr(source, "comparator") and not callable(source)
        self._comparator = source.comparator() if is_ordered else source if callable(source) else comparator
        self._compare = lang.compare if self._comparator is None else self._comparator
        self._heap = list(map(lang.unbox, source)) if isinstance(source, Iterable) else []
        self._changes = 0
        if not is_ordered:
            self._heapify()

    def comparator(self) -> Any:
        return self._comparator

    def __len__(self) -> int:
        return len(self._heap)

    def __iter__(self) -> Iterator[Any]:
        return _HeapIterator(self)

    def iterator(self) -> _HeapIterator:
        return _HeapIterator(self)

    def add(self, item: Any) -> bool:
        return self.offer(item)

    def offer(self, item: Any) -> bool:
        if not self._heap and self._comparator is None and not isinstance(item, str | int | float):
            lang.cast(lang.unbox(item), lang.Comparable)
        self._changes += 1
        self._heap.append(lang.unbox(item))
        self._rise(len(self._heap) - 1, item)
        return True

    def update(self, items: Iterable[Any]) -> None:
        if items is self:
            raise IllegalArgumentException
        for item in items:
            self.add(item)

    def peek(self) -> Any:
        return self._heap[0] if self._heap else None

    def poll(self) -> Any:
        if (least := self.peek()) is not None:
            self._remove_at(0)
        return least

    def discard(self, item: Any) -> bool:
        if (at := index_of(self._heap, item)) >= 0:
            self._remove_at(at)
        return at >= 0

    def remove_if(self, test: Callable[[Any], bool]) -> bool:
        kept = [item for item in self if not test(item)]
        if is_changed := len(kept) < len(self._heap):
            self._heap = kept
            self._changes += 1
            self._heapify()
        return is_changed

    def clear(self) -> None:
        self._changes += 1
        self._heap.clear()

    def _heapify(self) -> None:
        for at in reversed(range(len(self._heap) // 2)):
            self._sink(at, self._heap[at])

    def _remove_at(self, at: int) -> Any:
        """The last item fills the gap. This gives it if it then rose above there."""
        self._changes += 1
        last = self._heap.pop()
        if at < len(self._heap) and self._sink(at, last) == at and self._rise(at, last) < at:
            return last
        return None

    def _rise(self, at: int, item: Any) -> int:
        heap, compare = self._heap, self._compare
        while at and compare(item, heap[parent := (at - 1) >> 1]) < 0:
            heap[at], at = heap[parent], parent
        heap[at] = item
        return at

    def _sink(self, at: int, item: Any) -> int:
        heap, compare, size = self._heap, self._compare, len(self._heap)
        while (child := 2 * at + 1) < size:
            if child + 1 < size and compare(heap[child], heap[child + 1]) > 0:
                child += 1
            if compare(item, heap[child]) <= 0:
                break
            heap[at], at = heap[child], child
        heap[at] = item
        return at


class _HeapIterator(iterators.Iterator):
    def __init__(self, queue: PriorityQueue) -> None:
        self._queue, self._expected, self._cursor = queue, queue._changes, 0
        self._passed_over: deque[Any] = deque()
        """Items that a removal lifted to behind the cursor. They come last."""
        self._last: Any = None
        self._last_at = -1

    def has_next(self) -> bool:
        return self._cursor < len(self._queue._heap) or bool(self._passed_over)

    def next(self) -> Any:
        self._check()
        if self._cursor < len(self._queue._heap):
            self._last, self._last_at = self._queue._heap[self._cursor], self._cursor
            self._cursor += 1
        elif self._passed_over:
            self._last, self._last_at = self._passed_over.popleft(), -1
        else:
            raise NoSuchElementException
        return self._last

    def remove(self) -> None:
        self._check()
        if self._last is None:
            raise IllegalStateException
        if self._last_at < 0:
            self._queue._remove_at([id(item) for item in self._queue._heap].index(id(self._last)))
        elif (lifted := self._queue._remove_at(self._last_at)) is None:
            self._cursor -= 1
        else:
            self._passed_over.append(lifted)
        self._last, self._expected = None, self._queue._changes

    def _check(self) -> None:
        if self._queue._changes != self._expected:
            raise lang.ConcurrentModificationException
