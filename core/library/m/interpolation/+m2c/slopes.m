function d = slopes(x, v, method, ends)
% The slope at each of the points X of the cubic that METHOD lays through each column of V. ENDS clamps a spline.
if ~isreal(v) && nargin < 4
    d = complex(m2c.slopes(x, real(v), method), m2c.slopes(x, imag(v), method));
    return
end
h = diff(x, 1, 1);
chord = diff(v, 1, 1) ./ h;
given = m2c.flags('Interpolation', {'spline', 'pchip', 'cubic', 'makima'}, method);
if nargin > 3
    d = continuous(h, chord, [0, 1, 0; 0, 1, 0], ends);
elseif numel(x) == 2
    d = [chord; chord];
elseif given.spline
    d = not_a_knot(h, chord);
elseif given.makima
    d = akima(chord);
else
    d = monotone(h, chord);
end
end

function d = not_a_knot(h, chord)
if numel(h) == 2
    % Three points give one parabola.
    d = continuous(h, chord, [0, 1, 1; 1, 1, 0], 2 * chord);
else
    outer = h([1; end]);
    inner = h([2; end - 1]);
    span = outer + inner;
    right = ((outer + 2 * span) .* inner .* chord([1; end], :) + outer .^ 2 .* chord([2; end - 1], :)) ./ span;
    d = continuous(h, chord, [0, inner(1), span(1); span(2), inner(2), 0], right);
end
end

function d = continuous(h, chord, endRows, endValues)
% Solve the tridiagonal system that makes second derivatives continuous, between the two given end equations.
before = h(1:end - 1, :);
after = h(2:end, :);
bands = [endRows(1, :); after, 2 * (before + after), before; endRows(2, :)];
d = [endValues(1, :); 3 * (after .* chord(1:end - 1, :) + before .* chord(2:end, :)); endValues(2, :)];
n = size(d, 1);
for k = 2:n
    factor = bands(k, 1) / bands(k - 1, 2);
    bands(k, 2) = bands(k, 2) - factor * bands(k - 1, 3);
    d(k, :) = d(k, :) - factor * d(k - 1, :);
end
d(n, :) = d(n, :) / bands(n, 2);
for k = n - 1:-1:1
    d(k, :) = (d(k, :) - bands(k, 3) * d(k + 1, :)) / bands(k, 2);
end
end

function d = monotone(h, chord)
before = chord(1:end - 1, :);
after = chord(2:end, :);
a = 2 * h(2:end, :) + h(1:end - 1, :);
b = h(2:end, :) + 2 * h(1:end - 1, :);
middle = m2c.select(sign(before) .* sign(after) > 0, (a + b) ./ (a ./ before + b ./ after), 0);
outer = chord([1; end], :);
inner = chord([2; end - 1], :);
share = h([1; end]) ./ (h([1; end]) + h([2; end - 1]));
ends = outer + share .* (outer - inner);
ends = m2c.select(sign(outer) ~= sign(inner) & abs(ends) > 3 * abs(outer), 3 * outer, ends);
ends = m2c.select(sign(outer + share .* (outer - inner)) ~= sign(outer), 0, ends);
d = [ends(1, :); middle; ends(2, :)];
end

function d = akima(chord)
for extension = coder.unroll(1:2)
    chord = [2 * chord(1, :) - chord(2, :); chord; 2 * chord(end, :) - chord(end - 1, :)];
end
change = abs(diff(chord, 1, 1)) + abs(chord(1:end - 1, :) + chord(2:end, :)) / 2;
a = change(3:end, :);
b = change(1:end - 2, :);
d = m2c.select(a + b == 0, 0, (a .* chord(2:end - 2, :) + b .* chord(3:end - 1, :)) ./ (a + b));
end
