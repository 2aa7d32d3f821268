"""Random expressions of a wanted shape. Values are whole numbers, so that sums are exact in any order."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from syntax import Text, fill

# A size is "1", "3", or one of the run-time sizes "m" and "n".
Shape = tuple[str, str]
SCALAR: Shape = ("1", "1")
SIZES = ("m", "n", "m", "n", "3")

# Every variable is an input and keeps its class and shape, so a program stays valid without any one statement.
VARIABLES: dict[str, tuple[str, Shape]] = {
    "A": ("double", ("m", "n")),
    "B": ("double", ("m", "n")),
    "T": ("double", ("n", "m")),
    "Q": ("double", ("n", "n")),
    "P": ("double", ("m", "3")),
    "u": ("double", ("m", "1")),
    "w": ("double", ("m", "1")),
    "v": ("double", ("1", "n")),
    "x": ("double", ("1", "n")),
    "z": ("double", ("1", "3")),
    "s": ("double", SCALAR),
    "t": ("double", SCALAR),
    "K": ("int32", ("m", "n")),
    "U": ("uint8", ("m", "n")),
    "F": ("single", ("m", "n")),
    "L": ("logical", ("m", "n")),
}

HELPERS = {
    "clamp": "function y = clamp(y, top)\nif y > top\ny = top;\nreturn;\nend\ny = y + 1;\nend\n",
    "bump": "function y = bump(y)\nfor k = 2:2:numel(y)\ny(k) = y(k - 1) + 1;\nend\nend\n",
}
UNARY = ("abs($)", "(-$)", "floor($ / 2)", "mod($, 7)", "rem($, 5)", "(2 * $)", "round($ / 4)", "sign($)", "bump($)")
BINARY = ("($ + $)", "($ + $)", "($ - $)", "max($, $)", "min($, $)", "($ .* mod($, 3))")
CLASSED = (
    "double(uint8($) - uint8($))",
    "double(int8($) .* int8($))",
    "double(int32($) / 3 + $)",
    "double(int64($) - int64($))",
    "double(uint16($) * 9 + $)",
    "double(xor($ > 1, $))",
)
# On whole numbers these come nowhere near a value at which rounding could decide the result.
COSTLY = (
    "floor(9 * sin(rem($, 50)))",
    "round(3 * log(abs(rem($, 50)) + 1))",
    "floor(sqrt(abs($)))",
    "fix(4 * atan($))",
)


@dataclass(frozen=True)
class Counter:
    """A loop variable that stays `margin` away from both ends of 1:size."""

    name: str
    size: str
    margin: int


@dataclass
class Meter:
    """Estimates the interpreter's work, in elements, so that a program too slow for its sizes can be passed over."""

    extents: dict[str, int]
    work: float = 0

    def charge(self, shape: Shape, trips: float) -> None:
        # Starting an operation on arrays costs as much as many elements, and one on scalars as a few.
        self.work += trips * (20 if shape == SCALAR else 400 + self.extents[shape[0]] * self.extents[shape[1]])


