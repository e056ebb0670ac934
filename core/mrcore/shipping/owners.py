"""Telling a job's own files from the libraries that it uses."""

import os

SPARK_PACKAGES = frozenset({"pyspark", "py4j"})
"""Spark puts these on the path itself, from wherever it is installed."""

_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep


def is_library_file(path: str) -> bool:
    folders = path.split(os.sep)
    return path.startswith((_STANDARD_LIBRARY, "<frozen")) or "site-packages" in folders or "dist-packages" in folders
