"""Statements beyond plain arrays: growth, deletion, three dimensions, complex numbers, NaN, containers and handles.

`<m,n>` stands for a random number of that shape, and `<m,n?>` for a condition. `<1,1 e=m>` may use the loop
variable `e`, which runs over `m`. The first word names the results.
"""

import math
import re

from expressions import SCALAR, Counter, Scope
from syntax import Text, fill

HOLE = re.compile(r"<(\w),(\w)(\??)((?: \w=\w)*)>")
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
u for e = 1:m, count = 0; for f = 1:n, count = count + (A(e, f) > <1,1 e=m f=n>); end; u(e) = count; end
st s = <1,1>; for e = 1:n, old = s; s = t; t = mod(old + v(e), 9); end
uw for e = 1:m, if u(e) > <1,1 e=m>, last = e; w(e) = last; end, end; u = w + 1;
t t = 0; for e = 1:m, for f = 1:n, if A(e, f) == <1,1>, t = e * 100 + f; end, end, end
s s = 0; for e = 1:m, for f = 1:n, if A(e, f) > 9 + mod(e, 3), break; end; s = s + <1,1 e=m f=n>; end, end
x list = find(<1,n?>); x(list) = cumsum(v(list)) + numel(list);
A [e, f] = find(<m,n?>); A(sub2ind([m n], e, f)) = e - f;
B mask = <m,1?>; B(mask, :) = A(mask, :) + <1,n>;
v mask = <1,n?>; v(mask) = sum(A(:, mask), 1); v(~mask) = <1,1>;
z for g = 1:3, mask = mod(u, 3) == g - 1; z(g) = sum(w(mask)) + nnz(mask); end
P for g = 1:3, mask = mod(<m,1>, 3) == g - 1; P(mask, g) = sum(sum(P(mask, :), 1)); end
A for e = 1:m, A([e, m + 1 - e], :) = A([m + 1 - e, e], :) + <1,1 e=m>; end
u [list, ~, place] = unique(<m,1>); u = place(:) + numel(list);
x text = char(mod(<1,n>, 26) + 'a'); text(text == 'e') = 'E'; x = double(upper(text)) - (text > 'm');
B gaps = -0 * <m,n>; B = sign(1 ./ (gaps .* A)) + sign(1 ./ (gaps - 0));
st gaps = <m,1>; gaps(gaps > 2) = Inf; gaps(gaps < -3) = NaN; [s, t] = min([gaps; 4]); t = t + isnan(sum(gaps));
uw for e = 1:m, held = struct('a', u(e), 'b', P(e, :)); held.b(2) = held.a; w(e) = sum(held.b); u(e) = <1,1 e=m>; end
x for e = 1:n, list = v(1:e); list = list(list > <1,1 e=n>); x(e) = numel(list) + sum(list); end
A cube = repmat(<m,n>, [1 1 3]); for g = 2:3, for f = 2:n, for e = 1:m, cube(e, f, g) = cube(e, f, g - 1) - cube(e, f - 1, g); end, end, end; A = rem(cube(:, :, 3), 50);
z for e = 1:m, bin = mod(u(e), 3) + 1; old = z(bin); for f = 1:n, z(bin) = old + <1,1 e=m f=n>; end, end
st for e = 1:m, old = s; for f = 1:n, gap = <1,1 e=m f=n>; if gap > old, s = gap; t = e; end, end, end
s for e = 1:m, old = s; for f = 1:n, s = old + <1,1 e=m f=n>; end, end
A if t > 0, cube = cumsum(<m,n>, 1); end; for g = 1:min(t, 3), A = mod(A + floor(sqrt(abs(cube))) * g + sum(cube, 2), 17); end
B if s < 0, cube = <m,n>; end; for g = 1:4, if s >= 0 || g > 2 + t, break; end; B = mod(B + cumsum(cube .* 2, 2), 17); end
B for f = 1:n, list = sort(<m,1 f=n>); held = list; held(1:2:end) = f; B(:, f) = held - cumsum(list); end
s list = <m,n>; s = 0; for e = 1:numel(list), s = s + list(e); if s > 9, break; end, end
A used = 0; for f = 1:n, for e = 1:m, used = used + 1; A(used) = <1,1 e=m f=n> + used; end, end
xt used = n + 1; for e = 1:n, used = used - 1; x(used) = <1,1 e=n> - used; end; t = used;
ut used = 0; for e = 1:2:m, used = used + 1; if w(e) > <1,1>, continue; end; u(used) = e; used = used + 0; end; t = used;
st used = <1,1>; for e = 1:m, for f = 1:e, used = used + n; end; s = mod(s + used, 7); used = used - 2; end; t = used;
ut e = 1; while e <= m, u(e) = <1,1 e=m> + w(e); e = e + 2; end; t = e;
Bt f = n; while f > 1, e = 0; while m > e, e = e + 1; B(e, f) = A(e, f - 1) + <1,1 e=m f=n>; end; f = f - 1; end; t = f;
s list = []; for e = 1:m, list(e) = <1,1 e=m>; end; s = sum(list(:)) + [5 7] * size(list)';
t list = []; for f = 1:n, for e = 2:m, list(e - 1, f + 1) = <1,1 e=m f=n>; end, end; t = sum(list(:)) + [5 7] * size(list)';
s list = []; for g = 1:2, for f = g:n, list(:, f) = [<m,1 f=n>; g]; end; s = sum(list(:)) + [5 7] * size(list)'; end
t for g = 1:3, for e = 1:m + g, if e > <1,1>, list(e, 2) = e; else, list(e, 2) = g; end; list(e, 1) = 3; end; t = sum(list(:)) + numel(list); end
s for e = 1:m + 1, list(1) = e; s = s + numel(list); list(3) = <1,1>; held.a(20) = e; held.b = 2; s = s + sum(held.a) + sum(list); end
Q for e = 1:n, for f = e + 1:n, Q(e, f) = <1,1 e=n f=n>; Q(f, e) = v(e) - x(f); end, end
t for e = 1:min(m, 4) + 1, if <1,1> > e, list{2}(3) = e; end; list{1}(e) = <1,1>; list{2}(1) = 7; end; t = sum(list{1}) + numel(list{2});
s if t > 0, list(1, 2) = 1; end; for e = 1:min(n, 3) + 1, list(e, :) = <1,1>; cube(:, :, e) = [e 1; 2 3]; s = mod(s + sum(list(:)) + sum(cube(:)), 50); end
u for e = 1:m, list(1) = w(e); if u(e) > <1,1>, list(2) = e; else, list(2) = 2; end; list = list * 2; cube(1, :) = list; cube(2, :) = P(e, 1:2); u(e) = sum(cube * list'); end
Q for e = 1:n, for f = 1:e, Q(e, f) = Q(f, e) + <1,1 e=n f=n>; Q(f, e) = Q(e, f) - 1; end, end
Q for e = 2:n, for f = e - 1:n, Q(e, f) = <1,1 e=n f=n>; Q(f, e) = e; end, end
u for e = 1:m, for f = 1:n, u(mod(A(e, f), m) + 1) = 4; end, end
u for e = 1:m - 1, gap = <1,1 e=m>; u(e) = u(e) - gap; u(e + 1) = u(e + 1) + 2 * gap; end
P for e = 1:m, list = mod([u(e), w(e)], m) + 1; P(list, 2) = P(list, 2) + [e; <1,1 e=m>]; end
w for e = 1:m, list = mod(P(e, :)', m) + 1; w(list) = w(list) + [1; 2; <1,1 e=m>]; end
st held = struct('a', s, 'b', -99, 'c', 0); for f = 1:n, for e = 1:m, held.a = held.a + <1,1 e=m f=n>; if A(e, f) > held.b, held.b = A(e, f); held.c = e; end, end, end; s = held.a; t = held.b + held.c;
xt used = 0; for e = 1:n, if v(e) > <1,1 e=n>, used = used + 1; x(used) = e + <1,1 e=n>; end, end; t = used;
Pt used = 1; for e = 1:m, if u(e) < <1,1>, P(used, :) = [e, used, w(e)]; used = used + 1; end, end; t = used;
ut total = s; for e = 1:m, total = total + <1,1 e=m>; u(e) = total - w(e); end; t = total;
ws top = s; for e = 1:m, top = max(top, <1,1 e=m>); w(e) = top - u(e); end; s = top;
uB for e = 1:m, place = mod(<1,1 e=m>, m) + 1; u(place) = e; for f = 1:n, B(place, mod(f * e, n) + 1) = A(e, f); end, end
A for g = 0:m * n - 1, e = mod(g, m) + 1; f = floor(g / m) + 1; if B(e, f) > <1,1>, A(e, f) = g + <1,1>; end, end
z for e = 1:m, for g = 1:3, if <1,1 e=m g=3> > g, z(g) = z(g) + w(e); break; end, end, end
s flag = false; for e = 1:m, flag = flag || u(e) > <1,1>; end; s = double(flag);
""".strip().splitlines()

# Nests that reuse their operands, where tiling, unrolling and fusion apply.
NESTS = """
u for e = 1:m, total = 0; for f = 1:n, total = total + abs(w(e) - v(f)) * <1,1 e=m f=n>; end; u(e) = total; end
u for e = 1:m, total = 0; for f = 1:m, if f ~= e, total = total + mod(w(e) - w(f), 5) * <1,1 f=m>; end, end; u(e) = total; end
v for e = 1:n, total = -99; for f = 1:e, total = max(total, x(f) * x(e) + <1,1 e=n f=n>); end; v(e) = total; end
x for e = 1:n, total = 0; for f = 1:m, if <1,1? e=n f=m>, total = total + A(f, e); end, end; x(e) = total; end
uw for e = 1:m, least = 999; for f = 1:n, gap = <1,1 e=m f=n>; if gap < least, least = gap; w(e) = f; end, end; u(e) = least; end
uw for e = 1:m, [u(e), w(e)] = min([sum((P(e, :)' - [v; x; v]) .^ 2, 1), 999]); end
u for e = 1:m, total = 0; for f = 1:n, gap = 0; for g = 1:3, gap = gap + (P(e, g) - <1,1 f=n g=3>) ^ 2; end; total = total + (gap < 40); end; u(e) = total; end
P rest = P; for e = 1:m, pull = zeros(1, 3); for f = 1:min(m, 70), pull = pull + (P(f, :) - P(e, :)) * <1,1 e=m f=m>; end; rest(e, :) = pull; end; P = rest;
P across = P(:, 1) - P(:, 1)'; down = P(:, 2) - P(:, 2)'; weight = mod(across .^ 2 + down .^ 2 + <m,m>, 7); P = [sum(across .* weight, 2), sum(down .* weight, 2), u];
uw list = u; for e = 1:m, total = 0; top = -99; for f = 1:m, gap = P(f, 1) - P(e, 1); far = mod(gap ^ 2 + (P(e, 2) - P(f, 2)) ^ 2 + list(e) * list(f), 7); total = total + far * gap * list(f); top = max(top, far + P(f, 3)); end; u(e) = total; w(e) = top; end
Ps list = P; for e = 1:m, for f = 1:m, if e ~= f, gaps = list(e, :) - list(f, :); gaps = gaps - 4 * round(gaps / 4); far = sum(gaps .^ 2); if far < 6, P(e, :) = P(e, :) + mod(far, 5) * gaps; s = s + floor(sqrt(far)); end, end, end, end
v list = <1,n>; v(:) = sum(mod(abs(list' - list) + floor(sqrt((x' - x) .^ 2)), 9) .* sign(x - x') .* (list' + 1), 1);
x for e = 1:n, total = 0; for f = 1:n, total = total + mod(abs(v(e) - v(f)), 7) * mod(v(e) * v(f), 5) * sign(1 / (v(e) - v(f))) + <1,1 e=n f=n>; end; x(e) = total; end
P list = P; for e = 1:m - 1, for f = e + 1:m, gaps = mod(list(e, :) - list(f, :), 5); P(e, :) = P(e, :) + gaps; P(f, :) = P(f, :) - gaps * <1,1>; end, end
P for e = 1:m, for f = 1:n, for g = 1:3, P(e, g) = P(e, g) + z(g) * <1,1 e=m f=n g=3>; end, end, end
zw for f = 1:n, for e = 1:m, z(1) = z(1) + <1,1 e=m f=n>; if A(e, f) > 2, z(mod(t, 3) + 1) = z(mod(t, 3) + 1) - 1; end; w(1) = max(w(1), A(e, f)); end, end
stz s = -99; for e = 1:m, for f = 1:n, if <1,1? e=m f=n> && A(e, f) >= s, s = A(e, f); t = e; z = [e f 0]; end, end, end
stu s = 99; for e = 1:m, u(e) = e; for f = mod(e, 3) + 1:n, gap = <1,1 e=m f=n>; if gap < s, s = gap; t = f + 3 * e; end, end, end
su for e = 1:m, total = 0; for f = 1:n, total = total + A(e, f); s = s + <1,1 e=m f=n>; end; u(e) = total; s = s - 1; end
u u = sum(mod((<m,1> - <1,n>) .^ 2, 11) .* <1,n>, 2);
uw far = mod(mod((u - w') .^ 2, 11) + floor(sqrt(abs(u .* u'))), 7); far(1:m + 1:end) = <1,1>; list = sum(far .* (w - u'), 2); w(:) = far * <m,1>; u(:) = list;
Ps across = P(:, 1) - P(:, 1)'; far = mod(floor(sqrt(across .^ 2 + mod(u .* u', 5))), 7); far(1:m + 1:m * min(m, 4)) = 3; s = sum(far(:)); P(:, 1:2) = [sum([across .* far, u], 2), sum([far, w], 2)];
Bv cube = mod(<m,n> - sum(A, 1), 9); v(:) = sum(cube .* B, 1); B = mod(cube + v, 13) - sum(mod(cube .* v, 5), 1);
Ax list = mod(sum(A .* <m,1>, 1), 7); cube = mod(floor(sqrt(abs(A - list))) + <m,n>, 9); x(:) = sum(cube, 1); A = cube .* mod(x, 4) + circshift(list, mod(t, 2), 2);
uw cube = mod(floor(sqrt(abs(cumsum(<m,n>, 2)))), 9); list = sum(cube, 2); w(:) = sum(cube .* <1,n> > u, 2); u(:) = list;
Bu cube = mod(mod(A .* <m,n>, 17), 9); u(:) = sum(cube, 2); B = cumsum(cube, 2) - mod(u, 3);
Bu B = mod(A + T' .* <m,n>, 9); u(:) = sum(B, 2);
vx list = sum(A .* <m,n>, 1); x(:) = sum(A > <m,1>, 1); v(:) = list + sum(mod(A - x, 5), 1);
vx [v, x] = min([(<m,1> - <1,n>) .^ 2 + <m,1>; ones(1, n) * 50], [], 1);
A for e = 1:m, for f = 1:n, total = 0; for g = 1:n, total = total + B(e, g) * Q(g, f) + <1,1 g=n>; end; A(e, f) = total; end, end
Q Q = zeros(n, n); for e = 1:n, for f = 1:n, for g = 1:m, Q(e, f) = Q(e, f) + abs(T(e, g) - <1,1 g=m f=n>); end, end, end
A for e = 1:m, for f = 1:n, A(e, f) = min([99, B(e, :) + Q(:, f)' + <1,1 e=m f=n>]); end, end
T for e = 1:m, for f = 1:n, T(f, e) = A(e, f) + <1,1 e=m f=n>; end, end
A for e = 1:m, for f = 1:n, total = 0; for g = -1:2, for h = -2:1, total = total + (g - h) * B(min(max(e + g, 1), m), min(max(f + h, 1), n)); end, end; A(e, f) = total + <1,1 e=m f=n>; end, end
A for e = 3:m - 2, for f = 2:n - 1, patch = B(e - 2:e + 2, f - 1:f + 1); A(e, f) = max(patch(:)) - min(patch(:)) + <1,1 e=m f=n>; end, end
AB least = 99 + zeros(m, n); place = least; for g = 0:5, gap = conv2(abs(A - circshift(<m,n>, g, 2)), ones(3), 'same'); closer = gap < least; least(closer) = gap(closer); place(closer) = g; end; A = least; B = place;
A for f = 1:n, for e = 1:m, total = 0; for g = -2:1, for h = -1:1, if e + g >= 1 && e + g <= m && f + h >= 1 && f + h <= n, total = total + B(e + g, f + h) * (g + 3); end, end, end; A(e, f) = total + <1,1 e=m f=n>; end, end
B for e = 1:m, for f = 1:n, total = 0; for g = -1:1, for h = -2:2, total = max(total, A(mod(e + g - 1, m) + 1, mod(f + h - 1, n) + 1) - h); end, end; B(e, f) = total; end, end
B for f = 1:n, for e = 1:m, if e == 1 || f == n || e > m - 2, B(e, f) = <1,1 e=m f=n>; else, B(e, f) = A(e - 1, f + 1) - A(e + 2, f) + v(f); end, end, end
A for f = 1:n, for e = 1:m, total = 0; for g = max(e - 2, 1):min(e + 1, m), total = total + B(g, f) * u(g); end; A(e, f) = total; end, end
A for g = 1:mod(n, 3) + 1, A = mod(A + g * (<m,n> * mod(Q, 3)), 17); if s > g, B = B - cumsum(<m,n>, 2); end, end
A A = floor(<m,n> / (abs(s) + 1)) + mod(<m,n>, abs(t) + 2) + round(<m,n> ./ (abs(v) + 1));
A A = conv2([1 2 1], [1 0 -1 2 1], <m,n>, 'same') + <m,n>;
A A = filter([1 -2 3], 1, <m,n>, [], 1);
A if m > 0, A = round(real(ifft(fft(<m,n>, [], 1) .* fft(<m,n>, [], 1), [], 1))); end
B for e = 1:m, total = 0; for f = 1:n, total = mod(total * 2 + <1,1 e=m f=n>, 37); B(e, f) = total; end, end
B for f = 1:n, B(:, f) = <m,1 f=n> - sum(A(:, f)) + max([0; A(:, f)]); end
A cube = <m,n>; A = cube - sum(cube, 1) + max([cube, u], [], 2);
st s = 0; t = 0; for f = 1:n, for e = 1:m, gap = <1,1 e=m f=n>; s = s + gap; t = max(t, gap); end, end
z z = zeros(1, 3); for f = 1:n, for e = 1:m, bin = mod(<1,1 e=m f=n>, 3) + 1; z(bin) = z(bin) + mod(A(e, f), 4); end, end
P weight = sum(P .* <m,3>, 2); P = P - weight .* z + max(P, [], 2);
Pu for g = 1:9, P = mod(P + u .* z + P(:, [2 3 1]), 11); u = sum(P, 2) - <m,1>; end
P for g = 1:66, P(:, 1) = min(P(:, 1) + P(:, 2), 20); P(:, 3) = max(P(:, 3) - 1, P(:, 1)); end
u for g = 1:5, for e = 1:m, total = -99; for f = 1:n, total = max(total, round(3 * log(abs(A(e, f) - v(f)) + 1)) + w(mod(f, m) + 1)); end; u(e) = total; end; w = mod(u + g, 7); end
u for g = 1:4, u = mod(u + sum(sort(B, 2) .* <1,n>, 2) + A * x', 13); end
B for f = 1:n, B(:, f) = cumsum(sort(<m,1 f=n>)) + f; end
A for e = 1:m, A(e, :) = (mod(Q + u(e), 3) * B(e, :)')' + <1,1 e=m>; end
B for f = 1:n, B(:, f) = round(real(ifft(fft(A(:, f)) * <1,1 f=n>))); end
A if m > 0 && n > 0, A = round(real(ifft2(fft2(<m,n>) .* fft2(double(L))))); end
A if m > 0, wave = fft(<m,n> .* u, [], 1); A = round(real(ifft(wave .* conj(wave), [], 1))) + <m,n>; end
B for e = 2:m, for f = 2:n, B(e, f) = min([B(e - 1, f) + 1, B(e, f - 1) + 1, B(e - 1, f - 1) + <1,1 e=m f=n>]); end, end
At t = 0; while t < 12 && any(A(:) > 1), A = floor((A + circshift(A, 1, 1)) / 3); t = t + 1; end
ws for g = 1:9, s = mod(sum(u .* w), 5); w = mod(w + s * <m,1>, 9); if g > 2 && s == 1, break; end, end
A for g = 1:9, top = max([0; A(:)]); A = mod(A + top, 13); if m > 0 && n > 0, A(1, end) = g; end, end
v v = sum(<m,n> > 0, 1) + max([<m,n>; x], [], 1) - sum(<m,n>, 1);
ux for g = 1:4, u = mod(A * x' + <m,1>, 9); x = mod(u' * B + sum(u), 7); if sum(x) == 3, break; end, end
""".strip().splitlines()


def idiom(scope: Scope, choices: list[str]) -> tuple[str, Text]:
    """The variables that it assigns, and its text."""
    results, text = scope.random.choice(choices).split(" ", 1)
    holes = []
    for rows, columns, test, loops in HOLE.findall(text):
        inner = scope
        for name, _, size in loops.split():
            inner = inner.inside(Counter(name, size, 0))
        number = inner.condition if test else inner.number
        holes.append(fill("$" if test else "rem($, 50)", number((rows, columns), 1)))
    # Its own loops, as if they were one nest.
    trips = math.prod(trips_of(head, scope.meter.extents) for head in re.findall(r"for \w+ = ([^,]*)", text))
    scope.meter.charge(SCALAR, scope.trips * trips * 10)
    scope.meter.charge(("m", "n"), scope.trips * (trips if "end - 1" in text or "A + B" in text else 5))
    # A temporary gets a name of its own, since its class differs between idioms. The results stay small in a loop.
    text = re.sub(r"\b(list|cube|wave|gaps|held|total|trips)\b", rf"\g<1>{scope.random.randrange(10**9)}", text)
    limits = "".join(f"{name} = rem({name}, 101);\n" for name in results if scope.trips > 1 or choices is NESTS)
    return results, fill(f"{HOLE.sub('$', text)}\n{limits}", *holes)


def trips_of(values: str, extents: dict[str, int]) -> int:
    """About how many trips a loop over these values makes."""
    if "numel" in values:
        return extents["m"] * extents["n"]
    return max([extents.get(word) or int(word) for word in re.findall(r"\b(?:[mn]|\d+)\b", values)] + [1])
