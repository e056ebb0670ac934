"""java.util.stream, for sequential streams."""

from mrport.java.stream.statistics import DoubleSummaryStatistics, IntSummaryStatistics, LongSummaryStatistics
from mrport.java.stream.streams import Builder, DoubleStream, IntStream, LongStream, Stream

__all__ = [
    "Builder",
    "DoubleStream",
    "DoubleSummaryStatistics",
    "IntStream",
    "IntSummaryStatistics",
    "LongStream",
    "LongSummaryStatistics",
    "Stream",
]
