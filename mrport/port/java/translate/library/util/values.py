"""Optional, the random generators, UUID, BitSet and the atomics."""

from mrport.port.java.translate.library.util.kinds import pure
from mrport.port.java.translate.rows import Cell, Entry, Refusal, Row, functions, methods


def _optional(kind: str) -> Entry:
    python = f"$util.Optional{kind}"
    rows: dict[str, Cell] = {
        **methods("isPresent isEmpty orElse", pure=True),
        **methods("orElseGet orElseThrow or ifPresent ifPresentOrElse filter map flatMap"),
        f"getAs{kind}" if kind else "get": pure("{self}.get()"),
        "of": pure(f"{python}.of({{0}})"),
        "ofNullable": pure(f"{python}({{0}})"),
        "empty": pure(f"{python}()"),
        "stream": f"$stream.{kind}Stream({{self}}.to_list())",
    }
    return Entry(f"java.util.Optional{kind}", python, rows, None if kind else f"{python}[{{0}}]")


def _aliases(template: str, names: str) -> dict[str, Cell]:
    """Methods that differ only in what other threads see."""
    return dict.fromkeys(names.split(), Row(template))


def _atomic(kind: str) -> Entry:
    weak = "weakCompareAndSet"
    rows: dict[str, Cell] = {
        "new": f"$util.Atomic{kind}({{*}})",
        **_aliases("{self}.get()", "get getPlain getOpaque getAcquire"),
        **_aliases("{self}.set({0})", "set lazySet setPlain setOpaque setRelease"),
        **_aliases(
            "{self}.compare_and_set({*})",
            f"compareAndSet {weak} {weak}Plain {weak}Volatile {weak}Acquire {weak}Release",
        ),
        **_aliases(
            "{self}.compare_and_exchange({*})", "compareAndExchange compareAndExchangeAcquire compareAndExchangeRelease"
        ),
        **methods("getAndSet getAndUpdate updateAndGet getAndAccumulate accumulateAndGet"),
        **methods("addAndGet getAndAdd incrementAndGet decrementAndGet getAndIncrement getAndDecrement"),
    }
    return Entry(f"java.util.concurrent.atomic.Atomic{kind}", f"$util.Atomic{kind}", rows)


_DRAWS: dict[str, Cell] = {
    **methods("setSeed nextInt nextLong nextBoolean nextDouble nextFloat nextGaussian() nextBytes(byte[])"),
    **{
        f"{kind.lower()}s": f"$stream.{kind}Stream($util.draws({{self}}.next_{kind.lower()}, {{*}}))"
        for kind in ("Int", "Long", "Double")
    },
}

ENTRIES = [
    *map(_optional, ("", "Int", "Long", "Double")),
    *map(_atomic, ("Integer", "Long", "Boolean", "Reference")),
    Entry("java.util.Random", "$util.Random", {"new": "$util.Random({*})", **_DRAWS}),
    Entry(
        "java.util.concurrent.ThreadLocalRandom", "$util.ThreadLocalRandom", {"current": "$util.ThreadLocalRandom()"}
    ),
    Entry(
        "java.security.SecureRandom",
        "$util.SecureRandom",
        {
            "new()": "$util.SecureRandom()",
            "getInstanceStrong": "$util.SecureRandom()",
            "generateSeed": "bytearray($py.os.urandom({0}))",
            "getInstance": Refusal("A named algorithm may repeat its numbers for a seed.", "Use new SecureRandom()."),
        },
    ),
    Entry(
        "java.util.UUID",
        "$util.UUID",
        {
            "new": pure("$util.UUID({0}, {1})"),
            **functions("$util.UUID", "randomUUID nameUUIDFromBytes fromString"),
            **methods("getMostSignificantBits getLeastSignificantBits version variant compareTo", pure=True),
            **methods("timestamp clockSequence node", pure=True),
        },
    ),
    Entry(
        "java.util.BitSet",
        "$util.BitSet",
        {
            "new": "$util.BitSet({*})",
            **functions("$util.BitSet", "valueOf(long[]) valueOf(byte[])"),
            **methods("get(int) size length isEmpty cardinality intersects toByteArray toLongArray", pure=True),
            **methods("nextSetBit nextClearBit previousSetBit previousClearBit", pure=True),
            **methods("set flip clear and or xor andNot clone"),
            "get(int,int)": pure("{self}.get_range({0}, {1})"),
            **_aliases("{self}.set_range({*})", "set(int,int) set(int,int,boolean)"),
            "clear(int,int)": "{self}.set_range({0}, {1}, False)",
            "flip(int,int)": "{self}.flip_range({0}, {1})",
            "stream": "$stream.IntStream({self})",
        },
    ),
]
