"""Run a command, and write its wall seconds, its processor seconds and the bytes of its largest process.

Usage: meter.py REPORT COMMAND ...

This is a small program of its own, because Linux counts the memory of a parent in its new child's peak.
"""

import os
import sys
import time

if __name__ == "__main__":
    report, *command = sys.argv[1:]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    wall = time.perf_counter() - start
    with open(report, "w") as file:
        print(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024, file=file)
    sys.exit(os.waitstatus_to_exitcode(status))
