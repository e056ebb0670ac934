"""Running sides in rounds, and checking what they write."""

import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import attrs
import numpy as np

from racing import outputs
from racing.cases import Case, Input
from racing.outputs import Match
from racing.sides import HADOOP, Side, Unavailable

_METER = Path(__file__).with_name("meter.py")
Entry = tuple[Case, Side]


@attrs.frozen
class Cost:
    seconds: float
    memory: float
    """The bytes of the largest process."""


@attrs.define
class Track:
    scratch: Path
    seed: int
    scale: float
    rounds: int
    by_processor: bool
    faults: list[str] = attrs.Factory(list)
    _costs: dict[Entry, list[Cost]] = attrs.Factory(lambda: defaultdict(list))
    _inputs: dict[Input, Path] = attrs.Factory(dict)
    _expected: dict[tuple[str, Match], object] = attrs.Factory(dict)
    _matched: set[object] = attrs.Factory(set)

    def race(self, entries: Sequence[Entry]) -> list[list[Cost]]:
        """Each entry's cost in each round, or none if it failed. The order reverses from round to round.

        An entry that has been raced before is not run again.
        """
        due = [entry for entry in entries if entry not in self._costs]
        for number in range(self.rounds):
            for case, side in list(reversed(due) if number % 2 else due):
                try:
                    self._costs[case, side].append(self._run(case, side))
                except Unavailable as fault:
                    self.faults.append(f"{case.name}, {side.title}: {str(fault).strip()[-600:]}")
                    self._costs[case, side] = []
                    due.remove((case, side))
        return [self._costs[entry] for entry in entries]

    def source(self, case: Case) -> Path:
        match case.source:
            case Input() as wanted:
                if wanted not in self._inputs:
                    self._inputs[wanted] = folder = Path(tempfile.mkdtemp(dir=self.scratch))
                    wanted.make(folder, int(wanted.megabytes * self.scale * 1e6), np.random.default_rng(self.seed))
                return self._inputs[wanted]
            case Case() as earlier:
                self.race([(earlier, HADOOP)])
                return self._first_output(earlier)
        return case.source

    def megabytes(self, case: Case) -> float:
        return sum(file.stat().st_size for file in outputs.files_in(self.source(case))) / 1e6

    def _first_output(self, case: Case) -> Path:
        """Hadoop's, if it runs the case, for it goes first."""
        return self.scratch / f"first-{case.name}"

    def _run(self, case: Case, side: Side) -> Cost:
        source, start = self.source(case), side.command(case, self.scratch)
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            report, output = Path(folder, "report"), Path(folder, "output")
            arguments = [word.format_map({"in": source, "out": output}) for word in case.arguments]
            command = [sys.executable, "-S", _METER, report, *start, *arguments]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
            if done.returncode:
                raise Unavailable(f"it failed:\n{done.stdout}{done.stderr}")
            wall, processor, memory = map(float, report.read_text().split())
            if not side.writes:
                return Cost(float(done.stdout.split()[0 if self.by_processor else 1]), 0)
            self._check(case, side.match or case.match, output)
        return Cost(processor if self.by_processor else wall, memory)

    def _check(self, case: Case, match: Match, output: Path) -> None:
        first = self._first_output(case)
        output.mkdir(exist_ok=True)
        if not first.exists():
            shutil.move(output, first)
            return
        if (seen := (case.name, match, outputs.stored_form(output))) in self._matched:
            return
        if (case.name, match) not in self._expected:
            self._expected[case.name, match] = outputs.fingerprint(first, match)
        if outputs.fingerprint(output, match) != self._expected[case.name, match]:
            raise Unavailable(f"its output is DIFFERENT: it should have {match.value}")
        self._matched.add(seen)
