"""The words job on mrjob's local runner. Arguments: INPUT OUTPUT REDUCERS"""

import sys

from mrjob.job import MRJob
from mrjob.protocol import TextProtocol


class Words(MRJob):
    OUTPUT_PROTOCOL = TextProtocol

    def mapper(self, _, line):
        for word in line.split():
            yield word, 1

    def reducer(self, word, counts):
        yield word, str(sum(counts))


if __name__ == "__main__":
    if not sys.argv[1].startswith("--"):  # mrjob starts this file again, with options, for each task.
        source, target, _ = sys.argv[1:]
        sys.argv[1:] = ["--runner=local", "--no-conf", "--no-bootstrap-mrjob", f"--output-dir={target}", source]
    Words.run()
