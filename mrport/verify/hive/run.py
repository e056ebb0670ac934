"""`mrport run SCRIPT.hql IN OUT`."""

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from mrport.verify.errors import UsageError
from mrport.verify.fetching import Mirror, is_address
from mrport.verify.hive.errors import QueryFailed, Refused, Undetermined
from mrport.verify.hive.script import IN, OUT, Variables
from mrport.verify.hive.side import PART, prepare


def run_script(script: str, arguments: Sequence[str]) -> str | None:
    """Writes the output folder whole or not at all. Returns why the query gave no rows, if it did not."""
    try:
        variables = Variables.from_arguments(arguments)
        if len(variables.words) < 2:
            raise UsageError(f"give an input and an output: mrport run {script} [-D NAME=VALUE] IN OUT [ARG ...]")
        source, target, *rest = variables.words
        with Mirror.temporary(arguments) as mirror, mirror.output(target) as folder:
            local = mirror.input(source) if is_address(source) else source
            _write(Path(script), [*variables.options, IN, OUT, *rest], Path(local), folder)
    except Refused as error:
        raise UsageError(str(error)) from error
    except (QueryFailed, Undetermined, OSError) as error:
        return str(error)
    return None


def _write(script: Path, arguments: Sequence[str], source: Path, target: Path) -> None:
    if os.path.lexists(target):
        raise FileExistsError(f"Output directory {target} already exists")
    if not source.exists():
        raise FileNotFoundError(f"Input path does not exist: {source}")
    # The staging folder is hidden, in case it lies inside a table, and on the output's own file system.
    nearest = next(folder for folder in target.absolute().parents if folder.exists())
    with prepare(script, arguments) as query, TemporaryDirectory(prefix=".mrport-", dir=nearest) as staging:
        folder = Path(staging, "out")
        folder.mkdir()
        with (folder / PART).open("w", encoding="utf-8", newline="") as part:
            part.writelines(f"{row.line}\n" for row in query.rows(source))
        (folder / "_SUCCESS").touch()
        target.parent.mkdir(parents=True, exist_ok=True)
        folder.rename(target)