@dataclass(frozen=True)
class Scope:
    random: Random
    # The sizes known not to be zero.
    filled: frozenset[str]
    meter: Meter
    counters: tuple[Counter, ...] = ()
    trips: float = 1
    # The share of subscripts that may be out of range.
    risk: float = 0

    def repeated(self, times: float) -> "Scope":
        return replace(self, trips=self.trips * times)

    def inside(self, counter: Counter) -> "Scope":
        inner = self.repeated(self.meter.extents[counter.size])
        return replace(inner, filled=self.filled | {counter.size}, counters=(*self.counters, counter))

    def safe(self) -> "Scope":
        """For the target of an assignment, where a subscript past the end would make the array grow."""
        return replace(self, risk=0)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def position(self, size: str) -> Text:
        """One subscript along a size that is not zero."""
        if size == "1":
            return "1"
        counters = [counter for counter in self.counters if counter.size == size]
        if self.chance(self.risk):
            near = [f"{counter.name} {step}" for counter in counters for step in ("- 1", "+ 1", "+ (t > 5)", "* 2 - 1")]
            return fill(self.random.choice((*near, "m", "n", "abs(s)", "mod(t, 3) + 1", "max(m, n) - 1")), simpler="1")
        if counters and self.chance(0.9):
            counter = self.random.choice(counters)
            name = counter.name
            if counter.margin and self.chance(0.5):
                return fill(f"{name} {self.random.choice('+-')} 1", simpler=name)
            others = (f"{size} + 1 - {name}", f"max({name} - 1, 1)", f"mod({name}, {size}) + 1", f"ceil({name} / 2)")
            return fill(self.random.choice(others), simpler=name) if self.chance(0.15) else name
        if self.chance(0.2):
            return fill(f"mod($, {size}) + 1", self.number(SCALAR, 0), simpler="1")
        return self.random.choice(("1", "end", size))

    def positions(self, size: str) -> str:
        """A subscript with as many elements as the size, perhaps with repeats."""
        others = (f"1:{size}", "end:-1:1", f"min(2:{size} + 1, {size})", f"mod(2 * (1:{size}), {size}) + 1")
        if self.chance(self.risk):
            return self.random.choice(
                (f"(1:{size}) + (s > 2)", f"max((1:{size}) - t, {size} > 4)", f"min(2:{size} + 1, 9)")
            )
        return self.random.choice(others) if self.chance(0.3) else ":"

    def parts(self, shape: Shape) -> list[str]:
        """The variables of which a subscript can select this shape."""
        return [
            name
            for name, (_, whole) in VARIABLES.items()
            if all(want == size or (want == "1" and size in self.filled) for want, size in zip(shape, whole))
        ]

    def pick(self, names: list[str]) -> str:
        """One of the variables, most often one that the loops around run over."""
        looped = {"1", *(counter.size for counter in self.counters)}
        swept = [name for name in names if set(VARIABLES[name][1]) <= looped]
        return self.random.choice(swept if self.counters and swept and self.chance(0.6) else names)

    def part(self, name: str, shape: Shape) -> Text:
        self.meter.charge(shape, self.trips)
        whole = VARIABLES[name][1]
        if whole == SCALAR or (whole == shape and self.chance(0.7)):
            return name
        if shape == SCALAR and "1" in whole:
            return fill(f"{name}($)", self.position(max(whole)))
        subscripts = (self.position(size) if want == "1" else self.positions(size) for want, size in zip(shape, whole))
        return fill(f"{name}($, $)", *subscripts)

    def leaf(self, shape: Shape) -> Text:
        rows, columns = shape
        if shape == SCALAR and self.chance(0.3):
            return self.random.choice(["1", "2", "5", "m", "n", *(counter.name for counter in self.counters * 2)])
        names = self.parts(shape)
        if not names or (shape != SCALAR and self.chance(0.1)):
            ramp = f"reshape(1:{rows} * {columns}, {rows}, {columns})"
            return self.random.choice((ramp, f"zeros({rows}, {columns})", f"((1:{rows})' - (1:{columns}))"))
        name = self.pick(names)
        part = self.part(name, shape)
        return part if VARIABLES[name][0] == "double" else fill("double($)", part)

    def condition(self, shape: Shape, depth: int) -> Text:
        relation = self.random.choice(("<", ">", "<=", ">=", "==", "~="))
        test = fill(f"($ {relation} $)", self.number(shape, depth), self.number(self.narrower(shape), 0))
        if self.chance(0.8):
            return test
        joint = self.random.choice(("&&", "||") if shape == SCALAR else ("&", "|"))
        return fill(f"($ {joint} $)", test, self.condition(shape, 0), simpler=test)

    def narrower(self, shape: Shape) -> Shape:
        """A shape that expands to the given one."""
        return self.random.choice((shape, shape, shape, SCALAR, (shape[0], "1"), ("1", shape[1])))

    def number(self, shape: Shape, depth: int) -> Text:
        """An expression of class double."""
        self.meter.charge(shape, self.trips)
        if depth <= 0 or self.chance(0.15):
            return fill("$", self.leaf(shape), simpler="1" if shape == SCALAR else None)
        kinds: list[Callable[[Shape, int], Text]] = [self.elementwise for _ in range(5)]
        kinds += [self.reduced]
        kinds += [] if shape == SCALAR else [self.rearranged, self.rearranged]
        return fill("$", self.random.choice(kinds)(shape, depth - 1), simpler=self.leaf(shape))

    def elementwise(self, shape: Shape, depth: int) -> Text:
        if self.chance(0.1):
            return fill("double($)", self.condition(shape, depth))
        first = self.number(shape, depth)
        if self.chance(0.25):
            return fill(self.random.choice(COSTLY if self.chance(0.2) else UNARY), first, simpler=first)
        forms = (*BINARY, *CLASSED, *(["clamp($, $)"] * 2 if shape == SCALAR else []))
        form = self.random.choice(forms if self.chance(0.4) else BINARY)
        return fill(form, first, self.number(self.narrower(shape), depth), simpler=first)

    def reduced(self, shape: Shape, depth: int) -> Text:
        rows, columns = shape
        size = self.random.choice(SIZES)
        if "1" not in shape or self.chance(0.15):
            self.meter.charge(shape, self.trips * self.meter.extents[size] / 20)
            return fill("(mod($, 5) * $)", self.number((rows, size), depth), self.number((size, columns), depth))
        if shape == SCALAR and self.chance(0.3):
            name = self.random.choice("ABuv")
            mask = self.condition(VARIABLES[name][1], depth)
            forms = (f"sum(reshape({name}($), [], 1))", "nnz($)", "sum(reshape(find($, 2), [], 1))")
            return fill(self.random.choice(forms), mask)
        dim, operand = (1, (size, columns)) if rows == "1" else (2, (rows, size))
        folds = [f"sum($, {dim})"] * 2 + [f"double(any($ > 4, {dim}))", f"double(all($, {dim}))"]
        folds += [f"max($, [], {dim})", f"min($, [], {dim})"] if size in self.filled else []
        return fill(self.random.choice(folds), self.number(operand, depth))

    def rearranged(self, shape: Shape, depth: int) -> Text:
        rows, columns = shape
        if self.chance(0.25):
            forms = ("$.'", f"reshape($, {rows}, {columns})")
            return fill(self.random.choice(forms), fill("($)", self.number((columns, rows), depth)))
        if self.chance(0.1):
            return fill(f"repmat($, 1, {columns})", self.number((rows, "1"), depth))
        dim = self.random.choice([dim for dim in (1, 2) if shape[dim - 1] != "1"])
        border = f"ones(1, {columns})" if dim == 1 else f"ones({rows}, 1)"
        form = self.random.choice(
            (
                f"cumsum($, {dim})",
                f"cummax($, {dim})",
                f"circshift($, {self.random.choice(('1', '-2', 'n'))}, {dim})",
                f"flip($, {dim})",
                f"sort($, {dim})",
                f"diff(cat({dim}, {border}, $), 1, {dim})" if shape[dim - 1] in self.filled else "fliplr($)",
            )
        )
        operand = self.number(shape, depth)
        return fill(form, operand, simpler=operand)
