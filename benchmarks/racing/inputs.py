"""Seeded inputs. Lines are made as rows of a matrix of bytes, which is fast enough for gigabytes.

A zero byte is padding, and is not written.
"""

import gzip
import itertools
import string
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.random import Generator

import mapreduce

Matrix = np.ndarray
Lines = Callable[[Generator], Iterator[Matrix]]
Maker = Callable[[Path, int, Generator], None]
"""Fills a folder with about so many bytes."""

FILES = 4
_ROWS = 20_000
_ALPHABET = np.frombuffer((string.ascii_lowercase + string.digits).encode(), np.uint8)


def _letters(rng: Generator, rows: int, width: int, kinds: int = len(_ALPHABET)) -> Matrix:
    return _ALPHABET[rng.integers(kinds, size=(rows, width), dtype=np.uint8)]


def _vocabulary(rng: Generator, size: int, shortest: int = 2) -> Matrix:
    return _letters(rng, size, 10, 26) * (np.arange(10) < rng.integers(shortest, 11, (size, 1)))


def _digits(numbers: Matrix, width: int) -> Matrix:
    return (numbers[:, None] // 10 ** np.arange(width)[::-1] % 10 + ord("0")).astype(np.uint8)


def _row(*columns: Matrix | str) -> Matrix:
    """A string stands in every line."""
    rows = next(len(column) for column in columns if not isinstance(column, str))
    return np.hstack(
        [np.tile(np.frombuffer(c.encode(), np.uint8), (rows, 1)) if isinstance(c, str) else c for c in (*columns, "\n")]
    )


def _between(separator: str, columns: list[Matrix]) -> list[Matrix | str]:
    return [part for column in columns for part in (separator, column)][1:]


def _text(lines: Matrix) -> bytes:
    return lines.tobytes().replace(b"\0", b"")


def _serials() -> Iterator[Matrix]:
    return (np.arange(start, start + _ROWS) for start in itertools.count(0, _ROWS))


def words(rng: Generator) -> Iterator[Matrix]:
    """Twelve words a line, Zipf-distributed over 200,000."""
    vocabulary = _vocabulary(rng, 200_000)
    weights = 1 / np.arange(1, len(vocabulary) + 1)
    while True:
        chosen = rng.choice(len(vocabulary), (12, _ROWS), p=weights / weights.sum())
        yield _row(*_between(" ", list(vocabulary[chosen])))


def weather(rng: Generator) -> Iterator[Matrix]:
    """NCDC's layout: the year at 15, signed tenths of a degree at 87, and their quality at 92."""
    while True:
        tenths = np.where(rng.random(_ROWS) < 0.02, 9999, rng.normal(80, 120, _ROWS).astype(int))
        sign = np.where(tenths < 0, ord("-"), ord("+")).astype(np.uint8)[:, None]
        station, year = _digits(rng.integers(10**15, size=_ROWS), 15), _digits(rng.integers(1901, 2001, _ROWS), 4)
        quality = _digits(rng.choice([1] * 9 + [0, 2, 4, 5, 9], _ROWS), 1)
        yield _row(station, year, "0" * 68, sign, _digits(abs(tenths), 4), quality, "9" * 41)


def records(rng: Generator) -> Iterator[Matrix]:
    """100 bytes each, with random keys."""
    while True:
        yield _row(_letters(rng, _ROWS, 12), "\t", _letters(rng, _ROWS, 86))


def sessions(rng: Generator) -> Iterator[Matrix]:
    """A session and a size. One session in ten is there twice."""
    while True:
        names = _letters(rng, _ROWS, 16)
        names[::10] = names[rng.integers(_ROWS, size=_ROWS // 10)]
        yield _row(names, ",", _digits(rng.integers(10**4, 10**5, _ROWS), 5))


def visits(rng: Generator) -> Iterator[Matrix]:
    """One of 100,000 users, a time and a page, in no order."""
    users = _vocabulary(rng, 100_000, 5)
    while True:
        times = _digits(rng.integers(1_700_000_000, 1_730_000_000, _ROWS), 10)
        yield _row(rng.choice(users, _ROWS), ",", times, ",/item/", _digits(rng.integers(10**6, size=_ROWS), 6))


def pairs(rng: Generator) -> Iterator[Matrix]:
    """Rising keys, about half of which another such file has too, each with a word."""
    vocabulary = _vocabulary(rng, 20_000)
    for serial in _serials():
        yield _row(_digits(2 * serial + rng.integers(2, size=_ROWS), 10), "\t", rng.choice(vocabulary, _ROWS))


def rows(rng: Generator) -> Iterator[Matrix]:
    """A word, a number, a serial number and another word."""
    vocabulary = _vocabulary(rng, 20_000)
    for serial in _serials():
        first, last = rng.choice(vocabulary, (2, _ROWS))
        sign = rng.choice(np.array([0, ord("-")], np.uint8), (_ROWS, 1))
        yield _row(first, ",", sign, _digits(rng.integers(1, 10**4, _ROWS), 4), ",", _digits(serial, 8), ",", last)


def prose(rng: Generator) -> Iterator[Matrix]:
    """100 bytes each: a rising key, and words, which compress as text does."""
    vocabulary = _vocabulary(rng, 5000)
    text = _text(_row(*_between(" ", list(rng.choice(vocabulary, (1000, 1000)))))).replace(b"\n", b" ")
    values = np.lib.stride_tricks.sliding_window_view(np.frombuffer(text, np.uint8), 88)
    for serial in _serials():
        yield _row(_digits(serial, 10), "\t", values[rng.integers(len(values), size=_ROWS)])


def _write(folder: Path, size: int, batches: Iterator[Matrix], files: int = FILES, prefix: str = "") -> None:
    """The files differ in size, so that their tasks have one order on Hadoop."""
    folder.mkdir(exist_ok=True)
    unwritten = memoryview(b"")
    for number in range(files):
        with (folder / f"{prefix}{number:05}.txt").open("wb") as file:
            wanted = size // files + min(number, FILES) * 200
            while len(unwritten) <= wanted:
                wanted -= file.write(unwritten)
                unwritten = memoryview(_text(next(batches)))
            end = wanted + bytes(unwritten[wanted : wanted + 1000]).index(b"\n") + 1
            file.write(unwritten[:end])
            unwritten = unwritten[end:]


def text_files(lines: Lines, files: int = FILES) -> Maker:
    return lambda folder, size, rng: _write(folder, size, lines(rng), files)


def files_of(lines: Lines, each: int) -> Maker:
    """As many files of `each` bytes as it takes."""
    return lambda folder, size, rng: _write(folder, size, lines(rng), max(size // each, 1))


def twin_files(lines: Lines) -> Maker:
    """Two files, `a` and `b`, each of which starts the lines afresh."""

    def make(folder: Path, size: int, rng: Generator) -> None:
        for name, share in (("a", 0.525), ("b", 0.475)):
            _write(folder, int(size * share), lines(rng), 1)
            (folder / "00000.txt").rename(folder / name)

    return make


def gzip_files(folder: Path, size: int, rng: Generator) -> None:
    _write(folder, size, weather(rng))
    for file in list(folder.iterdir()):
        file.with_suffix(".gz").write_bytes(gzip.compress(file.read_bytes(), 1))
        file.unlink()


def sequence_files(folder: Path, size: int, rng: Generator) -> None:
    """Numbered rows of 100 bytes."""
    _write(folder, size, records(rng))
    conf, numbers = mapreduce.Configuration(), itertools.count()
    kinds = mapreduce.LongWritable, mapreduce.Text, mapreduce.CompressionType.NONE
    for file in sorted(folder.iterdir()):
        path = mapreduce.Path(str(file.with_suffix(".seq")))
        with mapreduce.SequenceFile.create_writer(path.get_file_system(conf), conf, path, *kinds) as writer:
            for line in file.read_bytes().splitlines():
                writer.append(mapreduce.LongWritable(next(numbers)), mapreduce.Text(line))
        file.unlink()


def shop(folder: Path, size: int, rng: Generator) -> None:
    """Customers, and about nine orders for each."""
    names, count = _vocabulary(rng, 50_000), size // 250 + 1
    customers = (_row(_digits(ids, 8), ",", rng.choice(names, _ROWS)) for ids in _serials())

    def order(ids: Matrix) -> Matrix:
        buyers, amounts = rng.integers(count, size=_ROWS), rng.integers(10**5, size=_ROWS)
        return _row(_digits(ids, 10), ",", _digits(buyers, 8), ",", _digits(amounts, 5))

    _write(folder / "customers", 16 * count, customers, 1)
    _write(folder / "orders", size - 16 * count, map(order, _serials()))


def links(folder: Path, size: int, rng: Generator) -> None:
    """Each page has a rank and five links."""
    pages = np.arange(size // 56 + 2)
    for number, part in enumerate(np.array_split(pages, 2)):
        targets = [_digits(rng.choice(pages, len(part)), 7) for _ in range(5)]
        (folder / f"{number}.txt").write_bytes(_text(_row(_digits(part, 7), "\t1000000 ", *_between(" ", targets))))


def shuffled_twins(folder: Path, size: int, rng: Generator) -> None:
    """Two saved outputs, `a` and `b`, each of that size, with the same records in different orders."""
    _write(folder / "a", size, records(rng), prefix="part-")
    (folder / "b").mkdir()
    for part in (folder / "a").iterdir():
        part = part.rename(part.with_suffix(""))
        lines = np.fromfile(part, np.uint8).reshape(-1, 100)
        lines[rng.permutation(len(lines))].tofile(folder / "b" / f"part-{FILES - 1 - int(part.name[5:]):05}")
