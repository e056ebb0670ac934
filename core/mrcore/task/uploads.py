"""Committing a job's output to a store that has no atomic rename.

An attempt writes to its own machine's disk, and hands its files to the store as it ends, where they cannot yet be
seen. The job's commit releases those of the attempts that count, and drops the rest.
"""

from __future__ import annotations

import contextlib
import copy
import io
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Self

from mrcore.conf import Configuration
from mrcore.errors import FileAlreadyExistsException, IOException
from mrcore.fs import Path
from mrcore.fs.stores import store_for
from mrcore.fs.stores.base import TEMPORARY, Held, Store, key_of
from mrcore.task.commit import SUCCESS, Identity, Staging, two_writers


class Claim:
    """A job's hold on its output. Any process can end it, knowing no more than the job's token."""

    def __init__(self, output: Path, conf: Configuration, token: str, adds_to_existing: bool) -> None:
        self.output, self.token, self.adds_to_existing = output, token, adds_to_existing
        self._conf = conf
        self.tickets = self.key(f"{TEMPORARY}/{token}")
        self._lock = self.key(f"{TEMPORARY}/_owner")

    @property
    def store(self) -> Store:
        return store_for(self.output, self._conf)

    def key(self, name: str) -> str:
        return key_of(self.output.child(name))

    @contextlib.contextmanager
    def staging(self, scratch: str) -> Iterator[RemoteStaging]:
        staging = RemoteStaging(self, scratch)
        self._take()
        try:
            yield staging
        finally:
            if not staging.is_published():
                self.abandon(may_have_released=staging.may_have_released)

    def _take(self) -> None:
        """Jobs that add to a folder may do so side by side."""
        if not self.adds_to_existing:
            try:
                self.store.put(self._lock, io.BytesIO(self.token.encode()), replace=False, owner=self.token)
            except FileAlreadyExistsException:
                if not self._has_lock():  # It has, if the request was sent twice.
                    raise self._taken("another job is writing it") from None

    def _has_lock(self) -> bool:
        item = self.store.find(self._lock)
        return bool(
            item and item.size == len(self.token) and self.store.read(item, 0, item.size) == self.token.encode()
        )

    def check_vacant(self) -> None:
        if not self.adds_to_existing:
            if any(item.key != self.key(TEMPORARY) for item in self.store.children(key_of(self.output))):
                raise self._taken("something else made it while this job ran")
            if not self._has_lock():
                raise IOException(f"The temporary output in {self.output} was removed while the job ran")

    def _taken(self, how: str) -> FileAlreadyExistsException:
        return FileAlreadyExistsException(f"Output directory {self.output} already exists: {how}")

    def give_up(self, released: Sequence[Held] = ()) -> None:
        """Drop what is still held, and remove the temporary folder."""
        self.store.drop(self.tickets, {file.ticket for file in released})
        if self._has_lock():
            self.store.remove_files([self._lock])
        self.store.prune(self.key(TEMPORARY))

    def withdraw(self) -> None:
        """Remove the files that this job released, and no others. One that it replaced cannot be brought back."""
        if not self.adds_to_existing:
            store, top = self.store, key_of(self.output)
            files = (item.key for item in store.tree(top) if not item.folder and item.key != self._lock)
            store.remove_files(store.owned(list(files), self.token))

    def is_marked(self) -> bool:
        with contextlib.suppress(IOException):
            return bool(self.store.owned([self.key(SUCCESS)], self.token))
        return False

    def abandon(self, *, may_have_released: bool = True) -> None:
        """The job's own failure is the one to report, so trouble here is only mentioned."""
        try:
            if may_have_released:
                self.withdraw()
            self.give_up()
            if not self.adds_to_existing:
                self.store.prune(key_of(self.output))
        except IOException as error:
            print(f"mrport could not clear up {self.output}: {error}", file=sys.stderr)


class RemoteStaging(Staging):
    """Its local `output` has only what a committer's job hooks write."""

    def __init__(self, claim: Claim, scratch: str) -> None:
        super().__init__(scratch, claim.output.place(), claim.adds_to_existing)
        self.may_have_released = False
        self._claim = claim
        self._held: dict[str, Held] = {}
        self._marks = self._published = False

    def beside(self, scratch: str) -> Self:
        twin = copy.copy(self)
        twin.attempts = scratch
        return twin

    def work_folder(self, attempt: object) -> str:
        return os.path.join(self.attempts, f"output-{attempt}{self._tag}")

    def shared_folder(self, name: str) -> Path:
        return self._claim.output.child(f"/{self._claim.tickets}/{name}")

    @property
    def _tickets(self) -> str:
        return f"{self._claim.tickets}/files{self._tag}"

    def hand_in(self, attempt: object, pulse: Callable[[], None]) -> list[Held]:
        held = self._hold(self.work_folder(attempt), pulse)
        shutil.rmtree(self.work_folder(attempt), ignore_errors=True)
        return held

    def _hold(self, folder: str, pulse: Callable[[], None]) -> list[Held]:
        paths = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in sorted(names))
        files = {self._claim.key(os.path.relpath(path, folder)): path for path in paths}
        return self._claim.store.hold(files, self._tickets, self._claim.token, pulse) if files else []

    def discard_late_work(self) -> None:
        with contextlib.suppress(IOException):
            self._claim.store.drop(self._tickets)
            for folder in (self._claim.tickets, self._claim.key(TEMPORARY)):
                self._claim.store.prune(folder)

    def commit_task(self, attempt: object, held: Sequence[Held] = ()) -> None:
        for file in held:
            if self._held.setdefault(file.key, file) is not file:
                raise two_writers(file.key.rpartition("/")[2])

    def size(self) -> int:
        return super().size() + sum(file.size for file in self._held.values())

    def finish(self, *, mark: bool) -> None:
        self._marks |= mark

    def identity(self) -> Identity | None:
        return None

    def publish(self) -> None:
        claim, marker = self._claim, self._claim.key(SUCCESS)
        self._held |= {file.key: file for file in self._hold(self.output, lambda: None)}
        own_marker = self._held.pop(marker, None)
        files = list(self._held.values())
        claim.check_vacant()
        self.may_have_released = True
        if self.adds_to_existing and self._marks and claim.store.find(marker):
            claim.store.remove_files([marker])  # It is about to be replaced, and must not vouch for half a job.
        claim.store.release(files, replace=self.adds_to_existing)
        if own_marker and not self._marks:
            claim.store.release([own_marker], replace=self.adds_to_existing)
        claim.give_up(files)
        if self._marks:
            claim.store.put(marker, io.BytesIO(), owner=claim.token)
        elif not (files or own_marker):
            claim.store.make_folder(key_of(claim.output))
        self._published = True

    def is_published(self) -> bool:
        return self._published

    def withdraw(self) -> None:
        if self._published:
            self._published = False
            self._claim.abandon()
