"""Tries every member of a class that has a row, on both sides, with arguments chosen by their types."""

from hypothesis import strategies as st

from mrport.port.java import library
from mrport.port.java.translate.library import key_of, row_of
from mrport.port.java.translate.rows import Refusal
from tests.jvm.twins import Cases, as_held

seeds = st.randoms(use_true_random=True)
PLAIN = ("String", "int", "long", "short", "byte", "char", "boolean", "double", "float", "String[]", "char[]", "int[]")


class Members:
    """`made` says how to make a value of a type from plain ones: `{"BigDecimal": ("String", "new BigDecimal(%s)")}`.

    `values` has a function of a Random for each plain type, and for any made type that needs its own.
    """

    def __init__(self, java, name, values, made=None, *, without="", imports="", after=""):
        self.values, self.made = values, {"CharSequence": ("String", "%s"), **(made or {})}
        self.made |= {"CharSequence[]": ("String[]", "%s")} | {kind: (kind, "%s") for kind in PLAIN if kind in values}
        cls = library.find(name)
        found = {key_of(method): method for one in reversed(list(cls.lineage)) for method in one.methods}
        found = {key: method for key, method in found.items() if "protected" not in method.modifiers}
        self.calls = []
        for key, method in sorted(found.items()):
            member, _, kinds = key[:-1].partition("(")
            is_static = "static" in method.modifiers or member == "new"
            kinds = [cls.simple_name] * (not is_static) + list(filter(None, kinds.split(",")))
            is_left_out = {key, member} & {"getClass", *without.split()} or (is_static and method not in cls.methods)
            if is_left_out or isinstance(row_of(method, cls), Refusal | None) or not set(kinds) <= self.made.keys():
                continue
            operands = [f"(({kind}) {self.made[kind][1] % f'a{place}'})" for place, kind in enumerate(kinds)]
            target = f"new {cls.name}" if member == "new" else f"{cls.name if is_static else 'it'}.{member}"
            call = f"{target}({', '.join(operands[not is_static :])})"
            result = (
                f"{call}; Object got = null;"
                if str(method.result) == "void" and member != "new"
                else f"Object got = {call};"
            )
            start, end = ("", "got") if is_static else (f"var it = {operands[0]};", after or "got")
            self.calls.append((key, kinds, f"{{ {start} {result} return {end}; }}"))
        methods = [(self._parameters(kinds), code) for _, kinds, code in self.calls]
        self.cases = Cases(java, methods, "", imports)

    def _parameters(self, kinds):
        return ", ".join(f"{self.made[kind][0]} a{place}" for place, kind in enumerate(kinds))

    def faults(self, random):
        for number, (key, kinds, _) in enumerate(self.calls):
            given = [(self.values.get(kind) or self.values[self.made[kind][0]])(random) for kind in kinds]
            held = [as_held(value, self.made[kind][0]) for value, kind in zip(given, kinds, strict=True)]
            if fault := self.cases.disagreement(number, held, held):
                yield key, f"{given!r}: {fault}"

    def agree(self, random):
        assert self.calls
        assert not dict(self.faults(random))


def one_of(*choices):
    return lambda random: random.choice(choices)


def texts(letters, longest):
    return lambda random: "".join(random.choices(letters, k=random.randint(0, longest)))


def lists(item, longest=3):
    return lambda random: [item(random) for _ in range(random.randint(0, longest))]


def mostly(usual, *rare):
    return lambda random: random.choice(rare) if random.random() < 0.15 else usual(random)


def between(least, most):
    return lambda random: random.randint(least, most)
