"""TimeUnit."""

from __future__ import annotations

import time

from mrport.java import lang


class TimeUnit(lang.Enum):
    NANOSECONDS, MICROSECONDS, MILLISECONDS, SECONDS = 1, 10**3, 10**6, 10**9
    MINUTES, HOURS, DAYS = 60 * 10**9, 3600 * 10**9, 86400 * 10**9

    def __init__(self, nanos: int) -> None:
        self.nanos = nanos

    def convert(self, amount: int, unit: TimeUnit) -> int:
        return max(-(2**63), min(abs(amount) * unit.nanos // self.nanos * (-1 if amount < 0 else 1), 2**63 - 1))

    def sleep(self, amount: int) -> None:
        time.sleep(max(amount, 0) * self.nanos / 10**9)
