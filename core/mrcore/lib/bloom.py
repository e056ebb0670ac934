"""org.apache.hadoop.util.bloom and util.hash. A filter has Hadoop's bits, so its false positives are the same too."""

from __future__ import annotations

import struct
from collections.abc import Iterable

from mrcore import native
from mrcore.errors import IllegalArgumentException, IOException
from mrcore.io import DataInput, DataOutput, Writable

_MASK = 0xFFFFFFFF
_VERSION = -1


class Hash:
    INVALID_HASH, JENKINS_HASH, MURMUR_HASH = -1, 0, 1

    @staticmethod
    def parse_hash_type(name: str | None) -> int:
        return {"jenkins": Hash.JENKINS_HASH, "murmur": Hash.MURMUR_HASH}.get(str(name).lower(), Hash.INVALID_HASH)


def _murmur(data: bytes, seed: int) -> int:
    factor, whole = 0x5BD1E995, len(data) & ~3
    code = (seed ^ len(data)) & _MASK
    for (word,) in struct.iter_unpack("<I", data[:whole]):
        mixed = word * factor & _MASK
        code = (code * factor ^ (mixed ^ mixed >> 24) * factor) & _MASK
    if tail := data[whole:]:
        for place, byte in enumerate(reversed(tail)):  # Hadoop takes these in the other order, and as signed.
            code ^= native.wrap(byte, 8) << 8 * place
        code = code * factor & _MASK
    code = (code ^ code >> 13) * factor & _MASK
    return code ^ code >> 15


def _rotated(word: int, bits: int) -> int:
    return (word << bits | word >> 32 - bits) & _MASK


def _jenkins(data: bytes, seed: int) -> int:
    """Bob Jenkins's lookup3. Each step works on three words, which then change places."""
    a = b = c = 0xDEADBEEF + len(data) + seed
    *blocks, last = struct.iter_unpack("<3I", data + bytes(-len(data) % 12))
    for x, y, z in blocks:
        a, b, c = a + x & _MASK, b + y & _MASK, c + z & _MASK
        for bits in (4, 6, 8, 16, 19, 4):
            a, b, c = b, c + b & _MASK, (a - c & _MASK) ^ _rotated(c, bits)
    a, b, c = a + last[0] & _MASK, b + last[1] & _MASK, c + last[2] & _MASK
    for bits in (14, 11, 25, 16, 4, 14, 24):
        a, b, c = b, (c ^ b) - _rotated(b, bits) & _MASK, a
    return int(b)


_FUNCTIONS = {Hash.JENKINS_HASH: _jenkins, Hash.MURMUR_HASH: _murmur}


class Key:
    def __init__(self, value: bytes | bytearray = b"", weight: float = 1.0) -> None:
        self.set(value, weight)

    def set(self, value: bytes | bytearray, weight: float) -> None:
        self._bytes, self._weight = bytes(value), weight

    def get_bytes(self) -> bytes:
        return self._bytes

    def get_weight(self) -> float:
        return self._weight

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Key) and vars(self) == vars(other)


class BloomFilter(Writable):
    java_name = "org.apache.hadoop.util.bloom.BloomFilter"

    def __init__(self, vector_size: int | None = None, hash_count: int = 1, hash_type: int = Hash.MURMUR_HASH) -> None:
        """With no arguments it is only good for `read_fields`."""
        if vector_size is not None:
            self._shape(vector_size, hash_count, hash_type)

    def _shape(self, size: int, count: int, kind: int) -> None:
        if size <= 0 or count <= 0 or kind not in _FUNCTIONS:
            raise IllegalArgumentException(f"A Bloom filter cannot have {size} bits and {count} hashes of type {kind}")
        self._size, self._count, self._kind = size, count, kind
        self._bits = bytearray((size + 7) // 8)

    def _places(self, key: Key) -> Iterable[tuple[int, int]]:
        """The byte and the bit in it, for each hash."""
        if not key.get_bytes():
            raise IllegalArgumentException("specified buffer has length 0")
        code = 0
        for _ in range(self._count):
            code = native.wrap(_FUNCTIONS[self._kind](key.get_bytes(), code), 32)
            yield divmod(abs(code) % self._size, 8)

    def add(self, keys: Key | Iterable[Key]) -> None:
        for key in [keys] if isinstance(keys, Key) else keys:
            for byte, bit in self._places(key):
                self._bits[byte] |= 1 << bit

    def membership_test(self, key: Key) -> bool:
        return all(self._bits[byte] >> bit & 1 for byte, bit in self._places(key))

    def get_vector_size(self) -> int:
        return self._size

    def _number(self, other: BloomFilter) -> int:
        if (other._size, other._count) != (self._size, self._count):
            raise IllegalArgumentException("filters cannot be combined: their sizes or numbers of hashes differ")
        return int.from_bytes(other._bits, "little")

    def _become(self, number: int) -> None:
        self._bits = bytearray(number.to_bytes(len(self._bits), "little"))

    def and_(self, other: BloomFilter) -> None:
        self._become(self._number(self) & self._number(other))

    def or_(self, other: BloomFilter) -> None:
        self._become(self._number(self) | self._number(other))

    def xor(self, other: BloomFilter) -> None:
        self._become(self._number(self) ^ self._number(other))

    def not_(self) -> None:
        self._become(self._number(self) ^ (1 << self._size) - 1)

    def write(self, out: DataOutput, /) -> None:
        out.write(struct.pack(">iibi", _VERSION, self._count, self._kind, self._size))
        out.write(self._bits)

    def read_fields(self, source: DataInput, /) -> None:
        version = source.read_int()
        if version != _VERSION and version <= 0:
            raise IOException(f"Unsupported version: {version}")
        # The first format had no version, and began with the number of hashes.
        count, kind = (version, Hash.JENKINS_HASH) if version > 0 else (source.read_int(), source.read_byte())
        self._shape(source.read_int(), count, kind)
        source.read_fully(self._bits)

    def to_string(self) -> str:
        places = (8 * at + bit for at, byte in enumerate(self._bits) if byte for bit in range(8) if byte >> bit & 1)
        return f"{{{', '.join(map(str, places))}}}"
