"""Maven's layout."""

import os

_SOURCES = os.path.join(os.sep, "src", "main", "java", "")


def resource_folders(java_file: str) -> list[str]:
    """What its project would put on the class path. The path must be absolute."""
    project, found, _ = java_file.rpartition(_SOURCES)
    folder = os.path.join(project + os.sep, "src", "main", "resources")
    return [folder] if found and os.path.isdir(folder) else []
