"""Random statements, whole programs, and the files that check several programs in one build."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from expressions import HELPERS, SCALAR, SIZES, VARIABLES, Counter, Meter, Scope, Shape
from idioms import IDIOMS, NESTS, idiom
from stencils import time_loop
from syntax import Node, Text, fill, indent, render

INPUTS = ", ".join(VARIABLES)
PRINT = "fprintf('{0} %s %dx%d%s\\n', class({0}), size({0}), sprintf(' %.17g', {0} + 0, 0));\n"
STATE = """persistent steps stock ledger
if isempty(steps) || numel(ledger) ~= n
steps = 0;
stock = zeros(1, 3);
ledger = zeros(1, n);
end
"""
# What a loop that may fail part of the way does to those.
IN_TRIPS = (
    "ledger(e) = mod($, 9);",
    "ledger(e) = e;\nledger(e) = mod(ledger(e) + $, 9);",
    "steps = steps + 1;\nledger(e) = mod(ledger(e) + $, 9);",
    "bin = mod($, 3) + 1;\nstock(bin) = stock(bin) + 1;",
)
# What may be done with a vector that has perhaps lost its only element, and with that its orientation.
ON_SHORTENED = (
    "q = 2 * q - 1;",
    "q = q';",
    "q = q(q > 0);",
    "q = q(2:end);",
    "q(q == 1) = [];",
    "q = cumsum(q);",
    "q = sort(q);",
    "q = q + ones(size(q));",
    "q = q(end:-1:1);",
    "q(q < 0) = 3;",
    "if s > 0\nq = q(1:2:end);\nend",
    "for pass = 1:mod(t, 3)\nq = q(q > pass);\nend",
)
MOST_WORK, MOST_WORK_PER_ELEMENT = 1e6, 300
# Sizes on either side of a warp, a block and a tile; and sizes at which the default build optimises as for real work.
MIDDLING = ((37, 34), (270, 3), (4, 70), (64, 9), (33, 17), (17, 65), (64, 5))
LARGE = ((331, 317), (512, 256), (1300, 97), (65, 1250), (4099, 33), (20011, 5), (256, 513))


class Writer:
    """Writes one program's statements, and notes which variables they assign."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.assigned: list[str] = []

    def target(self, names: str | list[str]) -> str:
        self.assigned.append(self.random.choice(names))
        return self.assigned[-1]

    def block(self, scope: Scope, depth: int, most: int) -> Node:
        count = self.random.randint(1, most)
        return fill("$" * count, *(fill("$", self.statement(scope, depth), simpler="") for _ in range(count)))

    def statement(self, scope: Scope, depth: int) -> Text:
        simple: list[Callable[[Scope], Text]] = [self.slice, self.accumulation]
        simple += [self.idiom] if len(scope.counters) < 2 else []
        if scope.counters:
            simple += [self.element] * 5 + [self.slice, self.accumulation, self.whole, self.best, self.jump]
        else:
            simple += [self.whole] * 4 + [self.window, self.window, self.masked, self.extreme, self.scatter]
            simple += [self.idiom] * 3 + [self.sweep] * 2 + [self.nest] * 5 + [self.stencil] * 2
            simple += [self.shortened] + [self.remembered] * (5 if scope.risk else 1)
        if scope.chance(3 * scope.risk):
            return fill("assert($ ~= 7, 'seven');\n", scope.number(SCALAR, 1))
        if depth and scope.chance(0.45):
            compound = [self.loop] * 4 + [self.branch, self.scratch if scope.counters else self.repetition]
            return self.random.choice(compound)(scope, depth - 1)
        return self.random.choice(simple)(scope)

    def value(self, scope: Scope, name: str, shape: Shape) -> Text:
        """Something to store in the variable. It stays small however often a loop feeds it back."""
        kind = VARIABLES[name][0]
        if kind == "logical":
            return scope.condition(shape, 1)
        value = scope.number(shape, self.random.randint(0, 3))
        if scope.counters or scope.chance(0.3):
            value = fill(self.random.choice(("mod($, 23)", "rem($, 101)")), value, simpler=value)
        return value if kind == "double" else fill(f"{kind}($)", value)

    def store(self, scope: Scope, shape: Shape) -> Text:
        name = self.target([scope.pick(scope.parts(shape))])
        place = scope.safe().part(name, shape)
        if VARIABLES[name][0] != "logical" and scope.chance(0.25):
            return fill("$ = $ + $;\n", place, place, self.value(scope, name, shape))
        return fill("$ = $;\n", place, self.value(scope, name, shape))

    def whole(self, scope: Scope) -> Text:
        return self.store(scope, self.random.choice(list(VARIABLES.values()))[1])

    def element(self, scope: Scope) -> Text:
        return self.store(scope, SCALAR)

    def slice(self, scope: Scope) -> Text:
        return self.store(scope, self.random.choice((("m", "1"), ("1", "n"), ("1", "3"))))

    def idiom(self, scope: Scope) -> Text:
        results, text = idiom(scope, IDIOMS)
        self.assigned += results
        return text

    def nest(self, scope: Scope) -> Text:
        results, text = idiom(scope, NESTS)
        self.assigned += results
        return text

    def stencil(self, scope: Scope) -> Text:
        self.assigned += "BA"
        return time_loop(scope)

    def sweep(self, scope: Scope) -> Text:
        """A nest that sets each element of a matrix, and perhaps does more."""
        name = self.target("ABTPKUF")
        counters = [Counter(counter, size, 0) for counter, size in zip("ij", VARIABLES[name][1])]
        self.random.shuffle(counters)
        inner = scope.inside(counters[0]).inside(counters[1])
        heads = "".join(f"for {counter.name} = 1:{counter.size}\n" for counter in counters)
        more = self.block(inner, 1, 2) if scope.chance(0.4) else ""
        return fill(f"{heads}${name}(i, j) = $;\nend\nend\n", more, self.value(inner, name, SCALAR))

    def window(self, scope: Scope) -> Text:
        """A stencil: equally large ranges, at different offsets."""
        families = (("2:end-1", "1:end-2", "3:end"), ("2:end", "1:end-1"), ("1:2:end-1", "2:2:end"), (":",))
        rows, columns = self.random.choice(families), self.random.choice(families)
        names = (self.target("AB"), *self.random.choices("AB", k=3))
        a, b, c, d = (f"{name}({self.random.choice(rows)}, {self.random.choice(columns)})" for name in names)
        return fill(f"{a} = $;\n", fill(f"mod({b} + {c} - {d}, 19)", simpler=b))

    def masked(self, scope: Scope) -> Text:
        name = self.target("ABuv")
        mask = scope.condition(VARIABLES[name][1], 1)
        if scope.chance(0.5):
            return fill(f"{name}($) = $;\n", mask, scope.number(SCALAR, 1))
        other = self.random.choice([other for other in VARIABLES if VARIABLES[other] == VARIABLES[name]])
        return fill(f"mask = $;\n{name}(mask) = {other}(mask) + $;\n", mask, scope.number(SCALAR, 1))

    def shortened(self, scope: Scope) -> Text:
        """A vector of any length, whose size is then looked at."""
        name = self.random.choice("uv")
        start = self.random.choice((f"q = {name}($);", f"q = {name};\nq($) = [];", f"q = {name}(2:end);"))
        masks = [scope.condition(VARIABLES[name][1], 1) for _ in range(start.count("$"))]
        steps = [fill(f"{step}\n", simpler="") for step in self.random.choices(ON_SHORTENED, k=3)]
        return fill(f"{start}\n$$${self.target('st')} = sum(q) + [5 7] * size(q)';\n", *masks, *steps)

    def remembered(self, scope: Scope) -> Text:
        """A change to persistent variables, which an error in an earlier statement must prevent."""
        if scope.risk and scope.chance(0.4):
            inner = replace(scope, risk=10 * scope.risk).inside(Counter("e", "n", 0))
            change = self.random.choice(IN_TRIPS)
            text = f"for e = 1:n\n{change}\nend\n{self.target('st')} = mod(steps, 50) + sum(stock) + sum(ledger);\n"
            return fill(text, inner.number(SCALAR, 2))
        change = self.random.choice(("steps = steps + $;", "stock = mod(stock + $, 9);", "stock(:) = mod($, 9);"))
        value = scope.number(SCALAR if "steps" in change else ("1", "3"), 2)
        picked = replace(scope, risk=10 * scope.risk).number(("m", "n"), 1)
        text = f"picked = $;\n{change}\n{self.target('st')} = mod(steps, 50) + sum(stock) + sum(picked(:));\n"
        return fill(text, picked, value)

    def extreme(self, scope: Scope) -> Text:
        outputs, dim = self.random.choice((("uw", 2), ("vx", 1)))
        self.target(outputs)
        call = f"{self.random.choice(('min', 'max'))}($, [], {dim})"
        text = f"if {'mn'[dim - 1]} > 0\n[{outputs[0]}, {outputs[1]}] = {call};\nend\n"
        return fill(text, scope.number(("m", "n"), 2))

    def scatter(self, scope: Scope) -> Text:
        name = self.target("uw")
        form = self.random.choice((f"{name}(mod($, m) + 1) = $;\n", f"{name} = accumarray(mod($, m) + 1, $, [m 1]);\n"))
        return fill(form, scope.number(("m", "1"), 1), scope.number(("m", "1"), 1))

    def accumulation(self, scope: Scope) -> Text:
        name = self.target([name for name in scope.parts(SCALAR) if name != "L"] + ["s", "t"] * 3)
        place = scope.safe().part(name, SCALAR)
        form = self.random.choice(("$ + $", "$ + $", "$ - $", "max($, $)", "min($, $)"))
        return fill(f"$ = {form};\n", place, place, self.value(scope, name, SCALAR))

    def best(self, scope: Scope) -> Text:
        """The search for an extreme and its place."""
        self.assigned += "st"
        relation = self.random.choice(("<", ">", "<=", ">="))
        text = f"candidate = $;\nif candidate {relation} s\ns = candidate;\nt = {scope.counters[-1].name};\nend\n"
        return fill(text, self.value(scope, "s", SCALAR))

    def jump(self, scope: Scope) -> Text:
        word = self.random.choice(("continue", "continue", "break", "break", "return"))
        return fill(f"if $\n{word};\nend\n", scope.condition(SCALAR, 1))

    def branch(self, scope: Scope, depth: int) -> Text:
        then = self.block(scope, depth, 2)
        otherwise = fill("else\n$", self.block(scope, depth, 2), simpler="") if scope.chance(0.5) else ""
        return fill("if $\n$$end\n", scope.condition(SCALAR, 1), then, otherwise, simpler=then)

    def loop(self, scope: Scope, depth: int) -> Text:
        unused = [size for size in SIZES if all(counter.size != size for counter in scope.counters)]
        # A nest over one size more than twice would take the interpreter minutes.
        size = self.random.choice(SIZES if len(scope.counters) == 1 and scope.chance(0.3) else unused or ["3"])
        ranges = [(f"1:{size}", 0)] * 5 + [(f"2:{size} - 1", 1)] * 2 + [(f"{size}:-1:1", 0), (f"1:2:{size}", 0)]
        ranges += [(f"{counter.name}:{size}", 0) for counter in scope.counters if counter.size == size] * 4
        values, margin = self.random.choice(ranges)
        counter = Counter("ijkl"[len(scope.counters)], size, margin)
        return fill(f"for {counter.name} = {values}\n$end\n", self.block(scope.inside(counter), depth, 2))

    def scratch(self, scope: Scope, depth: int) -> Text:
        """A variable that each trip sets before using it."""
        name = self.random.choice("stzxw")
        shape = VARIABLES[name][1]
        start = self.value(scope, name, shape) if scope.chance(0.5) else f"zeros({shape[0]}, {shape[1]})"
        inner = scope.inside(Counter("ijkl"[len(scope.counters)], max(shape) if shape != SCALAR else "n", 0))
        counter, place = inner.counters[-1], inner.safe().part(name, SCALAR)
        update = fill("$ = $ + $;\n", place, place, self.value(inner, name, SCALAR))
        result = self.target(scope.parts(SCALAR))
        use = fill(f"$ = {VARIABLES[result][0]}(mod(sum({name}), 31));\n", scope.safe().part(result, SCALAR))
        more = fill("$", self.block(inner, depth, 1), simpler="") if scope.chance(0.3) else ""
        return fill(f"{name} = $;\nfor {counter.name} = 1:{counter.size}\n$$end\n$", start, update, more, use)

    def repetition(self, scope: Scope, depth: int) -> Text:
        """A time loop around array statements."""
        body = self.block(scope.repeated(3), min(depth, 1), 3)
        body = fill("$$", body, fill(self.random.choice(("", "", "old = A;\nA = B;\nB = old;\n")), simpler=""))
        if scope.chance(0.6):
            return fill(f"for step = 1:{self.random.choice(('2', '3', 'mod(n, 4)'))}\n$end\n", body, simpler=body)
        trips = f"trips{depth}"
        text = f"{trips} = 0;\nwhile {trips} < 3 && $\n{trips} = {trips} + 1;\n$end\n"
        return fill(text, scope.condition(SCALAR, 1), body, simpler=body)


