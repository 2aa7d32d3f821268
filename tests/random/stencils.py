"""Time loops over stencils, with random neighbours, in the ways that people write them."""

from expressions import SCALAR, Scope
from syntax import Text, fill

Offset = tuple[int, int]


def time_loop(scope: Scope) -> Text:
    """Steps that update A, and perhaps B, from neighbouring elements of both."""
    random = scope.random
    steps = random.choice((2, 3, 5, 7, 8, 13))
    inner = scope.repeated(steps)
    reach = random.choice(((1, 1), (1, 1), (2, 2), (2, 1), (0, 1), (1, 0)))
    style = random.choice((sliced, sliced, looped, shifted, indexed))
    updates = [style(inner, name, reach) for name in random.choice(("A", "A", "AB", "AA"))]
    extras = ("A(1, :) = A(end, :);", "A(:, end) = step;", "s = s + sum(A(:));", "old = A; A = B; B = old;")
    if scope.chance(0.4):
        updates.append(fill(f"if m > 0 && n > 0\n{random.choice(extras)}\nend\n", simpler=""))
    count = f"{steps} + mod(t, 2)" if scope.chance(0.3) else str(steps)
    return fill(f"for step = 1:{count}\n{'$' * len(updates)}end\n", *updates)


def mixture(scope: Scope, reach: Offset, element: str) -> Text:
    """A small number made of neighbours. `element` is a format over a name and the two offsets."""
    random = scope.random
    total: Text = random.choice(("1", "step", "t"))
    for _ in range(random.randint(2, 5)):
        scope.meter.charge(("m", "n"), scope.trips * 2)
        term = element.format(random.choice("AAAB"), *(random.randint(-most, most) for most in reach))
        total = fill(random.choice(("$ + $", "$ - $", "$ + 2 * $", "max($, $)")), total, term, simpler=total)
    return fill(random.choice(("mod($, 19)", "min(max($, -9), 9)")), total)


def sliced(scope: Scope, name: str, reach: Offset) -> Text:
    down, across = reach
    element = f"{{0}}({1 + down}{{1:+}}:m - {down}{{1:+}}, {1 + across}{{2:+}}:n - {across}{{2:+}})"
    return fill(f"{element.format(name, 0, 0)} = $;\n", mixture(scope, reach, element))


def looped(scope: Scope, name: str, reach: Offset) -> Text:
    scope.meter.charge(SCALAR, scope.trips * scope.meter.extents["m"] * scope.meter.extents["n"] * 2)
    heads = [f"for e = {1 + reach[0]}:m - {reach[0]}\n", f"for f = {1 + reach[1]}:n - {reach[1]}\n"]
    scope.random.shuffle(heads)
    text = f"next = {name};\n{''.join(heads)}next(e, f) = $;\nend\nend\n{name} = next;\n"
    return fill(text, mixture(scope, reach, "{0}(e{1:+}, f{2:+})"))


def shifted(scope: Scope, name: str, reach: Offset) -> Text:
    return fill(f"{name} = $;\n", mixture(scope, reach, "circshift({0}, [{1}, {2}])"))


def indexed(scope: Scope, name: str, reach: Offset) -> Text:
    element = "{0}(min(max((1:m){1:+}, 1), m), mod((0:n - 1){2:+}, n) + 1)"
    return fill(f"{name} = $;\n", mixture(scope, reach, element))
