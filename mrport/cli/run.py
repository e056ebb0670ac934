"""`mrport run`. It reads its own few options, so that a job starts without waiting for typer or rich."""

import os
import sys

from mrport.verify import script
from mrport.verify.errors import UsageError

_JAVA_OPTIONS = ("--main", "--encoding", "--accept")
_OPTIONS = ("--engine", "--workers", "--master", "--mount", *_JAVA_OPTIONS)


def run(arguments: list[str]) -> int:
    try:
        return _run(*_split(arguments))
    except UsageError as error:
        from mrcore.redaction import masked

        print(f"mrport run: {masked(str(error))}", file=sys.stderr)
        return 2


def _run(options: list[tuple[str, str]], command: list[str]) -> int:
    settings = _settings(dict(options)) | _mounts([value for name, value in options if name == "--mount"])
    kind = _kind_of(command)
    job, *arguments = command
    if kind != ".java" and any(name in _JAVA_OPTIONS for name, _ in options):
        raise UsageError(f"--main, --encoding and --accept are for a Java job, and {job} is not one")
    if kind == ".hql":
        return _run_query(*command)
    os.environ.update(settings)
    if kind == ".java":
        return _run_java(job, arguments, options)
    script.become(job, arguments)
    return script.execute(job)


def _run_java(job: str, arguments: list[str], options: list[tuple[str, str]]) -> int:
    from mrport.launch import run_java
    from mrport.port.changes import parse_changes

    accept = parse_changes(value for name, value in options if name == "--accept")
    return run_java(job, arguments, dict(options).get("--main"), dict(options).get("--encoding"), accept)


def _run_query(query: str, *arguments: str) -> int:
    from mrport.verify.hive.run import run_script

    if failure := run_script(query, arguments):
        print(f"mrport run: {failure}", file=sys.stderr)
    return 1 if failure else 0


def wants_help(arguments: list[str]) -> bool:
    return _split(arguments)[1][:1] in (["--help"], ["-h"])


def _split(arguments: list[str]) -> tuple[list[tuple[str, str]], list[str]]:
    """Our options, and everything from JOB on."""
    options, rest = [], list(arguments)
    while rest and rest[0].partition("=")[0] in _OPTIONS:
        name, equals, value = rest.pop(0).partition("=")
        options.append((name, value if equals or not rest else rest.pop(0)))
    return options, rest[1:] if rest[:1] == ["--"] else rest


def _settings(options: dict[str, str]) -> dict[str, str]:
    """The environment variables from which a job takes its defaults."""
    settings = {}
    engine, workers = options.get("--engine"), options.get("--workers")
    if (master := options.get("--master")) is not None:
        if not master or engine not in (None, "spark"):
            raise UsageError("--master takes the URL of a Spark cluster, and goes with --engine spark")
        engine, settings["MRPORT_MASTER"] = "spark", master
    if engine is not None:
        if engine not in ("local", "inline", "spark"):
            raise UsageError(f"--engine takes local, inline or spark, not {engine!r}")
        settings["MRPORT_ENGINE"] = engine
    if workers is not None:
        if not (workers.isascii() and workers.isdigit() and workers.strip("0")):
            raise UsageError(f"--workers takes a whole number above 0, not {workers!r}")
        settings["MRPORT_WORKERS"] = workers
    return settings


def _mounts(given: list[str]) -> dict[str, str]:
    """They come after those in the environment, and so win over them."""
    if not given:
        return {}
    import shlex

    from mrcore.errors import IllegalArgumentException
    from mrcore.fs import mounts

    try:
        words = [str(mounts.Mount.parse(text).absolute()) for text in given]
    except IllegalArgumentException as error:
        raise UsageError(str(error)) from None
    return {mounts.VARIABLE: f"{os.environ.get(mounts.VARIABLE, '')} {shlex.join(words)}".strip()}


def _kind_of(command: list[str]) -> str:
    if not command:
        raise UsageError("name a job: mrport run [--engine local|inline|spark] [--workers N] JOB [ARG ...]")
    job = command[0]
    if not os.path.exists(job):
        if job.startswith("-"):
            raise UsageError(f"no such option: {job}. The job's own options, such as -D, go after JOB")
        raise UsageError(f"{job} does not exist")
    holds_java = any(name.endswith(".java") for _, _, names in os.walk(job) for name in names)
    kind = ".java" if holds_java else os.path.splitext(job)[1].lower() if os.path.isfile(job) else ""
    if kind not in (".py", ".java", ".hql"):
        raise UsageError(f"cannot run {job}: give a .py file, a .java file or tree, or a .hql script")
    return kind