@dataclass(frozen=True)
class Program:
    name: str
    outputs: tuple[str, ...]
    body: Node
    simplified: frozenset[Node] = frozenset()

    def without(self, *nodes: Node) -> "Program":
        return replace(self, simplified=self.simplified | set(nodes))

    def source(self) -> str:
        body = render(self.body, self.simplified)
        head = f"function [{', '.join(self.outputs)}] = {self.name}({INPUTS})\n[m, n] = size(A);\n"
        head += STATE if "stock" in body else ""
        return indent(f"{head}{body}end\n" + "".join(text for name, text in HELPERS.items() if f"{name}(" in body))


@dataclass(frozen=True)
class Batch:
    """Programs, and the sizes (m, n) and options with which they are checked."""

    seed: int
    sizes: list[tuple[int, int]]
    options: list[str]
    skipped_passes: list[str]
    programs: list[Program]
    # Each program has a call to itself, which may raise an error.
    apart: bool

    def files(self, prints: bool = False) -> dict[str, str]:
        """The programs, a function that calls them, and its test, which may print each result."""
        if self.apart:
            results = [[f"out_{name}" for name in program.outputs] for program in self.programs]
            outputs = [f"out_{name}" for name in VARIABLES]
        else:
            results = [[f"{program.name}_{name}" for name in program.outputs] for program in self.programs]
            outputs = [name for names in results for name in names]
        calls = [
            f"[{', '.join(names)}] = {program.name}({INPUTS});\n" for names, program in zip(results, self.programs)
        ]
        call = f"[{', '.join(outputs)}] = batch(pick, {INPUTS})"
        body, step = "".join(calls), f"{call};\n" + "".join(PRINT.format(name) for name in outputs if prints)
        if self.apart:
            cases = "".join(f"case {k + 1}\n{own}" for k, own in enumerate(calls))
            body = "".join(f"out_{name} = {name};\n" for name in VARIABLES) + f"switch pick\n{cases}end\n"
            step = f"for pick = 1:{len(calls)}\ntry\n{step}catch\nfprintf('%d fails\\n', pick);\nend\nend\n"
        test = (
            f"pick = 0;\nfor sizes = [{'; '.join(f'{m} {n}' for m, n in self.sizes)}]'\nm = sizes(1);\nn = sizes(2);\n"
        )
        for salt, (name, (kind, (rows, columns))) in enumerate(VARIABLES.items()):
            data = f"mod(((1:{rows})' + {salt}) .^ 2 * 7 + (1:{columns}) .* ((1:{rows})' + 4), 17) - 5"
            test += f"{name} = {data} > 2;\n" if kind == "logical" else f"{name} = {kind}({data});\n"
        return {f"{program.name}.m": program.source() for program in self.programs} | {
            "batch.m": indent(f"function {call}\n{body}end\n"),
            "batch_test.m": indent(f"{test}{step}end\n"),
        }


