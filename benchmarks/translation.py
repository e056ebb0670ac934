"""Time the translation of one Java job of 300 lines, as a whole process. Usage: python translation.py [RUNS]

The job is an example's, with generated methods added. Each command's figure is its least CPU time, with Python's
bytecode cached. `run` gets an empty cache each time, and its figure includes the job's run on a small input.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLE = Path(__file__).parents[1] / "examples" / "secondary_sort"
LINES = 300
METHOD = """
  static String summary{number}(String line, int limit) {{
    java.util.Map<String, Integer> counts = new java.util.TreeMap<>();
    long total = {number};
    for (String word : line.trim().split(",")) {{
      if (word.length() > limit && !word.startsWith("#")) {{
        counts.put(word, counts.getOrDefault(word, 0) + 1);
        total = total * 31 + Integer.parseInt(word.substring(1));
      }}
    }}
    return String.format("%d %s", total, counts);
  }}
"""


def grown(java: str, lines: int) -> str:
    body = java.rstrip().removesuffix("}")
    while body.count("\n") < lines:
        body += METHOD.format(number=len(body))
    return body + "}\n"


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cost(words: list[str], bytecode: Path) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | {"XDG_CACHE_HOME": scratch, "PYTHONPYCACHEPREFIX": str(bytecode)}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        start = processor_seconds()
        command = [sys.executable, "-m", "mrport", *words]
        subprocess.run(command, cwd=scratch, env=environment, check=True, capture_output=True)
        return processor_seconds() - start


def main(runs: int) -> None:
    for name in ("OldApi.java", "NewApi.java"):
        with tempfile.TemporaryDirectory() as scratch:
            job = Path(scratch, "job", name)
            shutil.copytree(EXAMPLE / "java", job.parent)
            job.write_text(grown(job.read_text(), LINES - job.with_name("TeamScore.java").read_text().count("\n")))
            for words in (["run", str(job), str(EXAMPLE / "input"), "out"], ["port", str(job), "-o", "out"]):
                _, *seconds = (cost(words, Path(scratch, "bytecode")) for _ in range(runs + 1))
                print(f"{words[0]} {name}: {min(seconds):.2f} s of CPU")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
