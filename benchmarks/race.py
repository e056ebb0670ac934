"""Race mrport against Hadoop's local job runner on the same cores, and check that both write the same output.

Prints Markdown tables as it goes, and exits with 1 if any side failed or differed. docs/performance.md has the method.
"""

import argparse
import compileall
import platform
import random
import sys
import tempfile
from pathlib import Path

from racing import checks, hadoop, sides, tables
from racing.cases import FORMATS, LIBRARY, RACES
from racing.track import Track

import mapred
import mapreduce
import mrcore
import mrport
from mrport.verify.errors import UsageError
from mrport.verify.hadoop import install

GROUPS = {"jobs": RACES, "checks": checks.CHECKS, "formats": FORMATS, "library": LIBRARY}
SIZES = {"large": 1.0, "small": 0.01}


def parse_options() -> argparse.Namespace:
    listing = "\n\n".join(f"{group}: {', '.join(cases)}" for group, cases in GROUPS.items())
    parser = argparse.ArgumentParser(description=__doc__, epilog=listing)
    add, names = parser.add_argument, [*GROUPS, *(name for cases in GROUPS.values() for name in cases)]
    add("--cases", nargs="+", choices=names, metavar="CASE", help="cases or groups, as below (default: jobs checks)")
    add("--interfaces", nargs="+", choices=sides.INTERFACES, help="of the jobs (default: the first five)")
    add("--rounds", type=int, default=3, help="default: 3")
    add("--size", choices=SIZES, default="large", help="small is a hundredth of large, the default")
    add("--scale", type=float, default=1, help="a further factor on the size of the generated inputs")
    add("--seed", type=int, default=random.randrange(10**6), help="of the generated inputs (default: a fresh one)")
    add("--cpu", action="store_true", help="give processor time in place of wall time, for a busy machine")
    parser.set_defaults(cases=["jobs", "checks"], interfaces=[side.name for side in sides.USUAL])
    options = parser.parse_args()
    if options.rounds < 1 or options.scale <= 0 or options.seed < 0:
        parser.error("--rounds and --scale must be above zero, and --seed not below")
    return options


def print_tables(track: Track, options: argparse.Namespace) -> None:
    for group, cases in GROUPS.items():
        names = [name for name in cases if name in options.cases or group in options.cases]
        if names and group == "checks":
            checks.print_checks(track, names)
        elif names:
            interfaces = [sides.INTERFACES[name] for name in dict.fromkeys(options.interfaces)]
            tables.print_races(track, [cases[name] for name in names], interfaces if group == "jobs" else [sides.NEW])


def main() -> None:
    options = parse_options()
    try:
        jdk = install.find().version
    except UsageError as error:
        sys.exit(str(error))
    for package in (mrcore, mapred, mapreduce, mrport):  # As an installer does. Or each start might compile them.
        compileall.compile_dir(package.__path__[0], quiet=2)
    build = "compiled" if any(Path(mrcore.__file__).parent.rglob("*.so")) else "NOT compiled"
    scale = options.scale * SIZES[options.size]
    print(f"Python {platform.python_version()}, core {build}, JDK {jdk}, {hadoop.CORES} cores")
    print(f"Seed {options.seed}, scale {scale:g}, rounds {options.rounds}, {'CPU' if options.cpu else 'wall'} seconds")
    with tempfile.TemporaryDirectory(prefix="mrport-race-") as scratch:
        track = Track(Path(scratch), options.seed, scale, options.rounds, options.cpu)
        print_tables(track, options)
    if track.faults:
        sys.exit("\n" + "\n\n".join(track.faults))
    print("\nAll outputs matched.")


if __name__ == "__main__":
    main()
