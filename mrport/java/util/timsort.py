"""A merge sort that asks a comparator just what Java's asks, so that an inconsistent one gives Java's result."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from mrcore.errors import IllegalArgumentException

_SHORTEST_MERGED = 32
_STREAK = 7


def _gallop(is_past: Callable[[Any], bool], items: list[Any], start: int, end: int, from_end: bool) -> int:
    """Where the items that a key is past stop. It probes in growing strides from one end, and then by halves."""
    hint = end - 1 if from_end else start
    onwards = is_past(items[hint])
    near, far, limit = 0, 1, end - hint if onwards else hint - start + 1
    while far < limit and is_past(items[hint + far if onwards else hint - far]) == onwards:
        near, far = far, 2 * far + 1
    far = min(far, limit)
    low, high = (hint + near + 1, hint + far) if onwards else (hint - far + 1, hint - near)
    while low < high:
        middle = (low + high) // 2
        if is_past(items[middle]):
            low = middle + 1
        else:
            high = middle
    return high


class TimSort:
    def __init__(self, items: list[Any], compare: Callable[[Any, Any], int]) -> None:
        self._items, self._compare = items, compare
        self._runs: list[list[Any]] = []
        self._patience = _STREAK
        """How many wins in a row make a merge start galloping."""

    def sorted(self) -> list[Any]:
        shortest, start = self._shortest_run(), 0
        while start < len(self._items):
            self._runs.append(self._run(start, shortest))
            start += len(self._runs[-1])
            self._balance()
        runs = self._runs
        while len(runs) > 1:
            self._merge_at(-3 if len(runs) > 2 and len(runs[-3]) < len(runs[-1]) else -2)
        return runs[0]

    def _shortest_run(self) -> int:
        size, is_odd = len(self._items), 0
        while size >= _SHORTEST_MERGED:
            size, is_odd = size >> 1, is_odd | size & 1
        return size + is_odd

    def _run(self, start: int, shortest: int) -> list[Any]:
        """The items that are already in order from there, or in reverse, made up to a length by insertion."""
        items, compare = self._items, self._compare
        end = start + 2
        if end > len(items):
            return items[start:]
        descending = compare(items[start + 1], items[start]) < 0
        while end < len(items) and (compare(items[end], items[end - 1]) < 0) == descending:
            end += 1
        run = items[start:end][:: -1 if descending else 1]
        for item in items[end : start + shortest]:
            low, high = 0, len(run)
            while low < high:
                middle = (low + high) >> 1
                if compare(item, run[middle]) < 0:
                    high = middle
                else:
                    low = middle + 1
            run.insert(low, item)
        return run

    def _balance(self) -> None:
        while len(self._runs) > 1:
            *earlier, second, last = map(len, self._runs[-4:])
            if earlier and (earlier[-1] <= second + last or (len(earlier) > 1 and earlier[0] <= earlier[1] + second)):
                self._merge_at(-3 if earlier[-1] < last else -2)
            elif second <= last:
                self._merge_at(-2)
            else:
                return

    def _after_equals(self, key: Any, items: list[Any], start: int, end: int, from_end: bool) -> int:
        return _gallop(lambda item: self._compare(key, item) >= 0, items, start, end, from_end)

    def _before_equals(self, key: Any, items: list[Any], start: int, end: int, from_end: bool) -> int:
        return _gallop(lambda item: self._compare(key, item) > 0, items, start, end, from_end)

    def _merge_at(self, at: int) -> None:
        left, right = self._runs[at], self._runs.pop(at + 1)
        start = self._after_equals(right[0], left, 0, len(left), False)
        end = self._before_equals(left[-1], right, 0, len(right), True) if start < len(left) else 0
        if end:
            merge = self._merge_up if len(left) - start <= end else self._merge_down
            left[start:] = merge(left[start:], right[:end])
        left += right[end:]

    def _merge_up(self, left: list[Any], right: list[Any]) -> list[Any]:
        """Right's first item is known to be the least, and left's last the greatest."""
        compare, merged = self._compare, [right[0]]
        i, j, last, end = 0, 1, len(left) - 1, len(right)
        while i < last and j < end:
            streak = 0  # Positive for left's wins.
            while i < last and j < end and -self._patience < streak < self._patience:
                if compare(right[j], left[i]) < 0:
                    merged.append(right[j])
                    j, streak = j + 1, streak - 1 if streak < 0 else -1
                else:
                    merged.append(left[i])
                    i, streak = i + 1, streak + 1 if streak > 0 else 1
            while i < last and j < end:
                from_left = self._after_equals(right[j], left, i, len(left), False) - i
                merged += left[i : i + from_left]
                if (i := i + from_left) >= last:
                    break
                merged.append(right[j])
                if (j := j + 1) == end:
                    break
                from_right = self._before_equals(left[i], right, j, end, False) - j
                merged += right[j : j + from_right]
                if (j := j + from_right) == end:
                    break
                merged.append(left[i])
                if (i := i + 1) == last or not self._keeps_galloping(from_left, from_right):
                    break
        self._finish(i > last)
        return merged + right[j:] + left[i:]

    def _merge_down(self, left: list[Any], right: list[Any]) -> list[Any]:
        """The same from the other end. `i` and `j` count the items that remain."""
        compare, merged = self._compare, [left[-1]]
        i, j = len(left) - 1, len(right)
        while i and j > 1:
            streak = 0
            while i and j > 1 and -self._patience < streak < self._patience:
                if compare(right[j - 1], left[i - 1]) < 0:
                    i, streak = i - 1, streak + 1 if streak > 0 else 1
                    merged.append(left[i])
                else:
                    j, streak = j - 1, streak - 1 if streak < 0 else -1
                    merged.append(right[j])
            while i and j > 1:
                from_left = i - self._after_equals(right[j - 1], left, 0, i, True)
                merged += reversed(left[i - from_left : i])
                if not (i := i - from_left):
                    break
                merged.append(right[j - 1])
                if (j := j - 1) == 1:
                    break
                from_right = j - self._before_equals(left[i - 1], right, 0, j, True)
                merged += reversed(right[j - from_right : j])
                if (j := j - from_right) <= 1:
                    break
                merged.append(left[i - 1])
                if not (i := i - 1) or not self._keeps_galloping(from_left, from_right):
                    break
        self._finish(j == 0)
        return right[:j] + left[:i] + merged[::-1]

    def _keeps_galloping(self, *strides: int) -> bool:
        self._patience -= 1
        if max(strides) >= _STREAK:
            return True
        self._patience = max(self._patience, 0) + 2
        return False

    def _finish(self, is_contradicted: bool) -> None:
        if is_contradicted:
            raise IllegalArgumentException("Comparison method violates its general contract!")
        self._patience = max(self._patience, 1)
