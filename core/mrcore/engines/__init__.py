"""Engines decide where and when tasks run, and nothing else."""

import atexit
import contextlib
import os

at_exit = contextlib.ExitStack()
"""What outlives single jobs. This is registered before the driver's wait for them, and so is closed after it."""
atexit.register(at_exit.close)

# A fork must not close its parent's, as dropping them would.
_inherited: list[contextlib.ExitStack] = []
os.register_at_fork(after_in_child=lambda: _inherited.append(at_exit.pop_all()))


def is_spark_submit() -> bool:
    """Whether that is what started this program."""
    return "PYSPARK_GATEWAY_PORT" in os.environ
