"""A folder among the job's temporary output, through which the driver and running tasks keep in touch.

Spark carries nothing between them until a task has ended. An executor that finds the board also knows that it
shares the output's storage.
"""

from __future__ import annotations

import contextlib
import json

import attrs

from mrcore.conf import Configuration
from mrcore.counters import Totals
from mrcore.fs import FileSystem, Path
from mrcore.ids import TaskID
from mrcore.task.commit import Staging

_OPEN = "_open"


@attrs.frozen
class Pulse:
    progress: float
    counters: Totals


@attrs.frozen
class Board:
    folder: Path
    conf: Configuration

    @classmethod
    def within(cls, staging: Staging, conf: Configuration) -> Board:
        return cls(staging.shared_folder("_board"), conf)

    @property
    def _fs(self) -> FileSystem:
        return self.folder.get_file_system(self.conf)

    def open(self) -> None:
        self._fs.create_new_file(self.folder.child(_OPEN))

    def is_open(self) -> bool:
        """Whether the job still wants its tasks."""
        return self._fs.exists(self.folder.child(_OPEN))

    def close(self) -> None:
        with contextlib.suppress(OSError):  # Late tasks do this too, and at the same time.
            self._fs.delete(self.folder.child(_OPEN))
            self._fs.delete(self.folder, True)

    # Progress is only shown, so no trouble with it fails a job.

    def post(self, task: TaskID, pulse: Pulse) -> None:
        with contextlib.suppress(OSError), self._fs.create_binary(self.folder.child(str(task))) as file:
            file.write(json.dumps([pulse.progress, pulse.counters]).encode())

    def withdraw(self, task: TaskID) -> None:
        with contextlib.suppress(OSError):
            self._fs.delete(self.folder.child(str(task)))

    def read(self) -> dict[TaskID, Pulse]:
        pulses = {}
        with contextlib.suppress(OSError):
            for path in (status.path for status in self._fs.list_status(self.folder)):
                with (
                    contextlib.suppress(OSError, ValueError),
                    self._fs.open_binary(path) as file,
                ):  # It may be half written.
                    pulses[TaskID.for_name(path.get_name())] = Pulse(*json.load(file))
        return pulses
