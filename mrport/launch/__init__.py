"""Running a Java job in this process, with no JVM. A job that is in the cache loads none of the translator."""

import sys

from mrport.launch import cache, loader
from mrport.maven import resource_folders
from mrport.verify import script


def run_java(job: str, arguments: list[str], main: str | None, encoding: str | None, accept: frozenset[str]) -> int:
    """The job's exit status, unless it raises SystemExit itself. It is 1 if the job is refused."""
    entry = cache.entry_for(job, (main, encoding, sorted(accept)))
    built = cache.read(entry)
    if built is None:
        from mrport.launch import build

        try:
            built, sources = build.build(job, main, encoding, accept)
        except build.Refused as refusal:
            print(refusal, file=sys.stderr)
            return 1
        cache.write(entry, built, sources)
    modules, notes = built
    for note in notes:
        print(note, file=sys.stderr)
    sys.meta_path.insert(0, loader.Importer(modules))
    driver = next(iter(modules.values()))
    script.become(driver.co_filename, arguments)
    # The job's folder is its class path, for XML resources. It goes last, so that no .py there hides a module.
    sys.path += [*resource_folders(driver.co_filename), sys.path.pop(0)]
    return script.execute(driver.co_filename, driver)
