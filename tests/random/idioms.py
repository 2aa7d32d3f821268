"""Statements beyond plain arrays: growth, deletion, three dimensions, complex numbers, NaN, containers and handles.

`<m,n>` stands for a random number of that shape, and `<m,n?>` for a condition. The first word names the results.
"""

import re

from expressions import Scope
from syntax import Text, fill

HOLE = re.compile(r"<(\w),(\w)(\??)>")
IDIOMS = """
s list = []; for e = 1:n, if v(e) > <1,1>, list(end + 1) = x(e) + <1,1>; end, end; s = sum(list(:) .* (1:numel(list))');
s list = zeros(1, 0); for e = 1:3, list = [list, <1,n>]; end; s = sum(list .* mod(1:numel(list), 5));
t list = <1,n>; list(<1,n?>) = []; t = numel(list) + sum(list(1:2:end));
t rows = <m,3>; rows = rows(<m,1?>, :); t = size(rows, 1) + sum(rows(:));
u wide = <m,n>; wide(:, end + 2) = <m,1>; u = sum(wide(:, 2:end), 2);
x packed = zeros(1, n); used = 0; for e = 1:n, if v(e) > <1,1>, used = used + 1; packed(used) = e; end, end; x = packed;
A cube = cat(3, <m,n>, <m,n>, <m,n>); A = max(cube, [], 3) - cube(:, :, 2);
T cube = permute(cat(3, <m,n>, <m,n>), [2 3 1]); T = reshape(sum(cube, 2), n, m);
B cube = zeros(m, n, 3); for e = 1:3, cube(:, :, e) = <m,n> + e; end; B = cube(:, :, 3) - sum(cube, 3);
A cube = <m,n> .* reshape(z, 1, 1, 3); cube(:, :, 1) = cube(:, :, 3); A = sum(cumsum(cube, 3), 3);
A for e = 1:numel(A), A(e) = B(numel(A) + 1 - e) + <1,1>; end
A for e = 1:m, for f = 1:n, A((f - 1) * m + e) = A(e, f) + B(e + m * (n - f)); end, end
B B(1:2:end) = B(end:-2:1) + <1,1>;
Q Q(1:n + 1:end) = <1,n>;
Q Q = triu(<n,n>) + Q.' + diag(<1,n>);
Q for e = 1:n, for f = e + 1:n, Q(f, e) = Q(e, f); Q(e, f) = <1,1>; end, end
u shift = mod(<1,1>, 3); for e = 1:m - shift, u(e + shift) = u(e) + <1,1>; end
w shift = mod(<1,1>, 3); w(1:end - shift) = w(1 + shift:end) + 1;
v stride = mod(<1,1>, 2); for e = 1:n, for f = 1:stride, x(e) = f; end; v((e - 1) * stride + 1) = e; end
x for e = 1:n, x(e) = sum(v(max(e - 2, 1):min(e + 1, n))) + <1,1>; end
A for e = 2:m - 1, for f = 2:n - 1, A(e, f) = sum(sum(B(e - 1:e + 1, f - 1:f + 1) .* z)); end, end
A for e = 2:m - 1, for f = 2 + mod(e, 2):2:n - 1, A(e, f) = mod(A(e - 1, f) + A(e, f + 1), 11); end, end
A A = conv2(<m,n>, [1 0 2; 0 -1 1], 'same');
u for e = 1:m, f = abs(w(e)); trips = 0; while f > 1, f = floor(f / 2); trips = trips + 1; end; u(e) = trips; end
t e = 0; for f = 1:n, if x(f) > <1,1>, e = f; break; end, end; t = e;
s s = 0; for column = <3,n>, s = mod(2 * s + column(1) - column(3), 29); end
uw [u, order] = sort(<m,1>, 'descend'); w = w(order);
w for e = 1:m, bin = mod(u(e), m) + 1; w(bin) = max(w(bin), e + <1,1>); end
z for e = 1:numel(U), bin = mod(double(U(e)), 3) + 1; z(bin) = z(bin) + double(K(e)); end
AB wave = complex(<m,n>, <m,n>); wave = wave .* conj(wave + 1i) + <1,n>; A = real(wave); B = imag(wave);
st wave = 0; for e = 1:n, wave = wave + complex(v(e), <1,1>) * 1i; end; s = real(wave); t = imag(wave);
v gaps = [<m,n>; ones(1, n)]; gaps(gaps > 3) = NaN; [~, v] = max(gaps, [], 1);
st gaps = <1,n> ./ mod(x, 2); s = 99; for e = 1:n, if gaps(e) < s, s = max(gaps(e), -99); t = e; end, end
B gaps = <m,n> ./ mod(A, 2); B = isnan(gaps) + 2 * ~(gaps < 1) + min(max(gaps, -9), 9);
AB held.a = <m,n>; held.b = held.a; held.a(:) = held.a(:) + 1; A = held.b; B = held.a;
uw held = {<m,1>, <m,1>}; for e = 1:2, held{e} = held{3 - e} + e; end; [u, w] = deal(held{:});
v offset = <1,1>; shifted = @(e) e + offset; offset = 0; v = arrayfun(shifted, <1,n>) + offset;
x for e = 1:n, switch mod(v(e), 4), case 0, x(e) = <1,1>; case {1, 2}, continue; otherwise, x(e) = -e; end, end
U U = U * 9 - uint8(<m,n>) + bitshift(bitxor(U, uint8(<m,n>)), 2);
K K = mod(K .* int32(<m,n>), 50) / 3 - idivide(K, int32(4));
t total = uint8(0); for e = 1:numel(U), total = total + U(e) - uint8(<1,1>); end; t = double(total);
t total = int8(<1,1>); for e = 1:n, total = total + int8(9 * v(e)); end; t = double(total);
ut for f = 1:3, for e = 1:m, u(e) = mod(u(e) + f, 7); if u(e) > <1,1>, t = e + f; end, end, end
A for f = 1:70 + mod(n, 9), A = min(mod(A + B, 40), 30); end
A for f = 1:n, A(2:end - 1, 2:end - 1) = mod(A(1:end - 2, 2:end - 1) + A(2:end - 1, 3:end) + f, 13); end
A for f = 1:7, A(3:end - 2, 2:end - 1) = max(A(5:end, 1:end - 2), A(1:end - 4, 3:end)) - B(3:end - 2, 2:end - 1); end
AB for f = 1:m, next = A; next(2:m, 1:n - 1) = mod(A(1:m - 1, 2:n) - B(2:m, 1:n - 1), 9); B = A; A = next; end
z held = struct('a', {1, 2, 3}); for e = 1:n, f = mod(v(e), 3) + 1; held(f).a = held(f).a + e; end; z = [held.a];
B for f = 2:n, for e = 2:m - 1, B(e, f) = mod(B(e - 1, f) + B(e + 1, f - 1) + A(e, f), 11); end, end
u for e = 1:m, u(e) = floor(9 * rand) + <1,1>; if w(e) > 99, u(e) = floor(9 * rand); end, end
x for e = 1:n, x(e) = sum(floor(9 * rand(1, 3))) + <1,1>; end
s flag = false; for e = 1:m, flag = flag || u(e) > <1,1>; end; s = double(flag);
""".strip().splitlines()


def idiom(scope: Scope) -> tuple[str, Text]:
    """The variables that it assigns, and its text."""
    results, text = scope.random.choice(IDIOMS).split(" ", 1)
    holes = [
        scope.condition((rows, columns), 1) if test else fill("rem($, 50)", scope.number((rows, columns), 1))
        for rows, columns, test in HOLE.findall(text)
    ]
    # A temporary gets a name of its own, since its class differs between idioms. The results stay small in a loop.
    text = re.sub(r"\b(list|cube|wave|gaps|held|total|trips)\b", rf"\g<1>{scope.random.randrange(1000)}", text)
    limits = "".join(f"{name} = rem({name}, 101);\n" for name in results if scope.counters)
    return results, fill(f"{HOLE.sub('$', text)}\n{limits}", *holes)
