"""JobSpec: a configuration, checked and lowered to what an engine runs."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence

import attrs

from mrcore import cache, redaction, roles
from mrcore.checks import check_class, check_methods
from mrcore.conf import Configuration
from mrcore.errors import ClassMismatchError, IllegalArgumentException, IOException
from mrcore.formats.outputs import output_path
from mrcore.formats.splits import InputSplit
from mrcore.fs import Path
from mrcore.ids import JobID, TaskAttemptID, TaskID, TaskType
from mrcore.io import Writable, WritableComparable
from mrcore.reflection import accepts
from mrcore.settings import MAP_OUTPUT_KEY, MAP_OUTPUT_VALUE, SORT_COMPARATOR, ConfView
from mrcore.task import skipping
from mrcore.task.attempt import Attempt

TIMEOUT = "mapreduce.task.timeout"
NEW_MAPPER = "mapred.mapper.new-api"
NEW_REDUCER = "mapred.reducer.new-api"


@attrs.frozen
class RoleKeys:
    """The settings in which an API names its classes."""

    input_format: str
    mapper: str
    partitioner: str
    combiner: str
    reducer: str
    output_format: str


OLD_KEYS = RoleKeys(
    "mapred.input.format.class",
    "mapred.mapper.class",
    "mapred.partitioner.class",
    "mapred.combiner.class",
    "mapred.reducer.class",
    "mapred.output.format.class",
)
NEW_KEYS = RoleKeys(
    "mapreduce.job.inputformat.class",
    "mapreduce.job.map.class",
    "mapreduce.job.partitioner.class",
    "mapreduce.job.combine.class",
    "mapreduce.job.reduce.class",
    "mapreduce.job.outputformat.class",
)


@attrs.frozen
class JobSpec:
    id: JobID
    conf: Configuration
    reducers: int
    map_api: roles.Api
    combine_api: roles.Api | None
    output_api: roles.Api
    """The API of the reducer, or of the mapper if there are no reducers."""
    output: Path | None
    splits: Sequence[InputSplit]
    adds_to_output: bool = False
    """Whether the output format waived the usual check, for a folder that exists."""
    has_committer: bool = False
    """Whether the job has an output committer of its own."""
    cached: Sequence[cache.Entry] = ()
    skip_limits: Mapping[TaskType, int] = attrs.Factory(dict)
    task_timeout: float = 0.0
    token: str = attrs.Factory(lambda: os.urandom(12).hex())
    """Tells it from every other job, on any machine."""

    @property
    def name(self) -> str:
        name = ConfView(self.conf).get_job_name()
        return redaction.masked(name) if name else str(self.id)

    @classmethod
    def from_conf(cls, conf: Configuration, job_id: JobID) -> JobSpec:
        redaction.conceal(conf.get(name) for name, _ in conf if redaction.is_secret(name))
        reducers = ConfView(conf).get_num_reduce_tasks()
        if reducers < 0:
            raise IllegalArgumentException(f"The number of reduce tasks cannot be {reducers}")
        map_api = _choose(conf, "map", reducers)
        output_api = _choose(conf, "reduce", reducers) if reducers else map_api
        combiner = next((keys for keys in (OLD_KEYS, NEW_KEYS) if keys.combiner in conf), None)
        combine_api = _api(combiner is NEW_KEYS) if combiner and reducers else None
        _check_roles(conf)
        # Seen before the check, as a folder that appears after it is a rival job's.
        existed = (named := output_path(conf)) is not None and _is_folder(named, conf)
        output = output_api.check_output(conf)
        committer, _ = output_api.committer(Attempt(conf, TaskAttemptID(TaskID(job_id, TaskType.JOB_SETUP))))
        output = (committer and committer._own_output_path()) or output
        adds = output is not None and (existed or output != named) and _is_folder(output, conf)
        cached = cache.entries(conf)
        splits = list(map_api.splits(conf))
        conf.set_int("mapreduce.job.maps", len(splits))
        _check_values(conf)
        if reducers:
            _check_shuffled_types(conf)
        extras = adds, committer is not None, cached, skipping.limits(conf), conf.get_long(TIMEOUT, 600_000) / 1000
        return cls(job_id, conf, reducers, map_api, combine_api, output_api, output, splits, *extras)


def _is_folder(path: Path, conf: Configuration) -> bool:
    return path.get_file_system(conf).is_directory(path)


def _choose(conf: Configuration, stage: str, reducers: int) -> roles.Api:
    """A stage runs in the old API if it has an old class. The other API's settings for that stage are refused."""
    flag, old_class = (NEW_MAPPER, OLD_KEYS.mapper) if stage == "map" else (NEW_REDUCER, OLD_KEYS.reducer)
    conf.set_boolean_if_unset(flag, old_class not in conf)
    new = conf.get_boolean(flag, False)
    other = OLD_KEYS if new else NEW_KEYS
    if stage == "map":
        refused = [other.input_format, other.mapper, other.partitioner if reducers else other.output_format]
    else:
        refused = [other.output_format, other.reducer]
    for key in refused:
        if key in conf:
            mode = f"new {stage} API" if new else f"{stage} compatibility"
            raise IOException(
                f"{key} is incompatible with {mode} mode. "
                f"It names {conf[key]}, which is from the other API than the job's {stage} stage."
            )
    return _api(new)


def _api(new: bool) -> roles.Api:
    if new not in roles.apis:
        raise IOException(f"The job's settings ask for the {'new' if new else 'old'} API, which was never imported")
    return roles.apis[new]


def _check_roles(conf: Configuration) -> None:
    """Classes can also be named by key, which no setter sees."""
    for api in roles.apis.values():
        for key, base in api.BASES.items():
            if cls := conf.get_class(key):
                check_class(cls, base, key)


def _check_values(conf: Configuration) -> None:
    for name, value in conf:
        if found := re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", value):
            raise IOException(
                f"The value of {name} holds the control character {found[0]!r}, which Hadoop cannot pass to "
                "tasks; pass it escaped, and decode it in the task"
            )


def _check_shuffled_types(conf: Configuration) -> None:
    job = ConfView(conf)
    key_base = Writable if SORT_COMPARATOR in conf else WritableComparable
    for side, cls, base in (
        ("key", job.get_map_output_key_class(), key_base),
        ("value", job.get_map_output_value_class(), Writable),
    ):
        if not issubclass(cls, base):
            setting = MAP_OUTPUT_KEY if side == "key" else MAP_OUTPUT_VALUE
            setter = f"set_{'map_' * (setting in conf)}output_{side}_class"
            raise ClassMismatchError(
                f"The map output {side} class, {cls.__name__}, is not a {base.__name__}; "
                f"give {setter} one, such as Text or IntWritable"
            )
        unordered = getattr(cls, "compare_to", None) is WritableComparable.compare_to
        if base is WritableComparable and unordered and not hasattr(cls, "_comparator"):
            raise ClassMismatchError(f"{cls.__name__} is a key, so it must define compare_to(self, other)")
        if not accepts(cls, 0):
            raise ClassMismatchError(f"{cls.__name__} is read into a blank instance; give its arguments defaults")
        check_methods(cls, WritableComparable if issubclass(cls, WritableComparable) else Writable)
