"""The summary statistics, which also work out the sums and averages of streams and collectors."""

from __future__ import annotations

import math
from typing import Any

from mrport.java import lang


class _Statistics:
    _least: Any
    _greatest: Any
    _count = 0
    _format: str
    accept: Any
    get_sum: Any

    def __call__(self, value: Any) -> None:
        self.accept(value)

    def get_count(self) -> int:
        return self._count

    def get_min(self) -> Any:
        return self._least

    def get_max(self) -> Any:
        return self._greatest

    def get_average(self) -> float:
        return float(self.get_sum()) / self._count if self._count else 0.0

    def __str__(self) -> str:
        from mrport.java.lang.formatter import format_text

        pattern = f"{{count=%d, sum={self._format}, min={self._format}, average=%f, max={self._format}}}"
        figures = [self._count, self.get_sum(), self._least, self.get_average(), self._greatest]
        return type(self).__name__ + format_text(pattern, *figures)


class LongSummaryStatistics(_Statistics):
    _least, _greatest, _sum = 2**63 - 1, -(2**63), 0
    _format = "%d"

    def accept(self, value: int) -> None:
        self._count += 1
        self._sum += value
        self._least, self._greatest = min(self._least, value), max(self._greatest, value)

    def combine(self, other: LongSummaryStatistics) -> None:
        self._count += other._count
        self._sum += other._sum
        self._least, self._greatest = min(self._least, other._least), max(self._greatest, other._greatest)

    def get_sum(self) -> int:
        return lang.long64(self._sum)


class IntSummaryStatistics(LongSummaryStatistics):
    _least, _greatest = 2**31 - 1, -(2**31)


class DoubleSummaryStatistics(_Statistics):
    """Its sum is Kahan's, and falls back on the plain sum where infinities would make that NaN."""

    _least, _greatest = math.inf, -math.inf
    _sum = _excess = _plain_sum = 0.0
    _format = "%f"

    def accept(self, value: float) -> None:
        self._count += 1
        self._plain_sum += value
        self._add(value)
        if not self._least < value < self._greatest:
            self._widen(value, value)

    def combine(self, other: DoubleSummaryStatistics) -> None:
        self._count += other._count
        self._plain_sum += other._plain_sum
        self._add(other._sum)
        self._add(-other._excess)
        self._widen(other._least, other._greatest)

    def _add(self, value: float) -> None:
        step = value - self._excess
        total = self._sum + step
        self._sum, self._excess = total, total - self._sum - step

    def _widen(self, least: float, greatest: float) -> None:
        self._least, self._greatest = lang.Math.min(self._least, least), lang.Math.max(self._greatest, greatest)

    def get_sum(self) -> float:
        total = self._sum - self._excess
        return self._plain_sum if math.isnan(total) and math.isinf(self._plain_sum) else total
