"""Spark's errors, without their Java traces."""

import os
import re

_FRAME = re.compile(r"\s+at |\s+\.\.\. \d+ more|\s*SQLSTATE|An error occurred while calling")
_NOISE = re.compile(
    r"^: |\[PYTHON_EXCEPTION\].*?: |\[JAVA_GATEWAY_EXITED\].*|Exception in thread \S+ |^.*? ERROR \S+ "
    r"|\b(?:[a-z][a-z0-9]*\.){2,}\w*(?:Exception|Error): "
)
_PYTHON_TRACE = re.compile(r"Traceback \(most recent call last\):\n(?:  .*\n)+")
_COMPLAINT = re.compile(r" ERROR |^Error|^Exception|^Caused by|Unrecognized|Invalid")
_MOST_LINES = 6


def gist(message: str, log: str = "") -> str:
    """What a message says, and the complaints in the JVM's log. MRPORT_TRACEBACK=1 keeps everything."""
    if os.environ.get("MRPORT_TRACEBACK"):
        return f"{message}\n{log}".rstrip()
    lines = _PYTHON_TRACE.sub("", message.partition("Driver stacktrace")[0]).splitlines()
    lines += filter(_COMPLAINT.search, log.splitlines())
    said = dict.fromkeys(filter(None, (_NOISE.sub("", line) for line in lines if not _FRAME.match(line))))
    return "\n  ".join(list(said)[:_MOST_LINES]) or message.strip()
