"""Writes random well-typed Java: expressions of every primitive type and box, and small programs around them."""

import re

BOXES = {
    "byte": "Byte",
    "short": "Short",
    "char": "Character",
    "int": "Integer",
    "long": "Long",
    "float": "Float",
    "double": "Double",
    "boolean": "Boolean",
}
NUMBERS = list(BOXES)[:-1]
WHOLE = NUMBERS[:5]
LITERALS = {
    "byte": ["(byte) 0", "(byte) 1", "(byte) -1", "(byte) 127", "(byte) -128", "(byte) 200"],
    "short": ["(short) 0", "(short) 2", "(short) -3", "Short.MAX_VALUE", "Short.MIN_VALUE"],
    "char": ["'a'", "'0'", r"'\0'", r"'\n'", r"'\uffff'", r"'\ud83d'", r"'\ude00'", "'{'"],
    "int": [
        "0",
        "1",
        "2",
        "3",
        "-1",
        "-2",
        "7",
        "31",
        "32",
        "255",
        "0xFF",
        "65536",
        "16777217",
        "0x80000000",
        "Integer.MAX_VALUE",
        "Integer.MIN_VALUE",
        "K",
    ],
    "long": ["0L", "1L", "-1L", "10L", "63L", "0xFFFFFFFFL", "9007199254740993L", "Long.MAX_VALUE", "Long.MIN_VALUE"],
    "float": ["0f", "-0f", "1f", "0.1f", "-2.5f", "16777216f", "3e38f", "1e-45f", "Float.NaN"],
    "double": [
        "0.0",
        "-0.0",
        "1.0",
        "0.1",
        "-2.5",
        "9007199254740992.0",
        "1e19",
        "1e308",
        "Double.NaN",
        "Double.NEGATIVE_INFINITY",
    ],
    "boolean": ["true", "false"],
}
CALLS = {
    "int": ["list.get(<int> % 3)", "list.size()", "list.set(<int> & 1, <int>)", "list.indexOf(<int>)", "text.length()"],
    "long": ["map.getOrDefault(<int> & 3, <long>)", "Math.floorMod(<long>, <long>)", "Math.abs(<long>)"],
    "char": ["text.charAt(<int> % 2)"],
    "boolean": ["map.containsKey(<int>)", "list.add(<int>)", "(map.put(<int> & 3, <long>) == null)"],
}
CHANGES = [
    "map.put(<int> & 3, <long>)",
    "list.add(<int>)",
    "list.set(<int> % 3, <int>)",
    "log.append(<int>).append(<long>)",
]
MEMBERS = "static final int K = 1000; static StringBuilder log; static class Cell { int n; }\n" + "\n".join(
    f"static {kind} {kind}Field; static {kind} {kind}Of({kind} x) {{ return x; }}"
    f" static {kind} {kind}Said({kind} x) {{ log.append(log.length()); intField++; {kind}Field = x; return x; }}"
    for kind in BOXES
)


