function y = polyval(p, x, ~, scaling)
% Evaluate a polynomial, highest power first.
if nargin > 3
    x = (x - scaling(1)) / scaling(2);
end
if m2c.known(numel(p) <= 9)
    y = horner(p, x);
else
    y = m2c.perelement(@(values) horner(p, values), x);
end
end

function y = horner(p, x)
y = zeros(size(x), m2c.floatclass(p, x));
if ~isempty(p)
    y = y + p(1);
end
for k = 2:numel(p)
    y = y .* x + p(k);
end
end
