"""From what a side's process has logged to its outcome. Python's host and Java's harness log the same events."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from mrcore.counters import TASK_GROUP
from mrport.verify.outcome import JobSummary, Outcome, is_inside
from mrport.verify.scratch import Layout, Scratch

Event = dict[str, Any]

_RECORD_COUNTERS = ("MAP_INPUT_RECORDS", "MAP_OUTPUT_RECORDS", "REDUCE_INPUT_GROUPS", "REDUCE_OUTPUT_RECORDS")
_MISSING = re.compile(r"(?:path does not exist:|Input Pattern|File) ((?:\w+:)?/[^\s,]+)")


def read_events(log: Path) -> list[Event]:
    return [json.loads(line) for line in log.read_bytes().splitlines()]


def of_kind(events: list[Event], kind: str) -> list[Event]:
    return [event for event in events if event["event"] == kind]


def outcome_of(events: list[Event], crash: str | None, scratch: Scratch) -> Outcome:
    reports = of_kind(events, "ended")
    failure = failed_job(reports, crash) or crash or _abandoned_job(events)
    deed = refusal(events)
    if failure or deed:
        doubt = deed and f"A job was stopped, as {deed}. No side may reach beyond its scratch folder."
        failure = failure and failure + _mount_advice(failure, scratch)
        return Outcome(files={}, failure=failure, doubt=doubt, jobs=(), printed=scratch.printed)
    jobs = tuple(summary(report, scratch) for report in reports)
    unread = scratch.unread_outputs(jobs)
    notes = [] if jobs else ["submitted no job that could be seen, so it showed no counters."]
    if len(of_kind(events, "submitted")) > len(reports):
        notes.append("went on after a job that never ran to an end, as one that raised when it was submitted.")
    if not all(map(Path.exists, unread.values())):
        notes.append("moved or removed a job's output under TMPDIR, which no later job read, so it was not compared.")
    files, marks = scratch.collect(unread)
    return Outcome(
        files=files,
        marks=marks,
        jobs=jobs,
        printed=scratch.printed,
        read_instead=_read_instead(jobs, scratch),
        notes=tuple(notes),
    )


def _read_instead(jobs: tuple[JobSummary, ...], scratch: Scratch) -> str | None:
    """A file that the driver made may well come from the input, so only supplied files count against it."""
    outputs = [job.output for job in jobs if job.output]
    read = [name for job in jobs for name in job.inputs or () if not any(is_inside(name, each) for each in outputs)]
    return read[0] if read and scratch.beside_input.issuperset(read) else None


def refusal(events: list[Event]) -> str | None:
    return next((f"it {event['deed']}" for event in of_kind(events, "refused")), None)


def failed_job(reports: list[Event], crash: str | None) -> str | None:
    despite = "" if crash else "\nThe driver exited with status 0 all the same."
    return next((report["failure"].rstrip() + despite for report in reports if not report["successful"]), None)


def _abandoned_job(events: list[Event]) -> str | None:
    """After a clean exit, a submission without an end is only one that was refused."""
    seen = Counter(event["event"] for event in events)
    if seen["submitted"] > seen["ended"] and not seen["settled"]:
        return "The driver left, as by os._exit, without seeing one of its jobs end."
    return None


def _mount_advice(failure: str, scratch: Scratch) -> str:
    for address in _MISSING.findall(failure):
        if str(scratch.work.parent) not in address:
            source = address.removeprefix("file:")
            return f"\nA side sees only its scratch folder. Supply that path with --mount {source}=PATH."
    return ""


def summary(report: Event, layout: Layout) -> JobSummary:
    framework = report["counters"].get(TASK_GROUP, {})
    return JobSummary(
        name=report["name"],
        output=report["output"] and layout.name_of(Path(report["output"])),
        reducers=report["reducers"],
        user_counters=report["user_counters"],
        record_counters={name: framework[name] for name in _RECORD_COUNTERS if name in framework},
        authority=(report.get("authority") or "").rpartition("@")[2] or None,  # A login is no part of the place.
        enums=frozenset(report["enums"]) if "enums" in report else None,
        inputs=tuple(layout.name_of(Path(path)) for path in report["inputs"]) if "inputs" in report else None,
    )