class Generator:
    def __init__(self, random):
        self.random = random
        self.pick = random.choice
        self.counters = []
        self.jumps = []
        self.names = 0
        self.is_quiet = False

    def chance(self, odds):
        return self.random.random() < odds

    def name(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def program(self):
        """Half have few side effects, so that what is proved about ranges survives to be used."""
        self.is_quiet = self.chance(0.5)
        lines = ['log = new StringBuilder(); int fuel = 30; String text = "t"; Cell cell = new Cell();']
        lines.append(
            "List<Integer> list = new ArrayList<>(List.of(3, -1, 0)); Map<Integer, Long> map = new TreeMap<>();"
        )
        shown = ["log", "text", "cell.n", "list", "map"]
        for kind, box in BOXES.items():
            first, second, third = (self.pick(LITERALS[kind]) for _ in range(3))
            lines.append(f"{kind} {kind}1 = {first}, {kind}2 = {kind}Of({second}); {kind}Field = {third};")
            lines.append(f"{box} {kind}Box = {'null' if self.chance(0.03) else second};")
            lines.append(f"{kind}[] {kind}s = {{{first}, {second}, {third}, {first}}};")
            shown += [f"{kind}1", f"{kind}2", f"{kind}Field", f"{kind}Box", f"Arrays.toString({kind}s)"]
        for _ in range(self.random.randint(1, 4)):
            lines.append(self.guarded(2) if self.chance(0.6) else self.statement(3))
        return "{{ {} return {}; }}".format("\n".join(lines), ' + " " + '.join(shown))

    def place(self, kind, depth):
        if self.chance(0.6):
            return f"{kind}{self.pick('12')}"
        position = self.pick(
            [self.pick("0123"), f"{self.of('int', depth - 1)} & 3", f"({self.of('int', depth - 1)}) % 4"]
        )
        others = [f"{kind}Field", f"{kind}Box", f"{kind}s[{position}]"]
        return self.pick([*others, "cell.n"] if kind == "int" else others)

    def store(self, kind, depth):
        place = self.place(kind, depth)
        if kind == "boolean":
            return f"{place} {self.pick(['=', '&=', '|=', '^='])} {self.of(kind, depth - 1)}"
        if self.chance(0.25):
            return self.pick(["{}++", "{}--", "++{}", "--{}"]).format(place)
        if self.chance(0.35) or (place.endswith("Box") and kind in NUMBERS[:3]):
            return f"{place} = {self.of(kind, depth - 1)}"
        is_bitwise = kind in WHOLE and self.chance(0.3)
        other = kind if place.endswith("Box") else self.pick(WHOLE if is_bitwise or self.chance(0.7) else NUMBERS)
        sign = self.pick(["&", "|", "^", "<<", ">>", ">>>"] if is_bitwise else "++--*/%")
        return f"{place} {sign}= {self.of(other, depth - 1)}"

    def of(self, kind, depth):
        """An expression of this primitive type, or of its box."""
        if depth <= 0 or self.chance(0.15):
            if kind == "int" and self.counters and self.chance(0.5):
                return self.pick(self.counters)
            return (
                self.pick(LITERALS[kind])
                if self.chance(0.45)
                else self.place(kind, depth)
                if depth >= 0
                else f"{kind}1"
            )
        depth -= 1
        if not self.is_quiet and self.chance(0.25):
            return f"({self.store(kind, depth)})" if self.chance(0.7) else f"{kind}Said({self.of(kind, depth)})"
        if self.chance(0.12):
            return self.choice(kind, depth)
        if kind in CALLS and self.chance(0.2):
            return self.call(self.pick(CALLS[kind]), depth)
        if kind == "boolean":
            return self.test(depth)
        if kind in NUMBERS[:3] or self.chance(0.2):
            return f"(({kind}) +({self.of(self.pick(NUMBERS), depth)}))"
        return self.arithmetic(kind, depth)

    def call(self, form, depth):
        return re.sub(r"<(\w+)>", lambda found: f"(({found[1]}) {self.of(found[1], depth)})", form)

    def choice(self, kind, depth):
        first, second = self.of(kind, depth), self.of(kind, depth)
        if self.chance(0.75):
            lesser = self.of(self.pick(NUMBERS[: NUMBERS.index(kind) + 1]), depth) if kind in NUMBERS[4:] else second
            return f"(({kind}) ({self.of('boolean', depth)} ? {first} : {lesser}))"
        arm = f"{{ if ({self.of('boolean', depth)}) yield {first}; yield {second}; }}"
        return f"(({kind}) (switch ({self.of('int', depth)} & 3) {{ case 0, 1 -> {first}; default -> {arm} }}))"

    def arithmetic(self, kind, depth):
        lesser = self.pick(NUMBERS[: NUMBERS.index(kind) + 1])
        if self.chance(0.12):
            return f"({self.pick('+-~' if kind in WHOLE else '+-')}({self.of(kind, depth)}))"
        if kind in WHOLE and self.chance(0.2):
            return f"({self.of(kind, depth)} {self.pick(['<<', '>>', '>>>'])} {self.of(self.pick(WHOLE), depth)})"
        sides = self.random.sample([self.of(kind, depth), self.of(lesser, depth)], 2)
        if kind in WHOLE and self.chance(0.08):
            return f"Math.{self.pick(['min', 'max'])}(+({sides[0]}), +({sides[1]}))"
        return f"({sides[0]} {self.pick('++--**/%&|^' if kind in WHOLE else '+-*/%')} {sides[1]})"

    def test(self, depth):
        if self.chance(0.35):
            sign = self.pick(["&&", "&&", "||", "||", "&", "|", "^", "==", "!="])
            return f"({self.pick(['!', '(boolean) '])}{self.of('boolean', depth)} {sign} {self.of('boolean', depth)})"
        left, right = (self.pick(["int", "int", *NUMBERS]) for _ in range(2))
        sign = self.pick(["<", "<=", ">", ">=", "==", "!="])
        first = f"{left}{self.pick('12')}" if self.chance(0.5) else f"({left}) {self.of(left, depth)}"
        return f"({first} {sign} {self.of(right, depth - 1)})"

    def block(self, depth):
        return "{{\n{}\n}}".format("\n".join(self.statement(depth - 1) for _ in range(self.random.randint(1, 3))))

    def statement(self, depth):
        if self.jumps and self.chance(0.2):
            return f"if ({self.of('boolean', 1)}) {self.pick(self.jumps)};"
        if depth > 0 and self.chance(0.6):
            return self.pick([self.branch, self.loop, self.loop, self.switch, self.guarded, self.labelled])(depth)
        if self.chance(0.15):
            return f"{self.call(self.pick(CHANGES), 2)};"
        if self.chance(0.2):
            pieces = (self.of(self.pick(list(BOXES)), 2) for _ in range(2))
            return 'text += "" + {} + {};'.format(*pieces)
        if self.chance(0.25):
            return f"{self.pick(['int', 'long'])}{self.pick('12')} += {self.of(self.pick(WHOLE), 1)};"
        return f"{self.store(self.pick(['int', 'int', 'long', *BOXES]), 4)};"

    def branch(self, depth):
        rest = self.pick(["", f" else {self.block(depth)}", f" else if ({self.of('boolean', 2)}) {self.block(depth)}"])
        return f"if ({self.of('boolean', 2)}) {self.block(depth)}{rest}"

    def within(self, depth, jumps, counters=()):
        outer = self.jumps, self.counters
        self.jumps, self.counters = [*self.jumps, *jumps], [*self.counters, *counters]
        made = self.block(depth)
        self.jumps, self.counters = outer
        return made

    def loop(self, depth):
        label, i = self.name("loop"), self.name("i")
        jumps = ["break", "continue", f"break {label}", f"continue {label}"]
        test, start = f"fuel-- > 0 && {self.of('boolean', 2)}", self.pick(["0", "1", "-2", "int1 % 3"])
        limit = self.pick(["3", "ints.length", "int2 % 4", "(ints[0] & 3)", "(intField & 3) + 1", "cell.n % 3"])
        heads = [
            (f"for (int {i} = {start}; {i} {self.pick(['<', '<='])} {limit}; {i}{self.pick(['++', ' += 2'])})", [i]),
            (f"for (int {i} = {limit}; {i} {self.pick(['>', '>='])} {start}; {i}--)", [i]),
            (f"for (int {i} = 0; {i} < 3 && {test}; {i}++, {self.store('int', 1)})", [i]),
            (f"for (int {i} : {self.pick(WHOLE[:4])}s)", [i]),
            (f"for (int {i} = 0; {i} < list.size() % 5 && fuel-- > 0; {i}++)", [i]),
            (f"while ({test})", []),
            (f"while (int1 < {limit} && fuel-- > 0)", []),
        ]
        if self.chance(0.15):
            return f"{label}: do {self.within(depth, jumps)} while ({test});"
        head, counters = self.pick(heads)
        return f"{label}: {head} {self.within(depth, jumps, counters)}"

    def switch(self, depth):
        labels = self.random.sample(["case 0", "case 1", "case -1, 2", "default"], self.random.randint(1, 4))
        if self.chance(0.3):
            cases = (f"{label} -> {self.within(depth, ['break'])}" for label in labels)
        else:
            cases = (f"{label}: {self.within(depth, ['break'])} {self.pick(['', 'break;'])}" for label in labels)
        return f"switch ({self.of('int', 1)} % 3) {{ {' '.join(cases)} }}"

    def guarded(self, depth):
        names = ("ArithmeticException", "NullPointerException", "IndexOutOfBoundsException")
        catches = (f'catch ({name} e) {{ log.append("{name[0]}"); }}' for name in names)
        return f"try {self.block(depth)} {' '.join(catches)} {f'finally {self.block(1)}' * self.chance(0.2)}"

    def labelled(self, depth):
        label = self.name("block")
        return f"{label}: {self.within(depth, [f'break {label}'])}"