def program(name: str, random: Random, filled: frozenset[str], extents: dict[str, int], risk: float) -> Program:
    while True:
        writer, meter = Writer(random), Meter(extents)
        body = writer.block(Scope(random, filled, meter, risk=risk), 3, 4)
        if meter.work < MOST_WORK + MOST_WORK_PER_ELEMENT * extents["m"] * extents["n"]:
            break
    if random.random() < 0.6:
        # Knowing that sizes are equal lets the compiler fuse, update in place and drop checks.
        used = [name for name in VARIABLES if re.search(rf"\b{name}\b", render(body)) and name not in "Azst"]
        ties = " ".join(f"{name} = reshape({name}, {', '.join(VARIABLES[name][1])});" for name in used)
        body = fill("$$", fill(f"{ties}\n", simpler=""), body)
    # The variables that are not returned become temporaries, which the compiler may fuse away.
    outputs = {*writer.assigned[-1:], *(name for name in writer.assigned if random.random() < 0.5)}
    return Program(name, tuple(sorted(outputs)) or ("A",), body)


def batch(seed: int, count: int, large: bool, passes: list[str]) -> Batch:
    """A fifth of the batches leave out some of the `passes`, and three in ten have programs that may fail."""
    random = Random(seed)
    sizes = [(random.randint(2, 9), random.randint(2, 9)), random.choice(LARGE if large else MIDDLING)]
    options = ["--all-kernels"] if random.random() < (0.2 if large else 0.8) else []
    if random.random() < 0.4:
        sizes = [sizes[-1] if large else random.choice(sizes)]
        options += ["--any-size"] if random.random() < 0.3 else []
    else:
        sizes += [(1, 4), (5, 1), (1, 1)] + ([(0, 3), (2, 0)] if random.random() < 0.5 else [])
    filled = frozenset({"1", "3"} | (set() if (0, 3) in sizes else {"m", "n"}))
    extents = {"1": 1, "3": 3, "m": max(m for m, _ in sizes), "n": max(n for _, n in sizes)}
    options += ["--fast"] if random.random() < 0.15 else []
    apart = random.random() < 0.3
    programs = [program(f"p{seed}_{k}", random, filled, extents, 0.04 * apart) for k in range(count)]
    share = random.choice((0.15, 0.5, 1)) if random.random() < 0.2 else 0
    return Batch(seed, sizes, options, [name for name in passes if random.random() < share], programs, apart)
