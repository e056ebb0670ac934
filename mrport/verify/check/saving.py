"""Saving a counterexample, with the command that shows it."""

import os
import shlex
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

from attrs import evolve

from mrcore.redaction import masked
from mrport.verify.check.cases import Case, Setting
from mrport.verify.check.constants import Constants
from mrport.verify.hadoop.side import JavaChoices
from mrport.verify.scratch import DEFAULT_ARGUMENTS, Trial
from mrport.verify.verdict import Leeway


def write_input(case: Case, setting: Setting, folder: Path) -> str:
    """Write a case's files, under their own names. Returns what to give as `--input`."""
    inside = Path(setting.place).parent
    contents = {
        Path(name).relative_to(inside).as_posix(): data
        for name, data in setting.contents(case).items()
        if Path(name).is_relative_to(setting.place)
    }
    folders = tuple(os.path.relpath(name, inside) for name in setting.folders)
    evolve(setting, folders=folders).write(contents, folder)
    return str(folder / Path(setting.source).relative_to(inside))


def new_folder(wanted: Path) -> Path:
    """Never one that exists. If none can be made there, the finding is kept among the temporary files."""
    for number in count(1):
        folder = wanted if number == 1 else Path(f"{wanted.absolute() if not wanted.name else wanted}-{number}")
        try:
            folder.mkdir(parents=True)
        except FileExistsError:
            continue
        except OSError:
            break
        return folder
    return Path(mkdtemp(prefix="mrport-finding-"))


def needs_place(setting: Setting, constants: Constants) -> bool:
    """Whether a job may find its input by a path that is written into it, or into its arguments."""
    top = Path(setting.place).parts[0]
    is_named = any(top in Path(text).parts[:1] for text in constants.texts)
    return is_named or not any("{in}" in argument for argument in setting.arguments)


def command(names: Sequence[str], trial: Trial, leeway: Leeway, java: JavaChoices) -> str:
    """With one name, the job is held against itself, and only the second run is varied."""
    words = ["mrport", "compare", *map(_not_an_option, (names[0], names[-1])), "--input", str(trial.input)]
    words += [*java.words(), *(word for mount in trial.mounts for word in ("--mount", str(mount)))]
    if trial.place:
        words += ["--input-as", str(trial.place)]
    if str(trial.variation):
        words += ["--vary" if len(names) > 1 else "--vary-b", str(trial.variation)]
    if leeway.ignore_order:
        words.append("--ignore-order")
    if leeway.tolerance:
        words += ["--tolerance", str(leeway.tolerance)]
    if trial.timeout:
        words += ["--timeout", f"{trial.timeout:g}"]
    if trial.arguments != DEFAULT_ARGUMENTS:
        words += ["--", *trial.arguments]
    return shlex.join(map(masked, words))


def _not_an_option(name: str) -> str:
    return f"./{name}" if name.startswith("-") else name
