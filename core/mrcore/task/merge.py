"""Merging runs. Equal keys come from the earlier run first, which keeps values in input order."""

from __future__ import annotations

import collections
import contextlib
from typing import Any

from mrcore import native
from mrcore.io.writable import CheckedComparison
from mrcore.task.guess import Guess, Speller
from mrcore.task.order import Order
from mrcore.task.runs import Entries
from mrcore.task.table import Numbers

_ENDED = 1 << 56  # Above any head.
_BATCH_BYTES = 1 << 16  # For each run.


class Merger(Entries):
    """A tournament: `losers[node]` is the run that lost at that node, so a step costs one comparison a level.

    Without an order it goes by the bytes of the keys, or of a guess's spellings. Their `heads` settle most games.
    """

    def __init__(self, runs: list[Entries], order: Order | None, guess: Guess | None = None) -> None:
        Entries.__init__(self, order, False)
        self.runs = runs
        self.comparison = CheckedComparison(order.compare) if order else None
        self.speller = Speller(guess) if guess else None
        self.spellings = [b""] * len(runs)
        self.heads, self.losers = Numbers(len(runs)), Numbers(len(runs))
        for number in range(len(runs)):
            self._step(number)
        self.winner = self._play(1)
        self.started = False

    def _step(self, number: int) -> None:
        run = self.runs[number]
        if not run.advance():
            self.heads.items[number] = _ENDED
        elif self.comparison is None:
            self.spellings[number] = spelling = run.key if self.speller is None else self.speller.spelled(run.key)
            self.heads.items[number] = native.head(spelling)

    def _play(self, node: int) -> int:
        if node >= len(self.runs):
            return node - len(self.runs)
        left, right = self._play(2 * node), self._play(2 * node + 1)
        if self._beats(right, left):
            left, right = right, left
        self.losers.items[node] = right
        return left

    def _beats(self, challenger: int, holder: int) -> bool:
        heads = self.heads.items
        if heads[challenger] != heads[holder] or heads[holder] == _ENDED:
            return heads[challenger] < heads[holder]
        if self.comparison is None:
            sign = native.compare(self.spellings[challenger], self.spellings[holder])
        else:
            first, second = self.runs[challenger], self.runs[holder]
            sign = self.comparison.ordering(first.token, second.token, challenger < holder)
        return sign < 0 if sign else challenger < holder

    def advance(self) -> bool:
        winner = self.winner
        if self.started and self.heads.items[winner] != _ENDED:
            self._step(winner)
            node = (winner + len(self.runs)) >> 1
            while node:
                other = self.losers.items[node]
                if self._beats(other, winner):
                    self.losers.items[node] = winner
                    winner = other
                node >>= 1
            self.winner = winner
        self.started = True
        self.show(self.runs[winner])
        return self.heads.items[winner] != _ENDED


class _Held(Entries):
    """An entry that was taken from a run."""

    run: int


def _hold(entries: Entries, run: int, spare: _Held | None) -> _Held:
    """A spare keeps its token until it gets the next, so that each token's memory is reused while it is warm."""
    held = spare
    if held is None:
        held = _Held.__new__(_Held)
        held.token = None
    held.key, held.packed, held.run = entries.key, entries.packed, run
    held.start, held.end = entries.start, entries.end
    return held


class _Resumed(Entries):
    """What was taken from a run, and then the rest of it."""

    def __init__(self, held: collections.deque[_Held], rest: Entries, order: Order) -> None:
        Entries.__init__(self, order, False)
        self.held = held
        self.rest = rest

    def advance(self) -> bool:
        if self.held:
            self.show(self.held.popleft())
        elif self.rest.advance():
            self.show(self.rest)
        else:
            return False
        assert self.order is not None
        self.token = self.order.prepare(self.key)
        return True


class GuessingMerger(Entries):
    """Merges by a guess, with about one call to the user's comparator for each entry, however many runs there are.

    Entries are let out a batch at a time, once each is seen to precede the next, and the last to precede what is left
    of every run. If one does not, the batch goes back, and the comparator alone merges the rest.
    """

    def __init__(self, runs: list[Entries], order: Order, guess: Guess) -> None:
        """The runs prepare no tokens."""
        Entries.__init__(self, order, False)
        self.own_order, self.guess = order, guess
        self.comparison = CheckedComparison(order.compare)
        self.proposer = Merger(runs, None, guess)
        self.more = self.proposer.advance()
        self.fallback: Merger | None = None
        self.batch: list[_Held] = []
        self.next = 0

    def advance(self) -> bool:
        if self.next == len(self.batch) and self.fallback is None:
            self._take_batch()
        if self.next < len(self.batch):
            self.show(self.batch[self.next])
            self.next += 1
            return True
        if self.fallback is None or not self.fallback.advance():
            return False
        self.show(self.fallback)
        return True

    def _take_batch(self) -> None:
        proposer = self.proposer
        count, room = 200 + 16 * len(proposer.runs), _BATCH_BYTES * min(len(proposer.runs), 256)
        spares, self.batch, self.next = self.batch, [], 0
        while self.more and len(self.batch) < count and room > 0:
            self.batch.append(_hold(proposer, proposer.winner, spares.pop() if spares else None))
            room -= 256 + len(proposer.key) + proposer.end - proposer.start
            self.more = proposer.advance()
        runs = proposer.runs
        heads = [_hold(runs[run], run, None) for run in range(len(runs)) if proposer.heads.items[run] != _ENDED]
        with contextlib.suppress(Exception):  # It is raised again when its entry's turn comes.
            if self._confirms(heads):
                return
        queues: list[collections.deque[_Held]] = [collections.deque() for _ in runs]
        for held in self.batch + heads:
            queues[held.run].append(held)
        resumed: list[Entries] = [_Resumed(queues[run], runs[run], self.own_order) for run in range(len(runs))]
        self.batch, self.fallback = [], Merger(resumed, self.own_order)

    def _confirms(self, heads: list[_Held]) -> bool:
        prepare = self.own_order.prepare
        last: Any = None
        for held in self.batch:
            held.token = prepare(held.key)
            if last is not None and not self._in_order(last, held):
                return False
            last = held
        for held in heads:
            held.token = prepare(held.key)
            if not self._in_order(last, held):
                return False
        return True

    def _in_order(self, first: _Held, second: _Held) -> bool:
        sign = self.comparison.ordering(first.token, second.token, first.run <= second.run)
        return sign < 0 if sign else first.run <= second.run
