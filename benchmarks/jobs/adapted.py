"""Run an old-API script with each of its jobs adapted to the new API. Arguments: SCRIPT [ARGUMENT ...]"""

import sys

from mapred import JobClient
from mrport.adapters import adapt
from mrport.verify import script


def run_adapted(conf):
    if not adapt(conf).wait_for_completion(True):
        sys.exit(1)


if __name__ == "__main__":
    JobClient.run_job = staticmethod(run_adapted)
    job, *arguments = sys.argv[1:]
    script.become(job, arguments)
    sys.exit(script.execute(job))
