"""Starting a child in a fresh interpreter, for drivers that are not safe to fork."""

import os
import pickle
import sys
import tempfile
from collections.abc import Callable
from typing import BinaryIO

from mrcore.conf import Configuration
from mrcore.engines import processes
from mrcore.shipping import snapshot

_BOOTSTRAP = """\
import pickle, sys
payload, pipe = open(int(sys.argv[1]), "rb"), int(sys.argv[2])
sys.path[:], sys.argv[:] = pickle.load(payload)
from mrcore.engines.spawn import resume
resume(payload, pipe)
"""


def spawn(main: Callable[[int], None], conf: Configuration) -> processes.Child:
    with tempfile.TemporaryFile() as payload:
        pickle.dump((sys.path, sys.argv), payload)
        snapshot.dump(main, conf, payload)
        payload.seek(0)
        processes.flush_standard_streams()
        reading, writing = os.pipe()
        # Copied to numbers that neither has, since only a copy is inherited.
        first = max(payload.fileno(), writing) + 1
        copies = [(os.POSIX_SPAWN_DUP2, payload.fileno(), first), (os.POSIX_SPAWN_DUP2, writing, first + 1)]
        command = [sys.executable, "-P", "-c", _BOOTSTRAP, str(first), str(first + 1)]
        pid = os.posix_spawn(
            sys.executable, command, os.environ, file_actions=copies, setsigmask=processes.STOP_SIGNALS
        )
        os.close(writing)
    return processes.Child(pid, reading)


def resume(payload: BinaryIO, pipe: int) -> None:
    def main(pipe: int) -> None:
        with payload:
            run = snapshot.load(payload)
        run(pipe)

    os.set_inheritable(pipe, False)
    processes.run_and_exit(main, pipe)
